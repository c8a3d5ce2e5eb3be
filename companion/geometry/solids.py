"""Stones as solids of known size, to hold a box in the picture against."""

from functools import lru_cache

import numpy as np

from companion.geometry.rects import Floats
from companion.rules.box import USUAL_SIZES, Box

Sizes = dict[str, list[tuple[float, float]]]


def sizes_in(box: Box) -> Sizes:
    """Widths and heights in cube edges: the usual ones, and those on the box's cards."""
    sizes: Sizes = {shape: [usual] for shape, usual in USUAL_SIZES.items()}
    sizes["brick"].append((1, 2))
    for piece in (piece for card in box.cards for piece in card.stones):
        if all(max(abs(piece.w - w), abs(piece.h - h)) >= 0.4 for w, h in sizes[piece.shape]):
            sizes[piece.shape].append((piece.w, piece.h))
    return sizes


@lru_cache(maxsize=200)
def outline(shape: str, w: float, h: float) -> Floats:
    """16 points around the centre, in cube edges; a little inside the corners, which are bevelled."""
    angles = np.linspace(0, 2 * np.pi, 8, endpoint=False)
    if shape == "cylinder":
        return np.multiply([(w / 2 * np.cos(a), w / 2 * np.sin(a), z * h / 2) for a in angles for z in (-1, 1)], 0.99)
    face = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)] * 2
    if shape == "triangle":
        face = [(-0.95, -1.0), (0.95, -1.0), (0.0, 0.96), (0.0, 0.96)] * 2
    elif shape == "half_round":
        face = [(np.cos(a), 2 * np.sin(a) - 1) for a in np.linspace(0, np.pi, 8)]
    return np.multiply([(x * w / 2, y, z * h / 2) for x, z in face for y in (-0.5, 0.5)], 0.98)
