"""Cards as a publisher might draw them: the house among grass, sky and dwarves, with windows and a door."""

import cv2
import numpy as np
from numpy.random import Generator

from companion.geometry.solids import front_outline
from companion.lab.simulator.textures import Picture, any_colour, hsv, ink
from companion.rules.box import Card

CARD_PX = 256


def illustrated_card(rng: Generator, card: Card) -> Picture:
    """Square, and RGBA."""
    picture = np.empty((CARD_PX, CARD_PX, 4), np.uint8)
    picture[:] = ink(hsv(rng.uniform(185, 220), rng.uniform(0.1, 0.5), rng.uniform(0.85, 1)))
    ground = int(CARD_PX * rng.uniform(0.78, 0.88))
    for _ in range(rng.integers(1, 5)):
        cloud = rng.integers((0, 0), (CARD_PX, CARD_PX // 3)).tolist()
        cv2.ellipse(picture, cloud, rng.integers((14, 6), (34, 14)).tolist(), 0, 0, 360, ink((1, 1, 1)), -1)
    picture[ground - int(rng.integers(0, 50)) :] = ink(hsv(rng.uniform(80, 130), rng.uniform(0.4, 0.8), 0.7))
    width, height = (max(edges) for edges in zip(*((p.x + p.w, p.y + p.h) for p in card.stones), strict=True))
    cube = min(0.66 * CARD_PX / width, (ground - 20) / height, 46)
    origin, line = np.array([(CARD_PX - width * cube) / 2, ground]), ink(hsv(25, 0.5, rng.uniform(0.1, 0.35)))
    wall = ink(hsv(rng.uniform(20, 60), rng.uniform(0, 0.3), 0.97))
    for piece in card.stones:
        outline = (origin + front_outline(piece) * (cube, -cube)).astype(np.int32)
        cv2.fillPoly(picture, [outline], wall, cv2.LINE_AA)
        cv2.polylines(picture, [outline], True, line, 2, cv2.LINE_AA)
        if rng.random() < 0.6:
            x, y = origin + np.multiply((piece.x + piece.w / 2, piece.y + 0.4), (cube, -cube))
            sill = ground if piece.y == 0 else y + 0.15 * cube
            opening = (int(x - 0.15 * cube), int(y - 0.15 * cube)), (int(x + 0.15 * cube), int(sill))
            cv2.rectangle(picture, *opening, ink(any_colour(rng)), -1)
    for x in rng.choice([22, CARD_PX - 22], rng.integers(1, 3), replace=False).tolist():
        cv2.ellipse(picture, (x, ground), (12, 18), 0, 0, 360, ink(any_colour(rng)), -1, cv2.LINE_AA)
        cv2.circle(picture, (x, ground - 22), 9, ink(hsv(25, 0.3, 0.95)), -1, cv2.LINE_AA)
        cap = np.array([(x - 11, ground - 27), (x + 11, ground - 27), (x, ground - 55)])
        cv2.fillPoly(picture, [cap], ink(hsv(rng.uniform(-10, 50), 0.85, 0.85)), cv2.LINE_AA)
    return picture
