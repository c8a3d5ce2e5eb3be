"""Which prompts belong to the preparation, to an event and to a task. Timing is the narrator's job."""

from collections.abc import Sequence
from dataclasses import replace

from companion.narration.naming import known_owner, telling_stone, uses_animals
from companion.narration.phrasebook import Cue
from companion.rules import events as happened
from companion.rules.box import BUILDING_COLOURS
from companion.rules.events import Event
from companion.rules.kobold import victims
from companion.rules.state import FIRST_CARDS, State
from companion.rules.supply import hint, knows_needs_of, usable_dice
from companion.rules.tasks import Task
from companion.rules.turns import is_kobold_roll

Step = tuple[Cue, bool]
"""A prompt of the preparation, and whether the children need time to do it."""
NAMING = ("youngest_is", "next_is")
_BEFORE_CARDS = ("spread_stones", "blue_apart", "hide_symbols", "shuffle_blue", "kobold_die_away", "pick_cards")


def preparation(state: State, named: Sequence[str]) -> list[Step]:
    steps = [(Cue("hello"), False)]
    if not state.setup.auto and (not all(named) or len(named) < state.setup.players):
        players = range(1, state.setup.players + 1)
        steps += [(Cue("youngest_is" if player == 1 else "next_is", player), False) for player in players]
    steps += [(Cue(name), True) for name in ("spread_stones", "blue_apart")]
    if state.kobold:
        steps.append((Cue("kobold_is", state.kobold), True))
        steps += [(Cue("kobold_last", state.kobold), False)] * (state.kobold == state.setup.players)
    else:
        last = "kobold_perhaps" if state.setup.auto else "kobold_die_away"
        steps += [(Cue(name), True) for name in ("hide_symbols", "shuffle_blue", last)]
    steps += [(Cue(name), True) for name in ("pick_cards", "lay_cards", "pile_cards", "show_cards_in_turn")]
    if not state.exact and not state.setup.auto and not state.bare:
        for dwarf in state.dwarves:
            steps.append((Cue("your_sheets", dwarf, tuple(house.plot for house in state.unfinished(dwarf))), True))
    return [*steps, (Cue("goal"), False)]


def step_now(cue: Cue, state: State) -> Cue | None:
    """The steps are planned before the table has been seen. None for one that it turns out not to need."""
    if cue.name == "goal":
        return Cue(f"goal_{side_of(state)}")
    needed = {
        **dict.fromkeys(NAMING, uses_animals(state)),
        **dict.fromkeys(_BEFORE_CARDS, sum(house.has_card for house in state.houses) < FIRST_CARDS),
        "lay_cards": state.bare,
        "your_sheets": state.sees_plots and not state.bare,
        "show_cards_in_turn": state.setup.auto and not state.bare and "meadow" in state.sheets,
    }
    return cue if needed.get(cue.name, True) else None


def side_of(state: State) -> str:
    return "open" if "side" in state.unknown else state.setup.side


def about_house(cue: Cue, state: State, names: Sequence[str]) -> Cue:
    """Adds what tells the cue's house from the others on a bare table."""
    if not state.bare:
        return cue
    house = state.house(cue.plots[0])
    owner = known_owner(house)
    among = state.houses_of(owner) if owner and names[owner - 1] else state.houses
    return replace(cue, owner=owner, mark=telling_stone(house, among))


def _due(player: int, state: State) -> int:
    """The child who rolls next, or 0: a Kobold who has not been found yet may come first."""
    return 0 if "game" in state.unknown else player


def reactions(events: Sequence[Event], state: State) -> list[Cue]:
    """One fact may bring several events; a greater one makes a lesser one not worth saying."""
    kinds = {type(event) for event in events}
    if happened.GameOver in kinds:
        thanks = [Cue("thanks_kobold", state.kobold)] if state.kobold else []
        ending = [Cue("kobold_wins")] if state.winner == "kobold" else [Cue("dwarves_win"), *thanks]
        return [*ending, Cue("play_again")] if state.bare else ending
    if kinds & {happened.HouseCompleted, happened.Slipped, happened.CardMissing, happened.GiftTooEarly}:
        events = [event for event in events if not isinstance(event, happened.StoneBuilt | happened.SlipMended)]
    return [cue for event in events for cue in _reaction(event, state)]


def _reaction(event: Event, state: State) -> list[Cue]:
    match event:
        case happened.CardGiven(_, plot, _) if state.bare:
            return [Cue("card_laid")] if state.house(plot).since and not state.house(plot).stones else []
        case happened.CardGiven(_, plot, _):
            hidden = [] if str(plot) in state.sheets else [Cue("sheet_wanted", plots=(plot,))]
            return [Cue("card_given", event.player or 0, (plot,)), *hidden]
        case happened.RollMade():
            return _roll(event, state)
        case happened.ExtraThrow(player, next_player):
            return [Cue("already_rolled", player), Cue("whose_turn", _due(next_player, state))]
        case happened.PassedOver(player) if "players" not in state.unknown:
            return [Cue("passed_over", player)]
        case happened.GiftTooEarly(player, _):
            return [Cue("gift_too_early", player)]
        case happened.OtherDiceNeeded(kobold_die):
            return [Cue("needs_kobold_die" if kobold_die else "needs_colour_dice", state.next_player)]
        case happened.TowerGrew(height) if not (state.turn and state.turn.blue):
            nearly = height == state.setup.box.blue_stones - 1
            return [Cue("tower_nearly" if nearly else "tower_begun" if height == 1 else "tower_grew", count=height)]
        case happened.StoneBuilt(plot, _, False, _) if state.bare and state.house(plot).unjudged:
            return [Cue("built_plain")]
        case happened.StoneBuilt(_, shape, gift, waiting):
            return [Cue("built_gift" if gift else "built_waiting" if waiting else "built", shape=shape)]
        case happened.BlueTurned(symbol):
            return (
                [Cue("symbol"), *_topple_unseen(state)]
                if symbol
                else [Cue("no_symbol")] * ("game" not in state.unknown)
            )
        case happened.HouseCompleted(plot, _):
            return [Cue("house_done" if state.exact else "house_safe", plots=(plot,))]
        case happened.CardMissing(plot):
            return [Cue("card_missing", plots=(plot,))]
        case happened.HouseFell(plot):
            return [Cue("house_fell", plots=(plot,))]
        case happened.SeatChanged(player, present):
            return [Cue("joined" if present else "left", player)]
        case happened.PauseChanged(paused):
            return [Cue("paused" if paused else "resumed")]
    plain = {
        happened.CardTooEarly: "card_too_early",
        happened.DealRevised: "deal_revised",
        happened.Lucky: "lucky",
        happened.SlipMended: "slip_mended",
        happened.HouseToppled: "toppled",
        happened.Corrected: "corrected",
    }
    return [Cue(name) for kind, name in plain.items() if isinstance(event, kind)]


def _topple_unseen(state: State) -> list[Cue]:
    """Where no house is known to be in danger but one is out of sight, the children must look for themselves."""
    named = any(debt.certain and debt.turn == state.rolls and victims(state, debt) for debt in state.debts)
    return [Cue("topple_any")] if state.turn and not named and not state.knows_houses_of(state.turn.player) else []


def _roll(roll: happened.RollMade, state: State) -> list[Cue]:
    dice = roll.dice
    if dice == ("kobold",):
        return [Cue("rolled_figure"), *_topple_unseen(state)]
    if is_kobold_roll(dice):
        return [Cue({"0": "rolled_blank", "1": "rolled_one"}.get(dice[0], "rolled_pips"), count=int(dice[0]))]
    if set(dice) == {"unsure"}:
        return []
    cues = [Cue("rolled_partly" if "unsure" in dice else "rolled_anew" if roll.amended else "rolled", dice=dice)]
    if "blue" in dice and state.setup.game == 2:
        cues.append(Cue("blue_rests"))
    turn = state.turn
    cards_known = all(house.card and not house.doubtful for house in state.unfinished(roll.player)) or not state.exact
    cards_known &= "side" not in state.unknown and (not state.exact or knows_needs_of(state, roll.player))
    if turn and turn.unused and not turn.blue and not turn.taken and cards_known and not usable_dice(state):
        cues.append(Cue("nothing_fits"))
    return cues


def instruction(task: Task, state: State, explained: bool) -> list[Cue]:
    """`explained` says that taking stones has been explained in full."""
    player, turn = task.player, state.turn
    match task.action:
        case "answer":
            return [Cue(f"ask_{state.doubt}"), Cue("how_to_answer")]
        case "mend" if task.slip:
            return [Cue(f"slip_{task.slip.reason}", player, task.plots, colour=task.slip.colour, shape=task.slip.shape)]
        case "show_blue" if "game" in state.unknown:
            return [Cue("blue_perhaps")]
        case "show_blue" if turn:
            return [Cue("show_blue_more" if turn.blue < turn.dice.count("blue") else "show_blue")]
        case "build_tower" if player == state.kobold:
            return [Cue("tower_take_one" if task.count == 1 else "tower_take_more", count=task.count)]
        case "build_tower":
            return [Cue("tower_one" if state.bare or "meadow" in state.sheets else "look_under_blue")]
        case "topple" if _may_be_finished(task.plots, state):
            return [Cue("topple_any" if player == state.kobold else "topple_own")]
        case "topple":
            choice = "topple_kobold" if player == state.kobold or len(task.plots) > 2 else "topple_choose"
            return [Cue("topple_this" if len(task.plots) == 1 else choice, player, task.plots)]
        case "move_stone" | "put_on":
            return [Cue(task.action, player, task.plots, shape=task.shape)]
        case "take_stones" if turn:
            white = [Cue("white")] if "white" in task.dice else []
            if task.helping:
                return [Cue("take_helping"), *white]
            if not explained:
                return [Cue(f"take_{side_of(state)}"), *white]
            if len(task.dice) == len(turn.dice):
                return [Cue("take" if len(task.dice) > 1 else "take_one"), *white]
            return _colours_left(task.dice)
        case "show_card" if state.bare:
            return [Cue("show_new_card", player)]
        case "show_card":
            has_card = any(house.owner == player for house in state.houses)
            name = "show_cards" if task.count > 1 else "show_second_card" if not state.rolls else "show_new_card"
            return [Cue(name if has_card or task.count > 1 else "show_card_again", player)]
        case "roll" if "game" in state.unknown:
            return [Cue("roll" if state.rolls else "roll_open", 0)]
        case "roll" if not state.held_roll:
            anywhere = (state.bare or "meadow" not in state.sheets) and not state.rolls
            return [Cue("roll_kobold" if player == state.kobold else "roll_anywhere" if anywhere else "roll", player)]
    return []


def reminder(task: Task, state: State, last: bool) -> list[Cue]:
    """More concrete than the instruction. The `last` one also lets the game move on."""
    player = task.player
    move_on = [Cue("or_roll_on", _due(state.next_player, state))]
    match task.action:
        case "roll" if "game" in state.unknown:
            return [Cue("roll_open_again")]
        case "show_blue" if "game" in state.unknown:
            return move_on
        case "topple" if _may_be_finished(task.plots, state):
            return move_on
        case "show_card" if state.bare and last:
            return move_on
        case "answer" if state.bare:
            return [Cue("answer_again")]
        case "roll" if player == state.kobold:
            return [Cue("roll_kobold_again", player)]
        case "roll":
            return [Cue("roll_closely" if last else "roll_again", player)]
        case "show_card":
            return [Cue("show_card_closely" if last else "show_card_again", player)]
        case "nothing":
            return []
        case "take_stones" if last and state.doubt == "stones" and not state.sees_plots:
            return [Cue("ask_stones"), Cue("how_to_answer"), *move_on]
        case _ if last or task.action == "answer":
            return move_on
        case "mend" if task.slip:
            return [Cue("slip_again", player, task.plots, colour=task.slip.colour, shape=task.slip.shape)]
        case "show_blue":
            return [Cue("show_blue_closely")]
        case "build_tower":
            return [Cue("tower_take_one" if task.count == 1 else "tower_take_more", count=task.count)]
        case "topple" if state.bare and len(task.plots) > 1:
            return [Cue("topple_kobold")]
        case "topple":
            return [Cue("topple_again", player, task.plots)]
        case "take_stones" if choice := hint(state):
            plots = (choice.plot or 1,)
            return [
                Cue("hint" if choice.plot else "hint_free", player, plots, colour=choice.colour, shape=choice.shape)
            ]
        case "take_stones":
            return _colours_left(task.dice)
    return [Cue(task.action, player, task.plots, shape=task.shape)]


def _may_be_finished(plots: tuple[int, ...], state: State) -> bool:
    """On a bare table, a house that cannot be judged may be safe from the Kobold."""
    unjudged = "side" in state.unknown or (state.exact and any(state.house(plot).unjudged for plot in plots))
    return state.bare and unjudged


def _colours_left(dice: tuple[str, ...]) -> list[Cue]:
    colours, whites = tuple(top for top in dice if top in BUILDING_COLOURS), dice.count("white")
    cues = [Cue("take_colours", dice=colours)] if colours else []
    return cues + ([Cue("take_any" if whites == 1 else "take_any_more", count=whites), Cue("white")] if whites else [])
