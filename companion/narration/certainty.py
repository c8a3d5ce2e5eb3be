"""What is sure enough to be said. The rules go on with their best guess; the voice wants a second witness."""

from companion.rules.houses import Stone
from companion.rules.state import House, State
from companion.rules.supply import is_helping, seen_stock
from companion.rules.turns import is_kobold_roll


def roller(state: State) -> int:
    """The child whose roll the last one was, or 0. The arm, the order of turns and the building are the witnesses."""
    turn, before = state.turn, state.turn_before
    if turn is None:
        return 0
    if is_kobold_roll(turn.dice):
        return turn.player
    owners = set(turn.built_for) - {None}
    if owners and not is_helping(state, turn.player):
        return turn.player if turn.player in owners else 0
    in_order = turn.player == (state.after(before.player) if before else state.clockwise(0)[0])
    counted_only = turn.thrower is None and before is not None and before.thrower is not None
    return turn.player if in_order and not counted_only else 0


def next_roller(state: State) -> int:
    """The child who rolls next, or 0. In an automatic game one who has not been found yet may come first."""
    known = state.turn is None or state.turn_corrected or roller(state)
    last = state.turn is not None and state.next_player <= state.turn.player and not state.turn_corrected
    return state.next_player if known and not {"game", *["players"] * last} & set(state.unknown) else 0


def tower_height(state: State) -> int | None:
    """The tower's height, if the blue pile says the same; where that is not seen, the rolls."""
    if state.supply is None:
        return state.tower if state.tower == state.blue_rolled else None
    in_pile = sum(stock.count for stock in state.supply if stock.colour == "blue")
    return state.tower if state.tower == state.blue_rolled == state.setup.box.blue_stones - in_pile else None


def stones_left(state: State) -> int | None:
    """The most stones that can still be loose, by the supply and by the houses."""
    seen = seen_stock(state)
    return None if seen is None else max(seen.total(), state.setup.box.stones - state.built.total())


def knows_supply(state: State) -> bool:
    """Every stone is accounted for, so one that is not seen is not there."""
    seen = seen_stock(state)
    return seen is not None and seen.total() + state.built.total() >= state.setup.box.stones


def is_plain(stone: Stone) -> bool:
    """Its colour and its shape may be named."""
    return stone.clear and stone.colour_clear and stone.certain


def is_well_seen(house: House) -> bool:
    """What it needs, and where, may be said."""
    return not house.doubtful and not house.unjudged and all(stone.certain and stone.clear for stone in house.stones)
