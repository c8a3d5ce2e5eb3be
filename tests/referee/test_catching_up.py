import re

import pytest

from companion.referee.catching_up import missed_building
from companion.rules.box import Piece
from companion.rules.facts import BlueShown, HouseSeen, Rolled, SheetsSeen
from companion.rules.history import History
from companion.rules.houses import Stone
from companion.rules.state import Setup
from companion.world.observation import HouseView, Observation
from tests.referee.bare import BareTable

SHEETS = ("meadow", "kobold", "1", "2", "3", "4")
HOUSE = tuple(Stone(colour, Piece("cube", 0, y, 1, 1)) for y, colour in enumerate(("red", "yellow", "purple")))


@pytest.mark.parametrize(("standing", "booked"), [(0, 0), (1, 0), (2, 2)])
def test_a_house_that_mostly_stands_after_a_gap_is_not_the_topple_that_was_owed(standing, booked):
    facts = [SheetsSeen(SHEETS), HouseSeen(1, HOUSE, fresh=False), Rolled(("blue", "red", "red")), BlueShown(True)]
    state = History.of(Setup(2, side="free"), facts).state
    seen = Observation(0, SHEETS, houses={1: HouseView(HOUSE[:standing], 0)})
    assert [len(fact.stones) for fact in missed_building(seen, lambda: state)] == [booked]


def test_after_a_gap_nobody_is_named_or_blamed_until_a_thrower_has_been_seen():
    table = BareTable(4, players=4, names=("Mia", "Ben", "Ida", "Tom")).deal()
    for child in (1, 2, 3, 4):
        table.throw("red red red", by=child)
    table.restart(table.game.history.facts)
    table.game.catch_up()
    table.see(8)
    for _ in range(2):
        table.throw("yellow yellow yellow")
        assert not re.search("Mia|Ben|Ida|Tom", table.hears(30))
    table.throw("red red red", by=2)
    assert table.heard("roll", "player")[-1] == 2 and not table.heard("extra_throw", "player")


@pytest.mark.parametrize("child", [1, 2, 3, 4])
def test_the_first_throw_after_a_gap_counts_though_that_child_seems_to_have_had_the_last(child):
    table = BareTable(4, players=4).deal()
    for before in (1, 2, 3, 4, *range(1, child + 1)):
        table.throw("red red red", by=before)
    table.restart(table.game.history.facts)
    table.game.catch_up()
    table.see(8)
    table.throw("yellow yellow yellow", by=child)
    assert table.heard("roll", "player") == [child] and not table.heard("extra_throw", "player")
