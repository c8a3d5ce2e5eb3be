"""Finds what lies so close to a child that it passes for part of that child. Its edge on the table never stirs."""

from collections.abc import Iterator
from itertools import product

import cv2
import numpy as np

from companion.world.cells import Cells, Part, blobs, rare_colours, spread
from companion.world.change import ChangeDetector

STILL_S, UNPROVEN_STILL_S = 0.7, 2.0
"""The second is for a place where the bare table was never seen, and only a rare colour tells that something is."""
LEAST_STRIP_CUBES, LEAST_EDGE_CUBES = 0.5, 1.5
"""In square cubes and in cubes: what must show of a thing under a child, and of its edge against the table."""
REACH_CUBES = 4.5
"""A card reaches no further from such a strip."""
SIZES_CUBES = (2.5, 30.0)
"""In square cubes: what shows of a card."""
LEAST_FILL = 0.7
"""A card fills this share of the smallest rectangle around it. An arm or a stripe on a body is bent."""
SAME_PAINT_LEVELS = 12
_BIN_STEPS = np.array([1, 32, 32**2])
_NEIGHBOUR_BINS = np.array(list(product((-1, 0, 1), repeat=3))) @ _BIN_STEPS


def table_in_sight(changes: ChangeDetector) -> Cells:
    """The cells that look as the bare table did or, where that was never seen, have a common colour."""
    rare = rare_colours(changes.features, ~changes.covered)
    return ~np.where(changes.bare_known, changes.differs_from_bare_table(), rare)


def still_things(changes: ChangeDetector, table: Cells, explained: Cells, cube_px: float) -> Iterator[Cells]:
    """Each is a strip that has kept still, with what has just been uncovered of it: its neighbours in its colours."""
    cube = cube_px / changes.cell_px
    stirred = np.where(changes.bare_known, changes.stirring(STILL_S), changes.stirring(UNPROVEN_STILL_S))
    still, unexplained = ~spread(stirred, 1), ~table & ~explained
    strips = _opened(unexplained & still & changes.covered)
    edges = strips & spread(_opened(table & still), 1)
    for part, own in blobs(strips):
        large = LEAST_STRIP_CUBES < np.count_nonzero(own) / cube**2 < SIZES_CUBES[1]
        if large and np.count_nonzero(own & edges[part]) > LEAST_EDGE_CUBES * cube:
            thing = np.zeros_like(strips)
            thing[part] = own
            near = _around(part, round(REACH_CUBES * cube))
            thing[near] = _grown(changes.small[near], thing[near], unexplained[near])
            if _could_be_a_card(thing[near], cube):
                yield thing


def _opened(cells: Cells) -> Cells:
    return spread(~spread(~cells, 1), 1)


def _around(part: Part, by: int) -> Part:
    rows, columns = (slice(max(side.start - by, 0), side.stop + by) for side in part)
    return rows, columns


def _grown(small: np.typing.NDArray[np.uint8], seed: Cells, allowed: Cells) -> Cells:
    bins = (small // SAME_PAINT_LEVELS).astype(np.intp) @ _BIN_STEPS
    names, counts = np.unique(bins[seed], return_counts=True)
    alike = np.isin(bins, names[counts > 1, None] + _NEIGHBOUR_BINS) & allowed
    result = np.zeros_like(seed)
    for part, own in blobs(~spread(~spread(alike | seed, 1), 1)):
        result[part] |= own & (own & seed[part]).any()
    return result


def _could_be_a_card(thing: Cells, cube: float) -> bool:
    cells = np.count_nonzero(thing)
    if not SIZES_CUBES[0] < cells / cube**2 < SIZES_CUBES[1]:
        return False
    _, (width, height), _ = cv2.minAreaRect(np.argwhere(thing).astype(np.float32))
    return bool(cells > LEAST_FILL * width * height and min(width, height) > cube)
