"""Draws what was seen onto the picture, to be read at a glance."""

from collections.abc import Mapping, Sequence

import cv2
import numpy as np

from companion.geometry.pose import TableGeometry
from companion.geometry.rects import Picture
from companion.perception.detection import Detection

Bgr = tuple[int, int, int]
WHITE, BLACK = (255, 255, 255), (20, 20, 20)
INKS: dict[str, Bgr] = {
    "red": (50, 50, 220),
    "orange": (20, 140, 250),
    "yellow": (40, 225, 245),
    "purple": (190, 60, 150),
    "blue": (215, 110, 30),
    "other": (130, 130, 130),
    "complete": (70, 160, 40),
    "wrong": (50, 50, 220),
    "unsure": (20, 140, 250),
}
SHORT_NAMES = {"triangle": "tri", "cylinder": "cyl", "half_round": "half"}


def annotated(
    picture: Picture,
    detections: Sequence[Detection],
    survey: TableGeometry | None,
    notes: Mapping[str, str],
    caption: str = "",
) -> Picture:
    """A stone is framed in its colour and named by its shape. `notes` go beneath the sheets that they name."""
    canvas = picture.copy()
    unit = _unit(picture)
    line = max(round(2 * unit), 1)
    inks = {name: INKS.get(note.rpartition(" ")[2], BLACK) for name, note in notes.items()}
    for name, sheet in survey.sheets.items() if survey else ():
        assert survey
        if not sheet.printed:
            x, y = survey.camera.project((sheet.origin.real, sheet.origin.imag, 0)).tolist()
            note_at(canvas, notes.get(name, name), (x, y))
            continue
        outline = survey.outline(name).astype(np.int32)
        cv2.polylines(canvas, [outline], True, inks.get(name, BLACK), line, cv2.LINE_AA)
        label(
            canvas,
            notes.get(name, name),
            outline[:, 0].mean(),
            outline[:, 1].max() + 8,
            0.75 * unit,
            inks.get(name, BLACK),
        )
    for detection in detections:
        x0, y0, x1, y1 = map(round, detection.box)
        cv2.rectangle(canvas, (x0, y0), (x1, y1), BLACK, line + 2)
        cv2.rectangle(canvas, (x0, y0), (x1, y1), WHITE if detection.is_die else INKS[detection.colour], line)
    for detection in detections:
        x, y = detection.centre
        if detection.is_die:
            label(canvas, detection.top, x, detection.box[1] - 14 * unit, 0.7 * unit, INKS.get(detection.top, WHITE))
        else:
            label(
                canvas,
                SHORT_NAMES.get(detection.kind, detection.kind),
                x,
                y + detection.size / 6,
                0.45 * unit,
                INKS[detection.colour],
            )
    if caption:
        label(canvas, caption, picture.shape[1] / 2, 36 * unit, 1.2 * unit, BLACK)
    return canvas


def note_at(canvas: Picture, note: str, foot: tuple[float, float]) -> None:
    """Writes beneath a building that stands on no sheet."""
    unit = _unit(canvas)
    label(canvas, note, foot[0], foot[1] + 62 * unit, 0.75 * unit, INKS.get(note.rpartition(" ")[2], BLACK))


def _unit(picture: Picture) -> float:
    return max(int(max(picture.shape)) / 2304, 0.45)


def label(canvas: Picture, text: str, x: float, y: float, scale: float, ground: Bgr) -> None:
    """Centred on x and y, but kept inside the picture."""
    weight = 2 if scale > 0.65 else 1
    (width, height), below = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, scale, weight)
    left = round(max(min(x - width / 2, canvas.shape[1] - width - 3), 3))
    base = round(max(min(y + height / 2, canvas.shape[0] - below), height + 3))
    cv2.rectangle(canvas, (left - 3, base - height - 3), (left + width + 3, base + below), ground, -1)
    ink = BLACK if np.dot(ground, (0.11, 0.59, 0.3)) > 150 else WHITE
    cv2.putText(canvas, text, (left, base), cv2.FONT_HERSHEY_SIMPLEX, scale, ink, weight, cv2.LINE_AA)
