"""When a changed house counts, who built it, and whether a new stone on it could be a slip."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from companion.referee.chances import chances
from companion.referee.clues import StoneCame, StoneWent
from companion.referee.company import Company
from companion.referee.conclusions import may_be_done
from companion.referee.dealing import deal_in_doubt
from companion.rules.box import PLOT_COUNT, Card
from companion.rules.building import changes
from companion.rules.events import GiftTooEarly, HouseCompleted, HouseFell, Slipped
from companion.rules.facts import HouseSeen, Rolled
from companion.rules.houses import Stone, judge, shapes_needed
from companion.rules.kobold import debt_for
from companion.rules.state import House, State
from companion.rules.step import step
from companion.rules.supply import is_helping
from companion.world.observation import Arm, HouseView, Observation, Site

ADDED_HOLDS_S = 0.15
TAKEN_HOLDS_S = 0.6
"""How long a changed house must stay so. A stone that seems gone gets longer to turn up again."""
SLIP_HOLDS_S = 1.0
"""The same for a stone that would be a slip: the place that it came from may show only later."""
UNEXPECTED_LOSS_HOLDS_S = 3.0
"""The same with no topple owed and no slip to take back: a sleeve may hide the house, or a child rebuild it."""
UNBROUGHT_HOLDS_S = 3.0
"""The same for a doubtful stone that nobody was seen to bring, and that would finish a house: it may be a toy."""
FALL_TOLD_S = 6.0
"""For this long after a fall, stones that turn up are the fallen ones. Later it is being mended."""
SAME_PLACE_CUBES = 0.15
"""A stone that seems to have moved by less is only measured another way."""
_RULE_BROKEN = {Slipped: "slip", GiftTooEarly: "gift", HouseFell: "fall"}


class HouseJudge:
    def __init__(self, company: Company) -> None:
        self._company = company
        self._told: dict[int, HouseView] = {}
        self._holding: dict[int, tuple[HouseView, float]] = {}
        self._lost_at: dict[int, int] = {}
        """After how many rolls each plot last lost a stone. A turn later, that has gone back to the supply."""

    @property
    def unsettled(self) -> bool:
        """A house has changed, and does not count yet."""
        return bool(self._holding)

    def forget(self) -> None:
        self._told.clear()
        self._holding.clear()

    def without_strays(self, seen: Observation, state: State) -> Observation:
        """On a bare table, a stone that lies by a house whose card has no place for it is only put down there."""
        houses = dict(seen.houses)
        for plot, view in seen.houses.items():
            if (card := state.house(plot).card) and any(stone.aside for stone in view.stones):
                houses[plot] = _without_strays(view, card)
        return replace(seen, houses=houses)

    def before_roll(self, roll: Rolled) -> None:
        for plot in roll.unseen:
            self._told.pop(plot, None)

    def built_on(self, changed: Sequence[int], seen: Observation, state: State) -> list[int]:
        """Of the changed plots, those to which somebody has brought a stone."""
        return [plot for plot in changed if _grew(plot, seen, state) and self._fresh(plot, seen)]

    def heard(self, plot: int, seen: Observation, state: State) -> tuple[HouseSeen, dict[str, float]]:
        """Tells the stories of the change. Returns it, and for each rule the probability that it was broken."""
        view, arrived, house = seen.houses[plot], self._fresh(plot, seen), state.house(plot)
        self._told[plot] = view
        gone, new = changes(house.stones, view.stones, state.exact)
        for stone in gone if not house.slips else ():
            self._company.hear(StoneWent(stone.colour))
        if Counter(stone.colour for stone in gone) - Counter(stone.colour for stone in new) and not house.slips:
            self._lost_at[plot] = state.rolls
        from_others = any(state.rolls - rolls <= 1 for other, rolls in self._lost_at.items() if other != plot)
        moved = Counter(kind for other in (state.houses if from_others else [house]) for kind in other.loose)
        reread = Counter(stone.colour for stone in gone)
        arms = view.arms
        builder, blame = None, dict.fromkeys(_RULE_BROKEN.values(), 0.0)
        falls = [
            number for number, other in seen.houses.items() if other.fell_at and seen.t - other.fell_at < FALL_TOLD_S
        ]
        for stone in new if arrived and state.turn and not state.paused and not falls else ():
            if reread[stone.colour]:
                reread[stone.colour] -= 1
            elif moved[stone.kind]:
                moved[stone.kind] -= 1
            else:
                self._company.hear(_clue(stone, house, arms, state, (seen.sites or {}).get(plot)))
                arms = ()  # one sighting counts once
                player, chance = (search := self._company.search).likeliest(lambda each: each.player)
                builder = player if chance >= chances.to_correct and view.arms else None
                blame = {rule: max(blame[rule], search.blame(rule)) for rule in blame}
        blame["fall"] = plot in falls
        fresh = arrived or len(view.stones) < len(house.stones)
        return HouseSeen(plot, view.stones, fresh, builder, from_others=from_others), blame

    @staticmethod
    def blamed(fact: HouseSeen, blame: dict[str, float], seen: Observation, state: State) -> HouseSeen:
        """A reproach needs nearly all the stories."""
        unread_die = any(turn and "unsure" in turn.dice for turn in (state.turn, state.turn_before))
        if seen.unfit_to_judge or unread_die or deal_in_doubt(state, fact.plot):
            return replace(fact, doubtful=True)
        broken = [_RULE_BROKEN[type(event)] for event in step(state, fact)[1] if type(event) in _RULE_BROKEN]
        return replace(fact, doubtful=any(blame[rule] < chances.to_reproach for rule in broken))

    def _fresh(self, plot: int, seen: Observation) -> bool:
        """Somebody was seen to put a stone there."""
        return seen.houses[plot].arrived_at > (self._told[plot].arrived_at if plot in self._told else 0)

    @staticmethod
    def _lost_stones(plot: int, seen: Observation, state: State) -> bool:
        """They may be the ones that have just turned up on another plot."""
        return plot in seen.houses and len(seen.houses[plot].stones) < len(state.house(plot).stones)

    def changed(self, seen: Observation, state: State) -> list[int]:
        changed = []
        for plot, view in seen.houses.items():
            unseen = state.turn is not None and plot in state.turn.unseen
            if plot not in self._told and not view.stones and not state.house(plot).stones and not unseen:
                self._told[plot] = view
            if plot in self._told and _alike(view, self._told[plot]):
                self._holding.pop(plot, None)
                continue
            held = self._holding[plot][0] if plot in self._holding else None
            # A new stone has stayed, however the others are fitted anew.
            if not (
                held and (len(view.stones) == len(held.stones) > len(state.house(plot).stones) or _alike(view, held))
            ):
                self._holding[plot] = view, seen.t
            if seen.t - self._holding[plot][1] >= _hold_s(view, state, plot, self._fresh(plot, seen)):
                changed.append(plot)
        if any(self._fresh(plot, seen) for plot in changed):
            changed = [plot for plot in self._holding if plot in changed or self._lost_stones(plot, seen, state)]
        for plot in self._holding.keys() - (seen.houses.keys() - changed):
            del self._holding[plot]
        # Stones that went come first, so that one that moved to another plot is not taken for new.
        return sorted(changed, key=lambda plot: _grew(plot, seen, state))


def _grew(plot: int, seen: Observation, state: State) -> bool:
    return len(seen.houses[plot].stones) > len(state.house(plot).stones)


def _hold_s(view: HouseView, state: State, plot: int, brought: bool) -> float:
    house = state.house(plot)
    if len(view.stones) >= len(house.stones):
        surely = tuple(replace(stone, certain=True) for stone in view.stones)  # the next look may make a stone so
        events = {type(event) for stones in {view.stones, surely} for event in step(state, HouseSeen(plot, stones))[1]}
        doubtful = not brought and any(not new.certain for new in changes(house.stones, view.stones, state.exact)[1])
        if doubtful and HouseCompleted in events:
            return UNBROUGHT_HOLDS_S
        return SLIP_HOLDS_S if Slipped in events else ADDED_HOLDS_S
    return TAKEN_HOLDS_S if house.slips or debt_for(state, plot) else UNEXPECTED_LOSS_HOLDS_S


@lru_cache(maxsize=2 * PLOT_COUNT)
def _without_strays(view: HouseView, card: Card) -> HouseView:
    strays = [i for i in judge(card, view.stones).unneeded if view.stones[i].aside and not view.stones[i].piece.y]
    return replace(view, stones=tuple(stone for i, stone in enumerate(view.stones) if i not in strays))


def _clue(stone: Stone, house: House, arms: tuple[Arm, ...], state: State, site: Site | None) -> StoneCame:
    by_a_lid = state.exact and site and not (house.card or site.maybe_drawn or house.stones)  # or so it may be
    dealt = not house.where and not deal_in_doubt(state, house.plot)
    told = dealt or house.owner_told or bool(house.lent_by)
    lying = state.exact and bool(house.where) and not stone.piece.y and (stone.aside or house.finished)
    return StoneCame(
        stone.colour,
        house.plot if house.where or (dealt and house.owner) else None,
        arms,
        house.owner if told else None,
        stone.certain and not by_a_lid,
        stone.colour_clear,
        _is_unwanted(stone, house, state),
        lying,
        tuple(dwarf for dwarf in state.dwarves if _may_help(state, dwarf)),
    )


def _may_help(state: State, dwarf: int) -> bool:
    return is_helping(state, dwarf) or (state.exact and not state.cards_left and may_be_done(state, dwarf))


def _is_unwanted(stone: Stone, house: House, state: State) -> bool:
    """One that stands on the table may be waiting for the child's other house. One that may be misread takes no
    other's place."""
    helped = any(is_helping(state, dwarf) for dwarf in state.dwarves)
    others = [h for h in state.houses if (h.owner == house.owner or helped) and h.owner and not h.finished]
    houses = [house] if stone.piece.y or not house.where else [house, *others]
    wanted = (
        h.card is None or shapes_needed(h.card, [old for old in h.stones if old.certain])[stone.piece.shape]
        for h in houses
        if h.card or h.has_card or h is house
    )
    return stone.certain and stone.clear and not any(wanted)


def _alike(a: HouseView, b: HouseView) -> bool:
    return (
        a is b
        or a.stones == b.stones
        or (
            len(a.stones) == len(b.stones)
            and all(
                one == other and abs(x - y) < SAME_PLACE_CUBES
                for (one, x), (other, y) in zip(a.outline, b.outline, strict=True)
            )
        )
    )
