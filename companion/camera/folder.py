"""A folder of pictures as a camera."""

import json
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise
from pathlib import Path

from companion.camera.pictures import PICTURE_SUFFIXES, load_picture, taken_at
from companion.camera.ports import Frame
from companion.camera.timing import FRAME_PERIOD
from companion.errors import UserError, cause_of
from companion.words import Message, Words

INDEX_NAME = "recording.json"

_LONGEST_RECORDING = 24 * 3600
"""In seconds: a later time in an index is a mistake, and would repeat a picture without end."""
_LONGEST_HOLD_S = 60.0
"""A photo is repeated for at most this long, so that a break of hours does not take hours to play."""
_ROUNDING_FRAMES = 0.01
"""Keeps a rounding error in a duration from adding a frame."""


@dataclass(frozen=True)
class _TimedPicture:
    path: Path
    start: float
    end: float

    def times(self) -> Iterator[float]:
        repeats = max(1, math.ceil((self.end - self.start) / FRAME_PERIOD - _ROUNDING_FRAMES))
        return (round(self.start + repeat * FRAME_PERIOD, 3) for repeat in range(repeats))


class FolderCamera:
    """Each call of `frames` plays the folder from the time `start`. A held picture is the same array each time.

    The times come from `interval`, else from an index, else from the photos' EXIF data, else ten to a second.
    """

    def __init__(self, folder: Path, start: float = 0.0, interval: float | None = None) -> None:
        self._start, index = start, folder / INDEX_NAME
        try:
            self._shots = (
                _indexed_shots(index) if not interval and index.exists() else _numbered_shots(folder, interval)
            )
        except OSError as error:
            raise UserError(
                Message("error-folder-unreadable", filename=error.filename, cause=cause_of(error))
            ) from error
        if not self._shots:
            raise UserError(Message("error-folder-empty", folder=folder))

    def frames(self) -> Iterator[Frame]:
        problems = []
        for shot in self._shots:
            if not (times := [t for t in shot.times() if t >= self._start]):
                continue
            try:
                picture = load_picture(shot.path)
            except UserError as problem:
                problems.append(problem.words)
                continue
            for t in times:
                yield Frame(t, picture)
        if problems:
            raise UserError(
                Message("error-folder-frames", count=len(problems), all=len(self._shots), first=problems[0])
            )

    def close(self) -> None:
        """No file stays open."""


def _numbered_shots(folder: Path, interval: float | None) -> list[_TimedPicture]:
    pictures = [
        path
        for path in folder.iterdir()
        if path.suffix.lower() in PICTURE_SUFFIXES and not path.name.startswith(".") and not path.is_dir()
    ]
    pictures.sort(key=_as_people_number)
    if not pictures:
        return []
    timed = [(place * interval, path) for place, path in enumerate(pictures)] if interval else _as_taken(pictures)
    # Photos of one second may all have the same time.
    starts = list(accumulate((t for t, _ in timed), lambda before, t: max(t, before + FRAME_PERIOD)))
    holds = [later - t for t, later in pairwise(starts)]
    holds.append(interval or (holds[-1] if holds else 0.0))
    return [
        _TimedPicture(path, t, t + min(hold, _LONGEST_HOLD_S))
        for (_, path), t, hold in zip(timed, starts, holds, strict=True)
    ]


def _as_taken(pictures: list[Path]) -> list[tuple[float, Path]]:
    """In the order of their EXIF times, counted from the first. One without a time stays behind the one before it."""
    taken = [taken_at(path) for path in pictures]
    first = min((t for t in taken if t is not None), default=0.0)
    times = list(accumulate(taken, lambda before, t: before if t is None else round(t - first, 3), initial=0.0))[1:]
    return sorted(zip(times, pictures, strict=True), key=lambda timed: timed[0])


def _as_people_number(path: Path) -> tuple[list[int | str], str]:
    parts = re.split(r"(\d+)", path.stem.casefold())
    return [int(part) if place % 2 else part for place, part in enumerate(parts)], path.name


def _indexed_shots(index: Path) -> list[_TimedPicture]:
    def broken(cause: Words) -> UserError:
        return UserError(Message("error-index", index=index, cause=cause))

    def seconds(value: object, earliest: float, what: Words | str) -> float:
        if isinstance(value, bool) or not isinstance(value, int | float) or not earliest <= value <= _LONGEST_RECORDING:
            raise broken(Message("error-index-time", earliest=f"{earliest:g}", latest=_LONGEST_RECORDING, what=what))
        return float(value)

    try:
        content = json.loads(index.read_bytes())
    except (ValueError, RecursionError) as error:
        raise broken(Message("error-index-json", error=error)) from error
    if not isinstance(content, dict) or content.get("format") != 1:
        raise broken(Message("error-index-format"))
    if not isinstance(content.get("frames"), list):
        raise broken(Message("error-index-frames"))
    paths: list[Path] = []
    times = [0.0]
    for number, entry in enumerate(content["frames"], 1):
        name = entry.get("file") if isinstance(entry, dict) else None
        if not isinstance(name, str) or not name.isprintable() or Path(name).is_absolute() or ".." in Path(name).parts:
            raise broken(Message("error-index-file", number=number))
        paths.append(index.parent / name)
        times.append(seconds(entry.get("t"), times[-1], Message("error-index-time-of", number=number)))
    times.append(seconds(content.get("seconds", times[-1]), 0.0, '"seconds"'))
    return [_TimedPicture(*shot) for shot in zip(paths, times[1:], times[2:], strict=False)]
