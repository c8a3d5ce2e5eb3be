"""Lays the kit out on pages."""

import io
import math
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from reportlab.lib.units import mm
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from companion import layout
from companion.rules.box import PLOT_COUNT, Box
from companion.setup.kit.animals import DRAW_ANIMAL, draw_dwarf, draw_kobold
from companion.setup.kit.fantasy import draw_fantasy
from companion.setup.kit.houses import CARD_MM, draw_card
from companion.setup.kit.pen import FONT_FILE, GREY, INK, PALE, Colour, Pen, Point
from companion.setup.kit.sheets import draw_sheet
from companion.setup.kit.signs import PRINTED_SIGNS, SIGN_MM, draw_sign
from companion.setup.kit.words import word
from companion.storage.atomic import write_atomically
from companion.storage.boxfile import default_box
from companion.words import Language

PAGE_MM = (279.4, 210.0)
"""As long as Letter and as wide as A4, so that it fits both at true size."""
_PRINTED_MM = (256, 186)
_FONT = "KitSans"


def write_kit(path: Path, box: Box, language: Language) -> None:
    write_atomically(path, kit_pdf(box, language))


def kit_pdf(box: Box, language: Language) -> bytes:
    content = io.BytesIO()
    pages = _Pages(content)
    _guide(pages, box, language)
    for names in ([layout.MEADOW], [layout.KOBOLD], [str(plot + 1) for plot in range(PLOT_COUNT)]):
        sheets = [partial(draw_sheet, name=name, language=language) for name in names]
        _tile(pages, layout.SHEETS[names[0]].size, sheets)
    _tile(pages, CARD_MM, [partial(draw_card, card=card) for card in box.cards])
    _tile(pages, SIGN_MM, [partial(draw_sign, name=name, language=language) for name in PRINTED_SIGNS])
    _tile(pages, CARD_MM, [partial(draw_fantasy, number=number) for number in range(len(box.cards))])
    pages.canvas.save()
    return content.getvalue()


def needed_pages(box: Box) -> dict[str, range]:
    """Returns the page numbers for each reason to print. Page 1 explains the rest."""
    counts = {
        "sheets": 2 + _page_count(layout.SHEETS["1"].size, PLOT_COUNT),
        "cards": _page_count(CARD_MM, len(box.cards)),
        "signs": _page_count(SIGN_MM, len(PRINTED_SIGNS)),
        "fantasy": _page_count(CARD_MM, len(box.cards)),
    }
    needs, first = {"nothing": range(0)}, 2
    for need, count in counts.items():
        if count:
            needs[need], first = range(first, first + count), first + count
    return needs


def _grid(size: tuple[float, float]) -> tuple[int, int]:
    return int(_PRINTED_MM[0] // size[0]), int(_PRINTED_MM[1] // size[1])


def _page_count(size: tuple[float, float], pieces: int) -> int:
    return math.ceil(pieces / math.prod(_grid(size)))


class _Pages:
    """A surface in millimetres from the page's middle."""

    def __init__(self, content: io.BytesIO) -> None:
        pdfmetrics.registerFont(TTFont(_FONT, str(FONT_FILE)))
        size = (PAGE_MM[0] * mm, PAGE_MM[1] * mm)
        self.canvas = Canvas(content, pagesize=size, invariant=True, initialFontName=_FONT)
        self.canvas.setTitle("Zwergenstadt")
        self.canvas.setViewerPreference("Duplex", "Simplex")

    def begin(self) -> Pen:
        self.canvas.translate(PAGE_MM[0] * mm / 2, PAGE_MM[1] * mm / 2)
        self.canvas.scale(mm, mm)
        self.canvas.setLineCap(1)
        self.canvas.setLineJoin(1)
        return Pen(self)

    def fill(self, points: Sequence[Point], colour: Colour) -> None:
        self.canvas.setFillColorRGB(*(channel / 255 for channel in colour))
        self.canvas.drawPath(self._path(points), stroke=0, fill=1)

    def stroke(self, points: Sequence[Point], colour: Colour, width: float) -> None:
        self.canvas.setStrokeColorRGB(*(channel / 255 for channel in colour))
        self.canvas.setLineWidth(width)
        self.canvas.drawPath(self._path(points), stroke=1, fill=0)

    def text(self, middle: Point, words: str, size: float, colour: Colour) -> None:
        self.canvas.setFillColorRGB(*(channel / 255 for channel in colour))
        self.canvas.setFont(_FONT, size)
        self.canvas.drawCentredString(*middle, words)

    def paragraph(self, left: float, top: float, width: float, words: str, size: float = 3.9) -> float:
        """Returns the baseline for what follows."""
        for line in simpleSplit(words, _FONT, size, width):
            self.text((left + pdfmetrics.stringWidth(line, _FONT, size) / 2, top), line, size, INK)
            top -= size * 1.4
        return top - size * 0.6

    def _path(self, points: Sequence[Point]) -> Any:
        path = self.canvas.beginPath()
        path.moveTo(*points[0])
        for point in points[1:]:
            path.lineTo(*point)
        return path


def _tile(pages: _Pages, size: tuple[float, float], drawings: Sequence[Callable[[Pen], None]]) -> None:
    """Neighbours share a cut line, so that there is little to cut."""
    width, height = size
    columns, rows = _grid(size)
    for first in range(0, len(drawings), columns * rows):
        pen = pages.begin()
        cuts: set[tuple[Point, Point]] = set()
        for place, draw in enumerate(drawings[first : first + columns * rows]):
            left, top = (place % columns - columns / 2) * width, (rows / 2 - place // columns) * height
            draw(pen.at(left + width / 2, top - height / 2))
            cuts |= {((left, y), (left + width, y)) for y in (top, top - height)}
            cuts |= {((x, top), (x, top - height)) for x in (left, left + width)}
        pages.canvas.setDash(2, 2)
        for cut in sorted(cuts):
            pen.nib(0.2, (110, 110, 110)).line(cut)
        pages.canvas.showPage()


def _guide(pages: _Pages, box: Box, language: Language) -> None:
    pen = pages.begin()
    pen.text(0, 77, "Zwergenstadt", 13)
    pen.text(0, 67, word("subtitle", language), 4.6)
    draw_dwarf(pen.at(-98, 77))
    draw_kobold(pen.at(100, 77))
    pen.nib(0.3, GREY).line("-124,53 124,53")
    pages.paragraph(-123, 55, 20, word("pages", language))
    pages.paragraph(-102, 55, 20, f"{word('if', language)} ...")
    top = 47.0
    for need, numbers in needed_pages(box).items():
        span = "–".join(dict.fromkeys(map(str, (numbers[0], numbers[-1])))) if numbers else word("no_pages", language)
        pages.paragraph(-123, top, 20, span)
        top = pages.paragraph(-102, top, 226, word(f"need_{need}", language))
    top = pages.paragraph(-123, 5, 150, word("with_sheets", language), 4.6)
    for number, step in enumerate(word("steps", language).split("\n"), 1):
        pen.text(-121, top, f"{number}.", 3.4)
        top = pages.paragraph(-116, top, 163, step, 3.4)
    deck = "no_deck" if not box.cards else "default_deck" if box.cards == default_box().cards else "own_deck"
    pen.nib(0.3, GREY).line("-124,-74 124,-74")
    pages.paragraph(-123, -81, 246, word(deck, language))
    _table_plan(pen.at(88, -26, 0.72), language)
    pages.canvas.showPage()


def _table_plan(pen: Pen, language: Language) -> None:
    thin = pen.nib(0.3)
    thin.rectangle(-45, -36, 90, 80, PALE)
    for name, x, width, height in ((layout.MEADOW, -10, 38, 27), (layout.KOBOLD, 26, 26, 18)):
        thin.rectangle(x - width / 2, 4 - height / 2, width, height, (255, 255, 255))
        pen.text(x, 3, word(name, language), 3.6)
    for animal, (x, y) in zip(layout.ANIMALS, ((-32, -24), (-11, -24), (11, 32), (32, 32)), strict=False):
        thin.rectangle(x - 9.5, y - 8, 19, 16, (255, 255, 255))
        thin.line([(x - 8, y + 5), (x + 8, y + 5)])
        DRAW_ANIMAL[animal](pen.at(x, y - 2, 0.36))
    pen.polygon("-2,-46 -4,-41 4,-41 2,-46", GREY)
    pen.rectangle(-6, -53, 12, 7, INK)
    pen.text(0, -59, word("camera", language), 3.6)
