"""Works out where each stone stands: on which sheet, and on which other stone.

One box in the picture fits a whole line of places in the room. So stones are placed from the bottom of the
picture upwards, each where it explains its box best: on the table, or on top of a stone placed before.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from companion.geometry.pose import CameraPose, Sheet, TableGeometry
from companion.geometry.rects import Floats, area, common, grown
from companion.geometry.solids import outline, sizes_in
from companion.layout import MEADOW
from companion.perception.classes import DETECTOR_CLASSES
from companion.perception.detection import Detection
from companion.rules.box import Box, Piece
from companion.rules.houses import Stone

ROOFS = ("triangle", "half_round")
SIZE_ERROR = 0.13
DEPTH_ERROR = 0.27
LOOSE_COST = 6.0
"""What it costs to say that a stone just lies somewhere, in squared errors."""
OFF_SHEET_COST = 4.5
GAP_COST = 4.0
"""What it costs to assume an unseen stone beneath."""
ON_ROOF_COST = 10.0
"""A stone that seems to stand on a roof is nearly always behind one that waits on the plot."""
SNUG_COST = 2.0
LEAST_SHAPE_ODDS = 0.02
FIELD_MARGIN_MM = 4.0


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
    odds: Floats | None = None
    """For a stone in a house: its shape's odds, given how well each shape would stand there."""

    @property
    def as_placed(self) -> Detection:
        return self.detection if self.odds is None else replace(self.detection, odds=self.odds)

    @property
    def root(self) -> "PlacedStone":
        return self.base.root if self.base else self


def _fit(camera: CameraPose, detection: Detection, shapes: Floats, heights: Floats) -> tuple[Floats, Floats]:
    """For each outline with its centre at the given height: x and y, and the size of the box that it would have."""
    # A stone's upper edge is mostly hidden, and so only guessed. Its lower edge counts for more.
    weights = np.array([0.5, 0.8])
    anchor = detection.box[:2] * (1 - weights) + detection.box[2:] * weights
    target = np.tile(detection.centre, (len(shapes), 1))
    for _ in range(2):
        places = camera.locate(target, heights)
        points = camera.project(shapes + np.column_stack([places, heights])[:, None])
        low, high = points.min(axis=1), points.max(axis=1)
        target = target + anchor - low * (1 - weights) - high * weights
    return camera.locate(target, heights), high - low


def _in_front(detection: Detection, other: Detection) -> float:
    """From 1, if `thing` hides `other` where their boxes meet, to -1."""
    both = common(detection.box, other.box)
    if area(both) < 0.08 * area(detection.box):
        return 0.0
    own, others = float(detection.sight_of(both).mean()), float(other.sight_of(both).mean())
    return (own - others) / max(own + others, 0.4)


def _likeliest(by_shape: dict[str, PlacedStone], seen_as: str) -> PlacedStone:
    """A stone in a house faces the front, so how it would stand there tells its shape. A loose one may lie any way."""
    best = min(by_shape.values(), key=lambda option: option.cost)
    if best.loose or best.sheet is None or best.sheet.name == MEADOW:
        return by_shape[seen_as]
    odds = np.array([np.exp((best.cost - by_shape[k].cost) / 2) if k in by_shape else 0 for k in DETECTOR_CLASSES])
    return replace(best, odds=odds / odds.sum())


class Placer:
    """Remembers its last answers, so that only the stones around a change are placed again."""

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
            reach = np.array(grown(stone.box, 0.7 * stone.size))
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
        near = {other: _in_front(detection, other.detection) for other in neighbours}
        footings: list[tuple[Sheet, PlacedStone | None, float]] = [(ground, None, 0.0)]
        for other in near:
            if other.sheet and other.sheet.name != MEADOW:
                footings += [(other.sheet, other, gap) for gap in (0.0, 1.0)]
        surprise = {
            DETECTOR_CLASSES[index]: -2 * np.log(detection.odds[index] / detection.odds.max())
            for index in np.flatnonzero(detection.odds[:-1] > LEAST_SHAPE_ODDS)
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
        places, sizes = _fit(camera, detection, shapes, np.array([(o.level + o.h / 2) * cube for o in options]))
        seen = np.subtract(detection.box[2:], detection.box[:2])
        misfits = (((seen - sizes) / (camera.px_per_mm(detection.centre) * cube * SIZE_ERROR)) ** 2).sum(axis=1)
        scales = np.sqrt(seen.prod() / np.maximum(sizes.prod(axis=1), 1))
        scored = []
        for option, (x, y), misfit, scale in zip(options, places.tolist(), misfits, scales, strict=True):
            option = replace(option, x=x, y=y, scale=float(scale))
            cost = min(misfit, LOOSE_COST + (misfit - LOOSE_COST) * (0.3 if option.base else 0.1))
            cost += self._contradiction(option, near)
            if option.base:
                scored.append((cost + self._wobble(option, option.base), option))
                continue
            on_sheet = ground.beyond_field(x, y) < FIELD_MARGIN_MM
            cost += 0 if on_sheet else OFF_SHEET_COST
            scored.append(
                (cost, replace(option, sheet=ground if on_sheet else None, loose=bool(misfit > 2 * LOOSE_COST)))
            )
        best: dict[str, PlacedStone] = {}
        for kind, (cost, option) in zip(kinds, scored, strict=True):
            if kind not in best or cost + surprise[kind] < best[kind].cost:
                best[kind] = replace(option, cost=float(cost + surprise[kind]))
        return _likeliest(best, detection.kind)

    def _offset(self, stone: PlacedStone, other: PlacedStone) -> tuple[float, float]:
        """Along and across the building line, in cube edges."""
        heading = stone.sheet.heading if stone.sheet else 1
        offset = complex(stone.x - other.x, stone.y - other.y) / heading / self.cube
        return abs(offset.real), abs(offset.imag)

    def _wobble(self, stone: PlacedStone, base: PlacedStone) -> float:
        along, across = self._offset(stone, base)
        overhang = max(along - (stone.w + base.w) / 2 + 0.3 - stone.gap, 0)
        unlikely = 3 * base.loose + ON_ROOF_COST * (base.detection.kind in ROOFS) + stone.gap * GAP_COST
        return (across / DEPTH_ERROR) ** 2 + (overhang / 0.1) ** 2 + unlikely

    def _contradiction(self, stone: PlacedStone, near: dict[PlacedStone, float]) -> float:
        """Two stones cannot share a space, and the one that hides the other must be above it or nearer."""
        cost = 0.0
        for other, in_front in near.items():
            along, across = self._offset(stone, other)
            shared_height = min(stone.level + stone.h, other.level + other.h) - max(stone.level, other.level)
            if not other.loose:
                cost += (
                    20 * max(shared_height, 0) * max((stone.w + other.w) / 2 - along - 0.15, 0) * max(0.9 - across, 0)
                )
            farther = (np.hypot(stone.x, stone.y) - np.hypot(other.x, other.y)) / self.cube
            if stone.level >= other.level + other.h - 0.1 and farther < 1.5:
                cost += 9 * max(-in_front, 0)
            elif across > 0.6 and farther > 0:
                cost += 8 * max(in_front, 0)
        return cost


def believed(placed: Sequence[PlacedStone], least_score: float) -> list[Detection]:
    """A faint stone is believed where the house needs it, or where it sits just right."""
    carriers = {stone.base for stone in placed if stone.detection.score >= least_score and not stone.gap}
    return [
        stone.detection
        for stone in placed
        if stone.detection.score >= (least_score if stone.sheet else least_score + 0.12)
        or stone in carriers
        or (stone.sheet and not stone.gap and stone.cost < SNUG_COST)
    ]


def cube_size(placed: Sequence[PlacedStone], assumed_mm: float) -> float:
    """A better guess of the cube's edge, from stones that were placed with `assumed_mm`."""
    scales = [stone.scale for stone in placed if stone.sheet and stone.detection.score > 0.6]
    if len(scales) < 5:
        # A loose cube is turned any way, which makes its box an eighth larger on average.
        loose = [
            s for s in placed if not s.sheet and s.detection.score > 0.6 and s.detection.kind in ("cube", "cylinder")
        ]
        scales += [stone.scale / (1.13 if stone.detection.kind == "cube" else 1.02) for stone in loose]
    return float(np.clip(assumed_mm * np.median(scales), 12, 60)) if scales else assumed_mm


def on_sheet(placed: Sequence[PlacedStone], name: str) -> list[PlacedStone]:
    """What counts on a sheet: blue stones for the Kobold, and the building colours on a plot."""
    here = [stone for stone in placed if stone.sheet and stone.sheet.name == name]
    if name.isdigit():
        return [stone for stone in here if stone.detection.colour not in ("blue", "other")]
    return [stone for stone in here if stone.detection.colour == "blue"]


def facade(stones: Sequence[PlacedStone], sheet: Sheet, cube_mm: float) -> tuple[Stone, ...]:
    """The stones of one plot, as seen from its front, in the order given."""
    if not stones:
        return ()
    local = {stone.root: sheet.local(stone.root.x, stone.root.y) for stone in stones}
    line = sheet.layout.building_line_y or 0

    def apart(stone: PlacedStone, anchor: PlacedStone) -> bool:
        along, across = np.abs(np.subtract(local[stone.root], local[anchor])) / cube_mm
        return bool(across > 0.6 + 0.25 * along)

    anchor = max(local, key=lambda root: (sum(not apart(s, root) for s in stones), -abs(local[root][1] - line)))
    carriers = {stone.base for stone in stones}
    result = []
    for stone in stones:
        detection = stone.as_placed
        x = sheet.local(stone.x, stone.y)[0] / cube_mm - stone.w / 2
        aside = apart(stone, anchor) or (stone.loose and stone not in carriers)
        clear = detection.odds.max() > 0.7 and not detection.contested and not stone.gap and not sheet.edge_on
        piece = Piece(detection.kind, round(x, 2), stone.level, stone.w, stone.h)
        certain = detection.odds.max() > 0.85 and detection.score > 0.68 and not detection.contested
        result.append(Stone(detection.colour, piece, aside, bool(clear), detection.colour_clear, bool(certain)))
    return tuple(result)


def tower_height(stones: Sequence[PlacedStone]) -> int:
    """The stones seen, and one for each place where an unseen stone must carry others."""
    return len(stones) + len({stone.level for stone in stones if stone.gap})
