"""Every word that anyone hears or reads, from the Fluent files in locales/<language>/."""

from collections.abc import Mapping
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
            resource = parse((LOCALES / language / f"{name}.ftl").read_text(encoding="utf-8"), with_spans=False)
            self._bundle.add_resource(resource)
        self.keys = tuple(entry.id.name for entry in resource.body if isinstance(entry, ast.Message))

    def __contains__(self, key: str) -> bool:
        return self._bundle.has_message(key)

    def text(self, key: str, /, **values: object) -> str:
        """`key` is a message, or `message.attribute`. Values are only ever text: nothing in them is interpreted."""
        name, _, attribute = key.partition(".")
        if pattern := self._patterns(name).get(attribute):
            return self._format(key, pattern, values)
        raise MissingWords(f"{self.language}/{self.part}.ftl has no {key}")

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
        if isinstance(value, Message):
            return value.text(self.language)
        if isinstance(value, bool):
            return str(value).lower()
        return value if isinstance(value, int | float) else str(value)[:_LONGEST_VALUE]


_LONGEST_VALUE = 2000
"""In characters. Fluent refuses a value of more than 2,500."""


@cache
def catalogue(language: Language, part: str) -> Catalogue:
    """Each file is read when it is first needed."""
    return Catalogue(language, part)


@dataclass(frozen=True, init=False)
class Message:
    """Words whose language is chosen later. The key's first word names its file: `kit-title` is in kit.ftl."""

    key: str
    values: tuple[tuple[str, object], ...]

    def __init__(self, key: str, /, **values: object) -> None:
        object.__setattr__(self, "key", key)
        object.__setattr__(self, "values", tuple(values.items()))

    def text(self, language: Language) -> str:
        return catalogue(language, self.key.partition("-")[0]).text(self.key, **dict(self.values))
