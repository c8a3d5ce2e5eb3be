"""The moves that a story must explain. Children are given by their numbers in order of play."""

from dataclasses import dataclass

from companion.world.observation import Arm

Sighting = tuple[Arm, ...]
"""The arms that were at one place, the nearest first."""
Dice = tuple[str, ...]


@dataclass(frozen=True)
class Throw:
    """`released` has a sighting for each die. `taken` says for each sector round the table whether a body is there,
    and None where one seldom shows."""

    dice: Dice
    released: tuple[Sighting, ...] = ()
    lifted: Sighting = ()
    amends: bool = False
    taken: tuple[bool | None, ...] = ()
    alone_by_chance: bool = False
    """A blank top may be a white colour die, or no die."""


@dataclass(frozen=True)
class CardLaid:
    """`stray` is the chance of its being no child's. `due` are the children who may take a card now."""

    plot: int
    bearing: float
    arms: Sighting
    stray: float
    due: tuple[int, ...] = ()
    may_be_sleeve: bool = False
    """It came during play, and shows no known house."""


@dataclass(frozen=True)
class StoneCame:
    """With no `plot`, any child may have put it there. `owner` is set where that is not open to doubt."""

    colour: str
    plot: int | None = None
    arms: Sighting = ()
    owner: int | None = None
    certain: bool = False
    colour_clear: bool = True
    unwanted: bool = False
    """No card that it could be meant for needs its shape."""
    lying: bool = False
    """It is put down, and not built."""
    helpers: tuple[int, ...] = ()
    """The children who may give stones away."""


@dataclass(frozen=True)
class StoneWent:
    colour: str


@dataclass(frozen=True)
class PlotGone:
    plot: int


Clue = Throw | CardLaid | StoneCame | StoneWent | PlotGone
