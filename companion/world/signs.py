"""The picture cards that lie on the table. One that is not there would pause a game, so each must prove itself."""

import cv2
import numpy as np

from companion.geometry.pose import Markers
from companion.geometry.rects import Floats, Picture, around, grown, middle
from companion.layout import SIGN_MARKER_MM, SIGNS
from companion.perception.markers import MarkerFinder, is_printed
from companion.world.scan import Scan
from companion.world.sheets import SheetTracker

SIGHTINGS = 2
"""Scans in which a sign must be found before it counts, or missed in plain sight before it has gone."""
SIZES = (0.5, 1.6)
"""A marker's side in the picture, in shares of a printed one's. Far ones are foreshortened."""
_SIGN_OF = {marker: name for name, marker in SIGNS.items()}


class Signs:
    def __init__(self, scan: Scan, sheets: SheetTracker) -> None:
        self._scan, self._sheets, self._finder = scan, sheets, MarkerFinder()
        self._seen: dict[int, tuple[Floats, int]] = {}
        self._shown: set[int] = set()

    @property
    def shown(self) -> tuple[str, ...]:
        on_meadow = (m for m in self._shown if self._sheets.beyond_meadow(middle(around(self._seen[m][0]))) < 0)
        return tuple(sorted(_SIGN_OF[marker] for marker in on_meadow))

    def note(self, found: Markers) -> None:
        """Markers that a search has turned up."""
        self._seen |= {
            m: (corners, self._seen.get(m, (corners, 1))[1]) for m, corners in found.items() if m in _SIGN_OF
        }

    def check(self, picture: Picture) -> None:
        """After each scan."""
        for marker, (corners, count) in list(self._seen.items()):
            rect = around(corners)
            if self._scan.share(self._scan.hidden, rect) > 0.5 and marker in self._shown:
                continue
            now = self._finder.find(picture, grown(rect, rect[2] - rect[0])).get(marker)
            there = now is not None and self._is_a_sign(picture, now)
            count = min(count + 1, SIGHTINGS) if there else count - 1
            self._seen[marker] = corners if now is None else now, count
            if count == SIGHTINGS:
                self._shown.add(marker)
            elif not count:
                self._shown.discard(marker)
                del self._seen[marker]

    def _is_a_sign(self, picture: Picture, corners: Floats) -> bool:
        view = self._sheets.view
        side_mm = (
            cv2.arcLength(corners.astype(np.float32), True) / 4 / view.cube_px(middle(around(corners))) * view.cube_mm
        )
        return SIZES[0] < side_mm / SIGN_MARKER_MM < SIZES[1] and is_printed(picture, corners)
