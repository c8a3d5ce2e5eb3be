"""Measures a picture's brightness, grain, glare, sharpness and slant."""

from dataclasses import dataclass

import cv2
import numpy as np

from companion.geometry.pose import CameraPose
from companion.geometry.rects import Picture
from companion.perception.health import grain

MOST_ROLL_DEG = 20
"""The detector expects houses to stand about upright in the picture."""
LEAST_WHITE = 90
"""Paper below this level leaves too little colour to name."""
WHITE_PERCENTILE = 99
"""With no sheet in view, this percentile of brightness stands for white."""
MOST_NOISE = 0.04
"""The grain on the paper, as a share of its brightness. More shows a dark room that the camera has brightened."""
BURNT_LEVEL = 254
"""A pixel with every channel at this level is clipped."""
MOST_BURNT_SHARE = 0.25
"""With more of a sheet or table clipped, a white die on it cannot be seen."""
SHARP_EDGE_PX = 4.5
"""An edge up to this width is sharp at any distance."""
WIDEST_EDGE_CUBES = 0.12
"""Where cubes look large, an edge may be this wide before it blurs their seams."""
SHARPNESS_WIDTH_PX = 1152
LEAST_CONTRAST = 60
"""In levels. An empty table has less, and shows nothing of the focus."""
SOFTEST_STEP = 0.42
"""In a sharp picture, three pixels span more than this share of its strongest edges."""
INK_PERCENTILES = (10, 90)
"""A patch's black and white, clear of the noise at both ends."""
EDGE_PERCENTILE = 98
"""This percentile of a patch's slopes is that of its edges."""


@dataclass(frozen=True)
class Contrast:
    """The contrast of a marker or a stone. Its edges are known to be hard, so it serves as a test chart."""

    black: float
    white: float
    edge_px: float

    @classmethod
    def of(cls, grey: Picture) -> "Contrast":
        patch = grey.astype(np.float32)
        black, white = np.percentile(patch, INK_PERCENTILES).tolist()
        slopes = np.hypot(cv2.Sobel(patch, -1, 1, 0), cv2.Sobel(patch, -1, 0, 1)) / 8
        return cls(black, max(white, 1), (white - black) / max(float(np.percentile(slopes, EDGE_PERCENTILE)), 1))

    def blur(self, cube_px: float) -> float:
        """Returns more than 1 if the edges are too wide for a cube of that size."""
        return self.edge_px / max(SHARP_EDGE_PX, WIDEST_EDGE_CUBES * cube_px)


def is_crooked(camera: CameraPose) -> bool:
    return bool(np.cos(camera.roll) * np.sign(np.cos(camera.pitch)) < np.cos(np.radians(MOST_ROLL_DEG)))


def brightest(picture: Picture) -> float:
    return float(np.percentile(picture[::4, ::4].max(axis=2), WHITE_PERCENTILE))


def burnt_out(paper: Picture) -> bool:
    return bool((paper[::4, ::4].min(axis=2) >= BURNT_LEVEL).mean() > MOST_BURNT_SHARE)


def is_dark(picture: Picture) -> bool:
    """A camera brightens a dark room by itself, and then only the grain tells."""
    white = brightest(picture)
    return white < LEAST_WHITE or grain(np.asarray(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY))) > MOST_NOISE * white


def is_blurred(picture: Picture) -> bool:
    """For a picture in which nothing was recognised: it has contrast, but not one hard edge."""
    scale = min(1.0, SHARPNESS_WIDTH_PX / max(picture.shape))
    small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    grey = cv2.GaussianBlur(cv2.cvtColor(small, cv2.COLOR_BGR2GRAY), (3, 3), 0)
    near, far = (cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((n, n), np.uint8)) for n in (3, 15))
    step, contrast = np.percentile(near, 99.9), np.percentile(far, 99.9)
    return bool(contrast > LEAST_CONTRAST and step < SOFTEST_STEP * contrast)
