import pytest

from companion.lab.simulator.textures import hsv
from companion.perception.colour import Palette, is_tinted

PAINTS = [(200, 35, 30), (230, 115, 25), (30, 90, 170), (110, 45, 150)]
YELLOW, PASTEL = (235, 205, 35), (238, 228, 160)


@pytest.mark.parametrize(
    ("others", "name"),
    [
        pytest.param(PAINTS * 8, "yellow", id="the box's yellow"),
        pytest.param([*PAINTS, YELLOW] * 8, "other", id="pale wood beside a whole box"),
        pytest.param(PAINTS[:2] * 8, "other", id="pale wood among other toys"),
    ],
)
def test_pale_stones_are_the_one_colour_that_is_lacking(others, name):
    assert Palette.of(()).sorted_out(others + [PASTEL] * 8).name(PASTEL)[0] == name


@pytest.mark.parametrize(
    ("hues", "names"),
    [
        pytest.param([10, 11, 13, 14], 1, id="one vermilion"),
        pytest.param([3, 5, 19, 21], 2, id="a red and an orange"),
        pytest.param([9, 14] * 10, 2, id="more than a box has of one paint"),
    ],
)
def test_one_paint_has_one_name(hues, names):
    paints = [tuple(220 * level for level in hsv(hue, 0.9, 1)) for hue in hues]
    palette = Palette.of(()).one_name_each(paints)
    assert len({palette.name(paint)[0] for paint in paints}) == names


@pytest.mark.parametrize(("hue", "name"), [(300, "purple"), (318, "purple"), (335, "red"), (150, "other")])
def test_no_hue_falls_between_purple_and_red(hue, name):
    assert Palette.of(()).name(tuple(200 * level for level in hsv(hue, 0.6, 1)))[0] == name


@pytest.mark.parametrize(
    ("rgb", "tinted"),
    [
        pytest.param((240, 215, 180), False, id="white under a warmer lamp"),
        pytest.param((200, 220, 255), False, id="white under a colder one"),
        pytest.param((240, 180, 165), True, id="orange under glare"),
        pytest.param((150, 135, 175), True, id="purple under glare"),
    ],
)
def test_a_lamp_s_tint_is_no_paint(rgb, tinted):
    assert is_tinted(rgb) == tinted
