"""Runs the shipped networks. No tensor leaves this module."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.geometry.rects import Floats, Picture
from companion.perception.classes import (
    DETECTOR_CLASSES,
    DETECTOR_STRIDE,
    FACADE_CLASSES,
    MASK_CELLS,
    READER_CLASSES,
    READER_CONTEXT,
    READER_PX,
)
from companion.perception.detection import Detection
from companion.perception.illustration import CardReader
from companion.perception.scouting import Scouting, scout_planes
from companion.perception.sessions import open_model

LEAST_SCORE = 0.12
SAME_THING_OVERLAP = 0.6
MAY_BE_NUMERAL = 0.2
"""The face reader takes any numeral for the figure. The one that knows numerals finds a top's middle less well."""
PADDING = 2 * DETECTOR_STRIDE


@dataclass(frozen=True, eq=False)
class FaceReading:
    """What the reader makes of a thing's top."""

    probs: dict[str, float]
    centre: tuple[float, float]
    features: Floats


class Networks:
    def __init__(self, folder: Path | None = None, threads: int = 0) -> None:
        """With no `threads`, one for each core. A network that `folder` lacks is the shipped one."""
        self._detector = open_model("detector", folder, threads)
        self._scout = open_model("scout", folder, threads, fixed_size=True)
        self._reader, self._facade = open_model("reader", folder, 1), open_model("facade", folder, 1)
        self._numerals = open_model("numerals", folder, 1)
        self.card_reader = CardReader(folder)

    def detect(self, picture: Picture, mirrored: bool = False) -> list[Detection]:
        height, width = picture.shape[:2]
        padded = cv2.copyMakeBorder(picture, 0, -height % PADDING, 0, -width % PADDING, cv2.BORDER_REPLICATE)
        pixels = (padded[:, ::-1] if mirrored else padded).transpose(2, 0, 1)[None].astype(np.float32, order="C")
        output = self._detector.run(None, {"pixels": pixels})[0][0]
        classes = slice(4, 4 + len(DETECTOR_CLASSES))
        if mirrored:
            mask = np.arange(MASK_CELLS**2).reshape(MASK_CELLS, MASK_CELLS)[:, ::-1].ravel() + classes.stop
            output = output[[2, 1, 0, 3, *range(4, classes.stop), *mask], :, ::-1]
        rows, columns = np.nonzero(output[classes].sum(axis=0) > LEAST_SCORE)
        cells = output[:, rows, columns].T.astype(np.float64)
        centres = np.stack([columns, rows], axis=1) + 0.5
        boxes = np.hstack([centres - cells[:, :2], centres + cells[:, 2:4]]) * DETECTOR_STRIDE
        return _merged(boxes, cells[:, classes], cells[:, classes.stop :])

    def scout(self, now: Picture, before: Picture) -> Scouting:
        """`now` is a small frame and `before` the one of a moment ago, both in `log_light`."""
        classes = self._scout.run(None, {"pixels": scout_planes(now, before)[None]})[0]
        return Scouting(*classes[0, :, : now.shape[0] // 2, : now.shape[1] // 2])

    def read(self, picture: Picture, detection: Detection) -> FaceReading:
        """Averages the crop and its mirror image."""
        (x, y), (patches, side) = detection.centre, reader_input(picture, detection)
        plain, mirrored = self._reader.run(None, {"pixels": patches})[0]
        count = len(READER_CLASSES)
        mirrored[count] *= -1
        mean = (plain + mirrored).astype(np.float64) / 2
        if mean[READER_CLASSES.index("kobold")] > MAY_BE_NUMERAL:
            mean[:count] = self._numerals.run(None, {"pixels": patches})[0][:, :count].mean(axis=0)
        centre = x + mean[count] * side, y + mean[count + 1] * side
        return FaceReading(dict(zip(READER_CLASSES, mean.tolist(), strict=False)), centre, mean[count + 2 :])

    def read_front(self, front: Picture, slant: NDArray[np.float32]) -> Floats:
        """Log odds by class, level and place. Averages the front and its mirror image."""
        planes = np.concatenate([front, np.broadcast_to(slant, (*front.shape[:2], 2))], axis=2).transpose(2, 0, 1)
        plain, mirrored = (
            self._facade.run(None, {"pixels": np.ascontiguousarray(pixels[None], np.float32)})[0][0]
            for pixels in (planes, planes[..., ::-1] * np.reshape([1, 1, 1, -1, 1], (5, 1, 1)))
        )
        swapped = [FACADE_CLASSES.index({"left": "right", "right": "left"}.get(name, name)) for name in FACADE_CLASSES]
        return np.asarray((plain + mirrored[swapped, :, ::-1]) / 2, np.float64)


def reader_input(picture: Picture, detection: Detection) -> tuple[NDArray[np.float32], float]:
    """Returns the crop and its mirror image, and their side in the picture's pixels."""
    side = max(detection.box[2] - detection.box[0], detection.box[3] - detection.box[1], 4) * READER_CONTEXT
    x, y = detection.centre
    patch = cv2.getRectSubPix(picture, (round(side), round(side)), (x - 0.5, y - 0.5))
    shrinking = cv2.INTER_AREA if side > READER_PX else cv2.INTER_LINEAR
    patch = cv2.resize(patch, (READER_PX, READER_PX), interpolation=shrinking).transpose(2, 0, 1)
    return np.stack([patch, patch[..., ::-1]]).astype(np.float32), side


def _merged(boxes: Floats, probs: Floats, masks: Floats) -> list[Detection]:
    """One thing for each cluster of cells, whatever their classes. The cells vote on box, class and mask."""
    scores = probs.sum(axis=1)
    areas = (boxes[:, 2:] - boxes[:, :2]).prod(axis=1)
    left, detections = np.argsort(-scores), []
    while len(left):
        best = boxes[left[0]]
        both = (np.minimum(boxes[left, 2:], best[2:]) - np.maximum(boxes[left, :2], best[:2])).clip(0).prod(axis=1)
        overlaps = both / np.maximum(areas[left] + areas[left[0]] - both, 1e-6)
        overlaps[0] = 1
        voters = left[overlaps > 0.72]
        votes = scores[voters] ** 2 / (scores[voters] ** 2).sum()
        x0, y0, x1, y1 = (votes @ boxes[voters]).tolist()
        mask = (votes @ masks[voters]).reshape(MASK_CELLS, MASK_CELLS).astype(np.float32)
        voted = votes @ probs[voters]
        detections.append(Detection((x0, y0, x1, y1), min(float(scores[left[0]]), 1.0), voted / voted.sum(), mask))
        left = left[overlaps < SAME_THING_OVERLAP]
    return detections
