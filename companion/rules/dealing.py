"""Who gets a shown card, and on which plot."""

from dataclasses import replace

from companion.rules.box import PLOT_COUNT, Card
from companion.rules.events import CardGiven, CardMissing, CardTooEarly, DealRevised
from companion.rules.facts import CardDealt, CardLearned, CardShown, Redealt
from companion.rules.state import FIRST_CARDS, House, Outcome, State


def card_learned(state: State, fact: CardLearned) -> Outcome:
    box = state.setup.box
    if box.card(fact.card.id) or not fact.card.stones:
        return state, ()
    box = replace(box, cards=(*box.cards, fact.card))
    return replace(state, setup=replace(state.setup, box=box)), ()


def card_shown(state: State, fact: CardShown) -> Outcome:
    card = next((card for card in state.pile if card.id in fact.fits and card.stones), None)
    house = next((house for house in state.houses if house.card is None and fact.plot in (None, house.plot)), None)
    if not state.exact or card is None or house is None:
        return state, ()
    shower = fact.shown_by if fact.shown_by in state.due_cards else None
    if player := house.owner or shower or next(iter(state.due_cards), None):
        return card_dealt(state, CardDealt(card.id, player, house.plot, fact.plot is not None))
    shown_before = any(other.card and other.card.id in fact.fits for other in state.houses)
    return state, () if shown_before else (CardTooEarly(),)


def card_dealt(state: State, fact: CardDealt) -> Outcome:
    card = next((card for card in state.pile if card.id == fact.card), None)
    if not (state.exact and card and fact.player in state.dwarves and 1 <= fact.plot <= PLOT_COUNT):
        return state, ()
    house, due = state.house(fact.plot), list(state.due_cards)
    if fact.player in due:
        due.remove(fact.player)
    since = house.since if house.owner else state.rolls
    house = replace(_with_card(house, fact.player, card), card_laid=fact.laid, since=since)
    state = replace(state, due_cards=tuple(due), cards_reported=(*state.cards_reported, card.id))
    return state.with_house(house), (CardGiven(fact.player, fact.plot, card.id),)


def redealt(state: State, fact: Redealt) -> Outcome:
    """The stones stay where they are. What was a slip by the old deal is none any more."""
    before, box = state, state.setup.box
    for deal in fact.deals:
        card = box.card(deal.card) if deal.card else None
        known = 1 <= deal.plot <= PLOT_COUNT and (card or not deal.card)
        if not state.exact or not known or not (deal.owner in state.dwarves or (deal.owner is None and not card)):
            return before, ()
        house = _with_card(state.house(deal.plot), deal.owner, card)
        state = state.with_house(replace(house, slips=(), doubtful=False, begun_without_card=False))
    cards = [house.card.id for house in state.houses if house.card]
    if len(cards) > len(set(cards)):
        return before, ()
    pairs = list(zip(before.houses, state.houses, strict=True))
    untrue = tuple(old.plot for old, new in pairs if old.card and (old.card, old.owner) != (new.card, new.owner))
    missing = [CardMissing(new.plot) for old, new in pairs if old.card and new.card_missed and new.stones]
    state = replace(state, cards_reported=tuple(dict.fromkeys((*state.cards_reported, *cards))))
    return state, (DealRevised(untrue), *missing[:1]) if untrue else ()


def with_cards_due(state: State) -> State:
    """Dwarves join the queue for a card as their last house gets finished, and leave it if it no longer is."""
    if not state.exact:
        return state
    due = [p for p in state.due_cards if p in state.dwarves and not (state.rolls and state.unfinished(p))]
    due += [p for p in state.dwarves if p not in due and not state.unfinished(p)]
    if state.bare:  # the first two cards are not waited for
        due = [p for p in due if len(state.houses_of(p)) >= FIRST_CARDS]
    return replace(state, due_cards=tuple(due) if state.cards_left else ())


def _with_card(house: House, owner: int | None, card: Card | None) -> House:
    return replace(house, owner=owner, has_card=owner is not None, card=card, pictured=card)
