"""Which rules each child has heard, so that a lesson is not given twice."""

import contextlib
import json
from collections.abc import Sequence, Set
from pathlib import Path

from companion.errors import UserError
from companion.storage.atomic import keep_aside, write_atomically
from companion.storage.codec import decoded

FORMAT = 1
MOST_CHILDREN = 100
"""Enough for a kindergarten. The child who has not played for longest is forgotten first."""


class HeardRules:
    """Children with no name cannot be known again another day, and are never stored. With no `path`, nobody is."""

    def __init__(self, path: Path | None = None) -> None:
        self._path, self._children = path, (_read(path) if path else None) or {}
        self._nameless: frozenset[str] = frozenset()

    def by_all(self, names: Sequence[str]) -> set[str]:
        """One newcomer gets the whole group its lesson again."""
        known = [self._children.get(name.casefold(), ()) if name else self._nameless for name in names or [""]]
        return set(known[0]).intersection(*known)

    def add(self, names: Sequence[str], rules: Set[str]) -> None:
        if rules <= self.by_all(names):
            return
        if not names or not all(names):
            self._nameless |= rules
        for name in (name.casefold() for name in names if name):
            self._children[name] = tuple(sorted({*self._children.pop(name, ()), *rules}))
        if any(names):
            self._children = dict(list(self._children.items())[-MOST_CHILDREN:])
            content = json.dumps({"format": FORMAT, "children": self._children}, ensure_ascii=False)
            with contextlib.suppress(UserError):  # A full disk costs only a lesson too many.
                if self._path:
                    if _read(self._path) is None:
                        keep_aside(self._path)
                    write_atomically(self._path, content.encode(), 0o600)

    def forget_nameless(self) -> None:
        self._nameless = frozenset()

    def forget_all(self) -> None:
        self._children, self._nameless = {}, frozenset()
        with contextlib.suppress(OSError):
            if self._path:
                self._path.unlink(missing_ok=True)


def _read(path: Path) -> dict[str, tuple[str, ...]] | None:
    """None if the file is missing, damaged or from a newer version."""
    try:
        data = json.loads(path.read_bytes())
        return decoded(dict[str, tuple[str, ...]], data["children"]) if data["format"] <= FORMAT else None
    except (OSError, ValueError, KeyError, TypeError, RecursionError):
        return None
