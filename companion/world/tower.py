"""Counts the tower. In a deep one stones hide stones, so those that are missing from the pile count as well."""

from collections import deque
from collections.abc import Sequence

import numpy as np

from companion.geometry.rects import grown, rounded, spanning
from companion.layout import KOBOLD
from companion.world.observation import TowerView
from companion.world.scan import NEVER, Scan
from companion.world.tracks import Track
from companion.world.transit import IN_HAND_S

UNSEEN_S = 5.0
"""A stone that has been missing for so long is in the tower, though nothing shows that it came."""
STEADY_S = 3.0
"""A stone that is carried may be seen in two places for a moment, but not for this long."""
MOST_HIDDEN_SHARE = 1.0
"""For each of its stones that shows, a tower hides at most so many."""
PILE_REACH_SIZES = 2.0


class Tower:
    """The pile and the tower are two witnesses. A stone was brought only if the pile has lost it. One that only the
    tower shows may be another read twice, and counts just for as long as it shows."""

    def __init__(self, scan: Scan, most: int) -> None:
        """The box has at `most` so many blue stones."""
        self.view, self._scan, self._most = TowerView(0, 0), scan, most
        self._total = self._built = self._highest = self._guessed = 0
        """`_built` of all the stones have left the pile for the tower. `_guessed` of those go back if they turn up."""
        self._recalled = self._recalled_total = 0
        self._counts: deque[tuple[float, int, int]] = deque()
        self._counted_at, self._missing_since = NEVER, np.inf

    def update(self, blue: Sequence[Track], brought: bool) -> int:
        """After each scan. `brought` says that a missed stone was seen to go there. Returns how many it has gained."""
        t, before = self._scan.t, self._built
        members, loose = ([track for track in blue if (track.place == KOBOLD) == own] for own in (True, False))
        shown = sum(track.why == "seen" and track.proven for track in members)
        built = max(before, 1) if members else 0
        in_sight = sum(not self._scan.share(self._scan.hidden, stone.detection.box) for stone in loose)
        at_least, surely = self._steadily(len(loose) + built, in_sight + built)
        if surely > self._total and (self._guessed or (built > shown and t - self._counted_at < IN_HAND_S)):
            built, self._guessed, self._counted_at = max(built - 1, 0), max(self._guessed - 1, 0), NEVER
            self._counts.append((t, 0, 0))
        elif not self._guessed:
            self._total = max(self._total, min(at_least, self._most), surely)
        built_unseen = members and not any(track.arrived for track in members)
        if (self._recalled_total or built_unseen) and self._all_seen(loose):
            self._total = max(self._total, self._recalled_total or self._most)
        built = max(built, min(max(shown, self._recalled * bool(members)), max(self._total, self._most) - len(loose)))
        self._recalled *= not members
        missing = self._total - len(loose) - built
        self._missing_since = min(self._missing_since, t) if missing > 0 else np.inf
        brought |= any(track.before and track.since > self._counted_at for track in members)
        grown_there = missing > 0 and built == before and brought
        guess = not grown_there and t - self._missing_since >= UNSEEN_S
        if guess and self._total > self._most:
            self._total -= 1
        elif (grown_there or guess) and built < min((1 + MOST_HIDDEN_SHARE) * len(members), self._most):
            built, self._guessed = built + 1, self._guessed + guess
        self._built, self._guessed = built, min(self._guessed, max(built - shown, 0))
        count, gained = max(built, shown), max(built - before, 0)
        touched = gained and count > self._highest and not guess and any(track.arrived for track in members)
        box = rounded(spanning([track.detection.box for track in members])) if members else None
        self.view = TowerView(count, self.view.touches + touched, box)
        self._highest = max(self._highest, count) if count > 1 else 0
        self._counted_at = t if gained else self._counted_at
        return gained

    def recall(self, height: int, in_pile: int | None) -> None:
        """What was known before a restart."""
        self._recalled, self._recalled_total = height, 0 if in_pile is None else height + in_pile

    def went(self, stone: Track) -> None:
        """A stone that has gone from the tower may have bared others. One that was a misreading is missed nowhere."""
        if stone.place == KOBOLD and stone.emptied:
            self._guessed = self._built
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
