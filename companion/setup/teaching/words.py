"""The names of colours, shapes and faces, for parents."""

from collections import Counter
from collections.abc import Iterable

from companion.rules.box import SHAPES
from companion.setup.teaching.proposal import Text, joined

COLOURS = {
    "red": Text("Rot", "red"),
    "orange": Text("Orange", "orange"),
    "yellow": Text("Gelb", "yellow"),
    "purple": Text("Lila", "purple"),
    "blue": Text("Blau", "blue"),
    "white": Text("Weiß", "white"),
}
_NOUNS = {
    "cube": ("Klotz", "Klötze", "cube", "cubes"),
    "brick": ("Balken", "Balken", "brick", "bricks"),
    "triangle": ("Dach", "Dächer", "roof", "roofs"),
    "cylinder": ("Säule", "Säulen", "cylinder", "cylinders"),
    "half_round": ("Halbrund", "Halbrunde", "half round", "half rounds"),
    "arch": ("Bogen", "Bögen", "arch", "arches"),
    "stone": ("Stein", "Steine", "stone", "stones"),
    "building stone": ("Baustein", "Bausteine", "building stone", "building stones"),
    "blue stone": ("blauer Stein", "blaue Steine", "blue stone", "blue stones"),
    "colour die": ("Farbwürfel", "Farbwürfel", "colour die", "colour dice"),
    "die": ("Würfel", "Würfel", "die", "dice"),
    "card": ("Karte", "Karten", "card", "cards"),
    "pip": ("Auge", "Augen", "pip", "pips"),
}
_TOPS = COLOURS | {
    "0": Text("leere Seite", "blank side"),
    "kobold": Text("Koboldfigur", "Kobold figure"),
    "symbol": Text("Stein mit Symbol", "stone with the symbol"),
    "plain": Text("Stein ohne Symbol", "plain stone"),
}


def counted(count: int, noun: str) -> Text:
    de, en = _NOUNS[noun][count != 1 :: 2]
    return Text(f"{count} {de}", f"{count} {en}")


def shapes_text(shapes: Iterable[str]) -> Text:
    counts = Counter(shapes)
    return joined((counted(counts[shape], shape) for shape in SHAPES if counts[shape]), ", ")


def top_text(top: str) -> Text:
    return _TOPS.get(top) or (counted(int(top), "pip") if top.isdecimal() else Text(top, top))


def labelled(label: Text, content: Text) -> Text:
    return Text(f"{label.de}: {content.de}.", f"{label.en}: {content.en}.")
