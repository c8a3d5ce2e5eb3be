"""A stone that is set behind others, or flush against its own colour, may not be made out. The count still knows it."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from companion.geometry.rects import Rect, area, grown, spanning
from companion.perception.detection import Detection
from companion.world.scan import Scan
from companion.world.tracks import Track

MISSED_S, UNSEEN_S = 0.7, 2.0
"""A stone must have been missed for the first time if some of its paint shows, and for the second if none does."""
EARLIER_S = 2.0
"""A stone may be built this long before the hand uncovers the place that it came from."""
CARRIED_S = 4.0
"""After so long, a change that only shades a building's own paint is from something else."""
GLIMPSE_AREA = 0.05
"""New paint of its colour on a building is that stone, if it fills this share of the stone's box."""
HIDING_STONES = 3
"""A smaller building cannot hide a whole stone."""
PRESENCE = 0.5


def unseen_stone(
    stone: Detection,
    left_at: float,
    tracks: Sequence[Track],
    scan: Scan,
    colours_of: Callable[[np.typing.NDArray[np.uint8], Rect], list[str]],
    touched: Callable[[Rect, float], bool],
) -> Track | None:
    """Returns the missed stone on the building that has its new paint or, failing that, the one that a hand was at."""
    waited, since = scan.t - left_at, left_at - EARLIER_S
    if not MISSED_S <= waited < 2 * CARRIED_S:
        return None
    soon = (scan.changed_at > since) & (scan.changed_at < left_at + CARRIED_S)
    unexplained = (soon | (scan.repainted_at > since)) & scan.shows.solid
    for track in (track for track in tracks if track.since > since and track.detection.colour == stone.colour):
        unexplained[scan.part(track.detection.box)] = False
    glimpses, visited = [], []
    for place in sorted({track.place for track in tracks if track.built and track.place}):
        members = [track.detection for track in tracks if track.place == place]
        rect = spanning([member.box for member in members])
        part = scan.part(grown(rect, members[0].size / 2))
        rows, columns = np.nonzero(unexplained[part])
        own = np.array(colours_of(scan.small[part][rows, columns], rect), str) == stone.colour
        if (share := np.count_nonzero(own) * scan.cell_px**2 / area(stone.box)) > GLIMPSE_AREA:
            x, top = (
                (columns[own].mean() + part[1].start + 0.5) * scan.cell_px,
                (rows[own].min() + part[0].start) * scan.cell_px,
            )
            glimpses.append((share, place, float(x), float(top), members[0].size))
        elif UNSEEN_S <= waited < CARRIED_S and len(members) >= HIDING_STONES and touched(rect, since):
            visited.append(
                (0.0, place, (rect[0] + rect[2]) / 2, (rect[1] + rect[3] - members[0].size) / 2, members[0].size)
            )
    if not glimpses and len(visited) != 1:
        return None
    _, place, x, top, size = max(glimpses or visited)
    seen = replace(stone, box=(x - size / 2, top, x + size / 2, top + size), score=PRESENCE)
    return Track(seen, scan.t, since, True, "counted", believed=True, place=place, before=stone)
