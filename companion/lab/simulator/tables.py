"""Whole tables and single children, small and varied far beyond any one family, for the scout."""

from dataclasses import replace
from functools import partial

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from companion.lab.simulator import meshes, room, textures
from companion.lab.simulator.arrange import Floor, random_facade, stood
from companion.lab.simulator.children import GESTURES, Child, Hand, Posture, seat_at
from companion.lab.simulator.illustration import fantasy_side, illustrated_card
from companion.lab.simulator.pieces import COLOUR_FACES, DiceSet, StoneSet, dropped, pick, with_symbol
from companion.lab.simulator.scene import Body, Label, Scene, Viewpoint, shift, stretch, turn
from companion.lab.simulator.stage import printed_sheet
from companion.lab.simulator.styles import deck_style
from companion.lab.simulator.textures import Picture, hsv
from companion.layout import SHEETS
from companion.perception.scouting import SCOUT_PX
from companion.rules.box import SHAPES, Card, Piece

REACH_MM = np.array([480.0, 330.0])
SIZE = SCOUT_PX, 352
CARD = Label("card")


def card_faces(rng: Generator, stock: room.Stock, count: int = 60) -> list[Picture]:
    """Illustrations in any hue, from deep to pale, and the cards of other games."""
    faces = stock.cards[: count // 5]
    for number in range(count):
        spots = random_facade(rng, int(rng.integers(2, 6)), ["cube", "brick", *SHAPES], 3) or [("cube", 0, 0, 1, 1)]
        card, style = Card(str(number), tuple(Piece(*spot) for spot in spots)), deck_style(int(rng.integers(9999)))
        if rng.random() < 0.6:
            sky = hsv(rng.uniform(0, 360), rng.uniform(0.03, 0.55), rng.uniform(0.7, 1))
            style = replace(style, sky=(sky, sky), scenery="clouds" if rng.random() < 0.7 else style.scenery)
        face = (fantasy_side if rng.random() < 0.3 else illustrated_card)(card, style)
        face[..., :3] = 250 - (250.0 - face[..., :3]).clip(0) * min(rng.uniform(0.35, 1.8), 1)
        faces.append(np.asarray(cv2.resize(face, None, fx=0.4, fy=0.4, interpolation=cv2.INTER_AREA), np.uint8))
    return faces


def _viewpoint(rng: Generator) -> Viewpoint:
    focal, elevation = rng.uniform(0.5, 1.0), rng.uniform(36, 68)
    distance = rng.uniform(850, 1450) * focal
    return Viewpoint((0, rng.uniform(20, 110), 0), distance, elevation, focal * SIZE[0], SIZE, 0, rng.normal(0, 5))


def _surface(rng: Generator, stock: room.Stock) -> Picture:
    """Plain pale tables get a share of their own: dice and cards hardly show on them."""
    if rng.random() < 0.15:
        paint = hsv(rng.uniform(20, 60), rng.uniform(0, 0.12), rng.uniform(0.8, 0.97))
        return textures.opaque((1 + 0.01 * textures.clouds(rng, 64, 4, 30))[..., None] * np.array(paint))
    return room.one_of(rng, stock.surfaces)


def table_scene(rng: Generator, stock: room.Stock, faces: list[Picture]) -> Scene:
    surface = _surface(rng, stock)
    ground = [room.tabletop(rng, surface, rng.uniform(250, 900))]
    if rng.random() < 0.7:
        top = replace(ground[0].material, repeat=rng.uniform(1, 3.5))
        edge = shift(0, 70) @ turn("z", rng.normal(0, 6)) @ stretch(rng.uniform(950, 1400), rng.uniform(720, 1100), 1)
        floor = room.tabletop(rng, room.one_of(rng, stock.surfaces), 900)
        dark = replace(floor.material, colour=(shade := rng.uniform(0.3, 0.9), shade, shade))
        ground = [replace(floor, material=dark).moved(shift(0, 0, -30)), Body(meshes.flat(), top, edge, None, False)]
    lighting = room.random_lighting(rng, surface, brightness=rng.uniform(0.6, 1.2))
    if rng.random() < 0.4:
        lighting = room.evened(lighting, rng.random())
    return Scene(ground + _things(rng, stock, faces), lighting, _viewpoint(rng), 700)


def _things(rng: Generator, stock: room.Stock, faces: list[Picture]) -> list[Body]:
    stones, paper, floor = StoneSet.random(rng, rng.uniform(20, 29)), Floor(), Floor()
    things: list[Body] = []

    def anywhere() -> NDArray[np.float64]:
        return np.asarray(rng.uniform(-1, 1, 2) * REACH_MM + (0, 80))

    for name in list(SHEETS)[: rng.integers(5, 15) * (rng.random() < 0.2)]:
        sheet = room.printed(printed_sheet(name), *SHEETS[name].size, 0.4, 0.93)
        things += paper.place([sheet.moved(turn("z", rng.normal(0, 12)))], anywhere)
    cards, sites = Floor(), []
    for _ in range(rng.integers(4, 16)):
        card = room.printed(room.one_of(rng, faces), rng.uniform(55, 85), rng.uniform(70, 105), 1.2, 0.93)
        laid = cards.place([replace(card, label=CARD).moved(turn("z", rng.uniform(0, 360)))], anywhere)
        things += laid
        sites += [body.pose[:2, 3] + rng.normal((0, -40), 40) for body in laid if rng.random() < 0.5]
    for site in [*sites, anywhere(), anywhere()]:
        colour = pick(rng, COLOUR_FACES[:5]) if rng.random() < 0.3 else None
        spots = random_facade(rng, int(rng.integers(1, 9)), ["cube", "brick", *SHAPES], 3)
        built = [(stones.stone(spot[0], colour or pick(rng, COLOUR_FACES[:4]), spot[3:]), spot) for spot in spots]
        house = [stood(rng, one, spot, stones.cube_mm, 0.5) for one, spot in built]
        heading = turn("z", rng.normal(0, 45))
        things += floor.place([one.moved(heading) for one in house], partial(rng.normal, site, 9), 3) if house else []
    for colours, count in ((COLOUR_FACES[:4], rng.integers(3, 41)), (["blue"], rng.integers(13))):
        centre, spread = anywhere() * 0.7, rng.uniform(16, 45, 2) * np.sqrt(count)
        for _ in range(count):
            stone = stones.stone(pick(rng, SHAPES), pick(rng, colours))
            stone = with_symbol(rng, stones.stone("cube", "blue")) if rng.random() < 0.04 else stone
            things += floor.place([dropped(rng, stone)], partial(rng.uniform, centre - spread, centre + spread), 4)
    for _ in range(3):
        dice = DiceSet.random(rng, rng.uniform(15, 21), stones.palette)
        for _ in range(rng.integers(2, 7)):
            top = pick(rng, COLOUR_FACES if rng.random() < 0.7 else ["0", "1", "2", "3", "kobold"])
            things += floor.place([dice.die(rng, top)], anywhere, 3)
    for _ in range(rng.poisson(2)):
        clutter = room.clutter(rng, stock)
        if not any(clutter[0].material.picture is face for face in stock.cards):
            things += floor.place(clutter, anywhere, 3)
    return things


def child_scene(rng: Generator, stock: room.Stock) -> Scene:
    """One child, on no table."""
    child = Child.random(rng, seat_at(rng.uniform(-50, 230)) * rng.uniform(0.6, 1.1))
    if rng.random() < 0.25:
        child = replace(child, cloth=room.one_of(rng, stock.surfaces))
    lighting = room.random_lighting(rng, room.one_of(rng, stock.surfaces), brightness=rng.uniform(0.6, 1.3))
    if rng.random() < 0.6:
        lighting = room.evened(lighting, rng.random())
    hands = []
    for side in (0, 1):
        far = np.append(rng.uniform(-0.8, 0.8, 2) * REACH_MM + (0, 60), rng.uniform(25, 150))
        at = far if rng.random() < 0.2 + 0.5 * side else child.rest(side) + np.append(rng.normal(0, 45, 2), 0)
        hands.append(Hand(at, GESTURES[rng.integers(len(GESTURES))]))
    lean = (hands[1].at[:2] - child.seat) * rng.uniform(0, 0.45)
    bodies = child.bodies(Posture((hands[0], hands[1]), lean), rng.random() < 0.85)
    return Scene(bodies, lighting, _viewpoint(rng), 700)
