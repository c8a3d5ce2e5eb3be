"""A speaker that makes no sound, but takes its time."""

from collections.abc import Iterable, Sequence

from companion.audio.chimes import chime_seconds
from companion.audio.ports import Chime, Sentence, text_of
from companion.audio.syllables import SYLLABLES_A_SECOND, syllables
from companion.words import DEFAULT_LANGUAGE, Language


def prompt_seconds(
    sentences: Sequence[Sentence], chime: Chime | None = None, language: Language = DEFAULT_LANGUAGE
) -> float:
    return syllables(text_of(sentences), language) / SYLLABLES_A_SECOND + (chime_seconds(chime) if chime else 0.0)


class SilentSpeaker:
    def __init__(self, language: Language = DEFAULT_LANGUAGE) -> None:
        self._language, self._busy_until = language, 0.0

    def say(self, t: float, sentences: Sequence[Sentence], chime: Chime | None = None) -> None:
        self._busy_until = t + prompt_seconds(sentences, chime, self._language)

    def busy(self, t: float) -> bool:
        return t < self._busy_until

    def prepare(self, sentences: Iterable[Sentence]) -> None:
        pass

    def close(self) -> None:
        pass
