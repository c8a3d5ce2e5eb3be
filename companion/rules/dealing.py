"""Who gets a shown card, and on which plot."""

from dataclasses import replace

from companion.rules.box import PLOT_COUNT, Card
from companion.rules.events import CardGiven, CardMissing, CardTooEarly, DealRevised
from companion.rules.facts import CardLearned, CardShown, Redealt
from companion.rules.houses import judge
from companion.rules.state import FIRST_CARDS, House, Outcome, State

WHOLE_HOUSE_STONES = 3
"""A house with no card may be finished with this many stones: most cards have no fewer."""
TELLING_STONES = 2
"""One stone fits most cards. It takes this many to claim a card that another child is waiting for."""
MOST_UNSEEN_STONES = 1
"""A child who shows a new card is believed, though the camera lacks this many stones of their houses."""


def card_learned(state: State, fact: CardLearned) -> Outcome:
    box = state.setup.box
    if box.card(fact.card.id) or not fact.card.stones:
        return state, ()
    box = replace(box, cards=(*box.cards, fact.card))
    return replace(state, setup=replace(state.setup, box=box)), ()


def card_shown(state: State, fact: CardShown) -> Outcome:
    card = next((card for card in state.pile if card.id in fact.fits and card.stones), None)
    if not state.exact or card is None:
        return state, ()
    shower = fact.shown_by if fact.shown_by in state.dwarves else None
    house = _plot_for(state, fact.plot)
    if shower in state.due_cards and house and house.stones and house.owner not in (None, shower):
        fact = replace(fact, plot=None)
    if fact.plot is None and (shower or any(other.card_missed for other in state.houses)):
        house, player = _by_shower_and_shape(state, card, shower)
    else:
        due_shower = shower if shower in state.due_cards else None
        player = (house and house.owner) or due_shower or _next_in_line(state)
    if house is None:
        return state, ()
    if player is None:
        shown_before = any(other.card and other.card.id in fact.fits for other in state.houses)
        return state, () if shown_before else (CardTooEarly(),)
    due = list(state.due_cards)
    if player in due:
        due.remove(player)
    if house.owner is None and (shower or any(other.card_missed for other in state.houses)):
        state = _left_behind(state, player)
    house = replace(house, owner=player, card=card, card_laid=fact.plot is not None, card_missed=False)
    return replace(state, due_cards=tuple(due)).with_house(house), (CardGiven(player, house.plot, card.id),)


def redealt(state: State, fact: Redealt) -> Outcome:
    """The stones stay where they are. What was a slip by the old deal is none any more."""
    before, box = state, state.setup.box
    for deal in fact.deals:
        card = box.card(deal.card) if deal.card else None
        known = 1 <= deal.plot <= PLOT_COUNT and (card or not deal.card)
        if not state.exact or not known or not (deal.owner in state.dwarves or (deal.owner is None and not card)):
            return before, ()
        house = replace(state.house(deal.plot), owner=deal.owner, card=card, slips=(), doubtful=False)
        missed = bool(deal.owner) and card is None
        state = state.with_house(replace(house, card_missed=missed, begun_without_card=False))
    cards = [house.card.id for house in state.houses if house.card]
    if len(cards) > len(set(cards)):
        return before, ()
    pairs = list(zip(before.houses, state.houses, strict=True))
    untrue = tuple(old.plot for old, new in pairs if old.card and (old.card, old.owner) != (new.card, new.owner))
    missing = [CardMissing(new.plot) for old, new in pairs if old.card and new.card_missed and new.stones]
    return state, (DealRevised(untrue), *missing[:1]) if untrue else ()


def could_be(card: Card, house: House) -> bool:
    """True if the card has a place for each of the house's stones."""
    return not judge(card, house.stones).unneeded


def may_have_finished(state: State, player: int) -> bool:
    """True if this child has just rolled for all that their houses lack, so that a hand may hide the rest."""
    turn, houses = state.turn, state.unfinished(player)
    lacking = sum(max(len(house.card.stones) - len(house.stones), 0) for house in houses if house.card)
    return turn is not None and turn.player == player and lacking <= min(len(turn.unused), MOST_UNSEEN_STONES)


def with_cards_due(state: State) -> State:
    """Dwarves join the queue for a card as their last house gets finished, and leave it if it no longer is."""
    if not state.exact:
        return state
    due = [p for p in state.due_cards if p in state.dwarves and not (state.rolls and state.unfinished(p))]
    due += [p for p in state.dwarves if p not in due and not state.unfinished(p)]
    if state.bare:  # the first two cards are not waited for
        due = [p for p in due if len(state.houses_of(p)) >= FIRST_CARDS]
    return replace(state, due_cards=tuple(due) if state.cards_left else ())


def _plot_for(state: State, laid_on: int | None) -> House | None:
    free = [house for house in state.houses if house.card is None]
    if laid_on is not None:
        return state.house(laid_on) if 1 <= laid_on <= PLOT_COUNT and state.house(laid_on) in free else None
    begun = [house for house in free if house.owner and house.stones]
    return next(iter(begun + free), None)


def _by_shower_and_shape(state: State, card: Card, shower: int | None) -> tuple[House | None, int | None]:
    """The plot and the child for a card, where its shower is known or another card was missed."""
    if shower in state.due_cards:
        return _fresh_plot(state, shower), shower
    cardless = [house for house in state.houses if house.owner and house.card is None and not house.finished]
    own = [house for house in cardless if house.owner == shower]
    waiting, cardless = () if own else state.due_cards, own or cardless
    fitting = [h for h in cardless if len(h.stones) >= (TELLING_STONES if waiting else 1) and could_be(card, h)]
    if fitting:
        house = max(fitting, key=lambda h: (judge(card, h.stones).verdict != "wrong", len(h.stones)))
        return house, house.owner
    if waiting:
        return _fresh_plot(state, waiting[0]), waiting[0]
    if small := [house for house in cardless if len(house.stones) < WHOLE_HOUSE_STONES]:
        house = min(small, key=lambda house: len(house.stones))
        return house, house.owner
    finished_unseen = shower is not None and may_have_finished(state, shower)
    player = (
        shower
        if own or finished_unseen
        else _probably_finished(state) or next((house.owner for house in cardless), None)
    )
    return _fresh_plot(state, player), player


def _fresh_plot(state: State, player: int | None) -> House | None:
    """The lowest free plot; but children deal the first plots among themselves, two each, and keep to that."""
    free = [house for house in state.houses if house.card is None and house.owner is None]
    first = dict(enumerate(state.opening or state.two_each, start=1))
    return min(free, key=lambda house: (first.get(house.plot) != player, bool(house.stones)), default=None)


def _left_behind(state: State, player: int) -> State:
    """A child who takes a new card has finished the house whose card was never seen."""
    for house in state.unfinished(player):
        if house.card is None and len(house.stones) >= WHOLE_HOUSE_STONES:
            state = state.with_house(replace(house, finished=True, card_missed=True, slips=()))
    return state


def _next_in_line(state: State) -> int | None:
    return next(iter(state.due_cards), None) or _probably_finished(state)


def _probably_finished(state: State) -> int | None:
    """A dwarf whose houses have all their stones. That child knows better than the camera that they are done."""
    for dwarf in state.dwarves:
        if all(house.card and len(house.stones) >= len(house.card.stones) for house in state.unfinished(dwarf)):
            return dwarf
    return None
