"""Says the page's address and the code aloud, for as long as no phone is paired."""

from companion.app.addresses import own_ips
from companion.app.loudspeaker import Loudspeaker
from companion.storage.pairing import Pairing

FIRST_TIMES = 6
"""After these it speaks only when somebody opens the page, so that it does not talk all night."""
PAUSE_S = 12.0
_WORDINGS = {
    "de": ("Hallo! Bitte öffne diese Adresse am Telefon.", "Punkt", "Doppelpunkt", "Der Code ist:", "Noch einmal:"),
    "en": ("Hello! Please open this address on your phone.", "dot", "colon", "The code is:", "Once more:"),
}


class Announcer:
    """Nobody has chosen a language yet, so it takes turns."""

    def __init__(self, pairing: Pairing, speaker: Loudspeaker, port: int, only_host: str | None) -> None:
        self._pairing, self._speaker, self._port, self._only_host = pairing, speaker, port, only_host
        self._times, self._quiet_until = 0, 1.0
        self._wanted_in: str | None = None
        self._speaking = False

    def somebody_asks(self, language: str) -> None:
        """From any thread."""
        self._wanted_in = language

    def step(self, t: float, only_if_asked: bool) -> None:
        self._speaking = self._speaking and self._speaker.busy(t)
        if self._speaking:
            self._quiet_until = t + PAUSE_S
            if self._pairing.record.phones:
                self._speaker.close()
            return
        if self._speaker.busy(t) or t < self._quiet_until:
            return
        record, asked, self._wanted_in = self._pairing.record, self._wanted_in, None
        self._quiet_until = t + 1
        if record.phones:
            self._times = 0
        elif asked:
            self._say(t, asked, code_sentences(record.code, asked))
        elif self._times < FIRST_TIMES and not only_if_asked and (host := self._host()):
            language = tuple(_WORDINGS)[self._times % 2]
            self._times += 1
            self._say(
                t, language, address_sentences(host, self._port, language) + code_sentences(record.code, language)
            )

    def _host(self) -> str | None:
        """None until the Wi-Fi or the hotspot is up."""
        return self._only_host or next(iter(own_ips()), None)

    def _say(self, t: float, language: str, sentences: list[str]) -> None:
        self._speaking, self._quiet_until = True, t + PAUSE_S
        self._speaker.tell(t, language, sentences, in_the_room=True)


def address_sentences(host: str, port: int, language: str) -> list[str]:
    greeting, dot, colon, _, _ = _WORDINGS[language]
    spoken = f", {dot}, ".join(" ".join(part) if part.isdigit() else part for part in host.split("."))
    return [greeting, spoken + ("" if port == 80 else f", {colon}, {' '.join(str(port))}")]


def code_sentences(code: str, language: str) -> list[str]:
    *_, first, again = _WORDINGS[language]
    return [first, ", ".join(code), again, ", ".join(code)]
