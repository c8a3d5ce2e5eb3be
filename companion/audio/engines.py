"""Speech engines, each in a child process that is killed when it hangs."""

import contextlib
import importlib.util
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import threading
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from companion.audio.sound import Sound, from_wav, trimmed
from companion.audio.speech_settings import speech_settings
from companion.errors import UserError, cause_of
from companion.words import Language, Message

ESPEAK, PICO = "espeak", "pico"

_WORKER = (sys.executable, "-P", str(Path(__file__).with_name("speech_worker.py")))
# Raise this when the same sentence would sound different, so that cached speech is made anew.
_REVISION = 2
_BACKGROUND_TIMEOUT_FACTOR = 8
"""Background work gets only the time that the game leaves over, so it may take this many times as long."""
_BUILT_IN_TIMEOUT_S = 6
"""espeak and Pico need a fraction of a second, so after this long they hang."""
_PIPER_TIMEOUT_S = 20
"""Piper must load its model first, which is slow on a Pi."""


class SpeechFailed(Exception):
    pass


class SpeechInterrupted(SpeechFailed):
    """The engine was stopped on purpose, and is not to blame."""


class _WorkerProcess:
    def __init__(self, command: Sequence[str]) -> None:
        self.urgent, far_urgent = socket.socketpair()
        self.background, far_background = socket.socketpair()
        self.stopped_on_purpose = False
        with far_urgent, far_background:
            descriptors = (far_urgent.fileno(), far_background.fileno())
            self._process = subprocess.Popen(
                [*command, *map(str, descriptors)],
                pass_fds=descriptors,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )

    def ask(self, request: str, urgent: bool, timeout: float) -> bytes:
        connection = self.urgent if urgent else self.background
        connection.settimeout(timeout)
        connection.sendall(request.encode() + b"\n")
        with connection.makefile("rb") as answer:
            return answer.read(int.from_bytes(answer.read(4)))

    def kill(self) -> None:
        with contextlib.suppress(OSError):
            os.killpg(self._process.pid, signal.SIGKILL)
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(1)
        self.urgent.close()
        self.background.close()


class Engine:
    """`command` is started when first needed, and talks as speech_worker.py describes. `key` names its sound."""

    def __init__(self, name: str, key: str, command: Sequence[str], timeout: float) -> None:
        self.name, self.key = name, key
        self._command, self._timeout = command, timeout
        self._child: _WorkerProcess | None = None
        self._child_lock = threading.Lock()
        self._turns = {True: threading.Lock(), False: threading.Lock()}

    def synthesise(self, sentence: str, urgent: bool = True, slowness: float = 1.0) -> Sound:
        """`sentence` is one line. One urgent and one background sentence can be made at the same time."""
        with self._turns[urgent]:
            child = self._running_child()
            try:
                timeout = self._timeout * (1 if urgent else _BACKGROUND_TIMEOUT_FACTOR)
                return trimmed(from_wav(child.ask(f"{slowness} {sentence}", urgent, timeout)))
            except (OSError, ValueError) as error:
                if child.stopped_on_purpose:
                    raise SpeechInterrupted from error
                self._discard(child)
                raise SpeechFailed(f"{self.name} failed") from error

    def stop(self) -> None:
        if child := self._child:
            child.stopped_on_purpose = True
            self._discard(child)

    def _running_child(self) -> _WorkerProcess:
        with self._child_lock:
            try:
                self._child = self._child or _WorkerProcess(self._command)
            except OSError as error:
                raise SpeechFailed(f"{self.name} did not start") from error
            return self._child

    def _discard(self, child: _WorkerProcess) -> None:
        with self._child_lock:
            if self._child is child:
                self._child = None
                child.kill()


def espeak_engine(language: Language) -> Engine:
    settings = speech_settings(language).espeak
    return _built_in(ESPEAK, {"voice": settings.voice, "speed": settings.speed})


def pico_engine(language: Language) -> Engine | None:
    """None where Pico is not installed, or does not speak the language."""
    settings = speech_settings(language).pico
    return _built_in(PICO, asdict(settings)) if settings and shutil.which("pico2wave") else None


def _built_in(name: str, settings: dict[str, object]) -> Engine:
    argument = json.dumps(settings)
    return Engine(name, f"{name} {argument} {_REVISION}", [*_WORKER, name, argument], _BUILT_IN_TIMEOUT_S)


def piper_engine(model: Path) -> Engine:
    require_piper()
    try:
        status = model.stat()
    except OSError as error:
        raise UserError(Message("error-voice-unreadable", model=model, cause=cause_of(error))) from error
    key = f"piper {model.name} {status.st_size} {status.st_mtime_ns} {_REVISION}"
    # The first sentence includes loading the model.
    return Engine(
        model.stem, key, [*_WORKER, "piper", json.dumps({"model": str(model.absolute())})], timeout=_PIPER_TIMEOUT_S
    )


def piper_is_installed() -> bool:
    return importlib.util.find_spec("piper") is not None


def require_piper() -> None:
    if not piper_is_installed():
        raise UserError(Message("error-no-piper"))
