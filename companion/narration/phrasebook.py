"""Turns a prompt's name and its details into sentences, from one file a language."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from importlib import resources
from itertools import combinations_with_replacement, product
from string import Formatter

from companion.layout import ANIMALS
from companion.rules.box import BUILDING_COLOURS, DIE_COLOURS, PLOT_COUNT, SHAPES

LANGUAGES = ("de", "en")


@dataclass(frozen=True)
class Cue:
    """Something to say. Its wording decides which details it needs. `player` is 0 for a child who is not known."""

    name: str
    player: int = 1
    plots: tuple[int, ...] = (1, 2)
    count: int = 2
    dice: tuple[str, ...] = ("red",)
    colour: str = "red"
    shape: str = "cube"
    owner: int = 0
    mark: tuple[str, str] | None = None
    """On a bare table a house is called by its `owner`, and by this stone's colour and shape."""


class Phrasebook:
    def __init__(self, language: str, names: Sequence[str] = ()) -> None:
        """A child with no name is called by an animal."""
        file = resources.files("companion") / "locales" / language / "voice.toml"
        self._book = tomllib.loads(file.read_text(encoding="utf-8"))
        self.prompts: dict[str, list[str]] = self._book["prompts"]
        self.names, self.bare = self.with_animals(names), False
        """A prompt has other wordings for a child whose name is empty, and for a bare table."""
        self._said: Counter[str] = Counter()

    def with_animals(self, names: Sequence[str]) -> tuple[str, ...]:
        animals = enumerate(self._book["children"])
        return tuple(names[seat] if seat < len(names) and names[seat] else animal for seat, animal in animals)

    def variant(self, cue: Cue) -> str:
        """The name under which this cue's wordings are."""
        name = cue.name
        for suffix, applies in (("_bare", self.bare), ("_nameless", not self._name(cue.player))):
            if applies and {name + suffix, f"{name}{suffix}_first"} & self.prompts.keys():
                name += suffix
        return name

    def say(self, cue: Cue) -> tuple[str, ...]:
        """The full explanation the first time, if there is one; then each wording in turn."""
        name = self.variant(cue)
        if f"{name}_first" in self.prompts and not self.explained(cue.name):
            self.skip_explanation(cue.name)
            return self.sentences(self.prompts[f"{name}_first"][0], cue)
        wordings = self.prompts.get(name, [])
        self._said[name] += 1
        return self.sentences(wordings[(self._said[name] - 1) % len(wordings)], cue) if wordings else ()

    def explained(self, name: str) -> bool:
        return self._said[f"{name}_first"] > 0

    def skip_explanation(self, name: str) -> None:
        self._said[f"{name}_first"] += 1

    def sentences(self, wording: str, cue: Cue) -> tuple[str, ...]:
        # Split before filling in, so that a name stays in one piece whatever it holds.
        details = self._details(cue)
        filled = (sentence.format_map(details) for sentence in re.split(r"(?<=[.!?]) ", wording))
        return tuple(sentence[0].upper() + sentence[1:] for sentence in filled)

    def every_sentence(self, name: str, players: int, every_house: bool = True) -> Iterator[str]:
        """All that a prompt can turn into. The houses of a bare table have too many names to prepare them all."""
        plots = range(1, PLOT_COUNT + 1)
        ranges: dict[str, tuple[tuple[str, ...], Sequence[object]]] = {
            "player": (("name",), [player for player in range(1, players + 1) if self._name(player)]),
            "owner": (("this_house",), range(players + 1)),
            "mark": (("this_house",), [None, *product(BUILDING_COLOURS, SHAPES if every_house else ())]),
            "plots": (
                ("house", "sheet", "other_house", "other_sheet"),
                [(plot, plot % PLOT_COUNT + 1) for plot in plots],
            ),
            "count": (("count",), range(2, 7 if name != "tower_grew" else 13)),
            "dice": (("dice",), [c for size in (3, 2, 1) for c in combinations_with_replacement(DIE_COLOURS, size)]),
            "colour": (("a_stone", "that_stone"), BUILDING_COLOURS),
            "shape": (("stone", "the_stone", "a_stone", "that_stone"), SHAPES),
        }
        for wording in self.prompts[name]:
            for sentence in re.split(r"(?<=[.!?]) ", wording):
                slots = {slot for _, slot, _, _ in Formatter().parse(sentence)}
                used = {detail: values for detail, (names, values) in ranges.items() if slots & set(names)}
                for values in product(*used.values()):
                    yield from self.sentences(sentence, replace(Cue(name), **dict(zip(used, values, strict=True))))  # type: ignore[arg-type]

    def _details(self, cue: Cue) -> dict[str, str]:
        book, stone = self._book, self._book["stones"][cue.shape]
        animal, other = (book["animals"][ANIMALS[plot - 1]] for plot in (cue.plots[0], cue.plots[-1]))
        return {
            "name": self._name(cue.player),
            "this_house": self._house(cue),
            "house": book["house"].format(animal=animal),
            "sheet": book["sheet"].format(animal=animal),
            "other_house": book["house"].format(animal=other),
            "other_sheet": book["sheet"].format(animal=other),
            "count": book["numbers"][cue.count] if cue.count < len(book["numbers"]) else str(cue.count),
            "dice": self._listed(cue.dice),
            "stone": stone["subject"],
            "the_stone": stone["the"],
            "a_stone": stone["a"][cue.colour],
            "that_stone": stone["that"][cue.colour],
        }

    def _name(self, player: int) -> str:
        return self.names[player - 1] if player else ""

    def _house(self, cue: Cue) -> str:
        words, name = self._book["houses"], self._name(cue.owner)
        whose = words["of_sibilant" if name.lower().endswith(tuple(words["sibilants"])) else "of"]
        house: str = whose.format(name=name) if name else words["plain"]
        if cue.mark is None:
            return house
        colour, shape = cue.mark
        return f"{house} {self._book['stones'][shape]['with'][colour]}"

    def _listed(self, dice: Sequence[str]) -> str:
        repeated, colours = self._book["repeated"], self._book["colours"]
        parts = [
            str(repeated[min(dice.count(top), len(repeated)) - 1].format(colour=colours[top]))
            for top in DIE_COLOURS
            if top in dice
        ]
        if len(parts) < 2:
            return "".join(parts)
        return str(self._book["last_of_list"].format(first=", ".join(parts[:-1]), last=parts[-1]))
