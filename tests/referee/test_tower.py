import pytest

from companion.world.observation import TowerView
from tests.referee.watching import Watched, supply

BLUE, NO_BLUE, UNSEEN = "blue red red", "red red yellow", ""


@pytest.mark.parametrize(
    ("turns", "heights"),
    [
        pytest.param([(BLUE, (1, 1), 11)], [1], id="a stone is seen to come"),
        pytest.param([(BLUE, (1, 0), 11)], [1], id="one that is only found there counts while a stone is due"),
        pytest.param([(NO_BLUE, (1, 0), 12)], [], id="and not with none due"),
        pytest.param([(BLUE, (1, 1), 11), (NO_BLUE, (1, 1), 10)], [1], id="a smaller pile alone is no stone"),
        pytest.param([(BLUE, (0, 0), 11), (BLUE, (1, 1), 10)], [2], id="a missed stone is made up for"),
        pytest.param([(BLUE, (0, 0), 12), (BLUE, (1, 1), 11)], [1], id="one that was never taken is not"),
        pytest.param([(BLUE, (1, 1), 11), (UNSEEN, (2, 2), 10)], [1, 2], id="a stone counts with no roll seen"),
        pytest.param(
            [(NO_BLUE, (0, 0), 12), (UNSEEN, (1, 1), 11), (BLUE, (1, 1), 10), (BLUE, (2, 2), 9)],
            [1, 3],
            id="a missed roll does not hide a missed stone",
        ),
    ],
)
def test_the_tower_is_counted(turns, heights):
    """Each turn is the dice, and then the tower's view and the blue stones left."""
    table = Watched()
    for dice, view, left in turns:
        table.throw(dice)
        table.see(2.5, supply=supply(left), tower=TowerView(*view))
    assert table.heard("tower", "height") == heights


@pytest.mark.parametrize("in_sight", [6, 5, 3])
@pytest.mark.parametrize("rolled_before", [False, True], ids=["between turns", "while a stone is due"])
def test_a_reset_of_the_observer_neither_loses_nor_adds_a_stone(in_sight, rolled_before):
    table = Watched()
    for height in range(1, 7):
        table.throw(BLUE)
        table.see(supply=supply(12 - height), tower=TowerView(height, height))
    if rolled_before:
        table.throw(BLUE)
    table.reset_observer(in_sight)
    assert table.state.tower == 6
    if not rolled_before:
        table.throw(BLUE)
    table.see(supply=supply(5), tower=TowerView(in_sight + 1, 1))
    assert table.state.tower == 7
    assert table.heard("notice", "what") == []


@pytest.mark.parametrize(("lasts_s", "heights"), [(1, []), (3, [1])])
def test_a_stone_that_no_die_allows_must_stay_missing_from_the_pile(lasts_s, heights):
    table = Watched()
    table.throw(NO_BLUE)
    table.see(lasts_s, supply=supply(11), tower=TowerView(1, 1))
    table.see(6, supply=supply(12))
    assert table.heard("tower", "height") == heights


@pytest.mark.parametrize(
    ("dice", "in_sight", "left", "seconds", "height"),
    [
        pytest.param(NO_BLUE, 1, 11, 6, 1, id="the tower, the pile and the rolls agree"),
        pytest.param(NO_BLUE, 1, 11, 3, 2, id="only for a moment"),
        pytest.param(BLUE, 1, 10, 6, 2, id="the pile and the rolls outvote the tower"),
        pytest.param(BLUE, 1, 11, 6, 1, id="the tower and the pile outvote a misread roll"),
        pytest.param(BLUE, 2, 11, 6, 2, id="the tower and the rolls outvote the pile"),
    ],
)
def test_a_tower_that_was_counted_too_high_comes_down(dice, in_sight, left, seconds, height):
    table = Watched()
    for count, tops in enumerate((BLUE, dice), start=1):
        table.throw(tops)
        table.see(3, supply=supply(12 - count), tower=TowerView(count, count))
    assert table.state.tower == 2
    table.see(supply=supply(left), tower=TowerView(in_sight, 2))
    table.throw(NO_BLUE) if seconds > 5 else None
    table.see(seconds - 1)
    assert table.state.tower == height


def test_the_children_are_asked_when_the_pile_is_empty_one_stone_early():
    table = Watched()
    for height in range(1, 12):
        table.throw(BLUE)
        table.see(supply=supply(12 - height), tower=TowerView(height, height))
    table.see(6, supply=supply(0)[1:], supply_changed_at=table.seen.t)
    assert (table.state.doubt, table.state.winner) == ("tower", None)
    table.see(50)
    assert table.state.winner == "kobold"


@pytest.mark.parametrize(
    ("left", "next_roll", "height"),
    [
        pytest.param(10, NO_BLUE, 2, id="the pile and the rolls agree"),
        pytest.param(10, None, 1, id="it may still be in a hand"),
        pytest.param(11, NO_BLUE, 1, id="it was never taken"),
    ],
)
def test_a_stone_that_was_missed_is_counted_after_its_turn(left, next_roll, height):
    table = Watched()
    for in_pile in (11, left):
        table.throw(BLUE)
        table.see(supply=supply(in_pile), tower=TowerView(1, 1))
    if next_roll:
        table.throw(next_roll)
    table.see(6)
    assert (table.state.tower, table.heard("tower", "height")) == (height, [1])


def test_a_stone_that_hides_in_the_pile_and_a_misread_die_make_no_tower():
    table = Watched(blue=11)
    for dice in (BLUE, NO_BLUE):
        table.throw(dice)
    table.see(6)
    assert table.state.tower == 0
