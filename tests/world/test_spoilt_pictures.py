"""Ordinary cameras and lamps: what can be put right is, and what cannot is named."""

import json
from functools import cache
from pathlib import Path

import cv2
import numpy as np
import pytest

from companion.app.loop import GameLoop
from companion.audio.silent_speaker import SilentSpeaker
from companion.camera.cameras import open_recording
from companion.camera.ports import Frame
from companion.cli.main import main
from companion.lab.simulator.fixtures import BRICK, ROOF
from companion.perception.health import picture_faults
from companion.perception.markers import MarkerFinder
from companion.perception.view import View
from companion.setup.advice import advise
from companion.storage.demo import demo_party, demo_video
from tests.world.family import NETWORKS, Family

STILLS = Path(__file__).parents[2] / "fixtures/images"


def scaled(picture, gain):
    return np.clip(picture * np.float32(gain), 0, 255).astype(np.uint8)


def bands(picture, t):
    return scaled(picture, (0.92 + 0.08 * np.sin(np.arange(len(picture)) / 40 + 7 * t))[:, None, None])


def swing(picture, t):
    return scaled(picture, (0.65, 1, 1.2)) if 3 < t % 7 < 6 else picture


def mirrored(picture, t):
    return cv2.flip(picture, 1)


def swapped(picture, t):
    return cv2.cvtColor(picture, cv2.COLOR_BGR2RGB)


def clipped(picture, t=0):
    return scaled(picture, (0.7, 1.15, 1.45))


def dark(picture, t=0):
    return scaled(picture, (0.15, 0.2, 0.22))


def grainy(picture, t=0):
    noise = np.random.default_rng(round(10 * t)).integers(-40, 41, picture.shape, np.int16)
    return cv2.add(scaled(picture, 0.6), noise, dtype=cv2.CV_8U)


def small(picture, t=0):
    return cv2.resize(picture, (854, 480), interpolation=cv2.INTER_AREA)


def through(spoil):
    return lambda frame: Frame(frame.t, spoil(frame.picture, frame.t))


@pytest.mark.parametrize(("spoil", "quirks"), [(bands, ["bands"]), (swing, []), (mirrored, ["mirrored"])])
def test_a_turn_is_followed_all_the_same(spoil, quirks):
    family = Family(camera=through(spoil))
    family.roll("red", "yellow", "purple", then_wait=3.3)
    family.build(1, "red", BRICK)
    family.build(1, "yellow", ROOF)
    family.wait(1.5)
    assert family.news() == ["roll 1 purple red yellow", "house_complete 1"]
    assert family.table.picture_monitor.corrector.quirks == quirks


@cache
def first_moves(spoil=lambda picture, t: picture):
    lines = []
    table = GameLoop(NETWORKS, SilentSpeaker(), lines.append)
    table.begin(demo_party("en"))
    for frame in open_recording(demo_video()).frames():
        table.step(through(spoil)(frame))
        if rolls := [sorted(line["dice"]) for line in lines if line["event"] == "roll"]:
            return (
                {line["card"] for line in lines if line["event"] == "card"},
                rolls,
                table.picture_monitor.corrector.quirks,
            )
    pytest.fail("no roll was seen")


@pytest.mark.parametrize("spoil", [mirrored, swapped])
@pytest.mark.slow
def test_a_bare_table_shows_which_way_round_the_picture_is(spoil):
    cards, rolls, quirks = first_moves()
    assert len(cards) == 4 and quirks == []
    assert first_moves(spoil) == (cards, rolls, [spoil.__name__])


@pytest.mark.parametrize(
    ("spoil", "cause"), [(dark, "too_dark"), (grainy, "too_dark"), (clipped, "clipped"), (small, "few_pixels")]
)
def test_the_voice_names_the_cause_once_and_blames_nobody(spoil, cause):
    family = Family(camera=through(spoil))
    family.roll("red", "yellow", "purple", then_wait=3.3)
    family.build(1, "red", BRICK)
    family.wait(9)
    news = family.first_news + family.news()
    assert news.count(f"notice {cause}") == 1 and not [line for line in news if line.startswith("slip")]


def dazzled(picture):
    """The glare falls on the largest sheet."""
    paper = cv2.distanceTransform((picture.min(axis=2) > 150).astype(np.uint8), cv2.DIST_L2, 3)
    x, y = cv2.minMaxLoc(paper)[3]
    rows, columns = np.ogrid[: len(picture), : picture.shape[1]]
    veil = 0.85 * np.exp(-((columns - x) ** 2 / 30000 + (rows - y) ** 2 / 14000))[..., None]
    return (picture * (1 - veil) + 255 * veil).astype(np.uint8)


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (clipped, "burnt out"),
        (dark, "too dark"),
        (small, "too few pixels"),
        (dazzled, "lamp"),
        (lambda picture: cv2.rotate(picture, cv2.ROTATE_180), "upside down"),
        (lambda picture: mirrored(picture, 0), "mirrors"),
        (lambda picture: swapped(picture, 0), "exchanges red and blue"),
    ],
)
@pytest.mark.slow
def test_the_advice_names_the_cause(spoil, words):
    picture = cv2.imread(str(STILLS / "warm-lamp-oak.jpg"))
    assert not [line for line in advise(picture, NETWORKS) if words in line.text("en")]
    assert [line for line in advise(spoil(picture), NETWORKS) if words in line.text("en")]


@pytest.mark.parametrize("spoil", [dark, clipped])
def test_see_calls_no_house_wrong_or_empty_in_such_a_picture(spoil, tmp_path, capsys):
    cv2.imwrite(str(tmp_path / "table.jpg"), spoil(cv2.imread(str(STILLS / "warm-lamp-oak.jpg"))))
    assert main(["see", str(tmp_path / "table.jpg"), "--json"]) == 0
    seen = json.loads(capsys.readouterr().out)
    assert {house["verdict"] for house in seen["plots"].values()} == {"unsure"}


def test_a_brighter_exposure_is_no_reflection():
    picture = cv2.imread(str(STILLS / "warm-lamp-oak.jpg"))
    view = View.of(scaled(picture, 0.7), MarkerFinder().find(picture, thorough=True), None)
    assert "reflection" not in picture_faults(scaled(picture, (1.35, 1.15, 1.1)), view)
    assert "reflection" in picture_faults(dazzled(picture), view)
