"""Where shipped files and a family's own files are."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent


def shipped(name: str) -> Path:
    """A file by its path in the repository. A wheel carries these inside the package."""
    inside = _PACKAGE / "_shipped" / name
    return inside if inside.exists() else _PACKAGE.parent / name


def home() -> Path:
    """The folder for the box, the settings, the journal and voices. It may not exist yet."""
    chosen = os.environ.get("ZWERGENSTADT_HOME") or os.environ.get("STATE_DIRECTORY")
    if chosen:
        return Path(chosen)
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share") / "zwergenstadt"
