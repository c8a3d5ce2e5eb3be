"""Finds the printed markers."""

import cv2
import numpy as np

from companion.geometry.flats import from_above
from companion.geometry.pose import Markers
from companion.geometry.rects import Floats, Picture, Rect, pixels_of, whole
from companion.layout import DICTIONARY

LONGEST_SIDE_PX = 2400
"""Larger pictures are shrunk, which bounds the time of a search."""
LEAST_SIDE_PX = 16
"""A narrower region cannot hold a legible marker."""
QUICK_WINDOWS_PX = (19, 19)
"""The smallest and largest window of the adaptive threshold: one size, for speed."""
THOROUGH_WINDOWS_PX = (7, 31)
"""The same for a thorough search, which also suits very small and very large markers."""
WINDOW_STEP_PX = 12
"""Gives a thorough search three windows, the quick one among them."""
LEAST_PERIMETER_PX = 56
"""A smaller marker has too few pixels to a cell to be decoded."""
OUTLINE_TOLERANCE = 0.04
"""In perimeters: how far a blurred or bent outline may stray from a quadrilateral."""
CELL_MARGIN = 0.25
"""The share of a cell that is ignored on each side, where its neighbours bleed in."""
CORNER_WINDOW_PX = 3
"""Small, so that refining a corner does not reach a small marker's inner cells."""

LEAST_CONTRAST = 1.6
"""On a printed marker the darkest white cell is so many times brighter than the palest black one."""


def is_printed(picture: Picture, corners: Floats) -> bool:
    """A cloth's checks or a drawing may decode as a marker, but their cells are not plainly black or white."""
    cells = from_above(picture, corners, (24, 24)).reshape(6, 4, 6, 4, 3)[:, 1:3, :, 1:3].mean(axis=(1, 3))
    levels = np.sort(cells.max(axis=2), axis=None) + 5
    black = int(np.diff(levels).argmax()) + 1
    white = cells.reshape(-1, 3)[cells.max(axis=2).ravel() + 5 >= levels[black]]
    return bool(
        levels[black] > LEAST_CONTRAST * levels[black - 1] and (white.min(axis=1) > white.max(axis=1) / 2).all()
    )


class MarkerFinder:
    def __init__(self) -> None:
        self._dictionary = cv2.aruco.getPredefinedDictionary(getattr(cv2.aruco, DICTIONARY))

    def find(self, picture: Picture, region: Rect | None = None, thorough: bool = False) -> Markers:
        """Returns the markers in `region`. `thorough` tries three thresholds instead of one, at thrice the cost."""
        rows, columns = pixels_of(region or whole(picture), picture)
        scale = min(1.0, LONGEST_SIDE_PX / max(picture.shape))
        grey = cv2.cvtColor(picture[rows, columns], cv2.COLOR_BGR2GRAY)
        if min(grey.shape) * scale < LEAST_SIDE_PX:
            return {}
        if scale < 1:
            grey = cv2.resize(grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        settings = cv2.aruco.DetectorParameters()
        windows = THOROUGH_WINDOWS_PX if thorough else QUICK_WINDOWS_PX
        settings.adaptiveThreshWinSizeMin, settings.adaptiveThreshWinSizeMax = windows
        settings.adaptiveThreshWinSizeStep = WINDOW_STEP_PX
        settings.minMarkerPerimeterRate = LEAST_PERIMETER_PX / max(grey.shape)
        settings.polygonalApproxAccuracyRate = OUTLINE_TOLERANCE
        settings.perspectiveRemoveIgnoredMarginPerCell = CELL_MARGIN
        settings.cornerRefinementMethod = cv2.aruco.CORNER_REFINE_SUBPIX
        settings.cornerRefinementWinSize = CORNER_WINDOW_PX
        corners, ids, _ = cv2.aruco.ArucoDetector(self._dictionary, settings).detectMarkers(grey)
        found = zip([] if ids is None else np.ravel(ids).tolist(), corners, strict=True)
        offset = np.array([columns.start, rows.start])
        return {
            int(marker): (quad.reshape(4, 2).astype(np.float64) + 0.5) / scale + offset
            for marker, quad in sorted(found, key=lambda pair: cv2.contourArea(pair[1]))
        }
