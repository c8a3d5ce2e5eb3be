"""Reads a data set in ultralytics' format, scaled as the detector wants it, and scores a detector on it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import yaml
from numpy.random import Generator
from numpy.typing import NDArray

from companion.camera.pictures import PICTURE_SUFFIXES, load_picture
from companion.errors import UserError, cause_of
from companion.geometry.rects import Floats, Picture, overlap
from companion.perception.classes import DETECTOR_CLASSES
from companion.perception.duplicates import distinct
from companion.perception.networks import Networks
from companion.perception.recogniser import CUBE_PX, SURE_SCORE

BOX_CUBES = {"cube": 1.4, "cylinder": 1.2, "die": 1.05}
LONG_BOX_CUBES = 1.75
"""The side of a square as large as the usual box of each kind, and of the other shapes, in cube edges."""
LONGEST_SCALED_PX = 4000
MOST_THINGS = 250
"""In one crop, whose pixels name their owner in a byte."""


@dataclass(frozen=True, eq=False)
class Labelled:
    """`boxes` are in shares of the picture, and `kinds` are indices of the detector's classes."""

    path: Path
    kinds: NDArray[np.int64]
    boxes: Floats

    def scaled(self) -> tuple[Picture, Floats]:
        """The picture with a cube's edge at the detector's size, and the boxes in its pixels."""
        picture = load_picture(self.path)
        size, cubes = (
            np.array(picture.shape[1::-1]),
            [BOX_CUBES.get(DETECTOR_CLASSES[k], LONG_BOX_CUBES) for k in self.kinds],
        )
        sides = np.sqrt(((self.boxes[:, 2:] - self.boxes[:, :2]) * size).prod(axis=1))
        scale = min(CUBE_PX / np.median(sides / cubes) if cubes else 1, LONGEST_SCALED_PX / size.max())
        size = np.maximum(np.round(size * scale), 1).astype(int)
        small = cv2.resize(picture, size.tolist(), interpolation=cv2.INTER_AREA)
        return np.asarray(small, np.uint8), self.boxes * np.tile(size, 2)


def read_part(folder: Path, part: str) -> list[Labelled]:
    """`part` is "train" or "val". A picture with no label file shows nothing."""
    classes, pictures = _classes(folder / "data.yaml"), folder / "images" / part
    paths = sorted(path for path in pictures.glob("[!.]*") if path.suffix.lower() in PICTURE_SUFFIXES)
    examples = [_labelled(path, folder / "labels" / part / f"{path.stem}.txt", classes) for path in paths]
    if not any(len(example.kinds) for example in examples):
        raise UserError(f"{pictures} has no labelled picture. Put some there, and their labels in labels/{part}.")
    return examples


def _text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig", errors="replace")
    except OSError as error:
        raise UserError(f"cannot read {path}: {cause_of(error)}. Name the data set's own folder.") from error


def _classes(path: Path) -> dict[int, int]:
    """A labelling tool may have put the names in another order."""
    try:
        names = yaml.safe_load(_text(path))["names"]
        numbered = names.items() if isinstance(names, dict) else enumerate(names)
        return {int(number): DETECTOR_CLASSES.index(name) for number, name in numbered}
    except (yaml.YAMLError, LookupError, TypeError, ValueError) as error:
        raise UserError(f"{path} must list `names`, each one of: {', '.join(DETECTOR_CLASSES)}.") from error


def _labelled(picture: Path, labels: Path, classes: dict[int, int]) -> Labelled:
    kinds, boxes = [], []
    for number, line in enumerate(_text(labels).splitlines() if labels.exists() else (), start=1):
        try:
            if line.strip():
                kind, x, y, w, h = map(float, line.split())
                if not (min(x, y) >= 0 and max(x, y) <= 1 and min(w, h) > 0 and max(w, h) <= 1):
                    raise ValueError(line)
                kinds.append(classes[int(kind)])
                boxes.append((x - w / 2, y - h / 2, x + w / 2, y + h / 2))
        except (ValueError, KeyError, OverflowError) as error:
            raise UserError(
                f"{labels}, line {number}: write a class's number, then x, y, w and h from 0 to 1."
            ) from error
    return Labelled(picture, np.array(kinds, np.int64), np.reshape(boxes, (-1, 4)))


def crops(rng: Generator, examples: Sequence[Labelled], count: int, side: int) -> dict[str, NDArray[np.generic]]:
    """A shard for the detector: squares around the labelled things, and some anywhere."""
    pictures, owners, things = [], list[NDArray[np.uint8]](), []
    for index, repeats in Counter(rng.integers(len(examples), size=count).tolist()).items():
        picture, boxes = examples[index].scaled()
        for _ in range(repeats):
            at = rng.uniform(0, picture.shape[1::-1])
            at = (
                boxes[rng.integers(len(boxes))].reshape(2, 2).mean(axis=0) if len(boxes) and rng.random() < 0.85 else at
            )
            zoom = np.exp(rng.normal(0, 0.1))
            shift = rng.uniform(0.2, 0.8, 2) * side - at * zoom
            warp = np.column_stack([np.eye(2) * zoom, shift])
            pictures.append(cv2.warpAffine(picture, warp, (side, side), borderValue=picture.mean(axis=(0, 1))))
            moved = boxes * zoom + np.tile(shift, 2)
            cut = moved.clip(0, side - 1)
            shown = np.flatnonzero(((cut[:, 2:] - cut[:, :2]) > (moved[:, 2:] - moved[:, :2]) / 3).all(axis=1))
            shown = shown[:MOST_THINGS]
            things += [(len(owners), examples[index].kinds[i], n, *cut[i]) for n, i in enumerate(shown, start=1)]
            owners.append(_owners(moved[shown], side))
    arrays = {"pictures": np.stack(pictures), "owners": np.stack(owners), "things": np.array(things, np.float32)}
    return arrays | {"photos": np.zeros((0, side, side, 3), np.uint8)}


def _owners(boxes: Floats, side: int) -> NDArray[np.uint8]:
    """Boxes have no masks. A pixel is taken to show the thing in whose rounded box it lies deepest."""
    x, y = np.meshgrid(*[np.arange(side) + 0.5] * 2)
    out = [
        abs((2 * x - x0 - x1) / (x1 - x0)) ** 2.5 + abs((2 * y - y0 - y1) / (y1 - y0)) ** 2.5
        for x0, y0, x1, y1 in boxes
    ]
    return np.asarray(np.argmin([np.full(x.shape, 0.9), *out], axis=0), np.uint8)


def score(networks: Networks, examples: Iterable[Labelled]) -> Counter[str]:
    """Counts the `pictures` and the things `labelled`, `found`, of those the `right` kind, and `invented`."""
    counts = Counter[str]()
    for example in examples:
        picture, boxes = example.scaled()
        left = distinct([seen for seen in networks.detect(picture) if seen.score > SURE_SCORE])
        for kind, box in zip(example.kinds, map(tuple, boxes.tolist()), strict=True):
            best = max(left, key=lambda seen: overlap(seen.box, box), default=None)
            if best and overlap(best.box, box) >= 1 / 2:
                left.remove(best)
                counts.update(found=1, right=best.kind == DETECTOR_CLASSES[kind])
        counts.update(pictures=1, labelled=len(boxes), invented=len(left))
    return counts
