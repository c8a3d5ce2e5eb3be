"""All that the camera told a game, as a small file with no picture and no name in it."""

import gzip
import json
import math
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from companion.errors import UserError, cause_of
from companion.rules.facts import Fact, Named, Seated
from companion.storage import card_photo
from companion.storage.atomic import write_atomically
from companion.storage.codec import fact_from_json, fact_to_json
from companion.storage.limits import MOST_FRAMES, MOST_HEADING_VALUES, bounded_json, check_values, checked_time
from companion.storage.moments import Moment, MomentCodec
from companion.storage.party import Party, party_from_json, party_to_json
from companion.words import Message

FORMAT = 1
SUFFIX = ".evidence"
LARGEST_BYTES = 500_000_000
"""Unpacked: many hours of play."""
LONGEST_LINE_BYTES = 5_000_000
"""A file is read a line at a time, so this bounds the memory."""
GZIP_BITS = 16 + zlib.MAX_WBITS
MOST_FRAME_VALUES = 100_000
"""In one line, and in a whole frame. A full table has a few thousand."""


@dataclass(frozen=True)
class Heading:
    """All that a replay needs besides what is seen."""

    party: Party
    past: tuple[Fact, ...] = ()
    """The facts from before the first frame."""
    corrections: tuple[tuple[float, Fact], ...] = ()
    """The facts that did not come from the camera, each with its time."""
    start: float = 0.0
    end: float = math.inf
    """With `start`, the stretch that is played, in seconds on the recording's clock."""
    began: float = 0.0
    """When the game was begun or resumed, on that clock."""


class EvidenceWriter:
    """The `heading` may be replaced up to the end, as corrections come."""

    def __init__(self, heading: Heading) -> None:
        self.heading, self._codec = heading, MomentCodec()
        self._moments, self._packer = bytearray(), zlib.compressobj(wbits=GZIP_BITS)

    def add(self, moment: Moment) -> None:
        self._moments += self._packer.compress(_line(self._codec.encode(moment)))

    def as_stored(self, moment: Moment) -> Moment:
        """Adds the moment, and returns it as a replay will give it: rounded."""
        self.add(moment)
        return self._codec.moment()

    def packed(self) -> bytes:
        """The file as it would be now. Gzip streams that follow each other read as one."""
        heading = gzip.compress(_line(_heading_to_json(self.heading)), mtime=0)
        return heading + self._moments + self._packer.copy().flush()

    def save(self, path: Path) -> None:
        write_atomically(path, self.packed())


class _LineDecoder(MomentCodec):
    """Each line adds to the frame before, so small lines could pile up to any size."""

    _unmeasured = 0

    def decode_line(self, line: str) -> Moment:
        moment = self.decode(bounded_json(line, MOST_FRAME_VALUES))
        checked_time(moment.t)
        self._unmeasured += len(line)
        if self._unmeasured > MOST_FRAME_VALUES:
            whole, self._unmeasured = json.dumps(self._json), 0
            check_values(whole, MOST_FRAME_VALUES)
            if len(whole) > LONGEST_LINE_BYTES:
                raise ValueError("too large a frame")
        return moment


class Evidence:
    """A stored file. One that is cut off or fails its checksum is refused before anything is played."""

    def __init__(self, path: Path) -> None:
        self._path = path
        with self._reading():
            lines = self._lines()
            data = bounded_json(next(lines, b"").decode(), MOST_HEADING_VALUES)
            if data["format"] > FORMAT:
                raise UserError(Message("error-recording-newer", path=path))
            if any(number > MOST_FRAMES for number, _ in enumerate(lines, 1)):
                raise UserError(Message("error-evidence-large", path=path))
            self.heading = _heading_from_json(data, str(path))

    def moments(self) -> Iterator[Moment]:
        with self._reading():
            lines, codec = self._lines(), _LineDecoder()
            next(lines, None)
            for line in lines:
                yield codec.decode_line(line.decode())

    def close(self) -> None:
        """The file is open only while it is read."""

    def _lines(self) -> Iterator[bytes]:
        with gzip.open(self._path) as file:
            while line := file.readline(LONGEST_LINE_BYTES):
                if len(line) == LONGEST_LINE_BYTES or file.tell() > LARGEST_BYTES:
                    raise UserError(Message("error-evidence-large", path=self._path))
                yield line

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (gzip.BadGzipFile, zlib.error, EOFError, LookupError, TypeError, ValueError, RecursionError) as error:
            raise UserError(Message("error-evidence-damaged", path=self._path)) from error
        except OSError as error:
            raise UserError(Message("error-recording-unreadable", path=self._path, cause=cause_of(error))) from error


def _line(data: dict[str, Any]) -> bytes:
    return json.dumps(data, separators=(",", ":")).encode() + b"\n"


def _heading_to_json(heading: Heading) -> dict[str, Any]:
    def nameless(fact: Fact) -> dict[str, Any]:
        return fact_to_json(replace(fact, name="") if isinstance(fact, Seated | Named) else fact)

    party = party_to_json(replace(heading.party, names=(), confirmed=True))
    for card in party["box"]["cards"]:
        if card.pop("photo", None):
            card["photographed"] = True
    return {
        "format": FORMAT,
        **party,
        "past": [nameless(fact) for fact in heading.past],
        "corrections": [[t, nameless(fact)] for t, fact in heading.corrections],
        "from": heading.start,
        "to": heading.end if math.isfinite(heading.end) else None,
        "began": heading.began,
    }


def _heading_from_json(data: dict[str, Any], source: str) -> Heading:
    # The rules ask only whether a card has a photo, so a blank one does.
    blank = card_photo.photo_of(np.zeros((card_photo.SHORTEST_SIDE_PX,) * 2 + (3,), np.uint8))
    for card in data["box"]["cards"]:
        if dict.pop(card, "photographed", False):
            card["photo"] = card_photo.photo_to_url(blank)
    return Heading(
        party_from_json(data, source),
        tuple(map(fact_from_json, data["past"])),
        tuple((checked_time(t), fact_from_json(fact)) for t, fact in data["corrections"]),
        checked_time(data["from"]),
        math.inf if data["to"] is None else checked_time(data["to"]),
        checked_time(data.get("began", 0.0)),
    )
