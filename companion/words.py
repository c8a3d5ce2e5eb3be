"""Every word that anyone hears or reads, from the Fluent files in locales/<language>/."""

import os
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from fluent.runtime.resolver import Pattern

LOCALES = Path(__file__).with_name("locales")

Language: TypeAlias = str
"""The name of a folder in locales/."""

DEFAULT_LANGUAGE: Language = "de"
ENGLISH: Language = "en"
"""For logs, and for a terminal whose language has no folder."""
LANGUAGES: tuple[Language, ...] = tuple(
    sorted(
        (file.parent.name for file in LOCALES.glob("*/terms.ftl")), key=lambda name: (name != DEFAULT_LANGUAGE, name)
    )
)


class MissingWords(LookupError):
    """A key, a term or a variable that the catalogue or its caller lacks. It is our fault, never the user's."""


class Catalogue:
    """The messages of one file, `<part>.ftl`. They may use the terms and messages of `terms.ftl`."""

    def __init__(self, language: Language, part: str) -> None:
        # Imported late: Babel takes a while, and much that can raise an error never words one.
        from fluent.runtime import FluentBundle
        from fluent.syntax import ast, parse

        self.language, self.part = language, part
        # Isolation marks would reach speech engines, terminals and PDF fonts.
        self._bundle = FluentBundle([language], use_isolating=False)
        for name in dict.fromkeys(("terms", part)):
            source = (LOCALES / language / f"{name}.ftl").read_text(encoding="utf-8")
            self._bundle.add_resource(resource := parse(source, with_spans=False))
        self._variables = set(re.findall(r"\$(\w+)", source))
        self.keys = tuple(entry.id.name for entry in resource.body if isinstance(entry, ast.Message))

    def __contains__(self, key: str) -> bool:
        return self._bundle.has_message(key)

    def text(self, key: str, /, **values: object) -> str:
        """`key` is a message, or `message.attribute`. Values are only ever text: nothing in them is interpreted."""
        name, _, attribute = key.partition(".")
        if pattern := self._patterns(name).get(attribute):
            return self._format(key, pattern, values)
        raise MissingWords(f"{self.language}/{self.part}.ftl has no {key}")

    def template(self, key: str) -> str:
        """The message with each variable as {name}, for the page to fill in."""
        return self.text(key, **{name: f"{{{name}}}" for name in self._variables})

    def attributes(self, key: str) -> tuple[str, ...]:
        """Their names, in the order of the file."""
        return tuple(name for name in self._patterns(key) if name)

    def _patterns(self, key: str) -> dict[str, "Pattern"]:
        if key not in self:
            raise MissingWords(f"{self.language}/{self.part}.ftl has no {key}")
        message = self._bundle.get_message(key)
        return {**({"": message.value} if message.value else {}), **message.attributes}

    def _format(self, key: str, pattern: "Pattern", values: Mapping[str, object]) -> str:
        text, errors = self._bundle.format_pattern(pattern, {name: self._plain(v) for name, v in values.items()})
        if errors:
            raise MissingWords(f"{key} in {self.language}/{self.part}.ftl: {errors[0]}")
        return str(text)

    def _plain(self, value: object) -> object:
        """Fluent knows numbers and text. A truth value selects [true] or [false]."""
        from fluent.runtime.types import fluent_number

        if isinstance(value, bool):
            return str(value).lower()
        if isinstance(value, int | float) and abs(value) < _LARGEST_NUMBER:
            return fluent_number(value, useGrouping=False)  # Port 8080 is not 8,080.
        return (value.text(self.language) if isinstance(value, Words) else str(value))[:_LONGEST_VALUE]


_LONGEST_VALUE = 2000
"""In characters. Fluent refuses a value of more than 2,500."""
_LARGEST_NUMBER = 10**15
"""Babel cannot format every number that a user can type. Larger ones go in as text."""


@cache
def catalogue(language: Language, part: str) -> Catalogue:
    """Each file is read when it is first needed."""
    return Catalogue(language, part)


class Words(ABC):
    """Words whose language is chosen later, by whoever shows them."""

    @abstractmethod
    def text(self, language: Language) -> str: ...

    def __getitem__(self, language: Language) -> str:
        return self.text(language)

    def __str__(self) -> str:
        return self.text(ENGLISH)


@dataclass(frozen=True, init=False)
class Message(Words):
    """The key's first word names its file: `kit-title` is in kit.ftl. A value may be Words itself."""

    key: str
    values: tuple[tuple[str, object], ...]

    def __init__(self, key: str, /, **values: object) -> None:
        object.__setattr__(self, "key", key)
        object.__setattr__(self, "values", tuple(values.items()))

    def text(self, language: Language) -> str:
        return catalogue(language, self.key.partition("-")[0]).text(self.key, **dict(self.values))


@dataclass(frozen=True, init=False)
class Joined(Words):
    """A plain string among the parts is the same in every language, such as a name or a path."""

    parts: tuple[Words | str, ...]
    between: str

    def __init__(self, parts: Iterable[Words | str], between: str = " ") -> None:
        object.__setattr__(self, "parts", tuple(parts))
        object.__setattr__(self, "between", between)

    def text(self, language: Language) -> str:
        return self.between.join(worded(part, language) for part in self.parts)


class Listed(Joined):
    """As in "1, 2 and 5"."""

    def text(self, language: Language) -> str:
        if len(self.parts) < 2:
            return super().text(language)
        return Message("terms-and", first=Joined(self.parts[:-1], ", "), last=self.parts[-1]).text(language)


@dataclass(frozen=True)
class Capitalised(Words):
    """For words that begin with a value, or that follow a colon in a terminal. A file's name stays as it is."""

    words: Words

    def text(self, language: Language) -> str:
        text = self.words.text(language)
        return text[0].upper() + text[1:] if re.match(r"[^\W\d_]+,? ", text) else text


def worded(words: Words | str, language: Language) -> str:
    return words if isinstance(words, str) else words.text(language)


def in_all_languages(words: Words) -> dict[Language, str]:
    """For the page, which changes its language without asking again."""
    return {language: Capitalised(words).text(language) for language in LANGUAGES}


def system_language() -> Language:
    """The terminal's, from the variables that gettext reads."""
    setting = next(filter(None, map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))), "")
    wanted = (re.split("[_.@]", name)[0] for name in setting.split(":"))
    return next((language for language in wanted if language in LANGUAGES), ENGLISH)
