"""Counts the tower by what comes and goes. In a deep tower of one colour, stones hide stones."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from companion.geometry.rects import Rect, around, grown
from companion.layout import KOBOLD
from companion.world.change import Cells, ChangeDetector, other_colour
from companion.world.observation import TowerView
from companion.world.tracks import Track, Update, touching
from companion.world.transit import Transit

# Areas are shares of the box of one blue stone.
TOUCHED_AREA = 0.1
"""Less change than this is noise."""
GROWN_AREA = 0.16
"""A tower whose outline has gained this much has a new stone, wherever that came from."""
SHRUNK_AREA = 0.25
"""One whose outline has lost this much has lost stones."""


class Tower:
    def __init__(self, transit: Transit) -> None:
        self.view, self._transit = TowerView(0, 0), transit

    def update(self, update: Update, tracks: Sequence[Track], changes: ChangeDetector, patch: Cells) -> None:
        """Before the change detector accepts the patch."""
        members = [track for track in tracks if track.place == KOBOLD]
        before = [track for track in (*members, *update.went) if track.place == KOBOLD and track not in update.came]
        came = [track for track in update.came if track.place == KOBOLD]
        if not before:
            self._grow(changes.t, len(came), seen_to_come=any(track.arrived for track in came))
            return
        if any(not track.arrived for track in came) and not self.view.touches:
            self.view = TowerView(max(self.view.count, len(members)), 0)
        touched, gained, lost = self._areas([*before, *came], changes, patch)
        in_hand = sum(stone.colour == "blue" for stone in self._transit.in_hand(changes.t))
        if lost - gained > SHRUNK_AREA and not in_hand or not members:
            count = min(self.view.count - 1, len(members))
            for track in before[: self.view.count - count]:
                self._transit.left(changes.t, track.detection)
            self.view = replace(self.view, count=max(count, 0))
        elif gained - lost > GROWN_AREA or (touched > TOUCHED_AREA and in_hand):
            risen = len(members) - len(before)
            self._grow(changes.t, max(min(in_hand, risen), 1), seen_to_come=True)
        elif touched > TOUCHED_AREA:
            self.view = replace(self.view, nudges=self.view.nudges + 1)

    def _grow(self, t: float, stones: int, seen_to_come: bool) -> None:
        if stones:
            for _ in range(stones * seen_to_come):
                self._transit.arrived(t, "blue")
            self.view = replace(self.view, count=self.view.count + stones, touches=self.view.touches + seen_to_come)

    @staticmethod
    def _areas(stones: Sequence[Track], changes: ChangeDetector, patch: Cells) -> tuple[float, float, float]:
        """How much of the tower has changed at all, has become blue, and is blue no more."""
        size = float(np.median([track.detection.size for track in stones]))
        zone: Rect = grown(around(np.reshape([track.detection.box for track in stones], (-1, 2))), 0.6 * size)
        part = changes.part(zone)
        now, before = changes.features[part], changes.reference_features[part]
        bluest = np.percentile(np.maximum(now[..., 0], before[..., 0]), 92)
        palest = np.percentile(np.minimum(now[..., 0], before[..., 0]), 25)
        is_blue, was_blue = (features[..., 0] > (bluest + palest) / 2 for features in (now, before))
        open_cells = (
            cv2.dilate(patch[part].view(np.uint8), np.ones((5, 5), np.uint8)).astype(bool) & ~changes.restless[part]
        )
        repainted = other_colour(now, before) & open_cells
        areas = (
            changes.changed[part] & open_cells & (is_blue | was_blue),
            repainted & is_blue & ~was_blue,
            repainted & was_blue & ~is_blue,
        )
        touched, gained, lost = (np.count_nonzero(cells) * (changes.cell_px / size) ** 2 for cells in areas)
        return touched, gained, lost


def newest_stack(tracks: Sequence[Track]) -> list[Track]:
    """With no Kobold sheet, the tower is the largest group of blue stones that were put there during play."""
    left = [track for track in tracks if track.detection.colour == "blue" and not track.detection.is_die]
    best: list[Track] = []
    while left:
        group = [left.pop()]
        for member in group:
            group += [track for track in left if touching(member.detection, track.detection, 0.25)]
            left = [track for track in left if track not in group]
        if sum(track.in_play and track.arrived for track in group) > len(group) / 2 and len(group) > len(best):
            best = group
    return best
