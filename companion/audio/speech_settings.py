"""How a language is spoken, from locales/<language>/speech.toml."""

import tomllib
from dataclasses import dataclass, field
from functools import cache

from companion.words import LOCALES, Language


@dataclass(frozen=True)
class SyllablePatterns:
    nucleus: str
    silent: str = ""


@dataclass(frozen=True)
class SuggestedVoice:
    voice: str
    megabytes: int


@dataclass(frozen=True)
class EngineSettings:
    """`speed` is in percent for Pico, and in words a minute for espeak. `phonemes` is X-SAMPA by word, for Pico."""

    voice: str
    speed: int
    pitch: int = 100
    phonemes: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class SpeechSettings:
    """Piper and Pico do not speak every language."""

    syllables: SyllablePatterns
    piper: SuggestedVoice | None
    pico: EngineSettings | None
    espeak: EngineSettings
    respellings: dict[str, str]


@cache
def speech_settings(language: Language) -> SpeechSettings:
    tables = tomllib.loads((LOCALES / language / "speech.toml").read_text(encoding="utf-8"))
    return SpeechSettings(
        SyllablePatterns(**tables["syllables"]),
        SuggestedVoice(**tables["piper"]) if "piper" in tables else None,
        EngineSettings(**tables["pico"]) if "pico" in tables else None,
        EngineSettings(**tables["espeak"]),
        tables.get("respellings", {}),
    )
