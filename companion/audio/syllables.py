"""Counts syllables from spelling, closely enough to tell how long a sentence takes."""

import re
import unicodedata

from companion.audio.speech_settings import speech_settings
from companion.words import DEFAULT_LANGUAGE, Language

SYLLABLES_A_SECOND = 3.3


def syllables(text: str, language: Language = DEFAULT_LANGUAGE) -> int:
    patterns = speech_settings(language).syllables
    words = re.findall(r"[^\W\d_]+|\d", re.sub("['’]", "", unicodedata.normalize("NFC", text).lower()))
    return sum(max(1, len(re.findall(patterns.nucleus, re.sub(patterns.silent, "", word)))) for word in words)
