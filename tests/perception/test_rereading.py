"""A house is read as a whole: the tiling alone, and then on rendered houses with the real networks."""

from dataclasses import replace

import numpy as np
import pytest

from companion.lab.simulator.arrange import random_facade
from companion.lab.simulator.film import shared_renderer
from companion.lab.simulator.stage import Stage
from companion.perception.classes import FACADE_CLASSES, FACADE_STEPS
from companion.perception.networks import Networks
from companion.perception.overview import look_over
from companion.perception.placing import on_sheet
from companion.perception.recogniser import Recogniser
from companion.perception.rereading import reread
from companion.perception.tiling import Tile, best_tiling
from companion.rules.box import USUAL_SIZES, Box, Card, Piece
from companion.rules.houses import judge


def said_of(tiles, rng):
    scores = rng.normal(0, 0.7, (len(FACADE_CLASSES), 14, 24))
    scores[0] += 4
    for tile in tiles:
        for kind, level, place in tile.places():
            scores[[0, kind], level, place] += -4, 4
    return scores - np.log(np.exp(scores).sum(axis=0))


@pytest.mark.parametrize("seed", range(20))
def test_any_front_is_found_again_through_noise(seed):
    rng = np.random.default_rng(seed)
    spots = random_facade(rng, 7, ["cube", "brick", *USUAL_SIZES], 4)
    tiles = {Tile(shape, round((x + 1) * FACADE_STEPS), int(y), w, h) for shape, x, y, w, h in spots}
    assert set(best_tiling(said_of(tiles, rng))) == tiles


def test_stones_that_are_said_to_share_a_place_do_not():
    lying, upright = Tile("brick", 4, 0, 2, 1), Tile("brick", 4, 0, 1, 2)
    tiles = best_tiling(said_of([lying, upright], np.random.default_rng(0)))
    places = [place[1:] for tile in tiles for place in tile.places()]
    assert len(places) == len(set(places)) == 3 * FACADE_STEPS


BRICK, ROOF = Piece("brick", 0, 0, 2, 1), Piece("triangle", 0, 2, 2, 1)
STEP = Card("step", (BRICK, Piece("cube", 0, 1, 1, 1), Piece("cube", 1, 1, 1, 1), ROOF))


@pytest.fixture(scope="module", params=[0, 180], ids=["from the front", "from behind"])
def seen_house(request):
    stage = Stage(3)
    stage.put_sheet("2", *stage.spot("2"), request.param)
    for piece, colour in zip(STEP.stones, ("purple", "purple", "yellow", "red"), strict=True):
        stage.stack("2", colour, piece, crooked=0.3)
    recogniser = Recogniser(Networks(threads=1), Box((STEP,)))
    return recogniser, look_over(recogniser, shared_renderer().render(stage.scene()).picture)


def test_a_stone_that_the_detector_overlooked_is_found(seen_house):
    recogniser, seen = seen_house
    left = [stone for stone in seen.placed if (stone.detection.colour, stone.level) != ("purple", 1)]
    assert len(left) == 3
    again = replace(seen, placed=reread(recogniser, seen.picture, seen.view, left, on_sheet(left, "2")))
    assert sorted(stone.kind for stone in again.house("2")) == sorted(stone.kind for stone in seen.house("2"))
    assert judge(STEP, again.house("2")).verdict == "complete"


def test_a_box_with_stones_of_other_sizes_is_left_to_the_detector(seen_house):
    recogniser, seen = seen_house
    planks = Recogniser(recogniser.networks, Box((Card("plank", (Piece("brick", 0, 0, 3, 0.5),)),)))
    assert reread(planks, seen.picture, seen.view, seen.placed[:2], seen.placed[:2]) == seen.placed[:2]
