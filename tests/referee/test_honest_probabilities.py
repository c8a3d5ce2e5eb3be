"""The stories' probabilities mean what they say, in unruly games on a bare table that nobody set up."""

from functools import cache

import pytest

from companion.lab.fitting.claims import claims_in

SEEDS = range(100, 130)
CHANCE_SLACK = 0.015
"""A share of some hundred claims differs from its probability by about this much."""


@cache
def claims():
    return [claim for seed in SEEDS for claim in claims_in(seed)]


@pytest.mark.parametrize("about", ["roller", "builder"])
@pytest.mark.parametrize(("least", "fewest"), [(0.5, 600), (0.9, 500), (0.99, 200)])
def test_claims_are_as_often_true_as_they_are_sure(about, least, fewest):
    made = [(claim.chance, claim.true) for claim in claims() if claim.about == about and claim.chance >= least]
    sure, true = (sum(column) / len(made) for column in zip(*made, strict=True))
    assert len(made) >= fewest and true >= sure - CHANCE_SLACK
