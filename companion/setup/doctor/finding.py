"""The result of one check."""

from dataclasses import dataclass
from typing import Literal

from companion.words import Language, Words

Check = Literal["camera", "sound", "voice", "model", "table", "sheets", "light", "storage", "button"]
Status = Literal["ok", "note", "failed", "skipped"]


@dataclass(frozen=True)
class Finding:
    """With a `note` a game works, but could be better. The words of a failure name its cause and its cure."""

    check: Check
    status: Status
    words: Words

    def text(self, language: Language) -> str:
        return self.words.text(language)
