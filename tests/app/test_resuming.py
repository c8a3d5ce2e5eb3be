"""A resumed game, with made-up observations."""

import pytest

from companion.app.game import Game
from companion.app.resuming import CHECK_S, SHEETS_GONE_S
from companion.audio.silent_speaker import SilentSpeaker
from companion.storage.party import Party
from companion.world.observation import HouseView, Observation
from tests.rules.playing import ALL_SHEETS, BEGUN, dealt, hut, play, roll

EMPTY, BEGUN_HUT = HouseView((), 0), HouseView(hut(1, "red").stones, 0)


def resumed(*facts):
    history, lines = play(dealt(), *facts)[0], []
    return Game(Party(history.setup, ("Mia", "Ben"), "en"), SilentSpeaker(), lines.append, past=history.facts), lines


def watch(game, start, seconds, houses):
    for tick in range(int(seconds * 5)):
        t = start + tick / 5
        game.observe(Observation(t, ALL_SHEETS.names, complete=False, last_motion=t, houses=houses))
        game.speak(t)


def test_it_says_that_it_is_back_and_its_task_though_nothing_is_seen():
    game, lines = resumed(*BEGUN, roll("blue red red"))
    watch(game, 0, 6, {})
    assert lines[0]["t"] == 0 and lines[0]["text"].startswith("I am back")
    assert "blue stone" in lines[1]["text"]


def test_it_takes_facts_before_the_whole_table_is_read():
    game, _ = resumed(*BEGUN)
    watch(game, 0, 2, {2: BEGUN_HUT})
    assert game.state.house(2).stones


@pytest.mark.parametrize(
    ("first", "later", "at", "tidied"),
    [
        pytest.param({}, {}, 2, False, id="unseen is not empty"),
        pytest.param({1: EMPTY}, {1: EMPTY, 2: EMPTY}, 2, False, id="one house is gone and one unseen"),
        pytest.param({1: EMPTY}, {1: EMPTY, 3: EMPTY}, 2, True, id="both are seen to be gone"),
        pytest.param({}, {1: EMPTY, 3: EMPTY}, 60, True, id="the camera was slow to see"),
        pytest.param({1: EMPTY}, {1: EMPTY, 3: EMPTY}, CHECK_S + 1, False, id="too late"),
        pytest.param({1: BEGUN_HUT, 3: BEGUN_HUT}, {1: EMPTY, 3: EMPTY}, 2, False, id="they stood at first"),
    ],
)
def test_tidied_is_concluded_only_from_what_is_seen(first, later, at, tidied):
    game, lines = resumed(*BEGUN)
    saved = game.state
    watch(game, 0, 2, first)
    watch(game, at, 2, later)
    assert game.tidied == tidied == any("tidied up" in line.get("text", "") for line in lines)
    assert not tidied or game.state == saved


@pytest.mark.parametrize("complete", [False, True])
def test_sheets_are_packed_away_only_if_the_whole_table_was_read(complete):
    game, _ = resumed(*BEGUN)
    for t in (0, SHEETS_GONE_S):
        assert not game.tidied
        game.observe(Observation(t, (), complete))
    assert game.tidied == complete


def test_a_new_move_ends_the_check():
    game, _ = resumed(*BEGUN)
    game.take(0, roll("red red red"))
    watch(game, 1, 2, {1: EMPTY, 3: EMPTY})
    assert not game.tidied


def test_no_stone_is_a_slip_after_an_unread_die():
    game, lines = resumed(roll("unsure blue blue"))
    watch(game, 0, 2, {1: EMPTY})
    watch(game, 2, 3, {1: HouseView(hut(1, "red yellow").stones, 2)})
    assert game.state.built.total() == 2 and "slip" not in [line["event"] for line in lines]
