"""The one thing that the game waits for now. It follows from the state, so it is never out of date."""

from dataclasses import dataclass
from typing import Literal

from companion.rules.events import Slipped
from companion.rules.kobold import victims
from companion.rules.state import State
from companion.rules.supply import is_helping, usable_dice

Action = Literal[
    "nothing",
    "answer",
    "mend",
    "show_blue",
    "build_tower",
    "topple",
    "move_stone",
    "put_on",
    "take_stones",
    "show_card",
    "roll",
]


@dataclass(frozen=True)
class Task:
    """`turn` tells two tasks apart that would otherwise be the same."""

    action: Action
    player: int = 0
    turn: int = 0
    count: int = 0
    plots: tuple[int, ...] = ()
    dice: tuple[str, ...] = ()
    helping: bool = False
    slip: Slipped | None = None
    shape: str = ""


def awaited(state: State) -> Task:
    if state.winner or state.paused:
        return Task("nothing")
    if state.held_roll:
        return next_roll(state)
    if state.doubt and (state.doubt == "tower" or state.sees_plots) and state.disputed_since == state.rolls:
        return Task("answer", turn=state.rolls)
    if task := _within_turn(state):
        return task
    if state.due_cards and state.sees_shown and state.sees_plots:
        player = state.turn.player if state.turn else state.due_cards[0]
        # After the start, only the child who has just played is held up by a card; the others hear it in their turn.
        if player in state.due_cards:
            return Task("show_card", player, state.rolls, state.due_cards.count(player))
    return next_roll(state)


def next_roll(state: State) -> Task:
    return Task("roll", state.next_player, state.rolls, helping=is_helping(state, state.next_player))


def _within_turn(state: State) -> Task | None:
    turn = state.turn
    if turn is None:
        return None
    for house in state.houses:
        if house.slips:
            return Task("mend", house.owner or turn.player, turn.number, plots=(house.plot,), slip=house.slips[0])
    if turn.blue and "game" not in state.unknown:
        in_hand = turn.blue > turn.unshown or not state.sees_shown
        return Task("build_tower" if in_hand else "show_blue", turn.player, turn.number, turn.blue)
    for debt in state.debts:
        if debt.certain and debt.turn == turn.number and (plots := victims(state, debt)):
            return Task("topple", turn.player, turn.number, plots=plots)
    for house in state.unfinished(turn.player):
        if house.doubtful:
            continue
        judgement = house.judgement
        if judgement.verdict == "wrong" and turn.taken and all(stone.certain for stone in house.stones):
            shape = house.stones[(*judgement.misplaced, *judgement.unneeded)[0]].piece.shape
            return Task("move_stone", turn.player, turn.number, plots=(house.plot,), shape=shape)
        if len(judgement.waiting) == len(judgement.missing) == 1 and judgement.missing[0].y > 0 and turn.taken:
            return Task("put_on", turn.player, turn.number, plots=(house.plot,), shape=judgement.missing[0].shape)
    if dice := usable_dice(state):
        return Task("take_stones", turn.player, turn.number, dice=dice, helping=is_helping(state, turn.player))
    return Task("show_blue", turn.player, turn.number, turn.blue) if turn.blue else None
