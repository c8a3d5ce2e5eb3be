"""Who moves into a finished house."""

from collections import Counter
from collections.abc import Container
from dataclasses import dataclass

from companion.layout import ANIMALS
from companion.rules.houses import Stone
from companion.rules.state import House

LIKED_BY = {
    "arch": ("frog", "fish"),
    "half_round": ("snail", "turtle"),
    "tall": ("giraffe", "monkey"),
    "wide": ("crocodile", "bear"),
    "red": ("fox", "beetle"),
    "orange": ("squirrel", "rabbit"),
    "yellow": ("bee", "duck"),
    "purple": ("butterfly", "unicorn"),
    "colourful": ("parrot", "pig"),
    "small": ("mouse", "hedgehog"),
    "cylinder": ("lion", "elephant"),
    "triangle": ("owl", "cat"),
}
"""The traits of a house, the most striking first, and who likes each."""
RESIDENTS = tuple(animal for animals in LIKED_BY.values() for animal in animals)
LONG_CUBES = 2.6
"""A house is tall or wide from three cubes, less what the camera may be out by."""
SMALL_STONES, COLOURFUL_COLOURS = 3, 3


@dataclass(frozen=True)
class Resident:
    animal: str
    likes: str | None = None
    """The trait for which it chose the house."""


def pictured_resident(house: House) -> Resident:
    return Resident(ANIMALS[house.plot - 1])


def resident_for(house: House, housed: Container[str], game_number: int) -> Resident:
    """Nobody has two houses, and the same house gets another animal in the next game."""
    suited = [
        Resident(LIKED_BY[trait][(game_number + choice) % 2], trait) for choice in (0, 1) for trait in traits(house)
    ]
    return next(each for each in (*suited, *map(Resident, RESIDENTS)) if each.animal not in housed)


def traits(house: House) -> list[str]:
    """Only what is plain to see, in the order of LIKED_BY."""
    standing = [stone for stone in house.stones if stone.clear and stone.certain and not stone.aside]
    colours = Counter(stone.colour for stone in house.stones if stone.colour_clear and stone.certain)
    width, height = _size(standing)
    found = {
        **{stone.piece.shape: True for stone in standing},
        **{colour: count >= len(house.stones) / 2 for colour, count in colours.items()},
        "tall": height > max(LONG_CUBES, width),
        "wide": width > max(LONG_CUBES, height),
        "small": len(standing) == len(house.stones) <= SMALL_STONES and max(width, height) < LONG_CUBES,
        "colourful": len(colours) >= COLOURFUL_COLOURS,
    }
    return [trait for trait in LIKED_BY if found.get(trait)]


def _size(stones: list[Stone]) -> tuple[float, float]:
    pieces = [stone.piece for stone in stones]
    left, right = min((p.x for p in pieces), default=0), max((p.x + p.w for p in pieces), default=0)
    return right - left, max((p.y + p.h for p in pieces), default=0)
