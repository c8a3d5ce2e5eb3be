"""A stone that is set behind others, or flush against its own colour, may not be made out. The count still knows it,
and the hand that took it shows where it went."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from companion.geometry.rects import Picture, Rect, area, grown, middle, spanning
from companion.layout import KOBOLD
from companion.perception.colour import PAPER
from companion.perception.recogniser import Recogniser
from companion.rules.houses import SAFE_STONES
from companion.world.falls import Falls
from companion.world.hands import Hands, is_among
from companion.world.scan import SCAN_EVERY_S, Scan
from companion.world.sheets import SheetTracker
from companion.world.tracker import Tracker
from companion.world.tracks import Track
from companion.world.transit import CARRY_S, IN_HAND_S, Missed, Transit

MISSED_S, UNSEEN_S = 0.7, 2.0
"""A stone must have been missed for the first time if some of its paint shows, and for the second if none does."""
EARLIER_S = 2.0
"""A stone may be built this long before the hand uncovers the place that it came from."""
CARRIED_S = 4.0
"""A hand that comes to a building later, or a change that only shades it then, has nothing to do with the stone."""
COVERED_SHARE = 1 / 3
"""A hand that sets a stone covers at least this much of the building."""
LOOKED_S = 0.5
"""A stone that can be made out has been, once its building has been in sight for this long."""
GLIMPSE_AREA = 0.05
"""New paint of its colour on a building is that stone, if it fills this share of the stone's box."""
HIDING_STONES = 2
"""A smaller building cannot hide a whole stone."""
PRESENCE = 0.5


@dataclass(frozen=True)
class Glimpse:
    """`share` is of the stone's box; `top` is the middle of the new paint's upper edge."""

    share: float
    top: tuple[float, float]


class UnseenStones:
    def __init__(
        self, recogniser: Recogniser, scan: Scan, sheets: SheetTracker, hands: Hands, tracker: Tracker, transit: Transit
    ) -> None:
        self._recogniser, self._scan, self._sheets = recogniser, scan, sheets
        self._hands, self._tracker, self._transit = hands, tracker, transit

    def count(self, flat: bool, falls: Falls) -> list[Track]:
        """After each scan: gives the stones that are missed to the buildings that hide them, and returns them. The
        tower keeps its own count, so a blue one gets no track. No stone hides wholly behind a `flat` building."""
        t, counted = self._scan.t, []
        self._take_back(falls)
        tracks = [track for track in self._tracker.tracks if track.believed]
        doubted = {s.detection.colour for s in self._tracker.tracks if not s.believed and t - s.since < 1}
        for missed in self._transit.in_hand(t):
            colour, buildings = missed.stone.colour, defaultdict[str, list[Track]](list)
            for track in tracks:
                if track.place and (track.place == KOBOLD if colour == "blue" else track.built):
                    buildings[track.place].append(track)
            self._follow(missed, buildings)
            if colour not in doubted and (stone := self._placed(missed, buildings, tracks, flat)):
                counted.append(stone)
                if colour != "blue":
                    self._tracker.tracks.append(stone)
                    self._transit.arrived(t, stone)
        return counted

    def _take_back(self, falls: Falls) -> None:
        """A guess whose stone has turned up. In the supply, the place that one was pushed from may show only later.
        What turns up around a fallen building is its own."""
        t, tracks = self._scan.t, self._tracker.tracks
        for guess in [track for track in reversed(tracks) if track.guessed_within(IN_HAND_S, t)]:
            unpaid = (s for s in self._transit.unpaid(t, guess.detection.colour) if not falls.is_recent(s.place, t))
            if any(s.built or t - s.since > CARRY_S for s in unpaid):
                tracks.remove(guess)
                self._transit.left(t, guess)

    def _follow(self, missed: Missed, buildings: dict[str, list[Track]]) -> None:
        """Notes the buildings that the hand which took the stone comes to."""
        scan = self._scan
        within_s = EARLIER_S if scan.t - missed.at < SCAN_EVERY_S else SCAN_EVERY_S
        for place, members in buildings.items() if scan.t - missed.at < CARRIED_S else ():
            rect = _outline(members)
            if place in missed.visits or _covered(scan, rect, scan.t - within_s) < COVERED_SHARE:
                continue
            arms = self._hands.at(middle(rect), scan.t, within_s, 1, True)
            if any(not missed.taken_by or is_among(arm, missed.taken_by) for arm in arms):
                missed.visits[place] = scan.t

    def _glimpse(self, missed: Missed, members: Sequence[Track], explained: Sequence[Track]) -> Glimpse:
        """New paint of the stone's colour on a building. Before others of its colour it has only shaded them."""
        scan, since, rect = self._scan, missed.at - EARLIER_S, _outline(members)
        part = scan.part(grown(rect, members[0].detection.size / 2))
        soon = (scan.changed_at[part] > since) & (scan.changed_at[part] < missed.at + CARRIED_S)
        new = np.zeros_like(scan.changed)
        new[part] = (soon | (scan.repainted_at[part] > since)) & scan.shows.solid[part]
        for track in explained:
            new[scan.part(track.detection.box)] = False
        rows, columns = np.nonzero(new[part])
        own = np.array(self._colours_of(scan.small[part][rows, columns], rect), str) == missed.stone.colour
        if not own.any():
            return Glimpse(0, middle(rect))
        x, y = columns[own].mean() + part[1].start + 0.5, rows[own].min() + part[0].start
        share = np.count_nonzero(own) * scan.cell_px**2 / area(missed.stone.box)
        return Glimpse(share, (float(x * scan.cell_px), float(y * scan.cell_px)))

    def _colours_of(self, cells: Picture, near: Rect) -> list[str]:
        if not len(cells):
            return []
        paints = cells / self._scan.gain * PAPER / self._sheets.lit(near).whites.at(middle(near))
        return [self._recogniser.palette.name((red, green, blue))[0] for blue, green, red in paints.tolist()]

    def _in_sight(self, members: Sequence[Track]) -> bool:
        """With the room above it, where the next stone may be."""
        scan, (x0, y0, x1, y1) = self._scan, _outline(members)
        rect = x0, y0 - members[0].detection.size / 2, x1, y1
        return _covered(scan, rect, scan.t - LOOKED_S) < COVERED_SHARE / 2

    def _placed(
        self, missed: Missed, buildings: dict[str, list[Track]], tracks: Sequence[Track], flat: bool
    ) -> Track | None:
        """The missed stone, on the building that has its new paint or, failing that, that its hand went to first."""
        scan, since, waited = self._scan, missed.at - EARLIER_S, self._scan.t - missed.at
        if not MISSED_S <= waited < 2 * CARRIED_S:
            return None
        if missed.place and missed.place.isdigit():  # it may have been misread, and so is looked for only where it was
            buildings = {place: members for place, members in buildings.items() if place == missed.place}
        blue = missed.stone.colour == "blue"
        alike = [s for s in tracks if s.since > since and s.detection.colour == missed.stone.colour and not blue]
        glimpses = {
            place: glimpse
            for place, members in buildings.items()
            if _covered(scan, _outline(members), since) > 0
            if (glimpse := self._glimpse(missed, members, alike)).share > GLIMPSE_AREA
        }
        visited = sorted(missed.visits.keys() & buildings.keys(), key=missed.visits.__getitem__)
        by_paint = sorted(glimpses, key=lambda place: -glimpses[place].share)
        looked = waited > CARRIED_S + UNSEEN_S or all(self._in_sight(buildings[place]) for place in visited)
        places = [place for place in by_paint if place in visited and (waited >= UNSEEN_S or (looked and not blue))]
        if not places and waited >= UNSEEN_S and looked:
            hiding = [place for place in visited if (blue or not flat) and len(buildings[place]) >= HIDING_STONES]
            # A hand passes over finished buildings on its way to one that is not.
            places = sorted(hiding, key=lambda place: len(buildings[place]) >= SAFE_STONES) or by_paint
        if not places:
            return None
        members = buildings[place := places[0]]
        size, (x, y) = members[0].detection.size, middle(_outline(members))
        x, top = glimpses[place].top if place in glimpses else (x, y - size / 2)
        seen = replace(missed.stone, box=(x - size / 2, top, x + size / 2, top + size), score=PRESENCE)
        return Track(seen, scan.t, since, True, "counted", believed=True, place=place, before=missed.stone)


def _outline(members: Sequence[Track]) -> Rect:
    return spanning([member.detection.box for member in members])


def _covered(scan: Scan, rect: Rect, since: float) -> float:
    """The share of it that a person has hidden since then."""
    return float((scan.hidden_at[scan.part(rect)] >= since).mean())
