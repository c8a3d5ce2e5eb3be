"""Reads and writes the box file. People edit it, so reading forgives what is clear and names what is not."""

import codecs
import difflib
import itertools
import json
import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, NoReturn

from companion import paths
from companion.errors import UserError, cause_of
from companion.rules.box import SHAPES, STONE_COLOURS, Box, Card, Look, Paint, Piece, Stock
from companion.storage import card_photo
from companion.storage.atomic import write_atomically
from companion.words import Joined, Message, Words

FORMAT = 2
"""Format 2 added photos within the file, and cards whose stones are unknown. A box with neither is written as 1."""
MAX_BYTES = 2_000_000
"""Not counting the photos."""
MAX_CARDS = 200
MAX_BYTES_WITH_PHOTOS = MAX_BYTES + MAX_CARDS * card_photo.LONGEST_URL
MAX_STONES_A_CARD = 40
_MOST_KEYS, _LONGEST_NAME = 50, 60
_COUNTS = {"stones": (1, 500), "blue_stones": (1, 100), "colour_dice": (1, 6)}
_COLOURS = (*STONE_COLOURS, "other")
_SLACK = 0.26  # A card that was read from a picture may have neighbours that overlap by this much.

_TOKEN = re.compile(
    r"""(?P<text>"(?:[^"\\\n]++|\\.)*+"?)
    |(?P<quoted>[“”„«»][^“”„«»"\n]{0,200}[“”„«»"]|['‘’‚][^'‘’‚\n]{0,200}['‘’])
    |(?P<comment>(?://|\#)[^\n]*|/\*(?s:.*?)(?:\*/|\Z))
    |(?P<decimal>:[ \t]*+-?\d++,\d+)
    |(?P<mixed>\[(?=[-\d.,\s]*?\d,\d)(?=[-\d.,\s]*?\d,[ ])[-\d.,\s]*+\])
    |(?P<space>[\u00a0\u202f\u200b\ufeff])""",
    re.VERBOSE,
)
_TRAILING_COMMA = re.compile(r'("(?:[^"\\\n]++|\\.)*+"?)|,(?=\s*+[]}])')
_PHOTO_URL = re.compile(rb'"data:image/\w{1,10};base64,[A-Za-z0-9+/=]*+"')


def load_box(path: Path) -> Box:
    try:
        with path.open("rb") as file:
            return parse_box(file.read(MAX_BYTES_WITH_PHOTOS + 1), str(path), path.parent)
    except OSError as error:
        raise UserError(Message("error-box-unreadable", path=path, cause=cause_of(error))) from error


def default_box() -> Box:
    return load_box(paths.shipped("calibration/default_box.json"))


def family_box_path() -> Path:
    return paths.home() / "box.json"


def family_box(path: Path | None) -> Box:
    """The given file, else the box that this family taught, else the one that goes with the printed deck."""
    if path is not None:
        return load_box(path)
    return load_box(family_box_path()) if family_box_path().exists() else default_box()


def save_box(box: Box, path: Path) -> None:
    content = (_readable(box_to_json(box)) + "\n").encode()
    parse_box(content, Message("error-box-for", path=path))  # A good file is never replaced by one that would not load.
    write_atomically(path, content)


def parse_box(content: bytes, source: Words | str, folder: Path | None = None) -> Box:
    """`folder` is where photos that are named by a path lie. Without one, no file is opened."""
    if len(content) > MAX_BYTES_WITH_PHOTOS or len(_PHOTO_URL.sub(b'""', content)) > MAX_BYTES:
        limit = Message("error-box-limit", plain=MAX_BYTES // 10**6, photos=MAX_BYTES_WITH_PHOTOS // 10**6)
        raise UserError(Message("error-box-large", source=source, limit=limit))
    text = _decode(content).replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a\0")
    if not text.strip():
        raise UserError(Message("error-box-empty", source=source))
    try:
        data = json.loads(_strict_json(text, source), object_pairs_hook=_Pairs, parse_int=_whole_number)
    except json.JSONDecodeError as error:
        early, cause = error.pos >= len(error.doc.rstrip()), error.msg.removesuffix(" at").lower()
        raise UserError(
            Message("error-box-json", source=source, line=error.lineno, column=error.colno, early=early, cause=cause)
        ) from error
    except RecursionError as error:
        raise UserError(Message("error-box-nested", source=source)) from error
    return box_from_json(data, source, folder)


def box_to_json(box: Box) -> dict[str, Any]:
    # An older version would drop the photos without a word, so it must refuse such a file.
    version = FORMAT if any(card.photo for card in box.cards) else 1
    data: dict[str, Any] = {"format": version, **{key: getattr(box, key) for key in _COUNTS}}
    taught = {
        "cube_mm": box.cube_mm,
        "palette": [{"colour": paint.colour, "rgb": list(paint.rgb)} for paint in box.palette],
        "inventory": [asdict(stock) for stock in box.inventory],
        "looks": [{"top": look.top, "features": list(look.features)} for look in box.looks],
    }
    data["cards"] = [
        {"id": card.id, "stones": [asdict(piece) for piece in card.stones]}
        | ({"look": list(card.look)} if card.look else {})
        | ({"photo": card_photo.photo_to_url(card.photo)} if card.photo else {})
        for card in box.cards
    ]
    return data | {key: value for key, value in taught.items() if value}


def box_from_json(data: object, source: Words | str, folder: Path | None = None) -> Box:
    root = _Node(data, (source,))
    # The format comes first: a newer file may have keys that would look like mistakes.
    version = root.fields(["format"], check_spelling=False)["format"]
    if version.number(1, math.inf) not in (1, FORMAT):
        version.fail(Message("error-box-format", newest=FORMAT))
    fields = root.fields(["format"], ["cards", "palette", "cube_mm", "inventory", "looks", *_COUNTS])
    cards = tuple(_card(node, folder) for node in fields["cards"].entries("error-box-card", MAX_CARDS))
    inventory = tuple(_stock(node) for node in fields["inventory"].entries("error-box-stock", 100))
    fields["cards"].refuse_repeats(Message("error-box-the-id", id=repr(card.id.casefold())) for card in cards)
    fields["inventory"].refuse_repeats(f"{stock.colour} {stock.shape}" for stock in inventory)
    return Box(
        cards=cards,
        palette=tuple(_paint(node) for node in fields["palette"].entries("error-box-paint", 100)),
        cube_mm=None if fields["cube_mm"].value is None else fields["cube_mm"].number(5, 100),
        inventory=inventory,
        looks=tuple(_look(node) for node in fields["looks"].entries("error-box-look", 500)),
        **{key: fields[key].count(*limits) for key, limits in _COUNTS.items() if fields[key].value is not None},
    )


def _decode(content: bytes) -> str:
    encoding = json.detect_encoding(content.removeprefix(codecs.BOM_UTF8))
    try:
        return content.decode(encoding)
    except UnicodeDecodeError:
        return content.decode("cp1252", errors="replace")


def _whole_number(digits: str) -> float:
    return int(digits) if len(digits) < 16 else float(digits)


def _strict_json(text: str, source: Words | str) -> str:
    """Mends what editors and habits do to JSON. Lines stay where they are, so that messages can name them."""

    def mend(match: re.Match[str]) -> str:
        found = match.group()
        if match.lastgroup == "mixed":
            line = text.count("\n", 0, match.start()) + 1
            if found.count(",") == 2 and "." not in found:  # The three numbers of a colour, unevenly spaced.
                return found
            raise UserError(Message("error-box-comma", source=source, line=line))
        if match.lastgroup == "quoted":
            return json.dumps(found[1:-1], ensure_ascii=False)
        if match.lastgroup == "decimal":
            return found.replace(",", ".")
        return found if match.lastgroup == "text" else re.sub(r"[^\n]", " ", found)

    return _TRAILING_COMMA.sub(lambda match: match.group(1) or " ", _TOKEN.sub(mend, text))


def _readable(value: object, indent: str = "") -> str:
    """JSON with one stone a line."""
    inner = indent + "  "
    if isinstance(value, list) and any(isinstance(entry, dict) for entry in value):
        return "[\n" + ",\n".join(inner + _readable(entry, inner) for entry in value) + f"\n{indent}]"
    if isinstance(value, dict) and "stones" in value:
        lines = (f'{inner}"{key}": {_readable(entry, inner)}' for key, entry in value.items())
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    return json.dumps(value, ensure_ascii=False)


def _plain(word: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", word.strip())
    return re.sub(r"[\s-]+", "_", spaced.casefold()).replace("color", "colour")


@dataclass(frozen=True)
class _Pairs:
    """A JSON object as it was written, with any repeated key."""

    pairs: list[tuple[str, object]]


_KINDS = {_Pairs: "{...}", dict: "{...}", list: Message("error-box-a-list"), type(None): Message("error-box-nothing")}


@dataclass(frozen=True)
class _Node:
    """A value that knows its place in the file. One that is left out has the value None."""

    value: object
    place: tuple[Words | str, ...]

    def fail(self, problem: Words) -> NoReturn:
        raise UserError(Message("error-at", place=Joined(self.place, ", "), problem=problem))

    def expected(self, wanted: Words) -> NoReturn:
        found = _KINDS.get(type(self.value)) or repr(self.value)[:40]
        self.fail(Message("error-box-found", found=found, wanted=wanted))

    def refuse_repeats(self, names: Iterable[Words | str]) -> None:
        for name, count in Counter(names).items():
            if count > 1:
                self.fail(Message("error-box-repeated", name=name, count=count))

    def fields(
        self, required: Sequence[str], optional: Sequence[str] = (), check_spelling: bool = True
    ) -> dict[str, "_Node"]:
        if not isinstance(self.value, _Pairs | dict):
            self.expected(Message("error-box-want-keys", keys=", ".join(required)))
        written = self.value.pairs if isinstance(self.value, _Pairs) else self.value.items()
        pairs = [(_plain(str(key)[:40]), value) for key, value in written]
        if len(pairs) > _MOST_KEYS:
            self.fail(Message("error-box-many-keys", most=_MOST_KEYS))
        self.refuse_repeats(Message("error-box-the-key", key=repr(key)) for key, _ in pairs)
        found, known = dict(pairs), (*required, *optional)
        # Foreign keys may be a person's notes. A near miss would silently lose what it holds.
        for key in found if check_spelling else ():
            absent = [name for name in known if name not in found]
            if key not in known and (meant := difflib.get_close_matches(key, absent, 1, 0.8)):
                self.fail(Message("error-box-unknown-key", key=repr(key), meant=repr(meant[0])))
        for key in required:
            if key not in found:
                self.fail(
                    Message("error-box-missing-format" if key == "format" else "error-box-missing-key", key=repr(key))
                )
        return {key: _Node(found.get(key), (*self.place, key)) for key in known}

    def entries(self, noun: str, most: int) -> list["_Node"]:
        """`noun` is the key of what an entry is called."""
        if self.value is None:
            return []
        if not isinstance(self.value, list | tuple):
            self.expected(Message("error-box-want-list"))
        if len(self.value) > most:
            self.fail(Message("error-box-many-entries", count=len(self.value), most=most))
        parent = self.place[:-1]
        return [_Node(entry, (*parent, Message(noun, number=number))) for number, entry in enumerate(self.value, 1)]

    def number(self, least: float, most: float) -> float:
        value = self.value
        if isinstance(value, str):
            digits = value.strip().replace(",", ".").replace("−", "-")
            if re.fullmatch(r"[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)?", digits):
                value = float(digits)
        if isinstance(value, bool) or not isinstance(value, int | float) or not least <= value <= most:
            if most == math.inf:
                self.expected(Message("error-box-want-number", number=f"{least:g}"))
            self.expected(Message("error-box-want-range", least=f"{least:g}", most=f"{most:g}"))
        return value

    def count(self, least: int, most: int) -> int:
        value = self.number(least, most)
        if value != int(value):
            self.expected(Message("error-box-want-whole"))
        return int(value)

    def name(self) -> str:
        name = str(self.value).strip() if type(self.value) in (str, int) else ""
        if not 0 < len(name) <= _LONGEST_NAME or not name.isprintable():
            self.expected(Message("error-box-want-name", longest=_LONGEST_NAME))
        return name

    def choice(self, choices: Sequence[str]) -> str:
        if not isinstance(self.value, str) or _plain(self.value) not in choices:
            self.expected(Message("error-box-want-choice", choices=", ".join(choices)))
        return _plain(self.value)

    def features(self, noun: str) -> tuple[float, ...]:
        return tuple(node.number(-1e6, 1e6) for node in self.entries(noun, 4096))


def _card(node: _Node, folder: Path | None) -> Card:
    fields = node.fields(["id", "stones"], ["look", "photo"])
    photo = _photo(fields["photo"], folder)
    stones = tuple(_piece(stone) for stone in fields["stones"].entries("error-box-stone", MAX_STONES_A_CARD))
    if not stones and not photo:
        node.fail(Message("error-box-no-stones"))
    for (first, one), (second, other) in itertools.combinations(enumerate(stones, 1), 2):
        if _collide(one, other):
            node.fail(Message("error-box-overlap", first=first, second=second))
    return Card(fields["id"].name(), stones, fields["look"].features("error-box-look-number"), photo)


def _photo(node: _Node, folder: Path | None) -> bytes:
    if node.value is None or node.value == "":
        return b""
    if not isinstance(node.value, str) or not node.value.isprintable():
        node.expected(Message("error-box-want-path"))
    within = node.value.startswith("data:")
    if folder is None and not within:
        node.fail(Message("error-box-photo-outside", photo=repr(node.value[:80])))
    try:
        if folder is None or within:
            return card_photo.photo_from_url(node.value)
        return card_photo.load_photo(folder / node.value.strip().replace("\\", "/"))
    except UserError as error:
        node.fail(error.words)
    except OSError as error:
        node.fail(Message("error-box-photo-unreadable", photo=repr(node.value[:80]), cause=cause_of(error)))


def _piece(node: _Node) -> Piece:
    fields = node.fields(["shape", "x", "y", "w", "h"])
    x, y = fields["x"].number(-20, 20), fields["y"].number(0, 20)
    return Piece(fields["shape"].choice(SHAPES), x, y, fields["w"].number(0.2, 8), fields["h"].number(0.2, 8))


def _collide(one: Piece, other: Piece) -> bool:
    small, large = sorted((one, other), key=lambda piece: piece.w * piece.h)
    if large.shape == "arch" and small.w < large.w and small.h < large.h:
        return False  # It may stand in the opening.
    across = min(one.x + one.w, other.x + other.w) - max(one.x, other.x)
    upward = min(one.y + one.h, other.y + other.h) - max(one.y, other.y)
    return min(across, upward) > _SLACK


def _stock(node: _Node) -> Stock:
    fields = node.fields(["colour", "shape", "count"])
    return Stock(fields["colour"].choice(_COLOURS), fields["shape"].choice(SHAPES), fields["count"].count(0, 500))


def _paint(node: _Node) -> Paint:
    fields = node.fields(["colour", "rgb"])
    channels = [channel.count(0, 255) for channel in fields["rgb"].entries("error-box-channel", 100)]
    if len(channels) != 3:
        fields["rgb"].fail(Message("error-box-channels", count=len(channels)))
    return Paint(fields["colour"].choice((*_COLOURS, "white")), (channels[0], channels[1], channels[2]))


def _look(node: _Node) -> Look:
    fields = node.fields(["top", "features"])
    return Look(fields["top"].name().casefold(), fields["features"].features("error-box-feature"))
