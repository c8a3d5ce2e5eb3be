"""What happened, as the referee saw it or a parent said it. Facts are the rules' only input, and are journalled."""

from dataclasses import dataclass

from companion.rules.box import Card, Stock
from companion.rules.houses import Stone


@dataclass(frozen=True)
class SheetsSeen:
    names: tuple[str, ...]


@dataclass(frozen=True)
class CardShown:
    """`fits` has several ids only for cards with the same drawing. `plot` is set if it was laid on one."""

    fits: tuple[str, ...]
    plot: int | None = None


@dataclass(frozen=True)
class CardLearned:
    card: Card


@dataclass(frozen=True)
class Rolled:
    """A top that could not be read is "unsure". With `amends`, these dice replace the last roll's."""

    dice: tuple[str, ...]
    amends: bool = False


@dataclass(frozen=True)
class BlueShown:
    symbol: bool


@dataclass(frozen=True)
class TowerSeen:
    height: int


@dataclass(frozen=True)
class HouseSeen:
    """Without `fresh`, nobody was seen building: the stones were hidden or missed until now."""

    plot: int
    stones: tuple[Stone, ...]
    fresh: bool = True


@dataclass(frozen=True)
class SupplySeen:
    """The stones on no sheet, blue ones too. It is `lasting` once nobody has touched the table for a while."""

    stock: tuple[Stock, ...]
    lasting: bool = False


@dataclass(frozen=True)
class Answered:
    """The answer to "is the tower finished?" or "are all stones built?"."""

    yes: bool


@dataclass(frozen=True)
class TowerCorrected:
    height: int


@dataclass(frozen=True)
class HouseCorrected:
    plot: int
    finished: bool


@dataclass(frozen=True)
class TurnCorrected:
    """With `rolled`, the last roll was this player's; otherwise the next one is."""

    player: int
    rolled: bool = False


@dataclass(frozen=True)
class Seated:
    """A child leaves or comes back. A guest joins as the player after the last."""

    player: int
    present: bool


@dataclass(frozen=True)
class Paused:
    paused: bool


@dataclass(frozen=True)
class Undone:
    """Takes back the last fact that mattered. Only a History can do that."""


Fact = (
    SheetsSeen
    | CardShown
    | CardLearned
    | Rolled
    | BlueShown
    | TowerSeen
    | HouseSeen
    | SupplySeen
    | Answered
    | TowerCorrected
    | HouseCorrected
    | TurnCorrected
    | Seated
    | Paused
    | Undone
)
