"""The kit as pictures, for the simulator and for tests: BGR, with the far edge in row 0."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from companion import layout
from companion.rules.box import Card
from companion.setup.kit.houses import CARD_MM, draw_card
from companion.setup.kit.pen import FONT_FILE, WHITE, Colour, Pen, Point
from companion.setup.kit.sheets import draw_sheet
from companion.setup.kit.signs import SIGN_MM, draw_sign
from companion.words import DEFAULT_LANGUAGE, Language

__all__ = ["CARD_MM", "SIGN_MM", "card_picture", "picture", "sheet_picture", "sign_picture"]
_FINE_PX_PER_MM = 10  # Pillow draws without smoothing, so draw finely and then average.


def sheet_picture(name: str, px_per_mm: float, language: Language = DEFAULT_LANGUAGE) -> NDArray[np.uint8]:
    return picture(lambda pen: draw_sheet(pen, name, language), layout.SHEETS[name].size, px_per_mm)


def card_picture(card: Card, px_per_mm: float) -> NDArray[np.uint8]:
    return picture(lambda pen: draw_card(pen, card), CARD_MM, px_per_mm)


def sign_picture(name: str, px_per_mm: float, language: Language = DEFAULT_LANGUAGE) -> NDArray[np.uint8]:
    return picture(lambda pen: draw_sign(pen, name, language), SIGN_MM, px_per_mm)


def picture(draw: Callable[[Pen], None], size_mm: tuple[float, float], px_per_mm: float) -> NDArray[np.uint8]:
    """What `draw` puts on white paper whose middle is the pen's origin."""
    fineness = max(2, round(_FINE_PX_PER_MM / px_per_mm))
    width, height = (round(side * px_per_mm) * fineness for side in size_mm)
    image = Image.new("RGB", (width, height), WHITE)
    draw(Pen(_Pixels(image, px_per_mm * fineness)))
    return np.ascontiguousarray(np.asarray(image.reduce(fineness), dtype=np.uint8)[..., ::-1])


class _Pixels:
    def __init__(self, image: Image.Image, px_per_mm: float) -> None:
        self._draw = ImageDraw.Draw(image)
        self._middle = (image.width / 2, image.height / 2)
        self._scale = px_per_mm

    def fill(self, points: Sequence[Point], colour: Colour) -> None:
        self._draw.polygon(self._in_pixels(points), colour)

    def stroke(self, points: Sequence[Point], colour: Colour, width: float) -> None:
        pixels, radius = self._in_pixels(points), width * self._scale / 2
        self._draw.line(pixels, colour, max(1, round(2 * radius)))
        for x, y in pixels:
            self._draw.ellipse((x - radius, y - radius, x + radius, y + radius), colour)

    def text(self, middle: Point, words: str, size: float, colour: Colour) -> None:
        font = ImageFont.truetype(str(FONT_FILE), max(1, round(size * self._scale)))
        self._draw.text(self._in_pixels([middle])[0], words, colour, font, anchor="ms")

    def _in_pixels(self, points: Sequence[Point]) -> list[Point]:
        return [(self._middle[0] + x * self._scale, self._middle[1] - y * self._scale) for x, y in points]
