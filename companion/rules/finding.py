"""Works out the children, the game and the side where nobody has chosen them, and takes a parent's word for them.

Until it is known, the game is judged as game 1 on the free side, which forbid the least.
"""

from dataclasses import replace

from companion.rules.events import BlueTurned, Corrected, Event, SetupFound
from companion.rules.facts import CardShown, ChildrenFound, GameCorrected, SideCorrected
from companion.rules.houses import SAFE_STONES
from companion.rules.seating import renumbered, with_one_more
from companion.rules.sites import DRAWN, left_for_new_card
from companion.rules.state import FEWEST_PLAYERS, FIRST_CARDS, MOST_PLAYERS, Outcome, State, Unknown

SMALL_HOUSE_STONES = range(2, SAFE_STONES - 1)
"""A house that is left for a new card with this many stones is no free building, even if one stone is hidden."""
UNRECOGNISED_ROLLS = 2
"""After this many rolls, the children's hands have been off their cards."""
STRAY_SHARE = 1 / 3
"""Up to this share of the cards may seem known by mistake. A tall building then says more."""


def children_found(state: State, fact: ChildrenFound) -> Outcome:
    now = {old: new for new, old in enumerate(fact.were, start=1) if old}
    kobold = fact.kobold or now.get(state.kobold or 0)
    possible = (3 if kobold else 2) <= len(fact.were) <= MOST_PLAYERS and (kobold or 1) in range(1, len(fact.were) + 1)
    possible &= all(0 < old <= state.setup.players for old in now) and (not state.turn or state.turn.player in now)
    if not state.setup.auto or not possible or ("game" if fact.kobold else "players") in state.told:
        return state, ()
    found_kobold, state = kobold is not None and state.kobold is None, renumbered(state, fact.were, kobold)
    return _with_blue_resting(state) if found_kobold else state, ()


def game_corrected(state: State, fact: GameCorrected) -> Outcome:
    """The houses of a dwarf who turns out to be the Kobold are those of the child who was taken for him."""
    before, kobold, players = state.kobold, fact.kobold, max(state.setup.players, fact.kobold or 0)
    seated = kobold in range(1, state.setup.players + 2) and kobold not in state.absent and len(state.clockwise(0)) > 1
    if kobold is not None and not (seated and FEWEST_PLAYERS < players <= MOST_PLAYERS):
        return state, ()
    if players > state.setup.players:
        state = with_one_more(state)
    state = replace(state, setup=replace(state.setup, game=2 if kobold else 1, kobold=kobold), held_roll=())
    for house in state.houses_of(kobold) if kobold else ():
        heir = before or (state.dwarf_after(house.owner or 0) if house.card and not state.bare else None)
        state = state.with_house(replace(house, owner=heir, owner_told=house.owner_told and before == kobold))
    if bool(kobold) != bool(before):
        state = _with_blue_resting(state)
    return _knowing(replace(state, told=(*state.told, "game")), "game"), (Corrected(),)


def side_corrected(state: State, fact: SideCorrected) -> Outcome:
    """Whether a house is finished is judged anew, and what was a slip by the other side is none."""
    exact = fact.side == "exact"
    for house in state.houses if fact.side != state.setup.side else ():
        missed = exact and not state.bare and house.owner is not None
        house = replace(house, card=None, card_missed=missed, finished=False, on_trust=False, denied_with=None)
        state = state.with_house(replace(house, slips=()))
    return _on_side(replace(state, told=(*state.told, "side")), fact.side), (Corrected(),)


def ready_for_card(state: State, fact: CardShown) -> State:
    """On sheets, a card that is shown means the exact side. Before the first roll, every two mean a child."""
    if not state.setup.auto or state.bare or not any(card.id in fact.fits for card in state.pile):
        return state
    if "side" in state.told and not state.exact:
        return state
    if not state.exact and not any(house.finished for house in state.houses):
        state = _on_side(state, "exact")
        houses = tuple(replace(house, card_missed=house.owner is not None) for house in state.houses)
        state = replace(state, houses=houses, due_cards=state.two_each)
    if not (state.due_cards or state.rolls or "players" in state.told) and state.setup.players < MOST_PLAYERS:
        state = replace(with_one_more(state), due_cards=(state.setup.players + 1,) * FIRST_CARDS)
    return state


def settled(state: State, before: State, events: tuple[Event, ...]) -> Outcome:
    """Draws the conclusions from the fact that led from `before` to `state`, with these events."""
    if not state.setup.auto:
        return state, ()
    turn = state.turn
    if turn and turn.player == state.clockwise(0)[0] and turn.number > 1:
        state = _knowing(state, "players", "game")
    if BlueTurned(True) in events or (turn and "blue" in turn.dice and state.tower > before.tower):
        state = _knowing(state, "game")
    if "side" not in state.told and (side := _side(state)):
        state = _on_side(state, side)
    found = _found(state)
    return state, (found,) if found != _found(before) else ()


def _found(state: State) -> SetupFound:
    setup, unknown = state.setup, state.unknown
    return SetupFound(
        setup.players, None if "game" in unknown else setup.game, None if "side" in unknown else setup.side
    )


def _side(state: State) -> str | None:
    unknown = "side" in state.unknown
    if not state.bare:
        return "free" if unknown and state.sees_plots and state.rolls >= UNRECOGNISED_ROLLS else None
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
    left = [house for house in state.houses if left_for_new_card(state, house)]
    if left and all(len(house.stones) in SMALL_HOUSE_STONES for house in left):
        return "exact"
    has_photos = bool(state.setup.box.cards) and all(card.photo for card in state.setup.box.cards)
    return "free" if has_photos and cards >= FIRST_CARDS and state.rolls >= UNRECOGNISED_ROLLS else None


def _on_side(state: State, side: str) -> State:
    if side != state.setup.side:
        state = replace(state, setup=replace(state.setup, side=side), due_cards=())
    return _knowing(state, "side")


def _knowing(state: State, *known: Unknown) -> State:
    unknown = tuple(what for what in state.unknown if what not in known)
    return state if unknown == state.unknown else replace(state, unknown=unknown)


def _with_blue_resting(state: State) -> State:
    """The blue that was rolled under the other game's rules owes nothing."""
    turn = state.turn and replace(state.turn, blue=0, unshown=0)
    return _knowing(replace(state, turn=turn, debts=(), blue_rolled=state.tower), "game")
