"""The plots' animals. Each fits 34 x 28 around the origin, and has an outline of its own for grey printers."""

import math
from collections.abc import Callable

from companion.setup.kit.pen import INK, WHITE, Colour, Pen, arc

# Pale, so that no animal looks like a painted stone.
_BROWN: Colour = (190, 160, 130)
_CREAM: Colour = (250, 238, 218)
_GINGER: Colour = (240, 185, 140)
_PINK: Colour = (250, 208, 208)
_SILVER: Colour = (208, 208, 212)
_GREEN: Colour = (185, 220, 160)
_YELLOW: Colour = (253, 240, 175)
_WATER: Colour = (190, 220, 235)


def recogniser(pen: Pen, x: float, y: float, radius: float = 1.2) -> None:
    pen.dot(x, y, radius)
    pen.dot(x + radius * 0.3 * pen.side, y + radius * 0.35, radius * 0.35, WHITE)


def smile(pen: Pen, x: float, y: float, radius: float) -> None:
    pen.line(arc(x, y, radius, radius * 0.8, 205, 335))


def _hedgehog(pen: Pen) -> None:
    for x in (-6, 5):
        pen.oval(x, -11, 2.6, 1.6, _CREAM)
    spines = [(math.radians(-14 + step * 6.3), 1.0 if step % 2 else 0.78) for step in range(32)]
    pen.polygon([(3 + 14.5 * r * math.cos(a), -6 + 18 * r * math.sin(a)) for a, r in spines] + [(-6, -10)], _BROWN)
    for x, y in ((-1, 3), (3, 4), (7, 1), (2, -2), (10, -4), (6, -5), (2, -7)):
        pen.line([(x, y), (x + 0.8 + x * 0.15, y + 2)])
    pen.blob("-16,-5 -16,-5 -10,-2 -6,2.5 -1,-1 -1,-10.5 -10,-10.5", _CREAM)
    pen.oval(-3, 0, 1.6, 1.8, _CREAM)
    pen.dot(-15.7, -5, 1.4)
    recogniser(pen, -7.5, -3.3)
    pen.curve("-11,-7 -8.5,-8 -6.5,-6.6")


def _rabbit(pen: Pen) -> None:
    for half in pen.both_sides():
        half.blob("1,-2 0.5,8 4,15.5 8,12 7,4 4.5,-2", WHITE)
        half.nib(0).blob("3,1 2.6,8 4.4,12.6 6,10.5 5,4", _PINK)
    pen.oval(0, -6, 9, 7.6, WHITE)
    for half in pen.both_sides():
        recogniser(half, 3.6, -3.8)
        half.dot(6, -7.4, 1.4, _PINK)
        half.nib(0.4).rectangle(0, -11.6, 1.3, 2.8, WHITE)
        half.curve("0,-7 0.3,-9 2.4,-9.2 3.4,-8")
        half.nib(0.35).line("12.5,-5.5 7,-7 12.5,-9")
    pen.blob("-2,-5.4 2,-5.4 0,-8", _PINK)


def _fox(pen: Pen) -> None:
    for half in pen.both_sides():
        half.polygon("2.5,6 11,13.5 11.5,1.5", _GINGER)
        half.polygon("6.5,6 9.6,10 9.8,3.5", INK)
    pen.blob("0,-13 0,-13 -6,-7.5 -15.5,-3 -15.5,-3 -9,7.5 9,7.5 15.5,-3 15.5,-3 6,-7.5", _GINGER)
    for half in pen.both_sides():
        half.blob("0,-13 0,-13 6,-7.5 15.5,-3 15.5,-3 8,-1 2.5,-4.5", WHITE)
        recogniser(half, 4.6, 0.3, 1.3)
    pen.dot(0, -11.7, 1.8)


def _owl(pen: Pen) -> None:
    pen.nib(1.3).line("-15,-12.4 15,-12.4")
    pen.blob("-9,13.5 -9,13.5 -4,9.5 4,9.5 9,13.5 9,13.5 11,1 9,-12 -9,-12 -11,1", _BROWN)
    pen.nib(0).oval(0, -5.5, 5.5, 5.7, _CREAM)
    for half in pen.both_sides():
        half.blob("9,1 13.5,-3 10,-10.5 10,-10.5 5.5,-5", _BROWN)
        half.oval(4.3, 4.3, 4.2, 4.2, WHITE)
        recogniser(half, 4, 4.2, 2.1)
        half.oval(3, -12, 2, 1.2, _YELLOW)
        smile(half.nib(0.4), 1.9, -4, 1.4)
    smile(pen.nib(0.4), 0, -6.8, 1.4)
    pen.polygon("-1.7,1.4 1.7,1.4 0,-2.2", _YELLOW)


def _mouse(pen: Pen) -> None:
    pen.nib(0.8).curve("10,-9 17,-8 17,1 11,4 12,10 16,10")
    pen.oval(-9, 4.5, 4.4, 4.8, _SILVER)
    for x in (-4, 6):
        pen.oval(x, -11.4, 2.6, 1.2, _PINK)
    pen.blob("-15.5,-7 -15.5,-7 -7,3 9,4 15,-11.5 -6,-11.5", _SILVER)
    pen.oval(-1.5, 4.5, 5.4, 5.6, _SILVER)
    pen.nib(0).oval(-1.7, 4.3, 3.4, 3.6, _PINK)
    pen.oval(-15.4, -7, 1.3, 1.3, _PINK)
    recogniser(pen, -8, -3.3)
    pen.nib(0.35).line("-15,-1.5 -12.5,-6.5 -12.6,-1")
    pen.nib(0.35).line("-14.5,-12 -12.5,-7.5 -11.5,-12.5")
    pen.curve("-10,-7.6 -8,-8.2 -6.4,-7")


def _bear(pen: Pen) -> None:
    for half in pen.both_sides():
        half.oval(9.5, 8.6, 4.2, 4.2, _BROWN)
        half.dot(9.5, 8.6, 2.2, _CREAM)
    pen.oval(0, -1.5, 13, 11.6, _BROWN)
    pen.oval(0, -5.6, 5.8, 4.8, _CREAM)
    pen.blob("-3,-2.2 3,-2.2 0,-6.2", INK)
    for half in pen.both_sides():
        recogniser(half, 5, 1.6, 1.4)
        half.curve("0,-5 0,-7.8 2,-8.2 3.2,-6.8")


def _cat(pen: Pen) -> None:
    for half in pen.both_sides():
        half.polygon("2,7 10,13 11,1", _SILVER)
        half.nib(0).polygon("5,7 9,10.4 9.6,4", _PINK)
    pen.oval(0, -2.5, 12.4, 10.4, _SILVER)
    pen.nib(1).line("0,7.4 0,3.4")
    for half in pen.both_sides():
        half.nib(1).line("2.8,7.1 2.4,4.4")
        half.oval(5, -0.4, 2.4, 2.1, _GREEN)
        half.oval(5, -0.4, 0.6, 1.7, INK)
        half.curve("0,-5 0,-8 2.4,-8.4 3.6,-6.8")
        for rise in (-3, 0, 3):
            half.nib(0.4).line([(6.5, -5.6 + rise * 0.3), (16.5, -5.6 + rise)])
    pen.polygon("-1.6,-3.8 1.6,-3.8 0,-5.6", _PINK)


def _frog(pen: Pen) -> None:
    for half in pen.both_sides():
        half.blob("5,-9 12,-0.5 16,-5 10,-13", _GREEN)
        half.polygon("8,-11 14,-10 16.5,-11 14.5,-11.8 16,-13.2 8,-13.2", _GREEN)
    pen.oval(0, -6, 8, 7, _GREEN)
    pen.nib(0).oval(0, -7.5, 4, 4.6, _CREAM)
    pen.oval(0, 3, 11.5, 6.3, _GREEN)
    for half in pen.both_sides():
        half.polygon("3.6,-6 3.4,-11.4 1.6,-13.2 7.4,-13.2 5.6,-11.4 6,-6", _GREEN)
        half.oval(5.6, 9.4, 3.8, 3.8, _GREEN)
        half.dot(5.6, 9.4, 2.6, WHITE)
        recogniser(half, 5.4, 9.3, 1.5)
        half.dot(1.1, 4.6, 0.4)
    pen.line(arc(0, 4, 8, 4.6, 195, 345))


def _duck(pen: Pen) -> None:
    pen.blob("-9,3 -13,-6 -6,-12.5 10,-12.5 15,-4 15.5,3.5 15.5,3.5 8,-1.5 0,0.5", _YELLOW)
    pen.blob("-10,8 -14,6.6 -18,7 -16.5,3.2 -9.5,3.4", _GINGER)
    pen.oval(-5.5, 6.6, 6, 6, _YELLOW)
    recogniser(pen, -7.4, 8)
    pen.curve("-3,-4 0,-9.5 7,-8.5 9.5,-4 4,-4")
    for x in range(-14, 15, 4):
        pen.line(arc(x, -12, 2, 1.4, 180, 360))


def _pig(pen: Pen) -> None:
    pen.curve("12,1 16,1.5 17,5 14.5,5.5 14.5,2.5 17.5,2")
    for x in (-6.5, -2, 4, 8.2):
        pen.rectangle(x, -13, 3, 8, _PINK)
        pen.rectangle(x, -13, 3, 1, INK)
    pen.oval(2, -1, 11.5, 8.6, _PINK)
    head = pen.at(-7, 2)
    for half in head.both_sides():
        half.blob("1.5,6.5 8,11 8,11 8,3", _PINK)
    head.oval(0, 0, 8.4, 7.8, _PINK)
    head.oval(0, -1.4, 3.9, 2.8, (240, 170, 175))
    for half in head.both_sides():
        half.oval(1.4, -1.4, 0.4, 0.9, INK)
        recogniser(half, 3.7, 2.9, 1.1)
    smile(head, 0, -4.2, 2.4)


def _snail(pen: Pen) -> None:
    for foot, x in ((-12.5, -15), (-10, -8.5)):
        pen.line([(foot, 1), (x, 8)])
        pen.oval(x, 8.6, 1.3, 1.3, _CREAM)
    pen.blob("-16,3 -7,4 -7,-6 8,-7 17,-12.5 17,-12.5 -4,-12.5 -15,-12.5", _CREAM)
    pen.oval(3, 0.6, 10, 10, _GINGER)
    turns = [(step / 14, 10 - step * 0.045) for step in range(210)]
    pen.line([(3 + r * math.sin(a), 0.6 - r * math.cos(a)) for a, r in turns])
    for x in (-13.2, -9.8):
        recogniser(pen, x, -0.8, 0.9)
    smile(pen, -11.5, -2.6, 2)


def _fish(pen: Pen) -> None:
    pen.blob("7,0 16.5,8 16.5,8 13,0 16.5,-8 16.5,-8", _YELLOW)
    pen.blob("-6,6 0,14.5 6,9 5,3", _YELLOW)
    pen.blob("-4,-6 3,-13.5 4,-4", _YELLOW)
    pen.oval(-2, 0, 12, 8.2, _WATER)
    pen.curve("-6,7 -2.5,0 -6,-7")
    for x, y in ((0, 3.6), (0.6, 0), (0, -3.6), (4, 1.8), (4, -1.8)):
        pen.nib(0.4).line(arc(x, y, 1.6, 1.6, -80, 80))
    recogniser(pen, -8.6, 2, 1.4)
    pen.curve("-13,-2.4 -10.5,-3.8 -8.4,-2.4")
    for x, y, radius in ((-15.6, 6, 1), (-14, 10.6, 1.6)):
        pen.nib(0.4).oval(x, y, radius, radius, WHITE)


DRAW_ANIMAL: dict[str, Callable[[Pen], None]] = {
    "hedgehog": _hedgehog,
    "rabbit": _rabbit,
    "fox": _fox,
    "owl": _owl,
    "mouse": _mouse,
    "bear": _bear,
    "cat": _cat,
    "frog": _frog,
    "duck": _duck,
    "pig": _pig,
    "snail": _snail,
    "fish": _fish,
}


def draw_dwarf(pen: Pen) -> None:
    """A child in a pointed hat, 16 x 28."""
    for half in pen.both_sides():
        half.oval(2.8, -12.8, 2.4, 1.1, INK)
        half.line("3.5,-6 7,-8")
        half.oval(7, -8, 1, 1, _CREAM)
    pen.polygon("-3,-4 3,-4 5.2,-12 -5.2,-12", _WATER)
    pen.oval(0, 0, 5.2, 5, _CREAM)
    pen.blob("-6,2.2 -6,2.2 -3,9 2,13.6 2,13.6 3,8 6,2.2 6,2.2 0,3.6", (235, 150, 140))
    for half in pen.both_sides():
        recogniser(half, 2, 0.3, 0.75)
    smile(pen, 0, -1.2, 2)


def draw_kobold(pen: Pen) -> None:
    """Cheeky, never frightening."""
    pen.polygon("-7,5 -8,11 -4,8.6 -2.5,13.4 0.6,9.4 4,13 4.6,8.6 8.5,10.4 7,5", _BROWN)
    for half in pen.both_sides():
        half.blob("8,2 16.5,6 16.5,6 14,-3 8,-5", _WATER)
    pen.oval(0, -2.5, 10.4, 10.4, _WATER)
    recogniser(pen, -4, 0.6, 1.5)
    pen.line(arc(4, 0, 1.8, 1.4, 10, 170))
    pen.polygon(arc(0, -5.6, 5.6, 4.6, 180, 360), WHITE)
    pen.oval(1.4, -9.6, 1.8, 2, _PINK)
    pen.oval(0, -2.8, 2.1, 1.7, _PINK)
