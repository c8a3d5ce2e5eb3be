"""Whether plots are printed or arise anywhere. The judges get only what fits the game's table."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from companion.rules.facts import SheetsSeen
from companion.rules.state import State
from companion.world.observation import Observation

SHEETS_LAID_S = 5.0
"""Sheets must be seen for this long before the houses of a bare table are given up for them."""


class TableJudge:
    def __init__(self, forget_houses: Callable[[], None]) -> None:
        self._forget_houses, self._no_sheets_at = forget_houses, 0.0

    def update(self, seen: Observation, state: State) -> Iterator[SheetsSeen]:
        """A game that was begun on sheets stays on them, though they are out of sight for a while."""
        self._no_sheets_at = self._no_sheets_at if seen.sheets else seen.t
        begun_on_sheets = not state.bare and state.sees_plots and bool(state.rolls or any(h.card for h in state.houses))
        fact = SheetsSeen(seen.sheets, bare=seen.sites is not None and not begun_on_sheets)
        waits = state.bare and state.built and not fact.bare and seen.t - self._no_sheets_at < SHEETS_LAID_S
        if (fact.names or fact.bare) and fact != SheetsSeen(state.sheets, state.bare) and not waits:
            if fact.bare != state.bare:
                self._forget_houses()
            yield fact


def fitting(seen: Observation, state: State) -> Observation:
    """What is built on another kind of table than the game's says nothing of its houses."""
    if state.bare == (seen.sites is not None) and not (state.bare and state.winner):
        return seen
    return replace(seen, sites=None, cards={}, houses={}, tower=None, supply=None, edge_on=())
