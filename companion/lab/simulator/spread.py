"""A deck of illustrated cards, spread out on any cloth as a parent would, under the camera or a phone."""

from dataclasses import dataclass, replace
from typing import Literal

import cv2
import numpy as np
from numpy.random import Generator

from companion.geometry.rects import Floats, Picture
from companion.lab.simulator import room, textures
from companion.lab.simulator.arrange import Floor, stood
from companion.lab.simulator.film import shared_renderer
from companion.lab.simulator.illustration import illustrated_card
from companion.lab.simulator.pieces import COLOUR_FACES, StoneSet, dropped, pick
from companion.lab.simulator.scene import Body, Scene, Viewpoint, lift, turn
from companion.lab.simulator.sensor import compressed
from companion.lab.simulator.styles import Style
from companion.rules.box import BUILDING_COLOURS, SHAPES, Card, Stock
from companion.setup.kit.deck import make_deck

Device = Literal["camera", "phone"]
_COLUMNS = 4
_CORNERS = np.array([(-0.5, 0.5, 0, 1), (0.5, 0.5, 0, 1), (0.5, -0.5, 0, 1), (-0.5, -0.5, 0, 1)])
_STONES = {"cube": 16, "brick": 10, "triangle": 7, "cylinder": 4, "half_round": 2, "arch": 3}


@dataclass(frozen=True, eq=False)
class Spread:
    """`corners` has each card's, in pixels, clockwise from its drawing's upper left."""

    picture: Picture
    corners: list[Floats]


def random_deck(seed: int) -> tuple[Card, ...]:
    rng = np.random.default_rng(seed)
    return make_deck([Stock("red", shape, count + int(rng.integers(3))) for shape, count in _STONES.items()])


def spread_out(cards: tuple[Card, ...], style: Style, device: Device, seed: int) -> Spread:
    """In tidy rows or turned every way, with a few stones lying about."""
    rng = np.random.default_rng([seed, device == "phone"])
    cloth, tidy = textures.surface(rng), rng.random() < 0.5
    pitch = np.add(style.size_mm, rng.uniform(14, 26)) if tidy else np.full(2, np.hypot(*style.size_mm) + 4)
    places = np.array([(at % _COLUMNS, at // _COLUMNS) for at in range(len(cards))])
    laid = []
    for card, place in zip(cards, rng.permutation(places - places.max(axis=0) / 2), strict=True):
        degrees = rng.normal(0, 3) if tidy else rng.uniform(0, 360)
        body = room.printed(illustrated_card(card, style), *style.size_mm, 0.9, 0.93)
        laid.append(body.moved(lift(place * pitch + rng.normal(0, 2, 2), 0) @ turn("z", degrees)))
    corners = [(_CORNERS @ body.pose.T)[:, :3] for body in laid]
    viewpoint = _phone(rng, np.vstack(corners)) if device == "phone" else _camera(rng)
    bodies = [room.tabletop(rng, cloth, rng.uniform(250, 900)), *laid, *_stones_around(rng, laid)]
    lighting = room.random_lighting(rng, cloth, brightness=rng.uniform(0.6, 1.1))
    picture = shared_renderer().render(Scene(bodies, lighting, viewpoint, 700)).picture
    # The renderer's pixels have their middles at halves.
    return Spread(_photographed(rng, picture), [viewpoint.project(points) - 0.5 for points in corners])


def built_beside(card: Card, style: Style, seed: int) -> Picture:
    """The card under the camera, its house up to 20 degrees askew on either side of it, and stones lying about."""
    rng = np.random.default_rng([seed, 2])
    cloth, stones, viewpoint = textures.surface(rng), StoneSet.random(rng, rng.uniform(21, 27)), _camera(rng)
    laid = room.printed(illustrated_card(card, style), *style.size_mm, 0.9, 0.93).moved(turn("z", rng.normal(0, 25)))
    width = max(piece.x + piece.w for piece in card.stones)
    aside = rng.choice([-1, 1]) * (width * stones.cube_mm / 2 + rng.uniform(65, 90))
    site = lift((aside, rng.normal(0, 15)), 0) @ turn("z", rng.uniform(-20, 20))
    house = []
    for piece in card.stones:
        stone = stones.stone(piece.shape, pick(rng, BUILDING_COLOURS), (piece.w, piece.h))
        spot = piece.shape, piece.x - width / 2, piece.y, piece.w, piece.h
        house.append(stood(rng, stone, spot, stones.cube_mm, 0.5).moved(site))
    bodies = [room.tabletop(rng, cloth, rng.uniform(250, 900)), laid, *house, *_stones_around(rng, [laid, *house])]
    lighting = room.random_lighting(rng, cloth, brightness=rng.uniform(0.6, 1.1))
    return _photographed(rng, shared_renderer().render(Scene(bodies, lighting, viewpoint, 700)).picture)


def _camera(rng: Generator) -> Viewpoint:
    elevation = rng.uniform(45, 55)
    distance = rng.uniform(600, 850) / np.sin(np.radians(elevation))
    target = rng.normal(0, 50), rng.normal(0, 20), 0
    return Viewpoint(target, distance, elevation, 1774, (2304, 1296), rng.normal(0, 10), rng.normal(0, 2))


def _phone(rng: Generator, corners: Floats) -> Viewpoint:
    """From any side, upright or across, as near as shows all cards."""
    size, margin = (2000, 1500) if rng.random() < 0.6 else (1500, 2000), rng.uniform(20, 150)
    angles = rng.uniform(0, 360), rng.normal(0, 8)
    view = Viewpoint((0, 0, 0), 250, rng.uniform(45, 90), rng.uniform(1400, 1900), size, *angles)
    while (np.abs(view.project(corners) - np.divide(size, 2)) > np.divide(size, 2) - margin).any():
        view = replace(view, distance=1.04 * view.distance)
    return view


def _stones_around(rng: Generator, cards: list[Body]) -> list[Body]:
    stones, floor = StoneSet.random(rng), Floor()
    reach = np.abs(np.vstack([card.corners() for card in cards]))[:, :2].max(axis=0) + 70

    def beside() -> Floats:
        way = rng.normal(size=2)
        return np.asarray(way / np.abs(way).max() * reach * rng.uniform(1, 1.3))

    loose = [
        dropped(rng, stones.stone(pick(rng, SHAPES), pick(rng, COLOUR_FACES[:5]))) for _ in range(rng.integers(15))
    ]
    return [body for stone in loose for body in floor.place([stone], beside)]


def _photographed(rng: Generator, picture: Picture) -> Picture:
    """With uneven light, a colour cast, a soft lens, noise and compression."""
    height, width = picture.shape[:2]
    warmth = rng.normal(0, 0.06)
    light = (1 + 0.08 * rng.standard_normal((3, 4, 1))) * (1 - warmth, 1, 1 + warmth)
    gain = cv2.resize(light.astype(np.float32), (width, height), interpolation=cv2.INTER_CUBIC)
    noise = np.float32(rng.uniform(1, 4)) * rng.standard_normal((height, width, 1), dtype=np.float32)
    soft = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.5, 0.9))
    return compressed((soft * gain + noise).clip(0, 255).astype(np.uint8), int(rng.integers(70, 93)))
