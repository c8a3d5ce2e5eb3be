from dataclasses import replace

import pytest

from companion.rules.houses import Stone
from companion.world.observation import HouseView
from tests.referee.watching import Watched
from tests.rules.playing import BRICK

LONG_S = 15


def at_the_kobolds_turn():
    table = Watched(game=2)
    table.throw("red red yellow")
    table.throw("red purple white")
    table.lines.clear()
    return table


@pytest.mark.parametrize("top", ["white", "0"])
@pytest.mark.parametrize("tumbled", [False, True])
def test_a_nudged_white_die_is_not_the_kobolds_blank_side(top, tumbled):
    table = at_the_kobolds_turn()
    table.see(LONG_S, dice=table.seen.dice[:2] + table.dice(top, tumbled=tumbled))
    assert table.heard("roll", "dice") == []


@pytest.mark.parametrize("top", ["white", "0"])
@pytest.mark.parametrize("lying", [0, 3], ids=["on an empty meadow", "beside the last roll"])
def test_a_thrown_blank_side_is_the_kobolds_roll(top, lying):
    table = at_the_kobolds_turn()
    table.see(dice=table.seen.dice[:lying])
    table.see(2, dice=table.seen.dice + table.dice(top))  # A lone white die may be the first of three to land.
    assert (table.heard("roll", "player"), table.heard("roll", "dice")) == ([3], [["0"]])


@pytest.mark.parametrize("lost_s", [0, 1], ids=["at once", "after a gap"])
@pytest.mark.parametrize(
    ("tops", "shift", "arrived"),
    [
        pytest.param("red purple yellow", 0.1, True, id="where they lay"),
        pytest.param("red purple yellow", 1.5, True, id="shifted"),
        pytest.param("red blue yellow", 0.1, True, id="one top read differently"),
        pytest.param("red blue yellow", 1.5, False, id="shifted and read differently, but not seen to come"),
    ],
)
def test_lying_dice_that_are_found_anew_are_no_roll(tops, shift, arrived, lost_s):
    table = Watched()
    table.throw("red purple yellow")
    found = table.dice(tops, tumbled=False, arrived=arrived)
    found = tuple(replace(new, x=old.x + shift) for new, old in zip(found, table.seen.dice, strict=True))
    table.see(lost_s, dice=())
    table.see(LONG_S, dice=found)
    assert table.heard("roll", "player") == [1]


@pytest.mark.parametrize(
    ("tops", "on_meadow", "tumbled", "players"),
    [
        pytest.param("red red blue", False, True, [1, 2], id="thrown far from the meadow"),
        pytest.param("red red blue", False, False, [1], id="put aside"),
        pytest.param("red purple yellow", True, True, [1, 2], id="the same tops thrown again"),
        pytest.param("red purple yellow", True, False, [1], id="the same tops handed on"),
    ],
)
def test_dice_count_wherever_they_are_thrown(tops, on_meadow, tumbled, players):
    table = Watched()
    table.throw("red purple yellow")
    table.throw(tops, on_meadow=on_meadow, tumbled=tumbled)
    table.see(LONG_S)
    assert table.heard("roll", "player") == players


@pytest.mark.parametrize("tumbled", [False, True])
def test_what_lay_there_before_the_throw_is_no_part_of_it(tumbled):
    table = Watched()
    stray = table.dice("red", tumbled=tumbled)
    table.see(2, dice=stray)
    table.see(2, dice=stray + table.dice("purple yellow yellow"))
    assert table.heard("roll", "dice") == [["yellow", "yellow", "purple"]]


@pytest.mark.xfail(strict=True, reason="any stone that is built closes a throw, or a short one would be lost")
def test_a_stone_of_the_last_turn_does_not_close_a_throw_that_has_just_landed():
    table = Watched()
    table.throw("red purple yellow")
    table.see(dice=())
    built = HouseView((Stone("red", BRICK),), table.seen.t)
    table.see(3, dice=table.dice("blue white"), houses=table.seen.houses | {1: built})
    table.see(dice=table.seen.dice + table.dice("orange"))
    assert table.heard("roll", "dice")[1:] == [["blue", "white", "orange"]]


def test_a_die_that_the_last_roll_lacked_is_not_the_next_roll():
    table = Watched()
    table.throw("red")
    table.house(1, "red", by=1)
    table.see(3, dice=table.seen.dice + table.dice("yellow"))
    table.house(1, "red yellow", by=1)
    assert table.heard("roll", "player") == [1]


def test_dice_that_lie_just_as_they_lay_were_not_thrown_though_something_tumbled_there():
    table = Watched()
    table.throw("red purple yellow")
    found = tuple(replace(die, serial=die.serial + 100) for die in table.seen.dice)
    table.see(dice=())
    table.see(LONG_S, dice=found)
    assert (table.heard("roll", "player"), table.heard("extra_throw", "player")) == ([1], [])
