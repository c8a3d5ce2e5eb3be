"""Reads one picture as a game would: by showing it to an observer until that has made out all that it can."""

from dataclasses import dataclass, replace

import numpy as np

from companion.geometry.rects import Picture
from companion.layout import MEADOW
from companion.perception.edges import LEAST_STONES
from companion.perception.overview import TableReading
from companion.perception.recogniser import Recogniser
from companion.perception.view import USUAL_CUBE_WIDTHS
from companion.rules.houses import Stone
from companion.world.observation import Observation, Site
from companion.world.observer import Observer

FRAME_S, NAMING_S = 0.35, 2.0
"""The picture is shown at this pace, and for this long after it has been read, in which the cards are named."""
LONGEST_S = 30.0
"""A picture that has not been made out by then never will be."""
CUBE_BOX_SCALES = (0.9, 2.4)
"""A cube's box in usual cube edges. A picture beyond these is a close-up, or shows no table."""


@dataclass(frozen=True)
class Building:
    """It is `in_plain_sight` if it faces the camera, nothing covers it, and each of its stones is made out."""

    site: Site
    stones: tuple[Stone, ...]
    in_plain_sight: bool


@dataclass(frozen=True)
class BareTable:
    """The buildings are from left to right. `tower` is None where none is to be seen."""

    reading: TableReading
    buildings: tuple[Building, ...] = ()
    tower: int | None = None


def read_as_in_a_game(recogniser: Recogniser, picture: Picture) -> TableReading:
    """Unlike in `look_over`, the scout has a say, which knows whole tables and no close-ups."""
    observer = Observer(recogniser, picture, 0)
    _show(observer, picture, in_play=False, then_s=0)
    return TableReading(picture, replace(observer.view, survey=None), observer.detections, [], [])


def read_bare_table(recogniser: Recogniser, reading: TableReading) -> BareTable:
    """The buildings, cards and tower of a picture in which `reading` found no sheet."""
    picture, stones = reading.picture, [found for found in reading.detections if not found.is_die]
    cubes = [stone.size / (USUAL_CUBE_WIDTHS * max(picture.shape)) for stone in stones if stone.kind == "cube"]
    least, most = CUBE_BOX_SCALES
    if reading.sheets or len(stones) < LEAST_STONES or not cubes or not least < np.median(cubes) < most:
        return BareTable(reading)
    observer = Observer(recogniser, picture, 0)
    observer.wants_cards = {MEADOW}
    seen = _show(observer, picture, in_play=True, then_s=NAMING_S)
    buildings = []
    for plot, site in sorted((seen.sites or {}).items(), key=lambda item: item[1].at):
        built = seen.houses[plot].stones if plot in seen.houses else ()
        open_view = plot in seen.houses and plot not in (*seen.covered, *seen.edge_on)
        buildings.append(Building(site, built, open_view and all(stone.clear and stone.certain for stone in built)))
    if any(building.site.fits for building in buildings):  # a game's table, which is read best at a game's scale
        reading = replace(reading, detections=observer.detections)
    return BareTable(reading, tuple(buildings), (seen.tower and seen.tower.count) or None)


def _show(observer: Observer, picture: Picture, in_play: bool, then_s: float) -> Observation:
    """Until the picture has been read, and for `then_s` more."""
    until = np.inf
    for t in np.arange(0, LONGEST_S, FRAME_S).tolist():
        seen = observer.observe(picture, t, in_play)
        until = min(until, t + then_s) if seen.complete else until
        if t >= until or observer.scan.blind or observer.turns:
            break
    return seen
