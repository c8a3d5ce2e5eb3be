"""Blue stones, the tower, and the topples that they owe."""

from dataclasses import replace

from companion.rules.events import BlueTurned, Corrected, Lucky, TowerGrew
from companion.rules.facts import BlueShown, TowerCorrected, TowerRecounted, TowerSeen
from companion.rules.state import Debt, Outcome, State


def blue_shown(state: State, fact: BlueShown) -> Outcome:
    """Counts once for each blue die of this turn or the one before."""
    unturned = next((debt for debt in state.debts[::-1] if not debt.certain), None)
    if unturned is None or state.turn is None:
        return state, ()
    debts, player = list(state.debts), state.turn.player
    debts.remove(unturned)
    state = replace(state, debts=tuple(debts), turn=replace(state.turn, unshown=max(state.turn.unshown - 1, 0)))
    if not fact.symbol or state.tower + 1 >= state.setup.box.blue_stones:
        return state, (BlueTurned(fact.symbol),)
    may_fall = {*victims(state, unturned), *unturned.unseen}
    if len(may_fall) <= sum(debt.certain and debt.turn == unturned.turn for debt in debts):
        return state, (BlueTurned(True), Lucky()) if state.knows_houses_of(player) else (BlueTurned(True),)
    return replace(state, debts=(*debts, replace(unturned, certain=True))), (BlueTurned(True),)


def tower_seen(state: State, fact: TowerSeen) -> Outcome:
    height = min(fact.height, state.setup.box.blue_stones)
    if height <= state.tower:
        return state, ()
    return replace(with_tower(state, height), tower_box=fact.box), (TowerGrew(height),)


def tower_recounted(state: State, fact: TowerRecounted) -> Outcome:
    if not 0 <= fact.height <= state.setup.box.blue_stones:
        return state, ()
    rolled = min(state.blue_rolled, fact.height + (state.turn.blue if state.turn else 0))
    return replace(state, tower=fact.height, blue_rolled=rolled), ()


def tower_corrected(state: State, fact: TowerCorrected) -> Outcome:
    if not 0 <= fact.height <= state.setup.box.blue_stones:
        return state, ()
    state = with_tower(state, fact.height)
    return replace(state, blue_rolled=fact.height + (state.turn.blue if state.turn else 0)), (Corrected(),)


def victims(state: State, debt: Debt) -> tuple[int, ...]:
    return tuple(plot for plot in debt.plots if state.house(plot).in_danger)


def debt_for(state: State, plot: int) -> Debt | None:
    """The debt that clearing this plot would pay: a certain one before a possible one, and the oldest first."""
    fitting = [debt for debt in state.debts if plot in victims(state, debt)]
    return min(fitting, key=lambda debt: (not debt.certain, debt.turn), default=None)


def in_sight_again(state: State, plot: int, was_begun: bool) -> State:
    """A plot that was out of sight at the roll can pay a topple only if it turns out to have been begun."""

    def without(plots: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(other for other in plots if other != plot)

    debts = tuple(
        replace(debt, plots=debt.plots if was_begun else without(debt.plots), unseen=without(debt.unseen))
        if plot in debt.unseen
        else debt
        for debt in state.debts
    )
    turn = state.turn
    if turn and plot in turn.unseen:
        turn = replace(turn, unseen=without(turn.unseen), victims=turn.victims if was_begun else without(turn.victims))
    return replace(state, debts=debts, turn=turn)


def with_victims_anew(state: State) -> State:
    """After a house has changed hands: which ones this turn's topples can hit."""
    if (turn := state.turn) is None:
        return state
    plots = tuple(house.plot for house in state.at_stake(turn.player) if house.in_danger or house.plot in turn.unseen)
    debts = tuple(replace(debt, plots=plots) if debt.turn == turn.number else debt for debt in state.debts)
    return replace(state, debts=debts, turn=replace(turn, victims=plots))


def with_tower(state: State, height: int) -> State:
    turn = state.turn
    if turn and height > state.tower:
        blue = max(turn.blue - (height - state.tower), 0)
        turn = replace(turn, blue=blue, unshown=min(turn.unshown, blue))
    return replace(state, tower=height, turn=turn)
