"""When a changed supply counts."""

from dataclasses import replace

from companion.rules.facts import SupplySeen
from companion.rules.state import State
from companion.world.observation import Observation

SUPPLY_HOLDS_S = 0.4
"""A stone is missed in one place a moment before it is seen in another."""
LASTING_S = 4.0
"""No child holds a stone for longer on its way to a house."""


def supply_changed(seen: Observation, state: State) -> SupplySeen | None:
    unchanged_s = seen.t - (seen.last_motion if seen.supply_changed_at is None else seen.supply_changed_at)
    if seen.supply is None or unchanged_s < SUPPLY_HOLDS_S:
        return None
    supply = SupplySeen(seen.supply, unchanged_s >= LASTING_S)
    # Whether it lasts matters only to the end of a game, and would otherwise just fill the journal.
    one_sort_left = len({kind.colour == "blue" for kind in supply.stock}) < 2
    news = supply.stock != state.supply or (one_sort_left and supply.lasting and not state.supply_lasting)
    return replace(supply, at=_places(seen)) if news else None


def _places(seen: Observation) -> tuple[tuple[int, int], ...]:
    loose = (thing for thing in seen.things if thing.kind == "stone" and not thing.place and thing.why != "tentative")
    boxes = (thing.box for thing in loose if not any(name.startswith("blue") for name, _ in thing.readings))
    return tuple(((x0 + x1) // 2, (y0 + y1) // 2) for x0, y0, x1, y1 in boxes)
