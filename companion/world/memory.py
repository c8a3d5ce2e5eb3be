"""What a game knew of its table before a gap in the watching."""

from collections import Counter
from dataclasses import dataclass

from companion.rules.box import Piece
from companion.rules.houses import Pixels, Stone

Kinds = Counter[tuple[str, str]]
"""Stones by their colour and shape."""


@dataclass(frozen=True)
class KnownHouse:
    """`corners` are those of its card in the frame. That card is the box's which `fits`, or shows what is `drawn`."""

    plot: int
    stones: tuple[Stone, ...]
    corners: tuple[tuple[int, int], ...] = ()
    fits: tuple[str, ...] = ()
    drawn: tuple[Piece, ...] = ()


@dataclass(frozen=True)
class Memory:
    bare: bool
    houses: tuple[KnownHouse, ...]
    tower: int
    tower_box: Pixels | None
    blue_in_pile: int | None
    supply: tuple[tuple[int, int], ...]
    """Where the loose stones of the building colours lay in the frame."""
    stones: Kinds
    """All those of the building colours, loose or built."""
