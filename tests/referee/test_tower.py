import pytest

from companion.world.observation import MeadowView, TowerView
from tests.referee.watching import Watched, supply

BLUE, NO_BLUE, UNSEEN = "blue red red", "red red yellow", ""


@pytest.mark.parametrize(
    ("turns", "heights"),
    [
        pytest.param([(BLUE, (1, 1, 0), 11)], [1], id="a stone is seen to come"),
        pytest.param([(BLUE, (0, 0, 1), 11)], [1], id="a nudge while a stone is due is that stone"),
        pytest.param([(NO_BLUE, (0, 0, 1), 12)], [], id="a nudge with none due is nothing"),
        pytest.param([(BLUE, (1, 1, 0), 11), (NO_BLUE, (1, 1, 1), 10)], [1], id="even if the pile seems smaller"),
        pytest.param([(BLUE, (0, 0, 0), 11), (BLUE, (1, 1, 0), 10)], [2], id="a missed stone is made up for"),
        pytest.param([(BLUE, (0, 0, 0), 12), (BLUE, (1, 1, 0), 11)], [1], id="one that was never taken is not"),
        pytest.param([(BLUE, (1, 1, 0), 11), (UNSEEN, (1, 1, 1), 10)], [1, 2], id="the pile vouches for a missed roll"),
        pytest.param([(BLUE, (1, 1, 0), 11), (UNSEEN, (1, 1, 1), 11)], [1], id="the pile denies it"),
        pytest.param(
            [(NO_BLUE, (0, 0, 0), 12), (UNSEEN, (1, 1, 0), 11), (BLUE, (1, 1, 0), 10), (BLUE, (2, 2, 0), 9)],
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
        table.see(supply=supply(left), tower=TowerView(*view))
    assert table.heard("tower", "height") == heights


def test_a_nudge_is_not_the_stone_that_still_lies_on_the_meadow():
    table = Watched()
    table.throw(BLUE)
    table.see(meadow=MeadowView(("plain",)), tower=TowerView(0, 0, 1))
    assert table.state.tower == 0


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
