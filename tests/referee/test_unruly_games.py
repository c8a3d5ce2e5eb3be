from collections import Counter
from dataclasses import dataclass
from functools import cache

import pytest

from companion.lab.evidence.children import Children

SEEDS = range(200)
MOST_MISGIVEN_ROLLS = 0.025
"""Of the rolls announced. A mistaken arm, or an unknown one out of turn, always costs a roll."""
FEWEST_ROLLS_HEARD = 0.95
"""Of the children's rolls: those announced for the right child."""
MOST_FALSE_SLIPS = 3
"""In all the games together."""
FEWEST_TRUE_SLIPS = 135
"""So that silence does not pass."""
ENDS_WITHIN_S = 10
LAST_STONE_MISSED = "a tower stone is not seen, and no later turn's stone comes to make up for it"
SUPPLY_SEEMS_EMPTY = "the last loose stone is not seen, so the game ends one stone early"
KNOWN_FAULTS = {
    37: LAST_STONE_MISSED,
    43: LAST_STONE_MISSED,
    50: LAST_STONE_MISSED,
    66: LAST_STONE_MISSED,
    69: "a stone that is never seen sends later cards astray, so the game asks whether it is over",
    76: SUPPLY_SEEMS_EMPTY,
    85: SUPPLY_SEEMS_EMPTY,
    161: LAST_STONE_MISSED,
    170: LAST_STONE_MISSED,
}


@dataclass(frozen=True)
class Result:
    truth: dict
    belief: dict
    ends_after_s: list
    counts: Counter


@cache
def played(seed):
    children = Children(seed)
    children.play()
    state, rolls, slips = children.game.state, children.rolls_heard(), children.slips_heard()
    return Result(
        {"winner": children.winner, "tower": children.tower},
        {"winner": state.winner, "tower": state.tower},
        [line["t"] - children.ended_at for line in children.lines if line["event"] == "game_over"],
        Counter(
            rolls=sum(player is not None for _, player in children.throws),
            right_rolls=rolls.count(True),
            misgiven_rolls=rolls.count(False),
            true_slips=slips.count(True),
            false_slips=slips.count(False),
        ),
    )


def case(seed):
    cause = KNOWN_FAULTS.get(seed)
    return pytest.param(
        seed, marks=pytest.mark.xfail(reason=cause, raises=AssertionError, strict=True) if cause else ()
    )


@pytest.mark.parametrize("seed", [case(seed) for seed in SEEDS])
def test_an_unruly_game_ends_at_its_end_with_its_winner_and_tower(seed):
    result = played(seed)
    assert result.truth["winner"] is not None
    assert result.belief == result.truth
    (delay,) = result.ends_after_s
    assert 0 < delay <= ENDS_WITHIN_S


def test_rolls_go_to_the_right_child_and_lawful_stones_stay():
    total = sum((played(seed).counts for seed in SEEDS), Counter())
    assert total["misgiven_rolls"] <= MOST_MISGIVEN_ROLLS * (total["right_rolls"] + total["misgiven_rolls"]), total
    assert total["right_rolls"] >= FEWEST_ROLLS_HEARD * total["rolls"], total
    assert total["false_slips"] <= MOST_FALSE_SLIPS, [seed for seed in SEEDS if played(seed).counts["false_slips"]]
    assert total["true_slips"] >= FEWEST_TRUE_SLIPS, total
