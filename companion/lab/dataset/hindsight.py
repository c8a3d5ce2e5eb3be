"""Labels the frames of a recording by all that the game came to know of each stone and die, earlier and later."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from companion.geometry.rects import Rect
from companion.world.observation import Thing

SURE_PROBABILITY = 0.7
"""A thing that never got so likely may have been a misreading."""
LEAST_LIFE_S = 1.0
"""Nor is one that came and went more quickly a label."""
NOTICING_S = 1.0
"""A thing may lie in sight for this long before the game has read it."""


@dataclass(frozen=True)
class Label:
    """`kind` is one of the detector's classes. The box includes hidden parts."""

    kind: str
    box: Rect


@dataclass
class _Life:
    since: float
    last_seen: float = -1
    peak: float = 0
    kinds: Counter[str] = field(default_factory=Counter)

    @property
    def sure(self) -> bool:
        return self.peak >= SURE_PROBABILITY and self.last_seen - self.since >= LEAST_LIFE_S


class Hindsight:
    """Is told every moment first, and asked afterwards."""

    def __init__(self) -> None:
        self._lives: dict[int, _Life] = {}

    def note(self, t: float, things: Iterable[Thing]) -> None:
        for thing in (thing for thing in things if thing.kind != "card"):
            life = self._lives.setdefault(thing.serial, _Life(t))
            if thing.why == "seen" and not thing.hidden:
                life.last_seen, life.peak = t, max(life.peak, thing.probability)
                life.kinds["die" if thing.kind == "die" else thing.readings[0][0].split()[-1]] += 1

    def labels(self, t: float, things: Sequence[Thing]) -> list[Label] | None:
        """Returns None for a moment at which something may be in sight that the game had not read yet.

        A thing that was overlooked just then is labelled if it was seen again: those teach the detector the most.
        """
        if any(life.sure and t < life.since <= t + NOTICING_S for life in self._lives.values()):
            return None
        labels = []
        for thing in things:
            life = self._lives.get(thing.serial)
            if life and life.sure and life.last_seen >= t and not thing.hidden:
                labels.append(Label(life.kinds.most_common(1)[0][0], thing.box))
        return labels
