"""Reads a drawn house from its outlines: closed cells, their shapes, and which way is up.

A house counts only if plain ground shows all around it. Otherwise a thumb would turn one card into another.
"""

import itertools
import math
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from companion.perception.drawing.card_edges import DrawnHouse, find_card
from companion.perception.drawing.cells import WIDEST_LINE_MM, find_cells, tilt_of, touching_groups
from companion.perception.drawing.pixels import (
    LIKE_PAPER,
    PAPER,
    Array,
    filled,
    log_colours,
    rotation,
    square_kernel,
    unlike,
    warped,
)
from companion.perception.drawing.shapes import (
    DrawnStone,
    classify,
    grown_to_outline,
    outline_of,
    possible_shapes,
    without_openings,
)
from companion.rules.box import Piece

_SMALLEST_CUBE_MM = 8.0
"""A house with smaller cubes is some other print, such as a marker."""
_GROUP_REACH_MM = 6
"""Cells this near are parted only by an outline, and belong to one house."""
_LEAST_STONES = 2
"""A single cell may be any mark on a card."""
_HOUSE_MARGIN_MM = 6
"""The ground around a house that is cut out with it."""
_GROUND_GAP_MM = 2.6
"""The ground's colour is sampled this far from the cells, beyond their outline."""
_CLEAR_GAP_MM = 2
"""This far from the stones' outlines, only plain ground may show."""
_RING_WIDTH_MM = 0.7
"""Thin, but more than a pixel, so that a ring has no holes."""
_STRAY_SHARE = 0.8
"""A line near the house is darker than this share of its two sides."""
_STRAY_NOISE_LEVELS = 10
"""It is darker by this much more, so that the print's grain makes no line."""
_SKY_CUBES = 0.2
"""From this far above the floor, the ground beside a house must be plain."""
_FLOOR_LINE_MM = 1.7
"""A line down to this far below the floor is the floor itself."""
_MOST_FOREIGN_CUBES = 0.2
"""Foreign colour along more of the ring, taken as 1 mm wide, may cover a stone."""
_MOST_READINGS = 16
"""With more combinations of doubtful shapes, a card would fit almost anything."""
_LEAST_STONE_CONTRAST = 0.8
"""In units of `unlike`: if no cell differs more from the ground, the stones are unfilled."""
_GAP_CONTRAST_SHARE = 0.5
"""A cell with less than this share of the best contrast is a gap between stones."""
_SURE_STONE_CONTRAST = 1.2
"""In units of `unlike`: a cell with this contrast is a stone, whatever the others have."""
_SQUARE_ASPECT = 1.3
"""A wall with a lower ratio of sides is a cube, and gives the cube's edge."""
_CONTACT_CUBES = 0.25
"""A stone rests on what is this near beneath it, if they share more than this in width."""
_SNAP_CUBES = 0.2
"""A measure this near to a half cube is that half cube."""
_TRIANGLE_SNAP_CUBES = 0.42
"""A triangle's width snaps to whole cubes from this far, as its tips are measured badly."""


def read_houses(flat: Array, px_per_mm: float, area: Sequence[int], light_lines: bool = False) -> list[DrawnHouse]:
    """Returns the houses drawn within `area`, which is x, y, width and height."""
    grey = cv2.GaussianBlur(cv2.cvtColor(flat, cv2.COLOR_BGR2GRAY), (3, 3), 0)
    ink = cv2.bitwise_not(grey) if light_lines else grey
    x, y, w, h = area
    cells = [cell + np.array([x, y], np.float32) for cell in find_cells(ink[y : y + h, x : x + w], px_per_mm)]
    houses: list[DrawnHouse] = []
    for group in touching_groups(cells, _GROUP_REACH_MM * px_per_mm):
        if len(group) < _LEAST_STONES or any(_on_card(house, group[0]) for house in houses):
            continue
        house = _read(flat, ink, group, px_per_mm)
        # A card may show two towers with a gap between them.
        if house and len(on_card := [cell for cell in cells if _on_card(house, cell)]) > len(group):
            house = _read(flat, ink, on_card, px_per_mm)
        if house:
            houses.append(house)
    return houses


def _on_card(house: DrawnHouse, cell: Array) -> bool:
    return house.corners is not None and cv2.pointPolygonTest(house.corners, cell.mean(0).tolist(), False) > 0


def _read(flat: Array, ink: Array, cells: Sequence[Array], px_per_mm: float) -> DrawnHouse | None:
    axes, margin = rotation(tilt_of(cells)), _HOUSE_MARGIN_MM * px_per_mm
    points = np.concatenate(cells) @ axes
    start = points.min(0) - margin
    origin, size = axes @ start, points.max(0) + margin - start
    colours, ink = log_colours(cv2.blur(warped(flat, axes, origin, size), (3, 3))), warped(ink, axes, origin, size)
    cells = [cell @ axes - start for cell in cells]
    ground = np.median(colours[_ring(cells, ink.shape, _GROUND_GAP_MM * px_per_mm, px_per_mm)], axis=0)
    boxes = [classify(cell) for cell in _without_gaps(cells, colours, ground)]
    stones = [grown_to_outline(box, ink, px_per_mm) for box in boxes if box]
    if len(stones) < len(boxes) or len(stones := without_openings(stones)) < _LEAST_STONES:
        return None
    cube = _cube_edge(stones)
    if cube < _SMALLEST_CUBE_MM * px_per_mm:
        return None

    outlines = [outline_of(stone, px_per_mm) for stone in stones]
    rows, columns = _ring(outlines, ink.shape, _CLEAR_GAP_MM * px_per_mm, px_per_mm)
    foreign = unlike(colours[rows, columns], ground) > 1
    # A line that runs on from the house belongs to a stone that is partly hidden.
    banks = cv2.morphologyEx(ink, cv2.MORPH_CLOSE, square_kernel(WIDEST_LINE_MM * px_per_mm))
    stray = ink[rows, columns] < _STRAY_SHARE * banks[rows, columns] - _STRAY_NOISE_LEVELS
    houses = []
    for turn in range(4):
        upright = [stone.turned(turn) for stone in stones]
        depth = (rows, -columns, -rows, columns)[turn] - max(stone.bottom for stone in upright)
        sky = depth < -_SKY_CUBES * cube
        strays = (stray & (sky | (depth > _FLOOR_LINE_MM * px_per_mm))).sum()
        if (
            (foreign & sky).sum() > _MOST_FOREIGN_CUBES * cube * px_per_mm
            or strays > px_per_mm
            or not _stands(upright, cube)
        ):
            continue
        around = (rows[sky & ~foreign], columns[sky & ~foreign])
        guesses = [possible_shapes(stone, colours, around) for stone in stones]
        if not all(guesses) or math.prod(map(len, guesses)) > _MOST_READINGS:
            return None
        if house := find_card(flat, upright, cube, ground, axes @ rotation(turn * math.pi / 2), origin, px_per_mm):
            ways = tuple(_pieces(upright, shapes, cube) for shapes in itertools.product(*guesses))
            houses.append(replace(house, ways=ways))
    houses.sort(key=lambda house: -sum(piece.w for piece in house.ways[0] if piece.y == 0))
    ways = tuple(dict.fromkeys(way for house in houses for way in house.ways))
    return replace(houses[0], ways=ways, whole=any(house.whole for house in houses)) if houses else None


def _ring(polygons: Sequence[Array], shape: tuple[int, ...], gap: float, px_per_mm: float) -> tuple[Array, ...]:
    distance = cv2.distanceTransform(~filled(polygons, shape), cv2.DIST_L2, 3)
    return np.nonzero((distance >= gap) & (distance < gap + _RING_WIDTH_MM * px_per_mm))


def _without_gaps(cells: Sequence[Array], colours: Array, ground: Array) -> list[Array]:
    """Returns the cells less those that are ground between stones; all, if the stones have the ground's colour."""
    if unlike(ground, log_colours(np.full(3, PAPER))) < LIKE_PAPER:
        return list(cells)
    contrasts = []
    for cell in cells:
        inside = colours[cv2.erode(filled([cell], colours.shape), square_kernel(3)) > 0][::3]
        contrasts.append(float(np.sort(unlike(inside, ground))[len(inside) * 3 // 4]) if len(inside) else 0)
    best = max(contrasts)
    least = min(_GAP_CONTRAST_SHARE * best, _SURE_STONE_CONTRAST) if best > _LEAST_STONE_CONTRAST else 0
    return [cell for cell, contrast in zip(cells, contrasts, strict=True) if contrast >= least]


def _cube_edge(stones: Sequence[DrawnStone]) -> float:
    walls = [stone for stone in stones if stone.shape in ("cube", "arch")] or stones
    sides = np.array([(stone.right - stone.left, stone.bottom - stone.top) for stone in walls])
    squares = sides[sides.max(1) < _SQUARE_ASPECT * sides.min(1)]
    guess = np.median(squares) if len(squares) else np.median(sides.min(1))
    return float(sides.sum() / np.maximum(np.round(sides / guess * 2) / 2, 0.5).sum())


def _stands(stones: Sequence[DrawnStone], cube: float) -> bool:
    floor = max(stone.bottom for stone in stones)

    def carries(lower: DrawnStone, upper: DrawnStone) -> bool:
        shared = min(lower.right, upper.right) - max(lower.left, upper.left)
        return lower.shape in ("cube", "arch") and abs(lower.top - upper.bottom) < _CONTACT_CUBES * cube < shared

    return all(
        (stone.shape == "cube" or stone.turn == 0)
        and (floor - stone.bottom < _CONTACT_CUBES * cube or any(carries(other, stone) for other in stones))
        for stone in stones
    )


def _pieces(stones: Sequence[DrawnStone], shapes: Sequence[str], cube: float) -> tuple[Piece, ...]:
    def snapped(value: float, steps: int = 2, reach: float = _SNAP_CUBES) -> float:
        nearest = round(value * steps) / steps
        return nearest if abs(nearest - value) < reach else round(float(value), 2)

    floor = max(stone.bottom for stone in stones)
    pieces = []
    for stone, shape in zip(stones, shapes, strict=True):
        # A roof's middle is measured better than its tips.
        w = snapped(snapped((stone.right - stone.left) / cube, 1, _TRIANGLE_SNAP_CUBES if shape == "triangle" else 0))
        y, h = snapped((floor - stone.bottom) / cube), snapped((stone.bottom - stone.top) / cube)
        pieces.append(Piece(shape, (stone.left + stone.right) / 2 / cube - w / 2, y, w, h))
    left = min(piece.x for piece in pieces)
    return tuple(sorted((replace(p, x=snapped(p.x - left)) for p in pieces), key=lambda p: (p.y, p.x)))
