"""What the game loop needs from a camera."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False)
class Frame:
    """`t` is seconds since the camera was opened. `picture` is BGR, or None while a live camera is lost."""

    t: float
    picture: NDArray[np.uint8] | None


class Camera(Protocol):
    def frames(self) -> Iterator[Frame]: ...

    def close(self) -> None: ...
