"""Finds the children of a game that nobody set up: by their first cards, and by who throws."""

from collections.abc import Sequence

from companion.angles import turn_deg
from companion.referee.owners import Owners
from companion.referee.places import AT_PLACE, taken
from companion.referee.seats import LOOSELY_ALIKE, SURE_DISTANCE, Seats, difference
from companion.rules.facts import ChildrenFound
from companion.rules.state import FEWEST_PLAYERS, MOST_PLAYERS, State
from companion.rules.turns import next_dwarf
from companion.world.observation import Arm

OPEN_ROUNDS = 2
"""A stranger who throws later than this is a parent. A child who has done nothing by then is none."""
PAST_SEAT_DEG = 20.0
"""A newcomer comes next after the last thrower, unless the arm is this far beyond the next child's seat."""


class Newcomers:
    def __init__(self, seats: Seats, owners: Owners) -> None:
        self._seats, self._owners = seats, owners

    def by_cards(self, state: State) -> ChildrenFound | None:
        places, players = taken(self._owners.places), state.setup.players
        if not state.rolls:
            guests = tuple(n for n, seat in enumerate(state.seats, start=1) if seat.guest)
            count = min(max(len(places), FEWEST_PLAYERS + len(guests)) + bool(state.kobold), MOST_PLAYERS)
            others = (*(n for n in range(1, players + 1) if n not in guests), *[0] * count)
            were = (*others[: count - len(guests)], *guests)
            return ChildrenFound(were) if count != players and _vouched_for(state) <= set(were) else None
        new = [place for place in places if not any(state.house(plot).built_by for plot in place.plots)]
        new = [place for place in new if not any(set(place.plots) & set(old.plots) for old in self._owners.dwarf_at)]
        if len(places) <= len(state.dwarves) or not new or players == MOST_PLAYERS:
            return None
        seats = self._owners.bearings()
        before = min(seats, key=lambda player: (new[0].bearing - seats[player]) % 360, default=players)
        return self._inserted(state, before, kobold=False)

    def by_throw(self, arm: Arm | None, kobold_die: bool, state: State) -> ChildrenFound | None:
        if state.setup.players == MOST_PLAYERS:
            return None
        if kobold_die:
            found = state.kobold is None and self.may_be_kobold([arm] if arm else [], "game" in state.unknown)
        else:
            # The child who is due may be a stranger too, unless it is known where that child sits.
            due_known = next_dwarf(state) in self._owners.bearings()
            early = state.rolls <= OPEN_ROUNDS * state.setup.players
            found = arm is not None and early and due_known and self._is_stranger(arm)
        return self._inserted(state, self._comes_after(arm, state), kobold_die) if found else None

    def never_came(self, state: State) -> ChildrenFound | None:
        """Takes out a child who was only a stray card or a parent's arm."""
        if state.turn is None or state.rolls <= (OPEN_ROUNDS + 1) * state.setup.players or not state.sees_plots:
            return None
        idle = [
            dwarf
            for dwarf in state.dwarves
            if dwarf not in (state.turn.player, *_vouched_for(state))
            and self._seats.throws[dwarf] < OPEN_ROUNDS
            and not any(house.card or house.has_card or house.stones for house in state.houses_of(dwarf))
        ]
        if not idle or len(state.dwarves) <= FEWEST_PLAYERS:
            return None
        return ChildrenFound(tuple(player for player in range(1, state.setup.players + 1) if player != idle[0]))

    def may_be_kobold(self, arms: Sequence[Arm], likely: bool) -> bool:
        """The Kobold has no cards. Where one is `likely`, it is enough that the arm is not plainly a dwarf's."""
        if not likely:
            return bool(arms) and self._is_stranger(arms[0])
        laid = [difference(arm, own) for arm in arms[:1] for place in self._owners.places for own in place.arms]
        return self._seats.builder(arms) is None and min(laid, default=SURE_DISTANCE) >= SURE_DISTANCE

    def _is_stranger(self, arm: Arm) -> bool:
        no_place = all(place.unlike(arm) > AT_PLACE for place in self._owners.dwarf_at or self._owners.places)
        return no_place and not self._seats.knows([arm], within=LOOSELY_ALIKE)

    def _comes_after(self, arm: Arm | None, state: State) -> int:
        """The number of the child before a newcomer; 0 for one who begins the game."""
        if state.turn is None:
            return 0
        last, seats = state.turn.player, self._owners.bearings()
        if arm is None or last not in seats:
            return last
        beyond = [p for p in seats if abs(turn_deg(seats[p], arm.bearing)) > PAST_SEAT_DEG or p == last]
        return min(beyond, key=lambda player: (arm.bearing - seats[player]) % 360)

    def _inserted(self, state: State, after: int, kobold: bool) -> ChildrenFound:
        """A guest whom a parent has entered, and who has not been seen yet, is this newcomer."""
        seen = self._owners.bearings()
        guest = next((n for n, seat in enumerate(state.seats, start=1) if seat.guest and n not in seen), 0)
        others = [n for n in range(1, state.setup.players + 1) if n != guest]
        before = [n for n in others if n <= after]
        return ChildrenFound((*before, guest, *others[len(before) :]), len(before) + 1 if kobold else None)


def _vouched_for(state: State) -> set[int]:
    """The children whom a parent has entered or named during the game, or called the Kobold."""
    kobold = state.kobold if "game" in state.told else None
    return {n for n, seat in enumerate(state.seats, start=1) if seat.guest or seat.name or n == kobold}
