"""How each child is getting on: one who was stuck gets more help, and a quick one less."""

from collections import Counter

QUICK_AFTER_TURNS = 2
"""Turns running with no reminder and no slip."""


class Pace:
    def __init__(self) -> None:
        self._turns: Counter[int] = Counter()
        self._troubled_in: dict[int, int] = {}
        """For each child, which of their own turns last needed help."""

    def rolled(self, player: int) -> None:
        self._turns[player] += 1

    def needed_help(self, player: int) -> None:
        self._troubled_in[player] = self._turns[player]

    def is_new(self, player: int) -> bool:
        """This is the child's first turn."""
        return self._turns[player] <= 1

    def is_stuck(self, player: int) -> bool:
        """The child needed help in this turn or in their last."""
        return player in self._troubled_in and self._turns[player] - self._troubled_in[player] <= 1

    def is_quick(self, player: int) -> bool:
        return self._turns[player] - self._troubled_in.get(player, 0) >= QUICK_AFTER_TURNS
