"""Turns observations into facts, by asking each judge in turn. Time comes with the observation."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from companion.referee.answers import AnswerJudge, is_asking
from companion.referee.camera_faults import CameraFaults
from companion.referee.catching_up import Gap, missed_building
from companion.referee.dealing import revised_deal
from companion.referee.dice import DiceJudge
from companion.referee.houses import HouseJudge
from companion.referee.newcomers import Newcomers
from companion.referee.owners import Owners
from companion.referee.plots import PlotNumbers
from companion.referee.rolls import RollJudge, refused_after_all
from companion.referee.seats import Seats
from companion.referee.showing import ShowingJudge
from companion.referee.sites import SiteJudge
from companion.referee.supply import supply_changed
from companion.referee.tower import TowerJudge
from companion.rules.facts import CardShown, Fact, HouseSeen, Rolled, SheetsSeen, SiteGone
from companion.rules.state import State
from companion.world.observation import Notice, Observation, SignShown

Finding = Fact | Notice | SignShown
MOST_REVISIONS = 3
"""One revision of the deal may make the next one clear."""
SHEETS_LAID_S = 5.0
"""Sheets must be seen for this long before the houses of a bare table are given up for them."""


class Referee:
    def __init__(self) -> None:
        self._showing, self._tower, self._seats, self._plots = ShowingJudge(), TowerJudge(), Seats(), PlotNumbers()
        self._owners, self.gap = Owners(self._seats), Gap()
        self._sites, self._newcomers = SiteJudge(self._owners), Newcomers(self._seats, self._owners)
        self._rolls = RollJudge(self._seats, self._owners, self._newcomers, self.gap)
        self._houses = HouseJudge(self._seats, self._owners, self._sites, self.gap)
        self._dice, self._answers = DiceJudge(self._newcomers.may_be_kobold), AnswerJudge()
        self._camera = CameraFaults()
        self._placed: object = None
        """The cards from which the children's places were last worked out."""
        self._assigned: State | None = None
        self._asked_to_turn: set[int] = set()
        self._blue: tuple[tuple[str, ...], int] = (), 0
        """The blue stones shown and the tower's touches, as last seen."""
        self._no_sheets_at = 0.0

    def catch_up(self, rolls: Sequence[Rolled]) -> None:
        """The table was not watched for a while. `rolls` are the game's until then."""
        self.gap.begin(rolls)
        self._seats.recall(next((roll.seats for roll in reversed(rolls) if roll.seats), ()))
        self._dice = DiceJudge(self._newcomers.may_be_kobold)
        self._houses.forget()

    def follow_seats(self, before: State, state: State) -> None:
        """After any fact, a parent's too: the children may have other numbers now."""
        old, new = ([seat.serial for seat in each.seats] for each in (before, state))
        if old != new:
            now = {number: new.index(serial) + 1 for number, serial in enumerate(old, start=1) if serial in new}
            self._seats.renumber(now)
            self._owners.renumber(now)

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
                self._houses.forget()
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
        yield from self._moves(seen, state)
        for plot in () if state().bare else seen.edge_on:
            if state().house(plot).owner and plot not in self._asked_to_turn:
                yield Notice("turn_plot", plot)
        self._asked_to_turn = {plot for plot in seen.edge_on if state().house(plot).owner}
        if not self._houses.unsettled and (supply := supply_changed(seen, state())):
            yield supply

    def _moves(self, seen: Observation, state: Callable[[], State]) -> Iterator[Finding]:
        changed = self._houses.changed(seen, state())
        blue = seen.meadow.undersides if seen.meadow else (), seen.tower.touches if seen.tower else 0
        acted_on_blue, self._blue = len(blue[0]) > len(self._blue[0]) or blue[1] > self._blue[1], blue
        building = acted_on_blue or bool(self._houses.built_on(changed, seen, state()))
        for finding in self._dice.update(seen, state(), building):
            if isinstance(finding, Rolled):
                yield from self._rolled(finding, seen, state)
            else:  # Under a reflection another throw on the same spot is no cure.
                yield Notice("reflection") if "reflection" in seen.ailments else finding
        if acted_on_blue and (roll := refused_after_all(state())):
            yield roll
        yield from self._showing.update(seen, state())
        for tower in self._tower.update(seen, state()):
            if not (isinstance(tower, Notice) and is_asking(state())):  # taking it down is an answer
                yield tower
        if lower := self._tower.overcounted(seen, state()):
            yield lower
        yield from self._houses.facts(changed, seen, state, self._dice.in_doubt)

    def _rolled(self, roll: Rolled, seen: Observation, state: Callable[[], State]) -> Iterator[Finding]:
        rolls = state().rolls
        for fact in self._rolls.facts(roll, self._dice.rolled, seen, state):
            if isinstance(fact, Rolled):
                self._houses.before_roll(fact, seen.t, state())
            yield fact
        if state().rolls > rolls:
            yield from self._sites.reassigned(state())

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
            if state().setup.auto and (found := self._newcomers.by_cards(state())):
                yield found
            self._assigned = state()
            yield from self._sites.reassigned(state())
        yield from self._sites.recognised(seen, state)
        yield from self._sites.troubles(seen, state())
        yield from self._answers.update(seen, state())

    def _make_up_for_gap(self, seen: Observation, state: Callable[[], State]) -> Iterator[Finding]:
        if self.gap.open and (seen.complete or any(die.arrived for die in seen.dice)):
            yield from self.gap.missed_roll(seen, state)
            self._tower.take_as_it_stands()
            yield from self._tower.update(seen, state())
            yield from missed_building(seen, state)


def _sheets_changed(seen: Observation, state: State) -> SheetsSeen | None:
    """A game that was begun on sheets stays on them, though they are out of sight for a while."""
    begun_on_sheets = not state.bare and state.sees_plots and bool(state.rolls or any(h.card for h in state.houses))
    fact = SheetsSeen(seen.sheets, bare=seen.sites is not None and not begun_on_sheets)
    return fact if (fact.names or fact.bare) and fact != SheetsSeen(state.sheets, state.bare) else None
