"""Puts the memory of a changed house right. A cube set on one of its own colour must not turn both into a brick."""

from collections.abc import Mapping, Sequence

import numpy as np

from companion.geometry.rects import Picture, around
from companion.perception.detection import Detection
from companion.perception.placing import PlacedStone
from companion.perception.recogniser import Recogniser
from companion.perception.rereading import reread
from companion.perception.view import View
from companion.world.memory import Kept
from companion.world.watcher import Changes

LEAST_LIKELIHOOD = 0.3
"""A reading that needs a stone less likely than this has not understood the house, and changes nothing."""


def worth_a_look(before: Sequence[PlacedStone], now: Sequence[PlacedStone]) -> bool:
    """Not for a passing shadow: each look is a chance to spoil what was read well."""

    def structure(stones: Sequence[PlacedStone]) -> list[tuple[str, str, float, float]]:
        return sorted((stone.detection.colour, stone.detection.kind, stone.level, stone.h) for stone in stones)

    return bool(now) and (structure(before) != structure(now) or any(stone.detection.contested for stone in now))


def unchanged(stones: Sequence[PlacedStone], changes: Changes, view: View) -> list[PlacedStone]:
    """Those whose front, near the foot, looks as it did. Their tops may have been built on."""
    assert view.survey
    camera, cube = view.survey.camera, view.cube_mm

    def share_changed(stone: PlacedStone) -> float:
        x, y = np.array([stone.x, stone.y]) * (1 - 0.5 * cube / max(np.hypot(stone.x, stone.y), cube))
        patch = np.array([x, y, (stone.level + 0.4) * cube]) + np.outer([-0.2, 0.2], (cube, 0, cube))
        return float(changes.sample(changes.changed, around(camera.project(patch))).mean())

    return [stone for stone in stones if not stone.detection.contested and share_changed(stone) < 0.3]


def second_look(
    recogniser: Recogniser,
    picture: Picture,
    view: View,
    placed: Mapping[Kept, PlacedStone],
    house: Sequence[PlacedStone],
    settled: Sequence[PlacedStone],
) -> tuple[list[Detection], list[Kept]]:
    """Returns the stones that the memory lacks, and those that it holds wrongly. The others' shapes are updated."""
    read = {
        stone.detection.box: stone for stone in reread(recogniser, picture, view, list(placed.values()), house, settled)
    }
    known = {stone.detection.box for stone in placed.values()}
    if any(stone.detection.score < LEAST_LIKELIHOOD for box, stone in read.items() if box not in known):
        return [], []
    wrong = []
    for kept, stone in placed.items():
        again = read.pop(kept.detection.box, None)
        if again is None:
            wrong.append(kept)
        elif again is not stone:
            kept.detection = again.detection
    return [stone.detection for stone in read.values()], wrong
