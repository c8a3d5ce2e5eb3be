"""What is known of the table at one moment."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from companion.perception.cards import Drawing
from companion.perception.health import UNFIT_TO_JUDGE, PictureFault
from companion.rules.box import Piece, Stock
from companion.rules.houses import Pixels, Stone

SECTORS = 36


@dataclass(frozen=True)
class Arm:
    """`bearing` is where it leaves the picture, in degrees clockwise from the right. `sleeve` describes its colours.
    A hand that has `swung` had only just come to where it was seen."""

    bearing: float
    sleeve: tuple[float, ...]
    swung: bool = True


@dataclass(frozen=True)
class Die:
    """A die at rest. `serial` stays the same for as long as it lies untouched; x and y are in cube edges.
    `arms` were nearest when it came."""

    serial: int
    top: str
    x: float
    y: float
    on_meadow: bool = True
    arrived: bool = True
    tumbled: bool = True
    arms: tuple[Arm, ...] = ()


@dataclass(frozen=True)
class HouseView:
    """`arrived_at` is when a stone was last seen to come to this plot, and `arms` were at it then. `fell_at` is when
    several were last seen to tumble."""

    stones: tuple[Stone, ...]
    arrived_at: float
    arms: tuple[Arm, ...] = ()
    fell_at: float = 0.0

    @cached_property
    def outline(self) -> list[tuple[tuple[object, ...], float]]:
        """Each stone as what it is and how far along it stands, in an order that two views share."""
        return sorted(((s.piece.y, *s.kind, s.piece.w, s.aside, s.clear), s.piece.x) for s in self.stones)


@dataclass(frozen=True)
class Site:
    """Where a house stands or will stand on a bare table: beside a card, or wherever a child began to build."""

    at: tuple[int, int]
    """The middle of the building's foot in the frame's pixels; the card's while nothing has been built."""
    spot: complex
    """The card's place on the table, or else the building's, in cube edges: x to the right, y away."""
    bearing: float
    """The direction of that place from the picture's middle, measured like an arm's."""
    has_card: bool = False
    fits: tuple[str, ...] = ()
    """The box's cards that it is known to be: several only if they look alike, and none while that is unknown."""
    drawn: tuple[Piece, ...] = ()
    """The stones of a card that nobody taught, if its drawing was read with certainty."""
    laid_by: tuple[Arm, ...] = ()
    """The arms that were nearest when the card came. Empty for one that lay there from the start."""
    corners: tuple[tuple[int, int], ...] = ()
    """The card's, in the frame's pixels."""
    laid: bool = False
    """The card was seen to come."""
    maybe_drawn: tuple[tuple[Piece, ...], ...] = ()
    """The houses that an untaught card may show, while its drawing leaves that open."""
    fantasy: bool = False
    """Its picture shows no house of stones."""


@dataclass(frozen=True)
class TowerView:
    """`touches` counts the times that a stone was brought, and not just found to be there."""

    count: int
    touches: int
    box: Pixels | None = field(default=None, compare=False)


@dataclass(frozen=True)
class MeadowView:
    """`undersides` are "symbol", "plain" or "unsure", one for each blue stone."""

    undersides: tuple[str, ...] = ()
    signs: tuple[str, ...] = ()


@dataclass(frozen=True)
class Thing:
    """A stone, die or card that may be on the table, with the scores of its recent looks."""

    serial: int
    kind: Literal["stone", "die", "card"]
    box: Pixels
    probability: float
    """Of its being there."""
    readings: tuple[tuple[str, float], ...]
    """What it may be, the likeliest first: "red cube", a die's top, or a card's id."""
    place: str | None = None
    """The number of its site or sheet, "kobold" or "meadow"; None for a loose one."""
    came: tuple[float, float] | None = None
    """The times between which it came; None if it was there at the first sight of its place."""
    hidden: bool = False
    arms: tuple[Arm, ...] = ()
    why: Literal["seen", "tentative", "missed", "behind", "counted"] = "seen"
    """It was found at its last look, or only once so far; it was not found in plain sight, or is behind other stones;
    or it was never made out, and only the count of the stones says that it is there."""


@dataclass(frozen=True)
class Observation:
    """`complete` is set once all that is in sight has been read. `cards` are by the sheet that they lie on.

    `houses` leaves out the plots that were never seen; `covered` ones are as they were when last in sight.
    `last_motion` is when the table last changed, or a hand was over a sheet. `presence` is for each of SECTORS
    bearings how much of the picture's rim people cover. `lifted_by` are the arms that last took dice away.
    """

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
    covered: tuple[int, ...] = ()
    presence: tuple[float, ...] = ()
    lifted_by: tuple[Arm, ...] = ()
    lifted_at: float = 0.0
    supply_changed_at: float | None = None
    sites: dict[int, Site] | None = None
    """On a bare table, by the plot number that `houses` uses; None where there are sheets. The pile is no site.
    A number stays with its building, and is given out again only after its card and stones have gone."""
    misaim: Literal["too_steep", "too_flat", "too_far"] | None = None
    picture_faults: tuple[PictureFault, ...] = ()
    things: tuple[Thing, ...] = ()
    """All that the fields above were made from, and what is too doubtful for them."""

    @property
    def unfit_to_judge(self) -> bool:
        return any(fault in UNFIT_TO_JUDGE for fault in self.picture_faults)


@dataclass(frozen=True)
class Notice:
    """Something to tell the children that changes nothing in the game."""

    what: Literal[
        "die_missing",
        "die_unclear",
        "card_unclear",
        "card_unknown",
        "stone_unclear",
        "tower_fell",
        "turn_plot",
        "card_unseen",
        "cards_alike",
        "house_unclear",
        "too_steep",
        "too_flat",
        "too_far",
        "too_dark",
        "clipped",
        "few_pixels",
        "reflection",
        "tower_outside",
        "camera_lost",
        "camera_back",
    ]
    plot: int | None = None


@dataclass(frozen=True)
class SignShown:
    """A picture card was laid on the meadow."""

    name: str
