"""Keeps the stories and the game in step: tells the game who plays and who owns what, and heeds a parent's word."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.angles import turn_deg
from companion.referee.chances import MORE_LIKELY, chances
from companion.referee.clues import CardLaid, Clue, PlotGone
from companion.referee.conclusions import HOUSE_WITHOUT_CARD_STONES, may_be_done
from companion.referee.looks import ARM_SPREAD_DEG, ELBOW_ROOM_DEG, Look
from companion.referee.search import Search
from companion.referee.stones import UNKNOWN_ROLL
from companion.referee.story import Child, Plot, Story, Turn
from companion.rules.facts import ChildrenFound
from companion.rules.state import FEWEST_PLAYERS, MOST_PLAYERS, House, State
from companion.rules.turns import is_kobold_roll
from companion.world.observation import Site

StoredLooks = tuple[tuple[float, ...], ...]
"""For each known child: number, bearing and sleeve colours."""


class Company:
    def __init__(self) -> None:
        self.search = Search.of(Story((Child(1),)))
        self._seated: dict[int, Child] = {}
        """By the serial of each of the game's seats, in their order."""
        self._laid: dict[int, Site] = {}
        self._left: object = None
        """What the referee's own facts made of the game. Any other change is a parent's."""
        self._counted: object = None
        self._owners: tuple[Search, dict[int, int | None]] | None = None

    def follow(self, state: State) -> None:
        """Before the referee's turn. A parent's word outweighs every story, so that only the children's looks stay."""
        if _told(state) != self._left or list(self._seated) != [seat.serial for seat in state.seats]:
            self._begin(self._story_of(state), state)

    def leave(self, state: State) -> None:
        """After the referee's turn."""
        self._left = _told(state)

    def resume(self, looks: StoredLooks, state: State, played_on: bool) -> None:
        """After a gap, and any number of turns if the children have `played_on`. `looks` are from before it."""
        story = self._story_of(state)
        stored = {int(n): Look(bearing, ARM_SPREAD_DEG**2, tuple(sleeve)) for n, bearing, *sleeve in looks}
        children = tuple(c._replace(look=c.look or stored.get(n)) for n, c in enumerate(story.children, start=1))
        turns = tuple(turn._replace(unused=UNKNOWN_ROLL) for turn in story.turns)
        lost_count = played_on and bool(turns)
        self._begin(story._replace(children=children, turns=turns, roller=None, lost_count=lost_count), state)

    def chance_of_turn(self, state: State) -> float:
        """That the game has the right last roller. The stories may know of a roll that it has not seen."""
        if _told(state) != self._left:  # a parent has just spoken
            return 1
        after, chance = self.search.likeliest(lambda each: each.story.next_index)
        agree = state.turn is None or state.turn_corrected or after == state.turn.player % state.setup.players
        return chance if agree and not self.search.best.lost_count else 0

    def hear(self, clue: Clue) -> None:
        self.search = self.search.after(clue)

    def card_laid(self, house: House, site: Site, state: State) -> None:
        self._laid[house.plot] = site
        if self.search.best.turns:
            self.hear(replace(self._card(house, state), due=tuple(d for d in state.dwarves if may_be_done(state, d))))

    def plot_gone(self, plot: int) -> None:
        self._laid.pop(plot, None)
        self.hear(PlotGone(plot))

    def counted(self, state: State) -> ChildrenFound | None:
        """Before the first roll, the stories begin anew with all the cards, and say how many children they are for."""
        cards = [(house.plot, house.where, house.pictured) for house in state.houses if house.has_card]
        if self.search.best.turns or cards == self._counted:
            return None
        story = self._story_of(state)
        if story.may_grow and not _vouched_for(state):  # they were only counted, and by the same cards
            story = story._replace(children=story.children[:1])
        search = Search.of(story)
        for card in self._first_cards(state):
            search = search.after(card)
        self._counted, self.search = cards, search.with_each(lambda story: story.with_enough_children(search.free_key))
        dwarves, _ = search.likeliest(lambda each: len({plot.owner for plot in each.story.plots}))
        guests = sum(seat.guest for seat in state.seats)
        were = _in_their_order(state, min(max(dwarves, FEWEST_PLAYERS + guests) + bool(state.kobold), MOST_PLAYERS))
        news = state.setup.auto and len(were) != state.setup.players
        return ChildrenFound(were) if news and _vouched_for(state) <= set(were) else None

    def line_up(self, state: State) -> Iterator[ChildrenFound]:
        """The children as most stories have them. The fact is to be applied before `seat` is called."""
        story = self._agreed(state)
        were, kobold = self._were(story), story.number(story.kobold)
        stayed = [old for old in were if old and not state.seats[old - 1].guest]
        if not state.rolls or stayed != sorted(stayed) or (state.turn and state.turn.player not in were):
            were = _in_their_order(state, len(were))  # the stories disagree on who is who, and not on who plays
        moved = any(old not in (0, new) and state.seats[old - 1].guest for new, old in enumerate(were, start=1))
        if len(were) != state.setup.players or moved or kobold != state.kobold:
            yield ChildrenFound(were, None if kobold and were[kobold - 1] == state.kobold else kobold)

    def seat(self, state: State) -> None:
        if not state.rolls:  # what a parent has said is of the seats in their order, which only now begins somewhere
            self.search = self.search.with_each(lambda story: _as_vouched_for(story, state))
        if len((story := self._agreed(state)).children) == len(state.seats):
            self._seated = {seat.serial: child for seat, child in zip(state.seats, story.children, strict=True)}

    def looks(self) -> dict[int, Look]:
        """By the children's numbers."""
        return {number: child.look for number, child in enumerate(self._seated.values(), start=1) if child.look}

    def stored_looks(self) -> StoredLooks:
        rows = ((number, look.bearing, *look.sleeve) for number, look in self.looks().items())
        return tuple(tuple(round(float(value), 3) for value in row) for row in rows)

    def owner(self, house: House, state: State) -> int | None:
        """On a bare table. It is None until the stories name somebody."""
        if not state.rolls:
            return house.owner if house.owner_told else None
        if self._owners is None or self._owners[0] is not self.search:
            self._owners = self.search, {}
        if house.plot not in (owners := self._owners[1]):
            owner, chance = self.search.likeliest(lambda each: each.story.number(each.story.owner(house.plot)))
            owners[house.plot] = owner if chance > MORE_LIKELY else house.owner
        if house.owner_told or house.lent_by or owners[house.plot] not in (None, *state.dwarves):
            return house.owner
        has_card = house.pictured or any(own.number == house.plot and own.has_card for own in self.search.best.plots)
        if state.exact and not has_card and not house.owner and len(house.stones) < HOUSE_WITHOUT_CARD_STONES:
            return None
        return owners[house.plot]

    def _begin(self, story: Story, state: State) -> None:
        self.search, self._counted, self._left = Search.of(story), None, _told(state)
        self._seated = {child.key: child for child in story.children}

    def _agreed(self, state: State) -> Story:
        """The best story with the likeliest line-up. The game's own is kept until most stories are against it."""

        def line_up(story: Story) -> tuple[int, int | None]:
            return len(story.children), story.number(story.kobold)

        agreed, chance = self.search.likeliest(lambda each: line_up(each.story))
        wanted = (agreed,) if chance > MORE_LIKELY else ((state.setup.players, state.kobold), agreed)
        return next(each.story for one in wanted for each in self.search.readings if line_up(each.story) == one)

    def _were(self, story: Story) -> tuple[int, ...]:
        """Each child's number so far. Two stories may have found one child by different clues."""
        seated = list(self._seated.values())
        keys, kept = [child.key for child in seated], {child.key for child in story.children}
        gone = [child for child in seated if child.key not in kept]

        def was(child: Child) -> int:
            if child.key in keys:
                return keys.index(child.key) + 1
            if same := next((old for old in gone if _same_seat(old.look, child.look)), None):
                gone.remove(same)
                return seated.index(same) + 1
            return 0

        return tuple(map(was, story.children))

    def _story_of(self, state: State) -> Story:
        keys, children = [seat.serial for seat in state.seats], []
        for number, key in enumerate(keys, start=1):
            child = self._seated.get(key, Child(key, throws=state.rolls // len(keys)))
            proven = child.proven or any(h.stones or (h.card and not h.where) for h in state.houses_of(number))
            children.append(child._replace(key=key, proven=proven))
        turns = [
            Turn(keys[turn.player - 1], (*turn.unused, *["blue"] * turn.blue))
            for turn in (state.turn, state.turn_before)
            if turn
        ]
        owned = (house for house in state.houses if house.where and state.rolls and house.owner)
        story = Story(
            tuple(children),
            keys[state.kobold - 1] if state.kobold else None,
            tuple(turns),
            tuple(Plot(house.plot, keys[(house.lent_by or house.owner or 1) - 1], house.has_card) for house in owned),
            due=keys[state.next_player - 1] if state.turn_corrected else None,
            may_grow=state.setup.auto and "players" not in state.told,
            may_find_kobold=state.setup.auto and state.kobold is None and "game" not in state.told,
            numbered=bool(turns) or not state.bare or state.kobold is not None,
        )
        return _as_vouched_for(story, state)

    def _first_cards(self, state: State) -> list[CardLaid]:
        """Clockwise from the widest gap between them."""
        cards = [self._card(house, state) for house in state.houses if house.has_card and house.where]
        start = _after_widest_gap([card.bearing for card in cards])
        return sorted(cards, key=lambda card: (card.bearing - start) % 360)

    def _card(self, house: House, state: State) -> CardLaid:
        assert house.where
        site = self._laid.get(house.plot)
        arms, came = (site.laid_by, site.laid) if site else ((), False)
        if known := bool(house.pictured or (site and (site.fits or site.drawn))):
            stray = chances.stray_if_known
        elif arms or came:
            stray = chances.stray_if_laid if arms and not _others_are_known(state) else chances.stray_if_came
        else:
            cards = [(other.pictured, self._laid.get(other.plot)) for other in state.houses if other.has_card]
            attested = sum(bool(pictured or (laid and laid.laid)) for pictured, laid in cards)
            stray = chances.stray_among_known if attested >= len(cards) / 3 else chances.stray_card
        return CardLaid(
            house.plot, house.where.bearing, arms, stray, may_be_sleeve=came and not known and state.rolls > 0
        )


def _told(state: State) -> object:
    turn = state.turn and (state.turn.number, state.turn.player, is_kobold_roll(state.turn.dice))
    owners = tuple((house.plot, house.owner) for house in state.houses if house.owner_told)
    return (
        state.seats,
        state.kobold,
        state.absent,
        state.told,
        state.bare,
        turn,
        owners,
        state.turn_corrected and state.next_player,
    )


def _others_are_known(state: State) -> bool:
    """Of the first cards. One that is not made out, where the others are, may be a sleeve beside them."""
    cards = [house for house in state.houses if house.has_card]
    return not state.rolls and 2 * sum(bool(house.pictured) for house in cards) > len(cards)


def _vouched_for(state: State) -> set[int]:
    """The children whom a parent has entered or named during the game, or called the Kobold."""
    kobold = state.kobold if "game" in state.told else None
    return {n for n, seat in enumerate(state.seats, start=1) if seat.guest or seat.name or n == kobold}


def _as_vouched_for(story: Story, state: State) -> Story:
    vouched, guests = _vouched_for(state), {n for n, seat in enumerate(state.seats, start=1) if seat.guest}
    children = (
        child._replace(proven=child.proven or n in vouched, guest=n in guests, absent=n in state.absent)
        for n, child in enumerate(story.children, start=1)
    )
    return story._replace(children=tuple(children))


def _in_their_order(state: State, count: int) -> tuple[int, ...]:
    """The numbers so far of this many children. Guests come last."""
    guests = tuple(n for n, seat in enumerate(state.seats, start=1) if seat.guest)
    others = (*(n for n in range(1, state.setup.players + 1) if n not in guests), *[0] * count)
    return (*others[: count - len(guests)], *guests)


def _same_seat(one: Look | None, other: Look | None) -> bool:
    return not (one and other) or abs(turn_deg(one.bearing, other.bearing)) < ELBOW_ROOM_DEG


def _after_widest_gap(bearings: Sequence[float]) -> float:
    return max(bearings, key=lambda end: min(((end - b) % 360 for b in bearings if b != end), default=0), default=0)
