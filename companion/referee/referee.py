"""Turns observations into facts. Time comes with the observation."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from companion.referee.answers import AnswerJudge, is_asking
from companion.referee.camera_faults import CameraFaults
from companion.referee.catching_up import Dice, missed_building, missed_roll
from companion.referee.dealing import deal_in_doubt, revised_deal, sure_owner
from companion.referee.dice import DiceJudge
from companion.referee.newcomers import Newcomers
from companion.referee.owners import Owners
from companion.referee.plots import PlotNumbers
from companion.referee.seats import Seats
from companion.referee.showing import ShowingJudge
from companion.referee.sites import SiteJudge
from companion.referee.tower import TowerJudge
from companion.rules.box import Stock
from companion.rules.facts import (
    CardShown,
    ChildrenFound,
    Fact,
    HouseSeen,
    Rolled,
    SheetsSeen,
    SiteGone,
    SupplySeen,
    TurnCorrected,
)
from companion.rules.houses import shapes_needed
from companion.rules.kobold import debt_for
from companion.rules.state import House, Kind, State, Turn
from companion.rules.supply import is_helping
from companion.rules.turns import blue_stones, is_kobold_roll, next_dwarf, one_turn_behind, without_die
from companion.world.observation import Arm, HouseView, Notice, Observation, SignShown

Finding = Fact | Notice | SignShown
ADDED_HOLDS_S = 0.15
TAKEN_HOLDS_S = 0.6
"""How long a changed house must stay so. A stone that seems gone gets longer to turn up again."""
UNEXPECTED_LOSS_HOLDS_S = 3.0
"""The same with no topple owed and no slip to take back: a sleeve may hide the house, or a child rebuild it."""
SUPPLY_HOLDS_S = 0.4
"""A stone is missed in one place a moment before it is seen in another."""
LASTING_S = 4.0
"""No child holds a stone for longer on its way to a house."""
SAME_PLACE_CUBES = 0.15
"""A stone that seems to have moved by less is only measured another way."""
MOST_REVISIONS = 3
"""One revision of the deal may make the next one clear."""
LIFTED_FOR_THROW_S = 3.5
"""Dice that were picked up longer before a throw were only cleared away, and may have changed hands."""
SHEETS_LAID_S = 5.0
"""Sheets must be seen for this long before the houses of a bare table are given up for them."""
LENIENT_ROLLS = 2
"""After a gap, nothing is a slip until so many rolls have been seen: the order of turns must be found again."""
SEEN_LATE_S = 12.0
"""A stone under a leaning child can turn up this long after its turn has ended."""


class Referee:
    def __init__(self) -> None:
        self._showing, self._tower, self._seats, self._plots = ShowingJudge(), TowerJudge(), Seats(), PlotNumbers()
        self._owners = Owners(self._seats)
        self._sites, self._newcomers = SiteJudge(self._owners), Newcomers(self._seats, self._owners)
        self._dice, self._answers = DiceJudge(self._newcomers.may_be_kobold), AnswerJudge()
        self._placed: object = None
        """The cards from which the children's places were last worked out."""
        self._assigned: State | None = None
        self._told: dict[int, HouseView] = {}
        self._holding: dict[int, tuple[HouseView, float]] = {}
        self._asked_to_turn: set[int] = set()
        self._blue: tuple[tuple[str, ...], int] = (), 0
        """The blue stones shown and the tower's touches, as last seen."""
        self._miscounted_roll: int | None = None
        """The last roll with a die spent on a stone that went back, is not certain, or may be from an older roll."""
        self._forgotten: Turn | None = None
        """The turn before the two that the rules remember."""
        self._forgotten_ended_at = self._rolled_at = self._no_sheets_at = 0.0
        self._camera = CameraFaults()
        self._missed_since: Sequence[Dice] | None = None
        """While a gap in the watching is still to be made up for: the last rolls before it."""
        self._lenient_rolls = 0
        self.guesses_turn = False
        """The last roll was made during a gap, and nobody has been seen to throw since."""

    @property
    def catching_up(self) -> bool:
        return self._missed_since is not None

    def catch_up(self, rolls: Sequence[Rolled]) -> None:
        """The table was not watched for a while. `rolls` are the game's until then."""
        self._missed_since, self._lenient_rolls = [roll.dice for roll in rolls], LENIENT_ROLLS
        self._seats.recall(next((roll.seats for roll in reversed(rolls) if roll.seats), ()))
        self._dice = DiceJudge(self._newcomers.may_be_kobold)
        self._told.clear()
        self._holding.clear()

    def take_table_as_new(self) -> None:
        """It was tidied meanwhile, so what lies there is no move of this game."""
        self._missed_since = None

    def update(self, seen: Observation, state: Callable[[], State]) -> Iterator[Finding]:
        """Each finding is to be applied before the next is taken, since the next may depend on the state."""
        for finding in self._findings(seen, state):
            yield finding
            for _ in range(MOST_REVISIONS if isinstance(finding, HouseSeen | CardShown | Rolled) else 0):
                if revision := revised_deal(state()):
                    yield revision
                else:
                    break

    def dice_falling(self, t: float) -> bool:
        return self._dice.falling(t)

    def _findings(self, seen: Observation, state: Callable[[], State]) -> Iterator[Finding]:
        self._seats.watch(seen.presence)
        if not seen.sheets:
            self._no_sheets_at = seen.t
        at_stake = state().bare and any(house.stones for house in state().houses)
        if (sheets := _sheets_changed(seen, state())) and (
            sheets.bare or not at_stake or seen.t - self._no_sheets_at >= SHEETS_LAID_S
        ):
            if sheets.bare != state().bare:
                self._told.clear()
            yield sheets
        if state().bare and seen.sites is None:
            seen = replace(seen, houses={}, tower=None, supply=None, edge_on=())
        elif state().bare and not state().winner:
            seen = self._plots.renumbered(seen, state())
            yield from self._bare_table(seen, state)
        elif seen.sites is not None:
            seen = replace(seen, houses={}, tower=None, supply=None, edge_on=())  # the game's sheets are out of sight
        yield from self._camera.update(seen, state(), self._tower.is_missing(seen, state()))
        yield from self._make_up_for_gap(seen, state)
        changed = self._changed_houses(seen, state())
        grown = [plot for plot in changed if len(seen.houses[plot].stones) > len(state().house(plot).stones)]
        blue = seen.meadow.undersides if seen.meadow else (), seen.tower.touches if seen.tower else 0
        acted_on_blue, self._blue = len(blue[0]) > len(self._blue[0]) or blue[1] > self._blue[1], blue
        building = acted_on_blue or any(self._fresh(plot, seen) for plot in grown)
        for finding in self._dice.update(seen, state(), building):
            if isinstance(finding, Rolled):
                self.guesses_turn = False
                yield from self._rolled(finding, seen, state)
                self._lenient_rolls = max(self._lenient_rolls - (not finding.amends), 0)
            else:  # Under a reflection another throw on the same spot is no cure.
                yield Notice("reflection") if "reflection" in seen.ailments else finding
        if acted_on_blue and (roll := _refused_after_all(state())):
            yield roll
        yield from self._showing.update(seen, state())
        for tower in self._tower.update(seen, state()):
            if not (isinstance(tower, Notice) and is_asking(state())):  # taking it down is an answer
                yield tower
        # Stones that went come first, so that one that moved to another plot is not taken for new.
        for plot in sorted(changed, key=lambda plot: plot in grown):
            if state().bare and plot in grown and self._fresh(plot, seen):
                self._owners.stone_came(plot, self._seats.builder(seen.houses[plot].arms), state())
                yield from self._sites.reassigned(state())
            house = self._house(plot, seen, state())
            if correction := self._renamed(house, state()):
                yield correction
            yield replace(house, builder=correction.player) if correction else house
        for plot in () if state().bare else seen.edge_on:
            if state().house(plot).owner and plot not in self._asked_to_turn:
                yield Notice("turn_plot", plot)
        self._asked_to_turn = {plot for plot in seen.edge_on if state().house(plot).owner}
        if seen.supply is not None and not self._holding:
            yield from self._supply(seen, seen.supply, state)

    def _bare_table(self, seen: Observation, state: Callable[[], State]) -> Iterator[Finding]:
        for plot in self._plots.gone(seen.t, state()):
            self._owners.forget(plot)
            yield SiteGone(plot)
        yield from self._sites.update(seen, state)
        if state() is not self._assigned:
            cards = [(house.plot, house.where) for house in state().houses if house.has_card]
            if cards != self._placed:
                self._placed = cards
                self._owners.find_places(state())
            if state().setup.auto:
                yield from self._joined(self._newcomers.by_cards(state()), state)
            self._assigned = state()
            yield from self._sites.reassigned(state())
        yield from self._sites.recognised(seen, state)
        yield from self._sites.troubles(seen, state())
        yield from self._answers.update(seen, state())

    def _joined(self, found: ChildrenFound | None, state: Callable[[], State]) -> Iterator[Finding]:
        before = state().setup
        if found:
            yield found
        if found and state().setup != before:
            now = {old: new for new, old in enumerate(found.were, start=1) if old}
            self._seats.renumber(now)
            self._owners.renumber(now)

    def _make_up_for_gap(self, seen: Observation, state: Callable[[], State]) -> Iterator[Finding]:
        just_rolled = any(die.arrived for die in seen.dice)
        if self._missed_since is None or not (seen.complete or just_rolled):
            return
        known, self._missed_since = self._missed_since, None
        for fact in () if just_rolled else missed_roll(seen, state, known):
            self.guesses_turn = True
            yield fact
        self._tower.take_as_it_stands()
        yield from self._tower.update(seen, state())
        yield from missed_building(seen, state)

    def _rolled(self, roll: Rolled, seen: Observation, state: Callable[[], State]) -> Iterator[Finding]:
        lifted = seen.lifted_by if seen.t - seen.lifted_at < LIFTED_FOR_THROW_S else ()
        released = [arm for die in self._dice.rolled for arm in die.arms]
        arm, kobold_die = self._seats.throwing_arm(lifted, released), is_kobold_roll(roll.dice)
        if state().setup.auto and not state().paused:
            if kobold_die and state().choosing_cards:
                return  # somebody tries the die out
            if kobold_die or not roll.amends:
                yield from self._joined(self._newcomers.by_throw(arm, kobold_die, state()), state)
            if kobold_die and "game" in state().unknown:
                return
        rolls, at_cards_of = state().rolls, self._owners.seated_at(arm) if arm and not kobold_die else None
        roll = self._with_thrower(roll, seen, state(), lifted, released, at_cards_of)
        if self._lenient_rolls and roll.thrower and roll.thrower != state().next_player and not roll.amends:
            yield TurnCorrected(roll.thrower)  # nobody is out of turn: it is we who have lost count
        yield replace(roll, seats=self._seats.as_stored())
        if (turn := state().turn) and turn.number > rolls:
            if arm and not kobold_die:
                self._owners.threw(arm, turn.player, state())
            if state().setup.auto:
                yield from self._joined(self._newcomers.never_came(state()), state)
            yield from self._sites.reassigned(state())

    def _with_thrower(
        self,
        roll: Rolled,
        seen: Observation,
        state: State,
        lifted: tuple[Arm, ...],
        released: list[Arm],
        at_cards_of: int | None,
    ) -> Rolled:
        turn_of = state.turn.player if roll.amends and state.turn else next_dwarf(state)
        if is_kobold_roll(roll.dice) or (state.next_player == state.kobold and not roll.amends):
            turn_of = state.kobold or turn_of
        if one_turn_behind(state):
            self._seats.forget_guesses()  # they may have been learned under the wrong names
            released = released if self._seats.knows(released) or at_cards_of else []
        thrower = self._seats.thrower(lifted, released, turn_of, state, at_cards_of)
        if thrower and thrower == state.kobold and is_kobold_roll(roll.dice):
            self._seats.built(thrower, thrower)  # his die names the Kobold as a house names a dwarf
        plots = [int(name) for name in seen.sheets if name.isdigit()] + [h.plot for h in state.houses if h.where]
        unseen = tuple(plot for plot in plots if plot not in seen.houses)
        for plot in unseen:
            self._told.pop(plot, None)
        turn = None if self._lenient_rolls == LENIENT_ROLLS else state.turn
        if turn and turn.thrower is None and thrower == turn.player and _nothing_done(turn):
            roll = replace(roll, amends=True)  # somebody else threw before, or it was no throw at all
        if not roll.amends:
            self._forgotten, self._forgotten_ended_at, self._rolled_at = state.turn_before, self._rolled_at, seen.t
        return replace(roll, thrower=thrower, away=self._seats.away(seen.presence), unseen=unseen)

    def _house(self, plot: int, seen: Observation, state: State) -> HouseSeen:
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
            self._dice.in_doubt
            or late
            or any(self._may_be_paid(colour, state) or _may_be_needed(shape, house) for colour, shape in now - before)
        )
        if state.bare:
            in_doubt = builder not in (None, house.owner) and not self._owners.is_sure(house, state)
        else:
            in_doubt = deal_in_doubt(state, plot)
        in_doubt = in_doubt or seen.unfit_to_judge or self._lenient_rolls > 0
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

    @staticmethod
    def _lost_stones(plot: int, seen: Observation, state: State) -> bool:
        """They may be the ones that have just turned up on another plot."""
        return plot in seen.houses and len(seen.houses[plot].stones) < len(state.house(plot).stones)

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
            if seen.t - self._holding[plot][1] >= _hold_s(view, state, plot):
                changed.append(plot)
        if any(self._fresh(plot, seen) for plot in changed):
            changed = [plot for plot in self._holding if plot in changed or self._lost_stones(plot, seen, state)]
        for plot in self._holding.keys() - (seen.houses.keys() - changed):
            del self._holding[plot]
        return changed


def _sheets_changed(seen: Observation, state: State) -> SheetsSeen | None:
    """A game that was begun on sheets stays on them, though they are out of sight for a while."""
    begun_on_sheets = not state.bare and state.sees_plots and bool(state.rolls or any(h.card for h in state.houses))
    fact = SheetsSeen(seen.sheets, bare=seen.sites is not None and not begun_on_sheets)
    return fact if (fact.names or fact.bare) and fact != SheetsSeen(state.sheets, state.bare) else None


def _refused_after_all(state: State) -> Rolled | None:
    """A blue stone that only the refused dice ask for: the children take them as the next child's roll."""
    refused, turn = state.refused, state.turn
    if refused and turn and state.tower >= state.blue_rolled and blue_stones(state, refused.dice):
        return Rolled(refused.dice, unseen=refused.unseen, away=state.away)
    return None


def _hold_s(view: HouseView, state: State, plot: int) -> float:
    house = state.house(plot)
    if len(view.stones) >= len(house.stones):
        return ADDED_HOLDS_S
    return TAKEN_HOLDS_S if house.slips or debt_for(state, plot) else UNEXPECTED_LOSS_HOLDS_S


def _nothing_done(turn: Turn) -> bool:
    return not turn.taken and turn.blue == turn.unshown == turn.dice.count("blue") and not is_kobold_roll(turn.dice)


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
