"""Stones as solids of known size, for comparison with a detection's box."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

import cv2
import numpy as np

from companion.geometry.pose import CameraPose
from companion.geometry.rects import Floats, Rect, middle
from companion.rules.box import USUAL_SIZES, Box, Piece

Sizes = dict[str, list[tuple[float, float]]]

SAME_SIZE_CUBES = 0.4
"""A card's stone that differs by less from a known size is that size, drawn inexactly."""
TELLING_STONES = 4
"""If the cards draw so many stones of a shape, and none has the usual size, the box has none either."""
BEVEL_SCALE = 0.98
"""Corners are bevelled, so a stone's outline is a little smaller than its size."""
CYLINDER_BEVEL_SCALE = 0.99
"""A cylinder has no corners, and loses less."""
TRIANGLE_FACE = ((-0.95, -1.0), (0.95, -1.0), (0.0, 0.96), (0.0, 0.96))
"""In half widths and heights: a triangle's sharp tips lose the most to the bevel."""
TURNS = 12
"""Headings tried in half a turn; between them, a box changes by about its error."""
LOWER_EDGE_WEIGHT = 0.8
"""A box's upper edge is mostly hidden and only guessed, so the fit leans on the lower one."""
FIT_ROUNDS = 2
"""Perspective changes little across a stone, so the fit settles at once."""


def sizes_in(box: Box) -> Sizes:
    """Returns each shape's widths and heights in cube edges: those on the box's cards, and else the usual ones.
    A brick may lie or stand."""
    sizes: Sizes = {shape: [] for shape in USUAL_SIZES}
    drawn = [(piece.shape, piece.w, piece.h) for card in box.cards for piece in card.stones]
    shown = Counter(shape for shape, _, _ in drawn)
    usual = [(shape, *size) for shape, size in USUAL_SIZES.items()]
    # A usual size comes first, so that it stands for those that are only drawn inexactly.
    for shape, w, h in sorted((*usual, *drawn), key=lambda form: form not in usual):
        seen = any(own == shape and _is_near(sorted((w, h)), sorted(size)) for own, *size in drawn)
        for size in ((w, h), (h, w)) if shape == "brick" else [(w, h)]:
            if (seen or shown[shape] < TELLING_STONES) and not any(_is_near(size, known) for known in sizes[shape]):
                sizes[shape].append(size)
    return sizes


def level_step(sizes: Sizes) -> float:
    """Stones stand on whole levels, unless some are flat."""
    flat = any(abs(h - round(h)) >= SAME_SIZE_CUBES for own in sizes.values() for _, h in own)
    return 0.5 if flat else 1.0


def _is_near(one: Sequence[float], other: Sequence[float]) -> bool:
    return max(abs(a - b) for a, b in zip(one, other, strict=True)) < SAME_SIZE_CUBES


@lru_cache(maxsize=200)
def outline(shape: str, w: float, h: float) -> Floats:
    """Returns 16 points around the centre, in cube edges. They lie a little inside the corners, which are bevelled."""
    angles = np.linspace(0, 2 * np.pi, 8, endpoint=False)
    if shape == "cylinder":
        rims = [(w / 2 * np.cos(a), w / 2 * np.sin(a), z * h / 2) for a in angles for z in (-1, 1)]
        return np.multiply(rims, CYLINDER_BEVEL_SCALE)
    face = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)] * 2
    if shape == "triangle":
        face = list(TRIANGLE_FACE) * 2
    elif shape == "half_round":
        face = [(np.cos(a), 2 * np.sin(a) - 1) for a in np.linspace(0, np.pi, 8)]
    return np.multiply([(x * w / 2, y, z * h / 2) for x, z in face for y in (-0.5, 0.5)], BEVEL_SCALE)


@lru_cache(maxsize=200)
def lying_outlines(shape: str, w: float, h: float) -> Floats:
    """The outline in each way that a loose stone lies: upright, on its back or, for a brick, on end; and turned."""
    tips = [(0, 0, 0), (np.pi / 2, 0, 0), *[(0, np.pi / 2, 0)] * (shape == "brick")]
    tipped = [outline(shape, w, h) @ cv2.Rodrigues(np.array(tip, float))[0].T for tip in tips]
    turns = [cv2.Rodrigues(np.array([0, 0, turn]))[0] for turn in np.linspace(0, np.pi, TURNS, endpoint=False)]
    return np.array([points @ turn.T for points in tipped for turn in turns])


def fit_outlines(camera: CameraPose, box: Rect, shapes: Floats, heights: Floats) -> tuple[Floats, Floats]:
    """Returns x and y of each outline whose centre is at the given height, and the size of the box it would have."""
    weights = np.array([0.5, LOWER_EDGE_WEIGHT])
    anchor = box[:2] * (1 - weights) + box[2:] * weights
    target = np.tile(middle(box), (len(shapes), 1))
    for _ in range(FIT_ROUNDS):
        places = camera.locate(target, heights)
        points = camera.project(shapes + np.column_stack([places, heights])[:, None])
        low, high = points.min(axis=1), points.max(axis=1)
        target = target + anchor - low * (1 - weights) - high * weights
    return camera.locate(target, heights), high - low


def front_outline(piece: Piece) -> Floats:
    """The corners of a stone as a card draws it, in cube edges."""
    arc = np.linspace(0, np.pi, 14)
    half_circle = np.column_stack([0.5 + 0.5 * np.cos(arc), np.sin(arc)])
    unit = {
        "triangle": np.array([(0, 0), (1, 0), (0.5, 1)]),
        "half_round": half_circle,
        "arch": np.vstack([half_circle * 0.55 + (0.225, 0), [(0, 0), (0, 1), (1, 1), (1, 0)]]),
    }.get(piece.shape, np.array([(0, 0), (1, 0), (1, 1), (0, 1)]))
    return np.asarray(unit * (piece.w, piece.h) + (piece.x, piece.y))
