"""Whose each roll is."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from companion.referee.catching_up import Gap
from companion.referee.newcomers import Newcomers
from companion.referee.owners import Owners
from companion.referee.seats import Seats
from companion.rules.facts import Fact, Rolled, TurnCorrected
from companion.rules.state import State, Turn
from companion.rules.turns import blue_stones, is_kobold_roll, next_dwarf, one_turn_behind
from companion.world.observation import Arm, Die, Observation

LIFTED_FOR_THROW_S = 3.5
"""Dice that were picked up longer before a throw were only cleared away, and may have changed hands."""


class RollJudge:
    def __init__(self, seats: Seats, owners: Owners, newcomers: Newcomers, gap: Gap) -> None:
        self._seats, self._owners, self._newcomers, self._gap = seats, owners, newcomers, gap

    def facts(self, roll: Rolled, dice: Sequence[Die], seen: Observation, state: Callable[[], State]) -> Iterator[Fact]:
        """The roll with its thrower, and the children whom it shows to be playing."""
        lifted = seen.lifted_by if seen.t - seen.lifted_at < LIFTED_FOR_THROW_S else ()
        released = [arm for die in dice for arm in die.arms]
        arm, kobold_die = self._seats.throwing_arm(lifted, released), is_kobold_roll(roll.dice)
        if state().setup.auto and not state().paused:
            if kobold_die and state().choosing_cards:
                return  # somebody tries the die out
            if (kobold_die or not roll.amends) and (found := self._newcomers.by_throw(arm, kobold_die, state())):
                yield found
            if kobold_die and "game" in state().unknown:
                return
        rolls, at_cards_of = state().rolls, self._owners.seated_at(arm) if arm and not kobold_die else None
        roll = self._with_thrower(roll, seen, state(), lifted, released, at_cards_of)
        if self._gap.lenient and roll.thrower and roll.thrower != state().next_player and not roll.amends:
            yield TurnCorrected(roll.thrower)  # nobody is out of turn: it is we who have lost count
        yield replace(roll, seats=self._seats.as_stored())
        self._gap.rolled(roll, state())
        if (turn := state().turn) and turn.number > rolls:
            if arm and not kobold_die:
                self._owners.threw(arm, turn.player, state())
            if state().setup.auto and (found := self._newcomers.never_came(state())):
                yield found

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
        turn = state.turn if self._gap.saw_last_roll else None
        if turn and turn.thrower is None and thrower == turn.player and _nothing_done(turn):
            roll = replace(roll, amends=True)  # somebody else threw before, or it was no throw at all
        return replace(roll, thrower=thrower, away=self._seats.away(seen.presence), unseen=unseen)


def refused_after_all(state: State) -> Rolled | None:
    """A blue stone that only the refused dice ask for: the children take them as the next child's roll."""
    refused, turn = state.refused, state.turn
    if refused and turn and state.tower >= state.blue_rolled and blue_stones(state, refused.dice):
        return Rolled(refused.dice, unseen=refused.unseen, away=state.away)
    return None


def _nothing_done(turn: Turn) -> bool:
    return not turn.taken and turn.blue == turn.unshown == turn.dice.count("blue") and not is_kobold_roll(turn.dice)
