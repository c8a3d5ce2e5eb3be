"""Finds the printed markers."""

import cv2
import numpy as np

from companion.geometry.pose import Markers
from companion.geometry.rects import Picture, Rect, pixels_of, whole
from companion.layout import DICTIONARY

LONGEST_SIDE_PX = 2400


class MarkerFinder:
    def __init__(self) -> None:
        self._dictionary = cv2.aruco.getPredefinedDictionary(getattr(cv2.aruco, DICTIONARY))

    def find(self, picture: Picture, region: Rect | None = None, thorough: bool = False) -> Markers:
        """`thorough` tries three thresholds in place of one, and costs that much more."""
        rows, columns = pixels_of(region or whole(picture), picture)
        scale = min(1.0, LONGEST_SIDE_PX / max(picture.shape))
        grey = cv2.cvtColor(picture[rows, columns], cv2.COLOR_BGR2GRAY)
        if min(grey.shape) * scale < 16:
            return {}
        if scale < 1:
            grey = cv2.resize(grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        settings = cv2.aruco.DetectorParameters()
        settings.adaptiveThreshWinSizeMin, settings.adaptiveThreshWinSizeMax = (7, 31) if thorough else (19, 19)
        settings.adaptiveThreshWinSizeStep = 12
        settings.minMarkerPerimeterRate = 56 / max(grey.shape)
        settings.polygonalApproxAccuracyRate = 0.04
        settings.perspectiveRemoveIgnoredMarginPerCell = 0.25
        settings.cornerRefinementMethod = cv2.aruco.CORNER_REFINE_SUBPIX
        settings.cornerRefinementWinSize = 3
        corners, ids, _ = cv2.aruco.ArucoDetector(self._dictionary, settings).detectMarkers(grey)
        found = zip([] if ids is None else np.ravel(ids).tolist(), corners, strict=True)
        offset = np.array([columns.start, rows.start])
        return {
            int(marker): (quad.reshape(4, 2).astype(np.float64) + 0.5) / scale + offset
            for marker, quad in sorted(found, key=lambda pair: cv2.contourArea(pair[1]))
        }
