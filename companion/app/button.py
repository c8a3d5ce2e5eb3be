"""What the children's button means: say it again, then help more; held down, take the last claim back."""

from collections.abc import Callable
from math import inf

from companion.app.game import Game
from companion.button.presses import Press
from companion.narration.phrasebook import Cue
from companion.rules import events
from companion.rules.events import Event
from companion.rules.facts import Answered, Fact, HouseCorrected, TowerCorrected, TurnCorrected, Undone
from companion.rules.history import History
from companion.rules.tasks import Task, awaited

ASKS_FOR_MORE_S = 30.0
"""A later press is from a child who was not listening, and gets the repetition again."""


class ButtonHandler:
    def __init__(self) -> None:
        self._last: tuple[Task | None, float] = None, -inf

    def pressed(self, t: float, press: Press, game: Game, apply: Callable[[Fact], object]) -> None:
        """`apply` takes a correction into the game. Where a parent has locked undoing, a long press is a short one."""
        narrator, state = game.narrator, game.state
        if game.tidied and not state.winner:
            narrator.say(t, Cue("table_tidied"), at_once=True)
        elif press == "long" and game.signs.undo_and_new_game:
            claim, narrator.last_claim, self._last = narrator.last_claim, None, (None, -inf)
            if correction := denial(claim, game.history):
                apply(correction)
            else:
                narrator.say(t, Cue("carry_on" if claim else "nothing_to_undo"), at_once=True)
        else:
            (before, at), self._last = self._last, (task := awaited(state), t)
            (narrator.help if task == before and t - at <= ASKS_FOR_MORE_S else narrator.repeat)(t, state)


def denial(claim: Event | None, history: History) -> Fact | None:
    """The fact that makes the claim untrue, and keeps it so while the table stays as it is.

    None if the game does not rest on the claim, or the children have played on from it.
    """
    state = history.state
    if state.winner:
        return Undone()
    if state.doubt and state.disputed_since is not None:
        return Answered(False)
    match claim:
        case events.HouseCompleted(plot, _):
            return HouseCorrected(plot, finished=False) if state.house(plot).finished else None
        case events.RollMade() if isinstance(history.undoable_event, events.TowerGrew):
            return Undone()  # A stone on the tower is not always spoken of, but it is the later news.
        case events.RollMade() if state.turn and state.turn.taken:
            return None
        case events.ExtraThrow(player, _):
            return TurnCorrected(player)
        case _ if claim and claim == history.undoable_event:
            return Undone()
        case events.TowerGrew(height) if height == state.tower:
            return TowerCorrected(height - 1)
        case events.Slipped(plot) if state.house(plot).slips:
            return HouseCorrected(plot, state.house(plot).finished)
    return None
