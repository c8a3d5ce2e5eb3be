"""A game as the list of its facts. Undoing one means playing the others again."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from companion.rules import events as happened
from companion.rules.events import Corrected, Event
from companion.rules.facts import CardDealt, CardShown, Fact, HouseSeen, Redealt, SiteSeen, Undone
from companion.rules.state import Setup, State, start
from companion.rules.step import step

_UNDOABLE = (
    happened.CardGiven,
    happened.RollMade,
    happened.BlueTurned,
    happened.TowerGrew,
    happened.Slipped,
    happened.HouseCompleted,
    happened.HouseToppled,
    happened.Corrected,
    happened.SeatChanged,
    happened.GameOver,
)


@dataclass(frozen=True)
class History:
    setup: Setup
    state: State
    facts: tuple[Fact, ...] = ()
    last_undoable: int | None = None
    undoable_event: Event | None = None
    """What an undo would take back."""

    @classmethod
    def of(cls, setup: Setup, facts: Iterable[Fact] = ()) -> "History":
        history = cls(setup, start(setup))
        for fact in facts:
            history = history.after(fact)[0]
        return history

    def after(self, fact: Fact) -> tuple["History", tuple[Event, ...]]:
        if isinstance(fact, Undone):
            return (self, ()) if self.last_undoable is None else (self._without(self.last_undoable), (Corrected(),))
        state, events = step(self.state, fact)
        # A card that lies on the table would only be seen again.
        event = None if isinstance(fact, SiteSeen) else next((e for e in events if isinstance(e, _UNDOABLE)), None)
        undoable = (len(self.facts), event) if event else (self.last_undoable, self.undoable_event)
        return History(self.setup, state, (*self.facts, fact), *undoable), events

    def _without(self, index: int) -> "History":
        """A stone that was called a slip stays on its plot, but is no slip any more."""
        undone, history = self.facts[index], History.of(self.setup, self.facts[:index])
        if isinstance(undone, HouseSeen) and any(isinstance(e, happened.Slipped) for e in history.after(undone)[1]):
            history = history.after(replace(undone, fresh=False))[0]
        for fact in self.facts[index + 1 :]:
            if isinstance(undone, CardShown | CardDealt) and isinstance(fact, Redealt):
                continue  # it would deal the card again
            history = history.after(replace(fact, fresh=False) if isinstance(fact, HouseSeen) else fact)[0]
        return history
