"""Whose a site is, what is reported of it, and what the voice owns up to."""

from dataclasses import replace

import pytest

from companion.lab.evidence.bare_children import HALF_PAIR_DEG, photographed
from companion.rules.box import Box, Card, Stock
from companion.rules.houses import Stone
from companion.world.observation import MeadowView
from tests.referee.bare import BareTable
from tests.rules.playing import ALL_SHEETS, BRICK, CUBE, ROOF, huts

RED = "red red red"
NAMES = ("Mia", "Ben", "Ida")


def told(**more):
    return BareTable(players=3, **more)


def test_a_card_is_reported_once_and_at_once_though_nobody_has_a_number_yet():
    table = told().deal()
    assert table.heard("card", "card") == ["c1", "c2", "c3", "c4", "c5", "c6"]
    assert set(table.heard("card", "player")) == {None}
    table.change(1, fits=())
    table.change(1, fits=("c1",))
    table.remove(2)
    table.lay(table.arms[1].bearing + 12, "c2", by=1)
    assert len(table.heard("card", "card")) == 6


@pytest.mark.parametrize("arms", [True, False], ids=["seen laid", "lay there"])
@pytest.mark.parametrize(("first", "owners"), [(1, [1, 1, 2, 2, 3, 3]), (3, [2, 2, 3, 3, 1, 1])])
def test_whoever_throws_first_is_player_one_and_the_others_follow_clockwise(first, owners, arms):
    table = told().deal(arms=arms)
    table.throw(RED, by=first)
    assert table.heard("roll", "player") == [1] and table.owners() == owners


def test_a_later_card_is_the_child_s_who_laid_it_wherever_it_lies():
    table = told().deal()
    for child in (1, 2, 3, 1):
        table.throw(RED, by=child)
    table.lay(table.arms[3].bearing, "c7", by=1, radius=9)
    assert table.owners()[-1] == table.heard("card", "player")[-1] == 1


def test_building_outvotes_the_place():
    table = told(side="free").deal(known=False)
    for child in (1, 2, 3, 1, 2):
        table.throw(RED, by=child)
    table.heap(1, 3, by=2)
    assert table.state.house(1).owner == 2 and not table.heard("slip", "plot")


def test_a_free_building_needs_no_card():
    table = told(side="free")
    plot = table.lay(table.arms[1].bearing, has_card=False)
    for size in (3, 6, 7):
        table.throw(RED, by=1)
        table.heap(plot, size, by=1)
        table.throw(RED, by=2)
        table.throw(RED, by=3)
    assert table.heard("house_complete", "owner") == [1] and not table.heard("notice", "what")


def test_what_happens_to_a_house_says_where_it_stands():
    table = told().deal()
    table.throw("red red blue", by=1)
    table.house(1, "red red", by=1)
    table.house(2, "yellow", by=1)
    table.house(2, "")
    table.throw(RED, by=2)
    table.house(3, "red", by=2)
    for child in (3, 1):
        table.throw(RED, by=child)
    table.throw("blue red red", by=2)
    table.house(3, "")
    table.house(1, "")
    table.see(4)
    for event, number in (("house_complete", 1), ("slip", 2), ("house_toppled", 3), ("house_fell", 1)):
        assert table.heard(event, "at") == [list(table.seen.sites[number].at)], event


def test_a_symbol_counts_anywhere_and_a_plain_top_says_nothing():
    table = told().deal()
    table.throw("blue blue red", by=1)
    table.see(meadow=MeadowView(("plain",)))
    table.see(meadow=MeadowView(("symbol",)))
    table.see(meadow=MeadowView())
    table.see(meadow=MeadowView(("symbol",)))
    assert len(table.heard("symbol", "t")) == 1 and not table.heard("no_symbol", "t")
    table.see(meadow=MeadowView())
    table.tower(1)
    table.see(meadow=MeadowView(("symbol",)))
    assert len(table.heard("symbol", "t")) == 2


def test_a_stray_stone_gives_its_plot_up_to_the_twelfth_card():
    table = told().deal()
    table.throw(RED, by=1)
    table.heap(table.lay(0, radius=3, has_card=False), 1)
    for number in range(7, 13):
        table.lay(60 * number, f"c{number}", radius=9)
    table.see(4)
    assert table.heard("card", "card") == [f"c{number}" for number in range(1, 13)]


def test_a_house_is_called_by_its_child_and_its_look():
    table = told(names=NAMES, language="de").deal()
    table.throw("red yellow red", by=1)
    table.house(1, "yellow red", by=1)
    table.see(16)
    assert "Mias Haus mit dem roten Dach ist fertig!" in table.said


def test_an_untaught_card_gets_colour_checks_and_its_child_s_next_card_is_trusted():
    table = told(box=Box()).deal(known=False)
    table.throw(RED, by=1)
    table.house(1, (Stone("red", CUBE), Stone("yellow", replace(CUBE, y=1))), by=1)
    assert table.heard("slip", "reason") == ["colour"]
    table.house(1, (Stone("red", CUBE),))
    table.house(2, "red red", by=1)
    table.see(30)
    assert table.heard("notice", "what") == ["card_unknown"]
    for child in (2, 3, 1):
        table.throw(RED, by=child)
    table.house(1, (Stone("red", CUBE), Stone("red", replace(CUBE, y=1))), by=1)
    table.lay(0, by=1, radius=6)
    assert [house.finished for house in table.state.houses_of(1)] == [True, True, False]
    assert not table.heard("house_complete", "plot") and "fits" not in table.said


def test_a_card_with_a_photo_and_no_house_is_reported_and_gets_colour_checks_only():
    table = told(box=photographed(Box((Card("c1", ()), *huts(12).cards[1:])))).deal()
    table.throw(RED, by=1)
    table.house(1, (Stone("red", CUBE), Stone("yellow", replace(CUBE, y=1))), by=1)
    table.see(30)
    assert "c1" in table.heard("card", "card") and table.heard("slip", "reason") == ["colour"]
    assert table.heard("notice", "what") == ["card_unknown"] and not table.heard("house_complete", "plot")


def test_an_untaught_card_that_was_read_is_judged():
    table = told(box=Box())
    for side in (-1, 1):
        table.lay(table.arms[1].bearing + side * HALF_PAIR_DEG, by=1, drawn=(BRICK, ROOF))
    table.throw(RED, by=1)
    table.house(1, "red red", by=1)
    assert table.heard("house_complete", "plot") == [1] and not table.heard("card", "card")


def test_two_cards_alike_are_owned_up_to_and_told_apart_by_the_house():
    box = photographed(Box((*huts(6).cards, Card("tall", (BRICK, CUBE)))))
    table = told(box=box).deal(2, 3)
    plot = table.lay(table.arms[1].bearing, "c1 tall", by=1)
    table.throw(RED, by=1)
    table.house(plot, "red", by=1)
    table.see(30)
    assert table.heard("notice", "what") == ["cards_alike"]
    table.house(plot, "red red", by=1)
    assert table.heard("card", "card")[-1] == "c1" and table.heard("house_complete", "plot") == [plot]


def test_a_house_that_cannot_be_made_out_gets_one_sentence_and_the_game_goes_on():
    table = told().deal()
    table.throw(RED, by=1)
    table.house(1, (Stone("red", BRICK, clear=False), Stone("red", ROOF, clear=False)), by=1)
    table.see(20, edge_on=(1,))
    table.throw(RED, by=2)
    table.see(20)
    assert table.heard("notice", "what") == ["house_unclear"] and table.heard("roll", "player") == [1, 2]
    assert not table.heard("house_complete", "plot")


def test_a_misaimed_camera_is_named_once_with_its_cure():
    table = told().deal()
    table.see(2, misaim="too_flat")
    for _ in range(2):
        table.see(misaim=None)
        table.see(20, misaim="too_steep")
    assert table.heard("notice", "what") == ["too_steep"] and table.said.count("lower") == 1


def test_a_die_that_cannot_be_read_is_asked_for_every_time():
    table = told().deal()
    for _ in range(4):
        table.throw("red unsure", by=1)
    table.see(10, misaim="too_far")
    table.see(misaim=None)
    table.see(10, misaim="too_flat")
    assert table.heard("notice", "what") == [*["die_unclear"] * 4, "too_far", "too_flat"]


@pytest.mark.parametrize("glimpse", [{"sites": None, "houses": {}}, {"sites": None, "houses": {}, "sheets": ("3",)}])
def test_a_moment_without_the_bare_table_costs_no_house(glimpse):
    table = told().deal()
    table.throw(RED, by=1)
    table.house(1, "red red", by=1)
    seen, houses = table.seen, table.state.houses
    table.see(4, **glimpse)
    table.see(4, sites=seen.sites, houses=seen.houses, sheets=())
    assert table.state.houses == houses and not table.heard("house_fell", "plot")


def test_sheets_that_are_laid_in_the_middle_of_a_game_take_over():
    table = told().deal()
    table.throw(RED, by=1)
    table.house(1, "red", by=1)
    table.see(10, sites=None, houses={}, sheets=ALL_SHEETS.names)
    assert not table.state.bare and table.state.rolls == 1


def test_a_colour_in_which_nothing_fits_is_not_offered_in_place_of_a_slip():
    table = told().deal()
    table.see(supply=(Stock("blue", "cube", 12), Stock("red", "arch", 2), Stock("orange", "brick", 4)))
    table.throw(RED, by=1)
    table.see(8)
    table.house(1, "orange", by=1)
    table.see(8)
    assert "orange brick back" in table.said and "instead" not in table.said
