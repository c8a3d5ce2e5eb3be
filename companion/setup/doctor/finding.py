"""The result of one check."""

from dataclasses import dataclass
from typing import Literal

Check = Literal["camera", "sound", "voice", "model", "table", "sheets", "light", "storage"]
Status = Literal["ok", "note", "failed", "skipped"]


@dataclass(frozen=True)
class Finding:
    """With a `note` a game works, but could be better. The text of a failure names its cause and its cure."""

    check: Check
    status: Status
    text: str
