import pytest

from companion.perception.colour import Palette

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
