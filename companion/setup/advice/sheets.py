"""Advice for a table with printed sheets, from their markers."""

from collections.abc import Iterator

import cv2
import numpy as np

from companion.geometry.aim import LEAST_CUBE_PX, mistilt
from companion.geometry.pose import CameraPose, Sheet, TableGeometry
from companion.geometry.rects import Floats, Picture, around, grown, pixels_of
from companion.layout import KOBOLD, MEADOW
from companion.perception.health import grain
from companion.perception.view import USUAL_CUBE_MM, View
from companion.setup.advice.distance import narrow_view
from companion.setup.advice.lines import Advice, by_topic, fault, well
from companion.setup.advice.picture import LEAST_WHITE, MOST_NOISE, Contrast, burnt_out, is_crooked

HOUSE_MM = 4 * USUAL_CUBE_MM
"""The height that must be in view above a plot."""
TOWER_MM = 6 * USUAL_CUBE_MM
"""The height that must be in view above the Kobold's sheet."""
FEWEST_PLOTS = 4
PALEST_INK = 0.42
"""A marker's black as a share of its white. Matt print has about 0.17."""
MARKER_MARGIN_PX = 4
"""The paper around a marker that is measured with it, so that its outer edge is included."""


def sheet_advice(picture: Picture, view: View, survey: TableGeometry) -> list[Advice]:
    found, faults = _sheets_found(survey), [*_faults_of_place(survey), *_faults_of_picture(picture, view, survey)]
    cramped = any(line.topic == "framing" for line in faults) or not all(line.ok for line in found)
    if cramped and (narrow := narrow_view(survey.camera, USUAL_CUBE_MM)):  # Moving the sheets would not help.
        return found + by_topic([*faults, fault(narrow)], "angle", "size", "light", "glare", "focus")
    return found + by_topic(faults, "angle", "size", "framing", "light", "glare", "focus")


def causes_first(lines: list[Advice]) -> list[Advice]:
    """A sheet that is not found may well be there: that is told last, and not at all while its markers are hidden."""
    missing = [line for line in lines if not line.ok and line.topic in ("meadow", "kobold", "plots")]
    hidden = any(not line.ok and line.topic in ("size", "light", "glare", "focus") for line in lines)
    return [line for line in lines if line not in missing] + ([] if hidden else missing)


def _sheets_found(survey: TableGeometry) -> list[Advice]:
    plots = tuple(name for name, sheet in survey.sheets.items() if sheet.is_plot)
    return [
        well("meadow", MEADOW) if MEADOW in survey.sheets else fault("no meadow", [MEADOW]),
        well("kobold", KOBOLD) if KOBOLD in survey.sheets else fault("no kobold", [KOBOLD]),
        _plots_found(plots),
    ]


def _plots_found(plots: tuple[str, ...]) -> Advice:
    """Plots are laid out in pairs from number 1, for two children at least."""
    last = max(FEWEST_PLOTS, *map(int, plots)) if plots else 0
    if missing := [str(plot) for plot in range(1, last + last % 2 + 1) if str(plot) not in plots]:
        return fault("plots missing", missing)
    return well("plots", *plots) if plots else fault("no plots")


def _faults_of_place(survey: TableGeometry) -> Iterator[Advice]:
    camera, sheets = survey.camera, survey.sheets
    if tilt := mistilt(camera):
        yield fault(tilt)
    elif is_crooked(camera):
        yield fault("crooked")
    elif edge_on := [name for name, sheet in sheets.items() if sheet.is_plot and sheet.edge_on]:
        yield fault("edge-on", edge_on)
    if small := [name for name in sheets if _cube_px(survey, name) < LEAST_CUBE_PX]:
        yield fault("small", small)
    framing = {name: _framing_fault(camera, sheet) for name, sheet in sheets.items()}
    for kind in dict.fromkeys(filter(None, framing.values())):
        yield fault(kind, [name for name in sheets if framing[name] == kind])


def _framing_fault(camera: CameraPose, sheet: Sheet) -> str | None:
    layout = sheet.layout
    x0, y0, x1, y1 = layout.field
    reach = layout.marker_size / 2 * np.array([(-1, -1), (-1, 1), (1, -1), (1, 1)])
    # The blank border may be cut off; the markers and the field may not.
    needed = np.vstack([[(x0, y0), (x0, y1), (x1, y0), (x1, y1)], *(reach + at for at in layout.markers.values())])
    if side := _side_passed(camera, sheet.to_table(needed)):
        return f"cut at the {side}"
    if layout.building_line_y is None:
        return None
    roof = sheet.to_table([(x, layout.building_line_y) for x in (-USUAL_CUBE_MM, USUAL_CUBE_MM)])
    return "no room" if _side_passed(camera, roof + (0, 0, HOUSE_MM if sheet.is_plot else TOWER_MM)) else None


def _side_passed(camera: CameraPose, points: Floats) -> str | None:
    x0, y0, x1, y1 = around(camera.project(points))
    beyond = {"side": max(-x0, x1 - camera.size[0]), "top": -y0, "bottom": y1 - camera.size[1]}
    side = max(beyond, key=beyond.__getitem__)
    return side if beyond[side] > 0 else None


def _cube_px(survey: TableGeometry, name: str) -> float:
    return USUAL_CUBE_MM * survey.camera.px_per_mm(survey.outline(name).mean(axis=0))


def _faults_of_picture(picture: Picture, view: View, survey: TableGeometry) -> Iterator[Advice]:
    grey = np.asarray(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), np.uint8)
    prints = {
        name: [_contrast(grey, view.markers[marker]) for marker in sheet.layout.markers if marker in view.markers]
        for name, sheet in survey.sheets.items()
    }
    whites = {name: max(marker.white for marker in markers) for name, markers in prints.items()}
    papers = {name: grey[pixels_of(survey.bounds(name), grey)] for name in prints}
    # A camera brightens a dark room by itself, and then only the grain tells.
    noise = np.median([grain(papers[name]) / whites[name] for name in prints])
    if np.median(list(whites.values())) < LEAST_WHITE or noise > MOST_NOISE:
        yield fault("dark")
    elif shaded := [name for name, white in whites.items() if white < LEAST_WHITE]:
        yield fault("shade", shaded)
    edges = [marker.blur(_cube_px(survey, name)) for name, markers in prints.items() for marker in markers]
    if np.median(edges) > 1:
        # Blur greys the ink too, so glare cannot be judged from it then.
        yield fault("blurred")
    elif glaring := [
        name
        for name, markers in prints.items()
        if any(marker.black > PALEST_INK * marker.white for marker in markers)
        or burnt_out(picture[pixels_of(survey.bounds(name), picture)])
    ]:
        yield fault("glare", glaring)


def _contrast(grey: Picture, marker: Floats) -> Contrast:
    return Contrast.of(grey[pixels_of(grown(around(marker), MARKER_MARGIN_PX), grey)])
