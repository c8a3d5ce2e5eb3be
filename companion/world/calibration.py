"""With no markers in view, the camera finds its pose and its white from the stones."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from companion.geometry.aim import Misaim, misaim
from companion.geometry.plumb import Edges, camera_from_edges, refined
from companion.geometry.pose import CameraPose, TableGeometry
from companion.geometry.rects import Floats, Picture
from companion.perception.colour import WhiteBalance, light_of
from companion.perception.detection import Detection
from companion.perception.edges import LEAST_STONES, MOST_STONES, edges_of, posed
from companion.world.change import ChangeDetector
from companion.world.sheets import SheetTracker

REFINE_AFTER_STONES = 12
"""Stones that were put down anew. They stand elsewhere and at other angles, which is what tells the pose."""
MORE_STONES = 1.5
"""While the supply is being spread out, the pose is sought anew whenever there are this many times more."""
SAME_POSE_RAD, OTHER_POSE_RAD = np.radians([0.8, 3.0])
"""Less than the first is not worth placing everything again. More than the second is no refinement but a move."""
SETTLED_S = 2.0
"""After a knock, the stones have been read again by then."""


class SelfCalibration:
    """`misaim` is set only by a pose that was measured."""

    def __init__(self, changes: ChangeDetector, sheets: SheetTracker) -> None:
        self._changes, self._sheets = changes, sheets
        self._edges: deque[Edges] = deque(maxlen=2 * MOST_STONES)
        self._tried_with = self._new_stones = 0
        self._check_at = np.inf
        self.misaim: Misaim | None = None
        if not sheets.view.markers:
            sheets.view = replace(sheets.view, whites=WhiteBalance.palest(changes.small))

    @property
    def check_due(self) -> bool:
        """A knock or a change of light has settled."""
        return self._changes.t >= self._check_at and not self._sheets.view.markers

    def find_pose(self, picture: Picture, stones: Sequence[Detection], in_play: bool) -> bool:
        """For every frame. True if the pose is another than before."""
        view = self._sheets.view
        knocked = self.check_due
        self._check_at = np.inf if knocked else self._check_at
        if view.markers or len(stones) < LEAST_STONES:
            return False
        if knocked or (len(stones) >= MORE_STONES * self._tried_with and not (in_play and view.survey)):
            self._tried_with = len(stones)
            return self._find_anew(picture, stones, knocked)
        if view.survey and self._new_stones >= REFINE_AFTER_STONES:
            self._new_stones = 0
            return self._take(refined(view.survey.camera, self._edges), SAME_POSE_RAD)
        return False

    def stone_came(self, picture: Picture, stone: Detection) -> None:
        if not self._sheets.view.markers and (edges := edges_of(picture, [stone])):
            self._edges += edges
            self._new_stones += 1

    def find_white(self, stones: Sequence[Detection]) -> Floats:
        """Returns by how much the red, green and blue of each stone have to be scaled."""
        view = self._sheets.view
        if view.markers or len(stones) < LEAST_STONES:
            return np.ones(3)
        light = light_of([stone.rgb for stone in stones])
        self._sheets.view = replace(view, whites=WhiteBalance(view.whites.places, view.whites.colours * light[::-1]))
        return 1 / light

    def follow_upheaval(self, motion: Floats | None) -> None:
        """A knock turns the camera, which the edges follow. What is left is checked when all has been read."""
        self._check_at = self._changes.t + SETTLED_S
        if motion is not None and not self._sheets.view.markers and (survey := self._sheets.view.survey):
            moved = (cv2.perspectiveTransform(edges.reshape(1, -1, 2), motion) for edges in self._edges)
            self._edges = deque(
                (np.asarray(edges, np.float64).reshape(-1, 2, 2) for edges in moved), self._edges.maxlen
            )
            self._take(refined(survey.camera, self._edges), 0)

    def _find_anew(self, picture: Picture, stones: Sequence[Detection], knocked: bool) -> bool:
        view, edges = self._sheets.view, edges_of(picture, stones)
        found = camera_from_edges(edges, (picture.shape[1], picture.shape[0]))
        if view.survey and (found is None or (knocked and _turn(found, view.survey.camera) < OTHER_POSE_RAD)):
            return False
        self._edges = deque(edges, self._edges.maxlen)
        self._sheets.view = posed(view, found, (picture.shape[1], picture.shape[0]), stones)
        assert self._sheets.view.survey
        self.misaim = misaim(self._sheets.view.survey.camera, view.cube_mm) if found else None
        return True

    def _take(self, camera: CameraPose, least_turn: float) -> bool:
        view = self._sheets.view
        assert view.survey
        if _turn(camera, view.survey.camera) < least_turn:
            return False
        self._sheets.view = replace(view, survey=TableGeometry(camera, {}))
        return True


def _turn(one: CameraPose, other: CameraPose) -> float:
    return float(np.hypot(one.pitch - other.pitch, one.roll - other.roll))
