"""What the encoder and the decoder share: the grid of cells, its samples, and the encoded frame."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.lib.stride_tricks import as_strided
from numpy.typing import NDArray

Picture = NDArray[np.uint8]
Indices = NDArray[np.intp]
"""Cells are numbered row by row."""

CELL_PX = 16
"""Whole JPEG blocks, so that a cell compresses alike wherever it is put, and well under a die's width."""
SAMPLE_PX = CELL_PX // 2
"""The spacing of the samples: fine enough for a hand, and for a die to cover several."""
CELL_VALUES = 2 * 2 * 3
"""A cell has two by two samples of three channels."""
JPEG_QUALITY = 90
"""High enough to keep a die's pips and the seams between stones."""
MOSAIC_CELLS = 16
"""The width of the mosaic of sharp cells: JPEG is slow on very short rows, and the last row is padded."""
LOG_STEPS = 57
"""Steps to a unit of log brightness: the most with which every difference fits a signed byte."""
LOG_OFFSET_LEVELS = 32
"""Added before the logarithm, so that noise in the dark does not count."""
DEEPEST_SHADOW_STEPS = 40
"""A cell whose brightness is halved or doubled shows something else, however even the change is."""

_LOG = np.round(LOG_STEPS * np.log1p(np.arange(256) / LOG_OFFSET_LEVELS)).astype(np.int8)
_SAMPLE_PAIR = np.dtype((np.void, CELL_VALUES // 2))


@dataclass(frozen=True)
class EncodedFrame:
    """`samples` are those of the `sampled` cells, and `jpeg` is a mosaic of the `sharp` ones.

    A key frame lists no cells: it has all samples, and the whole picture.
    """

    key: bool = False
    sampled: bytes = b""
    samples: bytes = b""
    sharp: bytes = b""
    jpeg: bytes = b""

    @property
    def size(self) -> int:
        return len(self.sampled) + len(self.samples) + len(self.sharp) + len(self.jpeg)


class CellGrid:
    """The cells of a picture that is at least one cell wide and high."""

    def __init__(self, picture: Picture) -> None:
        height, width = picture.shape[:2]
        self.shape = rows, columns = -(-height // CELL_PX), -(-width // CELL_PX)
        self.all: Indices = np.arange(rows * columns)
        row, column = np.divmod(self.all, columns)
        self._pairs = (2 * row * columns + column)[:, None] + (0, columns)
        # A cell that would stick out of the picture is moved inwards.
        self._y, self._x = np.minimum(row * CELL_PX, height - CELL_PX), np.minimum(column * CELL_PX, width - CELL_PX)

    def sample(self, picture: Picture) -> Picture:
        """Returns the mean of two pixels every SAMPLE_PX, filled up to whole cells. The cost is in the rows read."""
        rows, columns = picture.shape[0] // SAMPLE_PX, picture.shape[1] // SAMPLE_PX
        samples = cv2.resize(
            picture[SAMPLE_PX // 2 : rows * SAMPLE_PX : SAMPLE_PX, : columns * SAMPLE_PX], (columns, rows)
        )
        below, beside = 2 * self.shape[0] - rows, 2 * self.shape[1] - columns
        if below or beside:
            samples = cv2.copyMakeBorder(samples, 0, below, 0, beside, cv2.BORDER_REPLICATE)
        return np.asarray(samples, np.uint8)

    def values(self, samples: Picture, cells: Indices) -> Picture:
        """Returns the cells' samples, a row for each cell."""
        pairs = samples.reshape(-1).view(_SAMPLE_PAIR).take(self._pairs.take(cells, axis=0))
        return np.asarray(pairs.view(np.uint8)).reshape(-1, CELL_VALUES)

    def set_values(self, samples: Picture, cells: Indices, values: Picture) -> None:
        samples.reshape(-1).view(_SAMPLE_PAIR).put(self._pairs.take(cells, axis=0), values.view(_SAMPLE_PAIR))

    def tiles(self, picture: Picture, cells: Indices) -> Picture:
        """Returns the cells' pixels, as a stack of squares."""
        return np.asarray(_windows(picture)[self._y[cells], self._x[cells]])

    def set_tiles(self, picture: Picture, cells: Indices, tiles: Picture) -> None:
        _windows(picture)[self._y[cells], self._x[cells]] = tiles


def log_brightness(values: Picture) -> NDArray[np.int8]:
    return np.asarray(cv2.LUT(values, _LOG), np.int8)


def at_least_a_cell(picture: Picture) -> Picture:
    below, beside = (max(CELL_PX - side, 0) for side in picture.shape[:2])
    return np.pad(picture, ((0, below), (0, beside), (0, 0)), "edge") if below or beside else picture


def packed(cells: Indices) -> bytes:
    return cells.astype(np.uint32).tobytes()


def unpacked(cells: bytes) -> Indices:
    return np.frombuffer(cells, np.uint32).astype(np.intp)


def to_jpeg(picture: Picture, *options: int) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY, *options])[1].tobytes()


def from_jpeg(jpeg: bytes) -> Picture:
    picture = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
    if picture is None:
        raise ValueError("not a JPEG")
    return np.asarray(picture, np.uint8)


def _windows(picture: Picture) -> Picture:
    """Returns a view in which [y, x] is the cell-sized square with that upper left corner."""
    shape = picture.shape[0] - CELL_PX + 1, picture.shape[1] - CELL_PX + 1, CELL_PX, CELL_PX, 3
    return as_strided(picture, shape, picture.strides[:2] + picture.strides)
