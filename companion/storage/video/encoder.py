"""Chooses what to store of each frame."""

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.storage.video.cells import (
    CELL_PX,
    CELL_VALUES,
    DEEPEST_SHADOW_STEPS,
    MOSAIC_CELLS,
    CellGrid,
    EncodedFrame,
    Indices,
    Picture,
    at_least_a_cell,
    log_brightness,
    packed,
    to_jpeg,
)

CHANGED_LEVELS = 10
"""A sample that differs by more from the stored one has changed. Less is noise, or too faint to matter."""
NOISE_MEDIANS = 4
"""In a noisy picture that limit rises to this many median differences, or every cell would change in every frame."""
MOST_NOISE_LEVELS = 24
"""The limit rises no further, or a stone in dim light would be missed."""
NOISE_STRIDE = 397
"""Every so many values measure the noise; a prime, so that all channels and columns take part."""
MOVING_SPREAD_STEPS = 7
"""A shadow scales a cell's samples and channels alike. A change between frames that is less even is motion."""
OUTDATED_SPREAD_STEPS = 7
"""The same since a cell was stored sharp. It is below the decoder's limit, so that no cell stays blurred."""
REST_S = 0.15
"""A cell is at rest this long after it last moved: two frames, with slack for jitter."""
RESTING_CELLS = 5
"""It must also be part of a square this wide that is at rest, which the plain spots of a moving sleeve are not."""
QUIET_CELLS = 8
"""A frame in which fewer cells changed is quiet: even a rolling die changes more."""
QUIET_PAUSE_S = 0.15
"""After a quiet frame the next one is skipped. That shows the start of a motion late, but never its end."""
WHOLE_FRAME_SHARE = 0.3
"""With more of the cells to store sharp, one JPEG of the whole frame is cheaper."""

_ONE_CELL = np.ones((2, CELL_VALUES // 2), np.uint8)
_RESTING_SQUARE = np.ones((RESTING_CELLS, RESTING_CELLS), np.uint8)
_NEIGHBOURS = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))


class CellEncoder:
    """Encodes pictures of one size. The first becomes a key frame."""

    def __init__(self) -> None:
        self._grid: CellGrid | None = None
        self._paused_until = -np.inf

    def encode(self, t: float, picture: Picture, key: bool = False) -> EncodedFrame:
        picture, key = at_least_a_cell(picture), key or self._grid is None
        if t < self._paused_until and not key:
            return EncodedFrame()
        grid = self._grid = self._grid or CellGrid(picture)
        samples = grid.sample(picture)
        if key:
            return self._key_frame(grid, picture, samples)
        changed = self._changed_cells(samples)
        if len(changed):
            now = log_brightness(grid.values(samples, changed))
            before = log_brightness(grid.values(self._samples, changed))
            self._moved_at[changed[_uneven(now - before, MOVING_SPREAD_STEPS)]] = t
            self._outdated[changed] = _uneven(now - self._sharp.take(changed, axis=0), OUTDATED_SPREAD_STEPS)
        sharp = self._cells_due(grid, t)
        if len(sharp) > WHOLE_FRAME_SHARE * len(grid.all):
            return self._key_frame(grid, picture, samples)
        if len(changed) < QUIET_CELLS and np.count_nonzero(self._outdated) < QUIET_CELLS:
            self._paused_until = t + QUIET_PAUSE_S
        sampled = np.concatenate([sharp, changed])
        if not len(sampled):
            return EncodedFrame()
        values = grid.values(samples, sampled)
        grid.set_values(self._samples, sampled, values)
        if not len(sharp):
            return EncodedFrame(False, packed(sampled), values.tobytes())
        self._sharp[sharp], self._outdated[sharp] = log_brightness(values[: len(sharp)]), False
        return EncodedFrame(False, packed(sampled), values.tobytes(), packed(sharp), _mosaic(grid, picture, sharp))

    def _key_frame(self, grid: CellGrid, picture: Picture, samples: Picture) -> EncodedFrame:
        values = grid.values(samples, grid.all)
        self._samples, self._sharp = samples, log_brightness(values)
        self._outdated = np.zeros(len(values), bool)
        self._moved_at = np.full(len(values), -np.inf)
        return EncodedFrame(key=True, samples=values.tobytes(), jpeg=to_jpeg(picture))

    def _changed_cells(self, samples: Picture) -> Indices:
        errors = cv2.absdiff(samples, self._samples).reshape(len(samples), -1)
        if cv2.norm(errors, cv2.NORM_INF) <= CHANGED_LEVELS:
            return np.zeros(0, np.intp)
        noise = np.sort(errors.ravel()[::NOISE_STRIDE], kind="stable")
        limit = min(max(NOISE_MEDIANS * int(noise[len(noise) // 2]), CHANGED_LEVELS), MOST_NOISE_LEVELS)
        largest = cv2.dilate(errors, _ONE_CELL, anchor=(0, 0))[::2, :: CELL_VALUES // 2]
        return np.flatnonzero(np.ascontiguousarray(largest) > limit)

    def _cells_due(self, grid: CellGrid, t: float) -> Indices:
        """Returns the cells at rest that are outdated, or next to one: an edge may pass between a cell's samples."""
        if not self._outdated.any():
            return np.zeros(0, np.intp)
        unmoved = (self._moved_at <= t - REST_S).view(np.uint8).reshape(grid.shape)
        resting = cv2.morphologyEx(unmoved, cv2.MORPH_OPEN, _RESTING_SQUARE)
        due = cv2.bitwise_and(self._outdated.view(np.uint8).reshape(grid.shape), resting)
        return np.flatnonzero(cv2.bitwise_and(cv2.dilate(due, _NEIGHBOURS), resting).view(bool))


def _uneven(ratios: NDArray[np.int8], spread: int) -> NDArray[np.bool_]:
    """Returns for each row of log ratios whether it is more than a change of light."""
    columns = cv2.transpose(ratios)
    most, least = columns.max(axis=0).astype(np.int16), columns.min(axis=0)
    return np.asarray((most - least > spread) | (most > DEEPEST_SHADOW_STEPS) | (least < -DEEPEST_SHADOW_STEPS))


def _mosaic(grid: CellGrid, picture: Picture, cells: Indices) -> bytes:
    padded = cells.take(np.arange(len(cells) + -len(cells) % MOSAIC_CELLS), mode="clip")
    tiles = grid.tiles(picture, padded).reshape(-1, MOSAIC_CELLS, CELL_PX, CELL_PX, 3)
    mosaic = tiles.swapaxes(1, 2).reshape(-1, MOSAIC_CELLS * CELL_PX, 3)
    # Subsampled colour would bleed between cells that are neighbours only in the mosaic.
    return to_jpeg(mosaic, cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444)
