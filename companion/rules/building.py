"""What a changed plot means: a stone built, moved or slipped in; a house finished, toppled or fallen."""

from collections import Counter
from dataclasses import replace

from companion.rules.box import BUILDING_COLOURS, PLOT_COUNT
from companion.rules.events import (
    CardMissing,
    Corrected,
    Event,
    GiftTooEarly,
    HouseCompleted,
    HouseFell,
    HouseToppled,
    SlipMended,
    Slipped,
    SlipReason,
    StoneBuilt,
)
from companion.rules.facts import HouseCorrected, HouseSeen, HouseTrusted, OwnerCorrected
from companion.rules.houses import SAFE_STONES, Stone, shapes_needed
from companion.rules.kobold import debt_for, in_sight_again, with_victims_anew
from companion.rules.state import House, Kind, Outcome, State, Turn
from companion.rules.supply import is_helping
from companion.rules.turns import is_kobold_roll, next_dwarf, without_die

SAME_PLACE = 0.8
"""In cube edges. A stone that reads differently within less than one cube is the same stone."""


def house_seen(state: State, fact: HouseSeen) -> Outcome:
    if not 1 <= fact.plot <= PLOT_COUNT:
        return state, ()
    house = state.house(fact.plot)
    stones = tuple(stone for stone in fact.stones if stone.colour in BUILDING_COLOURS)
    state = in_sight_again(state, fact.plot, was_begun=bool(house.stones or (stones and not fact.fresh)))
    gone, new = changes(house.stones, stones, state.exact)
    state, events = _taken_away(state, house, gone, stones, fact.fresh and not fact.doubtful)
    kept = [stone for stone in stones if not any(stone is other for other in new)]
    for stone in new:
        if fact.fresh:
            state, more = _added(state, fact, stone, kept)
            events += more
        else:
            state = _claim_loose(state, fact, stone.kind) or state
        kept.append(stone)
    if len(stones) < len(house.stones):  # the stone is on its way to the supply
        state = replace(state, supply_lasting=False)
    grew_at = state.rolls if len(stones) > len(house.stones) else house.grew_at
    house = replace(state.house(fact.plot), stones=stones, doubtful=fact.doubtful, grew_at=grew_at)
    waiting = {stones[index].piece.shape for index in house.judgement.waiting}
    events = tuple(replace(e, waiting=e.shape in waiting) if isinstance(e, StoneBuilt) else e for e in events)
    return state.with_house(house), events


def house_corrected(state: State, fact: HouseCorrected) -> Outcome:
    if not 1 <= fact.plot <= PLOT_COUNT or state.house(fact.plot).owner is None:
        return state, ()
    house = state.house(fact.plot)
    denied = None if fact.finished else len(house.stones)
    state = state.with_house(replace(house, finished=fact.finished, on_trust=False, slips=(), denied_with=denied))
    return state, (HouseCompleted(house.plot, house.owner) if fact.finished and not house.finished else Corrected(),)


def house_trusted(state: State, fact: HouseTrusted) -> Outcome:
    house = state.house(fact.plot) if 1 <= fact.plot <= PLOT_COUNT else None
    if house is None or (house.finished and not house.on_trust):
        return state, ()
    return state.with_house(replace(house, finished=fact.trusted, on_trust=fact.trusted)), ()


def owner_corrected(state: State, fact: OwnerCorrected) -> Outcome:
    if not 1 <= fact.plot <= PLOT_COUNT or fact.owner not in state.dwarves:
        return state, ()
    house = replace(state.house(fact.plot), owner=fact.owner, owner_told=True, built_by=(fact.owner,), lent_by=None)
    return with_victims_anew(state.with_house(replace(house, slips=()))), (Corrected(),)


def newly_finished(state: State) -> Outcome:
    """A slip holds its house back until it is mended, or the next roll forgives it."""
    events = []
    for house in state.houses:
        if house.where and not state.rolls:  # it may be yesterday's town
            continue
        confirmed = house.finished and not house.on_trust
        if confirmed or house.slips or not house.stones or house.denied_with == len(house.stones):
            continue
        if house.judgement.verdict == "complete" if state.exact else len(house.stones) >= SAFE_STONES:
            state = state.with_house(replace(house, finished=True, on_trust=False))
            events.append(HouseCompleted(house.plot, house.owner))
    return state, tuple(events)


def slips_forgiven(state: State) -> State:
    """The game goes on. The stones stay known as slips, so that taking one back later is no topple."""
    for house in state.houses:
        if kinds := tuple((slip.colour, slip.shape) for slip in house.slips):
            state = state.with_house(replace(house, slips=(), forgiven=house.forgiven + kinds))
    return state


def changes(
    before: tuple[Stone, ...], after: tuple[Stone, ...], shapes_matter: bool
) -> tuple[list[Stone], list[Stone]]:
    """The stones that went and those that came. One that only reads differently in its place is neither."""
    gone, new = list(before), list(after)

    def distance(a: Stone, b: Stone) -> float:
        return abs(a.piece.x - b.piece.x) + abs(a.piece.y - b.piece.y)

    def unlike(a: Stone, b: Stone) -> bool:
        return a.kind != b.kind if shapes_matter or (a.certain and b.certain) else a.colour != b.colour

    pairs = [(unlike(a, b), distance(a, b), i, j) for i, a in enumerate(gone) for j, b in enumerate(new)]
    old_left, new_left = set(range(len(gone))), set(range(len(new)))
    for differs, apart, i, j in sorted(pairs):
        doubtful = not all(stone.certain and stone.colour_clear for stone in (gone[i], new[j]))
        if i in old_left and j in new_left and (not differs or (apart < SAME_PLACE and doubtful)):
            old_left.remove(i)
            new_left.remove(j)
    return [gone[i] for i in sorted(old_left)], [new[j] for j in sorted(new_left)]


def _taken_away(state: State, house: House, gone: list[Stone], left: tuple[Stone, ...], fresh: bool) -> Outcome:
    debt = debt_for(state, house.plot)
    slips, forgiven, lost = list(house.slips), list(house.forgiven), []
    for stone in gone:
        if slip := next((slip for slip in slips if (slip.colour, slip.shape) == stone.kind), None):
            slips.remove(slip)
        elif stone.kind in forgiven and not (debt and debt.certain):
            forgiven.remove(stone.kind)
        else:
            lost.append(stone.kind)
    if debt and lost and not left:
        debts = list(state.debts)
        debts.remove(debt)
        cleared = replace(house, stones=(), slips=(), loose=(), forgiven=(), denied_with=None)
        return replace(state, debts=tuple(debts)).with_house(cleared), (HouseToppled(house.plot),)
    if not left:
        slips, forgiven = [], []
    events: tuple[Event, ...] = (SlipMended(house.plot),) if len(slips) < len(house.slips) and not lost else ()
    came_down = sum(s.piece.y > 0 and s.clear for s in house.stones) - sum(s.piece.y > 0 or not s.clear for s in left)
    if fresh and not debt and max(len(lost), came_down) >= 2:
        events = (HouseFell(house.plot),)
    changed = replace(house, slips=tuple(slips), forgiven=tuple(forgiven), loose=(*house.loose, *lost))
    return state.with_house(changed), events


def _claim_loose(state: State, fact: HouseSeen, kind: Kind) -> State | None:
    """A stone that left a plot may go back, or onto another, for free."""
    for house in sorted(state.houses, key=lambda house: house.plot != fact.plot):
        if kind in house.loose and (fact.from_others or house.plot == fact.plot):
            loose = Counter(house.loose) - Counter([kind])
            return state.with_house(replace(house, loose=tuple(loose.elements())))
    return None


def _added(state: State, fact: HouseSeen, stone: Stone, others: list[Stone]) -> Outcome:
    if moved := _claim_loose(state, fact, stone.kind):
        return moved, ()
    turns = [turn for turn in (state.turn, state.turn_before) if turn and not is_kobold_roll(turn.dice)]
    if not turns:
        return state, ()
    state, asked = _claimed(state, fact, turns[0])
    state, reminded = _early_gift(state, fact)
    house, events = state.house(fact.plot), asked + reminded
    excused = _excused(state, fact)
    reason: SlipReason = "shape"
    surely_read = house.card is not None and stone.clear and stone.certain
    if excused or not surely_read or (house.card and shapes_needed(house.card, others)[stone.piece.shape]):
        # The builder's and the owner's own dice first: a child may still be building when the next has rolled.
        payers = [turn for player in (fact.builder, house.owner) for turn in turns if turn.player == player]
        for turn in payers + turns[:1]:
            if paid := _paid(state, turn, stone, house.owner):
                built = StoneBuilt(house.plot, stone.piece.shape, gift=house.owner not in (None, turn.player))
                return _credited(paid, house.plot, fact.builder or turn.player), (*events, built)
        reason = "colour" if turns[0].unused else "too_many"
    if stone.certain and not excused:
        slip = Slipped(house.plot, stone.colour, stone.piece.shape, reason)
        state, events = state.with_house(replace(house, slips=(*house.slips, slip))), (*events, slip)
    return _credited(state, house.plot, fact.builder or turns[0].player), events


def _claimed(state: State, fact: HouseSeen, turn: Turn) -> Outcome:
    """A printed plot that is nobody's goes to the child who begins it. Its missing card is asked for once."""
    house = state.house(fact.plot)
    if house.where:
        return state, ()
    if house.owner is None:
        owner = next((child for child in (fact.builder, turn.player) if child in state.dwarves), None)
        state = state.with_house(replace(house, owner=owner, begun_without_card=True, since=state.rolls))
    elif not house.card_missed or house.stones or house.built_by:
        return state, ()
    return state, (CardMissing(house.plot),) if state.exact else ()


def _early_gift(state: State, fact: HouseSeen) -> Outcome:
    """Ruling 12: only a child with nothing left to build gives stones away. Each child is told so once."""
    giver = fact.builder
    if giver is None or giver in (state.house(fact.plot).owner, *state.early_givers) or fact.doubtful:
        return state, ()
    if not state.exact or not state.unfinished(giver) or is_helping(state, giver):
        return state, ()
    if not state.house(fact.plot).owner or any(house.unjudged for house in state.unfinished(giver)):
        return state, ()
    return replace(state, early_givers=(*state.early_givers, giver)), (GiftTooEarly(giver, fact.plot),)


def _excused(state: State, fact: HouseSeen) -> bool:
    """True if the stone can be no slip: it is not the owner's doing, or the card, owner or roll is not sure."""
    owner = state.house(fact.plot).owner
    return fact.doubtful or fact.builder not in (None, owner) or bool(state.refused and owner == next_dwarf(state))


def _credited(state: State, plot: int, builder: int) -> State:
    house = state.house(plot)
    if builder != house.owner and is_helping(state, builder):
        return state
    return state.with_house(replace(house, built_by=(*house.built_by, builder)))


def _paid(state: State, turn: Turn, stone: Stone, owner: int | None) -> State | None:
    unused = without_die(turn.unused, stone.colour)
    if unused is None and not stone.colour_clear and turn.unused:
        unused = turn.unused[1:]
    if unused is None:
        return None
    spent = replace(turn, unused=unused, taken=(*turn.taken, stone.colour), built_for=(*turn.built_for, owner))
    return replace(state, turn=spent) if turn is state.turn else replace(state, turn_before=spent)
