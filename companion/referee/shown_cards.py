"""Whose a card is that has been shown on a sheet, and for which plot. Another card may have been missed."""

from collections.abc import Callable, Iterator

from companion.referee.conclusions import MOST_UNSEEN_STONES, WHOLE_HOUSE_STONES
from companion.rules.box import Card
from companion.rules.facts import CardDealt, CardShown, ChildrenFound, Fact, SideFound
from companion.rules.houses import judge
from companion.rules.state import MOST_PLAYERS, House, State

TELLING_STONES = 2
"""One stone fits most cards. It takes this many to claim a card that another child is waiting for."""


def dealt(shown: CardShown, state: Callable[[], State]) -> Iterator[Fact]:
    """Each fact is to be applied before the next is taken. A card that is nobody's is left to the rules."""
    card = next((card for card in state().pile if card.id in shown.fits and card.stones), None)
    if card is None or state().paused:
        yield shown
        return
    if state().setup.auto:  # A card means the exact side. Before the first roll, every two mean a child.
        if not state().exact and not any(house.finished for house in state().houses):
            yield SideFound("exact")
        now = state()
        if now.exact and not (now.due_cards or now.rolls) and now.setup.players < MOST_PLAYERS:
            yield ChildrenFound((*range(1, now.setup.players + 1), 0))
    yield _deal(shown, card, state()) or shown


def likely_shower(shown: CardShown, state: State) -> int | None:
    """Named only for a card that would otherwise land on a begun house that it cannot belong to, or be refused for
    want of a stone that the camera has not seen yet."""
    card = next((card for card in state.pile if card.id in shown.fits), None)
    begun = [house for house in state.houses if house.card is None and house.owner and house.stones]
    if shown.plot or card is None or state.turn is None:
        return None
    if not begun:
        player = state.turn.player
        early = not state.due_cards and _may_have_finished(state, player)
        # A child whose houses a helper has finished is due too, but takes the card in their own turn.
        return player if early or player in state.due_cards[1:] else None
    if fitting := [house for house in begun if _could_be(card, house) and not house.finished]:
        return None if fitting[0] is begun[0] else fitting[0].owner
    done = [house.owner for house in begun if len(house.stones) >= WHOLE_HOUSE_STONES and not house.finished]
    return next(iter((*state.due_cards, *done)), None)


def _deal(shown: CardShown, card: Card, state: State) -> CardDealt | None:
    shower, laid_on = shown.shown_by if shown.shown_by in state.dwarves else None, shown.plot
    free = [house for house in state.houses if house.card is None and laid_on in (None, house.plot)]
    house = min(free, key=lambda house: not (house.owner and house.stones), default=None)
    if shower in state.due_cards and house and house.stones and house.owner not in (None, shower):
        laid_on = None
    if laid_on is None and (shower or any(other.card_missed for other in state.houses)):
        house, player = _by_shower_and_shape(state, card, shower)
    else:
        due = shower if shower in state.due_cards else next(iter(state.due_cards), None)
        player = (house and house.owner) or due or _probably_finished(state)
    return CardDealt(card.id, player, house.plot, laid_on is not None) if house and player else None


def _by_shower_and_shape(state: State, card: Card, shower: int | None) -> tuple[House | None, int | None]:
    if shower in state.due_cards:
        return _fresh_plot(state, shower), shower
    cardless = [house for house in state.houses if house.owner and house.card is None and not house.finished]
    own = [house for house in cardless if house.owner == shower]
    waiting, cardless = () if own else state.due_cards, own or cardless
    fitting = [h for h in cardless if len(h.stones) >= (TELLING_STONES if waiting else 1) and _could_be(card, h)]
    if fitting:
        house = max(fitting, key=lambda h: (judge(card, h.stones).verdict != "wrong", len(h.stones)))
        return house, house.owner
    if waiting:
        return _fresh_plot(state, waiting[0]), waiting[0]
    if small := [house for house in cardless if len(house.stones) < WHOLE_HOUSE_STONES]:
        house = min(small, key=lambda house: len(house.stones))
        return house, house.owner
    if not (own or (shower and _may_have_finished(state, shower))):
        shower = _probably_finished(state) or next((house.owner for house in cardless), None)
    return _fresh_plot(state, shower), shower


def _could_be(card: Card, house: House) -> bool:
    return not judge(card, house.stones).unneeded


def _may_have_finished(state: State, player: int) -> bool:
    """True if this child has just rolled for all that their houses lack, so that a hand may hide the rest."""
    turn, houses = state.turn, state.unfinished(player)
    lacking = sum(max(len(house.card.stones) - len(house.stones), 0) for house in houses if house.card)
    return turn is not None and turn.player == player and lacking <= min(len(turn.unused), MOST_UNSEEN_STONES)


def _fresh_plot(state: State, player: int | None) -> House | None:
    """The lowest free plot; but children deal the first plots among themselves, two each, and keep to that."""
    free = [house for house in state.houses if house.card is None and house.owner is None]
    first = dict(enumerate(state.opening or state.two_each, start=1))
    return min(free, key=lambda house: (first.get(house.plot) != player, bool(house.stones)), default=None)


def _probably_finished(state: State) -> int | None:
    """A dwarf whose houses have all their stones. That child knows better than the camera that they are done."""
    for dwarf in state.dwarves:
        if all(house.card and len(house.stones) >= len(house.card.stones) for house in state.unfinished(dwarf)):
            return dwarf
    return None
