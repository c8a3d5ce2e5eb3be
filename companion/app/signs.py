"""What the picture cards mean. Children play with them, so undo and new game ask first."""

from dataclasses import dataclass, replace
from typing import Literal

from companion.narration.phrasebook import Cue
from companion.rules.facts import Answered, Fact, Paused, Undone
from companion.rules.state import Setup, State

QUESTION_KEEPS_S = 30.0
Wish = Fact | Setup | Cue | Literal["again", "help"]
"""A Setup asks for a new game. If it is `auto`, the table decides again who plays what."""


@dataclass(frozen=True)
class _Plan:
    players: int
    game: int
    side: str
    auto: bool = False


class SignHandler:
    def __init__(self, undo_and_new_game: bool = True) -> None:
        self.undo_and_new_game = undo_and_new_game
        self._question: _Plan | Undone | None = None
        self._asked_at = 0.0

    def asking(self, t: float) -> bool:
        if t - self._asked_at > QUESTION_KEEPS_S:
            self.drop_question()
        return self._question is not None

    def drop_question(self) -> None:
        self._question = None

    def shown(self, t: float, sign: str, state: State) -> list[Wish]:
        question = self._question if self.asking(t) else None
        if sign in ("again", "help"):
            return [Cue("yes_or_no")] if question else ["again" if sign == "again" else "help"]
        if sign == "pause":
            return [Paused(not state.paused)]
        if sign in ("yes", "no"):
            return self._answer(question, sign == "yes", state)
        if not self.undo_and_new_game:
            return [Cue("sign_off")]
        self._asked_at = t
        if sign == "undo":
            self._question = Undone()
            return [Cue("ask_undo")]
        setup = state.setup
        if sign == "new_game" and setup.auto and not isinstance(question, _Plan):
            self._question = _Plan(setup.players, setup.game, setup.side, auto=True)
            return [Cue("ask_new_game", count=setup.players), Cue("yes_or_no")]
        plan = question if isinstance(question, _Plan) else _Plan(setup.players, setup.game, setup.side)
        plan = replace(plan, auto=False)
        kind, _, number = sign.partition("_")
        if number.isdigit():
            plan = replace(plan, players=int(number)) if kind == "children" else replace(plan, game=int(number))
        self._question = plan = replace(plan, side=sign) if sign in ("exact", "free") else plan
        if plan.players <= plan.game:
            return [Cue("needs_three")]
        summary = [Cue(f"new_game_{plan.game}"), Cue(f"new_game_{plan.side}")]
        return [Cue("ask_new_game", count=plan.players), *summary, Cue("yes_or_no")]

    def _answer(self, question: _Plan | Undone | None, yes: bool, state: State) -> list[Wish]:
        if yes and isinstance(question, _Plan) and question.players <= question.game:
            return [Cue("needs_three")]
        self.drop_question()
        if question is None:
            return [Answered(yes)] if state.doubt else []
        if not yes:
            return [Cue("carry_on")]
        if isinstance(question, Undone):
            return [question]
        if question.auto:
            return [Setup.automatic(state.setup.box, state.setup.house_rules)]
        return [
            replace(
                state.setup, players=question.players, game=question.game, side=question.side, kobold=None, auto=False
            )
        ]
