"""One voice download at a time, which goes on whatever becomes of the phone that asked for it."""

import logging
import threading
from collections.abc import Callable
from dataclasses import dataclass, replace

from companion.app.refusals import Refusal
from companion.audio import voices
from companion.errors import UserError
from companion.words import Message, Words

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Progress:
    name: str
    megabytes: int = 0
    running: bool = True
    problem: Words | None = None


class VoiceDownload:
    def __init__(self, changed: Callable[[], None], arrived: Callable[[], None]) -> None:
        self.progress: Progress | None = None
        self._changed, self._arrived, self._busy = changed, arrived, threading.Lock()

    def start(self, name: str) -> threading.Thread:
        if not self._busy.acquire(blocking=False):
            raise Refusal("busy")
        self._note(Progress(name))
        thread = threading.Thread(target=self._fetch, args=(Progress(name),), name="voice download", daemon=True)
        thread.start()
        return thread

    def _fetch(self, begun: Progress) -> None:
        problem: Words | None = None
        try:
            voices.fetch_voice(begun.name, received=lambda size: self._note(replace(begun, megabytes=size // 10**6)))
            self._arrived()
        except (UserError, Refusal) as error:
            problem = error.words
        except Exception:  # Whatever it was, the page must not say that the voice has come.
            _log.exception("the voice could not be fetched")
            problem = Message("page-voice_failed")
        finally:
            self._note(replace(begun, running=False, problem=problem))
            self._busy.release()

    def _note(self, progress: Progress) -> None:
        if progress != self.progress:
            self.progress = progress
            self._changed()
