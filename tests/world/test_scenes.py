"""What children do, filmed by the simulator and played through the real model, from pixels to speech."""

from dataclasses import replace

import numpy as np
import pytest

from companion.app.loop import GameLoop
from companion.audio.silent_speaker import SilentSpeaker
from companion.lab.simulator import meshes
from companion.lab.simulator.children import Child, seat_at
from companion.lab.simulator.fixtures import BRICK, CHIMNEY, GATE, HUT, MUSHROOM, ROOF, SMALL_BOX
from companion.lab.simulator.scene import Body, Material, shift, stretch, turn
from companion.rules.box import Card, Piece
from companion.rules.facts import Seated
from companion.storage.journal import Journal, read_journal
from tests.released.picture_cards import released_card
from tests.world.family import NETWORKS, Family


def test_the_same_roll_twice_is_two_rolls_and_a_second_throw_at_once_amends():
    family = Family()
    family.roll("red", "yellow", "purple", then_wait=3.3)
    family.roll("red", "yellow", "purple", then_wait=0.5)
    family.roll("orange", "orange", "white", by=2)
    assert family.news() == [
        "roll 1 purple red yellow",
        "roll 2 purple red yellow",
        "roll 2 orange orange white (amended)",
    ]


def test_a_roll_before_the_voice_has_finished_is_answered_at_once():
    family = Family(side="free")
    family.roll("red", "red", "purple", then_wait=0.5)
    assert family.news() == ["roll 1 purple red red"]
    assert family.sounds[-1] == "roll"


def test_dice_nudged_slid_aside_or_handed_on_are_no_roll():
    family = Family()
    dice = family.rolls("red", "blue", "white")
    family.shove(dice[:1], shift(6, 4))
    family.shove(dice, shift(-35, 10))
    family.shove(dice, shift(-500, 330))
    assert family.news() == []


def test_dice_thrown_one_after_another_are_one_roll():
    family = Family()
    old = family.rolls("red", "red", "red")
    family.child = 1
    for die, top in zip(old, ("purple", "yellow", "blue"), strict=True):
        family.pick_up_dice([die])
        family.throw(top, then_wait=0.8)
    assert family.news() == ["roll 2 blue purple yellow"]


def test_a_die_off_the_meadow_counts():
    family = Family()
    family.throw("red", "yellow", "blue", landed=lambda keys: family.stage.move(keys[0], shift(175, 30)))
    assert family.news() == ["roll 1 blue red yellow"]


def test_a_missing_die_is_asked_for():
    family = Family()
    family.throw("red", "yellow", then_wait=8)
    assert family.news() == ["notice die_missing"]
    assert "cannot see all the dice" in family.heard
    family.throw("purple")
    assert family.news() == ["roll 1 purple red yellow"]


def test_a_cocked_die_is_thrown_again():
    family = Family()

    def cock(keys):
        (die,) = family.stage.things[keys[0]]
        centre = shift(*die.pose[:3, 3])
        family.stage.things[keys[0]] = [die.moved(centre @ turn("y", 38) @ np.linalg.inv(centre)).resting()]

    dice = family.throw("red", "yellow", "purple", landed=cock, then_wait=3)
    assert family.news() == ["notice die_unclear"]
    family.pick_up_dice(dice[:1])
    family.throw("orange")
    assert family.news() == ["roll 1 orange purple yellow"]


def test_dice_hidden_by_an_arm_are_not_rolled_again():
    family = Family()
    dice = family.rolls("red", "yellow", "purple")
    family.resting_arm = family.arm_at(family.stage.things[dice[0]][0].pose[:2, 3], height=35)
    family.wait(6)
    family.resting_arm = []
    family.wait(3)
    assert family.news() == []


def test_a_box_with_a_lost_die_plays_on():
    family = Family()
    for _ in range(2):
        family.roll("red", "yellow", then_wait=13)
    family.news()
    family.roll("purple", "orange")
    assert family.news() == ["roll 1 orange purple"]


def test_the_kobold_is_asked_for_his_own_die():
    family = Family(players=3, game=2)
    family.rolls("red", "red", "red")
    family.rolls("red", "blue", "red")
    family.roll("red", "yellow", "white", then_wait=4)
    assert family.news() == []
    assert "Ida, roll the one with the spots" in family.heard
    family.roll("2")
    family.add_to_tower()
    family.add_to_tower()
    assert family.news() == ["roll 3 2", "tower 1", "tower 2"]


@pytest.mark.parametrize(
    ("dice", "colour", "piece", "advice"),
    [
        pytest.param(("red", "red", "red"), "yellow", ROOF, "Take a red stone instead", id="a colour not rolled"),
        pytest.param(("red", "blue", "blue"), "red", ROOF, "You have all your stones", id="one too many"),
        pytest.param(("red", "red", "red"), "red", Piece("cube", 0, 1, 1, 1), "Take a red roof instead", id="a shape"),
    ],
)
def test_a_slip_is_said_kindly_twice_at_most_and_play_goes_on(dice, colour, piece, advice):
    family = Family()
    family.rolls(*dice)
    family.build(1, "red", BRICK)
    family.build(1, colour, piece, then_wait=60)
    assert family.news() == ["slip 1"]
    assert advice in family.heard and family.heard.count(f"the {colour} ") == 2
    family.roll("purple", "purple", "purple")
    assert family.news()[0] == "roll 2 purple purple purple"


def test_a_cube_set_flush_on_one_of_its_colour_makes_no_brick():
    column = Card("column", (Piece("cube", 0, 0, 1, 1), Piece("cube", 0, 1, 1, 1)))
    family = Family(box=replace(SMALL_BOX, cards=(column, GATE, CHIMNEY, MUSHROOM)))
    stage = family.stage
    stage.stones = replace(stage.stones, bevel=0.002)
    family.rolls("red", "red", "yellow")
    for cube in column.stones:
        family.reach(stage.spot("1"), lambda cube=cube: stage.stack("1", "red", cube, crooked=0), 2)
    assert family.news() == ["house_complete 1"]


def test_the_right_stone_in_the_wrong_place_is_no_slip():
    family = Family()
    family.rolls("purple", "orange", "red")
    family.build(2, "purple", GATE.stones[0])
    family.build(2, "orange", Piece("cylinder", 0, 1, 1, 1), then_wait=10)
    assert family.news() == []
    assert "Mia, pick up the orange pillar. It goes next to the purple block." in family.heard


def test_a_roof_waits_beside_its_walls():
    family = Family()
    family.rolls("red", "yellow", "purple")
    roof = family.build(1, "yellow", replace(ROOF, x=1.2, y=0), back=-1.4)
    family.build(1, "red", BRICK)
    assert family.news() == []
    family.reach(
        family.stage.spot("1"), lambda: (family.stage.take(roof), family.stage.stack("1", "yellow", ROOF)), 1.5
    )
    assert family.news() == ["house_complete 1"]


def test_stones_given_away_or_built_late_are_no_slips():
    family = Family()
    family.rolls("red", "yellow", "orange")
    family.build(3, "orange", BRICK)
    family.rolls("purple", "purple", "purple")
    family.build(1, "red", BRICK)
    family.build(1, "yellow", ROOF)
    family.build(3, "purple", CHIMNEY.stones[1])
    assert family.news() == ["house_complete 1", "house_complete 3"]


def begun(**family):
    family = Family(**family)
    family.rolls("red", "red", "red")
    family.build(1, "red", BRICK)
    return family


def test_a_blue_stone_put_on_the_tower_unseen_may_still_topple():
    family = begun()
    family.rolls("purple", "purple", "purple")
    family.rolls("blue", "yellow", "yellow")
    family.add_to_tower()
    family.put_back(*family.stage.on("1"))
    assert family.news() == ["tower 1", "house_toppled 1"]


def test_a_victim_that_is_not_cleared_holds_nobody_up():
    family = begun()
    family.rolls("purple", "purple", "purple")
    family.rolls("blue", "yellow", "yellow")
    family.show_blue(symbol=True)
    family.add_to_tower(then_wait=50)
    assert family.news() == ["symbol", "tower 1"]
    assert "blows the hedgehog house over" in family.heard and family.heard.endswith("Then Ben may roll.")
    family.rolls("orange", "orange", "orange")


def test_a_house_that_is_taken_down_has_not_fallen_and_costs_nothing():
    family = begun()
    family.build(1, "red", ROOF)
    family.put_back(*family.stage.on("1"), then_wait=8)
    assert family.news() == ["house_complete 1"]
    family.build(1, "red", BRICK)
    family.build(1, "red", ROOF)
    assert family.news() == [] and family.state.house(1).finished


def test_a_tower_that_falls_keeps_its_height():
    family = Family(players=3, game=2)
    family.rolls("3")
    for _ in range(3):
        family.add_to_tower()
    family.put_back(*family.stage.on("kobold"))
    for _ in range(3):
        family.add_to_tower()
    assert family.news() == ["tower 1", "tower 2", "tower 3", "notice tower_fell"]


def test_a_box_with_a_lost_blue_stone_still_ends():
    family = Family(players=3, game=2, blue=2, box=replace(SMALL_BOX, blue_stones=3))
    family.rolls("3")
    family.add_to_tower()
    family.add_to_tower(then_wait=5)
    assert family.news()[-1] == "game_over kobold"


def test_a_guest_joins_and_leaves():
    family = Family(side="free")
    family.children.append(Child.random(family.rng, seat_at(-50)))
    family.rolls("red", "red", "red")
    family.table.game.apply(family.t, Seated(3, True))
    family.rolls("yellow", "red", "red")
    family.roll("purple", "red", "red", then_wait=3.3)
    family.table.game.apply(family.t, Seated(3, False))
    for top in ("orange", "white", "yellow"):
        family.roll(top, "red", "red", then_wait=3.3)
    assert [news.split()[1] for news in family.news()] == ["3", "1", "2", "1"]


def test_a_skipped_child_is_noticed_by_who_builds():
    family = Family()
    family.rolls("orange", "blue", "blue")
    family.build(3, "orange", BRICK)
    family.rolls("red", "blue", "blue")
    family.build(1, "red", BRICK)
    family.roll("purple", "purple", "purple")
    assert family.news() == ["roll 2 purple purple purple"]


def rest_an_arm_on_the_house(family):
    family.resting_arm = family.arm_at(family.stage.spot("1", 0, 0), height=50)
    family.wait(12)
    family.resting_arm = []


def move_the_plot(family):
    family.reach(family.stage.spot("1"), lambda: family.stage.put_sheet("1", -60, 250, 12))


def bring_a_toy(family):
    toy = Body(
        meshes.ball(), Material((0.2, 0.7, 0.2)), shift(*family.stage.spot("2", 0, 15), 18) @ stretch(45, 36, 36)
    )
    family.reach(family.stage.spot("2"), lambda: family.stage.things.update(toy=[toy]))


def knock_the_camera(family):
    family.stage.viewpoint = replace(family.stage.viewpoint, target=(25, 60, 0), roll_deg=3)


def switch_on_the_lamp(family):
    family.stage.light("warm lamp")


def switch_off_the_light(family):
    step = family.table.step
    family.table.step = lambda frame: step(replace(frame, picture=frame.picture // 16))
    family.wait(5)
    family.table.step = step


def pause_ten_minutes(family):
    family.wait(600, frames_a_second=1)


def unplug_the_camera(family):
    family.black_out(5)
    assert family.news() == ["notice camera_lost"]


@pytest.mark.parametrize(
    "upset",
    [
        rest_an_arm_on_the_house,
        move_the_plot,
        bring_a_toy,
        knock_the_camera,
        switch_on_the_lamp,
        switch_off_the_light,
        pause_ten_minutes,
        unplug_the_camera,
    ],
)
@pytest.mark.slow
def test_an_upset_loses_nothing(upset):
    family = begun()
    family.rolls("purple", "purple", "purple")
    family.rolls("blue", "yellow", "yellow")  # a topple is now possible, so a house that seems gone would show
    upset(family)
    family.wait(4)
    assert [news for news in family.news() if "camera" not in news] == []
    family.build(1, "yellow", ROOF)
    family.roll("orange", "white", "red")
    assert family.news() == ["house_complete 1", "roll 2 orange red white"]


def test_a_stuck_child_hears_of_a_stone_that_is_there():
    family = Family()
    family.roll("orange", "orange", "orange", then_wait=40)
    family.news()
    assert "Mia, take an orange brick. It is for the hedgehog house." in family.heard


def test_cards_are_dealt_and_an_unknown_one_is_learned():
    family = Family(dealt=False, box=replace(SMALL_BOX, cards=(HUT, CHIMNEY, MUSHROOM)))
    family.show(CHIMNEY, HUT)
    family.show(HUT)
    family.show(GATE, seconds=2)
    family.show(MUSHROOM)
    assert family.news() == ["card 1 1", "card 1 2", "card 2 3", "card 2 4"]
    assert [set(family.state.house(plot).card.stones) for plot in (1, 3)] == [set(CHIMNEY.stones), set(GATE.stones)]


def test_a_card_that_is_laid_down_together_with_a_die_is_read():
    family = Family(dealt=False)
    stage = family.stage
    (die,) = stage.throw(["red"])
    stage.move(die, shift(*stage.spot("meadow", 62, 0) - stage.things[die][0].pose[:2, 3]))
    stage.lay_cards([HUT])
    family.wait(1.5)
    assert [die.top for die in family.table.seen.dice] == ["red"]
    assert family.news() == ["card 1 1"]


def test_with_no_sheets_rolls_turns_and_the_tower_are_followed():
    family = Family(side="free", sheets=False)
    family.roll("red", "blue", "blue", then_wait=3.3)
    family.add_to_tower(3.5)  # until then it might only be shown
    family.add_to_tower()
    family.roll("white", "yellow", "purple")
    assert family.news() == ["roll 1 blue blue red", "tower 1", "tower 2", "roll 2 purple white yellow"]


def test_picture_cards_ask_before_undo_and_new_game():
    family = Family()
    family.rolls("red", "red", "red")
    family.pick_up_dice()
    for sign, rolls in (("undo", 1), ("no", 1), ("undo", 1), ("yes", 0)):
        family.show(sign)
        assert family.state.rolls == rolls
    family.show("pause")
    assert family.state.paused
    family.show(released_card("children_3"), released_card("free"))
    assert family.state.setup.players == 2
    family.show("yes")
    assert (family.state.setup.players, family.state.setup.side, family.state.paused) == (3, "free", False)


@pytest.mark.parametrize("tidied", [False, True])
def test_after_a_power_cut(tmp_path, tidied):
    journal = Journal(tmp_path / "journal.jsonl", print)
    family = begun(journal=journal)
    family.build(1, "red", ROOF)
    family.build(2, "red", GATE.stones[0])
    family.news()
    if tidied:
        family.stage.take(*family.stage.on("1"), *family.stage.on("2"), *family.stage.on("dice"))
    family.table = GameLoop(NETWORKS, SilentSpeaker(), family.lines.append, Journal(journal.path, print))
    family.table.t = family.t
    family.table.resume(read_journal(journal.path))
    family.wait(6)
    family.reach(family.stage.spot("meadow"), lambda: None, 6)  # a child is there to be told
    assert family.news() == []
    if tidied:
        assert "tidied up" in family.heard
        family.show(MUSHROOM)
        assert family.news() == ["card 1 1"]
        assert read_journal(journal.path).party.names == ("Mia", "Ben")
    else:
        assert "Ben" in family.heard and family.state.built.total() == 3
        family.roll("red", "white", "white")
        assert family.news() == ["roll 2 red white white"]
