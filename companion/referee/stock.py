"""Notices a box that lacks stones. A count holds only while nothing turns up that it has missed."""

from collections.abc import Iterator

from companion.referee.supply import LASTING_S
from companion.rules.box import Box
from companion.rules.ending import HIDDEN_SHARE_ON_PLOTS
from companion.rules.facts import StockCounted
from companion.rules.state import State
from companion.world.observation import Observation

COUNTING_ROLLS = 2
"""By then every stone has been in sight that lies open on the table."""
FEWEST_SHARE = 2 / 3
"""With fewer of a box's stones in sight, the others are out of the picture."""
FEWEST_BLUE_LOST = 2
"""One blue stone may lie hidden for long, so only a second game shows that it is lost."""


class StockJudge:
    def __init__(self) -> None:
        self._most = 0, 0
        """The building stones and the blue ones, as the most that were on the table for a while."""
        self._now: tuple[tuple[int, int] | None, float] = None, 0.0

    def counted(self, whole: Box) -> tuple[int, int]:
        return min(self._most[0], whole.stones), min(self._most[1], whole.blue_stones)

    def update(self, seen: Observation, state: State) -> Iterator[StockCounted]:
        now = _on_table(seen, state)
        self._now = now, self._now[1] if now == self._now[0] else seen.t
        if now and seen.t - self._now[1] >= LASTING_S:
            self._most = max(self._most[0], now[0]), max(self._most[1], now[1])
        (stones, blue), box, whole = self._most, state.setup.box, state.whole_box
        if whole is None and state.rolls == COUNTING_ROLLS:
            slack = HIDDEN_SHARE_ON_PLOTS * box.stones
            stones = stones if FEWEST_SHARE * box.stones <= stones < box.stones - slack else box.stones
            lost_blue = FEWEST_SHARE * box.blue_stones <= blue <= box.blue_stones - FEWEST_BLUE_LOST
            last_game = box.learned.counts
            lost_blue |= last_game is not None and blue == last_game.blue_stones < box.blue_stones
            blue = blue if lost_blue else box.blue_stones
        elif whole:
            stones = box.stones if stones <= box.stones + HIDDEN_SHARE_ON_PLOTS * whole.stones else whole.stones
            blue = box.blue_stones if blue <= box.blue_stones else whole.blue_stones
        else:
            return
        if (stones, blue) != (box.stones, box.blue_stones):
            yield StockCounted(stones, blue)


def _on_table(seen: Observation, state: State) -> tuple[int, int] | None:
    if seen.supply is None or not seen.complete or not state.sees_plots:
        return None
    blue = sum(stock.count for stock in seen.supply if stock.colour == "blue")
    return sum(stock.count for stock in seen.supply) - blue + state.built.total(), blue + state.tower
