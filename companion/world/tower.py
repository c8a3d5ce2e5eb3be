"""Counts the tower. In a deep one stones hide stones, so those that are missing from the pile count as well."""

from collections import deque
from collections.abc import Sequence

import numpy as np

from companion.geometry.rects import grown, rounded, spanning
from companion.layout import KOBOLD
from companion.world.observation import TowerView
from companion.world.scan import NEVER, Scan
from companion.world.tracks import Track
from companion.world.transit import IN_HAND_S, OWED_S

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
        self._counted_at, self._shown_at, self._missing_since = NEVER, NEVER, np.inf

    def recall(self, height: int, in_pile: int | None) -> None:
        """What was known before a restart."""
        self._recalled, self._recalled_total = height, 0 if in_pile is None else height + in_pile

    def update(self, blue: Sequence[Track], brought: bool) -> int:
        """After each scan. `brought` says that a missed stone was seen to go there. Returns how many it has gained."""
        t, before, view = self._scan.t, self._built, self.view
        members, loose = ([track for track in blue if (track.place == KOBOLD) == own] for own in (True, False))
        shown = sum(track.why == "seen" and track.proven for track in members)
        self._built = max(before, 1) if members else 0
        self._take_stock(members, loose, shown)
        self._shown_at = t if shown > view.count else self._shown_at
        shown_first = t - self._shown_at < OWED_S  # a hand may still hide the place in the pile
        standing = max(shown * shown_first, self._recalled * bool(members))
        self._built = max(self._built, min(standing, max(self._total, self._most) - len(loose)))
        self._recalled *= not members
        brought |= any(track.before and track.since > self._counted_at for track in members)
        brought &= self._built == before
        guess = self._count_missing(len(members), len(loose), brought)
        built, count = self._built, max(self._built, shown)
        self._guessed = min(self._guessed, max(built - shown, 0))
        news = count > view.count or (brought and not shown_first)
        touched = built > self._highest and news and not guess and any(track.arrived for track in members)
        box = rounded(spanning([track.detection.box for track in members])) if members else None
        self.view = TowerView(count, view.touches + (touched and built > before), box)
        self._highest = max(self._highest, built) if built > 1 else 0
        if built > before:
            self._counted_at, self._shown_at = t, NEVER
        return max(built - before, 0)

    def went(self, stone: Track) -> None:
        """A stone that has gone from the tower may have bared others. One that was a misreading is missed nowhere."""
        if stone.place == KOBOLD and stone.emptied:
            self._guessed = self._built
        elif stone.place != KOBOLD and stone.proven and not stone.emptied and self._total > self._most:
            self._total -= 1
            self._counts.append((self._scan.t, 0, 0))

    def _take_stock(self, members: Sequence[Track], loose: Sequence[Track], shown: int) -> None:
        """More stones than were known take back a guess, or else raise the total."""
        scan, built = self._scan, self._built
        in_sight = sum(not scan.share(scan.hidden, stone.detection.box) for stone in loose)
        at_least, surely = self._steadily(len(loose) + built, in_sight + built)
        if surely > self._total and (self._guessed or (built > shown and scan.t - self._counted_at < IN_HAND_S)):
            self._built, self._guessed, self._counted_at = max(built - 1, 0), max(self._guessed - 1, 0), NEVER
            self._counts.append((scan.t, 0, 0))
        elif not self._guessed:
            self._total = max(self._total, min(at_least, self._most), surely)
        built_unseen = members and not any(track.arrived for track in members)
        if (self._recalled_total or built_unseen) and self._all_seen(loose):
            self._total = max(self._total, self._recalled_total or self._most)

    def _count_missing(self, members: int, loose: int, brought: bool) -> bool:
        """Returns whether a stone has been missing for so long that its place is guessed."""
        t, missing = self._scan.t, self._total > loose + self._built
        self._missing_since = min(self._missing_since, t) if missing else np.inf
        guess = not brought and t - self._missing_since >= UNSEEN_S
        if guess and self._total > self._most:
            self._total -= 1
        elif missing and (brought or guess) and self._built < min((1 + MOST_HIDDEN_SHARE) * members, self._most):
            self._built, self._guessed = self._built + 1, self._guessed + guess
        return guess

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
