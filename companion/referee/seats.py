"""Learns each child's seat and sleeve from their first throws, and tells whose an arm is."""

from collections import Counter, defaultdict, deque
from collections.abc import Sequence
from math import dist, hypot

from companion.angles import turn_deg
from companion.rules.state import State
from companion.world.observation import SECTORS, Arm

BEARING_SPREAD_DEG = 38.0
SLEEVE_SPREAD = 0.13
"""One child's arms differ by less than these, taken together, from one reach to the next."""
CLEAR_LEAD = 0.35
"""In those spreads: how much nearer an arm must be to one child's than to any other's."""
SURE_DISTANCE = 0.7
"""A builder reaches elsewhere than a thrower, and is named only if the arm is this alike."""
REMEMBERED = 6
SEAT_SECTORS = 2
"""On either side of the bearing at which a child's arm leaves the picture."""
OCCUPIED_COVER = 0.2
USUALLY_THERE = 0.75
"""A child whose body covers the rim there for less of the time sits out of view, and is never seen to leave."""
LOOSELY_ALIKE = 1.7
"""A hand that is stretched far shows more skin and another part of the sleeve."""
NAMING_STONES = 2
"""A thrower who has brought this many stones more to one child's houses than to any other's is that child.
One stone may be a gift."""


def difference(one: Arm, other: Arm) -> float:
    turn = turn_deg(other.bearing, one.bearing)
    return hypot(turn / BEARING_SPREAD_DEG, dist(one.sleeve, other.sleeve) / SLEEVE_SPREAD)


class Seats:
    def __init__(self) -> None:
        self._arms: dict[int, deque[Arm]] = {}
        self._strangers: dict[int, Arm] = {}
        """Unknown arms, keyed by the player in whose turn they threw."""
        self._built_for: defaultdict[int, Counter[int]] = defaultdict(Counter)
        """For each thrower, the owners of the houses that their stones went to."""
        self._frames, self._occupied = 0, [0] * SECTORS
        self.throws: Counter[int] = Counter()

    def throwing_arm(self, lifted: Sequence[Arm], released: Sequence[Arm]) -> Arm | None:
        """None if the arm that took the dice is not the one that let them go."""
        lifted = [arm for arm in lifted if arm.swung]  # a hand that only points at the dice may hide who takes them
        arms = [arm for arm in released if not lifted or any(self._same_child(arm, other) for other in lifted)]
        if not arms or not all(self._same_child(arms[0], arm) for arm in arms):
            return None
        sightings = [*arms, *(other for other in lifted if self._same_child(arms[0], other))]
        return min(arms, key=lambda arm: sum(difference(arm, other) for other in sightings))

    def thrower(
        self, lifted: Sequence[Arm], released: Sequence[Arm], turn_of: int, state: State, at_cards_of: int | None = None
    ) -> int | None:
        """None if the arm is unknown. `at_cards_of` is the child from whose place at the table it came."""
        if (arm := self.throwing_arm(lifted, released)) is None:
            return None
        if self._ranked(arm)[0][0] < 1:
            player = self._whose(arm, 1)
            skips = player not in (turn_of, state.turn and state.turn.player)
            if skips and any(other.swung and self._whose(other, SURE_DISTANCE) == turn_of for other in released):
                player = None  # a child whose own hand was at the throw has not been passed over
        elif at_cards_of:
            player = at_cards_of if at_cards_of == turn_of or at_cards_of not in self._arms else None
        else:
            player = self._seated(arm, turn_of, state)
        if player:
            self.throws[player] += 1
            self._arms.setdefault(player, deque(maxlen=REMEMBERED)).append(arm)
        return player

    def builder(self, arms: Sequence[Arm]) -> int | None:
        return self._whose(arms[0], SURE_DISTANCE) if len(arms) == 1 else None

    def learn_from_building(self, arms: Sequence[Arm], player: int) -> None:
        """If a throw showed no arm, an unknown one at the roller's house is the roller's."""
        if len(arms) == 1 and player not in self._arms and self._ranked(arms[0])[0][0] > LOOSELY_ALIKE:
            self._arms[player] = deque(arms, maxlen=REMEMBERED)

    def built(self, thrower: int, owner: int) -> bool:
        """Notes a stone on a house whose owner is sure. Returns True if the thrower turns out to be that owner."""
        self._built_for[thrower][owner] += 1
        if owner == thrower or self._named_by_building(thrower) != owner or self._named_by_building(owner) == owner:
            return False
        arms, built_for = self._arms[thrower], self._built_for[thrower]
        self.forget_guesses()  # those who threw next were counted on from the wrong name
        self._arms[owner], self._built_for[owner] = arms, built_for
        return True

    def forget_guesses(self) -> None:
        """Keeps only the children whose building bears out their name."""
        self._arms = {player: arms for player, arms in self._arms.items() if self._named_by_building(player) == player}
        self._built_for = defaultdict(Counter, {player: self._built_for[player] for player in self._arms})
        self._strangers = {}

    def renumber(self, now: dict[int, int]) -> None:
        """`now` has each child's new number by the old one."""
        self._arms = {now[player]: arms for player, arms in self._arms.items() if player in now}
        self.throws = Counter({now[player]: count for player, count in self.throws.items() if player in now})
        self._built_for, self._strangers = defaultdict(Counter), {}

    def knows(self, arms: Sequence[Arm], within: float = 1.0) -> bool:
        return any(self._ranked(arm)[0][0] < within for arm in arms)

    def as_stored(self) -> tuple[tuple[float, ...], ...]:
        last = ((player, arms[-1]) for player, arms in self._arms.items())
        return tuple((float(player), *(round(float(v), 3) for v in (arm.bearing, *arm.sleeve))) for player, arm in last)

    def recall(self, stored: Sequence[Sequence[float]]) -> None:
        for player, bearing, *sleeve in (seat for seat in stored if len(seat) > 2):
            self._arms.setdefault(int(player), deque([Arm(bearing, tuple(sleeve))], maxlen=REMEMBERED))

    def bearings(self) -> dict[int, float]:
        return {player: arms[-1].bearing for player, arms in self._arms.items()}

    def watch(self, presence: Sequence[float]) -> None:
        """For every frame: learns where a body usually shows."""
        self._frames += 1
        self._occupied = [
            count + (cover > OCCUPIED_COVER) for count, cover in zip(self._occupied, presence, strict=False)
        ] or self._occupied

    def away(self, presence: Sequence[float]) -> tuple[int, ...]:
        """The children whose seat is seen to be empty."""

        def empty(arm: Arm) -> bool:
            middle = int(arm.bearing / 360 * SECTORS)
            near = [sector % SECTORS for sector in range(middle - SEAT_SECTORS, middle + SEAT_SECTORS + 1)]
            usual = [sector for sector in near if self._occupied[sector] > USUALLY_THERE * self._frames]
            return bool(usual) and all(presence[sector] < OCCUPIED_COVER / 2 for sector in usual)

        return tuple(player for player, arms in self._arms.items() if presence and empty(arms[-1]))

    def _named_by_building(self, player: int) -> int | None:
        (owner, most), (_, second) = (*self._built_for[player].most_common(2), (0, 0), (0, 0))[:2]
        return owner if most - second >= NAMING_STONES else None

    def _seated(self, arm: Arm, turn_of: int, state: State) -> int | None:
        """A new arm is that of the child whose turn it is, unless that child is known by another."""
        if turn_of not in self._arms:
            return turn_of
        before, self._strangers[turn_of] = self._strangers.get(turn_of), arm
        if len(self._arms) + 1 == state.setup.players:
            return self._renumbered(arm, state)
        # Twice in the same child's turn: the child has moved, or a parent always throws for them.
        return turn_of if before and difference(arm, before) < 1 else None

    def _renumbered(self, arm: Arm, state: State) -> int:
        """A child was away in the first round, and others took that number. The order round the table mends it."""
        first, own = next(iter(self._arms)), deque([arm], maxlen=REMEMBERED)
        start = self._arms[first][-1].bearing
        clockwise = sorted([*self._arms.values(), own], key=lambda arms: (arms[-1].bearing - start) % 360)
        before = self._arms
        self._arms = {(first - 1 + step) % state.setup.players + 1: arms for step, arms in enumerate(clockwise)}
        for player, arms in self._arms.items():
            if arms is not before.get(player):
                self._built_for.pop(player, None)
        return next(player for player, arms in self._arms.items() if arms is own)

    def _same_child(self, one: Arm, other: Arm) -> bool:
        players = {self._whose(arm, LOOSELY_ALIKE) for arm in (one, other)}
        return difference(one, other) < (LOOSELY_ALIKE if players == {None} else 1) or (
            len(players) == 1 and None not in players
        )

    def _ranked(self, arm: Arm) -> list[tuple[float, int]]:
        known = [(min(difference(arm, other) for other in arms), player) for player, arms in self._arms.items()]
        return sorted([*known, (9.0, 0), (9.0, 0)])

    def _whose(self, arm: Arm, within: float) -> int | None:
        (best, player), (second, _) = self._ranked(arm)[:2]
        return player if best < within and second - best > CLEAR_LEAD else None
