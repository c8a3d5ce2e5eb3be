"""Made-up pictures for tables, paper and the faces of dice. All are RGBA."""

import colorsys
from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from companion.lab.simulator.scene import Rgb

Picture = NDArray[np.uint8]
FACE_PX = 64
PIPS = {
    1: [(0, 0)],
    2: [(-1, -1), (1, 1)],
    3: [(-1, -1), (0, 0), (1, 1)],
    4: [(-1, -1), (1, 1), (-1, 1), (1, -1)],
    5: [(-1, -1), (1, 1), (-1, 1), (1, -1), (0, 0)],
    6: [(-1, -1), (-1, 0), (-1, 1), (1, -1), (1, 0), (1, 1)],
}


def hsv(hue_deg: float, saturation: float, value: float) -> Rgb:
    return colorsys.hsv_to_rgb(hue_deg / 360 % 1, saturation, value)


def any_colour(rng: Generator) -> Rgb:
    saturation = rng.uniform(0, 0.15) if rng.random() < 0.35 else rng.uniform(0.2, 0.95)
    return hsv(rng.uniform(0, 360), saturation, rng.uniform(0.08, 1))


def ink(colour: Rgb) -> tuple[float, ...]:
    return (*(255.0 * channel for channel in colour), 255.0)


def opaque(rgb: NDArray[np.floating]) -> Picture:
    return np.asarray(cv2.cvtColor((rgb.clip(0, 1) * 255).astype(np.uint8), cv2.COLOR_RGB2RGBA), dtype=np.uint8)


def clouds(rng: Generator, size: int, across: int, down: int) -> NDArray[np.float32]:
    coarse = rng.standard_normal((down, across), dtype=np.float32)
    return np.asarray(cv2.resize(coarse, (size, size), interpolation=cv2.INTER_CUBIC), dtype=np.float32)


def wood(rng: Generator, size: int, colour: Rgb | None = None) -> Picture:
    colour = colour or hsv(rng.uniform(8, 42), rng.uniform(0.15, 0.8), rng.uniform(0.25, 0.9))
    rings = np.linspace(0, rng.uniform(30, 250), size)[:, None] + clouds(rng, size, 3, 6) * rng.uniform(1, 8)
    grain = np.sin(rings) * rng.uniform(0, 0.1) + clouds(rng, size, 10, size // 3) * rng.uniform(0.02, 0.12)
    shade = 1 + grain + clouds(rng, size, 4, 20) * 0.05
    if rng.random() < 0.2:
        shade[:: size // int(rng.integers(2, 6))] *= 0.3
    return opaque(shade[..., None] * np.array(colour))


def checks(rng: Generator, size: int, count: int, colour: Rgb, ground: Rgb = (0.93, 0.92, 0.88)) -> Picture:
    band = (np.arange(size) * count * 2 // size % 2).astype(np.float32)
    dye = (band[:, None] + band[None, :])[..., None] / 2
    weave = 1 + clouds(rng, size, size // 2, size // 2)[..., None] * 0.02
    return opaque((np.array(ground) * (1 - dye) + np.array(colour) * dye) * weave)


def scribble(rng: Generator, picture: Picture, count: int, largest: float) -> None:
    """Draws flat lines, patches and writing: things that look like an object's parts but are none."""
    height, width = picture.shape[:2]
    for _ in range(count):
        x, y = int(rng.integers(width)), int(rng.integers(height))
        radius, colour, kind = int(rng.uniform(2, largest)), ink(any_colour(rng)), rng.integers(5)
        points = (rng.uniform(-radius, radius, (int(rng.integers(3, 8)), 2)) + (x, y)).astype(np.int32)
        if kind == 0:
            axes = radius, int(radius * rng.uniform(0.4, 1))
            cv2.ellipse(picture, (x, y), axes, rng.uniform(0, 180), 0, 360, colour, -1, cv2.LINE_AA)
        elif kind == 1:
            cv2.fillPoly(picture, [points], colour, cv2.LINE_AA)
        elif kind == 2:
            cv2.polylines(picture, [points], False, colour, int(rng.integers(1, 4)), cv2.LINE_AA)
        elif kind == 3:
            text = "".join(map(chr, rng.integers(48, 91, rng.integers(1, 7))))
            cv2.putText(picture, text, (x, y), 0, radius / 30, colour, 2, cv2.LINE_AA)
        else:
            cv2.rectangle(picture, (x, y), (x + radius, y + int(radius * rng.uniform(0.3, 2))), colour, -1)


def surface(rng: Generator, size: int = 384) -> Picture:
    """A table, cloth, carpet or floor."""
    kind = rng.choice(["wood", "checks", "plain", "grid", "stripes", "print"], p=[0.3, 0.2, 0.2, 0.08, 0.07, 0.15])
    if kind == "wood":
        return wood(rng, size)
    if kind == "checks":
        dye = hsv(rng.uniform(0, 360), rng.uniform(0.4, 0.9), rng.uniform(0.4, 0.95))
        return checks(rng, size, int(rng.integers(4, 16)), dye, *([any_colour(rng)] if rng.random() < 0.2 else []))
    colour = any_colour(rng) if rng.random() < 0.6 else hsv(rng.uniform(20, 60), 0.15 * rng.random(), rng.random())
    mottle = sum(clouds(rng, size, n, n) * rng.uniform(0, 0.4) ** 2 for n in (5, 24, 90, size // 2))
    picture = opaque((1 + np.asarray(mottle))[..., None] * np.array(colour))
    step, other = size // int(rng.integers(4, 20)), ink(any_colour(rng))
    if kind == "grid":
        for offset in range(rng.integers(1, 4)):
            picture[offset::step] = picture[:, offset::step] = other
    elif kind == "stripes":
        bend = clouds(rng, size, 4, 4) * rng.uniform(0, 20)
        picture[(np.arange(size)[:, None] + bend) % step < step * rng.uniform(0.2, 0.6)] = other
    elif kind == "print":
        scribble(rng, picture, int(rng.integers(10, 150)), rng.uniform(6, 30))
    return picture


def _marker(rng: Generator, cell_px: int, white_rim: int = 0) -> NDArray[np.bool_]:
    bits = np.pad(np.pad(rng.random((4, 4)) < 0.5, 1), white_rim, constant_values=True)
    return np.kron(bits, np.ones((cell_px, cell_px), bool))


def paper(rng: Generator, size: int = 256) -> Picture:
    """A sheet with markers, lines and, now and then, drawings of stones that are no stones."""
    picture = np.full((size, size, 4), 255, np.uint8)
    black = ink(hsv(0, 0, rng.uniform(0.05, 0.3)))
    cell = int(rng.integers(5, 10))
    for x, y in [(8, 8), (8, size - 8 - 6 * cell), (size - 8 - 6 * cell, 8), (size - 8 - 6 * cell,) * 2]:
        if rng.random() < 0.75:
            picture[y : y + 6 * cell, x : x + 6 * cell][~_marker(rng, cell)] = black
    line = int(rng.integers(60, 200))
    cv2.line(picture, (10, line), (size - 10, line), ink(hsv(0, 0, rng.uniform(0.3, 0.8))), 1)
    cv2.putText(picture, str(rng.integers(1, 13)), (size // 2 - 12, size - 20), 0, 0.9, black, 2, cv2.LINE_AA)
    if rng.random() < 0.3:
        scribble(rng, picture, int(rng.integers(1, 10)), 25)
    return picture


def playing_card(rng: Generator, size: int = 128) -> Picture:
    """Flat, and so neither stone nor die: a marker, suits in rows, or outlined blocks on a coloured ground."""
    picture = np.full((size, size, 4), 255, np.uint8)
    chance = rng.random()
    if chance < 0.12:
        return np.where(_marker(rng, size // 8, 1)[..., None], picture, np.array([25, 25, 25, 255], np.uint8))
    if chance < 0.6:
        colour = ink((0.8, 0.1, 0.12) if rng.random() < 0.5 else (0.1, 0.1, 0.1))
        angles = np.linspace(0, 2 * np.pi, 24, endpoint=False)
        radii = (1 + rng.uniform(0.1, 0.3) * np.cos(rng.integers(3, 5) * angles)) * rng.uniform(7, 14)
        suit = np.stack([np.sin(angles), np.cos(angles) * 0.8], axis=1) * radii[:, None]
        for place in PIPS[int(rng.choice([1, 1, 2, 3, 4, 5, 6]))]:
            cv2.fillPoly(picture, [(suit + size / 2 + np.multiply(place, 30)).astype(np.int32)], colour, cv2.LINE_AA)
        for corner in ((4, 18), (size - 18, size - 5)):
            cv2.putText(picture, str(rng.choice(list("AK79"))), corner, 0, 0.6, colour, 2, cv2.LINE_AA)
        return picture
    picture[:] = ink(hsv(rng.uniform(0, 360), rng.uniform(0, 0.6), rng.uniform(0.7, 1)))
    picture[-14:] = ink(any_colour(rng))
    fill, y = ink((1, 1, 1) if rng.random() < 0.8 else any_colour(rng)), size - 14
    for row in range(levels := int(rng.integers(2, 5))):
        x, wide = int(rng.integers(25, 50)), 30 * int(rng.integers(1, 3))
        tip = wide // 2 if row == levels - 1 else 0
        outline = np.array([(x, y), (x + wide, y), (x + wide - tip, y - 22), (x + tip, y - 22)], np.int32)
        cv2.fillPoly(picture, [outline], fill)
        cv2.polylines(picture, [outline], True, ink((0.1, 0.1, 0.1)), 2, cv2.LINE_AA)
        y -= 22
    return picture


def blank_face() -> Picture:
    return np.zeros((FACE_PX, FACE_PX, 4), np.uint8)


def _disc(face: Picture, x: float, y: float, radius: float, colour: Rgb) -> None:
    centre = round((0.5 + x) * FACE_PX * 16) - 8, round((0.5 + y) * FACE_PX * 16) - 8
    cv2.circle(face, centre, round(radius * FACE_PX * 16), ink(colour), -1, cv2.LINE_AA, 4)


def dot_face(colour: Rgb, radius: float) -> Picture:
    face = blank_face()
    _disc(face, 0, 0, radius, colour)
    return face


def pip_face(count: int, colour: Rgb, radius: float, spread: float, glint: float = 0.0) -> Picture:
    face = blank_face()
    for x, y in PIPS.get(count, []):
        _disc(face, x * spread, y * spread, radius, colour)
        if glint:
            _disc(face, x * spread + radius / 3, y * spread, radius / 4, (glint, glint, glint))
    return face


def numeral_face(rng: Generator, numeral: str, colour: Rgb) -> Picture:
    """In one of two types, narrow or wide, upright or slanted, thin or bold."""
    cover, middle = np.zeros((FACE_PX, FACE_PX), np.uint8), FACE_PX // 2
    if rng.random() < 0.4:
        cv2.putText(cover, numeral, (middle - 15, middle + 16), 0, 1.5, (255,), int(rng.integers(2, 6)), cv2.LINE_AA)
    else:
        sheet, font = Image.fromarray(cover), ImageFont.load_default(46)
        ImageDraw.Draw(sheet).text((middle, middle), numeral, 255, font, "mm", stroke_width=rng.uniform(0.3, 2.5))
        cover = np.asarray(sheet)
    form = rng.uniform(0.8, 1.25) * np.array([[rng.uniform(0.8, 1.25), rng.normal(0, 0.08)], [0, 1]])
    shaped = cv2.warpAffine(cover, np.column_stack([form, middle - form.sum(axis=1) * middle]), cover.shape)
    return np.asarray(shaped[..., None] / 255 * ink(colour), np.uint8)


def figure_face(rng: Generator, colours: Sequence[Rgb]) -> Picture:
    """Some small picture that is neither pips nor a dot; the real artwork is not known."""
    face, middle = blank_face(), FACE_PX / 2
    reach = FACE_PX * rng.uniform(0.24, 0.4)

    def pick() -> tuple[float, ...]:
        return ink(colours[int(rng.integers(len(colours)))])

    def polygon(points: NDArray[np.float64]) -> list[NDArray[np.int32]]:
        return [(points * reach + middle).astype(np.int32)]

    kind = rng.integers(6)
    if kind <= 1:
        head = rng.uniform(0.25, 0.55)
        for side in (-1, 1):
            wide, narrow = rng.uniform(0.3, 0.7), rng.uniform(0, 0.15)
            near, far = (wide, narrow) if rng.random() < 0.6 else (narrow, wide)
            part = [(-near, head * 0.7), (near, head * 0.7), (far, 1.05), (-far, 1.05)]
            cv2.fillPoly(face, polygon(np.array(part) * (1, side)), pick(), cv2.LINE_AA)
        skin = hsv(rng.uniform(10, 40), rng.uniform(0.15, 0.5), 0.95) if rng.random() < 0.6 else colours[0]
        _disc(face, 0, 0, head * reach / FACE_PX, skin)
    elif kind == 2:
        tips = int(rng.integers(3, 8))
        angles = np.linspace(0, 2 * np.pi, 2 * tips, endpoint=False)
        radii = np.tile([1, rng.uniform(0.3, 0.55)], tips)[:, None]
        cv2.fillPoly(face, polygon(np.stack([np.cos(angles), np.sin(angles)], 1) * radii), pick(), cv2.LINE_AA)
    elif kind == 3:
        cv2.circle(face, (int(middle), int(middle)), int(reach * 0.8), pick(), 2, cv2.LINE_AA)
        cv2.polylines(face, polygon(rng.uniform(-1, 1, (6, 2))), False, pick(), int(rng.integers(2, 5)), cv2.LINE_AA)
    elif kind == 4:
        _disc(face, 0, 0, reach / FACE_PX * 0.85, colours[-1])
        features = hsv(0, 0, float(rng.choice([0.05, 0.95])))
        for side in (-1, 1):
            _disc(face, side * 0.1, -0.06, 0.055, features)
        cv2.polylines(
            face, polygon(np.array([(-0.4, 0.3), (0, 0.5), (0.4, 0.3)])), False, ink(features), 2, cv2.LINE_AA
        )
    else:
        for _ in range(rng.integers(3, 6)):
            cv2.fillPoly(face, polygon(rng.uniform(-1, 1, (4, 2))), pick(), cv2.LINE_AA)
    return np.ascontiguousarray(np.rot90(face, int(rng.integers(4))))
