"""What speaks for a detection that no track explains: the change at its place, and the stones that are missed."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from companion.geometry.rects import area, common, grown, overlap, spanning
from companion.perception.detection import Detection
from companion.world.scan import LATELY_S, NEVER, Scan
from companion.world.tracks import SAME_OUTLINE_IOU, UNDOUBTED, Track, hidden_by, touching
from companion.world.transit import IN_HAND_S, OWED_S, Transit

CHANGED_SHARE, NEW_PAINT_SHARE = 0.2, 0.3
"""With more of a thing changed, something has happened to it. With more of it repainted, it has come or gone."""
NEEDS_EXPECTED, NEEDS_NEW_PAINT, NEEDS_UNCHANGED, NEEDS_UNEXPLAINED = 0.3, 0.5, 0.62, 0.85
"""The presence that a newcomer needs: where one like it is missed, where its paint is new, where nothing has changed,
and on a building that was watched as it grew and to which nobody has brought it."""
CLAIMED_SHARE, CLAIMED_SHARE_IF_NEW = 0.4, 0.85
"""A detection that known stones of its colour cover by more is one of them, cut another way."""
NEEDS_BESIDE_CHILD, RESTS_BESIDE_CHILD_S = 0.8, 1.2
"""Beside a child, a stone that nobody misses is mostly a pattern on a shirt. That does not keep still for long."""
TWINS_S = 3.0
"""Stones that turn up within this time may be one, unless each is beyond doubt."""
SHIFTED_IOU = 0.15
"""Boxes that overlap by more may show one stone, straightened or cut another way."""
INSIDE_SHARE = 0.8


class Newcomers:
    def __init__(self, scan: Scan, transit: Transit) -> None:
        self._scan, self._transit = scan, transit

    def needs(
        self, seen: Detection, tracks: Sequence[Track], first_sight: bool, just_come: Sequence[Track], rested_s: float
    ) -> float:
        """The presence from which it is believed. It is the lower, the more else speaks for it."""
        scan, (changed, repainted) = self._scan, self._scan.lately(seen)
        near = [t for t in tracks if t.believed and not t.fading and touching(seen, t.detection)]
        own, alike = seen.sight_of(seen.box) ** 2, [t.detection for t in near if _may_be_one(t, seen)]
        claimed = (hidden_by(alike, seen.box) * own).sum() / max(own.sum(), 1e-6)
        missed = len(self._missed(seen.colour)) - sum(track.detection.colour == seen.colour for track in just_come)
        expected, new = not seen.is_die and missed > 0 and changed > CHANGED_SHARE, repainted > NEW_PAINT_SHARE
        if claimed > (CLAIMED_SHARE_IF_NEW if expected or first_sight or new else CLAIMED_SHARE):
            return np.inf
        cut_off = not scan.holds(grown(seen.box, 2))
        if not seen.is_die and (cut_off or scan.share(scan.hidden, grown(seen.box, seen.size / 2)) > 0.1):
            if expected and not cut_off and scan.mean(scan.shows.solid, seen) > 1 / 2:
                return NEEDS_NEW_PAINT
            return NEEDS_BESIDE_CHILD if rested_s >= RESTS_BESIDE_CHILD_S else np.inf
        if expected or new or first_sight:
            return NEEDS_EXPECTED if expected and new else NEEDS_NEW_PAINT
        return NEEDS_UNEXPLAINED if any(track.built and track.arrived for track in near) else NEEDS_UNCHANGED

    def newness(self, track: Track) -> float:
        """Of several, the newest has the first claim to a stone that is missed."""
        return self._scan.lately(track.detection)[1] + track.presence

    def came_after(self, seen: Detection) -> float | None:
        """When its place was last seen without it; None if it never was."""
        scan, (part, sight) = self._scan, self._scan.sight(seen)
        if (bare_at := float(np.median(scan.bare_at[part][sight > sight.max() / 2]))) > NEVER:
            return bare_at
        return scan.t - LATELY_S if scan.lately(seen)[0] > CHANGED_SHARE else None

    def parted(self, seen: Detection, near: Sequence[Track]) -> list[Detection]:
        """A brick where a cube of its colour was built is that cube and another, set flush against it."""
        known = any(track.believed and overlap(track.detection.box, seen.box) > SAME_OUTLINE_IOU for track in near)
        if seen.kind != "brick" or known or any(stone.kind == "brick" for stone in self._missed(seen.colour)):
            return [seen]
        for cube in (track.detection for track in near if track.built and track.arrived):
            inside = area(common(cube.box, seen.box)) > INSIDE_SHARE * area(cube.box)
            larger = INSIDE_SHARE * area(seen.box) > area(cube.box)
            if (cube.colour, cube.kind) == (seen.colour, "cube") and inside and larger:
                x0, y0, x1, y1 = (cube.box + np.tile(2 * np.subtract(seen.centre, cube.centre), 2)).tolist()
                return [cube, replace(cube, box=(x0, y0, x1, y1), score=INSIDE_SHARE * seen.score)]
        return [seen]

    def moved_from(self, stone: Track, tracks: Sequence[Track]) -> Track | None:
        """A stone that turns up is the last witness against one like it that was overlooked after its place changed."""
        seen = stone.detection

        def could_be(other: Track) -> bool:
            old = other.detection
            elsewhere = other.built and old.kind == seen.kind and not touching(old, seen)
            lost = other.believed and old.colour == seen.colour and self._scan.t - other.lost_at < OWED_S
            return lost and (elsewhere or (other.fading and other.emptied))

        guessed = (s for s in tracks if s.guessed_within(IN_HAND_S, self._scan.t))
        owed = self._missed(seen.colour) or any(guess.detection.colour == seen.colour for guess in guessed)
        if not (stone.is_stone and stone.arrived) or owed:
            return None
        if same := max(filter(could_be, tracks), key=lambda track: (track.fading, track.since), default=None):
            same.emptied = True
        return same

    def worse_twin(self, stone: Track, tracks: Sequence[Track]) -> Track | None:
        """Where one stone was missed, two that turn up together in one place are one: two halves, or two readings."""
        seen = stone.detection
        alike = [s for s in tracks if s.believed and s.arrived and s.is_stone and s.detection.colour == seen.colour]
        twins = [
            s for s in alike if stone.since - s.since < TWINS_S and overlap(s.detection.box, seen.box) > SHIFTED_IOU
        ]
        missed = self._missed(seen.colour) + [track.before for track in twins if track.before]
        if stone not in twins or len(twins) != 2 or len(missed) != 1:
            return None
        worse, better = sorted(twins, key=lambda track: (track.seen_as == missed[0].kind, track.presence))
        if missed[0].kind == "brick" and all(track.seen_as == "cube" for track in twins):
            better.move(np.array(spanning([worse.detection.box, better.detection.box])))
            return worse
        return worse if min(worse.presence, better.presence) <= UNDOUBTED else None

    def _missed(self, colour: str) -> list[Detection]:
        return [missed.stone for missed in self._transit.in_hand(self._scan.t, colour)]


def _may_be_one(known: Track, seen: Detection) -> bool:
    """A die with another top is another die, however near it lies."""
    if seen.is_die and known.detection.is_die and "unsure" not in (tops := {seen.top, known.detection.top}):
        return len(tops) == 1 or tops == {"white", "0"}
    return known.detection.colour == seen.colour
