"""Outlines a card that lies on the table, though a hand, a house or the picture's edge hides part of it.

With the camera's pose known, a card is a rectangle. It is placed roughly on the cells that do not look like the
table, and then exactly on its edges.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.geometry.flats import Flat, from_above
from companion.geometry.pose import CameraPose
from companion.geometry.rects import Floats, Picture
from companion.perception.illustration import PhotoMatcher

Size = tuple[float, float]
"""A card's shorter and longer side in millimetres."""
ANY_SIZE_CUBES = [(long / aspect, long) for long in (2.1, 2.6, 3.0, 3.4, 3.9, 4.4, 5.0) for aspect in (1.0, 1.28, 1.55)]
ROUGH_MM, ROUGH_TURNS = 4.0, np.radians(np.arange(0, 90, 6))
EXACT_MM, EXACT_TURNS = 1.2, np.radians([0, -1.5, 1.5, -3, 3, -5, 5, -7.5, 7.5])
"""The side of a pixel, and the headings that are tried, at each of the two steps."""
REACH_PX = 11
"""The exact step looks for a side this far from its rough place."""
STRAIGHT_SHARE = 0.8
"""This share of a side is straight, as the corners may be round."""
KNOWN_SIZE_ERROR, ANY_SIZE_ERROR = 0.025, 0.2
SHIFT_COST = 0.02
"""In Lab levels for each squared pixel. It holds a card in place along sides that are hidden."""
SIZE_COST = 4.0
"""In Lab levels for a size that is off by its error."""
CLEAR_STEP, LEAST_SIDE_SHARE = 7.0, 0.35
"""A side is seen if it is a step of this many Lab levels, with this much of it in sight."""
STEPPED_SHARE = 0.75
"""The step runs along this much of what shows of the side. A hand's outline touches a line only here and there."""
SEARCH_TURNS, SEARCH_SPANS, SEARCH_PX = np.radians(np.arange(0, 360, 12)), 1.75, 126
"""A card is looked for at these headings, in a square of so many card sizes and pixels."""
LEAST_TINT = 0.07
"""In log light."""
CUT_OUT_MM = 0.6


@dataclass(frozen=True)
class Outline:
    """`sides` is how many of the four were seen."""

    flat: Flat
    sides: int


@dataclass(frozen=True, eq=False)
class CardFinder:
    """`sight` says on a grid of `cell_px` where nothing hides the table."""

    picture: Picture
    camera: CameraPose
    sight: NDArray[np.float32]
    cell_px: float

    def roughly(self, evidence: NDArray[np.float32], within: Flat, sizes: Sequence[Size]) -> tuple[Flat, float]:
        """Returns the rectangle that holds the most evidence, and its mean there."""
        side, best = round(max(within.w, within.h) / ROUGH_MM), (-np.inf, within, 0.0)
        boxes = [(round(w / ROUGH_MM), round(h / ROUGH_MM)) for size in sizes for w, h in (size, size[::-1])]
        for turn in ROUGH_TURNS:
            square = Flat(within.centre, complex(np.exp(1j * turn)), side * ROUGH_MM, side * ROUGH_MM)
            sums = cv2.integral(from_above(evidence, square.corners(self.camera) / self.cell_px, (side, side)))
            for w, h in (box for box in boxes if max(box) <= side):
                _, most, _, (x, y) = cv2.minMaxLoc(sums[h:, w:] - sums[:-h, w:] - sums[h:, :-w] + sums[:-h, :-w])
                if most > best[0]:
                    best = most, square.part(*np.multiply((x, y, w, h), ROUGH_MM).tolist()), most / w / h
        return best[1:]

    def exactly(self, rough: Flat, size: Size | None) -> Outline:
        """With no `size`, the sides may lie anywhere near their rough places."""
        w, h = (rough.w, rough.h) if size is None else size if rough.w < rough.h else size[::-1]
        w, h, error = round(w / EXACT_MM), round(h / EXACT_MM), KNOWN_SIZE_ERROR if size else ANY_SIZE_ERROR
        frame, tries = (w + 2 * REACH_PX, h + 2 * REACH_PX), []
        for turn in EXACT_TURNS:
            around = Flat(rough.centre, rough.heading, frame[0] * EXACT_MM, frame[1] * EXACT_MM).turned(turn)
            corners = around.corners(self.camera)
            lab = cv2.cvtColor(from_above(self.picture, corners, frame), cv2.COLOR_BGR2Lab).astype(np.float32)
            sight = (from_above(self.sight, corners / self.cell_px, frame) > 0.5).astype(np.float32)
            across, left, right, upright = _opposite_sides(lab, sight, error)
            down, top, bottom, level = _opposite_sides(lab.swapaxes(0, 1), sight.T, error)
            flat = around.part(*np.multiply((left, top, right - left, bottom - top), EXACT_MM).tolist())
            tries.append((across + down, Outline(flat, upright + level)))
        return max(tries, key=lambda tried: tried[0])[1]

    def by_picture(self, near: complex, sizes: Sequence[Size], matcher: PhotoMatcher) -> Flat:
        """Returns where a taught photo fits best, whether or not any edge shows."""
        tries = []
        for (short, long), turn in product(sizes, SEARCH_TURNS):
            w, h = (short, long) if matcher.upright else (long, short)
            around = Flat(near, complex(np.exp(1j * turn)), SEARCH_SPANS * w, SEARCH_SPANS * h)
            surroundings = from_above(self.picture, around.corners(self.camera), (SEARCH_PX, SEARCH_PX))
            likeness, x, y = matcher.find(surroundings, SEARCH_SPANS)
            tries.append((likeness, Flat(near + complex(x * w, -y * h) * around.heading, around.heading, w, h)))
        return max(tries, key=lambda tried: tried[0])[1]

    def cut_out(self, flat: Flat) -> tuple[Picture, NDArray[np.bool_]]:
        """Returns the card from above, and where it is hidden."""
        corners, size = flat.corners(self.camera), (round(flat.w / CUT_OUT_MM), round(flat.h / CUT_OUT_MM))
        return from_above(self.picture, corners, size), from_above(self.sight, corners / self.cell_px, size) < 0.5


def _opposite_sides(lab: NDArray[np.float32], sight: NDArray[np.float32], error: float) -> tuple[float, int, int, int]:
    """Returns the worth of the best two upright sides, their columns, and how many of them are seen."""
    skipped = REACH_PX + round((1 - STRAIGHT_SHARE) / 2 * (len(lab) - 2 * REACH_PX))
    lab, sight, width = lab[skipped:-skipped], sight[skipped:-skipped], lab.shape[1] - 2 * REACH_PX
    columns = np.arange(2, 2 * REACH_PX - 1)
    (left, left_seen), (right, right_seen) = (_steps(lab, sight, columns + start) for start in (0, width))
    shifts = columns - REACH_PX
    wider, aside = shifts - shifts[:, None], (shifts + shifts[:, None]) / 2
    worth = left[:, None] + right - SIZE_COST * (wider / width / error) ** 2 - SHIFT_COST * aside**2
    one, other = np.unravel_index(worth.argmax(), worth.shape)
    seen = int(left_seen[one]) + int(right_seen[other])
    return float(worth.max()), int(columns[one]), int(columns[other]) + width, seen


def _steps(
    lab: NDArray[np.float32], sight: NDArray[np.float32], columns: NDArray[np.intp]
) -> tuple[Floats, NDArray[np.bool_]]:
    """The step of colour before each column, averaged along it so that a cloth's pattern cancels out."""
    steps = (lab[:, columns] + lab[:, columns + 1] - lab[:, columns - 1] - lab[:, columns - 2]) / 2
    weights = sight[:, columns + 1] * sight[:, columns - 2]
    strength, share = np.linalg.norm((steps * weights[..., None]).mean(axis=0), axis=1), weights.mean(axis=0)
    stepped = ((np.linalg.norm(steps, axis=2) > CLEAR_STEP) * weights).mean(axis=0)
    return strength, (share > LEAST_SIDE_SHARE) & (strength > CLEAR_STEP * share) & (stepped > STEPPED_SHARE * share)


def is_a_picture(cut_out: Picture, hidden: NDArray[np.bool_]) -> bool:
    """Whether its colours vary, as those of a shadow or of plain paper do not."""
    levels = np.log(cv2.GaussianBlur(cut_out.astype(np.float32), (0, 0), 2) + 16)
    tints = (levels - levels.mean(axis=2, keepdims=True))[~hidden]
    return len(tints) > 0 and bool(
        np.percentile(np.linalg.norm(tints - np.median(tints, axis=0), axis=1), 90) > LEAST_TINT
    )
