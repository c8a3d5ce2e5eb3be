"""What follows from the game as it stands: which side is played, and which houses their children have left behind."""

from typing import Literal

from companion.rules.facts import HouseTrusted, SideFound
from companion.rules.houses import SAFE_STONES
from companion.rules.sites import DRAWN
from companion.rules.state import FIRST_CARDS, House, State

MOST_UNSEEN_STONES = 1
"""A child who takes a new card is believed, though the camera lacks this many stones of their houses."""
HOUSE_WITHOUT_CARD_STONES = 2
"""On the exact side, one stone with no known card is only waiting, or lies by the box's lid."""
WHOLE_HOUSE_STONES = 3
"""A house with no card may be finished with this many stones: most cards have no fewer."""
SMALL_HOUSE_STONES = range(2, SAFE_STONES - 1)
"""A house that is left for a new card with this many stones is no free building, even if one stone is hidden."""
UNRECOGNISED_ROLLS = 2
"""After this many rolls, the children's hands have been off their cards."""
STRAY_SHARE = 1 / 3
"""Up to this share of the cards may seem known by mistake. A tall building then says more."""


def conclusions(state: State) -> list[SideFound | HouseTrusted]:
    """More may follow once these are applied."""
    if state.winner:
        return []
    side = _side(state) if state.setup.auto and "side" not in state.told else None
    if side and (side != state.setup.side or "side" in state.unknown):
        return [SideFound(side)]
    open_houses = (house for house in state.houses if house.on_trust or not house.finished)
    return [HouseTrusted(h.plot, not h.on_trust) for h in open_houses if _is_trusted(state, h) != h.on_trust]


def may_be_done(state: State, dwarf: int) -> bool:
    """And so may take a card, or help: the camera may have misread their houses, or lack a stone."""
    houses = state.houses_of(dwarf)
    if not state.exact:
        earned = FIRST_CARDS + sum(len(house.stones) >= SAFE_STONES - MOST_UNSEEN_STONES for house in houses)
        return sum(house.has_card for house in houses) < earned
    unfinished = (house for house in state.unfinished(dwarf) if house.has_card)
    lacking = sum(len(h.card.stones) - len(h.stones) if h.card else 2 * (not h.stones) for h in unfinished)
    return lacking <= MOST_UNSEEN_STONES


def _is_trusted(state: State, house: House) -> bool:
    """A child who takes a new card knows better than the camera that the houses before it are finished."""
    fewest = len(house.card.stones) - MOST_UNSEEN_STONES if house.card else HOUSE_WITHOUT_CARD_STONES
    enough = len(house.stones + house.loose) >= fewest
    return state.exact and enough and house.denied_with is None and _left_for_new_card(state, house)


def _left_for_new_card(state: State, house: House) -> bool:
    """True if its child has taken a card since, and that one is none of the first two."""
    own = [other for other in state.houses if house.owner and other.owner == house.owner]
    return any(
        new.has_card and new.since > house.since and sum(old.since < new.since for old in own) >= FIRST_CARDS
        for new in own
    )


def _side(state: State) -> Literal["exact", "free"] | None:
    unknown = "side" in state.unknown
    if not any(house.where for house in state.houses):  # on the exact side, a card would have been shown
        return "free" if unknown and state.sheets and state.sees_plots and state.rolls >= UNRECOGNISED_ROLLS else None
    cards = sum(house.has_card for house in state.houses)
    known = [house.pictured for house in state.houses if house.pictured]
    if state.rolls and len(known) <= STRAY_SHARE * cards:
        if any(len(house.stones) >= SAFE_STONES and not house.card for house in state.houses):
            return "free"
        if any(house.finished and not house.on_trust and not house.card for house in state.houses):
            return None
    # A fantasy picture may once be read as a drawing, and a side that is settled takes two cards to unsettle.
    if len(known) > 1 or (unknown and known and known[0].id != DRAWN):
        return "exact"
    if not unknown:
        return None
    left = [house for house in state.houses if _left_for_new_card(state, house)]
    if left and all(len(house.stones) in SMALL_HOUSE_STONES for house in left):
        return "exact"
    has_photos = bool(state.setup.box.cards) and all(card.photo for card in state.setup.box.cards)
    return "free" if has_photos and cards >= FIRST_CARDS and state.rolls >= UNRECOGNISED_ROLLS else None
