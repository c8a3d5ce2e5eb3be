"""Changes a box file's text only where the box has changed, so that what its owner typed stays.

`old` and `new` are always boxes, or the same part of both, as `box_to_json` gives them.
"""

import json
import operator
import re
from collections.abc import Iterator
from typing import Any

from companion.storage.box_schema import Pairs, plain_word
from companion.storage.box_syntax import COMMENT, Node

_NAMING_KEYS = ("id", "colour", "shape", "top")
"""An entry of a list is still the same card, stone, colour or die face while these stay."""
_REST_OF_THE_LINE = re.compile(rf"(?:[^\S\n]|{COMMENT})*+(?=\n)|")
_INDENT = "  "


def laid_out(value: object, indent: str = "") -> str:
    """JSON with one stone a line."""
    inner = indent + _INDENT
    if isinstance(value, list) and any(isinstance(entry, dict) for entry in value):
        return "[\n" + ",\n".join(inner + laid_out(entry, inner) for entry in value) + f"\n{indent}]"
    if isinstance(value, dict) and ("stones" in value or "games" in value):
        lines = (f'{inner}"{key}": {laid_out(entry, inner)}' for key, entry in value.items())
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    return json.dumps(value, ensure_ascii=False)


def edited(text: str, root: Node, old: dict[str, Any], new: dict[str, Any]) -> str:
    return text[: root.start] + _edited(text, root, old, new, "") + text[root.end :]


def own_keys(written: object, old: Any) -> Iterator[str]:
    """Yields each key that the program does not use, with its value."""
    if isinstance(written, Pairs):
        for key, value in written.pairs:
            if plain_word(key) in old:
                yield from own_keys(value, old[plain_word(key)])
            elif value:
                yield repr((key, value))
    elif isinstance(written, list):
        for entry, known in zip(written, old, strict=True):
            yield from own_keys(entry, known)


def _edited(text: str, node: Node, old: Any, new: Any, indent: str) -> str:
    if old == new:
        return text[node.start : node.end]
    if node.entries is None:
        return laid_out(new, indent)
    change = _members if isinstance(new, dict) else _items
    return _joined(text, node, list(change(text, node.entries, old or type(new)(), new, indent + _INDENT)), indent)


def _members(text: str, members: tuple[Node, ...], old: Any, new: Any, indent: str) -> Iterator[tuple[int | None, str]]:
    """Yields each member's text, after the position that it had. A new one had none."""
    keys = [plain_word(member.value[0]) for member in members]
    for position, (key, member) in enumerate(zip(keys, members, strict=True)):
        if key in new or key not in old:
            assert member.inner
            value = _edited(text, member.inner, old.get(key), new.get(key), indent)
            yield position, text[member.start : member.inner.start] + value
    for key, value in new.items():
        if key not in keys and value != old.get(key):
            yield None, f'"{key}": {laid_out(value, indent)}'


def _items(text: str, items: tuple[Node, ...], old: Any, new: Any, indent: str) -> Iterator[tuple[int | None, str]]:
    """Likewise for a list. Entries that are unchanged find their old selves first."""
    free, positions = dict(enumerate(old)), dict[int, int]()
    for same in (operator.eq, _same_name):
        for number, entry in enumerate(new):
            alike = (position for position, other in free.items() if same(other, entry))
            if number not in positions and (position := next(alike, None)) is not None:
                positions[number] = position
                del free[position]
    for number, entry in enumerate(new):
        was = positions.get(number)
        yield was, laid_out(entry, indent) if was is None else _edited(text, items[was], old[was], entry, indent)


def _same_name(one: Any, other: Any, /) -> bool:
    return not isinstance(one, dict) or all(one.get(key) == other.get(key) for key in _NAMING_KEYS)


def _joined(text: str, node: Node, entries: list[tuple[int | None, str]], indent: str) -> str:
    """An entry takes along the comments above it, and those in the rest of its line."""
    line_ends, leads = zip(*_gaps(text, node), strict=True)
    parts, line_end = [text[node.start]], line_ends[0]
    for number, (position, entry) in enumerate(entries, 1):
        parts += _gap(line_end, f"\n{indent}{_INDENT}" if position is None else leads[position]), entry
        parts.append("," if number < len(entries) else "")
        line_end = "" if position is None else line_ends[position + 1]
    return "".join([*parts, _gap(line_end, leads[-1]), text[node.end - 1]])


def _gaps(text: str, node: Node) -> Iterator[tuple[str, str]]:
    """Yields what stands before each entry and the closing bracket, less the comma, split at its first line break."""
    entries = node.entries or ()
    starts, ends = [node.start + 1, *(e.end for e in entries)], [*(e.start for e in entries), node.end - 1]
    for number, (start, end) in enumerate(zip(starts, ends, strict=True)):
        comma = node.commas[number - 1] if 0 < number <= len(node.commas) else end
        gap = text[start:comma] + text[comma + 1 : end]
        line_end = _REST_OF_THE_LINE.match(gap)
        assert line_end
        yield line_end.group(), gap[line_end.end() :]


def _gap(line_end: str, lead: str) -> str:
    """A comment would swallow whatever came to stand in its line."""
    return line_end + ("\n" if line_end.strip() and not lead.startswith("\n") else "") + lead
