"""Reads a house again as a whole, with the facade reader.

The detector judges each stone alone, and is easily fooled where stones of one colour are flush. With the front
straightened, each seam lies at a known height, and far fainter ones can be seen.
"""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.geometry.rects import Floats, Picture, Rect, around, overlap
from companion.geometry.solids import sizes_in
from companion.perception.classes import DETECTOR_CLASSES, FACADE_CLASSES, FACADE_STEPS, MASK_CELLS
from companion.perception.colour import paint_of
from companion.perception.detection import Detection
from companion.perception.front import STEEPEST_SLANT, FrontPlane, straightened
from companion.perception.placing import PlacedStone, facade
from companion.perception.recogniser import Recogniser
from companion.perception.tiling import Tile, best_tiling
from companion.perception.view import View
from companion.rules.box import Box

BOXY = [FACADE_CLASSES.index(name) for name in ("cube", "left", "right", "low", "high")]

EMPTY_VOTE = 2.5
"""Log odds added to the reader's for "empty" where the detector saw no stone."""
SHAPE_VOTE = 3.0
"""Log odds added for the detector's shape, at which it is good."""
SEAM_VOTE = 1.5
"""Log odds added for the detector's seams, at which it is less good."""
SUREST = 5.0
"""The reader's log odds are cut off here, because some seams do not show at all."""
UNCONTESTED = 0.7
"""A tile with a lower likelihood could be divided into stones another way."""
LEAST_CHOSEN_PROB = 0.5
"""The shape that the tiling chose must stay the likeliest, however narrowly it won."""
SAME_STONE_OVERLAP = 0.66
"""The IoU above which a tile and a detection of its size are one stone."""
HIDDEN_SHARE = 0.45
"""If another stone covers more of a tile, the reader saw that stone and not the house."""
EXPLAINED_SHARE = 0.7
"""A detection with this share of its mask inside the tiles is replaced by them."""
FINE_CELLS = 4 * MASK_CELLS
"""Outlines are drawn on this finer grid, so that a mask's cells can be partly covered."""


def reread(
    recogniser: Recogniser,
    picture: Picture,
    view: View,
    table: Sequence[PlacedStone],
    stones: Sequence[PlacedStone],
) -> list[PlacedStone]:
    """Returns the `table`'s stones, with the house among one sheet's `stones` read again."""
    sheet = stones[0].sheet
    assert sheet and view.survey
    built = [stone for stone, seen in zip(stones, facade(stones, sheet, view.cube_mm), strict=True) if not seen.aside]
    # The reader knows stones of the usual sizes only.
    if not built or sheet.edge_on or sizes_in(recogniser.box) != sizes_in(Box()):
        return list(table)
    front = FrontPlane.of(built, sheet, view.survey.camera, view.cube_mm)
    straight, slant = straightened(picture, front.project, front.width, front.levels)
    if not np.hypot(*slant) < STEEPEST_SLANT:
        return list(table)
    log_odds = recogniser.networks.read_front(view.whites.balanced(straight, built[0].detection.centre), slant)
    log_odds = np.maximum(log_odds, -SUREST) + _votes(front, built)
    log_odds -= np.log(np.exp(log_odds).sum(axis=0))

    tiles, unexplained = best_tiling(log_odds), list(table)
    house: dict[Tile, PlacedStone] = {}
    for tile in tiles:
        # A stone is hidden by those above it, and by those on the side to which its depth shifts it.
        before = [t for t in tiles if (t.level, t.left * slant[0]) > (tile.level, tile.left * slant[0])]
        detection = _thing_for(tile, front, tile.likelihood(log_odds), before)
        base = next((stone for lower, stone in house.items() if lower.carries(tile)), None)
        if twin := _twin(tile, detection, unexplained):
            if twin not in stones and base is None:
                continue
            detection = replace(twin.detection, probs=detection.probs, contested=detection.contested)
        elif any(_hides(stone.detection, detection) for stone in table if stone not in built):
            continue
        else:
            detection = recogniser.named(
                replace(detection, rgb=paint_of(picture, detection, view.whites.at(detection.centre)))
            )
        if detection.colour != "other" and (detection.colour == "blue") != sheet.is_plot:
            unexplained = [stone for stone in unexplained if stone is not twin]
            x, y, _ = front.on_table([tile.middle])[0].tolist()
            gap = float(tile.level > 0 and base is None)
            house[tile] = PlacedStone(detection, sheet, x, y, tile.level, tile.w, tile.h, 1, base=base, gap=gap)
    hulls = [front.hull_of(tile) for tile in house]
    return [
        *house.values(),
        *(stone for stone in unexplained if stone not in built or _sticks_out(stone.detection, hulls)),
    ]


def _votes(front: FrontPlane, built: Sequence[PlacedStone]) -> Floats:
    votes = np.zeros((len(FACADE_CLASSES), front.levels, front.width * FACADE_STEPS))
    votes[FACADE_CLASSES.index("empty")] = EMPTY_VOTE
    for stone in built:
        weight = stone.detection.score * stone.as_placed.probs.max()
        for kind, level, place in front.tile_of(stone).places():
            votes[:, level, place] = 0
            votes[BOXY if kind in BOXY else kind, level, place] = SHAPE_VOTE * weight
            votes[kind, level, place] += SEAM_VOTE * weight
    return votes


def _thing_for(tile: Tile, front: FrontPlane, likelihood: float, before: Sequence[Tile]) -> Detection:
    """Returns a detection for the tile, masked by the tiles `before` it."""
    own = max(likelihood, LEAST_CHOSEN_PROB)
    probs = np.where(np.array(DETECTOR_CLASSES) == tile.shape, own, (1 - own) / (len(DETECTOR_CLASSES) - 1))
    box = around(front.hull_of(tile))
    sight = _within([front.hull_of(tile)], box) * (1 - _within([front.hull_of(other) for other in before], box))
    mask = cv2.resize(sight, (MASK_CELLS, MASK_CELLS), interpolation=cv2.INTER_AREA)
    return Detection(box, likelihood, probs, np.asarray(mask, np.float32), contested=likelihood < UNCONTESTED)


def _twin(tile: Tile, detection: Detection, stones: Sequence[PlacedStone]) -> PlacedStone | None:
    fits = {
        stone: overlap(stone.detection.box, detection.box) for stone in stones if (stone.w, stone.h) == (tile.w, tile.h)
    }
    return max((stone for stone in fits if fits[stone] > SAME_STONE_OVERLAP), key=fits.__getitem__, default=None)


def _hides(other: Detection, detection: Detection) -> bool:
    """Whether `other`, a stone that is not part of the house, covers much of `detection`."""
    if not overlap(other.box, detection.box):
        return False
    sight = detection.sight_of(detection.box)
    return bool((sight * other.sight_of(detection.box)).sum() > HIDDEN_SHARE * sight.sum())


def _sticks_out(detection: Detection, hulls: Sequence[Floats]) -> bool:
    sight = detection.sight_of(detection.box, FINE_CELLS)
    return bool((sight * _within(hulls, detection.box)).sum() < EXPLAINED_SHARE * sight.sum())


def _within(hulls: Sequence[Floats], box: Rect) -> NDArray[np.float32]:
    inside, corner = np.zeros((FINE_CELLS, FINE_CELLS), np.float32), np.array(box[:2])
    for hull in hulls:
        points = ((hull - corner) / (box[2:] - corner) * FINE_CELLS).astype(np.int32)
        cv2.fillConvexPoly(inside, cv2.convexHull(points), (1,))
    return inside
