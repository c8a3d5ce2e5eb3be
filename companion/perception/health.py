"""The one check of a picture's health, for play, the set-up advice, `doctor` and `see`.

A `Quirk` can be put right. A `PictureFault` cannot: its cause is named, and what it would falsify is not claimed.
"""

from collections.abc import Sequence
from itertools import product
from typing import Literal, get_args

import cv2
import numpy as np

from companion.geometry.pose import survey
from companion.geometry.rects import Picture, grown, middle, pixels_of, whole
from companion.layout import KOBOLD, MEADOW
from companion.perception.bands import BandFilter
from companion.perception.colour import PAPER, hue_and_saturation, paint_of
from companion.perception.detection import Detection
from companion.perception.markers import MarkerFinder
from companion.perception.view import View

Quirk = Literal["turned", "mirrored", "swapped", "bands"]
PictureFault = Literal["too_dark", "clipped", "few_pixels", "reflection", "tower_outside"]
PICTURE_FAULTS: tuple[PictureFault, ...] = get_args(PictureFault)
UNFIT_TO_JUDGE: tuple[PictureFault, ...] = ("too_dark", "clipped", "few_pixels")
"""With these, stones go unseen or get another colour, so no house is called wrong or unfinished."""

SHEETS_BY_CHANCE = 3
"""A few markers look like others in a mirror."""
CYAN_HUES_DEG, WARM_HUES_DEG = (165, 200), (35, 70)
"""With red and blue exchanged, yellow stones are cyan, which no stone of the box is, and none is yellow."""
LEAST_CYAN_STONES, PAINT_SATURATION = 3, 0.35
DARKEST_WHITE = 62
"""Below this level of white, noise takes whole stones."""
MOST_GRAIN = 0.07
"""In shares of white. A camera brightens a dark room by itself, and then only the grain tells."""
CLIPPED_LEVEL, CLIPPED_SHARE, CLIPPED_TINT = 253, 0.5, 0.75
"""A channel is clipped if it is at that level in so much of the brightest part, and another at less than that share."""
FEWEST_PIXELS = 1000
"""Along the picture's longer side."""
GLARE_OVER_PAPER, GLARE_LEVEL, GLARE_SHARE = 1.07, 215, 0.04
"""A reflection is this much paler than the paper at the corners, and covers this much of the meadow."""
GLARE_OVER_TABLE, GLARE_ON_TABLE, GLARE_EDGE = 70, 175, 22
"""In levels, on a bare table: a reflection's rise, its peak, and its steepest step. A white thing has a harder edge."""
TOWER_MARGIN_CUBES = 1.0


class PictureCorrector:
    """Puts the quirks of one camera right, frame after frame."""

    def __init__(self) -> None:
        self._mirrored = self._swapped = False
        self._turns, self._bands = 0, BandFilter()

    @property
    def quirks(self) -> list[Quirk]:
        found: dict[Quirk, bool] = {
            "turned": bool(self._turns),
            "mirrored": self._mirrored,
            "swapped": self._swapped,
            "bands": self._bands.active,
        }
        return [quirk for quirk, present in found.items() if present]

    def corrected(self, picture: Picture) -> Picture:
        return self.turned(self._bands.cleared(picture))

    def turned(self, picture: Picture) -> Picture:
        """Without the bands' filter, which must see each frame once."""
        picture = np.asarray(cv2.rotate(picture, self._turns - 1), np.uint8) if self._turns else picture
        picture = np.asarray(cv2.flip(picture, 1), np.uint8) if self._mirrored else picture
        return np.asarray(cv2.cvtColor(picture, cv2.COLOR_RGB2BGR), np.uint8) if self._swapped else picture

    def finds_mirrored(self, picture: Picture) -> bool:
        """`picture` is a corrected one. True if its sheets show that later ones must be turned the other way."""
        flipped = _sheets_in(np.asarray(cv2.flip(picture, 1), np.uint8))
        found = flipped >= SHEETS_BY_CHANCE and flipped > _sheets_in(picture)
        self._mirrored ^= found
        return found

    def turn_back(self, turns: int) -> None:
        """Corrected pictures are still so many quarter turns anticlockwise from upright."""
        self._turns = (self._turns + (-turns if self._mirrored else turns)) % 4

    def mirror(self) -> None:
        """With no sheets, only the taught cards can tell."""
        self._mirrored = not self._mirrored

    def finds_swapped(self, picture: Picture, detections: Sequence[Detection]) -> bool:
        """Likewise, from the stones in the picture."""
        paints = [paint_of(picture, stone, np.full(3, PAPER)) for stone in detections if not stone.is_die]
        hues = [hue for hue, saturation in map(hue_and_saturation, paints) if saturation > PAINT_SATURATION]
        cyan, yellow = (sum(least < hue < most for hue in hues) for least, most in (CYAN_HUES_DEG, WARM_HUES_DEG))
        cool, red = sum(CYAN_HUES_DEG[0] < hue < 255 for hue in hues), sum(not 10 < hue < 345 for hue in hues)
        found = cyan >= LEAST_CYAN_STONES and cool > 0.4 * len(hues) and min(yellow, red) <= 1 and cool > 2 * cyan - 2
        self._swapped ^= found
        return found


def _sheets_in(picture: Picture) -> int:
    found = survey(MarkerFinder().find(picture), (picture.shape[1], picture.shape[0]))
    return len(found.sheets) if found else 0


def picture_faults(picture: Picture, view: View) -> list[PictureFault]:
    small = np.asarray(cv2.resize(picture, (192, 108), interpolation=cv2.INTER_LINEAR), np.uint8)
    pixels = small.reshape(-1, 3)
    brightest = view.whites.colours if view.markers else pixels[np.argsort(pixels.sum(axis=1))[-len(pixels) // 8 :]]
    white = np.median(brightest.max(axis=1)) if view.markers else np.percentile(pixels.max(axis=1), 99.5)
    lopsided = (brightest.max(axis=1) >= CLIPPED_LEVEL) & (brightest.min(axis=1) < CLIPPED_TINT * CLIPPED_LEVEL)
    found: dict[PictureFault, bool] = {
        "too_dark": bool(white < DARKEST_WHITE or _grain_in_the_middle(picture) > MOST_GRAIN * white),
        "clipped": bool(lopsided.mean() > CLIPPED_SHARE),
        "few_pixels": max(picture.shape) < FEWEST_PIXELS,
        "reflection": _glare_on_meadow(picture, view) if view.markers else _glare_on_table(small),
        "tower_outside": _tower_is_outside(picture, view),
    }
    return [fault for fault, present in found.items() if present]


def grain(grey: Picture) -> float:
    """Returns the noise's standard deviation. The filter passes no straight edge, and the median ignores the rest."""
    bend = np.array([1, -2, 1], np.float32)
    return float(np.median(np.abs(cv2.sepFilter2D(grey, cv2.CV_32F, bend, bend)))) / (6 * 0.6745)


def _grain_in_the_middle(picture: Picture) -> float:
    x, y = middle(whole(picture))
    return grain(np.ascontiguousarray(picture[pixels_of(grown((x, y, x, y), 128), picture)][..., 1]))


def _glare_on_meadow(picture: Picture, view: View) -> bool:
    if view.survey is None or MEADOW not in view.survey.sheets:
        return False
    palest = cv2.morphologyEx(view.survey.flatten(picture, MEADOW, 0.4, 0).min(axis=2), cv2.MORPH_OPEN, np.ones((9, 9)))
    # The paper is measured in this very picture, as the exposure may have drifted since the sheets were found.
    ends = [(slice(None, side // 4), slice(-side // 4, None)) for side in palest.shape]
    paper = max(np.percentile(palest[rows, columns], 60) for rows, columns in product(*ends))
    return bool((palest > max(GLARE_OVER_PAPER * paper, GLARE_LEVEL)).mean() > GLARE_SHARE)


def _glare_on_table(small: Picture) -> bool:
    palest = cv2.medianBlur(small.min(axis=2), 7)
    rise = cv2.morphologyEx(palest, cv2.MORPH_TOPHAT, np.ones((45, 45), np.uint8))
    _, peak, _, (x, y) = cv2.minMaxLoc(rise)
    steps = cv2.morphologyEx(palest, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    around = steps[pixels_of((x - 14, y - 14, x + 14, y + 14), small)]
    return bool(peak > GLARE_OVER_TABLE and palest[y, x] > GLARE_ON_TABLE and np.percentile(around, 98) < GLARE_EDGE)


def _tower_is_outside(picture: Picture, view: View) -> bool:
    if view.survey is None or KOBOLD not in view.survey.sheets:
        return False
    x, y = view.survey.outline(KOBOLD).mean(axis=0)
    margin = TOWER_MARGIN_CUBES * view.cube_px((x, y))
    return not (margin < x < picture.shape[1] - margin and margin < y < picture.shape[0])
