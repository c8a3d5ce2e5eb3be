"""Designs a deck that a family's own stones can build, all houses at once."""

import random
from collections.abc import Sequence
from dataclasses import replace

from companion.errors import UserError
from companion.rules.box import BUILDING_COLOURS, Card, Piece, Stock
from companion.words import Message

_WIDEST = _HIGHEST = 4
_MOST_STONES = 5
_ROOFS = ("triangle", "half_round")
_SIZES = {"cube": [(1, 1)], "cylinder": [(1, 1)], "brick": [(2, 1), (1, 2)]}
_DEALS, _TRIES = 6, 240

House = tuple[Piece, ...]


def make_deck(inventory: Sequence[Stock], count: int = 12) -> tuple[Card, ...]:
    """The same stones always give the same deck. Few stones, or few shapes, give fewer cards."""
    shapes = sorted(stock.shape for stock in inventory if stock.colour in BUILDING_COLOURS for _ in range(stock.count))
    deals = (_deal(shapes, count, random.Random(seed)) for seed in range(_DEALS))
    houses = max(deals, key=lambda deal: (len(deal), sum(map(len, deal))))
    if len(houses) < min(count, 2):
        raise UserError(Message("error-no-deck"))
    return tuple(Card(f"own{number}", house) for number, house in enumerate(sorted(houses, key=len), 1))


def _deal(shapes: Sequence[str], count: int, chance: random.Random) -> list[House]:
    supply = list(shapes)
    houses: list[House] = []
    taken: set[object] = set()
    for cards_left in range(count, 0, -1):
        share = min(max(round(len(supply) / cards_left), 2), _MOST_STONES)
        for attempt in range(_TRIES if len(supply) >= 2 else 0):
            # When the fair share gives nothing new, any size will do, and at last fewer roofs.
            hand = _hand(supply, share if attempt < _TRIES / 3 else chance.randint(2, _MOST_STONES), chance)
            if attempt > 2 * _TRIES / 3:
                hand = hand[: chance.randint(2, _MOST_STONES)]
            house = _build(hand, chance)
            if len(house) >= 2 and house[0].shape not in _ROOFS and not taken & (marks := _likenesses(house)):
                taken |= marks
                houses.append(house)
                for piece in house:
                    supply.remove(piece.shape)
                break
        else:
            break
    return houses


def _hand(supply: Sequence[str], size: int, chance: random.Random) -> list[str]:
    """Walls first, then their fair share of the roofs, so that no heap of roofs is left for the last card."""
    roofs = [shape for shape in supply if shape in _ROOFS]
    walls = [shape for shape in supply if shape not in _ROOFS]
    roof_count = min(int(size * len(roofs) / len(supply) + chance.random()), len(roofs), (size + 1) // 2, size - 1)
    return _draw(walls, size - roof_count, chance) + _draw(roofs, roof_count, chance)


def _draw(shapes: Sequence[str], count: int, chance: random.Random) -> list[str]:
    # Only `random()` is promised to stay the same in every Python version.
    return sorted(shapes, key=lambda _: chance.random())[:count]


def _build(hand: Sequence[str], chance: random.Random) -> House:
    """Empty if some stone finds no place."""
    house: list[Piece] = []
    for shape in hand:
        places = [place for w, h in _SIZES.get(shape, [(2, 1)]) for place in _places(house, Piece(shape, 0, 0, w, h))]
        if not places:
            return ()
        house.append(max(places, key=lambda place: chance.random() + place.y * (1 if shape in _ROOFS else 0.15)))
    left = min((piece.x for piece in house), default=0)
    return tuple(replace(piece, x=piece.x - left) for piece in house)


def _places(house: Sequence[Piece], stone: Piece) -> list[Piece]:
    """A wall is carried over its whole width. Only a roof, which carries nothing, may overhang, and evenly."""
    if not house:
        return [stone]
    left, right = min(piece.x for piece in house), max(piece.x + piece.w for piece in house)
    places = []
    for half in range(round(2 * (right - _WIDEST)), round(2 * (left + _WIDEST - stone.w)) + 1):
        x = half / 2
        columns = [_top_at(house, x + 0.25 + step / 2) for step in range(round(2 * stone.w))]
        y = max(piece.y + piece.h if piece else 0 for piece in columns)
        carried = [piece is not None and piece.y + piece.h == y and piece.shape not in _ROOFS for piece in columns]
        if y == 0:
            stands = any(piece.y == 0 and (piece.x + piece.w == x or piece.x == x + stone.w) for piece in house)
        else:
            stands = all(carried) or (stone.shape in _ROOFS and carried == [False, True, True, False])
        if stands and y + stone.h <= _HIGHEST:
            places.append(replace(stone, x=x, y=y))
    return places


def _top_at(house: Sequence[Piece], x: float) -> Piece | None:
    return max((piece for piece in house if piece.x < x < piece.x + piece.w), key=lambda piece: piece.y, default=None)


def _likenesses(house: House) -> set[object]:
    """Two houses are alike if one is the other turned or mirrored, or if they differ only by sideways shifts."""
    marks: set[object] = {tuple(sorted((piece.shape, piece.y, piece.w) for piece in house))}
    stones = [(piece.shape, piece.x, piece.y, piece.w, piece.h) for piece in house]
    for turn in range(8):
        if turn == 4:
            stones = [(shape, -x - w, y, w, h) for shape, x, y, w, h in stones]
        stones = [(shape, -y - h, x, h, w) for shape, x, y, w, h in stones]
        left, bottom = min(stone[1] for stone in stones), min(stone[2] for stone in stones)
        marks.add(frozenset((shape, x - left, y - bottom, w, h) for shape, x, y, w, h in stones))
    return marks
