"""Turns observations into facts, by asking each judge in turn. Time comes with the observation."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from companion.referee.answers import AnswerJudge, is_asking
from companion.referee.camera_faults import CameraFaults
from companion.referee.catching_up import may_have_played, missed_building, missed_roll
from companion.referee.chances import chances
from companion.referee.clues import StoneCame
from companion.referee.company import Company
from companion.referee.conclusions import conclusions
from companion.referee.dealing import revised_deal
from companion.referee.dice import DiceJudge
from companion.referee.heights import Heights
from companion.referee.houses import HouseJudge
from companion.referee.plots import PlotNumbers
from companion.referee.rolls import RollJudge
from companion.referee.search import Search
from companion.referee.seats import Seats
from companion.referee.showing import ShowingJudge
from companion.referee.shown_cards import dealt, likely_shower
from companion.referee.sites import SiteJudge
from companion.referee.stock import StockJudge
from companion.referee.supply import supply_changed
from companion.referee.table import TableJudge, fitting
from companion.referee.tower import TowerJudge
from companion.rules.box import Counts
from companion.rules.facts import CardDealt, CardShown, Fact, HouseSeen, Rolled, SiteGone
from companion.rules.state import State
from companion.world.observation import Notice, Observation, SignShown

Finding = Fact | Notice | SignShown
MOST_REVISIONS = 3
"""One revision of the deal may make the next one clear."""


class Referee:
    def __init__(self) -> None:
        self._showing, self._tower, self._seats, self._plots = ShowingJudge(), TowerJudge(), Seats(), PlotNumbers()
        self._company = company = Company()
        self._sites, self._rolls, self._houses = (
            SiteJudge(company),
            RollJudge(company, self._seats),
            HouseJudge(company),
        )
        self._dice, self._answers = DiceJudge(self._rolls.is_kobolds), AnswerJudge()
        self._camera, self._stock = CameraFaults(), StockJudge()
        self._rolls_before_gap: Sequence[Rolled] | None = None
        """Set until what was played in a gap has been made up for."""
        self._assigned: State | None = None
        self._asked_to_turn: set[int] = set()
        self._blue: tuple[tuple[str, ...], int] = (), 0
        """The blue stones shown and the tower's touches, as last seen."""
        self._table = TableJudge(self._houses.forget)
        self._concluded_from: State | None = None

    def catch_up(self, rolls: Sequence[Rolled]) -> None:
        """The table was not watched for a while. `rolls` are the game's until then."""
        self._rolls_before_gap = rolls
        self._dice = DiceJudge(self._rolls.is_kobolds)
        self._houses.forget()

    @property
    def search(self) -> Search:
        return self._company.search

    @property
    def heights(self) -> Heights | None:
        return self._tower.heights

    @property
    def in_gap(self) -> bool:
        return self._rolls_before_gap is not None

    def skip_gap(self) -> None:
        self._rolls_before_gap = None

    def knows_turn(self, state: State) -> tuple[bool, bool]:
        """Well enough to call a child, and well enough to give one a name, which sticks."""
        chance = self._company.chance_of_turn(state)
        return chance > chances.to_name, chance > chances.to_give_name

    def update(self, seen: Observation, state: Callable[[], State]) -> Iterator[Finding]:
        """Each finding is to be applied before the next is taken, since the next may depend on the state."""
        self._company.follow(state())
        self._tower.note(state())
        yield from self._concluded(state)
        for finding in self._findings(seen, state):
            yield finding
            for _ in range(MOST_REVISIONS if isinstance(finding, HouseSeen | CardDealt | Rolled) else 0):
                if revision := revised_deal(state()):
                    yield revision
                else:
                    break
            yield from self._concluded(state)
        self._company.leave(state())

    def counts(self, state: State) -> Counts | None:
        """The most of the box's pieces that have been on the table. None if it has not been in sight."""
        stones, blue = self._stock.counted(state.whole_box or state.setup.box)
        return Counts(stones, blue, self._dice.wanted(state)) if stones and blue else None

    def dice_falling(self, t: float) -> bool:
        return self._dice.falling(t)

    def _concluded(self, state: Callable[[], State]) -> Iterator[Fact]:
        while (now := state()) is not self._concluded_from and now != self._concluded_from:
            self._concluded_from = now
            yield from conclusions(now)

    def _findings(self, seen: Observation, state: Callable[[], State]) -> Iterator[Finding]:
        self._seats.watch(seen.presence)
        for sheets in self._table.update(seen, state()):
            yield sheets
            self._company.follow(state())
        seen = fitting(seen, state())
        if seen.sites is not None:
            seen = self._houses.without_strays(self._plots.renumbered(seen, state()), state())
            yield from self._sites_found(seen, state)
        yield from self._answers.update(seen, state())
        yield from self._camera.update(seen, state(), self._tower.is_missing(seen, state()))
        yield from self._make_up_for_gap(seen, state)
        yield from self._moves(seen, state)
        for plot in seen.edge_on:
            if state().house(plot).owner and not state().house(plot).where and plot not in self._asked_to_turn:
                yield Notice("turn_plot", plot)
        self._asked_to_turn = {plot for plot in seen.edge_on if state().house(plot).owner}
        if not self._houses.unsettled and (supply := supply_changed(seen, state())):
            yield supply
        yield from self._stock.update(seen, state())

    def _moves(self, seen: Observation, state: Callable[[], State]) -> Iterator[Finding]:
        changed = self._houses.changed(seen, state())
        blue = seen.meadow.undersides if seen.meadow else (), seen.tower.touches if seen.tower else 0
        blue_shown, blue_built, self._blue = len(blue[0]) > len(self._blue[0]), blue[1] > self._blue[1], blue
        building = blue_shown or blue_built or bool(self._houses.built_on(changed, seen, state()))
        for finding in self._dice.update(seen, state(), building):
            if isinstance(finding, Rolled):
                yield from self._rolled(finding, seen, state)
            else:  # Under a reflection another throw on the same spot is no cure.
                yield Notice("reflection") if "reflection" in seen.picture_faults else finding
        if blue_built and state().turn:
            self._company.hear(StoneCame("blue", certain=True))
            yield from self._retold(state)
        for shown in self._showing.update(seen, state()):
            if isinstance(shown, CardShown):
                yield from dealt(replace(shown, shown_by=likely_shower(shown, state())), state)
            else:
                yield shown
        for tower in self._tower.update(seen, state()):
            if not (isinstance(tower, Notice) and is_asking(state())):  # taking it down is an answer
                yield tower
        for plot in changed:
            house, blame = self._houses.heard(plot, seen, state())
            yield from self._retold(state)
            yield self._houses.blamed(house, dict.fromkeys(blame, 0) if self._dice.in_doubt else blame, seen, state())

    def _rolled(self, roll: Rolled, seen: Observation, state: Callable[[], State]) -> Iterator[Finding]:
        for fact in self._rolls.facts(roll, self._dice.rolled, seen, state):
            if isinstance(fact, Rolled):
                self._houses.before_roll(fact)
            yield fact
        yield from self._sites.reassigned(state())

    def _retold(self, state: Callable[[], State]) -> Iterator[Finding]:
        """Brings the game into line with the stories."""
        if state().rolls:
            yield from self._company.line_up(state())
            self._company.seat(state())
        yield from self._rolls.revised(state())
        yield from self._sites.reassigned(state())

    def _sites_found(self, seen: Observation, state: Callable[[], State]) -> Iterator[Finding]:
        for plot in self._plots.gone(seen.t, state()):
            self._company.plot_gone(plot)
            yield SiteGone(plot)
        yield from self._sites.update(seen, state)
        if state() is not self._assigned:
            if found := self._company.counted(state()):
                yield found
                self._company.follow(state())
                self._company.counted(state())
            self._assigned = state()
            yield from self._sites.reassigned(state())
        yield from self._sites.recognised(seen, state)
        yield from self._sites.side(seen, state())
        yield from self._sites.troubles(seen, state())

    def _make_up_for_gap(self, seen: Observation, state: Callable[[], State]) -> Iterator[Finding]:
        rolls = self._rolls_before_gap
        if rolls is not None and (seen.complete or any(die.arrived for die in seen.dice)):
            self._rolls_before_gap, before = None, state()
            yield from missed_roll(seen, state, [roll.dice for roll in rolls])
            self._tower.take_as_it_stands()
            yield from self._tower.update(seen, state())
            yield from missed_building(seen, state)
            looks = next((roll.seats for roll in reversed(rolls) if roll.seats), ())
            self._company.resume(looks, state(), may_have_played(seen, before, state()))
