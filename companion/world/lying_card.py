"""A card on a bare table, over time."""

from collections import Counter
from dataclasses import dataclass, field

from companion.geometry.rects import Floats
from companion.rules.box import Piece
from companion.rules.houses import is_same_house
from companion.world.observation import Arm
from companion.world.scan import NEVER
from companion.world.tracks import serials

LEAST_SIGHT, GOOD_SIGHT, WHOLE_SIGHT = 0.2, 0.5, 0.9
"""Shares of a card that must be in sight: for any evidence, for a name, and for its size or drawing."""


@dataclass(eq=False)
class LyingCard:
    """`corners` are pixels. It was `laid` if its place had been seen without it."""

    corners: Floats
    since: float
    came_after: float | None
    laid_by: tuple[Arm, ...] = ()
    presence: float = 0.0
    shown: float = 0.0
    """How much of it the last scan took for a card."""
    believed_at: float | None = None
    """When it was last seen for sure."""
    pictured: bool = False
    """A look has found a picture there, and not only a shadow or a napkin."""
    sight: float = 0.0
    fitted_sight: float = 0.0
    """How much of it showed when its corners were last found."""
    votes: Counter[tuple[str, ...]] = field(default_factory=Counter)
    fits: tuple[str, ...] = ()
    drawn: tuple[Piece, ...] = ()
    maybe_drawn: tuple[tuple[Piece, ...], ...] = ()
    readings: dict[tuple[Piece, ...], float] = field(default_factory=dict)
    """The votes for each house that its drawing may show. A fantasy picture shows the empty one."""
    fantasy: bool = False
    looks: int = 0
    due_at: float = NEVER
    serial: int = field(default_factory=lambda: next(serials))

    @property
    def believed(self) -> bool:
        return self.believed_at is not None

    @property
    def is_read(self) -> bool:
        return bool(self.fits or self.drawn)

    def has_name_of(self, other: "LyingCard") -> bool:
        """Two that are unread have the same."""
        same_drawing = (
            is_same_house(self.drawn, other.drawn) if self.drawn and other.drawn else self.drawn == other.drawn
        )
        return self.fits == other.fits and same_drawing

    @property
    def laid(self) -> bool:
        return self.came_after is not None
