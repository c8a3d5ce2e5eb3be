"""A row for each rule and ruling: the facts so far, and the events of the last one."""

import pytest

from companion.errors import UserError
from companion.rules import events as e
from companion.rules import facts as f
from companion.rules.box import Box, Card, Stock
from companion.rules.history import History
from companion.rules.houses import Stone
from companion.rules.state import Setup
from tests.rules.playing import (
    ALL_SHEETS,
    BEGUN,
    BRICK,
    CUBE,
    ONE_DONE,
    PLAIN,
    ROOF,
    SYMBOL,
    dealt,
    hut,
    huts,
    play,
    roll,
    row,
)

SIX = "red red red red red red"
BLUE_LEFT, RED_LEFT = (Stock("blue", "cube", 1),), (Stock("red", "brick", 1),)


def case(name, facts, events, **setup):
    return pytest.param(setup, facts, events, id=name)


def built(plot, shape="brick", **more):
    return e.StoneBuilt(plot, shape, **more)


def made(player, dice, amended=False):
    return e.RollMade(player, tuple(dice.split()), amended)


TURNS = [
    case("the youngest starts", [roll("red white blue")], [made(1, "red white blue")]),
    case("play goes round", [roll("red red red")] * 4, [made(1, "red red red")], players=3),
    case(
        "a quick second throw amends",
        [roll("red red red"), roll("blue red red", True)],
        [made(1, "blue red red", True)],
    ),
    case("game 1 has no Kobold die", [roll("2")], [e.OtherDiceNeeded(False)]),
    case("the Kobold die is the Kobold's turn", [roll("2")], [made(3, "2")], players=3, game=2),
    case(
        "the youngest may be the Kobold",
        [roll("1"), roll("red red red")],
        [made(2, "red red red")],
        players=3,
        game=2,
        kobold=1,
    ),
    case("colour dice in the Kobold's turn", [roll("red red red")] * 3, [e.OtherDiceNeeded(True)], players=3, game=2),
    case("a skipped Kobold", [roll("red red red")] * 4, [made(1, "red red red")], players=3, game=2),
    case(
        "a guest joins",
        [roll("red red red"), f.Seated(3, True), roll("red red red"), roll("red red red")],
        [made(3, "red red red")],
    ),
    case(
        "a child leaves",
        [f.Seated(2, False), roll("red red red"), roll("red red red")],
        [made(3, "red red red")],
        players=3,
    ),
    case("the last dwarf stays", [f.Seated(1, False), f.Seated(2, False)], []),
    case("no roll in a pause", [f.Paused(True), roll("red red red")], []),
    case("a turn is corrected", [f.TurnCorrected(2), roll("red red red")], [made(2, "red red red")]),
    case("a roll is undone", [roll("red red red"), f.Undone(), roll("blue red red")], [made(1, "blue red red")]),
]
BUILDING = [
    case("a die gives a stone of its colour", [roll("red blue blue"), hut(1, "red")], [built(1)]),
    case("white gives any colour", [roll("white blue blue"), hut(1, "purple")], [built(1)]),
    case("white is kept for last", [roll("white red blue"), hut(1, "red"), hut(2, "yellow")], [built(2)]),
    case("a colour not rolled", [roll("red red red"), hut(1, "yellow")], [e.Slipped(1, "yellow", "brick", "colour")]),
    case(
        "one too many",
        [roll("red blue blue"), hut(1, "red"), hut(2, "red")],
        [e.Slipped(2, "red", "brick", "too_many")],
    ),
    case("a shape not on the card", [roll("red red red"), row(1, "red")], [e.Slipped(1, "red", "cube", "shape")]),
    case("a slip is told once", [roll("red red red"), hut(1, "yellow"), hut(1, "yellow")], []),
    case("a slip is mended", [roll("red red red"), hut(1, "yellow"), hut(1)], [e.SlipMended(1)]),
    case("a slip uses no die", [roll("red blue blue"), row(1, "red"), hut(1), hut(1, "red")], [built(1)]),
    case(
        "a slip does not finish a house",
        [roll("red red red"), hut(1, "red"), hut(1, "red yellow")],
        [e.Slipped(1, "yellow", "triangle", "colour")],
    ),
    case(
        "an unmended slip is forgiven",
        [roll("red red red"), hut(1, "red yellow"), roll("red red red")],
        [made(2, "red red red"), e.HouseCompleted(1, 1)],
    ),
    case(
        "an undone slip stays built",
        [roll("red red red"), hut(1, "yellow"), f.Undone(), hut(1, "yellow red")],
        [built(1, "triangle"), e.HouseCompleted(1, 1)],
    ),
    case(
        "a corrected die mends a slip",
        [roll("red red red"), hut(1, "red orange"), roll("red orange red", True)],
        [made(1, "red orange red", True), e.HouseCompleted(1, 1)],
    ),
    case(
        "a doubtful colour is no slip",
        [roll("red blue blue"), f.HouseSeen(1, (Stone("orange", BRICK, colour_clear=False),))],
        [built(1)],
    ),
    case("nor is a doubtful stone", [roll("red red red"), f.HouseSeen(1, (Stone("yellow", CUBE, certain=False),))], []),
    case("a stone that was only hidden is no slip", [roll("red red red"), hut(1, "yellow", fresh=False)], []),
    case(
        "a roof may wait",
        [roll("red red red"), f.HouseSeen(1, (Stone("red", ROOF, aside=True),))],
        [e.StoneBuilt(1, "triangle")],
    ),
    case("moving is no slip", [roll("red blue blue"), hut(1, "red"), hut(1), hut(2, "red")], []),
    case("giving is no slip", [roll("red red red"), hut(3, "red")], [built(3, gift=True)]),
    case(
        "building on after the next roll",
        [roll("red red red"), roll("yellow yellow yellow"), hut(1, "red")],
        [built(1)],
    ),
    case(
        "but not after two",
        [roll("red red red"), *[roll("yellow yellow yellow")] * 2, hut(1, "red")],
        [e.Slipped(1, "red", "brick", "colour")],
    ),
    case(
        "a house is finished",
        [roll("red red red"), hut(1, "red"), hut(1, "red red")],
        [built(1, "triangle"), e.HouseCompleted(1, 1)],
    ),
    case("an accident", [roll("red red red"), hut(1, "red red"), hut(1)], [e.HouseFell(1)]),
    case("an accident costs nothing", [roll("red red blue"), hut(1, "red red"), hut(1), hut(1, "red red")], []),
    case("stones with no card", [roll("red red red"), hut(7, "red")], [e.CardMissing(7), built(7)]),
    case("any shape on the free side", [roll("red red red"), row(1, "red")], [built(1, "cube")], side="free"),
    case(
        "seven stones are safe",
        [roll("red red red"), row(1, SIX, False), row(1, SIX + " red")],
        [built(1, "cube"), e.HouseCompleted(1, 1)],
        side="free",
    ),
    case(
        "a free building grows on",
        [roll("red red red"), row(1, SIX + " red", False), row(1, SIX + " red red")],
        [built(1, "cube")],
        side="free",
    ),
    case(
        "a new free plot is the roller's",
        [roll("red red red")] * 2 + [row(9, SIX, False), row(9, SIX + " red")],
        [built(9, "cube"), e.HouseCompleted(9, 2)],
        side="free",
    ),
    case("a house is corrected", [f.HouseCorrected(2, True)], [e.HouseCompleted(2, 1)]),
]
CARDS = [
    case("no card before the houses are finished", [f.CardShown(("c5",))], [e.CardTooEarly()]),
    case("a card shown again", [*ONE_DONE, f.CardShown(("c1",))], []),
    case("a new card gets the lowest free plot", [*ONE_DONE, f.CardShown(("c9",))], [e.CardGiven(1, 5, "c9")]),
    case("a card laid on a plot claims it", [*ONE_DONE, f.CardShown(("c9",), 8)], [e.CardGiven(1, 8, "c9")]),
    case("one card at a time", [*ONE_DONE, f.CardShown(("c9",)), f.CardShown(("c8",))], [e.CardTooEarly()]),
    case(
        "the longest wait comes first",
        [f.HouseCorrected(p, True) for p in (3, 4, 1, 2)] + [f.CardShown(("c9",))],
        [e.CardGiven(2, 5, "c9")],
    ),
    case(
        "an unknown card is learned",
        [*ONE_DONE, f.CardLearned(Card("new", (CUBE,))), f.CardShown(("new",))],
        [e.CardGiven(1, 5, "new")],
    ),
    case("no cards on the free side", [f.CardShown(("c5",))], [], side="free"),
]
KOBOLD = [
    case("the tower grows", [roll("blue red red"), f.TowerSeen(1)], [e.TowerGrew(1)]),
    case("the tower never falls", [f.TowerSeen(3), f.TowerSeen(2)], []),
    case("but for a correction", [f.TowerSeen(3), f.TowerCorrected(1), f.TowerSeen(2)], [e.TowerGrew(2)]),
    case("a symbol", [*BEGUN, roll("blue red red"), SYMBOL], [e.BlueTurned(True)]),
    case("one stone a blue die", [*BEGUN, roll("blue red red"), PLAIN, SYMBOL], []),
    case("the symbol topples", [*BEGUN, roll("blue red red"), SYMBOL, hut(1)], [e.HouseToppled(1)]),
    case(
        "the other dice still build", [*BEGUN, roll("blue yellow blue"), SYMBOL, hut(1), hut(1, "yellow")], [built(1)]
    ),
    case(
        "toppled stones go back",
        [*BEGUN, roll("blue yellow blue"), SYMBOL, hut(1), hut(1, "red")],
        [e.Slipped(1, "red", "brick", "colour")],
    ),
    case("only the roller's house", [*BEGUN, roll("blue red red"), SYMBOL, hut(3)], []),
    case("a plain stone topples nothing", [*BEGUN, roll("blue red red"), PLAIN, hut(1)], []),
    case("a stone never shown may topple", [*BEGUN, roll("blue red red"), f.TowerSeen(1), hut(1)], [e.HouseToppled(1)]),
    case(
        "a topple may come one roll late",
        [*BEGUN, roll("blue red red"), SYMBOL, roll("red red red"), hut(1)],
        [e.HouseToppled(1)],
    ),
    case("but not two", [*BEGUN, roll("blue red red"), SYMBOL, *[roll("red red red")] * 2, hut(1)], []),
    case("nothing begun is lucky", [roll("blue red red"), SYMBOL], [e.BlueTurned(True), e.Lucky()]),
    case(
        "finished houses are safe",
        [*ONE_DONE, roll("red red red"), roll("blue red red"), SYMBOL],
        [e.BlueTurned(True), e.Lucky()],
    ),
    case("two symbols, one house", [*BEGUN, roll("blue blue red"), SYMBOL, SYMBOL], [e.BlueTurned(True), e.Lucky()]),
    case(
        "taking back a slip is no topple",
        [roll("red red red"), hut(1, "yellow"), roll("red red red"), roll("blue red red"), hut(1)],
        [],
    ),
    case(
        "the figure topples any dwarf's house", [*BEGUN, roll("kobold"), hut(3)], [e.HouseToppled(3)], players=3, game=2
    ),
    case("the figure finds nothing", [roll("kobold")], [made(3, "kobold"), e.Lucky()], players=3, game=2),
    case("symbols mean nothing in game 2", [*BEGUN, roll("2"), SYMBOL], [], players=3, game=2),
]
FEW_STONES = huts(6, inventory=(Stock("red", "brick", 1), Stock("red", "cube", 9)))
ENDINGS = [
    case(
        "the last blue stone", [*[roll("blue blue blue")] * 4, f.TowerSeen(12)], [e.TowerGrew(12), e.GameOver("kobold")]
    ),
    case(
        "more pips than stones",
        [*[roll("5")] * 3, f.TowerSeen(12)],
        [e.TowerGrew(12), e.GameOver("kobold")],
        players=3,
        game=2,
    ),
    case(
        "blue on a colour die is nothing in game 2",
        [*[roll("blue blue blue"), roll("0")] * 4, f.TowerSeen(12)],
        [e.TowerGrew(12)],
        players=3,
        game=2,
    ),
    case("the tower alone ends nothing", [f.SupplySeen(BLUE_LEFT), f.TowerSeen(12)], [e.TowerGrew(12)]),
    case("the tower and the empty pile", [f.TowerSeen(12), f.SupplySeen(RED_LEFT)], [e.GameOver("kobold")]),
    case("the tower and an answer", [f.TowerSeen(12), f.Answered(True)], [e.GameOver("kobold")]),
    case(
        "a stone hidden in the tower",
        [*[roll("blue blue blue")] * 4, f.TowerSeen(11), f.SupplySeen(RED_LEFT, True)],
        [e.TowerGrew(12), e.GameOver("kobold")],
    ),
    case(
        "a box with fewer blue stones",
        [roll("blue blue red"), f.TowerSeen(2)],
        [e.TowerGrew(2), e.GameOver("kobold")],
        box=huts(12, blue_stones=2),
    ),
    case("nothing after the end", [*[roll("blue blue blue")] * 4, f.TowerSeen(12), roll("red red red")], []),
    case(
        "all cards are finished",
        [*(hut(p, "red red", False) for p in (1, 2, 3, 4))],
        [e.HouseCompleted(4, 2), e.GameOver("dwarves")],
        box=huts(4),
    ),
    case(
        "not with the pile left",
        [*(hut(p, "red red", False) for p in (1, 2, 3, 4))],
        [e.HouseCompleted(4, 2)],
        box=huts(5),
    ),
    case(
        "nor without house rules",
        [*(hut(p, "red red", False) for p in (1, 2, 3, 4))],
        [e.HouseCompleted(4, 2)],
        box=huts(4),
        house_rules=False,
    ),
    case(
        "blue is settled first",
        [roll("blue red red"), *(hut(p, "red red", False) for p in (1, 2, 3, 4))],
        [e.HouseCompleted(4, 2)],
        box=huts(4, blue_stones=1),
    ),
    case(
        "no stone left fits a card",
        [roll("red red red"), hut(1, "red")],
        [built(1), e.GameOver("dwarves")],
        box=FEW_STONES,
    ),
    case(
        "all stones are built",
        [roll("red red red"), row(1, "red red"), f.SupplySeen(BLUE_LEFT)],
        [e.GameOver("dwarves")],
        side="free",
        box=Box(stones=2),
    ),
    case(
        "the count alone ends nothing",
        [roll("red red red"), row(1, "red red"), f.SupplySeen(RED_LEFT)],
        [],
        side="free",
        box=Box(stones=2),
    ),
    case(
        "nor does an empty supply",
        [roll("red red red"), row(1, "red red"), f.SupplySeen(BLUE_LEFT, True)],
        [],
        side="free",
    ),
]


@pytest.mark.parametrize(("setup", "facts", "events"), TURNS + BUILDING + CARDS + KOBOLD + ENDINGS)
def test_rule(setup, facts, events):
    assert play(dealt(**setup), *facts)[1] == events


def test_each_dwarf_gets_two_cards_and_the_kobold_none():
    state = dealt(players=3, game=2, kobold=2).state
    assert [(house.plot, house.owner) for house in state.houses if house.card] == [(1, 1), (2, 1), (3, 3), (4, 3)]


def test_a_box_with_no_cards_learns_them_all():
    history, _ = play(History.of(Setup(2)), ALL_SHEETS, f.CardLearned(Card("a", (CUBE,))), f.CardShown(("a",)))
    assert history.state.due_cards == (1, 2, 2)


@pytest.mark.parametrize(
    "setup",
    [
        {"players": 1},
        {"players": 7},
        {"players": 2, "game": 2},
        {"players": 3, "kobold": 1},
        {"players": 3, "game": 2, "kobold": 4},
    ],
)
def test_impossible_games_are_refused(setup):
    with pytest.raises(UserError):
        Setup(**setup)
