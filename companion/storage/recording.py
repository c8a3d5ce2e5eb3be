"""A game as a small file that replays through the same code: a ZIP of the parts of each frame that changed.

What moves is kept at a quarter of its size, and again in full once it has come to rest. So a child's face or hand
in motion is a blur, and the table is sharp.
"""

import io
import json
import zipfile
import zlib
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.camera.ports import Frame
from companion.errors import UserError
from companion.rules.facts import Fact
from companion.storage.atomic import write_atomically
from companion.storage.codec import fact_from_json, fact_to_json
from companion.storage.party import Party, party_from_json, party_to_json

FORMAT = 2
SUFFIX = ".zwergen"
LARGEST_BYTES = 2_000_000_000
LARGEST_SIDE_PX = 8192
CELL_PX = 16
BLUR = 4
Picture = NDArray[np.uint8]


@dataclass(frozen=True)
class Patch:
    rect: tuple[int, int, int, int]
    jpeg: bytes

    def paint(self, picture: Picture) -> None:
        x0, y0, x1, y1 = self.rect
        part = cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), cv2.IMREAD_COLOR)
        if part is None:
            raise ValueError("a patch is no picture")
        picture[y0:y1, x0:x1] = cv2.resize(part, (x1 - x0, y1 - y0))


def _patch(picture: Picture, rect: tuple[int, int, int, int], shrink: int = 1) -> Patch:
    x0, y0, x1, y1 = rect
    size = max((x1 - x0) // shrink, 1), max((y1 - y0) // shrink, 1)
    part = cv2.resize(picture[y0:y1, x0:x1], size, interpolation=cv2.INTER_AREA)
    return Patch(rect, cv2.imencode(".jpg", part, [cv2.IMWRITE_JPEG_QUALITY, 90 if shrink == 1 else 60])[1].tobytes())


def _painted(picture: Picture, patches: Sequence[Patch]) -> Picture:
    picture = picture.copy() if patches else picture
    for patch in patches:
        patch.paint(picture)
    return picture


class Recorder:
    """Keeps frames in memory until `save`. With `seconds`, only the latest."""

    def __init__(self, seconds: float | None = None) -> None:
        self._seconds = seconds
        self._frames: deque[tuple[float, list[Patch]]] = deque()
        self._before: Picture | None = None
        self._small: Picture | None = None
        self._stored: Picture | None = None

    @property
    def began_at(self) -> float | None:
        return self._frames[0][0] if self._frames else None

    def add(self, frame: Frame) -> list[Patch]:
        picture = frame.picture
        if picture is None:
            return []
        height, width = picture.shape[:2]
        grid = -(-width // CELL_PX), -(-height // CELL_PX)
        small = np.asarray(
            cv2.resize(cv2.resize(picture, (4 * grid[0], 4 * grid[1])), (2 * grid[0], 2 * grid[1])), np.uint8
        )
        if self._before is None or self._small is None or self._before.shape != picture.shape:
            self._frames.clear()
            self._before, self._kept, self._blurred = np.zeros_like(picture), small, np.zeros(grid[::-1], np.uint8)
            patches = [_patch(picture, (0, 0, width, height))]
        else:
            patches = self._changes(picture, small, self._small)
        self._small = small
        self._frames.append((frame.t, patches))
        while self._seconds and frame.t - self._frames[0][0] > self._seconds:
            for patch in self._frames.popleft()[1]:
                patch.paint(self._before)
        return patches

    def as_stored(self, frame: Frame) -> Frame:
        """Adds the frame, and returns it as a replay will show it."""
        patches = self.add(frame)
        if frame.picture is None:
            return frame
        if self._stored is None or self._stored.shape != frame.picture.shape:
            self._stored = np.zeros_like(frame.picture)
        self._stored = _painted(self._stored, patches)
        return Frame(frame.t, self._stored)

    def _changes(self, picture: Picture, small: Picture, previous: Picture) -> list[Patch]:
        def differs(other: Picture) -> NDArray[np.uint8]:
            rows, columns = self._blurred.shape
            cells = cv2.absdiff(small, other).reshape(rows, 2, columns, 6).max(axis=(1, 3)) > 9
            return np.asarray(cv2.dilate(cells.view(np.uint8), np.ones((3, 3), np.uint8)), np.uint8)

        moving = differs(previous)
        # Blurred cells become sharp only well away from any motion, so that an arm's trail is written once.
        resting = (differs(self._kept) | self._blurred) & (cv2.dilate(moving, np.ones((5, 5), np.uint8)) == 0)
        patches = []
        for cells, shrink in ((resting.astype(np.uint8), 1), (moving, BLUR)):
            for x, y, wide, high in _rectangles(cells):
                right, bottom = min((x + wide) * CELL_PX, picture.shape[1]), min((y + high) * CELL_PX, picture.shape[0])
                patches.append(_patch(picture, (x * CELL_PX, y * CELL_PX, right, bottom), shrink))
                self._blurred[y : y + high, x : x + wide] = shrink > 1
                part = slice(2 * y, 2 * (y + high)), slice(2 * x, 2 * (x + wide))
                self._kept[part] = small[part]
        return patches

    def save(
        self,
        path: Path,
        party: Party,
        past: Sequence[Fact] = (),
        events: Sequence[dict[str, Any]] = (),
        corrections: Sequence[tuple[float, Fact]] = (),
    ) -> None:
        """`past` are the facts from before the first frame; `corrections` those that did not come from the camera."""
        if self._before is None:
            raise UserError("there is no picture to save yet. Check the camera.")
        height, width = self._before.shape[:2]
        frames = list(self._frames)
        if self._before.any():
            frames[0] = frames[0][0], [_patch(self._before, (0, 0, width, height)), *frames[0][1]]
        index = {
            "format": FORMAT,
            **party_to_json(party),
            "size": [width, height],
            "past": [fact_to_json(fact) for fact in past],
            "corrections": [[t, fact_to_json(fact)] for t, fact in corrections],
            "events": list(events),
            "frames": [[t, [[*patch.rect, len(patch.jpeg)] for patch in patches]] for t, patches in frames],
        }
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr("recording.json", json.dumps(index))
            archive.writestr("patches", b"".join(patch.jpeg for _, patches in frames for patch in patches))
        write_atomically(path, content.getvalue(), 0o600)


def _rectangles(cells: NDArray[np.uint8]) -> Iterator[tuple[int, int, int, int]]:
    """Covers the cells in strips, so that a slanting arm does not take half the picture with it."""
    for top in range(0, len(cells), 6) if cells.any() else ():
        for x, y, wide, high, _ in cv2.connectedComponentsWithStats(cells[top : top + 6])[2][1:].tolist():
            yield x, top + y, wide, high


class Recording:
    """A saved game as a Camera."""

    def __init__(self, path: Path) -> None:
        self._damaged = UserError(f"{path} is cut off or is not a recording. Copy or record it again.")
        try:
            self._archive = zipfile.ZipFile(path)
            if sum(entry.file_size for entry in self._archive.infolist()) > LARGEST_BYTES:
                raise UserError(f"{path} holds more than {LARGEST_BYTES // 10**9} GB. Record a shorter game.")
            self._index = index = json.loads(self._archive.read("recording.json"))
            if index["format"] > FORMAT:
                raise UserError(f"{path} is from a newer Zwergenstadt. Upgrade to replay it.")
            if not all(0 < side <= LARGEST_SIDE_PX for side in index["size"]):
                raise self._damaged
            self.party = party_from_json(index, str(path))
            self.past = tuple(map(fact_from_json, index["past"]))
            self.events: list[dict[str, Any]] = index["events"]
            self._corrections = deque((float(t), fact_from_json(fact)) for t, fact in index["corrections"])
        except OSError as error:
            raise UserError(f"cannot read {path}: {error.strerror}. Check the path.") from error
        except (zipfile.BadZipFile, KeyError, TypeError, ValueError) as error:
            raise self._damaged from error

    def corrections(self, t: float) -> Iterator[Fact]:
        while self._corrections and self._corrections[0][0] <= t:
            yield self._corrections.popleft()[1]

    def frames(self) -> Iterator[Frame]:
        try:
            width, height = self._index["size"]
            picture = np.zeros((height, width, 3), np.uint8)
            with self._archive.open("patches") as stream:
                for t, patches in self._index["frames"]:
                    if not all(0 <= x0 < x1 <= width and 0 <= y0 < y1 <= height for x0, y0, x1, y1, _ in patches):
                        raise self._damaged
                    picture = _painted(picture, [Patch(tuple(rect), stream.read(size)) for *rect, size in patches])
                    yield Frame(float(t), picture)
        except (zipfile.BadZipFile, zlib.error, cv2.error, KeyError, TypeError, ValueError) as error:
            raise self._damaged from error

    def close(self) -> None:
        self._archive.close()
