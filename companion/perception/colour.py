"""Measures colour against the paper's white, and names it from the box's palette."""

import colorsys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from companion.geometry.pose import Markers
from companion.geometry.rects import Floats, Picture, pixels_of
from companion.perception.detection import Detection
from companion.rules.box import Paint

Rgb = tuple[float, float, float]
PAPER = 235.0
USUAL_HUES = {"red": -2.0, "orange": 26.0, "yellow": 51.0, "blue": 210.0, "purple": 270.0}
"""Blue turns into purple at 240 degrees, where red begins to outweigh green."""
REACH_DEG = {"red": 35, "orange": 30, "yellow": 22, "blue": 35, "purple": 60}
CLEAR_MARGIN_DEG = 5.0
COLDEST_WHITE = 0.06


@dataclass(frozen=True, eq=False)
class WhiteBalance:
    """The paper's BGR colour beside each marker."""

    places: Floats
    colours: Floats

    @classmethod
    def beside(cls, markers: Markers, picture: Picture) -> "WhiteBalance":
        places, colours = [], []
        for corners in markers.values():
            centre = corners.mean(axis=0)
            ring = np.linspace(corners, np.roll(corners, 1, axis=0), 6).reshape(-1, 2)
            x, y = (centre + (ring - centre) * 1.17).clip(0, np.array(picture.shape[1::-1]) - 1).astype(int).T
            samples = picture[y, x].astype(np.float64)
            places.append(centre)
            colours.append(np.median(samples[np.argsort(samples.min(axis=1))[len(samples) // 2 :]], axis=0))
        return cls(np.array(places), np.maximum(colours, 20))

    @classmethod
    def guessed(cls, picture: Picture) -> "WhiteBalance":
        """With no paper in view: half the way to white from the brightest parts that are nearly grey."""
        pixels = cv2.resize(picture, (96, 96), interpolation=cv2.INTER_NEAREST).reshape(-1, 3).astype(np.float64)
        level = max(float(np.percentile(pixels.max(axis=1), 99.5)), 130.0)
        pale = pixels[(pixels.min(axis=1) > 0.7 * pixels.max(axis=1)) & (pixels.max(axis=1) > 0.5 * level)]
        tint = pale.mean(axis=0) / pale.mean(axis=0).max() if len(pale) > 200 else np.ones(3)
        return cls(np.zeros((1, 2)), (np.sqrt(tint) * min(level, PAPER))[None])

    def at(self, point: tuple[float, float]) -> Floats:
        weights = 1 / (((self.places - point) ** 2).sum(axis=1) + 100.0**2) ** 2
        return np.asarray(weights @ self.colours / weights.sum())

    def balanced(self, part: Picture, point: tuple[float, float]) -> Picture:
        """Stops short of burning out bright stones, which would wipe the seams between them."""
        gain = PAPER / self.at(point)
        brightest = np.percentile((part[::4, ::4] * gain).max(axis=2), 99)
        return np.asarray(cv2.transform(part, np.diag(gain * np.clip(250 / max(brightest, 1), 0.7, 1))), np.uint8)


def paint_of(picture: Picture, detection: Detection, white: Floats) -> Rgb:
    """From the thing's own pixels; of those the more colourful half, which leaves out glare and deep shade."""
    pixels = cv2.resize(picture[pixels_of(detection.box, picture)], (18, 18), interpolation=cv2.INTER_LINEAR).reshape(
        -1, 3
    )
    sight = cv2.resize(detection.mask, (18, 18), interpolation=cv2.INTER_LINEAR).ravel()
    own = pixels[sight >= 0.8 * sight.max()] * (PAPER / white)
    tints = own / np.maximum(own.sum(axis=1, keepdims=True), 1)
    strangeness = np.abs(tints - np.median(tints, axis=0)).sum(axis=1)
    own = own[strangeness <= max(np.percentile(strangeness, 70), 0.1)]
    chroma = np.ptp(own, axis=1)
    blue, green, red = np.median(own[chroma >= np.median(chroma)], axis=0).tolist()
    return red, green, blue


def paint_at(picture: Picture, point: tuple[float, float], radius: float, white: Floats) -> Rgb:
    x, y = point
    pixels = picture[pixels_of((x - radius, y - radius * 0.7, x + radius, y + radius * 0.7), picture)].reshape(-1, 3)
    blue, green, red = (np.median(pixels, axis=0) * PAPER / white).tolist()
    return red, green, blue


def is_all_pale(picture: Picture, point: tuple[float, float], radius: float, white: Floats) -> bool:
    """Whether a die's top is a white one throughout. The pale edge of a cocked die has dots close beside it, and a
    dot that glare has paled stays darker than the die around it, or keeps a tint."""
    x, y = point
    top = picture[pixels_of((x - radius, y - 0.7 * radius, x + radius, y + 0.7 * radius), picture)]
    pixels = cv2.resize(top, (15, 15), interpolation=cv2.INTER_NEAREST) / white
    from_middle = np.hypot(*np.ogrid[-7:8, -7:8])
    brightest = np.maximum(np.percentile(pixels[from_middle <= 7], 90, axis=0), 1e-3)
    painted = (pixels.min(axis=2) < 0.42 * brightest[1])[from_middle <= 7]
    dot = np.median(pixels[from_middle <= 2], axis=0) / brightest
    tinted = dot.min() < 0.95 and np.ptp(dot) > 0.03
    return bool(painted.mean() < 0.05 and dot[1] > 0.88 and not tinted)


def hue_and_saturation(rgb: Sequence[float]) -> tuple[float, float]:
    hue, saturation, _ = colorsys.rgb_to_hsv(*rgb)
    return hue * 360, saturation


def _turn(from_hue: float, to_hue: float) -> float:
    return (to_hue - from_hue + 180) % 360 - 180


@dataclass(frozen=True)
class Palette:
    """Colours are told apart by hue, which shade and glare change the least."""

    hues: dict[str, float]
    palest: float = 0.52

    @classmethod
    def of(cls, paints: Iterable[Paint]) -> "Palette":
        taught = {paint.colour: hue_and_saturation(paint.rgb) for paint in paints if paint.colour in USUAL_HUES}
        palest = min([cls.palest, *(0.75 * saturation for _, saturation in taught.values())])
        return cls(USUAL_HUES | {colour: hue for colour, (hue, _) in taught.items()}, palest)

    def name(self, rgb: Rgb) -> tuple[str, bool]:
        """The colour, and whether it is clearly that and not its neighbour."""
        hue, saturation = hue_and_saturation(rgb)
        (nearest, colour), (second, _) = sorted((abs(_turn(hue, own)), name) for name, own in self.hues.items())[:2]
        # Bare wood has the hue of orange or yellow, but is paler.
        least = self.palest * (0.9 if colour in ("orange", "yellow") else 0.45)
        if nearest > REACH_DEG[colour] or saturation < least or max(rgb) < 20:
            return "other", False
        return colour, second - nearest > CLEAR_MARGIN_DEG

    def name_dot(self, rgb: Rgb) -> str:
        """A die has no green or wooden dot, so a pale one is white, unless it is in between."""
        hue, saturation = hue_and_saturation(rgb)
        if saturation < 0.16 and min(rgb) > 0.62 * PAPER:
            # Ivory and wood are warm. A cold tint is what the strongest glare leaves of blue or purple.
            return "unsure" if saturation > COLDEST_WHITE and 180 < hue < 330 else "white"
        # Glare pales a dot. It takes the most from the dark colours, which stay darker than white all the same.
        colour, clear = Palette(self.hues, min(self.palest, 0.36)).name(rgb)
        return colour if clear and (saturation > 0.26 or min(rgb) < 0.66 * PAPER) else "unsure"

    def adapted(self, paints: Sequence[Rgb], firmness: float = 1.5) -> "Palette":
        """Moves each hue to the stones that are nearest to it. The present hue counts as `firmness` stones."""
        palette = self
        for _ in range(4):
            turns: dict[str, list[float]] = {colour: [] for colour in (*self.hues, "other")}
            for rgb in paints:
                colour = palette.name(rgb)[0]
                turns[colour].append(_turn(self.hues.get(colour, 0), hue_and_saturation(rgb)[0]))
            hues = {
                colour: hue + sum(turns[colour]) / (len(turns[colour]) + firmness) for colour, hue in self.hues.items()
            }
            palette = Palette(hues, self.palest)
        return palette
