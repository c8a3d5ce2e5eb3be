"""One missed card does not spoil the game: what the children build puts the deal right."""

from dataclasses import replace

import pytest

from companion.narration.script import reactions
from companion.referee.dealing import deal_in_doubt, revised_deal
from companion.referee.shown_cards import likely_shower
from companion.rules import events as e
from companion.rules import facts as f
from companion.rules.box import Box, Card, Piece
from companion.rules.history import History
from companion.rules.houses import Stone
from companion.rules.state import Setup
from tests.rules.playing import ALL_SHEETS, refereed, roll

STACKS = {
    "gate": "cylinder cube triangle",
    "barn": "brick brick half_round",
    "tower": "cube cube triangle",
    "bridge": "arch brick triangle",
    "mill": "brick cylinder half_round",
    "well": "arch cylinder cube",
    "chapel": "cylinder cylinder cylinder",
    "shed": "brick cube arch",
    "dome": "arch arch half_round",
}
CARDS = {
    name: Card(name, tuple(Piece(shape, 0, y, 1, 1) for y, shape in enumerate(shapes.split())))
    for name, shapes in STACKS.items()
}
OPENING = list(CARDS)[:6]
TRUE_DEAL = {plot: ((plot + 1) // 2, name) for plot, name in enumerate(OPENING, start=1)}


class Table:
    """Three children. Each fact goes through the rules as the referee would put it."""

    def __init__(self, *seen_cards):
        self.history, self.events = History.of(Setup(3, box=Box(tuple(CARDS.values()))), [ALL_SHEETS]), []
        for name in seen_cards:
            self.tell(f.CardShown((name,)))

    @property
    def state(self):
        return self.history.state

    @property
    def deal(self):
        return {house.plot: (house.owner, house.card and house.card.id) for house in self.state.houses if house.owner}

    def tell(self, fact):
        self.history, events = refereed(self.history, fact)
        self.events += events
        if revision := revised_deal(self.state):
            assert not isinstance(fact, f.Redealt), "a revision must settle the matter"
            self.tell(revision)

    def turn(self, plot=None, name=None, stones=3):
        self.tell(roll("white white white"))
        for count in range(len(self.state.house(plot).stones) + 1, stones + 1) if plot else ():
            self.see(plot, CARDS[name].stones[:count])

    def see(self, plot, pieces):
        seen = f.HouseSeen(plot, tuple(Stone("red", piece) for piece in pieces))
        self.tell(replace(seen, doubtful=deal_in_doubt(self.state, plot)))

    def told(self, kind):
        return [event for event in self.events if isinstance(event, kind)]


@pytest.mark.parametrize("missed", [(0, 1), (2, 3), (4, 5), (0,), (1,), (3,), (0, 1, 2, 3)], ids=str)
def test_children_who_keep_their_own_deal_get_it_back(missed):
    table = Table(*(name for index, name in enumerate(OPENING) if index not in missed))
    for plot in (1, 3, 5, 2, 4, 6):
        table.turn(plot, OPENING[plot - 1])
    assert table.deal == TRUE_DEAL
    assert sorted(table.told(e.HouseCompleted), key=lambda done: done.plot) == [
        e.HouseCompleted(plot, owner) for plot, (owner, _) in TRUE_DEAL.items()
    ]
    assert table.told(e.Slipped) == []


def test_the_voice_takes_the_blame_and_asks_for_the_card():
    table = Table(*OPENING[2:])
    table.turn(1, "barn", stones=2)
    assert table.deal == TRUE_DEAL | {1: (1, None), 2: (1, None)}
    assert [cue.name for cue in reactions(table.events[-2:], table.state)] == ["deal_revised", "card_missing"]
    table.tell(f.CardShown(("gate",)))
    table.tell(f.CardShown(("barn",)))
    assert table.told(e.CardGiven)[-2:] == [e.CardGiven(1, 2, "gate"), e.CardGiven(1, 1, "barn")]


def test_children_who_follow_the_voice_own_the_plots_that_they_build_on():
    table = Table(*OPENING[2:])
    for plot, name in ((5, "gate"), (1, "tower"), (3, "mill")):
        table.turn(plot, name)
    assert table.deal == {
        1: (2, "tower"),
        2: (2, "bridge"),
        3: (3, "mill"),
        4: (3, "well"),
        5: (1, "gate"),
        6: (1, None),
    }
    assert table.told(e.Slipped) == []


def test_a_child_may_build_each_card_on_the_other_plot():
    table = Table(*OPENING)
    table.turn(1, "barn", stones=2)
    assert table.deal == TRUE_DEAL | {1: (1, "barn"), 2: (1, "gate")}
    assert table.state.house(1).slips == ()


def two_children_done():
    """The first child has taken the chapel unseen, and has begun it. The second is due a card."""
    table = Table(*OPENING)
    for plot in (1, 2, 3, 4):
        table.tell(f.HouseCorrected(plot, True))
    table.turn(7, "chapel", stones=1)
    return table


@pytest.mark.parametrize("shower", ["known", "guessed"])
def test_the_next_card_does_not_land_on_the_plot_of_a_missed_one(shower):
    table = two_children_done()
    shown = f.CardShown(("dome",))
    table.tell(replace(shown, shown_by=2 if shower == "known" else likely_shower(shown, table.state)))
    assert table.events[-1] == e.CardGiven(2, 8, "dome")


def test_a_card_that_did_land_there_moves_on():
    table = two_children_done()
    table.tell(f.CardShown(("dome",)))
    table.turn(8, "dome", stones=2)
    assert table.deal == TRUE_DEAL | {7: (1, None), 8: (2, "dome")}
    assert table.told(e.Slipped) == []


@pytest.mark.parametrize("cards", [OPENING, OPENING[:4]], ids=["all seen", "the last two missed"])
def test_one_slip_revises_nothing(cards):
    table = Table(*cards)
    table.turn(1, "gate", stones=2)
    table.see(1, [*CARDS["gate"].stones[:2], Piece("arch", 0, 2, 1, 1)])
    assert table.told(e.DealRevised) == []


def test_a_whole_deal_is_not_in_doubt_and_a_gift_does_not_change_it():
    table = Table(*OPENING)
    table.turn(3, "tower")
    assert table.deal == TRUE_DEAL
    assert not any(deal_in_doubt(table.state, plot) for plot in TRUE_DEAL)


def test_doubt_ends_once_the_deal_is_borne_out():
    table = Table(*OPENING[2:])
    table.turn()
    assert all(deal_in_doubt(table.state, plot) for plot in TRUE_DEAL)
    table.turn(3, "tower")
    table.turn(5, "mill")
    assert [plot for plot in TRUE_DEAL if deal_in_doubt(table.state, plot)] == [1, 2]


@pytest.mark.parametrize("deal", [(13, 1, None), (1, 9, None), (1, 1, "unknown"), (1, 1, "barn"), (1, None, "gate")])
def test_an_impossible_deal_changes_nothing(deal):
    history = Table(*OPENING).history
    assert history.after(f.Redealt((f.Deal(*deal),)))[0].state == history.state
