"""Fits a building to the boxes of its stones: which way it faces, and where each stone stands, and on what.

One box in the picture fits a whole line of places in the room. A beam search adds the stones in the order in which
they came, and keeps the arrangements that could stand. Costs are squared errors. It never sees a card.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from companion.geometry.pose import CameraPose
from companion.geometry.rects import Floats, Rect
from companion.geometry.solids import Sizes, fit_outlines, level_step, outline

HEADINGS = np.exp(1j * np.radians(np.arange(-90, 90, 10)))
"""Relative to the sheet's building line."""
ASKEW_COST = 2.0
"""For a building at right angles to the line; less for less."""
TWIST_ERROR_DEG = 14.0
"""A child sets a stone about this far out of line with the others."""
_TWIST_COSTS = (np.degrees(np.angle((HEADINGS[:, None] / HEADINGS) ** 2)) / 2 / TWIST_ERROR_DEG) ** 2
TOLERANCE = 6.0
"""Beyond this, a box's misfit counts less and less: where stones of one colour meet, a box may be far off."""
LEVELS = 8
"""No house is built higher."""
BEAM = 120
"""Arrangements kept: several for each heading."""
SIZE_ERROR = 0.12
DEPTH_ERROR = 0.26
OVERHANG_ERROR = 0.13
OVERLAP_ERROR = 0.17
"""These four are in cube edges."""
GAP_ERROR = 0.8
"""Stones on the table may stand this far apart, as a gate's do."""
LEVEL_SLACK = 0.4
"""Heights that differ by less are one level."""
FLUSH_SLACK = 0.1
"""Flush neighbours may seem to overlap by this much."""
HIDING_DEPTH = 0.67
"""A stone this much further away surely is the hidden one."""
OTHER_ROW, ROW_SKEW = 0.6, 0.1
"""A stone is in another row if it is this far out of the plane, and that much more for each cube along it."""
LEAST_FOOTING = 0.35
"""How much of a stone's width must rest on the one beneath, in cube edges."""
LOOSE_COST = 7.0
"""For a stone that lies some other way, or apart from the building's plane."""
OTHER_ROW_COST = 2.3
"""The same where a building may be several rows deep."""
GAP_COST = 16.0
"""For a stone that nothing in sight carries."""
ON_ROOF_COST = 9.0
"""A stone that seems to stand on a roof is nearly always behind it."""
WRONG_ORDER_COST = 7.0
"""For a stone that is hidden by one that it stands on or before."""
LEAST_SHAPE_PROB = 0.01
"""A shape is tried only if it has this share of the probability of the likeliest one."""
ROOFS = ("triangle", "half_round")


@dataclass(frozen=True, eq=False)
class Options:
    """Every way in which one stone could stand. `places` and `costs` are by heading and option; lengths are cubes."""

    shapes: tuple[str, ...]
    w: Floats
    h: Floats
    level: Floats
    places: np.typing.NDArray[np.complex128]
    costs: Floats
    scales: Floats


@dataclass(frozen=True)
class Standing:
    """`at` is the stone's centre on the table and `along` its place in the front, in cube edges. `base` is the index
    of the stone beneath. `prob` is how much of the search agrees on how it stands, and `shape_prob` on its shape."""

    shape: str
    w: float
    h: float
    level: float
    at: complex
    along: float
    aside: bool
    base: int | None
    prob: float
    shape_prob: float
    scale: float


@dataclass(frozen=True)
class Building:
    heading: complex
    stones: tuple[Standing, ...]
    cost: float


def options_for(
    box: Rect, probs: Mapping[str, float], sizes: Sizes, camera: CameraPose, cube_mm: float, line: complex
) -> Options:
    likeliest = max(probs.values())
    forms = [
        (shape, *size) for shape, own in probs.items() if own > LEAST_SHAPE_PROB * likeliest for size in sizes[shape]
    ]
    levels = np.arange(0, LEVELS, level_step(sizes)).tolist()
    shapes, w, h, level = zip(*((*form, level) for form in forms for level in levels), strict=True)
    outlines = np.repeat([outline(*form) for form in forms], len(levels), axis=0)
    points = np.tile(outlines, (len(HEADINGS), 1, 1)) * cube_mm
    turned = (points[..., 0] + 1j * points[..., 1]) * np.repeat(HEADINGS * line, len(shapes))[:, None]
    points[..., 0], points[..., 1] = turned.real, turned.imag
    heights = np.tile(np.add(level, np.divide(h, 2)), len(HEADINGS)) * cube_mm
    places, expected = fit_outlines(camera, box, points, heights)
    seen, by_heading = np.subtract(box[2:], box[:2]), (len(HEADINGS), len(shapes))
    cube_px = camera.px_per_mm(((box[0] + box[2]) / 2, box[3])) * cube_mm
    misfit = (((seen - expected) / (cube_px * SIZE_ERROR)) ** 2).sum(axis=1).reshape(by_heading)
    twisted = (_tolerant(misfit)[None] + _TWIST_COSTS[..., None]).min(axis=1)
    # On the table a stone may just lie there, turned any way.
    misfit = np.where(np.array(level) > 0, twisted, np.minimum(twisted, LOOSE_COST))
    surprise = [-2 * np.log(probs[shape] / likeliest) for shape in shapes]
    at = np.asarray(places @ (1, 1j) / cube_mm, np.complex128).reshape(by_heading)
    scales = np.sqrt(seen.prod() / np.maximum(expected.prod(axis=1), 1)).reshape(by_heading)
    return Options(shapes, np.array(w), np.array(h), np.array(level, float), at, misfit + surprise, scales)


def _tolerant(cost: Floats) -> Floats:
    return np.asarray(TOLERANCE * np.log1p(cost / TOLERANCE))


def fit_building(stones: Sequence[Options], in_front: Floats, line: complex, flat: bool) -> Building:
    """`in_front[i, j]` is from 1, if stone i hides stone j, to -1. A `flat` building is meant to be one row deep."""
    heading = np.arange(len(HEADINGS))
    costs = ASKEW_COST * HEADINGS.imag**2
    chosen = np.zeros((len(heading), 0), int)
    for index, stone in enumerate(stones):
        added = costs[:, None] + stone.costs[heading]
        if index:
            pairs = _Pairs(stone, stones[:index], heading, chosen, line)
            added += pairs.footing(flat).min(axis=2) + pairs.conflict(in_front[index, :index])
        else:
            added += GAP_COST * np.ceil(stone.level)
        best = np.argsort(added, axis=None)[:BEAM]
        parent, option = np.unravel_index(best, added.shape)
        heading, costs, chosen = heading[parent], added.ravel()[best], np.column_stack([chosen[parent], option])
    weights = np.exp((costs[0] - costs) / 2)
    facing, result = complex(HEADINGS[heading[0]] * line), list[Standing]()
    for index, (stone, option) in enumerate(zip(stones, chosen[0], strict=True)):
        at, level, base = complex(stone.places[heading[0], option]), stone.level[option], None
        if index and level:
            footing = _Pairs(stone, stones[:index], heading[:1], chosen[:1, :index], line).footing(flat)[0, option]
            base = int(footing.argmin()) if footing.min() < GAP_COST * np.ceil(level) else None
        prob = float(weights[chosen[:, index] == option].sum() / weights.sum())
        shape_prob = float(
            weights[np.array(stone.shapes)[chosen[:, index]] == stone.shapes[option]].sum() / weights.sum()
        )
        form, scale = (
            (stone.shapes[option], float(stone.w[option]), float(stone.h[option])),
            stone.scales[heading[0], option],
        )
        result.append(
            Standing(*form, float(level), at, (at / facing).real, False, base, prob, shape_prob, float(scale))
        )
    return Building(complex(facing), _with_asides(result, facing), float(costs[0]))


class _Pairs:
    """One stone's options against the stones before it. Arrays are by arrangement, option and earlier stone."""

    def __init__(
        self,
        stone: Options,
        earlier: Sequence[Options],
        heading: np.typing.NDArray[np.intp],
        chosen: np.typing.NDArray[np.intp],
        line: complex,
    ) -> None:
        own = [(other, chosen[:, index]) for index, other in enumerate(earlier)]
        at = np.column_stack([other.places[heading, option] for other, option in own])[:, None]
        w, h, self.other_level = (
            np.column_stack([getattr(other, name)[option] for other, option in own])[:, None]
            for name in ("w", "h", "level")
        )
        self.on_roof = np.column_stack([np.isin(other.shapes, ROOFS)[option] for other, option in own])[:, None]
        here = stone.places[heading][..., None]
        offset = (here - at) / (HEADINGS[heading] * line)[:, None, None]
        self.level, self.top = stone.level[None, :, None], (stone.level + stone.h)[None, :, None]
        self.other_top, self.across = self.other_level + h, abs(offset.imag)
        self.shared_width = (stone.w[None, :, None] + w) / 2 - abs(offset.real)
        self.farther = abs(here) - abs(at)

    def footing(self, flat: bool) -> Floats:
        """What it costs to stand on the other stone or, on the table, beside it."""
        off_plane = (self.across / DEPTH_ERROR) ** 2
        overhang = (np.maximum(LEAST_FOOTING - self.shared_width, 0) / OVERHANG_ERROR) ** 2
        stacked = np.where(
            abs(self.level - self.other_top) < LEVEL_SLACK, off_plane + overhang + ON_ROOF_COST * self.on_roof, np.inf
        )
        apart = (np.maximum(-self.shared_width, 0) / GAP_ERROR) ** 2
        beside = np.minimum(off_plane + apart, LOOSE_COST if flat else OTHER_ROW_COST)
        return np.asarray(np.where(self.level > 0, np.minimum(stacked, GAP_COST * np.ceil(self.level)), beside))

    def conflict(self, in_front: Floats) -> Floats:
        """Two stones cannot share a space, and the one that hides the other must be above it or nearer."""
        level_with = np.minimum(self.top, self.other_top) - np.maximum(self.level, self.other_level) > LEVEL_SLACK
        shared = np.maximum(np.minimum(self.shared_width, 1 - self.across) - FLUSH_SLACK, 0)
        above, below = self.level > self.other_top - LEVEL_SLACK, self.other_level > self.top - LEVEL_SLACK
        should_hide = np.where(above, 1, np.where(below, -1, np.clip(-self.farther / HIDING_DEPTH, -1, 1)))
        wrong_order = WRONG_ORDER_COST * np.maximum(-should_hide * in_front, 0)
        return np.asarray((level_with * (shared / OVERLAP_ERROR) ** 2 + wrong_order).sum(axis=2))


def _with_asides(stones: Sequence[Standing], facing: complex) -> tuple[Standing, ...]:
    """Marks the stones before or behind the plane that holds the most."""

    def root(stone: Standing) -> Standing:
        return stone if stone.base is None else root(stones[stone.base])

    def apart(stone: Standing, anchor: Standing) -> bool:
        offset = (root(stone).at - root(anchor).at) / facing
        return bool(abs(offset.imag) > OTHER_ROW + ROW_SKEW * abs(offset.real))

    anchor = max(stones, key=lambda anchor: sum(not apart(stone, anchor) for stone in stones))
    return tuple(replace(stone, aside=apart(stone, anchor)) for stone in stones)
