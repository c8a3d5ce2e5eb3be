"""What the released rules guessed is written into an old journal as it is read. Three children play."""

import pytest

from companion.rules import facts as f
from companion.rules.history import History
from companion.storage.migration import migrated
from tests.rules.playing import dealt, hut, roll

RED, YELLOW, BLUES = "red red red", "yellow yellow yellow", "red blue blue"
TWICE = [roll(RED, by=1), roll(YELLOW, by=1)]
BEHIND = [roll(BLUES), hut(3, "red"), roll(BLUES), hut(5, "red"), roll(RED)]


def state_after(facts, game=1, stored_format=3):
    start = dealt(players=3, game=game)
    return History.of(start.setup, migrated(start.setup, [*start.facts, *facts], stored_format)).state


@pytest.mark.parametrize(
    ("game", "facts", "rolls", "player"),
    [
        pytest.param(2, [roll(BLUES), roll(BLUES), roll(YELLOW), hut(1, "yellow")], 3, 1, id="the Kobold was skipped"),
        pytest.param(1, BEHIND, 3, 1, id="one turn behind"),
        pytest.param(1, [*BEHIND, f.Undone()], 2, 2, id="and undone"),
        pytest.param(1, [*TWICE, hut(3, "yellow")], 2, 2, id="the next child builds with refused dice"),
        pytest.param(1, [*TWICE, roll(RED, by=1)], 2, 2, id="a third throw is for the next child"),
        pytest.param(1, [*TWICE, *[roll(RED, by=1)] * 4], 5, 2, id="and so is every one after"),
    ],
)
def test_whose_the_last_roll_was(game, facts, rolls, player):
    turn = state_after(facts, game).turn
    assert (turn.number, turn.player) == (rolls, player)


def test_nothing_is_guessed_for_a_journal_of_today():
    assert state_after(BEHIND, stored_format=4).turn.player == 3
