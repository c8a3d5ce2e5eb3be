"""Tables, cards, lenses, grain and sun, in short scenes."""

import cv2
import numpy as np
import pytest

from companion.lab.simulator.bare_film import BareFilm
from companion.lab.simulator.bare_stage import LENSES, BareStage
from companion.lab.simulator.fixtures import HUT
from companion.storage.boxfile import default_box


def filmed(**options):
    stage, pictures = BareStage(1, surface="plain white", **options), []
    stage.resize((384, 216))
    return BareFilm(stage, lambda frame: pictures.append(frame.picture)), pictures


def test_a_pale_card_barely_differs_from_a_plain_white_table():
    def changed_px(pale):
        film, pictures = filmed(pale_cards=pale)
        film.wait(0.1)
        film.stage.lay_at(HUT, film.stage.next_place(0))
        film.wait(0.1)
        return (cv2.absdiff(*pictures).max(axis=2) > 15).sum()

    assert 0 < changed_px(True) < changed_px(False) / 2


def test_grain_is_new_in_every_frame():
    film, pictures = filmed()
    film.wait(0.1)
    film.add_grain(5)
    film.wait(0.2)
    clean, first, second = np.array(pictures, float)
    assert (first - clean).std() == pytest.approx(5, abs=0.5) and (second - first).std() > 5


def test_the_sun_lights_a_patch_and_goes():
    film, pictures = filmed()
    film.let_sun_in(at=(0, 90), seconds=3)
    film.wait(4)
    assert 0.02 < (cv2.subtract(pictures[15], pictures[0]).max(axis=2) > 15).mean() < 0.3
    assert np.array_equal(pictures[0], pictures[-1])


@pytest.mark.parametrize("lens", LENSES)
def test_the_supply_is_in_view_through_every_lens(lens):
    stage = BareStage(2, lens=lens)
    stage.spread_stones(default_box())
    corners = stage.viewpoint.project(np.vstack([stage.things[key][0].corners() for key in stage.on("supply")]))
    assert (corners > 0).all() and (corners < stage.viewpoint.size).all()
