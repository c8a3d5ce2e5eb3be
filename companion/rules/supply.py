"""Which stones are left, and which of them a roll can use."""

from collections import Counter
from dataclasses import dataclass, replace

from companion.rules.box import BUILDING_COLOURS, SHAPES
from companion.rules.facts import SupplySeen
from companion.rules.houses import shapes_needed
from companion.rules.state import House, Kind, State


@dataclass(frozen=True)
class Choice:
    """A stone that a die allows. On the free side it is for no plot in particular."""

    colour: str
    shape: str
    plot: int | None


def counted_stock(state: State) -> Counter[Kind] | None:
    """The box's stones less the built ones; None if the box's stones were not taught."""
    owned = Counter({(s.colour, s.shape): s.count for s in state.setup.box.inventory if s.colour != "blue"})
    return owned - state.built if owned else None


def seen_stock(state: State) -> Counter[Kind] | None:
    if state.supply is None:
        return None
    return +Counter({(s.colour, s.shape): s.count for s in state.supply if s.colour != "blue"})


def supply_seen(state: State, fact: SupplySeen) -> State:
    seen = replace(state, supply=fact.stock, supply_lasting=fact.lasting, supply_at=fact.at)
    return seen if seen_stock(seen) == seen_stock(state) else replace(seen, supply_since=state.rolls)


def stock_in_play(state: State) -> Counter[Kind] | None:
    """What the dice may give: the count where the box was taught, and otherwise what is seen."""
    stock = counted_stock(state)
    return seen_stock(state) if stock is None else stock


def known_stock(state: State) -> Counter[Kind] | None:
    """The stones that are there by every witness that there is."""
    known = [stock for stock in (counted_stock(state), seen_stock(state)) if stock is not None]
    return known[0] & known[-1] if known else None


def needs(house: House) -> list[str]:
    """The shapes that an unfinished card still lacks, lowest first."""
    if house.card is None or house.finished:
        return []
    lacking = shapes_needed(house.card, house.stones)
    return [piece.shape for piece in house.judgement.missing if lacking[piece.shape]]


def is_helping(state: State, player: int) -> bool:
    """True if this dwarf's stones go to the others."""
    own = state.unfinished(player)
    if not state.exact or player == state.kobold:
        return False
    if not own:
        unfound = not state.houses_of(player) and any(house.where for house in state.houses)
        return not state.cards_left and not unfound
    if any(house.unjudged for house in own):
        return False
    stock, wanted = counted_stock(state), {shape for house in own for shape in needs(house)}
    if stock is None or not state.setup.house_rules or not wanted:
        return False
    return not any(shape in wanted for _, shape in stock)


def knows_needs_of(state: State, player: int) -> bool:
    """False if this child's stones may go to a house of which nothing may be said."""
    houses = built_on_by(state, player)
    return bool(houses or state.houses_of(player)) and not any(house.unjudged for house in houses)


def built_on_by(state: State, player: int) -> tuple[House, ...]:
    if is_helping(state, player):
        return tuple(house for house in state.houses if (house.card or house.where) and not house.finished)
    return state.unfinished(player)


def choices(state: State, player: int, dice: tuple[str, ...], stock: Counter[Kind] | None) -> list[Choice]:
    """The best first: own colour before white, and walls before roofs. With no `stock`, every stone may be there."""
    colours = [top for top in dice if top in BUILDING_COLOURS]
    colours += BUILDING_COLOURS if len(colours) < len(dice) else ()
    wanted: list[tuple[int, str, int | None]] = [(0, shape, None) for shape in SHAPES]
    if state.exact and state.sees_plots and knows_needs_of(state, player):
        wanted = [
            (rank, shape, house.plot) for house in built_on_by(state, player) for rank, shape in enumerate(needs(house))
        ]
        wanted.sort(key=lambda want: want[0])
    return [
        Choice(colour, shape, plot)
        for _, shape, plot in wanted
        for colour in colours
        if stock is None or stock[colour, shape]
    ]


def usable_dice(state: State) -> tuple[str, ...]:
    """The turn's unused dice, less those that lapse because no stone fits."""
    if state.turn is None:
        return ()
    stock = stock_in_play(state)
    return tuple(
        top for top in state.turn.unused if top != "unsure" and choices(state, state.turn.player, (top,), stock)
    )


def hint(state: State) -> Choice | None:
    """A stone that the roll allows and that is known to be there, by every witness that there is."""
    stock = known_stock(state)
    if state.turn is None or stock is None or not state.sees_plots or "side" in state.unknown:
        return None
    if state.exact and not knows_needs_of(state, state.turn.player):
        return None
    return next(iter(choices(state, state.turn.player, usable_dice(state), stock)), None)
