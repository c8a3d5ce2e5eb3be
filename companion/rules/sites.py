"""Cards and houses on a bare table, where a plot is wherever a child lays a card or begins to build."""

from dataclasses import replace

from companion.rules.box import PLOT_COUNT, Card
from companion.rules.dealing import MOST_UNSEEN_STONES
from companion.rules.events import CardGiven
from companion.rules.facts import SheetsSeen, SiteGone, SiteSeen
from companion.rules.state import FIRST_CARDS, House, Outcome, State, dealt_afresh

DRAWN = "drawn"
"""The id of a card that nobody taught, and whose drawing was read."""


def sheets_seen(state: State, fact: SheetsSeen) -> Outcome:
    """Plots on sheets and plots on a bare table have only their numbers in common."""
    changed = replace(state, sheets=fact.names, bare=fact.bare)
    return changed if fact.bare == state.bare else dealt_afresh(changed), ()


def site_seen(state: State, fact: SiteSeen) -> Outcome:
    if not state.bare or not 1 <= fact.plot <= PLOT_COUNT or fact.owner not in (None, *state.dwarves):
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
    if not state.bare or not 1 <= fact.plot <= PLOT_COUNT:
        return state, ()
    return state.with_house(House(fact.plot, loose=state.house(fact.plot).loose)), ()


def with_cards(state: State) -> Outcome:
    """What a card pictures counts on the exact side only, and if its house was taught. Each is reported once."""
    events = []
    for house in state.houses if state.bare else ():
        card = house.pictured if state.exact else None
        if (binding := card if card and card.stones else None) != house.card:
            state = state.with_house(replace(house, card=binding))
        if card and card.id not in (DRAWN, *state.cards_reported):
            state = replace(state, cards_reported=(*state.cards_reported, card.id))
            events.append(CardGiven(house.owner, house.plot, card.id))
    return state, tuple(events)


def with_trust(state: State) -> State:
    """A child who takes a new card knows better than the camera that the houses before it are finished."""
    for house in state.houses if state.bare else ():
        if house.finished and not house.on_trust:
            continue
        lacking = (len(house.card.stones) - MOST_UNSEEN_STONES if house.card else 1) - len(house.stones + house.loose)
        trusted = state.exact and lacking <= 0 and house.denied_with is None and left_for_new_card(state, house)
        if trusted != house.on_trust:
            state = state.with_house(replace(house, finished=trusted, on_trust=trusted))
    return state


def left_for_new_card(state: State, house: House) -> bool:
    """True if its child has laid a card since, and that one is none of the first two."""
    own = [other for other in state.houses if house.owner and other.owner == house.owner]
    return any(
        new.has_card and new.since > house.since and sum(old.since < new.since for old in own) >= FIRST_CARDS
        for new in own
    )
