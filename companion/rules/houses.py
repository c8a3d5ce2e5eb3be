"""Holds a house against its card."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from companion.rules.box import Card, Piece

Verdict = Literal["empty", "unfinished", "wrong", "complete", "unsure"]
Pixels = tuple[int, int, int, int]
SAFE_STONES = 7
"""On the free side, a building of so many is finished."""
SIDEWAYS = 0.72
"""How far, in cube edges, two stones may be out of line with each other. Half a cube is fine; a whole one is not."""
SIDEWAYS_IN_DOUBT = 0.82


@dataclass(frozen=True)
class Stone:
    """A stone on a plot. It is `aside` if it lies loose, or before or behind the house.

    A `clear` stone's shape and place are good enough for a verdict. Only a `certain` one is ever called a slip.
    By its `box` in the picture it is known again after a restart.
    """

    colour: str
    piece: Piece
    aside: bool = False
    clear: bool = True
    colour_clear: bool = True
    certain: bool = True
    box: Pixels | None = field(default=None, compare=False)

    @property
    def kind(self) -> tuple[str, str]:
        return self.colour, self.piece.shape


@dataclass(frozen=True)
class Judgement:
    """`missing` are the card's places still to fill, lowest first. The others are indices of stones."""

    verdict: Verdict
    missing: tuple[Piece, ...] = ()
    waiting: tuple[int, ...] = ()
    misplaced: tuple[int, ...] = ()
    unneeded: tuple[int, ...] = ()
    placed: tuple[tuple[int, int], ...] = field(default=(), compare=False)
    """Each stone that stands right, with the index of its place on the card."""


def judge(card: Card | None, stones: Sequence[Stone]) -> Judgement:
    if not stones:
        return Judgement("empty", _lowest_first(card.stones) if card else ())
    if card is None or not card.stones:
        return Judgement("unsure")
    judgement = _judge(card, stones, SIDEWAYS)
    plainly_foreign = Counter(s.piece.shape for s in stones if s.clear) - Counter(p.shape for p in card.stones)
    if judgement.verdict != "unfinished" and not plainly_foreign and not all(stone.clear for stone in stones):
        return replace(judgement, verdict="unsure")
    if judgement.misplaced and _judge(card, stones, SIDEWAYS_IN_DOUBT).verdict != "wrong":
        return replace(judgement, verdict="unsure")
    return judgement


def is_same_house(one: tuple[Piece, ...], other: tuple[Piece, ...]) -> bool:
    return one == other or judge(Card("", one), [Stone("other", piece) for piece in other]).verdict == "complete"


def shapes_needed(card: Card, stones: Sequence[Stone]) -> Counter[str]:
    return Counter(piece.shape for piece in card.stones) - Counter(stone.piece.shape for stone in stones)


def rests_on(upper: Piece, lower: Piece) -> bool:
    overlap = (upper.w + lower.w) / 2 - abs(_middle(upper) - _middle(lower))
    return abs(upper.y - lower.y - lower.h) < 0.4 and overlap > 0.4


def _judge(card: Card, stones: Sequence[Stone], tolerance: float) -> Judgement:
    places = _best_fit(card, stones, tolerance)
    missing = _lowest_first([piece for index, piece in enumerate(card.stones) if index not in places.values()])
    wanted = Counter(piece.shape for piece in missing)
    waiting, misplaced, unneeded = [], [], []
    for index, stone in enumerate(stones):
        if index in places:
            continue
        wanted[stone.piece.shape] -= 1
        if wanted[stone.piece.shape] < 0:
            unneeded.append(index)
        elif stone.piece.y > 0 or (not stone.aside and any(rests_on(stones[i].piece, stone.piece) for i in places)):
            misplaced.append(index)
        else:
            waiting.append(index)
    verdict: Verdict = "wrong" if misplaced or unneeded else "unfinished" if missing else "complete"
    return Judgement(verdict, missing, tuple(waiting), tuple(misplaced), tuple(unneeded), tuple(places.items()))


def _best_fit(card: Card, stones: Sequence[Stone], tolerance: float) -> dict[int, int]:
    """Stone index to card index, for the mirroring and the sideways shift that explain the most."""
    best: dict[int, int] = {}
    best_worth = (0, 0)
    for mirror in (1, -1):
        pairs = sorted(
            (_middle(stone.piece) - mirror * _middle(piece), seen, drawn)
            for seen, stone in enumerate(stones)
            for drawn, piece in enumerate(card.stones)
            if not stone.aside and _same_form_and_level(stone.piece, piece)
        )
        for start, (least, _, _) in enumerate(pairs):
            places: dict[int, int] = {}
            for offset, seen, drawn in pairs[start:]:
                if offset - least <= tolerance and seen not in places and drawn not in places.values():
                    places[seen] = drawn
            worth = len(places), sum(stones[seen].piece.y > 0 for seen in places)
            if worth > best_worth:
                best, best_worth = places, worth
    return best


def _same_form_and_level(seen: Piece, drawn: Piece) -> bool:
    return seen.shape == drawn.shape and max(abs(seen.y - drawn.y), abs(seen.w - drawn.w), abs(seen.h - drawn.h)) < 0.4


def _middle(piece: Piece) -> float:
    return piece.x + piece.w / 2


def _lowest_first(pieces: Sequence[Piece]) -> tuple[Piece, ...]:
    return tuple(sorted(pieces, key=lambda piece: (piece.y, piece.x)))
