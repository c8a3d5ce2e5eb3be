"""What waits to be said, for as long as it is news."""

from collections import deque
from collections.abc import Container, Iterator
from dataclasses import dataclass, replace
from math import inf

from companion.narration.amounts import CHIME_ONLY
from companion.narration.phrasebook import Cue
from companion.narration.story import PRAISE
from companion.rules.events import Event

CHIME_KEEPS_S = 1.0
REACTION_KEEPS_S = 7.0
PRAISE_KEEPS_S = 20.0
"""A finished house is still news after the longest rule."""


@dataclass
class Waiting:
    """What is `asked` for, or is a reminder, is said in full at any amount. `coached` adds what to do."""

    cues: list[Cue]
    until: float = inf
    asked: bool = False
    coached: bool = False
    claim: Event | None = None


class Backlog:
    def __init__(self) -> None:
        self._queue: deque[Waiting] = deque()

    def __bool__(self) -> bool:
        return bool(self._queue)

    def add(self, *waiting: Waiting) -> None:
        self._queue.extend(waiting)

    def keep_only(self, names: Container[str] = ()) -> None:
        self._queue = deque(waiting for waiting in self._queue if waiting.cues[0].name in names)

    def react(self, t: float, cues: list[Cue], claim: Event | None, first: bool) -> None:
        if cues and cues[0].name == "card_given" and self._join_cards(cues[0]):
            cues = cues[1:]
        if cues:
            passing = not first and (cues[0].name in CHIME_ONLY or cues[0].name == "no_symbol")
            keeps_s = CHIME_KEEPS_S if passing else PRAISE_KEEPS_S if cues[0].name in PRAISE else REACTION_KEEPS_S
            self._queue.insert(0 if first else len(self._queue), Waiting(cues, t + keeps_s, claim=claim))

    def due(self, t: float) -> Iterator[Waiting]:
        while self._queue:
            if t <= (waiting := self._queue.popleft()).until:
                yield waiting

    def _join_cards(self, cue: Cue) -> bool:
        """Two cards shown together get one sentence."""
        waiting = self._queue[-1].cues if self._queue else []
        if not waiting or (waiting[0].name, waiting[0].player) != (cue.name, cue.player):
            return False
        waiting[0] = replace(cue, name="cards_given", plots=waiting[0].plots + cue.plots)
        waiting.append(Cue("take_cards_back"))
        return True
