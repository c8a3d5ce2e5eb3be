"""Remembers every stone and die on the table. Hidden is not gone, and what has not changed has not moved."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.referee.watcher import Changes
from companion.vision.eye import SURE_SCORE
from companion.vision.things import Floats, Rect, Thing, area, around, common, holds, overlap

SAME_PLACE = 0.55
NEW_SCORE = 0.3
"""Where the picture has changed, less is enough: something must have come."""
OVERLOOKED_SCORE = 0.62
BESIDE_ARM_SCORE = 0.78


@dataclass(eq=False)
class Kept:
    """`arrived` is set if it was seen to come, not just noticed; `in_play` if that was after the first roll."""

    thing: Thing
    arrived: bool
    in_play: bool
    tumbled: bool = False
    weight: float = 0.0
    misses: int = 0
    tries: int = 0

    def __post_init__(self) -> None:
        self.weight = _worth(self.thing)

    def confirm(self, thing: Thing) -> None:
        """Every look has a vote, but one at the whole stone far outweighs one at a corner of it."""
        old, share = self.thing, _worth(thing) / (_worth(thing) + self.weight)
        x0, y0, x1, y1 = np.add(np.multiply(old.box, 1 - share), np.multiply(thing.box, share)).tolist()
        colour = thing if share > 0.5 or (thing.colour_clear and not old.colour_clear) else old
        odds = old.odds * (1 - share) + thing.odds * share
        self.thing = replace(
            colour, box=(x0, y0, x1, y1), odds=odds, mask=thing.mask, score=max(old.score, thing.score)
        )
        self.weight, self.misses = self.weight + _worth(thing), 0


def _worth(thing: Thing) -> float:
    return float(thing.score * thing.mask.mean()) ** 5 + 1e-9


def _share(cells: NDArray[np.float32], weights: NDArray[np.float32]) -> float:
    return float((cells * weights).sum() / max(weights.sum(), 1e-6))


def _hidden_by(things: Sequence[Thing], box: Rect) -> NDArray[np.float32]:
    masks = [thing.sight_of(box) for thing in things if area(common(thing.box, box))]
    return np.asarray(np.minimum(1.3 * sum(masks, np.zeros((8, 8), np.float32)), 1), np.float32)


@dataclass(frozen=True, eq=False)
class Look:
    """One reading of a region. With `wary`, an arm is near, and so nothing may be taken for gone."""

    region: Rect
    things: Sequence[Thing]
    changes: Changes
    wary: bool
    in_play: bool
    still_shows: Callable[[Thing], bool]
    """Whether a stone's colour is still where it stood."""


class Memory:
    def __init__(self) -> None:
        self.kept: list[Kept] = []

    def update(self, look: Look) -> tuple[list[Kept], list[Kept]]:
        """Returns what came and what went."""
        pairs = sorted(
            (-fit, i, j)
            for i, kept in enumerate(self.kept)
            if area(common(kept.thing.box, look.region))
            for j, thing in enumerate(look.things)
            if (fit := overlap(kept.thing.box, thing.box)) >= SAME_PLACE
        )
        found_again: set[Kept] = set()
        known: set[int] = set()
        for _, i, j in pairs:
            kept, thing = self.kept[i], look.things[j]
            if kept not in found_again and j not in known and self._same(kept, thing, look):
                found_again.add(kept)
                known.add(j)
        in_sight = [thing for j, thing in enumerate(look.things) if j in known or thing.score >= SURE_SCORE]
        went = [
            kept
            for kept in self.kept
            if kept not in found_again and holds(look.region, kept.thing.centre) and _gone(kept, in_sight, look)
        ]
        self.kept = [kept for kept in self.kept if kept not in went]
        came = []
        for j, thing in enumerate(look.things):
            if j not in known and (newcomer := self._newcomer(thing, look)):
                came.append(newcomer)
                self.kept.append(newcomer)
        return came, went

    def warp(self, motion: Floats) -> None:
        """Follows a knocked camera."""
        for kept in self.kept:
            corners = cv2.perspectiveTransform(np.reshape(kept.thing.box, (1, 2, 2)).astype(np.float64), motion)[0]
            kept.thing = replace(kept.thing, box=around(np.asarray(corners, np.float64)))

    @staticmethod
    def _same(kept: Kept, thing: Thing, look: Look) -> bool:
        old = kept.thing
        changed = _share(look.changes.sample(look.changes.changed, thing.box), thing.sight_of(thing.box))
        if old.is_die or thing.is_die:
            if changed > 0.2 and not (old.top == thing.top and overlap(old.box, thing.box) > 0.85):
                return False
            if thing.is_die and old.top == "unsure":
                kept.thing = thing
            return True
        if changed > 0.55 and (old.colour != thing.colour or (old.kind != thing.kind and thing.odds.max() > 0.85)):
            return False
        kept.confirm(thing)
        return True

    def _newcomer(self, thing: Thing, look: Look) -> Kept | None:
        changes, sight = look.changes, thing.sight_of(thing.box)
        if _share(changes.sample(changes.covered, thing.box), sight) > 0.5:
            return None
        if look.wary and thing.score < BESIDE_ARM_SCORE:
            return None
        taken = _share(_hidden_by([kept.thing for kept in self.kept], thing.box), sight**2)
        if _share(changes.sample(changes.changed, thing.box), sight) > 0.35:
            return (
                Kept(thing, True, look.in_play) if thing.score >= (SURE_SCORE if taken > 0.5 else NEW_SCORE) else None
            )
        first_look = changes.sample(changes.unknown, thing.box).mean() > 0.3
        if thing.score >= (SURE_SCORE if first_look else OVERLOOKED_SCORE) and taken < (0.9 if first_look else 0.7):
            return Kept(thing, False, look.in_play)
        return None


def _takes_its_place(thing: Thing, old: Thing) -> bool:
    """The same place; or `old` was only the part of this stone that an arm left in sight."""
    within = thing.colour == old.colour and area(common(thing.box, old.box)) > 0.8 * area(old.box)
    return within or overlap(thing.box, old.box) > SAME_PLACE


def _gone(kept: Kept, in_sight: Sequence[Thing], look: Look) -> bool:
    old, changes = kept.thing, look.changes
    if old.is_die and any(thing.is_die and overlap(thing.box, old.box) > 0.3 for thing in in_sight):
        return True
    sight, arm = old.sight_of(old.box), changes.sample(changes.covered, old.box)
    if _share(arm, sight) > 0.3 or (look.wary and not old.is_die):
        return False
    if not kept.arrived and any(_takes_its_place(thing, old) for thing in in_sight):
        return True
    bare = sight * (1 - _hidden_by(in_sight, old.box))
    if bare.sum() < 0.2 * sight.sum():
        return old.is_die or any(_takes_its_place(thing, old) for thing in in_sight)
    changed = _share(changes.sample(changes.changed | changes.unknown, old.box), bare)
    if changed < 0.35:
        kept.misses += 1
        return kept.misses >= 2 and old.score < OVERLOOKED_SCORE and not kept.arrived
    return old.is_die or not look.still_shows(replace(old, mask=bare))
