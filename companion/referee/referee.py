"""Turns observations into facts. Time comes with the observation."""

from collections.abc import Callable, Iterator

from companion.referee.dice import DiceJudge
from companion.referee.showing import ShowingJudge
from companion.referee.tower import TowerJudge
from companion.rules.facts import Fact, HouseSeen, SheetsSeen, SupplySeen
from companion.rules.state import State
from companion.world.observation import HouseView, Notice, Observation, SignShown

Finding = Fact | Notice | SignShown
ADDED_HOLDS_S = 0.15
TAKEN_HOLDS_S = 0.6
"""How long a changed house must stay so. A stone that seems gone gets longer to turn up again."""
LASTING_S = 4.0


class Referee:
    def __init__(self) -> None:
        self._dice, self._showing, self._tower = DiceJudge(), ShowingJudge(), TowerJudge()
        self._told: dict[int, HouseView] = {}
        self._holding: dict[int, tuple[HouseView, float]] = {}
        self._asked_to_turn: set[int] = set()

    def update(self, seen: Observation, state: Callable[[], State]) -> Iterator[Finding]:
        """Each finding is to be applied before the next is taken, since the next may depend on the state."""
        if seen.sheets != state().sheets and seen.sheets:
            yield SheetsSeen(seen.sheets)
        changed = self._changed_houses(seen, state())
        grown = [plot for plot in changed if len(seen.houses[plot].stones) > len(state().house(plot).stones)]
        yield from self._dice.update(seen, state(), any(self._fresh(plot, seen) for plot in grown))
        yield from self._showing.update(seen, state())
        yield from self._tower.update(seen.tower, state())
        # Stones that went come first, so that one that moved to another plot is not taken for new.
        for plot in sorted(changed, key=lambda plot: plot in grown):
            fact = HouseSeen(plot, seen.houses[plot].stones, plot not in grown or self._fresh(plot, seen))
            self._told[plot] = seen.houses[plot]
            yield fact
        for plot in seen.edge_on:
            if state().house(plot).owner and plot not in self._asked_to_turn:
                yield Notice("turn_plot", plot)
        self._asked_to_turn = {plot for plot in seen.edge_on if state().house(plot).owner}
        if seen.supply is not None and not self._holding:
            yield from self._tower.check_pile(seen.supply, state())
            supply = SupplySeen(seen.supply, seen.t - seen.last_motion >= LASTING_S)
            # Whether it lasts matters only to the end of a game, and would otherwise just fill the journal.
            colours = {stock.colour == "blue" for stock in seen.supply}
            if supply.stock != state().supply or (len(colours) < 2 and supply.lasting and not state().supply_lasting):
                yield supply

    def _fresh(self, plot: int, seen: Observation) -> bool:
        return plot in self._told and seen.houses[plot].arrivals > self._told[plot].arrivals

    def _changed_houses(self, seen: Observation, state: State) -> list[int]:
        changed = []
        for plot, view in seen.houses.items():
            if plot not in self._told and not view.stones and not state.house(plot).stones:
                self._told[plot] = view
            if plot in self._told and _alike(view, self._told[plot]):
                self._holding.pop(plot, None)
                continue
            if plot not in self._holding or not _alike(view, self._holding[plot][0]):
                self._holding[plot] = view, seen.t
            taken = len(view.stones) < len(state.house(plot).stones)
            if seen.t - self._holding[plot][1] >= (TAKEN_HOLDS_S if taken else ADDED_HOLDS_S):
                del self._holding[plot]
                changed.append(plot)
        for plot in self._holding.keys() - seen.houses.keys():
            del self._holding[plot]
        return changed


def _alike(a: HouseView, b: HouseView) -> bool:
    def order(view: HouseView) -> list[tuple[tuple[object, ...], float]]:
        return sorted(((s.piece.y, *s.kind, s.piece.w, s.aside, s.clear), s.piece.x) for s in view.stones)

    return a.stones == b.stones or (
        len(a.stones) == len(b.stones)
        and all(one == other and abs(x - y) < 0.15 for (one, x), (other, y) in zip(order(a), order(b), strict=True))
    )
