"""Checks the family's folder, and changes nothing in it."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from functools import partial

from companion.errors import UserError, cause_of
from companion.paths import home
from companion.setup.doctor.finding import Finding
from companion.storage.boxfile import family_box
from companion.storage.journal import read_journal
from companion.storage.settings import load_settings
from companion.words import Message, Words

LEAST_FREE_MB = 300
"""The speech cache and one more voice."""


def check_storage() -> list[Finding]:
    faults = [*_faults_of_folder(), *_faults_of_files()]
    return [Finding("storage", "failed", fault) for fault in faults] or [
        Finding("storage", "ok", Message("doctor-storage", folder=home(), free=_free_mb()))
    ]


def _free_mb() -> int:
    return shutil.disk_usage(home()).free // 10**6


def _faults_of_folder() -> Iterator[Words]:
    try:
        home().mkdir(parents=True, exist_ok=True)
        if _free_mb() < LEAST_FREE_MB:
            yield Message("doctor-storage-full", free=_free_mb(), folder=home())
        with tempfile.TemporaryFile(dir=home(), buffering=0) as file:
            file.write(b"?")
            os.fsync(file.fileno())
        for path in sorted(home().iterdir()):
            if not os.access(path, os.R_OK | os.W_OK):
                yield Message("doctor-foreign", path=path)
    except PermissionError:
        yield Message("doctor-foreign", path=home())
    except OSError as error:
        yield Message("doctor-storage-unwritable", folder=home(), cause=cause_of(error))


def _faults_of_files() -> Iterator[Words]:
    if not os.path.isdir(home()):  # noqa: PTH112 - Path.is_dir raises where the folder may not be entered.
        return
    for load in (load_settings, partial(family_box, None), partial(read_journal, home() / "journal.jsonl")):
        try:
            load()
        except UserError as error:
            yield error.words
        except OSError:
            continue  # The folder's own fault, which is reported already.
