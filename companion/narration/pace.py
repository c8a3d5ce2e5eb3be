"""How each child is getting on: one who was stuck gets more help, and a quick one less."""

from collections import Counter

from companion.rules.tasks import Action

QUICK_AFTER_TURNS = 2
"""Turns running with no reminder and no slip."""


class Pace:
    def __init__(self) -> None:
        self._turns: Counter[int] = Counter()
        self._troubled_in: dict[int, int] = {}
        """For each child, which of their own turns last needed help."""
        self._troubled_by: dict[int, Action] = {}

    def rolled(self, player: int) -> None:
        self._turns[player] += 1

    def needed_help(self, player: int, action: Action) -> None:
        self._troubled_in[player], self._troubled_by[player] = self._turns[player], action

    def is_new(self, player: int) -> bool:
        """This is the child's first turn."""
        return self._turns[player] <= 1

    def is_stuck(self, player: int, action: Action) -> bool:
        """The child needed help with this action, in this turn or in their last."""
        return self._troubled_by.get(player) == action and self._turns[player] - self._troubled_in[player] <= 1

    def is_quick(self, player: int) -> bool:
        return self._turns[player] - self._troubled_in.get(player, 0) >= QUICK_AFTER_TURNS
