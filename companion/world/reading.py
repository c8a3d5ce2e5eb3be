"""One look of the detector at a region, less what the scout shows to be no stone or die."""

from dataclasses import replace

import numpy as np

from companion.geometry.rects import Picture, Rect
from companion.perception.detection import Detection
from companion.perception.recogniser import DOUBT_ABOVE, Recogniser
from companion.perception.view import View
from companion.world.scan import Scan

MARGIN_CUBES = 0.9
"""Context for the detector around what it is to find."""
VARIANTS = ((1.0, False), (1.0, True), (1.1, False), (0.92, True))
"""The zoom of one scan's looks after another, and whether they are mirrored, so that they do not err alike."""
UNMISTAKABLE_SCORE = 0.88
LARGEST_DIE_CUBES = 1.8
"""Of its box. Anything larger is a dotted shirt."""
SMALLEST_CUBE_BOX = 1.15
"""In cubes. A smaller one may be a die whose faces are coloured all over."""


def read_region(picture: Picture, region: Rect, view: View, recogniser: Recogniser, scan: Scan) -> list[Detection]:
    found = recogniser.glance(picture, region, view, *VARIANTS[scan.count % len(VARIANTS)], MARGIN_CUBES)
    found = [_seconded(seen, view, scan) for seen in found if scan.in_view(seen)]
    return recogniser.examined(picture, [seen for seen in found if seen.score > DOUBT_ABOVE], view)


def _seconded(seen: Detection, view: View, scan: Scan) -> Detection:
    """A cloth's check may pass for a stone with the detector, but seldom with the scout too. A die behind a stone
    is faint to the detector, and plain to the scout."""
    if seen.is_die:
        too_large = view.cube_measured and seen.size > LARGEST_DIE_CUBES * view.cube_px(seen.centre)
        seconded = 1 - (1 - seen.score) * (1 - scan.mean(scan.shows.die, seen) / 2)
        return replace(seen, score=0 if too_large else seconded)
    if seen.kind == "cube" and view.cube_measured and seen.size < SMALLEST_CUBE_BOX * view.cube_px(seen.centre):
        die = max(scan.mean(scan.shows.die, seen) * seen.probs[0], seen.probs[-1])  # for the face reader to settle
        seen = replace(seen, probs=np.append(seen.probs[:-1], die) / (seen.probs[:-1].sum() + die))
    if seen.score > UNMISTAKABLE_SCORE:
        return seen
    return replace(seen, score=seen.score * min(1.5 * (1 - scan.mean(scan.shows.table, seen)), 1))
