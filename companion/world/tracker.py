"""Pairs a reading with the tracks: what came, went and moved. Hidden is not gone, and unchanged has not moved."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from companion.geometry.rects import Floats, Rect, area, around, common, grown, holds, meet, overlap
from companion.perception.classes import DETECTOR_CLASSES
from companion.perception.detection import Detection
from companion.perception.recogniser import SURE_SCORE
from companion.world.cells import Cells, Shares, other_colour
from companion.world.tracks import Reading, Track, Update, touching

# Shares are of the part of a stone or die that is in sight.
SAME_PLACE_IOU = 0.5
SAME_OUTLINE_IOU = 0.72
"""A box that overlaps by less shows only a part of the stone, or more than it, and has no vote on its shape."""
SURER_BY = 0.08
WHOLLY_INSIDE_SHARE = 0.85
PEEK_SCORE = 0.75
"""Beside a person, where a sleeve's stripe may pass for a stone."""
SAME_DIE_IOU = 0.75
"""A die that shows the same top within this overlap has not been thrown."""
DISTURBED_SHARE = 0.2
"""With more of it under a hand or in motion, a thing is neither read nor missed."""
CHANGED_SHARE = 0.25
DIE_CHANGED_SHARE = 0.03
"""This is low because a white die on paper shows little more than its shadow."""
NEW_COLOUR_SHARE = 0.3
"""With this much of another colour than before, something has come."""
GROWN_SHARE = 0.16
"""A box with this much new paint holds more than the stone that stood there."""
EXPOSED_SHARE = 0.25
"""With less in sight a stone is hidden, and nothing can be said of it."""
SEEN_BEHIND_SHARE = 0.4
"""A built stone is gone only if this much of its place shows the table."""
CLAIMED_SHARE = 0.4
"""A detection that known stones of its colour cover by more is one of them, cut another way."""
MOSTLY_CLAIMED_SHARE = 0.7
"""The same where the picture has changed."""
NEW_SCORE = 0.3
"""Where new paint shows, a faint detection is enough."""
OVERLOOKED_SCORE = 0.62
"""Where nothing has changed, only a strong one counts."""
MOVED_SIZES = 0.06
"""In box sizes: boxes wander by less from one reading to the next."""
FARTHEST_MOVE_SIZES = 3.5
"""Within a building. A stone that turns up further away has been through a hand."""
INSIDE_SHARE = 0.75
LARGER_BY = 1.25
"""A box that holds a cube's and is this much larger may be that cube and a second one."""
MASK_FIRMNESS = 1.3
"""Masks are soft at their edges; this makes up for it where they are to hide something."""
LIKENESS_IOU = 0.3
"""In pairing, the same colour and the same shape are each worth this much overlap."""
OTHER_SHAPE_SIZES = 1.5
"""And another shape counts as a move by this many box sizes."""
STIRRED_SHARE = 0.1
"""A box that has shifted while less of it changed is only read another way."""
UNGROWN_IOU = 0.82
"""A box that overlaps its stone's by more has no room for a second stone."""
RESTACKED_SIZES = 0.5
"""A stone that moved further, alone, has been put down anew, and may now rest on later ones."""
WHOLLY_CLAIMED_SHARE = 0.9
"""At a first look, only a stone that others all but cover is one of them."""
MOST_MISSES = 2
"""A faint stone that nobody brought is dropped when this many readings have not found it."""
OTHER_SHAPE_ODDS = 0.01
LOWER_PART = np.clip(np.linspace(-1.5, 2, 8), 0, 1).astype(np.float32)[:, None]
"""Weights for a box's rows. What is built on a stone leaves its lower part as it was."""


def _share(cells: Shares, weights: Shares) -> float:
    return float((cells * weights).sum() / max(weights.sum(), 1e-6))


def _hidden_by(others: Sequence[Detection], box: Rect) -> Shares:
    masks = [other.sight_of(box) for other in others if meet(other.box, box)]
    return np.asarray(np.minimum(MASK_FIRMNESS * sum(masks, np.zeros((8, 8), np.float32)), 1), np.float32)


def _same_shape(track: Track, seen: Detection) -> float:
    return float(track.detection.odds @ seen.odds)


def _shift(one: Detection, other: Detection) -> float:
    return float(np.hypot(*np.subtract(one.centre, other.centre))) / one.size


class Tracker:
    def __init__(self) -> None:
        self.tracks: list[Track] = []

    def update(self, reading: Reading) -> Update:
        update = _Association(self.tracks, reading).resolve()
        self.tracks = [track for track in self.tracks if track not in update.went] + update.came
        return update

    def warp(self, motion: Floats) -> None:
        """Follows a knocked camera."""
        for track in self.tracks:
            corners = cv2.perspectiveTransform(np.reshape(track.detection.box, (1, 2, 2)).astype(np.float64), motion)
            track.detection = replace(track.detection, box=around(np.asarray(corners[0], np.float64)))


class _Association:
    """Pairs one reading's detections with the tracks, and decides what came, went and moved."""

    def __init__(self, tracks: Sequence[Track], reading: Reading) -> None:
        self._reading, self._changes, self._update = reading, reading.changes, Update()
        changes = reading.changes
        self._changed = changes.changed & ~changes.unknown
        self._repainted = other_colour(changes.features, changes.reference_features) & ~changes.unknown
        self._near = [track for track in tracks if meet(track.detection.box, reading.region)]
        self._open = [track for track in self._near if self._in_view(track.detection)]
        self._free = [seen for seen in reading.detections if self._in_view(seen)]
        self._found: dict[Track, Detection] = {}
        self._stayed = {track for track in self._open if self._has_stayed(track)}

    def resolve(self) -> Update:
        if self._reading.peek:
            return Update(came=self._peeked())
        self._drop_parts()
        self._match_in_place()
        self._match_uncovered()
        if self._reading.obstructed:
            return self._arrivals_only()
        self._match_moved()
        rearranged = self._rearranged_buildings()
        for track, seen in self._found.items():
            if not seen.is_die:
                old = track.detection
                # A surer look at the same shape puts a box right that had taken in a neighbour.
                surer = seen.kind == old.kind and seen.score > old.score + SURER_BY
                moved = track in self._update.moved or track.lost_sight or surer
                if moved or seen.kind == old.kind or overlap(old.box, seen.box) > SAME_OUTLINE_IOU:
                    track.confirm(seen, moved)
            elif track.detection.top == "unsure":
                track.detection = seen
        for seen in sorted(self._free, key=lambda seen: -seen.score):
            near_rearranged = any(meet(seen.box, track.detection.box) for track in rearranged)
            if newcomer := self._newcomer(seen, near_rearranged):
                self._update.came.append(newcomer)
        dice = [track for track in self._update.came if track.detection.is_die]
        for die in dice:
            die.arrived = any(other.arrived for other in dice)  # a pale one may have changed too little to tell
        for track in self._open:
            missing = track not in self._found and holds(self._reading.region, track.detection.centre)
            if missing and self._gone(track, track in rearranged):
                self._update.went.append(track)
        return self._update

    def _part(self, cells: Cells, seen: Detection, weights: Shares | None = None) -> float:
        return _share(self._changes.sample(cells, seen.box), seen.sight_of(seen.box) if weights is None else weights)

    def _in_view(self, seen: Detection) -> bool:
        if self._part(self._changes.restless, seen) <= DISTURBED_SHARE:
            return True
        if self._part(self._changes.changed | self._changes.unknown, seen) > CHANGED_SHARE:
            self._update.postponed.append(seen.box)
        return False

    def _arrivals_only(self) -> Update:
        came = (self._newcomer(seen, near_rearranged=True) for seen in self._free if seen.score >= SURE_SCORE)
        return Update(came=[track for track in came if track and track.arrived], postponed=[self._reading.region])

    def _match_uncovered(self) -> None:
        """With no stone of its colour missed, one that turns up where a built one was not found is that one."""
        for seen in [seen for seen in self._free if not self._in_hand(seen)]:
            for track in (track for track in self._near if track.built and track not in self._found):
                old = track.detection
                alike = (old.colour, old.kind) == (seen.colour, seen.kind)
                if alike and area(common(old.box, seen.box)) > INSIDE_SHARE * min(area(old.box), area(seen.box)):
                    self._pair(track, seen, True)
                    break

    def _peeked(self) -> list[Track]:
        stirring, found = self._changes.stirring(), list[Track]()
        for seen in sorted(self._reading.detections, key=lambda seen: -seen.score):
            missed = [stone.kind for stone in self._in_hand(seen)]
            expected = seen.is_die or missed.count(seen.kind) > sum(t.detection.colour == seen.colour for t in found)
            known = any(overlap(track.detection.box, seen.box) > SAME_OUTLINE_IOU for track in self._near)
            new = self._part(self._repainted, seen) > (GROWN_SHARE / 2 if seen.is_die else NEW_COLOUR_SHARE)
            if (
                expected
                and new
                and not known
                and seen.score > PEEK_SCORE
                and self._part(stirring, seen) < DISTURBED_SHARE
            ):
                found.append(Track(seen, self._changes.t, True, self._reading.in_play))
        return found

    def _drop_parts(self) -> None:
        """Half of a brick that has stayed, taken for a cube, must not pass for a stone that came or moved."""
        for track in self._stayed:
            old = track.detection
            self._free = [
                seen
                for seen in self._free
                if seen.colour != old.colour
                or seen.is_die
                or area(common(seen.box, old.box)) < WHOLLY_INSIDE_SHARE * area(seen.box)
                or overlap(seen.box, old.box) > SAME_OUTLINE_IOU
                or self._in_hand(seen)
                or any(overlap(seen.box, other.detection.box) > SAME_OUTLINE_IOU for other in self._near)
            ]

    def _has_stayed(self, track: Track) -> bool:
        seen = track.detection
        later = [other.detection for other in self._near if other.since > track.since]
        sight = seen.sight_of(seen.box) * (1 - _hidden_by(later, seen.box)) * LOWER_PART
        return bool(sight.sum() > 1 and self._part(self._changed, seen, sight) < CHANGED_SHARE)

    def _pair(self, track: Track, seen: Detection, moved: bool) -> None:
        self._found[track] = seen
        self._free.remove(seen)
        if moved:
            self._update.moved.append(track)

    def _match_in_place(self) -> None:
        fits = [
            (iou + LIKENESS_IOU * (_same_shape(track, seen) + (track.detection.colour == seen.colour)), i, j)
            for i, track in enumerate(self._open)
            for j, seen in enumerate(self._free)
            if (iou := overlap(track.detection.box, seen.box)) >= SAME_PLACE_IOU
        ]
        for track, seen in [(self._open[i], self._free[j]) for _, i, j in sorted(fits, reverse=True)]:
            if track not in self._found and seen in self._free and self._is_same(track, seen):
                shifted = (
                    _shift(track.detection, seen) > MOVED_SIZES and self._part(self._changed, seen) > STIRRED_SHARE
                )
                whole = seen.kind == track.detection.kind or area(seen.box) > UNGROWN_IOU * area(track.detection.box)
                self._pair(track, seen, shifted and whole and track not in self._stayed and not seen.is_die)

    def _is_same(self, track: Track, seen: Detection) -> bool:
        old = track.detection
        if old.is_die or seen.is_die:
            unmoved = (old.top == seen.top or "unsure" in (old.top, seen.top)) and overlap(
                old.box, seen.box
            ) > SAME_DIE_IOU
            return unmoved or self._part(self._changed, seen) < DIE_CHANGED_SHARE
        repainted = self._part(self._repainted, seen)
        if track in self._stayed:
            return repainted < GROWN_SHARE or (old.colour == seen.colour and overlap(old.box, seen.box) > UNGROWN_IOU)
        return old.colour == seen.colour or repainted < GROWN_SHARE

    def _match_moved(self) -> None:
        """A stone that is missing from a building, and one of its colour that is new there, are one."""
        missing = [track for track in self._open if track.built and track not in (*self._found, *self._stayed)]
        moves = [
            (_shift(track.detection, seen) + OTHER_SHAPE_SIZES * (1 - _same_shape(track, seen)), i, j)
            for i, track in enumerate(missing)
            for j, seen in enumerate(self._free)
            if seen.colour == track.detection.colour and seen.score >= NEW_SCORE and not self._in_hand(seen)
        ]
        for cost, track, seen in [(cost, missing[i], self._free[j]) for cost, i, j in sorted(moves)]:
            fresh = self._part(self._changed, seen) > CHANGED_SHARE
            if cost < FARTHEST_MOVE_SIZES and fresh and track not in self._found and seen in self._free:
                self._pair(track, seen, True)

    def _rearranged_buildings(self) -> list[Track]:
        """Returns the stones of buildings that have moved as a whole. Those not found again move with the rest."""
        result = []
        for place in {track.place for track in self._update.moved if track.built}:
            members = [track for track in self._open if track.place == place]
            moved = [track for track in members if track in self._update.moved]
            if len(moved) <= sum(track in self._stayed for track in members) or len(moved) < min(len(members) - 1, 2):
                for track in moved:
                    if _shift(track.detection, self._found[track]) > RESTACKED_SIZES:
                        track.since = self._changes.t
                continue
            motion = np.tile(np.mean([np.subtract(self._found[t].centre, t.detection.centre) for t in moved], 0), 2)
            for track in members:
                if track not in self._found and track not in self._stayed:
                    x0, y0, x1, y1 = (track.detection.box + motion).tolist()
                    track.detection, track.lost_sight = replace(track.detection, box=(x0, y0, x1, y1)), True
            result += members
        return result

    def _in_hand(self, seen: Detection) -> list[Detection]:
        return [stone for stone in self._reading.in_hand if stone.colour == seen.colour]

    def _newcomer(self, seen: Detection, near_rearranged: bool) -> Track | None:
        changes, sight = self._changes, seen.sight_of(seen.box)
        if near_rearranged and not self._in_hand(seen):
            return None
        just_come = [track.detection for track in self._update.came if track.detection.colour == seen.colour]
        unclaimed = 1 - _hidden_by(just_come + [self._found[track] for track in self._update.moved], seen.box)
        repainted, changed = (
            _share(changes.sample(cells, seen.box) * unclaimed, sight) for cells in (self._repainted, self._changed)
        )
        known = [track.detection for track in self._near if track.detection.colour == seen.colour]
        claimed = _share(_hidden_by(known + just_come, seen.box), sight**2)
        if seen.is_die:
            arrived = changed > DIE_CHANGED_SHARE or changes.tumbled(seen.box)
        elif repainted > GROWN_SHARE and (second := self._second_cube(seen)):
            seen, arrived = second, True
        elif repainted > NEW_COLOUR_SHARE:
            arrived = seen.score >= (NEW_SCORE if self._in_hand(seen) or claimed < CLAIMED_SHARE else OVERLOOKED_SCORE)
        else:
            missed = [stone.kind for stone in self._in_hand(seen)]
            expected = bool(missed) and seen.score >= SURE_SCORE
            peeps_out = seen.kind in missed and claimed < CLAIMED_SHARE and repainted > GROWN_SHARE / 2
            plain = seen.score >= OVERLOOKED_SCORE and claimed < MOSTLY_CLAIMED_SHARE
            arrived = peeps_out or (changed > CHANGED_SHARE and (expected or plain))
        first_look = self._part(changes.unknown, seen) > CHANGED_SHARE
        if first_look:
            noticed = seen.score >= SURE_SCORE and claimed < WHOLLY_CLAIMED_SHARE
        else:
            # A house that was watched as it grew holds no stone that nobody brought.
            at_house = any(track.built and track.arrived and touching(seen, track.detection) for track in self._near)
            noticed = seen.score >= OVERLOOKED_SCORE and claimed < CLAIMED_SHARE and (seen.is_die or not at_house)
            arrived |= (
                at_house
                and claimed < CLAIMED_SHARE
                and seen.score >= OVERLOOKED_SCORE
                and any(stone.kind == seen.kind for stone in self._in_hand(seen))
                and changed > 0
            )
        if arrived and not first_look:
            return Track(seen, changes.t, True, self._reading.in_play)
        return Track(seen, changes.t, False, self._reading.in_play) if noticed else None

    def _second_cube(self, seen: Detection) -> Detection | None:
        """A brick where a cube of its colour still stands is that cube and another, set flush against it."""
        if seen.kind != "brick" or any(stone.kind == "brick" for stone in self._in_hand(seen)):
            return None
        for track in self._stayed - self._found.keys():
            old = track.detection
            inside = area(common(old.box, seen.box)) > INSIDE_SHARE * area(old.box)
            if (
                (old.colour, old.kind) == (seen.colour, "cube")
                and inside
                and area(seen.box) > LARGER_BY * area(old.box)
            ):
                motion = np.tile(2 * np.subtract(seen.centre, old.centre), 2)
                x0, y0, x1, y1 = (old.box + motion).tolist()
                odds = np.where(np.array(DETECTOR_CLASSES) == "cube", 1 - 6 * OTHER_SHAPE_ODDS, OTHER_SHAPE_ODDS)
                return replace(seen, box=(x0, y0, x1, y1), odds=odds, mask=old.mask)
        return None

    def _gone(self, track: Track, rearranged: bool) -> bool:
        old = track.detection
        sight = old.sight_of(old.box)
        present = [*self._found.values(), *(other.detection for other in self._update.came)]
        if old.is_die:
            # The detector seldom misses one, and a white die on paper changes few cells.
            return self._changes.last_moved(grown(old.box, -old.size / 4)) > track.since or not track.tumbled
        # Only what came later can hide a stone that was seen.
        covering = [other.detection for other in self._update.came]
        covering += [seen for other, seen in self._found.items() if rearranged or other.since > track.since]
        covering += [other.detection for other in self._stayed if other.since > track.since]
        exposed = sight * (1 - _hidden_by(covering, old.box))
        if exposed.sum() < EXPOSED_SHARE * sight.sum():
            replaced = any(overlap(other.box, old.box) > SAME_PLACE_IOU for other in covering)
            return replaced and not track.built
        changed = self._part(self._changed, old, exposed)
        track.missed_at = self._changes.t if changed > CHANGED_SHARE / 4 else track.missed_at
        if not rearranged and changed < CHANGED_SHARE:
            track.misses += 1
            return (
                track.misses >= MOST_MISSES
                and not track.accounted
                and (old.score < OVERLOOKED_SCORE or track.built)
                and not track.lost_sight
                and old.score < PEEK_SCORE
            )
        if not track.built:
            return self._part(self._repainted, old, exposed) > GROWN_SHARE or track not in self._stayed
        others = present + [other.detection for other in self._stayed if other is not track]
        unexplained = exposed * (1 - _hidden_by(others, old.box))
        if unexplained.sum() < EXPOSED_SHARE * sight.sum():
            return not rearranged and track not in self._stayed and not self._update.came
        table_shows = self._part(self._reading.table_shows(), old, unexplained) > SEEN_BEHIND_SHARE
        return table_shows and not self._reading.still_shows(replace(old, mask=unexplained))
