"""The last minute of a game, in memory only, for a parent to save after a misreading."""

import re
from collections import deque
from pathlib import Path

from companion.app.game import Game
from companion.app.lines import Line
from companion.app.refusals import Refusal
from companion.camera.ports import Frame
from companion.rules.facts import Fact
from companion.storage.recording import SUFFIX, Recorder

SECONDS = 60
MOST_SAVED = 20
_NAME = re.compile(rf"minute-([0-9]{{1,9}}){re.escape(SUFFIX)}")


class LastMinute:
    """The game thread fills it, and then hands it over whole: the slow saving happens elsewhere."""

    def __init__(self, game: Game, seconds: float = SECONDS) -> None:
        self._game, self._party = game, game.party
        self._recorder = Recorder(seconds)
        self._before: deque[tuple[float, tuple[Fact, ...]]] = deque()
        self._corrections: deque[tuple[float, Fact]] = deque()
        self._events: deque[Line] = deque()

    def add(self, frame: Frame) -> None:
        """Before the game sees the frame."""
        if frame.picture is None:
            return
        self._recorder.add(frame)
        self._before.append((frame.t, self._game.history.facts))
        began = self._recorder.began_at or 0.0
        while self._before[0][0] < began:
            self._before.popleft()
        while self._corrections and self._corrections[0][0] < began:
            self._corrections.popleft()
        while self._events and self._events[0]["t"] < round(began, 2):
            self._events.popleft()

    def note_correction(self, t: float, fact: Fact) -> None:
        self._corrections.append((t, fact))

    def note_event(self, line: Line) -> None:
        self._events.append(line)

    def save(self, path: Path) -> None:
        if not self._before:
            raise Refusal("no_picture")
        self._recorder.save(path, self._party, self._before[0][1], list(self._events), list(self._corrections))


def saved_minutes(folder: Path) -> dict[int, Path]:
    """Returns the files by number, as a Pi without a network does not know the date."""
    found = ((_NAME.fullmatch(path.name), path) for path in folder.glob("minute-*"))
    return dict(sorted((int(name[1]), path) for name, path in found if name))


def next_minute_path(folder: Path) -> Path:
    saved = saved_minutes(folder)
    if len(saved) >= MOST_SAVED:
        raise Refusal("shelf_full", count=len(saved))
    return folder / f"minute-{max(saved, default=0) + 1}{SUFFIX}"
