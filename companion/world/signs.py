"""The picture cards that lie on the table. One that is not there would pause a game, so each must prove itself."""

import cv2
import numpy as np

from companion.geometry.pose import Markers
from companion.geometry.rects import Floats, Picture, Rect, around, grown, middle
from companion.layout import SIGN_MARKER_MM, SIGNS
from companion.perception.markers import MarkerFinder, is_printed
from companion.world.cells import blobs, spread
from companion.world.scan import Scan
from companion.world.sheets import SheetTracker

SIGHTINGS = 2
"""Scans in which a sign must be found before it counts, or missed in plain sight before it has gone."""
SIZES = (0.5, 1.6)
"""A marker's side in the picture, in shares of a printed one's. Far ones are foreshortened."""
PUSHED_SIDES = 2
"""In widths of its marker: about that of a card."""
INK_CONTRAST, PLAIN_CONTRAST, LEAST_INK_CELLS = 2.0, 1.4, 6
"""A cell is ink if one nearby is so many times brighter, and until none is brighter by the second. A far marker has
twice as many such cells."""
_SIGN_OF = {marker: name for name, marker in SIGNS.items()}


class Signs:
    def __init__(self, scan: Scan, sheets: SheetTracker) -> None:
        self._scan, self._sheets, self._finder = scan, sheets, MarkerFinder()
        self._seen: dict[int, tuple[Floats, int]] = {}
        self._shown: set[int] = set()
        self._searched = np.zeros_like(scan.changed)
        self._spare: Markers = {}
        """Those that nobody was seen to lay. They say nothing until they have been taken up, or pushed elsewhere."""

    @property
    def shown(self) -> tuple[str, ...]:
        laid = self._shown - self._spare.keys()
        on_meadow = (m for m in laid if self._sheets.beyond_meadow(middle(around(self._seen[m][0]))) < 0)
        return tuple(sorted(_SIGN_OF[marker] for marker in on_meadow))

    @property
    def places(self) -> list[tuple[float, float]]:
        """The middle of each marker in the picture, also of one that has not proved itself yet."""
        return [middle(around(corners)) for corners, _ in self._seen.values()]

    def start_afresh(self, picture: Picture) -> None:
        self.note(found := self._finder.find(picture))
        self._spare = found

    def note(self, found: Markers) -> None:
        """Markers that a search has turned up."""
        self._seen |= {
            m: (corners, self._seen.get(m, (corners, 1))[1]) for m, corners in found.items() if m in _SIGN_OF
        }

    def check(self, picture: Picture) -> None:
        """After each scan."""
        for marker, (corners, count) in list(self._seen.items()):
            rect = around(corners)
            if self._is_covered(rect) and (marker in self._shown or marker in self._spare):
                continue
            now = self._finder.find(picture, grown(rect, rect[2] - rect[0])).get(marker)
            there = now is not None and self._is_a_sign(picture, now)
            count = min(count + 1, SIGHTINGS) if there else count - 1
            self._seen[marker] = corners if now is None else now, count
            if marker in self._spare and (not count or _is_elsewhere(corners, self._spare[marker])):
                del self._spare[marker]
            if count == SIGHTINGS:
                self._shown.add(marker)
            elif not count:
                self._shown.discard(marker)
                del self._seen[marker]
        self._look_for_ink(picture)

    def _look_for_ink(self, picture: Picture) -> None:
        """On a white table the scan takes a black marker for a shadow, and reports no change."""
        scan = self._scan
        level = cv2.cvtColor(scan.small, cv2.COLOR_BGR2GRAY)
        contrast = cv2.dilate(level, np.ones((5, 5), np.uint8)) / (level + np.float32(1))
        ink = (contrast > INK_CONTRAST) & ~(scan.near_people | scan.moving | scan.shows.solid)
        self._searched &= (contrast > PLAIN_CONTRAST) | scan.hidden
        new = ink & ~self._searched
        for part, own in blobs(spread(new, 1)) if np.count_nonzero(new) >= LEAST_INK_CELLS else ():
            if np.count_nonzero(own & new[part]) >= LEAST_INK_CELLS:
                self._searched[part] |= own
                self.note(self._finder.find(picture, grown(scan.rect(part), 2 * self._sheets.cube_px)))

    def _is_covered(self, rect: Rect) -> bool:
        """A fingertip on its border makes a marker unreadable, and the card must not count again when that is gone."""
        return self._scan.share(self._scan.hidden, rect) > 0

    def _is_a_sign(self, picture: Picture, corners: Floats) -> bool:
        view = self._sheets.view
        side_mm = (
            cv2.arcLength(corners.astype(np.float32), True) / 4 / view.cube_px(middle(around(corners))) * view.cube_mm
        )
        return SIZES[0] < side_mm / SIGN_MARKER_MM < SIZES[1] and is_printed(picture, corners)


def _is_elsewhere(corners: Floats, before: Floats) -> bool:
    """Further than a nudge takes it."""
    return bool(np.linalg.norm((corners - before).mean(axis=0)) > PUSHED_SIDES * np.ptp(before[:, 0]))
