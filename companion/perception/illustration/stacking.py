"""Makes a house that could stand out of overlapping outlines."""

from collections.abc import Sequence
from dataclasses import replace

from companion.perception.illustration.outlines import Outline
from companion.rules.box import Piece

_LEAST_SIDE = 0.55
"""A stone's weakest side has this much support, even behind a dwarf."""
_BRICK_HANDICAP = 0.3
"""Two cubes or an arch also have a brick's outline, and must win unless their own lines are faint."""
CONTACT_CUBES = 0.25
"""Stones this near touch, and stones that share more overlap."""
_ON_GRID_CUBES = 0.18
"""A stone further from a half cube's step may be meant either way."""


def without_overlaps(outlines: Sequence[Outline]) -> list[Outline]:
    def fit(outline: Outline) -> float:
        return outline.weakest + outline.mean - _BRICK_HANDICAP * (outline.form.shape == "brick")

    kept: list[Outline] = []
    for outline in sorted(outlines, key=fit, reverse=True):
        drawn = outline.weakest >= _LEAST_SIDE or outline.is_plain_arch
        if drawn and not any(overlap(outline, other) for other in kept):
            kept.append(outline)
    return kept


def overlap(one: Outline, other: Outline) -> bool:
    return min(one.shared_width(other), one.shared_height(other)) > CONTACT_CUBES


def worth(stones: Sequence[Outline]) -> float:
    """Returns about how many pixels of line the stones explain."""
    return sum(len(stone.form.sides) * stone.cube * (stone.mean + stone.weakest - 1) for stone in stones)


def standing(stones: Sequence[Outline]) -> list[Outline]:
    """Returns the best house among the stones, lowest first: each is on one floor, or on another of them."""
    lowest_first = sorted(stones, key=lambda stone: -stone.bottom)

    def built_on(floor: float) -> list[Outline]:
        house: list[Outline] = []
        for stone in lowest_first:
            if abs(stone.bottom - floor) < CONTACT_CUBES * stone.cube or any(carries(low, stone) for low in house):
                house.append(stone)
        return house

    return max((built_on(stone.bottom) for stone in lowest_first if not stone.is_roof), key=worth, default=[])


def carries(lower: Outline, upper: Outline) -> bool:
    touch = abs(lower.top - upper.bottom) < CONTACT_CUBES * lower.cube
    return touch and not lower.is_roof and lower.shared_width(upper) > CONTACT_CUBES


def on_grid(house: Sequence[Outline], shapes: Sequence[str]) -> tuple[tuple[Piece, ...], bool]:
    """Returns the pieces, and whether each lay near its step. Measuring from a neighbour adds up no error."""
    placed: dict[Outline, Piece] = {}
    on_floor = [stone for stone in house if not any(carries(other, stone) for other in house)]
    neat = True
    for stone in [*sorted(on_floor, key=lambda stone: stone.left), *(s for s in house if s not in on_floor)]:
        below = next((other for other in placed if carries(other, stone)), None)
        neighbour = below or next(reversed(placed), None)
        x = placed[neighbour].x + (stone.left - neighbour.left) / stone.cube if neighbour else 0
        y = placed[below].y + placed[below].h if below else 0
        step = round(2 * x) / 2
        neat = neat and abs(step - x) < _ON_GRID_CUBES
        placed[stone] = Piece(shapes[house.index(stone)], step, y, stone.form.w, stone.form.h)
    left = min(piece.x for piece in placed.values())
    pieces = sorted((replace(piece, x=piece.x - left) for piece in placed.values()), key=lambda p: (p.y, p.x))
    return tuple(pieces), neat


def is_buildable(pieces: Sequence[Piece]) -> bool:
    """Whether no two pieces overlap, and each one's middle lies over what carries it."""
    for piece in pieces:
        over = [p for p in pieces if p is not piece and p.x < piece.x + piece.w and piece.x < p.x + p.w]
        if any(p.y < piece.y + piece.h and piece.y < p.y + p.h for p in over):
            return False
        below, middle = [p for p in over if p.y + p.h == piece.y], piece.x + piece.w / 2
        if piece.y and not (any(p.x <= middle for p in below) and any(p.x + p.w >= middle for p in below)):
            return False
    return True
