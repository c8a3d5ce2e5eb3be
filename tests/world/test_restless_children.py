"""A family's table: children in view who never sit still, throw out of turn and build askew. From pixels to speech."""

from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import pytest

from companion.camera.ports import Frame
from companion.lab.simulator.fixtures import BRICK, CHIMNEY, GATE, HUT, ROOF
from companion.lab.simulator.layers import Shadow
from companion.lab.simulator.scene import shift
from companion.rules.box import Piece
from tests.world.family import Family


def test_a_turn_is_followed_while_everybody_fidgets():
    family = Family(restless=True)
    family.roll("red", "yellow", "blue", then_wait=2)
    family.show_blue(symbol=False)
    family.add_to_tower()
    family.rummage()
    family.build(1, "red", BRICK)
    family.wait_for_sight([family.build(1, "yellow", ROOF)])
    family.wait(1.5)
    assert family.news() == ["roll 1 blue red yellow", "tower 1", "house_complete 1"]


def test_something_that_keeps_moving_in_a_corner_holds_nothing_up():
    family = Family()
    step = family.table.step

    def with_a_dot(frame):
        picture = cv2.circle(frame.picture.copy(), (60 + round(30 * np.sin(9 * frame.t)), 60), 22, (40, 40, 220), -1)
        step(Frame(frame.t, picture))

    family.table.step = with_a_dot
    family.rolls("red", "yellow", "purple")
    family.build(1, "red", BRICK)
    family.build(1, "yellow", ROOF)
    assert family.news() == ["house_complete 1"]
    assert family.state.supply is not None


def shadow_falls_on_a_begun_house():
    family = Family()
    family.rolls("red", "yellow", "purple")
    family.build(1, "red", BRICK)
    step = family.table.step
    shade = np.zeros(family.stage.viewpoint.size[::-1], np.uint8)
    shade[250:, :700] = 255
    light = 1 - 0.4 / 255 * Shadow((0, 0), 0.012, (1, 1, 1)).cast_by(shade)[..., None]
    family.table.step = lambda frame: step(Frame(frame.t, (frame.picture * light).astype(np.uint8)))
    return family


def test_a_shadow_is_no_change():
    family = shadow_falls_on_a_begun_house()
    family.wait(0.2)
    assert family.table.observer.scan.changed.mean() < 0.002
    family.wait(3)
    assert family.news() == [] and len(family.state.house(1).stones) == 1


@pytest.mark.xfail(reason="the scout takes part of a large shadow for a sleeve", raises=AssertionError, strict=True)
def test_a_shadow_is_no_person():
    family = shadow_falls_on_a_begun_house()
    family.wait(3.2)
    assert not family.table.observer.scan.hidden.any()


def test_a_plot_that_was_never_seen_is_unknown_and_not_empty():
    family = Family(dealt=False)
    family.resting_arm = family.arm_at(family.stage.site_of("1"), height=40)
    family.table.observer = None
    family.wait(3)
    assert 1 not in family.table.seen.houses and 3 in family.table.seen.houses
    family.resting_arm = []
    family.wait(1.5)
    assert family.table.seen.houses[1].stones == ()


UNKNOWN_SEAT = pytest.mark.xfail(strict=True, reason="throws alone leave a seat open that a neighbour's arm has hidden")
WITH_OR_WITHOUT_BUILDING = pytest.mark.parametrize("builds", [True, pytest.param(False, marks=UNKNOWN_SEAT)])


def after_four_turns(builds):
    family = Family(players=3, side="free", restless=True)
    for turn, colour in enumerate(("red", "yellow", "purple", "orange")):
        family.rolls(colour, "red", "red")
        if builds and turn < 2:
            family.wait_for_sight([family.build(2 * turn + 1, colour, BRICK)])
    family.news()
    return family


@WITH_OR_WITHOUT_BUILDING
def test_a_second_throw_is_no_roll_and_shifts_no_turn(builds):
    family = after_four_turns(builds)
    family.roll("orange", "orange", "white", by=1, then_wait=4)
    assert family.news() == [] and "Ben" in family.heard
    family.roll("red", "red", "white")
    assert family.news() == ["roll 2 red red white"]


@pytest.mark.slow
@WITH_OR_WITHOUT_BUILDING
def test_a_child_leaves_and_comes_back_with_no_phone(builds):
    family = after_four_turns(builds)
    family.away = {1}
    family.wait(4)
    family.news()
    family.roll("white", "red", "red", by=3, then_wait=4)
    assert family.news() == ["roll 3 red red white"] and "Ben" not in family.heard
    family.away = set()
    family.roll("yellow", "red", "red", by=1, then_wait=2.5)
    family.roll("purple", "red", "red", by=2)
    assert family.news() == ["roll 1 red red yellow", "roll 2 purple red red"]


def test_dice_count_far_from_the_meadow():
    family = Family()
    family.throw("red", "yellow", "blue", landed=lambda keys: [family.stage.move(k, shift(-250, 340)) for k in keys])
    assert family.news() == ["roll 1 blue red yellow"]


def test_a_knock_in_dim_light_makes_no_roll_of_the_lying_dice():
    family = Family()
    family.stage.light("dim")
    family.wait(3)
    family.rolls("white", "yellow", "purple")
    for target, roll in (((12, 52, 0), 1), ((-8, 38, 0), -2)):
        family.stage.viewpoint = replace(family.stage.viewpoint, target=target, roll_deg=roll)
        family.wait(4)
    assert family.news() == []
    family.roll("red", "red", "orange")
    assert family.news() == ["roll 2 orange red red"]


@pytest.mark.parametrize("degrees", [-60, -35, 45, 60])
@pytest.mark.slow
def test_a_house_askew_and_off_the_line_is_finished(degrees):
    family = Family()
    family.stage.set_site("2", degrees, 10, -14)
    family.rolls("purple", "orange", "red")
    for colour, piece in zip(("purple", "orange", "red"), GATE.stones, strict=True):
        assert family.news() == []
        family.build(2, colour, piece)
    assert family.news() == ["house_complete 2"]


def test_the_right_stones_stacked_another_way_askew_are_not_finished():
    family = Family()
    family.stage.set_site("2", 40)
    family.rolls("purple", "orange", "red")
    for colour, piece in (("purple", GATE.stones[0]), ("orange", Piece("cylinder", 0, 1, 1, 1))):
        family.build(2, colour, piece)
    family.build(2, "red", replace(ROOF, x=-0.5, y=2))
    assert family.news() == [] and family.state.house(2).judgement.verdict == "wrong"


def test_a_house_that_is_straightened_makes_no_event():
    family = Family()
    family.stage.set_site("1", 45, 8)
    family.stage.set_site("2", -40)
    family.rolls("red", "yellow", "purple")
    for plot, colour, piece in ((1, "red", BRICK), (1, "yellow", ROOF), (2, "purple", GATE.stones[0])):
        family.build(plot, colour, piece)
    assert family.news() == ["house_complete 1"]
    family.rolls("purple", "purple", "purple")
    family.rolls("blue", "yellow", "yellow")  # a topple is now possible
    family.straighten("1", 0, -12)
    family.straighten("2", 5, 15)
    assert family.news() == []
    assert [len(family.state.house(plot).stones) for plot in (1, 2)] == [2, 1]


def test_stones_built_beside_a_plot_are_seen_and_not_asked_for_again():
    family = Family()
    family.stage.set_site("1", 10, 0, 42)
    family.rolls("red", "yellow", "yellow")
    for colour, piece in zip(("red", "yellow"), HUT.stones, strict=True):
        family.build(1, colour, piece)
    assert family.news() == ["house_complete 1"] and family.state.turn.unused == ("yellow",)


def test_a_building_two_rows_deep_is_safe_with_its_seventh_stone():
    family = Family(side="free")
    family.stage.set_site("1", 25)
    cube, pillar = Piece("cube", 0, 0, 1, 1), Piece("cylinder", 1, 0, 1, 1)
    stones = [("red", BRICK, -1.1), ("purple", cube, 0), ("orange", pillar, 0), ("yellow", replace(BRICK, y=1), -1.1)]
    stones += [("purple", replace(BRICK, y=1), 0), ("red", replace(cube, y=2), 0), ("yellow", replace(cube, y=2), -1.1)]
    for index, (colour, piece, back) in enumerate(stones):
        if index % 3 == 0:
            family.roll("white", "white", "white", by=1, then_wait=3.3)
        assert "house_complete 1" not in family.news()
        family.build(1, colour, piece, 0.8, back)
        if index % 3 == 2:
            family.roll("red", "red", "red", by=2, then_wait=3.3)
    assert family.news() == ["house_complete 1"]


@cache
def deep_tower(plan):
    """The heap hides the eleventh stone, or it shows only against other blue ones."""
    family = Family(players=3, game=2, blue=12)
    family.tower_plan = plan
    family.stage.set_site("kobold", 30)
    for _ in range(2):
        family.roll("6", by=3, then_wait=3.3)
        for _ in range(6):
            family.add_to_tower(0.8)
        if not family.state.winner:
            family.roll("red", "red", "red", by=1, then_wait=3.3)
    return [news for news in family.news() if not news.startswith("roll")]


@pytest.mark.parametrize("plan", [(2, 2), (3, 2)])
@pytest.mark.slow
def test_a_deep_tower_is_counted_to_the_end(plan):
    assert deep_tower(plan)[-2:] == ["tower 12", "game_over kobold"]


@pytest.mark.xfail(reason="the last two are told late, and as one", raises=AssertionError, strict=True)
@pytest.mark.parametrize("plan", [(2, 2), (3, 2)])
@pytest.mark.slow
def test_each_stone_of_a_deep_tower_is_told(plan):
    assert deep_tower(plan) == [*(f"tower {height}" for height in range(1, 13)), "game_over kobold"]


def test_a_slip_right_after_a_reset_of_the_observer_is_seen():
    family = Family()
    family.rolls("red", "red", "red")
    family.build(1, "red", BRICK)
    family.table.observer = None
    family.wait(2)
    family.build(1, "yellow", ROOF)
    assert family.news() == ["slip 1"]


def test_stones_given_too_early_get_one_kind_word_and_are_no_slips():
    family = Family()
    for plot, colour in ((1, "red"), (4, "yellow")):
        family.rolls(colour, colour, colour)
        family.build(plot, colour, family.state.house(plot).card.stones[0])
    family.rolls("orange", "orange", "orange")
    family.build(3, "orange", CHIMNEY.stones[0], then_wait=4)
    family.build(3, "orange", CHIMNEY.stones[1], then_wait=4)
    assert [line["event"] for line in family.lines].count("gift_too_early") == 1
    assert family.news() == ["house_complete 3"]


def test_an_illustrated_card_at_a_child_s_place_is_no_stone_and_no_person():
    family = Family(side="free", sheets=False)
    before = family.state.supply
    family.reach((-60, 120), lambda: family.stage.lay_illustrated_card(GATE, -60, 120, 35), 3)
    assert family.news() == [] and family.state.supply == before
    assert not family.table.observer.hidden.any()
