"""Counts the tower over time. Stones hide stones, so a change there counts for more than a count does."""

from companion.rules.box import Stock
from companion.rules.facts import TowerSeen
from companion.rules.state import State
from companion.world.observation import Notice, TowerView

MOST_HIDDEN_ANEW = 2


class TowerJudge:
    def __init__(self) -> None:
        self._last: TowerView | None = None
        self._hidden = 0
        self._fallen = False
        self._unexplained = False
        self._blue_stones: int | None = None

    def check_pile(self, supply: tuple[Stock, ...], state: State) -> list[TowerSeen]:
        """The tower was touched and no stone was made out. If the pile has lost one, that is where it is."""
        accounted = state.tower + sum(stock.count for stock in supply if stock.colour == "blue")
        before, unexplained = self._blue_stones, self._unexplained
        self._unexplained = False
        if unexplained and before is not None and accounted < before:
            self._hidden += 1
            return [TowerSeen(state.tower + 1)]
        self._blue_stones = min(max(accounted, before or 0), state.setup.box.blue_stones)
        return []

    def update(self, view: TowerView | None, state: State) -> list[TowerSeen | Notice]:
        last = self._last
        if view is None or view == last:
            return []
        self._last = view
        turn = state.turn
        due = max(state.blue_rolled - state.tower, turn.blue + turn.unused.count("unsure") if turn else 0)
        if last is None:
            self._hidden = max(state.tower - view.count, 0)
            gain = min(view.count - state.tower, due)
        elif view.count + self._hidden < state.tower - (0 if self._fallen else MOST_HIDDEN_ANEW):
            just_now, self._fallen = not self._fallen, True
            return [Notice("tower_fell")] if just_now else []
        else:
            rose, surplus = view.count - last.count, view.count - state.tower
            if view.touches == last.touches or self._fallen:
                gain = min(surplus, due) if rose > 0 else 0
                self._unexplained |= view.nudges > last.nudges
            elif due:
                gain = min(max(surplus, rose, rose == 0), due)
            else:
                gain = min(rose, surplus + self._hidden)
            self._fallen = False
        if gain <= 0:
            return []
        self._hidden = max(state.tower + gain - view.count, 0)
        return [TowerSeen(state.tower + gain)]
