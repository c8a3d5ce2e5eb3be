"""The pieces of a box, stones and dice, in as many looks as a real one might have."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.random import Generator

from companion.lab.simulator import meshes, textures
from companion.lab.simulator.canvas import mixed
from companion.lab.simulator.scene import Body, Label, Mapping, Material, Rgb, stretch, turn
from companion.lab.simulator.textures import hsv
from companion.rules.box import USUAL_SIZES

HUES = {"red": (-12, 6), "orange": (20, 32), "yellow": (45, 56), "purple": (268, 308), "blue": (205, 230)}
COLOUR_FACES = ("red", "orange", "yellow", "purple", "blue", "white")
TOP_FACE = 4
OTHER_SIZES: dict[str, list[tuple[float, float]]] = {
    "brick": [(1, 0.5), (1.5, 0.5), (2, 0.5), (3, 0.5), (1.5, 1), (2.5, 1), (3, 1)],
    "triangle": [(1, 0.5), (1, 1), (1, 1.5), (1.5, 1), (2, 0.5), (2, 1.5), (2, 2), (3, 1), (3, 1.5)],
    "cylinder": [(1, 0.5), (1, 1.5), (1, 2)],
    "half_round": [(1, 0.5), (3, 1.5)],
    "arch": [(2, 1.5), (3, 1), (3, 1.5)],
}


def pick(rng: Generator, options: Sequence[str], weights: Sequence[float] | None = None) -> str:
    return str(rng.choice(options, p=None if weights is None else np.array(weights) / sum(weights)))


def random_palette(rng: Generator) -> dict[str, Rgb]:
    palette = {}
    for name, (low, high) in HUES.items():
        cool = name in ("purple", "blue")
        value = rng.uniform(0.4, 0.75) if cool else rng.uniform(0.68 if name == "red" else 0.82, 0.95)
        palette[name] = hsv(rng.uniform(low, high), rng.uniform(0.55 if cool else 0.72, 0.92), value)
    return palette | {"white": (0.95, 0.95, 0.94)}


def pastel(rng: Generator, palette: dict[str, Rgb]) -> dict[str, Rgb]:
    """Some of the paints are thinned with white."""
    return {
        name: mixed(paint, (1, 1, 1), rng.uniform(0.2, 0.55) * (rng.random() < 0.6)) for name, paint in palette.items()
    }


def any_sizes(rng: Generator, other_prob: float = 0.65) -> dict[str, tuple[float, float]]:
    """For each shape, as in a box with flat, long or tall stones."""
    others = {
        shape: sizes[rng.integers(len(sizes))] for shape, sizes in OTHER_SIZES.items() if rng.random() < other_prob
    }
    return dict(USUAL_SIZES) | others


@dataclass(frozen=True)
class StoneSet:
    """What all stones of one box share."""

    cube_mm: float
    palette: dict[str, Rgb]
    bevel: float
    finish: Material
    arch_opening: float
    proportions: dict[str, tuple[float, float, float]] = field(default_factory=dict)
    """For a shape, its width, height and depth as shares of the usual ones."""
    sizes: dict[str, tuple[float, float]] = field(default_factory=lambda: dict(USUAL_SIZES))
    blue_shape: str = "cube"

    @classmethod
    def random(cls, rng: Generator, cube_mm: float = 25.0) -> "StoneSet":
        finish = Material(
            gloss=rng.uniform(0, 0.8) ** 2, shininess=np.exp(rng.uniform(2, 5)), grain=rng.uniform(0, 0.3) ** 2
        )
        bevel = float(rng.choice([0.015, 0.03, 0.05, 0.08], p=[0.3, 0.4, 0.25, 0.05]))
        return cls(cube_mm, random_palette(rng), bevel, finish, float(rng.integers(-1, 2)))

    def of_another_box(self, rng: Generator) -> "StoneSet":
        """Smaller or larger, flat, long or tall, with thin slabs and slim columns, and perhaps in pastel paints."""
        depth, column = round(rng.uniform(0.65, 0.85), 2), round(rng.uniform(0.75, 0.9), 2)
        proportions = dict.fromkeys(("brick", "arch", "triangle", "half_round"), (1.0, 1.0, depth))
        sizes, blue = any_sizes(rng, 0.5), pick(rng, ("cube", "cylinder", "brick"), (2, 1, 1))
        return replace(
            self,
            cube_mm=rng.choice([20, 26.5]) + rng.uniform(-1, 1),
            palette=pastel(rng, self.palette) if rng.random() < 0.3 else self.palette,
            proportions=proportions | {"cylinder": (column, 1, column)},
            sizes=sizes,
            blue_shape=blue,
        )

    def stone(
        self, shape: str, colour: str, size: tuple[float, float] | None = None, depth: float = 1.0, lean: float = 0.0
    ) -> Body:
        """Sizes are in cube edges. The stone stands as in a house, around the origin."""
        width, height = size or self.sizes[shape]
        if shares := self.proportions.get(shape):
            width, height, depth = width * shares[0], height * shares[1], depth * shares[2]
        form = self.arch_opening if shape == "arch" else lean
        mesh = meshes.stone(shape, width * 25, height * 25, depth * 25, self.bevel * 25, form)
        scale = self.cube_mm / 25
        material = replace(self.finish, colour=self.palette[colour])
        return Body(mesh, material, stretch(scale, scale, scale), Label(shape, colour))


def with_symbol(rng: Generator, stone: Body) -> Body:
    """Paints the Kobold's symbol on the stone's upper side."""
    colours = [hsv(rng.uniform(0, 70), rng.uniform(0, 0.8), rng.uniform(0.8, 1)) for _ in range(2)]
    if rng.random() < 0.4:
        colours[rng.integers(2)] = hsv(rng.uniform(0, 360), rng.random(), rng.uniform(0, 0.2))
    faces = [textures.blank_face()] * 6
    round_sticker = rng.random() < 0.15
    faces[TOP_FACE] = textures.dot_face(colours[0], 0.25) if round_sticker else textures.figure_face(rng, colours)
    material = replace(stone.material, picture=np.hstack(faces), mapping=Mapping.FACES, repeat=rng.uniform(1, 1.4) / 25)
    return replace(stone, material=material, label=stone.label and replace(stone.label, top="symbol"))


def dropped(rng: Generator, stone: Body) -> Body:
    """The stone as it may lie in the supply: on any of its sides, turned any way."""
    shape = stone.label.kind if stone.label else ""
    chance = rng.random()
    if chance < 0.35:
        stone = stone.moved(turn("x", 90))
    elif chance < 0.45 and shape in ("brick", "arch"):
        stone = stone.moved(turn("y", 90 if shape == "brick" else 180))
    elif chance < 0.45 and shape == "triangle":
        width, _, height = np.ptp(stone.mesh.corners, axis=0)
        stone = stone.moved(turn("y", 180 - np.degrees(np.arctan2(height, width / 2))))
    return stone.moved(turn("z", rng.uniform(0, 360))).resting()


@dataclass(frozen=True)
class DiceSet:
    """What all dice of one box share."""

    edge_mm: float
    mesh: meshes.Mesh
    body: Material
    palette: dict[str, Rgb]
    dot_radius: float
    pip: Rgb
    pip_radius: float
    pip_spread: float
    numerals: bool = False

    @classmethod
    def random(cls, rng: Generator, edge_mm: float, palette: dict[str, Rgb], any_body: bool = False) -> "DiceSet":
        """With `any_body`, the dice of other games too: black or coloured, with light pips."""
        ball = float(rng.choice([0.9, 0.9, 0.9, 0.78, 0.73, 0.69]))
        mesh = meshes.die(float(rng.choice([0.04, 0.08, 0.12, 0.18])), ball)
        colour = hsv(rng.uniform(30, 48), rng.uniform(0.12, 0.45), rng.uniform(0.78, 0.95))
        if rng.random() < 0.5:
            colour = hsv(rng.uniform(20, 70), rng.uniform(0, 0.1), rng.uniform(0.82, 0.98))
        pip = hsv(rng.uniform(0, 360), rng.uniform(0, 0.6), rng.uniform(0.02, 0.22))
        if any_body:
            colour = hsv(rng.uniform(0, 360), rng.uniform(0.6, 1), rng.choice([0.1, 0.5, 0.75]))
            pip = hsv(45, rng.uniform(0, 0.2), rng.uniform(0.7, 1))
        body = Material(colour, gloss=rng.random() ** 2 * 1.5, shininess=np.exp(rng.uniform(2.5, 5.5)))
        dot = 0.75 if rng.random() < 0.08 else rng.uniform(0.22, 0.38)
        spread = rng.uniform(0.19, 0.25 if ball < 0.75 else 0.28)
        return cls(edge_mm, mesh, body, palette, dot, pip, rng.uniform(0.062, min(0.11, spread * 0.46)), spread)

    def of_another_box(self, rng: Generator) -> "DiceSet":
        """With large dots, faces that are coloured all over, or a dark or painted body; mostly with numerals."""
        dice = replace(self, dot_radius=float(rng.choice([0.44, 0.75])), numerals=rng.random() < 0.7)
        if rng.random() < 0.6:
            return replace(dice, dot_radius=0.75 if rng.random() < 0.5 else dice.dot_radius)
        body = hsv(rng.uniform(0, 360), rng.uniform(0, 0.8), rng.uniform(0.08, 0.6))
        return replace(dice, body=replace(self.body, colour=body), pip=(0.95, 0.95, 0.9), dot_radius=self.dot_radius)

    def die(self, rng: Generator, top: str) -> Body:
        """A colour die, or one with pips, that lies at the origin with `top` up."""
        if top in COLOUR_FACES:
            names = list(COLOUR_FACES)
        elif top in ("0", "kobold") or (top in "123" and rng.random() < 0.45):
            names = ["0", "1", "2", "3", "kobold", pick(rng, ["1", "2", "0"])]
        else:
            names = list("123456")
        names.remove(top)
        names = [str(name) for name in rng.permutation(names)]
        names.insert(TOP_FACE, top)
        faces = np.hstack([self._face(rng, name) for name in names])
        material = replace(self.body, picture=faces, mapping=Mapping.FACES)
        pose = turn("z", rng.uniform(0, 360)) @ stretch(self.edge_mm, self.edge_mm, self.edge_mm)
        return Body(self.mesh, material, pose, Label("die", top=top)).resting()

    def _face(self, rng: Generator, name: str) -> textures.Picture:
        if name in COLOUR_FACES:
            return textures.dot_face(self.palette[name], self.dot_radius)
        if name == "kobold":
            return textures.figure_face(rng, [self.pip, hsv(rng.uniform(190, 250), 0.8, rng.uniform(0.3, 0.7))])
        if self.numerals and name in "123":  # a mirrored 5, which the reader also sees, would be a 2
            return textures.numeral_face(rng, name, self.pip)
        radius = self.pip_radius * (rng.uniform(1, 1.4) if name == "1" and rng.random() < 0.3 else 1)
        glint = rng.uniform(0.3, 0.9) if self.body.gloss > 0.7 else 0
        return textures.pip_face(int(name), self.pip, radius, self.pip_spread, glint)
