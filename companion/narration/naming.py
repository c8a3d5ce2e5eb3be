"""What the voice calls a child and a house, at the moment of speaking."""

from collections.abc import Sequence
from dataclasses import replace

from companion.narration.builders import Builders
from companion.narration.certainty import is_plain, roller
from companion.narration.phrasebook import Cue
from companion.narration.story import PRAISE
from companion.rules.state import House, Kind, State

_BY_HOUSE = ("slip", "slip_again", "toppled", "tour_house", "tour_builder", "thanks_kobold", "kobold_child_wins")
"""The child of these is known from the table, though whose turn it is may not be."""


def addressed(cue: Cue, state: State, names: Sequence[str], builders: Builders, knows_turn: bool) -> Cue:
    """The cue with a child whom it is safe to name, and with what tells its house from the others."""
    last = roller(state) if knows_turn else 0
    if not knows_turn and cue.name not in _BY_HOUSE:
        cue = replace(cue, player=0)
    is_named = bool(cue.player and names[cue.player - 1])
    if cue.name in ("roll_begins", "roll_again") and not is_named and not state.rolls:
        return Cue("youngest_begins")
    if cue.name == "roll" and not is_named and last:
        return Cue("after_kobold") if last == state.kobold else Cue("pass_on", last)
    house = state.house(cue.plots[0])
    owner = builders.of(house, state)
    owner = owner if owner and names[owner - 1] else 0
    if cue.name == "hint_for" and owner:
        cue = replace(cue, name="hint_give")
    mark = telling_stone(house, state.houses_of(owner) if owner else state.houses)
    if owner and cue.name in PRAISE and sum(other.finished for other in state.houses) > 1:
        mark = None  # the children know by now that it is the house just built
    return replace(cue, player=owner if cue.name in PRAISE else cue.player, owner=owner, mark=mark)


def telling_stone(house: House, among: Sequence[House]) -> Kind | None:
    """The highest stone that is plain to see and that none of those other houses has."""
    elsewhere = {stone.kind for other in among if other.plot != house.plot for stone in other.stones}
    plain = [s for s in house.stones if is_plain(s) and s.kind not in elsewhere]
    return max(plain, key=lambda stone: stone.piece.y).kind if plain else None
