"""Who gets a shown card, and on which plot."""

from dataclasses import replace

from companion.rules.box import PLOT_COUNT
from companion.rules.events import CardGiven, CardTooEarly
from companion.rules.facts import CardLearned, CardShown
from companion.rules.state import House, Outcome, State


def card_learned(state: State, fact: CardLearned) -> Outcome:
    box = state.setup.box
    if box.card(fact.card.id) or not fact.card.stones:
        return state, ()
    box = replace(box, cards=(*box.cards, fact.card))
    return replace(state, setup=replace(state.setup, box=box)), ()


def card_shown(state: State, fact: CardShown) -> Outcome:
    card = next((card for card in state.pile if card.id in fact.fits), None)
    house = _plot_for(state, fact.plot)
    if not state.exact or card is None or house is None:
        return state, ()
    player = house.owner or next(iter(state.due_cards), None) or _probably_finished(state)
    if player is None:
        shown_before = any(other.card and other.card.id in fact.fits for other in state.houses)
        return state, () if shown_before else (CardTooEarly(),)
    due = list(state.due_cards)
    if player in due:
        due.remove(player)
    state = replace(state, due_cards=tuple(due)).with_house(replace(house, owner=player, card=card))
    return state, (CardGiven(player, house.plot, card.id),)


def with_cards_due(state: State) -> State:
    """Dwarves join the queue for a card as their last house gets finished, and leave it if it no longer is."""
    if not state.exact:
        return state
    due = [p for p in state.due_cards if p in state.dwarves and not (state.rolls and state.unfinished(p))]
    due += [p for p in state.dwarves if p not in due and not state.unfinished(p)]
    return replace(state, due_cards=tuple(due) if state.cards_left else ())


def _plot_for(state: State, laid_on: int | None) -> House | None:
    free = [house for house in state.houses if house.card is None]
    if laid_on is not None:
        return state.house(laid_on) if 1 <= laid_on <= PLOT_COUNT and state.house(laid_on) in free else None
    begun = [house for house in free if house.owner and house.stones]
    return next(iter(begun + free), None)


def _probably_finished(state: State) -> int | None:
    """A dwarf whose houses have all their stones. That child knows better than the camera that they are done."""
    for dwarf in state.dwarves:
        if all(house.card and len(house.stones) >= len(house.card.stones) for house in state.unfinished(dwarf)):
            return dwarf
    return None
