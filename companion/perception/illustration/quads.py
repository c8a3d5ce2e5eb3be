"""Finds the four-cornered pictures that lie on a cloth. Most are cards; some are only parts of one, or of the cloth."""

from collections.abc import Iterator

import cv2
import numpy as np

from companion.geometry.rects import Floats
from companion.perception.drawing.pixels import Array

Quad = Floats
"""Four corners in pixels, clockwise."""

UNIT = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float64)
_SHORTEST_SIDE_PX = 28
_LONGEST_TO_SHORTEST = 3
"""A card that is seen from a flat angle looks no narrower."""
_FILL = 0.85
"""A patch fills this much of its four corners, even where the cloth has one of its colours."""
_EDGE_STEPS = (12, 30, 70, 150)
"""Canny's upper thresholds: from a white rim on a pale cloth to a card on coarse wood."""
_LEVELS = 9
"""Each Lab channel is cut at this many thresholds."""
_RARE_SHARES = (0.0002, 0.002)
"""A colour that fills less of the picture's rim is not the cloth's."""
_COLOUR_STEP = np.array([20, 7, 7])
"""In 8-bit Lab: colours this near are one. Light changes lightness the most."""
_PLAIN = 2.5
"""In 8-bit Lab: a field whose pixels stray less from an even slope is no picture."""
_LEAST_NOVELTY = 0.25
"""This share of a card has colours that the cloth beside it lacks. A block of checks has none."""
PATCH_PX, _SAMPLES = 128, 24
_STRAIGHT_PART = (0.1, 0.9)
"""The part of a side that is straight, as the corners may be round."""
_SNAP_REACH = 0.03
_CLEAR_STEP = 7.0
"""In 8-bit Lab over two pixels of a patch: an edge that counts in full."""
_SOME_EDGE = 0.4
_PULL = 0.02
"""What moving a side costs, so that one with no edge stays where it is."""
_LEAST_SUPPORT = 0.6
"""The share of each side along which an edge must run."""


def find_quads(lab: Array) -> list[Quad]:
    """`lab` is in 8 bits. The quads may lie within each other."""
    tried: set[tuple[int, ...]] = set()
    quads: list[Quad] = []
    for mask in _masks(lab):
        for rough in _patches(mask):
            key = tuple(np.round(np.sort(rough, axis=0) / 4).astype(int).flat)
            if key not in tried and not any(_same(rough, quad) for quad in quads) and _is_picture(lab, rough):
                quad, support = snapped(lab, rough, _SNAP_REACH)
                if support > _LEAST_SUPPORT and not any(_same(quad, other) for other in quads):
                    quads.append(quad)
            tried.add(key)
    return quads


def flattened(picture: Array, quad: Quad, size: tuple[int, int], margin: int = 0) -> Array:
    """Returns the quad as an upright picture of this width and height, with a margin of pixels around it."""
    # Warping only samples, so a large quad is taken finely and then averaged.
    fine = int(np.clip(round(np.sqrt(area(quad) / (size[0] * size[1]))), 1, 4))
    whole = size[0] + 2 * margin, size[1] + 2 * margin
    to_patch = cv2.getPerspectiveTransform(quad.astype(np.float32), ((UNIT * size + margin) * fine - 0.5).astype("f"))
    patch = cv2.warpPerspective(picture, to_patch, (whole[0] * fine, whole[1] * fine), borderMode=cv2.BORDER_REPLICATE)
    return cv2.resize(patch, whole, interpolation=cv2.INTER_AREA)


def part_of(quad: Quad, corners: Floats) -> Quad:
    """Returns the pixels of points that are given in shares of the quad's width and height."""
    to_picture = cv2.getPerspectiveTransform(UNIT.astype(np.float32), quad.astype(np.float32))
    return np.asarray(cv2.perspectiveTransform(corners[None], to_picture)[0], np.float64)


def area(quad: Quad) -> float:
    return float(cv2.contourArea(quad.astype(np.float32)))


def shared_area(one: Quad, other: Quad) -> float:
    return float(cv2.intersectConvexConvex(one.astype(np.float32), other.astype(np.float32))[0])


def edges_along(lab: Array, quad: Quad, reach: float) -> Array:
    """Returns how clear an edge is, 0 to 1, by side, by distance from `reach` outside to as far inside, and along."""
    step = np.linalg.norm(_steps(lab, quad, reach), axis=3)
    return np.asarray(step / (step + _CLEAR_STEP))


def straight_steps(lab: Array, quad: Quad, reach: float) -> Array:
    """Returns the step in Lab levels that holds all along, by side and distance. A cloth's pattern does not."""
    steps = _steps(lab, quad, reach)
    return np.asarray(np.linalg.norm(steps.mean(axis=2), axis=2) - np.linalg.norm(steps.std(axis=2), axis=2))


def _steps(lab: Array, quad: Quad, reach: float) -> Array:
    margin = round(reach * PATCH_PX) + 2
    patch = flattened(lab, quad, (PATCH_PX, PATCH_PX), margin)
    along = np.round(np.linspace(*_STRAIGHT_PART, _SAMPLES) * PATCH_PX).astype(int) + margin
    strips = np.stack([cv2.blur(np.rot90(patch, side)[: 2 * margin], (3, 1))[:, along] for side in range(4)]) / 2
    return np.asarray(strips[:, 2:-1] + strips[:, 3:] - strips[:, 1:-2] - strips[:, :-3])


def snapped(lab: Array, quad: Quad, reach: float) -> tuple[Quad, float]:
    """Moves each side onto the clearest edge within this share of the quad. Returns the weakest side's support too."""
    edges = edges_along(lab, quad, reach)
    margin = edges.shape[1] // 2
    ends = np.arange(-margin, margin + 0.1, 0.5)
    starts, stops = (grid.ravel() for grid in np.meshgrid(ends, ends))
    rows = margin + np.linspace(starts, stops, _SAMPLES, axis=1)
    low = np.minimum(rows.astype(int), 2 * margin - 1)
    columns, between = np.arange(_SAMPLES), rows - low
    found = edges[:, low, columns] * (1 - between) + edges[:, low + 1, columns] * between
    best = np.argmax(found.mean(axis=2) - _PULL * (np.abs(starts) + np.abs(stops)) / margin, axis=1)
    lines = []
    for side, line in enumerate(best):
        forwards, inwards = UNIT[(side + 1) % 4] - UNIT[side], UNIT[side - 1] - UNIT[side]
        start, stop = (
            UNIT[side] + share * forwards + offset[line] / PATCH_PX * inwards
            for share, offset in zip(_STRAIGHT_PART, (starts, stops), strict=True)
        )
        lines.append(np.cross([*start, 1], [*stop, 1]))
    corners = np.cross(np.roll(lines, 1, axis=0), lines)
    support = (found[np.arange(4), best] > _SOME_EDGE).mean(axis=1).min()
    return part_of(quad, corners[:, :2] / corners[:, 2:]), float(support)


def _masks(lab: Array) -> Iterator[Array]:
    """No one way parts every card from every cloth, and a few cards are enough to find the others by."""
    smooth = cv2.GaussianBlur(lab, (0, 0), 0.9)
    for step in _EDGE_STEPS:
        yield cv2.dilate(cv2.Canny(smooth, step / 2, step, L2gradient=True), np.ones((2, 2), np.uint8))
    colours = _colours(smooth)
    rim = np.ones(colours.shape, bool)
    rim[len(lab) // 12 : -len(lab) // 12, lab.shape[1] // 12 : -lab.shape[1] // 12] = False
    shares = np.bincount(colours[rim], minlength=colours.max() + 1) / rim.sum()
    for share in _RARE_SHARES:
        yield _opened(shares[colours] < share)
    for channel in cv2.split(smooth):
        low, high = np.percentile(channel[::4, ::4], (0.3, 99.7))
        for level in np.linspace(low, high, _LEVELS + 2)[1:-1]:
            yield (channel > level).astype(np.uint8)


def _opened(mask: Array) -> Array:
    return cv2.morphologyEx(mask.astype(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))


def _colours(lab: Array) -> Array:
    light, red, yellow = np.moveaxis(lab // _COLOUR_STEP.astype(np.uint8), -1, 0).astype(np.int32)
    return np.asarray((light * 40 + red) * 40 + yellow)


def _patches(mask: Array) -> Iterator[Quad]:
    """Yields the corners of each patch or hole that has about four."""
    for contour in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        if len(contour) < 4 or (filled := cv2.contourArea(contour)) < _SHORTEST_SIDE_PX**2:
            continue
        hull = cv2.convexHull(contour)
        if filled < _FILL * cv2.contourArea(hull) or (quad := _four_corners(hull)) is None:
            continue
        sides = np.linalg.norm(quad - np.roll(quad, 1, axis=0), axis=1)
        within = (quad > 1).all() and (quad < np.subtract(mask.shape[::-1], 2)).all()
        shapely = sides.min() > max(_SHORTEST_SIDE_PX, sides.max() / _LONGEST_TO_SHORTEST)
        if within and shapely and _FILL * area(quad) < filled:
            yield quad


def _four_corners(hull: Array) -> Quad | None:
    """Returns where the hull's four longest sides meet, so that round corners do not matter."""
    points = cv2.approxPolyDP(hull, 0.006 * cv2.arcLength(hull, True), True)[:, 0].astype(np.float64)
    if len(points) < 4:
        return None
    starts = np.column_stack([points, np.ones(len(points))])
    lines = np.cross(starts, np.roll(starts, -1, axis=0))
    lines = lines[np.sort(np.argsort(np.hypot(lines[:, 0], lines[:, 1]))[-4:])]
    corners = np.cross(np.roll(lines, 1, axis=0), lines)
    return corners[:, :2] / corners[:, 2:] if (corners[:, 2] > 0).all() else None


def _same(one: Quad, other: Quad) -> bool:
    if np.abs(one.sum(axis=0) - other.sum(axis=0)).max() > 4 * _SHORTEST_SIDE_PX:
        return False
    return shared_area(one, other) > 0.95 * max(area(one), area(other))


def _is_picture(lab: Array, quad: Quad) -> bool:
    patch = flattened(lab, quad, (24, 24), 4)
    inside = patch[7:-7, 7:-7].astype(np.float32)
    if np.linalg.norm(inside - cv2.blur(inside, (9, 9)), axis=2).mean() < _PLAIN:
        return False
    beside = np.vstack([np.rot90(patch, side)[:3].reshape(-1, 3) for side in range(4)])
    apart = np.abs(inside[::2, ::2].reshape(-1, 1, 3) - beside[::2]) > _COLOUR_STEP
    return bool(np.mean(apart.any(axis=2).mean(axis=1) > 0.97) > _LEAST_NOVELTY)
