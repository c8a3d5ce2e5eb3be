"""What the game loop needs from a speaker."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol, get_args

Chime = Literal[
    "roll",  # I saw the dice.
    "stone",  # I saw that stone. The softest, as it comes most often.
    "card",  # I saw that card.
    "turn",  # The next child may roll.
    "oops",  # Listen: a kind correction follows.
    "house",  # A house is finished.
    "lucky",  # The Kobold got nothing.
    "tower",  # The tower grew.
    "kobold",  # He tiptoes in.
    "giggle",  # He is pleased.
    "grumble",  # He is not.
    "topple",  # Stones tumble.
    "suspense",  # The end is near.
    "opening",  # The story begins.
    "fanfare",  # The town is built.
]
CHIMES: tuple[Chime, ...] = get_args(Chime)


@dataclass(frozen=True)
class KoboldSays:
    """A sentence in the Kobold's voice."""

    text: str

    def __str__(self) -> str:
        return self.text


Sentence = str | KoboldSays
"""A plain string is the guide's."""


def text_of(sentences: Iterable[Sentence]) -> str:
    return " ".join(map(str, sentences))


class Speaker(Protocol):
    """No method blocks, and none raises because sound fails. Times are those of the frames."""

    def say(self, t: float, sentences: Sequence[Sentence], chime: Chime | None = None) -> None:
        """Begins a prompt, and cuts short one that is still being said. The chime comes first, and may come alone."""

    def busy(self, t: float) -> bool: ...

    def prepare(self, sentences: Iterable[Sentence]) -> None:
        """Sentences that are likely to come, the most urgent first. They take the place of earlier ones.

        They may be gone through later, on another thread, and more than once.
        """

    def close(self) -> None: ...
