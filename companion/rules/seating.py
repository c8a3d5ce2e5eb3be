"""Who plays: children who are found, named, join, leave or come back."""

from collections.abc import Iterator
from dataclasses import replace

from companion.rules.events import Corrected, SeatChanged
from companion.rules.facts import ChildRemoved, Named, Seated
from companion.rules.state import FEWEST_PLAYERS, MOST_PLAYERS, Outcome, Seat, State, Turn, with_first_plots


def seated(state: State, fact: Seated) -> Outcome:
    player = fact.player
    if fact.present and player == state.setup.players + 1 <= MOST_PLAYERS:
        state = with_first_plots(with_one_more(state, guest=True), player)
    elif fact.present and player in state.absent:
        state = replace(state, absent=tuple(p for p in state.absent if p != player))
        for house in (house for house in state.houses if house.lent_by == player):
            state = state.with_house(replace(house, owner=house.owner if house.finished else player, lent_by=None))
    elif not fact.present and player in state.dwarves and len(state.dwarves) > 1:
        state = replace(state, absent=(*state.absent, player))
        for house in state.unfinished(player):
            state = state.with_house(replace(house, owner=state.dwarf_after(player), lent_by=house.lent_by or player))
        if state.next_player == player:
            state = replace(state, next_player=state.after(player))
    else:
        return state, ()
    return named(state, Named(player, fact.name))[0] if fact.name else state, (SeatChanged(player, fact.present),)


def named(state: State, fact: Named) -> Outcome:
    seats = (replace(s, name=fact.name) if n == fact.player else s for n, s in enumerate(state.seats, start=1))
    return replace(state, seats=tuple(seats)), ()


def child_removed(state: State, fact: ChildRemoved) -> Outcome:
    """What was booked to that child is the next dwarf's. On a bare table, the houses' owners are found anew."""
    player, kobold = fact.player, state.kobold
    others = tuple(p for p in range(1, state.setup.players + 1) if p != player)
    enough = len(others) >= FEWEST_PLAYERS + bool(kobold) and set(state.dwarves) - {player}
    if player == kobold or len(others) == state.setup.players or not enough:
        return state, ()
    heir = state.dwarf_after(player)
    for house in state.houses_of(player):
        owner = heir if house.card and not house.where else None
        state = state.with_house(replace(house, owner=owner, owner_told=False))
    if state.turn and state.turn.player == player:
        state = replace(state, turn=replace(state.turn, player=heir))
    state = replace(state, told=(*state.told, "players"))
    return renumbered(state, others, others.index(kobold) + 1 if kobold else None), (Corrected(),)


def with_one_more(state: State, guest: bool = False) -> State:
    """After the last child."""
    player = state.setup.players + 1
    comes_next = state.turn is not None and state.next_player <= state.turn.player
    state = replace(state, setup=replace(state.setup, players=player, kobold=state.kobold))
    state = _with_seats(state, (*state.seats, Seat(next(_new_serials(state)), guest=guest)))
    return replace(state, next_player=player if comes_next else state.next_player)


def renumbered(state: State, were: tuple[int, ...], kobold: int | None) -> State:
    """`were` has each child's number so far, and 0 for a new one. Everything that a child has done goes with them."""
    now, serials = {old: new for new, old in enumerate(were, start=1) if old}, _new_serials(state)

    def moved(players: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(now[player] for player in players if player in now)

    def moved_turn(turn: Turn | None) -> Turn | None:
        if turn is None or turn.player not in now:
            return None
        return replace(turn, player=now[turn.player], thrower=now.get(turn.thrower or 0), built_for=())

    state = replace(
        _with_seats(state, tuple(state.seats[old - 1] if old else Seat(next(serials)) for old in were)),
        setup=replace(state.setup, players=len(were), game=2 if kobold else 1, kobold=kobold),
        houses=tuple(
            replace(h, owner=now.get(h.owner or 0), built_by=moved(h.built_by), lent_by=now.get(h.lent_by or 0))
            for h in state.houses
        ),
        turn=moved_turn(state.turn),
        turn_before=moved_turn(state.turn_before),
        due_cards=moved(state.due_cards),
        absent=moved(state.absent),
        away=moved(state.away),
        early_givers=moved(state.early_givers),
        opening=moved(state.opening),
        refused=None,
    )
    return replace(state, next_player=state.after(state.turn.player) if state.turn else 1)


def _with_seats(state: State, seats: tuple[Seat, ...]) -> State:
    """Until the first roll, an automatic game is only counting its children."""
    earlier = state.line_ups if state.rolls or not state.setup.auto else ()
    return replace(state, seats=seats, line_ups=(*earlier, tuple(seat.serial for seat in seats if not seat.guest)))


def _new_serials(state: State) -> Iterator[int]:
    last = max(*(seat.serial for seat in state.seats), *sum(state.line_ups, ()))
    return iter(range(last + 1, last + 1 + MOST_PLAYERS))
