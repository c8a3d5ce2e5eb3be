"""Keeps track of the camera and the sheets: through hidden markers, moved plots, a knock and another light."""

from dataclasses import replace

import cv2
import numpy as np

from companion.geometry.pose import Markers, Sheet, TableGeometry
from companion.geometry.rects import Floats, Picture, Rect, around, middle, whole
from companion.layout import KOBOLD, MEADOW, SHEETS
from companion.perception.colour import WhiteBalance
from companion.perception.markers import MarkerFinder
from companion.perception.view import View
from companion.world.scan import Scan

MOVED_SHARE = 0.07
"""A marker has moved if its corners are off by this share of its width, and by LEAST_MOVE_PX."""
LEAST_MOVE_PX = 3.0
"""A shaking table moves them by less."""
HEADROOM_CUBES = 1.2
"""A sheet's zone reaches this high, to hold its first stones."""
LEAST_LIGHT_CELLS = 20
"""Fewer unchanged cells do not tell how deep a shadow is."""
_SHEET_OF = {marker: sheet for sheet in SHEETS.values() for marker in sheet.markers}


class SheetTracker:
    """`zones` are, by sheet or lot, where in the picture a change concerns it. `cube_px` holds for its middle."""

    def __init__(self, picture: Picture, scan: Scan, cube_mm: float | None) -> None:
        self._finder, self._scan, self._centre = MarkerFinder(), scan, middle(whole(picture))
        self._lots: dict[str, Floats] = {}
        """The pixel in the middle of each lot, by its name."""
        self.view = View.of(picture, self._finder.find(picture, thorough=True), cube_mm)
        self.set_whites(self.view.whites)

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

    def set_whites(self, whites: WhiteBalance) -> None:
        """As they are in the present frame."""
        scan, self.view = self._scan, replace(self.view, whites=whites)
        self._light_then, self._bare_then = scan.light, ~scan.hidden & (scan.shows.table > 0.5)
        self._small_then = scan.small / scan.gain / scan.light

    def lit(self, region: Rect) -> View:
        """The view with white as it is in that region now, in a shadow or out of it."""
        scan, part, whites = self._scan, self._scan.part(region), self.view.whites
        table = self._bare_then[part] & (scan.shows.table[part] > 0.5)
        now, then = scan.small[part][table] / scan.gain / scan.light, self._small_then[part][table]
        shade = np.median((now.sum(axis=1) + 3) / (then.sum(axis=1) + 3)) if len(now) >= LEAST_LIGHT_CELLS else 1
        return replace(
            self.view, whites=WhiteBalance(whites.places, whites.colours * shade * scan.light / self._light_then)
        )

    def in_place(self, found: Markers) -> bool:
        """Whether these markers are all known, and where they were."""
        known = self.view.markers
        fresh = {marker: corners for marker, corners in found.items() if marker in _SHEET_OF and marker not in known}
        if _moved(found, known) or not self._where_expected(fresh):
            return False
        known.update(fresh)
        return True

    def warp(self, picture: Picture, motion: Floats) -> None:
        """Follows a knocked camera."""
        known = {m: np.asarray(cv2.perspectiveTransform(c[None], motion)[0]) for m, c in self.view.markers.items()}
        self._lots = {n: cv2.perspectiveTransform(at[None, None], motion)[0, 0] for n, at in self._lots.items()}
        self._fit(picture, known, self._sheet_markers(picture))

    def look_for_sheets(self, picture: Picture) -> list[str]:
        """Returns the sheets that are new or have been moved."""
        found, known = self._sheet_markers(picture), self.view.markers
        fresh = {marker: corners for marker, corners in found.items() if marker not in known}
        astray = [marker for marker in fresh if not self._where_expected({marker: fresh[marker]})]
        names = {_SHEET_OF[marker].name for marker in (*astray, *_moved(found, known))}
        if names:
            self._fit(picture, {m: corners for m, corners in known.items() if _SHEET_OF[m].name not in names}, found)
        return sorted(names & set(self.printed))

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
        self.view = replace(old, markers=view.markers, survey=survey)
        if own := {marker: corners for marker, corners in found.items() if marker in view.markers}:
            self.set_whites(WhiteBalance.beside(own, picture))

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


def _allowance(corners: Floats) -> float:
    return max(MOVED_SHARE * float(np.ptp(corners[:, 0])), LEAST_MOVE_PX)


def _moved(found: Markers, known: Markers) -> list[int]:
    return [
        marker
        for marker, corners in found.items()
        if marker in known and np.median(np.linalg.norm(corners - known[marker], axis=1)) > _allowance(corners)
    ]


def _zone(name: str, view: View) -> Rect:
    assert view.survey
    sheet = view.survey.sheets[name]
    x0, y0, x1, y1 = sheet.layout.field
    field = sheet.to_table([(x0, y0), (x1, y0), (x1, y1), (x0, y1)])
    heights = (0,) if name == MEADOW else (0, HEADROOM_CUBES)
    return around(np.vstack([view.survey.camera.project(field + (0, 0, z * view.cube_mm)) for z in heights]))
