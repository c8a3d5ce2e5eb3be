"""Finds how large the stones are in a picture that has no sheet to measure by."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from companion.geometry.rects import Picture, common, grown, holds, spanning, whole
from companion.perception.detection import Detection
from companion.perception.duplicates import consensus, distinct
from companion.perception.recogniser import CUBE_PX, Recogniser
from companion.perception.view import View

SEARCH_SIDES_PX = (1400, 1000, 720, 510, 360, 256, 180)
"""The picture is read at each of these sizes."""
MOST_ENLARGEMENT = 2.2
"""A picture that is enlarged by more is too blurred to search."""
LEGIBLE_PX = (24, 105)
"""The detector is trusted on boxes of these sizes."""
SURE_WITHOUT_SHEETS = 0.58
"""With no sheets, no place supports a detection, so it needs this higher score."""
PLENTY_OF_STONES, FEWEST_IN_A_HEAP = 16, 4
"""With fewer than the first, others may have been too small to find."""
FAR_CUBES_ACROSS = (70, 105, 160)
"""The picture's longer side in cubes, for each closer look. The usual search finds little beyond 60."""
NEAR = 2.5
"""Beside stones that are so many times larger, small things are none."""
SMALLEST_CUBE_PX = 9
"""Enlarging smaller cubes shows nothing."""
HEAP_CUBES = (32, 18)
"""The width and height of a closer look, which bound its time."""
SURE_WHEN_ENLARGED = 0.7
"""An enlarged cloth or carpet gives fainter detections."""
COLOUR_MAP_PX = 240
"""Colours are compared in a picture this wide, over a tenth of it."""
FEWEST_FOR_A_SCALE = 3
"""One or two things may be no stones, and at their scale more such would be found."""
LOOKS = ((1.0, False), (1.0, True), (1.25, True), (0.8, False))
"""The zoom of each, and whether it is mirrored. With no pose, the scale is only roughly known."""
RIM_CUBES = 0.25
"""What the picture's edge cuts off may be a sleeve's pattern, and counts only if the search has found it too."""
AROUND_CUBES = 14
"""So far beyond the stones that were found, there may be others."""
BOX_CUBES = {"cube": 1.4, "cylinder": 1.4, "die": 1.05}
"""The usual size of a box, in cube edges. All other stones' is LONG_BOX_CUBES."""
LONG_BOX_CUBES = 2.0


def read_at_their_scale(recogniser: Recogniser, picture: Picture, view: View) -> tuple[list[Detection], View]:
    """Finds the scale as a game does, and then looks several times at that scale."""
    found = search(recogniser, picture, view)
    if (cube_px := cube_px_of(found)) is None or len(found) < FEWEST_FOR_A_SCALE:
        return found, view
    view, region = (
        replace(view, plain_cube_px=cube_px),
        grown(spanning([one.box for one in found]), AROUND_CUBES * cube_px),
    )
    looks = [recogniser.glance(picture, region, view, *variant) for variant in LOOKS]
    inside = grown(whole(picture), -RIM_CUBES * cube_px)
    agreed = [
        consensus(one, looks)
        for look in looks
        for one in look
        if common(one.box, inside) == one.box or any(holds(one.box, other.centre) for other in found)
    ]
    illegible = [one for one in found if not LEGIBLE_PX[0] <= one.size * CUBE_PX / cube_px <= LEGIBLE_PX[1]]
    return [one for one in distinct([*agreed, *illegible]) if one.score >= SURE_WITHOUT_SHEETS], view


def search(recogniser: Recogniser, picture: Picture, view: View) -> list[Detection]:
    """Returns detections of unknown size: from the whole picture, or from a closer look if that finds more."""
    found, longest = _at_all_scales(recogniser, picture, view), max(picture.shape)
    for cube_px in (longest / across for across in FAR_CUBES_ACROSS):
        known_px = cube_px_of(found)
        if len(found) >= PLENTY_OF_STONES or cube_px < SMALLEST_CUBE_PX or (known_px and known_px > NEAR * cube_px):
            break
        (x, y), (across, down) = _most_colourful(picture), np.multiply(HEAP_CUBES, cube_px / 2)
        heap = x - across, y - down, x + across, y + down
        closer = recogniser.glance(picture, heap, replace(view, survey=None, plain_cube_px=cube_px))
        sure = [one for one in closer if one.score >= SURE_WHEN_ENLARGED and not one.is_die]
        if len(sure) >= max(FEWEST_IN_A_HEAP, sum(holds(heap, one.centre) for one in found) + 1):
            found = distinct([*found, *sure])
    return found


def _at_all_scales(recogniser: Recogniser, picture: Picture, view: View) -> list[Detection]:
    """Each is scored over all the scales at which it is legible."""
    longest = max(picture.shape)
    scales = [side / longest for side in SEARCH_SIDES_PX if side <= MOST_ENLARGEMENT * longest]
    found = {
        scale: recogniser.glance(picture, whole(picture), replace(view, survey=None, plain_cube_px=CUBE_PX / scale))
        for scale in scales
    }
    agreed = []
    for scale, detections in found.items():
        for detection in detections:
            legible = [other for other in scales if LEGIBLE_PX[0] <= detection.size * other <= LEGIBLE_PX[1]]
            if scale in legible:
                agreed.append(consensus(detection, [found[other] for other in legible]))
    return [detection for detection in distinct(agreed) if detection.score >= SURE_WITHOUT_SHEETS]


def cube_px_of(detections: Sequence[Detection]) -> float | None:
    edges = [found.size / BOX_CUBES.get(found.kind, LONG_BOX_CUBES) for found in detections]
    return float(np.median(edges)) if edges else None


def _most_colourful(picture: Picture) -> tuple[float, float]:
    """Returns the pixel around which the colours differ most, as they do in a heap of stones."""
    scale = COLOUR_MAP_PX / max(picture.shape)
    size = max(round(picture.shape[1] * scale), 1), max(round(picture.shape[0] * scale), 1)
    small = cv2.resize(picture, size, interpolation=cv2.INTER_AREA)
    chroma, window = cv2.cvtColor(small, cv2.COLOR_BGR2LAB)[..., 1:].astype(np.float32), (COLOUR_MAP_PX // 10,) * 2
    # The covariance's determinant: a cloth or an edge of two colours spreads along one line only, and scores nothing.
    centred = chroma - cv2.blur(chroma, window)
    a, b = centred[..., 0], centred[..., 1]
    spread = cv2.blur(a * a, window) * cv2.blur(b * b, window) - cv2.blur(a * b, window) ** 2
    y, x = np.unravel_index(spread.argmax(), spread.shape)
    return float(x / scale), float(y / scale)
