"""Help that names things: the stones of a roll, where one goes, what to take for a slip, and why a die lapses."""

from dataclasses import replace

from companion.narration.certainty import is_plain, is_well_seen, roller
from companion.narration.phrasebook import Cue
from companion.rules.advice import colours_to_take, lapsed_dice, place_for
from companion.rules.box import BUILDING_COLOURS
from companion.rules.events import Slipped
from companion.rules.state import State
from companion.rules.supply import Choice, built_on_by, hint, is_helping, knows_needs_of, usable_dice
from companion.rules.tasks import Task


def stones_to_take(state: State) -> list[Cue]:
    """The roll's colours, less those that lapse."""
    colours = colours_to_take(state) if _knows_what_fits(state) else _colours_whatever_fits(state)
    name = {1: "take_colour", 2: "take_two_colours"}.get(len(set(colours)), "take_colours")
    return [Cue(name, dice=colours)] * bool(colours) + [Cue("white")] * ("white" in usable_dice(state))


def which_stone(state: State, with_place: bool) -> list[Cue]:
    """One stone that the roll allows and the supply has. Failing that, the colours."""
    choice = _sure_hint(state)
    if choice is None or state.turn is None:
        return stones_to_take(state)
    if choice.plot is None:
        return [Cue("hint_free", colour=choice.colour, shape=choice.shape)]
    cue = Cue("hint", state.turn.player, (choice.plot,), colour=choice.colour, shape=choice.shape)
    if state.bare and is_helping(state, state.turn.player):
        return [cue, replace(cue, name="hint_for")]
    return [cue, *(_where(cue, state) if with_place else [])]


def where_it_belongs(task: Task, state: State) -> list[Cue]:
    """For a stone that is on its plot, but not in its place. Empty if that place cannot be described."""
    house = state.house(task.plots[0])
    place = place_for(house, task.shape, on_plot=True) if is_well_seen(house) else None
    if place is None or place.stone is None or not is_plain(place.stone):
        return []
    return [Cue(f"belongs_{place.how}", task.player, task.plots, shape=task.shape, other=place.stone.kind)]


def correction(slip: Slipped, state: State, again: bool) -> list[Cue]:
    """The child, the stone to put back, and what to take in its place."""
    child = roller(state) if roller(state) == state.house(slip.plot).owner else 0
    cue = Cue("slip_again" if again else "slip", child, (slip.plot,), colour=slip.colour, shape=slip.shape)
    choice, known = _sure_hint(state), _knows_what_fits(state)
    colours = colours_to_take(state) if known else ()
    if not child:
        return [cue]
    if slip.reason == "too_many":
        return [cue, Cue("enough_stones", child)]
    if choice and choice.plot and (again or slip.reason == "shape" or not colours):
        return [cue, Cue("instead_stone", child, (choice.plot,), colour=choice.colour, shape=choice.shape)]
    if colours := colours if known else _colours_whatever_fits(state):
        return [cue, Cue("instead_colour", child, dice=colours[:1])]
    return [cue, *[Cue("other_shape", child, (slip.plot,), shape=slip.shape)] * (slip.reason == "shape")]


def lapses(state: State) -> list[Cue]:
    """Why dice give no stone. A child who has nothing left to build needs no reason."""
    turn, lapsed = state.turn, lapsed_dice(state)
    if turn is None or not lapsed or (state.exact and not built_on_by(state, turn.player)):
        return []
    if not _knows_what_fits(state):
        lapsed = {top: why for top, why in lapsed.items() if why == "gone" and top in BUILDING_COLOURS}
    elif not usable_dice(state) and not turn.taken and (len(lapsed) > 1 or "white" in lapsed):
        return [Cue("nothing_fits", turn.player, dice=tuple(lapsed))]
    return [Cue(f"colour_{why}", turn.player, colour=top) for top, why in lapsed.items() if top in BUILDING_COLOURS]


def _knows_what_fits(state: State) -> bool:
    if state.turn is None or "side" in state.unknown:
        return False
    houses = built_on_by(state, state.turn.player)
    sure = bool(roller(state)) and knows_needs_of(state, state.turn.player) and all(map(is_well_seen, houses))
    return not state.exact or not state.sees_plots or sure


def _colours_whatever_fits(state: State) -> tuple[str, ...]:
    return colours_to_take(replace(state, setup=replace(state.setup, side="free")))


def _sure_hint(state: State) -> Choice | None:
    return hint(state) if _knows_what_fits(state) else None


def _where(cue: Cue, state: State) -> list[Cue]:
    place = place_for(state.house(cue.plots[0]), cue.shape)
    if place is None or (place.stone and not is_plain(place.stone)):
        return []
    cues = [replace(cue, name=f"goes_{place.how}", other=place.stone.kind if place.stone else cue.other)]
    upright = place.how != "later" and cue.shape == "brick" and place.piece.h > place.piece.w
    return cues + [replace(cue, name="goes_upright")] * upright
