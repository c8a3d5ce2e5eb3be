"""What a child can do with a roll: which stones, where they go, and which dice lapse."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal

from companion.rules.box import BUILDING_COLOURS, PLOT_COUNT, Piece
from companion.rules.houses import Stone, rests_on
from companion.rules.state import FIRST_CARDS, House, State
from companion.rules.supply import choices, known_stock, needs, stock_in_play, usable_dice

TOUCHING = 0.3
"""In cube edges: two stones of a card with less room between them stand side by side."""


@dataclass(frozen=True)
class Place:
    """Where a piece goes: `on` or `beside` a stone that stands, `first` on an empty plot, or only `later`."""

    how: Literal["on", "beside", "first", "later"]
    piece: Piece
    stone: Stone | None = None


def colours_to_take(state: State) -> tuple[str, ...]:
    """The unused dice in the four colours that can all give a stone together. Two red dice need two red stones."""
    if state.turn is None:
        return ()
    stock, colours = known_stock(state), []
    taken: Counter[tuple[int | None, str]] = Counter()
    for top in (top for top in state.turn.unused if top in BUILDING_COLOURS):
        for choice in choices(state, state.turn.player, (top,), stock):
            place = choice.plot, choice.shape
            if choice.plot is None or taken[place] < needs(state.house(choice.plot)).count(choice.shape):
                taken[place] += 1
                stock = stock and stock - Counter([(top, choice.shape)])
                colours.append(top)
                break
    return tuple(sorted(colours, key=BUILDING_COLOURS.index))


def lapsed_dice(state: State) -> dict[str, Literal["gone", "unfit"]]:
    """Each unused top that gives no stone, and why: none of its colour is left, or none of them fits a card."""
    left, usable = {colour for colour, _ in stock_in_play(state) or ()}, usable_dice(state)
    unused = state.turn.unused if state.turn else ()
    return {top: "unfit" if top in left else "gone" for top in unused if top not in (*usable, "unsure")}


def place_for(house: House, shape: str, on_plot: bool = False) -> Place | None:
    """The lowest open place for a stone of this shape, which is new unless it is `on_plot` already."""
    if house.card is None:
        return None
    judgement = house.judgement
    spoken_for = 0 if on_plot else sum(house.stones[i].piece.shape == shape for i in judgement.waiting)
    piece = next(iter([piece for piece in judgement.missing if piece.shape == shape][spoken_for:]), None)
    if piece is None:
        return None
    standing = {house.card.stones[drawn]: house.stones[seen] for seen, drawn in judgement.placed}
    if below := [other for other in house.card.stones if rests_on(piece, other)]:
        ready = all(other in standing for other in below)
        return Place("on", piece, standing[below[0]]) if ready else Place("later", piece)
    if not standing:
        return Place("first", piece)
    beside = [stone for other, stone in standing.items() if other.y == piece.y and _gap(piece, other) < TOUCHING]
    return Place("beside", piece, beside[0]) if beside else None


def spare_cards(state: State) -> tuple[int, int]:
    """On the free side: the fewest and the most cards that the pile can have when a building has just become safe.

    Nobody has to take a card, and on sheets none is seen. A box may have more cards than were taught.
    """
    first = FIRST_CARDS * (state.setup.players - bool(state.kobold))
    laid = sum(house.has_card for house in state.houses)
    offered = sum(house.finished for house in state.houses) - 1
    fewest = min(len(state.setup.box.cards) or PLOT_COUNT, PLOT_COUNT) - max(first + offered, laid)
    return max(fewest, 0), max(PLOT_COUNT - max(first, laid), fewest, 0)


def _gap(a: Piece, b: Piece) -> float:
    return max(a.x - b.x - b.w, b.x - a.x - a.w)
