"""Gives the sites of a bare table the game's own plot numbers.

The world model numbers sites as they arise, and anew after a restart. A game must know its houses again.
"""

from collections import Counter
from dataclasses import replace
from math import dist, inf

from companion.referee.conclusions import HOUSE_WITHOUT_CARD_STONES
from companion.rules.box import PLOT_COUNT
from companion.rules.state import House, State
from companion.world.observation import HouseView, Observation, Site

SAME_SITE_CUBES = 2.5
SAME_SITE_PX = 60
"""Cards lie further apart than either. A new pose of the camera shifts the first, and a knock the second."""
SAME_STONES_SHARE = 0.75
GONE_AFTER_S = 3.0
"""A card that is only picked up for a look is back by then."""
NEVER_SEEN_AFTER_S = 60.0
"""A child may lean over a resumed game's house for long, but not for this long."""
_CLEARED = HouseView((), 0.0)


class PlotNumbers:
    def __init__(self) -> None:
        self._plots: dict[int, int] = {}
        """The game's plot for each of the world model's numbers."""
        self._vanished: dict[int, float] = {}
        self._complete_since = inf

    def renumbered(self, seen: Observation, state: State) -> Observation:
        """A site that has vanished is a plot with no stones."""
        sites = {n: site for n, site in (seen.sites or {}).items() if not self._is_moved_card(n, site, seen, state)}
        if len(sites) > PLOT_COUNT:
            sites = {n: sites[n] for n in sorted(sites, key=lambda n: self._worth(n, sites[n], seen))[-PLOT_COUNT:]}
        if not seen.complete and self._complete_since < inf:
            self._plots, self._vanished, self._complete_since = {}, {}, inf
        elif seen.complete:
            self._complete_since = min(self._complete_since, seen.t)
        for number in self._plots.keys() - sites.keys():
            gave_way = number in (seen.sites or {})
            self._vanished[self._plots.pop(number)] = seen.t - GONE_AFTER_S * gave_way
        if new := {number: site for number, site in sites.items() if number not in self._plots}:
            self._know_again(new, seen, state)
            self._give_out([number for number in new if number not in self._plots], state)
        plots = self._plots
        if seen.t - self._complete_since > NEVER_SEEN_AFTER_S:
            self._vanished = {house.plot: seen.t for house in state.houses} | self._vanished
        self._vanished = {p: t for p, t in self._vanished.items() if state.house(p).where and p not in plots.values()}
        houses = {plots[number]: view for number, view in seen.houses.items() if number in plots}
        return replace(
            seen,
            sites={plot: sites[number] for number, plot in plots.items()},
            houses=dict.fromkeys(self._vanished, _CLEARED) | houses,
            covered=tuple(plots[number] for number in seen.covered if number in plots),
            edge_on=tuple(plots[number] for number in seen.edge_on if number in plots),
        )

    def gone(self, t: float, state: State) -> list[int]:
        """The plots to forget. A finished house stays finished, in case it is built again."""
        houses = [state.house(plot) for plot, since in self._vanished.items() if t - since >= GONE_AFTER_S]
        return [h.plot for h in houses if h.where and not h.stones and (h.on_trust or not h.finished)]

    def _worth(self, number: int, site: Site, seen: Observation) -> tuple[bool, ...]:
        """Where there are more sites than plots, a lid or a stray stone gives way to a card, and that to a building."""
        view = seen.houses.get(number, _CLEARED)
        built = len(view.stones) + (site.has_card and view.arrived_at > 0) >= HOUSE_WITHOUT_CARD_STONES
        return bool(site.fits or site.drawn), built, site.laid, site.has_card, number in self._plots

    def _is_moved_card(self, number: int, site: Site, seen: Observation, state: State) -> bool:
        """A card that was laid aside from its house begins no second one."""
        if len(site.fits) != 1 or (number in seen.houses and seen.houses[number].stones):
            return False
        others = [(n, state.house(plot)) for n, plot in self._plots.items() if n != number and n in (seen.sites or {})]
        return any(
            house.stones and house.pictured and house.pictured.id in site.fits and not (seen.sites or {})[n].has_card
            for n, house in others
        )

    def _know_again(self, new: dict[int, Site], seen: Observation, state: State) -> None:
        lost = [house for house in state.houses if house.where and house.plot not in self._plots.values()]
        pairs = [(_unlike(site, seen.houses.get(n), house), n, house.plot) for n, site in new.items() for house in lost]
        for unlike, number, plot in sorted(pairs):
            if unlike < inf and number not in self._plots and plot not in self._plots.values():
                self._plots[number] = plot

    def _give_out(self, numbers: list[int], state: State) -> None:
        for number in numbers:
            free = [house.plot for house in state.houses if not house.where and house.plot not in self._plots.values()]
            if free:
                self._plots[number] = number if number in free else free[0]


def is_site_of(site: Site, house: House) -> bool:
    """True if the site is where the house is, and shows no other card."""
    other_card = site.fits and house.pictured and house.pictured.id not in site.fits
    return _apart(site, house) < 1 and not other_card


def _apart(site: Site, house: House) -> float:
    assert house.where
    on_table, in_frame = abs(site.spot - complex(*house.where.spot)), dist(site.at, house.where.at)
    return min(on_table / SAME_SITE_CUBES, in_frame / SAME_SITE_PX)


def _unlike(site: Site, view: HouseView | None, house: House) -> float:
    """Lowest for the same card, then for the same place, then for the same stones. Infinite for another house."""
    if site.fits and house.pictured:
        return 0.0 if house.pictured.id in site.fits else inf
    if (apart := _apart(site, house)) < 1:
        return 1 + apart
    now, before = (Counter(stone.kind for stone in stones) for stones in (view.stones if view else (), house.stones))
    shared = (now & before).total() / max(now.total(), before.total(), 1)
    return 3 - shared if shared >= SAME_STONES_SHARE else inf
