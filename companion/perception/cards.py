"""Finds the cards that lie on a sheet, and tells which of a box's cards each one is."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.perception.drawing.card_edges import DrawnHouse
from companion.perception.drawing.houses import read_houses
from companion.perception.drawing.pixels import PAPER, Array
from companion.perception.tracing import Strokes, strokes_on, trace_misfit
from companion.rules.box import Card, Piece

_SHORTEST_SIDE_MM = 45
"""No card is narrower, and every marker is."""
_LONGEST_SIDE_MM = 150
"""No card is longer."""
_LONGEST_ASPECT = 2
"""A longer rectangle, for its width, is no card."""
_RECTANGLE_FILL = 0.92
"""A card fills more of its rectangle, even with rounded corners."""
_SAME_HOUSE_MM = 30
"""Two readings whose middles are this near are of one card."""

_COARSE_MM = 1.6
"""The resolution at which cards are sought: cheap, and finer than the gap between two cards."""
_TINT_SHARE = 0.12
"""Channels that differ by more than this share of the brightest show ink."""
_TINT_NOISE_LEVELS = 4
"""Added to that difference, so that noise in the dark is no tint."""
_PRINT_SHARE = 0.88
"""A grey below this share of the paper is print."""
_RING_CUT_CELLS = 10
"""The length of the cut through the table that shows around the sheet."""
_MARKER_INK_SHARE = 0.4
"""A marker's black is below this share of the paper."""
_MARKER_BLACK_AREA = 0.3
"""A small patch with more than this share of black is a marker."""
_LEAST_PATCH_MM = (10, 22)
"""The short and long side of the smallest house; a smaller patch is a speck or a letter."""
_NEAR_BLACK_SHARE = 0.3
"""Below this share of the paper, a pixel is taken for a marker that touches a card."""
_PAPER_SHARES = (0.85, 0.9, 0.93)
"""Each round fits the paper to samples above this share of the last fit, which sheds pale print."""
_LEAST_PAPER_SAMPLES = 20
"""A slope through so few samples is unreliable."""

_MISFIT = 0.4
"""In cube edges: the most that a stone may be off. Two cards may differ by half a cube."""
_MISFIT_MARGIN = 0.15
"""In cube edges: a card that fits at most this much worse than the best cannot be ruled out."""
_LOOK_GRID = 10
"""A look's brightness has this many cells a side. Stored looks depend on it."""
_HUE_GRID = 3
"""A look's hues have this many cells a side. Stored looks depend on it."""
_LOOK_LENGTH = _LOOK_GRID**2 + 2 * _HUE_GRID**2
"""A look of another length cannot be compared."""
_LOOK_RIM = 0.05
"""The share of a card that is left out on each side, as its edges are not found exactly."""
_LOOK_OFFSET_LEVELS = 40
"""Added before the logarithm, so that noise in the dark does not count."""
_LOOK_MISFIT = 0.075
"""In log brightness: the most that two looks of one card differ anywhere."""
_LOOK_MARGIN = _LOOK_MISFIT / 3
"""A look that fits at most this much worse than the best cannot be ruled out."""
_LEAST_PICTURE_CONTRAST = 2 * _LOOK_MISFIT
"""A rectangle with no more contrast is a shadow or a scrap of paper."""
_TRACE_MISFIT, _TRACE_MARGIN = 0.2, 0.04
"""In cube edges: lines may be this far off, and cards that fit within the margin of the best are not told apart."""
_SHADE_CELL_MM, _SHADE_REACH_CELLS = 4, (3, 9, 27)
"""The light on a sheet is measured on cells of this size, and spread this far where no paper shows."""
_DEEPEST_SHADE = 0.3
"""Shade leaves at least this share of paper's brightness. Anything darker is print."""
_PAPER_TINT = 0.82
"""On paper, in a shadow too, the weakest colour is at least this share of the strongest."""


@dataclass(frozen=True)
class Drawing:
    """A card in view. It has no `stones` if it cannot be read, and no `look` if its edges cannot be made out.

    `other_ways` holds less likely readings: another way up, or a faintly shaded cube as a cylinder.
    `whole` is false if part of the card may be covered, or runs into another card.
    `strokes` are the lines of a drawing that could not be read.
    """

    stones: tuple[Piece, ...]
    centre: tuple[float, float]
    look: tuple[float, ...] = ()
    other_ways: tuple[tuple[Piece, ...], ...] = ()
    whole: bool = True
    strokes: Strokes = ()


def read_cards(flat: NDArray[np.uint8], px_per_mm: float) -> list[Drawing]:
    """Returns the cards from left to right. `flat` is a sheet seen from above, BGR, with paper at about 235."""
    if min(flat.shape[:2]) < _SHORTEST_SIDE_MM * px_per_mm:
        return []
    printed, brightest, step = _not_paper(flat, px_per_mm)
    area = _busy_area(printed, brightest, step)
    if area is None:
        return []
    patches, rectangles = _patches(printed, brightest, step, px_per_mm)
    houses = read_houses(flat, px_per_mm, area)
    if any(_may_hold_more(patch, houses, px_per_mm) for patch in patches):
        light = read_houses(flat, px_per_mm, area, light_lines=True)
        known = [house.middle for house in houses]
        apart = _SAME_HOUSE_MM * px_per_mm
        houses += [new for new in light if all(math.dist(new.middle, old) > apart for old in known)]
    drawings = []
    for house in houses:
        own = [corners for corners in rectangles if sum(_holds(corners, other) for other in houses) == 1]
        corners = next((corners for corners in own if _holds(corners, house)), house.corners)
        look = () if corners is None else _look(flat, corners)
        drawings.append(Drawing(house.ways[0], _point(house.middle), look, house.ways[1:], house.whole))
    for corners in rectangles:
        if not any(_holds(corners, house) for house in houses):
            look = _look(flat, corners)
            if np.ptp(look[: _LOOK_GRID**2]) > _LEAST_PICTURE_CONTRAST:
                drawings.append(
                    Drawing((), _point(corners.mean(0)), look, strokes=strokes_on(flat, corners, px_per_mm))
                )
    return sorted(drawings, key=lambda drawing: drawing.centre)


def without_shadows(flat: NDArray[np.uint8], px_per_mm: float) -> NDArray[np.uint8]:
    """Lights the sheet evenly, going by the paper around the cards and by the white on them."""
    step = round(_SHADE_CELL_MM * px_per_mm)
    closed = cv2.morphologyEx(flat, cv2.MORPH_CLOSE, np.ones((step | 1,) * 2, np.uint8))
    small = cv2.resize(closed, None, fx=1 / step, fy=1 / step, interpolation=cv2.INTER_AREA).astype(np.float32)
    brightest = small.max(axis=2)
    paper = ((small.min(axis=2) > _PAPER_TINT * brightest) & (brightest > _DEEPEST_SHADE * PAPER)).astype(np.float32)
    light, weights = brightest * paper + 1e-6 * PAPER, paper + 1e-6
    for reach in _SHADE_REACH_CELLS:
        light += cv2.blur(brightest * paper, (reach, reach)) / reach**2
        weights += cv2.blur(paper, (reach, reach)) / reach**2
    gain = cv2.resize(PAPER * weights / light, flat.shape[1::-1], interpolation=cv2.INTER_CUBIC)
    return np.asarray(cv2.multiply(flat, cv2.merge([gain] * 3), dtype=cv2.CV_8U), np.uint8)


def identify(drawing: Drawing, cards: Sequence[Card]) -> tuple[str, ...]:
    """Returns the ids of the cards that fit: none for an unknown card, several if the picture cannot tell."""
    ways = (drawing.stones, *drawing.other_ways) if drawing.stones else ()
    mirrored = tuple(map(_mirrored, ways))
    for views in (ways, mirrored):
        misfits = {card.id: min((_misfit(view, card.stones) for view in views), default=math.inf) for card in cards}
        if fitting := _best(misfits, _MISFIT, _MISFIT_MARGIN):
            rivals = () if drawing.whole else cards
            return fitting + tuple(card.id for card in rivals if any(_is_part(way, card.stones) for way in ways))
    if traced := _best(
        {card.id: trace_misfit(drawing.strokes, card.stones) for card in cards}, _TRACE_MISFIT, _TRACE_MARGIN
    ):
        return traced
    return _best({card.id: _look_misfit(drawing.look, card.look) for card in cards}, _LOOK_MISFIT, _LOOK_MARGIN)


def _best(misfits: dict[str, float], limit: float, margin: float) -> tuple[str, ...]:
    least = min(misfits.values(), default=math.inf)
    return tuple(name for name, misfit in misfits.items() if misfit <= least + margin) if least <= limit else ()


def _mirrored(stones: Sequence[Piece]) -> tuple[Piece, ...]:
    return tuple(replace(piece, x=-piece.x - piece.w) for piece in stones)


def _at_origin(stones: Sequence[Piece]) -> list[Piece]:
    left, floor = min(piece.x for piece in stones), min(piece.y for piece in stones)
    return [replace(piece, x=piece.x - left, y=piece.y - floor) for piece in stones]


def _misfit(seen: Sequence[Piece], wanted: Sequence[Piece]) -> float:
    """Returns how far off the worst stone is. Stones do not overlap, so no two can be near the same one."""
    if sorted(piece.shape for piece in seen) != sorted(piece.shape for piece in wanted):
        return math.inf
    places = _at_origin(wanted)
    return max(_distance(piece, places) for piece in _at_origin(seen))


def _distance(piece: Piece, places: Sequence[Piece]) -> float:
    alike = (place for place in places if place.shape == piece.shape)
    wider = ((p, (piece.w - p.w) / 2) for p in alike)
    offsets = ((piece.x - p.x + each_side, each_side, piece.y - p.y, piece.h - p.h) for p, each_side in wider)
    return min((max(map(abs, offset)) for offset in offsets), default=math.inf)


def _is_part(seen: Sequence[Piece], stones: Sequence[Piece]) -> bool:
    """Whether a larger house would look like this, if the rest of it were cleanly covered."""
    return len(stones) > len(seen) and any(
        all(_distance(replace(piece, x=piece.x + anchor.x - seen[0].x), stones) <= _MISFIT for piece in seen)
        for anchor in stones
    )


def _point(point: Array) -> tuple[float, float]:
    return float(point[0]), float(point[1])


def _holds(contour: Array, house: DrawnHouse) -> bool:
    return cv2.pointPolygonTest(contour, _point(house.middle), False) > 0


def _may_hold_more(patch: Array, houses: Sequence[DrawnHouse], px_per_mm: float) -> bool:
    held = [house for house in houses if _holds(patch, house)]
    read = sum(cv2.contourArea(house.corners) for house in held if house.corners is not None)
    return cv2.contourArea(patch) - read > (_SHORTEST_SIDE_MM * px_per_mm) ** 2


def _not_paper(flat: Array, px_per_mm: float) -> tuple[Array, Array, int]:
    """Returns a coarse mask of print, the brightest channel at that size, and the factor by which both are shrunk."""
    step = max(1, round(_COARSE_MM * px_per_mm))
    rows, columns = flat.shape[0] // step, flat.shape[1] // step
    small = cv2.resize(flat[: rows * step, : columns * step], (columns, rows), interpolation=cv2.INTER_AREA)
    blue, green, red = cv2.split(small.astype(np.float32))
    brightest = np.maximum(np.maximum(blue, green), red)
    tinted = brightest - np.minimum(np.minimum(blue, green), red) > _TINT_SHARE * brightest + _TINT_NOISE_LEVELS
    printed = tinted | (green < _PRINT_SHARE * _paper(green, tinted))
    printed[:1] = printed[-1:] = printed[:, :1] = printed[:, -1:] = False  # The table shows along the sheet's edge.
    # A closed ring of it would hide what lies inside.
    printed[rows // 2 - 1 : rows // 2 + 2, :_RING_CUT_CELLS] = False
    return printed, brightest, step


def _busy_area(printed: Array, brightest: Array, step: int) -> Sequence[int] | None:
    """Returns the box around all print that is neither small nor a marker. Usually that is None, which saves work."""
    grown = cv2.dilate(printed.astype(np.uint8), np.ones((3, 3), np.uint8))
    corners = []
    for contour in cv2.findContours(grown, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        x, y, w, h = cv2.boundingRect(contour)
        short, long = sorted((w * _COARSE_MM, h * _COARSE_MM))
        marker = (
            long < _SHORTEST_SIDE_MM
            and np.mean(brightest[y : y + h, x : x + w] < _MARKER_INK_SHARE * PAPER) > _MARKER_BLACK_AREA
        )
        if short > _LEAST_PATCH_MM[0] and long > _LEAST_PATCH_MM[1] and not marker:
            corners += [(max(x - 2, 0), max(y - 2, 0)), (x + w + 2, y + h + 2)]
    return cv2.boundingRect(np.array(corners, np.int32) * step) if corners else None


def _patches(printed: Array, brightest: Array, step: int, px_per_mm: float) -> tuple[list[Array], list[Array]]:
    """Returns the outlines of all large patches that are not paper, and the corners of the card-shaped ones."""

    def outlines(mask: Array) -> list[Array]:
        contours, _ = cv2.findContours(mask.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        large = [contour for contour in contours if cv2.contourArea(contour) > (_SHORTEST_SIDE_MM / _COARSE_MM) ** 2]
        return [np.asarray((contour + 0.5) * step - 0.5, np.float32) for contour in large]

    patches = outlines(printed)
    rectangles = [corners for patch in patches if (corners := _card_corners(patch, px_per_mm)) is not None]
    if len(rectangles) < len(patches):
        # A card may touch a marker. Look again without what is black.
        solid = np.zeros(printed.shape, np.uint8)
        near_black = cv2.erode(brightest, np.ones((3, 3), np.uint8)) < _NEAR_BLACK_SHARE * PAPER
        for patch in outlines(printed & ~near_black):
            cv2.fillPoly(solid, [np.asarray(patch / step, np.int32)], (1,))
        for patch in outlines(cv2.morphologyEx(solid, cv2.MORPH_OPEN, np.ones((5, 5), np.uint8))):
            corners = _card_corners(patch, px_per_mm)
            if corners is not None and all(cv2.intersectConvexConvex(corners, old)[0] <= 0 for old in rectangles):
                rectangles.append(corners)
    return patches, rectangles


def _paper(grey: Array, tinted: Array) -> Array:
    """Returns how bright bare paper would be at each place, as a slope that is fitted to where paper shows."""
    x, y = np.linspace(-1, 1, grey.shape[1], dtype=np.float32), np.linspace(-1, 1, grey.shape[0], dtype=np.float32)
    samples, bare = grey[::6, ::6].ravel(), ~tinted[::6, ::6].ravel()
    terms = np.column_stack([np.ones_like(samples), *(axis.ravel() for axis in np.meshgrid(x[::6], y[::6]))])
    slope = np.array([PAPER, 0, 0], np.float32)
    for share in _PAPER_SHARES:
        if (chosen := bare & (samples > share * (terms @ slope))).sum() > _LEAST_PAPER_SAMPLES:
            slope = np.linalg.lstsq(terms[chosen], samples[chosen], rcond=None)[0]
    return np.asarray(slope[0] + slope[1] * x + slope[2] * y[:, None])


def _card_corners(patch: Array, px_per_mm: float) -> Array | None:
    rectangle = cv2.minAreaRect(patch)
    short, long = sorted(rectangle[1])
    sized = short >= _SHORTEST_SIDE_MM * px_per_mm and long <= min(
        _LONGEST_SIDE_MM * px_per_mm, _LONGEST_ASPECT * short
    )
    return cv2.boxPoints(rectangle) if sized and cv2.contourArea(patch) > _RECTANGLE_FILL * short * long else None


def _look(flat: Array, corners: Array) -> tuple[float, ...]:
    """Returns a card's coarse log brightness, less the light's slope, followed by its coarser hues."""
    size = 120
    across, down = corners[1] - corners[0], corners[3] - corners[0]
    if across[0] * down[1] < across[1] * down[0]:
        across, down = down, across
    inner = 1 - 2 * _LOOK_RIM
    to_flat = np.column_stack([across * inner / size, down * inner / size, corners[0] + _LOOK_RIM * (across + down)])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    card = cv2.warpAffine(flat, to_flat, (size, size), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    soft = cv2.GaussianBlur(cv2.resize(card, (30, 30), interpolation=cv2.INTER_AREA).astype(np.float32), (0, 0), 1)
    light = np.log(cv2.resize(soft, (_LOOK_GRID,) * 2, interpolation=cv2.INTER_AREA).mean(2) + _LOOK_OFFSET_LEVELS)
    ramp = np.arange(_LOOK_GRID) - (_LOOK_GRID - 1) / 2
    light -= light.mean() + ramp * (light.mean(0) @ ramp) / (ramp @ ramp)
    light -= ramp[:, None] * (light.mean(1) @ ramp) / (ramp @ ramp)
    hues = (
        np.diff(np.log(cv2.resize(soft, (_HUE_GRID,) * 2, interpolation=cv2.INTER_AREA) + _LOOK_OFFSET_LEVELS), axis=2)
        / 2
    )
    return tuple(round(float(value), 3) for value in (*light.ravel(), *hues.ravel()))


def _look_misfit(one: Sequence[float], other: Sequence[float]) -> float:
    """Returns the largest difference in the best quarter turn, as cards of one deck differ only in a small part."""
    if len(one) != _LOOK_LENGTH or len(other) != _LOOK_LENGTH:
        return math.inf
    light, hues = np.split(np.array(one), [_LOOK_GRID**2])
    grids = (light.reshape(_LOOK_GRID, -1), hues.reshape(_HUE_GRID, _HUE_GRID, 2))
    turned = [np.concatenate([np.rot90(grid, turn).ravel() for grid in grids]) for turn in range(4)]
    return float(np.abs(np.array(turned) - np.array(other)).max(1).min())
