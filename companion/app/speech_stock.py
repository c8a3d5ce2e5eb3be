"""The sentences to make ahead, as a Piper voice takes seconds for each new one."""

from collections.abc import Iterator
from dataclasses import dataclass

from companion.audio.ports import Sentence
from companion.narration.likely import every_sentence, likely_sentences
from companion.narration.phrasebook import Phrasebook
from companion.rules.state import MOST_PLAYERS
from companion.words import Language


@dataclass(frozen=True)
class SpeechStock:
    """The most urgent first: the `present` game's, then those for any six children with dwarves' names.

    Last comes all that can be said to the children in `everything_for`. Listing that takes a Pi many seconds, so it is
    for a game that is over. Each part is worded only when its turn comes, on the speaker's thread.
    """

    language: Language
    present: tuple[Sentence, ...] = ()
    everything_for: tuple[str, ...] = ()

    def __iter__(self) -> Iterator[Sentence]:
        yield from self.present
        yield from likely_sentences(Phrasebook(self.language), (), MOST_PLAYERS)
        if self.everything_for:
            yield from every_sentence(self.language, self.everything_for)
