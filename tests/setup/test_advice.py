from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import pytest

from companion.geometry.pose import CORNERS, CameraPose, Sheet
from companion.setup.advice import advise
from companion.setup.kit.raster import sheet_picture

CAMERA = CameraPose((1920, 1080), 1480, np.radians(50), 0, 600)
LAYOUT = {"meadow": (0, 400), "kobold": (-260, 560), "1": (0, 600), "2": (160, 600), "3": (260, 450), "4": (-260, 400)}
printed = cache(sheet_picture)


def table(camera=CAMERA, moved=None, turned=(), without=()):
    picture = np.full((*camera.size[::-1], 3), (90, 130, 170), np.uint8)
    for name, place in (LAYOUT | (moved or {})).items():
        if name not in without:
            sheet = Sheet(name, complex(*place), complex(*place) / abs(complex(*place)) if name in turned else 1)
            paper = (printed(name, 2.5) * 0.75 + 30).astype(np.uint8)
            height, width = paper.shape[:2]
            warp = cv2.getPerspectiveTransform(
                np.float32([(0, 0), (width, 0), (width, height), (0, height)]),
                np.float32(camera.project(sheet.to_table(CORNERS * sheet.layout.size))),
            )
            cv2.warpPerspective(paper, warp, camera.size, picture, borderMode=cv2.BORDER_TRANSPARENT)
    return picture


def lit(x0, x1, gain, veil=0):
    picture = table()
    picture[:, x0:x1] = (picture[:, x0:x1] * float(gain) + veil).clip(0, 255)
    return picture


def grainy():
    picture = table()
    return (picture + np.random.default_rng(1).normal(0, 13, (*picture.shape[:2], 1))).clip(0, 255).astype(np.uint8)


def shifted(by):
    return {name: (x, y + by) for name, (x, y) in LAYOUT.items()}


def test_a_good_table_is_all_green_and_its_sheets_are_named():
    advice = advise(table())
    assert [line.text("en") for line in advice if not line.ok] == []
    assert {sheet for line in advice for sheet in line.sheets} == set(LAYOUT)
    plots = next(line for line in advice if line.topic == "plots")
    assert plots.text("en") == "Plots 1, 2, 3 and 4 are in view."
    assert plots.text("de") == "Die Bauplätze 1, 2, 3 und 4 sind zu sehen."


FAULTS = {
    "The meadow is not in view. Lay it": lambda: table(without=["meadow"]),
    "The Kobold sheet is not in view. Lay it": lambda: table(without=["kobold"]),
    "No plot is in view. Lay out two": lambda: table(without=["1", "2", "3", "4"]),
    "The camera is too close": lambda: table(replace(CAMERA, height=330), shifted(-200)),
    "Plots 2, 3 and 4 are not in view": lambda: table(without=["2", "3", "4"]),
    "Too few stones are in view": lambda: table(without=LAYOUT)[:90, :160],
    "Plot 3 is seen edge-on": lambda: table(turned=["3"]),
    "Plot 3 is cut off at the side": lambda: table(moved={"3": (460, 450)}),
    "The meadow is cut off at the bottom": lambda: table(moved={"meadow": (0, 250)}),
    "Plot 2 is too near the edge": lambda: table(moved={"2": (100, 920)}),
    "The camera looks down too steeply": lambda: table(replace(CAMERA, pitch=1.4, height=800), shifted(-370)),
    "The camera's view is too flat": lambda: table(replace(CAMERA, pitch=0.52, height=400), shifted(130)),
    "The picture is crooked": lambda: table(replace(CAMERA, roll=0.45)),
    "The meadow, the Kobold sheet, plots 1, 2, 3 and 4 are so far away": lambda: table(
        replace(CAMERA, height=1150), shifted(450)
    ),
    "It is too dark": lambda: lit(0, 1920, 0.3),
    "It is too dark. Switch": grainy,
    "The Kobold sheet and plot 4 are in deep shade": lambda: lit(0, 680, 0.3),
    "The Kobold sheet and plot 4 are washed out": lambda: lit(0, 680, 0.6, 110),
    "The meadow, the Kobold sheet, plots 1, 2, 3 and 4 are washed out": lambda: lit(0, 1920, 1.5),
    "The picture is out of focus": lambda: cv2.GaussianBlur(table(), (0, 0), 2.4),
}


@pytest.mark.parametrize("expected", FAULTS)
@pytest.mark.slow
def test_one_fault_gives_one_piece_of_advice(expected):
    faults = [line for line in advise(FAULTS[expected]()) if not line.ok]
    assert [line.text("en")[: len(expected)] for line in faults] == [expected]
    assert faults[0].text("de") != faults[0].text("en")


HIDDEN_MEADOW = {
    "Plot 3 is cut off": lambda: table(moved={"3": (460, 450)}, without=["meadow"]),
    "The picture is crooked": lambda: table(replace(CAMERA, roll=0.45), without=["meadow"]),
    "are so far away": lambda: table(replace(CAMERA, height=1150), shifted(450), without=["meadow"]),
    "are washed out": lambda: (table(without=["meadow"]) * 1.5).clip(0, 255).astype(np.uint8),
}


@pytest.mark.parametrize("cause", HIDDEN_MEADOW)
@pytest.mark.slow
def test_what_may_hide_a_sheet_is_told_before_the_advice_to_take_them_away(cause):
    first = next(line.text("en") for line in advise(HIDDEN_MEADOW[cause]()) if not line.ok)
    assert cause in first and "take all the sheets away" not in first


@pytest.mark.parametrize("size", [(1, 1), (1, 5000), (90, 160)])
def test_a_black_picture_of_any_size_asks_for_stones_and_light(size):
    advice = advise(np.zeros((*size, 3), np.uint8))
    assert [(line.topic, line.ok) for line in advice] == [("light", False), ("stones", False)]
