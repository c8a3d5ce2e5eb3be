"""What a parent says outweighs the camera, and a name belongs to a seat."""

import pytest

from companion.app.game import Game
from companion.audio.silent_speaker import SilentSpeaker
from companion.rules.box import Stock
from companion.rules.facts import (
    ChildRemoved,
    GameCorrected,
    Named,
    OwnerCorrected,
    Seated,
    SideCorrected,
    Undone,
)
from companion.storage.codec import fact_from_json, fact_to_json
from companion.world.observation import TowerView
from tests.referee.bare import BareTable
from tests.referee.watching import Watched

RED = "red red red"


def tell(table, *facts):
    for fact in facts:
        table.game.apply(table.seen.t, fact_from_json(fact_to_json(fact)))
    table.see(2)


def play(table, *children):
    for child in children:
        table.throw(RED, by=child)
    return table


def names(table):
    """The same after a restart."""
    game = table.game
    resumed = Game(game.party, SilentSpeaker(), lambda line: None, past=game.history.facts)
    assert resumed.narrator.names == game.narrator.names
    return list(game.narrator.names[: game.state.setup.players])


@pytest.mark.parametrize(
    ("typed", "seats", "called"),
    [
        pytest.param(("Mia", "Jonas"), 3, ["Mia", "Jonas", ""], id="a guest"),
        pytest.param(("Mia", "Jonas", "", ""), 2, ["Mia", "Jonas"], id="empty rows at the end"),
        pytest.param(("Mia", "", "Jonas"), 2, ["Mia", "Jonas"], id="an empty row between"),
        pytest.param(("Mia", "", "Jonas"), 3, ["Mia", "", "Jonas"], id="a child with no name"),
    ],
)
def test_typed_names_hold_whatever_the_count(typed, seats, called):
    table = play(BareTable(seats, names=typed).deal(), *range(1, seats + 1), 1)
    assert names(table) == called
    assert ("Jonas" in table.hears(60)) == (called[1] == "Jonas")


def test_a_name_stays_with_its_seat_when_a_child_is_found_between():
    table = play(BareTable(3, names=("Mia", "Jonas")).deal(1, 3), 1, 3, 1, 2, 3)
    assert names(table) == ["Mia", "", "Jonas"]


def test_more_names_than_children_are_used_once_a_parent_has_put_them_right():
    table = play(BareTable(2, names=("Mia", "Ben", "Ida", "Tom")).deal(), 1, 2, 1)
    assert table.game.names_unmatched and names(table) == ["Mia", "Ben"]
    tell(table, Named(1, "Mia"), Named(2, "Ida"))
    play(table, 2, 1)
    assert "Ida" in table.hears(60) and table.game.company.names == ("Mia", "Ida")


def test_a_guest_who_is_entered_before_the_first_roll_stays_and_comes_last():
    table = BareTable(4, names=("Mia", "Jonas", "Ida"))
    tell(table, Seated(3, True, "Tom"))
    play(table.deal(), 1, 2, 3, 4, 1)
    assert names(table) == ["Mia", "Jonas", "Ida", "Tom"]
    assert table.heard("roll", "player") == [1, 2, 3, 4, 1]


def test_a_guest_whom_the_camera_finds_later_is_not_counted_twice():
    table = play(BareTable(3, names=("Mia", "Jonas")).deal(1, 3), 1, 3)
    tell(table, Seated(3, True, "Tom"))
    play(table, 1, 2, 3)
    assert names(table) == ["Mia", "Tom", "Jonas"]


def test_the_next_game_has_the_guests_and_not_those_who_left():
    table = play(BareTable(3, names=("Mia", "Jonas")).deal(), 1, 2, 3, 1)
    tell(table, Named(3, "Tom"), Seated(2, False))
    assert table.game.company.names == ("Mia", "Tom")


def test_a_child_who_never_was_is_not_found_again_and_the_others_keep_their_arms():
    table = play(BareTable(3).deal(), 1, 2, 3)
    tell(table, ChildRemoved(2))
    play(table, 1, 3, 1, 3)
    assert table.heard("roll", "player")[3:] == [1, 2, 1, 2] and not table.heard("passed_over", "player")
    tell(table, *[Undone()] * 5)
    assert table.state.setup.players == 3


@pytest.mark.parametrize(("known", "side"), [(True, "free"), (False, "exact")])
def test_a_corrected_side_stays(known, side):
    table = play(BareTable(2).deal(known=known), 1, 2, 1)
    assert table.state.setup.side != side
    tell(table, SideCorrected(side))
    assert play(table, 2, 1).state.setup.side == side


def test_houses_are_judged_by_the_corrected_side():
    table = play(BareTable(2).deal(), 1)
    table.house(1, "red red", by=1)
    finished = [table.state.house(1).finished]
    for side in ("free", "exact"):
        tell(table, SideCorrected(side))
        finished.append(table.state.house(1).finished)
    assert finished == [True, False, True]


def test_no_kobold_is_found_once_a_parent_has_said_that_there_is_none():
    table = play(BareTable(3).deal(1, 2), 1, 2)
    table.throw("2", by=3)
    assert table.state.kobold == 3
    tell(table, GameCorrected(None))
    table.throw("3", by=3)
    assert (table.state.setup.game, table.state.kobold, table.state.blue_rolled) == (1, None, 0)


def test_a_kobold_whom_a_parent_names_is_the_one_whose_die_counts():
    table = BareTable(3, names=("Mia", "Jonas", "Ida")).deal(1, 2)
    tell(table, GameCorrected(3))
    play(table, 1, 2).throw("2", by=3)
    assert table.heard("roll", "player") == [1, 2, 3]
    assert (names(table), table.state.kobold) == (["Mia", "Jonas", "Ida"], 3)


@pytest.mark.parametrize(
    "fact", [GameCorrected(1), GameCorrected(4), ChildRemoved(1), ChildRemoved(7), OwnerCorrected(1, 3), Named(9, "X")]
)
def test_a_correction_that_two_children_cannot_be_played_by_changes_nothing(fact):
    table = play(BareTable(2).deal(), 1)
    before = table.state
    tell(table, fact)
    assert table.state == before


@pytest.mark.parametrize("make", [lambda: BareTable(3, players=3).deal(), Watched], ids=["bare", "sheets"])
def test_a_corrected_owner_stays_whoever_builds(make):
    table = play(make(), 1)
    table.house(1, "red", by=1)
    tell(table, OwnerCorrected(1, 2))
    play(table, 2, 3, 1).house(1, "red red", by=1)
    assert table.heard("house_complete", "owner") == [2]


def test_the_kobold_can_topple_a_house_that_turns_out_to_be_the_roller_s():
    table = play(BareTable(2, players=2).deal(), 1)
    table.house(1, "red", by=1)
    table.throw("blue red red", by=2)
    assert table.state.turn.victims == ()
    tell(table, OwnerCorrected(1, 2))
    assert [debt.plots for debt in table.state.debts] == [(1,)]


@pytest.mark.parametrize("make", [lambda: BareTable(3, players=3).deal(), Watched], ids=["bare", "sheets"])
@pytest.mark.parametrize("back", ["a parent says so", "they throw"])
def test_a_child_who_comes_back_has_their_houses_again(make, back):
    table = play(make(), 1, 2, 3)
    tell(table, Seated(2, False))
    assert not play(table, 1, 3).state.houses_of(2)
    tell(table, Seated(2, True)) if back == "a parent says so" else play(table, 1, 2)
    assert [house.plot for house in table.state.houses_of(2)] == [3, 4]


@pytest.fixture
def denied():
    """Eleven stones stand in the tower and the twelfth is in a hand, which looks like the Kobold's win."""
    table = BareTable(2, players=2).deal()
    for turn in range(4):
        table.throw("blue blue blue", by=turn % 2 + 1)
        for height in range(3 * turn + 1, min(3 * turn + 4, 12)):
            table.tower(height)
    table.see(10, supply=(Stock("red", "brick", 9),))
    assert table.state.winner == "kobold"
    tell(table, Undone())
    table.see(20)
    assert table.state.winner is None
    return table


def test_an_end_that_was_denied_comes_with_the_next_stone(denied):
    play(denied, 1).see(20)
    assert denied.state.winner is None
    denied.see(tower=TowerView(12, 12))
    assert denied.state.winner == "kobold"


def test_an_end_that_was_denied_comes_when_a_round_has_changed_nothing(denied):
    assert play(denied, 1, 2).state.winner == "kobold"


def test_the_last_stone_ends_the_game_though_the_end_was_denied_before_it(denied):
    denied.see(tower=TowerView(12, 12))
    assert denied.state.winner == "kobold"
