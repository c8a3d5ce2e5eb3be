"""A second-hand box lacks stones, and nobody has said so."""

from collections import Counter
from dataclasses import replace

import pytest

from companion.lab.evidence.bare_children import BareChildren, photographed
from companion.lab.evidence.tally import tally
from companion.rules.box import Counts, Learned, Stock
from companion.world.observation import TowerView
from tests.referee.bare import BareTable
from tests.rules.playing import huts


def counted(blue, others, last_game=None):
    table = BareTable(2, players=2, box=replace(photographed(huts(12)), learned=Learned(counts=last_game)))
    table.see(supply=(Stock("blue", "cube", blue), Stock("red", "brick", others)))
    table.deal()
    for child in (1, 2):
        table.throw("red red red", by=child)
    return table


@pytest.mark.parametrize(
    ("blue", "others", "told"),
    [
        pytest.param(12, 40, [], id="whole"),
        pytest.param(11, 37, [], id="a few may lie hidden"),
        pytest.param(10, 40, [(None, 10)], id="blue ones are lost"),
        pytest.param(10, 33, [(33, 10)], id="both kinds"),
        pytest.param(5, 20, [], id="half of the table is out of the picture"),
    ],
)
def test_what_is_counted(blue, others, told):
    table = counted(blue, others)
    assert [(line["stones"], line["blue_stones"]) for line in table.lines if line["event"] == "stones_lacking"] == told


@pytest.mark.parametrize(("last_time", "now", "believed"), [(11, 11, 11), (12, 11, 12), (11, 12, 12)])
def test_one_blue_stone_is_lost_if_the_last_game_lacked_it_too(last_time, now, believed):
    assert counted(now, 40, Counts(40, last_time, 3)).state.setup.box.blue_stones == believed


def test_a_lost_die_is_not_asked_for_in_the_next_game_and_counts_again_once_it_is_back():
    table = BareTable(
        2, players=2, box=replace(photographed(huts(12)), learned=Learned(counts=Counts(40, 12, 2)))
    ).deal()
    table.throw("red yellow", by=1)
    table.throw("red red purple", by=2)
    assert list(map(len, table.heard("roll", "dice"))) == [2, 3] and not table.heard("notice", "what")


def test_the_count_is_said_once():
    table = counted(10, 33)
    table.throw("red red red", by=1)
    table.see(40)
    assert [table.said.count(text) for text in ("I count 33 building stones", "I count ten blue stones")] == [1, 1]


def test_a_count_is_given_up_when_a_stone_comes_from_out_of_sight():
    table = counted(10, 40)
    table.throw("blue red red", by=1)
    table.see(6, tower=TowerView(1, 1))
    assert (table.state.tower, table.state.setup.box.blue_stones) == (1, 12)


OVERLOOKED = pytest.mark.xfail(strict=True, reason="a blue stone is overlooked at first, so the count is given up")


@pytest.mark.parametrize("seed", [pytest.param(seed, marks=[OVERLOOKED] * (seed == 5)) for seed in range(8)])
def test_a_game_with_ten_blue_stones_and_33_others_and_two_dice_ends_on_time(seed):
    children = BareChildren(seed, auto=True)
    children.colour_dice = 2
    children.blue, children.supply = children.blue[:10], Counter(list(children.supply.elements())[:33])
    children.frame = children.game.observe
    children.play()
    assert tally(children)["right_ends"]
    assert children.game.referee.counts(children.game.state).colour_dice == 2
