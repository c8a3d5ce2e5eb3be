"""Counts syllables from spelling, closely enough to tell how long a sentence takes."""

import re
import unicodedata
from typing import Literal

Language = Literal["de", "en"]

SYLLABLES_A_SECOND = 3.3

_GERMAN_NUCLEUS = re.compile(r"äu|eu|au|ei|ai|ey|ay|ie|aa|ee|oo|(?<!q)u|[aeioyäöüéèëï]")
_ENGLISH_NUCLEUS = re.compile(r"[ëïé]|(?<![cst])i(?=o|a)|[aeiouy]+?(?=ing\b)|[aeiouyäöü]+")
# The e of "stone", "stones" and "rolled", but not of "purple", "houses" and "needed".
_ENGLISH_SILENT_E = re.compile(r"(?<![^aeiouyl]l)(?<![aeiouy])(e|(?<![sxzcgh])es|(?<![td])ed)$")
_ENGLISH_WORDS = re.compile(
    "a|and|are|blue|build|can|dice|done|for|has|house|i|is|it|not|now|of|on|one|please|put|red|roll|stones?|take|"
    "that|the|this|to|tower|turn|two|we|well|with|your?"
)
_GERMAN_WORDS = re.compile("auf|baue|bitte|das|de[mnr]|dran|du|eine?n?|es|haus|ich|ihr|ist|jetzt|mit|nicht|nimm|und")


def syllables(text: str, language: Language | None = None) -> int:
    """Without a language, it is guessed from the commonest words; in doubt it is German."""
    words = re.findall(r"[^\W\d_]+|\d", re.sub("['’]", "", unicodedata.normalize("NFC", text).lower()))
    if language is None:
        votes = sum(bool(_ENGLISH_WORDS.fullmatch(word)) - bool(_GERMAN_WORDS.fullmatch(word)) for word in words)
        language = "en" if votes > 0 else "de"
    if language == "de":
        return sum(max(1, len(_GERMAN_NUCLEUS.findall(word))) for word in words)
    return sum(max(1, len(_ENGLISH_NUCLEUS.findall(_ENGLISH_SILENT_E.sub("", word)))) for word in words)
