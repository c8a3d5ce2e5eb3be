"""Remembers every stone and die on the table. Hidden is not gone, and what has not changed has not moved."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.geometry.rects import Floats, Rect, area, around, common, holds, overlap
from companion.perception.detection import Detection
from companion.perception.recogniser import SURE_SCORE
from companion.world.watcher import Changes

SAME_PLACE = 0.55
NEW_SCORE = 0.3
"""Where the picture has changed, less is enough: something must have come."""
OVERLOOKED_SCORE = 0.62
BESIDE_ARM_SCORE = 0.78


@dataclass(eq=False)
class Kept:
    """`arrived` is set if it was seen to come, not just noticed; `in_play` if that was after the first roll."""

    detection: Detection
    arrived: bool
    in_play: bool
    tumbled: bool = False
    weight: float = 0.0
    misses: int = 0
    tries: int = 0

    def __post_init__(self) -> None:
        self.weight = _worth(self.detection)

    def confirm(self, detection: Detection) -> None:
        """Every look has a vote, but one at the whole stone far outweighs one at a corner of it."""
        old, share = self.detection, _worth(detection) / (_worth(detection) + self.weight)
        x0, y0, x1, y1 = np.add(np.multiply(old.box, 1 - share), np.multiply(detection.box, share)).tolist()
        colour = detection if share > 0.5 or (detection.colour_clear and not old.colour_clear) else old
        odds = old.odds * (1 - share) + detection.odds * share
        self.detection = replace(
            colour, box=(x0, y0, x1, y1), odds=odds, mask=detection.mask, score=max(old.score, detection.score)
        )
        self.weight, self.misses = self.weight + _worth(detection), 0


def _worth(detection: Detection) -> float:
    return float(detection.score * detection.mask.mean()) ** 5 + 1e-9


def _share(cells: NDArray[np.float32], weights: NDArray[np.float32]) -> float:
    return float((cells * weights).sum() / max(weights.sum(), 1e-6))


def _hidden_by(detections: Sequence[Detection], box: Rect) -> NDArray[np.float32]:
    masks = [detection.sight_of(box) for detection in detections if area(common(detection.box, box))]
    return np.asarray(np.minimum(1.3 * sum(masks, np.zeros((8, 8), np.float32)), 1), np.float32)


@dataclass(frozen=True, eq=False)
class Look:
    """One reading of a region. With `wary`, an arm is near, and so nothing may be taken for gone."""

    region: Rect
    detections: Sequence[Detection]
    changes: Changes
    wary: bool
    in_play: bool
    still_shows: Callable[[Detection], bool]
    """Whether a stone's colour is still where it stood."""


class Memory:
    def __init__(self) -> None:
        self.kept: list[Kept] = []

    def update(self, look: Look) -> tuple[list[Kept], list[Kept]]:
        """Returns what came and what went."""
        pairs = sorted(
            (-fit, i, j)
            for i, kept in enumerate(self.kept)
            if area(common(kept.detection.box, look.region))
            for j, detection in enumerate(look.detections)
            if (fit := overlap(kept.detection.box, detection.box)) >= SAME_PLACE
        )
        found_again: set[Kept] = set()
        known: set[int] = set()
        for _, i, j in pairs:
            kept, detection = self.kept[i], look.detections[j]
            if kept not in found_again and j not in known and self._same(kept, detection, look):
                found_again.add(kept)
                known.add(j)
        in_sight = [
            detection for j, detection in enumerate(look.detections) if j in known or detection.score >= SURE_SCORE
        ]
        went = [
            kept
            for kept in self.kept
            if kept not in found_again and holds(look.region, kept.detection.centre) and _gone(kept, in_sight, look)
        ]
        self.kept = [kept for kept in self.kept if kept not in went]
        came = []
        for j, detection in enumerate(look.detections):
            if j not in known and (newcomer := self._newcomer(detection, look)):
                came.append(newcomer)
                self.kept.append(newcomer)
        return came, went

    def warp(self, motion: Floats) -> None:
        """Follows a knocked camera."""
        for kept in self.kept:
            corners = cv2.perspectiveTransform(np.reshape(kept.detection.box, (1, 2, 2)).astype(np.float64), motion)[0]
            kept.detection = replace(kept.detection, box=around(np.asarray(corners, np.float64)))

    @staticmethod
    def _same(kept: Kept, detection: Detection, look: Look) -> bool:
        old = kept.detection
        changed = _share(look.changes.sample(look.changes.changed, detection.box), detection.sight_of(detection.box))
        if old.is_die or detection.is_die:
            if changed > 0.2 and not (old.top == detection.top and overlap(old.box, detection.box) > 0.85):
                return False
            if detection.is_die and old.top == "unsure":
                kept.detection = detection
            return True
        if changed > 0.55 and (
            old.colour != detection.colour or (old.kind != detection.kind and detection.odds.max() > 0.85)
        ):
            return False
        kept.confirm(detection)
        return True

    def _newcomer(self, detection: Detection, look: Look) -> Kept | None:
        changes, sight = look.changes, detection.sight_of(detection.box)
        if _share(changes.sample(changes.covered, detection.box), sight) > 0.5:
            return None
        if look.wary and detection.score < BESIDE_ARM_SCORE:
            return None
        taken = _share(_hidden_by([kept.detection for kept in self.kept], detection.box), sight**2)
        if _share(changes.sample(changes.changed, detection.box), sight) > 0.35:
            return (
                Kept(detection, True, look.in_play)
                if detection.score >= (SURE_SCORE if taken > 0.5 else NEW_SCORE)
                else None
            )
        first_look = changes.sample(changes.unknown, detection.box).mean() > 0.3
        if detection.score >= (SURE_SCORE if first_look else OVERLOOKED_SCORE) and taken < (0.9 if first_look else 0.7):
            return Kept(detection, False, look.in_play)
        return None


def _takes_its_place(detection: Detection, old: Detection) -> bool:
    """The same place; or `old` was only the part of this stone that an arm left in sight."""
    within = detection.colour == old.colour and area(common(detection.box, old.box)) > 0.8 * area(old.box)
    return within or overlap(detection.box, old.box) > SAME_PLACE


def _gone(kept: Kept, in_sight: Sequence[Detection], look: Look) -> bool:
    old, changes = kept.detection, look.changes
    if old.is_die and any(detection.is_die and overlap(detection.box, old.box) > 0.3 for detection in in_sight):
        return True
    sight, arm = old.sight_of(old.box), changes.sample(changes.covered, old.box)
    if _share(arm, sight) > 0.3 or (look.wary and not old.is_die):
        return False
    if not kept.arrived and any(_takes_its_place(detection, old) for detection in in_sight):
        return True
    bare = sight * (1 - _hidden_by(in_sight, old.box))
    if bare.sum() < 0.2 * sight.sum():
        return old.is_die or any(_takes_its_place(detection, old) for detection in in_sight)
    changed = _share(changes.sample(changes.changed | changes.unknown, old.box), bare)
    if changed < 0.35:
        kept.misses += 1
        return kept.misses >= 2 and old.score < OVERLOOKED_SCORE and not kept.arrived
    return old.is_die or not look.still_shows(replace(old, mask=bare))
