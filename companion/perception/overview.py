"""Reads a whole picture on its own, with no memory: for `see`, for teaching and for the set-up guide."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from companion.geometry.rects import Picture, whole
from companion.layout import KOBOLD, MEADOW
from companion.perception.cards import Drawing, read_cards, without_shadows
from companion.perception.detection import Detection
from companion.perception.edges import edges_of, turns_of
from companion.perception.health import PictureCorrector, Quirk
from companion.perception.markers import MarkerFinder
from companion.perception.placing import PlacedStone, Placer, believed, cube_size, facade, on_sheet, tower_height
from companion.perception.recogniser import SURE_SCORE, Recogniser
from companion.perception.rereading import reread
from companion.perception.scale import read_at_their_scale
from companion.perception.view import View
from companion.rules.houses import Stone

LONGEST_SIDE_PX = 3000
"""Larger pictures are shrunk, which bounds time and memory."""
FAINT_SCORE = 0.25
"""Fainter detections are dropped before their place can speak for them."""
UNREAD_DIE_SCORE = 0.9
"""With no sheets, a die with an unreadable top is more likely clutter, unless it scores higher."""
CARD_PX_PER_MM = 2.5
"""The resolution at which a sheet is flattened to read its cards."""
CARD_MARGIN_MM = 12
"""A card may stick out this far over the sheet's edge."""
MEASURING_ROUNDS = 2
"""Placing depends on the cube's size, so the first estimate is refined once."""


@dataclass(frozen=True, eq=False)
class TableReading:
    """All pixel positions are those of `picture`, which may be smaller than the one that came in."""

    picture: Picture
    view: View
    detections: list[Detection]
    placed: list[PlacedStone]
    cards: list[Drawing]

    @property
    def sheets(self) -> list[str]:
        return list(self.view.survey.sheets) if self.view.survey else []

    @property
    def tower(self) -> int | None:
        return tower_height(on_sheet(self.placed, KOBOLD)) if KOBOLD in self.sheets else None

    def house(self, plot: str) -> tuple[Stone, ...]:
        if self.view.survey is None or plot not in self.sheets:
            return ()
        return facade(on_sheet(self.placed, plot), self.view.survey.sheets[plot], self.view.cube_mm)


def look_over(recogniser: Recogniser, picture: Picture) -> TableReading:
    if (shrink := LONGEST_SIDE_PX / max(picture.shape)) < 1:
        size = max(round(picture.shape[1] * shrink), 1), max(round(picture.shape[0] * shrink), 1)
        picture = np.asarray(cv2.resize(picture, size, interpolation=cv2.INTER_AREA), np.uint8)
    view = View.of(picture, MarkerFinder().find(picture, thorough=True), recogniser.box.cube_mm)
    if view.survey is None:
        found, view = read_at_their_scale(recogniser, picture, view)
        recogniser.learn_palette(detections := recogniser.examined(picture, found, view), on_paper=False)
        detections = [t if t.is_die else recogniser.named(t) for t in detections]
        return TableReading(
            picture,
            view,
            [t for t in detections if not t.is_die or t.top != "unsure" or t.score > UNREAD_DIE_SCORE],
            [],
            [],
        )
    found = recogniser.glance(picture, whole(picture), view)
    found = recogniser.second_opinion(picture, found, found, view)
    detections = recogniser.examined(picture, [t for t in found if t.score >= FAINT_SCORE], view)
    recogniser.learn_palette(detections)
    dice, view = [detection for detection in detections if detection.is_die], measured(recogniser, view, detections)
    assert view.survey
    placer = Placer(view.survey, recogniser.box, view.cube_mm)
    stones = believed(
        placer.place([recogniser.gauged(recogniser.named(t), view) for t in detections if not t.is_die]), SURE_SCORE
    )
    placed = placer.place(stones)
    for sheet in view.survey.sheets:
        if sheet != MEADOW and (house := on_sheet(placed, sheet)):
            placed = reread(recogniser, picture, view, placed, house)
    stones = [stone.as_placed for stone in placed]
    return TableReading(picture, view, stones + dice, placed, cards_on(picture, view, MEADOW))


def look_with_care(recogniser: Callable[[], Recogniser], picture: Picture) -> tuple[TableReading, list[Quirk]]:
    """Reads the picture the right way round. A second look needs a recogniser that has learned nothing yet."""
    corrector = PictureCorrector()
    corrector.finds_mirrored(picture)
    reading = look_over(recogniser(), corrector.turned(picture))
    if corrector.finds_swapped(reading.picture, reading.detections):
        reading = look_over(recogniser(), corrector.turned(picture))
    if turns := turns_of(reading.view, edges_of(reading.picture, reading.detections), reading.picture):
        corrector.turn_back(turns)
        reading = look_over(recogniser(), corrector.turned(picture))
    return reading, corrector.quirks


def measured(recogniser: Recogniser, view: View, detections: Sequence[Detection]) -> View:
    """Returns the view with the cube's size measured from the stones. A printer may have scaled the sheets, so even
    a taught size is only a first estimate."""
    for _ in range(MEASURING_ROUNDS):
        if view.survey:
            view = replace(
                view,
                cube_mm=cube_size(Placer(view.survey, recogniser.box, view.cube_mm).place(detections), view.cube_mm),
            )
    return replace(view, cube_measured=any(not detection.is_die for detection in detections))


def cards_on(picture: Picture, view: View, sheet: str, shaded: bool = False) -> list[Drawing]:
    """Returns the cards on a sheet from left to right, as the camera sees them."""
    if view.survey is None or sheet not in view.survey.sheets:
        return []
    flat = view.survey.flatten(picture, sheet, CARD_PX_PER_MM, CARD_MARGIN_MM)
    x, y = view.survey.outline(sheet).mean(axis=0)
    heading = view.survey.sheets[sheet].heading
    flat = view.whites.balanced(flat, (x, y))
    drawings = read_cards(without_shadows(flat, CARD_PX_PER_MM) if shaded else flat, CARD_PX_PER_MM)
    return sorted(drawings, key=lambda drawing: (complex(*drawing.centre).conjugate() * heading).real)
