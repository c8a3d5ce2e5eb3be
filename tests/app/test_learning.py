"""The first evening: cards that nobody taught are read in play, and kept."""

from dataclasses import replace

import pytest

from companion.app.face_lessons import FaceLesson
from companion.app.learning import Findings, built_cards, keep_findings, with_findings
from companion.app.user_data import UserData
from companion.cli.main import main, parse
from companion.cli.play_command import going_on, live_game
from companion.lab.simulator.fixtures import BRICK, CHIMNEY, HUT, ROOF
from companion.perception.faces import UnknownFace
from companion.rules.box import Box, Card, Counts, Learned, Look, Paint, Piece, Size
from companion.rules.facts import Rolled
from companion.rules.houses import Stone
from companion.rules.sites import DRAWN
from companion.rules.state import Setup
from companion.storage.boxfile import box_to_json, default_box, load_box, save_box
from companion.storage.demo import demo_video
from companion.storage.journal import Saved
from companion.storage.moments import Moment
from companion.storage.party import Party
from tests.referee.bare import BareTable
from tests.world.bare_family import BareFamily

CUBE, CYLINDER = (Piece(shape, 0, 1, 1, 1) for shape in ("cube", "cylinder"))
BUILT = Findings((Card(DRAWN, HUT.stones),))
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
        pytest.param(with_findings(LEARNED, BUILT), [CHIMNEY, HUT], id="each card once"),
        pytest.param(Box((CHIMNEY,)), [CHIMNEY], id="a taught deck stays"),
    ],
)
def test_which_decks_learn(box, houses):
    assert [card.stones for card in with_findings(box, BUILT).cards] == [card.stones for card in houses]


def test_a_broken_box_file_is_not_learned_over(tmp_path, monkeypatch):
    monkeypatch.setenv("ZWERGENSTADT_HOME", str(tmp_path))
    user_data = UserData(False, lambda: None)
    user_data.box_path.write_text('{"format": 1, "cards": [')
    user_data.learn(BUILT)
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


@pytest.mark.parametrize(
    ("pictures", "side"), [("hhffff", "free"), ("ffhhff", "free"), ("fhfh??", "free"), ("fhhhhh", "exact")]
)
def test_the_cards_vote_on_the_side(pictures, side):
    table = BareTable(3, box=Box()).deal(known=False)
    for number, picture in enumerate(pictures, start=1):
        table.change(number, fantasy=picture == "f", drawn=HUT.stones * (picture == "h"))
    table.throw("red red red", by=1)
    assert table.state.setup.side == side
    assert sum(bool(house.card) for house in table.state.houses) == (5 if side == "exact" else 0)


PAINTS = (Paint("red", (200, 30, 30)),)
ALL = Learned(
    2, PAINTS, (Size("brick", 3, 1),), Counts(33, 10, 2), (Look("reader", (1.0, 0.0)), Look("2", (0.5, 1.0))), PAINTS
)


def test_what_is_learned_joins_a_typed_file_and_leaves_its_owner_s_words(tmp_path):
    path = tmp_path / "box.json"
    path.write_text('{"format": 1, // from the flea market\n "stones": 38}')
    stamp, (red,) = Look("reader", (1.0, 0.0)), PAINTS
    for findings in (
        Findings(paints=(Paint("red", (190, 30, 30)),)),
        Findings(paints=(Paint("red", (210, 30, 30)),), sizes=ALL.sizes),
        Findings(counts=ALL.counts),
        Findings(lesson=FaceLesson(UnknownFace("die", (0.2, 0.1)), "1", Look("reader", (0.0, 1.0)))),
        Findings(lesson=FaceLesson(UnknownFace("die", (0.5, 1.0)), "2", stamp)),
        Findings(lesson=FaceLesson(UnknownFace("dot", (), red.rgb), "red", stamp)),
    ):
        keep_findings(path, findings)
    assert load_box(path) == Box(stones=38, learned=ALL) and "flea market" in path.read_text()


@pytest.mark.parametrize(
    ("file", "facts", "box"),
    [
        pytest.param(LEARNED, [Rolled(("red",) * 3)], default_box(), id="an unfinished game keeps its box"),
        pytest.param(LEARNED, [], LEARNED, id="a new one has what was learned"),
        pytest.param(Box((HUT,), learned=ALL), [Rolled(("red",) * 3)], Box((HUT,), learned=ALL), id="another box"),
    ],
)
def test_with_which_box_play_goes_on(file, facts, box):
    saved = Saved(Party(Setup(2, side="free", box=default_box())), tuple(facts), 0, False)
    assert going_on(saved.party.with_box(file), saved, named=True).setup.box == box


def test_a_replay_learns_into_the_file_that_it_is_given(tmp_path):
    path = tmp_path / "learned.json"
    assert main(["replay", str(demo_video()), "--auto", "--json", "--learn", str(path)]) == 0
    box = load_box(path)
    assert box.more_cards and box.learned.games == 1 and len(box.learned.palette) >= 4
    assert main(["print", str(tmp_path / "kit.pdf"), "--box", str(path)]) == 0


def test_the_next_game_of_one_evening_has_what_the_last_one_learned(tmp_path):
    save_box(Box(), path := tmp_path / "box.json")
    options = parse(["play", "--camera", str(demo_video()), "--box", str(path), "--sound-device", "plughw:CARD=none"])
    with live_game(options, lambda line: None) as (table, _):
        keep_findings(path, BUILT)
        table.game.successor = table.game.party
        table.feed(Moment(1.0, None, False, (0, 0)))
    assert [card.stones for card in table.game.state.setup.box.cards] == [HUT.stones]
