"""Short ways to write down a game."""

from companion.referee.conclusions import conclusions
from companion.referee.shown_cards import dealt as dealt_by_referee
from companion.rules.box import Box, Card, Piece
from companion.rules.facts import BlueShown, CardShown, HouseSeen, Rolled, SheetsSeen
from companion.rules.history import History
from companion.rules.houses import Stone
from companion.rules.state import Setup

BRICK, ROOF = Piece("brick", 0, 0, 2, 1), Piece("triangle", 0, 1, 2, 1)
CUBE = Piece("cube", 0, 0, 1, 1)
ALL_SHEETS = SheetsSeen(("meadow", "kobold", *map(str, range(1, 13))))


def huts(count, **box):
    """A box whose cards are each a brick with a roof."""
    return Box(tuple(Card(f"c{n}", (BRICK, ROOF)) for n in range(1, count + 1)), **box)


def roll(dice, amends=False, by=None, **more):
    return Rolled(tuple(dice.split()), amends, by, **more)


def hut(plot, colours="", fresh=True, **more):
    """The plot with a brick of the first colour and a roof of the second."""
    return HouseSeen(plot, tuple(map(Stone, colours.split(), (BRICK, ROOF))), fresh, **more)


def row(plot, colours, fresh=True):
    return HouseSeen(plot, tuple(Stone(c, Piece("cube", x, 0, 1, 1)) for x, c in enumerate(colours.split())), fresh)


def dealt(players=2, game=1, side="exact", box=None, **more):
    """A game in which every dwarf has two cards, and nobody has rolled."""
    setup = Setup(players, game, side, huts(12) if box is None else box, **more)
    dwarves = players - (game == 2)
    return History.of(setup, [ALL_SHEETS, *(CardShown((f"c{n}",)) for n in range(1, 2 * dwarves + 1))])


def play(history, *facts):
    """Returns the history, and the events of the last fact."""
    events = ()
    for fact in facts:
        history, events = history.after(fact)
    return history, list(events)


def refereed(history, *facts):
    """The same, with all that the referee makes of each fact alone."""
    events = []
    for seen in facts:
        now, events = [history], []
        for fact in dealt_by_referee(seen, lambda now=now: now[0].state) if isinstance(seen, CardShown) else [seen]:
            todo = [fact]
            while todo:
                now[0], more = now[0].after(todo[0])
                events, todo = events + list(more), conclusions(now[0].state)
        history = now[0]
    return history, events


SYMBOL, PLAIN = BlueShown(True), BlueShown(False)
BEGUN = [roll("red red red"), hut(1, "red"), roll("red red red"), hut(3, "red")]
"""Both dwarves have begun a house; it is the first one's turn."""
ONE_DONE = [
    roll("red red red"),
    hut(1, "red red"),
    hut(2, "red"),
    roll("red red red"),
    roll("red red red"),
    hut(2, "red red"),
]
"""The first dwarf has just finished both houses."""
