import json
import random
import subprocess
import sys
from dataclasses import fields

import numpy as np
import pytest

from companion.lab.fitting.__main__ import fit_threshold
from companion.lab.fitting.claims import Claim
from companion.lab.fitting.dual import Dual, gradient_of
from companion.referee.chances import FILE, Chances


@pytest.mark.parametrize(
    "formula",
    [lambda a, b: 2 * a * b + 1, lambda a, b: (1 - a) / (b + a), lambda a, b: sum([a, b]) ** 2 - 1 / b + a**False],
)
def test_a_dual_number_carries_the_gradient(formula):
    at, steps = np.array([0.3, 0.6]), np.eye(2)
    slopes = [(formula(*(at + 1e-6 * step)) - formula(*at)) / 1e-6 for step in steps]
    assert gradient_of(formula(*map(Dual.of, at.tolist(), steps))) == pytest.approx(slopes, rel=1e-4)


@pytest.mark.parametrize(("overstated", "threshold"), [(1, 0.9), (4, 36 / 37)], ids=["honest", "too sure"])
def test_a_threshold_is_where_nine_claims_in_ten_are_true(overstated, threshold):
    rng = random.Random(0)
    odds = [np.exp(rng.uniform(-4, 4)) for _ in range(5000)]
    claims = [Claim("slip", overstated * o / (1 + overstated * o), rng.random() < o / (1 + o), 0) for o in odds]
    assert fit_threshold(claims, 9) == pytest.approx(threshold, abs=0.015)


def test_the_command_moves_the_chances_and_writes_what_is_shipped(tmp_path):
    command = [sys.executable, "-m", "companion.lab.fitting", "--games", "2", "--out", tmp_path / "fitted.json"]
    subprocess.run(command, check=True, capture_output=True)
    fitted, shipped = (json.loads(path.read_bytes())["chances"] for path in (tmp_path / "fitted.json", FILE))
    assert fitted.keys() == shipped.keys() <= {field.name for field in fields(Chances)}
    assert all(0 < chance < 1 for chance in fitted.values()) and Chances(**fitted).slips != Chances().slips
