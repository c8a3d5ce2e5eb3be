"""After a restart: knows a game's stones again by where they stood. One picture cannot show those behind others."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from companion.geometry.rects import Rect, area, common, grown, overlap
from companion.perception.classes import DETECTOR_CLASSES
from companion.perception.detection import Detection
from companion.rules.houses import Stone
from companion.world.newcomers import INSIDE_SHARE
from companion.world.scan import Scan
from companion.world.tracks import SAME_OUTLINE_IOU, UNDOUBTED, Track

SAME_STONE_IOU = 0.4
FOUND_SHARE = 1 / 3
"""With less of a building found where it stood, it was rebuilt, or the camera has moved."""
BEFORE_S = 60.0
"""They came so long before all that is seen now."""


def recalled(
    stones: Sequence[Stone], place: str, tracks: Sequence[Track], scan: Scan
) -> tuple[list[Track], list[Track]]:
    """Returns tracks for the stones that may still stand, and those of `tracks` that were a first sight of them.
    That is enough for a stone which was known, though it would not be for a new one."""
    known = [(stone, stone.box) for stone in stones if stone.box]
    in_view = sum(scan.share(scan.hidden, box) < 1 / 2 for _, box in known)
    standing, replaced, found = list[Track](), list[Track](), 0
    for stone, box in known:
        alike = [track for track in tracks if track.is_stone and track.detection.colour == stone.colour]
        same = max(alike, key=lambda track: overlap(track.detection.box, box), default=None)
        iou = overlap(same.detection.box, box) if same else 0
        if iou < SAME_STONE_IOU and scan.share(scan.bare, grown(box, -(box[2] - box[0]) / 4)) > 1 / 2:
            continue
        odds = np.array([kind == stone.piece.shape for kind in DETECTOR_CLASSES], float)
        seen = Detection(box, UNDOUBTED, odds, np.ones((6, 6), np.float32), colour=stone.colour, colour_clear=True)
        if same:
            seen = replace(
                seen, rgb=same.detection.rgb, mask=same.detection.mask if iou > SAME_OUTLINE_IOU else seen.mask
            )
        since = scan.t - BEFORE_S + len(standing) / 10
        standing.append(Track(seen, since, since, True, believed=True, place=place, before=seen, recalled=True))
        standing[-1].why, found = "seen" if iou > SAME_STONE_IOU else "behind", found + (iou > SAME_STONE_IOU)
        replaced += [track for track in alike if _shows(track.detection.box, box)]
    return (standing, replaced) if found >= FOUND_SHARE * in_view else ([], [])


def _shows(seen: Rect, known: Rect) -> bool:
    return overlap(seen, known) > SAME_STONE_IOU or area(common(seen, known)) > INSIDE_SHARE * area(seen)
