"""Spoken sentences on disk. When the cache cannot be used, speech is only slower."""

import contextlib
import hashlib
import os
import threading
from pathlib import Path

from companion.audio.sound import Sound, from_wav, to_wav
from companion.errors import UserError
from companion.storage.atomic import write_atomically

DEFAULT_LIMIT = 30_000_000
"""In bytes: about 11 minutes of speech, which is more than the different sentences of a game."""
_PRUNED_SHARE = 0.9
"""A full cache is pruned to this share of its limit, so that not every new sentence prunes it again."""


class SpeechCache:
    def __init__(self, folder: Path, limit: int = DEFAULT_LIMIT) -> None:
        self._folder, self._limit = folder, limit
        self._room = 0  # Bytes that may be written before the folder is measured again.
        self._lock = threading.Lock()

    @property
    def room_to_prepare(self) -> int:
        """In bytes. Sentences made ahead must not push out those that are really said."""
        return self._limit // 2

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
