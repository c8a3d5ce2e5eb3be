"""A speaker that makes no sound, but takes its time."""

from collections.abc import Iterable, Sequence

from companion.audio.chimes import chime_seconds
from companion.audio.ports import Chime
from companion.audio.syllables import SYLLABLES_A_SECOND, syllables


def prompt_seconds(sentences: Sequence[str], chime: Chime | None = None) -> float:
    return syllables(" ".join(sentences)) / SYLLABLES_A_SECOND + (chime_seconds(chime) if chime else 0.0)


class SilentSpeaker:
    def __init__(self) -> None:
        self._busy_until = 0.0

    def say(self, t: float, sentences: Sequence[str], chime: Chime | None = None) -> None:
        self._busy_until = t + prompt_seconds(sentences, chime)

    def busy(self, t: float) -> bool:
        return t < self._busy_until

    def prepare(self, sentences: Iterable[str]) -> None:
        pass

    def close(self) -> None:
        pass
