"""Holds each look against the tracks. What it finds speaks for a thing, and a clear view of nothing against it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from math import dist

import cv2
import numpy as np

from companion.geometry.rects import Floats, Rect, area, around, common, grown, holds, meet, overlap, spanning
from companion.layout import MEADOW
from companion.perception.detection import Detection
from companion.world.cells import Shares
from companion.world.scan import DISTURBED_SHARE, LATELY_S, NEVER, Scan
from companion.world.tracks import SAME_OUTLINE_IOU, Track, touching
from companion.world.transit import OWED_S, Transit

# Shares are of the part of a stone or die that is in sight.
CHANGED_SHARE, BARE_SHARE = 0.2, 0.4
"""With more of it changed, something has happened to it. With more of it bare, the table shows in its place."""
EXPOSED_SHARE = 0.25
"""With less clear of later stones, nothing can be said of it."""
SAME_PLACE_IOU, SAME_DIE_IOU, SHIFTED_IOU = 0.5, 0.7, 0.15
"""Boxes that overlap by more show one stone, one unmoved die, or one stone that was straightened."""
REST_SIZES = 0.07
"""In box sizes. What has moved further between two looks is still rolling, or in a hand."""
INSIDE_SHARE = 0.8
LIKENESS_IOU = 0.3
"""In pairing, the same colour and the same shape are each worth this much overlap."""
NEEDS_EXPECTED, NEEDS_NEW_PAINT, NEEDS_UNCHANGED, NEEDS_UNEXPLAINED = 0.3, 0.5, 0.62, 0.85
"""The presence that a newcomer needs: where one like it is missed, where its paint is new, where nothing has changed,
and on a building that was watched as it grew and to which nobody has brought it."""
NEW_PAINT_SHARE = 0.3
CLAIMED_SHARE, CLAIMED_SHARE_IF_NEW = 0.4, 0.85
"""A detection that known stones of its colour cover by more is one of them, cut another way."""
FAINTER_ONCE = 0.7
"""A detection with this share of what it needs is worth a second look."""
WEAK_MISS = 0.3
"""The weight of a look that overlooks a stone whose place is as it was."""
UNACCOUNTED_MISS = 0.4
"""That of one that sees a built stone gone, while no stone of its colour has turned up anywhere."""
NEEDS_BESIDE_CHILD, RESTS_BESIDE_CHILD_S = 0.8, 1.2
"""Beside a child, a stone that nobody misses is mostly a pattern on a shirt. That does not keep still for long."""
TWINS_S, UNDOUBTED = 3.0, 0.85
"""Stones that turn up within the first may be one, unless each has the second as its presence."""
MASK_FIRMNESS = 1.3
"""Masks are soft at their edges; this makes up for it where they are to hide something."""


@dataclass(frozen=True, eq=False)
class Look:
    """The detections whose centre is in `region`. At a `first_sight` nothing has arrived: it was only not seen."""

    region: Rect
    detections: Sequence[Detection]
    colour_at: Callable[[Detection], str]
    """Names the paint that is now within a stone's mask."""
    in_play: bool
    first_sight: bool


@dataclass
class Update:
    came: list[Track] = field(default_factory=list)
    went: list[Track] = field(default_factory=list)
    renamed: list[Track] = field(default_factory=list)
    """They have turned out to be of another colour."""
    outdone: list[Track] = field(default_factory=list)
    """They had just come, and were a worse reading of a stone that has come now."""


def hidden_by(others: Sequence[Detection], box: Rect) -> Shares:
    masks = [other.sight_of(box) for other in others if meet(other.box, box)]
    return np.asarray(np.minimum(MASK_FIRMNESS * sum(masks, np.zeros((8, 8), np.float32)), 1), np.float32)


class Tracker:
    """`tracks` includes those that are not believed yet."""

    def __init__(self, scan: Scan, transit: Transit) -> None:
        self._scan, self._transit = scan, transit
        self.tracks: list[Track] = []

    def update(self, look: Look, t: float) -> Update:
        near = [track for track in self.tracks if meet(track.detection.box, look.region)]
        doubted = [track for track in near if not track.believed]
        free = [part for seen in look.detections for part in self._parted(seen, near)]
        in_view = [track for track in near if self._scan.in_view(track.detection)]
        found = self._pair(in_view, free, self._in_place)
        shifted = self._pair([track for track in in_view if track not in found], free, self._shifted)
        colours = {track: track.detection.colour for track in found if track.believed}
        for track, seen in (found | shifted).items():
            alike = (o for o in near if o is not track and o.believed and o.detection.colour == seen.colour)
            flush = track.believed and (
                seen.is_die or (track.built and any(touching(seen, o.detection, 0) for o in alike))
            )
            track.found(seen, t, track in shifted or (self._changed(seen) and seen.kind == track.detection.kind), flush)
        found |= shifted
        missed = [track for track in in_view if track not in found and holds(look.region, track.detection.centre)]
        missed = [
            track
            for track in missed
            if not track.believed or self._scan.mean(self._scan.near_people, track.detection) < 2 * DISTURBED_SHARE
        ]
        for track in missed:
            later = [seen for seen in free if self._scan.lately(seen)[1] > NEW_PAINT_SHARE]
            later += [seen for other, seen in found.items() if other.since > track.since]
            later += [o.detection for o in near if o.since > track.since and o not in missed and o not in found]
            weight = self._weight_of_miss(track, later, look)
            track.doubted, track.emptied = (
                weight == 1,
                track.emptied or self._scan.lately(track.detection)[1] > NEW_PAINT_SHARE / 2,
            )
            if track.built and track.doubted and not self._transit.unpaid(t, track.detection.colour):
                weight = UNACCOUNTED_MISS
            track.missed(weight, t, self._changed(track.detection))
        went = [track for track in missed if track.gone or (not track.believed and track.misses >= track.looks)]
        self.tracks = [track for track in self.tracks if track not in went]
        came: list[Track] = []
        for track in sorted((track for track in doubted if track in found), key=self._newness, reverse=True):
            if track.presence >= self._needs(track.detection, not track.arrived, came, t - track.since):
                track.believe()
                came.append(track)
                went += self._moved_from(track, t)
        for seen in free:
            first_sight = look.first_sight or self._scan.mean(self._scan.unknown, seen) > 1 / 2
            if seen.score >= self._needs(seen, first_sight, came, np.inf) * FAINTER_ONCE:
                self.tracks.append(Track(seen, t, None if first_sight else self._came_after(seen), look.in_play))
        renamed = [track for track, colour in colours.items() if track.detection.colour != colour]
        return Update(came, [track for track in went if track.believed], renamed, self._outdone(came, t))

    def forget_unproven(self, t: float) -> None:
        """What was seen too seldom before a child covered it."""
        self.tracks = [
            s
            for s in self.tracks
            if (s.believed and (s.proven or s.place not in (None, MEADOW)))
            or t - s.looked_at < LATELY_S
            or (s.believed and self._scan.in_view(s.detection))
        ]

    def warp(self, motion: Floats) -> None:
        """Follows a knocked camera."""
        for track in self.tracks:
            corners = cv2.perspectiveTransform(np.reshape(track.detection.box, (1, 2, 2)).astype(np.float64), motion)
            track.move(np.array(around(np.asarray(corners[0], np.float64))))

    @staticmethod
    def _pair(
        tracks: Sequence[Track], free: list[Detection], fit: Callable[[Track, Detection, float], bool]
    ) -> dict[Track, Detection]:
        """The best pairs first. Takes their detections out of `free`."""
        fits = [
            (iou + LIKENESS_IOU * (old.odds @ seen.odds + (old.colour == seen.colour)), track, seen)
            for track in tracks
            for seen in free
            if (iou := overlap((old := track.detection).box, seen.box)) and old.is_die == seen.is_die
            if fit(track, seen, iou)
        ]
        pairs = {}
        for _, track, seen in sorted(fits, key=lambda fit: -fit[0]):
            if track not in pairs and seen in free:
                pairs[track] = seen
                free.remove(seen)
        return pairs

    def _parted(self, seen: Detection, near: Sequence[Track]) -> list[Detection]:
        """A brick where a cube of its colour was built is that cube and another, set flush against it."""
        if seen.kind != "brick" or any(s.kind == "brick" for _, s in self._transit.in_hand(self._scan.t, seen.colour)):
            return [seen]
        if any(track.believed and overlap(track.detection.box, seen.box) > SAME_OUTLINE_IOU for track in near):
            return [seen]
        for cube in (track.detection for track in near if track.built and track.arrived):
            inside = area(common(cube.box, seen.box)) > INSIDE_SHARE * area(cube.box)
            if (
                (cube.colour, cube.kind) == (seen.colour, "cube")
                and inside
                and area(seen.box) > area(cube.box) / INSIDE_SHARE
            ):
                x0, y0, x1, y1 = (cube.box + np.tile(2 * np.subtract(seen.centre, cube.centre), 2)).tolist()
                return [cube, replace(cube, box=(x0, y0, x1, y1), score=INSIDE_SHARE * seen.score)]
        return [seen]

    def _changed(self, thing: Detection) -> bool:
        return self._scan.lately(thing)[0] > CHANGED_SHARE

    def _newness(self, track: Track) -> float:
        return self._scan.lately(track.detection)[1] + track.presence

    def _in_place(self, track: Track, seen: Detection, iou: float) -> bool:
        old, unchanged = track.detection, self._scan.mean(self._scan.changed, seen) < CHANGED_SHARE
        if (
            not track.believed
            and dist(old.centre, seen.centre) > REST_SIZES * old.size
            and (seen.is_die or not unchanged)
        ):
            return False
        if seen.is_die:
            return iou > (SAME_PLACE_IOU if unchanged else SAME_DIE_IOU) and (
                unchanged or seen.top == track.readings[0][0]
            )
        return iou > SAME_PLACE_IOU and (old.colour == seen.colour or unchanged)

    def _shifted(self, track: Track, seen: Detection, iou: float) -> bool:
        """With no stone of its colour missed, one that turns up beside where a built one was is that one."""
        old = track.detection
        alike = track.place is not None and old.colour == seen.colour and iou > SHIFTED_IOU
        if track.why == "counted":
            return alike
        return alike and old.kind == seen.kind and not self._transit.in_hand(self._scan.t, seen.colour)

    def _needs(self, seen: Detection, first_sight: bool, just_come: Sequence[Track], rested_s: float) -> float:
        """The presence from which a newcomer is believed. It is the lower, the more else speaks for it."""
        changed, repainted = self._scan.lately(seen)
        near = [t for t in self.tracks if t.believed and not t.fading and touching(seen, t.detection)]
        own, alike = seen.sight_of(seen.box) ** 2, [t.detection for t in near if t.detection.colour == seen.colour]
        claimed = (hidden_by(alike, seen.box) * own).sum() / max(own.sum(), 1e-6)
        missed = len(self._transit.in_hand(self._scan.t, seen.colour))
        missed -= sum(track.detection.colour == seen.colour for track in just_come)
        expected = not seen.is_die and missed > 0 and changed > CHANGED_SHARE
        if claimed > (
            CLAIMED_SHARE_IF_NEW if expected or first_sight or repainted > NEW_PAINT_SHARE else CLAIMED_SHARE
        ):
            return np.inf
        scan, around_it = self._scan, grown(seen.box, seen.size / 2)
        cut_off = not scan.holds(grown(seen.box, 2))
        if not seen.is_die and (scan.share(scan.hidden, around_it) > 0.1 or cut_off):
            if expected and not cut_off and scan.mean(scan.shows.solid, seen) > 1 / 2:
                return NEEDS_NEW_PAINT
            return NEEDS_BESIDE_CHILD if rested_s >= RESTS_BESIDE_CHILD_S else np.inf
        if expected:
            return NEEDS_EXPECTED if repainted > NEW_PAINT_SHARE else NEEDS_NEW_PAINT
        if repainted > NEW_PAINT_SHARE or first_sight:
            return NEEDS_NEW_PAINT
        return NEEDS_UNEXPLAINED if any(track.built and track.arrived for track in near) else NEEDS_UNCHANGED

    def _moved_from(self, stone: Track, t: float) -> list[Track]:
        """A stone that turns up is the last witness against one like it that was overlooked after its place changed."""
        seen = stone.detection
        if not (stone.is_stone and stone.arrived) or self._transit.in_hand(t, seen.colour):
            return []
        lost = [s for s in self.tracks if s.believed and s.detection.colour == seen.colour and t - s.lost_at < OWED_S]
        lost = [
            s
            for s in lost
            if (s.fading and s.emptied)
            or (s.built and not touching(s.detection, seen) and s.detection.kind == seen.kind)
        ]
        same = sorted(lost, key=lambda track: (not track.fading, -track.since))[:1]
        for track in same:
            track.emptied = True
            self.tracks.remove(track)
        return same

    def _outdone(self, came: Sequence[Track], t: float) -> list[Track]:
        """Where one stone was missed, two that turn up together in one place are one."""
        worse = []
        for new in (track for track in came if track.is_stone and track.arrived):
            seen = new.detection
            alike = [s for s in self.tracks if s.believed and s.arrived and s.detection.colour == seen.colour]
            twins = [
                s for s in alike if new.since - s.since < TWINS_S and overlap(s.detection.box, seen.box) > SHIFTED_IOU
            ]
            missed = [stone for _, stone in self._transit.in_hand(t, seen.colour)]
            missed += [track.before for track in twins if track.before]
            if len(twins) == 2 and len(missed) == 1:
                least, best = sorted(twins, key=lambda track: track.presence)
                if missed[0].kind == "brick" and all(track.seen_as == "cube" for track in twins):
                    best.move(np.array(spanning([least.detection.box, best.detection.box])))
                elif least.presence > UNDOUBTED:
                    continue
                self.tracks.remove(least)
                worse.append(least)
        return worse

    def _came_after(self, seen: Detection) -> float | None:
        part, sight = self._scan.sight(seen)
        bare_at = float(np.median(self._scan.bare_at[part][sight > sight.max() / 2]))
        return bare_at if bare_at > NEVER else self._scan.t - LATELY_S if self._changed(seen) else None

    def _weight_of_miss(self, track: Track, later: Sequence[Detection], look: Look) -> float:
        """Only what came later can hide a stone that was seen."""
        old, scan = track.detection, self._scan
        if not track.believed:
            return 1.0
        sight = old.sight_of(old.box)
        exposed = replace(old, mask=sight * (1 - hidden_by(later, old.box)))
        if exposed.mask.sum() < EXPOSED_SHARE * sight.sum():
            return 0.0 if track.place else 1.0 if self._changed(old) else WEAK_MISS
        if old.is_die:
            return 1.0 if self._changed(old) or scan.mean(scan.bare, old) > BARE_SHARE else WEAK_MISS
        if track.why == "counted":
            return float(scan.mean(scan.bare, exposed) > 2 * BARE_SHARE)
        (changed, repainted), bare = scan.lately(exposed), scan.mean(scan.bare, exposed) > BARE_SHARE
        repainted_now = repainted > NEW_PAINT_SHARE or track.doubted
        if (bare and repainted_now) or ((bare or repainted_now) and look.colour_at(exposed) != old.colour):
            return 1.0
        if changed > CHANGED_SHARE and (not track.place or self._transit.unpaid(scan.t, old.colour)):
            return 1.0
        return 0.0 if track.before else WEAK_MISS
