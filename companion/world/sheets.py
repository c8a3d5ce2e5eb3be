"""Keeps track of the camera and the sheets: through hidden markers, moved plots, a knock and another light."""

from dataclasses import replace

import cv2
import numpy as np

from companion.geometry.pose import Markers, Sheet, TableGeometry
from companion.geometry.rects import Floats, Picture, Rect, around, grown, holds, meet, middle, whole
from companion.layout import KOBOLD, MEADOW, SHEETS, SIGNS
from companion.perception.colour import WhiteBalance
from companion.perception.markers import MarkerFinder
from companion.perception.view import View
from companion.world.cells import Cells, Part, other_colour
from companion.world.change import ChangeDetector

MOVED_SHARE = 0.07
"""A marker has moved if its corners are off by this share of its width, and by LEAST_MOVE_PX."""
LEAST_MOVE_PX = 3.0
"""A shaking table moves them by less."""
KNOCK_PX = 1.5
"""If the picture as a whole is off by more, the camera has moved."""
FIT_PX = 4.0
"""Corners that miss the picture's motion by more have moved by themselves."""
LEAST_CORNERS = 12
"""Without markers, this many corners must agree on how the picture moved."""
MOST_CORNERS, CORNER_QUALITY, CORNER_SPACING_CELLS = 200, 0.02, 5
HEADROOM_CUBES = 1.2
"""A sheet's zone reaches this high, to hold its first stones."""
LEAST_LIGHT_CELLS = 20
"""Fewer unchanged cells do not tell how deep a shadow is."""
DEEPEST_SHADE, PAPER_TINT = 0.25, 0.72
"""On paper, the weakest colour is at least the first share of white, and the second of the strongest colour."""
PROBES_MM = [(x, y) for x in range(-40, 41, 20) for y in (-15, 9)]
CLEAR_SHARE = 0.8
"""With fewer probes that show paper, something lies on the sheet."""
_SHEET_OF = {marker: sheet for sheet in SHEETS.values() for marker in sheet.markers}
_SIGN_OF = {marker: name for name, marker in SIGNS.items()}


class SheetTracker:
    """`zones` are, by sheet or lot, where in the picture a change concerns it. `cube_px` holds for its middle."""

    def __init__(self, picture: Picture, changes: ChangeDetector, cube_mm: float | None) -> None:
        self._finder, self._changes, self._centre = MarkerFinder(), changes, middle(whole(picture))
        found = self._finder.find(picture, thorough=True)
        self.signs: dict[str, tuple[float, float]] = {}
        self._lots: dict[str, Floats] = {}
        """The pixel in the middle of each lot, by its name."""
        self._note_signs(found)
        self.view = View.of(picture, found, cube_mm)
        self._note_light()

    @property
    def view(self) -> View:
        return self._view

    @view.setter
    def view(self, view: View) -> None:
        printed = {name: sheet for name, sheet in view.survey.sheets.items() if sheet.printed} if view.survey else {}
        self.printed = tuple(printed)
        self.has_plots = any(sheet.is_plot for sheet in printed.values())
        self._lots = {n: at for n, at in self._lots.items() if not (self.has_plots if n.isdigit() else n in printed)}
        if survey := view.survey:
            lots = {n: Sheet(n, complex(*survey.camera.locate(at)), 1, False) for n, at in self._lots.items()}
            view = replace(view, survey=TableGeometry(survey.camera, printed | lots))
        self._view, self.cube_px = view, view.cube_px(self._centre)
        self.zones = {name: _zone(name, view) for name in (view.survey.sheets if view.survey else ())}

    def lot(self, name: str) -> complex:
        assert self.view.survey
        return self.view.survey.sheets[name].origin

    def set_plots(self, places: dict[str, complex]) -> None:
        """The lots of a bare table's houses."""
        self._set_lots(places | {KOBOLD: self.lot(KOBOLD)} if KOBOLD in self._lots else places)

    def set_tower(self, place: complex) -> None:
        self._set_lots({name: self.lot(name) for name in self._lots} | {KOBOLD: place})

    def _set_lots(self, places: dict[str, complex]) -> None:
        if places.keys() != self._lots.keys() or any(abs(at - self.lot(name)) > 1 for name, at in places.items()):
            assert self.view.survey
            self._lots = {name: self.view.survey.camera.project((at.real, at.imag, 0)) for name, at in places.items()}
            self.view = self.view

    def lit(self, region: Rect) -> View:
        """The view with white as it is in that region now, in a shadow or out of it."""
        changes, part = self._changes, self._changes.part(region)
        alike = ~other_colour(changes.features[part], self._features_then[part]) & ~changes.covered[part]
        now, then = (small[part][alike].sum(axis=1) + 3.0 for small in (changes.small, self._small_then))
        light = float(np.median(now / then)) if len(now) >= LEAST_LIGHT_CELLS else 1.0
        whites = self.view.whites
        return replace(self.view, whites=WhiteBalance(whites.places, whites.colours * light / changes.gain))

    def in_place(self, picture: Picture, region: Rect) -> bool:
        """Notes the signs in a region, and says whether its markers are all known and where they were."""
        found = self._finder.find(picture, region)
        self.signs = {name: at for name, at in self.signs.items() if not holds(grown(region, -1), at)}
        self._note_signs(found)
        known = self.view.markers
        fresh = {marker: corners for marker, corners in found.items() if marker in _SHEET_OF and marker not in known}
        if _moved(found, known) or not self._where_expected(fresh):
            return False
        known.update(fresh)
        return True

    def follow_upheaval(self, picture: Picture) -> Floats | None:
        """After a knock or a change of light. Returns how the picture moved, if it did."""
        found, known, changes = self._sheet_markers(picture), self.view.markers, self._changes
        shared = [marker for marker in found if marker in known]
        if len({_SHEET_OF[marker].name for marker in shared}) > 1:
            motion = _motion(*(np.vstack([markers[m] for m in shared]) for markers in (known, found)))
        else:
            motion = _motion_of_corners(changes)
        if motion is not None:
            known = {marker: np.asarray(cv2.perspectiveTransform(c[None], motion)[0]) for marker, c in known.items()}
            self._lots = {n: cv2.perspectiveTransform(at[None, None], motion)[0, 0] for n, at in self._lots.items()}
            self.signs = {}
        relit = WhiteBalance(self.view.whites.places, self.view.whites.colours / changes.gain)
        changes.realign(picture, motion)
        self._fit(picture, known, found)
        self.view = replace(self.view, whites=WhiteBalance.beside(found, picture) if found else relit)
        self._note_light()
        return motion

    def look_for_sheets(self, picture: Picture) -> list[str]:
        """Returns the sheets that are new or have been moved."""
        found, known = self._sheet_markers(picture), self.view.markers
        sheets = self.printed
        fresh = {marker: corners for marker, corners in found.items() if marker not in known}
        astray = [marker for marker in fresh if not self._where_expected({marker: fresh[marker]})]
        names = {_SHEET_OF[marker].name for marker in (*astray, *_moved(found, known))}
        if names:
            whites = self.view.whites
            self._fit(picture, {m: corners for m, corners in known.items() if _SHEET_OF[m].name not in names}, found)
            self.view = replace(
                self.view,
                whites=whites
                if sheets
                else WhiteBalance(self.view.whites.places, self.view.whites.colours * self._changes.gain),
            )
        return sorted(names & set(self.printed))

    def touched_by(self, rect: Rect) -> set[str]:
        return {name for name, zone in self.zones.items() if meet(zone, rect)}

    def paper(self, near: tuple[float, float], part: Part = (slice(None), slice(None))) -> Cells:
        """The cells that have the colour of paper, as it is near that pixel."""
        blue, green, red = cv2.split(self._changes.small[part] / self.view.whites.at(near).astype(np.float32))
        weakest, strongest = np.minimum(np.minimum(blue, green), red), np.maximum(np.maximum(blue, green), red)
        return np.asarray((weakest > DEEPEST_SHADE) & (weakest > PAPER_TINT * strongest))

    def is_clear(self, name: str) -> bool:
        """Paper shows just before and behind where a building would stand."""
        assert self.view.survey
        sheet, changes = self.view.survey.sheets[name], self._changes
        spots = sheet.to_table([(x, (sheet.layout.building_line_y or 0) + y) for x, y in PROBES_MM])
        pixels = self.view.survey.camera.project(spots).tolist()
        shows = [self.paper((x, y), changes.part(grown((x, y, x, y), changes.cell_px))).all() for x, y in pixels]
        return bool(np.mean(shows) >= CLEAR_SHARE)

    def beyond_meadow(self, pixel: tuple[float, float]) -> float:
        """In millimetres, and negative on it. With no meadow, the whole table is one."""
        survey = self.view.survey
        if survey is None or MEADOW not in survey.sheets:
            return -1.0
        return survey.sheets[MEADOW].beyond_field(*survey.camera.locate(pixel, self.view.cube_mm / 3).tolist())

    def on_meadow(self, pixel: tuple[float, float]) -> tuple[float, float]:
        """In cube edges from the meadow's middle, which a knock to the camera leaves as it is."""
        view = self.view
        if view.survey is None or MEADOW not in view.survey.sheets:
            return pixel[0] / view.cube_px(pixel), pixel[1] / view.cube_px(pixel)
        x, y = view.survey.sheets[MEADOW].local(*view.survey.camera.locate(pixel, view.cube_mm / 3).tolist())
        return x / view.cube_mm, y / view.cube_mm

    def _sheet_markers(self, picture: Picture) -> Markers:
        return {m: corners for m, corners in self._finder.find(picture, thorough=True).items() if m in _SHEET_OF}

    def _fit(self, picture: Picture, remembered: Markers, found: Markers) -> None:
        moved = {_SHEET_OF[marker].name for marker in _moved(found, remembered)}
        unmoved = {marker: corners for marker, corners in remembered.items() if _SHEET_OF[marker].name not in moved}
        view, old = View.of(picture, unmoved | found, self.view.cube_mm), self.view
        survey = view.survey or (old.survey and TableGeometry(old.survey.camera, {}))
        self.view = replace(view, survey=survey, plain_cube_px=old.plain_cube_px, cube_measured=old.cube_measured)

    def _note_light(self) -> None:
        self._small_then, self._features_then = self._changes.small, self._changes.features

    def _where_expected(self, fresh: Markers) -> bool:
        survey = self.view.survey
        for marker, corners in fresh.items():
            layout = _SHEET_OF[marker]
            if survey is None or layout.name not in self.printed:
                return False
            expected = survey.camera.project(survey.sheets[layout.name].to_table(layout.markers[marker]))
            if np.linalg.norm(expected - corners.mean(axis=0)) > 2 * _allowance(corners):
                return False
        return True

    def _note_signs(self, found: Markers) -> None:
        for marker in found.keys() & _SIGN_OF.keys():
            x, y = found[marker].mean(axis=0).tolist()
            self.signs[_SIGN_OF[marker]] = x, y


def _allowance(corners: Floats) -> float:
    return max(MOVED_SHARE * float(np.ptp(corners[:, 0])), LEAST_MOVE_PX)


def _moved(found: Markers, known: Markers) -> list[int]:
    return [
        marker
        for marker, corners in found.items()
        if marker in known and np.median(np.linalg.norm(corners - known[marker], axis=1)) > _allowance(corners)
    ]


def _motion(before: Floats, after: Floats) -> Floats | None:
    if np.median(np.linalg.norm(after - before, axis=1)) < KNOCK_PX:
        return None
    motion = cv2.findHomography(before, after, cv2.RANSAC, FIT_PX)[0]
    return None if motion is None else np.asarray(motion, np.float64)


def _motion_of_corners(changes: ChangeDetector) -> Floats | None:
    before, after = (cv2.cvtColor(small, cv2.COLOR_BGR2GRAY) for small in (changes.reference, changes.small))
    corners = cv2.goodFeaturesToTrack(
        before,
        MOST_CORNERS,
        CORNER_QUALITY,
        CORNER_SPACING_CELLS,
        mask=(~changes.covered & ~changes.unknown).view(np.uint8),
    )
    if corners is None:
        return None
    followed, found, _ = cv2.calcOpticalFlowPyrLK(before, after, corners, corners.copy())
    if found.sum() < LEAST_CORNERS:
        return None
    return _motion(*((points[found > 0] + 0.5) * changes.cell_px for points in (corners, followed)))


def _zone(name: str, view: View) -> Rect:
    assert view.survey
    sheet = view.survey.sheets[name]
    x0, y0, x1, y1 = sheet.layout.field
    field = sheet.to_table([(x0, y0), (x1, y0), (x1, y1), (x0, y1)])
    heights = (0,) if name == MEADOW else (0, HEADROOM_CUBES)
    return around(np.vstack([view.survey.camera.project(field + (0, 0, z * view.cube_mm)) for z in heights]))
