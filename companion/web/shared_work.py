"""Work that many pages ask for at once is done once."""

import threading
import time
from collections.abc import Callable
from typing import Generic, TypeVar

from companion.geometry.rects import Picture

Result = TypeVar("Result")
REST_FACTOR = 3


class SharedWork(Generic[Result]):
    """A result is used again for `keeps_s`, and for longer on a slow computer, so that the game keeps its share."""

    def __init__(self, work: Callable[[Picture], Result], keeps_s: float) -> None:
        self._work, self._keeps_s = work, keeps_s
        self._lock = threading.Lock()
        self._last: tuple[Picture, float, Result] | None = None

    def of(self, picture: Picture) -> Result:
        with self._lock:
            began = time.monotonic()
            if self._last is None or (self._last[0] is not picture and began >= self._last[1]):
                result = self._work(picture)
                ended = time.monotonic()
                self._last = picture, ended + max(self._keeps_s, REST_FACTOR * (ended - began)), result
            return self._last[2]
