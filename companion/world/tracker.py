"""Holds each look against the tracks. What it finds speaks for a thing, and a clear view of nothing against it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from math import dist

import cv2
import numpy as np

from companion.geometry.rects import Floats, Rect, around, holds, meet, overlap
from companion.layout import MEADOW
from companion.perception.colour import hue_gap
from companion.perception.detection import Detection
from companion.world.newcomers import CHANGED_SHARE, NEW_PAINT_SHARE, SHIFTED_IOU, TWINS_S, Newcomers
from companion.world.scan import DISTURBED_SHARE, LATELY_S, Scan
from companion.world.tracks import SAME_OUTLINE_IOU, Track, hidden_by, touching
from companion.world.transit import Transit

# Shares are of the part of a stone or die that is in sight.
BARE_SHARE = 0.4
"""With more of it bare, the table shows in its place."""
EXPOSED_SHARE = 0.25
"""With less clear of later stones, nothing can be said of it."""
SAME_PLACE_IOU, SAME_DIE_IOU = 0.5, 0.7
"""Boxes that overlap by more show one stone, or one unmoved die."""
REST_SIZES = 0.07
"""In box sizes. What has moved further between two looks is still rolling, or in a hand."""
LIKENESS_IOU = 0.3
"""In pairing, the same colour and the same shape are each worth this much overlap."""
RELIT_DEG = 25
"""A lamp or a shadow turns a paint's hue by less."""
FAINTER_ONCE = 0.7
"""A detection with this share of what it needs is worth a second look."""
WEAK_MISS = 0.3
"""The weight of a look that overlooks a stone whose place is as it was."""
UNACCOUNTED_MISS = 0.4
"""That of one that sees a built stone gone, while no stone of its colour has turned up anywhere."""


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


class Tracker:
    """`tracks` includes those that are not believed yet."""

    def __init__(self, scan: Scan, transit: Transit) -> None:
        self._scan, self._transit, self._newcomers = scan, transit, Newcomers(scan, transit)
        self.tracks: list[Track] = []

    def update(self, look: Look, t: float) -> Update:
        scan, newcomers = self._scan, self._newcomers
        near = [track for track in self.tracks if meet(track.detection.box, look.region)]
        free = [part for seen in look.detections for part in newcomers.parted(seen, near)]
        in_view = [track for track in near if scan.in_view(track.detection)]
        colours = {track: track.detection.colour for track in in_view if track.believed}
        found = self._find(in_view, free, near)
        missed = [track for track in in_view if track not in found and holds(look.region, track.detection.centre)]
        went = self._miss(missed, found, free, near, look)
        self.tracks = [track for track in self.tracks if track not in went]
        came: list[Track] = []
        for track in sorted((track for track in found if not track.believed), key=newcomers.newness, reverse=True):
            if track.presence >= newcomers.needs(
                track.detection, self.tracks, not track.arrived, came, t - track.since
            ):
                track.believe()
                came.append(track)
                if same := newcomers.moved_from(track, self.tracks):
                    self.tracks.remove(same)
                    went.append(same)
        for seen in free:
            first_sight = look.first_sight or scan.mean(scan.unknown, seen) > 1 / 2
            if seen.score >= FAINTER_ONCE * newcomers.needs(seen, self.tracks, first_sight, came, np.inf):
                self.tracks.append(Track(seen, t, None if first_sight else newcomers.came_after(seen), look.in_play))
        outdone = []
        # The brick that two halves came from may be missed only after they have come.
        halves = [track for track in found if track.before and track.before.kind == "brick" != track.seen_as]
        for track in (*came, *(track for track in halves if t - track.since < TWINS_S)):
            if worse := newcomers.worse_twin(track, self.tracks):
                self.tracks.remove(worse)
                outdone.append(worse)
        renamed = [track for track, colour in colours.items() if track.detection.colour != colour]
        return Update(came, [track for track in went if track.believed], renamed, outdone)

    def forget_unproven(self, t: float) -> None:
        """What was seen too seldom before a child covered it."""

        def keeps(track: Track) -> bool:
            placed = track.place not in (None, MEADOW)
            lasting = track.believed and (track.proven or placed or self._scan.in_view(track.detection))
            return lasting or t - track.looked_at < LATELY_S

        self.tracks = list(filter(keeps, self.tracks))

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
            (iou + LIKENESS_IOU * (old.probs @ seen.probs + (old.colour == seen.colour)), track, seen)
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

    def _find(self, tracks: Sequence[Track], free: list[Detection], near: Sequence[Track]) -> dict[Track, Detection]:
        found = self._pair(tracks, free, self._in_place)
        found |= self._pair([track for track in tracks if track not in found], free, _turns_up)
        for track, seen in found.items():
            alike = (o.detection for o in near if o is not track and o.believed and o.detection.colour == seen.colour)
            flush = track.built and any(touching(seen, other, 0) for other in alike)
            moved = self._scan.lately(seen)[0] > CHANGED_SHARE and seen.kind == track.detection.kind
            track.found(seen, self._scan.t, moved, track.believed and (flush or seen.is_die))
        return found

    def _miss(
        self,
        missed: Sequence[Track],
        found: dict[Track, Detection],
        free: Sequence[Detection],
        near: Sequence[Track],
        look: Look,
    ) -> list[Track]:
        """Returns those that are gone. A fingertip may hide more than the scout knows."""
        scan = self._scan
        missed = [s for s in missed if not s.believed or scan.mean(scan.near_people, s.detection) < 2 * DISTURBED_SHARE]
        new = [seen for seen in free if scan.lately(seen)[1] > NEW_PAINT_SHARE] if missed else []
        for track in missed:
            came = (o for o in near if o.since > track.since and (o.arrived or track.arrived) and o not in missed)
            later = [found.get(o, o.detection) for o in came]
            weight = self._weight_of_miss(track, new + later, look)
            changed, repainted = scan.lately(track.detection, track.found_at)
            track.doubted, track.emptied = weight == 1, repainted > NEW_PAINT_SHARE / 2
            if track.built and track.doubted and not self._transit.unpaid(scan.t, track.detection.colour):
                weight = UNACCOUNTED_MISS
            track.missed(weight, scan.t, changed > CHANGED_SHARE)
        return [track for track in missed if track.gone or track.refuted]

    def _in_place(self, track: Track, seen: Detection, iou: float) -> bool:
        old, unchanged = track.detection, self._scan.mean(self._scan.changed, seen) < CHANGED_SHARE
        shifted = dist(old.centre, seen.centre) > REST_SIZES * old.size
        if shifted and not track.believed and (seen.is_die or not unchanged):
            return False
        if seen.is_die:
            return iou > SAME_PLACE_IOU if unchanged else iou > SAME_DIE_IOU and seen.top == track.readings[0][0]
        if iou <= SAME_PLACE_IOU or old.colour == seen.colour or unchanged:
            return iou > SAME_PLACE_IOU
        # Another light may give it another colour. Another stone needs a hand, and is then missed somewhere.
        relit = hue_gap(old.rgb, seen.rgb) < RELIT_DEG and not self._transit.in_hand(self._scan.t, seen.colour)
        return iou > SAME_OUTLINE_IOU and (relit or self._scan.handled(old, track.found_at) < DISTURBED_SHARE)

    def _weight_of_miss(self, track: Track, later: Sequence[Detection], look: Look) -> float:
        """Only what came later can hide a stone that was seen. Of two that were there all along, neither did."""
        old, scan = track.detection, self._scan
        if not track.believed:
            return 1.0
        sight = old.sight_of(old.box)
        exposed = replace(old, mask=sight * (1 - hidden_by(later, old.box)))
        if exposed.mask.sum() < EXPOSED_SHARE * sight.sum():
            return 0.0 if track.place else 1.0 if scan.lately(old)[0] > CHANGED_SHARE else WEAK_MISS
        if old.is_die:
            return 1.0 if scan.lately(old)[0] > CHANGED_SHARE or scan.mean(scan.bare, old) > BARE_SHARE else WEAK_MISS
        if track.guessed:
            return float(scan.mean(scan.bare, exposed) > 2 * BARE_SHARE)
        (changed, repainted), bare = scan.lately(exposed), scan.mean(scan.bare, exposed) > BARE_SHARE
        repainted_now = repainted > NEW_PAINT_SHARE or track.doubted
        if (bare and repainted_now) or ((bare or repainted_now) and look.colour_at(exposed) != old.colour):
            return 1.0
        if changed > CHANGED_SHARE and (not track.place or self._transit.unpaid(scan.t, old.colour)):
            return 1.0
        return 0.0 if track.before else WEAK_MISS


def _turns_up(track: Track, seen: Detection, iou: float) -> bool:
    """The box of a stone that was only counted is a guess."""
    return track.why == "counted" and track.detection.colour == seen.colour and iou > SHIFTED_IOU
