"""A game as a small file that replays through the same code: a ZIP of the parts of each frame that changed.

What moves is kept at an eighth of its size, and again in full once it has come to rest.
"""

import io
import json
import shutil
import tempfile
import zipfile
import zlib
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import cv2
import numpy as np

from companion.camera.ports import Frame
from companion.errors import UserError, cause_of
from companion.rules.facts import Fact
from companion.storage.atomic import replacing
from companion.storage.codec import decoded, fact_from_json, fact_to_json
from companion.storage.limits import MOST_FRAMES, MOST_HEADING_VALUES, bounded_json, checked_time
from companion.storage.migration import migrated
from companion.storage.party import Party, party_from_json, party_to_json
from companion.storage.video.cells import EncodedFrame, Picture
from companion.storage.video.decoder import CellDecoder
from companion.storage.video.encoder import CellEncoder
from companion.storage.video.patches import Patch, painted
from companion.words import Message

FORMAT = 4
SUFFIX = ".zwergen"
LARGEST_BYTES = 2_000_000_000
"""Unpacked."""
LARGEST_INDEX_BYTES = 200_000_000
"""The smallest patches that fill a file need half of this."""
LONGEST_HEADING = 20_000_000
"""In characters: room for the largest box with its photos."""
LONGEST_FRAME_ENTRY = 500_000
"""In characters: 18,000 patches. A busy frame has 500."""
LARGEST_PATCH_BYTES = 50_000_000
"""More than a JPEG of the largest picture."""
MOST_LAYERS = 4
"""A frame's patches overlap little, so together they never cover the picture more often."""
SPARE_BYTES = 50_000_000
"""A recording ends this far before its limit or a full disk, which leaves room for the last frame and the index."""
LARGEST_SIDE_PX = 8192
"""No camera's picture is larger, so a file that claims more is damaged."""
KEY_FRAME_S = 15.0
"""Old frames can be dropped undecoded up to a key frame. More often costs time, and less often memory."""
MOST_KEPT_BYTES = 32_000_000
"""If the latest seconds take more, as when the whole picture keeps moving, fewer of them are kept."""
KEY_FRAME_BYTES = MOST_KEPT_BYTES // 4
"""A key frame comes early after so many bytes, so that there is always something to drop."""
_FRAMES_KEY = ', "frames": ['
"""The frames come last in the index, so that they can be read one at a time."""
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    cv2.error,
    EOFError,
    SyntaxError,
    RuntimeError,
    LookupError,
    TypeError,
    ValueError,
)
"""Pillow raises SyntaxError for a bad header. RuntimeError is a ZIP with a password, or JSON that is nested deeply."""


class _FrameWindow:
    """The latest encoded frames, and the expired ones back to the key frame on which they build."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self.frames: deque[tuple[float, EncodedFrame]] = deque()
        self._expired: list[EncodedFrame] = []
        self._bytes = self._bytes_since_key = 0
        self._key_at = 0.0

    @property
    def began_at(self) -> float | None:
        return self.frames[0][0] if self.frames else None

    def wants_key_frame(self, t: float) -> bool:
        return t - self._key_at >= KEY_FRAME_S or self._bytes_since_key > KEY_FRAME_BYTES

    def append(self, t: float, frame: EncodedFrame) -> None:
        self.frames.append((t, frame))
        self._bytes += frame.size
        self._bytes_since_key += frame.size
        if frame.key:
            self._key_at, self._bytes_since_key = t, 0
        while len(self.frames) > 1 and (t - self.frames[0][0] > self._seconds or self._bytes > MOST_KEPT_BYTES):
            self._expired.append(self.frames.popleft()[1])
            if self.frames[0][1].key:
                self._bytes -= sum(expired.size for expired in self._expired)
                self._expired.clear()

    def patches(self, width: int, height: int) -> Iterator[tuple[float, list[Patch]]]:
        """Yields the frames as a file stores them. The first is the whole picture."""
        decoder = CellDecoder(width, height)
        for frame in self._expired:
            decoder.take(frame)
        for number, (t, frame) in enumerate(self.frames):
            decoder.take(frame)
            rects = decoder.paint()
            yield t, [Patch.of(decoder.picture, rect) for rect in (rects if number else [(0, 0, width, height)])]


class _Spool:
    """Patches in a nameless file, so that a long recording takes no more memory than a short one."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder or Path(tempfile.gettempdir())
        self.file: IO[bytes] = tempfile.TemporaryFile(dir=self._folder)  # noqa: SIM115
        self.index: list[str] = []
        self.began_at: float | None = None
        self._bytes = 0

    @property
    def full(self) -> bool:
        """Saving copies the patches, so the disk must have room for them once more."""
        return self._bytes + SPARE_BYTES > min(LARGEST_BYTES, shutil.disk_usage(self._folder).free)

    def append(self, t: float, patches: Sequence[Patch]) -> None:
        self.began_at = t if self.began_at is None else self.began_at
        self.index.append(_index_entry(t, patches))
        self._bytes += len(self.index[-1]) + sum(self.file.write(patch.jpeg) for patch in patches)


def _index_entry(t: float, patches: Sequence[Patch]) -> str:
    return json.dumps([t, [[*patch.rect, len(patch.jpeg)] for patch in patches]], separators=(",", ":"))


class Recorder:
    """With `seconds`, keeps the latest frames in memory, and the slow work waits for `save`.

    Without, it keeps all of them in a file in `folder`, until it is `full`.
    """

    def __init__(self, seconds: float | None = None, folder: Path | None = None) -> None:
        self._seconds, self._folder = seconds, folder
        self._start((0, 0))

    def _start(self, size: tuple[int, int]) -> None:
        self._size, self._encoder = size, CellEncoder()
        self._kept = _FrameWindow(self._seconds) if self._seconds else _Spool(self._folder)
        self._decoder: CellDecoder | None = None
        self._latest: list[Patch] = []
        self._stored: Picture | None = None

    @property
    def began_at(self) -> float | None:
        return self._kept.began_at

    @property
    def full(self) -> bool:
        return isinstance(self._kept, _Spool) and self._kept.full

    def add(self, frame: Frame) -> None:
        """A picture of another size starts the recording afresh."""
        t, picture = frame.t, frame.picture
        if picture is None:
            return
        if (size := (picture.shape[1], picture.shape[0])) != self._size:
            self._start(size)
        if isinstance(self._kept, _FrameWindow):
            self._kept.append(t, self._encoder.encode(t, picture, self._kept.wants_key_frame(t)))
        else:
            decoder = self._decoder = self._decoder or CellDecoder(*size)
            decoder.take(self._encoder.encode(t, picture))
            self._latest = [Patch.of(decoder.picture, rect) for rect in decoder.paint()]
            self._kept.append(t, self._latest)

    def as_stored(self, frame: Frame) -> Frame:
        """Adds the frame, and returns it as a replay will show it. Only for a recorder that keeps every frame."""
        assert not self._seconds
        self.add(frame)
        if frame.picture is None:
            return frame
        before = np.zeros_like(frame.picture) if self._stored is None else self._stored
        self._stored = painted(before, self._latest)
        return Frame(frame.t, self._stored)

    def save(
        self,
        path: Path,
        party: Party,
        past: Sequence[Fact] = (),
        events: Sequence[dict[str, Any]] = (),
        corrections: Sequence[tuple[float, Fact]] = (),
    ) -> None:
        """`past` are the facts from before the first frame; `corrections` those that did not come from the camera."""
        if self.began_at is None:
            raise UserError(Message("error-recording-no-picture"))
        index = {
            "format": FORMAT,
            **party_to_json(party),
            "size": list(self._size),
            "past": [fact_to_json(fact) for fact in past],
            "corrections": [[t, fact_to_json(fact)] for t, fact in corrections],
            "events": list(events),
        }
        with (
            replacing(path, 0o600) as file,
            zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as zipped,
        ):
            with zipped.open("patches", "w") as stream:
                frames = ",".join(self._write_patches(stream))
            zipped.writestr("recording.json", f"{json.dumps(index)[:-1]}{_FRAMES_KEY}{frames}]}}")

    def _write_patches(self, stream: IO[bytes]) -> Iterator[str]:
        """Yields each frame's entry in the index."""
        if isinstance(self._kept, _Spool):
            self._kept.file.seek(0)
            shutil.copyfileobj(self._kept.file, stream)
            yield from self._kept.index
            return
        for t, patches in self._kept.patches(*self._size):
            stream.writelines(patch.jpeg for patch in patches)
            yield _index_entry(t, patches)


class Recording:
    """A saved game as a Camera. It is read a frame at a time, so its length takes no memory."""

    def __init__(self, path: Path) -> None:
        self._path = path
        with self._reading(), self._archive() as archive, _index_of(archive) as index:
            text, has_frames, _ = index.read(LONGEST_HEADING).partition(_FRAMES_KEY)
            heading = bounded_json(text + "}" if has_frames else text, MOST_HEADING_VALUES)
            if heading["format"] > FORMAT:
                raise UserError(Message("error-recording-newer", path=path))
            self._size, self._frames_at = decoded(tuple[int, int], heading["size"]), len(text) + len(_FRAMES_KEY)
            if not has_frames or not all(0 < side <= LARGEST_SIDE_PX for side in self._size):
                raise ValueError("no frames, or no camera's")
            while index.read(LONGEST_FRAME_ENTRY):
                pass  # The checksum is checked at the end.
            self.party = party_from_json(heading, str(path))
            self.past = migrated(self.party.setup, map(fact_from_json, heading["past"]), heading["format"])
            self.events: list[dict[str, Any]] = heading["events"]
            self.corrections = tuple((checked_time(t), fact_from_json(fact)) for t, fact in heading["corrections"])

    def frames(self) -> Iterator[Frame]:
        picture = np.zeros((self._size[1], self._size[0], 3), np.uint8)
        with self._reading(), self._archive() as archive, _index_of(archive) as index, archive.open("patches") as jpegs:
            index.read(self._frames_at)
            for t, places in _list_entries(index):
                picture = painted(picture, self._patches(places, jpegs))
                yield Frame(checked_time(t), picture)

    def close(self) -> None:
        """The file is open only while it is read."""

    def _patches(self, places: list[list[int]], jpegs: IO[bytes]) -> Iterator[Patch]:
        (width, height), covered = self._size, 0
        for x0, y0, x1, y1, length in places:
            covered += (x1 - x0) * (y1 - y0)
            inside = 0 <= x0 < x1 <= width and 0 <= y0 < y1 <= height
            if not inside or covered > MOST_LAYERS * width * height or not 0 < length <= LARGEST_PATCH_BYTES:
                raise ValueError("no patch")
            yield Patch((x0, y0, x1, y1), jpegs.read(length)).checked()

    def _archive(self) -> zipfile.ZipFile:
        archive = zipfile.ZipFile(self._path)
        # zipfile would unpack the other methods with no regard to how much is asked for.
        if any(entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for entry in archive.infolist()):
            raise ValueError("not deflated")
        if sum(entry.file_size for entry in archive.infolist()) > LARGEST_BYTES:
            raise UserError(Message("error-recording-large", path=self._path, gigabytes=LARGEST_BYTES // 10**9))
        return archive

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except _DAMAGE as error:
            raise UserError(Message("error-recording-damaged", path=self._path)) from error
        except OSError as error:
            raise UserError(Message("error-recording-unreadable", path=self._path, cause=cause_of(error))) from error


def _index_of(archive: zipfile.ZipFile) -> IO[str]:
    if archive.getinfo("recording.json").file_size > LARGEST_INDEX_BYTES:
        raise ValueError("too long an index")
    return io.TextIOWrapper(archive.open("recording.json"), "utf-8")


def _list_entries(index: IO[str]) -> Iterator[Any]:
    """Yields the entries of a JSON list whose opening bracket has been read."""
    decoder, text = json.JSONDecoder(), ""
    for _ in range(MOST_FRAMES):
        text = (text + index.read(LONGEST_FRAME_ENTRY - len(text))).lstrip(", ")
        if text.startswith("]"):
            return
        entry, end = decoder.raw_decode(text)
        text = text[end:]
        yield entry
    raise ValueError("too many frames")
