"""Says the page's address and the code aloud, for as long as no phone is paired."""

from companion.app.addresses import own_ips
from companion.app.loudspeaker import Loudspeaker
from companion.storage.pairing import Pairing
from companion.words import LANGUAGES, Language, Message

FIRST_TIMES = 6
"""After these it speaks only when somebody opens the page, so that it does not talk all night."""
PAUSE_S = 12.0


class Announcer:
    """Nobody has chosen a language yet, so it takes turns."""

    def __init__(self, pairing: Pairing, speaker: Loudspeaker, port: int, only_host: str | None) -> None:
        self._pairing, self._speaker, self._port, self._only_host = pairing, speaker, port, only_host
        self._times, self._quiet_until = 0, 1.0
        self._wanted_in: Language | None = None
        self._speaking = False

    def somebody_asks(self, language: Language) -> None:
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
            language = LANGUAGES[self._times % len(LANGUAGES)]
            self._times += 1
            self._say(
                t, language, address_sentences(host, self._port, language) + code_sentences(record.code, language)
            )

    def _host(self) -> str | None:
        """None until the Wi-Fi or the hotspot is up."""
        return self._only_host or next(iter(own_ips()), None)

    def _say(self, t: float, language: Language, sentences: list[str]) -> None:
        self._speaking, self._quiet_until = True, t + PAUSE_S
        self._speaker.tell(t, language, sentences, in_the_room=True)


def address_sentences(host: str, port: int, language: Language) -> list[str]:
    greeting, dot, colon = (
        Message(key).text(language) for key in ("speech-open-address", "speech-dot", "speech-colon")
    )
    spoken = f", {dot}, ".join(" ".join(part) if part.isdigit() else part for part in host.split("."))
    return [greeting, spoken + ("" if port == 80 else f", {colon}, {' '.join(str(port))}")]


def code_sentences(code: str, language: Language) -> list[str]:
    first, again = Message("speech-code").text(language), Message("speech-again").text(language)
    return [first, ", ".join(code), again, ", ".join(code)]
