"""Reads and writes the box file. People edit it, so reading forgives what is clear and names what is not."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import charset_normalizer

from companion import paths
from companion.errors import UserError, cause_of
from companion.rules.box import Box, Learned, Look, Paint
from companion.storage import box_syntax, card_photo
from companion.storage.atomic import free_name, keep_aside, write_atomically
from companion.storage.box_editing import edited, laid_out, own_keys
from companion.storage.box_schema import FORMAT, MAX_CARDS, box_from_json
from companion.words import Message, Words

DEFAULT_BOX = "calibration/default_box.json"
MAX_BYTES = 2_000_000
"""The photos do not count towards this limit."""
MAX_BYTES_WITH_PHOTOS = MAX_BYTES + MAX_CARDS * card_photo.LONGEST_URL
_COUNTS = ("stones", "blue_stones", "colour_dice")
_ENCODINGS = ["utf_8", "utf_16", "utf_16_be", "utf_16_le", "utf_32", "cp1252"]
"""What editors save as."""
_PHOTO_URL = re.compile(rb'"data:image/\w{1,10};base64,[A-Za-z0-9+/=]*+"')


@dataclass(frozen=True)
class _BoxFile:
    text: str
    root: box_syntax.Node
    box: Box

    def notes(self) -> Counter[str]:
        """The owner's comments and own keys."""
        return Counter([*box_syntax.comments(self.text), *own_keys(self.root.value, box_to_json(self.box))])


def load_box(path: Path) -> Box:
    return _load(path).box


def default_box() -> Box:
    return load_box(paths.shipped(DEFAULT_BOX))


def has_default_deck(box: Box) -> bool:
    return bool(box.cards) and set(box.cards) <= set(default_box().cards) and not any(c.photo for c in box.cards)


def family_box_path() -> Path:
    return paths.home() / "box.json"


def family_box(path: Path | None) -> Box:
    """The given file, else the box that this family taught, else the one that goes with the printed deck."""
    if path is not None:
        return load_box(path)
    return load_box(family_box_path()) if family_box_path().exists() else default_box()


def parse_box(content: bytes, source: Words | str, folder: Path | None = None) -> Box:
    """`folder` is where photos that are named by a path lie. Without one, no file is opened."""
    return _parse(content, source, folder).box


def save_box(box: Box, path: Path) -> None:
    """Changes only what differs from the box that is in the file."""
    old, data = _load_if_sound(path), box_to_json(box)
    text = edited(old.text, old.root, box_to_json(old.box), data) if old else laid_out(data) + "\n"
    # A good file is never replaced by one that would not load.
    _replace(path, old, _parse(text.encode(), Message("error-box-for", path=path), path.parent))


def revise_box(path: Path, change: Callable[[Box], Box]) -> bool:
    """With no file yet, it is the default box that is changed. Returns whether anything was saved."""
    box = load_box(path) if os.path.lexists(path) else default_box()
    if (changed := change(box)) != box:
        save_box(changed, path)
    return changed != box


def import_box(content: bytes, source: Words | str, path: Path) -> None:
    """Stores a file from elsewhere as it is written."""
    _replace(path, _load_if_sound(path), _parse(content, source, None))


def export_box(path: Path) -> bytes:
    """The file as it is written, but with every photo within."""
    file = _load(path)
    old, whole = box_to_json(file.box), box_to_json(file.box)
    for card in old["cards"]:  # What `old` lacks is written anew.
        card.pop("photo", None)
    del old["format"]
    return edited(file.text, file.root, old, whole).encode()


def box_to_json(box: Box) -> dict[str, Any]:
    # An older version would drop the photos without a word, or take some cards for all, so it must refuse such a file.
    version = FORMAT if box.more_cards else 2 if any(card.photo for card in box.cards) else 1
    data: dict[str, Any] = {"format": version, **{key: getattr(box, key) for key in _COUNTS}}
    taught = {
        "more_cards": box.more_cards,
        "cube_mm": box.cube_mm,
        "palette": _paints(box.palette),
        "inventory": [asdict(stock) for stock in box.inventory],
        "looks": _looks(box.looks),
        "learned": _learned(box.learned),
    }
    data["cards"] = [
        {"id": card.id, "stones": [asdict(piece) for piece in card.stones]}
        | ({"look": list(card.look)} if card.look else {})
        | ({"photo": card_photo.photo_to_url(card.photo)} if card.photo else {})
        for card in box.cards
    ]
    return data | {key: value for key, value in taught.items() if value}


def _learned(learned: Learned) -> dict[str, Any]:
    data = {
        "games": learned.games,
        "counts": learned.counts and asdict(learned.counts),
        "palette": _paints(learned.palette),
        "sizes": [asdict(size) for size in learned.sizes],
        "faces": _looks(learned.faces),
        "dots": _paints(learned.dots),
    }
    return {key: value for key, value in data.items() if value}


def _paints(paints: Iterable[Paint]) -> list[dict[str, Any]]:
    return [{"colour": paint.colour, "rgb": list(paint.rgb)} for paint in paints]


def _looks(looks: Iterable[Look]) -> list[dict[str, Any]]:
    return [{"top": look.top, "features": list(look.features)} for look in looks]


def _load(path: Path) -> _BoxFile:
    try:
        with path.open("rb") as file:
            return _parse(file.read(MAX_BYTES_WITH_PHOTOS + 1), str(path), path.parent)
    except OSError as error:
        raise UserError(Message("error-box-unreadable", path=path, cause=cause_of(error))) from error


def _load_if_sound(path: Path) -> _BoxFile | None:
    try:
        return _load(path)
    except UserError:
        return None


def _parse(content: bytes, source: Words | str, folder: Path | None) -> _BoxFile:
    if len(content) > MAX_BYTES_WITH_PHOTOS or len(_PHOTO_URL.sub(b'""', content)) > MAX_BYTES:
        limit = Message("error-box-limit", plain=MAX_BYTES // 10**6, photos=MAX_BYTES_WITH_PHOTOS // 10**6)
        raise UserError(Message("error-box-large", source=source, limit=limit))
    text = str(charset_normalizer.from_bytes(content, cp_isolation=_ENCODINGS, threshold=100).best())
    text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a\0")
    if not text.strip():
        raise UserError(Message("error-box-empty", source=source))
    root = box_syntax.parse(text, source)
    return _BoxFile(text, root, box_from_json(root.value, source, folder))


def _replace(path: Path, old: _BoxFile | None, new: _BoxFile) -> None:
    """Where a note goes with its card, or with the whole box, a copy of the old file keeps it."""
    if old is None and os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises in a closed folder)
        keep_aside(path)
    if old and old.notes() - new.notes():
        write_atomically(free_name(path, f".before{path.suffix}"), old.text.encode())
    write_atomically(path, new.text.encode())
