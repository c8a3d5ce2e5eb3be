"""Puts the memory of a changed house right. A cube set on one of its own colour must not turn both into a brick."""

from collections.abc import Mapping, Sequence

import numpy as np

from companion.referee.memory import Kept
from companion.referee.watcher import Changes
from companion.vision.eye import Eye
from companion.vision.placing import Placed
from companion.vision.rereading import reread
from companion.vision.things import Picture, Thing, around
from companion.vision.view import View

LEAST_LIKELIHOOD = 0.3
"""A reading that needs a stone less likely than this has not understood the house, and changes nothing."""


def worth_a_look(before: Sequence[Placed], now: Sequence[Placed]) -> bool:
    """Not for a passing shadow: each look is a chance to spoil what was read well."""

    def structure(stones: Sequence[Placed]) -> list[tuple[str, str, float, float]]:
        return sorted((stone.thing.colour, stone.thing.kind, stone.level, stone.h) for stone in stones)

    return bool(now) and (structure(before) != structure(now) or any(stone.thing.contested for stone in now))


def unchanged(stones: Sequence[Placed], changes: Changes, view: View) -> list[Placed]:
    """Those whose front, near the foot, looks as it did. Their tops may have been built on."""
    assert view.survey
    camera, cube = view.survey.camera, view.cube_mm

    def share_changed(stone: Placed) -> float:
        x, y = np.array([stone.x, stone.y]) * (1 - 0.5 * cube / max(np.hypot(stone.x, stone.y), cube))
        patch = np.array([x, y, (stone.level + 0.4) * cube]) + np.outer([-0.2, 0.2], (cube, 0, cube))
        return float(changes.sample(changes.changed, around(camera.project(patch))).mean())

    return [stone for stone in stones if not stone.thing.contested and share_changed(stone) < 0.3]


def second_look(
    eye: Eye,
    picture: Picture,
    view: View,
    placed: Mapping[Kept, Placed],
    house: Sequence[Placed],
    settled: Sequence[Placed],
) -> tuple[list[Thing], list[Kept]]:
    """Returns the stones that the memory lacks, and those that it holds wrongly. The others' shapes are updated."""
    read = {stone.thing.box: stone for stone in reread(eye, picture, view, list(placed.values()), house, settled)}
    known = {stone.thing.box for stone in placed.values()}
    if any(stone.thing.score < LEAST_LIKELIHOOD for box, stone in read.items() if box not in known):
        return [], []
    wrong = []
    for kept, stone in placed.items():
        again = read.pop(kept.thing.box, None)
        if again is None:
            wrong.append(kept)
        elif again is not stone:
            kept.thing = again.thing
    return [stone.thing for stone in read.values()], wrong
