"""No picture may raise an exception: seeded runs of spoilt frames through the whole pipeline."""

from functools import cache

import cv2
import numpy as np
import pytest

from companion.app.loop import GameLoop
from companion.audio.silent_speaker import SilentSpeaker
from companion.camera.cameras import open_recording
from companion.camera.ports import Frame
from companion.perception.recogniser import Recogniser
from companion.storage.demo import demo_party, demo_video
from companion.world.still import read_as_in_a_game
from tests.world.family import NETWORKS
from tests.world.test_spoilt_pictures import STILLS


@cache
def tables():
    bare = [next(iter(open_recording(demo_video(), t).frames())).picture for t in (25, 100)]
    return [*bare, cv2.imread(str(STILLS / "warm-lamp-oak.jpg"))]


def warped(rng, picture):
    """Turned, zoomed and pushed, often most of the way out of the frame."""
    size = picture.shape[1::-1]
    motion = cv2.getRotationMatrix2D(rng.uniform((0, 0), size).tolist(), rng.normal(0, 30), np.exp(rng.normal(0, 0.5)))
    return cv2.warpAffine(picture, motion, size)


def knocked(rng, picture):
    return np.roll(picture, rng.integers(-90, 90, 2), (0, 1))


def sunlit(rng, picture):
    light = cv2.resize(rng.choice(np.float32([0.2, 1, 3]), (3, 4)), picture.shape[1::-1])
    return (picture * light[..., None]).clip(0, 255).astype(np.uint8)


def cropped(rng, picture):
    (y, x), (height, width) = rng.integers(0, picture.shape[:2]) // 2, np.exp(rng.uniform(0, 7, 2)).astype(int)
    return picture[y : y + height, x : x + width]


def torn(rng, picture):
    picture = picture.copy()
    picture[rng.integers(len(picture)) :] = rng.integers(0, 256, 3)
    return picture


SPOILERS = [
    warped,
    knocked,
    sunlit,
    cropped,
    torn,
    lambda rng, picture: picture,
    lambda rng, picture: np.full_like(picture, rng.choice([0, 40, 255])),
    lambda rng, picture: cv2.add(picture, rng.integers(0, rng.integers(2, 256), picture.shape, np.uint8)),
    lambda rng, picture: np.rot90(picture, rng.integers(1, 4)),
    lambda rng, picture: picture[..., rng.permutation(3)],
    lambda rng, picture: cv2.resize(picture, np.exp(rng.uniform(2, 7.3, 2)).astype(int).tolist()),
]


@pytest.mark.parametrize("seed", [*range(4), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(4, 24))])
def test_no_picture_stops_the_game(seed):
    rng, table, t = np.random.default_rng(seed), GameLoop(NETWORKS, SilentSpeaker(), lambda line: None), 0.0
    table.begin(demo_party("en"))
    scene = tables()[seed % 3]
    for stretch in range(8):
        picture = tables()[rng.integers(3)] if rng.random() < 0.2 else scene
        for spoil in rng.choice(SPOILERS, rng.integers(1, 3) * bool(stretch % 4)):
            picture = np.ascontiguousarray(spoil(rng, picture))
        for _ in range(rng.integers(2, 9)):
            table.step(Frame(t := t + rng.choice([0.2, 0.2, 1.0]), picture))
            assert table.seen.t == t
            assert all(0 <= thing.probability <= 1 for thing in table.seen.things)


def test_the_reading_of_one_picture_ends_though_it_is_upside_down():
    picture = next(iter(open_recording(demo_video(), 25).frames())).picture
    reading = read_as_in_a_game(Recogniser(NETWORKS, demo_party("en").setup.box), cv2.rotate(picture, cv2.ROTATE_180))
    assert len(reading.detections) > 10
