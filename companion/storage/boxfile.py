"""Reads and writes the box file. People edit it, so reading forgives what is clear and names what is not."""

import json
import re
from dataclasses import asdict
from pathlib import Path
from typing import Any

import charset_normalizer

from companion import paths
from companion.errors import UserError, cause_of
from companion.rules.box import Box
from companion.storage import card_photo
from companion.storage.atomic import write_atomically
from companion.storage.box_schema import FORMAT, MAX_CARDS, Pairs, box_from_json
from companion.words import Message, Words

MAX_BYTES = 2_000_000
"""The photos do not count towards this limit."""
MAX_BYTES_WITH_PHOTOS = MAX_BYTES + MAX_CARDS * card_photo.LONGEST_URL
_COUNTS = ("stones", "blue_stones", "colour_dice")
_ENCODINGS = ["utf_8", "utf_16", "utf_16_be", "utf_16_le", "utf_32", "cp1252"]
"""What editors save as."""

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
    text = str(charset_normalizer.from_bytes(content, cp_isolation=_ENCODINGS, threshold=100).best())
    text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a\0")
    if not text.strip():
        raise UserError(Message("error-box-empty", source=source))
    try:
        data = json.loads(_strict_json(text, source), object_pairs_hook=Pairs, parse_int=_whole_number)
    except json.JSONDecodeError as error:
        if error.pos >= len(error.doc.rstrip()):
            raise UserError(Message("error-box-cut-off", source=source)) from error
        raise UserError(Message("error-box-broken", source=source, line=error.lineno, column=error.colno)) from error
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
