"""Cards and houses on a bare table, where a plot is wherever a child lays a card or begins to build."""

from dataclasses import replace

from companion.rules.box import PLOT_COUNT, Card
from companion.rules.events import CardGiven
from companion.rules.facts import SheetsSeen, SiteGone, SiteSeen
from companion.rules.state import House, Outcome, State, dealt_afresh

DRAWN = "drawn"
"""The id of a card that nobody taught, and whose drawing was read."""


def sheets_seen(state: State, fact: SheetsSeen) -> Outcome:
    """Plots on sheets and plots on a bare table have only their numbers in common."""
    changed = replace(state, sheets=fact.names, bare=fact.bare)
    return changed if fact.bare == state.bare else dealt_afresh(changed), ()


def site_seen(state: State, fact: SiteSeen) -> Outcome:
    if not 1 <= fact.plot <= PLOT_COUNT or fact.owner not in (None, *state.dwarves):
        return state, ()
    house = state.house(fact.plot)
    pictured = state.setup.box.card(fact.card) if fact.card else Card(DRAWN, fact.drawn) if fact.drawn else None
    if house.pictured and pictured != house.pictured:
        slips = tuple(slip for slip in house.slips if slip.reason != "shape")
        house = replace(house, slips=slips, finished=house.finished and bool(house.stones))
    since = house.since if house.where else state.rolls
    owner = house.owner if house.owner_told else fact.owner
    house = replace(house, where=fact.where, since=since, has_card=fact.has_card, pictured=pictured, owner=owner)
    return state.with_house(house), ()


def site_gone(state: State, fact: SiteGone) -> Outcome:
    """Its stones may still be built again for nothing."""
    if not 1 <= fact.plot <= PLOT_COUNT:
        return state, ()
    return state.with_house(House(fact.plot, loose=state.house(fact.plot).loose)), ()


def with_cards(state: State) -> Outcome:
    """What a card pictures counts on the exact side only, and if its house was taught. Each is reported once."""
    events = []
    for house in state.houses:
        card = house.pictured if state.exact else None
        if (binding := card if card and card.stones else None) != house.card:
            state = state.with_house(replace(house, card=binding))
        if card and card.id not in (DRAWN, *state.cards_reported):
            state = replace(state, cards_reported=(*state.cards_reported, card.id))
            events.append(CardGiven(house.owner, house.plot, card.id))
    return state, tuple(events)
