"""When a changed house counts, who built it, and whether a new stone on it could be a slip."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from companion.referee.catching_up import Gap
from companion.referee.dealing import deal_in_doubt, sure_owner
from companion.referee.owners import Owners
from companion.referee.seats import Seats
from companion.referee.sites import SiteJudge
from companion.rules.facts import Fact, HouseSeen, Rolled, TurnCorrected
from companion.rules.houses import shapes_needed
from companion.rules.kobold import debt_for
from companion.rules.state import House, Kind, State, Turn
from companion.rules.supply import is_helping
from companion.rules.turns import without_die
from companion.world.observation import HouseView, Observation

ADDED_HOLDS_S = 0.15
TAKEN_HOLDS_S = 0.6
"""How long a changed house must stay so. A stone that seems gone gets longer to turn up again."""
UNEXPECTED_LOSS_HOLDS_S = 3.0
"""The same with no topple owed and no slip to take back: a sleeve may hide the house, or a child rebuild it."""
SAME_PLACE_CUBES = 0.15
"""A stone that seems to have moved by less is only measured another way."""
SEEN_LATE_S = 12.0
"""A stone under a leaning child can turn up this long after its turn has ended."""


class HouseJudge:
    def __init__(self, seats: Seats, owners: Owners, sites: SiteJudge, gap: Gap) -> None:
        self._seats, self._owners, self._sites, self._gap = seats, owners, sites, gap
        self._told: dict[int, HouseView] = {}
        self._holding: dict[int, tuple[HouseView, float]] = {}
        self._miscounted_roll: int | None = None
        """The last roll with a die spent on a stone that went back, is not certain, or may be from an older roll."""
        self._forgotten: Turn | None = None
        """The turn before the two that the rules remember."""
        self._forgotten_ended_at = self._rolled_at = 0.0

    @property
    def unsettled(self) -> bool:
        """A house has changed, and does not count yet."""
        return bool(self._holding)

    def forget(self) -> None:
        self._told.clear()
        self._holding.clear()

    def before_roll(self, roll: Rolled, t: float, state: State) -> None:
        for plot in roll.unseen:
            self._told.pop(plot, None)
        if not roll.amends:
            self._forgotten, self._forgotten_ended_at, self._rolled_at = state.turn_before, self._rolled_at, t

    def built_on(self, changed: Sequence[int], seen: Observation, state: State) -> list[int]:
        """Of the changed plots, those to which somebody has brought a stone."""
        return [plot for plot in changed if _grew(plot, seen, state) and self._fresh(plot, seen)]

    def facts(
        self, changed: Sequence[int], seen: Observation, state: Callable[[], State], roll_in_doubt: bool
    ) -> Iterator[Fact]:
        built_on = self.built_on(changed, seen, state())
        # Stones that went come first, so that one that moved to another plot is not taken for new.
        for plot in sorted(changed, key=lambda plot: _grew(plot, seen, state())):
            if state().bare and plot in built_on:
                self._owners.stone_came(plot, self._seats.builder(seen.houses[plot].arms), state())
                yield from self._sites.reassigned(state())
            house = self._house(plot, seen, state(), roll_in_doubt)
            if correction := self._renamed(house, state()):
                yield correction
            yield replace(house, builder=correction.player) if correction else house

    def _house(self, plot: int, seen: Observation, state: State, roll_in_doubt: bool) -> HouseSeen:
        view, arrived = seen.houses[plot], self._fresh(plot, seen)
        fresh = arrived or len(view.stones) < len(state.house(plot).stones)
        self._told[plot] = view
        if arrived and state.turn and state.turn.thrower is None and self._sure_owner(state, plot) == state.turn.player:
            self._seats.learn_from_building(view.arms, state.turn.player)
        house, builder = state.house(plot), self._seats.builder(view.arms) if arrived else None
        now, before = (Counter(stone.kind for stone in stones) for stones in (view.stones, house.stones))
        put_back = state.turn and not house.slips and any(colour in state.turn.taken for colour, _ in before - now)
        late = arrived and builder is None and self._seen_late(now - before, house, seen.t, state)
        guessed = any(stone.kind in now - before and not stone.certain for stone in view.stones)
        if put_back or late or guessed:
            self._miscounted_roll = state.rolls
        excused = (
            roll_in_doubt
            or late
            or any(self._may_be_paid(colour, state) or _may_be_needed(shape, house) for colour, shape in now - before)
        )
        if state.bare:
            in_doubt = builder not in (None, house.owner) and not self._owners.is_sure(house, state)
        else:
            in_doubt = deal_in_doubt(state, plot)
        in_doubt = in_doubt or seen.unfit_to_judge or self._gap.lenient
        return HouseSeen(plot, view.stones, fresh, builder, in_doubt or (arrived and excused))

    def _sure_owner(self, state: State, plot: int) -> int | None:
        return self._owners.by_place_alone(plot, state) if state.bare else sure_owner(state, plot)

    def _seen_late(self, new: Counter[Kind], house: House, t: float, state: State) -> bool:
        """True if a new stone on this house may be from a roll that the rules no longer remember."""
        turn, before, older = state.turn, state.turn_before, self._forgotten
        recent = t - self._forgotten_ended_at < SEEN_LATE_S
        unused = older.unused if older and recent and older.player == house.owner else ()
        if any(without_die(unused, colour) is not None for colour, _ in new):
            return True
        if not new or turn is None or before is None or is_helping(state, turn.player):
            return False
        return house.owner not in (None, turn.player, before.player)

    def _may_be_paid(self, colour: str, state: State) -> bool:
        """Whether a die that the rules do not count may pay: one spent by mistake, or one of a refused throw."""
        dice = state.turn.dice if state.turn and self._miscounted_roll == state.rolls else ()
        return without_die(dice + (state.refused.dice if state.refused else ()), colour) is not None

    def _renamed(self, house: HouseSeen, state: State) -> TurnCorrected | None:
        """Children build their own houses. So the building names a thrower whom the first round has misnamed."""
        turn, owner, builder = state.turn, self._sure_owner(state, house.plot), house.builder
        if not turn or not owner or not builder or not builder == turn.thrower == turn.player:
            return None
        new = Counter(s.colour for s in house.stones) - Counter(s.colour for s in state.house(house.plot).stones)
        # A stone that this roll does not pay for is the owner's own, which a neighbour has helped to set.
        paid = any(without_die(turn.dice, colour) is not None for colour in new)
        if paid and not state.refused and not is_helping(state, builder) and self._seats.built(builder, owner):
            return TurnCorrected(owner, rolled=True)
        return None

    def _fresh(self, plot: int, seen: Observation) -> bool:
        """Somebody was seen to put a stone there."""
        return seen.houses[plot].arrived_at > (self._told[plot].arrived_at if plot in self._told else 0)

    @staticmethod
    def _lost_stones(plot: int, seen: Observation, state: State) -> bool:
        """They may be the ones that have just turned up on another plot."""
        return plot in seen.houses and len(seen.houses[plot].stones) < len(state.house(plot).stones)

    def changed(self, seen: Observation, state: State) -> list[int]:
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
            if seen.t - self._holding[plot][1] >= _hold_s(view, state, plot):
                changed.append(plot)
        if any(self._fresh(plot, seen) for plot in changed):
            changed = [plot for plot in self._holding if plot in changed or self._lost_stones(plot, seen, state)]
        for plot in self._holding.keys() - (seen.houses.keys() - changed):
            del self._holding[plot]
        return changed


def _grew(plot: int, seen: Observation, state: State) -> bool:
    return len(seen.houses[plot].stones) > len(state.house(plot).stones)


def _hold_s(view: HouseView, state: State, plot: int) -> float:
    house = state.house(plot)
    if len(view.stones) >= len(house.stones):
        return ADDED_HOLDS_S
    return TAKEN_HOLDS_S if house.slips or debt_for(state, plot) else UNEXPECTED_LOSS_HOLDS_S


def _may_be_needed(shape: str, house: House) -> bool:
    """True if the card's last place for this shape is taken only by a stone whose own shape may be misread."""
    if house.card is None or shapes_needed(house.card, house.stones)[shape]:
        return False
    return shapes_needed(house.card, [stone for stone in house.stones if stone.certain])[shape] > 0


def _alike(a: HouseView, b: HouseView) -> bool:
    return (
        a is b
        or a.stones == b.stones
        or (
            len(a.stones) == len(b.stones)
            and all(
                one == other and abs(x - y) < SAME_PLACE_CUBES
                for (one, x), (other, y) in zip(a.outline, b.outline, strict=True)
            )
        )
    )
