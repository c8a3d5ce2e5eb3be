"""The simulator's bare table is the material of other tests, so it must be what it says."""

from itertools import combinations

import cv2
import numpy as np
import pytest

from companion.lab.simulator.bare_film import BareFilm
from companion.lab.simulator.bare_stage import BareStage
from companion.lab.simulator.fixtures import HUT, SMALL_BOX, small_bare_table
from companion.lab.simulator.illustration import fantasy_side, illustrated_card, with_photos
from companion.lab.simulator.stage import LARGE_SIZE
from companion.lab.simulator.styles import HELD_OUT, STYLES, deck_style
from companion.storage.boxfile import default_box


@pytest.mark.parametrize("name", STYLES)
def test_a_deck_s_cards_differ_but_share_most_of_their_picture(name):
    style = deck_style(name)
    first, second = (cv2.imdecode(np.frombuffer(c.photo, np.uint8), 1) for c in with_photos(SMALL_BOX, style).cards[:2])
    assert 0.01 < (cv2.absdiff(first, second).max(axis=2) > 30).mean() < 0.3
    assert np.array_equal(illustrated_card(HUT, style), illustrated_card(HUT, style))
    assert not np.array_equal(illustrated_card(HUT, style), fantasy_side(HUT, style))


def test_no_seed_gives_the_style_that_is_held_out():
    assert all(deck_style(seed).scenery != STYLES[HELD_OUT].scenery for seed in range(20))


@pytest.mark.parametrize("children", [2, 3, 4, 5, 6])
def test_all_cards_find_room_in_the_picture(children):
    stage = BareStage(children, children=children, size=LARGE_SIZE)
    plots = [stage.lay_at(card, stage.next_place(n % children)) for n, card in enumerate(default_box().cards)]
    assert all((stage.foot_px(plot) > 0).all() and (stage.foot_px(plot) < LARGE_SIZE).all() for plot in plots)
    sites = [stage.site_of(str(place)) for place in (*plots, "kobold")]
    assert min(np.linalg.norm(one - other) for one, other in combinations(sites, 2)) > 3 * stage.stones.cube_mm


def test_a_house_is_filmed_beside_its_card_with_nothing_printed():
    frames = []
    film = BareFilm(stage := small_bare_table(1), frames.append)
    plot = film.lay_card(HUT, then_wait=0.1)
    before = frames[-1].picture
    film.build(plot, "red", HUT.stones[0], then_wait=0.1)
    x, y = stage.foot_px(plot).astype(int)
    assert cv2.absdiff(before, frames[-1].picture)[y - 10, x].max() > 30
    assert np.linalg.norm(stage.things["card hut"][0].pose[:2, 3] - stage.site_of(str(plot))) < 100
    assert HUT not in stage.pile and not any(key.startswith("sheet") for key in stage.things)
