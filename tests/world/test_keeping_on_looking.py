"""A miss heals at the next look, no single frame decides anything, and a start is only a stale belief."""

from dataclasses import replace
from functools import partial

import cv2
import numpy as np
import pytest

from companion.geometry.rects import meet
from companion.lab.simulator.fixtures import BRICK, CHIMNEY, GATE, HUT, ROOF
from companion.lab.simulator.scene import shift
from companion.layout import DICTIONARY, KOBOLD, SIGNS
from companion.perception.recogniser import Recogniser
from companion.perception.scouting import Scouting
from companion.rules.box import Piece
from companion.world.lying_card import LyingCard
from companion.world.scan import Scan
from tests.world.bare_family import BareFamily
from tests.world.family import NETWORKS


def finish_the_hut(family):
    family.rolls("red", "yellow", "white")
    family.build(1, "red", BRICK)
    family.build(1, "yellow", ROOF, 2)
    return family.news()


def test_pale_cards_and_dice_are_found_on_a_white_table():
    family = BareFamily(surface="plain white", pale_cards=True)
    family.deal()
    assert [line["card"] for line in family.lines if line["event"] == "card"] == ["hut", "gate", "chimney", "mushroom"]
    assert finish_the_hut(family) == ["house_complete 1"]


def test_what_the_first_looks_missed_is_found_though_nothing_changes(monkeypatch):
    family = BareFamily()
    family.deal()
    family.news()
    with monkeypatch.context() as patch:
        patch.setattr(NETWORKS, "detect", lambda *_: [])
        family.roll("red", "yellow", "white", then_wait=1)
        assert family.news() == []
    family.wait(2)
    assert family.news() == ["roll 1 red white yellow"]


def test_one_frame_makes_no_roll_and_takes_no_stone():
    family = BareFamily()
    family.deal()
    before = family.picture
    family.rolls("red", "yellow", "white")
    family.build(1, "red", BRICK)
    with_dice = family.picture
    family.pick_up_dice()
    family.wait(4)
    family.news()
    for flash in (before, with_dice):
        family.camera = lambda picture, flash=flash: flash
        family.wait(0.2)
        family.camera = None
        family.wait(4)
    assert family.news() == [] and len(family.state.house(1).stones) == 1


def test_a_tower_whose_first_row_is_begun_at_both_ends_is_one_tower():
    family = BareFamily()
    family.deal()
    family.rolls("blue", "blue", "blue")
    stage = family.stage
    for x in (0, 2, 1):
        family.take_stone("blue", "cube")
        family.reach(stage.site_of(KOBOLD), partial(stage.stack, KOBOLD, "blue", Piece("cube", x, 0, 1, 1), 3), 4)
    assert family.news() == ["tower 1", "tower 2", "tower 3"]


def test_houses_and_a_tower_that_were_built_during_a_restart_are_found():
    family = BareFamily()
    family.deal()
    family.rolls("red", "blue", "blue")
    family.build(1, "red", BRICK)
    with family.switched_off():
        family.add_to_tower()
        family.add_to_tower()
        family.child = 1
        family.roll("orange", "purple", "red")
        family.build(3, "orange", CHIMNEY.stones[0])
    assert [len(family.state.house(plot).stones) for plot in (1, 2, 3, 4)] == [1, 0, 1, 0]
    assert family.state.tower == 2
    family.build(3, "purple", CHIMNEY.stones[1], 2)
    assert [news for news in family.news() if not news.startswith(("roll", "tower"))] == ["house_complete 3"]


@pytest.mark.parametrize("first", ["red", "purple"], ids=["a lawful stone", "a slip"])
def test_a_stone_that_was_exchanged_during_a_restart_is_not_recalled(first):
    family = BareFamily()
    family.deal()
    family.rolls("red", "yellow", "orange")
    family.build(1, first, BRICK, 2)
    with family.switched_off():
        family.put_back(*family.stage.on("1"))
        family.build(1, "yellow", BRICK)
    assert [stone.colour for stone in family.state.house(1).stones] == ["yellow"]


def test_supply_that_lies_at_a_card_is_no_house_after_a_restart():
    family = BareFamily()
    family.deal()
    family.reach(family.stage.site_of("2"), lambda: family.stage.stack("2", "purple", BRICK), 2)
    family.rolls("red", "yellow", "white")
    family.build(1, "red", BRICK, 2)
    assert family.state.built.total() == 1
    with family.switched_off():
        pass
    assert family.state.built.total() == 1


def test_a_card_that_is_covered_during_a_restart_keeps_its_house():
    family = BareFamily()
    family.deal()
    family.rolls("red", "yellow", "white")
    family.build(1, "red", BRICK)
    with family.switched_off():
        family.stage.put_toy(family.stage.things["card hut"][0].pose[:2, 3])
    family.news()
    family.build(1, "yellow", ROOF, 2)
    assert family.news() == ["house_complete 1"]
    assert [site.fits for site in family.table.seen.sites.values()].count(("hut",)) == 1


def test_the_first_two_cards_are_two_though_one_large_card_would_cover_both():
    family = BareFamily(side="free", card_mm=(52, 76), pile=False)
    stage, first = family.stage, family.stage.next_place(0)
    second = replace(first, card=first.card @ shift(74, 0))
    family.reach(first.card[:2, 3], lambda: (stage.lay_at(HUT, first), stage.lay_at(GATE, second)), 3)
    assert sum(site.laid for site in family.table.seen.sites.values()) == 2


def test_a_roof_is_its_houses_though_the_tall_stone_beneath_it_is_read_short(monkeypatch):
    def short(stone):
        x0, y0, x1, y1 = stone.box
        misread = stone.colour == "purple" and meet(stone.box, house)
        return replace(stone, box=(x0, y0 + (y1 - y0) / 2.5, x1, y1)) if misread else stone

    family, examined = BareFamily(side="free"), Recogniser.examined
    family.lay_card(HUT, 15)
    family.rolls("red", "purple", "yellow")
    family.build(1, "red", Piece("brick", 0.5, 0, 1, 2))
    family.reach(family.stage.site_of("1"), lambda: family.stage.take("card hut"), 4)
    house = family.state.house(1).stones[0].box
    monkeypatch.setattr(Recogniser, "examined", lambda *look: list(map(short, examined(*look))))
    family.build(1, "purple", Piece("brick", 0.5, 2, 1, 2))
    family.build(1, "yellow", replace(ROOF, y=4), 3)
    assert [stone.colour for stone in family.state.house(1).stones] == ["red", "purple", "yellow"]


def test_a_card_whose_outline_has_gone_astray_is_not_found_a_second_time():
    family = BareFamily()
    family.deal()
    cards = family.table.observer._table.cards
    hut = next(card for card in cards.lying if card.fits == ("hut",))
    corners = hut.corners
    hut.corners = corners + 0.9 * min(corners[1] - corners[0], corners[2] - corners[1], key=np.linalg.norm)
    family.wait(6)
    assert [card for card in cards.lying if card.fits == ("hut",)] == [hut]
    assert abs(hut.corners.mean(axis=0) - corners.mean(axis=0)).max() < 10


@pytest.mark.parametrize("before", ["walnut", "checked cloth"], ids=["the box is tipped out", "another cloth as well"])
def test_a_cut_from_an_empty_table_to_a_laid_one_is_no_move(before):
    empty = BareFamily(surface=before)
    empty.stage.things.clear()
    empty.wait(0.1)
    family = BareFamily(camera=lambda picture: empty.picture)
    family.stage.throw(("blue", "red", "red"))
    family.camera = None
    family.wait(7)
    assert family.news() == []
    family.deal()
    assert finish_the_hut(family) == ["house_complete 1"]


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_a_picture_that_is_not_upright_is_turned(turns):
    family = BareFamily(camera=lambda picture: np.ascontiguousarray(np.rot90(picture, turns)))
    assert np.array_equal(family.table.picture, family.picture)
    family.lay_card(HUT)
    family.lay_card(GATE)
    assert finish_the_hut(family) == ["house_complete 1"]


@pytest.mark.parametrize("room", [BareFamily.add_grain, BareFamily.let_sun_in], ids=["grain", "sun"])
def test_grain_and_sun_lose_nothing(room):
    family = BareFamily()
    room(family)
    family.deal()
    assert finish_the_hut(family) == ["house_complete 1"]


def test_a_few_stones_give_no_pose_and_more_put_it_right():
    family = BareFamily()
    stones = family.stage.things.copy()
    family.stage.things = dict(list(stones.items())[:8])
    family.stage.viewpoint = replace(family.stage.viewpoint, elevation_deg=60)
    family.table.observer = None
    family.wait(3)
    assert np.degrees(family.table.observer.view.survey.camera.pitch) == pytest.approx(50), "as the guide asks"
    family.stage.things = stones
    family.wait(5)
    assert np.degrees(family.table.observer.view.survey.camera.pitch) == pytest.approx(60, abs=4)


@pytest.mark.parametrize(
    ("side_px", "dark", "pale", "frames", "paused"),
    [
        pytest.param(48, (20, 20, 20), (230, 230, 230), 20, True, id="a pause card"),
        pytest.param(48, (20, 20, 20), (230, 230, 230), 2, False, id="for a moment"),
        pytest.param(48, (30, 30, 170), (60, 220, 240), 20, False, id="a red and yellow pattern"),
        pytest.param(132, (20, 20, 20), (230, 230, 230), 20, False, id="far too large"),
    ],
)
def test_only_a_real_picture_card_pauses_the_game(side_px, dark, pale, frames, paused):
    dictionary = cv2.aruco.getPredefinedDictionary(getattr(cv2.aruco, DICTIONARY))
    marker = np.pad(cv2.aruco.generateImageMarker(dictionary, SIGNS["pause"], side_px), 10, constant_values=255)

    def with_marker(picture):
        picture = picture.copy()
        picture[300 : 300 + len(marker), 700 : 700 + len(marker)] = np.where(marker[..., None], pale, dark)
        return picture

    family = BareFamily()
    family.camera = with_marker
    family.wait(frames / 10)
    family.camera = None
    family.wait(1)
    assert family.state.paused == paused


def test_the_gaps_that_a_pattern_leaves_in_a_sleeve_are_hidden_too():
    rows, columns = np.mgrid[:180, :320]
    sleeve = (abs(rows - 90) < 12) & (columns < 200)
    person = np.float32(sleeve * np.where((rows // 5 + columns // 5) % 2, 0.9, 0.1))
    none = np.zeros_like(person)
    shows = Scouting(table=np.float32(~sleeve), person=person, card=none, die=none, stone=sleeve - person)
    picture = np.full((360, 640, 3), 128, np.uint8)
    scan = Scan(picture, 0, lambda *_: shows)
    scan.update(picture, 0)
    assert scan.hidden[82:98, :190].all() and not scan.hidden[:70].any()


def test_an_untaught_card_whose_outline_has_gone_astray_is_not_found_a_second_time():
    family = BareFamily(taught=False, pile=False)
    family.deal()
    cards = family.table.observer._table.cards
    first = next(card for card in cards.lying if card.drawn)
    found_again = LyingCard(
        first.corners + 9, family.t, family.t - 1, presence=1, believed_at=family.t, drawn=first.drawn
    )
    cards.cards.append(found_again)
    family.wait(2)
    assert len(cards.lying) == 4 and first in cards.lying
