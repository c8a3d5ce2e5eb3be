"""The children's places at a bare table: each child's first two cards lie side by side, and play goes clockwise."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations

from companion.angles import turn_deg
from companion.referee.seats import BEARING_SPREAD_DEG, CLEAR_LEAD, LOOSELY_ALIKE, difference
from companion.rules.facts import Position
from companion.world.observation import Arm

SIDE_BY_SIDE_CUBES = 10.0
"""A child's two cards lie nearer to each other than this, middle to middle."""
OTHER_ARM_CUBES = 3.0
"""Two cards that unlike arms laid count as this much further apart."""
OWN_ARM_DEG = 40.0
"""An arm that laid a card from further round the table than this was a helper's."""
BEARING_ONLY = 0.4
"""In the spreads of `seats`: a place's bearing says less than an arm that was seen there."""
AT_PLACE = 1.3
"""In the same spreads: an arm that is less like a place is not from there."""


@dataclass(frozen=True)
class Place:
    plots: tuple[int, ...]
    bearing: float
    arms: tuple[Arm, ...]

    def unlike(self, arm: Arm) -> float:
        by_bearing = BEARING_ONLY + abs(turn_deg(self.bearing, arm.bearing)) / BEARING_SPREAD_DEG
        return min([by_bearing, *(difference(arm, own) for own in self.arms)])


def places_of(cards: Mapping[int, Position], laid_by: Mapping[int, Arm]) -> list[Place]:
    """Pairs the cards up, all at once: in a row of cards, the nearest one may be the neighbour's. Clockwise."""
    arms = {p: arm for p, arm in laid_by.items() if p in cards and _is_from(arm, cards[p])}

    def apart(one: int, other: int) -> float:
        two_children = one in arms and other in arms and difference(arms[one], arms[other]) > LOOSELY_ALIKE
        return abs(complex(*cards[one].spot) - complex(*cards[other].spot)) + OTHER_ARM_CUBES * two_children

    @cache
    def best(plots: tuple[int, ...]) -> tuple[float, tuple[tuple[int, ...], ...]]:
        if not plots:
            return 0.0, ()
        first, *others = plots
        ways = [(SIDE_BY_SIDE_CUBES / 2, (first,)), *((apart(first, other), (first, other)) for other in others)]
        rests = [(cost, group, best(tuple(p for p in others if p not in group))) for cost, group in ways]
        return min((cost + rest[0], (group, *rest[1])) for cost, group, rest in rests)

    places = []
    for group in best(tuple(sorted(cards)))[1]:
        first, last = cards[group[0]].bearing, cards[group[-1]].bearing
        bearing = (first + turn_deg(first, last) / 2) % 360
        places.append(Place(group, bearing, tuple(arms[plot] for plot in group if plot in arms)))
    return sorted(places, key=lambda place: place.bearing)


def taken(places: Sequence[Place]) -> list[Place]:
    """Those at which a child must sit. A lone card may be a stray, unless an arm laid it that has no other place."""
    pairs = [place for place in places if len(place.plots) > 1]
    found = list(pairs)
    for place in places:
        if place not in pairs and place.arms and all(other.unlike(place.arms[0]) > AT_PLACE for other in found):
            found.append(place)
    return [place for place in places if place in found]


def place_of(arm: Arm, places: Sequence[Place]) -> Place | None:
    ranked = sorted(places, key=lambda place: place.unlike(arm))
    best, second = (*(place.unlike(arm) for place in ranked), 9.0, 9.0)[:2]
    return ranked[0] if best < AT_PLACE and second - best > CLEAR_LEAD else None


def numbered(places: Sequence[Place], dwarves: Sequence[int], votes: Mapping[Place, Counter[int]]) -> dict[Place, int]:
    """The dwarf at each place, by the clockwise order that most votes speak for. It leaves out what they leave open."""
    ways = [
        dict(zip(places, (*some[start:], *some[:start]), strict=True))
        for some in combinations(dwarves, len(places))
        for start in range(len(some))
    ]
    support = [sum(votes[place][dwarf] for place, dwarf in way.items()) for way in ways]
    best = [way for way, total in zip(ways, support, strict=True) if total == max(support)]
    return {place: best[0][place] for place in places if len({way[place] for way in best}) == 1}


def _is_from(arm: Arm, card: Position) -> bool:
    return abs(turn_deg(arm.bearing, card.bearing)) < OWN_ARM_DEG
