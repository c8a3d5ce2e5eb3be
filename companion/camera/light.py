"""Decides when a camera's automatics are locked, and when they must settle again.

Left running, they swing the colours of the whole table whenever a sleeve comes into view.
Everything is counted in frames, of which there are ten a second.
"""

from enum import Enum, auto

import cv2
import numpy as np
from numpy.typing import NDArray

_GRID = (16, 12)
_STEADY_FRAMES = 6
_SHORTEST_SETTLING = 12
_LONGEST_SETTLING = 60
_FRAMES_FOR_CONTROLS_TO_ACT = 6
_CHANGED_FRAMES = 15
# Differences of logarithms, so 0.15 is about 15% of a pixel's value.
_STEADY = 0.03
_CHANGED = 0.15
# An arm covers less of the view than this; a lamp or a cloud changes more.
_MOST_OF_THE_VIEW = 2 / 3
_BURNT_OUT = np.log(250 + 8)

Cells = NDArray[np.float32]


class Step(Enum):
    LOCK = auto()
    SETTLE = auto()
    LOCK_CHANGED_THE_PICTURE = auto()


class LightWatch:
    """Starts with the automatics running."""

    def __init__(self) -> None:
        self._locked = False
        self._age = 0
        self._streak = 0
        self._reference: Cells | None = None

    def see(self, picture: NDArray[np.uint8], focusing: bool = False) -> Step | None:
        cells = _cells(picture)
        self._age += 1
        if self._reference is None:
            self._reference = cells
        step = self._watch(cells, self._reference) if self._locked else self._settle(cells, self._reference, focusing)
        if step in (Step.LOCK, Step.SETTLE):
            self._locked, self._age, self._streak, self._reference = step is Step.LOCK, 0, 0, cells
        return step

    def _settle(self, cells: Cells, reference: Cells, focusing: bool) -> Step | None:
        if focusing or np.quantile(np.abs(cells - reference), 0.9) > _STEADY:
            self._streak, self._reference = 0, cells
        else:
            self._streak += 1
        settled = self._streak >= _STEADY_FRAMES and self._age >= _SHORTEST_SETTLING
        return Step.LOCK if settled or self._age >= _LONGEST_SETTLING else None

    def _watch(self, cells: Cells, reference: Cells) -> Step | None:
        if self._age < _FRAMES_FOR_CONTROLS_TO_ACT:
            return None
        changed = _light_changed(reference, cells)
        if changed and self._age == _FRAMES_FOR_CONTROLS_TO_ACT:
            return Step.LOCK_CHANGED_THE_PICTURE
        self._streak = self._streak + 1 if changed else 0
        return Step.SETTLE if self._streak >= _CHANGED_FRAMES else None


def _cells(picture: NDArray[np.uint8]) -> Cells:
    """Log brightness, one row a cell and one column a colour. The offset keeps noise in the dark from counting."""
    stride = max(1, picture.shape[1] // 128)
    sparse = picture[::stride, ::stride].astype(np.float32)
    means = cv2.resize(sparse, _GRID, interpolation=cv2.INTER_AREA).reshape(-1, 3)
    return np.asarray(np.log(means + 8), dtype=np.float32)


def _light_changed(before: Cells, now: Cells) -> bool:
    """Whether most of the view moved the same way in at least one colour."""
    telling = np.maximum(((before < _BURNT_OUT) | (now < _BURNT_OUT)).sum(axis=0), len(now) // 4)
    brighter = (now - before > _CHANGED).sum(axis=0)
    darker = (before - now > _CHANGED).sum(axis=0)
    return bool((np.maximum(brighter, darker) > _MOST_OF_THE_VIEW * telling).any())


def flicker_period(mains_hz: int) -> float:
    """In microseconds. A lamp peaks twice in each cycle of the mains."""
    return 1_000_000 / (2 * mains_hz)
