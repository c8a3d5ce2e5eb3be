"""What is in a family's box. Sizes, colours, cards and counts are data, never constants of the rules."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

BUILDING_COLOURS = ("red", "orange", "yellow", "purple")
STONE_COLOURS = (*BUILDING_COLOURS, "blue")
DIE_COLOURS = (*STONE_COLOURS, "white")
UNDERSIDES = ("symbol", "plain")
SHAPES = ("cube", "brick", "triangle", "cylinder", "half_round", "arch")
USUAL_SIZES = dict(zip(SHAPES, [(1, 1), (2, 1), (2, 1), (1, 1), (2, 1), (2, 1)], strict=True))
"""Width and height, in cube edges."""
PLOT_COUNT = 12


@dataclass(frozen=True)
class Piece:
    """A stone's place in a house, in cube edges, seen from the front. x and y are its lower left corner."""

    shape: str
    x: float
    y: float
    w: float
    h: float


@dataclass(frozen=True)
class Card:
    """`look` is a fingerprint of the card's picture, for a card whose drawing cannot be read."""

    id: str
    stones: tuple[Piece, ...]
    look: tuple[float, ...] = ()
    photo: bytes = field(default=b"", repr=False, compare=False)
    """A JPEG of the card alone, upright."""


@dataclass(frozen=True)
class Stock:
    """How many stones of one kind there are."""

    colour: str
    shape: str
    count: int


@dataclass(frozen=True)
class Paint:
    """A colour as it looks beside white paper: sRGB, 0 to 255."""

    colour: str
    rgb: tuple[int, int, int]


@dataclass(frozen=True)
class Look:
    """A taught top: a die's face, "symbol" or "plain", with the face reader's features of it."""

    top: str
    features: tuple[float, ...]


@dataclass(frozen=True)
class Size:
    """A kind of stone's width and height, in cube edges."""

    shape: str
    w: float
    h: float


@dataclass(frozen=True)
class Counts:
    stones: int
    blue_stones: int
    colour_dice: int


@dataclass(frozen=True)
class Learned:
    """What games have found out by themselves. It is a first guess for the next, and what was taught outweighs it.

    `counts` are from the last game that ended. `faces` and `dots` have an entry for each time that children played
    a top which the camera could not read.
    """

    games: int = 0
    palette: tuple[Paint, ...] = ()
    sizes: tuple[Size, ...] = ()
    counts: Counts | None = None
    faces: tuple[Look, ...] = ()
    dots: tuple[Paint, ...] = ()


@dataclass(frozen=True)
class Box:
    """An empty palette or inventory, or no cube size, means that it was not taught."""

    cards: tuple[Card, ...] = ()
    palette: tuple[Paint, ...] = ()
    cube_mm: float | None = None
    inventory: tuple[Stock, ...] = ()
    looks: tuple[Look, ...] = ()
    stones: int = 40
    blue_stones: int = 12
    colour_dice: int = 3
    more_cards: bool = False
    """Its cards were learned in play, and the deck may have others."""
    learned: Learned = Learned()

    def card(self, card_id: str) -> Card | None:
        return next((card for card in self.cards if card.id == card_id), None)

    def can_build(self, card: Card) -> bool:
        """Whether the building stones are enough for this one house."""
        stock = Counter[str]()
        for kind in self.inventory:
            stock[kind.shape] += kind.count if kind.colour in BUILDING_COLOURS else 0
        needed = Counter(piece.shape for piece in card.stones)
        return needed <= stock if stock.total() else needed.total() <= self.stones


def unused_id(deck: Sequence[Card]) -> str:
    taken = {card.id.casefold() for card in deck}
    return next(name for number in range(1, len(deck) + 2) if (name := f"card{number}") not in taken)
