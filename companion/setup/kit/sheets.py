"""Draws the meadow, the Kobold sheet and the plots around the pen's origin."""

import itertools

import cv2

from companion import layout
from companion.setup.kit.animals import DRAW_ANIMAL, draw_kobold
from companion.setup.kit.pen import BLACK, GREY, WHITE, Pen
from companion.setup.kit.words import word
from companion.words import Language

_LETTERS_BESIDE_A_MARKER = 8
"""A longer name is set smaller, to keep out of the marker's white border."""


def draw_marker(pen: Pen, marker: int, size: float) -> None:
    dictionary = cv2.aruco.getPredefinedDictionary(getattr(cv2.aruco, layout.DICTIONARY))
    modules = dictionary.markerSize + 2
    white = dictionary.generateImageMarker(marker, modules) > 0
    grid = pen.nib(0).at(-size / 2, size / 2, size / modules)
    grid.rectangle(0, -modules, modules, modules, BLACK)
    # Neighbours are painted in overlapping pairs, or a PDF viewer shows hairlines between them.
    for row, column, (w, h) in itertools.product(range(modules), range(modules), ((1, 1), (2, 1), (1, 2))):
        if white[row : row + h, column : column + w].all():
            grid.rectangle(column, -row - h, w, h, WHITE)


def draw_sheet(pen: Pen, name: str, language: Language) -> None:
    sheet = layout.SHEETS[name]
    for marker, centre in sheet.markers.items():
        draw_marker(pen.at(*centre), marker, sheet.marker_size)
    if sheet.building_line_y is not None:
        left, _, right, _ = sheet.field
        pen.nib(0.6, GREY).line([(left + 3, sheet.building_line_y), (right - 3, sheet.building_line_y)])
    between_markers = pen.at(0, min(y for _, y in sheet.markers.values()))
    if name == layout.MEADOW:
        _draw_verge(between_markers.at(0, -16), word(name, language))
    elif name == layout.KOBOLD:
        draw_kobold(between_markers.at(0, 1))
        between_markers.text(-37, -2, word(name, language), 6)
        between_markers.text(37, -2, word("tower", language), 6)
    else:
        animal = layout.ANIMALS[int(name) - 1]
        DRAW_ANIMAL[animal](between_markers.at(0, -0.3, 0.98))
        between_markers.text(-24.5, -2.5, name, 7)
        label = word(animal, language)
        between_markers.text(24.3, -1, label, 2.5 * min(1, _LETTERS_BESIDE_A_MARKER / len(label)))


def _draw_verge(pen: Pen, title: str) -> None:
    """Thin and pale, and at the very edge: a die may come to rest on it."""
    pen.text(0, 0, title, 5, GREY)
    for half in pen.nib(0.35, GREY).both_sides():
        for x in (20, 44, 68):
            for blade in ("0,0 -0.4,2 -2,3.4", "0,0 0,2 0.4,4.6", "0,0 0.8,1.8 2.4,2.8"):
                half.at(x, 0).curve(blade)
        for x in (32, 56, 78):
            half.line([(x, 0), (x, 4)])
            for across, up in ((0, 1.4), (1.3, 0.4), (0.8, -1.1), (-0.8, -1.1), (-1.3, 0.4), (0, 0)):
                half.oval(x + across, 5 + up, 0.85, 0.85, WHITE)
