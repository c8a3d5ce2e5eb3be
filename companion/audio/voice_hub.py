"""Downloads from the repository rhasspy/piper-voices on Hugging Face."""

import io
import os
import re
from collections.abc import Callable
from typing import Any

from companion.errors import UserError
from companion.words import LANGUAGES, Message

_VOICE_NAME = re.compile(r"(?P<locale>(?P<language>[a-z]{2,3})_[A-Z]{2})-(?P<speaker>\w+)-(?P<quality>\w+)", re.ASCII)
_LARGEST_FILE = 200_000_000
"""In bytes: more than any voice, and still no danger to the Pi's memory."""


def download(voice: str, file: str, hub: str | None = None, received: Callable[[int], None] | None = None) -> bytes:
    """One of a voice's files. `hub` is a mirror's address; HF_ENDPOINT sets it too. `received` hears the size grow."""
    parts = _VOICE_NAME.fullmatch(voice)
    if not parts or parts["language"] not in LANGUAGES:
        raise UserError(Message("error-voice-name", voice=repr(voice)))
    # It takes a while to import, and a game never needs it.
    from huggingface_hub import constants, errors, file_download, hf_hub_url, utils

    hub = (hub or os.environ.get("HF_ENDPOINT") or "https://huggingface.co").rstrip("/")
    folder = "/".join(parts.group("language", "locale", "speaker", "quality"))

    class Counted(io.BytesIO):
        def write(self, chunk: Any) -> int:
            if self.tell() + len(chunk) > _LARGEST_FILE:
                raise UserError(Message("error-voice-large", file=file, hub=hub))
            if received:
                received(self.tell() + len(chunk))
            return super().write(chunk)

    constants.HF_HUB_OFFLINE = False  # That switch stops only the download that nobody asked for.
    utils.disable_progress_bars()  # type: ignore[attr-defined]
    utils.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    content = Counted()
    try:
        # Unlike hf_hub_download, this keeps no second copy in a cache, and takes a plain web server as a mirror.
        file_download.http_get(hf_hub_url("rhasspy/piper-voices", f"{folder}/{file}", endpoint=hub), content)
    except errors.HfHubHTTPError as error:
        code = error.response.status_code
        raise UserError(Message("error-voice-refused", hub=hub, voice=voice, code=code)) from error
    except UserError:
        raise
    except Exception as error:  # Each release of the library brings another HTTP client, with errors of its own.
        raise UserError(Message("error-voice-download", hub=hub)) from error
    return content.getvalue()
