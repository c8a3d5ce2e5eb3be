"""Fits the referee to simulated games: python -m companion.lab.fitting [--games N] [--out models/referee.json]

Each game moves the chances up the gradient of the truth's log-probability. Further games then show how often a claim is
true, and each threshold is put where speaking does as much harm as silence.
"""

import argparse
import json
from collections.abc import Sequence
from dataclasses import asdict, fields
from pathlib import Path

import numpy as np

from companion.lab.fitting.claims import Claim, claims_in
from companion.lab.fitting.dual import Dual, Gradient, gradient_of
from companion.referee.chances import FILE, FORMAT, Chances, chances

FIRST_SEED = 100_000
"""Tests play lower ones."""
HARMS = {
    "to_name": (2.5, ("roller",)),
    "to_give_name": (9, ("roller",)),
    "to_correct": (6, ("roller", "builder")),
    "to_reproach": (3, ("slip",)),
}
"""How much worse it is to say a wrong thing than to leave a right one unsaid, and of which claims. A slip's follows
from the targets for a game: 0.1 unjust reproaches, and 0.3 missed slips."""
STEP = 0.5
PRIOR_SPREAD = 0.7
"""In log-odds. A chance of which the games say little stays near its first estimate."""
TRUST = 0.25
"""How far a chance goes from its first estimate to the simulator's optimum. Going all the way bettered the simulated
games, but halved the slips caught in filmed ones."""
LEAST_CHANCE = 1e-3
"""No story may hold the truth, as when a child has not been found yet."""
ESTIMATES = {name: value for name, value in asdict(Chances()).items() if name not in HARMS and value < 1}


def _logit(chance: Gradient) -> Gradient:
    return np.asarray(np.log(chance / (1 - chance)))


def _expit(odds: Gradient) -> Gradient:
    return np.asarray(1 / (1 + np.exp(-odds)))


def fit_chances(seeds: range) -> dict[str, float]:
    """AdaGrad, averaged over the second half of the games."""
    first = _logit(np.array(list(ESTIMATES.values())))
    odds, squares, visited = first.copy(), np.ones(len(first)), []
    for seed in seeds:
        for name, value, unit in zip(ESTIMATES, _expit(odds).tolist(), np.eye(len(odds)), strict=True):
            setattr(chances, name, Dual.of(value, unit * value * (1 - value)))
        slope = (first - odds) / PRIOR_SPREAD**2 / len(seeds)
        for claim in claims_in(seed):
            slope += gradient_of(claim.of_truth) / (float(claim.of_truth) + LEAST_CHANCE)
        squares += slope**2
        odds = odds + STEP * slope / np.sqrt(squares)
        visited.append(odds)
    fitted = _expit(first + TRUST * (np.mean(visited[len(visited) // 2 :], axis=0) - first))
    return {name: float(f"{value:.3g}") for name, value in zip(ESTIMATES, fitted, strict=True)}


def fit_threshold(claims: Sequence[Claim], harm: float) -> float:
    """Platt's scaling, by Newton's method, which begins with the claims' being honest."""
    odds = _logit(np.clip([claim.chance for claim in claims], LEAST_CHANCE, 1 - LEAST_CHANCE))
    inputs, true = np.column_stack([odds, np.ones(len(odds))]), np.array([claim.true for claim in claims])
    weights = honest = np.array([1.0, 0.0])
    for _ in range(20):
        scaled = _expit(inputs @ weights)
        curvature = inputs.T @ (inputs * (scaled * (1 - scaled))[:, None]) + np.eye(2) / PRIOR_SPREAD**2
        slope = inputs.T @ (true - scaled) + (honest - weights) / PRIOR_SPREAD**2
        weights = weights + np.linalg.solve(curvature, slope) / 2
    return round(float(_expit((np.log(harm) - weights[1]) / weights[0])), 3)


def honesty(claims: Sequence[Claim]) -> str:
    rows = []
    for least, most in ((0.5, 0.7), (0.7, 0.9), (0.9, 0.99), (0.99, 1.1)):
        if made := [claim for claim in claims if least <= claim.chance < most]:
            sure, true = np.mean([(claim.chance, claim.true) for claim in made], axis=0)
            rows.append(f"{len(made)} claims from {least:.0%} up: {sure:.1%} sure, {true:.1%} true")
    loss = -np.mean(np.log([claim.of_truth + LEAST_CHANCE for claim in claims]))
    return "\n".join([*rows, f"log loss {loss:.4f}"])


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m companion.lab.fitting", description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="to fit the chances on; half as many more follow")
    parser.add_argument("--out", type=Path, default=FILE)
    options = parser.parse_args(arguments)
    if options.games < 2 or not options.out.parent.is_dir():
        parser.error("--games must be at least 2, and --out must lie in a folder that exists.")
    for field in fields(Chances):
        setattr(chances, field.name, field.default)
    seeds = range(FIRST_SEED, FIRST_SEED + options.games * 3 // 2)
    fitted = fit_chances(seeds[: options.games])
    vars(chances).update(fitted)
    claims = [claim for seed in seeds[options.games :] for claim in claims_in(seed)]
    for name, (harm, about) in HARMS.items():
        fitted[name] = fit_threshold([claim for claim in claims if claim.about in about], harm)
    options.out.write_text(json.dumps({"format": FORMAT, "games": options.games, "chances": fitted}, indent=1) + "\n")
    print(honesty(claims))


if __name__ == "__main__":
    main()
