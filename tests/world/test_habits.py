"""What children do at home, and what stands about there, from pixels to speech."""

from dataclasses import replace

import numpy as np
import pytest

from companion.lab.simulator.fixtures import BRICK, ROOF
from companion.perception.detection import Detection
from companion.rules.box import Piece
from companion.world.blue import BlueStones
from companion.world.newcomers import Newcomers
from companion.world.scan import Scan
from companion.world.tracks import Track
from companion.world.transit import Transit
from tests.world.bare_family import BareFamily
from tests.world.family import NETWORKS

CUBE = Piece("cube", 0, 1, 1, 1)


@pytest.mark.parametrize("side", ["exact", "free"])
def test_stones_that_are_laid_ready_are_no_building_until_they_are_built(side):
    family = BareFamily(side=side)
    family.deal()
    family.rolls("red", "yellow", "white")
    stones = [("red", "brick"), ("yellow", "triangle")]
    for stone in stones:
        family.take_stone(*stone)
    family.lay_out(stones, family.stage.before(0, 260), 3)
    assert family.state.built.total() == 0
    family.build(1, "red", BRICK)
    family.build(1, "yellow", ROOF, 4)
    assert family.news() == ["house_complete 1"] * (side == "exact")
    assert [len(house.stones) for house in family.state.houses if house.stones] == [2]


def test_a_house_that_is_knocked_over_has_fallen_and_is_set_up_for_nothing():
    family = BareFamily(side="free")
    family.deal()
    family.rolls("white", "white", "white")
    for colour, piece in (("red", BRICK), ("yellow", CUBE), ("purple", replace(CUBE, x=1))):
        family.build(1, colour, piece)
    assert not any(view.fell_at for view in family.table.seen.houses.values())
    standing = family.knock_over(1, 4)
    assert [plot for plot, view in family.table.seen.houses.items() if view.fell_at] == [1]
    family.set_up(standing, 3)
    assert set(family.news()) <= {"house_fell 1"} and len(family.state.house(1).stones) == 3


def thing(x, shape, arrived=False, **more):
    seen = Detection((x, 20.0, x + 30, 50.0), 0.9, np.eye(7)[shape], np.ones((8, 8), np.float32), **more)
    track = Track(seen, 0, 0.0 if arrived else None, True, "seen", believed=True)
    track.found(seen, 0.2, False, False)
    return track


@pytest.mark.parametrize(("shape", "counts"), [(0, True), (3, False)], ids=["like the pile", "a toy"])
def test_a_blue_thing_that_comes_is_a_stone_only_in_a_shape_of_the_pile(shape, counts):
    pile = [thing(40.0 * number, 0, colour="blue") for number in range(4)]
    new = thing(300.0, shape, arrived=True, colour="blue")
    assert BlueStones(None, None).among([*pile, new]) == pile + [new] * counts


@pytest.mark.parametrize(("top", "another"), [("purple", True), ("blue", False)])
def test_a_die_behind_a_die_is_another_if_its_top_is(top, another):
    picture = np.full((360, 640, 3), 150, np.uint8)
    front, behind = thing(100.0, 6, top="blue"), thing(104.0, 6, top=top)
    needs = Newcomers(Scan(picture, 0, NETWORKS.scout), Transit()).needs(behind.detection, [front], False, [], 1)
    assert (needs < 0.9) == another
