"""Updates that a parent installed from a file. They lie in the data folder, so installing one needs no root.

An update is the project's wheel, unpacked. It runs on the libraries of the installed release, which stays as it is.
"""

import contextlib
import hashlib
import importlib.metadata
import io
import json
import lzma
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
import zlib
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from packaging.requirements import Requirement

from companion.errors import UserError, cause_of
from companion.paths import home
from companion.storage.atomic import write_atomically
from companion.storage.codec import decoded
from companion.words import Message

FORMAT = 1
LARGEST_BYTES = 100_000_000
MOST_UNPROVEN_STARTS = 3
"""An update that has ended so often before it is proven is taken back."""
_TRIAL_S = 180
_TRIAL = """
import numpy, companion.cli.serve_command
from companion.perception.networks import Networks
Networks().detect(numpy.zeros((64, 64, 3), numpy.uint8))
"""


@dataclass(frozen=True)
class Installed:
    """`current` and `previous` are folders, or None for the release itself. `starts` ends once it is proven."""

    release: str
    current: str | None = None
    previous: str | None = None
    starts: int | None = None
    taken_back: bool = False


class Updates:
    def __init__(self) -> None:
        self._folder, self._release = home() / "updates", os.path.realpath(sys.prefix)

    @property
    def installed(self) -> Installed:
        """A release from the installer or a new card puts an end to the updates of the one before."""
        with contextlib.suppress(OSError, ValueError):
            stored: Installed = decoded(Installed, json.loads((self._folder / "installed.json").read_bytes()))
            if stored.release == self._release:
                return stored
        return Installed(self._release)

    @property
    def build(self) -> str:
        """Differs between any two copies of the program, also of one version."""
        return hashlib.sha256(repr((self._release, self.installed.current)).encode()).hexdigest()[:12]

    def install(self, wheel: bytes) -> None:
        """It is in use from the next start on."""
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            folder = Path(tempfile.mkdtemp(prefix="update-", dir=self._folder))
            _unpack(wheel, folder)
            _try(folder)
            os.sync()  # A power cut must not leave it chosen with its files missing.
            self._store(Installed(self._release, folder.name, self.installed.current, starts=0))
        except OSError as error:
            raise UserError(Message("error-write", path=self._folder, cause=cause_of(error))) from error
        finally:
            kept = self.installed
            for old in self._folder.glob("update-*"):
                if old.name not in (kept.current, kept.previous):
                    shutil.rmtree(old, ignore_errors=True)

    def roll_back(self, by_itself: bool = False) -> None:
        self._store(Installed(self._release, self.installed.previous, taken_back=by_itself))

    def remove_all(self) -> None:
        """The release runs from the next start on."""
        try:
            (self._folder / "installed.json").unlink(missing_ok=True)  # First, so that half an update never starts.
            if self._folder.exists():
                shutil.rmtree(self._folder)
        except OSError as error:
            raise UserError(Message("error-delete", filename=error.filename, cause=cause_of(error))) from error

    def folder_to_run(self, counted: bool) -> Path | None:
        """None stands for the release. A `counted` start is one of the service."""
        installed = self.installed
        try:
            if counted and installed.starts is not None:
                if installed.starts >= MOST_UNPROVEN_STARTS:
                    self.roll_back(by_itself=True)
                else:
                    self._store(replace(installed, starts=installed.starts + 1))
        except UserError:
            return None  # On a full disk its failures could not be counted.
        return self._folder / current if (current := self.installed.current) else None

    def note_proven(self) -> None:
        """For the update that is running. One that has only been installed has no start yet."""
        if (installed := self.installed).starts:
            with contextlib.suppress(UserError):
                self._store(replace(installed, starts=None))

    def _store(self, installed: Installed) -> None:
        write_atomically(self._folder / "installed.json", json.dumps({"format": FORMAT, **asdict(installed)}).encode())


def command_in(folder: Path | None, *arguments: str) -> tuple[list[str], dict[str, str]]:
    """Python's command line and environment, with the update in `folder` before the release."""
    return [sys.executable, "-P", *arguments], os.environ | ({"PYTHONPATH": str(folder)} if folder else {})


def _unpack(wheel: bytes, folder: Path) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(wheel)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > 4 * LARGEST_BYTES:
                raise zipfile.BadZipFile
            archive.extractall(folder)
    except (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError) as error:
        raise UserError(Message("error-update-foreign")) from error


def _requirements(package: importlib.metadata.Distribution) -> list[Requirement]:
    """Those that hold on this computer, with no extras."""
    try:
        listed = map(Requirement, package.requires or ())
        return [needed for needed in listed if needed.marker is None or needed.marker.evaluate({"extra": ""})]
    except (ValueError, LookupError, RecursionError) as error:
        raise UserError(Message("refusal-update-requirements")) from error


def _try(folder: Path) -> None:
    package = next(iter(importlib.metadata.distributions(name="zwergenstadt", path=[str(folder)])), None)
    if package is None or not (folder / "companion/__init__.py").is_file():
        raise UserError(Message("error-update-foreign"))
    for needed in _requirements(package):
        present = next(iter(importlib.metadata.distributions(name=needed.name)), None)
        if present is None or not needed.specifier.contains(present.version, prereleases=True):
            raise UserError(Message("error-update-needs", library=str(needed)))
    command, environment = command_in(folder, "-c", _TRIAL)
    try:
        subprocess.run(command, env=environment, capture_output=True, timeout=_TRIAL_S, check=True)
    except subprocess.SubprocessError as error:
        raise UserError(Message("error-update-broken")) from error
