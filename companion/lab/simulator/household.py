"""Toys and other things that stand about on a family's table. Each stands at the origin."""

from numpy.random import Generator

from companion.lab.simulator import meshes, room, textures
from companion.lab.simulator.scene import Body, Material, Rgb, shift, stretch

LID_MM = (210.0, 160.0, 32.0)
CUP_MM = 72.0


def duck(colour: Rgb, beak: Rgb) -> list[Body]:
    ball, paint = meshes.ball(), Material(colour, gloss=0.4)
    return [
        Body(ball, paint, shift(0, 0, 15) @ stretch(58, 40, 30)),
        Body(ball, paint, shift(17, 0, 38) @ stretch(27, 27, 27)),
        Body(ball, Material(beak), shift(33, 0, 36) @ stretch(16, 13, 6)),
    ]


def car(colour: Rgb) -> list[Body]:
    ball, dark = meshes.ball(), Material((0.1, 0.1, 0.1))
    return [
        Body(meshes.die(0.18, 0.9), Material(colour, gloss=0.4), shift(0, 0, 13) @ stretch(68, 30, 14)),
        Body(ball, Material((0.7, 0.85, 0.9), gloss=0.8), shift(-5, 0, 20) @ stretch(36, 26, 24)),
        *(Body(ball, dark, shift(x, y, 8) @ stretch(16, 7, 16)) for x in (-21, 21) for y in (-16, 16)),
    ]


def cup(colour: Rgb) -> list[Body]:
    return [Body(meshes.lathe(room.VESSELS[0], 24), Material(colour, gloss=0.5), stretch(CUP_MM, CUP_MM, CUP_MM))]


def lid(rng: Generator, cover: textures.Picture) -> list[Body]:
    """The box's lid, with that picture on it."""
    width, depth, height = LID_MM
    sides = Body(meshes.die(0.01, 0.9), Material(textures.any_colour(rng)), stretch(*LID_MM)).resting()
    return [sides, room.printed(cover, width - 6, depth - 6, height + 0.5, 0.93)]
