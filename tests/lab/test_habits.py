"""Each habit shows in a simulated game, and its truth stays lawful. The games are rehearsed, with no pictures."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
import pytest

from companion.lab.scoring import score
from companion.lab.simulator.bare_film import LAID_OUT, Rehearsal
from companion.lab.simulator.bare_game import laid_table, play, truth_of
from companion.lab.simulator.bare_players import BareGame
from companion.lab.simulator.plan import HABITS, TABLES, plan_game
from companion.layout import KOBOLD, MEADOW

SEED, TOWER = 4, 5


@dataclass
class Watched:
    """`moments` has for each frame whose arm acts, and how many things lie in each place."""

    game: BareGame
    truth: dict
    moments: list[tuple[int, Counter]]
    dice_spots: list[tuple[int, np.ndarray]]

    def events(self, kind):
        return [event for event in self.truth["events"] if event["event"] == kind]

    def most(self, place):
        return max(places[place] for _, places in self.moments)


@cache
def watched(*habits, game=1, side="exact"):
    plan = replace(plan_game(SEED, habits, 3, TOWER), game=game, side=side, grain=False, sun=False)
    stage, moments, dice_spots = laid_table(plan), [], []

    def watch(frame):
        places = Counter(body.label.place for body, *_ in stage.things.values() if body.label)
        if moments and places["dice"] > moments[-1][1]["dice"]:
            dice_spots.append((film.child, stage.spot(MEADOW)))
        moments.append((film.child, places))

    film = Rehearsal(stage, watch)
    played = play(plan, film)
    return Watched(played, truth_of(plan, played), moments, dice_spots)


@pytest.mark.parametrize(
    ("habits", "game", "side"), [((), 1, "exact"), (HABITS, 1, "exact"), (HABITS, 1, "free"), (HABITS, 2, "exact")]
)
def test_the_truth_is_a_lawful_game(habits, game, side):
    seen = watched(*habits, game=game, side=side)
    *events, end = seen.truth["events"]
    height = owed = topples = 0
    for event in events:
        assert event["from"] <= event["t"] <= end["t"]
        if event["event"] == "roll":
            assert owed == 0
            dice = event["dice"]
            owed = dice.count("blue") if game == 1 else sum(int(top) for top in dice if top.isdigit())
            topples = dice.count("kobold")
        height, owed = height + (event["event"] == "tower"), owed - (event["event"] == "tower")
        topples += (event["event"] == "symbol") - (event["event"] == "house_toppled")
        assert owed >= 0 and topples >= 0 and event.get("height", height) == height
    last = seen.moments[-1][1]
    assert last[KOBOLD] == height and last.total() - last["dice"] == 40 + TOWER
    assert end["winner"] == ("kobold" if height == TOWER else "dwarves")
    assert end["winner"] == "kobold" or last["supply"] + last[LAID_OUT] == TOWER - height
    assert score([], seen.truth).expected["roll"] == len(seen.events("roll"))


def test_with_no_habit_none_shows():
    seen = watched()
    assert not seen.game.antics and not seen.most(LAID_OUT) and not seen.events("house_fell")
    assert seen.events("symbol") and not any(event.get("optional") for event in seen.events("symbol"))
    assert not {"lid", "cup", "car"} & seen.game.stage.things.keys()


def test_every_throw_is_a_roll_or_a_second_throw():
    seen = watched()
    assert len(seen.dice_spots) == len(seen.events("roll")) + seen.truth["second_throws"]


def test_throws_land_before_the_thrower_and_a_die_falls_off():
    seen = watched("throws")
    seats = seen.game.stage.seats(3)
    assert np.median([np.linalg.norm(spot - seats[child]) for child, spot in seen.dice_spots]) < 380
    assert "2" * 20 + "3" in "".join(str(places["dice"]) for _, places in seen.moments)


def test_handfuls_lie_on_the_table_before_they_are_built():
    assert watched("handfuls").most(LAID_OUT) == 3


def test_a_house_that_falls_is_an_optional_event_and_is_set_up_again():
    seen = watched("crashes")
    fall = seen.events("house_fell")[0]
    assert fall["optional"] and fall["box"]
    assert seen.moments[round(fall["from"] * 10)][1] == seen.moments[round(fall["t"] * 10)][1]


def test_a_stone_is_built_after_the_next_roll_only_in_a_hurry():
    def built_late(seen):
        throwers = {round(roll["t"] * 10): roll["player"] - 1 for roll in seen.events("roll")}
        thrower, late = None, 0
        for frame, ((_, before), (child, now)) in enumerate(zip(seen.moments, seen.moments[1:], strict=False)):
            thrower = throwers.get(frame, thrower)
            late += child != thrower and any(place.isdigit() for place in now - before)
        return late

    assert built_late(watched("hurry")) > built_late(watched()) == 0


def test_a_peek_never_shows_the_stone_so_its_symbol_is_optional():
    seen = watched("peeks")
    assert seen.events("symbol") and all(event["optional"] for event in seen.events("symbol"))
    assert seen.most(MEADOW) == 0 < watched().most(MEADOW)


def test_the_tower_stands_just_behind_the_heap_in_the_middle():
    stage = laid_table(plan_game(SEED, ["middle"]))
    stones = [stage.things[key][0] for key in stage.on("supply")]
    x, y = np.transpose([stone.pose[:2, 3] for stone in stones if stone.label.colour != "blue"])
    assert np.abs(x).max() < 130 and 0 < stage.site_of(KOBOLD)[1] - y.max() < 100


def test_clutter_stands_about_and_the_car_is_played_with():
    game = watched("clutter").game
    assert {"lid", "cup", "car"} <= game.stage.things.keys() and game.antics["car"]


def test_another_box_and_a_webcam():
    usual, other = laid_table(plan_game(SEED, [])), laid_table(plan_game(SEED, ["other-box", "webcam"]))
    usual_brick, brick = (np.ptp(stage.stones.stone("brick", "red").corners(), axis=0) for stage in (usual, other))
    assert brick[1] / brick[0] < 0.9 * usual_brick[1] / usual_brick[0]
    assert other.dice != usual.dice and other.stones.sizes != usual.stones.sizes
    assert other.viewpoint.size == (1920, 1080)


def test_habits_change_neither_the_dice_nor_the_room():
    calm, wild = ([roll["dice"] for roll in watched(*habits).events("roll")][:5] for habits in ((), ("crashes",)))
    assert calm == wild
    own, named = plan_game(7), plan_game(7, ["peeks", "throws"])
    assert named == replace(own, habits=("throws", "peeks"), name="bare-7-throws+peeks")


def test_seeds_choose_every_kind_of_game():
    plans = [plan_game(seed) for seed in range(1, 41)]
    assert {plan.surface for plan in plans[:6]} == set(TABLES)
    assert {habit for plan in plans for habit in plan.habits} == set(HABITS)
    assert {plan.players for plan in plans} == {2, 3, 4, 5, 6} and all(plan.players > plan.game for plan in plans)
