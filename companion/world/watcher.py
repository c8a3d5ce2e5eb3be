"""Finds where the table has changed and come to rest, on a small copy of the frame. This runs on every frame."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.geometry.rects import Floats, Picture, Rect, pixels_of

Cells = NDArray[np.bool_]
COLUMNS = 288
STILL_S = 0.18
ARM_ON_MEADOW_STILL_S = 0.48
ARM_STILL_S = 1.5
"""A change that reaches in from the picture's edge is most likely an arm, and is read only if it stays."""
UPHEAVAL_SHARE = 0.3
LEAST_CELLS = 4
LARGEST_TUMBLER_CELLS = 900
NEVER = -1e6


@dataclass(frozen=True, eq=False)
class Changes:
    """Since a place was last read. `unknown` cells are to be read with nothing to compare them with."""

    changed: Cells
    unknown: Cells
    covered: Cells
    cell_px: float

    def sample(self, cells: Cells, rect: Rect, steps: int = 8) -> NDArray[np.float32]:
        part = cells[pixels_of(_scaled(rect, 1 / self.cell_px), cells)].astype(np.float32)
        return np.asarray(cv2.resize(part, (steps, steps), interpolation=cv2.INTER_AREA), np.float32)


def _scaled(rect: Rect, factor: float) -> Rect:
    return rect[0] * factor, rect[1] * factor, rect[2] * factor, rect[3] * factor


def _spread(cells: Cells, by: int) -> Cells:
    return cv2.dilate(cells.view(np.uint8), np.ones((2 * by + 1,) * 2, np.uint8)) > 0


class Watcher:
    def __init__(self, picture: Picture, t: float) -> None:
        self.cell_px = max(picture.shape) / COLUMNS
        self._size = max(round(picture.shape[1] / self.cell_px), 1), max(round(picture.shape[0] / self.cell_px), 1)
        self.t = self.last_motion = t
        self.small = self._shrunk(picture)
        shape = self.small.shape[:2]
        self._moved_at = np.full(shape, NEVER)
        self._tumbled_at = np.full(shape, NEVER)
        self._outside = np.zeros(shape, bool)
        self._moved_freely = np.zeros(shape, bool)
        self.start_again(picture)

    def start_again(self, picture: Picture) -> None:
        """Everything is to be read anew, in the light as it is now."""
        self.small = self._shrunk(picture)
        self._reference = self.small.copy()
        self.gain: Floats = np.ones(3)
        self.changed = np.zeros(self.small.shape[:2], bool)
        self.unknown = ~self.changed
        self.covered = self.changed.copy()
        self._pending = self.unknown.copy()
        # An arm never becomes part of the reference, so that nothing is left to read when it goes.
        self._beneath_arm = self.changed.copy()
        self._with_arm = self.small.copy()
        self._revisit = self.changed.copy()
        self._threshold = float(np.clip(np.percentile(self.small[::4, ::4].max(axis=2), 97) * 0.06, 8, 14))

    def update(self, picture: Picture, t: float) -> None:
        before, self.t = self.small, t
        self.small = self._in_reference_light(self._shrunk(picture))
        moved = self._differs(self.small, before, 0.8)
        self.changed = self._differs(self.small, self._reference, 1.0)
        moving = np.count_nonzero(moved) >= LEAST_CELLS
        if moving:
            self.last_motion = t
            self._moved_at[_spread(moved, 4)] = t
        if moving or self.changed.any():
            self._find_arms(moved)
        else:
            self._moved_freely = self._outside = moved
        self.covered &= self.changed & self._outside
        self._beneath_arm &= self.changed & self._outside
        self.changed |= self._revisit & ~self._outside
        self._pending = self.changed | self.unknown
        if self._beneath_arm.any():
            self._pending &= ~self._beneath_arm | self._differs(self.small, self._with_arm, 1.0)

    @property
    def changes(self) -> Changes:
        return Changes(self.changed, self.unknown, self.covered, self.cell_px)

    @property
    def upheaval(self) -> bool:
        """Most of the picture differs, and has come to rest: the light changed, or the camera was knocked."""
        if np.count_nonzero(self.changed & self._pending) < UPHEAVAL_SHARE * self.changed.size:
            return False
        return bool((self._moved_at > self.t - 2 * STILL_S).mean() < UPHEAVAL_SHARE)

    def ready(self, meadow: Rect | None) -> Cells | None:
        """The cells that are worth reading now; None if there are none."""
        pending = self._pending
        if not pending.any():
            return None
        wait = np.where(self._outside & ~self.unknown, ARM_STILL_S, STILL_S)
        if meadow:
            part = wait[self._cells(meadow)]
            part[part > STILL_S] = ARM_ON_MEADOW_STILL_S
        ready = pending & (self.t - self._moved_at >= wait)
        return ready if ready.any() else None

    def next_patch(self, ready: Cells, first: list[Rect], largest_px: float) -> tuple[Rect, Cells]:
        """One patch of ready cells, from the first of the given places that has any."""
        rows, columns = next((part for part in map(self._cells, first) if ready[part].any()), self._cells(None))
        y, x = np.argwhere(ready[rows, columns])[0] + (rows.start, columns.start)
        labels = cv2.connectedComponents(_spread(ready, 5).view(np.uint8))[1]
        ys, xs = np.nonzero(ready & (labels == labels[y, x]))
        reach = largest_px / self.cell_px
        left, top = max(xs.min(), x - reach / 2), max(ys.min(), y - reach / 2)
        within = (xs >= left) & (xs < left + reach) & (ys >= top) & (ys < top + reach)
        ys, xs = ys[within], xs[within]
        patch = np.zeros_like(ready)
        patch[ys, xs] = True
        return _scaled((xs.min(), ys.min(), xs.max() + 1, ys.max() + 1), self.cell_px), patch

    def mark_arms(self, patch: Cells, arms: list[tuple[Rect, NDArray[np.float32]]]) -> None:
        """Takes the detector's word on what is a hand or sleeve, but only where something came that was not there."""
        seen = np.zeros_like(patch)
        for rect, odds in arms:
            part = seen[self._cells(rect)]
            part |= cv2.resize(odds, part.shape[::-1], interpolation=cv2.INTER_LINEAR) > 0.5
        near = _spread(patch, 1)
        self.covered[near] = (seen & self.changed & self._outside)[near]

    def accept(self, patch: Cells, beside_arm: list[Rect] | None) -> None:
        """For a patch with an arm in it, `beside_arm` are the things found there: to be read again once it is gone."""
        near = _spread(patch, 2) & (self.t - self._moved_at >= STILL_S) | patch
        self.unknown = self.unknown & ~patch
        self._pending = self._pending & ~near | self.unknown
        if beside_arm is None:
            self._reference[near] = self.small[near]
            self.changed = self.changed & ~near
            self._revisit &= ~near
            return
        self._with_arm[near] = self.small[near]
        self._beneath_arm |= near
        for rect in beside_arm:
            self._revisit[self._cells(rect)] = True

    def changed_beside(self, patch: Cells, rects: list[Rect]) -> bool:
        rest = patch & (self.changed | self.unknown)
        for rect in rects:
            rest[self._cells(rect)] = False
        return bool(np.count_nonzero(rest) >= LEAST_CELLS)

    def unsettled(self, rect: Rect | None) -> bool:
        """Something moves there, or has changed and is not read yet."""
        return bool(self._pending[self._cells(rect)].any()) or self.moves(rect)

    def moves(self, rect: Rect | None) -> bool:
        return self.t - self.last_motion < STILL_S and bool(self._moved_at[self._cells(rect)].max() > self.t - STILL_S)

    def reached_into(self, rect: Rect | None) -> bool:
        """An arm has come to rest there, only just now."""
        part = self._cells(rect)
        resting = np.count_nonzero(self.covered[part]) > 3 * LEAST_CELLS
        return bool(resting and self._moved_at[part].max() > self.t - 2.5 * ARM_STILL_S)

    def holds_arm(self, patch: Cells) -> bool:
        """The patch belongs to an arm, or to its shadow."""
        return bool((self._outside & patch & ~self.unknown).any() and np.count_nonzero(self.covered) > 3 * LEAST_CELLS)

    def tumbled(self, rect: Rect) -> bool:
        """Something small has just moved there with no arm on it."""
        return bool(self._tumbled_at[self._cells(rect)].max() > self.t - 1.2)

    def _cells(self, rect: Rect | None) -> tuple[slice, slice]:
        return pixels_of(_scaled(rect, 1 / self.cell_px) if rect else (0, 0, COLUMNS, COLUMNS), self.small)

    def _shrunk(self, picture: Picture) -> Picture:
        # Averaging 16 of each cell's pixels quietens the noise, for a fraction of the cost of averaging all.
        double = cv2.resize(picture, (2 * self._size[0], 2 * self._size[1]), interpolation=cv2.INTER_LINEAR)
        return np.asarray(cv2.resize(double, self._size, interpolation=cv2.INTER_AREA), np.uint8)

    def _in_reference_light(self, small: Picture) -> Picture:
        """Undoes a swing of exposure or white balance, as a webcam makes when a sleeve comes in."""
        ratios = ((self._reference[4::12, 4::12] + 4.0) / (small[4::12, 4::12] + 4.0)).reshape(-1, 3)
        gain = np.sort(ratios.T)[:, len(ratios) // 2].clip(0.7, 1.4)  # np.median takes several times as long
        self.gain = gain if np.abs(gain - 1).max() > 0.012 else np.ones(3)
        return np.asarray(cv2.transform(small, np.diag(gain)), np.uint8) if self.gain is gain else small

    def _differs(self, a: Picture, b: Picture, share: float) -> Cells:
        least = int(self._threshold * share)
        if cv2.norm(a, b, cv2.NORM_INF) <= least:
            return np.zeros(a.shape[:2], bool)
        differs = cv2.inRange(cv2.absdiff(a, b), (0, 0, 0), (least,) * 3) == 0
        neighbours = cv2.boxFilter(differs.view(np.uint8), -1, (3, 3), normalize=False)
        return np.asarray(differs & (neighbours >= 3))

    def _find_arms(self, moved: Cells) -> None:
        active = _spread(self.changed | moved, 1)
        _, labels, stats, _ = cv2.connectedComponentsWithStats(active.view(np.uint8))
        left, top, width, height, size = stats.T
        outside = (left == 0) | (top == 0) | (left + width == self._size[0]) | (top + height == self._size[1])
        outside[0] = False
        self._outside = outside[labels]
        free = _spread(moved & (~outside & (size < LARGEST_TUMBLER_CELLS))[labels], 3)
        # One frame is not enough: a die that a hand uncovers differs once, too.
        self._tumbled_at[free & self._moved_freely] = self.t
        self._moved_freely = free
