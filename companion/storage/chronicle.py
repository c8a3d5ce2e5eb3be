"""How the games on this device ended, so that the next one can begin with that, and sound different."""

import contextlib
import json
from pathlib import Path

from companion.errors import UserError
from companion.rules.events import Winner
from companion.storage.atomic import write_atomically

FORMAT = 1
Winners = tuple[Winner | None, ...]
"""Oldest first. None is a game that has not been played to its end."""


class Chronicle:
    """It holds no name and no date. With no `path`, it lasts for this run only."""

    def __init__(self, path: Path | None = None) -> None:
        self._path, self._winners = path, _read(path) if path else ()
        self._number = len(self._winners)

    def before(self, resumed: bool) -> Winners:
        """Begins a game, and returns the winners of those before it. A game that is `resumed` is the last one noted."""
        self._number = max(len(self._winners) - resumed, 0)
        return self._winners[: self._number]

    def note(self, winner: Winner | None) -> None:
        """For the running game, from its first roll. An end that is taken back is forgotten."""
        if self._winners[self._number :] != (winner,):
            self._winners = (*self._winners[: self._number], winner)
            with contextlib.suppress(UserError):  # A full disk costs only the same tale twice.
                if self._path:
                    write_atomically(self._path, json.dumps({"format": FORMAT, "winners": self._winners}).encode())

    def forget(self) -> None:
        self._winners, self._number = (), 0
        with contextlib.suppress(OSError):
            if self._path:
                self._path.unlink(missing_ok=True)


def _read(path: Path) -> Winners:
    """Empty if the file is missing, damaged or from a newer version."""
    try:
        data = json.loads(path.read_bytes())
        winners = tuple(data["winners"])
        return winners if data["format"] <= FORMAT and set(winners) <= {"dwarves", "kobold", None} else ()
    except (OSError, ValueError, KeyError, TypeError, RecursionError):
        return ()
