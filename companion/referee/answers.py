"""Children at a bare table say that the game is over by what they do. Rolling on says that it is not."""

from companion.rules.facts import Answered
from companion.rules.state import State
from companion.world.observation import Observation

FEWEST_PUT_BACK = 2
"""One blue stone more in the pile may have been hidden there."""
PUT_BACK_S = 1.5
NO_ROLL_S = 45.0
"""The question and both its reminders have been heard by then."""


class AnswerJudge:
    def __init__(self) -> None:
        self._asked: Observation | None = None
        self._put_back_at: float | None = None

    def update(self, seen: Observation, state: State) -> list[Answered]:
        if not is_asking(state) or seen.supply is None:
            self._asked = self._put_back_at = None
            return []
        asked = self._asked = self._asked or seen
        if _left(seen, blue=True) - _left(asked, blue=True) < max(FEWEST_PUT_BACK, state.tower / 2):
            self._put_back_at = None
        elif self._put_back_at is None:
            self._put_back_at = seen.t
        taken_down = self._put_back_at is not None and seen.t - self._put_back_at >= PUT_BACK_S
        played_out = not _left(seen, blue=state.doubt == "tower") and seen.t - asked.t >= NO_ROLL_S
        return [Answered(True)] if taken_down or played_out else []


def is_asking(state: State) -> bool:
    return state.doubt is not None and state.disputed_since == state.rolls and not state.paused


def _left(seen: Observation, blue: bool) -> int:
    return sum(stock.count for stock in seen.supply or () if (stock.colour == "blue") == blue)
