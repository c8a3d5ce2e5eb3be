from dataclasses import replace

import pytest

from companion.referee.seats import Seats
from companion.rules.state import Setup, start
from companion.world.observation import Arm
from tests.referee.unruly import presence
from tests.referee.watching import ARMS, Watched

A, B, C, D = ARMS.values()
PARENT = Arm(335.0, (0.1, 0.1, 0.1))
TWIN = replace(B, sleeve=A.sleeve)
CLOSE_TWIN = replace(A, bearing=A.bearing + 44)
BETWEEN = replace(A, bearing=A.bearing + 22)
FOUR = start(Setup(4))
FIRST_ROUND = [(A, 1, 1), (B, 2, 2), (C, 3, 3), (D, 4, 4)]


def seated():
    seats = Seats()
    for arm, turn_of, _ in FIRST_ROUND:
        seats.thrower((), (arm,), turn_of, FOUR)
    return seats


@pytest.mark.parametrize(
    "throws",
    [
        pytest.param([*FIRST_ROUND, (C, 1, 3), (A, 4, 1)], id="first throws name the seats, whoever is due later"),
        pytest.param([(A, 1, 1), (A, 2, 1), (B, 2, 2)], id="a second throw takes no new seat"),
        pytest.param([(A, 1, 1), (replace(A, bearing=355.0), 2, 1)], id="bearings wrap round"),
        pytest.param(
            [(A, 1, 1), (C, 2, 2), (D, 3, 3), (A, 4, 1), (B, 2, 2), (C, 3, 3), (D, 4, 4)],
            id="a child who missed the first round renumbers the others",
        ),
        pytest.param([*FIRST_ROUND, (PARENT, 1, None), (PARENT, 2, None), (A, 3, 1)], id="a parent is nobody"),
        pytest.param([*FIRST_ROUND, (PARENT, 1, None), (PARENT, 1, 1)], id="a parent who always throws for one child"),
        pytest.param([(A, 1, 1), (TWIN, 2, 2), (A, 3, 1), (TWIN, 3, 2)], id="like sleeves are told by their seats"),
        pytest.param([(A, 1, 1), (CLOSE_TWIN, 2, 2), (BETWEEN, 3, None)], id="between like sleeves is unknown"),
    ],
)
def test_who_threw(throws):
    """Each throw is the arm, whose turn it is, and who is named."""
    seats = Seats()
    assert [seats.thrower((), (arm,), turn_of, FOUR) for arm, turn_of, _ in throws] == [row[2] for row in throws]


@pytest.mark.parametrize(
    ("lifted", "released", "thrower"),
    [
        pytest.param([B], [B, B, B], 2, id="one arm"),
        pytest.param([A], [B], None, id="lifted by one and released by another"),
        pytest.param([B], [C, B], 2, id="the lifting arm decides between two"),
        pytest.param([], [A, B], None, id="two arms near the dice"),
        pytest.param([B], [], None, id="no arm near the dice"),
    ],
)
def test_the_arm_that_lifts_the_dice_must_let_them_go(lifted, released, thrower):
    assert seated().thrower(lifted, released, 1, FOUR) == thrower


@pytest.mark.parametrize(
    ("usually", "now", "away"),
    [
        pytest.param([A, B, C, D], [A, B, C, D], (), id="all there"),
        pytest.param([A, B, C, D], [A, C, D], (2,), id="a body has gone"),
        pytest.param([A, C, D], [A, C, D], (), id="a child who sits out of view"),
        pytest.param([A, C, D], [A, D], (3,), id="one out of view and one gone"),
    ],
)
def test_a_child_is_away_only_if_a_body_usually_shows(usually, now, away):
    seats = seated()
    for bodies in [[A, B, C, D]] + 9 * [usually]:
        seats.watch(presence(arm.bearing for arm in bodies))
    assert seats.away(presence(arm.bearing for arm in now)) == away


@pytest.mark.parametrize(
    ("stones", "players"),
    [
        pytest.param("red", [1, 2], id="one stone may be a gift"),
        pytest.param("red red", [1, 2, 3], id="two stones name the thrower"),
    ],
)
def test_the_building_mends_a_first_round_that_began_with_the_second_child(stones, players):
    table = Watched(4)
    table.throw("red red yellow", by=2)
    table.house(3, "red", by=2)
    table.house(3, stones, by=2)
    table.throw("red red purple", by=3)
    assert table.heard("roll", "player") == players


def test_a_child_who_has_built_their_own_house_keeps_their_name_whatever_they_give_away():
    table = Watched()
    for child, plot in [(1, 1), (2, 3), (3, 5), (1, 4)]:
        table.throw("red red yellow", by=child)
        table.house(plot, "red", by=child)
        table.house(plot, "red red", by=child)
    assert table.heard("roll", "player") == [1, 2, 3, 1]


@pytest.mark.parametrize(
    ("own_hand", "thrower"),
    [(A, None), (replace(A, swung=False), 3)],
    ids=["swings at the dice too", "only rests there"],
)
def test_a_child_is_not_passed_over_for_one_who_points_at_the_dice(own_hand, thrower):
    assert seated().thrower((C,), (C, own_hand), 1, FOUR) == thrower


def test_a_new_seat_is_learned_from_the_hand_that_lifted_and_threw_though_another_was_nearer():
    assert Seats().thrower((B,), (C, B), 2, FOUR) == 2
