"""Learns a face that the camera cannot read from what the children do with it."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from companion.geometry.rects import Picture
from companion.perception.faces import UnknownFace
from companion.perception.looks import bears_stamp
from companion.rules.box import STONE_COLOURS, Learned, Look, Paint
from companion.rules.state import State
from companion.world.observation import Observation
from companion.world.observer import Observer

MOST_PIPS = 3
SETTLED_S = 1.0
"""All dice of a throw have come to rest by then."""
LESSONS_KEPT = 8
"""Of each top."""


@dataclass(frozen=True)
class FaceLesson:
    """`stamp` is that of the reader which saw the face."""

    face: UnknownFace
    top: str
    stamp: Look


@dataclass(frozen=True)
class Puzzle:
    """`others` are the tops of the dice that came with it, and `before` is the game as it was then."""

    face: UnknownFace
    others: tuple[str, ...]
    before: State

    def answer(self, after: State) -> str | None:
        """The top that the turn was played as, if only one explains it."""
        grown = after.tower - self.before.tower
        toppled = any(house.stones and not after.house(house.plot).stones for house in self.before.houses)
        if self.face.of == "stone":
            could_topple = any(house.stones and not house.finished for house in self.before.houses)
            return "symbol" if toppled else "plain" if grown > 0 and could_topple else None
        if not self.others:
            if self.face.of == "dot" or toppled == (grown > 0):
                return None
            return "kobold" if toppled else str(grown) if grown <= MOST_PIPS else None
        taken = _colours(after) - _colours(self.before) + Counter(blue=grown * (after.kobold is None))
        if self.face.of != "dot" or not set(self.others) <= set(STONE_COLOURS) or toppled:
            return None
        unexplained = list((taken - Counter(self.others)).elements())
        return unexplained[0] if len(unexplained) == 1 and taken.total() == len(self.others) + 1 else None


class FaceWatch:
    """A turn lasts from one throw to the next."""

    def __init__(self) -> None:
        self._known: set[int] = set()
        self._thrown: set[int] = set()
        self._shown, self._due_at = 0, np.inf
        self._before: State | None = None
        self._puzzles: list[Puzzle] = []

    def watch(
        self, state: State, seen: Observation, observer: Observer, picture: Picture
    ) -> tuple[UnknownFace, str] | None:
        """Returns the last turn's lesson as the next begins. A turn with two unknown faces teaches neither."""
        lesson, shown = None, len(seen.meadow.undersides) if seen.meadow else 0
        if new := {die.serial for die in seen.dice if die.tumbled} - self._known:
            if len(self._puzzles) == 1 and (top := self._puzzles[0].answer(state)):
                lesson = self._puzzles[0].face, top
            if self._due_at == np.inf:
                self._thrown, self._puzzles, self._before = set(), [], state
            self._known, self._thrown, self._due_at = self._known | new, self._thrown | new, seen.t + SETTLED_S
        if self._before and seen.t >= self._due_at:
            self._due_at, tops = np.inf, {die.serial: die.top for die in seen.dice if die.serial in self._thrown}
            for serial, face in observer.unknown_faces(picture, tops).items():
                self._puzzles.append(Puzzle(face, tuple(tops[n] for n in tops if n != serial), self._before))
        if self._before and shown > self._shown:
            self._puzzles += [Puzzle(face, (), state) for face in observer.unknown_undersides(picture)]
        self._shown = shown
        return lesson


def with_lesson(learned: Learned, lesson: FaceLesson) -> Learned:
    """The faces that another reader has seen give way."""
    face, top = lesson.face, lesson.top
    if face.of == "dot":
        same, others = [d for d in learned.dots if d.colour == top], [d for d in learned.dots if d.colour != top]
        return replace(learned, dots=(*others, *same[1 - LESSONS_KEPT :], Paint(top, face.rgb)))
    faces = learned.faces if bears_stamp(learned.faces, lesson.stamp) else (lesson.stamp,)
    alike, rest = [f for f in faces if f.top == top], [f for f in faces if f.top != top]
    return replace(learned, faces=(*rest, *alike[1 - LESSONS_KEPT :], Look(top, face.features)))


def _colours(state: State) -> Counter[str]:
    return Counter(colour for colour, _ in state.built.elements())
