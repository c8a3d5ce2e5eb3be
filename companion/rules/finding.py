"""The children, the game and the side where nobody has chosen them: as the referee finds them, or a parent says.

Until it is known, the game is judged as game 1 on the free side, which forbid the least.
"""

from dataclasses import replace

from companion.rules.events import BlueTurned, Corrected, Event, SetupFound, StonesLacking
from companion.rules.facts import ChildrenFound, GameCorrected, SideCorrected, SideFound, StockCounted
from companion.rules.seating import renumbered, with_one_more
from companion.rules.state import FEWEST_PLAYERS, FIRST_CARDS, MOST_PLAYERS, Outcome, State, Unknown


def children_found(state: State, fact: ChildrenFound) -> Outcome:
    now = {old: new for new, old in enumerate(fact.were, start=1) if old}
    kobold = fact.kobold or now.get(state.kobold or 0)
    possible = (3 if kobold else 2) <= len(fact.were) <= MOST_PLAYERS and (kobold or 1) in range(1, len(fact.were) + 1)
    possible &= all(0 < old <= state.setup.players for old in now) and (not state.turn or state.turn.player in now)
    if not state.setup.auto or not possible or ("game" if fact.kobold else "players") in state.told:
        return state, ()
    found_kobold, state = kobold is not None and state.kobold is None, renumbered(state, fact.were, kobold)
    if state.exact and not (state.rolls or state.bare):
        newcomers = tuple(new for new, old in enumerate(fact.were, start=1) if not old for _ in range(FIRST_CARDS))
        state = replace(state, due_cards=state.due_cards + newcomers)
    return _with_blue_resting(state) if found_kobold else state, ()


def stock_counted(state: State, fact: StockCounted) -> Outcome:
    whole = state.whole_box or state.setup.box
    if not (0 < fact.stones <= whole.stones and state.tower < fact.blue_stones <= whole.blue_stones):
        return state, ()
    box = replace(state.setup.box, stones=fact.stones, blue_stones=fact.blue_stones)
    stones = fact.stones if fact.stones < whole.stones else None
    blue = fact.blue_stones if fact.blue_stones < whole.blue_stones else None
    events = (StonesLacking(stones, blue),) if state.whole_box is None and (stones or blue) else ()
    return replace(state, setup=replace(state.setup, box=box), whole_box=whole), events


def game_corrected(state: State, fact: GameCorrected) -> Outcome:
    """The houses of a dwarf who turns out to be the Kobold are those of the child who was taken for him."""
    before, kobold, players = state.kobold, fact.kobold, max(state.setup.players, fact.kobold or 0)
    seated = kobold in range(1, state.setup.players + 2) and kobold not in state.absent and len(state.clockwise(0)) > 1
    if kobold is not None and not (seated and FEWEST_PLAYERS < players <= MOST_PLAYERS):
        return state, ()
    if players > state.setup.players:
        state = with_one_more(state)
    state = replace(state, setup=replace(state.setup, game=2 if kobold else 1, kobold=kobold), held_roll=())
    for house in state.houses_of(kobold) if kobold else ():
        heir = before or (state.dwarf_after(house.owner or 0) if house.card and not house.where else None)
        state = state.with_house(replace(house, owner=heir, owner_told=house.owner_told and before == kobold))
    if bool(kobold) != bool(before):
        state = _with_blue_resting(state)
    return _knowing(replace(state, told=(*state.told, "game")), "game"), (Corrected(),)


def side_found(state: State, fact: SideFound) -> Outcome:
    return _on_side(state, fact.side) if state.setup.auto and "side" not in state.told else state, ()


def side_corrected(state: State, fact: SideCorrected) -> Outcome:
    """Whether a house is finished is judged anew, and what was a slip by the other side is none."""
    for house in state.houses if fact.side != state.setup.side else ():
        house = replace(house, pictured=house.pictured if house.where else None, card=None, slips=())
        state = state.with_house(replace(house, finished=False, on_trust=False, denied_with=None))
    return _on_side(replace(state, told=(*state.told, "side")), fact.side), (Corrected(),)


def settled(state: State, before: State, events: tuple[Event, ...]) -> Outcome:
    """Draws the conclusions from the fact that led from `before` to `state`, with these events."""
    if not state.setup.auto:
        return state, ()
    turn = state.turn
    if turn and turn.player == state.clockwise(0)[0] and turn.number > 1:
        state = _knowing(state, "players", "game")
    if BlueTurned(True) in events or (turn and "blue" in turn.dice and state.tower > before.tower):
        state = _knowing(state, "game")
    found = _found(state)
    return state, (found,) if found != _found(before) else ()


def _found(state: State) -> SetupFound:
    setup, unknown = state.setup, state.unknown
    return SetupFound(
        setup.players, None if "game" in unknown else setup.game, None if "side" in unknown else setup.side
    )


def _on_side(state: State, side: str) -> State:
    """Whoever has a printed plot has a card for it."""
    if side != state.setup.side:
        houses = tuple(replace(h, has_card=h.has_card if h.where else bool(h.owner)) for h in state.houses)
        state = replace(state, setup=replace(state.setup, side=side), houses=houses)
        state = replace(state, due_cards=state.two_each if state.exact and not state.bare else ())
    return _knowing(state, "side")


def _knowing(state: State, *known: Unknown) -> State:
    unknown = tuple(what for what in state.unknown if what not in known)
    return state if unknown == state.unknown else replace(state, unknown=unknown)


def _with_blue_resting(state: State) -> State:
    """The blue that was rolled under the other game's rules owes nothing."""
    turn = state.turn and replace(state.turn, blue=0, unshown=0)
    return _knowing(replace(state, turn=turn, debts=(), blue_rolled=state.tower), "game")
