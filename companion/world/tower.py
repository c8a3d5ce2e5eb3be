"""Counts the tower. In a deep one stones hide stones, so those that are missing from the pile count as well."""

from collections import deque
from collections.abc import Sequence

import numpy as np

from companion.geometry.rects import area, grown, spanning
from companion.layout import KOBOLD
from companion.world.observation import TowerView
from companion.world.scan import NEVER, Scan
from companion.world.tracks import Track

WAITS_S = ((0.15, 0.0), (0.03, 1.5), (0.0, 5.0))
"""How much of a stone's box must have changed on the tower, and how long a stone must then have been missing."""
STEADY_S = 3.0
"""A stone that is carried may be seen in two places for a moment, but not for this long."""
MOST_HIDDEN_SHARE = 1.0
"""For each of its stones that shows, a tower hides at most so many."""
SURE_PRESENCE = 0.6
PILE_REACH_SIZES = 2.0


class Tower:
    def __init__(self, scan: Scan, most: int) -> None:
        """The box has at `most` so many blue stones."""
        self.view, self._scan, self._most = TowerView(0, 0), scan, most
        self._total = 0
        self._counts: deque[tuple[float, int]] = deque()
        self._counted_at, self._missing_since = NEVER, np.inf

    def update(self, blue: Sequence[Track]) -> int:
        """After each scan. Returns how many stones it has gained."""
        t, before = self._scan.t, self.view.count
        members, loose = ([track for track in blue if (track.place == KOBOLD) == own] for own in (True, False))
        shown = sum(track.why == "seen" and track.presence > SURE_PRESENCE for track in members)
        count = max(before, shown, 1) if members else 0
        accounted = self._steadily(len(loose) + count)
        self._total = min(max(self._total, accounted), self._most)
        if members and not any(track.arrived for track in members) and self._all_seen(loose):
            self._total = self._most  # it was built unseen
        missing = self._total - len(loose) - count
        self._missing_since = min(self._missing_since, t) if missing > 0 else np.inf
        if missing > 0 and members and self._has_grown(members):
            count = max(min(count + 1, len(members) + round(MOST_HIDDEN_SHARE * len(members))), count)
        elif accounted > self._total and not any(self._scan.share(self._scan.hidden, s.detection.box) for s in loose):
            count = min(max(self._total - len(loose), shown), count)
        if count != before:
            brought = count > before and any(track.arrived for track in members)
            self.view, self._counted_at = TowerView(count, self.view.touches + brought), t
        return max(count - before, 0)

    def _steadily(self, count: int) -> int:
        """The least that the count has been lately."""
        t = self._scan.t
        self._counts.append((t, count))
        while len(self._counts) > 1 and self._counts[1][0] <= t - STEADY_S:
            self._counts.popleft()
        return min(count for _, count in self._counts)

    def _all_seen(self, loose: Sequence[Track]) -> bool:
        scan = self._scan
        near = (scan.part(grown(track.detection.box, PILE_REACH_SIZES * track.detection.size)) for track in loose)
        return not any((scan.unknown[part] & scan.hidden[part]).any() for part in near)

    def _has_grown(self, members: Sequence[Track]) -> bool:
        scan, boxes = self._scan, [track.detection.box for track in members]
        part = scan.part(grown(spanning(boxes), members[0].detection.size / 2))
        changed = (scan.changed_at[part] > max(self._counted_at, self._missing_since - STEADY_S)) & (
            scan.shows.stone[part] > 0.5
        )
        share = np.count_nonzero(changed) * scan.cell_px**2 / float(np.median([area(box) for box in boxes]))
        return any(share >= least and scan.t - self._missing_since >= wait_s for least, wait_s in WAITS_S)
