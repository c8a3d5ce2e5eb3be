import contextlib
import json
import zipfile

import numpy as np
import pytest

from companion.errors import UserError
from companion.rules.state import Setup
from companion.storage import recording
from companion.storage.party import Party, party_to_json
from companion.storage.recording import Recording
from companion.storage.video.cells import to_jpeg
from tests.storage.refusing import peak_bytes_of_refusal

JPEG = to_jpeg(np.full((16, 16, 3), 200, np.uint8))
GIANT = JPEG.replace(b"\x08\x00\x10\x00\x10", b"\x08\x75\x30\x75\x30")
"""Its header says 30,000 x 30,000."""
PATCH = [0, 0, 16, 16, len(JPEG)]
INDEX = {"format": 4, **party_to_json(Party(Setup(2))), "size": [16, 16], "past": [], "corrections": [], "events": []}


def write(path, patches=JPEG * 9, method=zipfile.ZIP_DEFLATED, raw=None, **changes):
    """`raw` gives the text that takes the place of "raw" in the index."""
    index = json.dumps(INDEX | {"frames": [[0.0, [PATCH]], [0.1, []]]} | changes)
    with zipfile.ZipFile(path, "w", method, compresslevel=1) as archive:
        archive.writestr("patches", patches)
        archive.writestr("recording.json", index.replace('"raw"', raw()) if raw else index)


def play(path):
    return [frame.t for frame in Recording(path).frames()]


@pytest.mark.parametrize("version", [1, 2, 3, 4])
def test_a_sound_file_plays(version, tmp_path):
    write(tmp_path / "a", format=version)
    assert play(tmp_path / "a") == [0.0, 0.1]


DAMAGE = {
    "a deeply nested heading": {"events": "raw", "raw": lambda: "[" * 100_000},
    "a deeply nested frame": {"frames": ["raw"], "raw": lambda: "[" * 100_000},
    "a heading of empty lists": {"events": "raw", "raw": lambda: "[" + "[]," * 3_000_000 + "[]]"},
    "a frame of empty lists": {"frames": [[0, "raw"]], "raw": lambda: "[" + "[]," * 3_000_000 + "[]]"},
    "an endless heading": {"events": "raw", "raw": lambda: " " * 60_000_000 + "[]"},
    "a picture of no camera": {"size": [30_000, 30_000]},
    "a size that is none": {"size": [16]},
    "a time that is none": {"frames": [[float("nan"), []]]},
    "a time after thirty years": {"frames": [[10**400, []]]},
    "a correction at no time": {"corrections": [[10**400, {"fact": "Undone"}]]},
    "a patch outside the picture": {"frames": [[0, [[0, 0, 17, 16, len(JPEG)]]]]},
    "a patch that is no JPEG": {"patches": bytes(5000)},
    "a patch that claims to be a giant": {"patches": GIANT},
    "a patch of all that follows": {"frames": [[0, [[0, 0, 16, 16, -1]]]]},
    "a patch of 2 GB": {"frames": [[0, [[0, 0, 16, 16, 2 * 10**9]]]]},
    "patches upon patches": {"frames": [[0, [PATCH] * 9]]},
    "too many frames": {"frames": [[0, []]] * 101},
    "packed by another program": {"method": zipfile.ZIP_BZIP2},
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_is_named_in_little_memory(damage, tmp_path, monkeypatch):
    monkeypatch.setattr(recording, "MOST_FRAMES", 100)
    write(tmp_path / "a", **DAMAGE[damage])
    assert peak_bytes_of_refusal(lambda: play(tmp_path / "a"), "not a recording") < 100_000_000


def test_a_newer_file_is_named(tmp_path):
    write(tmp_path / "a", format=recording.FORMAT + 1, size=None, frames=None)
    with pytest.raises(UserError, match="newer"):
        Recording(tmp_path / "a")


def test_a_fault_in_any_byte_gives_a_message_or_does_no_harm(tmp_path):
    write(path := tmp_path / "a", patches=JPEG)
    sound = path.read_bytes()
    for place, byte in enumerate(sound):
        path.write_bytes(sound[:place] + bytes([byte ^ 0xFF]) + sound[place + 1 :])
        with contextlib.suppress(UserError):
            assert play(path) == [0.0, 0.1]


def test_a_long_index_is_read_a_frame_at_a_time(tmp_path, monkeypatch):
    monkeypatch.setattr(recording, "LONGEST_FRAME_ENTRY", 50)
    write(tmp_path / "a", frames=[[number / 10, [PATCH] * (number < 9)] for number in range(300)])
    assert play(tmp_path / "a") == [number / 10 for number in range(300)]
