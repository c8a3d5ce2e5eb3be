"""Spoken sentences on disk. When the cache cannot be used, speech is only slower."""

import contextlib
import hashlib
import os
import shutil
import threading
from pathlib import Path

from companion.audio.sound import Sound, from_wav, to_wav
from companion.errors import UserError
from companion.storage.atomic import write_atomically

DEFAULT_LIMIT = 500_000_000
"""In bytes: about three hours of speech, which holds what is made ahead in two languages."""
_PREPARED_SHARE = 0.4
"""Sentences made ahead must not push out those that are really said."""
_KEPT_FREE = 500_000_000
"""In bytes. Nor must they take the room of the journal, a recording or an update."""
_PRUNED_SHARE = 0.9
"""A full cache is pruned to this share of its limit, so that not every new sentence prunes it again."""


class SpeechCache:
    def __init__(self, folder: Path, limit: int = DEFAULT_LIMIT) -> None:
        self._folder, self._limit = folder, limit
        self._room = 0  # Bytes that may be written before the folder is measured again.
        self._lock = threading.Lock()

    @property
    def room_to_prepare(self) -> int:
        """In bytes."""
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            return min(int(_PREPARED_SHARE * self._limit), shutil.disk_usage(self._folder).free - _KEPT_FREE)
        except OSError:
            return 0

    def size(self, voice: str, sentence: str) -> int:
        """In bytes, and 0 if it is not there. Unlike `get`, this does not count as a use."""
        try:
            return self._path(voice, sentence).stat().st_size
        except OSError:
            return 0

    def get(self, voice: str, sentence: str) -> Sound | None:
        path = self._path(voice, sentence)
        try:
            sound = from_wav(path.read_bytes())
        except (OSError, ValueError):
            return None
        with contextlib.suppress(OSError):
            os.utime(path)
        return sound

    def put(self, voice: str, sentence: str, sound: Sound) -> None:
        content = to_wav(sound)
        with self._lock, contextlib.suppress(OSError, UserError):
            write_atomically(self._path(voice, sentence), content, mode=0o600)  # It may hold a child's name.
            self._room -= len(content)
            if self._room < 0:
                self._drop_least_used()

    def _path(self, voice: str, sentence: str) -> Path:
        digest = hashlib.sha256(f"{voice}\n{sentence}".encode(errors="replace")).hexdigest()
        return self._folder / f"{digest[:32]}.wav"

    def _drop_least_used(self) -> None:
        files = sorted(((path.stat(), path) for path in self._folder.iterdir()), key=lambda file: file[0].st_mtime_ns)
        total = sum(status.st_size for status, _ in files)
        for status, path in files:
            if total <= _PRUNED_SHARE * self._limit:
                break
            path.unlink(missing_ok=True)
            total -= status.st_size
        self._room = self._limit - total
