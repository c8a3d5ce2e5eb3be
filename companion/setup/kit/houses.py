"""Draws a house card: white stones with bold outlines on grey, standing on a darker strip."""

import re
from collections.abc import Sequence

from companion.rules.box import Card, Piece
from companion.setup.kit.pen import WHITE, Colour, Pen, Point, arc

CARD_MM = (72.0, 92.0)
_SKY: Colour = (188, 188, 188)
_STRIP: Colour = (118, 118, 118)
_STRIP_MM = 13
_CUBE_MM = 15
_OUTLINE_MM = 1.1
_SHADES = 24


def outline(piece: Piece) -> list[Point]:
    left, bottom, right, top = piece.x, piece.y, piece.x + piece.w, piece.y + piece.h
    middle = (left + right) / 2
    if piece.shape == "triangle":
        return [(left, bottom), (right, bottom), (middle, top)]
    if piece.shape == "half_round":
        return arc(middle, bottom, piece.w / 2, piece.h, 0, 180)
    opening = arc(middle, bottom, piece.w / 4, piece.h / 2, 180, 0) if piece.shape == "arch" else []
    return [(left, bottom), *opening, (right, bottom), (right, top), (left, top)]


def draw_house(pen: Pen, stones: Sequence[Piece], cube: float) -> None:
    """The origin is the middle of the house's foot."""
    left, right = min(piece.x for piece in stones), max(piece.x + piece.w for piece in stones)
    grid = pen.at(-(left + right) / 2 * cube, 0, cube).nib(pen.width / cube, pen.ink)
    for piece in stones:
        grid.nib(0).polygon(outline(piece), WHITE)
        for band in range(_SHADES if piece.shape == "cylinder" else 0):
            grey = round(255 - 125 * abs(2 * (band + 0.5) / _SHADES - 1) ** 1.6)
            start = piece.w * band / _SHADES
            grid.nib(0).rectangle(piece.x + start, piece.y, piece.w - start, piece.h, (grey, grey, grey))
    for piece in stones:
        grid.polygon(outline(piece), None)


def card_label(card: Card) -> str:
    """An id that the device made up, such as "card13", is shown as its number in every language."""
    return re.sub(r"^(card|own)(?=\d+\b)", "", card.id)


def draw_card(pen: Pen, card: Card) -> None:
    width, height = CARD_MM
    pen.nib(0).rectangle(-width / 2, -height / 2, width, height, _SKY)
    pen.nib(0).rectangle(-width / 2, -height / 2, width, _STRIP_MM, _STRIP)
    pen.text(0, -height / 2 + 3, card_label(card)[:24], 2.6, _SKY)
    if card.stones:
        across = max(piece.x + piece.w for piece in card.stones) - min(piece.x for piece in card.stones)
        upward = max(piece.y + piece.h for piece in card.stones)
        cube = min(_CUBE_MM, (width - 14) / across, (height - _STRIP_MM - 8) / upward)
        draw_house(pen.at(0, -height / 2 + _STRIP_MM).nib(_OUTLINE_MM), card.stones, cube)
