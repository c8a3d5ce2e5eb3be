"""Reads one patch of a frame: the detections there, and what is needed to judge what has come or gone."""

from collections.abc import Sequence

import numpy as np

from companion.geometry.rects import Picture, Rect, area, grown, meet, middle, overlap
from companion.layout import KOBOLD, MEADOW
from companion.perception.colour import PAPER, paint_of
from companion.perception.detection import Detection
from companion.perception.recogniser import DOUBT_ABOVE, SURE_DIE_SCORE, Recogniser
from companion.world.cells import DARK_LEVELS, Cells
from companion.world.change import ChangeDetector, Patch
from companion.world.sheets import SheetTracker
from companion.world.table import Table
from companion.world.tracks import Reading

REACH_CUBES = 0.6
"""A stone whose centre is this near a change may be part of it."""
HOUSE_MARGIN_CUBES = 0.2
"""A house is read whole, and its stones' centres lie well inside it."""
MARGIN_CUBES = 1.1
"""Context for the detector: enough for half a brick."""
LOOSE_ZOOM = 0.8
"""Dice and loose stones are easy to find, and tops are read at full size anyway."""
CLOSER_ZOOM, DIE_REGION_CUBES = 1.1, 9
"""On a patterned cloth a die may need a second look, where a region of fewer square cubes has tumbled."""
SLEEVE_SHARE = 0.8
"""A box with this much of it on a person is a pattern on a sleeve."""
NEW_SHARE, KNOWN_IOU = 0.2, 0.8
"""A stone with this much of its box changed, and no track within this overlap, is worth a second opinion."""
OBSTRUCTION_CUBES, OBSTRUCTION_REACH_CUBES, OBSTRUCTION_S = 0.8, 2.5, 3.0
"""This many square cubes of change, this near a house, that stirred within this time, may be an arm."""
SHADOW_SCORE, SHADOW_LEVEL = 0.88, 0.75
"""A shadow scores less, and has less of the ground's brightness."""
GROUND_SIZES, GROUND_TINT, GROUND_LEVEL = 2.5, 0.075, 1.3
"""Most of what lies this far around a stone is the table. Its colours' shares and its brightness vary by less."""
SHADOW_CUBES = 0.7
"""A stone's own shadow reaches this far."""


def read_patch(
    picture: Picture, patch: Patch, recogniser: Recogniser, changes: ChangeDetector, sheets: SheetTracker, table: Table
) -> Reading:
    touched, house = sheets.touched_by(patch.rect), table.extent(patch.rect)
    at_house = house != patch.rect
    region = grown(house, (HOUSE_MARGIN_CUBES if at_house else REACH_CUBES) * sheets.cube_px)
    at_tower = KOBOLD in touched or any(t.place == KOBOLD and meet(t.detection.box, region) for t in table.tracks)
    on_site = at_house or at_tower or bool(touched - {MEADOW})
    view, found = sheets.lit(grown(region, sheets.cube_px)), list[Detection]()
    if not (on_site or patch.sweep or patch.peek) and changes.is_bare(patch.rect):
        region = patch.rect
    else:
        zoom = 1.0 if on_site or patch.sweep or not view.cube_measured else LOOSE_ZOOM
        found = recogniser.glance(picture, region, view, zoom, margin_cubes=MARGIN_CUBES)
        thrown = zoom < 1 and table.dice_short and changes.tumbled(patch.rect) and not view.markers
        small = area(region) < DIE_REGION_CUBES * sheets.cube_px**2
        if thrown and small and not any(seen.score > SURE_DIE_SCORE for seen in found):
            found = recogniser.glance(picture, region, view, CLOSER_ZOOM, True, MARGIN_CUBES)
    if not patch.peek:
        found = [seen for seen in found if changes.sample(changes.covered, seen.box).mean() < SLEEVE_SHARE]
    if on_site and view.cube_measured and not at_tower and not patch.peek:
        changed = [seen for seen in found if changes.sample(patch.cells, seen.box).mean() > NEW_SHARE]
        new = [seen for seen in changed if all(overlap(seen.box, box) <= KNOWN_IOU for box in table.boxes)]
        found = recogniser.second_opinion(picture, found, new, view)
    detections = recogniser.examined(picture, [seen for seen in found if seen.score > DOUBT_ABOVE], view)
    detections = [seen for seen in detections if not _is_shadow(picture, seen, changes)]
    if not view.markers:  # what looks as the bare table did is drawn on a card, or woven into the cloth
        detections = [s for s in detections if s.is_die or s.score > SHADOW_SCORE or not changes.is_bare(s.box)]

    def still_shows(stone: Detection) -> bool:
        colour = recogniser.palette.name(paint_of(picture, stone, view.whites.at(stone.centre)))[0]
        return colour == stone.colour and not _is_ground(picture, stone, changes, GROUND_LEVEL)

    def table_shows() -> Cells:
        return changes.shows_bare_table() | sheets.paper(middle(region))

    in_hand = table.transit.in_hand(changes.t)
    explained = [*table.boxes, *(seen.box for seen in detections)]
    obstructed = at_house and not patch.peek and _obstructed(region, explained, changes, sheets.cube_px)
    return Reading(
        region, detections, changes, table.in_play, in_hand, table_shows, still_shows, obstructed, patch.peek
    )


def _is_shadow(picture: Picture, seen: Detection, changes: ChangeDetector) -> bool:
    """On dark wood, a stone's hard shadow has a stone's outline and the hue of orange."""
    faint = not seen.is_die and seen.score < SHADOW_SCORE and seen.colour not in ("blue", "purple")
    return faint and _is_ground(picture, seen, changes, SHADOW_LEVEL)


def _is_ground(picture: Picture, seen: Detection, changes: ChangeDetector, most_level: float) -> bool:
    """It has the tint of what lies around it, and at most this much of that brightness."""
    around = changes.small[changes.part(grown(seen.box, GROUND_SIZES * seen.size))].reshape(-1, 3)
    ground = np.median(around, axis=0) + DARK_LEVELS
    paint = np.array(paint_of(picture, seen, PAPER / changes.gain))[::-1] + DARK_LEVELS
    shares = paint / paint.sum() - ground / ground.sum()
    return bool(paint.sum() < most_level * ground.sum() and abs(shares).max() < GROUND_TINT)


def _obstructed(region: Rect, explained: Sequence[Rect], changes: ChangeDetector, cube_px: float) -> bool:
    """A sleeve in the table's colour can escape the segmenter, but its edges show around the house."""
    strange = changes.changed & ~changes.covered & changes.stirring(OBSTRUCTION_S)
    for box in explained:
        strange[changes.part(grown(box, SHADOW_CUBES * cube_px))] = False
    cells = np.count_nonzero(strange[changes.part(grown(region, OBSTRUCTION_REACH_CUBES * cube_px))])
    return bool(cells * changes.cell_px**2 > OBSTRUCTION_CUBES * cube_px**2)
