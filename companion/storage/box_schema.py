"""What a box file may hold. Each mistake is worded for the person who typed it, with its place in the file."""

import difflib
import itertools
import json
import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    Field,
    ValidationError,
    ValidationInfo,
    WrapValidator,
    model_validator,
)

from companion.errors import UserError, cause_of
from companion.rules.box import SHAPES, STONE_COLOURS, Box, Card, Counts, Learned, Look, Paint, Piece, Size, Stock
from companion.storage import card_photo
from companion.words import Joined, Message, Words

FORMAT = 3
"""Format 2 added photos within the file, and cards whose stones are unknown; format 3, `more_cards`. A box is written
in the lowest that holds it."""
MAX_CARDS = 200
MAX_STONES_A_CARD = 40
_MOST_KEYS, _LONGEST_NAME = 50, 60
_COLOURS = (*STONE_COLOURS, "other")
_SLACK = 0.26  # A card that was read from a picture may have neighbours that overlap by this much.
_ENTRIES = {
    "cards": "error-box-card",
    "stones": "error-box-stone",
    "inventory": "error-box-stock",
    "palette": "error-box-paint",
    "looks": "error-box-look",
    "faces": "error-box-look",
    "dots": "error-box-paint",
    "sizes": "error-box-stone",
    "look": "error-box-look-number",
    "features": "error-box-feature",
    "rgb": "error-box-channel",
}
"""What one entry of each list is called."""


@dataclass(frozen=True)
class Pairs:
    """A JSON object as it was written, with any repeated key."""

    pairs: list[tuple[str, object]]


_KINDS = {Pairs: "{...}", dict: "{...}", list: Message("error-box-a-list"), type(None): Message("error-box-nothing")}


def _expected(found: object, wanted: Words) -> ValueError:
    written = json.dumps(found) if isinstance(found, bool | float) else repr(found)[:40]
    shown = _glossed(written) if isinstance(found, bool) else _KINDS.get(type(found), written)
    return ValueError(Message("error-box-found", found=shown, wanted=wanted))


def _glossed(word: str) -> Words:
    """The file's own words are English. Other languages say what one means, and how it is written."""
    return Message("error-box-word", word=word)


def _wanting(wanted: Words) -> WrapValidator:
    """Puts our words in place of pydantic's."""

    def check(value: object, validate: Callable[[object], object]) -> object:
        try:
            return validate(value)
        except ValidationError as error:
            raise _expected(value, wanted) from error

    return WrapValidator(check)


def plain_word(word: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", word.strip())
    return re.sub(r"[\s-]+", "_", spaced.casefold()).replace("color", "colour")


def _as_typed(number: object) -> object:
    if isinstance(number, bool):
        return None
    return number.strip().replace(",", ".").replace("−", "-") if isinstance(number, str) else number


def _within(least: float, most: float) -> WrapValidator:
    def check(value: object, validate: Callable[[object], float]) -> float:
        try:
            if least <= (number := validate(_as_typed(value))) <= most:
                return number
        except ValidationError as error:
            if error.errors()[0]["type"] == "int_from_float":
                raise _expected(value, Message("error-box-want-whole")) from error
        if most == math.inf:
            raise _expected(value, Message("error-box-want-number", number=f"{least:g}"))
        raise _expected(value, Message("error-box-want-range", least=f"{least:g}", most=f"{most:g}"))

    return WrapValidator(check)


def _one_of(choices: Sequence[str]) -> BeforeValidator:
    def check(value: object) -> str:
        if not isinstance(value, str) or plain_word(value) not in choices:
            raise _expected(value, Message("error-box-want-choice", choices=Joined(map(_glossed, choices), ", ")))
        return plain_word(value)

    return BeforeValidator(check)


def _at_most(most: int) -> BeforeValidator:
    def check(value: object) -> object:
        if not isinstance(value, list | tuple | None):
            raise _expected(value, Message("error-box-want-list"))
        if len(value or ()) > most:
            raise ValueError(Message("error-box-many-entries", count=len(value or ()), most=most))
        return value or ()

    return BeforeValidator(check)


def _refuse_repeats(names: Iterable[Words | str]) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            raise ValueError(Message("error-box-repeated", name=name, count=count))


def _printable(name: str) -> str:
    if not name.isprintable():
        raise ValueError(name)
    return name


def _photo(value: object, reading: ValidationInfo) -> bytes:
    folder: Path | None = reading.context
    if value is None or value == "":
        return b""
    if not isinstance(value, str) or not value.isprintable():
        raise _expected(value, Message("error-box-want-path"))
    try:
        if value.startswith("data:"):
            return card_photo.photo_from_url(value)
        if folder is None:
            raise UserError(Message("error-box-photo-outside", photo=repr(value[:80])))
        return card_photo.load_photo(folder / value.strip().replace("\\", "/"))
    except UserError as error:
        raise ValueError(error.words) from error
    except OSError as error:
        problem = Message("error-box-photo-unreadable", photo=repr(value[:80]), cause=cause_of(error))
        raise ValueError(problem) from error


def _three(channels: tuple[int, ...]) -> tuple[int, ...]:
    if len(channels) != 3:
        raise ValueError(Message("error-box-channels", count=len(channels)))
    return channels


_Name = Annotated[
    str,
    Field(min_length=1, max_length=_LONGEST_NAME),
    BeforeValidator(lambda value: str(value).strip() if type(value) in (str, int) else None),
    AfterValidator(_printable),
    _wanting(Message("error-box-want-name", longest=_LONGEST_NAME)),
]
_Shape = Annotated[str, _one_of(SHAPES)]
_Size = Annotated[int | float, _within(0.2, 8)]
_Features = Annotated[tuple[Annotated[float, _within(-1e6, 1e6)], ...], _at_most(4096)]


class _Object(BaseModel):
    @model_validator(mode="before")
    @classmethod
    def _by_plain_keys(cls, value: object) -> dict[str, object]:
        required = [key for key, field in cls.model_fields.items() if field.is_required()]
        if not isinstance(value, Pairs | dict):
            raise _expected(value, Message("error-box-want-keys", keys=Joined(map(_glossed, required), ", ")))
        written = value.pairs if isinstance(value, Pairs) else list(value.items())
        if len(written) > _MOST_KEYS:
            raise ValueError(Message("error-box-many-keys", most=_MOST_KEYS))
        pairs = [(plain_word(str(key)[:40]), entry) for key, entry in written]
        _refuse_repeats(Message("error-box-the-key", key=repr(key)) for key, _ in pairs)
        found = dict(pairs)
        # Foreign keys may be a person's notes. A near miss would silently lose what it holds.
        absent = [] if cls is _Heading else [key for key in cls.model_fields if key not in found]
        for key in found:
            if key not in cls.model_fields and (meant := difflib.get_close_matches(key, absent, 1, 0.8)):
                raise ValueError(Message("error-box-unknown-key", key=repr(key), meant=repr(meant[0])))
        for key in required:
            if key not in found:
                missing = "error-box-missing-format" if key == "format" else "error-box-missing-key"
                raise ValueError(Message(missing, key=_glossed(key)))
        return {key: entry for key, entry in found.items() if entry is not None or key in required}


class _Piece(_Object):
    shape: _Shape
    x: Annotated[int | float, _within(-20, 20)]
    y: Annotated[int | float, _within(0, 20)]
    w: _Size
    h: _Size

    def collides(self, other: "_Piece") -> bool:
        small, large = sorted((self, other), key=lambda piece: piece.w * piece.h)
        if large.shape == "arch" and small.w < large.w and small.h < large.h:
            return False  # It may stand in the opening.
        across = min(self.x + self.w, other.x + other.w) - max(self.x, other.x)
        upward = min(self.y + self.h, other.y + other.h) - max(self.y, other.y)
        return min(across, upward) > _SLACK


class _Card(_Object):
    id: _Name
    stones: Annotated[tuple[_Piece, ...], _at_most(MAX_STONES_A_CARD)]
    look: _Features = ()
    photo: Annotated[bytes, BeforeValidator(_photo)] = b""

    @model_validator(mode="after")
    def _has_a_house(self) -> "_Card":
        if not self.stones and not self.photo:
            raise ValueError(Message("error-box-no-stones"))
        for (first, one), (second, other) in itertools.combinations(enumerate(self.stones, 1), 2):
            if one.collides(other):
                raise ValueError(Message("error-box-overlap", first=first, second=second))
        return self


class _Stock(_Object):
    colour: Annotated[str, _one_of(_COLOURS)]
    shape: _Shape
    count: Annotated[int, _within(0, 500)]


class _Paint(_Object):
    colour: Annotated[str, _one_of((*_COLOURS, "white"))]
    rgb: Annotated[tuple[Annotated[int, _within(0, 255)], ...], _at_most(100), AfterValidator(_three)]


class _Look(_Object):
    top: _Name
    features: _Features


class _StoneSize(_Object):
    shape: _Shape
    w: _Size
    h: _Size


class _Counts(_Object):
    stones: Annotated[int, _within(1, 500)] = Box.stones
    blue_stones: Annotated[int, _within(1, 100)] = Box.blue_stones
    colour_dice: Annotated[int, _within(1, 6)] = Box.colour_dice


class _Learned(_Object):
    games: Annotated[int, _within(0, 1e6)] = 0
    palette: Annotated[tuple[_Paint, ...], _at_most(100)] = ()
    sizes: Annotated[tuple[_StoneSize, ...], _at_most(20)] = ()
    counts: _Counts | None = None
    faces: Annotated[tuple[_Look, ...], _at_most(500)] = ()
    dots: Annotated[tuple[_Paint, ...], _at_most(100)] = ()

    def as_learned(self) -> Learned:
        sizes = tuple(Size(**dict(size)) for size in self.sizes)
        counts = Counts(**dict(self.counts)) if self.counts else None
        return Learned(self.games, _paints(self.palette), sizes, counts, _looks(self.faces), _paints(self.dots))


def _paints(paints: Iterable[_Paint]) -> tuple[Paint, ...]:
    return tuple(Paint(**dict(paint)) for paint in paints)


def _looks(looks: Iterable[_Look]) -> tuple[Look, ...]:
    return tuple(Look(look.top.casefold(), look.features) for look in looks)


def _known_format(version: float) -> float:
    if version not in range(1, FORMAT + 1):
        raise ValueError(Message("error-box-format", newest=FORMAT))
    return version


def _distinct_cards(cards: tuple[_Card, ...]) -> tuple[_Card, ...]:
    _refuse_repeats(Message("error-box-the-id", id=repr(card.id.casefold())) for card in cards)
    return cards


def _distinct_stock(inventory: tuple[_Stock, ...]) -> tuple[_Stock, ...]:
    _refuse_repeats(Joined(map(_glossed, (stock.colour, stock.shape))) for stock in inventory)
    return inventory


class _Heading(_Object):
    format: Annotated[float, _within(1, math.inf), AfterValidator(_known_format)]


class _Box(_Counts, _Heading):
    cards: Annotated[tuple[_Card, ...], _at_most(MAX_CARDS), AfterValidator(_distinct_cards)] = ()
    inventory: Annotated[tuple[_Stock, ...], _at_most(100), AfterValidator(_distinct_stock)] = ()
    palette: Annotated[tuple[_Paint, ...], _at_most(100)] = ()
    cube_mm: Annotated[int | float | None, _within(5, 100)] = None
    looks: Annotated[tuple[_Look, ...], _at_most(500)] = ()
    learned: _Learned = _Learned()
    more_cards: Annotated[bool, _wanting(Message("error-box-want-choice", choices="true, false"))] = False


def box_from_json(data: object, source: Words | str, folder: Path | None = None) -> Box:
    """`folder` is where photos that are named by a path lie. Without one, no file is opened."""
    try:
        _Heading.model_validate(data)  # First, as a newer file may have keys that would look like mistakes.
        box = _Box.model_validate(data, context=folder)
    except ValidationError as error:
        first: Any = error.errors()[0]
        place = Joined((source, *_place(first["loc"])), ", ")
        raise UserError(Message("error-at", place=place, problem=first["ctx"]["error"].args[0])) from error
    return Box(
        cards=tuple(Card(c.id, tuple(Piece(**dict(s)) for s in c.stones), c.look, c.photo) for c in box.cards),
        palette=_paints(box.palette),
        inventory=tuple(Stock(**dict(stock)) for stock in box.inventory),
        looks=_looks(box.looks),
        learned=box.learned.as_learned(),
        **box.model_dump(include={"cube_mm", "stones", "blue_stones", "colour_dice", "more_cards"}),
    )


def _place(path: Sequence[str | int]) -> list[Words | str]:
    place: list[Words | str] = []
    for step in path:
        place.append(Message(_ENTRIES[str(place.pop())], number=step + 1) if isinstance(step, int) else step)
    return [_glossed(step) if isinstance(step, str) else step for step in place]
