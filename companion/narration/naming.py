"""What the voice calls a child and a house."""

from collections.abc import Sequence
from dataclasses import replace

from companion.narration.certainty import is_plain, roller
from companion.narration.phrasebook import Cue
from companion.rules.state import House, Kind, State


def uses_animals(state: State) -> bool:
    """Children with no name are told an animal's before a game on sheets, where it is known how many they are."""
    return bool(state.sheets) and not state.bare and not state.setup.auto


def known_owner(house: House) -> int:
    """The child who has been seen to build it; 0 if the voice had better name nobody."""
    return house.owner if house.owner and house.owner in house.built_by else 0


def telling_stone(house: House, among: Sequence[House]) -> Kind | None:
    """The highest stone that is plain to see and that none of those other houses has."""
    elsewhere = {stone.kind for other in among if other.plot != house.plot for stone in other.stones}
    plain = [s for s in house.stones if is_plain(s) and s.kind not in elsewhere]
    return max(plain, key=lambda stone: stone.piece.y).kind if plain else None


def about_house(cue: Cue, state: State, names: Sequence[str]) -> Cue:
    """Adds what tells the cue's house from the others on a bare table."""
    if not state.bare:
        return cue
    house = state.house(cue.plots[0])
    owner = known_owner(house)
    if cue.name in ("house_done", "house_safe") and owner != roller(state):
        owner = 0  # Either a helper has finished it, or the owner is mistaken.
    among = state.houses_of(owner) if owner and names[owner - 1] else state.houses
    return replace(cue, owner=owner, mark=telling_stone(house, among))
