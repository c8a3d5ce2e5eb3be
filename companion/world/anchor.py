"""Keeps track of the sheets: through hidden markers, moved plots and a knocked camera."""

from dataclasses import replace

import cv2
import numpy as np

from companion.geometry.pose import Markers
from companion.geometry.rects import Floats, Picture, Rect, holds
from companion.layout import SHEETS, SIGNS
from companion.perception.colour import WhiteBalance
from companion.perception.markers import MarkerFinder
from companion.perception.view import View

MOVED_SHARE = 0.07
"""A marker has moved if a corner is off by this share of its width."""
_SHEET_OF = {marker: sheet for sheet in SHEETS.values() for marker in sheet.markers}
_SIGN_OF = {marker: name for name, marker in SIGNS.items()}


class Anchor:
    def __init__(self, picture: Picture, cube_mm: float | None) -> None:
        self._finder = MarkerFinder()
        found = self._finder.find(picture, thorough=True)
        self.view = View.of(picture, found, cube_mm)
        self.signs: dict[str, tuple[float, float]] = {}
        self._note_signs(found)

    def lit(self, gain: Floats) -> View:
        """The view in a frame that `gain` brings back to the light of the last survey."""
        return replace(self.view, whites=WhiteBalance(self.view.whites.places, self.view.whites.colours / gain))

    def in_place(self, picture: Picture, region: Rect) -> bool:
        """Notes the signs in a region, and says whether its markers are all known and where they were."""
        found = self._finder.find(picture, region)
        inner = region[0] + 1, region[1] + 1, region[2] - 1, region[3] - 1
        self.signs = {name: at for name, at in self.signs.items() if not holds(inner, at)}
        self._note_signs(found)
        known = self.view.markers
        fresh = {marker: corners for marker, corners in found.items() if marker in _SHEET_OF and marker not in known}
        if self._moved(found, known) or not self._where_expected(fresh):
            return False
        known.update(fresh)
        return True

    def survey_again(self, picture: Picture, gain: Floats | None) -> Floats | None:
        """Returns how the picture moved, if the camera was knocked. With no `gain`, white is measured anew."""
        found = {m: corners for m, corners in self._finder.find(picture, thorough=True).items() if m in _SHEET_OF}
        remembered, motion = dict(self.view.markers), None
        shared = [marker for marker in found if marker in remembered]
        moved_sheets = {_SHEET_OF[marker].name for marker in self._moved(found, remembered)}
        if len(moved_sheets) > max(len({_SHEET_OF[marker].name for marker in shared}) / 2, 1):
            before, after = (np.vstack([markers[m] for m in shared]) for markers in (remembered, found))
            motion = cv2.findHomography(before, after, cv2.RANSAC, 4.0)[0]
        if motion is not None:
            remembered = {m: np.asarray(cv2.perspectiveTransform(c[None], motion)[0]) for m, c in remembered.items()}
            self.signs = {}
        for marker in self._moved(found, remembered):
            for other in _SHEET_OF[marker].markers:
                remembered.pop(other, None)
        view = View.of(picture, remembered | found, self.view.cube_mm)
        whites = WhiteBalance.beside(found, picture) if found else WhiteBalance.guessed(picture)
        if gain is not None and motion is None:
            whites = WhiteBalance(whites.places, whites.colours * gain) if found else self.view.whites
        self.view = replace(
            view, whites=whites, plain_cube_px=self.view.plain_cube_px, cube_measured=self.view.cube_measured
        )
        return None if motion is None else np.asarray(motion, np.float64)

    def _where_expected(self, fresh: Markers) -> bool:
        survey = self.view.survey
        for marker, corners in fresh.items():
            layout = _SHEET_OF[marker]
            if survey is None or layout.name not in survey.sheets:
                return False
            expected = survey.camera.project(survey.sheets[layout.name].to_table(layout.markers[marker]))
            if np.linalg.norm(expected - corners.mean(axis=0)) > MOVED_SHARE * np.ptp(corners[:, 0]):
                return False
        return True

    def _note_signs(self, found: Markers) -> None:
        for marker in found.keys() & _SIGN_OF.keys():
            x, y = found[marker].mean(axis=0).tolist()
            self.signs[_SIGN_OF[marker]] = x, y

    @staticmethod
    def _moved(found: Markers, known: Markers) -> list[int]:
        return [
            marker
            for marker, corners in found.items()
            if marker in known
            and np.median(np.linalg.norm(corners - known[marker], axis=1)) > max(MOVED_SHARE * np.ptp(corners[:, 0]), 2)
        ]
