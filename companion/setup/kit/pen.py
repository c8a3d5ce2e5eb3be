"""A tiny pen, so that one drawing serves the PDF and the simulator. Millimetres, y upwards."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Protocol

import reportlab

Point = tuple[float, float]
Colour = tuple[int, int, int]
Points = Sequence[Point] | str
"""Points may be written as in SVG: "0,0 4,0 2,3"."""

FONT_FILE = Path(reportlab.__file__).parent / "fonts" / "Vera.ttf"
BLACK: Colour = (0, 0, 0)
INK: Colour = (35, 35, 35)
GREY: Colour = (150, 150, 150)
PALE: Colour = (215, 215, 215)
WHITE: Colour = (255, 255, 255)


class Surface(Protocol):
    def fill(self, points: Sequence[Point], colour: Colour) -> None: ...

    def stroke(self, points: Sequence[Point], colour: Colour, width: float) -> None: ...

    def text(self, middle: Point, words: str, size: float, colour: Colour) -> None: ...


@dataclass(frozen=True)
class Pen:
    """Shapes get an outline of `width`, in the pen's own scale. A width of 0 draws none."""

    surface: Surface
    origin: Point = (0, 0)
    scale: float = 1
    side: int = 1
    width: float = 0.6
    ink: Colour = INK

    def at(self, x: float, y: float, scale: float = 1) -> "Pen":
        return replace(self, origin=self._placed([(x, y)])[0], scale=self.scale * scale)

    def nib(self, width: float, ink: Colour = INK) -> "Pen":
        return replace(self, width=width, ink=ink)

    def both_sides(self) -> tuple["Pen", "Pen"]:
        return self, replace(self, side=-self.side)

    def line(self, points: Points) -> None:
        if self.width:
            self.surface.stroke(self._placed(points), self.ink, self.width * self.scale)

    def curve(self, points: Points) -> None:
        corners = _parsed(points)
        self.line([corners[0], *_rounded(corners), corners[-1]])

    def polygon(self, points: Points, colour: Colour | None) -> None:
        corners = _parsed(points)
        if colour is not None:
            self.surface.fill(self._placed(corners), colour)
        self.line([*corners, corners[0]])

    def blob(self, points: Points, colour: Colour) -> None:
        """A polygon with soft corners. A point that is given twice stays sharp."""
        corners = _parsed(points)
        self.polygon(_rounded(corners, closed=True), colour)

    def rectangle(self, x: float, y: float, w: float, h: float, colour: Colour | None) -> None:
        self.polygon([(x, y), (x + w, y), (x + w, y + h), (x, y + h)], colour)

    def oval(self, x: float, y: float, rx: float, ry: float, colour: Colour | None) -> None:
        self.polygon(arc(x, y, rx, ry, 0, 360)[:-1], colour)

    def dot(self, x: float, y: float, radius: float, colour: Colour = INK) -> None:
        self.nib(0).oval(x, y, radius, radius, colour)

    def text(self, x: float, y: float, words: str, size: float, colour: Colour = INK) -> None:
        """Centred on x, with its baseline at y."""
        self.surface.text(self._placed([(x, y)])[0], words, size * self.scale, colour)

    def _placed(self, points: Points) -> list[Point]:
        left, bottom = self.origin
        return [(left + x * self.scale * self.side, bottom + y * self.scale) for x, y in _parsed(points)]


def arc(x: float, y: float, rx: float, ry: float, start: float, end: float) -> list[Point]:
    steps = max(2, round(abs(end - start) / 6))
    angles = (math.radians(start + (end - start) * step / steps) for step in range(steps + 1))
    return [(x + rx * math.cos(angle), y + ry * math.sin(angle)) for angle in angles]


def _parsed(points: Points) -> list[Point]:
    if isinstance(points, str):
        return [(float(x), float(y)) for x, y in (pair.split(",") for pair in points.split())]
    return list(points)


def _rounded(points: list[Point], closed: bool = False) -> list[Point]:
    """Chaikin's corner cutting."""
    for _ in range(3):
        edges = zip(points, points[1:] + (points[:1] if closed else []), strict=False)
        points = [(ax + (bx - ax) * t, ay + (by - ay) * t) for (ax, ay), (bx, by) in edges for t in (0.25, 0.75)]
    return points
