"""Everything on a table that is not the game: light, arms and clutter."""

from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from companion.lab.simulator import meshes, textures
from companion.lab.simulator.scene import (
    Body,
    Label,
    Lamp,
    Lighting,
    Mapping,
    Material,
    Rgb,
    aim,
    lift,
    shift,
    stretch,
    turn,
)
from companion.lab.simulator.textures import Picture, any_colour, hsv

VESSELS = (
    ((0, 0), (0.45, 0), (0.5, 0.05), (0.5, 1.1), (0.45, 1.1), (0.44, 0.2), (0, 0.15)),
    ((0, 0), (0.3, 0), (0.7, 0.2), (0.9, 0.55), (0.85, 0.55), (0.6, 0.2), (0, 0.1)),
    ((0, 0), (0.8, 0), (1.3, 0.15), (1.25, 0.17), (0.8, 0.05), (0, 0.04)),
)


@dataclass(frozen=True)
class Stock:
    """Pictures that scenes share, since making one costs more than drawing it."""

    surfaces: list[Picture]
    papers: list[Picture]
    cards: list[Picture]
    cutouts: list[Picture]

    @classmethod
    def make(cls, rng: Generator, count: int, folders: tuple[Path, ...] = ()) -> "Stock":
        """From `folders`, pictures with transparency become clutter, and all others tablecloths."""
        surfaces = [textures.surface(rng) for _ in range(count)]
        cutouts: list[Picture] = []
        for path in sorted(p for folder in folders for p in folder.rglob("*") if p.suffix in (".png", ".jpg")):
            picture = cv2.imread(str(path), cv2.IMREAD_UNCHANGED)
            if picture is None or picture.ndim < 3 or picture.dtype != np.uint8:
                continue
            clear = picture.shape[2] == 4
            scale = min(1.0, (192 if clear else 640) / max(picture.shape))
            small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
            rgba = np.asarray(cv2.cvtColor(small, cv2.COLOR_BGRA2RGBA if clear else cv2.COLOR_BGR2RGBA), np.uint8)
            (cutouts if clear else surfaces).append(rgba)
        papers = [textures.paper(rng) for _ in range(count // 2 + 1)]
        return cls(surfaces, papers, [textures.playing_card(rng) for _ in range(count // 2 + 1)], cutouts)


def one_of(rng: Generator, pictures: list[Picture]) -> Picture:
    return pictures[int(rng.integers(len(pictures)))]


def _scaled(colour: ArrayLike, factor: float) -> Rgb:
    red, green, blue = np.asarray(colour) * factor
    return red, green, blue


def random_lighting(rng: Generator, table: Picture, tint: Rgb = (1, 1, 1), brightness: float = 1.0) -> Lighting:
    """Exposed so that white paper is about `brightness`."""
    shares = rng.dirichlet([3, 1.2, 1.4, 1.6])
    elevations = np.radians([rng.uniform(22, 80), rng.uniform(15, 65), rng.uniform(78, 90)])
    softness = rng.uniform(0.5, 5), rng.uniform(3, 9), rng.uniform(5, 11)
    gain = brightness / (shares[:3] @ np.sin(elevations) + shares[3])
    lamps = []
    for share, elevation, soft in zip(shares, elevations, softness, strict=False):
        azimuth = rng.uniform(0, 2 * np.pi)
        towards = np.cos(azimuth) * np.cos(elevation), np.sin(azimuth) * np.cos(elevation), np.sin(elevation)
        warmth = rng.normal(0, 0.05)
        lamps.append(Lamp(towards, _scaled(np.array(tint) * (1 + warmth, 1, 1 - warmth), share * gain), soft))
    underfoot = ((table[::16, ::16, :3].mean(axis=(0, 1)) / 255) ** 2.2 + rng.uniform(0.1, 0.8)) / 2
    return Lighting(
        (lamps[0], lamps[1], lamps[2]),
        ambient=_scaled(tint, shares[3] * gain),
        bounce=_scaled(underfoot * tint, brightness * rng.uniform(0.2, 1.3)),
        seam_darkness=rng.uniform(0, 0.8),
        chamfered=rng.random() < 0.5,
        shoulder=rng.random(),
    )


def evened(lighting: Lighting, share: float) -> Lighting:
    """As under an overcast sky: `share` of the lamps' light comes from all around, and seams are barely darker."""
    spread = sum(np.multiply(lamp.colour, lamp.towards[2] * share) for lamp in lighting.lamps)
    first, second, third = (replace(lamp, colour=_scaled(lamp.colour, 1 - share)) for lamp in lighting.lamps)
    ambient = _scaled(np.add(lighting.ambient, spread), 1)
    return replace(lighting, lamps=(first, second, third), ambient=ambient, seam_darkness=lighting.seam_darkness / 2)


def printed(picture: Picture, width: float, depth: float, height: float = 0.0, white: float = 1.0) -> Body:
    material = Material((white, white, white), picture=picture, mapping=Mapping.FLAT)
    return Body(meshes.flat(), material, shift(0, 0, height) @ stretch(width, depth, 1), casts_shadow=False)


def tabletop(rng: Generator, picture: Picture, tile_mm: float) -> Body:
    size = 6000
    gloss = rng.uniform(0, 1) ** 4
    material = Material((1, 1, 1), gloss, rng.uniform(10, 150), 0, picture, Mapping.FLAT, size / tile_mm)
    return Body(meshes.flat(), material, turn("z", rng.uniform(0, 360)) @ stretch(size, size, 1), casts_shadow=False)


def limb(start: ArrayLike, end: ArrayLike, width: float, material: Material, label: Label | None = None) -> Body:
    span = np.subtract(end, start)
    pose = shift(*np.add(start, end) / 2) @ aim(span) @ stretch(width, width, float(np.linalg.norm(span)) + width / 2)
    return Body(meshes.rod(), material, pose, label)


def arm(rng: Generator, cloth: Picture | None = None) -> list[Body]:
    """A hand with its palm at the origin, its fingers towards +x, and a long arm behind it."""
    label, size = Label("arm"), rng.uniform(0.8, 1.3)
    skin = Material(hsv(rng.uniform(12, 30), rng.uniform(0.22, 0.62), rng.uniform(0.35, 0.97)), gloss=0.05)
    sleeve = Material(any_colour(rng), grain=rng.uniform(0, 0.1))
    if cloth is not None:
        sleeve = Material(picture=cloth, mapping=Mapping.WRAPPED, repeat=rng.uniform(0.3, 2))
    cuff, rise, curl = -rng.uniform(45, 200), rng.uniform(0, 0.25), rng.uniform(0, 1)
    bodies = [
        Body(meshes.ball(), skin, stretch(78, 64, 28), label),
        limb((-25, 0, 0), (cuff - 30, 0, -cuff * rise), 40, skin, label),
        limb((cuff, 0, -cuff * rise), (-750, 0, 750 * rise), rng.uniform(50, 75), sleeve, label),
        limb((-8, 20, 0), (24, rng.uniform(38, 56), -8), 16, skin, label),
    ]
    fan = rng.uniform(1, 1.9)
    for y in (-21, -7, 7, 21):
        knuckle = (52, y * fan**0.5, -8 * curl)
        tip = (80 - 22 * curl - abs(y) / 2, y * fan, -28 * curl)
        bodies += [limb((22, y, 0), knuckle, 14, skin, label), limb(knuckle, tip, 13, skin, label)]
    return [body.moved(stretch(size, size, size)) for body in bodies]


def clutter(rng: Generator, stock: Stock) -> list[Body]:
    """One thing from a family's table, around the origin."""
    material = Material(any_colour(rng), gloss=rng.random() ** 2, shininess=rng.uniform(10, 120))
    patterned = Material(picture=one_of(rng, stock.surfaces), mapping=Mapping.WRAPPED, repeat=rng.uniform(0.1, 1))
    material = patterned if rng.random() < 0.3 else material
    kind, spin = rng.integers(15 if stock.cutouts else 9), turn("z", rng.uniform(0, 360))
    if kind == 0:
        size = rng.uniform(60, 100)
        return [Body(meshes.lathe(VESSELS[rng.integers(3)], 24), material, stretch(size, size, size))]
    if kind == 1:
        return [
            Body(meshes.ball(), material, spin @ stretch(*rng.uniform(15, 60) * rng.uniform(0.6, 1.3, 3))).resting()
        ]
    if kind == 2:
        width = rng.uniform(3, 11)
        points = np.cumsum(rng.normal((45, 0, 0), (20, 14 if width < 6 else 0, 0), (4, 3)), axis=0) - (
            110,
            0,
            -width / 2,
        )
        return [limb(a, b, width, material).moved(spin) for a, b in zip(points, points[1:], strict=False)]
    if kind == 3:
        coin = meshes.lathe(((0, 0), (0.5, 0), (0.5, 0.05), (0.49, 0.06), (0.4, 0.06), (0, 0.06)), 20)
        return [Body(coin, material, stretch(*[rng.uniform(18, 60)] * 3))]
    if kind == 4:
        gadget = Material(hsv(0, 0, rng.choice([0.08, 0.2, 0.9])), gloss=0.5) if rng.random() < 0.6 else patterned
        slab = stretch(rng.uniform(70, 150), rng.uniform(35, 90), rng.uniform(4, 14))
        return [Body(meshes.die(0.08, 0.9), gadget, spin @ slab).resting()]
    if kind == 5:
        lumps = [(rng.normal(0, 14, 2), rng.uniform(6, 30, 3)) for _ in range(rng.integers(4, 14))]
        return [Body(meshes.ball(), material, lift(at, 6) @ aim(rng.normal(size=3)) @ stretch(*s)) for at, s in lumps]
    if kind <= 8:
        width = rng.uniform(20, 70)
        card = printed(one_of(rng, stock.cards), width, width * rng.uniform(1, 1.5), rng.uniform(1, 1.8), 0.93)
        if rng.random() < 0.15:
            card = Body(card.mesh, Material(any_colour(rng)), card.pose, casts_shadow=False)
        return [card.moved(spin)]
    picture = one_of(rng, stock.cutouts)
    height, width = np.array(picture.shape[:2]) / max(picture.shape) * rng.uniform(25, 110)
    cutout = printed(picture, width, height).moved(turn("x", rng.uniform(0, 45)) @ spin).resting(2.5)
    return [cutout]
