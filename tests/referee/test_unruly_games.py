"""Whole games with the camera's measured misses. On the bare table nobody has set the game up."""

from collections import Counter
from functools import cache

import pytest

from companion.lab.evidence.bare_children import BareChildren
from companion.lab.evidence.children import Children
from companion.lab.evidence.tally import BAD, GOOD, tally

QUICK, ALL = range(24), range(100)
SCORES = {}
"""What these games came to. A change may better it, and then stores the new score."""
KNOWN_FAULTS = {}


@cache
def played(table, seed):
    children = BareChildren(seed, auto=True) if table == "bare" else Children(seed)
    children.frame = children.game.observe
    children.play()
    return tally(children)


def case(table, seed):
    cause = KNOWN_FAULTS.get((table, seed))
    marks = [pytest.mark.xfail(reason=cause, raises=AssertionError, strict=True)] if cause else []
    return pytest.param(table, seed, marks=marks + [pytest.mark.slow] * (seed not in QUICK))


@pytest.mark.parametrize(("table", "seed"), [case(table, seed) for table in ("bare", "sheets") for seed in ALL])
def test_an_unruly_game_ends_at_its_end_with_its_winner_and_tower(table, seed):
    assert played(table, seed)["right_ends"]


@pytest.mark.parametrize("table", ["bare", "sheets"])
@pytest.mark.parametrize("seeds", [QUICK, pytest.param(ALL, marks=pytest.mark.slow)], ids=len)
def test_the_stored_score_holds(table, seeds):
    total, stored = sum((played(table, seed) for seed in seeds), Counter()), SCORES[table, len(seeds)]
    assert all(total[name] >= stored[name] for name in GOOD), total
    assert all(total[name] <= stored[name] for name in BAD), total
