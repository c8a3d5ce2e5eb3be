"""A game's facts on disk, one JSON line each after a heading line. Resuming is playing them again."""

import contextlib
import json
import os
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from companion.errors import UserError, cause_of
from companion.rules.facts import Fact
from companion.rules.history import History
from companion.storage.atomic import free_name, sync_folder, write_atomically
from companion.storage.codec import fact_from_json, fact_to_json
from companion.storage.migration import migrated
from companion.storage.party import Party, party_from_json, party_to_json
from companion.words import Message, Words

FORMAT = 4
"""Format 2 added who threw, built and showed, and the re-deal; format 3 the bare table and the automatic set-up;
format 4 more corrections, and all that the rules used to guess. Older ones are migrated as they are read."""
LARGEST_BYTES = 50_000_000
_UNREADABLE = (ValueError, KeyError, TypeError, RecursionError)


@dataclass(frozen=True)
class Saved:
    """`length` is how many bytes of the file hold it. `damaged` says that whole lines after those are unreadable."""

    party: Party
    facts: tuple[Fact, ...]
    length: int
    damaged: bool
    outdated: bool = False
    """The file is of an older format."""

    @property
    def unfinished(self) -> bool:
        """A card was shown or a die rolled, and nobody has won."""
        history = History.of(self.party.setup, self.facts)
        return history.last_undoable is not None and not history.state.winner


def read_journal(path: Path) -> Saved | None:
    """None if no game was begun. A last line that a power cut tore is left out: it was never spoken."""
    try:
        if path.stat().st_size > LARGEST_BYTES:
            raise UserError(Message("error-journal-large", path=path))
        lines = path.read_bytes().split(b"\n")[:-1]
    except FileNotFoundError:
        return None
    except OSError as error:
        raise UserError(Message("error-journal-unreadable", path=path, cause=cause_of(error))) from error
    if not lines:
        return None
    try:
        heading = json.loads(lines[0])
        if heading["format"] > FORMAT:
            raise UserError(Message("error-journal-newer", path=path))
        party = party_from_json(heading, str(path))
    except _UNREADABLE as error:
        raise UserError(Message("error-journal-foreign", path=path)) from error
    facts = []
    with contextlib.suppress(*_UNREADABLE):
        for line in lines[1:]:
            facts.append(fact_from_json(json.loads(line)))
    good = lines[: len(facts) + 1]
    length, damaged = sum(len(line) + 1 for line in good), len(lines) - len(good) > 1
    return Saved(party, migrated(party.setup, facts, heading["format"]), length, damaged, heading["format"] < FORMAT)


def _heading(party: Party) -> dict[str, object]:
    return {"format": FORMAT, **party_to_json(party)}


def _encoded(line: dict[str, object]) -> bytes:
    return json.dumps(line, separators=(",", ":")).encode() + b"\n"


class Journal:
    """A full disk never stops a game: what could not be written is kept, and written later.

    `notify` hears of a problem, and `mended` of the first write that works again.
    """

    def __init__(self, path: Path, notify: Callable[[Words], None], mended: Callable[[], None] = lambda: None) -> None:
        self.path, self._notify, self._mended = path, notify, mended
        self._length, self._unwritten, self._failing = 0, b"", False
        self._outdated: Saved | None = None
        """It is written anew with its first new fact, so that an older version refuses it and misreads nothing."""
        self._keep_old: Callable[[], None] | None = None
        """Nothing is written until this has put the file's present content out of harm's way."""

    def begin(self, party: Party) -> None:
        """The game before stays beside the new one."""
        self._length, self._unwritten, self._outdated, self._failing = 0, b"", None, False
        self._keep_old = self._move_last_game
        self._write(_heading(party))

    def resume(self, saved: Saved) -> None:
        self._length, self._unwritten, self._outdated = saved.length, b"", saved if saved.outdated else None
        if saved.damaged:
            self._keep_old = self._copy_damaged
            with contextlib.suppress(OSError, UserError):
                self._make_way()

    def append(self, fact: Fact) -> None:
        self._write(fact_to_json(fact))

    def catch_up(self) -> None:
        """Writes what is still owed, if there is room now."""
        if not self._unwritten:
            return
        try:
            self._make_way()
            self._write_owed()
        except (OSError, UserError) as error:
            cause = error if isinstance(error, OSError) else error.__cause__
            if not self._failing and isinstance(cause, OSError):
                self._notify(Message("error-journal-write", path=self.path, cause=cause_of(cause)))
            self._failing = True
            return
        if not self._length:
            sync_folder(self.path.parent)
        if self._failing:
            self._mended()
        self._length, self._unwritten, self._failing = self._length + len(self._unwritten), b"", False

    def _write(self, line: dict[str, object]) -> None:
        self._unwritten += _encoded(line)
        self.catch_up()

    def _write_owed(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with os.fdopen(os.open(self.path, os.O_WRONLY | os.O_CREAT, 0o600), "wb") as file:
            file.truncate(self._length)
            file.seek(self._length)
            file.write(self._unwritten)
            file.flush()
            os.fsync(file.fileno())

    def _make_way(self) -> None:
        if self._keep_old:
            self._keep_old()
            self._keep_old = None
        if saved := self._outdated:
            content = b"".join(map(_encoded, (_heading(saved.party), *map(fact_to_json, saved.facts))))
            write_atomically(self.path, content, 0o600)
            self._length, self._outdated = len(content), None

    def _move_last_game(self) -> None:
        if not self.path.is_file():
            return
        try:
            saved = read_journal(self.path)
        except UserError:
            saved = None
        whole = (saved and not saved.damaged) or not self.path.stat().st_size
        kept = self.path.with_suffix(".previous") if whole else free_name(self.path, ".damaged")
        self.path.replace(kept)
        if saved and saved.damaged:
            self._notify(Message("error-journal-damaged", path=self.path, copy=kept))

    def _copy_damaged(self) -> None:
        copy = free_name(self.path, ".damaged")
        try:
            shutil.copy(self.path, copy)
        except OSError:
            copy.unlink(missing_ok=True)
            raise
        self._notify(Message("error-journal-damaged", path=self.path, copy=copy))
