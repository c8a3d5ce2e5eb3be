"""Small operations on pictures and colours."""

import math
from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
PAPER = 235.0
"""The level of white paper in a balanced picture."""
_LOG_OFFSET_LEVELS = 20
"""Added before the logarithm, so that noise in the dark does not count."""
_BRIGHTER_PAINT = 0.15
"""In log brightness: a colour that is brighter by more is another paint."""
_DARKER_PAINT = 0.2
"""The same for a darker colour; larger, because it may be a shadow."""
_OTHER_HUE = 0.13
"""In log ratios between channels: a colour that differs by more is another paint."""
LIKE_PAPER = 0.6
"""In units of `unlike`: a ground nearer to white cannot be told from the sheet."""


def square_kernel(size: float) -> Array:
    return np.ones((int(size) // 2 * 2 + 1,) * 2, np.uint8)


def rotation(angle: float) -> Array:
    return np.array([[math.cos(angle), -math.sin(angle)], [math.sin(angle), math.cos(angle)]])


def warped(image: Array, axes: Array, origin: Array, size: Array) -> Array:
    """Pixel p of the result is `image` at origin + axes @ p."""
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(image, np.c_[axes, origin], size.astype(int).tolist(), None, flags, cv2.BORDER_REPLICATE)


def log_colours(pixels: Array) -> Array:
    return np.asarray(np.log(pixels.astype(np.float32) + _LOG_OFFSET_LEVELS))


def unlike(colours: Array, other: Array) -> Array:
    """Returns the distance between log colours, which is above 1 for different paints."""
    change = colours - other
    blue, green, red = change[..., 0], change[..., 1], change[..., 2]
    light, hue = (blue + green + red) / 3, np.maximum(np.maximum(abs(red - green), abs(blue - green)), abs(red - blue))
    return np.asarray(np.maximum(np.maximum(light / _BRIGHTER_PAINT, -light / _DARKER_PAINT), hue / _OTHER_HUE))


def filled(polygons: Sequence[Array], shape: tuple[int, ...]) -> Array:
    mask = np.zeros(shape[:2], np.uint8)
    for polygon in polygons:
        cv2.fillPoly(mask, [np.round(polygon).astype(np.int32)], (255,))
    return mask
