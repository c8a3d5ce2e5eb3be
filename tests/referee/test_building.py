from dataclasses import replace

import pytest

from companion.perception.cards import Drawing
from companion.rules.box import Box, Card
from companion.rules.houses import Stone
from tests.referee.watching import Watched
from tests.rules.playing import BRICK, CUBE, ROOF, huts

TURRET = Card("turret", (CUBE, replace(CUBE, y=1), replace(CUBE, y=2)))


def test_a_slip_after_a_reset_of_the_observer_is_called():
    table = Watched()
    table.throw("red red yellow")
    table.house(1, "red")
    table.reset_observer()
    table.house(1, "red purple")
    assert table.heard("slip", "colour") == ["purple"]
    assert table.heard("roll", "player") == [1]


def test_a_slip_before_a_reset_of_the_observer_stands_until_it_is_mended():
    table = Watched()
    table.throw("red red yellow")
    table.house(1, "purple")
    table.reset_observer()
    assert table.state.house(1).slips
    table.house(1, "")
    assert (table.heard("slip", "plot"), table.heard("slip_mended", "plot")) == ([1], [1])


@pytest.mark.parametrize(("colour", "slips"), [("red", []), ("purple", ["purple"])])
def test_a_die_whose_stone_went_back_gives_another(colour, slips):
    table = Watched()
    table.throw("red yellow yellow")
    table.house(1, "red")
    table.house(1, "")
    table.house(1, (Stone(colour, ROOF),))
    assert table.heard("slip", "colour") == slips


@pytest.mark.parametrize(("colour", "slips"), [("purple", []), ("orange", ["orange"])])
def test_a_stone_that_a_refused_throw_allows_is_no_slip(colour, slips):
    """The first throw may have been another child's, or the others may be away unseen."""
    table = Watched()
    for child in (1, 2, 3, 1):
        table.throw("red red red", by=child)
    table.throw("purple purple yellow", by=1)
    table.house(1, colour, by=1)
    assert (table.heard("extra_throw", "player"), table.heard("slip", "colour")) == ([1], slips)


@pytest.mark.parametrize("by", [None, 1], ids=["no arm", "its child's arm"])
@pytest.mark.parametrize("rolls_since", [1, 2])
def test_a_stone_that_its_roll_allows_is_no_slip_though_others_have_thrown(by, rolls_since):
    table = Watched()
    for child, dice in enumerate(["red red red", "yellow yellow yellow", "purple purple purple"][: rolls_since + 1], 1):
        table.throw(dice, by=child)
    table.house(1, "red", by=by)
    assert table.heard("slip", "colour") == []


@pytest.mark.parametrize(("last_round", "slips"), [("red blue blue", []), ("yellow blue blue", ["orange"])])
def test_a_stone_that_may_be_from_the_last_round_uses_up_no_die(last_round, slips):
    table = Watched(2)
    for child, dice in [(1, last_round), (2, "yellow yellow yellow"), (1, "white purple purple")]:
        table.throw(dice, by=child)
    table.house(1, "red")
    table.house(2, "orange", by=1)
    assert table.heard("slip", "colour") == slips


@pytest.mark.parametrize(("certain", "slips"), [(False, []), (True, ["shape"])])
def test_a_stone_that_may_be_misread_takes_no_other_stones_place(certain, slips):
    table = Watched()
    table.throw("red yellow yellow")
    first = Stone("red", BRICK, certain=certain)
    table.house(1, (first,), by=1)
    table.house(1, (first, Stone("yellow", replace(BRICK, y=1))), by=1)
    assert table.heard("slip", "reason") == slips


@pytest.mark.parametrize(
    ("dice", "in_sight", "given"),
    [
        pytest.param("red red blue", "red", [1], id="a hand hides the last stone"),
        pytest.param("red blue blue", "red", [], id="no die is left for it"),
        pytest.param("red red red", "", [], id="two stones are lacking"),
    ],
)
def test_a_card_is_accepted_if_its_child_may_have_finished(dice, in_sight, given):
    table = Watched(2, box=Box((*huts(4).cards, TURRET)))
    table.throw("red red yellow")
    table.house(1, "red red")
    table.throw("red yellow yellow")
    table.throw(dice)
    table.house(2, in_sight)
    table.see(2, covered=(2,), cards={"meadow": (Drawing(TURRET.stones, (0, 0)),)})
    assert table.heard("card", "player") == given
    assert len(table.heard("card_too_early", "t")) == (not given)
