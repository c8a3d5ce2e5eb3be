"""The page's speech bubble: the voice's last words, for as long as they hold."""

from companion.rules.history import History
from companion.rules.tasks import awaited


class Bubble:
    """Words are out of date once there is a move, a correction, another card or another task."""

    def __init__(self, text: str, history: History) -> None:
        self._text: str | None = text
        self._said_in, self._checked = _situation(history), history

    def text(self, history: History) -> str | None:
        if self._text and history is not self._checked:
            self._checked = history
            if _situation(history) != self._said_in:
                self._text = None
        return self._text


def _situation(history: History) -> object:
    state = history.state
    return history.last_undoable, awaited(state), sum(house.has_card for house in state.houses)
