"""Keeps the likeliest stories of the game open. Each clue lets each go on in every way that explains it."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

from companion.referee.cards import Cards
from companion.referee.clues import CardLaid, Clue, PlotGone, StoneCame, StoneWent, Throw
from companion.referee.stones import Stones, after_stone_went
from companion.referee.story import Reading, Story
from companion.referee.throws import Throws

MOST_STORIES, LEAST_SHARE = 24, 1e-4
"""A story that is less likely than this share of the best one is given up."""
KEYS_A_CLUE = 3
_Claim = TypeVar("_Claim", bound=Hashable)


class Search:
    """Immutable, so that a clue can be tried. `readings` explain the last `clue`, and their weights add up to 1."""

    def __init__(self, readings: Iterable[Reading], clues: int = 0, clue: Clue | None = None) -> None:
        readings = sorted(readings, key=lambda reading: -reading.weight)
        readings = [reading for reading in readings if reading.weight >= LEAST_SHARE * readings[0].weight]
        total, self._clues, self.clue = sum(reading.weight for reading in readings), clues, clue
        self.readings = [reading._replace(weight=reading.weight / total) for reading in readings]
        merged: dict[object, Reading] = {}
        for reading in self.readings:
            alike = merged.setdefault(gist := reading.story.gist, Reading(0, reading.story))
            merged[gist] = alike._replace(weight=alike.weight + reading.weight)
        self._stories = sorted(merged.values(), key=lambda reading: -reading.weight)[:MOST_STORIES]

    @classmethod
    def of(cls, story: Story) -> "Search":
        return cls([Reading(1, story)])

    @property
    def best(self) -> Story:
        return self._stories[0].story

    @property
    def free_key(self) -> int:
        """No child has it, or the two below it."""
        return -KEYS_A_CLUE * (self._clues + 1)

    def with_each(self, change: Callable[[Story], Story]) -> "Search":
        return Search([each._replace(story=change(each.story)) for each in self.readings], self._clues + 1)

    def after(self, clue: Clue) -> "Search":
        ways = _ways(clue, self.free_key)
        readings = [new._replace(weight=new.weight * old.weight) for old in self._stories for new in ways(old.story)]
        return Search(readings if any(new.weight for new in readings) else self._stories, self._clues + 1, clue)

    def likeliest(self, claim: Callable[[Reading], _Claim]) -> tuple[_Claim, float]:
        """What most stories say, and its probability."""
        weights: Counter[_Claim] = Counter()
        for reading in self.readings:
            weights[claim(reading)] += reading.weight  # type: ignore[assignment]
        return weights.most_common(1)[0]

    def blame(self, rule: str) -> float:
        """The probability that the last move broke this rule."""
        return sum(each.weight * each.blame.get(rule, 0) for each in self.readings)


def _ways(clue: Clue, key: int) -> Callable[[Story], Iterable[Reading]]:
    match clue:
        case Throw():
            return Throws(clue, key).readings
        case CardLaid():
            return Cards(clue, key).readings
        case StoneCame():
            return Stones(clue).readings
        case StoneWent():
            return lambda story: [Reading(1, after_stone_went(story, clue))]
        case PlotGone():
            return lambda story: [Reading(1, story.with_owner(clue.plot, None))]
