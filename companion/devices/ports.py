"""What the game loop needs from a camera and a speaker."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

import numpy as np
from numpy.typing import NDArray

Chime = Literal["roll", "house", "kobold"]


@dataclass(frozen=True, eq=False)
class Frame:
    """`t` is seconds since the camera was opened. `picture` is BGR, or None while a live camera is lost."""

    t: float
    picture: NDArray[np.uint8] | None


class Camera(Protocol):
    def frames(self) -> Iterator[Frame]: ...

    def close(self) -> None: ...


class Speaker(Protocol):
    """No method blocks, and none raises because sound fails. Times are those of the frames."""

    def say(self, t: float, sentences: Sequence[str], chime: Chime | None = None) -> None:
        """Begins a prompt, and cuts short one that is still being said."""

    def busy(self, t: float) -> bool: ...

    def prepare(self, sentences: Iterable[str]) -> None:
        """Sentences that are likely to come, the most urgent first."""

    def close(self) -> None: ...
