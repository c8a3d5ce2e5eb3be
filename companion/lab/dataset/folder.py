"""Writes a data set in ultralytics' format."""

import json
from collections.abc import Sequence
from pathlib import Path

from companion.geometry.rects import common, middle
from companion.lab.dataset.hindsight import Label
from companion.lab.dataset.sources import Example
from companion.perception.classes import DETECTOR_CLASSES

HELD_OUT_SHARE = 0.2


def begin(folder: Path) -> None:
    """With no `path`, ultralytics looks beside the file, so the folder may be moved."""
    for kind in ("images", "labels"):
        for part in ("train", "val"):
            (folder / kind / part).mkdir(parents=True)
    names = json.dumps(DETECTOR_CLASSES)
    (folder / "data.yaml").write_text(f"train: images/train\nval: images/val\nnames: {names}\n", encoding="utf-8")
    (folder / "classes.txt").write_text("".join(f"{name}\n" for name in DETECTOR_CLASSES), encoding="utf-8")


def add(folder: Path, prefix: str, examples: Sequence[Example]) -> None:
    """The last ones are held out. Every fifth would not do, as neighbouring frames are much alike."""
    training = len(examples) - max(round(HELD_OUT_SHARE * len(examples)), len(examples) > 1)
    for index, example in enumerate(examples):
        part, name = "train" if index < training else "val", f"{prefix}{example.picture.stem}"
        lines = "".join(_line(label, example.size) for label in example.labels)
        (folder / "labels" / part / f"{name}.txt").write_text(lines, encoding="utf-8")
        example.picture.rename(folder / "images" / part / f"{name}.jpg")


def _line(label: Label, size: tuple[int, int]) -> str:
    width, height = size
    box = x0, y0, x1, y1 = common(label.box, (0, 0, width, height))
    x, y = middle(box)
    shares = x / width, y / height, (x1 - x0) / width, (y1 - y0) / height
    return f"{DETECTOR_CLASSES.index(label.kind)} {' '.join(f'{share:.6f}' for share in shares)}\n"
