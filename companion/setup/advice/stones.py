"""Finds the stones on a bare table, however far away, and the camera from them."""

from dataclasses import replace

import cv2
import numpy as np

from companion.geometry.plumb import camera_from_edges
from companion.geometry.pose import CameraPose
from companion.geometry.rects import Picture
from companion.perception.detection import Detection
from companion.perception.edges import edges_of, posed
from companion.perception.overview import TableReading
from companion.perception.recogniser import Recogniser
from companion.perception.view import View

PLENTY_OF_STONES = 16
"""With fewer, others may have been too small to find."""
FAR_CUBES_ACROSS = (70, 105, 160)
"""The picture's longer side in cubes, for each closer look. The usual search finds little beyond 60."""
SMALLEST_CUBE_PX = 9
"""Enlarging smaller cubes shows nothing."""
HEAP_CUBES = (32, 18)
"""The width and height of a closer look, which bound its time."""
SURE_SCORE = 0.7
"""An enlarged cloth or carpet gives fainter detections."""
STONE_SIZE_CUBES = 1.65
"""The usual size of a stone's box in the picture."""
COLOUR_MAP_PX = 240
"""Colours are compared in a picture this wide, over a tenth of it."""


def stones_of(reading: TableReading) -> list[Detection]:
    return [found for found in reading.detections if not found.is_die]


def with_far_stones(reading: TableReading, recogniser: Recogniser) -> TableReading:
    """Returns the reading with the stones of a closer look, if that finds more."""
    picture = reading.picture
    cube_sizes = [px for across in FAR_CUBES_ACROSS if (px := max(picture.shape) / across) >= SMALLEST_CUBE_PX]
    for cube_px in cube_sizes:
        if len(stones_of(reading)) >= PLENTY_OF_STONES:
            break
        (x, y), (across, down) = _most_colourful(picture), np.multiply(HEAP_CUBES, cube_px / 2)
        view = replace(reading.view, plain_cube_px=cube_px)
        found = recogniser.glance(picture, (x - across, y - down, x + across, y + down), view)
        sure = recogniser.examined(picture, [one for one in found if one.score >= SURE_SCORE and not one.is_die], view)
        if len(sure) > len(stones_of(reading)):
            reading = replace(reading, detections=sure)
    return reading


def with_pose(reading: TableReading) -> TableReading:
    """Returns it unchanged if the stones' edges do not tell the camera's tilt."""
    camera = camera_from_edges(edges_of(reading.picture, stones_of(reading)), _size(reading.picture))
    return replace(reading, view=view_by_stones(reading, camera)) if camera else reading


def view_by_stones(reading: TableReading, camera: CameraPose | None = None) -> View:
    """Returns the view from as far away as the stones' size shows. With no `camera`, the tilt is the usual one."""
    stones = stones_of(reading)
    view = replace(reading.view, plain_cube_px=float(np.median([stone.size for stone in stones])) / STONE_SIZE_CUBES)
    return posed(view, camera, _size(reading.picture), stones)


def _size(picture: Picture) -> tuple[int, int]:
    return picture.shape[1], picture.shape[0]


def _most_colourful(picture: Picture) -> tuple[float, float]:
    """Returns the pixel around which the colours differ most, as they do in a heap of stones."""
    scale = COLOUR_MAP_PX / max(picture.shape)
    size = max(round(picture.shape[1] * scale), 1), max(round(picture.shape[0] * scale), 1)
    small = cv2.resize(picture, size, interpolation=cv2.INTER_AREA)
    chroma, window = cv2.cvtColor(small, cv2.COLOR_BGR2LAB)[..., 1:].astype(np.float32), (COLOUR_MAP_PX // 10,) * 2
    # The covariance's determinant: a cloth or an edge of two colours spreads along one line only, and scores nothing.
    centred = chroma - cv2.blur(chroma, window)
    a, b = centred[..., 0], centred[..., 1]
    spread = cv2.blur(a * a, window) * cv2.blur(b * b, window) - cv2.blur(a * b, window) ** 2
    y, x = np.unravel_index(spread.argmax(), spread.shape)
    return float(x / scale), float(y / scale)
