"""Counts the tower over time. Stones hide stones, so a change there counts for more than a count does."""

from companion.rules.box import Stock
from companion.rules.facts import TowerRecounted, TowerSeen
from companion.rules.state import State
from companion.world.observation import Notice, Observation, TowerView

MOST_HIDDEN_ANEW = 2
"""A tower that seems lower by more than this has fallen."""
LEAST_MISSING, MISSING_S = 2, 3.0
"""One stone may be in a hand for any length of time."""
RECOUNTED_S = 5.0


class TowerJudge:
    def __init__(self) -> None:
        self._last: TowerView | None = None
        self._hidden = 0
        self._fallen = False
        self._blue_stones = 0
        self._unrolled = 0
        """Stones in the tower whose roll was not seen."""
        self._after_gap = self._resumed = False
        self._missing_since: float | None = None
        self._agreed_at = 0.0

    def take_as_it_stands(self) -> None:
        """The next count is believed without any roll to vouch for it."""
        self._last, self._after_gap, self._resumed, self._fallen = None, True, True, False

    def is_missing(self, seen: Observation, state: State) -> bool:
        """Blue stones have left their pile for good, and turned up nowhere."""
        if state.tower or min(state.blue_rolled, self._left_the_pile(seen)) < LEAST_MISSING:
            self._missing_since = None
        elif self._missing_since is None:
            self._missing_since = seen.t
        return self._missing_since is not None and seen.t - self._missing_since > MISSING_S

    def recounted(self, seen: Observation, state: State) -> TowerRecounted | None:
        """The count comes down once the tower, the pile and the rolls have all spoken against it for a while. It goes
        up on the last two alone, as stones hide; but the running turn's stone may still be in a hand."""
        view, left = seen.tower, self._left_the_pile(seen)
        earlier = min(state.blue_rolled - (state.turn.blue if state.turn else 0), left)
        earlier = 0 if state.end_denied_with is not None else earlier  # a parent has spoken against those two
        too_high = view and state.blue_rolled <= view.count == left < state.tower
        if not (view and seen.supply is not None and (too_high or earlier > state.tower > 0)):
            self._agreed_at = seen.t
        elif seen.t - self._agreed_at >= RECOUNTED_S:
            height = view.count if too_high else earlier
            self._hidden, self._unrolled = max(height - view.count, 0), max(height - state.blue_rolled, 0)
            return TowerRecounted(height)
        return None

    def update(self, seen: Observation, state: State) -> list[TowerSeen | Notice]:
        view, last = seen.tower, self._last
        if view and seen.supply is not None and (not state.blue_rolled or not self._blue_stones):
            self._blue_stones = min(state.tower + _blue_in(seen.supply), state.setup.box.blue_stones)
        if view and last and view.touches < last.touches:
            last = None  # the observer has started anew, and sees only what the tower does not hide
        if view is None or view == last:
            return []
        self._last = view
        turn = state.turn
        due = max(state.blue_rolled - state.tower, turn.blue + turn.unused.count("unsure") if turn else 0)
        if self._after_gap:
            self._after_gap, self._hidden = False, max(state.tower - view.count, 0)
            # The pile vouches for rolled stones that the tower hides, but for the last: that may be in a hand.
            left = state.setup.box.blue_stones - _blue_in(seen.supply) if seen.supply else 0
            gain = max(min(view.count, left or view.count) - state.tower, min(left - state.tower, due - 1))
            self._blue_stones = state.tower + max(gain, 0) + _blue_in(seen.supply) if seen.supply else self._blue_stones
        elif last is None:
            self._hidden = max(state.tower - view.count, 0)
            gain = min(view.count - state.tower, due)
        elif view.count + self._hidden < state.tower - (0 if self._fallen else MOST_HIDDEN_ANEW):
            just_now, self._fallen = not self._fallen, True
            return [Notice("tower_fell")] if just_now else []
        else:
            rose, surplus = view.count - last.count, view.count - state.tower
            if view.touches == last.touches == 0 < rose and self._resumed:
                gain = surplus  # built in the gap, and missed in the pile only now
            elif view.touches == last.touches or self._fallen:
                gain = min(surplus, due) if rose > 0 else 0
            elif due:
                gain = min(max(surplus, rose, rose == 0), due)
            else:
                gain = min(rose, surplus + self._hidden)
            self._fallen = False
        if gain <= 0:
            return []
        # An earlier turn's stone that was missed is made up for now, if the rolls and the pile both vouch for it.
        earlier = state.blue_rolled + self._unrolled - (turn.blue if turn else 0) - state.tower
        gain += max(min(earlier, self._left_the_pile(seen) - state.tower - gain), 0) if turn and turn.blue else 0
        self._unrolled = max(self._unrolled, state.tower + gain - state.blue_rolled)
        self._hidden = max(state.tower + gain - view.count, 0)
        return [TowerSeen(state.tower + gain, view.box)]

    def _left_the_pile(self, seen: Observation) -> int:
        return 0 if seen.supply is None else self._blue_stones - _blue_in(seen.supply)


def _blue_in(supply: tuple[Stock, ...]) -> int:
    return sum(stock.count for stock in supply if stock.colour == "blue")
