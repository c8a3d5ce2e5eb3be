"""The camera is given here: how it is found from the stones is tested with the geometry."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.geometry.pose import CameraPose, TableGeometry
from companion.lab.simulator.film import shared_renderer
from companion.lab.simulator.fixtures import small_bare_table
from companion.perception.networks import Networks
from companion.perception.overview import look_over
from companion.perception.recogniser import Recogniser
from companion.rules.box import Box
from companion.setup.advice.bare import bare_advice

CAMERA = CameraPose((1536, 864), 1183, np.radians(50), 0, 630)


@pytest.fixture(scope="module")
def reading():
    picture = shared_renderer().render(small_bare_table(1).scene()).picture
    return seen_from(look_over(Recogniser(Networks(), Box()), picture))


def seen_from(reading, **changes):
    return replace(
        reading, view=replace(reading.view, cube_mm=24, survey=TableGeometry(replace(CAMERA, **changes), {}))
    )


def repainted(reading, picture):
    return replace(reading, picture=picture.clip(0, 255).astype(np.uint8))


def cut_below_the_stones(reading):
    bottoms = sorted(found.box[3] for found in reading.detections)
    return replace(reading, picture=reading.picture[: int(bottoms[-3])])


def test_a_good_bare_table_is_all_green(reading):
    advice = bare_advice(reading)
    assert [line.text("en") for line in advice if not line.ok] == []
    assert [line.topic for line in advice] == ["stones", "framing", "angle", "size", "light", "glare", "focus"]


FAULTS = {
    "The camera looks down too steeply": lambda good: seen_from(good, pitch=1.4),
    "The camera's view is too flat": lambda good: seen_from(good, pitch=0.45),
    "The camera is so far away": lambda good: seen_from(good, height=1200),
    "The camera is too close": lambda good: seen_from(good, height=450),
    "The picture is higher than it is wide": lambda good: seen_from(good, size=(864, 1536)),
    "The stones lie near the picture's edge": lambda good: repainted(
        good, cv2.copyMakeBorder(good.picture, 0, 2500, 0, 0, cv2.BORDER_REFLECT)
    ),
    "The picture is crooked": lambda good: seen_from(good, roll=np.pi),
    "The camera's angle cannot be told": lambda good: replace(good, view=replace(good.view, survey=None)),
    "Too few stones": lambda good: replace(good, detections=good.detections[:3]),
    "Stones are cut off at the bottom": cut_below_the_stones,
    "It is too dark": lambda good: repainted(good, good.picture * 0.3),
    "The table is washed out": lambda good: repainted(good, good.picture + 200.0),
    "The picture is out of focus": lambda good: repainted(good, cv2.GaussianBlur(good.picture, (0, 0), 3.5)),
}


@pytest.mark.parametrize("expected", FAULTS)
def test_one_fault_gives_one_piece_of_advice_that_names_no_sheet(reading, expected):
    (fault,) = [line for line in bare_advice(FAULTS[expected](reading)) if not line.ok]
    assert fault.text("en").startswith(expected)
    assert "sheet" not in fault.text("en") and "Blätter" not in fault.text("de")
