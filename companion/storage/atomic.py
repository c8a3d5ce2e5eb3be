"""Writes a file so that a power cut leaves either the old one or the new one."""

import contextlib
import os
from pathlib import Path

from companion.errors import UserError, cause_of
from companion.words import Message


def write_atomically(path: Path, content: bytes, mode: int = 0o644) -> None:
    partial = path.parent / f".{path.name}.{os.getpid()}.partial"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with os.fdopen(os.open(partial, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, mode), "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
        sync_folder(path.parent)
    except OSError as error:
        with contextlib.suppress(OSError):
            partial.unlink()
        raise UserError(Message("error-write", path=path, cause=cause_of(error))) from error


def sync_folder(folder: Path) -> None:
    """A new name survives a power cut only once its folder is on disk. Some file systems cannot do this."""
    with contextlib.suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
