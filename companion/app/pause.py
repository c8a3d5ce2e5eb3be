"""Ends a pause when the children play on. Dice alone do not say so: children toy with them while they wait."""

from dataclasses import replace

from companion.rules.facts import BlueShown, Fact, HouseSeen, Paused, Rolled, TowerSeen
from companion.rules.state import State

PLAYED_WITHIN_S = 30.0
"""A stone that is moved later has nothing to do with the roll."""


class PauseWatch:
    def __init__(self) -> None:
        self._roll: Rolled | None = None
        self._rolled_at = 0.0

    def facts(self, t: float, fact: Fact, state: State) -> tuple[Fact, ...]:
        """What is to be applied for a fact of the camera. The stone that ends a pause is never a slip."""
        if not state.paused:
            self._roll = None
        elif isinstance(fact, Rolled):
            self._roll, self._rolled_at = replace(fact, amends=False), t
        elif self._roll and t - self._rolled_at < PLAYED_WITHIN_S and _is_a_move(fact, state):
            return Paused(False), self._roll, replace(fact, doubtful=True) if isinstance(fact, HouseSeen) else fact
        return (fact,)


def _is_a_move(fact: Fact, state: State) -> bool:
    if isinstance(fact, HouseSeen):
        return fact.fresh and len(fact.stones) > len(state.house(fact.plot).stones)
    return isinstance(fact, TowerSeen | BlueShown)
