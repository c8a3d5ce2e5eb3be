"""The kit's animals, dwarf and Kobold as SVG, so that the page shows what is printed on the sheets."""

from collections.abc import Sequence
from functools import cache

from companion.setup.kit.animals import DRAW_ANIMAL, draw_dwarf, draw_kobold
from companion.setup.kit.pen import Colour, Pen, Point

FIGURES = {**DRAW_ANIMAL, "dwarf": draw_dwarf, "kobold": draw_kobold}


@cache
def figure_svg(name: str) -> str:
    surface = _Svg()
    FIGURES[name](Pen(surface, width=0.8))
    frame = 'viewBox="-18 -18 36 36" stroke-linecap="round" stroke-linejoin="round"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {frame}>{"".join(surface.parts)}</svg>'


class _Svg:
    def __init__(self) -> None:
        self.parts: list[str] = []

    def fill(self, points: Sequence[Point], colour: Colour) -> None:
        self.parts.append(f'<polygon points="{_listed(points)}" fill="rgb{colour}"/>')

    def stroke(self, points: Sequence[Point], colour: Colour, width: float) -> None:
        ink = f'fill="none" stroke="rgb{colour}" stroke-width="{width:.2f}"'
        self.parts.append(f'<polyline points="{_listed(points)}" {ink}/>')

    def text(self, middle: Point, words: str, size: float, colour: Colour) -> None:
        """No figure has any."""


def _listed(points: Sequence[Point]) -> str:
    return " ".join(f"{x:.1f},{-y:.1f}" for x, y in points)
