"""Tells a parent how to set the table up, from markers and pixels alone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import cv2
import numpy as np

from companion.geometry.pose import CameraPose, Sheet, TableGeometry
from companion.geometry.rects import Floats, Picture, around, grown, pixels_of
from companion.layout import KOBOLD, MEADOW
from companion.perception.markers import LONGEST_SIDE_PX, MarkerFinder
from companion.perception.view import USUAL_CUBE_MM, View

Topic = Literal["meadow", "kobold", "plots", "framing", "angle", "size", "light", "glare", "focus"]

PITCH_DEG = (36, 64)
"""From lower down, houses hide each other; from higher up, their fronts are too foreshortened."""
MOST_ROLL_DEG = 20
"""The detector expects houses to stand about upright in the picture."""
LEAST_CUBE_PX = 28
"""Smaller cubes lose their seams, and dice their pips."""
HOUSE_MM = 4 * USUAL_CUBE_MM
"""The height that must be in view above a plot."""
TOWER_MM = 6 * USUAL_CUBE_MM
"""The height that must be in view above the Kobold's sheet."""
LEAST_WHITE = 90
"""Paper below this level leaves too little colour to name."""
WHITE_PERCENTILE = 99
"""With no sheet in view, this percentile of brightness stands for paper."""
MOST_NOISE = 0.04
"""The grain on the paper, as a share of its brightness. More shows a dark room that the camera has brightened."""
PALEST_INK = 0.42
"""A marker's black as a share of its white. Matt print has about 0.17."""
BURNT_LEVEL = 254
"""A pixel with every channel at this level is clipped."""
MOST_BURNT_SHARE = 0.25
"""With more of a sheet clipped, a white die on it cannot be seen."""
SHARP_EDGE_PX = 4.5
"""A marker's edge up to this width is sharp at any distance."""
WIDEST_EDGE_CUBES = 0.12
"""Where cubes look large, an edge may be this wide before it blurs their seams."""
MARKER_MARGIN_PX = 4
"""The paper around a marker that is measured with it, so that its outer edge is included."""
INK_PERCENTILES = (10, 90)
"""A marker's black and white, clear of the noise at both ends."""
EDGE_PERCENTILE = 98
"""This percentile of a marker's slopes is that of its edges."""

_ALL_IS_WELL: dict[Topic, tuple[str, str]] = {
    "meadow": ("Die Wiese ist zu sehen.", "The meadow is in view."),
    "kobold": ("Das Kobold-Blatt ist zu sehen.", "The Kobold sheet is in view."),
    "framing": ("Die Blätter liegen gut im Bild.", "The sheets lie well within the picture."),
    "angle": ("Die Kamera schaut im richtigen Winkel.", "The camera looks down at the right angle."),
    "size": ("Die Steine sind groß genug im Bild.", "The stones look large enough."),
    "light": ("Das Licht reicht.", "There is enough light."),
    "glare": ("Nichts spiegelt.", "There is no glare."),
    "focus": ("Das Bild ist scharf.", "The picture is sharp."),
}
# "{sheets}" names the sheets in question, and "{is}" agrees with their number.
_FAULTS: dict[str, tuple[Topic, str, str]] = {
    "no sheet": (
        "meadow",
        "Kein Blatt ist zu sehen. Legt die Wiese in die Bildmitte. Liegt sie dort, prüft Schärfe und Licht.",
        "No sheet is in view. Lay the meadow in the middle of the picture. If it is there, check focus and light.",
    ),
    "no meadow": (
        "meadow",
        "Die Wiese fehlt. Legt sie in die Bildmitte und lasst ihre schwarzen Quadrate frei.",
        "The meadow is missing. Lay it in the middle of the picture, with its black squares uncovered.",
    ),
    "no kobold": (
        "kobold",
        "Das Kobold-Blatt fehlt. Legt es neben die Wiese und lasst seine schwarzen Quadrate frei.",
        "The Kobold sheet is missing. Lay it beside the meadow, with its black squares uncovered.",
    ),
    "no plots": (
        "plots",
        "Kein Bauplatz ist zu sehen. Legt für jedes Kind zwei hin, der Reihe nach ab Nummer 1.",
        "No plot is in view. Lay out two for each child, in order from number 1.",
    ),
    "edge-on": (
        "plots",
        "{sheets} {is} nur von der Seite zu sehen. Dreht die Linie quer zur Kamera.",
        "{sheets} {is} seen edge-on. Turn the building line to lie across the camera's view.",
    ),
    "cut at the side": (
        "framing",
        "{sheets} {is} seitlich abgeschnitten. Rückt die Blätter zur Mitte, oder stellt die Kamera höher.",
        "{sheets} {is} cut off at the side. Move the sheets towards the middle, or raise the camera.",
    ),
    "cut at the bottom": (
        "framing",
        "{sheets} {is} unten abgeschnitten. Schiebt die Blätter von der Kamera weg, oder neigt sie nach unten.",
        "{sheets} {is} cut off at the bottom. Move the sheets away from the camera, or tilt it down.",
    ),
    "cut at the top": (
        "framing",
        "{sheets} {is} oben abgeschnitten. Holt die Blätter näher zur Kamera, oder neigt sie nach oben.",
        "{sheets} {is} cut off at the top. Move the sheets towards the camera, or tilt it up.",
    ),
    "no room": (
        "framing",
        "{sheets} {is} zu nah am Rand: Ein hoher Bau passt nicht ins Bild. "
        "Rückt die Blätter zur Mitte, oder neigt die Kamera nach oben.",
        "{sheets} {is} too near the edge: a tall building would not fit in the picture. "
        "Move the sheets towards the middle, or tilt the camera up.",
    ),
    "steep": (
        "angle",
        "Die Kamera schaut zu steil von oben. Stellt sie tiefer und an die Tischseite, mit schrägem Blick.",
        "The camera looks down too steeply. Lower it and move it to the table's side, so that it looks at a slant.",
    ),
    "flat": (
        "angle",
        "Die Kamera schaut zu flach. Stellt sie höher, 60 bis 85 cm, und neigt sie nach unten.",
        "The camera's view is too flat. Raise it to between 60 and 85 cm, and tilt it down.",
    ),
    "crooked": (
        "angle",
        "Das Bild ist schief oder steht kopf. Dreht die Kamera, bis die nahe Tischkante unten im Bild liegt.",
        "The picture is crooked or upside down. Turn the camera until the table's near edge is at the bottom.",
    ),
    "small": (
        "size",
        "{sheets} {is} so weit weg, dass die Steine zu klein sind. Stellt die Kamera tiefer und näher.",
        "{sheets} {is} so far away that the stones are too small. Lower the camera and bring it nearer.",
    ),
    "dark": (
        "light",
        "Es ist zu dunkel. Macht mehr Licht, am besten von oben.",
        "It is too dark. Switch on more light, best from above.",
    ),
    "shade": (
        "light",
        "{sheets} {is} im Schatten. Macht dort mehr Licht.",
        "{sheets} {is} in deep shade. Put more light there.",
    ),
    "glare": (
        "glare",
        "{sheets} {is} überstrahlt. Rückt die Lampe zur Seite, haltet die Sonne ab und nehmt mattes Papier.",
        "{sheets} {is} washed out by glare. Move the lamp aside, keep the sun off, and use matt paper.",
    ),
    "blurred": (
        "focus",
        "Das Bild ist unscharf. Zieht die Schutzfolie ab, putzt die Linse und stellt von Hand scharf, wo das geht.",
        "The picture is out of focus. Peel off the lens's film, wipe the lens, and focus by hand if it allows that.",
    ),
}
_SHEET_WORDS = {
    "de": {MEADOW: "die Wiese", KOBOLD: "das Kobold-Blatt", "one": "Bauplatz", "many": "die Bauplätze", "and": "und"},
    "en": {MEADOW: "the meadow", KOBOLD: "the Kobold sheet", "one": "plot", "many": "plots", "and": "and"},
}
_TO_BE = {"de": ("ist", "sind"), "en": ("is", "are")}
_IN_VIEW = {"de": "{sheets} {is} zu sehen.", "en": "{sheets} {is} in view."}


@dataclass(frozen=True)
class Advice:
    """One line of advice, about the named `sheets`."""

    ok: bool
    topic: Topic
    de: str
    en: str
    sheets: tuple[str, ...] = ()

    def text(self, language: str) -> str:
        return self.de if language == "de" else self.en


def advise(picture: Picture) -> list[Advice]:
    """Returns each topic's faults, or one line that all is well. With no sheet in view, most topics are left out."""
    if (shrink := LONGEST_SIDE_PX / max(picture.shape)) < 1:
        size = max(round(picture.shape[1] * shrink), 1), max(round(picture.shape[0] * shrink), 1)
        picture = np.asarray(cv2.resize(picture, size, interpolation=cv2.INTER_AREA), np.uint8)
    view = View.of(picture, MarkerFinder().find(picture, thorough=True), None)
    if view.survey is None:
        lit = np.percentile(picture[::8, ::8].max(axis=2), WHITE_PERCENTILE) >= LEAST_WHITE
        return [_fault("no sheet"), _well("light") if lit else _fault("dark")]
    faults = [*_faults_of_place(view.survey), *_faults_of_picture(picture, view, view.survey)]
    advice = _sheets_found(view.survey) + [fault for fault in faults if fault.topic == "plots"]
    for topic in ("framing", "angle", "size", "light", "glare", "focus"):
        advice += [fault for fault in faults if fault.topic == topic] or [_well(topic)]
    return advice


def _sheets_found(survey: TableGeometry) -> list[Advice]:
    plots = tuple(name for name, sheet in survey.sheets.items() if sheet.is_plot)
    de, en = (_worded(text, plots, language) for language, text in _IN_VIEW.items())
    return [
        _well("meadow", MEADOW) if MEADOW in survey.sheets else _fault("no meadow", [MEADOW]),
        _well("kobold", KOBOLD) if KOBOLD in survey.sheets else _fault("no kobold", [KOBOLD]),
        Advice(True, "plots", de, en, plots) if plots else _fault("no plots"),
    ]


def _faults_of_place(survey: TableGeometry) -> Iterator[Advice]:
    camera, sheets = survey.camera, survey.sheets
    pitch = np.degrees(np.arcsin(np.sin(camera.pitch)))
    if pitch > PITCH_DEG[1]:
        yield _fault("steep")
    elif pitch < PITCH_DEG[0]:
        yield _fault("flat")
    elif np.cos(camera.roll) * np.sign(np.cos(camera.pitch)) < np.cos(np.radians(MOST_ROLL_DEG)):
        yield _fault("crooked")
    elif edge_on := [name for name, sheet in sheets.items() if sheet.is_plot and sheet.edge_on]:
        yield _fault("edge-on", edge_on)
    if small := [name for name in sheets if _cube_px(survey, name) < LEAST_CUBE_PX]:
        yield _fault("small", small)
    framing = {name: _framing_fault(camera, sheet) for name, sheet in sheets.items()}
    for fault in dict.fromkeys(filter(None, framing.values())):
        yield _fault(fault, [name for name in sheets if framing[name] == fault])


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
        name: [
            _MarkerContrast.at(grey, view.markers[marker]) for marker in sheet.layout.markers if marker in view.markers
        ]
        for name, sheet in survey.sheets.items()
    }
    whites = {name: max(marker.white for marker in markers) for name, markers in prints.items()}
    papers = {name: grey[pixels_of(survey.bounds(name), grey)] for name in prints}
    # A camera brightens a dark room by itself, and then only the grain tells.
    noise = np.median([_grain(papers[name]) / whites[name] for name in prints])
    if np.median(list(whites.values())) < LEAST_WHITE or noise > MOST_NOISE:
        yield _fault("dark")
    elif shaded := [name for name, white in whites.items() if white < LEAST_WHITE]:
        yield _fault("shade", shaded)
    edges = [
        marker.edge_px / max(SHARP_EDGE_PX, WIDEST_EDGE_CUBES * _cube_px(survey, name))
        for name, markers in prints.items()
        for marker in markers
    ]
    if np.median(edges) > 1:
        # Blur greys the ink too, so glare cannot be judged from it then.
        yield _fault("blurred")
    elif glaring := [
        name
        for name, markers in prints.items()
        if any(marker.black > PALEST_INK * marker.white for marker in markers)
        or _burnt_out(picture[pixels_of(survey.bounds(name), picture)])
    ]:
        yield _fault("glare", glaring)


@dataclass(frozen=True)
class _MarkerContrast:
    """A marker is known to be black on white with hard edges, so it serves as a test chart."""

    black: float
    white: float
    edge_px: float

    @classmethod
    def at(cls, grey: Picture, corners: Floats) -> "_MarkerContrast":
        patch = grey[pixels_of(grown(around(corners), MARKER_MARGIN_PX), grey)].astype(np.float32)
        black, white = np.percentile(patch, INK_PERCENTILES).tolist()
        slopes = np.hypot(cv2.Sobel(patch, -1, 1, 0), cv2.Sobel(patch, -1, 0, 1)) / 8
        return cls(black, max(white, 1), (white - black) / max(float(np.percentile(slopes, EDGE_PERCENTILE)), 1))


def _grain(grey: Picture) -> float:
    """Returns the noise's standard deviation. The filter passes no straight edge, and the median ignores the rest."""
    bend = np.array([1, -2, 1], np.float32)
    return float(np.median(np.abs(cv2.sepFilter2D(grey, cv2.CV_32F, bend, bend)))) / (6 * 0.6745)


def _burnt_out(paper: Picture) -> bool:
    return bool((paper[::4, ::4].min(axis=2) >= BURNT_LEVEL).mean() > MOST_BURNT_SHARE)


def _well(topic: Topic, *sheets: str) -> Advice:
    return Advice(True, topic, *_ALL_IS_WELL[topic], sheets)


def _fault(name: str, sheets: Sequence[str] = ()) -> Advice:
    topic, de, en = _FAULTS[name]
    return Advice(False, topic, _worded(de, sheets, "de"), _worded(en, sheets, "en"), tuple(sheets))


def _worded(text: str, sheets: Sequence[str], language: str) -> str:
    words = _SHEET_WORDS[language]
    names, plots = [words[name] for name in sheets if not name.isdigit()], [name for name in sheets if name.isdigit()]
    if plots:
        names += [f"{words['many' if len(plots) > 1 else 'one']} {plots[0]}", *plots[1:]]
    listed = f"{', '.join(names[:-1])} {words['and']} {names[-1]}" if len(names) > 1 else "".join(names)
    sentence = text.format_map({"sheets": listed, "is": _TO_BE[language][len(sheets) > 1]})
    return sentence[0].upper() + sentence[1:]
