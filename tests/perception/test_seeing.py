from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.geometry.pose import CORNERS, survey
from companion.lab.simulator.film import shared_renderer
from companion.lab.simulator.stage import Stage
from companion.lab.simulator.stills import random_still
from companion.layout import SHEETS
from companion.perception.classes import READER_CLASSES
from companion.perception.colour import Palette, WhiteBalance, is_all_pale, stands_out
from companion.perception.detection import Detection
from companion.perception.duplicates import distinct
from companion.perception.faces import FaceReader
from companion.perception.networks import FaceReading, Networks
from companion.perception.overview import look_over
from companion.perception.recogniser import Recogniser
from companion.perception.view import View
from companion.rules.box import Box, Paint
from companion.rules.houses import judge


def true_markers(stage, only=None):
    markers = {}
    for name, pose in stage.poses.items():
        for marker, centre in SHEETS[name].markers.items():
            corners = (
                np.pad(CORNERS * SHEETS[name].marker_size + centre, ((0, 0), (0, 1))) @ pose[:3, :3].T + pose[:3, 3]
            )
            markers[marker] = stage.viewpoint.project(corners) + stage.rng.normal(0, 0.3, (4, 2))
    return {marker: corners for marker, corners in markers.items() if only is None or marker in only}


@pytest.mark.parametrize(
    ("elevation", "roll", "focal"), [(45, 0, 0.77), (55, 8, 0.41), (50, 180, 0.77), (35, -90, 1.1)]
)
def test_the_camera_is_found_from_the_markers(elevation, roll, focal):
    stage = Stage(1, sheets=False)
    stage.viewpoint = replace(stage.viewpoint, elevation_deg=elevation, roll_deg=roll, focal_px=focal * 1536)
    camera = survey(true_markers(stage), (1536, 864)).camera
    assert np.degrees(camera.pitch) == pytest.approx(elevation, abs=1.5)
    assert camera.focal == pytest.approx(focal * 1536, rel=0.05)
    assert camera.height == pytest.approx(stage.viewpoint.pose()[2, 3], rel=0.05)


@pytest.mark.parametrize("barrel", [0, 0.04, 0.1])
def test_a_wide_lens_bends_no_sheet_out_of_place(barrel):
    stage, centre = Stage(1, plots=7, sheets=False), np.array([768, 432])

    def bent(pixels):
        return centre + (pixels - centre) * (1 - barrel * ((pixels - centre) ** 2).sum(1)[:, None] / (centre @ centre))

    found = survey({marker: bent(corners) for marker, corners in true_markers(stage).items()}, (1536, 864))
    assert found.camera.distortion == pytest.approx(barrel, rel=0.2)
    for name, pose in stage.poses.items():
        roof = found.sheets[name].to_table([(0, 0)]) + (0, 0, 100)
        pixel = bent(stage.viewpoint.project([pose[:3, 3] + (0, 0, 100)]))
        assert found.camera.project(roof) == pytest.approx(pixel, abs=2)
        assert found.camera.locate(pixel, 100) == pytest.approx(roof[:, :2], abs=3)


def test_a_sheet_is_found_from_one_marker_and_foreign_markers_are_no_sheet():
    stage = Stage(1, sheets=False)
    markers = true_markers(stage, only=(0, 1, 2, 3, 4, 5, 10, 14, 15))
    markers[16], markers[17] = markers[14] + (0, -150), markers[14] + (0, -90)
    found = survey(markers, (1536, 864))
    assert list(found.sheets) == ["meadow", "kobold", "1", "3"]
    assert found.outline("1").mean(axis=0) == pytest.approx(stage.viewpoint.project([[*stage.spot("1"), 0]])[0], abs=5)


@pytest.mark.parametrize(("degrees", "edge_on"), [(0, False), (180, False), (40, False), (90, True)])
def test_only_a_plot_seen_edge_on_cannot_be_read(degrees, edge_on):
    stage = Stage(1, sheets=False)
    stage.put_sheet("2", 0, 70, degrees)
    assert survey(true_markers(stage), (1536, 864)).sheets["2"].edge_on == edge_on


@pytest.mark.parametrize(
    ("rgb", "colour"),
    [
        ((200, 30, 40), "red"),
        ((235, 120, 30), "orange"),
        ((120, 60, 15), "orange"),
        ((240, 210, 50), "yellow"),
        ((110, 50, 160), "purple"),
        ((20, 35, 110), "blue"),
        ((40, 150, 70), "other"),
        ((220, 185, 140), "other"),
        ((128, 128, 128), "other"),
    ],
)
def test_colour_names(rgb, colour):
    assert Palette.of(()).name(rgb)[0] == colour


def test_a_colour_between_two_is_not_clear_until_it_is_taught():
    between = (230, 75, 40)
    assert not Palette.of(()).name(between)[1] and Palette.of(()).name_dot(between) == "unsure"
    assert Palette.of([Paint("orange", between), Paint("red", (190, 20, 50))]).name(between) == ("orange", True)


@pytest.mark.parametrize(
    ("rgb", "top"),
    [
        ((167, 128, 170), "purple"),
        ((238, 242, 241), "white"),
        ((228, 230, 235), "white"),
        ((235, 215, 185), "unsure"),
        ((209, 211, 241), "unsure"),
    ],
)
def test_a_dot_paled_by_glare(rgb, top):
    assert Palette.of(()).name_dot(rgb) == top


@pytest.mark.parametrize("glare", [0.1, 0.3, 0.5])
@pytest.mark.parametrize(
    ("colour", "paint"),
    [("red", (200, 35, 40)), ("orange", (230, 110, 40)), ("yellow", (225, 195, 40)), ("white", (245, 245, 245))],
)
def test_a_dot_on_a_wooden_die_keeps_its_name_under_a_window_s_glare(colour, paint, glare):
    top = np.full((40, 40, 3), (225, 200, 160), np.uint8)
    cv2.ellipse(top, (20, 20), (9, 6), 0, 0, 360, paint, -1)
    top = np.uint8(255 * (0.55 * (top / 255) ** 2.2 + 0.55 * glare) ** (1 / 2.2))
    stones = [(200, 35, 40), (230, 110, 40), (225, 195, 40)] * 10
    painted = stands_out(top, (20, 20), 15)
    assert painted == (colour != "white")
    assert Palette.of(()).adapted(stones).name_dot(tuple(top[20, 20].tolist()), painted) == colour


def test_white_balance_does_not_burn_out_a_seam():
    stones = np.full((40, 40, 3), (20, 200, 240), np.uint8)
    stones[20] = (20, 185, 222)
    balanced = WhiteBalance(np.zeros((1, 2)), np.array([[180.0, 180, 180]])).balanced(stones, (0, 0))
    assert balanced[10, 0, 2] - balanced[20, 0, 2] > 10


def detection(box, score, kind):
    return Detection(box, score, np.eye(7)[kind], np.full((6, 6), 0.4, np.float32))


@pytest.mark.parametrize(
    ("first", "second", "count"),
    [
        pytest.param(
            detection((0, 0, 50, 62), 0.9, 6), detection((0, 20, 50, 90), 0.6, 6), 1, id="a die and its shadow"
        ),
        pytest.param(detection((0, 0, 50, 62), 0.9, 0), detection((0, 26, 50, 88), 0.6, 0), 2, id="stacked cubes"),
        pytest.param(
            detection((0, 0, 50, 100), 0.9, 1), detection((1, 1, 50, 62), 0.6, 0), 1, id="the upper half of a brick"
        ),
    ],
)
def test_one_thing_is_reported_once(first, second, count):
    assert len(distinct([first, second])) == count


def test_a_stone_behind_a_waiting_roof_does_not_stand_on_it():
    still = random_still(1022)
    house = look_over(Recogniser(Networks(), still.box), still.picture).house("6")
    assert [(stone.piece.shape, stone.piece.y) for stone in house if stone.aside] == [("triangle", 0)]
    assert judge(still.box.card(still.truth["cards_by_plot"]["6"]), house).verdict == "unfinished"


def test_the_printed_animals_are_neither_dice_nor_stones():
    picture = shared_renderer().render(Stage(4, "window", "white", plots=7).scene()).picture
    assert look_over(Recogniser(Networks(threads=1), Box()), picture).detections == []


@pytest.mark.parametrize(
    ("dot", "centre", "pale"),
    [
        pytest.param((250, 250, 250), (20, 20), True, id="white"),
        pytest.param((185, 185, 185), (20, 20), False, id="blue under glare"),
        pytest.param((240, 226, 224), (20, 20), False, id="blue under the strongest glare"),
        pytest.param((224, 224, 224), (20, 20), True, id="a greyer white than the die's"),
        pytest.param((30, 30, 220), (35, 20), False, id="the edge of a cocked die"),
    ],
)
def test_a_white_top_is_pale_throughout(dot, centre, pale):
    top = cv2.circle(np.full((40, 40, 3), 240, np.uint8), centre, 9, dot, -1)
    assert is_all_pale(top, (20, 20), 14, np.full(3, 240.0)) == pale


def test_a_thing_of_unknown_size_with_a_plain_top_is_not_read_as_a_die():
    picture = np.full((120, 120, 3), 200, np.uint8)
    picture[40:80, 40:80] = (170, 80, 20)
    thing = Detection((40, 40, 80, 80), 0.86, np.eye(7)[-1], np.ones((6, 6), np.float32))
    probs = dict.fromkeys(READER_CLASSES, 0.0) | {"plain": 0.67, "dot": 0.22}
    face = FaceReading(probs, (60, 60), np.zeros(1))
    die = FaceReader(Networks(), Box()).read_die(picture, thing, View.of(picture, {}, None), face, Palette.of(()))
    assert die.top == "unsure"
