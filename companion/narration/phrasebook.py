"""Turns a cue into sentences, from locales/<language>/voice.ftl."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from companion.audio.ports import KoboldSays, Sentence
from companion.layout import ANIMALS
from companion.rules.state import MOST_PLAYERS, Kind
from companion.words import Language, catalogue

_KOBOLD = "\N{START OF TEXT}"
"""Marks a line as the Kobold's. No name can hold a control character."""


@dataclass(frozen=True)
class Cue:
    """Something to say. Its wording decides which details it needs. `player` is 0 for a child who is not known."""

    name: str
    player: int = 0
    plots: tuple[int, ...] = (1, 2)
    count: int = 1
    dice: tuple[str, ...] = ("red",)
    colour: str = "red"
    """Empty for a stone that is called by its shape alone."""
    shape: str = "cube"
    other: Kind = ("red", "cube")
    """The stone that this one goes on or beside."""
    owner: int = 0
    mark: Kind | None = None
    """A house with no picture is called by its `owner`, and by this stone's colour and shape."""
    resident: str = "hedgehog"
    trait: str = "small"
    """What the `resident` likes about the house."""


class Phrasebook:
    def __init__(self, language: Language, names: Sequence[str] = (), game_number: int = 0) -> None:
        """A child with no name gets a dwarf's. Each `game_number` begins with other wordings."""
        self.language, self.prompts, self._game_number = language, _prompts(language), game_number
        given = (*names, *[""] * MOST_PLAYERS)[:MOST_PLAYERS]
        self.names = tuple(name or dwarf for name, dwarf in zip(given, dwarf_names(language), strict=False))
        self.sheets = False
        """A prompt has other wordings on the printed sheets, and for a child whose name is empty."""
        self._said: Counter[str] = Counter()

    def wordings(self, cue: Cue) -> tuple[str, ...]:
        """Their keys in the catalogue."""
        name = cue.name
        for suffix, applies in (("-sheets", self.sheets), ("-nameless", not self.name(cue.player))):
            if applies and name + suffix in self.prompts:
                name += suffix
        return self.prompts[name]

    def say(self, cue: Cue) -> tuple[Sentence, ...]:
        """Each wording in turn. The Kobold keeps to one tale for a whole game."""
        wordings = self.wordings(cue)
        turn = self._game_number + self._said[wordings[0]]
        self._said[wordings[0]] += not cue.name.startswith("tale_")
        return self.sentences(wordings[turn % len(wordings)], cue)

    def sentences(self, wording: str, cue: Cue) -> tuple[Sentence, ...]:
        lines = catalogue(self.language, "voice").text(wording, kobold=_KOBOLD, **self._details(cue)).split("\n")
        return tuple(KoboldSays(_capital(line[1:])) if line[:1] == _KOBOLD else _capital(line) for line in lines)

    def number(self, count: int) -> str:
        return self._part("number", count=count)

    def name(self, player: int) -> str:
        return self.names[player - 1] if player else ""

    def _details(self, cue: Cue) -> dict[str, object]:
        name, stone, whose = self.name(cue.player), (cue.colour, cue.shape), self._whose_house(cue.owner)
        animal, other_animal = (ANIMALS[plot - 1] for plot in (cue.plots[0], cue.plots[-1]))
        counts, gender = Counter(cue.dice).most_common(), self._part("resident.gender", resident=cue.resident)
        return {
            "name": name,
            "you": name and self._part("you", name=name),
            "owner": self.name(cue.owner),
            "count": cue.count,
            "number": self.number(cue.count),
            "house": self._part("animal.house", animal=animal),
            "sheet": self._part("animal.sheet", animal=animal),
            "other_sheet": self._part("animal.sheet", animal=other_animal),
            "whose_house": whose,
            "this_house": self._about("house.with", cue.mark, house=whose) if cue.mark else whose,
            "animal": self._part("resident", resident=cue.resident),
            "resident": self._part("resident.the", resident=cue.resident, gender=gender),
            "resident_it": self._part("stone.it", gender=gender),
            "trait": cue.trait,
            "colour": cue.colour,
            "colours": self._listed([self._part("colour", colour=colour) for colour, _ in counts]),
            "stones": self._part("stones", colour=counts[0][0], count=counts[0][1]),
            "more_stones": self._part("stones", colour=counts[-1][0], count=counts[-1][1]),
            "stone": self._about("stone.subject", stone),
            "it": self._about("stone.it", stone),
            "a_stone": self._about("stone.a", stone),
            "that_stone": self._about("stone.that" if cue.colour else "stone.the", stone),
            "other_stone": self._about("stone.that" if cue.other[0] else "stone.the", cue.other),
        }

    def _whose_house(self, owner: int) -> str:
        name = self.name(owner)
        return self._part("house.of", name=name, last_letter=name.casefold()[-1]) if name else self._part("house")

    def _about(self, part: str, stone: Kind, **more: str) -> str:
        colour, shape = stone
        return self._part(part, colour=colour, shape=shape, gender=self._part("shape.gender", shape=shape), **more)

    def _listed(self, words: Sequence[str]) -> str:
        return self._part("list", first=", ".join(words[:-1]), last=words[-1]) if len(words) > 1 else words[0]

    def _part(self, key: str, **values: str | int) -> str:
        return _part(self.language, key, **values)


def dwarf_names(language: Language) -> tuple[str, ...]:
    """For children who have no name. The first six are the usual ones."""
    return tuple(_part(language, "dwarves").split())


@lru_cache(maxsize=2048)
def _part(language: Language, key: str, **values: str | int) -> str:
    return catalogue(language, "voice").text(f"voice-part-{key}", **values)


@cache
def _prompts(language: Language) -> dict[str, tuple[str, ...]]:
    """The keys of each prompt's wordings, by its name."""
    words = catalogue(language, "voice")
    return {
        key.removeprefix("voice-"): tuple(f"{key}.{name}" for name in words.attributes(key)) or (key,)
        for key in words.keys
        if not key.startswith("voice-part-")
    }


def _capital(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]
