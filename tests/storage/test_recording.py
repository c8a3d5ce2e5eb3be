import tracemalloc

import cv2
import numpy as np
import pytest

from companion.camera.ports import Frame
from companion.rules.state import Setup
from companion.storage import recording
from companion.storage.party import Party
from companion.storage.recording import Recorder, Recording
from companion.storage.video.encoder import CellEncoder

DIE = np.s_[200:240, 300:340]
SHARP = 6
"""The die's mean error in levels; blurred, it is over 30."""


def table(die=True, size=(640, 360)):
    picture = np.full((size[1], size[0], 3), (120, 160, 190), np.uint8)
    if die:
        picture[DIE] = 235
        for x, y in np.ndindex(3, 3):
            cv2.circle(picture, (308 + 12 * x, 208 + 12 * y), 3, (20, 20, 20), -1)
    return picture


def with_arm(picture, tip):
    picture = picture.copy()
    for x in range(tip, -40, -40):
        cv2.rectangle(picture, (x - 40, 120), (x, 175), (40, 40, 200) if (tip - x) % 80 else (160, 60, 30), -1)
    return picture


def shaded(picture, edge):
    light = np.interp(np.arange(picture.shape[1]), (edge - 60, edge + 60), (0.65, 1))
    return (picture * light[:, None]).astype(np.uint8)


def error(one, other):
    return cv2.absdiff(one, other).mean()


def replayed(pictures, tmp_path, seconds=60):
    recorder = Recorder(seconds)
    for number, picture in enumerate(pictures):
        recorder.add(Frame(number / 10, picture))
    recorder.save(tmp_path / "a.zwergen", Party(Setup(2)))
    return [frame.picture for frame in Recording(tmp_path / "a.zwergen").frames()]


@pytest.mark.parametrize(
    "disturbed",
    [
        pytest.param(lambda picture, n: with_arm(picture, 350 + 17 * n), id="an arm moves beside it"),
        pytest.param(lambda picture, n: shaded(picture, 260 + 15 * n), id="a soft shadow moves over it"),
    ],
)
def test_a_die_is_sharp_two_frames_after_it_has_landed(disturbed, tmp_path):
    pictures = [disturbed(table(die=n >= 4), n) for n in range(10)]
    likeness = [
        np.corrcoef(picture[DIE].ravel(), table()[DIE].ravel())[0, 1] for picture in replayed(pictures, tmp_path)[4:]
    ]
    assert likeness[0] < 0.5 and min(likeness[2:]) > 0.98


def test_a_moving_arm_shows_in_a_small_copy_and_leaves_no_trail(tmp_path):
    pictures = [table(), *(with_arm(table(), tip) for tip in (100, 250, 410, 230, 90)), table()]
    shown = replayed(pictures, tmp_path)
    for pair in zip(shown, pictures, strict=True):
        small = [cv2.resize(picture, (80, 45), interpolation=cv2.INTER_AREA) for picture in pair]
        assert (cv2.absdiff(*small).max(axis=2) > 60).mean() < 0.02
    assert cv2.absdiff(shown[-1], table())[100:190].max() < 12


def test_a_shaking_table_stays_sharp(tmp_path):
    pictures = [np.roll(table(), shift, (0, 1)) for shift in (0, 2, -1, 1, -2, 1)]
    assert all(error(picture[DIE], table()[DIE]) < SHARP for picture in replayed(pictures, tmp_path))


def test_drifting_exposure_is_followed_with_no_jpeg(tmp_path):
    pictures, encoder = [(table(die=False) * (1 - n / 100)).astype(np.uint8) for n in range(30)], CellEncoder()
    assert not any([encoder.encode(n / 10, picture).jpeg for n, picture in enumerate(pictures)][1:])
    assert error(replayed(pictures, tmp_path)[-1], pictures[-1]) < 10


def test_sensor_noise_costs_no_jpeg():
    random, encoder = np.random.default_rng(0), CellEncoder()
    pictures = [(table() + random.normal(0, 3, (360, 640, 3))).clip(0, 255).astype(np.uint8) for _ in range(10)]
    assert sum([len(encoder.encode(n / 10, picture).jpeg) for n, picture in enumerate(pictures)][1:]) == 0


@pytest.mark.parametrize("frames", [140, 165, 175, 340])
def test_the_window_begins_with_what_came_to_rest_before_it(frames, tmp_path):
    shown = replayed((table(die=n >= frames - 30) for n in range(frames)), tmp_path, seconds=2.05)
    assert len(shown) == 21 and error(shown[0][DIE], table()[DIE]) < SHARP


def test_a_picture_that_never_rests_shortens_the_window_rather_than_fill_the_memory(tmp_path, monkeypatch):
    monkeypatch.setattr(recording, "MOST_KEPT_BYTES", 200_000)
    monkeypatch.setattr(recording, "KEY_FRAME_BYTES", 50_000)
    random = np.random.default_rng(0)
    pictures = [
        np.kron(random.integers(0, 256, (24, 40, 3), np.uint8), np.ones((8, 8, 1), np.uint8)) for _ in range(200)
    ]
    shown = replayed(pictures, tmp_path)
    assert 20 < len(shown) < 60 and error(shown[-1], pictures[-1]) < error(shown[-1], pictures[-2]) / 2


@pytest.mark.parametrize("size", [(1, 1), (300, 2), (17, 33), (100, 70), (240, 135)])
@pytest.mark.parametrize("seconds", [None, 60])
def test_any_size_is_kept_to_its_last_pixel(size, seconds, tmp_path):
    before, after = table(False, size), table(False, size)
    after[-12:, -12:] = 30
    shown = replayed([table(), before, *[after] * 5], tmp_path, seconds)
    assert len(shown) == 6 and error(shown[-1], after) < 3 and shown[-1][-1, -1].max() < 45


def test_a_long_recording_goes_to_disk_and_ends_before_its_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(recording, "LARGEST_BYTES", recording.SPARE_BYTES + 3_000_000)
    rng, recorder, count = np.random.default_rng(0), Recorder(folder=tmp_path), 0
    tracemalloc.start()
    while not recorder.full:
        if count % 8 == 0:
            picture = cv2.resize(rng.integers(0, 255, (60, 80, 3), np.uint8), (320, 240))
        recorder.as_stored(Frame(count / 10, picture))
        count += 1
        if count == 20:
            early = tracemalloc.get_traced_memory()[0]
    grown = tracemalloc.get_traced_memory()[0] - early
    tracemalloc.stop()
    recorder.save(tmp_path / "long.zwergen", Party(Setup(2)))
    assert grown < 1_000_000 and sum(1 for _ in Recording(tmp_path / "long.zwergen").frames()) == count
