"""Cards as a publisher might draw them: the house among grass, sky and dwarves, with windows and a door.

A deck has one style, from `styles.deck_style`: "ink", "valley", "painted", "night", a seed, or "storybook", which is
held out from the making of the card reader. A card always looks the same in one style.
"""

import zlib
from dataclasses import replace

import cv2
import numpy as np
from numpy.random import Generator

from companion.geometry.solids import front_outline
from companion.lab.simulator.canvas import Canvas, Points, mixed, oblong, oval
from companion.lab.simulator.scene import Rgb
from companion.lab.simulator.styles import WHITE, Style
from companion.lab.simulator.textures import Picture, clouds, hsv
from companion.rules.box import Box, Card, Piece

PX_PER_MM = 4
BLACK: Rgb = (0, 0, 0)


def illustrated_card(card: Card, style: Style) -> Picture:
    """Returns the exact side, as RGBA."""
    drawing = Illustration(card, style)
    drawing.house(card.stones)
    return drawing.finished()


def fantasy_side(card: Card, style: Style) -> Picture:
    """Returns the free side, as RGBA: crooked buildings that no stones could copy."""
    drawing = Illustration(card, style)
    drawing.fantasy()
    return drawing.finished()


def with_photos(box: Box, style: Style) -> Box:
    """Returns the box as if its cards had been taught, each with a picture of its exact side."""
    return replace(box, cards=tuple(replace(card, photo=_jpeg(illustrated_card(card, style))) for card in box.cards))


def _jpeg(picture: Picture) -> bytes:
    return cv2.imencode(".jpg", cv2.cvtColor(picture, cv2.COLOR_RGBA2BGR), [cv2.IMWRITE_JPEG_QUALITY, 88])[1].tobytes()


def _any(rng: Generator, colours: tuple[Rgb, ...]) -> Rgb:
    return colours[rng.integers(len(colours))]


class Illustration:
    def __init__(self, card: Card, style: Style, px_per_mm: float = PX_PER_MM) -> None:
        self._style, self._canvas, self._px_per_mm = style, Canvas(style.size_mm, px_per_mm), px_per_mm
        self._own = np.random.default_rng([style.seed, zlib.crc32(card.id.encode())])
        self._shared = np.random.default_rng(style.seed)
        self._width, self._height = style.size_mm
        self._ground = style.ground * self._height
        self._background()

    def house(self, stones: tuple[Piece, ...]) -> tuple[tuple[float, float], float]:
        """Returns where the stones' origin is, and a cube's edge, in millimetres."""
        left, right = min(piece.x for piece in stones), max(piece.x + piece.w for piece in stones)
        top = max(piece.y + piece.h for piece in stones)
        room = 0.6 * self._width / (right - left), (0.87 - self._style.ground) * self._height / top
        cube = min(*room, self._style.largest_cube_mm)
        origin = (self._width - (left + right) * cube) / 2 + self._own.uniform(-2, 2), self._ground
        painted: list[Rgb] = []
        for piece in stones:
            paints = self._style.roofs if piece.shape in ("triangle", "half_round") else self._style.walls
            painted.append(_any(self._own, tuple(paint for paint in paints if paint not in painted[-1:]) or paints))
            self._stone(piece, origin + front_outline(piece) * cube, painted[-1], cube)
        return origin, cube

    def doodle(self) -> None:
        """Another kind of free side: round things, heaped up."""
        rng, style = self._own, self._style
        for _ in range(rng.integers(2, 7)):
            x, y = rng.uniform(0.25, 0.75) * self._width, self._ground + rng.uniform(4, 0.45 * self._height)
            rim = oval(0, 0, *rng.uniform(4, 15, 2))[:-1]
            rim *= 1 + rng.uniform(0, 0.3) * np.sin(rng.integers(2, 6) * np.linspace(0, 6.28, len(rim)))[:, None]
            self._shape(rim + (x, y), _any(rng, style.walls + style.roofs))
            self._shape(oval(x, y, 1.8, 2.2), style.opening, 0.5)

    def fantasy(self) -> None:
        rng, style = self._own, self._style
        count = int(rng.integers(2, 4))
        for x in rng.permutation(np.linspace(0.33, 0.67, count)) * self._width:
            tall, wide, lean = rng.uniform(0.22, 0.5) * self._height, rng.uniform(4.5, 7.5), rng.uniform(-6, 6)
            rise = np.linspace(0, 1, 9)
            spine = np.column_stack([x + lean * rise**2, self._ground + tall * rise])
            girth = np.outer(wide * (1 - 0.3 * rise + rng.uniform(-0.2, 0.3) * np.sin(np.pi * rise)), (1, 0))
            self._shape(np.vstack([spine + girth, (spine - girth)[::-1]]), _any(rng, style.walls))
            onion = np.vstack([oval(0, 3, wide, 4.5, (140, 400)), [(rng.uniform(-3, 3), 14)]])
            flag = np.array([(-wide, 0), (wide, 0), (1.5, 7), (lean, 15), (-2, 7)])
            self._shape(spine[-1] + (onion if rng.random() < 0.5 else flag), _any(rng, style.roofs))
            self._shape(oval(spine[6, 0], spine[6, 1], 1.6, 2.2), style.opening, 0.5)
            self._shape(oval(x, self._ground, 2.4, 6, (0, 180)), style.opening, 0.5)

    def finished(self) -> Picture:
        style, picture = self._style, self._canvas.picture
        beside = style.border_mm + 6.5
        for x in self._own.permutation([beside, self._width - beside])[: self._own.integers(1, 3) * style.dwarves]:
            self._dwarf(x, self._ground - self._own.uniform(3, 7))
        height, width = picture.shape[:2]
        if style.mottle:
            grain = 1 + style.mottle * clouds(self._shared, max(height, width), 40, 40)[:height, :width, None]
            picture[..., :3] = (picture[..., :3] * grain).clip(0, 255)
        border, corner = round(style.border_mm * self._px_per_mm), round(style.corner_mm * self._px_per_mm)
        picture[~np.pad(np.ones((height - 2 * border, width - 2 * border), bool), border)] = 250
        down, across = (np.maximum(np.abs(np.arange(n) + 0.5 - n / 2) - n / 2 + corner, 0) for n in (height, width))
        picture[..., 3] = 255 * (np.hypot(down[:, None], across) <= corner)
        return picture

    def _background(self) -> None:
        rng, style, canvas, width, height = self._shared, self._style, self._canvas, self._width, self._height
        canvas.wash(*style.sky)
        across = np.linspace(0, width, 30)

        def land(level: float, swell: float) -> Points:
            ridge = level + swell * np.sin(across / rng.uniform(7, 14) + rng.uniform(0, 7))
            return np.vstack([np.column_stack([across, ridge]), [(width, -2), (0, -2)]])

        light = width * rng.choice([0.17, 0.83]), height * 0.86
        if style.scenery != "none":
            self._shape(oval(*light, 5, 5), hsv(52, 0.25 if style.scenery == "stars" else 0.7, 1), 0.5)
        if style.scenery == "stars":
            for x, y in rng.uniform((0, 0.35 * height), (width, height), (22, 2)):
                canvas.fill(oval(x, y, 0.45, 0.45), WHITE)
        elif style.scenery != "none":
            for x, y in np.vstack([chance.uniform((0.1, 0.68), (0.9, 0.92)) for chance in (rng, self._own)]):
                for aside, size in ((-4, 2.2), (0, 3.4), (4.5, 2.4)):
                    canvas.fill(oval(x * width + aside, y * height + size / 2, 1.4 * size, size), WHITE)
        if style.scenery == "hills":
            canvas.fill(land(0.42 * height, 5), mixed(style.grass, style.sky[1], 0.6))
            canvas.fill(land(0.3 * height, 3), mixed(style.grass, style.sky[1], 0.3))
        if style.scenery == "forest":
            for x, tall in zip(np.linspace(3, width - 3, 7), rng.uniform(16, 34, 7), strict=True):
                fir = np.array([(-6, 0), (6, 0), (2, 0.5), (4, 0.5), (0, 1), (-4, 0.5), (-2, 0.5)]) * (1, tall)
                canvas.fill(fir + (x, self._ground), mixed(hsv(140, 0.5, 0.5), style.sky[1], rng.uniform(0.2, 0.6)))
        self._shape(land(self._ground + 3, 1.2), style.grass, 0.5)
        for x, y in rng.uniform((2, 3), (width - 2, self._ground - 3), (14, 2)):
            canvas.stroke([(x - 1, y + 1.6), (x, y), (x + 1, y + 2)], mixed(style.grass, BLACK, 0.35), 0.3)
        for x, y in self._own.uniform((6, 5), (width - 6, self._ground - 3), (3, 2)):
            canvas.fill(oval(x, y, 0.9, 0.9), hsv(self._own.uniform(-40, 60), 0.6, 1))

    def _shape(self, points: Points, colour: Rgb, line_share: float = 1) -> None:
        self._canvas.fill(points, colour)
        self._outline(points, colour, line_share)

    def _outline(self, points: Points, colour: Rgb, line_share: float = 1) -> None:
        style = self._style
        if style.wobble_mm:
            points = np.vstack(np.linspace(points, np.roll(points, -1, 0), 6, endpoint=False, axis=1).tolist())
            points = points + style.wobble_mm * np.sin(points[:, ::-1] / 2.3 + style.seed)
        self._canvas.stroke(points, style.line or mixed(colour, BLACK, 0.28), style.line_mm * line_share, True)

    def _stone(self, piece: Piece, outline: Points, paint: Rgb, cube: float) -> None:
        (x, y), (width, height) = outline.min(axis=0), np.ptp(outline, axis=0)
        self._canvas.fill(outline, paint)
        if piece.shape == "cylinder":
            self._rounded(x, y, width, height, paint)
        self._outline(outline, paint)
        if piece.shape in ("cylinder", "arch") or self._own.random() > self._style.opening_probs:
            return
        middle, half, colour = x + width / 2, 0.17 * cube, self._style.opening
        if piece.shape in ("triangle", "half_round"):
            self._shape(oval(middle, y + 0.38 * height, 0.8 * half, 0.8 * half), colour, 0.5)
        elif piece.y == 0 and self._own.random() < 0.6:
            lintel = oval(middle, y + 2.5 * half, half, half, (0, 180))
            self._shape(np.vstack([lintel, [(middle - half, y), (middle + half, y)]]), colour, 0.5)
        else:
            level = y + 0.55 * height
            self._shape(oblong(middle - half, level - half, 2 * half, 2 * half), colour, 0.5)
            self._canvas.stroke([(middle - half, level), (middle + half, level)], paint, 0.25)
            self._canvas.stroke([(middle, level - half), (middle, level + half)], paint, 0.25)

    def _rounded(self, x: float, y: float, width: float, height: float, paint: Rgb) -> None:
        style, canvas = self._style, self._canvas
        dark = style.line or mixed(paint, BLACK, style.roundness)
        if style.cylinder == "rimmed":
            canvas.stroke(oval(x + width / 2, y + height, width / 2, width / 5, (180, 360)), dark, style.line_mm)
        for share in (0.12, 0.26, 0.86) if style.cylinder == "hatched" else ():
            canvas.stroke([(x + share * width, y + 1), (x + share * width, y + height - 1)], dark, style.line_mm / 2)
        for share in np.linspace(0, 1, 20, endpoint=False) if style.cylinder == "shaded" else ():
            shaded = mixed(paint, BLACK, style.roundness * min(1, abs(share - style.highlight) / 0.55) ** 1.6)
            canvas.fill(oblong(x + share * width, y, width / 20, height), shaded)

    def _dwarf(self, x: float, y: float) -> None:
        rng = self._own
        self._shape(oval(x, y + 3.4, 2.8, 3.6), hsv(rng.uniform(0, 360), 0.65, 0.7), 0.5)
        self._shape(oval(x, y + 8, 2.1, 2.1), hsv(25, 0.3, 0.97), 0.5)
        self._canvas.fill([(x - 2, y + 7.4), (x + 2, y + 7.4), (x, y + 3.6)], WHITE)
        cap = np.array([(x - 2.5, y + 9), (x + 2.5, y + 9), (x + rng.uniform(-2, 2), y + 15)])
        self._shape(cap, hsv(rng.uniform(-10, 50), 0.85, 0.88), 0.5)
