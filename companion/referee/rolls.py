"""Whose each roll is, and whether anybody is told off for it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from companion.referee.chances import MORE_LIKELY, chances
from companion.referee.clues import Throw
from companion.referee.company import Company
from companion.referee.seats import Seats, seat_taken
from companion.rules.events import ExtraThrow, OtherDiceNeeded, PassedOver
from companion.rules.facts import Fact, Rolled, TurnCorrected
from companion.rules.state import State
from companion.rules.step import step
from companion.rules.turns import is_kobold_roll
from companion.world.observation import Die, Observation

LIFTED_FOR_THROW_S = 3.5
"""Dice that were picked up longer before a throw were only cleared away, and may have changed hands."""
_RULE_BROKEN = {ExtraThrow: "twice", PassedOver: "order", OtherDiceNeeded: "dice"}


class RollJudge:
    def __init__(self, company: Company, seats: Seats) -> None:
        self._company, self._seats = company, seats
        self._last: tuple[Rolled, int] | None = None
        """The last throw, and how many rolls the game had before it."""

    def facts(self, roll: Rolled, dice: Sequence[Die], seen: Observation, state: Callable[[], State]) -> Iterator[Fact]:
        """The roll with its thrower, after the children whom it shows to be playing."""
        company, kobolds = self._company, is_kobold_roll(roll.dice)
        if kobolds and state().setup.auto and state().choosing_cards:
            return  # somebody tries the die out
        throw = self._throw(roll, dice, seen)
        before, company.search = company.search, company.search.after(throw)
        if state().paused:
            company.search = before  # children toy with the dice while they wait
            yield roll
            return
        yield from company.line_up(state())
        company.seat(state())
        thrower, self._last = self._thrower(), None
        if kobolds and (thrower is None if state().kobold else "game" in state().unknown):
            return
        plots = [int(name) for name in seen.sheets if name.isdigit()] + [h.plot for h in state().houses if h.where]
        roll = replace(
            roll,
            thrower=thrower,
            away=tuple(n for n, look in company.looks().items() if seat_taken(throw.taken, look.bearing) is False),
            unseen=tuple(plot for plot in plots if plot not in seen.houses),
            seats=company.stored_looks(),
        )
        self._last = roll, state().rolls - (roll.amends and state().refused is None)
        if fact := self._blamed(roll, state()):
            yield fact

    def revised(self, state: State) -> Iterator[Fact]:
        """What the children have built since may show that the last throw was another's, or counted after all."""
        if self._last is None or state.paused:
            return
        roll, before = self._last
        roller, chance = self._company.search.likeliest(lambda each: each.story.number(each.story.roller))
        if roller is None or chance < chances.to_correct or state.rolls > before + 1:
            return
        if state.rolls == before:
            yield replace(roll, thrower=roller, amends=False, doubtful=True)
        elif state.turn and state.turn.player != roller:
            yield TurnCorrected(roller, rolled=True)

    def is_kobolds(self, die: Die, seen: Observation) -> bool:
        """Whether a blank top that lies alone would turn the game into game 2."""
        search = self._company.search.after(self._throw(Rolled(("0",)), [die], seen))
        return search.likeliest(lambda each: each.story.kobold is not None)[0]

    def _throw(self, roll: Rolled, dice: Sequence[Die], seen: Observation) -> Throw:
        return Throw(
            roll.dice,
            tuple(die.arms for die in dice),
            seen.lifted_by if seen.t - seen.lifted_at < LIFTED_FOR_THROW_S else (),
            roll.amends,
            self._seats.taken(seen.presence),
            alone_by_chance=roll.dice == ("0",) and (len(seen.dice) == 1 or not dice[0].tumbled),
        )

    def _thrower(self) -> int | None:
        search = self._company.search
        if search.likeliest(lambda each: each.story.roller is None)[0]:
            return search.likeliest(lambda each: each.player)[0]
        return search.likeliest(lambda each: each.story.number(each.story.roller))[0]

    def _blamed(self, roll: Rolled, state: State) -> Rolled | None:
        """A reproach needs nearly all the stories. A throw that may not count is otherwise met with silence."""
        search, events = self._company.search, step(state, roll)[1]
        broken = next((_RULE_BROKEN[type(event)] for event in events if type(event) in _RULE_BROKEN), None)
        needed = MORE_LIKELY if broken == "dice" else chances.to_reproach  # to ask for his die blames nobody
        if broken is None or roll.thrower is None or search.blame(broken) >= needed:
            return roll
        refused, chance = search.likeliest(lambda each: each.story.roller is None)
        return None if refused or (broken == "twice" and chance < chances.to_correct) else replace(roll, doubtful=True)
