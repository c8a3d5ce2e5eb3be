"""What a fact meant for the game. The voice, the page and the command line read these."""

from dataclasses import dataclass
from typing import Literal

Winner = Literal["dwarves", "kobold"]
SlipReason = Literal["colour", "too_many", "shape"]


@dataclass(frozen=True)
class SetupFound:
    """What has been worked out so far. More children may still be found, and None is not known yet."""

    players: int
    game: int | None
    side: str | None


@dataclass(frozen=True)
class StonesLacking:
    """The box has fewer than it should. Each count is None if that kind is complete."""

    stones: int | None
    blue_stones: int | None


@dataclass(frozen=True)
class CardGiven:
    """On a bare table the children have no numbers until the first throw."""

    player: int | None
    plot: int
    card: str


@dataclass(frozen=True)
class CardTooEarly:
    """Nobody is due a card."""


@dataclass(frozen=True)
class CardMissing:
    """Stones are being built on a plot that has no card."""

    plot: int


@dataclass(frozen=True)
class DealRevised:
    """These plots have another card or owner than the voice had said."""

    plots: tuple[int, ...]


@dataclass(frozen=True)
class RollMade:
    player: int
    dice: tuple[str, ...]
    amended: bool = False


@dataclass(frozen=True)
class ExtraThrow:
    """The child who has just had the turn threw again. That is no roll."""

    player: int
    next_player: int


@dataclass(frozen=True)
class PassedOver:
    """A later child threw, though this one is at the table."""

    player: int


@dataclass(frozen=True)
class OtherDiceNeeded:
    kobold_die: bool


@dataclass(frozen=True)
class BlueTurned:
    symbol: bool


@dataclass(frozen=True)
class Lucky:
    """The Kobold may topple a house, but there is none."""


@dataclass(frozen=True)
class TowerGrew:
    height: int


@dataclass(frozen=True)
class StoneBuilt:
    plot: int
    shape: str
    gift: bool = False
    waiting: bool = False


@dataclass(frozen=True)
class GiftTooEarly:
    """A child with a house still to build put a stone on another child's."""

    player: int
    plot: int


@dataclass(frozen=True)
class Slipped:
    plot: int
    colour: str
    shape: str
    reason: SlipReason


@dataclass(frozen=True)
class SlipMended:
    plot: int


@dataclass(frozen=True)
class HouseCompleted:
    plot: int
    owner: int | None


@dataclass(frozen=True)
class HouseToppled:
    plot: int


@dataclass(frozen=True)
class HouseFell:
    """An accident, which costs nothing."""

    plot: int


@dataclass(frozen=True)
class Corrected:
    """A parent's correction or an undo took effect."""


@dataclass(frozen=True)
class SeatChanged:
    player: int
    present: bool


@dataclass(frozen=True)
class PauseChanged:
    paused: bool


@dataclass(frozen=True)
class GameOver:
    winner: Winner


Event = (
    SetupFound
    | StonesLacking
    | CardGiven
    | CardTooEarly
    | CardMissing
    | DealRevised
    | RollMade
    | ExtraThrow
    | PassedOver
    | OtherDiceNeeded
    | BlueTurned
    | Lucky
    | TowerGrew
    | StoneBuilt
    | GiftTooEarly
    | Slipped
    | SlipMended
    | HouseCompleted
    | HouseToppled
    | HouseFell
    | Corrected
    | SeatChanged
    | PauseChanged
    | GameOver
)
