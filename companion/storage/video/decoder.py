"""Composes a picture from the sharp cells and the samples."""

from collections.abc import Iterator

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.storage.video.cells import (
    CELL_PX,
    CELL_VALUES,
    DEEPEST_SHADOW_STEPS,
    LOG_OFFSET_LEVELS,
    LOG_STEPS,
    MOSAIC_CELLS,
    SAMPLE_PX,
    CellGrid,
    EncodedFrame,
    Indices,
    Picture,
    at_least_a_cell,
    from_jpeg,
    log_brightness,
    unpacked,
)

PixelRect = tuple[int, int, int, int]

SHAKE_PX = 2
"""A sharp cell is still shown if it would fit its samples after a shift by this much, as on a shaking table."""
COVERED_SPREAD_STEPS = 8
"""A sharp cell that no one change of light fits to its samples within this is covered, and is shown as a blur."""
RELIT_STEPS = 1
"""A cell is painted again once its light has changed by this much; less would not show."""
STRIP_CELLS = 3
"""The height of the strips that cover repainted cells, so that a slanting arm does not take half the picture."""

_SAMPLE_AT = np.array([SAMPLE_PX // 2, CELL_PX - SAMPLE_PX // 2])
# A sample also takes in the pixel to its left.
_SHIFTS = [(down, across) for down in (-SHAKE_PX, 0, SHAKE_PX) for across in (-SHAKE_PX - 1, 0, SHAKE_PX)]


class CellDecoder:
    """Must be given a key frame first. `picture` is changed in place."""

    def __init__(self, width: int, height: int) -> None:
        self._canvas = at_least_a_cell(np.zeros((height, width, 3), np.uint8))
        self.picture = self._canvas[:height, :width]
        self._grid = grid = CellGrid(self._canvas)
        self._sharp, self._samples = self._canvas.copy(), grid.sample(self._canvas)
        self._lowest, self._highest = np.zeros((2, len(grid.all), CELL_VALUES), np.int8)
        self._gains, self._covered = np.zeros(len(grid.all), np.float32), np.zeros(len(grid.all), bool)
        self._unpainted = np.ones(len(grid.all), bool)
        self._resampled = np.zeros(len(grid.all), bool)

    def take(self, frame: EncodedFrame) -> None:
        """Takes in a frame, and leaves the slow work to `paint`."""
        grid = self._grid
        sampled, sharp = (grid.all, grid.all) if frame.key else (unpacked(frame.sampled), unpacked(frame.sharp))
        if not len(sampled):
            return
        grid.set_values(self._samples, sampled, np.frombuffer(frame.samples, np.uint8))
        self._resampled[sampled] = self._unpainted[sharp] = True
        if frame.key:
            self._sharp = from_jpeg(frame.jpeg)
        elif len(sharp):
            tiles = from_jpeg(frame.jpeg).reshape(-1, CELL_PX, MOSAIC_CELLS, CELL_PX, 3).swapaxes(1, 2)
            grid.set_tiles(self._sharp, sharp, tiles.reshape(-1, CELL_PX, CELL_PX, 3)[: len(sharp)])
        if len(sharp):
            self._note_ranges(sharp)

    def paint(self) -> list[PixelRect]:
        """Brings `picture` up to date, and returns rectangles that cover what changed."""
        if not self._resampled.any():
            return []
        grid, (gains, covered) = self._grid, self._lighting()
        relit = self._resampled & (np.abs(gains - self._gains) >= RELIT_STEPS)
        shown = ~covered & (self._unpainted | self._covered | relit)
        blurred = covered & (self._resampled | ~self._covered)
        if len(cells := np.flatnonzero(shown)):
            grid.set_tiles(self._canvas, cells, _relit(grid.tiles(self._sharp, cells), gains[cells]))
        self._paint_samples(blurred.reshape(grid.shape).view(np.uint8))
        self._gains[shown], self._covered = gains[shown], covered
        self._unpainted[:] = self._resampled[:] = False
        height, width = self.picture.shape[:2]
        if shown.all():
            return [(0, 0, width, height)]
        return [
            (x0 * CELL_PX, y0 * CELL_PX, min(x1 * CELL_PX, width), min(y1 * CELL_PX, height))
            for x0, y0, x1, y1 in _strips((shown | blurred).reshape(grid.shape).view(np.uint8))
        ]

    def _note_ranges(self, cells: Indices) -> None:
        """Notes the least and the most that each sample of these sharp cells could be on a shaking table."""
        tiles, values = self._grid.tiles(self._sharp, cells), [self._grid.values(self._samples, cells)]
        for down, across in _SHIFTS:
            shifted = tiles[:, (_SAMPLE_AT + down)[:, None], _SAMPLE_AT + across]
            values.append(shifted.reshape(-1, CELL_VALUES))
        self._lowest[cells] = log_brightness(np.min(values, axis=0))
        self._highest[cells] = log_brightness(np.max(values, axis=0))

    def _lighting(self) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """Returns each sharp cell's gain in log steps, and whether no gain fits it."""
        now = log_brightness(self._grid.values(self._samples, self._grid.all))
        least = cv2.transpose(now - self._highest).max(axis=0).astype(np.float32)
        most = cv2.transpose(now - self._lowest).min(axis=0).astype(np.float32)
        covered = (
            (least - most > COVERED_SPREAD_STEPS) | (least > DEEPEST_SHADOW_STEPS) | (most < -DEEPEST_SHADOW_STEPS)
        )
        # Almost anything fits a cell that is full of edges, so it follows its neighbours, in cover and in gain.
        covered |= cv2.medianBlur(covered.view(np.uint8).reshape(self._grid.shape), 3).ravel().view(bool)
        around = cv2.medianBlur(np.where(covered, 0, (least + most) / 2).reshape(self._grid.shape), 3).ravel()
        return np.clip(around, np.minimum(least, most), np.maximum(least, most)), covered

    def _paint_samples(self, mask: Picture) -> None:
        for x0, y0, x1, y1 in _strips(mask):
            part = self._canvas[y0 * CELL_PX : y1 * CELL_PX, x0 * CELL_PX : x1 * CELL_PX]
            size, within = ((x1 - x0) * CELL_PX, (y1 - y0) * CELL_PX), (slice(part.shape[0]), slice(part.shape[1]))
            enlarged = cv2.resize(self._samples[2 * y0 : 2 * y1, 2 * x0 : 2 * x1], size)
            where = cv2.resize(mask[y0:y1, x0:x1], size, interpolation=cv2.INTER_NEAREST)
            cv2.copyTo(enlarged[within], where[within], part)


def _relit(tiles: Picture, gains: NDArray[np.float32]) -> Picture:
    steps = np.round(gains)
    for step in np.unique(steps[steps != 0]).tolist():
        levels = (np.arange(256) + LOG_OFFSET_LEVELS) * np.exp(step / LOG_STEPS) - LOG_OFFSET_LEVELS
        alike = tiles[steps == step]
        table = levels.round().clip(0, 255).astype(np.uint8)
        tiles[steps == step] = cv2.LUT(alike.reshape(len(alike), -1), table).reshape(alike.shape)
    return tiles


def _strips(mask: Picture) -> Iterator[PixelRect]:
    """Yields rectangles, in cells, that cover the mask."""
    for top in range(0, len(mask), STRIP_CELLS):
        if (strip := mask[top : top + STRIP_CELLS]).any():
            for x, y, wide, high, _ in cv2.connectedComponentsWithStats(strip)[2][1:].tolist():
                yield x, top + y, x + wide, top + y + high
