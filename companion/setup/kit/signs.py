"""Draws the sign cards: a picture for the child, a caption for the parent, a marker for the camera."""

import math
from collections.abc import Callable
from functools import partial

from companion import layout
from companion.setup.kit.animals import draw_dwarf, recogniser, smile
from companion.setup.kit.pen import INK, PALE, Colour, Pen, arc
from companion.setup.kit.sheets import draw_marker
from companion.setup.kit.words import word
from companion.words import Language

SIGN_MM = (60.0, 85.0)
SIGN_MARKER_CENTRE = (0.0, -21.0)
_SKIN: Colour = (250, 238, 218)


def draw_sign(pen: Pen, name: str, language: Language) -> None:
    _PICTURES[name](pen.at(0, 22.5))
    pen.text(0, 1.6, word(name, language), 3.8)
    draw_marker(pen.at(*SIGN_MARKER_CENTRE), layout.SIGNS[name], layout.SIGN_MARKER_MM)


def _round_arrow(pen: Pen, radius: float, start: float, end: float) -> None:
    pen.line(arc(0, 0, radius, radius, start, end))
    x, y = math.cos(math.radians(end)), math.sin(math.radians(end))
    wing, ahead = pen.width * 1.4, math.copysign(pen.width * 2.4, end - start)
    corners = [(x * (radius + side), y * (radius + side)) for side in (-wing, wing)]
    pen.nib(0).polygon([*corners, (x * radius - y * ahead, y * radius + x * ahead)], INK)


def _again(pen: Pen) -> None:
    _round_arrow(pen.nib(1.5), 13, 60, -235)
    pen.polygon("-7.5,-2.5 -4.5,-2.5 0,-6.5 0,6.5 -4.5,2.5 -7.5,2.5", PALE)
    for radius in (3.5, 6.5):
        pen.nib(0.9).line(arc(0.5, 0, radius, radius, -45, 45))


def _help(pen: Pen) -> None:
    draw_dwarf(pen.at(-10, 0))
    pen.nib(2.8).curve("4,7 6,13 15,13 16.5,5 10,2 10,-4")
    pen.dot(10, -10.5, 2)


def _undo(pen: Pen) -> None:
    pen.nib(2.6).curve("-16,7 -3,7 4,3 4,-7 -3,-11 -13,-11")
    pen.polygon("-22,7 -14,12.5 -14,1.5", INK)
    face = pen.at(15, 0)
    face.oval(0, 0, 8, 8, _SKIN)
    for half in face.both_sides():
        recogniser(half, 3, 1.6, 1)
        half.line("1.8,4.8 4.4,3.9")
    face.oval(0, -3.4, 1.5, 2, INK)


def _pause(pen: Pen) -> None:
    for x in (-22, -14):
        pen.nib(0).rectangle(x, -9, 4.6, 18, INK)
    face = pen.at(6, -2)
    face.oval(0, 0, 10.5, 10.5, _SKIN)
    for half in face.both_sides():
        smile(half, 4, 2.5, 2.4)
    smile(face, 0, -3.4, 2.4)
    pen.text(17, 7, "z", 5)
    pen.text(21, 10, "z", 7)


def _answer(pen: Pen, yes: bool) -> None:
    face = pen.at(-12, 0)
    face.oval(0, 0, 11.5, 11.5, (200, 232, 180) if yes else (250, 200, 190))
    for half in face.both_sides():
        recogniser(half, 4, 3, 1.5)
    face.nib(1).line(arc(0, -1, 6.5, 6, 200, 340) if yes else arc(0, -8, 5, 4.4, 30, 150))
    for stroke in ("5,-1 11,-8 22,9",) if yes else ("6,-8 22,8", "6,8 22,-8"):
        pen.nib(3.2).line(stroke)


def _new_game(pen: Pen) -> None:
    for angle in range(0, 181, 30):
        x, y = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        pen.nib(0.9).line([(15.5 * x, 15.5 * y - 8), (21 * x, 21 * y - 8)])
    pen.polygon(arc(0, -11, 13, 15.5, 0, 180), (253, 240, 175))
    for half in pen.both_sides():
        recogniser(half, 4, -2.4)
    smile(pen, 0, -4.6, 4)
    pen.nib(0.9).line("-23,-11 23,-11")


_PICTURES: dict[str, Callable[[Pen], None]] = {
    "again": _again,
    "help": _help,
    "undo": _undo,
    "pause": _pause,
    "yes": partial(_answer, yes=True),
    "no": partial(_answer, yes=False),
    "new_game": _new_game,
}
PRINTED_SIGNS = tuple(_PICTURES)
"""The table shows the game, the side and the number of children, so the cards for those are not printed."""
