"""Stones of other proportions: on cards, and in buildings."""

import numpy as np
import pytest

from companion.geometry.building import fit_building, options_for
from companion.geometry.plan import fit_plan
from companion.geometry.pose import CameraPose
from companion.geometry.rects import around
from companion.geometry.solids import outline, sizes_in
from companion.lab.simulator.illustration import illustrated_card
from companion.lab.simulator.styles import deck_style
from companion.perception.illustration import CardReader
from companion.rules.box import Box, Card, Piece

CAMERA, CUBE_MM = CameraPose((1920, 1080), 1480, np.radians(50), 0, 650), 25
FLAT = (Piece("cube", 0.5, 0, 1, 1), Piece("brick", 0, 1, 2, 0.5), Piece("triangle", 0, 1.5, 2, 1))
LONG = (Piece("brick", 0, 0, 3, 1), Piece("cube", 1, 1, 1, 1), Piece("triangle", 1, 2, 1, 1))
WALL = tuple(Piece("cube", x, y, 1, 1) for y in range(3) for x in range(3))


def seen(house):
    sizes = sizes_in(Box((Card("", house),)))
    middles = [np.array([p.x + p.w / 2, 22, p.y + p.h / 2]) for p in house]
    solids = [(outline(p.shape, p.w, p.h) + at) * CUBE_MM for p, at in zip(house, middles, strict=True)]
    boxes = [around(CAMERA.project(solid)) for solid in solids]
    return [options_for(box, {p.shape: 1}, sizes, CAMERA, CUBE_MM, 1) for box, p in zip(boxes, house, strict=True)]


@pytest.mark.parametrize("house", [FLAT, LONG], ids=["flat", "long"])
def test_a_building_is_fitted_with_the_sizes_on_its_card(house):
    building = fit_building(seen(house), np.zeros((3, 3)), 1, True)
    assert [(stone.level, stone.w, stone.h) for stone in building.stones] == [(p.y, p.w, p.h) for p in house]


@pytest.mark.parametrize("house", [FLAT, LONG], ids=["flat", "long"])
def test_a_card_is_read_with_its_own_proportions(house):
    assert CardReader().read(illustrated_card(Card("", house), deck_style("ink"))[..., 2::-1]).stones == house


def test_a_plan_may_have_more_than_seven_stones():
    cost, places = fit_plan(seen(WALL), WALL[::-1], 1)
    assert cost < 3 and [piece.y for piece in places] == [piece.y for piece in WALL]


@pytest.mark.parametrize(("cards", "bricks"), [(1, {(2, 1), (2, 0.5)}), (4, {(2, 0.5)})])
def test_the_usual_size_goes_once_enough_cards_show_another(cards, bricks):
    assert {size for size in sizes_in(Box((Card("", FLAT),) * cards))["brick"] if size[0] == 2} == bricks
