"""Whole games with the camera's measured misses. On the bare table nobody has set the game up."""

from collections import Counter
from functools import cache

import pytest

from companion.lab.evidence.bare_children import BareChildren
from companion.lab.evidence.children import Children
from companion.lab.evidence.tally import BAD, GOOD, tally

QUICK, ALL = range(24), range(100)
SCORES = {
    ("bare", 24): (575, 31, 22, 5, 1, 1),
    ("bare", 100): (2378, 126, 93, 33, 11, 5),
    ("sheets", 24): (503, 20, 24, 29, 0, 0),
    ("sheets", 100): (2329, 113, 98, 66, 6, 2),
}
"""What these games came to, in GOOD and BAD. A change may better it, and then stores the new score."""
LOW, EARLY, ENDLESS = (
    "the tower is counted one too low",
    "the last stone is overlooked in the supply, so the end comes early",
    "blue stones are missed, so the game does not end in time",
)
KNOWN_FAULTS = {
    **{("bare", seed): LOW for seed in (23, 71)},
    **{("bare", seed): EARLY for seed in (34, 38, 70)},
    **{("bare", seed): ENDLESS for seed in (18, 29)},
    ("sheets", 89): LOW,
    ("sheets", 40): EARLY,
}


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
    total = sum((played(table, seed) for seed in seeds), Counter())
    stored = dict(zip((*GOOD, *BAD), SCORES[table, len(seeds)], strict=True))
    assert all(total[name] >= stored[name] for name in GOOD), total
    assert all(total[name] <= stored[name] for name in BAD), total
