"""How a game on a bare table ends, begins anew and survives a power cut, with no phone and no picture card."""

import pytest

from companion.rules.box import Stock
from companion.rules.facts import TowerCorrected, Undone
from companion.storage.journal import Journal, read_journal
from companion.world.observation import TowerView
from tests.referee.bare import BareTable
from tests.referee.watching import supply

RED = "red red red"


def begun(**more):
    """Each of three children has finished one house and begun another."""
    table = BareTable(**more).deal()
    for child in (1, 2, 3):
        table.throw(RED, by=child)
        table.house(2 * child - 1, "red red", by=child)
        table.house(2 * child, "red", by=child)
    return table


def asked_about_the_tower(houses_stand=True):
    """The dice have asked for all 12 blue stones, but one is still in the pile."""
    table = begun(players=3) if houses_stand else BareTable(players=3).deal()
    for turn in range(5):
        table.throw("blue blue blue" if turn < 4 else RED, by=turn % 3 + 1)
        table.tower(min(3 * turn + 3, 11))
    assert "take the tower down" in table.said + table.hears()
    return table


@pytest.mark.parametrize("houses_stand", [True, False])
def test_putting_the_blue_stones_back_says_that_the_tower_was_finished(houses_stand):
    table = asked_about_the_tower(houses_stand)
    table.see(3 if houses_stand else 6, tower=TowerView(0, 11), supply=supply(12))
    assert table.heard("game_over", "winner") == ["kobold"] and not table.heard("notice", "what")


def test_rolling_on_says_that_it_was_not():
    table = asked_about_the_tower()
    table.throw(RED, by=3)
    assert "tower" not in table.hears(60) and not table.state.winner


@pytest.mark.parametrize("players", [None, 3], ids=["automatic", "chosen"])
def test_a_tidied_table_with_new_cards_is_a_new_game(players):
    table = begun(players=players)
    table.remove(*table.seen.sites, seconds=10)
    assert table.game.tidied and table.game.successor is None and not table.heard("house_fell", "plot")
    table.deal(1)
    table.see(3)
    assert table.game.successor == table.party


def test_so_it_is_after_the_end():
    table = begun()
    table.throw("blue red red", by=1)
    table.see(6, tower=TowerView(12, 12), supply=(Stock("red", "brick", 9),))
    table.game.apply(table.seen.t, TowerCorrected(12))
    table.see(20)
    assert table.state.winner and table.game.successor is None
    table.see(tower=TowerView(0, 12), supply=supply(12))
    table.remove(*table.seen.sites, seconds=10)
    table.deal(1, 2)
    assert table.game.successor == table.party


def test_houses_that_stand_again_say_that_the_game_goes_on():
    table = begun()
    seen, houses = table.seen, table.state.houses
    table.remove(*seen.sites, seconds=10)
    table.see(4, sites=seen.sites, houses=seen.houses)
    table.throw(RED, by=1)
    assert table.game.successor is None and table.state.houses == houses and table.state.rolls == 4


def test_a_resumed_game_knows_its_houses_under_other_numbers(tmp_path):
    table = begun(journal=Journal(tmp_path / "journal", pytest.fail))
    saved, before = read_journal(tmp_path / "journal"), table.state
    assert saved.unfinished and saved.party == table.party
    numbers = table.restart(saved.facts)
    table.see(10)
    assert table.state.houses == before.houses and {line["event"] for line in table.lines} == {"say"}
    table.throw(RED, by=1)
    table.house(numbers[2], "red red", by=1)
    assert table.heard("roll", "player") == [1] and table.heard("house_complete", "plot") == [2]


def test_a_game_that_is_resumed_at_a_table_laid_for_another_gives_way():
    table = begun()
    past = table.game.history.facts
    table.remove(*table.seen.sites, seconds=0)
    for number, bearing in enumerate((0, 16, 100, 116), start=7):
        table.lay(bearing, f"c{number}", radius=10)
    table.restart(past)
    table.see(10)
    assert table.game.successor == table.party and not table.heard("house_fell", "plot")


def test_a_parent_who_says_that_the_game_is_not_over_outweighs_a_table_that_looks_tidied():
    table = begun()
    table.game.apply(table.seen.t, TowerCorrected(12))
    table.remove(*table.seen.sites, seconds=10)
    assert table.game.tidied
    table.game.apply(table.seen.t, Undone())
    assert not table.state.winner and not table.game.tidied
    table.see(10)
    assert not table.game.tidied


def test_a_sleeve_that_passes_for_two_cards_is_no_new_child():
    table = BareTable().deal()
    for child in (1, 2, 3):
        table.throw(RED, by=child)
    for aside in (44, 56):
        table.lay(table.arms[1].bearing + aside, by=1)
    table.house(6, "red", by=3)
    assert table.state.setup.players == 3
