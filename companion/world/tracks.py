"""A stone or die over time: how likely it is there, and what it is, by its recent looks."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Literal

import numpy as np

from companion.geometry.rects import Floats, Rect, area, common, grown, meet, overlap
from companion.perception.classes import DETECTOR_CLASSES
from companion.perception.detection import Detection
from companion.world.cells import Shares
from companion.world.observation import Arm

LOOK_SHARE = 0.5
"""How far one look moves a thing's presence towards what it showed. Looks at an unchanged place are not independent,
so many faint ones never add up to certainty."""
LEAST_LOOKS = 2
"""No single frame makes or unmakes a thing."""
GONE_BELOW, SURE_PRESENCE, UNDOUBTED = 0.27, 0.7, 0.85
"""A stone that turns up in play, while none is missed, is sure only from the last of these."""
SIGHT_POWER, MEMORY = 5, 0.75
"""One look at a whole stone far outweighs many at a corner of it. Each look leaves older ones this much weight."""
FLUSH_WORTH = 0.05
"""And so does a look at a stone that stands alone outweigh those at it among others of its colour."""
SAME_OUTLINE_IOU, UNMOVED_IOU = 0.72, 0.92
"""Below the first, a box shows only part of the stone, or more than it. Above the second, it is only read anew."""
SHAPE_DOUBT = 0.05
"""Added to each shape's probability when two sightings of one stone are joined. A loose one may lie on any side."""
TOP_SHARE = 0.6
MASK_FIRMNESS = 1.3
"""Masks are soft at their edges; this makes up for it where they are to hide something."""
TOUCHING_SIZES = 0.15
serials = count()


@dataclass(eq=False)
class Track:
    """`detection` is the sum of its looks, and stays the same object for as long as that says nothing new.

    It has `arrived` if its place was seen without it before, and is `in_play` if that was after the first roll.
    `place` is the sheet or lot that it belongs to, and `beside` says that it stands off that one's field.
    """

    detection: Detection
    since: float
    came_after: float | None
    in_play: bool
    why: Literal["seen", "tentative", "missed", "behind", "counted"] = "tentative"
    believed: bool = False
    place: str | None = None
    beside: bool = False
    tumbled: bool = False
    arms: tuple[Arm, ...] = ()
    before: Detection | None = None
    """The same stone at the place that it has just left, if one was missed."""
    fetched: bool = False
    """That place was no building."""
    waits_until: float = -np.inf
    """It came with others in one hand, and may only have been put down."""
    recalled: bool = False
    """It stood there before a restart, and keeps its place."""
    looks: int = 1
    misses: int = 0
    lost_at: float = -np.inf
    """When it was overlooked after a change, if it has not been found since."""
    serial: int = field(default_factory=lambda: next(serials))

    def __post_init__(self) -> None:
        self.presence, self.looked_at, self.found_at = self.detection.score, self.since, self.since
        self._weight, self._box, self._probs = (
            _worth(self.detection),
            np.array(self.detection.box),
            self.detection.probs,
        )
        self._names: defaultdict[str, float] = defaultdict(float)
        self.peak, self.doubted, self.emptied = self.presence, False, False
        """Its highest presence; whether its last look saw its place without it, and any saw another colour there."""
        self._counted = self.why == "counted"
        self._vote(self.detection)
        if self.detection.is_die:
            self.detection = replace(self.detection, top="unsure")

    @property
    def arrived(self) -> bool:
        return self.came_after is not None

    @property
    def waits(self) -> bool:
        return self.waits_until > -np.inf

    @property
    def built(self) -> bool:
        return self.place is not None and self.place.isdigit()

    @property
    def is_stone(self) -> bool:
        """One of the game's, and not a die or a thing of another colour."""
        return not self.detection.is_die and self.detection.colour != "other"

    @property
    def unread(self) -> bool:
        return self.detection.is_die and self.detection.top == "unsure"

    @property
    def seen_as(self) -> str:
        """By its own looks alone."""
        return DETECTOR_CLASSES[int(self._probs.argmax())]

    @property
    def proven(self) -> bool:
        """One that never was sure may be a misreading: it is not counted, nor looked for when it has gone."""
        return self.peak > (UNDOUBTED if self.arrived and self.in_play and not self.before else SURE_PRESENCE)

    @property
    def guessed(self) -> bool:
        """It was counted, and what the detector has found there since may be part of another stone."""
        return self._counted and not self.proven

    def guessed_within(self, seconds: float, t: float) -> bool:
        return self.guessed and t - self.since < seconds

    @property
    def fading(self) -> bool:
        """Its place has been seen without it."""
        return self.doubted and self.why == "missed"

    @property
    def gone(self) -> bool:
        return self.misses >= LEAST_LOOKS and self.presence < GONE_BELOW

    @property
    def refuted(self) -> bool:
        """Before it was believed. A die gets one look more, as a roll waits for it."""
        return not self.believed and self.misses >= self.looks + self.detection.is_die

    def found(self, seen: Detection, t: float, moved: bool, flush: bool) -> None:
        """Where it is `flush` with a stone of its colour the detector parts them at random, so earlier looks stand."""
        self.presence += LOOK_SHARE * (seen.score - self.presence)
        self.looks, self.misses, self.looked_at = self.looks + 1, 0, t
        self.peak, self.doubted, self.emptied = max(self.peak, self.presence), False, False
        self.lost_at, self.found_at = -np.inf, t
        counted = self.why == "counted"
        moved, flush = moved or counted, flush and not counted
        self.why = "seen" if self.believed else "tentative"
        old = self.detection
        self._vote(seen)
        moved |= bool(self.before and not flush and seen.kind == self.before.kind != self.seen_as)
        same_outline = overlap(old.box, seen.box) > SAME_OUTLINE_IOU
        if not (same_outline or (not flush and (moved or seen.kind == old.kind))):
            return self._sum_up(old)
        worth = _worth(seen) * (FLUSH_WORTH if flush else 1)
        self._weight = (1 if flush else MEMORY) * self._weight + worth
        share = worth / self._weight
        self._box = self._box + (np.array(seen.box) - self._box) * (1 if moved else share)
        self._probs = self._probs + (seen.probs - self._probs) * share
        return self._sum_up(seen if (moved and not flush) or share > 1 - MEMORY else old)

    def believe(self) -> None:
        self.believed, self.why = True, "seen"

    def missed(self, weight: float, t: float, changed: bool) -> None:
        """`weight` is how much the look counts: 1 if the thing's place was in plain sight."""
        if (changed and self.why == "seen") or self.doubted:
            self.lost_at = t
        self.presence *= 1 - LOOK_SHARE * weight
        self.misses, self.looked_at = self.misses + 1 if weight else 0, t
        if self.believed and self.why != "counted":
            self.why = "missed" if weight else "behind"

    def vouch(self, before: Detection | None) -> None:
        self.before = before
        self._sum_up(self.detection)

    def rename(self, stone: Detection) -> None:
        """Under another palette, earlier looks say nothing of its colour."""
        self.detection, self._names = stone, defaultdict(float)
        self._vote(stone)

    def move(self, box: Floats) -> None:
        x0, y0, x1, y1 = box.tolist()
        self._box, self.detection = box, replace(self.detection, box=(x0, y0, x1, y1))

    @property
    def _ranked(self) -> list[tuple[str, float]]:
        return sorted(self._names.items(), key=lambda item: -item[1])

    def _vote(self, seen: Detection) -> None:
        for name in self._names:
            self._names[name] *= MEMORY
        clear = seen.top != "unsure" if seen.is_die else seen.colour_clear
        self._names[seen.top if seen.is_die else seen.colour] += 1 if clear else 0.3
        total, kind = sum(self._names.values()), self.detection.kind
        shape, probs = ("", 1.0) if seen.is_die else (f" {kind}", float(self.detection.probs.max()))
        self.readings = tuple((name + shape, round(probs * n / total, 1)) for name, n in self._ranked[:2])

    def _sum_up(self, best: Detection) -> None:
        old, (name, votes) = self.detection, self._ranked[0]
        x0, y0, x1, y1 = self._box.tolist()
        new = replace(best, box=(x0, y0, x1, y1), score=self.presence, probs=self._probs)
        if best.is_die:
            blank = self._names.get("white", 0) + self._names.get("0", 0) if name in ("white", "0") else votes
            new = replace(new, top=name if blank > max(1, TOP_SHARE * sum(self._names.values())) else "unsure")
        else:
            new = replace(new, colour=name, colour_clear=votes > max(1, TOP_SHARE * sum(self._names.values())))
        if self.before:
            new = replace(new, colour=self.before.colour, colour_clear=new.colour_clear or self.before.colour_clear)
            probs = np.append((self._probs[:-1] + SHAPE_DOUBT) * (self.before.probs[:-1] + SHAPE_DOUBT), 0)
            new = replace(new, probs=probs / probs.sum())
        alike = (new.colour, new.colour_clear, new.kind, new.top) == (old.colour, old.colour_clear, old.kind, old.top)
        drift = max(abs(new.probs - old.probs).max(), abs(new.score - old.score))
        if not alike or drift > 1 - UNMOVED_IOU or overlap(new.box, old.box) < UNMOVED_IOU:
            self.detection = new


def _worth(detection: Detection) -> float:
    return float(detection.score * detection.mask.mean()) ** SIGHT_POWER + 1e-9


def touching(one: Detection, other: Detection, margin_sizes: float = TOUCHING_SIZES) -> bool:
    return bool(area(common(grown(one.box, margin_sizes * one.size), other.box)))


def hidden_by(others: Sequence[Detection], box: Rect) -> Shares:
    """How much of each part of the box they cover."""
    masks = [other.sight_of(box) for other in others if meet(other.box, box)]
    return np.asarray(np.minimum(MASK_FIRMNESS * sum(masks, np.zeros((8, 8), np.float32)), 1), np.float32)
