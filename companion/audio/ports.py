"""What the game loop needs from a speaker."""

from collections.abc import Iterable, Sequence
from typing import Literal, Protocol

Chime = Literal["roll", "house", "kobold"]


class Speaker(Protocol):
    """No method blocks, and none raises because sound fails. Times are those of the frames."""

    def say(self, t: float, sentences: Sequence[str], chime: Chime | None = None) -> None:
        """Begins a prompt, and cuts short one that is still being said."""

    def busy(self, t: float) -> bool: ...

    def prepare(self, sentences: Iterable[str]) -> None:
        """Sentences that are likely to come, the most urgent first."""

    def close(self) -> None: ...
