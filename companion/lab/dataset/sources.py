"""Labelled pictures from a recording, or from a photo."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from companion.camera.pictures import load_picture, save_picture
from companion.camera.ports import Frame
from companion.geometry.rects import overlap
from companion.lab.dataset.hindsight import NOTICING_S, Hindsight, Label
from companion.perception.networks import Networks
from companion.perception.overview import look_over
from companion.perception.recogniser import Recogniser
from companion.rules.box import Box
from companion.world.observation import Thing
from companion.world.observer import Observer

UNMOVED_IOU = 0.7
"""A table on which every box overlaps an earlier one by this much has not changed."""


@dataclass(frozen=True)
class Example:
    """`picture` is a JPEG file of `size` pixels, which the caller may move."""

    picture: Path
    size: tuple[int, int]
    labels: list[Label]


def from_photo(photo: Path, out: Path, networks: Networks, box: Box) -> Example:
    """A photo has no history, so its labels are those of `see`. It is stored upright, and with no metadata."""
    seen = look_over(Recogniser(networks, box), load_picture(photo))
    save_picture(out, seen.picture)
    height, width = seen.picture.shape[:2]
    return Example(out, (width, height), [Label(found.kind, found.box) for found in seen.detections])


def from_recording(
    frames: Iterable[Frame], scratch: Path, networks: Networks, box: Box, every_s: float
) -> Iterator[Example]:
    """Yields at most a frame in `every_s`, and only if the table has changed. Frames wait in `scratch`."""
    hindsight, moments = Hindsight(), list[tuple[float, Path, tuple[int, int], tuple[Thing, ...]]]()
    observer, end = None, 0.0
    for frame in frames:
        if (picture := frame.picture) is None:
            continue
        if observer is None or observer.size != picture.shape:
            observer = Observer(Recogniser(networks, box), picture, frame.t)
        seen, end = observer.observe(picture, frame.t), frame.t
        hindsight.note(frame.t, seen.things)
        readable = seen.complete and not (observer.scan.blind or observer.scan.upheaval)
        if readable and (not moments or frame.t >= moments[-1][0] + every_s):
            save_picture(path := scratch / f"{frame.t:08.1f}s.jpg", picture)
            moments.append((frame.t, path, (picture.shape[1], picture.shape[0]), seen.things))
    last: list[Label] = []
    for t, path, size, things in moments:
        # The last moments have no future to judge them by.
        labels = hindsight.labels(t, things) if t <= end - NOTICING_S else None
        if labels and not _same_table(labels, last):
            last = labels
            yield Example(path, size, labels)


def _same_table(one: list[Label], other: list[Label]) -> bool:
    return len(one) == len(other) and all(any(overlap(a.box, b.box) > UNMOVED_IOU for b in other) for a in one)
