"""Advice for a table with the box alone, from the stones that are spread out on it."""

from collections.abc import Iterator, Sequence

import numpy as np

from companion.geometry.aim import misaim, mistilt
from companion.geometry.rects import Picture, around, grown, pixels_of
from companion.perception.detection import Detection
from companion.perception.overview import TableReading
from companion.perception.view import View
from companion.setup.advice.distance import narrow_view
from companion.setup.advice.lines import Advice, by_topic, fault, well
from companion.setup.advice.picture import Contrast, burnt_out, is_blurred, is_crooked, is_dark
from companion.setup.advice.stones import stones_of, view_by_stones

LEAST_STONES = 6
"""Fewer may be clutter, and say too little about the camera."""
LEAST_TO_MEASURE = 3
"""So few stones still show by their size that the camera is too close for more."""
LEAST_BEYOND_STONES = 0.2
"""The share of the picture beside and behind the stones' middle, where the children play. Nobody sits at the camera."""
RIM_CUBES = 0.25
"""A stone nearer than this to the picture's edge is taken to be cut off."""
LEAST_AT_RIM = 2
"""One stone at the edge has only rolled there, or is a sleeve."""
STONE_MARGIN_PX = 6
"""The table around a stone that is measured with it, so that its outline is included."""


def bare_advice(reading: TableReading) -> list[Advice]:
    picture, stones = reading.picture, stones_of(reading)
    if len(stones) < LEAST_STONES:
        if is_dark(picture):
            return [fault("dark"), fault("no stones")]
        if len(stones) >= LEAST_TO_MEASURE and _misplacement(view_by_stones(reading)) == "too_close":
            return [fault("too_close"), well("light")]
        return [fault("blurred") if is_blurred(picture) else fault("no stones"), well("light")]
    aim, of_picture = _aim(reading), list(_faults_of_picture(reading, stones))
    if any(line.topic == "size" and not line.ok for line in aim):  # Framing and focus change with the distance.
        return [well("stones"), *aim, *by_topic(of_picture, "light", "glare")]
    framing = by_topic(list(_faults_of_framing(picture, stones)), "stones", "framing")
    return [*framing, *aim, *by_topic(of_picture, "light", "glare", "focus")]


def _aim(reading: TableReading) -> list[Advice]:
    """Moving the camera changes both its angle and its distance, so one fault is told at a time."""
    view = reading.view
    if view.survey is None:  # Stones that are too small, or too few for their nearness, show no tilt.
        return [fault(_misplacement(view_by_stones(reading)) or "no pose")]
    if is_crooked(view.survey.camera) and not mistilt(view.survey.camera):
        return [fault("crooked")]
    aim = _misplacement(view)
    return [fault(aim)] if aim else [well("angle"), well("size")]


def _misplacement(view: View) -> str | None:
    assert view.survey
    return misaim(view.survey.camera, view.cube_mm) or narrow_view(view.survey.camera, view.cube_mm)


def _faults_of_framing(picture: Picture, stones: Sequence[Detection]) -> Iterator[Advice]:
    height, width = picture.shape[:2]
    x0, y0, x1, y1 = np.transpose([stone.box for stone in stones])
    rim = RIM_CUBES * np.median([stone.size for stone in stones])
    gaps = {"side": np.minimum(x0, width - x1), "bottom": height - y1, "top": y0}
    cut = [side for side, gap in gaps.items() if (gap < rim).sum() >= LEAST_AT_RIM]
    yield from (fault(f"stones at the {side}") for side in cut)
    x, y = np.median([stone.centre for stone in stones], axis=0) / (width, height)
    if not cut and min(x, 1 - x, y) < LEAST_BEYOND_STONES:
        yield fault("off centre")


def _faults_of_picture(reading: TableReading, stones: Sequence[Detection]) -> Iterator[Advice]:
    picture = reading.picture
    if is_dark(picture):
        yield fault("dark")
    if burnt_out(picture[pixels_of(around(np.reshape([stone.box for stone in stones], (-1, 2))), picture)]):
        yield fault("washed out")
    if np.median([_outline(picture, stone).blur(reading.view.cube_px(stone.centre)) for stone in stones]) > 1:
        yield fault("blurred")


def _outline(picture: Picture, stone: Detection) -> Contrast:
    """In the colour channel in which the stone stands out most."""
    patch = picture[pixels_of(grown(stone.box, STONE_MARGIN_PX), picture)]
    return Contrast.of(patch[..., patch.std(axis=(0, 1)).argmax()])
