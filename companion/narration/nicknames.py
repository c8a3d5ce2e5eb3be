"""Gives each child who has no name a dwarf's. It follows from the game's events, so nothing has to be stored."""

from collections import Counter
from collections.abc import Container, Sequence

from companion.rules.events import Event, RollMade
from companion.rules.state import State


class Nicknames:
    """A name is its seat's from the first throw. Seats are known by their serials, which stay when numbers change."""

    def __init__(self, choice: Sequence[str]) -> None:
        self._choice = choice
        self._names: dict[int, str] = {}
        self._seats: list[int] = []
        self._rolls: Counter[int] = Counter()
        self._newcomer: int | None = None
        """The seat that got its name by the present roll."""
        self.given: set[str] = set()
        """The names that a child knows."""
        self.told: set[str] = set()
        """Those that have been said since the start. After a restart each child hears theirs once more."""

    def follow(self, events: Sequence[Event], state: State) -> None:
        seats = [seat.serial for seat in state.seats]
        for gone in [serial for serial in self._names if serial not in seats]:
            self._hand_on(gone, seats)
        self._seats = seats
        for roll in (event for event in events if isinstance(event, RollMade)):
            serial, mistaken = seats[roll.player - 1], self._newcomer if roll.amended else None
            self._rolls[serial] += not roll.amended
            if mistaken in self._names and mistaken != serial:
                self._put_right(mistaken, serial)
            elif mistaken != serial:
                self._newcomer = None if serial in self._names else serial
                self._names[serial] = self._planned(state)[serial]

    def of_all(self, state: State, taken: Container[str]) -> tuple[str, ...]:
        """One for each player, given or not. None is a name that is `taken` by a real child."""
        planned = self._planned(state)
        spare = (name for name in reversed(self._choice) if name not in taken and name not in planned.values())
        return tuple(next(spare, "") if (name := planned[seat.serial]) in taken else name for seat in state.seats)

    def is_overdue(self, player: int, state: State) -> bool:
        """The child has rolled twice, and knows no name yet."""
        return self._rolls[state.seats[player - 1].serial] > 1 and self.of_all(state, ())[player - 1] not in self.given

    def _planned(self, state: State) -> dict[int, str]:
        """The same place in the order has the same name in every game, where that is still free."""
        names = dict(self._names)
        for index, seat in enumerate(state.seats):
            free = (name for name in (*self._choice[index:], *self._choice) if name not in names.values())
            names.setdefault(seat.serial, next(free))
        return names

    def _put_right(self, mistaken: int, serial: int) -> None:
        """The roll was another seat's, and it is the thrower who has heard the name."""
        name, self._newcomer = self._names.pop(mistaken), None if serial in self._names else serial
        if self._names.setdefault(serial, name) != name:
            self.given.discard(name)
            self.told -= {name, self._names[serial]}

    def _hand_on(self, gone: int, seats: list[int]) -> None:
        """A seat that has thrown, and is gone, was one child taken for two: the neighbour who has not thrown."""
        name, old = self._names.pop(gone), self._seats
        beside = [old[(old.index(gone) + step) % len(old)] for step in (-1, 1)] + [s for s in seats if s not in old]
        if heir := next((serial for serial in beside if serial in seats and serial not in self._names), None):
            self._names[heir] = name
        else:
            self.given.discard(name)
            self.told.discard(name)
