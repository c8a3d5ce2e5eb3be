"""Proposes a card's stones, and says whether a game may rely on them.

Stones' outlines are sought as wholes, so windows, doors and a dwarf in front do not matter.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from companion.geometry.rects import Picture
from companion.perception.illustration.faces import face_of, shape_of
from companion.perception.illustration.lines import FULL_SUPPORT, LONG_SIDE_PX, Lines, find_lines
from companion.perception.illustration.outlines import FORMS, WALLS, Outline, find_outlines
from companion.perception.illustration.scenery import (
    Patch,
    background_share,
    earthiness,
    horizon_share,
    is_ground,
    layering,
)
from companion.perception.illustration.stacking import (
    CONTACT_CUBES,
    carries,
    is_buildable,
    on_grid,
    overlap,
    standing,
    without_overlaps,
    worth,
)
from companion.rules.box import Piece

_CUBES_PX = tuple((LONG_SIDE_PX * np.geomspace(0.095, 0.26, 18)).tolist())
"""The sizes of a drawn cube that are tried, 6% apart."""
_LEAST_STONES = 2
"""A single outline may be any mark on a card."""
_CLEAR_SIDE = 0.75
"""With less support, a side may be imagined."""
_RIVAL_SIDE = 0.55
"""With this much, a seam within a brick may be real."""
_GAP_SHARE, _STONE_SHARE = 0.7, 0.35
"""A face with more background than the first is a gap; one with less than the second is surely none."""
_OPEN_SKY_SHARE = 0.3
"""With less background above or beside a house, something stands there: an odd stone, or a thumb."""
_CLEAR_EARTH = 12
"""In Lab units: this much `earthiness` tells the ground from the sky."""
_GROUND_WORTH = 50
"""In pixels of line: each sign of the ground decides between readings that are about equal, and a roof outweighs it."""
_STUB_SUPPORT = 0.7
"""A line with this much support that runs on from a corner belongs to a stone that was not found."""
_CLEAR_HORIZON = 0.4
"""Dwarves and bushes hide the rest."""


@dataclass(frozen=True)
class Proposal:
    """`np.rot90(card, turns)` is upright. There are no `stones` if no house was found, as on a fantasy picture."""

    stones: tuple[Piece, ...]
    turns: int
    certain: bool


@dataclass(frozen=True, eq=False)
class _Reading:
    """One way up. `outlines` are all that were found, and `house` those that were chosen."""

    turns: int
    lines: Lines
    outlines: list[Outline]
    house: list[Outline]
    earth: float

    @property
    def merit(self) -> float:
        signs = [math.tanh(sign / (2 * _CLEAR_EARTH)) for sign in (self.earth, layering(self.lines))]
        horizon = horizon_share(self.lines, self.house) if self.house else 0
        return worth(self.house) + _GROUND_WORTH * (sum(signs) + horizon)


def read_illustration(card: Picture, turns: int | None = None) -> Proposal:
    """`card` is a BGR picture of one card alone, seen from above. Without `turns`, it may be any of four ways up."""
    lines = find_lines(card)
    cube = max(_CUBES_PX, key=lambda cube: worth(without_overlaps(find_outlines(lines, cube, WALLS))))
    ways = range(4) if turns is None else [turns]
    reading = max((_read(lines, way, cube) for way in ways), key=lambda reading: reading.merit)
    if not reading.house:
        return Proposal((), reading.turns, False)
    shapes, plain = zip(*(shape_of(reading.lines, stone) for stone in reading.house), strict=True)
    pieces, neat = on_grid(reading.house, shapes)
    if not is_buildable(pieces):
        return Proposal((), reading.turns, False)
    return Proposal(pieces, reading.turns, neat and all(plain) and _is_upright(reading) and _is_whole(reading))


def _read(lines: Lines, turns: int, cube: float) -> _Reading:
    lines = lines.turned(turns)
    outlines = find_outlines(lines, cube, FORMS)
    stones = without_overlaps(outlines)
    house = standing([stone for stone in stones if not _is_scenery(lines, stone, stones)])
    return _Reading(turns, lines, outlines, house if len(house) >= _LEAST_STONES else [], earthiness(lines))


def _is_scenery(lines: Lines, stone: Outline, stones: Sequence[Outline]) -> bool:
    """Hills, dwarves and the stones around a gap can make an outline too. But a stone may have the sky's own paint."""
    if stone.is_plain_arch:
        return False
    if stone.weakest < _CLEAR_SIDE:
        return background_share(lines, face_of(stone), stones) > _STONE_SHARE
    return _may_be_gap(stone, stones) and background_share(lines, face_of(stone), stones) > _GAP_SHARE


def _may_be_gap(stone: Outline, stones: Sequence[Outline]) -> bool:
    level = [other for other in stones if other.shared_height(stone) > CONTACT_CUBES]
    between = any(other.left < stone.left for other in level) and any(other.left > stone.left for other in level)
    above = [other for other in stones if carries(stone, other)]
    bridged = all(any(carries(beside, other) for beside in level if beside is not stone) for other in above)
    return between and bool(above) and bridged


def _is_upright(reading: _Reading) -> bool:
    if any(stone.is_roof for stone in reading.house):
        return reading.earth > -_CLEAR_EARTH
    return reading.earth > _CLEAR_EARTH and horizon_share(reading.lines, reading.house) > _CLEAR_HORIZON


def _is_whole(reading: _Reading) -> bool:
    """Whether every stone is clearly drawn, and nothing suggests another one."""
    lines, house = reading.lines, reading.house
    for stone in house:
        doubtful = _may_be_gap(stone, house) and background_share(lines, face_of(stone), house) > _STONE_SHARE
        if doubtful or stone.weakest < _CLEAR_SIDE or _runs_on(lines, stone, house):
            return False
    if not all(is_ground(lines, patch) for patch in _under(house)):
        return False
    for rival in reading.outlines:
        covered = [stone for stone in house if overlap(stone, rival)]
        if not covered and (rival.weakest > _CLEAR_SIDE or background_share(lines, face_of(rival), house) < _GAP_SHARE):
            return False
        if len(covered) == 1 and rival.weakest > _RIVAL_SIDE and _is_other_shape(rival, covered[0]):
            return False
    return all(background_share(lines, patch, house) > _OPEN_SKY_SHARE for patch in _free_places(house))


def _runs_on(lines: Lines, stone: Outline, house: Sequence[Outline]) -> bool:
    """Whether an upright line leaves the stone's top or foot where the house has no other stone."""
    cube = stone.cube
    for y in (stone.bottom + 0.2 * cube, *([] if stone.is_roof else [stone.top - 0.7 * cube])):
        rows = slice(max(round(y), 0), max(round(y + cube / 2), 1))
        columns = np.arange(round(stone.left), round(stone.right) + 1)
        for other in (other for other in house if other.top < y + cube / 4 < other.bottom):
            columns = columns[(columns < other.left - cube / 4) | (columns > other.right + cube / 4)]
        upright = lines.support[0, rows][:, columns]
        if upright.size and upright.mean(axis=0).max() > _STUB_SUPPORT * FULL_SUPPORT:
            return True
    return False


def _is_other_shape(rival: Outline, stone: Outline) -> bool:
    """An arch has a brick's outline too."""
    shapes = rival.form.shape, stone.form.shape
    return shapes[0] != shapes[1] and shapes != ("brick", "arch")


def _under(house: Sequence[Outline]) -> Iterator[Patch]:
    """Yields a patch below each lowest stone. If that is not the ground, a whole storey was missed."""
    cube, floor = house[0].cube, house[0].bottom
    for stone in house:
        if floor - stone.bottom < CONTACT_CUBES * cube:
            yield stone.left, floor + 0.15 * cube, stone.right, floor + 0.4 * cube


def _free_places(house: Sequence[Outline]) -> Iterator[Patch]:
    """Yields the middle of each place where one more cube could stand: on a wall, or beside one on the floor."""
    cube, floor = house[0].cube, house[0].bottom
    for stone in (stone for stone in house if not stone.is_roof):
        places = [(stone.left + (step + 0.5) * cube, stone.top, 0.28) for step in range(stone.form.w)]
        if floor - stone.bottom < CONTACT_CUBES * cube:
            # Narrow, as dwarves stand further out.
            places += [(stone.left - 0.3 * cube, floor, 0.1), (stone.right + 0.3 * cube, floor, 0.1)]
        for x, y, reach in places:
            left, top, right, bottom = x - reach * cube, y - 0.8 * cube, x + reach * cube, y - 0.22 * cube
            if not any(s.left < right and left < s.right and s.top < bottom and top < s.bottom for s in house):
                yield left, top, right, bottom
