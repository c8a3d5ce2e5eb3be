"""What a resumed game expects on its table, and whether that has been tidied, while the game already goes on."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from companion.rules.facts import Fact, HouseSeen, SupplySeen
from companion.rules.history import History
from companion.rules.sites import DRAWN
from companion.rules.state import House, State
from companion.world.memory import Kinds, KnownHouse, Memory
from companion.world.observation import Observation

TIDIED_SHARE = 0.3
"""The table has been tidied if no more than this share of the game's stones can still be standing."""
FEWEST_STONES = 2
"""A single missing stone says nothing about the table."""
CHECK_S = 10.0
"""The check lasts this long after a plot is first seen, so an arm can move away. Later clearing is play."""
SHEETS_GONE_S = 20.0
"""A table that is read in full for this long with no sheet on it was packed away. Less may be the camera's light."""


def memory_of(history: History) -> Memory:
    saved = history.state
    blue = sum(kind.count for kind in saved.supply or () if kind.colour == "blue")
    in_pile = blue if saved.supply and saved.rolls else None
    houses, stones = tuple(map(_known, saved.houses)), _stock(history.facts) if saved.rolls else Kinds()
    return Memory(saved.bare, houses, saved.tower, saved.tower_box, in_pile, saved.supply_at, stones)


def _stock(facts: Iterable[Fact]) -> Kinds:
    """Supply and houses together, as they were most often counted. One count may lack a stone that was in a hand."""
    built, counts = dict[int, Kinds](), Counter[tuple[tuple[str, str], ...]]()
    for fact in facts:
        if isinstance(fact, HouseSeen):
            built[fact.plot] = Counter(stone.kind for stone in fact.stones)
        elif isinstance(fact, SupplySeen):
            loose = Counter({(kind.colour, kind.shape): kind.count for kind in fact.stock if kind.colour != "blue"})
            counts[tuple(sorted(sum(built.values(), loose).elements()))] += 1
    return Counter(max(counts, key=lambda kinds: (counts[kinds], len(kinds)), default=()))


def _known(house: House) -> KnownHouse:
    """A slip has most likely been taken back since, and counts only if it is seen again."""
    stones = list(house.stones)
    for slip in house.slips:
        if alike := [stone for stone in stones if stone.kind == (slip.colour, slip.shape)]:
            stones.remove(alike[-1])
    known, card = KnownHouse(house.plot, tuple(stones), house.where.corners if house.where else ()), house.pictured
    if card is None:
        return known
    return replace(known, drawn=card.stones) if card.id == DRAWN else replace(known, fits=(card.id,))


def still_stands(saved: State, seen: Observation) -> bool:
    """True if enough of the saved game's stones are seen standing to say that this is that game."""
    expected = saved.built.total() + saved.tower
    return expected >= FEWEST_STONES and _standing(seen) > TIDIED_SHARE * expected


def looks_tidied(saved: State, seen: Observation) -> bool:
    return saved.built.total() + saved.tower >= FEWEST_STONES and not still_stands(saved, seen)


def _standing(seen: Observation) -> int:
    return sum(len(view.stones) for view in seen.houses.values()) + (seen.tower.count if seen.tower else 0)


class TidyCheck:
    """A place that is not seen counts as standing as it did."""

    def __init__(self, saved: State) -> None:
        self._houses = {house.plot: len(house.stones) for house in saved.houses}
        self._tower = saved.tower if "kobold" in saved.sheets else 0
        self._expected = sum(self._houses.values()) + self._tower
        self._had_sheets = bool(saved.sheets)
        self._began: float | None = None
        self._bare_since: float | None = None

    def verdict(self, seen: Observation) -> bool | None:
        """True if the table has been tidied, False if not, and None while that is open."""
        if self._began is None and seen.houses:
            self._began = seen.t
        if self._expected < FEWEST_STONES or (self._began is not None and seen.t - self._began > CHECK_S):
            return False
        if self._packed_away(seen):
            return True
        standing = _standing(seen)
        hidden = sum(stones for plot, stones in self._houses.items() if plot not in seen.houses)
        hidden += 0 if seen.tower else self._tower
        if standing > TIDIED_SHARE * self._expected:
            return False
        return True if seen.houses and standing + hidden <= TIDIED_SHARE * self._expected else None

    def _packed_away(self, seen: Observation) -> bool:
        if not self._had_sheets or not seen.complete or seen.sheets or seen.houses:
            self._bare_since = None
        elif self._bare_since is None:
            self._bare_since = seen.t
        return self._bare_since is not None and seen.t - self._bare_since >= SHEETS_GONE_S

    def without_losses(self, seen: Observation) -> Observation:
        """Leaves out what has gone, which is no fall and no topple if the table turns out to have been tidied."""
        houses = {plot: view for plot, view in seen.houses.items() if view.stones or not self._houses.get(plot)}
        tower = seen.tower if seen.tower and seen.tower.count >= self._tower else None
        return replace(seen, houses=houses, tower=tower, supply=None)
