"""Whose each plot of a bare table is. Every sign counts some votes for a child, and later signs can outvote earlier."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from companion.angles import turn_deg
from companion.referee.places import Place, numbered, place_of, places_of, taken
from companion.referee.seats import Seats
from companion.rules.dealing import MOST_UNSEEN_STONES
from companion.rules.houses import SAFE_STONES
from companion.rules.state import FIRST_CARDS, House, State
from companion.rules.supply import is_helping
from companion.rules.turns import is_kobold_roll
from companion.world.observation import Arm

AT_OWN_PLACE = 12
"""For one of a child's first two cards. Three stones from another child's arm outvote it."""
KNOWN_BEFORE = 12
"""For an owner from a resumed game, or one who has come back."""
LAID_IT = 6
WAS_DUE = 6
MAY_BE_DUE = 3
HAD_THE_TURN = 4
LACKS_A_FIRST_CARD = 3
SITS_NEAREST = 1
"""Later cards lie wherever there is room."""
BROUGHT_A_STONE = 5
STONE_IN_THEIR_TURN = 3
TELLING_STONES = 4
"""Only a house's first stones tell whose it is. Helpers bring the last."""
SURE_LEAD = 8
FIRST_THROW = 12
FIRST_TURN_STONE = 30
"""Whoever throws first is player 1, so these two settle the numbers of all places."""
LATER_THROW = 1
HOUSE_WITHOUT_CARD_STONES = 2
"""On the exact side, one stone far from any card is only waiting."""


class Owners:
    def __init__(self, seats: Seats) -> None:
        self._seats = seats
        self._laid_by: dict[int, Arm] = {}
        self._votes: defaultdict[int, Counter[int]] = defaultdict(Counter)
        self._first_turn_stones: Counter[int] = Counter()
        self._stones: Counter[int] = Counter()
        self._throws: list[tuple[Arm, int, int]] = []
        self._told: dict[int, int | None] = {}
        self.places: list[Place] = []
        self.dwarf_at: dict[Place, int] = {}

    def card_laid(self, house: House, arms: Sequence[Arm], state: State) -> None:
        if arms:
            self._laid_by[house.plot] = arms[0]
        if _of_the_opening(house, state):
            return
        votes = self._votes[house.plot]
        if layer := self._seats.builder(arms) or self._seats.builder(arms[:1]):
            votes[layer] += LAID_IT if len(arms) == 1 else LAID_IT // 2
        for dwarf in state.dwarves:
            votes[dwarf] += _claim_to_a_card(state, dwarf)
        if state.turn:
            votes[state.turn.player] += HAD_THE_TURN

    def stone_came(self, plot: int, builder: int | None, state: State) -> None:
        turn = state.turn
        if turn is None or (builder is None and is_kobold_roll(turn.dice)):
            return
        child = builder or turn.player
        if turn.number == 1 and child == turn.player:
            self._first_turn_stones[plot] += 1
        if self._stones[plot] < TELLING_STONES and not (is_helping(state, child) and state.house(plot).owner):
            self._stones[plot] += 1
            self._votes[plot][child] += BROUGHT_A_STONE if builder else STONE_IN_THEIR_TURN

    def threw(self, arm: Arm, player: int, state: State) -> None:
        if state.rolls <= state.setup.players:
            self._throws.append((arm, player, FIRST_THROW if state.rolls == 1 else LATER_THROW))

    def forget(self, plot: int) -> None:
        for notes in (self._laid_by, self._votes, self._first_turn_stones, self._stones, self._told):
            notes.pop(plot, None)

    def renumber(self, now: dict[int, int]) -> None:
        for plot, votes in self._votes.items():
            self._votes[plot] = Counter({now[child]: count for child, count in votes.items() if child in now})
        self._throws = [(arm, now[child], votes) for arm, child, votes in self._throws if child in now]
        self._told = {plot: now.get(owner or 0) for plot, owner in self._told.items()}
        self.dwarf_at = {place: now[dwarf] for place, dwarf in self.dwarf_at.items() if dwarf in now}

    def find_places(self, state: State) -> None:
        cards = {h.plot: h.where for h in state.houses if h.where and h.has_card and _of_the_opening(h, state)}
        self.places = places_of(cards, self._laid_by)

    def revised(self, state: State) -> dict[int, int | None]:
        """The owner of every plot. It is None while the votes name nobody."""
        for house in state.houses:
            if house.owner and house.owner != self._told.get(house.plot):
                self._votes[house.plot] = Counter({house.owner: KNOWN_BEFORE})
        self._number_places(state)
        self._told = {house.plot: self._owner(house, state) for house in state.houses if house.where}
        return self._told

    def is_sure(self, house: House, state: State) -> bool:
        (_, most), (_, second) = (*self._tally(house, state).most_common(2), (0, 0), (0, 0))[:2]
        return house.owner_told or most - second >= SURE_LEAD

    def by_place_alone(self, plot: int, state: State) -> int | None:
        """The owner of one of the first cards, where the first turn and the order round the table say so."""
        place = next((place for place in self.dwarf_at if plot in place.plots), None)
        certain = bool(self._first_turn_stones) and len(self.dwarf_at) == len(state.dwarves)
        return self.dwarf_at[place] if place and certain and self.dwarf_at[place] == state.house(plot).owner else None

    def seated_at(self, arm: Arm) -> int | None:
        place = place_of(arm, self.places)
        return self.dwarf_at.get(place) if place else None

    def bearings(self) -> dict[int, float]:
        """Where each child sits, as far as is known."""
        return self._seats.bearings() | {dwarf: place.bearing for place, dwarf in self.dwarf_at.items()}

    def _number_places(self, state: State) -> None:
        sure = taken(self.places)
        likeliest = sorted(self.places, key=lambda place: (place not in sure, -len(place.plots)))[: len(state.dwarves)]
        places = [place for place in self.places if place in likeliest]
        votes = {place: sum((self._votes[plot] for plot in place.plots), Counter[int]()) for place in places}
        for place in places:
            votes[place][state.dwarves[0]] += FIRST_TURN_STONE * sum(self._first_turn_stones[p] for p in place.plots)
        for arm, player, count in self._throws:
            if at := place_of(arm, places):
                votes[at][player] += count
        self.dwarf_at = numbered(places, state.dwarves, votes) if state.rolls else {}

    def _owner(self, house: House, state: State) -> int | None:
        if house.owner_told or house.lent_by:
            return house.owner
        if state.exact and not house.has_card and not house.owner and len(house.stones) < HOUSE_WITHOUT_CARD_STONES:
            return None
        if house.finished and not house.on_trust and house.owner in state.dwarves:
            return house.owner
        votes = self._tally(house, state)
        return max(votes, key=lambda dwarf: (votes[dwarf], dwarf == house.owner), default=None)

    def _tally(self, house: House, state: State) -> Counter[int]:
        votes = Counter({dwarf: self._votes[house.plot][dwarf] for dwarf in state.dwarves})
        for place, dwarf in self.dwarf_at.items():
            votes[dwarf] += AT_OWN_PLACE * (house.plot in place.plots)
        seats, where = {d: bearing for d, bearing in self.bearings().items() if d in state.dwarves}, house.where
        if where and len(seats) == len(state.dwarves):
            votes[min(seats, key=lambda dwarf: abs(turn_deg(seats[dwarf], where.bearing)))] += SITS_NEAREST
        return +votes


def _of_the_opening(house: House, state: State) -> bool:
    """No child finishes two houses in the first round."""
    return house.since <= state.setup.players


def _claim_to_a_card(state: State, dwarf: int) -> int:
    houses, unfinished = state.houses_of(dwarf), state.unfinished(dwarf)
    if sum(house.has_card for house in houses) < FIRST_CARDS:
        return LACKS_A_FIRST_CARD
    if not state.exact:
        earned = FIRST_CARDS + sum(len(house.stones) >= SAFE_STONES - MOST_UNSEEN_STONES for house in houses)
        return MAY_BE_DUE * (sum(house.has_card for house in houses) < earned)
    lacking = sum(len(h.card.stones) - len(h.stones) if h.card else 2 * (not h.stones) for h in unfinished)
    return WAS_DUE if not unfinished else MAY_BE_DUE * (lacking <= MOST_UNSEEN_STONES)
