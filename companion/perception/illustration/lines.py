"""Finds a picture's lines and their directions. An outline, dark or light, and a step between paints are alike."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from companion.geometry.rects import Picture
from companion.perception.drawing.pixels import Array

LONG_SIDE_PX = 192
"""Cards are read at this size, at which a drawn cube has about 30 pixels."""
DIRECTIONS = 8
FULL_SUPPORT = 50
"""The support of a pixel on a clear line. Five of them fit into a byte."""
_LINE_SIGMA_PX = 1.5
"""About half an outline's width."""
_RIDGE_WEIGHT = 2.2
"""Brings the answer in an outline's middle above that on its flanks, so that it is found once."""
_FAINT_LINE, _CLEAR_LINE = 0.9, 2.6
"""In Lab units a pixel: below the first is a paint's grain."""
_SUPPORT_BY_DISTANCE = (0.97, 0.9, 0.55)
"""One, two and three pixels from a line: an illustrator's hand strays."""
_WHITE_PERCENT, _WHITE_LEVEL = 98, 240
"""This percentile of the card's brightness is scaled to this level, so that thresholds hold in any light."""


@dataclass(frozen=True, eq=False)
class Lines:
    """`support[k]` says how near a line is whose normal points k eighths of a half turn from x towards y."""

    lab: Array
    support: Array

    def turned(self, turns: int) -> "Lines":
        support = np.roll(np.rot90(self.support, turns, (1, 2)), turns * DIRECTIONS // 2, axis=0)
        return Lines(np.rot90(self.lab, turns), np.ascontiguousarray(support))


def find_lines(card: Picture) -> Lines:
    scale = LONG_SIDE_PX / max(card.shape[:2])
    size = max(round(card.shape[1] * scale), 1), max(round(card.shape[0] * scale), 1)
    small = cv2.resize(card, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)
    gain = _WHITE_LEVEL / max(float(np.percentile(small[::3, ::3].max(axis=2), _WHITE_PERCENT)), 1)
    lab = cv2.cvtColor(cv2.convertScaleAbs(small, alpha=gain), cv2.COLOR_BGR2Lab).astype(np.float32)
    lab = lab * np.array([100 / 255, 1, 1], np.float32) - np.array([0, 128, 128], np.float32)
    strength, normal = _energy(lab)
    clarity = np.clip((strength - _FAINT_LINE) / (_CLEAR_LINE - _FAINT_LINE), 0, 1) * _crests(strength, normal)
    support = []
    for direction in range(DIRECTIONS):
        astray = np.minimum(np.abs(normal - direction), DIRECTIONS - np.abs(normal - direction))
        near = spread = (FULL_SUPPORT * clarity * np.clip(2.6 - 2 * astray, 0, 1)).astype(np.uint8)
        for share in _SUPPORT_BY_DISTANCE:
            spread = cv2.dilate(spread, _across(direction))
            near = cv2.max(near, cv2.convertScaleAbs(spread, alpha=share))
        support.append(near)
    return Lines(lab, np.stack(support))


def _across(direction: int) -> Array:
    """A kernel that spreads an upright or level line sideways, and so does not lengthen it."""
    if direction % (DIRECTIONS // 2):
        return cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
    return np.ones((3, 1) if direction else (1, 3), np.uint8)


def _energy(lab: Array) -> tuple[Array, Array]:
    """Returns the strength of steps and ridges together, and their normal in directions."""
    smooth = cv2.GaussianBlur(lab, (0, 0), _LINE_SIGMA_PX)
    x, y = (cv2.Sobel(smooth, cv2.CV_32F, dx, 1 - dx, scale=1 / 8) for dx in (1, 0))
    xx, xy, yy = (cv2.Sobel(smooth, cv2.CV_32F, dx, 2 - dx, scale=_RIDGE_WEIGHT / 4) for dx in (2, 1, 0))
    channels = np.array([[1, 0.5, 0.5]], np.float32)  # Cameras blur hues, and are noisier in them.
    across, down, both = (
        cv2.GaussianBlur(cv2.transform(product, channels), (0, 0), 0.8)
        for product in (x * x + xx * xx + xy * xy, y * y + yy * yy + xy * xy, x * y + xy * (xx + yy))
    )
    angle = np.arctan2(2 * both, across - down) / 2
    return np.sqrt(np.hypot(2 * both, across - down)), angle * np.float32(DIRECTIONS / math.pi) % DIRECTIONS


def _crests(strength: Array, normal: Array) -> Array:
    padded, (rows, columns) = np.pad(strength, 1, mode="edge"), strength.shape
    nearest = np.round(normal / 2).astype(np.uint8) % 4
    crests = np.zeros(strength.shape, bool)
    for way, (dx, dy) in enumerate(((1, 0), (1, 1), (0, 1), (-1, 1))):
        ahead, behind = (padded[1 + s * dy : 1 + s * dy + rows, 1 + s * dx : 1 + s * dx + columns] for s in (1, -1))
        crests |= (nearest == way) & (strength >= np.maximum(ahead, behind))
    return crests
