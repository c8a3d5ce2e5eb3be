"""Whole tables and single children, small and varied far beyond any one family, for the people segmenter."""

from dataclasses import replace
from functools import partial

import numpy as np
from numpy.random import Generator

from companion.lab.simulator import meshes, room
from companion.lab.simulator.arrange import Floor, random_facade, stood
from companion.lab.simulator.children import GESTURES, Child, Hand, Posture, seat_at
from companion.lab.simulator.illustration import illustrated_card
from companion.lab.simulator.pieces import COLOUR_FACES, DiceSet, StoneSet, dropped, pick
from companion.lab.simulator.scene import Body, Scene, Viewpoint, lift, shift, stretch, turn
from companion.lab.simulator.stage import printed_sheet
from companion.lab.simulator.styles import deck_style
from companion.layout import SHEETS
from companion.rules.box import SHAPES, Card, Piece

REACH_MM = np.array([430.0, 300.0])


def _viewpoint(rng: Generator, size: tuple[int, int]) -> Viewpoint:
    distance, elevation = rng.uniform(680, 1200), rng.uniform(40, 65)
    return Viewpoint((0, rng.uniform(20, 110), 0), distance, elevation, 0.77 * size[0], size, 0, rng.normal(0, 5))


def table_scenes(rng: Generator, stock: room.Stock, size: tuple[int, int]) -> tuple[Scene, Scene]:
    """One table at two moments, between which some stones, dice and cards have come or gone."""
    surface = room.one_of(rng, stock.surfaces)
    ground = [room.tabletop(rng, surface, rng.uniform(250, 900))]
    if rng.random() < 0.7:
        top = replace(ground[0].material, repeat=rng.uniform(1, 3))
        edge = shift(0, 70) @ turn("z", rng.normal(0, 6)) @ stretch(rng.uniform(950, 1400), rng.uniform(720, 1100), 1)
        floor = room.tabletop(rng, room.one_of(rng, stock.surfaces), 900)
        dark = replace(floor.material, colour=(shade := rng.uniform(0.3, 0.9), shade, shade))
        ground = [replace(floor, material=dark).moved(shift(0, 0, -30)), Body(meshes.flat(), top, edge, None, False)]
    sheets, things = _things(rng, stock)
    lighting = room.random_lighting(rng, surface, brightness=rng.uniform(0.6, 1.2))
    viewpoint, steady = _viewpoint(rng, size), rng.choice([0.5, 0.7, 0.9])
    first, second = ([body for group in things if rng.random() < steady for body in group] for _ in range(2))
    return Scene(ground + sheets + first, lighting, viewpoint, 700), Scene(
        ground + sheets + second, lighting, viewpoint, 700
    )


def _things(rng: Generator, stock: room.Stock) -> tuple[list[Body], list[list[Body]]]:
    stones, floor = StoneSet.random(rng, rng.uniform(20, 29)), Floor()

    def anywhere() -> np.typing.NDArray[np.float64]:
        return np.asarray(rng.uniform(-1, 1, 2) * REACH_MM + (0, 80))

    sheets = []
    for name in list(SHEETS)[: rng.integers(5, 15) * (rng.random() < 0.65)]:
        sheet = room.printed(printed_sheet(name), *SHEETS[name].size, 0.4, 0.93)
        sheets += floor.place([sheet.moved(turn("z", rng.normal(0, 12)))], anywhere)
    things = []
    for _ in range(rng.integers(2, 12)):
        colour = pick(rng, COLOUR_FACES[:5]) if rng.random() < 0.3 else None
        spots = random_facade(rng, int(rng.integers(2, 10)), ["cube", "brick", *SHAPES], 3)
        site = lift(anywhere(), 0) @ turn("z", rng.normal(0, 35))
        built = [(stones.stone(spot[0], colour or pick(rng, COLOUR_FACES[:4]), spot[3:]), spot) for spot in spots]
        things.append([stood(rng, stone, spot, stones.cube_mm, 0.5).moved(site) for stone, spot in built])
        if spots and rng.random() < 0.4:
            drawn = illustrated_card(
                Card("", tuple(Piece(*spot) for spot in spots)), deck_style(int(rng.integers(9999)))
            )
            card = room.printed(drawn, rng.uniform(60, 100), rng.uniform(60, 100), rng.uniform(0.8, 1.6), 0.93)
            things.append([card.moved(lift(anywhere(), 0) @ turn("z", rng.uniform(0, 360)))])
    for _ in range(rng.integers(1, 5)):
        size, site = rng.uniform((50, 70), (90, 130)), lift(anywhere(), 0) @ turn("z", rng.normal(0, 15))
        if sheets and rng.random() < 0.6:
            site = lift(sheets[0].pose[:2, 3] + rng.normal(0, 25, 2), 0) @ turn("z", rng.normal(0, 15))
        cards = [
            room.printed(room.one_of(rng, stock.cards), size[0], size[1], rng.uniform(1, 2), 0.93) for _ in range(2)
        ]
        things += [
            [card.moved(site @ shift(side * size[0] * 0.6, 0))] for card, side in zip(cards, (-1, 1), strict=True)
        ]
    for colours, count in ((COLOUR_FACES[:4], rng.integers(3, 41)), (["blue"], rng.integers(13))):
        centre, spread, heap = anywhere(), rng.uniform(16, 30, 2) * np.sqrt(count), Floor()
        for _ in range(count):
            stone = dropped(rng, stones.stone(pick(rng, SHAPES), pick(rng, colours)))
            things.append(heap.place([stone], partial(rng.uniform, centre - spread, centre + spread), 4))
    dice = DiceSet.random(rng, 18, stones.palette)
    things += [[dice.die(rng, pick(rng, COLOUR_FACES)).moved(lift(anywhere(), 0))] for _ in range(4)]
    things += [floor.place(room.clutter(rng, stock), anywhere, 3) for _ in range(rng.poisson(1))]
    return sheets, things


def child_scenes(rng: Generator, stock: room.Stock, size: tuple[int, int]) -> tuple[Scene, Scene]:
    """One child in two postures, on no table."""
    child = Child.random(rng, seat_at(rng.uniform(-50, 230)) * rng.uniform(0.85, 1.3))
    if rng.random() < 0.15:
        child = replace(child, cloth=room.one_of(rng, stock.surfaces))
    lighting = room.random_lighting(rng, room.one_of(rng, stock.surfaces), brightness=rng.uniform(0.6, 1.3))
    if rng.random() < 0.4:
        lighting = room.evened(lighting, rng.random())
    viewpoint, stones = _viewpoint(rng, size), StoneSet.random(rng)

    def posed() -> Scene:
        hands = []
        for side in (0, 1):
            far = np.append(rng.uniform(-1, 1, 2) * REACH_MM + (0, 60), rng.uniform(25, 150))
            at = far if rng.random() < 0.2 + 0.5 * side else child.rest(side) + np.append(rng.normal(0, 45, 2), 0)
            hands.append(Hand(at, GESTURES[rng.integers(len(GESTURES))]))
        lean = (hands[1].at[:2] - child.seat) * rng.uniform(0, 0.45)
        bodies = child.bodies(Posture((hands[0] if rng.random() < 0.8 else None, hands[1]), lean), rng.random() < 0.85)
        if rng.random() < 0.2:
            held = stones.stone(pick(rng, SHAPES), pick(rng, COLOUR_FACES[:5]))
            bodies.append(held.moved(shift(*hands[1].at + np.append(rng.normal(0, 25, 2), -10))))
        return Scene(bodies, lighting, viewpoint, 700)

    return posed(), posed()
