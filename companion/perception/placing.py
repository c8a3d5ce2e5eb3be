"""Works out where each stone stands: on which sheet, and on which other stone.

One box in the picture fits a whole line of places in the room. So stones are placed from the bottom of the
picture upwards, each where it explains its box best: on the table, or on top of a stone placed before.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from companion.geometry.building import ROOFS
from companion.geometry.pose import Sheet, TableGeometry
from companion.geometry.rects import Floats, area, common, grown
from companion.geometry.solids import fit_outlines, outline, sizes_in
from companion.layout import MEADOW
from companion.perception.classes import DETECTOR_CLASSES
from companion.perception.detection import Detection
from companion.rules.box import Box, Piece
from companion.rules.houses import Stone

LEAST_SHAPE_PROB = 0.02
"""Less likely shapes are not tried, which saves time."""
FIELD_MARGIN_MM = 4.0
"""A centre this far outside a sheet's field still counts as on it, as positions are not exact."""
NEIGHBOUR_REACH = 0.7
"""In box sizes: only stones this near in the picture can carry or contradict a stone."""
LEAST_SHARED_AREA = 0.08
"""Boxes that share less of a box say nothing about which stone is in front."""
LEAST_MASK_SUM = 0.4
"""Keeps two faint masks from giving a sure verdict on which stone is in front."""

SIZE_ERROR = 0.13
"""In cube edges: the usual error of a box's width and height. All costs are in squared errors."""
DEPTH_ERROR = 0.27
"""In cube edges: how far a stone usually seems to be before or behind its base."""
OVERHANG_ERROR = 0.1
"""In cube edges: small, because a stone with too little support falls."""
LEAST_SUPPORT_CUBES = 0.3
"""A stone that shares less of its width with its base overhangs."""
LOOSE_COST = 6.0
"""The misfit beyond which a stone may just lie askew, so that its cost grows more slowly."""
LOOSE_SLOPE_ON_TABLE = 0.1
"""The share of further misfit that counts on the table, where a stone may lie any way."""
LOOSE_SLOPE_ON_STONE = 0.3
"""The same on another stone, where it is seldom askew."""
LOOSE_MISFIT = 2 * LOOSE_COST
"""A stone on the table that fits worse is marked as loose."""
LOOSE_BASE_COST = 3
"""Little is built on a stone that lies askew."""
OFF_SHEET_COST = 4.5
"""In doubt, a stone stands on a sheet rather than beside it."""
GAP_COST = 4.0
"""The cost of assuming an unseen stone beneath."""
SNUG_COST = 2.0
"""A faint stone that is placed at a lower cost fits too well to be chance."""

COLLISION_COST = 20
"""Per cubic cube edge that two stones would share."""
COLLISION_SLACK_CUBES = 0.15
"""Flush neighbours may seem to overlap this much along the building line."""
COLLISION_DEPTH_CUBES = 0.9
"""Stones further apart in depth do not collide."""
LEVEL_SLACK_CUBES = 0.1
"""A stone this far below another's top still counts as above it."""
COVERING_REACH_CUBES = 1.5
"""A higher stone covers a lower one unless it is this much further from the camera."""
COVERED_BY_LOWER_COST = 9
"""For a place above a stone that hides this one in the picture."""
COVERING_NEARER_COST = 8
"""For a place behind a stone that this one hides in the picture."""
OTHER_ROW_CUBES = 0.6
"""Stones further apart in depth stand in different rows."""
ROW_SKEW = 0.25
"""The further depth allowed per cube edge along a row, as a house may stand askew."""

OFF_SHEET_EXTRA_SCORE = 0.12
"""Clutter lies beside the sheets, so a stone there needs this much more score."""
MEASURING_SCORE = 0.6
"""Only boxes with a higher score are exact enough to measure the cube by."""
LEAST_MEASURED_STONES = 5
"""With fewer on the sheets, loose stones are measured too."""
LOOSE_BOX_SCALES = {"cube": 1.13, "cylinder": 1.02}
"""A loose stone is turned any way, which makes its box this much larger on average."""
CUBE_RANGE_MM = (12, 60)
"""No toy's cube is smaller or larger, so a measurement is clipped to this."""
CLEAR_SHAPE_PROB = 0.7
"""A stone's shape is reported as clear above this probability."""
CERTAIN_SHAPE_PROB = 0.85
"""A stone is reported as certain only above this probability for its shape."""
CERTAIN_SCORE = 0.68
"""A certain stone also needs a higher score than this, as a faint one may not exist."""
ON_ROOF_COST = 10.0
"""A stone that seems to stand on a roof is nearly always behind one that waits on the plot."""


@dataclass(frozen=True, eq=False)
class PlacedStone:
    """x and y are the stone's centre on the table; `level`, `w` and `h` are in cube edges."""

    detection: Detection
    sheet: Sheet | None
    x: float
    y: float
    level: float
    w: float
    h: float
    scale: float
    """How much larger its box is than expected."""
    loose: bool = False
    base: "PlacedStone | None" = None
    gap: float = 0.0
    """The height of unseen stones between it and its base."""
    cost: float = 0.0
    probs: Floats | None = None
    """The probability of each shape, given how well it would stand in the house. None outside a house."""

    @property
    def as_placed(self) -> Detection:
        return self.detection if self.probs is None else replace(self.detection, probs=self.probs)

    @property
    def root(self) -> "PlacedStone":
        return self.base.root if self.base else self


def in_front(detection: Detection, other: Detection) -> float:
    """Returns up to 1 if `detection` hides `other` where their boxes meet, and down to -1 if `other` hides it."""
    both = common(detection.box, other.box)
    if area(both) < LEAST_SHARED_AREA * area(detection.box):
        return 0.0
    own, others = float(detection.sight_of(both).mean()), float(other.sight_of(both).mean())
    return (own - others) / max(own + others, LEAST_MASK_SUM)


def _likeliest(by_shape: dict[str, PlacedStone], seen_as: str) -> PlacedStone:
    """Returns the shape that fits best in a house. A loose stone may lie any way, so it keeps its detected shape."""
    best = min(by_shape.values(), key=lambda option: option.cost)
    if best.loose or best.sheet is None or best.sheet.name == MEADOW:
        return by_shape[seen_as]
    probs = np.array([np.exp((best.cost - by_shape[k].cost) / 2) if k in by_shape else 0 for k in DETECTOR_CLASSES])
    return replace(best, probs=probs / probs.sum())


class Placer:
    """Places detections on the table. It caches its last answers, so only stones near a change are placed again."""

    def __init__(self, survey: TableGeometry, box: Box, cube_mm: float) -> None:
        self.survey, self.cube = survey, cube_mm
        self._answers: dict[tuple[Detection | PlacedStone, ...], PlacedStone] = {}
        self._sizes = sizes_in(box)

    def place(self, detections: Sequence[Detection]) -> list[PlacedStone]:
        stones = [detection for detection in detections if not detection.is_die]
        feet = self.survey.camera.locate(np.reshape([(stone.centre[0], stone.box[3]) for stone in stones], (-1, 2)))
        stones = [stones[index] for index in np.argsort(feet[:, 1])]
        boxes = np.reshape([stone.box for stone in stones], (-1, 4))
        placed: list[PlacedStone] = []
        known, self._answers = self._answers, {}
        for index, stone in enumerate(stones):
            reach = np.array(grown(stone.box, NEIGHBOUR_REACH * stone.size))
            touching = ((boxes[:index, 2:] > reach[:2]) & (boxes[:index, :2] < reach[2:])).all(axis=1)
            neighbours = [placed[other] for other in np.flatnonzero(touching) if placed[other].sheet]
            question: tuple[Detection | PlacedStone, ...] = (stone, *neighbours)
            self._answers[question] = known.get(question) or self._best_place(stone, neighbours)
            placed.append(self._answers[question])
        return placed

    def _best_place(self, detection: Detection, neighbours: Sequence[PlacedStone]) -> PlacedStone:
        camera, cube = self.survey.camera, self.cube
        x, y = camera.locate(detection.centre, cube / 2).tolist()
        ground = min(self.survey.sheets.values(), key=lambda sheet: sheet.beyond_field(x, y))
        near = {other: in_front(detection, other.detection) for other in neighbours}
        footings: list[tuple[Sheet, PlacedStone | None, float]] = [(ground, None, 0.0)]
        for other in near:
            if other.sheet and other.sheet.name != MEADOW:
                footings += [(other.sheet, other, gap) for gap in (0.0, 1.0)]
        surprise = {
            DETECTOR_CLASSES[index]: -2 * np.log(detection.probs[index] / detection.probs.max())
            for index in np.flatnonzero(detection.probs[:-1] > LEAST_SHAPE_PROB)
        }
        kinds, options = [], []
        for (sheet, base, gap), kind in product(footings, surprise):
            for w, h in self._sizes[kind]:
                level = (base.level + base.h if base else 0) + gap
                kinds.append(kind)
                options.append(PlacedStone(detection, sheet, 0, 0, level, w, h, 1, False, base, gap))
        shapes = np.array([outline(kind, o.w, o.h) for kind, o in zip(kinds, options, strict=True)]) * cube
        headings = np.array([option.sheet.heading for option in options if option.sheet])[:, None]
        turned = (shapes[..., 0] + 1j * shapes[..., 1]) * headings
        shapes[..., 0], shapes[..., 1] = turned.real, turned.imag
        places, sizes = fit_outlines(
            camera, detection.box, shapes, np.array([(o.level + o.h / 2) * cube for o in options])
        )
        seen = np.subtract(detection.box[2:], detection.box[:2])
        misfits = (((seen - sizes) / (camera.px_per_mm(detection.centre) * cube * SIZE_ERROR)) ** 2).sum(axis=1)
        scales = np.sqrt(seen.prod() / np.maximum(sizes.prod(axis=1), 1))
        scored = []
        for option, (x, y), misfit, scale in zip(options, places.tolist(), misfits, scales, strict=True):
            option = replace(option, x=x, y=y, scale=float(scale))
            slope = LOOSE_SLOPE_ON_STONE if option.base else LOOSE_SLOPE_ON_TABLE
            cost = min(misfit, LOOSE_COST + (misfit - LOOSE_COST) * slope)
            cost += self._contradiction(option, near)
            if option.base:
                scored.append((cost + self._wobble(option, option.base), option))
                continue
            on_sheet = ground.beyond_field(x, y) < FIELD_MARGIN_MM
            cost += 0 if on_sheet else OFF_SHEET_COST
            scored.append(
                (cost, replace(option, sheet=ground if on_sheet else None, loose=bool(misfit > LOOSE_MISFIT)))
            )
        best: dict[str, PlacedStone] = {}
        for kind, (cost, option) in zip(kinds, scored, strict=True):
            if kind not in best or cost + surprise[kind] < best[kind].cost:
                best[kind] = replace(option, cost=float(cost + surprise[kind]))
        return _likeliest(best, detection.kind)

    def _offset(self, stone: PlacedStone, other: PlacedStone) -> tuple[float, float]:
        """Returns the stones' distance along and across the building line, in cube edges."""
        heading = stone.sheet.heading if stone.sheet else 1
        offset = complex(stone.x - other.x, stone.y - other.y) / heading / self.cube
        return abs(offset.real), abs(offset.imag)

    def _wobble(self, stone: PlacedStone, base: PlacedStone) -> float:
        along, across = self._offset(stone, base)
        overhang = max(along - (stone.w + base.w) / 2 + LEAST_SUPPORT_CUBES - stone.gap, 0)
        unlikely = LOOSE_BASE_COST * base.loose + ON_ROOF_COST * (base.detection.kind in ROOFS) + stone.gap * GAP_COST
        return (across / DEPTH_ERROR) ** 2 + (overhang / OVERHANG_ERROR) ** 2 + unlikely

    def _contradiction(self, stone: PlacedStone, near: dict[PlacedStone, float]) -> float:
        """Returns the cost of sharing space with a neighbour, or of an order in depth that the masks contradict."""
        cost = 0.0
        for other, hides in near.items():
            along, across = self._offset(stone, other)
            shared_height = min(stone.level + stone.h, other.level + other.h) - max(stone.level, other.level)
            if not other.loose:
                shared_width = max((stone.w + other.w) / 2 - along - COLLISION_SLACK_CUBES, 0)
                cost += COLLISION_COST * max(shared_height, 0) * shared_width * max(COLLISION_DEPTH_CUBES - across, 0)
            farther = (np.hypot(stone.x, stone.y) - np.hypot(other.x, other.y)) / self.cube
            if stone.level >= other.level + other.h - LEVEL_SLACK_CUBES and farther < COVERING_REACH_CUBES:
                cost += COVERED_BY_LOWER_COST * max(-hides, 0)
            elif across > OTHER_ROW_CUBES and farther > 0:
                cost += COVERING_NEARER_COST * max(hides, 0)
        return cost


def believed(placed: Sequence[PlacedStone], least_score: float) -> list[Detection]:
    """Returns the detections that score well enough, and faint ones that carry a stone or fit their place snugly."""
    carriers = {stone.base for stone in placed if stone.detection.score >= least_score and not stone.gap}
    return [
        stone.detection
        for stone in placed
        if stone.detection.score >= (least_score if stone.sheet else least_score + OFF_SHEET_EXTRA_SCORE)
        or stone in carriers
        or (stone.sheet and not stone.gap and stone.cost < SNUG_COST)
    ]


def cube_size(placed: Sequence[PlacedStone], assumed_mm: float) -> float:
    """Returns a better estimate of the cube's edge, from stones that were placed with `assumed_mm`."""
    scales = [stone.scale for stone in placed if stone.sheet and stone.detection.score > MEASURING_SCORE]
    if len(scales) < LEAST_MEASURED_STONES:
        loose = [
            s
            for s in placed
            if not s.sheet and s.detection.score > MEASURING_SCORE and s.detection.kind in LOOSE_BOX_SCALES
        ]
        scales += [stone.scale / LOOSE_BOX_SCALES[stone.detection.kind] for stone in loose]
    return float(np.clip(assumed_mm * np.median(scales), *CUBE_RANGE_MM)) if scales else assumed_mm


def on_sheet(placed: Sequence[PlacedStone], name: str) -> list[PlacedStone]:
    """Returns the stones that count on a sheet: blue ones for the Kobold, and the building colours on a plot."""
    here = [stone for stone in placed if stone.sheet and stone.sheet.name == name]
    if name.isdigit():
        return [stone for stone in here if stone.detection.colour not in ("blue", "other")]
    return [stone for stone in here if stone.detection.colour == "blue"]


def facade(stones: Sequence[PlacedStone], sheet: Sheet, cube_mm: float) -> tuple[Stone, ...]:
    """Returns the stones of one plot, as seen from its front, in the order given."""
    if not stones:
        return ()
    local = {stone.root: sheet.local(stone.root.x, stone.root.y) for stone in stones}
    line = sheet.layout.building_line_y or 0

    def apart(stone: PlacedStone, anchor: PlacedStone) -> bool:
        along, across = np.abs(np.subtract(local[stone.root], local[anchor])) / cube_mm
        return bool(across > OTHER_ROW_CUBES + ROW_SKEW * along)

    anchor = max(local, key=lambda root: (sum(not apart(s, root) for s in stones), -abs(local[root][1] - line)))
    carriers = {stone.base for stone in stones}
    result = []
    for stone in stones:
        detection = stone.as_placed
        x = sheet.local(stone.x, stone.y)[0] / cube_mm - stone.w / 2
        aside = apart(stone, anchor) or (stone.loose and stone not in carriers)
        clear = (
            detection.probs.max() > CLEAR_SHAPE_PROB and not detection.contested and not stone.gap and not sheet.edge_on
        )
        piece = Piece(detection.kind, round(x, 2), stone.level, stone.w, stone.h)
        certain = (
            detection.probs.max() > CERTAIN_SHAPE_PROB and detection.score > CERTAIN_SCORE and not detection.contested
        )
        result.append(Stone(detection.colour, piece, aside, bool(clear), detection.colour_clear, bool(certain)))
    return tuple(result)


def tower_height(stones: Sequence[PlacedStone]) -> int:
    """Counts the stones seen, plus one for each level where an unseen stone must carry others."""
    return len(stones) + len({stone.level for stone in stones if stone.gap})
