"""The lesson that needs no parent: a card is kept once its drawing and the house beside it agree."""

from dataclasses import replace

from companion.rules.box import PLOT_COUNT, Box, Card, unused_id
from companion.rules.houses import is_same_house
from companion.rules.sites import DRAWN
from companion.rules.state import State
from companion.storage.boxfile import has_default_deck

MOST_CARDS = 2 * PLOT_COUNT
"""Two decks, as a kindergarten may have."""


def built_cards(state: State) -> tuple[Card, ...]:
    """Those whose house stands, if the box lacks any of them."""
    cards = tuple(h.card for h in state.houses if h.card and h.finished and h.judgement.verdict == "complete")
    return cards if any(card.id == DRAWN for card in cards) else ()


def with_built_cards(box: Box, built: tuple[Card, ...]) -> Box:
    """A deck that a parent has taught stays as it is. The default one gives way."""
    if not built or (box.cards and not box.more_cards and not has_default_deck(box)):
        return box
    deck = list(box.cards if box.more_cards else ())
    for card in built:
        if len(deck) < MOST_CARDS and not any(is_same_house(known.stones, card.stones) for known in deck):
            deck.append(Card(unused_id(deck), card.stones))
    return replace(box, cards=tuple(deck), more_cards=True)
