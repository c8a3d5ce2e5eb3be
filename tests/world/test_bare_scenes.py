"""A table with the box alone, from pixels to speech."""

import json
from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.cli.main import main
from companion.lab.simulator.fixtures import BRICK, CHIMNEY, GATE, ROOF
from companion.lab.simulator.scene import shift
from companion.rules.box import Piece
from companion.rules.facts import Paused
from companion.setup.advice import advise
from companion.storage.boxfile import save_box
from tests.world.bare_family import BareFamily
from tests.world.family import NETWORKS


def test_cards_are_known_and_a_house_is_called_by_its_child_and_its_look():
    family = BareFamily()
    family.deal()
    assert [line["card"] for line in family.lines if line["event"] == "card"] == ["hut", "gate", "chimney", "mushroom"]
    family.rolls("red", "yellow", "white")
    family.build(1, "red", BRICK)
    family.build(1, "yellow", ROOF, 4)
    (done,) = [line for line in family.lines if line["event"] == "house_complete"]
    assert np.linalg.norm(done["at"] - family.stage.foot_px(1)) < 30
    assert family.news() == ["house_complete 1"]
    assert "Mia's house with the yellow roof" in family.heard
    assert not any(word in family.heard for word in ("sheet", "meadow", "hedgehog"))


def test_a_blue_stone_is_shown_anywhere_and_the_tower_is_where_it_is_taken():
    family = BareFamily()
    family.deal()
    family.rolls("blue", "blue", "red")
    family.show_blue(symbol=True, then_wait=3)
    family.add_to_tower()
    family.add_to_tower()
    assert family.news() == ["symbol", "tower 1", "tower 2"]


def test_with_nothing_taught_colours_are_still_checked():
    family = BareFamily(taught=False)
    family.deal()
    family.rolls("red", "red", "red")
    family.build(1, "red", BRICK)
    family.build(1, "yellow", ROOF)
    assert [news for news in family.news() if not news.startswith("notice")] == ["slip 1"]


def test_a_pause_ends_when_the_children_play_on_and_not_when_they_toy_with_the_dice():
    family = BareFamily()
    family.deal()
    family.table.game.apply(family.t, Paused(True))
    family.roll("purple", "purple", "orange", then_wait=3.3)
    family.roll("red", "yellow", "white", then_wait=2)
    assert family.state.paused and not family.state.rolls
    family.news()
    family.build(1, "red", BRICK)
    family.build(1, "yellow", ROOF)
    assert family.news() == ["roll 1 red white yellow", "house_complete 1"]


def test_a_toy_beside_a_house_is_no_stone():
    family = BareFamily()
    family.deal()
    family.rolls("red", "yellow", "purple")
    family.build(1, "red", BRICK)
    spot = family.stage.site_of("1") + (0, -75)
    family.reach(spot, lambda: family.stage.put_toy(spot), 4)
    family.build(1, "yellow", ROOF)
    assert family.news() == ["house_complete 1"]


def test_a_house_that_stands_side_on_is_finished_by_its_card():
    family = BareFamily()
    family.lay_card(CHIMNEY, 80)
    family.lay_card(GATE)
    family.rolls("orange", "purple", "red")
    family.build(1, "orange", BRICK)
    family.build(1, "purple", CHIMNEY.stones[1])
    assert family.news() == ["house_complete 1"]


def test_the_right_stones_in_the_wrong_order_finish_no_house():
    family = BareFamily()
    family.lay_card(CHIMNEY, 80)
    family.lay_card(GATE)
    family.rolls("orange", "purple", "red")
    family.build(1, "purple", Piece("cylinder", 0.5, 0, 1, 1))
    family.build(1, "orange", replace(BRICK, y=1), 3)
    assert not family.state.house(1).finished


@pytest.mark.parametrize(
    ("surface", "lamp", "purple"),
    [("oak", (1, 1, 1), None), ("walnut", (0.72, 0.9, 1), (0.55, 0.2, 0.45)), ("white", (1, 0.9, 0.8), None)],
)
@pytest.mark.slow
def test_dice_are_named_by_the_stones_with_no_paper_in_view(surface, lamp, purple):
    family = BareFamily(surface=surface, lamp=lamp, purple=purple)
    family.deal()
    family.rolls("white", "purple", "red")
    family.child = 1
    family.rolls("blue", "orange", "yellow")


def test_the_camera_finds_itself_and_keeps_the_game_through_a_knock():
    family = BareFamily()
    true, found = family.stage.viewpoint, family.table.observer.view.survey.camera
    assert np.degrees(found.pitch) == pytest.approx(true.elevation_deg, abs=4)
    family.deal()
    family.rolls("red", "yellow", "purple")
    family.build(1, "red", BRICK)
    family.stage.viewpoint = replace(true, target=(shift(14, 9) @ (*true.target, 1))[:3])
    family.wait(4)
    family.build(1, "yellow", ROOF)
    assert family.news() == ["house_complete 1"]


def test_one_picture_gives_advice_buildings_verdicts_and_the_tower(tmp_path, capsys):
    family = BareFamily()
    family.table.step = lambda frame: None
    assert [line["en"] for line in advise(family.picture, NETWORKS) if not line.ok] == []
    family.deal()
    family.build(1, "red", BRICK, 0)
    family.build(1, "yellow", ROOF, 0)
    family.build(3, "orange", BRICK, 0)
    for _ in range(3):
        family.add_to_tower(0.2)
    cv2.imwrite(str(tmp_path / "table.png"), family.picture)
    save_box(family.box, tmp_path / "box.json")
    assert main(["see", str(tmp_path / "table.png"), "--box", str(tmp_path / "box.json"), "--json"]) == 0
    seen = json.loads(capsys.readouterr().out)
    verdicts = {card["id"]: seen["plots"][str(card["plot"])]["verdict"] for card in seen["cards"]}
    assert verdicts == {"hut": "complete", "gate": "empty", "chimney": "unfinished", "mushroom": "empty"}
    assert seen["tower"] == 3
