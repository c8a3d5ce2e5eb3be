"""Counts the tower. In a deep one stones hide stones, so those that are missing from the pile count as well."""

from collections import deque
from collections.abc import Sequence

import numpy as np

from companion.geometry.rects import area, grown, spanning
from companion.layout import KOBOLD
from companion.world.observation import TowerView
from companion.world.scan import NEVER, Scan
from companion.world.tracks import Track

GROWN_SHARE, GRAZED_SHARE = 0.15, 0.03
"""Of a stone's box. With so much changed on the tower a missing stone is on it: at once, or after GRAZED_S."""
GRAZED_S, UNSEEN_S = 1.8, 5.0
"""One that has been missing for the second time is in the tower, though nothing shows of it."""
STEADY_S = 3.0
"""A stone that is carried may be seen in two places for a moment, but not for this long."""
MOST_HIDDEN_SHARE = 1.0
"""For each of its stones that shows, a tower hides at most so many."""
PILE_REACH_SIZES = 2.0


class Tower:
    def __init__(self, scan: Scan, most: int) -> None:
        """The box has at `most` so many blue stones."""
        self.view, self._scan, self._most = TowerView(0, 0), scan, most
        self._total = self._highest = self._guessed = 0
        """`_guessed` of its stones are counted only because they are missing, and go back if they turn up."""
        self._counts: deque[tuple[float, int, int]] = deque()
        self._counted_at, self._missing_since = NEVER, np.inf

    def update(self, blue: Sequence[Track]) -> int:
        """After each scan. Returns how many stones it has gained."""
        t, before = self._scan.t, self.view.count
        members, loose = ([track for track in blue if (track.place == KOBOLD) == own] for own in (True, False))
        shown = sum(track.why == "seen" and track.proven for track in members)
        count = max(before, shown, 1) if members else 0
        in_sight = sum(not self._scan.share(self._scan.hidden, stone.detection.box) for stone in loose)
        at_least, surely = self._steadily(len(loose) + count, in_sight + count)
        if surely > self._total and self._guessed:
            count, self._guessed = max(count - 1, shown), self._guessed - 1
            self._counts.append((t, 0, 0))
        elif not self._guessed:
            self._total = max(self._total, min(at_least, self._most), surely)
        if members and not any(track.arrived for track in members) and self._all_seen(loose):
            self._total = max(self._total, self._most)  # it was built unseen
        missing = self._total - len(loose) - count
        self._missing_since = min(self._missing_since, t) if missing > 0 else np.inf
        grown_there = missing > 0 and bool(members) and self._has_grown(members)
        guess = not grown_there and t - self._missing_since >= UNSEEN_S
        if guess and self._total > self._most:
            self._total -= 1
        elif (grown_there or guess) and count < min((1 + MOST_HIDDEN_SHARE) * len(members), self._most):
            count, self._guessed = count + 1, self._guessed + guess
        self._guessed = min(self._guessed, max(count - shown, 0))
        if count != before:
            brought = count > self._highest and not guess and any(track.arrived for track in members)
            self.view, self._counted_at = TowerView(count, self.view.touches + brought), t
            self._highest = max(self._highest, count) if count > 1 else 0
        return max(count - before, 0)

    def went(self, stone: Track) -> None:
        """A stone that has gone from the tower may have bared others. One that was a misreading is missed nowhere."""
        if stone.place == KOBOLD and stone.emptied:
            self._guessed = self.view.count
        elif stone.place != KOBOLD and stone.proven and not stone.emptied and self._total > self._most:
            self._total -= 1
            self._counts.append((self._scan.t, 0, 0))

    def _steadily(self, believed: int, in_sight: int) -> tuple[int, int]:
        """The least that each of the two counts has been lately."""
        t = self._scan.t
        self._counts.append((t, believed, in_sight))
        while len(self._counts) > 1 and self._counts[1][0] <= t - STEADY_S:
            self._counts.popleft()
        return min(counts[1] for counts in self._counts), min(counts[2] for counts in self._counts)

    def _all_seen(self, loose: Sequence[Track]) -> bool:
        scan = self._scan
        near = (scan.part(grown(track.detection.box, PILE_REACH_SIZES * track.detection.size)) for track in loose)
        return not any((scan.unknown[part] & scan.hidden[part]).any() for part in near)

    def _has_grown(self, members: Sequence[Track]) -> bool:
        scan, boxes = self._scan, [track.detection.box for track in members]
        part = scan.part(grown(spanning(boxes), members[0].detection.size / 2))
        changed_at = scan.changed_at[part][scan.shows.solid[part]]
        cells, waited = float(np.median([area(box) for box in boxes])) / scan.cell_px**2, scan.t - self._missing_since
        since, earlier = (
            np.count_nonzero(changed_at > max(self._counted_at, self._missing_since - s)) / cells
            for s in (0.1, STEADY_S)
        )
        visited = (scan.hidden_at[part] > self._missing_since - 0.5).mean() > 1 / 2 > scan.hidden[part].mean()
        return bool(since >= GROWN_SHARE or ((earlier >= GRAZED_SHARE or visited) and waited >= GRAZED_S))
