"""Downloads from the repository rhasspy/piper-voices on Hugging Face."""

import os
import re
from collections.abc import Iterator

from companion.errors import UserError
from companion.words import LANGUAGES, Message

_VOICE_NAME = re.compile(r"(?P<locale>(?P<language>[a-z]{2,3})_[A-Z]{2})-(?P<speaker>\w+)-(?P<quality>\w+)", re.ASCII)
_TIMEOUT = 60
"""In seconds: a download that is silent for this long has stalled."""
_LARGEST_FILE = 500_000_000
"""In bytes: several times any voice, and still no danger to the card."""


def download(voice: str, file: str, hub: str | None = None) -> Iterator[bytes]:
    """One of a voice's files, in chunks. `hub` is a mirror's address; HF_ENDPOINT sets it too."""
    # These take a while to import, and a game never needs them.
    from http.client import HTTPException, IncompleteRead
    from urllib.error import HTTPError
    from urllib.request import urlopen

    parts = _VOICE_NAME.fullmatch(voice)
    if not parts or parts["language"] not in LANGUAGES:
        raise UserError(Message("error-voice-name", voice=repr(voice)))
    hub = (hub or os.environ.get("HF_ENDPOINT") or "https://huggingface.co").rstrip("/")
    folder = "/".join(parts.group("language", "locale", "speaker", "quality"))
    try:
        with urlopen(f"{hub}/rhasspy/piper-voices/resolve/main/{folder}/{file}", timeout=_TIMEOUT) as response:
            received = 0
            while chunk := response.read(1 << 20):
                received += len(chunk)
                if received > _LARGEST_FILE:
                    raise UserError(Message("error-voice-large", file=file, hub=hub))
                yield chunk
            if received < int(response.headers.get("Content-Length", 0)):
                raise IncompleteRead(b"")
    except HTTPError as error:
        error.close()
        raise UserError(Message("error-voice-refused", hub=hub, voice=voice, code=error.code)) from error
    except (OSError, HTTPException, ValueError) as error:
        raise UserError(Message("error-voice-download", hub=hub)) from error
