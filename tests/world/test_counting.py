"""Stones are conserved: one that is missed is where its hand went, and one that nobody misses may be a misreading."""

from dataclasses import replace

import numpy as np
import pytest

from companion.geometry.rects import meet
from companion.lab.simulator.fixtures import BRICK
from companion.layout import KOBOLD
from companion.perception.classes import DETECTOR_CLASSES
from companion.perception.detection import Detection
from companion.perception.recogniser import Recogniser
from companion.rules.box import Piece
from companion.world.scan import Scan
from companion.world.tower import Tower
from companion.world.tracks import Track
from companion.world.transit import Transit
from tests.world.bare_family import BareFamily
from tests.world.family import NETWORKS

CUBE = Piece("cube", 0.5, 1, 1, 1)


@pytest.fixture
def family():
    """On the free side, each child has a building of two stones, and Ben has two dice left."""
    family = BareFamily(side="free")
    family.deal()
    for family.child, plot in ((0, 1), (1, 3)):
        family.rolls("white", "white", "white")
        family.build(plot, "red", BRICK)
        family.build(plot, "yellow", CUBE)
    return family


def heights(family):
    return [
        len(house.stones) for house in sorted(family.state.houses, key=lambda house: house.owner or 0) if house.stones
    ]


def test_a_stone_of_which_nothing_shows_is_on_the_building_that_its_hand_went_to(family):
    family.take_stone("purple", "cube")
    family.wait(0.4)
    family.child = 0
    family.reach(family.stage.site_of("1"), lambda: None, 0)
    family.child = 1
    family.reach(family.stage.site_of("3"), lambda: None, 4)
    assert heights(family) == [2, 3]


def test_a_stone_that_was_counted_on_one_building_leaves_it_when_it_turns_up_on_another(family):
    family.take_stone("purple", "cube")
    family.reach(family.stage.site_of("3"), lambda: None, 4)
    assert heights(family) == [2, 3]
    family.reach(family.stage.site_of("1"), lambda: family.stage.stack("1", "purple", replace(CUBE, y=2)), 4)
    assert heights(family) == [3, 2]


def test_a_die_that_was_spent_on_a_guess_makes_no_later_stone_a_slip(family):
    family.news()
    family.take_stone("purple", "cube")
    family.reach(family.stage.site_of("3"), lambda: None, 4)
    family.build(3, "orange", replace(CUBE, y=2), 2)
    assert family.news() == []


def test_a_faint_stone_that_nobody_brought_is_no_part_of_a_house(family, monkeypatch):
    detect = NETWORKS.detect
    monkeypatch.setattr(NETWORKS, "detect", lambda *look: [replace(s, score=min(s.score, 0.8)) for s in detect(*look)])
    family.reach(family.stage.site_of("3"), lambda: family.stage.stack("3", "purple", replace(CUBE, y=2)), 4)
    assert "purple cube" in [
        thing.readings[0][0] for thing in family.table.seen.things if thing.place and thing.readings
    ]
    assert heights(family) == [2, 2]


def test_a_blue_stone_that_is_carried_over_the_tower_to_be_shown_is_not_on_it_yet():
    family = BareFamily()
    family.deal()
    family.rolls("blue", "blue", "blue")
    family.add_to_tower(3)
    family.add_to_tower()
    assert family.news() == ["tower 1", "tower 2"]
    family.take_stone("blue", "cube")
    family.reach(family.stage.site_of(KOBOLD), lambda: None, 0.4)
    spot = family.stage.spot_for_blue(0)
    family.reach(spot, lambda: family.stage.turn_over_blue(False, spot), 3)
    assert family.news() == []
    family.add_to_tower(3)
    assert family.news() == ["tower 3"]


def blue_stone(number, place):
    box = (20.0 * number, 0.0, 20.0 * number + 15, 15.0)
    seen = Detection(box, 0.95, np.eye(7)[0], np.ones((8, 8), np.float32), colour="blue")
    return Track(seen, 0, 0.0 if place else None, bool(place), "seen", believed=True, place=place)


READ_TWICE = pytest.mark.xfail(reason="two tracks of one stone are missed as two", raises=AssertionError, strict=True)


@pytest.mark.parametrize(
    ("second", "missed"), [(1, 2), pytest.param(0.1, 1, marks=READ_TWICE)], ids=["side by side", "read twice"]
)
def test_stones_are_missed_once_each(second, missed):
    transit = Transit()
    for number in (0, second):
        transit.left(1, blue_stone(number, None))
    assert len(transit.in_hand(1)) == missed


def test_a_stone_that_turned_up_before_another_left_is_not_that_one():
    transit = Transit()
    transit.arrived(0, blue_stone(0, KOBOLD))
    transit.left(5, blue_stone(3, None), last_there=4)
    assert len(transit.in_hand(5)) == 1


class FilmedTower(Tower):
    def __init__(self):
        self.scan = Scan(np.full((180, 320, 3), 128, np.uint8), 0, NETWORKS.scout)
        self.scan.t = 0
        super().__init__(self.scan, 12)

    def after(self, shown, in_pile, seconds=10, brought=False):
        blue = [blue_stone(n, KOBOLD if n < shown else None) for n in range(shown + in_pile)]
        for _ in range(5 * seconds):
            self.scan.t += 0.2
            self.update(blue, brought)
        return self.view.count, self.view.touches


def test_the_stones_that_a_tower_hides_count_at_once_after_a_restart():
    tower = FilmedTower()
    tower.recall(7, 5)
    assert tower.after(4, 5, seconds=1)[0] == 7


def test_a_tower_stone_that_is_read_twice_was_not_brought_and_is_not_kept():
    tower = FilmedTower()
    views = [tower.after(*table) for table in ((0, 12), (1, 11), (2, 10), (3, 10), (2, 10), (3, 9), (4, 8))]
    assert [count for count, _ in views] == [0, 1, 2, 3, 2, 3, 4]
    assert views[4][1] == views[3][1] == views[2][1] == 2


def test_a_stone_of_which_nothing_shows_is_still_there_after_a_restart(family):
    family.take_stone("purple", "cube")
    family.reach(family.stage.site_of("3"), lambda: None, 4)
    with family.switched_off():
        family.build(1, "orange", replace(CUBE, y=2))
    family.wait(4)
    assert heights(family) == [3, 3]
    assert family.news() == []


def test_a_faint_stone_that_the_game_never_had_was_not_built_during_a_restart(family, monkeypatch):
    detect = NETWORKS.detect
    monkeypatch.setattr(NETWORKS, "detect", lambda *look: [replace(s, score=min(s.score, 0.8)) for s in detect(*look)])
    with family.switched_off():
        family.build(1, "purple", replace(CUBE, y=2))
        family.stage.stack("3", "orange", replace(CUBE, y=2))
    family.wait(4)
    assert heights(family) == [3, 2]


def test_a_shape_that_is_misread_after_a_restart_is_the_one_that_the_supply_lacks(family, monkeypatch):
    examined, house = Recogniser.examined, family.state.house(1).stones[-1].box
    probs = np.array([{"cylinder": 0.8, "cube": 0.2}.get(kind, 0) for kind in DETECTOR_CLASSES])

    def misread(*look):
        return [replace(s, probs=probs) if s.colour == "purple" and meet(s.box, house) else s for s in examined(*look)]

    monkeypatch.setattr(Recogniser, "examined", misread)
    with family.switched_off():
        family.build(1, "purple", replace(CUBE, y=2))
    family.wait(4)
    assert family.state.house(1).stones[-1].kind == ("purple", "cube")


def test_a_building_that_was_cleared_during_a_restart_is_not_recalled(family):
    with family.switched_off():
        family.put_back(*family.stage.on("3"))
    family.wait(4)
    assert heights(family) == [2]


def test_a_stone_that_is_read_twice_in_the_pile_holds_no_later_one_back():
    tower = FilmedTower()
    for table in ((0, 12), (1, 11), (2, 11)):
        tower.after(*table)
    touches = tower.view.touches
    assert tower.after(2, 10, seconds=1) == (2, touches), "it is in a hand"
    assert tower.after(2, 10, seconds=1, brought=True) == (2, touches + 1)
