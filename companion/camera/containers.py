"""Tells whether a video file is shorter than it says it is.

A decoder just stops at the cut, and frame counts are estimates: trimmed phone videos and sound tracks that outlast
the picture both promise more frames than there are. The sizes in the container are exact.
"""

from pathlib import Path
from typing import BinaryIO

_MATROSKA = b"\x1a\x45\xdf\xa3"


def is_cut_off(path: Path) -> bool:
    """Knows MP4, MOV, Matroska, WebM and AVI. Any other file passes."""
    size = path.stat().st_size
    with path.open("rb") as file:
        head = file.read(12)
        if head[4:8] == b"ftyp":
            return _mp4_is_cut_off(file, size)
        if head.startswith(_MATROSKA):
            return _matroska_is_cut_off(file, size)
    if head.startswith(b"RIFF"):
        promised = int.from_bytes(head[4:8], "little")
        return promised != 0xFFFFFFFF and promised + 8 > size
    return False


def _mp4_is_cut_off(file: BinaryIO, size: int) -> bool:
    start = 0
    while start + 8 <= size:
        file.seek(start)
        header = file.read(16)
        length = int.from_bytes(header[:4])
        if length == 1:
            length = int.from_bytes(header[8:])
        if length < 8:
            return False
        start += length
        if start > size:
            # Some phones append data of their own that is no box at all.
            return header[4:8] in (b"mdat", b"moov", b"moof")
    return False


def _matroska_is_cut_off(file: BinaryIO, size: int) -> bool:
    end = 0
    for _element in ("header", "segment"):
        file.seek(end + 4)
        field = file.read(8)
        if len(field) < 8 or field[0] == 0:
            return True
        width = 9 - field[0].bit_length()
        unknown = (1 << 7 * width) - 1
        length = int.from_bytes(field[:width]) & unknown
        if length == unknown:
            return False
        end += 4 + width + length
    return end > size
