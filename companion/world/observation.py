"""What is known of the table at one moment. A part that is hidden or in motion is left out."""

from dataclasses import dataclass, field
from typing import Literal

from companion.perception.cards import Drawing
from companion.rules.box import Stock
from companion.rules.houses import Stone


@dataclass(frozen=True)
class Die:
    """A die at rest. `serial` stays the same for as long as it lies untouched; x and y are in die widths."""

    serial: int
    top: str
    x: float
    y: float
    on_meadow: bool = True
    arrived: bool = True
    tumbled: bool = True


@dataclass(frozen=True)
class HouseView:
    """`arrivals` counts the stones that were ever seen to come to this plot."""

    stones: tuple[Stone, ...]
    arrivals: int


@dataclass(frozen=True)
class TowerView:
    """`touches` counts the times that more blue was seen there, whether or not a stone could be made out."""

    count: int
    touches: int


@dataclass(frozen=True)
class MeadowView:
    """`undersides` are "symbol", "plain" or "unsure", one for each blue stone."""

    undersides: tuple[str, ...] = ()
    signs: tuple[str, ...] = ()


@dataclass(frozen=True)
class Observation:
    """`complete` is set once the whole table has been read. `cards` are by the sheet that they lie on."""

    t: float
    sheets: tuple[str, ...]
    complete: bool = True
    last_motion: float = 0.0
    dice: tuple[Die, ...] = ()
    meadow: MeadowView | None = None
    cards: dict[str, tuple[Drawing, ...]] = field(default_factory=dict)
    houses: dict[int, HouseView] = field(default_factory=dict)
    tower: TowerView | None = None
    supply: tuple[Stock, ...] | None = None
    edge_on: tuple[int, ...] = ()


@dataclass(frozen=True)
class Notice:
    """Something to tell the children that changes nothing in the game."""

    what: Literal[
        "die_missing",
        "die_unclear",
        "roll_on_meadow",
        "card_unclear",
        "card_unknown",
        "stone_unclear",
        "tower_fell",
        "turn_plot",
        "camera_lost",
        "camera_back",
    ]
    plot: int | None = None


@dataclass(frozen=True)
class SignShown:
    """A picture card was laid on the meadow."""

    name: str
