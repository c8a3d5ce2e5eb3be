"""Knows a card of the box by its lines alone, where the drawing cannot be parted into stones."""

from collections.abc import Sequence
from functools import lru_cache

import cv2
import numpy as np

from companion.geometry.rects import Floats, Picture
from companion.geometry.solids import front_outline
from companion.rules.box import Piece

Strokes = tuple[tuple[float, float], ...]
"""Points on a drawing's lines, in millimetres along the card's edges."""
RIM_MM = 1.2
LINE_WIDTH_MM = 3.6
"""Anything dark that is wider is no line."""
LINE_LIGHT = 0.68
"""A line is at most this bright, as a share of what lies beside it."""
STEP_MM = 1.2
LEAST_POINTS = 60
STRAY_SHARE = 0.04
"""With more of the lines apart from the house, something lies on the card."""
PATCH_SHARE = 0.012
"""A patch of another colour that covers more of the card's ground is a thumb, which may hide a stone."""
OTHER_PAINT_LEVELS = 45
SQUASH = 0.1
"""How much the scales across and upwards may differ."""
STEP_CUBES = 0.1
WORST_PERCENT = 98


def strokes_on(flat: Picture, corners: Floats, px_per_mm: float) -> Strokes:
    """Empty unless the card within `corners` shows one figure of lines on a plain ground."""
    across, down = corners[1] - corners[0], corners[3] - corners[0]
    if across[0] * down[1] < across[1] * down[0]:
        across, down = down, across
    size, rim = np.linalg.norm([across, down], axis=1), round(RIM_MM * px_per_mm)
    warp = np.column_stack([across / size[0], down / size[1], corners[0]])
    card = cv2.warpAffine(flat, warp, size.astype(int).tolist(), flags=cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR)
    card = card[rim:-rim, rim:-rim]
    grey, window = cv2.cvtColor(card, cv2.COLOR_BGR2GRAY), np.ones((int(LINE_WIDTH_MM * px_per_mm) | 1,) * 2, np.uint8)
    lines = grey < LINE_LIGHT * cv2.morphologyEx(grey, cv2.MORPH_CLOSE, window)
    joined = cv2.connectedComponents(cv2.dilate(lines.view(np.uint8), window))[1]
    counts = np.bincount(joined[lines], minlength=1)
    if counts.max() <= (1 - STRAY_SHARE) * counts.sum():
        return ()
    figure = lines & (joined == counts.argmax())
    points = np.unique((np.argwhere(figure)[:, ::-1] / (STEP_MM * px_per_mm)).round(), axis=0) * STEP_MM
    if len(points) < LEAST_POINTS or not _plain_around(np.asarray(card), figure, np.asarray(window)):
        return ()
    return tuple(map(tuple, points.tolist()))


def _plain_around(card: Picture, figure: np.typing.NDArray[np.bool_], window: Picture) -> bool:
    """On three sides at least; the house may stand on a strip of grass."""
    house = np.zeros(figure.shape, np.uint8)
    cv2.drawContours(
        house,
        cv2.findContours(cv2.dilate(figure.view(np.uint8), window), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0],
        -1,
        (1,),
        -1,
    )
    ring = (cv2.dilate(house, window) > 0) & (house == 0)
    if not ring.any():
        return False
    foreign = ring & (np.abs(card - np.median(card[ring], axis=0)).max(axis=2) > OTHER_PAINT_LEVELS)
    rows, columns = np.nonzero(foreign)
    x, y, width, height = cv2.boundingRect(figure.view(np.uint8))
    edge = len(window) // 2
    beyond = rows > y + height - edge, rows < y + edge, columns > x + width - edge, columns < x + edge
    return bool(min(np.count_nonzero(~side) for side in beyond) <= PATCH_SHARE * np.count_nonzero(ring))


@lru_cache(maxsize=64)
def _lines_of(stones: tuple[Piece, ...]) -> np.typing.NDArray[np.complex128]:
    points = []
    for piece in stones:
        corners = front_outline(piece) @ (1, -1j)
        for start, end in zip(corners, np.roll(corners, 1), strict=True):
            points.append(np.linspace(start, end, int(abs(end - start) / STEP_CUBES) + 2))
    return np.concatenate(points)


def trace_misfit(strokes: Strokes, stones: Sequence[Piece]) -> float:
    """In cube edges: how far the worst line is from one of the other drawing, in the best quarter turn."""
    best = np.inf
    if strokes and stones:
        drawn = _lines_of(tuple(stones))
        for seen in np.outer([1, 1j, -1, -1j], np.array(strokes) @ (1, 1j)):
            across, upwards = (np.ptp(part(drawn)) / np.ptp(part(seen)) for part in (np.real, np.imag))
            if abs(across / upwards - 1) < SQUASH:
                x, y = (seen.real - seen.real.min()) * across, (seen.imag - seen.imag.min()) * upwards
                gaps = np.abs((x + drawn.real.min() + 1j * (y + drawn.imag.min()))[:, None] - drawn)
                best = min(best, max(np.percentile(gaps.min(axis=axis), WORST_PERCENT) for axis in (0, 1)))
    return float(best)
