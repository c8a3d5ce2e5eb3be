"""Reads a drawn house from its outlines: closed cells, their shapes, and which way is up.

A house counts only if plain ground shows all around it. Otherwise a thumb would turn one card into another.
"""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.rules.box import Piece

Array = NDArray[Any]
PAPER = 235.0
_SMALLEST_CUBE_MM = 8.0
_LARGEST_CARD_MM = (105.0, 135.0)
_GRID = 24


@dataclass(frozen=True, eq=False)
class House:
    """`ways` has the stones for each possible reading, likeliest first. `whole`: all of the card is in view."""

    ways: tuple[tuple[Piece, ...], ...]
    middle: Array
    corners: Array | None
    whole: bool


@dataclass(frozen=True)
class _Stone:
    """A box in pixels, y downwards. A shape with a top points there after `turn` quarter turns of the picture."""

    shape: str
    turn: int
    left: float
    top: float
    right: float
    bottom: float

    def turned(self, turns: int) -> "_Stone":
        box = (self.left, self.top, self.right, self.bottom)
        for _ in range(turns % 4):
            box = (box[1], -box[2], box[3], -box[0])
        return _Stone(self.shape, (self.turn - turns) % 4, *box)


def _templates() -> tuple[list[tuple[str, int]], Array]:
    y, x = np.meshgrid(1 - (np.arange(_GRID) + 0.5) / _GRID, (np.arange(_GRID) + 0.5) * 2 / _GRID - 1, indexing="ij")
    upright = [("triangle", abs(x) + y < 1.06), ("half_round", np.hypot(x, y) < 1)]
    upright += [("arch", np.hypot(x, y) > opening) for opening in (0.5, 0.65, 0.8)]
    masks = [np.ones_like(x), *(np.rot90(mask, -turn) for _, mask in upright for turn in range(4))]
    names = [("cube", 0), *((shape, turn) for shape, _ in upright for turn in range(4))]
    return names, np.array(masks, np.float32).reshape(len(masks), -1)


_SHAPES, _MASKS = _templates()


def read_houses(flat: Array, px_per_mm: float, area: Sequence[int], light_lines: bool = False) -> list[House]:
    """`area` is where to look: x, y, width and height."""
    grey = cv2.GaussianBlur(cv2.cvtColor(flat, cv2.COLOR_BGR2GRAY), (3, 3), 0)
    ink = cv2.bitwise_not(grey) if light_lines else grey
    x, y, w, h = area
    cells = [cell + np.array([x, y], np.float32) for cell in _cells(ink[y : y + h, x : x + w], px_per_mm)]
    houses: list[House] = []
    for group in _groups(cells, 6 * px_per_mm):
        if len(group) < 2 or any(_on_card(house, group[0]) for house in houses):
            continue
        house = _read(flat, ink, group, px_per_mm)
        # A card may show two towers with a gap between them.
        if house and len(on_card := [cell for cell in cells if _on_card(house, cell)]) > len(group):
            house = _read(flat, ink, on_card, px_per_mm)
        if house:
            houses.append(house)
    return houses


def _on_card(house: House, cell: Array) -> bool:
    return house.corners is not None and cv2.pointPolygonTest(house.corners, cell.mean(0).tolist(), False) > 0


def _square(size: float) -> Array:
    return np.ones((int(size) // 2 * 2 + 1,) * 2, np.uint8)


def _cells(ink: Array, px_per_mm: float) -> list[Array]:
    """The contours of stone-sized patches that have an outline all around. A disc is a sun, not a stone."""
    window, bar = _square(3.6 * px_per_mm), _square(4.4 * px_per_mm)[:1]
    # Closed along each axis apart, so that a line is still a valley where it meets a dark neighbour.
    banks = cv2.max(cv2.morphologyEx(ink, cv2.MORPH_CLOSE, bar), cv2.morphologyEx(ink, cv2.MORPH_CLOSE, bar.T))
    line = cv2.compare(ink, cv2.convertScaleAbs(banks, alpha=0.88, beta=-2), cv2.CMP_LT)
    # Blur melts an outline into a dark neighbour, and leaves only a step.
    step = cv2.compare(ink, cv2.convertScaleAbs(cv2.dilate(ink, window), alpha=0.7), cv2.CMP_LT)
    sealed = cv2.morphologyEx(cv2.max(line, step), cv2.MORPH_CLOSE, _square(3))
    contours, tree = cv2.findContours(cv2.bitwise_not(sealed), cv2.RETR_CCOMP, cv2.CHAIN_APPROX_NONE)
    near_line, darkest = cv2.dilate(line, _square(2 * px_per_mm)), cv2.erode(ink, window)
    cells = []
    for index, contour in enumerate(contours):
        if len(contour) < 14 * px_per_mm or tree[0, index, 3] >= 0:
            continue
        area = cv2.contourArea(contour)
        if 20 < area / px_per_mm**2 < 1800 and area < 0.84 * math.pi * cv2.minEnclosingCircle(contour)[1] ** 2:
            x, y = contour[:, 0].T
            if np.mean((near_line[y, x] > 0) | (darkest[y, x] < 0.66 * ink[y, x])) > 0.9:
                cells.append(contour[:, 0].astype(np.float32))
    return cells if len(cells) < 80 else []


def _groups(cells: Sequence[Array], reach: float) -> list[list[Array]]:
    def touch(one: Array, other: Array) -> bool:
        if np.any(one.min(0) > other.max(0) + reach) or np.any(other.min(0) > one.max(0) + reach):
            return False
        return bool(((one[::3, None] - other[None, ::3]) ** 2).sum(2).min() < reach**2)

    groups: list[list[Array]] = []
    for cell in cells:
        joined, apart = [cell], []
        for group in groups:
            if any(touch(cell, other) for other in group):
                joined += group
            else:
                apart.append(group)
        groups = [*apart, joined]
    return sorted(groups, key=len, reverse=True)


def _tilt(cells: Sequence[Array]) -> float:
    """The house's angle in radians, up to quarter turns. Walls tell it best; a roof tells it by its longest side."""
    votes = 0j
    for cell in cells:
        hull = cv2.convexHull(cell)
        _, (w, h), degrees = cv2.minAreaRect(hull)
        if cv2.contourArea(hull) > 0.87 * w * h:
            votes += w * h * np.exp(4j * math.radians(degrees))
        else:
            corners = cv2.approxPolyDP(hull, 1.5, True)[:, 0] @ np.array([1, 1j])
            votes += np.exp(4j * np.angle(max(corners - np.roll(corners, 1), key=abs)))
    return float(np.angle(votes)) / 4


def _rotation(angle: float) -> Array:
    return np.array([[math.cos(angle), -math.sin(angle)], [math.sin(angle), math.cos(angle)]])


def _view(image: Array, axes: Array, origin: Array, size: Array) -> Array:
    """Pixel p of the result is `image` at origin + axes @ p."""
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(image, np.c_[axes, origin], size.astype(int).tolist(), None, flags, cv2.BORDER_REPLICATE)


def _log(pixels: Array) -> Array:
    return np.asarray(np.log(pixels.astype(np.float32) + 20))


def _unlike(colours: Array, other: Array) -> Array:
    """Above 1, two log colours are different paints. Light changes brightness more readily than hue."""
    change = colours - other
    blue, green, red = change[..., 0], change[..., 1], change[..., 2]
    light, hue = (blue + green + red) / 3, np.maximum(np.maximum(abs(red - green), abs(blue - green)), abs(red - blue))
    return np.asarray(np.maximum(np.maximum(light / 0.15, -light / 0.2), hue / 0.13))


def _read(flat: Array, ink: Array, cells: Sequence[Array], px_per_mm: float) -> House | None:
    axes, margin = _rotation(_tilt(cells)), 6 * px_per_mm
    points = np.concatenate(cells) @ axes
    start = points.min(0) - margin
    origin, size = axes @ start, points.max(0) + margin - start
    colours, ink = _log(cv2.blur(_view(flat, axes, origin, size), (3, 3))), _view(ink, axes, origin, size)
    cells = [cell @ axes - start for cell in cells]
    ground = np.median(colours[_ring(cells, ink.shape, 2.6 * px_per_mm, px_per_mm)], axis=0)
    boxes = [_classify(cell) for cell in _without_gaps(cells, colours, ground)]
    stones = [_to_outline(box, ink, px_per_mm) for box in boxes if box]
    if len(stones) < len(boxes) or len(stones := _without_openings(stones)) < 2:
        return None
    cube = _cube_edge(stones)
    if cube < _SMALLEST_CUBE_MM * px_per_mm:
        return None

    rows, columns = _ring([_outline(stone, px_per_mm) for stone in stones], ink.shape, 2 * px_per_mm, px_per_mm)
    foreign = _unlike(colours[rows, columns], ground) > 1
    # A line that runs on from the house belongs to a stone that is partly hidden.
    banks = cv2.morphologyEx(ink, cv2.MORPH_CLOSE, _square(3.6 * px_per_mm))
    stray = ink[rows, columns] < 0.8 * banks[rows, columns] - 10
    houses = []
    for turn in range(4):
        upright = [stone.turned(turn) for stone in stones]
        depth = (rows, -columns, -rows, columns)[turn] - max(stone.bottom for stone in upright)
        sky = depth < -0.2 * cube
        strays = (stray & (sky | (depth > 1.7 * px_per_mm))).sum()
        if (foreign & sky).sum() > 0.2 * cube * px_per_mm or strays > px_per_mm or not _stands(upright, cube):
            continue
        around = (rows[sky & ~foreign], columns[sky & ~foreign])
        guesses = [_shapes(stone, colours, around) for stone in stones]
        if not all(guesses) or math.prod(map(len, guesses)) > 16:
            return None
        if house := _place(flat, upright, cube, ground, axes @ _rotation(turn * math.pi / 2), origin, px_per_mm):
            ways = tuple(_pieces(upright, shapes, cube) for shapes in itertools.product(*guesses))
            houses.append(replace(house, ways=ways))
    houses.sort(key=lambda house: -sum(piece.w for piece in house.ways[0] if piece.y == 0))
    ways = tuple(dict.fromkeys(way for house in houses for way in house.ways))
    return replace(houses[0], ways=ways, whole=any(house.whole for house in houses)) if houses else None


def _filled(polygons: Sequence[Array], shape: tuple[int, ...]) -> Array:
    mask = np.zeros(shape[:2], np.uint8)
    for polygon in polygons:
        cv2.fillPoly(mask, [np.round(polygon).astype(np.int32)], (255,))
    return mask


def _ring(polygons: Sequence[Array], shape: tuple[int, ...], gap: float, px_per_mm: float) -> tuple[Array, ...]:
    distance = cv2.distanceTransform(~_filled(polygons, shape), cv2.DIST_L2, 3)
    return np.nonzero((distance >= gap) & (distance < gap + 0.7 * px_per_mm))


def _without_gaps(cells: Sequence[Array], colours: Array, ground: Array) -> list[Array]:
    """Ground that shows between stones is no stone, unless the stones have the ground's colour too."""
    if _unlike(ground, _log(np.full(3, PAPER))) < 0.6:
        return list(cells)
    contrasts = []
    for cell in cells:
        inside = colours[cv2.erode(_filled([cell], colours.shape), _square(3)) > 0][::3]
        contrasts.append(float(np.sort(_unlike(inside, ground))[len(inside) * 3 // 4]) if len(inside) else 0)
    least = min(0.5 * max(contrasts), 1.2) if max(contrasts) > 0.8 else 0
    return [cell for cell, contrast in zip(cells, contrasts, strict=True) if contrast >= least]


def _without_openings(stones: Sequence[_Stone]) -> list[_Stone]:
    """In a line drawing an arch's opening looks like a small half round."""

    def holds(arch: _Stone, stone: _Stone) -> bool:
        x, y = (stone.left + stone.right) / 2, (stone.top + stone.bottom) / 2
        return arch.shape == "arch" and arch.left < x < arch.right and arch.top < y < arch.bottom

    return [one for one in stones if one.shape != "half_round" or not any(holds(other, one) for other in stones)]


def _classify(cell: Array) -> _Stone | None:
    low, high = cell.min(0), cell.max(0)
    fine = _filled([(cell - low) / np.maximum(high - low, 1) * (2 * _GRID - 1)], (2 * _GRID, 2 * _GRID))
    mask = cv2.resize(fine, (_GRID, _GRID), interpolation=cv2.INTER_AREA).ravel() / np.float32(255)
    shared = _MASKS @ mask
    fits = shared / (_MASKS.sum(1) + mask.sum() - shared)
    shape, turn = _SHAPES[int(fits.argmax())]
    w, h = (high - low)[:: -1 if turn % 2 else 1]
    if fits.max() < 0.78 or (shape == "half_round" and h > 0.8 * w):  # A roof that has run into its wall.
        return None
    stone = _Stone(shape, turn, *low.tolist(), *high.tolist())
    if shape != "triangle":
        return stone
    # Blur takes off the tips. The slopes still tell where they were.
    widths = np.rot90(mask.reshape(_GRID, _GRID), turn).mean(1)[::-1]
    slope, base = np.polyfit((np.arange(5, 19) + 0.5) / _GRID, widths[5:19], 1)
    box, wider, height = stone.turned(turn), (base - 1) * w / 2, base / max(-slope, 0.5) * h
    return _Stone(shape, 0, box.left - wider, box.bottom - height, box.right + wider, box.bottom).turned(-turn)


def _to_outline(stone: _Stone, ink: Array, px_per_mm: float) -> _Stone:
    """Grows a cell to the middle of its outline, where its neighbour begins."""
    sides = np.clip((stone.left, stone.top, stone.right, stone.bottom), 0, np.tile(ink.shape[::-1], 2) - 1)
    left, top, right, bottom = (round(side) for side in sides)
    reach = round(3.6 * px_per_mm)
    rows, columns = ink[:, left : right + 1].mean(1), ink[top : bottom + 1].mean(0)
    outwards = (rows[bottom:], columns[left::-1], rows[top::-1], columns[right:])
    down, west, up, east = gaps = [_darkest(profile[:reach]) for profile in outwards]
    if stone.shape in ("cube", "arch"):
        return _Stone(stone.shape, stone.turn, left - west, top - up, right + east, bottom + down)
    # Of a roof only the base lies along the box. Its tips reach further than the line is thick.
    base, roof = gaps[-stone.turn], stone.turned(stone.turn)
    side, tip = (2.4 * base + 1.4, 1.4 * base + 0.7) if stone.shape == "triangle" else (base, base)
    roof = _Stone(roof.shape, 0, roof.left - side, roof.top - tip, roof.right + side, roof.bottom + base)
    return roof.turned(-stone.turn)


def _darkest(profile: Array) -> float:
    dark = profile <= profile.min() + 0.12 * (profile.max() - profile.min())
    return float(np.flatnonzero(dark)[:3].mean())


def _outline(stone: _Stone, px_per_mm: float) -> Array:
    box = stone.turned(stone.turn)
    middle, half, height = (box.left + box.right) / 2, (box.right - box.left) / 2, box.bottom - box.top
    if stone.shape == "half_round":
        angles = np.linspace(0, math.pi, 17)
        points = np.column_stack([middle + half * np.cos(angles), box.bottom - height * np.sin(angles)])
    elif stone.shape == "triangle":
        tip = 0.5 * px_per_mm  # Mitred corners stick out.
        points = np.array([(box.left - tip, box.bottom), (middle, box.top - tip), (box.right + tip, box.bottom)])
    else:
        points = np.array([(box.left, box.top), (box.right, box.top), (box.right, box.bottom), (box.left, box.bottom)])
    return np.asarray(points @ _rotation(-stone.turn * math.pi / 2))


def _cube_edge(stones: Sequence[_Stone]) -> float:
    walls = [stone for stone in stones if stone.shape in ("cube", "arch")] or stones
    sides = np.array([(stone.right - stone.left, stone.bottom - stone.top) for stone in walls])
    squares = sides[sides.max(1) < 1.3 * sides.min(1)]
    guess = np.median(squares) if len(squares) else np.median(sides.min(1))
    return float(sides.sum() / np.maximum(np.round(sides / guess * 2) / 2, 0.5).sum())


def _stands(stones: Sequence[_Stone], cube: float) -> bool:
    floor = max(stone.bottom for stone in stones)

    def carries(lower: _Stone, upper: _Stone) -> bool:
        shared = min(lower.right, upper.right) - max(lower.left, upper.left)
        return lower.shape in ("cube", "arch") and abs(lower.top - upper.bottom) < 0.25 * cube < shared

    return all(
        (stone.shape == "cube" or stone.turn == 0)
        and (floor - stone.bottom < 0.25 * cube or any(carries(other, stone) for other in stones))
        for stone in stones
    )


def _shapes(stone: _Stone, colours: Array, around: tuple[Array, Array]) -> tuple[str, ...]:
    """What it may be, likeliest first. A cylinder is shaded along one axis; a shadow falls on the ground too."""
    if stone.shape != "cube":
        return (stone.shape,)
    w, h = stone.right - stone.left, stone.bottom - stone.top
    inset = 0.2 * min(w, h)
    rows = slice(round(stone.top + inset), round(stone.bottom - inset) + 1)
    face = colours[rows, round(stone.left + inset) : round(stone.right - inset) + 1, 1]
    across, upward = face.mean(0), face.mean(1)
    hollow = max(min(profile[0], profile[-1]) - profile.min() for profile in (across, upward))
    if hollow > 0.06:
        return ()  # A faint line between two stones, or the dot on a die.
    # Per cube edge, or the light's slope along a brick would count.
    shade = abs(np.ptp(across) / w - np.ptp(upward) / h) * min(w, h)
    plain = "cube" if max(w, h) < 1.35 * min(w, h) else "brick"
    if shade < 0.035:
        return (plain,)
    near = np.hypot(around[0] - stone.top - h / 2, around[1] - stone.left - w / 2) < 1.2 * max(w, h)
    light = np.sort(colours[around[0][near], around[1][near], 1]) if near.any() else np.zeros(1)
    uneven = light[len(light) * 9 // 10] - light[len(light) // 10]
    if shade > 0.085 + uneven:
        return ("cylinder",)
    return ("cylinder", plain) if shade > max(0.055, 0.03 + uneven) else (plain, "cylinder")


def _place(
    flat: Array, stones: Sequence[_Stone], cube: float, ground: Array, axes: Array, origin: Array, px_per_mm: float
) -> House | None:
    """Finds the card around an upright house. None if what lies there is no card."""
    left, right = min(stone.left for stone in stones), max(stone.right for stone in stones)
    top, floor = min(stone.top for stone in stones), max(stone.bottom for stone in stones)
    mm, middle, floor_row = 1.5, 60, 84
    step = mm * px_per_mm
    start = np.array([(left + right) / 2 - middle * step, floor - floor_row * step])
    colours = _log(
        cv2.blur(_view(flat, axes * step / 2, origin + axes @ start, np.array([242, 260])), (2, 2))[::2, ::2]
    )
    house = _filled([(_outline(stone, px_per_mm) - start) / step for stone in stones], colours.shape)
    paper = _log(np.full(3, PAPER))
    to_ground = _unlike(colours, ground)
    plain = (to_ground < 1.2) & ((to_ground < _unlike(colours, paper)) | (_unlike(ground, paper) < 0.6))
    mask = cv2.morphologyEx((plain | (cv2.dilate(house, _square(3)) > 0)).astype(np.uint8), cv2.MORPH_OPEN, _square(3))
    _, labels, regions, _ = cv2.connectedComponentsWithStats(mask, connectivity=4)
    x, y, w, h, area = regions[np.bincount(labels[house > 0]).argmax()].tolist()
    bottom = y + h
    below = np.median(colours[floor_row + 2 :, middle - 4 : middle + 5], axis=1)
    if _unlike(below[0], ground) > 1:
        # A strip of ground is narrow and printed. A sleeve or a sheet of paper over the house's foot is not.
        ends = np.flatnonzero(_unlike(below, below[0]) > np.minimum(_unlike(below, paper), 2))
        strip = np.sum(_unlike(colours[floor_row + 2, x : x + w], below[0]) < 1.5)
        spans = strip > min(0.75 * w, (right - left + cube) / step)
        if _unlike(below[0], paper) < 0.8 or not spans or not len(ends) or ends[0] * mm > 30:
            return None
        bottom = floor_row + 2 + int(ends[0])
    if min(w, bottom - y) * mm < 40:
        return None
    house_middle = (middle, floor_row - (floor - top) / step / 2)
    points = np.array([(x, y), (x + w, y), (x + w, bottom), (x, bottom), house_middle])
    points = np.asarray((start + (points - 0.5) * step) @ axes.T + origin, np.float32)
    alone = w * mm <= _LARGEST_CARD_MM[0] and (bottom - y) * mm <= _LARGEST_CARD_MM[1]
    whole = alone and area > 0.85 * w * h and abs(x + w / 2 - middle) * step < 0.3 * cube and w > 0.6 * (bottom - y)
    return House((), points[:4].mean(0), points[:4], bool(whole)) if alone else House((), points[4], None, False)


def _pieces(stones: Sequence[_Stone], shapes: Sequence[str], cube: float) -> tuple[Piece, ...]:
    def snapped(value: float, steps: int = 2, reach: float = 0.2) -> float:
        nearest = round(value * steps) / steps
        return nearest if abs(nearest - value) < reach else round(float(value), 2)

    floor = max(stone.bottom for stone in stones)
    pieces = []
    for stone, shape in zip(stones, shapes, strict=True):
        # A roof's middle is measured better than its tips.
        w = snapped(snapped((stone.right - stone.left) / cube, 1, 0.42 if shape == "triangle" else 0))
        y, h = snapped((floor - stone.bottom) / cube), snapped((stone.bottom - stone.top) / cube)
        pieces.append(Piece(shape, (stone.left + stone.right) / 2 / cube - w / 2, y, w, h))
    left = min(piece.x for piece in pieces)
    return tuple(sorted((replace(p, x=snapped(p.x - left)) for p in pieces), key=lambda p: (p.y, p.x)))
