"""Rolls, and whose turn it is."""

from dataclasses import replace

from companion.rules.box import DIE_COLOURS
from companion.rules.events import (
    Corrected,
    Event,
    ExtraThrow,
    Lucky,
    OtherDiceNeeded,
    PassedOver,
    RollMade,
)
from companion.rules.facts import Rolled, Seated, TurnCorrected
from companion.rules.kobold import with_tower
from companion.rules.seating import seated
from companion.rules.state import Debt, Outcome, RefusedThrow, State, Turn

KOBOLD_FACES = (*"0123456", "kobold")
ANY_COLOUR = ("white", "unsure")


def is_kobold_roll(dice: tuple[str, ...]) -> bool:
    return len(dice) == 1 and dice[0] in KOBOLD_FACES


def rolled(state: State, fact: Rolled) -> Outcome:
    if not is_kobold_roll(fact.dice) and not (fact.dice and all(top in (*DIE_COLOURS, "unsure") for top in fact.dice)):
        return state, ()
    if fact.thrower not in range(1, state.setup.players + 1):
        fact = replace(fact, thrower=None)
    if fact.amends and state.refused and fact.thrower == state.refused.thrower:
        return replace(state, refused=replace(state.refused, dice=fact.dice)), ()
    if state.turn and _amends(state, state.turn, fact):
        amended, events = _again(state, state.turn, state.turn.player, fact.dice)
        if state.turn_corrected:
            amended = replace(amended, next_player=state.next_player, turn_corrected=True)
        return amended, events
    if is_kobold_roll(fact.dice) and state.kobold is None:
        return state, (OtherDiceNeeded(False),)
    state, back = seated(state, Seated(fact.thrower, True)) if fact.thrower else (state, ())
    tower, refused = state.tower, state.refused
    if fact.doubtful and refused and refused.dice == fact.dice:  # it counts after all, and its blue may be built
        state = replace(state, tower=min(tower, refused.tower))
    state = _with_seats(state, fact)
    player = _thrown_for(state, fact)
    state, events = _counted(state, fact) if player is None else _thrown(state, player, fact)
    return with_tower(state, tower), back + events


def next_dwarf(state: State) -> int:
    return state.dwarf_after(state.next_player) if state.next_player == state.kobold else state.next_player


def turn_corrected(state: State, fact: TurnCorrected) -> Outcome:
    if fact.player not in (*state.dwarves, state.kobold):
        return state, ()
    heeded = replace(state, away=tuple(p for p in state.away if p != fact.player), refused=None)
    if not fact.rolled:
        finished = state.turn and replace(state.turn, unused=(), blue=0, unshown=0)
        heeded = replace(heeded, next_player=fact.player, turn=finished, held_roll=(), turn_corrected=True)
        return heeded, (Corrected(),)
    if state.turn is None or is_kobold_roll(state.turn.dice) != (fact.player == state.kobold):
        return state, ()
    return _again(heeded, state.turn, fact.player, state.turn.dice)


def without_die(unused: tuple[str, ...], colour: str) -> tuple[str, ...] | None:
    """The dice left after one has given a stone of this colour; None if none can."""
    for top in (colour, *ANY_COLOUR):
        if top in unused:
            return unused[: unused.index(top)] + unused[unused.index(top) + 1 :]
    return None


def blue_stones(state: State, dice: tuple[str, ...]) -> int:
    return blue_in(dice, state.setup.game == 2)


def blue_in(dice: tuple[str, ...], child_is_kobold: bool) -> int:
    if is_kobold_roll(dice):
        return int(dice[0]) if dice[0].isdigit() else 0
    return 0 if child_is_kobold else dice.count("blue")


def _stone_dice(dice: tuple[str, ...]) -> tuple[str, ...]:
    return () if is_kobold_roll(dice) else tuple(top for top in dice if top != "blue")


def _amends(state: State, turn: Turn, fact: Rolled) -> bool:
    """A quick throw by another child is that child's roll."""
    kobolds = is_kobold_roll(fact.dice)
    same_child = kobolds or fact.thrower in (None, turn.player, turn.thrower)
    return fact.amends and same_child and kobolds == is_kobold_roll(turn.dice) and not state.held_roll


def _with_seats(state: State, fact: Rolled) -> State:
    """Notes who is away, and drops the throw that was refused before."""
    away = tuple(seat for seat in state.clockwise(0) if seat in fact.away and seat != fact.thrower)
    state = replace(state, away=away, refused=None)
    if state.next_player in away and not state.turn_corrected:
        return replace(state, next_player=state.after(state.next_player))
    return state


def _thrown_for(state: State, fact: Rolled) -> int | None:
    """Whose throw the arm says it is; None if the order of turns must decide."""
    if fact.thrower is None or state.turn_corrected:
        return None
    if is_kobold_roll(fact.dice):
        return state.kobold
    return None if fact.thrower == state.kobold else fact.thrower


def _counted(state: State, fact: Rolled) -> Outcome:
    """The roll of the child whose turn it is."""
    if state.kobold and is_kobold_roll(fact.dice):
        return _begin(state, state.kobold, fact)
    if state.next_player != state.kobold:
        return _begin(state, state.next_player, fact)
    if state.held_roll and not fact.amends:
        return _begin(state, next_dwarf(state), fact)
    return replace(state, held_roll=fact.dice), (OtherDiceNeeded(True),)


def _thrown(state: State, player: int, fact: Rolled) -> Outcome:
    """Ruling 11: a roll is the thrower's, but not twice running."""
    if fact.doubtful:
        return _begin(state, player, fact)
    turn = state.turn
    if turn and player == turn.player != state.next_player:
        refused = RefusedThrow(fact.thrower or player, fact.dice, state.tower + turn.blue)
        return replace(state, refused=refused, held_roll=()), (ExtraThrow(player, state.next_player),)
    order = state.clockwise(turn.player if turn else state.next_player - 1)
    passed = [seat for seat in order[order.index(state.next_player) : order.index(player)] if seat not in state.away]
    state, events = _begin(state, player, fact)
    return state, (*events, *map(PassedOver, passed))


def _begin(state: State, player: int, fact: Rolled, victims: tuple[int, ...] | None = None) -> Outcome:
    dice, at_stake = fact.dice, state.at_stake(player)
    unseen = tuple(house.plot for house in at_stake if house.plot in fact.unseen)
    if victims is None:
        victims = tuple(house.plot for house in at_stake if house.in_danger or house.plot in unseen)
    number, blue = state.rolls + 1, min(blue_stones(state, dice), state.setup.box.blue_stones - state.tower)
    unshown = blue if state.setup.game == 1 else 0
    debts = [debt for debt in state.debts if debt.turn >= state.rolls]
    debts += [Debt(number, victims, False, unseen)] * unshown
    events: list[Event] = [RollMade(player, dice)]
    if dice == ("kobold",):
        debts += [Debt(number, victims, True, unseen)] if victims else []
        events += [Lucky()] if not victims and state.sees_houses_of(player) else []
    if not state.opening:
        state = replace(state, opening=state.two_each, opening_cards=tuple(h.card.id for h in state.houses if h.card))
    turn = Turn(number, player, dice, _stone_dice(dice), blue, unshown, victims)
    return replace(
        state,
        turn=replace(turn, thrower=fact.thrower, unseen=fact.unseen),
        turn_before=state.turn,
        next_player=state.after(player),
        held_roll=(),
        refused=None,
        turn_corrected=False,
        blue_rolled=state.blue_rolled + blue_stones(state, dice),
        stones_rolled=state.stones_rolled + len(_stone_dice(dice)),
        debts=tuple(debts),
    ), tuple(events)


def _again(state: State, turn: Turn, player: int, dice: tuple[str, ...]) -> Outcome:
    """The same turn with other dice or another player. What was done in it stays done."""
    before = replace(
        state,
        turn=state.turn_before,
        blue_rolled=state.blue_rolled - blue_stones(state, turn.dice),
        stones_rolled=state.stones_rolled - len(_stone_dice(turn.dice)),
        debts=tuple(debt for debt in state.debts if debt.turn != turn.number),
    )
    owed = [debt for debt in state.debts if debt.turn == turn.number]
    fact = Rolled(dice, thrower=turn.thrower, unseen=turn.unseen)
    state, (_, *others) = _begin(before, player, fact, turn.victims if player == turn.player else None)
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
    blue = max(state.turn.blue - (blue_stones(state, turn.dice) - turn.blue), 0)
    more_blue = blue_stones(state, dice) - blue_stones(state, turn.dice)
    unshown = min(state.turn.unshown, blue, max(turn.unshown + more_blue, 0))
    amended = replace(state.turn, unused=unused, taken=turn.taken, blue=blue, unshown=unshown)
    anew = [debt for debt in state.debts if debt.turn == turn.number]
    if not is_kobold_roll(dice):
        anew = _with_stones_turned(owed, anew, more_blue)
    elif dice == turn.dice:
        anew = owed
    debts = (*(debt for debt in state.debts if debt.turn != turn.number), *anew)
    return replace(state, turn=amended, debts=debts), (RollMade(player, dice, amended=True), *others)


def _with_stones_turned(owed: list[Debt], anew: list[Debt], more_blue: int) -> list[Debt]:
    """`anew` has one debt for each blue die. A stone that was turned stays so, and its symbol still owes a topple."""
    symbols = sum(debt.certain for debt in owed)
    unturned = max(len(owed) - symbols + more_blue, 0)
    return [replace(debt, certain=index < symbols) for index, debt in enumerate(anew[: symbols + unturned])]
