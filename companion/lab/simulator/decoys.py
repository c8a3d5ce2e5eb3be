"""Things of a stone's or a die's size and colour that are neither. Each lies at the origin."""

import cv2
import numpy as np
from numpy.random import Generator

from companion.lab.simulator import meshes, room, textures
from companion.lab.simulator.scene import Body, Material, lift, shift, stretch, turn
from companion.lab.simulator.textures import Picture, hsv, ink

PX = 96
DISC = ((0, 0), (0.5, 0), (0.5, 0.7), (0.42, 1), (0, 1))


def _bright(rng: Generator) -> Material:
    colour = hsv(rng.choice([0, 25, 50, 110, 215, 285]) + rng.normal(0, 8), rng.uniform(0.6, 1), rng.uniform(0.5, 1))
    return Material(colour, gloss=rng.random(), shininess=rng.uniform(10, 120))


def _marked(disc: Material, marks: Picture, width: float, height: float) -> list[Body]:
    body = Body(meshes.lathe(DISC, 20), disc, stretch(width, width, height))
    return [body, room.printed(marks, width, width, height + 0.2)]


def screw(rng: Generator) -> list[Body]:
    """Its slot, or a button's holes, pass for pips."""
    marks, dark, reach = np.zeros((PX, PX, 4), np.uint8), ink(hsv(0, 0, rng.uniform(0, 0.25))), PX // 4
    for x, y in [(reach, 0), (0, reach)][: rng.integers(1, 3)]:
        ends = (PX // 2 - x, PX // 2 - y), (PX // 2 + x, PX // 2 + y)
        cv2.line(marks, *ends, dark, int(rng.integers(6, 18)), cv2.LINE_AA)
    if rng.random() < 0.4:
        marks = textures.pip_face(int(rng.choice([1, 2, 4])), (0.1, 0.1, 0.1), rng.uniform(0.06, 0.2), 0.13)
    metal = Material(hsv(rng.uniform(30, 220), rng.uniform(0, 0.25), rng.uniform(0.45, 1)), gloss=1.2, shininess=20)
    return _marked(metal if rng.random() < 0.75 else _bright(rng), marks, rng.uniform(8, 26), rng.uniform(1, 5))


def knot(rng: Generator) -> list[Body]:
    """In the wood of the table, or a stain."""
    radius = np.hypot(*np.mgrid[-1 : 1 : PX * 1j, -1 : 1 : PX * 1j]) + textures.clouds(rng, PX, 5, 5) * 0.07
    rings = 1 + 0.25 * np.sin(radius * rng.uniform(10, 40))
    picture = textures.opaque(rings[..., None] * hsv(rng.uniform(5, 35), rng.uniform(0.5, 0.9), rng.uniform(0.2, 0.7)))
    picture[..., 3] = (255 * ((0.9 - radius) * rng.uniform(2, 9)).clip(0, 1)).astype(np.uint8)
    width = rng.uniform(12, 45)
    return [room.printed(picture, width, width * rng.uniform(0.5, 1), 0.1)]


def snack(rng: Generator) -> list[Body]:
    """Berries, sweets or sticks of carrot."""
    skin, size, long = _bright(rng), rng.uniform(9, 30), rng.choice([1, 1.4, 3.5])
    mesh = meshes.rod() if long > 2 else meshes.ball()
    return [
        Body(mesh, skin, turn("z", rng.uniform(0, 360)) @ turn("x", 90) @ stretch(size, size * 0.8, size * long))
        .resting()
        .moved(lift(rng.normal(0, size, 2), 0))
        for _ in range(rng.integers(1, 5))
    ]


def biscuit(rng: Generator) -> list[Body]:
    dough = Material(hsv(rng.uniform(22, 45), rng.uniform(0.4, 0.8), rng.uniform(0.5, 0.95)), grain=0.2)
    holes = textures.pip_face(int(rng.integers(3, 7)), hsv(25, 0.7, 0.3), 0.03, 0.2)
    return _marked(dough, holes, rng.uniform(25, 55), rng.uniform(3, 7))


def suit_card(rng: Generator) -> list[Body]:
    """A red diamond is a cube's outline, and a court card is full of small bright panels."""
    picture = np.full((3 * PX // 2, PX, 4), 255, np.uint8)
    colour = ink(hsv(rng.normal(358, 6), rng.uniform(0.7, 1), rng.uniform(0.6, 1)))
    if rng.random() < 0.3:
        for _ in range(25):
            corners = rng.uniform(-14, 14, (4, 2)) + rng.uniform((25, 25), (PX - 25, 1.5 * PX - 25))
            cv2.fillPoly(picture, [corners.astype(np.int32)], ink(_bright(rng).colour), cv2.LINE_AA)
            cv2.polylines(picture, [corners.astype(np.int32)], True, ink((0, 0, 0)), 1, cv2.LINE_AA)
    else:
        count = int(rng.choice([1, 1, 2, 3, 4, 5, 6]))
        diamond = [(0, -1.25), (1, 0), (0, 1.25), (-1, 0)]
        heart = [(0, -0.5), (0.4, -1), (0.9, -0.9), (1.05, -0.3), (0, 1.2), (-1.05, -0.3), (-0.9, -0.9), (-0.4, -1)]
        suit = np.array(diamond if rng.random() < 0.6 else heart) * rng.uniform(9, 26 if count == 1 else 13)
        for x, y in textures.PIPS[count]:
            corners = suit + (PX / 2 + 22 * x, 0.75 * PX + 42 * y)
            cv2.fillPoly(picture, [corners.astype(np.int32)], colour, cv2.LINE_AA)
    cv2.putText(picture, str(rng.choice(list("AKQJ479"))), (3, 18), 0, 0.6, colour, 2, cv2.LINE_AA)
    width = rng.uniform(50, 130)
    return [room.printed(picture, width, 1.5 * width, 1.2, rng.uniform(0.8, 0.97))]


def pen(rng: Generator) -> list[Body]:
    width, length = rng.uniform(8, 16), rng.uniform(80, 140)
    barrel = room.limb((0, 0, width / 2), (length, 0, width / 2), width, Material(textures.any_colour(rng), gloss=0.5))
    cap = room.limb((-30, 0, width / 2), (0, 0, width / 2), width * 1.15, _bright(rng))
    return [part.moved(shift(-length / 2, 0)) for part in (barrel, cap)]


def decoy(rng: Generator) -> list[Body]:
    make = (screw, screw, knot, snack, snack, biscuit, suit_card, suit_card, pen)[rng.integers(9)]
    spin = turn("z", rng.uniform(0, 360))
    return [body.moved(spin) for body in make(rng)]
