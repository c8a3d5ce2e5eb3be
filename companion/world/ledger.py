"""Puts a reading right by the stones that are missed elsewhere. What the detector cannot make out, the count can."""

from collections import Counter
from dataclasses import replace
from itertools import combinations

import numpy as np

from companion.geometry.rects import area, common, grown, spanning
from companion.layout import KOBOLD
from companion.perception.colour import PAPER, hue_gap
from companion.perception.detection import Detection
from companion.perception.recogniser import Recogniser
from companion.world.cells import other_colour
from companion.world.change import ChangeDetector, Patch
from companion.world.sheets import SheetTracker
from companion.world.tracks import Track, Update, touching
from companion.world.transit import OWED_S, Transit

SHAPE_DOUBT, LOOSE_SHAPE_DOUBT = 0.03, 0.05
"""Added to each shape's odds when two sightings of one stone are joined. A loose one may have lain on any side."""
ACCOUNTED_WEIGHT = 3
"""A shape that two sightings agree on outweighs this many later looks."""
SAME_HUE_DEG = {False: 15, True: 9}
"""A stone is the one in a hand if their hues are this close. The key says whether its colour seemed clear."""
GLIMPSE_AREA = 0.08
"""New paint of a missed stone's colour on a building is that stone, if it fills this share of the stone's box."""
GLIMPSE_SCORE = 0.5
CLOTH_SCORE = 0.6
"""A check of the cloth may pass faintly for a stone. Nobody has taken it when it is seen no more."""
PALE_SCORE, PALE_HUE_DEG = 0.85, 30
RETURNED_S, HIDDEN_SHARE = 1.0, 0.3
"""Stones that are only shoved about are missed at their old place within this time."""


class Ledger:
    def __init__(self, transit: Transit, recogniser: Recogniser, changes: ChangeDetector, sheets: SheetTracker) -> None:
        self._transit, self._recogniser, self._changes, self._sheets = transit, recogniser, changes, sheets
        self._returned: list[tuple[float, Detection]] = []

    def balance(self, update: Update, tracks: list[Track], patch: Patch) -> None:
        """Changes both `update` and `tracks`. The tower keeps its own account."""
        self._join_halves(update, tracks)
        for track in filter(_is_counted, update.went):
            if track.accounted or track.detection.score >= CLOTH_SCORE:
                self._transit.left(self._changes.t, track.detection)
        unexplained = not (update.came or update.postponed or patch.peek or any(t.built for t in update.tracks))
        if unexplained and (stone := self._glimpsed(tracks, patch)):
            tracks.append(stone)
            update.came.append(stone)
        for track in filter(_is_counted, update.came):
            if track.arrived:
                self._identify(track)
        self._take_back_returned(tracks)

    def name_the_pale(self, came: list[Track]) -> None:
        """Glare may leave a stone too pale for any colour. If one of its hue is missed, it is that one."""
        for track in came:
            seen = track.detection
            if track.arrived and not seen.is_die and seen.colour == "other" and seen.score > PALE_SCORE:
                missed = self._transit.in_hand(self._changes.t)
                if same := [s for s in missed if s.kind == seen.kind and hue_gap(s.rgb, seen.rgb) < PALE_HUE_DEG]:
                    track.detection = replace(seen, colour=same[0].colour)

    def clear_hidden_house(self, tracks: list[Track]) -> bool:
        """A hand may stay where it has swept a house away. All its stones have then turned up in the supply."""
        changes, t = self._changes, self._changes.t
        owed = [s for since, s in self._returned if RETURNED_S < t - since < OWED_S and self._transit.owes(t, s.colour)]
        kinds = Counter((seen.colour, seen.kind) for seen in owed)
        for place in {track.place for track in tracks if track.built} if len(owed) > 1 else ():
            house = [track for track in tracks if track.place == place]
            hidden = all(changes.share(changes.covered, track.detection.box) > HIDDEN_SHARE for track in house)
            if hidden and Counter((s.detection.colour, s.detection.kind) for s in house) == kinds:
                for stone in house:
                    tracks.remove(stone)
                    self._transit.left(t, stone.detection)
                return True
        return False

    def _identify(self, stone: Track) -> None:
        seen, t = stone.detection, self._changes.t
        if (rivals := self._transit.in_hand(t)) and all(rival.colour != seen.colour for rival in rivals):
            nearest = min(rivals, key=lambda rival: hue_gap(rival.rgb, stone.detection.rgb))
            if hue_gap(nearest.rgb, seen.rgb) < SAME_HUE_DEG[seen.colour_clear]:
                seen = replace(seen, colour=nearest.colour)
        if before := self._transit.arrived(t, seen.colour, seen):
            odds = np.append((seen.odds[:-1] + SHAPE_DOUBT) * (before.odds[:-1] + LOOSE_SHAPE_DOUBT), 0)
            seen = replace(seen, odds=odds / odds.sum(), colour_clear=seen.colour_clear or before.colour_clear)
            stone.accounted, stone.weight = True, ACCOUNTED_WEIGHT * stone.weight
        elif stone.place is None:
            self._returned.append((t, seen))
        stone.detection = seen

    def _join_halves(self, update: Update, tracks: list[Track]) -> None:
        """Where one stone was taken and two of its colour turn up together, one stone was read as two."""
        for first, second in combinations([track for track in update.came if track.built and track.arrived], 2):
            one, other = first.detection, second.detection
            in_hand = [stone for stone in self._transit.in_hand(self._changes.t) if stone.colour == one.colour]
            both_there = first in update.came and second in update.came
            if one.colour == other.colour and len(in_hand) == 1 and touching(one, other) and both_there:
                update.came.remove(second)
                tracks.remove(second)
                if (taken := in_hand[0]).kind != one.kind:
                    first.detection = replace(one, box=spanning([one.box, other.box]), odds=taken.odds, mask=taken.mask)

    def _glimpsed(self, tracks: list[Track], patch: Patch) -> Track | None:
        """A stone that was set behind others may show too little to be detected, but its paint shows."""
        changes, cell_px = self._changes, self._changes.cell_px
        missed = [stone for stone in self._transit.in_hand(changes.t) if stone.colour != "blue"]
        near = [t for t in tracks if t.built and area(common(grown(patch.rect, 2 * cell_px), t.detection.box))]
        if not missed or not near:
            return None
        rows, columns = np.nonzero(patch.cells & other_colour(changes.features, changes.reference_features))
        paints = changes.small[rows, columns] * PAPER / self._sheets.view.whites.at(near[0].detection.centre)
        names = np.array([self._recogniser.palette.name((red, green, blue))[0] for blue, green, red in paints.tolist()])
        for stone in missed:
            if np.count_nonzero(own := names == stone.colour) * cell_px**2 > GLIMPSE_AREA * area(stone.box):
                x, top = float(columns[own].mean() + 0.5) * cell_px, float(rows[own].min()) * cell_px
                box = x - stone.size / 2, top, x + stone.size / 2, top + stone.size
                seen = replace(stone, box=box, score=GLIMPSE_SCORE)
                return Track(seen, changes.t, arrived=True, in_play=True, place=near[0].place, lost_sight=True)
        return None

    def _take_back_returned(self, tracks: list[Track]) -> None:
        """A stone that turns up in the supply from nowhere is the one of its kind that a building seemed to lack."""
        t = self._changes.t
        self._returned = [(since, seen) for since, seen in self._returned if t - since < OWED_S]
        for since, seen in self._returned:
            missed = [s for s in tracks if s.built and s.missed_at and abs(s.missed_at - since) < OWED_S]
            alike = [s for s in missed if (s.detection.colour, s.detection.kind) == (seen.colour, seen.kind)]
            if alike and self._transit.owes(t, seen.colour):
                tracks.remove(stone := max(alike, key=lambda track: track.since))
                self._transit.left(t, stone.detection)


def _is_counted(track: Track) -> bool:
    return track.is_stone and track.place != KOBOLD
