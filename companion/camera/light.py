"""Decides when a camera's automatics are locked, and when they must settle again.

Left running, they swing the colours of the whole table whenever a sleeve comes into view.
Everything is counted in frames, of which there are ten a second.
"""

from enum import Enum, auto

import cv2
import numpy as np
from numpy.typing import NDArray

_GRID = (16, 12)
"""Cells across and down: large enough to average noise away."""
_SAMPLES_ACROSS = 128
"""Only about so many pixels of a row are read, for speed."""
_LOG_OFFSET_LEVELS = 8
"""Added before the logarithm, so that noise in the dark does not count."""
_STEADY_FRAMES = 6
"""The automatics have settled once the picture has been steady for this long."""
_SHORTEST_SETTLING = 12
"""In frames: the automatics may not have begun to act any sooner."""
_LONGEST_SETTLING = 60
"""In frames: a picture that never steadies is locked as it is."""
_FRAMES_FOR_CONTROLS_TO_ACT = 6
"""A camera delivers a few more frames with its old settings."""
_CHANGED_FRAMES = 15
"""A change of light must last this long, which a child who leans through the view does not."""
_STEADY = 0.03
"""In log brightness, so about 3%: a steady cell changes no more."""
_STEADY_SHARE = 0.9
"""This share of the cells must be steady; a hand may move in the rest."""
_CHANGED = 0.15
"""In log brightness, so about 15%: a cell that changes more is lit differently."""
_TINTED = 0.1
"""In log brightness: one colour has moved this much more than another."""
_MOST_OF_THE_VIEW = 2 / 3
"""An arm covers less of the view than this; a lamp or a cloud changes more."""
_BURNT_OUT = np.log(250 + _LOG_OFFSET_LEVELS)
"""A cell that stays this bright is clipped, and cannot show a change."""
_LEAST_TELLING_ONE_IN = 4
"""At least one cell in so many counts as unclipped, so that a few cannot decide."""

Cells = NDArray[np.float32]


class ExposureAction(Enum):
    LOCK = auto()
    SETTLE = auto()
    LOCK_CHANGED_THE_PICTURE = auto()
    LOCK_TINTED_THE_PICTURE = auto()


class ExposureMonitor:
    """Starts with the automatics running."""

    def __init__(self) -> None:
        self._locked = False
        self._age = 0
        self._streak = 0
        self._reference: Cells | None = None

    def see(self, picture: NDArray[np.uint8], focusing: bool = False) -> ExposureAction | None:
        cells = _cells(picture)
        self._age += 1
        if self._reference is None:
            self._reference = cells
        step = self._watch(cells, self._reference) if self._locked else self._settle(cells, self._reference, focusing)
        if step in (ExposureAction.LOCK, ExposureAction.SETTLE):
            self._locked, self._age, self._streak, self._reference = step is ExposureAction.LOCK, 0, 0, cells
        return step

    def _settle(self, cells: Cells, reference: Cells, focusing: bool) -> ExposureAction | None:
        if focusing or np.quantile(np.abs(cells - reference), _STEADY_SHARE) > _STEADY:
            self._streak, self._reference = 0, cells
        else:
            self._streak += 1
        settled = self._streak >= _STEADY_FRAMES and self._age >= _SHORTEST_SETTLING
        return ExposureAction.LOCK if settled or self._age >= _LONGEST_SETTLING else None

    def _watch(self, cells: Cells, reference: Cells) -> ExposureAction | None:
        if self._age < _FRAMES_FOR_CONTROLS_TO_ACT:
            return None
        changed = _light_changed(reference, cells)
        if self._age == _FRAMES_FOR_CONTROLS_TO_ACT:
            if np.ptp(np.median(cells - reference, axis=0)) > _TINTED:
                return ExposureAction.LOCK_TINTED_THE_PICTURE
            if changed:
                return ExposureAction.LOCK_CHANGED_THE_PICTURE
        self._streak = self._streak + 1 if changed else 0
        return ExposureAction.SETTLE if self._streak >= _CHANGED_FRAMES else None


def _cells(picture: NDArray[np.uint8]) -> Cells:
    """Returns log brightness, with a row for each cell and a column for each colour."""
    stride = max(1, picture.shape[1] // _SAMPLES_ACROSS)
    sparse = picture[::stride, ::stride].astype(np.float32)
    means = cv2.resize(sparse, _GRID, interpolation=cv2.INTER_AREA).reshape(-1, 3)
    return np.asarray(np.log(means + _LOG_OFFSET_LEVELS), dtype=np.float32)


def _light_changed(before: Cells, now: Cells) -> bool:
    """Whether most of the view moved the same way in at least one colour."""
    telling = np.maximum(((before < _BURNT_OUT) | (now < _BURNT_OUT)).sum(axis=0), len(now) // _LEAST_TELLING_ONE_IN)
    brighter = (now - before > _CHANGED).sum(axis=0)
    darker = (before - now > _CHANGED).sum(axis=0)
    return bool((np.maximum(brighter, darker) > _MOST_OF_THE_VIEW * telling).any())


def flicker_period(mains_hz: int) -> float:
    """In microseconds. A lamp peaks twice in each cycle of the mains."""
    return 1_000_000 / (2 * mains_hz)
