"""The cards' fantasy sides. They only inspire, so none shows stones that could be read as a house to copy."""

from collections.abc import Callable

from companion.setup.kit.houses import CARD_MM
from companion.setup.kit.pen import WHITE, Colour, Pen, arc

# Pale, so that nothing looks like a painted stone.
_SKY: Colour = (228, 240, 248)
_GRASS: Colour = (190, 218, 170)
_LEAF: Colour = (160, 200, 150)
_WOOD: Colour = (190, 160, 130)
_CREAM: Colour = (250, 238, 218)
_ROSE: Colour = (240, 185, 180)
_PEACH: Colour = (245, 205, 160)
_LILAC: Colour = (208, 195, 228)
_LIGHT: Colour = (253, 243, 185)
_WATER: Colour = (175, 210, 228)
_GROUND_MM = -30


def draw_fantasy(pen: Pen, number: int) -> None:
    """The picture for the deck's card with this index. A deck of more than twelve repeats them."""
    width, height = CARD_MM
    flat = pen.nib(0)
    flat.rectangle(-width / 2, -height / 2, width, height, _SKY)
    hill = arc(0, _GROUND_MM - 4, width / 2, 9, 0, 180)
    flat.polygon([(-width / 2, -height / 2), (width / 2, -height / 2), *hill], _GRASS)
    flat.dot(25 if number % 2 else -25, 35, 5.5, _LIGHT)
    _BUILDINGS[number % len(_BUILDINGS)](pen.at(0, _GROUND_MM).nib(0.45, (125, 105, 90)))


def _door(pen: Pen, x: float, y: float = 0) -> None:
    pen.polygon([(x + 4, y), *arc(x, y + 7, 4, 5, 0, 180), (x - 4, y)], _WOOD)
    pen.dot(x + 2, y + 5, 0.6)


def _windows(pen: Pen, *middles: tuple[float, float]) -> None:
    for x, y in middles:
        pen.oval(x, y, 3, 3, _LIGHT)
        pen.line([(x - 3, y), (x + 3, y)])
        pen.line([(x, y - 3), (x, y + 3)])


def _flag(pen: Pen, x: float, y: float) -> None:
    pen.line([(x, y), (x, y + 8)])
    pen.at(x, y + 8).blob("0,0 0,0 4,1 9,-2 9,-2 4,-3 0,-4 0,-4", _ROSE)


def _mushroom(pen: Pen) -> None:
    pen.blob("-17,0 -17,0 17,0 17,0 15,18 9,36 -9,36 -15,18", _CREAM)
    pen.blob("-32,28 0,31 32,28 22,52 0,62 -22,52", _ROSE)
    for x, y in ((-16, 39), (-4, 51), (6, 40), (17, 44)):
        pen.dot(x, y, 3.2, WHITE)
    _door(pen, -4)
    _windows(pen, (6, 20))


def _castle(pen: Pen) -> None:
    pen.blob("-20,0 -20,0 20,0 20,0 20,24 20,24 0,30 -20,24 -20,24", _CREAM)
    for half in pen.both_sides():
        half.blob("13,0 13,0 28,0 28,0 24,20 26,38 26,38 15,38 15,38 17,20", _LILAC)
        half.blob("11,37 11,37 30,37 30,37 22,44 20,56 20,56 18,44", _ROSE)
        _windows(half, (20.5, 30))
    _flag(pen, 0, 28)
    _door(pen, 0)


def _windmill(pen: Pen) -> None:
    pen.blob("-17,0 -17,0 17,0 17,0 10,22 10,46 -10,46 -10,22", _PEACH)
    for half in pen.at(0, 38).both_sides():
        half.blob("0,0 0,0 16,25 26,17", WHITE)
        half.blob("0,0 0,0 26,-14 18,-23", WHITE)
    pen.oval(0, 38, 2.5, 2.5, _WOOD)
    _door(pen, 0)


def _lighthouse(pen: Pen) -> None:
    pen.nib(0).polygon("0,51 32,58 32,45", _LIGHT)
    pen.blob("-16,0 -16,0 16,0 16,0 8,20 7,46 7,46 -7,46 -7,46 -8,20", WHITE)
    pen.blob("-9,20 -9,20 8,26 8,26 7.3,34 7.3,34 -7.8,28 -7.8,28", _ROSE)
    pen.oval(0, 51, 6, 6, _LIGHT)
    pen.blob("-10,54 -10,54 10,54 10,54 2,59 0,66 0,66 -2,59", _ROSE)
    _door(pen, 0)


def _tree_house(pen: Pen) -> None:
    pen.blob("-13,0 -13,0 13,0 13,0 4,8 6,34 -6,34 -4,8", _WOOD)
    pen.blob("-28,26 0,22 28,26 32,44 18,52 8,68 -14,62 -20,50 -33,44", _LEAF)
    pen.blob("-13,29 13,29 14,46 0,56 0,56 -14,46", _CREAM)
    _door(pen, -3, 29.5)
    _windows(pen, (6, 43))
    pen.curve("14,28 18,14 15,0")
    pen.curve("20,28 24,14 21,0")
    for y in range(5, 26, 5):
        pen.line([(16.4, y), (22.4, y)])


def _boot(pen: Pen) -> None:
    pen.blob("-25,0 -25,0 30,0 31,17 4,20 2,45 2,45 -24,45 -24,45 -20,22", _PEACH)
    pen.blob("-30,43 -30,43 8,43 8,43 -6,52 -8,63 -8,63 -17,52", _LILAC)
    _door(pen, -11)
    _windows(pen, (-10, 32), (16, 9))


def _teapot(pen: Pen) -> None:
    pen.nib(2.2, _WOOD).curve("18,32 34,35 32,12 18,10")
    pen.blob("-18,10 -28,16 -32,36 -32,36 -24,32 -18,24", _WATER)
    pen.blob("-20,0 20,0 26,24 13,42 -13,42 -26,24", _WATER)
    pen.blob("-16,39 16,39 6,49 -6,49", _ROSE)
    pen.oval(0, 50, 2.6, 2.6, _CREAM)
    _door(pen, 0)
    _windows(pen, (-10, 24), (10, 24))


def _ship(pen: Pen) -> None:
    pen.line("0,14 0,56")
    pen.blob("2,54 2,54 22,42 24,22 24,22 2,24 2,24 7,38", WHITE)
    pen.blob("-2,50 -2,50 -18,38 -24,23 -24,23 -2,24 -2,24", _CREAM)
    pen.blob("-31,20 -31,20 0,15 31,20 31,20 20,-2 -20,-2", _WOOD)
    pen.nib(0).blob("-36,-5 -26,5 -14,-1 0,5 14,-1 26,5 36,-5 0,-10", _WATER)
    _flag(pen, 0, 56)
    _windows(pen, (-12, 10), (0, 9), (12, 10))


def _snail_house(pen: Pen) -> None:
    pen.blob("-30,0 32,0 32,0 10,8 -17,8 -18,27 -32,27", _CREAM)
    pen.curve("-26,25 -27,31 -30,34")
    pen.curve("-22,25 -21,31 -18,34")
    pen.dot(-26, 20, 0.9)
    pen.oval(5, 25, 21, 21, _LILAC)
    pen.curve("25,22 20,42 -6,42 -9,22 10,19 15,32 3,35 2,28")
    _door(pen, 5, 4.5)
    _flag(pen, 5, 46)


def _bridge(pen: Pen) -> None:
    pen.nib(0).blob("-12,12 12,12 8,-4 20,-15 -16,-15", _WATER)
    pen.blob("-31,0 -31,0 -16,0 -16,0 -10,16 10,16 16,0 16,0 31,0 31,0 22,28 -22,28", _PEACH)
    pen.blob("-10,27 -10,27 10,27 10,27 12,46 -12,46", _CREAM)
    pen.blob("-17,42 -17,42 17,42 17,42 4,50 0,60 0,60 -4,50", _LEAF)
    _windows(pen, (0, 35))


def _rocket(pen: Pen) -> None:
    for half in pen.both_sides():
        half.blob("9,24 23,16 24,0 24,0 16,8 8,6", _ROSE)
    pen.blob("-11,2 11,2 17,36 0,66 0,66 -17,36", WHITE)
    _door(pen, 0, 2.5)
    _windows(pen, (0, 26), (0, 40))


def _pumpkin(pen: Pen) -> None:
    pen.blob("-3,36 -1,50 8,55 8,50 4,46 4,36", _LEAF)
    for half in pen.both_sides():
        half.oval(14, 20, 16, 19, _PEACH)
    pen.oval(0, 20, 14, 20.5, _PEACH)
    _door(pen, 0, 0.5)
    _windows(pen, (-21, 22), (21, 22), (0, 27))


_BUILDINGS: tuple[Callable[[Pen], None], ...] = (
    _mushroom,
    _castle,
    _windmill,
    _lighthouse,
    _tree_house,
    _boot,
    _teapot,
    _ship,
    _snail_house,
    _bridge,
    _rocket,
    _pumpkin,
)
