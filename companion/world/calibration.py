"""Learns the light, the paints and, with no markers in view, the camera's pose from the stones, and keeps at it."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from companion.geometry.aim import Misaim, misaim
from companion.geometry.plumb import Edges, camera_from_edges, refined
from companion.geometry.pose import CameraPose, TableGeometry
from companion.geometry.rects import Floats, Picture, area, grown
from companion.perception.colour import WhiteBalance, light_of, paint_of
from companion.perception.detection import Detection
from companion.perception.edges import LEAST_STONES, MOST_STONES, edges_of, posed, turns_of
from companion.perception.overview import measured
from companion.perception.recogniser import Recogniser
from companion.perception.scale import FEWEST_IN_A_HEAP, PLENTY_OF_STONES, SURE_WHEN_ENLARGED, read_at_their_scale
from companion.world.scan import LEAST_CELLS, Scan
from companion.world.sheets import SheetTracker
from companion.world.tracks import Track

REFINE_AFTER_STONES = 12
"""Stones that were put down anew. They stand elsewhere and at other angles, which is what tells the pose."""
MORE_STONES = 1.5
"""Colours and pose are sought anew whenever there are this many times more stones to go by."""
SAME_POSE_RAD = float(np.radians(0.8))
"""Less is not worth placing everything again."""
FOLLOW_LIGHT_S, STONES_A_TIME = 1.0, 8
"""So often, the paint of some stones is measured again: another lamp shifts their hues."""
SEARCH_PAUSE_S = 10.0
"""A search for the scale costs as much as a hundred frames, so each waits twice as long as the last."""
SAME_SCALE = 1.2
"""The detector reads stones as well that are so much larger or smaller."""


class Calibration:
    """`misaim` is set only by a pose that was measured, and `turns` if the picture is not upright."""

    def __init__(self, recogniser: Recogniser, scan: Scan, sheets: SheetTracker) -> None:
        self._recogniser, self._scan, self._sheets = recogniser, scan, sheets
        self._edges: deque[Edges] = deque(maxlen=2 * MOST_STONES)
        self._learned_from = self._posed_from = self._new_edges = 0
        self._followed_at, self._paints = scan.t, dict[Track, tuple[float, Detection]]()
        self._searches, self._search_at = 0, scan.t
        self.misaim: Misaim | None = None
        self.turns = 0

    def start_afresh(self, picture: Picture) -> None:
        self._learned_from = 0
        if not self._sheets.view.markers:
            self._sheets.set_whites(WhiteBalance.palest(picture))

    def update(self, picture: Picture, tracks: Sequence[Track]) -> bool:
        """After each scan, once the table has been read. True if the camera's pose is another than before."""
        stones = [track for track in tracks if not track.detection.is_die and track.why != "counted"]
        if self._sheets.has_plots:
            self.turns = turns_of(self._sheets.view, (), picture)
        if len(stones) >= max(MORE_STONES * self._learned_from, 1):
            self._learned_from = len(stones)
            self._learn_colours(picture, stones)
            if self._sheets.view.markers:
                self._sheets.view = measured(self._recogniser, self._sheets.view, [track.detection for track in stones])
                self._measure_sizes(stones)
                return False
            self._edges, self._posed_from = deque(edges_of(picture, self._in_view(stones)), self._edges.maxlen), 0
        elif self._scan.t - self._followed_at >= FOLLOW_LIGHT_S:
            self._follow_light(picture, stones)
        moved = not self._sheets.view.markers and len(stones) >= LEAST_STONES and self._find_pose(picture, stones)
        if moved:
            self._measure_sizes(stones)
        return moved

    def _measure_sizes(self, stones: Sequence[Track]) -> None:
        self._recogniser.measure_sizes(self._in_view([track for track in stones if not track.place]), self._sheets.view)

    def finds_stones(self, picture: Picture, tracks: Sequence[Track]) -> bool:
        """While there is no pose and few stones are known, the picture is searched as `see` does. True if that finds
        another scale than the one that they were read at, or stones that the scout has overlooked."""
        scan, view = self._scan, self._sheets.view
        found = sum(area(track.detection.box) for track in tracks) / scan.cell_px**2
        shown = np.count_nonzero((scan.shows.stone > 1 / 2) & ~scan.near_people)
        few = len(tracks) < PLENTY_OF_STONES and shown > LEAST_CELLS
        if view.survey or not few or scan.t < self._search_at or (self._searches and shown < found):
            return False
        self._searches += 1
        self._search_at = scan.t + SEARCH_PAUSE_S * 2**self._searches
        things, scaled = read_at_their_scale(self._recogniser, picture, view)
        if len(things) < max(len(tracks), FEWEST_IN_A_HEAP):
            return False
        if rescaled := bool(abs(np.log(scaled.plain_cube_px / view.plain_cube_px)) > np.log(SAME_SCALE)):
            self._sheets.view = scaled
        sure = [one for one in things if one.score > SURE_WHEN_ENLARGED and not one.is_die and scan.in_view(one)]
        overlooked = [stone for stone in sure if scan.mean(scan.shows.solid, stone) < 1 / 2]
        scan.attest(overlooked)
        return rescaled or bool(overlooked)

    def stone_came(self, picture: Picture, stone: Detection) -> None:
        if not self._sheets.view.markers and (edges := edges_of(picture, [stone])):
            self._edges += edges
            self._new_edges += 1

    def warp(self, motion: Floats) -> None:
        """A knock turns the camera, which the edges follow."""
        if not self._sheets.view.markers and (survey := self._sheets.view.survey):
            moved = [cv2.perspectiveTransform(edges.reshape(1, -1, 2), motion) for edges in self._edges]
            self._edges = deque((np.asarray(e, np.float64).reshape(-1, 2, 2) for e in moved), self._edges.maxlen)
            self._take(refined(survey.camera, self._edges))

    def _in_view(self, stones: Sequence[Track]) -> list[Detection]:
        return [track.detection for track in stones if self._shows(track)]

    def _shows(self, stone: Track) -> bool:
        scan = self._scan
        box = stone.detection.box
        return stone.why == "seen" and scan.share(scan.hidden, box) + scan.share(scan.changed, box) < 0.2

    def _painted(self, picture: Picture, stone: Detection) -> Detection:
        white = self._sheets.lit(grown(stone.box, stone.size)).whites.at(stone.centre)
        return replace(stone, rgb=paint_of(picture, stone, white))

    def _learn_colours(self, picture: Picture, stones: Sequence[Track]) -> None:
        recogniser, view, shown = self._recogniser, self._sheets.view, [t for t in stones if self._shows(t)]
        if not view.markers and len(shown) >= LEAST_STONES:
            self._sheets.set_whites(WhiteBalance.palest(picture))
            roughly = [self._painted(picture, track.detection) for track in shown]
            self._sheets.set_whites(guess := WhiteBalance.palest(picture, roughly))
            light = light_of([self._painted(picture, track.detection).rgb for track in shown])
            self._sheets.set_whites(WhiteBalance(guess.places, guess.colours * light[::-1]))
        paints, self._paints = [self._painted(picture, track.detection) for track in shown], {}
        recogniser.learn_palette(paints, on_paper=bool(view.markers))
        for track, stone in zip(shown, paints, strict=True):
            track.rename(recogniser.named(stone))

    def _follow_light(self, picture: Picture, stones: Sequence[Track]) -> None:
        self._followed_at = t = self._scan.t
        self._paints = {track: paint for track, paint in self._paints.items() if track in stones}
        shown = sorted(filter(self._shows, stones), key=lambda track: self._paints.get(track, (0.0,))[0])
        self._paints |= {track: (t, self._painted(picture, track.detection)) for track in shown[:STONES_A_TIME]}
        self._recogniser.follow_light([stone for at, stone in self._paints.values() if t - at < 4 * FOLLOW_LIGHT_S])

    def _find_pose(self, picture: Picture, stones: Sequence[Track]) -> bool:
        view, size = self._sheets.view, (picture.shape[1], picture.shape[0])
        if view.survey is None or len(self._edges) > MORE_STONES * self._posed_from:
            self._posed_from, self._new_edges = max(len(self._edges), 1), 0
            if turns := turns_of(view, self._edges, picture):
                self.turns = turns
                return False
            found = camera_from_edges(self._edges, size)
            if view.survey and found is None:
                return False
            self._sheets.view = view = posed(
                view, found, size, [track.detection for track in stones if not track.place]
            )
            assert view.survey
            self.misaim = misaim(view.survey.camera, view.cube_mm) if found else None
            return True
        if self._new_edges >= REFINE_AFTER_STONES:
            self._new_edges = 0
            return self._take(refined(view.survey.camera, self._edges))
        return False

    def _take(self, camera: CameraPose) -> bool:
        view = self._sheets.view
        assert view.survey
        old = view.survey.camera
        if np.hypot(camera.pitch - old.pitch, camera.roll - old.roll) < SAME_POSE_RAD:
            return False
        self._sheets.view = replace(view, survey=TableGeometry(camera, {}))
        return True
