import itertools
import json
import os
import shutil
import subprocess

import numpy as np
import pytest
from PIL import ExifTags, Image

from companion.camera.cameras import open_camera, open_recording
from companion.camera.pacing import PacedCamera
from companion.camera.pictures import save_picture
from companion.errors import UserError

needs_ffmpeg = pytest.mark.skipif(not shutil.which("ffmpeg"), reason="ffmpeg makes the test videos")


def ffmpeg(*arguments):
    subprocess.run(["ffmpeg", "-v", "error", *map(str, arguments)], check=True)


def film(path, *options, rate=10, seconds=2):
    ffmpeg("-f", "lavfi", "-i", f"testsrc2=size=96x64:rate={rate}:duration={seconds}", *options, path)
    return path


def fill(folder, names):
    """The pictures' brightness is ten times their place in `names`."""
    for place, name in enumerate(names):
        save_picture(folder / name, np.full((8, 8, 3), 10 * place, np.uint8))
    return folder


def shown(frames):
    return [(frame.t, int(frame.picture[0, 0, 0]) // 10) for frame in frames]


def until_error(camera, message):
    frames = []
    with pytest.raises(UserError, match=message):
        for frame in camera.frames():
            frames.append(frame)
    return frames


@needs_ffmpeg
@pytest.mark.parametrize(("rate", "count"), [(5, 10), (10, 20), (25, 20), ("30000/1001", 20), (60, 20)])
def test_a_video_gives_at_most_ten_frames_a_second_on_its_own_clock(rate, count, tmp_path):
    times = [frame.t for frame in open_recording(film(tmp_path / "a.mp4", rate=rate)).frames()]
    assert times == pytest.approx(np.arange(count) * 2 / count, abs=0.04)


@needs_ffmpeg
@pytest.mark.parametrize("name", ["Zoës Spiel.MP4", "-w 100%d.mp4", "a:b.mp4", os.fsdecode(b"Zo\xeb.mp4")], ids=ascii)
def test_any_file_name_is_only_a_name(name, tmp_path, monkeypatch):
    film(tmp_path / "a.mp4").rename(tmp_path / name)
    monkeypatch.chdir(tmp_path)
    assert len(list(open_camera(name).frames())) == 20


@needs_ffmpeg
@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_a_phone_video_is_upright_as_in_a_player(degrees, tmp_path):
    stored, turned = film(tmp_path / "a.mp4", seconds=0.2), tmp_path / "turned.mp4"
    try:
        ffmpeg("-display_rotation", degrees, "-i", stored, "-c", "copy", turned)
    except subprocess.CalledProcessError:  # Before FFmpeg 6.
        ffmpeg("-i", stored, "-c", "copy", "-metadata:s:v", f"rotate={degrees}", turned)
    ffmpeg("-i", turned, tmp_path / "%d.png")
    picture, expected = (next(open_recording(path).frames()).picture for path in (turned, tmp_path))
    assert picture.shape == expected.shape == ((64, 96, 3) if degrees == 180 else (96, 64, 3))
    assert np.abs(picture.astype(int) - expected).mean() < 10


@needs_ffmpeg
@pytest.mark.parametrize(("name", "options"), [("a.mp4", ["-movflags", "faststart"]), ("a.mkv", []), ("a.avi", [])])
def test_a_cut_off_video_gives_what_it_has_and_then_an_error(name, options, tmp_path, capfd):
    path = film(tmp_path / name, *options, seconds=6)
    assert len(list(open_recording(path).frames())) == 60
    os.truncate(path, path.stat().st_size * 2 // 3)
    assert 10 < len(until_error(open_recording(path), "cut off")) < 60
    assert capfd.readouterr() == ("", "")


@needs_ffmpeg
def test_a_trimmed_video_is_not_taken_for_a_cut_off_one(tmp_path):
    ffmpeg("-ss", 4, "-i", film(tmp_path / "a.mp4", seconds=6), "-c", "copy", tmp_path / "trimmed.mp4")
    assert len(list(open_recording(tmp_path / "trimmed.mp4").frames())) == 20


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("gone.mp4", None, "does not exist"),
        ("a.mp4", b"", "is empty"),
        ("a.mp4", b"no film", "not a video"),
        ("notes.txt", b"no film at all\n" * 500, "not a video"),
        ("a.mp4", b"\0\0\0\x10ftypisom\0\0\0\0\0\1\0\0mdat", "cut off"),
        ("a.jpg", b"\xff\xd8", "one picture"),
        (".", None, "holds no pictures"),
    ],
    ids=["missing", "empty", "no video", "text", "cut before its index", "picture", "empty folder"],
)
def test_what_is_no_recording_is_refused_at_once(name, content, message, tmp_path, capfd):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(UserError, match=message):
        open_recording(tmp_path / name)
    assert capfd.readouterr() == ("", "")


def test_folder_frames_sort_as_people_number_them(tmp_path):
    fill(tmp_path, ["Bild 1.png", "bild 2.PNG", "Bild 10.png", ".hidden.png", "inner.png/a.png"])
    (tmp_path / "notes.txt").write_text("no picture")
    assert shown(open_recording(tmp_path).frames()) == [(0.0, 0), (0.1, 1), (0.2, 2)]


def test_an_unreadable_frame_is_reported_after_the_others(tmp_path):
    fill(tmp_path, ["1.png", "2.png", "3.png"])
    (tmp_path / "2.png").write_bytes(b"")
    assert shown(until_error(open_recording(tmp_path), "1 of 3 frames.*2.png is empty")) == [(0.0, 0), (0.2, 2)]


def test_an_index_holds_each_picture_until_the_next(tmp_path):
    fill(tmp_path, ["b.png", "a.png"])
    index = {"format": 1, "frames": [{"file": "b.png", "t": 0}, {"file": "a.png", "t": 0.3}], "seconds": 0.5, "x": 1}
    (tmp_path / "recording.json").write_text(json.dumps(index), encoding="utf-8-sig")
    frames = list(open_recording(tmp_path).frames())
    assert shown(frames) == [(0.0, 0), (0.1, 0), (0.2, 0), (0.3, 1), (0.4, 1)]
    assert frames[0].picture is frames[2].picture


@pytest.mark.parametrize(
    ("index", "message"),
    [
        ("{", "not valid JSON"),
        ("[]", "format"),
        ('{"format": 2, "frames": []}', "format"),
        ('{"format": 1}', "list of"),
        ('{"format": 1, "frames": [7]}', "frame 1"),
        ('{"format": 1, "frames": [{"file": "../a.png", "t": 0}]}', "inside the folder"),
        ('{"format": 1, "frames": [{"file": "a.png", "t": NaN}]}', '"t" of frame 1'),
        ('{"format": 1, "frames": [{"file": "a.png", "t": 2}, {"file": "a.png", "t": 1}]}', '"t" of frame 2'),
        ('{"format": 1, "frames": [{"file": "a.png", "t": 0}], "seconds": "3"}', '"seconds"'),
    ],
)
def test_a_broken_index_names_the_cause(index, message, tmp_path):
    (tmp_path / "recording.json").write_text(index)
    with pytest.raises(UserError, match=message):
        open_recording(tmp_path)


class Clock:
    now = 0.0

    def __call__(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds


@pytest.mark.parametrize(
    ("work", "times"),
    [
        pytest.param(0.01, [0.0, 0.1, 0.2, 0.3, 0.4, 0.5], id="a quick reader gets every frame"),
        pytest.param(0.33, [0.0, 0.3, 0.5], id="a slow reader misses frames, but not the last"),
    ],
)
def test_a_paced_recording_keeps_real_time(work, times, tmp_path):
    clock, seen = Clock(), []
    recording = open_recording(fill(tmp_path, [f"{number}.png" for number in range(6)]))
    for frame in PacedCamera(recording, clock=clock, sleep=clock.sleep).frames():
        assert clock.now >= frame.t - 1e-9
        seen.append(frame.t)
        clock.sleep(work)
    assert seen == times


def test_time_goes_on_when_a_recording_loops(tmp_path):
    clock = Clock()
    camera = PacedCamera(open_recording(fill(tmp_path, ["1.png", "2.png"])), True, clock, clock.sleep)
    frames = camera.frames()
    assert shown(itertools.islice(frames, 5)) == [(0.0, 0), (0.1, 1), (0.2, 0), (0.3, 1), (0.4, 0)]
    camera.close()
    assert list(frames) == []


@needs_ffmpeg
@pytest.mark.parametrize("name", ["a.mp4", "a.mkv", "a.h264"])
@pytest.mark.parametrize("start", [0.5, 4.0, 99.0])
def test_a_later_start_gives_the_same_frames_at_the_same_times(name, start, tmp_path):
    film(tmp_path / name, "-g", 40, rate=30, seconds=6)
    whole, rest = ([(f.t, f.picture.mean()) for f in open_recording(tmp_path / name, t).frames()] for t in (0, start))
    assert rest == [(t, grey) for t, grey in whole if t >= start]


@pytest.mark.parametrize(
    ("taken", "interval", "first_shown", "end"),
    [
        pytest.param(["00:05", "00:07.5", "00:10"], None, [0, 2.5, 5], 7.4, id="by EXIF"),
        pytest.param(["00:07", "00:05", "00:08"], None, [2, 0, 3], 3.9, id="names out of order"),
        pytest.param(["00:05", "00:05", "00:06"], None, [0, 0.1, 1], 1.8, id="a burst"),
        pytest.param(["00:05", None, "00:06"], None, [0, 0.1, 1], 1.8, id="one without a time"),
        pytest.param(["00:05", "50:05", "50:06"], None, [0, 3000, 3001], 3001.9, id="a long break"),
        pytest.param(["00:05", "00:06", None], 2, [0, 2, 4], 5.9, id="the flag goes first"),
    ],
)
def test_photos_are_held_until_the_next_was_taken(taken, interval, first_shown, end, tmp_path):
    for number, time in enumerate(taken):
        exif = Image.Exif()
        if time:
            exif[ExifTags.IFD.Exif] = {
                ExifTags.Base.DateTimeOriginal: f"2024:05:01 10:{time[:5]}",
                ExifTags.Base.SubsecTimeOriginal: time[6:],
            }
        Image.new("L", (16, 16), number * 100).save(tmp_path / f"{number}.jpg", exif=exif)
    frames = [(round(f.picture.mean() / 100), f.t) for f in open_recording(tmp_path, interval=interval).frames()]
    assert [min(t for shown, t in frames if shown == number) for number in range(3)] == first_shown
    assert frames[-1][1] == end and len(frames) < 700
