"""Writes filmed frames as H.264, through ffmpeg."""

import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from companion.camera.ports import Frame


@contextmanager
def video_sink(path: Path, size: tuple[int, int], preset: str, quality: int) -> Iterator[Callable[[Frame], None]]:
    """`quality` is x264's constant rate factor: less is better."""
    command = ["ffmpeg", "-v", "error", "-y", "-f", "rawvideo", "-pix_fmt", "bgr24", "-s", f"{size[0]}x{size[1]}"]
    command += ["-r", "10", "-i", "-", "-preset", preset, "-crf", str(quality), "-g", "2000", "-pix_fmt", "yuv420p"]
    with subprocess.Popen([*command, "-map_metadata", "-1", str(path)], stdin=subprocess.PIPE) as encoder:

        def encode(frame: Frame) -> None:
            assert encoder.stdin and frame.picture is not None
            encoder.stdin.write(frame.picture.tobytes())

        yield encode
    if encoder.returncode:
        raise OSError(f"ffmpeg could not write {path}")
