"""The straight edges of stones, from which the camera finds its pose."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from companion.geometry.aim import mistilt
from companion.geometry.plumb import Edges, at_height_of, quarter_turns, usual_camera
from companion.geometry.pose import CameraPose, TableGeometry
from companion.geometry.rects import Picture, grown, pixels_of
from companion.perception.detection import Detection
from companion.perception.view import View

SQUARE_SHAPES = ("cube", "brick", "arch")
LEAST_SCORE = 0.6
LEAST_STONES = 6
"""Fewer say too little about the camera."""
MOST_STONES = 60
"""Bounds the time that a table full of other toys takes."""
BOX_PX = 80
"""Each stone is scaled to this size. The line finder needs more pixels than a stone has."""
MARGIN_SIZES = 0.08
SHORTEST_SIZES = 0.22
"""In box sizes: shorter lines are bevels and grain."""
ON_STONE = 0.2
"""The stone's mask is at least this along an edge of its own, and not that of a shadow or the cloth."""


def edges_of(picture: Picture, detections: Sequence[Detection]) -> list[Edges]:
    finder = cv2.createLineSegmentDetector(cv2.LSD_REFINE_STD)
    stones = [seen for seen in detections if seen.kind in SQUARE_SHAPES and seen.score > LEAST_SCORE]
    found = (_edges(picture, stone, finder) for stone in sorted(stones, key=lambda s: -s.score)[:MOST_STONES])
    return [edges for edges in found if len(edges)]


def turns_of(view: View, edges: Sequence[Edges], picture: Picture) -> int:
    """Returns how many quarter turns anticlockwise the picture is from upright: by its sheets, or else its stones."""
    if view.markers and view.survey:
        camera = view.survey.camera  # a fit may give an upside-down camera as one that is tilted past the vertical
        roll = camera.roll - np.pi * (np.cos(camera.pitch) < 0)
        return 0 if mistilt(camera) else round(float(-roll / (np.pi / 2))) % 4
    return quarter_turns(edges, (picture.shape[1], picture.shape[0]))


def posed(view: View, found: CameraPose | None, size: tuple[int, int], stones: Sequence[Detection]) -> View:
    """Returns the view with the pose that was found, or else the usual one, at the height that the cubes show."""
    camera = usual_camera(size, view.plain_cube_px, view.cube_mm)
    camera = replace(found, height=camera.height) if found else camera
    if cubes := [stone.box for stone in stones if stone.kind == "cube" and stone.score > LEAST_SCORE]:
        camera = at_height_of(at_height_of(camera, cubes, view.cube_mm), cubes, view.cube_mm)
    return replace(view, survey=TableGeometry(camera, {}), cube_measured=bool(cubes))


def _edges(picture: Picture, stone: Detection, finder: cv2.LineSegmentDetector) -> Edges:
    rows, columns = pixels_of(grown(stone.box, MARGIN_SIZES * stone.size), picture)
    part, zoom = picture[rows, columns], BOX_PX / stone.size
    # The channel of the stone's own paint parts its faces best.
    channel = np.ascontiguousarray(part[..., int(np.argmax(stone.rgb[::-1]))])
    paint = cv2.resize(channel, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_CUBIC if zoom > 1 else cv2.INTER_AREA)
    lines = finder.detect(cv2.normalize(paint, paint, 0, 255, cv2.NORM_MINMAX))[0]
    if lines is None:
        return np.zeros((0, 2, 2))
    ends = (lines.reshape(-1, 2, 2).astype(np.float64) + 0.5) / zoom + (columns.start, rows.start)
    ends = ends[np.linalg.norm(ends[:, 1] - ends[:, 0], axis=1) > SHORTEST_SIZES * stone.size]
    within = (ends.mean(axis=1) - stone.box[:2]) / np.subtract(stone.box[2:], stone.box[:2])
    x, y = (within * len(stone.mask)).astype(int).clip(0, len(stone.mask) - 1).T
    return np.asarray(ends[stone.mask[y, x] > ON_STONE])
