"""A box and a camera that are not the usual ones, from pixels to speech."""

from dataclasses import replace

import numpy as np
import pytest

from companion.app.learning import with_findings
from companion.lab.simulator.bare_stage import BareStage
from companion.lab.simulator.canvas import mixed
from companion.lab.simulator.film import shared_renderer
from companion.lab.simulator.fixtures import BRICK, ROOF, SMALL_SUPPLY
from companion.lab.simulator.textures import hsv
from companion.perception.colour import hue_gap
from companion.perception.markers import MarkerFinder
from companion.perception.overview import look_over
from companion.perception.recogniser import Recogniser
from companion.rules.box import DIE_COLOURS, STONE_COLOURS, Box
from companion.world.observer import Observer
from companion.world.still import read_as_in_a_game
from tests.world.bare_family import BareFamily
from tests.world.family import NETWORKS

SEED = 3
"""Its table has no glare."""
WHITE = (1, 1, 1)


def stones(**changes):
    def make(stage):
        stage.stones = replace(stage.stones, **changes)

    return make


def paints(change):
    def make(stage):
        palette = {name: change(name, paint) for name, paint in stage.stones.palette.items()}
        stage.stones, stage.dice = replace(stage.stones, palette=palette), replace(stage.dice, palette=palette)

    return make


def dice(body=None, **changes):
    def make(stage):
        stage.dice = replace(
            stage.dice, body=replace(stage.dice.body, colour=body or stage.dice.body.colour), **changes
        )

    return make


BLACK_DICE = {"make": dice((0.12, 0.12, 0.12))}
BOXES = {
    "blue columns": {"make": stones(blue_shape="cylinder")},
    "blue bricks": {"make": stones(blue_shape="brick")},
    "a pastel yellow": {"make": paints(lambda name, paint: mixed(paint, (1, 1, 1), 0.55 * (name == "yellow")))},
    "all pastel": {"make": paints(lambda name, paint: mixed(paint, (1, 1, 1), 0.5))},
    "green dice": {"make": dice((0.1, 0.35, 0.2))},
    "black dice": BLACK_DICE,
    "dice coloured all over": {"make": dice(dot_radius=0.75)},
    "small cards": {"card_mm": (42, 54)},
    "large cards": {"card_mm": (100, 142)},
    "a lens that bends": {"lens": "wide", "barrel": 0.12},
}


@pytest.mark.parametrize("box", BOXES.values(), ids=BOXES)
def test_a_turn_is_followed_with_no_stone_taught(box):
    family = BareFamily(SEED, pile=False, **box)
    family.deal()
    family.rolls("red", "yellow", "blue")
    family.build(1, "red", BRICK)
    family.build(1, "yellow", ROOF)
    family.show_blue(symbol=False, then_wait=2)
    family.add_to_tower(3)
    assert family.news() == ["house_complete 1", "tower 1"]


def test_a_black_die_that_decodes_as_a_marker_does_not_turn_the_picture():
    family = BareFamily(SEED, pile=False, **BLACK_DICE)
    family.deal()
    family.roll("red", "yellow", "blue", then_wait=3.3)
    assert MarkerFinder().find(family.picture, thorough=True)
    assert not family.table.picture_monitor.corrector.quirks and family.state.bare


def spread(make=None, **room):
    stage = BareStage(3, surface="walnut", **room)
    if make:
        make(stage)
    for colour, shapes in SMALL_SUPPLY.items():
        for shape in (*shapes, *shapes, "brick"):
            stage.drop(colour, shape)
    return stage


@pytest.mark.parametrize("brick", [(2, 1), (2, 0.5), (1.5, 1), (3, 1)], ids=str)
def test_the_supply_shows_the_size_of_the_bricks(brick):
    stage = spread(lambda stage: stage.stones.sizes.update(brick=brick))
    recogniser = Recogniser(NETWORKS, Box())
    read_as_in_a_game(recogniser, shared_renderer().render(stage.scene()).picture)
    assert {size.w for size in recogniser.measured_sizes} == (set() if brick == (2, 1) else {brick[0]})
    assert brick in recogniser.sizes["brick"]


@pytest.mark.parametrize("read", [look_over, read_as_in_a_game])
def test_stones_are_found_that_are_three_times_as_large_as_usual(read):
    stage = spread()
    stage.viewpoint = replace(
        stage.viewpoint,
        target=(*np.mean([stage.things[key][0].pose[:2, 3] for key in stage.on("supply")], axis=0), 0),
        distance=300,
    )
    rendering = shared_renderer().render(stage.scene())
    whole = [seen for seen in rendering.sightings if min(seen.box) > 0 and np.less(seen.box[2:], (1536, 864)).all()]
    assert len(read(Recogniser(NETWORKS, Box()), rendering.picture).detections) >= 0.9 * len(whole) > 12


def test_a_game_finds_the_stones_that_see_finds_in_a_paint_that_its_scout_does_not_know():
    stage = BareStage(3, surface="walnut")
    stage.stones = replace(stage.stones, palette=stage.stones.palette | {"purple": hsv(100, 0.5, 0.45)})
    for colour in 2 * ("red", "yellow", "purple", "purple"):
        stage.drop(colour, "cube")
    picture = shared_renderer().render(stage.scene()).picture
    found = [read(Recogniser(NETWORKS, Box()), picture).detections for read in (look_over, read_as_in_a_game)]
    assert [len(stones) for stones in found] == [8, 8]


def test_a_game_keeps_the_paints_and_the_next_refines_them():
    boxes = [Box()]
    for lamp in ((1, 1, 1), (0.85, 1, 1)):
        family = BareFamily(
            learn=lambda found: boxes.append(with_findings(boxes[-1], found)), learned=boxes[-1].learned, lamp=lamp
        )
        family.deal()
        family.rolls("red", "red", "red")
        family.child = 1
        family.rolls("yellow", "red", "red")
    learned = boxes[-1].learned
    assert learned.games == 2 and learned.palette != boxes[1].learned.palette
    assert [paint.colour for paint in learned.palette] == list(STONE_COLOURS)
    assert max(hue_gap(paint.rgb, family.stage.stones.palette[paint.colour]) for paint in learned.palette) < 10


def test_a_dot_of_no_stones_colour_is_learned_from_the_stones_that_are_taken_for_it():
    def make(stage):
        for colour in 2 * ("purple", "red", "yellow"):
            stage.drop(colour, "brick")
        stage.dice = replace(stage.dice, palette=stage.stones.palette | {"purple": hsv(150, 0.8, 0.6)})

    family, heard = BareFamily(SEED, side="free", make=make), []
    family.deal()
    for turn in range(4):
        family.child = turn % 2
        family.roll("purple", "red", "yellow", then_wait=3)
        for level, colour in enumerate(("purple", "red", "yellow")):
            family.build(2 * (turn % 2) + 1 + turn // 2, colour, replace(BRICK, y=level))
        heard += [news.split(maxsplit=2)[2] for news in family.news() if news.startswith("roll")]
    assert heard == ["red unsure yellow"] * 3 + ["purple red yellow"]


@pytest.mark.parametrize(("die_prob", "tops"), [(0.3, ["yellow"]), (0.02, [])])
def test_the_face_reader_settles_a_doubt_about_a_die_and_raises_none(die_prob, tops):
    stage, recogniser = spread(dice(dot_radius=0.75)), Recogniser(NETWORKS, Box())
    stage.throw(["yellow"])
    observer = Observer(recogniser, picture := shared_renderer().render(stage.scene()).picture, 0)
    for t in np.arange(0, 5, 0.35):
        observer.observe(picture, t)
    (die,) = (found for found in observer.detections if found.is_die)
    cube = replace(die, probs=np.array([1 - die_prob, 0, 0, 0, 0, 0, die_prob]))
    assert [found.top for found in recogniser.examined(picture, [cube], observer.view) if found.is_die] == tops


LIKE_IVORY = pytest.mark.xfail(strict=True, reason="so pale an orange looks like white under a warm lamp")


@pytest.mark.parametrize("top", [pytest.param(top, marks=[LIKE_IVORY] * (top == "orange")) for top in DIE_COLOURS])
def test_glare_on_a_face_that_is_coloured_all_over_does_not_make_it_white(top):
    stage = spread(dice(dot_radius=0.75))
    stage.dice = replace(
        stage.dice, palette=stage.dice.palette | {top: mixed(stage.dice.palette.get(top, WHITE), WHITE, 0.3)}
    )
    stage.throw([top])
    seen = read_as_in_a_game(Recogniser(NETWORKS, Box()), shared_renderer().render(stage.scene()).picture)
    assert [found.top for found in seen.detections if found.is_die] == [top]


def test_a_kobold_die_with_numerals_is_not_taken_for_the_figure():
    stage, tops = spread(dice(numerals=True)), ["1", "2", "3", "kobold"]
    stage.throw(tops)
    seen = read_as_in_a_game(Recogniser(NETWORKS, Box()), shared_renderer().render(stage.scene()).picture)
    assert sorted(found.top for found in seen.detections if found.is_die) == tops
