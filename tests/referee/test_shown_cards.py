"""Whose a card is that is shown on the meadow. Three children play."""

import pytest

from companion.referee.shown_cards import likely_shower
from companion.rules import events as e
from companion.rules import facts as f
from companion.rules.history import History
from companion.rules.state import Setup
from tests.rules.playing import ALL_SHEETS, dealt, hut, huts, refereed, roll, row
from tests.rules.test_rules import case
from tests.rules.test_who_acts import FIRST_DONE, RED

CARDS = [
    case(
        "an asked-for card goes to its stones",
        [roll(RED), hut(7, "red"), f.CardShown(("c9",))],
        [e.CardGiven(1, 7, "c9")],
    ),
    case(
        "a due shower gets the card",
        [*FIRST_DONE, f.HouseCorrected(3, True), f.HouseCorrected(4, True), f.CardShown(("c9",), shown_by=2)],
        [e.CardGiven(2, 7, "c9")],
    ),
    case(
        "never on another child's begun plot",
        [*FIRST_DONE, roll(RED), hut(7, "red"), f.CardShown(("c9",), shown_by=1)],
        [e.CardGiven(1, 8, "c9")],
    ),
    case(
        "but on the child's own",
        [*FIRST_DONE, hut(7, "red"), f.CardShown(("c9",), shown_by=1)],
        [e.CardGiven(1, 7, "c9")],
    ),
    case(
        "a whole house with no card stalls nothing",
        [*FIRST_DONE, row(7, RED), f.CardShown(("c9",), shown_by=1)],
        [e.CardGiven(1, 8, "c9")],
    ),
    case("a known shower may be too early", [roll(RED), f.CardShown(("c9",), shown_by=1)], [e.CardTooEarly()]),
]


@pytest.mark.parametrize(("setup", "facts", "events"), CARDS)
def test_deal(setup, facts, events):
    assert refereed(dealt(players=3, **setup), *facts)[1] == events


def test_a_card_goes_past_a_begun_house_that_it_does_not_fit():
    facts = f.HouseCorrected(3, True), f.HouseCorrected(4, True), roll(RED), row(5, "red")
    history = refereed(dealt(), *facts)[0]
    shown = f.CardShown(("c9",), shown_by=likely_shower(f.CardShown(("c9",)), history.state))
    assert refereed(history, shown)[1] == [e.CardGiven(2, 6, "c9")]


def test_a_known_shower_of_the_opening_gets_that_childs_plots():
    history = History.of(Setup(3, box=huts(12)), [ALL_SHEETS])
    assert refereed(history, f.CardShown(("c1",), shown_by=2))[1] == [e.CardGiven(2, 3, "c1")]


def test_a_child_who_left_a_cardless_house_behind_is_due_a_card_again():
    facts = *FIRST_DONE, row(7, RED), roll(RED), f.CardShown(("c9",), shown_by=1), f.HouseCorrected(8, True)
    state = refereed(dealt(players=3), *facts)[0].state
    assert state.due_cards == (1,)
