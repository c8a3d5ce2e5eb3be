"""The first evening: cards that nobody taught are read in play, and kept."""

from dataclasses import replace

import pytest

from companion.app.learning import built_cards, with_built_cards
from companion.app.user_data import UserData
from companion.lab.simulator.fixtures import BRICK, CHIMNEY, HUT, ROOF
from companion.rules.box import Box, Card, Piece
from companion.rules.houses import Stone
from companion.rules.sites import DRAWN
from companion.storage.boxfile import box_to_json, default_box, load_box
from tests.referee.bare import BareTable
from tests.world.bare_family import BareFamily

CUBE, CYLINDER = (Piece(shape, 0, 1, 1, 1) for shape in ("cube", "cylinder"))
BUILT = (Card(DRAWN, HUT.stones),)
LEARNED = Box((Card("card1", CHIMNEY.stones),), more_cards=True)


def test_an_untaught_card_is_read_and_kept_once_its_house_stands(tmp_path, monkeypatch):
    monkeypatch.setenv("ZWERGENSTADT_HOME", str(tmp_path))
    user_data = UserData(False, lambda: None)
    family = BareFamily(taught=False, learn=user_data.learn)
    family.deal()
    family.rolls("red", "yellow", "white")
    family.build(1, "red", BRICK)
    assert not user_data.box_path.exists()
    family.build(1, "yellow", ROOF)
    assert family.news() == ["house_complete 1"]
    box = load_box(user_data.box_path)
    assert ([card.stones for card in box.cards], box.more_cards) == ([HUT.stones], True)


@pytest.mark.parametrize(
    ("box", "houses"),
    [
        pytest.param(default_box(), [HUT], id="the default deck gives way"),
        pytest.param(LEARNED, [CHIMNEY, HUT], id="a learned deck grows"),
        pytest.param(with_built_cards(LEARNED, BUILT), [CHIMNEY, HUT], id="each card once"),
        pytest.param(Box((CHIMNEY,)), [CHIMNEY], id="a taught deck stays"),
    ],
)
def test_which_decks_learn(box, houses):
    assert [card.stones for card in with_built_cards(box, BUILT).cards] == [card.stones for card in houses]


def test_a_broken_box_file_is_not_learned_over(tmp_path, monkeypatch):
    monkeypatch.setenv("ZWERGENSTADT_HOME", str(tmp_path))
    user_data = UserData(False, lambda: None)
    user_data.box_path.write_text('{"format": 1, "cards": [')
    user_data.learn(lambda box: with_built_cards(box, BUILT))
    assert user_data.box_path.read_text().endswith("[") and "box" in user_data.problems


def test_a_version_that_would_take_some_cards_for_all_refuses_the_file():
    assert [box_to_json(box)["format"] for box in (LEARNED, replace(LEARNED, more_cards=False))] == [3, 1]


@pytest.mark.parametrize(("more_cards", "winner"), [(True, None), (False, "dwarves")])
def test_the_learned_cards_are_not_taken_for_the_whole_deck(more_cards, winner):
    box = Box(tuple(Card(f"c{number}", HUT.stones) for number in range(1, 5)), more_cards=more_cards)
    table = BareTable(2, 2, box=box).deal()
    for plot, child in ((1, 1), (3, 2), (2, 1), (4, 2)):
        table.throw("red yellow red", by=child)
        table.house(plot, "red yellow", by=child)
    assert table.state.winner == winner


@pytest.mark.parametrize(
    ("readings", "top", "finished"),
    [
        pytest.param([(BRICK, CUBE), (BRICK, CYLINDER)], CYLINDER, True, id="the less likely shape"),
        pytest.param([(BRICK, CUBE), (BRICK, CYLINDER)], ROOF, False, id="neither"),
        pytest.param([(BRICK, CUBE), (BRICK, CUBE, replace(CUBE, x=1))], CUBE, False, id="it may lack a stone"),
    ],
)
def test_the_house_settles_what_its_drawing_leaves_open(readings, top, finished):
    table = BareTable(2, 2, box=Box()).deal(known=False)
    table.change(1, maybe_drawn=tuple(readings))
    table.throw("red yellow red", by=1)
    table.house(1, (Stone("red", BRICK), Stone("yellow", top)), by=1)
    table.see(10)
    assert (table.state.house(1).finished, bool(built_cards(table.state))) == (finished, finished)
    assert table.heard("slip", "plot") == table.heard("notice", "what") == []


def test_colours_are_checked_while_the_drawing_is_in_doubt():
    table = BareTable(2, 2, box=Box()).deal(known=False)
    table.change(1, maybe_drawn=((BRICK, CUBE), (BRICK, CYLINDER)))
    table.throw("yellow yellow yellow", by=1)
    table.house(1, "red", by=1)
    assert table.heard("slip", "plot") == [1]


@pytest.mark.parametrize(("fantasies", "unknown"), [(2, True), (4, False)])
def test_fantasy_pictures_tell_the_free_side(fantasies, unknown):
    table = BareTable(2, box=Box()).deal(known=False)
    for number in range(1, fantasies + 1):
        table.change(number, fantasy=True)
    table.throw("red red red", by=1)
    assert (table.state.setup.side, "side" in table.state.unknown) == ("free", unknown)
