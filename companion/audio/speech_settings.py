"""How a language is spoken, from locales/<language>/speech.toml."""

import tomllib
from dataclasses import dataclass
from functools import cache

from companion.words import LOCALES, Language


@dataclass(frozen=True)
class SyllablePatterns:
    nucleus: str
    silent: str = ""


@dataclass(frozen=True)
class SpeechSettings:
    syllables: SyllablePatterns


@cache
def speech_settings(language: Language) -> SpeechSettings:
    tables = tomllib.loads((LOCALES / language / "speech.toml").read_text(encoding="utf-8"))
    return SpeechSettings(SyllablePatterns(**tables["syllables"]))
