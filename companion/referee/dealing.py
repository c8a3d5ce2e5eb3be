"""Holds the believed deal against what the children build, so that a missed card does not spoil the game.

Cards go to plots in the order in which they were seen. A missed card is a gap in that order. Each way to place the
gaps gets a cost, roughly how unlikely it makes the table, and a deal that is clearly cheaper replaces the believed one.
"""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

from companion.rules.box import Card
from companion.rules.facts import Deal, Fact, Redealt
from companion.rules.houses import Stone, judge
from companion.rules.state import House, State

Cards = dict[int, Card]
"""Which card each plot has."""

FOREIGN_COST = 3.0
"""For a stone that its card does not need. That is a slip, which children do make."""
MISPLACED_COST = 2.0
"""For a stone in another place than its card's."""
UNEXPLAINED_COST = 0.5
"""For a stone on a plot with no card, so that a card that fits is better than none."""
GAP_COST = 4.0
"""For a card that the camera missed."""
DUE_GAP_COST = 2.0
"""The same while a child is due a card, and may well have taken it."""
HALF_PAIR_COST = 0.5
"""The first two cards are shown together, and mostly missed together."""
SWAP_COST = 0.5
"""For a child who builds each of two cards on the other's plot."""
CLEARLY = 3.0
"""How much cheaper another deal must be. One slip alone never saves this much."""
OWNING_STONES = 2
"""Stones that one child must be ahead by to own a plot after a card was missed. One stone may be a gift."""
OWNING_STONES_UNPROMPTED = 3
"""The same where no card is known to be missed, and only a later card's shower may have been mistaken."""
CACHED_MISFITS = 512
"""Enough for every card on every plot a few times over."""


def revised_deal(state: State) -> Fact | None:
    """The deal that the table clearly speaks for, if it is not the believed one."""
    if not state.exact or not state.rolls or state.winner or not _any_dealt(state):
        return None
    believed = _believed(state)
    options = [(_cost(state, cards), cards) for cards in _shifted(state)]
    options += [(_cost(state, cards) + SWAP_COST, cards) for cards in _swapped(state)]
    cost, cards = min(options, key=lambda option: option[0], default=(0.0, believed))
    cards = _with_recognised(state, cards if _cost(state, believed) - cost >= CLEARLY else believed)
    deals = []
    for house in state.houses:
        card, owner = cards.get(house.plot), _owner(state, house, cards)
        if (card, owner) != (house.card, house.owner):
            deals.append(Deal(house.plot, owner, card.id if card else None))
    return Redealt(tuple(deals)) if deals and all(deal.owner in (None, *state.dwarves) for deal in deals) else None


def deal_in_doubt(state: State, plot: int) -> bool:
    """True if this plot may well have another card or owner than is believed."""
    if not state.exact or not state.rolls:
        return False
    house = state.house(plot)
    if house.where or house.card is None:
        return not house.where
    if _opening_short(state) and house.owner not in (*house.built_by, *_mate(state, house).built_by):
        return True
    believed = _cost(state, _believed(state))
    rivals = [(cards, believed + CLEARLY) for cards in _shifted(state)]
    rivals += [(cards, believed - SWAP_COST) for cards in _swapped(state)]
    return any(cards.get(plot) != house.card and _cost(state, cards) < limit for cards, limit in rivals)


def _any_dealt(state: State) -> bool:
    return any(house.owner and not house.where for house in state.houses)


def _believed(state: State) -> Cards:
    return {house.plot: house.card for house in state.houses if house.card}


def _settled(house: House) -> bool:
    return house.finished or house.card_laid


def _shifted(state: State) -> Iterator[Cards]:
    """Each way to lay the unsettled cards on the unsettled plots, in the order that they have."""
    believed = _believed(state)
    settled = {plot: card for plot, card in believed.items() if _settled(state.house(plot))}
    moving = [card for plot, card in believed.items() if plot not in settled]
    order = list(_of_the_opening(state, believed))
    last = max(len(state.opening), *(house.plot for house in state.houses if house.card or house.stones), 0) + 1
    for plots in combinations([house.plot for house in state.houses[:last] if not _settled(house)], len(moving)):
        cards = settled | dict(zip(plots, moving, strict=True))
        early = _of_the_opening(state, cards)
        if list(early) == order and all(plot <= len(state.opening) or plot in settled for plot in early.values()):
            yield cards


def _of_the_opening(state: State, cards: Cards) -> dict[str, int]:
    """The plots of the cards that were shown before the first roll, lowest first. Those laid on a plot are left out."""
    plots = [plot for plot in sorted(cards) if not state.house(plot).card_laid]
    return {cards[plot].id: plot for plot in plots if cards[plot].id in state.opening_cards}


def _swapped(state: State) -> Iterator[Cards]:
    for one, other in combinations([house for house in state.houses if not _settled(house)], 2):
        if one.card and other.card and one.owner == other.owner:
            yield _believed(state) | {one.plot: other.card, other.plot: one.card}


def _cost(state: State, cards: Cards) -> float:
    first = len(state.opening)
    cost = HALF_PAIR_COST * sum((plot in cards) != (plot + 1 in cards) for plot in range(1, first, 2))
    last = max(first, *cards, 0)
    for house in state.houses:
        if card := cards.get(house.plot):
            cost += _misfit(card, house.stones)
            continue
        cost += UNEXPLAINED_COST * len(house.stones)
        known_gap = house.card is not None and house.begun_without_card
        if (house.stones or house.plot <= last) and not known_gap:
            cost += DUE_GAP_COST if house.plot > first and state.due_cards else GAP_COST
    return cost


@lru_cache(maxsize=CACHED_MISFITS)
def _misfit(card: Card, stones: tuple[Stone, ...]) -> float:
    judgement = judge(card, stones)
    sure = {index for index, stone in enumerate(stones) if stone.clear and stone.certain}
    foreign, misplaced = sure.intersection(judgement.unneeded), sure.intersection(judgement.misplaced)
    return FOREIGN_COST * len(foreign) + MISPLACED_COST * len(misplaced)


def _with_recognised(state: State, cards: Cards) -> Cards:
    """Gives a house with no card one of the pile, once it is that card in full and the start of no other."""
    for house in state.houses:
        if house.plot not in cards and house.owner and house.stones and not house.finished and not state.open_deck:
            verdicts = [(judge(card, house.stones).verdict, card) for card in state.pile if card not in cards.values()]
            fitting = [(verdict, card) for verdict, card in verdicts if verdict != "wrong"]
            if fitting and all(verdict == "complete" for verdict, _ in fitting):
                cards = cards | {house.plot: fitting[0][1]}
    return cards


def _opening_short(state: State) -> bool:
    return len(state.opening_cards) < len(state.opening) and (
        state.open_deck or len(state.opening_cards) < len(state.setup.box.cards)
    )


def _mate(state: State, house: House) -> House:
    """The other of a child's first two plots; for a later plot, itself."""
    return state.house(house.plot + (1 if house.plot % 2 else -1)) if house.plot <= len(state.opening) else house


def _builder(state: State, house: House, lead: int) -> int | None:
    """The child who has brought at least `lead` stones more than all others together."""
    stones = Counter(child for child in house.built_by if child in state.dwarves)
    return next((child for child, count in stones.items() if 2 * count - stones.total() >= lead), None)


def _owner(state: State, house: House, cards: Cards) -> int | None:
    """Whose the plot is if the cards lie so: the child's who builds there, before any guess."""
    card = cards.get(house.plot)
    if house.owner_told:
        return house.owner
    if house.plot <= len(state.opening):
        if not _opening_short(state):
            return house.owner or (state.opening[house.plot - 1] if card else None)
        builder = _builder(state, house, OWNING_STONES)
        if not house.built_by and not (house.card and house.card.id not in state.opening_cards):
            builder = _builder(state, _mate(state, house), OWNING_STONES)
        return builder or house.owner or (state.opening[house.plot - 1] if card else None)
    if card == house.card:
        lead = OWNING_STONES if _opening_short(state) else OWNING_STONES_UNPROMPTED
        return _builder(state, house, lead) or house.owner
    came_from = next((other for other in state.houses if card and other.card == card), None)
    if came_from is None:
        return (_builder(state, house, 1) or house.owner) if house.stones else None
    misdealt = came_from.begun_without_card and state.due_cards
    return _builder(state, house, 1) or (state.due_cards[0] if misdealt else came_from.owner)
