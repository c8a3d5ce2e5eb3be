"""Gets a family the best voice with no step of theirs. It is the only download that nobody asks for."""

import contextlib
import os
import threading
from collections.abc import Callable

from companion.audio import voices
from companion.audio.engines import piper_is_installed
from companion.audio.speech import engines_for
from companion.audio.speech_settings import speech_settings
from companion.errors import UserError
from companion.words import Language, Message, Words


def fetch_best_voice(language: Language, tell: Callable[[Words], None]) -> bool:
    """Returns whether a new voice speaks now. A parent's choice stays, and a failure is only told."""
    suggested = speech_settings(language).piper
    if not suggested or not piper_is_installed() or voices.has_chosen(language) or _is_offline():
        return False
    tell(Message("speech-fetching", voice=suggested.voice, megabytes=suggested.megabytes))
    try:
        voices.fetch_voice(suggested.voice)
    except UserError as error:
        tell(Message("speech-not-fetched", problem=error.words, voice=engines_for(language)[0].name))
        with contextlib.suppress(UserError):
            voices.note_sought(language)
        return False
    tell(Message("speech-fetched", voice=suggested.voice))
    return True


def fetch_at_first_start(
    language: Language, tell: Callable[[Words], None], arrived: Callable[[], None] = lambda: None
) -> threading.Thread:
    """For a copy that no installer set up. It runs beside the game, and after one failure never again."""

    def fetch() -> None:
        if not voices.was_sought(language) and fetch_best_voice(language, tell):
            arrived()

    thread = threading.Thread(target=fetch, name="voice download", daemon=True)
    thread.start()
    return thread


def _is_offline() -> bool:
    """The switch that Hugging Face's own clients obey."""
    return os.environ.get("HF_HUB_OFFLINE", "").lower() in ("1", "on", "yes", "true")
