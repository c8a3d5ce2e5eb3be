"""Rolls, and whose turn it is."""

from dataclasses import replace

from companion.rules.box import DIE_COLOURS
from companion.rules.events import Corrected, Event, Lucky, OtherDiceNeeded, RollMade, SeatChanged
from companion.rules.facts import Rolled, Seated, TurnCorrected
from companion.rules.state import MOST_PLAYERS, Debt, Outcome, State, Turn
from companion.rules.supply import is_helping

KOBOLD_FACES = (*"0123456", "kobold")
ANY_COLOUR = ("white", "unsure")


def is_kobold_roll(dice: tuple[str, ...]) -> bool:
    return len(dice) == 1 and dice[0] in KOBOLD_FACES


def rolled(state: State, fact: Rolled) -> Outcome:
    dice, kobolds = fact.dice, is_kobold_roll(fact.dice)
    if not kobolds and not (dice and all(top in (*DIE_COLOURS, "unsure") for top in dice)):
        return state, ()
    if fact.amends and state.turn and kobolds == is_kobold_roll(state.turn.dice) and not state.held_roll:
        return _again(state, state.turn, state.turn.player, dice)
    if kobolds:
        return (state, (OtherDiceNeeded(False),)) if state.kobold is None else _begin(state, state.kobold, dice)
    state = _caught_up(state)
    if state.next_player != state.kobold:
        return _begin(state, state.next_player, dice)
    if state.held_roll and not fact.amends:
        return _begin(state, state.after(state.next_player), dice)
    return replace(state, held_roll=dice), (OtherDiceNeeded(True),)


def held_roll_used(state: State) -> Outcome:
    """Somebody builds with the dice that were thrown in the Kobold's turn: the Kobold was skipped."""
    return _begin(state, state.after(state.next_player), state.held_roll) if state.held_roll else (state, ())


def turn_corrected(state: State, fact: TurnCorrected) -> Outcome:
    if fact.player not in (*state.dwarves, state.kobold):
        return state, ()
    if not fact.rolled:
        finished = state.turn and replace(state.turn, unused=(), blue=0, unshown=0)
        return replace(state, next_player=fact.player, turn=finished, held_roll=()), (Corrected(),)
    if state.turn is None or is_kobold_roll(state.turn.dice) != (fact.player == state.kobold):
        return state, ()
    return _again(state, state.turn, fact.player, state.turn.dice)


def seated(state: State, fact: Seated) -> Outcome:
    player, setup = fact.player, state.setup
    if fact.present and player == setup.players + 1 <= MOST_PLAYERS:
        comes_next = state.turn is not None and state.next_player <= state.turn.player
        state = replace(state, setup=replace(setup, players=player, kobold=state.kobold))
        state = replace(state, next_player=player if comes_next else state.next_player)
    elif fact.present and player in state.absent:
        state = replace(state, absent=tuple(p for p in state.absent if p != player))
    elif not fact.present and player in state.dwarves and len(state.dwarves) > 1:
        state = replace(state, absent=(*state.absent, player))
        heir = _next_dwarf(state, player)
        for house in state.unfinished(player):
            state = state.with_house(replace(house, owner=heir))
        if state.next_player == player:
            state = replace(state, next_player=state.after(player))
    else:
        return state, ()
    return state, (SeatChanged(player, fact.present),)


def without_die(unused: tuple[str, ...], colour: str) -> tuple[str, ...] | None:
    """The dice left after one has given a stone of this colour; None if none can."""
    for top in (colour, *ANY_COLOUR):
        if top in unused:
            return unused[: unused.index(top)] + unused[unused.index(top) + 1 :]
    return None


def _blue_stones(state: State, dice: tuple[str, ...]) -> int:
    if is_kobold_roll(dice):
        return int(dice[0]) if dice[0].isdigit() else 0
    return dice.count("blue") if state.setup.game == 1 else 0


def _stone_dice(dice: tuple[str, ...]) -> tuple[str, ...]:
    return () if is_kobold_roll(dice) else tuple(top for top in dice if top != "blue")


def _begin(state: State, player: int, dice: tuple[str, ...], victims: tuple[int, ...] | None = None) -> Outcome:
    if victims is None:
        victims = tuple(h.plot for h in state.houses if h.in_danger and h.owner and player in (h.owner, state.kobold))
    number, blue = state.rolls + 1, min(_blue_stones(state, dice), state.setup.box.blue_stones - state.tower)
    unshown = blue if state.setup.game == 1 else 0
    debts = [debt for debt in state.debts if debt.turn >= state.rolls] + [Debt(number, victims, False)] * unshown
    events: list[Event] = [RollMade(player, dice)]
    if dice == ("kobold",):
        debts += [Debt(number, victims, True)] if victims else []
        events += [Lucky()] if not victims and state.sees_houses_of(player) else []
    return replace(
        state,
        turn=Turn(number, player, dice, _stone_dice(dice), blue, unshown, victims),
        turn_before=state.turn,
        next_player=state.after(player),
        held_roll=(),
        blue_rolled=state.blue_rolled + _blue_stones(state, dice),
        stones_rolled=state.stones_rolled + len(_stone_dice(dice)),
        debts=tuple(debts),
    ), tuple(events)


def _again(state: State, turn: Turn, player: int, dice: tuple[str, ...]) -> Outcome:
    """The same turn with other dice or another player. What was done in it stays done."""
    before = replace(
        state,
        turn=state.turn_before,
        blue_rolled=state.blue_rolled - _blue_stones(state, turn.dice),
        stones_rolled=state.stones_rolled - len(_stone_dice(turn.dice)),
        debts=tuple(debt for debt in state.debts if debt.turn != turn.number),
    )
    state, (_, *others) = _begin(before, player, dice, turn.victims if player == turn.player else None)
    assert state.turn
    unused = state.turn.unused
    for colour in turn.taken:
        unused = left if (left := without_die(unused, colour)) is not None else unused
    for house in state.houses:
        slips = []
        for slip in house.slips:
            if slip.reason != "shape" and (left := without_die(unused, slip.colour)) is not None:
                unused = left
            else:
                slips.append(slip)
        state = state.with_house(replace(house, slips=tuple(slips)))
    assert state.turn
    blue = max(state.turn.blue - (_blue_stones(state, turn.dice) - turn.blue), 0)
    amended = replace(state.turn, unused=unused, taken=turn.taken, blue=blue, unshown=min(state.turn.unshown, blue))
    return replace(state, turn=amended), (RollMade(player, dice, amended=True), *others)


def _next_dwarf(state: State, player: int) -> int:
    following = state.after(player)
    return state.after(following) if following == state.kobold else following


def _caught_up(state: State) -> State:
    """If twice running only the next child built, a child was skipped or a roll missed: move on by one."""

    def built_by_next(turn: Turn | None) -> bool:
        if turn is None or is_helping(state, turn.player):
            return False
        return set(turn.built_for) == {_next_dwarf(state, turn.player)} - {turn.player} != set()

    if not (built_by_next(state.turn) and built_by_next(state.turn_before)):
        return state
    assert state.turn
    player = _next_dwarf(state, state.turn.player)
    return replace(state, next_player=state.after(player), turn=replace(state.turn, player=player))
