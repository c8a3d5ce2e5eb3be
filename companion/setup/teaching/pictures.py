"""Draws what a lesson understood, for the parent to compare with the table."""

from collections.abc import Mapping, Sequence

import cv2
import numpy as np

from companion.geometry.rects import Floats, Picture, around, grown, pixels_of
from companion.perception.annotate import BLACK, INKS, WHITE, Bgr
from companion.perception.detection import Detection
from companion.rules.box import STONE_COLOURS, Box, Card
from companion.setup.kit.houses import card_label
from companion.setup.kit.raster import card_picture
from companion.storage.card_photo import picture_of

_HEIGHT_PX, _WIDEST_PX, _GAP_PX = 400, 1400, 12
_CUBE_PX, _ROW_PX = 30, 48
_SHEET_CARD_PX, _PAIRS_A_ROW = 214, 3
_HALF_CIRCLE = [(np.cos(angle), np.sin(angle)) for angle in np.linspace(0, np.pi, 13)]
_OUTLINES: dict[str, Floats] = {
    "cube": np.array([(0, 0), (1, 0), (1, 1), (0, 1)]),
    "brick": np.array([(0, 0), (2, 0), (2, 1), (0, 1)]),
    "triangle": np.array([(0, 0), (2, 0), (1, 1)]),
    "cylinder": np.vstack([_HALF_CIRCLE, np.negative(_HALF_CIRCLE)]) / 2 + 0.5,
    "half_round": np.add(_HALF_CIRCLE, (1, 0)),
    "arch": np.vstack([np.multiply(_HALF_CIRCLE, 0.55) + (1, 0), [(0, 0), (0, 1), (2, 1), (2, 0)]]),
}


def marked(picture: Picture, detections: Sequence[Detection], circled: Sequence[Detection]) -> Picture:
    """Returns the part of the picture that holds the detections, each framed, and with a sign for its shape."""
    canvas = picture.copy()
    for detection in detections:
        x0, y0, x1, y1 = map(round, detection.box)
        ink = INKS.get(detection.top if detection.is_die else detection.colour, WHITE)
        for colour, width in ((BLACK, 4), (ink, 2)):
            cv2.rectangle(canvas, (x0, y0), (x1, y1), colour, width)
        if not detection.is_die:
            _draw_shape(canvas, detection.kind, (x0, y1), detection.size / 4, WHITE)
    for detection in circled:
        centre, radius = (round(detection.centre[0]), round(detection.centre[1])), round(0.85 * detection.size)
        for ink, width in ((BLACK, 5), (WHITE, 2)):
            cv2.circle(canvas, centre, radius, ink, width, cv2.LINE_AA)
    bounds = around(np.reshape([detection.box for detection in detections], (-1, 2)))
    part = canvas[pixels_of(grown(bounds, max(detection.size for detection in detections)), canvas)]
    return _scaled(part, min(_WIDEST_PX / part.shape[1], _WIDEST_PX / part.shape[0], 2))


def close_up(picture: Picture, detection: Detection) -> Picture:
    return picture[pixels_of(grown(detection.box, 0.4 * detection.size), picture)]


def drawn_card(card: Card, px_per_mm: float = 4) -> Picture:
    canvas = np.pad(card_picture(card, px_per_mm), ((0, 30), (0, 0), (0, 0)), constant_values=255)
    _write(canvas, card_label(card).encode("ascii", "replace").decode(), 4, canvas.shape[0] - 8)
    return canvas


def card_sheet(cards: Sequence[Card]) -> Picture:
    """Each card's house, beside its photo if it has one."""
    pairs = [
        side_by_side([*([picture_of(card.photo)] if card.photo else []), drawn_card(card, 2)], _SHEET_CARD_PX)
        for card in cards
    ]
    a_row = _PAIRS_A_ROW if any(card.photo for card in cards) else 2 * _PAIRS_A_ROW
    return stacked([side_by_side(pairs[at : at + a_row], None) for at in range(0, len(pairs), a_row)], 0)


def inventory_chart(box: Box, missing: Mapping[str, int]) -> Picture:
    """A row for each colour: its count, its stones in the taught paint, and a question mark for each missing one."""
    inks = INKS | {paint.colour: (paint.rgb[2], paint.rgb[1], paint.rgb[0]) for paint in box.palette}
    rows = []
    for colour in STONE_COLOURS if box.inventory else ():
        shapes = [stock.shape for stock in box.inventory if stock.colour == colour for _ in range(stock.count)]
        row, x, base = _blank(_ROW_PX, 2 * _WIDEST_PX), 50, _ROW_PX - 8
        _write(row, str(len(shapes)), 4, base - 8)
        for shape in shapes:
            x = _draw_shape(row, shape, (x, base), _CUBE_PX, inks[colour]) + 8
        for _ in range(missing.get(colour, 0)):
            cv2.rectangle(row, (x, base - _CUBE_PX), (x + _CUBE_PX, base), inks[colour], 2)
            _write(row, "?", x + 9, base - 8)
            x += _CUBE_PX + 8
        rows.append(row[:, :x])
    return stacked(rows, 0)


def side_by_side(pictures: Sequence[Picture], height: int | None = _HEIGHT_PX) -> Picture:
    fitted = [_scaled(picture, height / picture.shape[0]) if height else picture for picture in pictures]
    return np.ascontiguousarray(stacked([picture.swapaxes(0, 1) for picture in fitted]).swapaxes(0, 1))


def stacked(pictures: Sequence[Picture], gap: int = _GAP_PX) -> Picture:
    width = max((picture.shape[1] for picture in pictures), default=1)
    canvas, y = _blank(sum(picture.shape[0] + gap for picture in pictures) + gap + 1, width + 2 * gap), gap
    for picture in pictures:
        canvas[y : y + picture.shape[0], gap : gap + picture.shape[1]] = picture
        y += picture.shape[0] + gap
    return canvas


def _draw_shape(canvas: Picture, shape: str, corner: tuple[int, int], cube_px: float, ink: Bgr) -> int:
    """From its lower left corner. Returns its right edge."""
    points = (_OUTLINES[shape] * (cube_px, -cube_px) + corner).round().astype(np.int32)
    cv2.fillPoly(canvas, [points], ink, cv2.LINE_AA)
    cv2.polylines(canvas, [points], True, BLACK, 1, cv2.LINE_AA)
    return int(points[:, 0].max())


def _blank(height: int, width: int) -> Picture:
    return np.full((height, width, 3), 255, np.uint8)


def _scaled(picture: Picture, scale: float) -> Picture:
    size = max(round(picture.shape[1] * scale), 1), max(round(picture.shape[0] * scale), 1)
    return np.asarray(
        cv2.resize(picture, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC), np.uint8
    )


def _write(canvas: Picture, text: str, x: int, y: int) -> None:
    cv2.putText(canvas, text, (x, y), cv2.FONT_HERSHEY_SIMPLEX, 0.65, BLACK, 2, cv2.LINE_AA)
