"""Reads a whole picture on its own, with no memory: for `see`, for teaching and for the set-up guide."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from companion.layout import KOBOLD, MEADOW
from companion.rules.houses import Stone
from companion.vision.cards import Drawing, read_cards
from companion.vision.eye import CUBE_PX, SURE_SCORE, Eye, consensus, distinct
from companion.vision.markers import MarkerFinder
from companion.vision.placing import Placed, Placer, believed, cube_size, facade, on_sheet, tower_height
from companion.vision.rereading import reread
from companion.vision.things import Picture, Thing, whole
from companion.vision.view import View

LONGEST_SIDE_PX = 3000
FAINT_SCORE = 0.25
SURE_WITHOUT_SHEETS = 0.58
CARD_PX_PER_MM = 2.5
CARD_MARGIN_MM = 12
SEARCH_SIDES_PX = (1400, 1000, 720, 510, 360, 256, 180)
"""With no sheet to measure by, the picture is read at each of these sizes."""
LEGIBLE_PX = (24, 105)
"""The detector is trusted on boxes of these sizes."""


@dataclass(frozen=True, eq=False)
class Overview:
    """All pixel positions are those of `picture`, which may be smaller than the one that came in."""

    picture: Picture
    view: View
    things: list[Thing]
    placed: list[Placed]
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


def look_over(eye: Eye, picture: Picture) -> Overview:
    if (shrink := LONGEST_SIDE_PX / max(picture.shape)) < 1:
        size = max(round(picture.shape[1] * shrink), 1), max(round(picture.shape[0] * shrink), 1)
        picture = np.asarray(cv2.resize(picture, size, interpolation=cv2.INTER_AREA), np.uint8)
    view = View.of(picture, MarkerFinder().find(picture, thorough=True), eye.box.cube_mm)
    if view.survey is None:
        found = [thing for thing in search(eye, picture, view) if thing.score >= SURE_WITHOUT_SHEETS]
        things = eye.examined(picture, found, view)
        # With no meadow to lie on, something with no readable top is more likely no die at all.
        return Overview(
            picture, view, [t for t in things if not t.is_die or t.top != "unsure" or t.score > 0.9], [], []
        )
    found = eye.glance(picture, whole(picture), view).things
    found = eye.second_opinion(picture, found, found, view)
    things = eye.examined(picture, [t for t in found if t.score >= FAINT_SCORE], view)
    eye.learn_palette(things)
    dice, view = [thing for thing in things if thing.is_die], measured(eye, view, things)
    assert view.survey
    placer = Placer(view.survey, eye.box, view.cube_mm)
    stones = believed(placer.place([eye.gauged(eye.named(t), view) for t in things if not t.is_die]), SURE_SCORE)
    placed = placer.place(stones)
    for sheet in view.survey.sheets:
        if sheet != MEADOW and (house := on_sheet(placed, sheet)):
            placed = reread(eye, picture, view, placed, house)
    stones = [stone.as_placed for stone in placed]
    return Overview(picture, view, stones + dice, placed, cards_on(picture, view, MEADOW))


def measured(eye: Eye, view: View, things: Sequence[Thing]) -> View:
    """The view with the cube's size taken from the stones. A printer may have scaled the sheets, so even a taught
    size is only where the measuring starts."""
    for _ in range(2):
        if view.survey:
            view = replace(
                view, cube_mm=cube_size(Placer(view.survey, eye.box, view.cube_mm).place(things), view.cube_mm)
            )
    return replace(view, cube_measured=any(not thing.is_die for thing in things))


def cards_on(picture: Picture, view: View, sheet: str) -> list[Drawing]:
    """Left to right, as the camera sees them."""
    if view.survey is None or sheet not in view.survey.sheets:
        return []
    flat = view.survey.flatten(picture, sheet, CARD_PX_PER_MM, CARD_MARGIN_MM)
    x, y = view.survey.outline(sheet).mean(axis=0)
    heading = view.survey.sheets[sheet].heading
    drawings = read_cards(view.whites.balanced(flat, (x, y)), CARD_PX_PER_MM)
    return sorted(drawings, key=lambda drawing: (complex(*drawing.centre).conjugate() * heading).real)


def search(eye: Eye, picture: Picture, view: View) -> list[Thing]:
    """Finds things of unknown size. Each must be seen at the sizes at which it is legible, not just at one."""
    longest = max(picture.shape)
    scales = [side / longest for side in SEARCH_SIDES_PX if side <= 2.2 * longest]
    found = {
        scale: eye.glance(picture, whole(picture), replace(view, survey=None, plain_cube_px=CUBE_PX / scale)).things
        for scale in scales
    }
    agreed = []
    for scale, things in found.items():
        for thing in things:
            legible = [other for other in scales if LEGIBLE_PX[0] <= thing.size * other <= LEGIBLE_PX[1]]
            if scale in legible:
                agreed.append(consensus(thing, [found[other] for other in legible]))
    return distinct(agreed)
