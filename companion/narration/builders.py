"""Whose a house surely is. The rules go on with their best guess; the voice wants a second witness."""

from collections.abc import Sequence

from companion.narration.certainty import roller
from companion.rules.events import CardGiven, Event, HouseCompleted
from companion.rules.state import House, State


class Builders:
    """Children are kept by their seats' serials."""

    def __init__(self) -> None:
        self._rolled: dict[int, int] = {}
        """By the roll's number."""
        self._shown_at: dict[int, int] = {}
        """For a plot on sheets, the roll after which its card was shown."""
        self._laid_by: dict[int, int] = {}
        """Whose each plot's card was first taken to be."""
        self._finished_by: dict[int, int] = {}

    def follow(self, events: Sequence[Event], state: State) -> None:
        if state.turn:
            self._rolled[state.rolls] = _serial(state, state.turn.player)
        for event in events:
            if isinstance(event, CardGiven) and state.house(event.plot).where is None:
                self._shown_at[event.plot] = state.rolls
            elif isinstance(event, CardGiven) and state.house(event.plot).since:
                self._laid_by[event.plot] = _serial(state, event.player or 0)
            elif isinstance(event, HouseCompleted):
                self._finished_by[event.plot] = _serial(state, roller(state))

    def of(self, house: House, state: State) -> int:
        """The owner, or 0 if the voice had better name nobody."""
        if not house.owner or house.owner_told:
            return house.owner or 0
        serial = _serial(state, house.owner)
        if not state.exact and house.where is None:  # nobody's stones are noted on such a plot
            return house.owner if not state.setup.auto or self._finished_by.get(house.plot) == serial else 0
        # The first cards lie at their child's place. A later one may lie anywhere, but is taken in that child's turn.
        since = self._shown_at.get(house.plot, house.since)
        took_it = not since or self._rolled.get(since) == serial == self._laid_by.get(house.plot, serial)
        return house.owner if house.owner in house.built_by and took_it else 0


def _serial(state: State, player: int) -> int:
    return state.seats[player - 1].serial if player else 0
