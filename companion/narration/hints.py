"""Help that names things: the stones of a roll, where one goes, what to take for a slip, and why a die lapses."""

from dataclasses import replace

from companion.narration.certainty import is_plain, is_well_seen, knows_supply, roller
from companion.narration.phrasebook import Cue
from companion.rules.advice import Place, colours_to_take, lapsed_dice, place_for
from companion.rules.box import BUILDING_COLOURS, Piece
from companion.rules.events import Slipped
from companion.rules.houses import Stone, rests_on
from companion.rules.state import House, Kind, State
from companion.rules.supply import Choice, built_on_by, hint, is_helping, knows_needs_of, usable_dice
from companion.rules.tasks import Task

CENTRED = 0.25
"""In cube edges: how far two middles may be apart for a stone to stand in the middle of another."""


def stones_to_take(state: State) -> list[Cue]:
    """The roll's colours, less those that lapse."""
    colours = colours_to_take(state) if _knows_what_fits(state) else _colours_whatever_fits(state)
    white = [Cue("take_white_too" if colours else "take_white", roller(state))] * ("white" in usable_dice(state))
    return [take(colours, roller(state))] * bool(colours) + white


def take(colours: tuple[str, ...], child: int) -> Cue:
    kinds = len(set(colours))
    name = "take_colour" if kinds == 1 else "take_colours" if kinds == len(colours) else "take_two_colours"
    return Cue(name, child, dice=colours)


def which_stone(state: State, with_place: bool) -> list[Cue]:
    """One stone that the roll allows and the supply has. Failing that, the colours."""
    choice = _sure_hint(state)
    if choice is None or state.turn is None:
        return stones_to_take(state)
    if choice.plot is None:
        return [Cue("hint_free", roller(state), colour=choice.colour, shape=choice.shape)]
    cue = Cue("hint", roller(state), (choice.plot,), colour=choice.colour, shape=choice.shape)
    if is_helping(state, state.turn.player):
        return [replace(cue, name="hint_for")]
    place = place_for(state.house(choice.plot), choice.shape) if with_place else None
    return [cue, *(_goes(cue, place) if place else [])]


def what_is_left(state: State) -> list[Cue]:
    """What the other dice give when one lapses."""
    return which_stone(state, with_place=False) if len(usable_dice(state)) == 1 else stones_to_take(state)


def where_it_belongs(task: Task, state: State) -> list[Cue]:
    """For a house with stones in the wrong places: the one to move first, and where to."""
    house, child = state.house(task.plots[0]), roller(state)
    if not child or not is_well_seen(house):
        return []
    judgement = house.judgement

    def move(index: int) -> Cue:
        colour, shape = _called(house.stones[index])
        return Cue("move_stone", child, task.plots, colour=colour, shape=shape)

    if judgement.unneeded:
        return [replace(cue := move(judgement.unneeded[0]), name="slip_again"), replace(cue, name="why_shape")]
    places = [(i, _place_of(house, house.stones[i])) for i in (*judgement.misplaced, *judgement.waiting)]
    if not places:
        return []
    index, place = min(places, key=lambda each: each[1].how == "later")
    cue, piece = move(index), house.stones[index].piece
    if place.how == "on" and place.stone and rests_on(piece, place.stone.piece) and _lies_alike(piece, place.piece):
        return [cue, replace(cue, name=_shift(house, piece, place))]
    return [cue, *_goes(cue, place, piece)]


def correction(slip: Slipped, state: State, again: bool) -> list[Cue]:
    """The child, the stone to put back, why, and what to take in its place."""
    owner = state.house(slip.plot).owner or 0
    cue = Cue("slip_again" if again else "slip", owner, (slip.plot,), colour=slip.colour, shape=slip.shape)
    if state.turn is None or roller(state) != owner:
        return [cue, replace(cue, name="why_shape" if slip.reason == "shape" else "why_no_die")]
    if slip.reason == "too_many":
        return [cue, replace(cue, name="why_enough")]
    why = "why_shape" if slip.reason == "shape" else "why_used" if slip.colour in state.turn.dice else "why_colour"
    cues, choice, known = [cue, replace(cue, name=why)], _sure_hint(state), _knows_what_fits(state)
    colours = colours_to_take(state) if known else _colours_whatever_fits(state)
    if choice and choice.plot and (again or slip.reason == "shape" or not colours):
        return [*cues, Cue("instead_stone", owner, (choice.plot,), colour=choice.colour, shape=choice.shape)]
    return cues + [Cue("instead_colour", owner, dice=colours[:1])] * bool(colours)


def lapses(state: State) -> list[Cue]:
    """Why dice give no stone. A child who has nothing left to build needs no reason."""
    turn = state.turn
    if turn is None or (state.exact and not built_on_by(state, turn.player)) or not knows_supply(state):
        return []
    lapsed = {top: why for top, why in lapsed_dice(state).items() if why == "gone" or _knows_what_fits(state)}
    return [Cue(f"colour_{why}", turn.player, colour=top) for top, why in lapsed.items() if top in BUILDING_COLOURS]


def nothing_fits(state: State) -> list[Cue]:
    """For a roll whose dice all lapse."""
    turn = state.turn
    if turn is None or turn.taken or usable_dice(state) or "unsure" in turn.dice or not lapses(state):
        return []
    return [Cue("nothing_fits", roller(state), dice=turn.unused)] * _knows_what_fits(state)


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


def _called(stone: Stone) -> Kind:
    """With no colour if that is in doubt."""
    return stone.colour if is_plain(stone) else "", stone.piece.shape


def _place_of(house: House, stone: Stone) -> Place:
    """A place that touches no standing stone is on the ground."""
    shape = stone.piece.shape
    piece = next(piece for piece in house.judgement.missing if piece.shape == shape)
    return place_for(house, shape, on_plot=True) or Place("first", piece)


def _goes(cue: Cue, place: Place, now: Piece | None = None) -> list[Cue]:
    """`now` is how the stone lies, if it is in the house already."""
    cues = [replace(cue, name=f"goes_{place.how}", other=_called(place.stone) if place.stone else cue.other)]
    upright = place.piece.h > place.piece.w
    if place.how != "later" and cue.shape == "brick" and (upright or (now and not _lies_alike(now, place.piece))):
        cues.append(replace(cue, name="goes_upright" if upright else "goes_flat"))
    return cues


def _lies_alike(one: Piece, other: Piece) -> bool:
    return (one.h > one.w) == (other.h > other.w)


def _shift(house: House, piece: Piece, place: Place) -> str:
    """For a stone that is on the right stone, but out of line."""
    assert house.card and place.stone
    below = [other for other in house.card.stones if rests_on(place.piece, other)]
    if abs(_middle([place.piece]) - _middle(below)) < CENTRED:
        return "goes_middle"
    return "goes_edge" if abs(_middle([piece]) - _middle([place.stone.piece])) < CENTRED else "goes_across"


def _middle(pieces: list[Piece]) -> float:
    return (min(piece.x for piece in pieces) + max(piece.x + piece.w for piece in pieces)) / 2
