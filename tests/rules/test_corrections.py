"""A correction changes what it names, and leaves the rest of the turn as it was."""

import pytest

from companion.rules.facts import Seated, TurnCorrected
from tests.rules.playing import BEGUN, PLAIN, SYMBOL, dealt, play, roll


@pytest.mark.parametrize(
    ("turned", "amended", "owed"),
    [
        ([SYMBOL], "blue yellow red", [True]),
        ([SYMBOL], "blue blue red", [True, False]),
        ([SYMBOL], "red red red", []),
        ([PLAIN], "blue yellow red", []),
        ([], "blue yellow red", [False]),
    ],
)
def test_a_corrected_die_leaves_the_topples_that_are_owed(turned, amended, owed):
    history, _ = play(dealt(), *BEGUN, roll("blue red red"), *turned, roll(amended, amends=True))
    assert [debt.certain for debt in history.state.debts] == owed
    assert history.state.turn.unshown == owed.count(False)


def test_a_corrected_die_leaves_a_corrected_turn():
    history, _ = play(dealt(3), roll("red red red"), TurnCorrected(3), roll("red red white", amends=True))
    assert history.state.next_player == 3


def test_a_guest_on_the_free_side_gets_two_plots():
    history, _ = play(dealt(side="free"), Seated(3, True))
    assert [house.plot for house in history.state.houses_of(3)] == [5, 6]
