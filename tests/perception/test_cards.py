from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import pytest

from companion.perception.cards import identify, read_cards
from companion.rules.box import Card, Piece
from companion.setup.kit import raster
from companion.setup.kit.houses import outline
from companion.setup.kit.signs import PRINTED_SIGNS
from companion.storage.boxfile import default_box

PX = 2.5
DECK = default_box().cards
KINDS = {"c": ("cube", 1, 1), "y": ("cylinder", 1, 1), "l": ("brick", 2, 1), "u": ("brick", 1, 2)}
KINDS |= {"t": ("triangle", 2, 1), "h": ("half_round", 2, 1), "a": ("arch", 2, 1)}


def card(name, plan):
    places = [(KINDS[stone[0]], *map(float, stone[1:].split(","))) for stone in plan.split()]
    return Card(name, tuple(Piece(shape, x, y, w, h) for (shape, w, h), x, y in places))


OTHERS = (
    card("gate", "a0,0 h0,1"),
    card("arch on a brick", "l0,0 a0,1 t0,2"),
    card("gap", "c0,0 c2,0 l0.5,1"),
    card("window", "l0.5,0 c0,1 c2,1 l0.5,2"),
    card("two towers", "c0,0 y0,1 u2,0 c2,2"),
    card("one tower", "u0,0 c0,2"),
    card("low tower", "c0,0 c0,1"),
    card("high tower", "c0,0 c0,1 c0,2"),
    card("mushroom", "y0.5,0 c0.5,1 h0,2"),
    card("step", "l0,0 c0,1"),
    card("peak", "l0,0 c0.5,1"),
)
STYLES = {
    "blue": {"ground": (225, 190, 140), "strip": (70, 160, 90)},
    "sand": {"ground": (140, 210, 240), "strip": (60, 110, 150), "cube": 11},
    "dark": {"ground": (110, 60, 30), "strip": (40, 90, 40)},
    "no strip": {"ground": (170, 215, 180)},
    "white": {"ground": (255, 255, 255)},
    "light lines": {"ground": (90, 50, 40), "line": (245, 245, 245), "fill": (90, 50, 40)},
}


@cache
def drawn(house, style):
    """Another maker's card: thin mitred lines, cylinders lit from one side, a sun."""
    if style == "kit":
        return raster.card_picture(house, PX)
    look = {"strip": None, "cube": 13, "line": (50, 45, 45), "fill": (250, 250, 250)} | STYLES[style]
    picture = np.full((840, 660, 3), look["ground"], np.uint8)
    picture[720:] = look["strip"] or look["ground"]
    cv2.circle(picture, (80, 80), 40, (60, 210, 250), -1)
    cube, width = look["cube"] * 10, max(piece.x + piece.w for piece in house.stones)
    polygons = [np.int32((np.array(outline(p)) - (width / 2, 0)) * (cube, -cube) + (330, 720)) for p in house.stones]
    for piece, polygon in zip(house.stones, polygons, strict=True):
        cv2.fillPoly(picture, [polygon], look["fill"])
        if piece.shape == "cylinder":
            x, y, w, h = cv2.boundingRect(polygon)
            picture[y : y + h, x : x + w] = np.linspace(look["fill"], (175, 175, 175), w)
    cv2.polylines(picture, polygons, True, look["line"], 7)
    return cv2.resize(picture, None, fx=PX / 10, fy=PX / 10, interpolation=cv2.INTER_AREA)


@cache
def meadow():
    return raster.sheet_picture("meadow", PX)


def lay(*placed):
    """Each picture comes with its place in mm and its angle."""
    flat = meadow().copy()
    for picture, x, y, degrees in placed:
        middle = np.array(picture.shape[1::-1]) / 2
        move = cv2.getRotationMatrix2D(tuple(middle), degrees, 1)
        move[:, 2] += np.array(flat.shape[1::-1]) / 2 - middle + (x * PX, -y * PX)
        cv2.warpAffine(picture, move, flat.shape[1::-1], flat, borderMode=cv2.BORDER_TRANSPARENT)
    return flat


def filmed(flat, noise=2.0, blur=0.7, slope=0.08, seed=0):
    """As a slanted camera delivers it: fewer rows than columns, soft, unevenly lit, noisy and compressed."""
    seen = cv2.GaussianBlur(cv2.resize(flat, None, fx=0.8, fy=0.55, interpolation=cv2.INTER_AREA), (0, 0), blur)
    light = np.linspace(1 - slope, 1 + slope, seen.shape[1], dtype=np.float32)[:, None] * np.float32((0.98, 1, 1.02))
    grain = np.random.default_rng(seed).standard_normal(seen.shape, np.float32) * noise
    seen = np.clip((seen * np.float32(0.85) + 18) * light + grain, 0, 255).astype(np.uint8)
    return cv2.resize(cv2.imdecode(cv2.imencode(".jpg", seen)[1], cv2.IMREAD_COLOR), flat.shape[1::-1])


def named(flat, cards):
    return [identify(drawing, cards) for drawing in read_cards(flat, PX)]


def blank(width, height, colour):
    return np.full((round(height * PX), round(width * PX), 3), colour, np.uint8)


@pytest.mark.parametrize("camera", [{}, {"noise": 6, "slope": 0.15}, {"blur": 1.1}], ids=["good", "dim", "soft"])
@pytest.mark.parametrize("first", range(0, 12, 2))
def test_the_printed_deck_is_read_in_any_rotation(first, camera):
    pair = DECK[first : first + 2]
    flat = lay((drawn(pair[0], "kit"), -58, 0, first * 37), (drawn(pair[1], "kit"), 58, 0, 180 - first * 23))
    drawings = read_cards(filmed(flat, **camera), PX)
    assert [set(drawing.stones) for drawing in drawings] == [set(house.stones) for house in pair]
    assert [identify(drawing, DECK) for drawing in drawings] == [(house.id,) for house in pair]
    assert drawings[0].centre == pytest.approx((319 - 58 * PX, 231), abs=10)


@pytest.mark.parametrize("style", ["kit", "blue", "sand", "dark"])
@pytest.mark.parametrize("house", OTHERS, ids=lambda house: house.id)
def test_other_shapes_and_other_makers(house, style):
    assert named(filmed(lay((drawn(house, style), 10, 5, 47 * OTHERS.index(house)))), OTHERS) == [(house.id,)]


@pytest.mark.parametrize("style", ["no strip", "white", "light lines"])
@pytest.mark.parametrize("name", ["gate", "arch on a brick", "peak", "step", "high tower"])
def test_cards_with_no_strip_of_ground(name, style):
    house = next(house for house in OTHERS if house.id == name)
    assert named(filmed(lay((drawn(house, style), 0, 0, 160))), OTHERS) == [(name,)]


@pytest.mark.parametrize(
    "places",
    [((-36, 0, 0), (36, 0, 0)), ((-36, 0, 0), (36, 10, 180)), ((-70, 25, 10), (75, -25, -80))],
    ids=["touching", "touching upside down", "on the markers"],
)
def test_crowded_cards(places):
    flat = lay((drawn(DECK[6], "kit"), *places[0]), (drawn(DECK[10], "kit"), *places[1]))
    assert named(filmed(flat), DECK) == [("c7",), ("c11",)]


def test_a_house_may_fill_the_width_of_its_card():
    wide = card("wide", "l0,0 a2,0 t0,1 t2,1")
    assert named(filmed(lay((drawn(wide, "blue")[:, 8:-8].copy(), 0, 0, 3))), [wide]) == [("wide",)]


def test_unknown_mirrored_and_twin_cards():
    left, right = card("left", "l0,0 c0,1"), card("right", "l0,0 c1,1")
    (drawing,) = read_cards(filmed(lay((drawn(left, "blue"), 0, 0, 200))), PX)
    assert identify(drawing, DECK) == ()
    assert identify(drawing, [right, left]) == ("left",)
    assert identify(drawing, [right]) == ("right",)
    assert identify(drawing, [left, replace(left, id="twin")]) == ("left", "twin")


def test_only_a_strip_tells_a_tower_from_a_row():
    cards = [card("tower", "c0,0 c0,1 c0,2"), card("row", "c0,0 c1,0 c2,0")]
    assert named(filmed(lay((drawn(cards[0], "blue"), 0, 0, 90))), cards) == [("tower",)]
    assert named(filmed(lay((drawn(cards[0], "no strip"), 0, 0, 90))), cards) == [("tower", "row")]


@pytest.mark.parametrize("cover", [(150, 175, 225), (255, 255, 255), (188, 188, 188)], ids=["skin", "paper", "grey"])
@pytest.mark.parametrize(
    ("name", "x", "y"), [("high tower", 0, 47), ("high tower", 0, 53), ("one tower", 0, 32), ("two towers", -48, 0)]
)
def test_a_half_covered_card_is_never_another_card(name, x, y, cover):
    house = next(house for house in OTHERS if house.id == name)
    flat = lay((drawn(house, "kit"), 0, 0, 0), (blank(100, 100, cover), x, y, 0))
    assert all(name in ids for ids in named(filmed(flat), OTHERS) if ids)


def test_other_things_are_no_cards():
    die = blank(16, 16, (245, 245, 245))
    cv2.circle(die, (20, 20), 12, (40, 40, 200), -1)
    cv2.rectangle(die, (0, 0), (39, 39), (120, 120, 120), 3)
    detections = [(die, -16, 0, 0), (die, 0, 0, 0), (die, 30, 30, 20), (blank(50, 25, (170, 80, 30)), -60, -30, 30)]
    hand = [(blank(70, 80, (150, 175, 225)), 0, -60, 0)]
    hand += [(blank(16, 70, (150, 175, 225)), x, 10, -x / 3) for x in (-28, -9, 9, 28)]
    for placed in ([], detections, hand, [(blank(70, 90, (170, 170, 170)), 0, 0, 20)]):
        assert read_cards(filmed(lay(*placed)), PX) == []
    for name in PRINTED_SIGNS:
        assert read_cards(filmed(lay((raster.sign_picture(name, PX), 0, 0, 15))), PX) == []
    for name in ("1", "4", "kobold"):
        assert read_cards(filmed(raster.sheet_picture(name, PX)), PX) == []
    assert read_cards(np.zeros((462, 638, 3), np.uint8), PX) == []


def test_a_card_that_cannot_be_read_is_known_again_by_its_look():
    def painting(seed):
        picture, chance = blank(70, 90, (200, 190, 130)), np.random.default_rng(seed)
        for _ in range(4):
            cv2.circle(picture, chance.integers(45, (130, 180)).tolist(), 28, chance.integers(20, 200, 3).tolist(), -1)
        return picture

    taught = []
    for seed in range(4):
        (drawing,) = read_cards(filmed(lay((painting(seed), 0, 0, 5))), PX)
        assert drawing.stones == ()
        taught.append(Card(f"p{seed}", DECK[seed].stones, drawing.look))
    for seed in range(6):
        again = filmed(lay((painting(seed), 62, 25, 60 * seed + 20)), noise=5, slope=-0.12)
        assert named(again, taught) == [(f"p{seed}",) if seed < 4 else ()]
