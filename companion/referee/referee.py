"""Turns observations into facts. Time comes with the observation."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from companion.referee.dealing import deal_in_doubt, revised_deal
from companion.referee.dice import DiceJudge
from companion.referee.seats import Seats
from companion.referee.showing import ShowingJudge
from companion.referee.tower import TowerJudge
from companion.rules.box import Stock
from companion.rules.facts import CardShown, Fact, HouseSeen, Rolled, SheetsSeen, SupplySeen
from companion.rules.state import State, Turn
from companion.rules.turns import is_kobold_roll, next_dwarf, one_turn_behind
from companion.world.observation import HouseView, Notice, Observation, SignShown

Finding = Fact | Notice | SignShown
ADDED_HOLDS_S = 0.15
TAKEN_HOLDS_S = 0.6
"""How long a changed house must stay so. A stone that seems gone gets longer to turn up again."""
SUPPLY_HOLDS_S = 0.4
"""A stone is missed in one place a moment before it is seen in another."""
LASTING_S = 4.0
"""No child holds a stone for longer on its way to a house."""
SAME_PLACE_CUBES = 0.15
MOST_REVISIONS = 3
LIFTED_FOR_THROW_S = 3.5
"""Dice that were picked up longer before a throw were only cleared away, and may have changed hands."""


class Referee:
    def __init__(self) -> None:
        self._dice, self._showing, self._tower, self._seats = DiceJudge(), ShowingJudge(), TowerJudge(), Seats()
        self._told: dict[int, HouseView] = {}
        self._holding: dict[int, tuple[HouseView, float]] = {}
        self._asked_to_turn: set[int] = set()
        self._blue: tuple[tuple[str, ...], int] = (), 0
        """The blue stones shown and the tower's touches, as last seen."""

    def update(self, seen: Observation, state: Callable[[], State]) -> Iterator[Finding]:
        """Each finding is to be applied before the next is taken, since the next may depend on the state."""
        for finding in self._findings(seen, state):
            yield finding
            for _ in range(MOST_REVISIONS if isinstance(finding, HouseSeen | CardShown | Rolled) else 0):
                if revision := revised_deal(state()):
                    yield revision
                else:
                    break

    def _findings(self, seen: Observation, state: Callable[[], State]) -> Iterator[Finding]:
        self._seats.watch(seen.presence)
        if seen.sheets != state().sheets and seen.sheets:
            yield SheetsSeen(seen.sheets)
        changed = self._changed_houses(seen, state())
        grown = [plot for plot in changed if len(seen.houses[plot].stones) > len(state().house(plot).stones)]
        blue = seen.meadow.undersides if seen.meadow else (), seen.tower.touches if seen.tower else 0
        building = (
            any(self._fresh(plot, seen) for plot in grown)
            or len(blue[0]) > len(self._blue[0])
            or blue[1] > self._blue[1]
        )
        self._blue = blue
        for finding in self._dice.update(seen, state(), building):
            yield self._with_thrower(finding, seen, state()) if isinstance(finding, Rolled) else finding
        yield from self._showing.update(seen, state())
        yield from self._tower.update(seen, state())
        # Stones that went come first, so that one that moved to another plot is not taken for new.
        for plot in sorted(changed, key=lambda plot: plot in grown):
            yield self._house(plot, seen, state())
        for plot in seen.edge_on:
            if state().house(plot).owner and plot not in self._asked_to_turn:
                yield Notice("turn_plot", plot)
        self._asked_to_turn = {plot for plot in seen.edge_on if state().house(plot).owner}
        if seen.supply is not None and not self._holding:
            yield from self._supply(seen, seen.supply, state)

    def _with_thrower(self, roll: Rolled, seen: Observation, state: State) -> Rolled:
        lifted = seen.lifted_by if seen.t - seen.lifted_at < LIFTED_FOR_THROW_S else ()
        released = [arm for die in self._dice.rolled for arm in die.arms]
        turn_of = state.turn.player if roll.amends and state.turn else next_dwarf(state)
        if is_kobold_roll(roll.dice) or (state.next_player == state.kobold and not roll.amends):
            turn_of = state.kobold or turn_of
        if one_turn_behind(state):
            self._seats, released = Seats(), []  # they were learned under the wrong names
        thrower = self._seats.thrower(lifted, released, turn_of, state)
        unseen = tuple(int(name) for name in seen.sheets if name.isdigit() and int(name) not in seen.houses)
        for plot in unseen:
            self._told.pop(plot, None)
        if (turn := state.turn) and turn.thrower is None and thrower == turn.player and _nothing_done(turn):
            roll = replace(roll, amends=True)  # somebody else threw before, or it was no throw at all
        return replace(roll, thrower=thrower, away=self._seats.away(seen.presence), unseen=unseen)

    def _house(self, plot: int, seen: Observation, state: State) -> HouseSeen:
        view, arrived = seen.houses[plot], self._fresh(plot, seen)
        fresh = arrived or len(view.stones) < len(state.house(plot).stones)
        self._told[plot] = view
        doubtful = deal_in_doubt(state, plot) or (arrived and self._dice.in_doubt)
        return HouseSeen(plot, view.stones, fresh, self._seats.builder(view.arms) if arrived else None, doubtful)

    def _supply(self, seen: Observation, stock: tuple[Stock, ...], state: Callable[[], State]) -> Iterator[Finding]:
        unchanged_since = seen.last_motion if seen.supply_changed_at is None else seen.supply_changed_at
        if seen.t - unchanged_since < SUPPLY_HOLDS_S:
            return
        supply = SupplySeen(stock, seen.t - unchanged_since >= LASTING_S)
        # Whether it lasts matters only to the end of a game, and would otherwise just fill the journal.
        colours = {kind.colour == "blue" for kind in stock}
        if supply.stock != state().supply or (len(colours) < 2 and supply.lasting and not state().supply_lasting):
            yield supply

    def _fresh(self, plot: int, seen: Observation) -> bool:
        """Somebody was seen to put a stone there."""
        return seen.houses[plot].arrived_at > (self._told[plot].arrived_at if plot in self._told else 0)

    def _changed_houses(self, seen: Observation, state: State) -> list[int]:
        changed = []
        for plot, view in seen.houses.items():
            unseen = state.turn is not None and plot in state.turn.unseen
            if plot not in self._told and not view.stones and not state.house(plot).stones and not unseen:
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


def _nothing_done(turn: Turn) -> bool:
    return not turn.taken and turn.blue == turn.unshown == turn.dice.count("blue") and not is_kobold_roll(turn.dice)


def _alike(a: HouseView, b: HouseView) -> bool:
    def order(view: HouseView) -> list[tuple[tuple[object, ...], float]]:
        return sorted(((s.piece.y, *s.kind, s.piece.w, s.aside, s.clear), s.piece.x) for s in view.stones)

    return (
        a is b
        or a.stones == b.stones
        or (
            len(a.stones) == len(b.stones)
            and all(
                one == other and abs(x - y) < SAME_PLACE_CUBES
                for (one, x), (other, y) in zip(order(a), order(b), strict=True)
            )
        )
    )
