"""What children do at home, and what stands about there, from pixels to speech."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from companion.lab.simulator.fixtures import BRICK, ROOF
from companion.perception.detection import Detection
from companion.perception.recogniser import SURE_DIE_SCORE
from companion.rules.box import Box, Piece
from companion.world.blue import BlueStones
from companion.world.contents import Contents
from companion.world.falls import Falls
from companion.world.newcomers import Newcomers
from companion.world.reading import _seconded
from companion.world.scan import Scan
from companion.world.tracker import Look, Tracker
from companion.world.tracks import Track
from companion.world.transit import Transit
from companion.world.unseen import UnseenStones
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


def test_the_lid_does_not_give_the_cards_their_size():
    family = BareFamily(pile=False, lid=True)
    family.deal()
    assert {house.card.id for house in family.state.houses if house.card} == {"hut", "gate", "chimney", "mushroom"}


def scanned(hand_at=None):
    scan = Scan(np.full((360, 640, 3), 150, np.uint8), 0, NETWORKS.scout)
    scan.t, scan.changed[:] = 1.0, True
    scan.hidden_at[:] = -9 if hand_at is None else hand_at
    return scan


@pytest.mark.parametrize(
    ("hand_at", "colour", "rgb", "stones"),
    [
        pytest.param(None, "red", (200, 40, 30), 1, id="a lamp"),
        pytest.param(0.6, "orange", (200, 130, 30), 1, id="a hand's shadow"),
        pytest.param(0.6, "red", (200, 40, 30), 2, id="another stone"),
    ],
)
def test_a_stone_that_changes_colour_in_its_place(hand_at, colour, rgb, stones):
    scan = scanned(hand_at)
    tracker = Tracker(scan, Transit())
    tracker.tracks = [old := thing(100.0, 0, colour="yellow", rgb=(200, 170, 30))]
    scan.disturbed[:] = False
    seen = replace(old.detection, colour=colour, rgb=rgb)
    tracker.update(Look((0, 0, 640, 360), [seen], lambda seen: colour, True, False), 1.0)
    assert len(tracker.tracks) == stones


@pytest.mark.parametrize(("peak", "arrived", "counts"), [(0.55, True, False), (0.55, False, True), (0.9, True, True)])
def test_a_faint_thing_that_comes_to_the_supply_does_not_hold_up_the_end(peak, arrived, counts):
    stone = thing(0.0, 0, arrived, colour="orange")
    stone.peak = stone.presence = peak
    assert Contents(Box(), scanned(), *[None] * 5)._of_the_box([stone]) == [stone] * counts


def test_a_patch_on_a_shirt_gives_a_missed_stone_up_to_the_one_that_comes():
    transit, taken, patch, stone = Transit(), *(thing(x, 0, True, colour="red") for x in (0.0, 100.0, 200.0))
    patch.peak = 0.35
    transit.left(0, taken)
    for track in (patch, stone):
        transit.arrived(0.5, track)
    assert (patch.before, stone.before) == (None, taken.detection)


def test_of_two_readings_of_one_stone_that_with_its_shape_in_the_supply_stays():
    brick, cube = thing(100.0, 1, True, colour="red"), thing(104.0, 0, True, colour="red")
    brick.vouch(brick.detection)
    brick.presence = 0.63
    assert Newcomers(scanned(), Transit()).worse_twin(cube, [brick, cube]) is cube


def test_a_die_that_the_detector_finds_faint_counts_where_the_scout_sees_one():
    scan, die = scanned(), replace(thing(100.0, 6).detection, score=0.4)
    view = SimpleNamespace(cube_measured=False)
    alone = _seconded(die, view, scan).score
    scan.shows.die[:] = 0.9
    assert alone < SURE_DIE_SCORE < _seconded(die, view, scan).score


@pytest.mark.parametrize(("shape", "in_hand"), [(2, 0), (0, 1)], ids=["its shape", "another"])
def test_a_faint_newcomer_is_the_stone_that_is_missed_later_only_in_its_shape(shape, in_hand):
    transit, faint = Transit(), thing(100.0, shape, True, colour="red")
    faint.peak = 0.8
    transit.arrived(0, faint)
    transit.left(1, thing(0.0, 2, colour="red"))
    assert len(transit.in_hand(1)) == in_hand


@pytest.mark.parametrize(("fell", "stays"), [(True, True), (False, False)])
def test_a_counted_stone_is_not_given_up_for_one_of_a_fallen_house(fell, stays):
    scan, transit, falls = scanned(), Transit(), Falls()
    guess = Track(thing(0.0, 0, colour="red").detection, 0, 0.0, True, "counted", believed=True, place="1")
    guess.peak, tracker = 0.5, Tracker(scan, transit)
    tracker.tracks, fallen = [guess], [thing(x, 0, True, colour="red") for x in (200.0, 230.0)]
    for stone in fallen:
        stone.place = "2"
    transit.arrived(1, fallen[0])
    falls.note(fallen * fell, fallen, 1)
    UnseenStones(None, scan, None, None, tracker, transit).count(False, falls)
    assert (guess in tracker.tracks) == stays
