"""Takes out the dark bands that a flickering lamp rolls through the picture."""

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.geometry.rects import Picture

SAMPLED_ROWS, SAMPLED_COLUMNS = 324, 48
PROBE_EVERY_FRAMES = 10
LEAST_RIPPLE = 0.004
"""In log brightness: with bands, most rows change by more from one frame to the next, and noise by far less."""
FRAMES_TO_BE_SURE = 4
"""A shaking table or a passing shadow ripples for a shorter time."""
FRAMES_TO_END = 50
REFERENCE_FRAMES = 30
"""The mean of so many frames has no bands left."""
DEEPEST = 0.6
"""In log brightness. A row that changes more is covered, not banded."""


class BandFilter:
    """A band darkens a whole row alike. The median along a row finds it, whatever the children do there."""

    def __init__(self) -> None:
        self.active = False
        self._frames = self._streak = self._averaged = 0
        self._before: NDArray[np.float32] | None = None
        self._reference: NDArray[np.float32] | None = None

    def cleared(self, picture: Picture) -> Picture:
        self._frames += 1
        if not (self.active or self._streak or self._frames % PROBE_EVERY_FRAMES in (1, 2)):
            self._before = None
            return picture
        size = SAMPLED_COLUMNS, min(SAMPLED_ROWS, len(picture))
        now = np.log(cv2.resize(picture, size, interpolation=cv2.INTER_NEAREST).sum(axis=2, dtype=np.float32) + 6)
        if self._before is not None and self._before.shape == now.shape:
            rippled = np.median(abs(_rows(now - self._before))) > LEAST_RIPPLE
            self._streak = self._streak + 1 if rippled != self.active else 0
            if self._streak >= (FRAMES_TO_END if self.active else FRAMES_TO_BE_SURE):
                self.active, self._streak = not self.active, 0
        self._before = now
        if self._reference is None or self._reference.shape != now.shape or not (self.active or self._streak):
            self._reference, self._averaged = now.copy(), 0
        self._averaged = min(self._averaged + 1, REFERENCE_FRAMES)
        bands = _rows(now - self._reference).clip(-DEEPEST, DEEPEST)
        # Once the reference is free of bands, what is left of them must not creep back in.
        level = now - bands[:, None] if self._averaged == REFERENCE_FRAMES else now
        self._reference += (level - self._reference) / self._averaged
        return _with_row_gains(picture, np.exp(-bands)) if self.active else picture


def _rows(change: NDArray[np.float32]) -> NDArray[np.float32]:
    """How much more each row has changed than the picture as a whole."""
    rows = np.sort(change, axis=1)[:, SAMPLED_COLUMNS * 3 // 8 : SAMPLED_COLUMNS * 5 // 8].mean(axis=1)
    smooth = cv2.blur(rows[:, None], (1, 3)).ravel()
    return np.asarray(smooth - smooth.mean(), np.float32)


def _with_row_gains(picture: Picture, gains: NDArray[np.float32]) -> Picture:
    result, edges = np.empty_like(picture), np.linspace(0, len(picture), len(gains) + 1).astype(int)
    for top, bottom, gain in zip(edges, edges[1:], gains.tolist(), strict=False):
        cv2.convertScaleAbs(picture[top:bottom], result[top:bottom], gain)
    return result
