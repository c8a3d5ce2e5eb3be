"""After a restart: knows a game's stones again by where they stood. One picture cannot show those behind others."""

from collections.abc import Sequence
from dataclasses import replace

from companion.geometry.rects import Rect, area, common, grown, overlap
from companion.perception.detection import Detection, known_stone
from companion.world.memory import KnownHouse
from companion.world.newcomers import INSIDE_SHARE
from companion.world.scan import Scan
from companion.world.tracks import SAME_OUTLINE_IOU, UNDOUBTED, Track

SAME_STONE_IOU = 0.4
FOUND_SHARE = 1 / 3
"""With less of a building found where it stood, it was rebuilt, or the camera has moved."""
BEFORE_S = 60.0
"""They came so long before all that is seen now."""


def recalled(house: KnownHouse, tracks: Sequence[Track], scan: Scan) -> tuple[list[Track], list[Track]]:
    """Returns tracks for the stones that may still stand, and those of `tracks` that were a first sight of them.
    That is enough for a stone which was known, though it would not be for a new one."""
    known = [(stone, stone.box) for stone in house.stones if stone.box]
    replaced = [t for t in tracks if any(_shows(t.detection, stone.colour, box) for stone, box in known)]
    standing = list[Track]()
    for stone, box in known:
        alike = [track.detection for track in tracks if track.is_stone and track.detection.colour == stone.colour]
        same = max(alike, key=lambda seen: overlap(seen.box, box), default=None)
        iou = overlap(same.box, box) if same else 0
        if iou < SAME_STONE_IOU and scan.share(scan.bare, grown(box, -(box[2] - box[0]) / 4)) > 1 / 2:
            continue
        seen = known_stone(stone.colour, stone.piece.shape, box, UNDOUBTED)
        if same:
            seen = replace(seen, rgb=same.rgb, mask=same.mask if iou > SAME_OUTLINE_IOU else seen.mask)
        since = scan.t - BEFORE_S + len(standing) / 10
        track = Track(seen, since, since, True, believed=True, place=str(house.plot), before=seen, recalled=True)
        track.why = "seen" if iou > SAME_STONE_IOU else "behind"
        standing.append(track)
    in_view = sum(scan.share(scan.hidden, box) < 1 / 2 for _, box in known)
    found = sum(track.why == "seen" for track in standing)
    return (standing, replaced) if found >= FOUND_SHARE * in_view else ([], [])


def exchanged(tracks: Sequence[Track]) -> list[Track]:
    """In buildings of one row: the recalled stones that have not been found since, and whose place another has."""
    unfound = [track for track in tracks if track.recalled and track.why != "seen" and track.looks == 1]
    others = [track.detection for track in tracks if track.believed and track.is_stone and not track.recalled]
    return [track for track in unfound if any(overlap(o.box, track.detection.box) > SAME_STONE_IOU for o in others)]


def _shows(seen: Detection, colour: str, known: Rect) -> bool:
    inside = area(common(seen.box, known)) > INSIDE_SHARE * area(seen.box)
    return not seen.is_die and seen.colour == colour and (inside or overlap(seen.box, known) > SAME_STONE_IOU)
