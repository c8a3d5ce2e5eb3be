import colorsys
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from companion.lab.simulator.scene import shift
from companion.perception.colour import Palette, Rgb
from companion.rules.box import BUILDING_COLOURS, Box, Card, Piece
from companion.setup.teaching import LessonError, forget_stones, learn_stones
from companion.setup.teaching.palette import palette_of
from companion.setup.teaching.stones import MissingStones
from companion.storage.boxfile import default_box
from tests.setup.teaching.tables import HUES, WHOLE, lay_out, networks, photo, stones_photo, table

FEW = [(colour, shape) for colour in (*BUILDING_COLOURS, "blue") for shape in ("cube", "cube", "brick")]
WARMER = {"red": 14, "orange": 40, "yellow": 66, "purple": 315, "blue": 192}
COOLER = {"red": -24, "orange": 8, "yellow": 35, "purple": 255, "blue": 200}


def paints(hue: float, count: int, saturation: float = 0.8) -> list[Rgb]:
    hues = np.random.default_rng(count).normal(hue, 2.5, count)
    return [colorsys.hsv_to_rgb(one % 360 / 360, saturation, 200) for one in hues]


def test_a_second_hand_box_is_counted_and_its_lost_stones_are_named() -> None:
    lost = ("red", "brick"), ("blue", "cube")
    proposal = learn_stones(networks(), [stones_photo(*lost)], default_box())
    box = proposal.box
    assert {(stock.colour, stock.shape): stock.count for stock in box.inventory} == Counter(WHOLE) - Counter(lost)
    assert (box.stones, box.blue_stones) == (39, 11)
    assert box.cube_mm == pytest.approx(table().stones.cube_mm, rel=0.1)
    assert proposal.understood.missing == (MissingStones("red", 1, ("brick",)), MissingStones("blue", 1))
    assert "Missing in red: 1 brick." in proposal.text["en"] and "Fehlt in Rot: 1 Balken." in proposal.text["de"]
    assert proposal.to_json("en")["understood"]["default_deck_dropped"] and not box.cards
    assert forget_stones(box).box == Box()


def test_colours_far_from_the_usual_hues_are_named_right_and_taught_cards_stay() -> None:
    own = Box((Card("mine", (Piece("arch", 0, 0, 2, 1),)),))
    box = learn_stones(networks(), [photo(lay_out(table(hues=COOLER), FEW))], own).box
    assert {(stock.colour, stock.shape): stock.count for stock in box.inventory} == Counter(FEW)
    assert box.cards == own.cards


@pytest.mark.parametrize(
    ("hues", "absent"), [(WARMER, None), (COOLER, None), (WARMER, "purple"), (HUES, "orange"), (HUES, "red")]
)
def test_the_palette_leaves_out_green_wood_and_absent_colours(hues: dict[str, int], absent: str | None) -> None:
    own = {colour: paints(hue, 10) for colour, hue in hues.items() if colour != absent}
    palette = palette_of([rgb for some in own.values() for rgb in some] + paints(125, 6) + paints(33, 5, 0.35))
    assert {paint.colour for paint in palette} == set(own)
    assert all(Palette.of(palette).name(paint.rgb)[0] == paint.colour for paint in palette)


def test_pictures_outvote_one_in_which_a_stone_is_hidden() -> None:
    all_there = photo(lay_out(table(), FEW))
    proposal = learn_stones(networks(), [photo(lay_out(table(), FEW[1:])), all_there, all_there], Box())
    assert proposal.box.stones == 12
    assert any("do not agree" in advice["en"] for advice in proposal.advice)


def test_stones_that_hide_each_other_bring_advice_and_absent_blue_ones_keep_their_count() -> None:
    stage = lay_out(table(), FEW[:12])
    for colour, y in (("red", 100), ("yellow", 101 + stage.stones.cube_mm)):
        stage.add(stage.stones.stone("cube", colour).moved(shift(0, y)).resting(), "supply")
    proposal = learn_stones(networks(), [photo(stage)], replace(Box(), blue_stones=11))
    advice = " ".join(text["en"] for text in proposal.advice)
    assert "Move them apart" in advice and "no blue stone" in advice
    assert proposal.box.blue_stones == 11


def test_an_empty_table_teaches_nothing() -> None:
    for pictures, cure in (
        ([photo(table())], "Lay all stones"),
        ([np.full((1, 1, 3), 150, np.uint8)], "Lay all stones"),
        ([np.zeros((1, 1, 3), np.uint8)], "too dark"),
        ([], "photo"),
    ):
        with pytest.raises(LessonError, match=cure):
            learn_stones(networks(), pictures, Box())
