"""Who has won. A game ends only on two witnesses; where they disagree, the children are asked."""

from dataclasses import replace
from typing import Literal

from companion.rules.events import Corrected, GameOver, TowerGrew, Winner
from companion.rules.facts import Answered
from companion.rules.houses import shapes_needed
from companion.rules.state import Outcome, State
from companion.rules.supply import counted_stock, needs, seen_stock
from companion.rules.turns import blue_stones

HIDDEN_IN_TOWER = 3
HIDDEN_SHARE_ON_PLOTS = 0.1
PATIENCE_ROLLS = 2
"""A doubt that nobody answers, and nothing changes, is settled after this many rolls."""


def ended(state: State) -> Outcome:
    doubt = _doubt(state)
    if doubt != state.doubt:
        state = replace(state, doubt=doubt, doubt_since=state.rolls, disputed_since=None)
    if doubt is None or _witnesses_agree(state):
        state = replace(state, disputed_since=None)
    elif state.disputed_since is None:
        state = replace(state, disputed_since=state.rolls)
    if state.end_denied_with is not None and state.standing <= state.end_denied_with:
        return state, ()
    if _kobold_won(state):
        return _won(state, "kobold")
    tower_comes_first = state.turn is not None and state.tower + state.turn.blue >= state.setup.box.blue_stones
    if not tower_comes_first and _dwarves_won(state):
        return _won(state, "dwarves")
    return state, ()


def after_roll(state: State) -> State:
    """The stone that a denied end waits for may come with this roll. After a round, none need come."""
    waits = state.end_denied_with is not None and _denied(state)
    return replace(state, end_denied_with=state.standing if waits else None)


def answered(state: State, fact: Answered) -> Outcome:
    if state.doubt is None:
        return state, ()
    if fact.yes:
        return _won(state, "kobold" if state.doubt == "tower" else "dwarves")
    if state.doubt == "tower":
        lower = min(state.tower, state.blue_rolled, state.setup.box.blue_stones - 1)
        state = replace(state, tower=lower, blue_rolled=lower)
    return replace(state, denied_at=state.rolls), (Corrected(),)


def _won(state: State, winner: Winner) -> Outcome:
    total = state.setup.box.blue_stones
    if winner == "kobold" and state.tower < total:
        return replace(state, tower=total, winner=winner, doubt=None), (TowerGrew(total), GameOver(winner))
    return replace(state, winner=winner, doubt=None), (GameOver(winner),)


def _blue_pile_empty(state: State) -> bool:
    return state.supply is not None and not any(stock.count for stock in state.supply if stock.colour == "blue")


def _supply_empty(state: State) -> bool:
    return state.rolls > 0 and state.sees_plots and state.supply is not None and not seen_stock(state)


def _denied(state: State) -> bool:
    return state.denied_at is not None and state.rolls - state.denied_at < state.setup.players


def _waited(state: State) -> bool:
    return state.doubt is not None and state.rolls - state.doubt_since >= PATIENCE_ROLLS


def _doubt(state: State) -> Literal["tower", "stones"] | None:
    box = state.setup.box
    if _denied(state):
        return None
    still_to_place = state.turn.blue if state.turn else 0
    if state.tower >= box.blue_stones or state.blue_rolled - still_to_place >= box.blue_stones:
        return "tower"
    if state.tower == box.blue_stones - 1 and not still_to_place and _blue_pile_empty(state) and state.supply_lasting:
        return "tower"  # one stone was missed, or the box has lost one
    if not state.sees_plots:
        return "stones" if state.stones_rolled >= box.stones else None
    return "stones" if (_supply_empty(state) and state.supply_lasting) or state.built.total() >= box.stones else None


def _witnesses_agree(state: State) -> bool:
    """True if the end is near by both witnesses, and only the last move is still to be made."""
    box, turn = state.setup.box, state.turn
    if state.doubt == "stones":
        return _supply_empty(state) and state.built.total() >= box.stones and not state.supply_lasting
    # More blue may be rolled than there are stones left. Those dice say nothing against the tower.
    return turn is not None and turn.blue > 0 and state.blue_rolled - blue_stones(state, turn.dice) <= state.tower


def _kobold_won(state: State) -> bool:
    total = state.setup.box.blue_stones
    if state.tower >= total:
        counted = state.whole_box is not None and total < state.whole_box.blue_stones
        return (state.blue_rolled >= total and not counted) or _blue_pile_empty(state)
    # Stones hide in a tower, and a box may have lost one. The rolls and the empty pile then speak for it.
    nearly = state.tower >= total - HIDDEN_IN_TOWER or _waited(state)
    rolled = max(state.blue_rolled, state.tower + state.turn.blue if state.turn else 0)
    return nearly and rolled >= total and _blue_pile_empty(state) and state.supply_lasting


def _dwarves_won(state: State) -> bool:
    if any(house.slips for house in state.houses):  # a stone that has been asked back may yet go back
        return False
    if state.exact and state.setup.house_rules and _nothing_left_to_build(state):
        return True
    uncounted = state.setup.box.stones - state.built.total()
    if not _supply_empty(state):
        return False
    if state.doubt == "stones" and _waited(state) and state.built.total() >= state.setup.box.stones / 2:
        return True
    unfinished = [house for house in state.houses if house.card and not house.finished]
    # A stone that is not made out, or has seemed to wait for longer than a turn, is only misread.
    growing = (house for house in unfinished if house.grew_at >= state.rolls - 1)
    waiting = any(house.stones[index].clear for house in growing for index in house.judgement.waiting)
    if waiting or (unfinished and not state.supply_lasting):
        return False  # a child may still be putting the last stone in its place
    # Children who roll on may see a stone that the camera overlooks.
    stopped = state.supply_lasting and state.supply_since == state.rolls
    return uncounted <= 0 or (stopped and uncounted <= HIDDEN_SHARE_ON_PLOTS * state.setup.box.stones)


def _nothing_left_to_build(state: State) -> bool:
    """The two house rules: all cards are finished, or no stone left fits any."""
    if any(not h.finished and not h.card and (h.has_card or (h.stones and h.where)) for h in state.houses):
        return False  # there is no telling what that house needs
    carded = [house for house in state.houses if house.card]
    loose = {shape for _, shape in seen_stock(state) or ()}
    if any(h.on_trust and h.card and loose & set(shapes_needed(h.card, h.stones)) for h in carded):
        return False  # a stone that it lacks still lies there
    if carded and all(house.finished for house in carded) and not state.cards_left:
        return True
    stock = counted_stock(state)
    if stock is None or not state.rolls or not carded or any(not h.finished and not needs(h) for h in carded):
        return False
    wanted = {shape for house in carded for shape in needs(house)}
    if state.due_cards:
        if not (state.knows_deck and all(card.stones for card in state.pile)):
            return False  # a card whose house was not taught may need any stone
        wanted |= {piece.shape for card in state.pile for piece in card.stones}
    left = {shape for _, shape in (*stock, *(seen_stock(state) or ()))}
    return bool(left) and not wanted & left and bool(state.pile or not state.due_cards)
