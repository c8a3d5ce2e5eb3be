"""What happened, as the referee saw it or a parent said it. Facts are the rules' only input, and are journalled."""

from dataclasses import dataclass, field
from typing import Literal

from companion.rules.box import Card, Piece, Stock
from companion.rules.houses import Pixels, Stone


@dataclass(frozen=True)
class SheetsSeen:
    """On a `bare` table, houses are followed wherever they arise."""

    names: tuple[str, ...]
    bare: bool = False


@dataclass(frozen=True)
class Position:
    """Where a site is: `at` in the frame's pixels, `spot` on the table in cube edges, and its `bearing` in degrees.
    By its card's `corners` in the frame, that is known again after a restart."""

    at: tuple[int, int]
    spot: tuple[float, float]
    bearing: float
    corners: tuple[tuple[int, int], ...] = ()


@dataclass(frozen=True)
class SiteSeen:
    """All that is known of a plot on a bare table, but for its stones. `card` is an id, and `drawn` are the stones of
    a card that has none."""

    plot: int
    where: Position
    owner: int | None = None
    has_card: bool = False
    card: str | None = None
    drawn: tuple[Piece, ...] = ()


@dataclass(frozen=True)
class SiteGone:
    plot: int


@dataclass(frozen=True)
class ChildrenFound:
    """The children in order of play, each by the number that they had so far. A newcomer's is 0."""

    were: tuple[int, ...]
    kobold: int | None = None
    """The new number of a child who has just turned out to be the Kobold."""


@dataclass(frozen=True)
class CardShown:
    """It goes to the child who is due, and to the lowest free plot, unless `shown_by` or the `plot` that it was laid on
    say otherwise. `fits` has several ids only for cards with the same drawing."""

    fits: tuple[str, ...]
    plot: int | None = None
    shown_by: int | None = None


@dataclass(frozen=True)
class CardDealt:
    """Whose a shown card is, and for which plot. One that was `laid` there belongs to no other."""

    card: str
    player: int
    plot: int
    laid: bool = False


@dataclass(frozen=True)
class SideFound:
    side: Literal["exact", "free"]


@dataclass(frozen=True)
class HouseTrusted:
    """Its child has taken a new card, and so it counts as finished; or that turns out not to be so."""

    plot: int
    trusted: bool


@dataclass(frozen=True)
class Deal:
    """Whose a plot is, and the id of its card. An owner with no card has one that the camera missed."""

    plot: int
    owner: int | None
    card: str | None


@dataclass(frozen=True)
class Redealt:
    """What the children build shows that these plots were dealt otherwise than was believed."""

    deals: tuple[Deal, ...]


@dataclass(frozen=True)
class CardLearned:
    card: Card


@dataclass(frozen=True)
class Rolled:
    """A top that could not be read is "unsure". With `amends`, these dice replace the last roll's."""

    dice: tuple[str, ...]
    amends: bool = False
    thrower: int | None = None
    """The player whose arm threw, if that is known."""
    away: tuple[int, ...] = ()
    """Players whose seat is seen to be empty."""
    unseen: tuple[int, ...] = ()
    """Plots that have not been seen since they may have changed."""
    seats: tuple[tuple[float, ...], ...] = field(default=(), compare=False, repr=False)
    """For each known child: number, bearing and sleeve colours. Only a resumed game needs it."""
    doubtful: bool = False
    """The order of turns is in doubt, so it is the thrower's roll, and nobody is told off."""


@dataclass(frozen=True)
class BlueShown:
    symbol: bool


@dataclass(frozen=True)
class TowerSeen:
    height: int
    box: Pixels | None = field(default=None, compare=False)


@dataclass(frozen=True)
class TowerRecounted:
    """It was counted wrongly a while ago. Blue that was rolled beyond this height is forgotten."""

    height: int


@dataclass(frozen=True)
class HouseSeen:
    """Without `fresh`, nobody was seen building: the stones were hidden or missed until now."""

    plot: int
    stones: tuple[Stone, ...]
    fresh: bool = True
    builder: int | None = None
    """The child whose arm put the new stones there, if that is known for sure."""
    doubtful: bool = False
    """The card, the owner or the roll is in doubt, so nothing is a slip or a fall."""
    from_others: bool = True
    """A new stone may be one that has left another plot."""


@dataclass(frozen=True)
class SupplySeen:
    """The stones on no sheet, blue ones too. It is `lasting` once they have not changed for a few seconds."""

    stock: tuple[Stock, ...]
    lasting: bool = False
    at: tuple[tuple[int, int], ...] = field(default=(), compare=False, repr=False)
    """Where those of the building colours lie in the frame. Only a resumed game needs it."""


@dataclass(frozen=True)
class StockCounted:
    """This game is played with so many building stones and blue ones, whatever the box should hold."""

    stones: int
    blue_stones: int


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
    """A child leaves or comes back. A guest joins as the player after the last, and may bring a `name`."""

    player: int
    present: bool
    name: str = ""


@dataclass(frozen=True)
class Named:
    player: int
    name: str


@dataclass(frozen=True)
class ChildRemoved:
    """There never was such a child."""

    player: int


@dataclass(frozen=True)
class GameCorrected:
    """With no `kobold` it is game 1. The Kobold may be a child after the last, who has not been found yet."""

    kobold: int | None


@dataclass(frozen=True)
class SideCorrected:
    side: Literal["exact", "free"]


@dataclass(frozen=True)
class OwnerCorrected:
    plot: int
    owner: int


@dataclass(frozen=True)
class EndDenied:
    """The game was taken to be over with so many stones in the houses and the tower, and was not."""

    stones: int


@dataclass(frozen=True)
class Paused:
    paused: bool


@dataclass(frozen=True)
class Undone:
    """Takes back the last fact that mattered. Only a History can do that."""


Fact = (
    SheetsSeen
    | SiteSeen
    | SiteGone
    | ChildrenFound
    | CardShown
    | CardDealt
    | Redealt
    | SideFound
    | HouseTrusted
    | CardLearned
    | Rolled
    | BlueShown
    | TowerSeen
    | TowerRecounted
    | HouseSeen
    | SupplySeen
    | StockCounted
    | Answered
    | TowerCorrected
    | HouseCorrected
    | TurnCorrected
    | Seated
    | Named
    | ChildRemoved
    | GameCorrected
    | SideCorrected
    | OwnerCorrected
    | EndDenied
    | Paused
    | Undone
)
