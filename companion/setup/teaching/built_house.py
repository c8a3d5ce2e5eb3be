"""Reads the house that stands beside a card on a bare table. The card shows how the camera sees the table."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from companion.geometry.pose import USUAL_FOCAL, CameraPose, Sheet, TableGeometry
from companion.geometry.rects import Floats, Picture, around, grown, holds, joined, whole
from companion.layout import SHEETS
from companion.perception.detection import Detection
from companion.perception.illustration.quads import area, shared_area
from companion.perception.illustration.spread import CutCard
from companion.perception.overview import FAINT_SCORE, TableReading, measured
from companion.perception.placing import Placer, believed, on_sheet
from companion.perception.recogniser import SURE_SCORE, Recogniser
from companion.perception.rereading import reread
from companion.perception.view import View
from companion.rules.box import BUILDING_COLOURS
from companion.setup.teaching.proposal import LessonError
from companion.words import Message

PLOT = "1"
"""The house is read as if this plot's sheet lay beneath it."""
_CARD_MM = 90
"""A card's long side, as a first scale. The stones then give their own size."""
_PITCHES_DEG, _ROLLS_DEG = range(20, 90), range(-20, 21)
_ROLL_COST = 0.001
"""A degree of roll against a card's misfit, as a share of its size. One card says little, and cameras stand level."""
_STEEPEST_DEG = 72
"""From higher up, a house is little more than its roof."""
_ON_CARD_SHARE = 0.8
"""With more of its box on a card, a stone is only drawn."""
_TOUCH = 0.15
"""In box sizes: stones whose grown boxes meet are one building."""
_FARTHEST_CARDS = 2.5
"""In card lengths, from middle to middle. What stands further off is the supply."""
_CLEARLY_NEARER = 1.3
_ASKEW_DEG = (0, -10, 10, -20, 20, -30, 30)
_ASKEW_COST = 0.03
"""For a degree, in the placer's squared errors: in doubt the house faces the camera, as was asked."""


def house_beside(
    recogniser: Recogniser, picture: Picture, cards: Sequence[CutCard], aspect: float
) -> tuple[TableReading, CutCard]:
    """Returns the table with the house on PLOT, and the house's card. `aspect` is a card's width over its height."""
    camera = _camera_over(np.array([card.corners for card in cards]), aspect, (picture.shape[1], picture.shape[0]))
    if np.degrees(camera.pitch) > _STEEPEST_DEG:
        raise LessonError(Message("teaching-from-above"))
    view = replace(View.of(picture, {}, None), survey=TableGeometry(camera, {}))
    stones, card = _nearest_building(_stones(recogniser, picture, view, cards), cards, camera)
    view = min((_facing(recogniser, view, stones, degrees) for degrees in _ASKEW_DEG), key=lambda fit: fit[0])[1]
    assert view.survey
    placer = Placer(view.survey, recogniser.box, view.cube_mm)
    placed = placer.place(believed(placer.place([recogniser.gauged(stone, view) for stone in stones]), SURE_SCORE))
    if house := on_sheet(placed, PLOT):
        placed = reread(recogniser, picture, view, placed, house)
    return TableReading(picture, view, [stone.as_placed for stone in placed], placed, []), card


def _camera_over(corners: Floats, aspect: float, size: tuple[int, int]) -> CameraPose:
    """Returns the camera that sees rectangles of this aspect at these corners."""
    upright = np.array([-aspect + 1j, aspect + 1j, aspect - 1j, -aspect - 1j]) / 2 / max(aspect, 1)

    def fit(pitch: float, roll: float) -> tuple[float, CameraPose]:
        camera = CameraPose(size, USUAL_FOCAL * max(size), np.radians(pitch), np.radians(roll), 1)
        seen = camera.locate(corners) @ (1, 1j)
        seen -= seen.mean(axis=1, keepdims=True)
        turns = seen @ upright.conj() / (upright @ upright.conj())
        length = float(np.abs(turns).mean())
        misfit = np.abs(seen / length - np.outer(turns / np.abs(turns), upright)).mean()
        return float(misfit + _ROLL_COST * abs(roll)), replace(camera, height=_CARD_MM / length)

    return min((fit(*angles) for angles in product(_PITCHES_DEG, _ROLLS_DEG)), key=lambda fit: fit[0])[1]


def _stones(recogniser: Recogniser, picture: Picture, view: View, cards: Sequence[CutCard]) -> list[Detection]:
    found = recogniser.glance(picture, whole(picture), view)
    found = [stone for stone in found if not any(_is_drawn(stone, card) for card in cards)]
    found = [stone for stone in recogniser.second_opinion(picture, found, found, view) if stone.score >= FAINT_SCORE]
    return [stone for stone in recogniser.examined(picture, found, view) if stone.colour in BUILDING_COLOURS]


def _is_drawn(stone: Detection, card: CutCard) -> bool:
    x0, y0, x1, y1 = stone.box
    box = np.array([(x0, y0), (x1, y0), (x1, y1), (x0, y1)])
    return shared_area(box, card.corners) > _ON_CARD_SHARE * area(box)


def _nearest_building(
    stones: Sequence[Detection], cards: Sequence[CutCard], camera: CameraPose
) -> tuple[list[Detection], CutCard]:
    regions = joined([grown(stone.box, _TOUCH * stone.size) for stone in stones])
    groups = [[stone for stone in stones if holds(region, stone.centre)] for region in regions]
    groups = [group for group in groups if sum(stone.score >= SURE_SCORE for stone in group) > 1]
    middles = np.array([camera.locate(card.corners).mean(axis=0) for card in cards]) @ (1, 1j)
    distances = np.abs(np.subtract.outer([_foot(group, camera) for group in groups], middles))
    if not groups or distances.min() > _FARTHEST_CARDS * _CARD_MM:
        raise LessonError(Message("teaching-no-house-beside"))
    group, card = divmod(int(distances.argmin()), len(cards))
    if (distances[group] < _CLEARLY_NEARER * distances.min()).sum() > 1:
        raise LessonError(Message("teaching-whose-house"))
    return groups[group], cards[card]


def _foot(stones: Sequence[Detection], camera: CameraPose) -> complex:
    left, _, right, bottom = around(np.reshape([stone.box for stone in stones], (-1, 2)))
    return complex(*camera.locate(((left + right) / 2, bottom)))


def _facing(recogniser: Recogniser, view: View, stones: Sequence[Detection], degrees: float) -> tuple[float, View]:
    """Returns how badly the stones fit a house that is turned so far from facing the camera, and the view of it."""
    assert view.survey
    camera, (_, near, _, far) = view.survey.camera, SHEETS[PLOT].field
    foot = _foot(stones, camera)
    away = foot / abs(foot)
    heading = complex(-1j * away * np.exp(1j * np.radians(degrees)))
    plot = Sheet(PLOT, foot + away * view.cube_mm / 2 - 1j * heading * (near + far) / 2, heading)
    geometry = TableGeometry(camera, {PLOT: plot})
    view = measured(recogniser, replace(view, survey=geometry), stones)
    placed = Placer(geometry, recogniser.box, view.cube_mm).place(stones)
    return sum(stone.cost * stone.detection.score for stone in placed) + _ASKEW_COST * abs(degrees), view
