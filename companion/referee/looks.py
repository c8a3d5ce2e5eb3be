"""What a child looks like: where their arm comes from, and its sleeve. Likelihoods are against a stranger's."""

from collections.abc import Sequence
from math import comb, dist, sqrt
from typing import NamedTuple

from companion.angles import turn_deg
from companion.referee.chances import chances
from companion.referee.clues import Sighting
from companion.world.observation import Arm

ARM_SPREAD_DEG, REACH_SPREAD_DEG = 12.0, 18.0
"""How far from a child's seat their arm leaves the picture, and how far when it reaches for a neighbour's dice."""
CARD_SPREAD_DEG, LATER_CARD_SPREAD_DEG = 14.0, 60.0
"""How far from it their first cards lie, and a later one does."""
SHIFTS_DEG = 4.0
"""A child shifts by this much from one turn to the next."""
ELBOW_ROOM_DEG = 30.0
"""Two children's seats are seldom nearer to each other."""
SLEEVE_SPREAD, SAME_SLEEVE = 0.1, 5.0
"""One sleeve differs by less than the first from reach to reach. The second is the chance of one that does not."""
SAME_ARM_DEG = 6.0
LEAST_PROB = 0.04
"""An arm may be followed to the wrong shoulder."""

Weighed = tuple[tuple[Arm, float], ...]


class Look(NamedTuple):
    """`doubt` is the variance of the `bearing`. Cards alone tell a bearing, and no sleeve."""

    bearing: float
    doubt: float
    sleeve: tuple[float, ...] = ()

    @classmethod
    def of(cls, arm: Arm) -> "Look":
        return cls(arm.bearing, ARM_SPREAD_DEG**2, arm.sleeve)

    def probs_of(self, arm: Arm, spread: float = ARM_SPREAD_DEG) -> float:
        return self.probs_at(arm.bearing, spread) * self._probs_of_sleeve(arm.sleeve) + LEAST_PROB

    def room_for(self, bearing: float, sleeve: tuple[float, ...]) -> float:
        """The chance of another child's sitting there. A plainly other sleeve shows that two have moved close."""
        apart = min(abs(turn_deg(self.bearing, bearing)) / ELBOW_ROOM_DEG, 1)
        return apart ** (4 if self._probs_of_sleeve(sleeve) > 1 / 2 else 2)

    def probs_at(self, bearing: float, spread: float) -> float:
        """Student's t with three degrees of freedom, since the other arm comes from well beside the usual one."""
        variance = spread**2 + self.doubt
        return 360 * 0.3676 / sqrt(variance) / (1 + turn_deg(self.bearing, bearing) ** 2 / variance / 3) ** 2

    def seen_at(self, bearing: float, spread: float, sleeve: tuple[float, ...] = ()) -> "Look":
        """A sleeve is half forgotten each time, so that it follows the light."""
        doubt, turn = self.doubt + SHIFTS_DEG**2, turn_deg(self.bearing, bearing)
        gain = doubt / (doubt + spread**2 + turn**2 / 3)
        mean = tuple((old + new) / 2 for old, new in zip(self.sleeve, sleeve, strict=False))
        return Look((self.bearing + gain * turn) % 360, doubt * (1 - gain), mean or sleeve or self.sleeve)

    def _probs_of_sleeve(self, sleeve: tuple[float, ...]) -> float:
        known = len(self.sleeve) == len(sleeve) > 0
        return SAME_SLEEVE / (1 + (dist(self.sleeve, sleeve) / SLEEVE_SPREAD) ** 4) if known else 1


def free_seat_probs(looks: Sequence[Look | None], index: int, bearing: float, sleeve: tuple[float, ...] = ()) -> float:
    """That a child who has not been seen sits there: clockwise between the known ones, and not on their laps."""
    room = min((look.room_for(bearing, sleeve) for look in looks if look), default=1)
    return (probs_in_order(looks, index, bearing) + chances.out_of_order) * room + LEAST_PROB


def probs_in_order(looks: Sequence[Look | None], index: int, bearing: float) -> float:
    """Unknown children share the arc between two known ones evenly. Outside of it the likelihood is 0."""
    known = [((at - index) % len(looks), look) for at, look in enumerate(looks) if look]
    if not known:
        return 1.0
    (ahead, after), (behind, before) = min(known), max(known)
    arc = (after.bearing - before.bearing) % 360 or 360
    share, earlier, later = (bearing - before.bearing) % 360 / arc, len(looks) - behind - 1, ahead - 1
    ways = (earlier + later + 1) * comb(earlier + later, earlier)
    return 360 / arc * ways * share**earlier * (1 - share) ** later if share < 1 else 0


def weighed(sightings: Sequence[Sighting], ranked: bool = True) -> Weighed:
    """Each arm once, with how much speaks for its having made the move. Sightings of one move are not independent."""
    sightings, arms = [sighting for sighting in sightings if sighting], dict[Arm, float]()
    for sighting in sightings:
        for rank, arm in enumerate(sighting):
            weight = (1 if arm.swung else chances.resting_hand) * (chances.further_hand if rank and ranked else 1)
            same = next((old for old in arms if abs(turn_deg(old.bearing, arm.bearing)) < SAME_ARM_DEG), arm)
            arms[same] = arms.get(same, 0) + weight / len(sightings)
    total = max(sum(arms.values()), 1)
    return tuple((arm, weight / total) for arm, weight in arms.items())


class Fits:
    """How well the arms of one move fit each child. `unseen` is the weight of its being none of those arms'."""

    def __init__(
        self, looks: Sequence[Look | None], arms: Weighed, unseen: float, spread: float = ARM_SPREAD_DEG
    ) -> None:
        self._arms = arms
        self._shares = [
            [
                weight * (look.probs_of(arm, spread) if look else free_seat_probs(looks, at, arm.bearing, arm.sleeve))
                for arm, weight in arms
            ]
            for at, look in enumerate(looks)
        ]
        own, weight = [sum(shares) for shares in self._shares], sum(weight for _, weight in arms)
        self.anybody = sum(own) / len(own) / weight if arms else 1.0
        self._bystanders, self._total = unseen * self.anybody, weight + unseen
        self.children = [(fit + self._bystanders) / self._total for fit in own]

    def arm_of(self, index: int) -> Arm | None:
        """The one that is most likely this child's, if the child made the move."""
        shares = self._shares[index]
        return self._arms[shares.index(max(shares))][0] if self.arm_prob(index) > 1 / 2 else None

    def arm_prob(self, index: int) -> float:
        """That it was that arm."""
        return max(self._shares[index], default=0) / (sum(self._shares[index]) + self._bystanders)

    def stranger(self, look: Look | None, looks: Sequence[Look | None]) -> tuple[float, Arm | None]:
        """The same for somebody who does not play, with that person's arm."""

        def probs_of(arm: Arm) -> float:
            return (look.probs_of(arm) if look else 0) + all(not own or own.probs_of(arm) < 1 for own in looks)

        shares = [(weight * probs_of(arm), arm) for arm, weight in self._arms]
        best, arm = max(shares, key=lambda share: share[0], default=(0.0, None))
        return best / self._total, arm
