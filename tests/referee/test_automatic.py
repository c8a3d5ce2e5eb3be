"""A game that nobody set up."""

import re
from collections import Counter
from dataclasses import replace

import pytest

from companion.app.game import Game
from companion.audio.silent_speaker import SilentSpeaker
from companion.lab.evidence.bare_children import BareChildren
from companion.lab.evidence.children import BOX, Children
from companion.rules.box import Box
from companion.rules.state import Setup
from companion.storage.party import Party
from tests.referee.bare import BareTable

RED = "red red red"
PRINTED = r"wiese|blatt|ja-karte|nein-karte|telefon|handy|-haus"


def found(table):
    state = table.state
    return tuple(None if what in state.unknown else getattr(state.setup, what) for what in ("players", "game", "side"))


@pytest.mark.parametrize("seats", range(2, 7))
def test_the_children_are_counted_by_their_cards(seats):
    table = BareTable(seats).deal()
    for child in (*range(1, seats + 1), 1):
        table.throw(RED, by=child)
    assert table.heard("roll", "player") == [*range(1, seats + 1), 1]
    assert found(table) == (seats, 1, "exact") and not table.heard("passed_over", "player")


def test_children_with_no_cards_are_counted_by_their_arms():
    table = BareTable(4)
    for child in (1, 2, 3, 4, 1):
        table.throw(RED, by=child)
    assert table.heard("roll", "player") == [1, 2, 3, 4, 1]


@pytest.mark.parametrize("face", ["2", "kobold", "0"])
@pytest.mark.parametrize("kobold", [1, 2, 3])
def test_the_kobold_die_makes_it_game_two(kobold, face):
    table = BareTable(3).deal(*{1, 2, 3} - {kobold})
    for child in (1, 2, 3, 1):
        table.throw(face if child == kobold else "red red blue", by=child)
    assert table.heard("roll", "player") == [1, 2, 3, 1]
    assert found(table) == (3, 2, "exact") and table.state.kobold == kobold
    assert table.state.blue_rolled == (2 * (1 + (kobold == 1)) if face == "2" else 0)


def test_cards_that_are_none_of_the_taught_ones_mean_the_free_side():
    table = BareTable(2).deal(known=False)
    for child in (1, 2, 1):
        table.throw(RED, by=child)
    assert found(table) == (2, 1, "free") and not table.heard("notice", "what")


def test_with_nothing_taught_the_side_stays_open_until_a_building_has_seven_stones():
    table = BareTable(2, box=Box()).deal(known=False)
    for size in (3, 6, 7):
        assert found(table)[2] is None
        table.throw(RED, by=1)
        table.heap(1, size, by=1)
        table.throw(RED, by=2)
    assert found(table)[2] == "free" and table.heard("house_complete", "plot") == [1]


def test_nothing_is_said_that_depends_on_what_is_not_known_yet():
    table = BareTable(3, box=Box(), names=("Mia", "Ben", "Ida"), language="de")
    table.see(90)
    table.deal(known=False)
    table.throw("red red blue", by=1)
    table.heap(1, 2, by=1)
    table.see(60)
    assert "Spielt niemand den Kobold?" in table.said
    assert not re.search("Schachtel|genau wie|was euch gefällt|Schau unter|Ben|Ida", table.said)
    assert not re.search("die Formen|Die Formen|heute keinen Stein|Bei Blau|(?<!Dann )schau unter", table.said)


def test_names_that_were_entered_for_other_children_are_not_used():
    table = BareTable(2, names=("Mia", "Ben", "Ida", "Tom")).deal()
    for child in (1, 2, 1):
        table.throw(RED, by=child)
        table.see(60)
    assert "next child" in table.said and not re.search("Mia|Ben", table.said)


def test_whole_unruly_games_on_a_bare_table():
    total = Counter()
    for seed in range(8):
        children = BareChildren(seed, auto=True, names=("Mia", "Ben") * 3 * (seed % 2), language="de")
        children.play()
        state, setup = children.game.state, children.setup
        assert (state.setup.players, state.setup.game, state.setup.side) == (setup.players, setup.game, setup.side)
        assert state.winner == children.winner
        said = " ".join(line["text"] for line in children.lines if line["event"] == "say")
        assert not re.search(PRINTED, said.lower())
        total += Counter(children.rolls_heard())
    assert total[True] >= 0.96 * total.total() > 100


@pytest.mark.parametrize("seed", range(4))
def test_whole_unruly_games_on_sheets(seed):
    children = Children(seed)
    children.game = Game(Party(Setup.automatic(BOX)), SilentSpeaker(), children.lines.append)
    children.play()
    state, setup = children.game.state, children.setup
    assert (state.setup.players, state.setup.game, state.setup.side) == (setup.players, setup.game, setup.side)
    assert state.winner == children.winner


def test_a_sleeve_among_cards_that_are_known_is_no_further_child():
    table = BareTable(5).deal()
    arm = table.arms[4]
    in_shadow = replace(arm, sleeve=tuple(share + 0.1 for share in arm.sleeve))
    table.lay(arm.bearing + 25, laid=True, laid_by=(in_shadow,))
    assert table.state.setup.players == 5
