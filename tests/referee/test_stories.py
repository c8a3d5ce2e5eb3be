"""Who threw, who plays and who is told off, where the camera leaves room for more than one story."""

from dataclasses import replace

import pytest

from companion.lab.evidence.bare_children import photographed
from companion.lab.evidence.camera import presence
from companion.rules.houses import Stone
from companion.world.observation import Arm, Die, HouseView, TowerView
from tests.referee.bare import BareTable
from tests.referee.test_building import TURRET
from tests.referee.watching import ARMS, Watched, supply
from tests.rules.playing import BRICK, CUBE, ROOF, huts

RED, YELLOW = "red red red", "yellow yellow yellow"
A, B, C, D = ARMS.values()
PARENT = Arm(335.0, (0.1, 0.1, 0.1))
ROUND = [A, B, C, D]
REPROACHES = ("slip", "extra_throw", "passed_over", "gift_too_early")


def resting(arm):
    return replace(arm, swung=False)


def throw(table, *arms, lifted=None):
    table.see(dice=(), lifted_by=arms[:1] if lifted is None else lifted, lifted_at=table.seen.t)
    table.see(4, dice=table.dice(RED, arms=arms))


def reproaches(table):
    return [line["event"] for line in table.lines if line["event"] in REPROACHES]


def seated(bodies=ROUND):
    table = Watched(4)
    table.see(20, presence=presence(arm.bearing for arm in bodies))
    for arm in ROUND:
        throw(table, arm)
    table.lines.clear()
    return table


@pytest.mark.parametrize(
    ("arms", "players"),
    [
        pytest.param([*ROUND, C, A], [1, 2, 3, 4, 3, 1], id="first throws name the seats, whoever is due later"),
        pytest.param([A, A, B], [1, 2], id="a second throw takes no new seat"),
        pytest.param([A, replace(A, bearing=5.0), B], [1, 2], id="bearings wrap round"),
        pytest.param([*ROUND, PARENT, PARENT, C], [1, 2, 3, 4, 1, 2, 3], id="a parent throws for the child who is due"),
        pytest.param([*ROUND, *[PARENT, B, C, D] * 2], [1, 2, 3, 4] * 3, id="a parent always throws for one child"),
        pytest.param([*ROUND, A, A, A, A], [1, 2, 3, 4, 1, 2, 3], id="a child throws for all"),
        pytest.param([A, replace(B, sleeve=A.sleeve), C, D, A], [1, 2, 3, 4, 1], id="like sleeves have their seats"),
    ],
)
def test_whose_each_roll_is(arms, players):
    table = Watched(4)
    for arm in arms:
        throw(table, arm)
    assert table.heard("roll", "player") == players


def test_a_child_who_missed_the_first_round_gets_the_number_of_their_seat():
    table = Watched(4)
    for arm in (A, C, D, A, B, C, D):
        throw(table, arm)
    assert table.heard("roll", "player")[-4:] == [1, 2, 3, 4]


@pytest.mark.parametrize(
    ("lifted", "released", "players", "told_off"),
    [
        pytest.param((D,), (D,), [], ["extra_throw"], id="the last child throws again"),
        pytest.param((D,), (D, resting(A)), [], [], id="so, but the next child's hand is near"),
        pytest.param((D,), (A,), [1], [], id="the dice are handed on"),
        pytest.param((A,), (D, A), [1], [], id="the last child points at them"),
        pytest.param((), (C, A), [1], [], id="a later child points at them"),
        pytest.param((D,), (), [1], [], id="no hand is seen to throw"),
    ],
)
def test_a_throw_is_refused_only_if_nearly_all_stories_refuse_it(lifted, released, players, told_off):
    table = seated()
    throw(table, *released, lifted=lifted)
    assert (table.heard("roll", "player"), reproaches(table)) == (players, told_off)


@pytest.mark.parametrize(
    ("usually", "now", "passed_over"),
    [
        pytest.param(ROUND, ROUND, [1], id="seen at the table"),
        pytest.param(ROUND, [B, C, D], [], id="seen to be away"),
        pytest.param([B, C, D], [B, C, D], [], id="out of view"),
    ],
)
def test_only_a_child_who_is_seen_at_the_table_has_been_passed_over(usually, now, passed_over):
    table = seated(usually)
    table.see(presence=presence(arm.bearing for arm in now))
    throw(table, B)
    assert (table.heard("roll", "player"), table.heard("passed_over", "player")) == ([2], passed_over)


def test_a_child_who_builds_with_a_roll_that_was_not_seen_is_neither_corrected_nor_passed_over():
    table = seated()
    table.house(1, "yellow", by=1)
    throw(table, B)
    assert (table.heard("roll", "player"), reproaches(table)) == ([2], [])


@pytest.mark.parametrize("move", ["a stone", "a blue stone"])
def test_a_throw_that_was_left_open_counts_once_the_next_child_plays_it(move):
    table = seated()
    table.see(dice=(), lifted_by=(D,), lifted_at=table.seen.t)
    table.see(4, dice=table.dice("yellow blue blue", arms=(D, resting(A))))
    assert table.heard("roll", "player") == []
    table.house(1, "yellow", by=1) if move == "a stone" else table.see(tower=TowerView(1, 1))
    assert (table.heard("roll", "player"), reproaches(table)) == ([1], [])


@pytest.mark.parametrize(
    ("stones", "players"),
    [
        pytest.param("red", [1, 3], id="one stone may be a gift, and the order tells the rest"),
        pytest.param("red red", [1, 2, 3], id="two stones name the thrower"),
    ],
)
def test_the_building_mends_a_first_round_that_began_with_the_second_child(stones, players):
    table = Watched(4)
    table.throw("red red yellow", by=2)
    table.house(3, "red", by=2)
    table.house(3, stones, by=2)
    table.throw("red red purple", by=3)
    assert (table.heard("roll", "player"), reproaches(table)) == (players, [])


def test_a_child_who_has_built_their_own_house_keeps_their_name_whatever_they_give_away():
    table = Watched()
    for child, plot in [(1, 1), (2, 3), (3, 5), (1, 4)]:
        table.throw("red red yellow", by=child)
        table.house(plot, "red", by=child)
        table.house(plot, "red red", by=child)
    assert table.heard("roll", "player") == [1, 2, 3, 1]


@pytest.mark.parametrize("others_seen_laid", [True, False])
def test_a_lid_that_passes_for_two_cards_is_no_child(others_seen_laid):
    table = BareTable(3)
    for bearing in (88, 102):
        table.lay(bearing)
    table.deal(known=others_seen_laid, arms=others_seen_laid)
    for child in (1, 2, 3) * 2 + (1,):
        table.throw(RED, by=child)
    assert table.heard("roll", "player") == [1, 2, 3, 1, 2, 3, 1]
    assert (table.state.setup.players, reproaches(table)) == (3, [])


@pytest.mark.parametrize(
    ("stone", "other_card", "told_off"),
    [
        pytest.param(Stone("red", replace(CUBE, x=2)), "turret", [], id="it waits for the child's other house"),
        pytest.param(Stone("red", replace(CUBE, x=2)), "c2", ["slip"], id="no card of the child needs it"),
        pytest.param(Stone("red", replace(CUBE, y=1)), "turret", ["slip"], id="it is built on the wrong house"),
        pytest.param(Stone("red", replace(CUBE, x=2), aside=True), "c2", [], id="it only lies there"),
    ],
)
def test_a_shape_that_the_card_lacks(stone, other_card, told_off):
    box = photographed(replace(huts(6), cards=(*huts(6).cards, TURRET)))
    table = BareTable(3, players=3, box=box).deal()
    table.change(2, fits=(other_card,))
    table.throw(RED, by=1)
    table.house(1, (Stone("red", BRICK), stone), by=1)
    assert reproaches(table) == told_off


def test_a_stone_that_lies_by_a_house_does_not_keep_it_from_being_finished():
    table = BareTable(3, players=3).deal()
    table.throw(RED, by=1)
    table.house(1, (Stone("red", BRICK), Stone("red", replace(CUBE, x=3), aside=True), Stone("red", ROOF)), by=1)
    assert table.heard("house_complete", "plot") == [1]


def test_a_stone_that_is_moved_is_no_slip_though_its_old_place_shows_late():
    table = BareTable(3, players=3).deal()
    table.throw("red yellow yellow", by=1)
    table.house(1, "red", by=1)
    table.see(0.75, houses=table.seen.houses | {2: HouseView((Stone("red", BRICK),), table.seen.t, (table.arms[1],))})
    table.house(1, "")
    assert reproaches(table) == [] and len(table.state.house(2).stones) == 1


def test_a_stone_that_is_read_anew_as_another_comes_is_no_slip():
    table = BareTable(3, players=3, side="free").deal(known=False)
    table.throw("purple blue blue", by=1)
    table.house(1, (Stone("purple", CUBE),), by=1)
    for child in (2, 3, 1):
        table.throw(RED, by=child)
    table.house(1, (Stone("purple", BRICK), Stone("red", ROOF)), by=1)
    assert reproaches(table) == []


@pytest.mark.parametrize(("tumbled", "falls"), [(True, [1]), (False, [])])
def test_a_house_has_fallen_only_if_its_stones_were_seen_to_tumble(tumbled, falls):
    table = BareTable(3, players=3, side="free").deal(known=False)
    table.throw(RED, by=1)
    table.heap(1, 3, by=1)
    view = table.seen.houses[1]
    table.see(5, houses=table.seen.houses | {1: replace(view, stones=view.stones[:1], fell_at=table.seen.t * tumbled)})
    assert table.heard("house_fell", "plot") == falls


@pytest.mark.parametrize(("after_s", "asked"), [(5, []), (8, ["die_missing"])])
def test_a_die_that_fell_off_the_table_is_not_asked_for_at_once(after_s, asked):
    table = BareTable(3, players=3).deal()
    table.see(after_s, dice=table.dice("red yellow", arms=(table.arms[1],)))
    table.see(dice=table.seen.dice + table.dice("purple", arms=(table.arms[1],)))
    assert (table.heard("notice", "what"), table.heard("roll", "dice")) == (asked, [["red", "yellow", "purple"]])


def test_a_fingertip_that_passes_for_a_die_is_no_roll_though_a_stone_is_built():
    table = Watched()
    table.throw("blue red red", by=1)
    table.see(dice=())
    table.see(0.25, dice=(Die(99, "white", 1, 1, tumbled=False),), tower=TowerView(1, 1))
    assert table.heard("roll", "player") == [1]


def with_a_stone_by_the_lid():
    table = BareTable(2, players=2)
    lid = table.lay(90)
    table.deal().throw("red yellow blue", by=1)
    table.house(lid, "yellow", by=1)
    return table, lid


def test_a_stone_that_is_put_down_by_the_lid_costs_no_die():
    table, _ = with_a_stone_by_the_lid()
    table.house(2, "red yellow", by=1)
    assert reproaches(table) == []


def test_a_stone_by_the_lid_makes_no_finished_house():
    table, lid = with_a_stone_by_the_lid()
    for child in (2, 1):
        table.throw(RED, by=child)
    table.lay(140, "c9", by=1)
    assert not table.state.house(lid).finished


@pytest.mark.parametrize(("turns_later", "told_off"), [(0, []), (3, ["slip"])])
def test_a_stone_that_left_a_house_is_free_for_another_only_at_once(turns_later, told_off):
    table = BareTable(3, players=3, side="free").deal(known=False)
    table.throw("red purple blue", by=1)
    table.house(1, "purple", by=1)
    table.see(4, houses=table.seen.houses | {1: HouseView((Stone("red", replace(CUBE, x=3)),), table.seen.t)})
    for child in (2, 3, 1)[:turns_later]:
        table.throw(RED, by=child)
    table.house(2, "purple", by=1)
    assert reproaches(table) == told_off


def test_a_die_that_was_not_read_leads_to_no_slip():
    table = BareTable(3, players=3).deal()
    table.throw("red red unsure", by=1)
    table.house(1, "yellow purple", by=1)
    assert table.heard("roll", "player") == [1] and reproaches(table) == []


def test_a_slip_is_called_though_its_stone_is_in_doubt_at_the_first_look():
    table = Watched()
    table.throw(YELLOW, by=1)
    for seconds, certain in ((0.5, False), (1.5, True)):
        view = HouseView((Stone("red", BRICK, certain=certain),), table.seen.houses[1].arrived_at or table.seen.t, (A,))
        table.see(seconds, houses=table.seen.houses | {1: view})
    assert reproaches(table) == ["slip"]


def test_a_blue_stone_shows_that_the_kobold_has_rolled_unseen():
    table = Watched(3, game=2)
    for child in (1, 2):
        table.throw(RED, by=child)
    table.see(3, tower=TowerView(1, 1), supply=supply(11))
    table.throw(RED)
    assert table.heard("roll", "player") == [1, 2, 1] and table.lines[-1]["event"] != "other_dice_needed"


def test_the_last_card_of_a_deck_is_known_without_being_made_out():
    table = BareTable(6, 6).deal(1, 2, 3, 4, 5)
    for side, card in ((-1, "c11"), (1, "")):
        table.lay(table.arms[6].bearing + 8 * side, card, by=6)
    table.throw(RED, by=1)
    assert table.heard("card", "card")[-1] == "c12"


@pytest.mark.parametrize(("seen", "told_off"), [("red", False), ("", True)], ids=["one stone", "two"])
def test_a_child_may_help_though_the_camera_lacks_a_stone_of_their_house(seen, told_off):
    table = BareTable(2, 2, box=photographed(huts(4))).deal()
    for child, plot, stones in ((1, 1, "red yellow"), (2, 3, ""), (1, 2, seen), (2, 3, "")):
        table.throw("red yellow red", by=child)
        table.house(plot, stones, by=child)
    for plot in (3, 4):
        table.throw("red yellow red", by=1)
        table.house(plot, "red", by=1)
        table.throw(YELLOW, by=2)
    assert reproaches(table) == ["gift_too_early"] * told_off


@pytest.mark.parametrize(
    ("clear", "rolls_since", "winner"), [(True, 0, None), (True, 2, "dwarves"), (False, 0, "dwarves")]
)
def test_a_stone_that_seems_to_wait_holds_up_the_end_only_for_a_turn(clear, rolls_since, winner):
    table = BareTable(2, 2, box=replace(photographed(huts(4)), stones=2)).deal()
    table.throw("red yellow red", by=1)
    table.house(1, (Stone("yellow", replace(ROOF, y=0), clear=clear),), by=1)
    for child in (2, 1)[:rolls_since]:
        table.throw("red yellow red", by=child)
    table.house(2, "red", by=1)
    table.see(6, supply=supply(12)[:1], supply_changed_at=table.seen.t)
    assert table.state.winner == winner


@pytest.mark.parametrize(("put_back", "winner"), [(True, None), (False, "dwarves")])
def test_a_slip_with_the_last_stone_wins_only_if_the_children_leave_it_at_that(put_back, winner):
    table = BareTable(2, 2, side="free", box=replace(huts(4), stones=1)).deal(known=False)
    table.throw(YELLOW, by=1)
    table.house(1, "red", by=1)
    table.see(7, supply=supply(12)[:1], supply_changed_at=table.seen.t)
    assert reproaches(table) == ["slip"] and table.state.winner is None
    if put_back:
        table.see(0.5, houses=table.seen.houses | {1: replace(table.seen.houses[1], stones=())})
        table.see(supply=supply(12), supply_changed_at=table.seen.t)
    table.see(50)
    assert table.state.winner == winner
