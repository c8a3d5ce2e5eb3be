"""Rulings 11 and 12, and what follows from knowing whose arm it was. Three children play, unless a row says more."""

import pytest

from companion.narration.script import reactions
from companion.rules import events as e
from companion.rules import facts as f
from companion.rules.box import Stock
from companion.rules.tasks import awaited
from tests.rules.playing import SYMBOL, dealt, hut, play, roll, row
from tests.rules.test_rules import built, case, made

RED, YELLOW = "red red red", "yellow yellow yellow"
TWICE = [roll(RED, by=1), roll(YELLOW, by=1)]
KOBOLDS_TURN = [roll(RED, by=1), roll(RED, by=2)]
FIRST_DONE = [roll(RED), f.HouseCorrected(1, True), f.HouseCorrected(2, True)]

THROWS = [
    case("a second throw is no roll", TWICE, [e.ExtraThrow(1, 2)]),
    case("and shifts no turn", [*TWICE, roll(RED)], [made(2, RED)]),
    case("unless all others are away", [roll(RED, by=1), roll(RED, by=1, away=(2, 3))], [made(1, RED)]),
    case("the thrower amends", [roll(RED, by=1), roll(YELLOW, True, 1)], [made(1, YELLOW, True)]),
    case("another child does not", [roll(RED, by=1), roll(YELLOW, True, 2)], [made(2, YELLOW)]),
    case("a later child takes the turn", [roll(RED, by=1), roll(RED, by=3)], [made(3, RED), e.PassedOver(2)]),
    case("also the first turn", [roll(RED, by=3)], [made(3, RED), e.PassedOver(1), e.PassedOver(2)]),
    case("a child who is away is not named", [roll(RED, by=1), roll(RED, by=3, away=(2,))], [made(3, RED)]),
    case("nor given an unknown throw", [roll(RED, by=1), roll(RED, away=(2,))], [made(3, RED)]),
    case("and comes back by throwing", [roll(RED, by=1, away=(2,)), roll(RED, by=2)], [made(2, RED)]),
    case(
        "so does an absent child",
        [f.Seated(2, False), roll(RED, by=1), roll(RED, by=2)],
        [e.SeatChanged(2, True), made(2, RED)],
    ),
    case("an unknown arm throws for the next", [roll(RED, by=1), roll(RED, by=9)], [made(2, RED)]),
    case("a refused throw may count after all", [*TWICE, roll(YELLOW, by=2, doubtful=True)], [made(2, YELLOW)]),
    case("until then the next child makes no slip", [*TWICE, hut(3, "purple")], []),
    case("the thrower builds on", [*TWICE, hut(1, "red")], [built(1)]),
    case("but not with refused dice", [*TWICE, hut(1, "yellow")], [e.Slipped(1, "yellow", "brick", "colour")]),
    case(
        "refused dice go at the next throw",
        [*TWICE, roll(RED, by=2), hut(3, "yellow")],
        [e.Slipped(3, "yellow", "brick", "colour")],
    ),
    case("a parent names the next roll", [roll(RED, by=1), f.TurnCorrected(3), roll(RED, by=1)], [made(3, RED)]),
    case("only the next", [f.TurnCorrected(2), roll(RED, by=1), roll(RED, by=1)], [made(1, RED), e.PassedOver(3)]),
    case("a parent names the last roll", [roll(RED, by=1), f.TurnCorrected(2, True)], [made(2, RED, True)]),
    case("the Kobold die is the Kobold's", [*KOBOLDS_TURN, roll("2", by=1)], [made(3, "2")], game=2),
    case("but only once", [*KOBOLDS_TURN, *[roll("2", by=3)] * 3], [e.ExtraThrow(3, 1)], game=2),
    case("a dwarf passes him over", [*KOBOLDS_TURN, roll(RED, by=1)], [made(1, RED), e.PassedOver(3)], game=2),
    case("but not the last dwarf", [*KOBOLDS_TURN, roll(RED, by=2)], [e.ExtraThrow(2, 3)], game=2),
    case("he has no colour dice", [*KOBOLDS_TURN, roll(RED, by=3)], [e.OtherDiceNeeded(True)], game=2),
]
STONES = [
    case("a gift too early", [roll(RED), hut(3, "red", builder=1)], [e.GiftTooEarly(1, 3), built(3, gift=True)]),
    case("is told once", [roll(RED), hut(3, "red", builder=1), hut(5, "red", builder=1)], [built(5, gift=True)]),
    case("is no slip of the owner", [roll(RED), hut(1, "yellow", builder=2)], [e.GiftTooEarly(2, 1)]),
    case("a child who is done may give", [*FIRST_DONE, hut(3, "red", builder=1)], [built(3, gift=True)]),
    case("no word and no slip on the free side", [roll(RED), hut(1, "yellow", builder=2)], [], side="free"),
    case(
        "the owner still slips", [roll(RED), hut(1, "yellow", builder=1)], [e.Slipped(1, "yellow", "brick", "colour")]
    ),
    case("in doubt no colour slips", [roll(RED), hut(1, "yellow", doubtful=True)], []),
    case(
        "in doubt a die pays for any shape",
        [roll(RED), f.HouseSeen(1, row(1, "red").stones, doubtful=True)],
        [built(1, "cube")],
    ),
    case("in doubt nothing is a gift too early", [roll(RED), hut(3, "yellow", builder=1, doubtful=True)], []),
]
UNSEEN = [
    case("not lucky with a house unseen", [roll("blue red red", unseen=(1,)), SYMBOL], [e.BlueTurned(True)]),
    case("another's does not matter", [roll("blue red red", unseen=(3,)), SYMBOL], [e.BlueTurned(True), e.Lucky()]),
    case("seen empty since", [roll("blue red red", unseen=(1,)), hut(1), SYMBOL], [e.BlueTurned(True), e.Lucky()]),
    case("nor is the figure", [roll("kobold", unseen=(3,))], [made(3, "kobold")], game=2),
    case(
        "clearing it pays the topple",
        [roll("blue red red", unseen=(1,)), SYMBOL, hut(1, "red", fresh=False), hut(1)],
        [e.HouseToppled(1)],
    ),
    case("not if it was begun after the roll", [roll("blue red red", unseen=(1,)), SYMBOL, hut(1, "red"), hut(1)], []),
]


@pytest.mark.parametrize(("setup", "facts", "events"), THROWS + STONES + UNSEEN)
def test_rule(setup, facts, events):
    assert play(dealt(players=3, **setup), *facts)[1] == events


def after(*facts, **setup):
    return play(dealt(players=3, **setup), *facts)[0].state


def test_a_child_who_is_away_is_not_called_and_keeps_the_houses():
    state = after(roll(RED, by=1, away=(2,)))
    assert (state.next_player, state.absent, len(state.unfinished(2))) == (3, (), 2)


def test_a_refused_throw_hides_no_task():
    assert awaited(after(*TWICE)) == awaited(after(TWICE[0]))


def test_blue_from_a_refused_throw_is_not_asked_for_twice():
    state = after(
        roll(RED, by=1),
        roll("blue yellow yellow", by=1),
        f.TowerSeen(1),
        roll("blue yellow yellow", by=2, doubtful=True),
    )
    assert (state.turn.player, state.turn.blue, state.tower, state.blue_rolled) == (2, 0, 1, 1)


def test_the_children_look_for_themselves_where_a_house_is_unseen():
    history, events = play(dealt(), roll("blue red red", unseen=(1,)), SYMBOL)
    assert [cue.name for cue in reactions(events, history.state)] == ["symbol", "topple_any"]


ELEVEN = [*[roll("blue blue blue")] * 3, roll("blue blue red"), f.TowerSeen(11)]


@pytest.mark.parametrize(
    ("facts", "action"),
    [
        pytest.param([*ELEVEN, roll("blue blue red")], "show_blue", id="more blue than stones is no disagreement"),
        pytest.param([*ELEVEN, roll("blue blue red"), roll(RED)], "answer", id="the last stone never came"),
        pytest.param([*ELEVEN[:-1], f.TowerSeen(8), roll("blue blue red"), f.TowerSeen(10)], "answer", id="too low"),
        pytest.param([roll(RED), f.TowerSeen(12)], "answer", id="too high"),
    ],
)
def test_the_tower_is_asked_about_only_if_the_witnesses_disagree(facts, action):
    assert awaited(after(*facts)).action == action


def test_a_lasting_supply_ends_the_game_with_the_last_stone_hidden():
    lasting = f.SupplySeen((Stock("red", "cube", 1),), lasting=True)
    assert after(*ELEVEN, roll("blue blue red"), lasting).winner == "kobold"
