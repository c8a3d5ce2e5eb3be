"""Text as the engines can say it. They spell out other scripts letter by letter, and describe emoji."""

import re
import unicodedata
from itertools import groupby

from anyascii import anyascii

from companion.audio.speech_settings import speech_settings
from companion.words import Language

LONGEST_SENTENCE = 400
"""In characters: the rest is cut off, which bounds an engine's time."""
_LAST_KNOWN_LETTER = "ÿ"
"""Every engine reads Latin-1."""
_DECORATION = ("So", "Sk", "Me", "Co", "Cn")
"""Unicode's categories for emoji, their skin tones and keycaps. The newest emoji are unassigned in an old Python."""
_MARK = "\N{OBJECT REPLACEMENT CHARACTER}"
_INDIC_TO_LAO = range(0x0900, 0x0F00)
_SOUNDS = {
    # anyascii drops these letters' accents, and with them their sound.
    **dict.fromkeys("šśşș", "sh"),
    **dict.fromkeys("čć", "ch"),
    **dict.fromkeys("žż", "zh"),
    "ğ": "",
    # It leaves out the letters that carry a vowel in Arabic and Hebrew, or gives them as consonants.
    **dict.fromkeys("اأآىعةאע", "a"),
    "إ": "i",
    "ו": "w",
    "ש": "sh",
}
_VOWELS = "aeiou"


def speakable(text: str, language: Language) -> str:
    """One line of plain text in Latin letters, or "" if there is nothing to say."""
    plain = unicodedata.normalize("NFKC", _without_emoji(text[:LONGEST_SENTENCE]))
    runs = ("".join(run) for _, run in groupby(plain, _is_in_word))
    said = "".join(_in_latin(run, language) if _is_in_word(run[0]) else _without_commands(run) for run in runs)
    return " ".join(said.split()).lstrip(", ") if any(map(str.isalnum, said)) else ""


def _without_emoji(text: str) -> str:
    """Also without invisible characters. "Mia 🦄s Haus" becomes "Mias Haus"."""
    visible = (letter for letter in text if unicodedata.category(letter) != "Cf" and not "\ufe00" <= letter <= "\ufe0f")
    marked = "".join(_MARK if unicodedata.category(letter) in _DECORATION else letter for letter in visible)
    return re.sub(rf"\s*{_MARK}+(?=s\b|\W|$)", "", marked).replace(_MARK, " ")


def _without_commands(text: str) -> str:
    """Engines read [[...]] as phonemes and control characters as commands."""
    return "".join(letter if letter.isprintable() and letter not in "[]" else " " for letter in text)


def _is_in_word(letter: str) -> bool:
    return unicodedata.category(letter)[0] in "LM"


def _in_latin(word: str, language: Language) -> str:
    if max(word) <= _LAST_KNOWN_LETTER:
        return word
    latin, after_consonant = "", False
    for letter in word.lower().replace("ch", "kh"):  # As in Michał.
        sound = letter if letter <= _LAST_KNOWN_LETTER else _SOUNDS.get(letter, anyascii(letter))
        sound = "".join(filter(str.isalpha, sound)).lower()
        if unicodedata.bidirectional(letter) in ("R", "AL") and after_consonant:
            sound = {"w": "u", "y": "i"}.get(sound, sound)
        # These scripts leave most vowels unwritten, and an engine spells out a word that has none.
        consonant = _omits_vowels(letter) and sound != "" and sound[0] not in _VOWELS
        latin += "a" * (consonant and after_consonant) + sound
        after_consonant = consonant and sound[-1] not in _VOWELS
    for pattern, spelling in speech_settings(language).respellings.items():
        latin = re.sub(pattern, spelling, latin)
    return latin.capitalize()


def _omits_vowels(letter: str) -> bool:
    return letter.isalpha() and (unicodedata.bidirectional(letter) in ("R", "AL") or ord(letter) in _INDIC_TO_LAO)
