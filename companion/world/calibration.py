"""With no markers in view, the camera finds its pose from the stones, and white from the dice."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from companion.geometry.aim import Misaim, misaim
from companion.geometry.plumb import Edges, camera_from_edges, refined
from companion.geometry.pose import CameraPose, TableGeometry
from companion.geometry.rects import Floats, Picture
from companion.perception.colour import WhiteBalance, white_of_die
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
KEPT_DICE, LEAST_DICE = 9, 2
SAME_WHITE = 0.05
"""As a share of each colour."""


class SelfCalibration:
    """`misaim` is set only by a pose that was measured."""

    def __init__(self, changes: ChangeDetector, sheets: SheetTracker) -> None:
        self._changes, self._sheets = changes, sheets
        self._edges: deque[Edges] = deque(maxlen=2 * MOST_STONES)
        self._tried_with = self._new_stones = 0
        self._check_at = np.inf
        self._whites: deque[Floats] = deque(maxlen=KEPT_DICE)
        self.misaim: Misaim | None = None

    def find_pose(self, picture: Picture, stones: Sequence[Detection], in_play: bool) -> bool:
        """For every frame. True if the pose is another than before."""
        view = self._sheets.view
        if view.markers or len(stones) < LEAST_STONES:
            return False
        knocked = self._changes.t >= self._check_at
        if knocked or (len(stones) >= MORE_STONES * self._tried_with and not (in_play and view.survey)):
            self._tried_with, self._check_at = len(stones), np.inf
            return self._find_anew(picture, stones, knocked)
        if view.survey and self._new_stones >= REFINE_AFTER_STONES:
            self._new_stones = 0
            return self._take(refined(view.survey.camera, self._edges), SAME_POSE_RAD)
        return False

    def stone_came(self, picture: Picture, stone: Detection) -> None:
        if not self._sheets.view.markers and (edges := edges_of(picture, [stone])):
            self._edges += edges
            self._new_stones += 1

    def die_came(self, picture: Picture, die: Detection) -> Floats | None:
        """Returns by how much each of blue, green and red has to be scaled, if white is another than was thought."""
        view = self._sheets.view
        if view.markers:
            return None
        before, lit = view.whites.at(die.centre), self._sheets.lit(die.box).whites.at(die.centre)
        self._whites.append(white_of_die(picture, die, lit) / lit * before)
        white = np.median(self._whites, axis=0)
        tint = white / before / (white / before).mean()
        if len(self._whites) < LEAST_DICE or (abs(tint - 1).max() < SAME_WHITE and len(self._whites) > LEAST_DICE):
            return None
        self._sheets.view = replace(view, whites=WhiteBalance(np.zeros((1, 2)), white[None]))
        return np.asarray(before / white)

    def follow_upheaval(self, motion: Floats | None) -> None:
        """A knock turns the camera, which the edges follow. What is left is checked when all has been read."""
        self._whites.clear()
        self._check_at = self._changes.t + SETTLED_S
        if motion is not None and not self._sheets.view.markers and (survey := self._sheets.view.survey):
            moved = (cv2.perspectiveTransform(edges.reshape(1, -1, 2), motion) for edges in self._edges)
            self._edges = deque((edges.reshape(-1, 2, 2) for edges in moved), self._edges.maxlen)
            self._take(refined(survey.camera, self._edges), 0)

    def _find_anew(self, picture: Picture, stones: Sequence[Detection], knocked: bool) -> bool:
        view, edges = self._sheets.view, edges_of(picture, stones)
        found = camera_from_edges(edges, (picture.shape[1], picture.shape[0]))
        if view.survey and (found is None or (knocked and _turn(found, view.survey.camera) < OTHER_POSE_RAD)):
            return False
        self._edges = deque(edges, self._edges.maxlen)
        self._sheets.view = posed(view, found, (picture.shape[1], picture.shape[0]), stones)
        assert self._sheets.view.survey
        self.misaim = found and misaim(self._sheets.view.survey.camera, view.cube_mm)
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
