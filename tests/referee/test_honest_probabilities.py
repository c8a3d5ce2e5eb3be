"""The stories' probabilities mean what they say, in unruly games on a bare table that nobody set up."""

from functools import cache

import pytest

from companion.lab.evidence.bare_children import BareChildren

SEEDS = range(100, 130)
CHANCE_SLACK = 0.02
"""A share of some hundred claims differs from its probability by about this much."""


class Asked(BareChildren):
    """After each throw: how sure the stories are of whose roll it is, and whether they are right."""

    def throw(self, player, tops, counts=True):
        before = self.game._referee._company.search
        super().throw(player, tops, counts)
        if (search := self.game._referee._company.search) is not before:
            roller, chance = search.likeliest(lambda each: each.story.number(each.story.roller))
            self.claims.append((chance, roller == (player if counts else None)))


@cache
def claims():
    every = []
    for seed in SEEDS:
        children = Asked(seed, auto=True)
        children.claims = every
        children.play()
    return every


@pytest.mark.parametrize(("least", "fewest"), [(0.5, 600), (0.9, 500), (0.99, 300)])
def test_claims_are_as_often_true_as_they_are_sure(least, fewest):
    made = [(chance, true) for chance, true in claims() if chance >= least]
    sure, true = (sum(column) / len(made) for column in zip(*made, strict=True))
    assert len(made) >= fewest and true >= sure - CHANCE_SLACK
