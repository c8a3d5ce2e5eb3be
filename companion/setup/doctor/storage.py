"""Checks the family's folder, and changes nothing in it."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from functools import partial

from companion.errors import UserError
from companion.paths import home
from companion.setup.doctor.finding import Finding
from companion.storage.boxfile import family_box
from companion.storage.journal import read_journal
from companion.storage.settings import load_settings

LEAST_FREE_MB = 300
"""The speech cache and one more voice."""
_OWNER_CURE = "Give it to the user who plays; on a Pi, run 'sudo ./install.sh' again."


def check_storage() -> list[Finding]:
    faults = [*_faults_of_folder(), *_faults_of_files()]
    return [Finding("storage", "failed", fault) for fault in faults] or [
        Finding("storage", "ok", f"{home()} can be written, and has {_free_mb()} MB free.")
    ]


def _free_mb() -> int:
    return shutil.disk_usage(home()).free // 10**6


def _faults_of_folder() -> Iterator[str]:
    try:
        home().mkdir(parents=True, exist_ok=True)
        if _free_mb() < LEAST_FREE_MB:
            yield f"Only {_free_mb()} MB are free in {home()}. Delete recordings or voices, or take a larger card."
        with tempfile.TemporaryFile(dir=home(), buffering=0) as file:
            file.write(b"?")
            os.fsync(file.fileno())
        for path in sorted(home().iterdir()):
            if not os.access(path, os.R_OK | os.W_OK):
                yield f"{path} belongs to someone else. {_OWNER_CURE}"
    except PermissionError:
        yield f"{home()} belongs to someone else. {_OWNER_CURE}"
    except OSError as error:
        yield f"Cannot write to {home()}: {error.strerror}. Check the card, or set ZWERGENSTADT_HOME to another folder."


def _faults_of_files() -> Iterator[str]:
    if not os.path.isdir(home()):  # noqa: PTH112 - Path.is_dir raises where the folder may not be entered.
        return
    for load in (load_settings, partial(family_box, None), partial(read_journal, home() / "journal.jsonl")):
        try:
            load()
        except UserError as error:
            yield str(error)
        except OSError:
            continue  # The folder's own fault, which is reported already.
