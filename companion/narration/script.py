"""All that could be said about an event or a task. `amounts` picks from it, and timing is the narrator's job."""

from collections.abc import Sequence

from companion.narration import hints
from companion.narration.amounts import COACHING, RULES
from companion.narration.certainty import is_well_seen, next_roller, roller
from companion.narration.phrasebook import Cue
from companion.narration.sheets import has_pictures, has_sheet
from companion.rules import events as happened
from companion.rules.events import Event
from companion.rules.kobold import victims
from companion.rules.state import State
from companion.rules.supply import is_helping
from companion.rules.tasks import Task
from companion.rules.turns import is_kobold_roll

_PLAIN_REACTIONS = {
    happened.CardTooEarly: "card_too_early",
    happened.DealRevised: "deal_revised",
    happened.SlipMended: "slip_mended",
    happened.TowerGrew: "tower_grew",
    happened.Corrected: "corrected",
}
_CLAIMS = (
    happened.GameOver,
    happened.HouseCompleted,
    happened.HouseToppled,
    happened.RollMade,
    happened.BlueTurned,
    happened.TowerGrew,
    happened.CardGiven,
    happened.HouseFell,
    happened.ExtraThrow,
    happened.GiftTooEarly,
)


def reactions(events: Sequence[Event], state: State) -> list[Cue]:
    """One fact may bring several events; a greater one makes a lesser one not worth saying."""
    kinds = {type(event) for event in events}
    if kinds & {happened.HouseCompleted, happened.Slipped, happened.CardMissing, happened.GiftTooEarly}:
        events = [event for event in events if not isinstance(event, happened.StoneBuilt | happened.SlipMended)]
    return [cue for event in events for cue in _reaction(event, state)]


def asides(events: Sequence[Event]) -> list[Cue]:
    """What is said once, whenever there is time."""
    lacks = [event for event in events if isinstance(event, happened.StonesLacking)]
    counts = [pair for lack in lacks for pair in (("stones_counted", lack.stones), ("blue_counted", lack.blue_stones))]
    return [Cue(name, count=count) for name, count in counts if count]


def claim(events: Sequence[Event]) -> Event | None:
    """The weightiest of those that assert something about the table."""
    return next((event for kind in _CLAIMS for event in events if isinstance(event, kind)), None)


def _reaction(event: Event, state: State) -> list[Cue]:
    match event:
        case happened.CardGiven(_, plot, _) if not has_pictures(state):
            return [Cue("card_laid")] if not state.house(plot).stones else []
        case happened.CardGiven(_, plot, _):
            hidden = [] if has_sheet(state, str(plot)) else [Cue("sheet_wanted", plots=(plot,))]
            return [Cue("card_given", event.player or 0, (plot,)), *hidden]
        case happened.RollMade():
            return _roll(event, state)
        case happened.ExtraThrow(player):
            return [Cue("had_turn", player), Cue("whose_turn", next_roller(state))]
        case happened.PassedOver(player) if "players" not in state.unknown:
            return [Cue("passed_over", player)]
        case happened.GiftTooEarly(player, _):
            return [Cue("gift_too_early", player)]
        case happened.OtherDiceNeeded(kobold_die):
            return [Cue("needs_kobold_die" if kobold_die else "needs_colour_dice", next_roller(state))]
        case happened.StoneBuilt():
            return [Cue("built"), *_about_stone(event, state)]
        case happened.BlueTurned(symbol):
            return [Cue("symbol"), *_topple_unseen(state)] if symbol else [Cue("no_symbol")]
        case happened.Lucky():
            return [Cue("lucky", roller(state))] if roller(state) else _topple_unseen(state)
        case happened.HouseCompleted(plot, _):
            return [Cue("house_done" if state.exact else "house_safe", plots=(plot,))]
        case happened.HouseToppled(plot):
            return [Cue("toppled", _owner(plot, state), (plot,))]
        case happened.CardMissing(plot):
            return [Cue("card_missing", plots=(plot,))]
        case happened.HouseFell(plot):
            return [Cue("house_fell", plots=(plot,))]
        case happened.SeatChanged(player, present):
            return [Cue("joined" if present else "left", player)]
        case happened.PauseChanged(paused):
            return [Cue("paused" if paused else "resumed")]
    return [Cue(name) for kind, name in _PLAIN_REACTIONS.items() if isinstance(event, kind)]


def _roll(roll: happened.RollMade, state: State) -> list[Cue]:
    dice = roll.dice
    if dice == ("kobold",):
        return [Cue("rolled_figure"), *_topple_unseen(state)]
    if is_kobold_roll(dice):
        return [Cue("rolled_pips", count=int(dice[0]))]
    return [Cue("blue" if "blue" in dice and "game" not in state.unknown and not state.kobold else "rolled")]


def _about_stone(built: happened.StoneBuilt, state: State) -> list[Cue]:
    house = state.house(built.plot)
    if built.gift and roller(state) and is_helping(state, roller(state)):
        return [Cue("built_gift")]
    return [Cue("built_waiting", plots=(built.plot,), shape=built.shape)] * (built.waiting and is_well_seen(house))


def _owner(plot: int, state: State) -> int:
    """The owner of a house, if the roll bears that out."""
    owner = state.house(plot).owner or 0
    return owner if roller(state) == owner or (roller(state) == state.kobold and has_pictures(state)) else 0


def _topple_unseen(state: State) -> list[Cue]:
    """Where the houses or the child are not known, the children must look for themselves."""
    turn = state.turn
    named = any(debt.certain and debt.turn == state.rolls and victims(state, debt) for debt in state.debts)
    if turn is None or named or (state.knows_houses_of(turn.player) and roller(state)):
        return []
    return [_topple_if_any(turn.player, state)]


def _topple_if_any(player: int, state: State) -> Cue:
    return Cue("topple_any_kobold" if player == state.kobold else "topple_any")


def instruction(task: Task, state: State) -> list[Cue]:
    turn, child = state.turn, roller(state)
    match task.action:
        case "answer":
            return [Cue(f"ask_{state.doubt}"), Cue("how_to_answer")]
        case "mend" if task.slip:
            return hints.correction(task.slip, state, again=False)
        case "show_blue" if "game" in state.unknown:
            return [Cue("blue_perhaps")]
        case "show_blue" if turn and turn.blue < turn.dice.count("blue"):
            return [Cue("show_blue_more", child)]
        case "show_blue":
            return [Cue("show_blue", child)]
        case "build_tower" if task.player == state.kobold:
            return [Cue("tower_take", child, count=task.count)]
        case "build_tower" if turn and turn.blue == turn.unshown:
            return [Cue("show_blue_again", child), Cue("tower_one")]
        case "build_tower":
            return [Cue("tower_one", child)]
        case "topple":
            return _topple(task, state)
        case "move_stone":
            return hints.where_it_belongs(task, state)
        case "put_on" if child and is_well_seen(state.house(task.plots[0])):
            return [Cue("put_on", child, task.plots, shape=task.shape)]
        case "take_stones" if task.helping and child:
            return [Cue("now_helping", child), *hints.which_stone(state, with_place=False)]
        case "take_stones":
            return hints.stones_to_take(state)
        case "show_card" if state.rolls:
            # A turn later the child has mostly taken it, and it was booked to another.
            due = turn is None or turn.player != task.player or (task.player == child and bool(turn.taken))
            building = any(task.player in house.built_by and not house.finished for house in state.houses)
            return [Cue("show_new_card", task.player)] * (due and not building)
        case "show_card" if task.count > 1:
            return [Cue("show_cards", task.player), Cue("cards_on_meadow")]
        case "show_card":
            return [Cue("show_second_card" if state.houses_of(task.player) else "show_card_again", task.player)]
        case "roll" if not state.held_roll:
            return _call(state)
    return []


def in_full(task: Task, state: State) -> list[Cue]:
    """The instruction as a beginner needs it, with no rule that is not part of it."""
    cues = [cue for cue in instruction(task, state) if cue.name in COACHING or cue.name not in RULES]
    return cues or help_with(task, state)


def _call(state: State) -> list[Cue]:
    child = next_roller(state)
    if child and child == state.kobold:
        return [Cue("roll_kobold", child), Cue("kobold_die")]
    if state.rolls:
        return [Cue("roll", child)]
    return [Cue("youngest_begins"), Cue("roll_begins", child), *[Cue("throw_on_meadow")] * has_sheet(state, "meadow")]


def _topple(task: Task, state: State) -> list[Cue]:
    child, back = roller(state), Cue("stones_go_back")
    if not child or _may_be_finished(task.plots, state):
        return [_topple_if_any(task.player, state), back]
    if child == state.kobold:
        return [Cue("topple_kobold", child), back]
    if len(task.plots) == 1:
        return [Cue("topple_this", child, task.plots), back]
    return [Cue("topple_own", child), Cue("topple_choose"), back]


def reminder(task: Task, state: State, last: bool) -> list[Cue]:
    """More concrete than the instruction. The `last` one is the most concrete, and lets the game move on."""
    move_on = [Cue("or_roll_on", next_roller(state))]
    match task.action:
        case "nothing":
            return []
        case "roll":
            return _call_again(state, last)
        case "show_card" if last and has_pictures(state):
            return [Cue("show_card_closely")]
        case "show_card" if not last:
            return [Cue("show_card_again", task.player if not state.rolls or task.player == roller(state) else 0)]
        case "answer" if not has_pictures(state):
            return [Cue("answer_again")]
        case "take_stones" if last and state.doubt == "stones" and not state.sees_plots:
            return [Cue("ask_stones"), Cue("how_to_answer"), *move_on]
        case "take_stones" if last:
            return [*hints.which_stone(state, with_place=True), *move_on]
        case "take_stones":
            return hints.which_stone(state, with_place=False)
    return move_on if last else help_with(task, state, times=1) or move_on


def help_with(task: Task, state: State, times: int = 0) -> list[Cue]:
    """More concrete the more `times` it has been given before."""
    child = roller(state)
    match task.action:
        case "take_stones":
            move_on = [Cue("or_roll_on", next_roller(state))] * (times > 1)
            return hints.which_stone(state, with_place=times > 0) + move_on
        case "mend" if task.slip:
            return hints.correction(task.slip, state, again=True)
        case "move_stone" | "put_on":
            return hints.where_it_belongs(task, state)
        case "show_blue" if "game" not in state.unknown:
            return [Cue("show_blue_again", child), *[Cue("show_blue_closely")] * (times > 0)]
        case "build_tower":
            return [Cue("tower_take", child, count=task.count)]
        case "topple" if child and len(task.plots) == 1 and not _may_be_finished(task.plots, state):
            return [Cue("topple_again", child, task.plots), *[Cue("stones_go_back")] * (times > 1)]
        case "topple":
            return [*_topple(task, state)[:1], Cue("stones_go_back")]
        case "roll":
            return _call_again(state, last=times > 0)
        case "show_card":
            return reminder(task, state, last=times > 0 and has_pictures(state))
    return []


def _call_again(state: State, last: bool) -> list[Cue]:
    child = next_roller(state)
    if child and child == state.kobold:
        return [Cue("roll_kobold_again", child)]
    return [Cue("roll_closely" if last else "roll_again", child)]


def _may_be_finished(plots: tuple[int, ...], state: State) -> bool:
    """A house that cannot be judged may be safe from the Kobold."""
    unjudged = state.exact and not all(is_well_seen(state.house(plot)) for plot in plots)
    return unjudged or "side" in state.unknown
