"""Writes a file so that a power cut leaves either the old one or the new one, and keeps what cannot be read."""

import contextlib
import itertools
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from companion.errors import UserError, cause_of
from companion.words import Message


def write_atomically(path: Path, content: bytes, mode: int = 0o644) -> None:
    with replacing(path, mode) as file:
        file.write(content)


@contextlib.contextmanager
def replacing(path: Path, mode: int = 0o644) -> Iterator[BinaryIO]:
    """What is written to the file takes the place of `path` once all of it is on disk."""
    partial = path.parent / f".{path.name}.{os.getpid()}.partial"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with os.fdopen(os.open(partial, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, mode), "wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
        sync_folder(path.parent)
    except OSError as error:
        raise UserError(Message("error-write", path=path, cause=cause_of(error))) from error
    finally:
        with contextlib.suppress(OSError):
            partial.unlink()


def check_writable(folder: Path) -> None:
    """Makes the folder, and fails now if a file could not be written there later."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise UserError(Message("error-write", path=folder, cause=cause_of(error))) from error


def free_name(path: Path, suffix: str) -> Path:
    """For a file that is kept aside: journal.damaged, then journal.2.damaged, and so on."""
    names = (path.with_suffix(f".{number}{suffix}" if number > 1 else suffix) for number in itertools.count(1))
    return next(name for name in names if not os.path.lexists(name))


def keep_aside(path: Path) -> None:
    """Moves a file that this version cannot read out of the way of a new one. Renaming works on a full disk too."""
    try:
        path.rename(free_name(path, f".damaged{path.suffix}"))
    except FileNotFoundError:
        return
    except OSError as error:
        raise UserError(Message("error-keep-copy", path=path, cause=cause_of(error))) from error


def sync_folder(folder: Path) -> None:
    """A new name survives a power cut only once its folder is on disk. Some file systems cannot do this."""
    with contextlib.suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
