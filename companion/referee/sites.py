"""Turns the sites of a bare table into facts, and owns up to what cannot be seen there."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from math import dist

from companion.referee.company import Company
from companion.referee.conclusions import HOUSE_WITHOUT_CARD_STONES
from companion.rules.box import PLOT_COUNT, Card, Piece
from companion.rules.facts import Position, SideFound, SiteSeen
from companion.rules.houses import judge
from companion.rules.sites import DRAWN
from companion.rules.state import FIRST_CARDS, House, State
from companion.world.observation import Notice, Observation, Site

MOVED_CUBES = 1.0
MOVED_PX = 15
"""A site that seems to have moved by less is only measured another way."""
OWN_UP_AFTER_S = 8.0
"""In plain sight. Until then the next look may well make it out."""


class SiteJudge:
    def __init__(self, company: Company) -> None:
        self._company = company
        self._troubles: dict[Notice, float] = {}

    def update(self, seen: Observation, state: Callable[[], State]) -> Iterator[SiteSeen]:
        for plot, site in (seen.sites or {}).items():
            house = state().house(plot)
            stones = seen.houses[plot].stones if plot in seen.houses else house.stones
            # What has fallen or been cleared is reported where it stood.
            where = house.where if house.where and len(stones) < len(house.stones) else _position(site, house)
            fact = replace(_as_known(house, where), has_card=house.has_card or site.has_card)
            if house.where is not where or fact != _as_known(house, where):
                yield fact
                if fact.has_card and not house.has_card:
                    self._company.card_laid(state().house(plot), site, state())

    def recognised(self, seen: Observation, state: Callable[[], State]) -> Iterator[SiteSeen]:
        """Comes after the owners, so that a card is reported with its child. All cards lie the same side up, so a
        drawing counts only where most show one: a toadstool may be read as a house."""
        fantasy, houses = _sides_up(seen, state())
        outvoted = "side" not in state().told and state().setup.auto and fantasy >= max(houses, 1)
        for plot, site in (seen.sites or {}).items():
            if where := state().house(plot).where:
                known = _as_known(state().house(plot), where)
                fact = _with_card(known, site, state())
                if (fact := replace(fact, drawn=()) if outvoted else fact) != known:
                    yield fact

    def side(self, seen: Observation, state: State) -> Iterator[SideFound]:
        undecided = "side" in state.unknown or (state.exact and state.setup.auto and "side" not in state.told)
        fantasy, houses = _sides_up(seen, state)
        if undecided and fantasy > max(FIRST_CARDS, houses) and not any(house.pictured for house in state.houses):
            yield SideFound("free")

    def reassigned(self, state: State) -> list[SiteSeen]:
        owners = {house.plot: self._company.owner(house, state) for house in state.houses if house.where}
        return [
            replace(_as_known(house, house.where), owner=owners[house.plot])
            for house in state.houses
            if house.where and owners[house.plot] != house.owner
        ]

    def troubles(self, seen: Observation, state: State) -> list[Notice]:
        """What has kept a house from being judged for a while."""
        sites = seen.sites if seen.sites and state.exact and state.rolls else {}
        now = [_trouble(state.house(plot), site, plot in seen.edge_on) for plot, site in sites.items()]
        self._troubles = {n: self._troubles.get(n, seen.t) for n in now if n and n.plot not in seen.covered}
        due = [notice for notice, since in self._troubles.items() if seen.t - since >= OWN_UP_AFTER_S]
        self._troubles |= dict.fromkeys(due, float("inf"))
        return due


def _sides_up(seen: Observation, state: State) -> tuple[int, int]:
    """How many of the children's cards show a fantasy picture, and how many a house. The pile and the box's lid are
    nobody's, and show a fantasy picture on either side."""
    cards = [site for plot, site in (seen.sites or {}).items() if site.laid or state.house(plot).owner]
    return sum(site.fantasy for site in cards), sum(bool(site.fits or site.drawn) for site in cards)


def _as_known(house: House, where: Position) -> SiteSeen:
    fact, card = SiteSeen(house.plot, where, house.owner, house.has_card), house.pictured
    return (
        fact if card is None else replace(fact, drawn=card.stones) if card.id == DRAWN else replace(fact, card=card.id)
    )


def _position(site: Site, house: House) -> Position:
    old = house.where
    if (
        old
        and bool(old.corners) >= bool(site.corners)
        and abs(site.spot - complex(*old.spot)) < MOVED_CUBES
        and dist(site.at, old.at) < MOVED_PX
    ):
        return old
    spot = round(float(site.spot.real), 1), round(float(site.spot.imag), 1)
    return Position((int(site.at[0]), int(site.at[1])), spot, round(float(site.bearing), 1), site.corners)


def _with_card(fact: SiteSeen, site: Site, state: State) -> SiteSeen:
    """A card that is covered or taken away stays what it was."""
    if not (fact.card or site.fits or site.drawn) and (last := _last_card(site, state.house(fact.plot), state)):
        return replace(fact, card=last.id)
    if not (fact.card or fact.drawn) and (built := _as_built(site.maybe_drawn, state.house(fact.plot))):
        return replace(fact, drawn=built)
    if fact.card in site.fits or (not site.fits and (fact.card or not site.drawn)):
        return fact
    if not site.fits:
        return replace(fact, drawn=site.drawn)
    card = _one_of([card for card in state.setup.box.cards if card.id in site.fits], state.house(fact.plot), state)
    return replace(fact, card=card.id if card else None, drawn=())


def _as_built(readings: Sequence[tuple[Piece, ...]], house: House) -> tuple[Piece, ...]:
    """The house settles what its card's drawing leaves open, once it is one of the readings and can become no other."""
    verdicts = {reading: judge(Card(DRAWN, reading), house.stones).verdict for reading in readings}
    open_ones = [reading for reading, verdict in verdicts.items() if verdict != "wrong"]
    return open_ones[0] if open_ones and all(verdicts[one] == "complete" for one in open_ones) else ()


def _last_card(site: Site, house: House, state: State) -> Card | None:
    """When all others of a taught deck lie elsewhere, a card that a child has laid need not be made out."""
    left = [card for card in state.setup.box.cards if all(other.pictured != card for other in state.houses)]
    whole_deck = len(state.setup.box.cards) == PLOT_COUNT
    return left[0] if whole_deck and len(left) == 1 and left[0].photo and site.laid and house.owner else None


def _one_of(alike: list[Card], house: House, state: State) -> Card | None:
    """Cards that look alike are told apart by those that lie elsewhere, and then by what is built."""
    elsewhere = [other.pictured for other in state.houses if other.plot != house.plot]
    cards = [card for card in alike if card not in elsewhere] or alike
    if len({card.stones for card in cards}) == 1:
        return cards[0]
    verdicts = [(judge(card, house.stones).verdict, card) for card in cards]
    fitting = [(verdict, card) for verdict, card in verdicts if verdict != "wrong"]
    return fitting[0][1] if fitting and all(verdict == "complete" for verdict, _ in fitting) else None


def _trouble(house: House, site: Site, edge_on: bool) -> Notice | None:
    if house.finished or not house.stones or (len(house.stones) == 1 and house.owner not in house.built_by):
        return None
    if house.card:
        all_there = len(house.stones) >= len(house.card.stones)
        return Notice("house_unclear", house.plot) if all_there and (house.unjudged or edge_on) else None
    if site.maybe_drawn:
        return None
    if house.has_card:
        return Notice("cards_alike" if site.fits and not house.pictured else "card_unknown", house.plot)
    return Notice("card_unseen", house.plot) if len(house.stones) >= HOUSE_WITHOUT_CARD_STONES else None
