"""Says aloud how to reach the page, for as long as no paired phone has found it at its present address."""

from companion.app.addresses import own_ips
from companion.app.loudspeaker import Loudspeaker
from companion.app.network import Network, NetworkStatus
from companion.storage.pairing import Pairing
from companion.words import LANGUAGES, Language, Message

FIRST_TIMES = 4
"""After these it speaks only when somebody opens the page, so that it does not talk all night."""
PAUSE_S = 12.0


class Announcer:
    """Nobody has chosen a language yet, so it takes turns."""

    def __init__(
        self, pairing: Pairing, speaker: Loudspeaker, port: int, only_host: str | None, network: Network
    ) -> None:
        self._pairing, self._speaker, self._port, self._only_host = pairing, speaker, port, only_host
        self._network = network
        self._times, self._quiet_until = 0, 1.0
        self._wanted_in: Language | None = None
        self._announced: tuple[str | None, str] | None = None
        self._speaking_to: object = None
        """The pairings as they were when the present announcement began. A phone that pairs cuts it short."""

    def somebody_asks(self, language: Language) -> None:
        """From any thread."""
        self._wanted_in = language

    def step(self, t: float, only_if_asked: bool) -> None:
        if self._speaking_to and self._speaker.busy(t):
            self._quiet_until = t + PAUSE_S
            if self._pairing.record != self._speaking_to:
                self._speaker.close()
                self._speaking_to = None
            return
        self._speaking_to = None
        if self._speaker.busy(t) or (t < self._quiet_until and not self._wanted_in):
            return
        record, asked, self._wanted_in = self._pairing.record, self._wanted_in, None
        self._quiet_until = t + 1
        hotspot = self._network.hotspot
        host = hotspot.address if hotspot else self._only_host or next(iter(own_ips()), None)
        if (host, record.code) != self._announced:
            self._announced, self._times = (host, record.code), 0
        if asked:
            self._say(t, asked, code_sentences(record.code, asked))
        elif host and not record.is_known_at(host) and self._times < FIRST_TIMES and not only_if_asked:
            language = LANGUAGES[self._times % len(LANGUAGES)]
            self._times += 1
            address = address_sentences(host, self._port, language)
            if hotspot:  # The page says the code once the phone has joined: two numbers at once are too many.
                self._say(t, language, hotspot_sentences(hotspot, language) + address[1:])
            else:
                self._say(t, language, address + code_sentences(record.code, language))

    def _say(self, t: float, language: Language, sentences: list[str]) -> None:
        self._speaking_to, self._quiet_until = self._pairing.record, t + PAUSE_S
        self._speaker.tell(t, language, sentences, in_the_room=True)


def hotspot_sentences(hotspot: NetworkStatus, language: Language) -> list[str]:
    dash = Message("speech-dash").text(language)
    password = ", ".join(dash if letter == "-" else letter for letter in hotspot.password)
    name = "Zwergenstadt" if hotspot.name.startswith("Zwergenstadt-") else hotspot.name
    join, again, then = Message("speech-join", name=name), Message("speech-again"), Message("speech-joined")
    return [join.text(language), password, again.text(language), password, then.text(language)]


def address_sentences(host: str, port: int, language: Language) -> list[str]:
    greeting, dot, colon = (
        Message(key).text(language) for key in ("speech-open-address", "speech-dot", "speech-colon")
    )
    spoken = f", {dot}, ".join(" ".join(part) if part.isdigit() else part for part in host.split("."))
    return [greeting, spoken + ("" if port == 80 else f", {colon}, {' '.join(str(port))}")]


def code_sentences(code: str, language: Language) -> list[str]:
    first, again = Message("speech-code").text(language), Message("speech-again").text(language)
    return [first, ", ".join(code), again, ", ".join(code)]
