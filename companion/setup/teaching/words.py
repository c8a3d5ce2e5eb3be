"""The names of colours, shapes and faces, for parents."""

from collections import Counter
from collections.abc import Iterable

from companion.rules.box import DIE_COLOURS, SHAPES
from companion.words import Joined, Message, Words

NONE = Message("teaching-none")
_NAMED = (*DIE_COLOURS, "0", "kobold", "symbol", "plain", "unknown")


def counted(count: int, noun: str) -> Words:
    return Message(f"teaching-count-{noun.replace(' ', '_')}", count=count)


def shapes_text(shapes: Iterable[str]) -> Words:
    counts = Counter(shapes)
    return Joined((counted(counts[shape], shape) for shape in SHAPES if counts[shape]), ", ")


def top_text(top: str) -> Words:
    """Also for a stone's colour."""
    if top in _NAMED:
        return Message(f"teaching-name-{top}")
    return counted(int(top), "pip") if top.isdecimal() else Joined([top])


def labelled(label: Words, content: Words | str) -> Words:
    return Message("teaching-labelled", label=label, content=content)
