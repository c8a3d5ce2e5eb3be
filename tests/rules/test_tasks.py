"""What the game waits for, and what it hints at."""

from dataclasses import replace

import pytest

from companion.rules import facts as f
from companion.rules.box import Stock
from companion.rules.houses import Stone
from companion.rules.supply import Choice, hint
from companion.rules.tasks import awaited
from tests.rules.playing import (
    BEGUN,
    BRICK,
    ONE_DONE,
    PLAIN,
    ROOF,
    SYMBOL,
    dealt,
    hut,
    huts,
    play,
    roll,
)


@pytest.mark.parametrize(
    ("setup", "facts", "action", "player"),
    [
        ({}, [], "roll", 1),
        ({}, [roll("blue red red")], "show_blue", 1),
        ({}, [roll("blue red red"), PLAIN], "build_tower", 1),
        ({}, [*BEGUN, roll("blue red red"), SYMBOL, f.TowerSeen(1)], "topple", 1),
        ({}, [roll("blue red red"), f.TowerSeen(1)], "take_stones", 1),
        ({}, [roll("red red red"), hut(1, "yellow")], "mend", 1),
        ({}, [f.SupplySeen((Stock("yellow", "brick", 3),)), roll("red red red")], "roll", 2),
        (
            {},
            [roll("red red red"), f.HouseSeen(1, (Stone("red", BRICK), Stone("red", replace(ROOF, y=0), True)))],
            "put_on",
            1,
        ),
        ({}, ONE_DONE, "show_card", 1),
        ({}, [f.TowerSeen(12)], "answer", 0),
        ({"players": 3, "game": 2}, [roll("0")], "roll", 1),
    ],
)
def test_what_the_game_waits_for(setup, facts, action, player):
    task = awaited(play(dealt(**setup), *facts)[0].state)
    assert (task.action, task.player) == (action, player)


def test_with_no_card_left_a_child_helps():
    task = awaited(play(dealt(box=huts(4)), *ONE_DONE, roll("red red red"), roll("red red red"))[0].state)
    assert (task.action, task.player, task.helping) == ("take_stones", 1, True)


@pytest.mark.parametrize(
    ("supply", "choice"),
    [
        (None, None),
        ((Stock("red", "brick", 1), Stock("red", "triangle", 1)), Choice("red", "brick", 1)),
        ((Stock("yellow", "brick", 1), Stock("red", "triangle", 1)), Choice("red", "triangle", 1)),
        ((Stock("red", "cube", 5),), None),
    ],
)
def test_a_hint_names_only_a_stone_that_is_there(supply, choice):
    seen = [] if supply is None else [f.SupplySeen(supply)]
    assert hint(play(dealt(), *seen, roll("red orange orange"))[0].state) == choice
