"""The box's lid, a cup and a toy car on a bare table. Children play with the car."""

from dataclasses import replace

import numpy as np

from companion.lab.simulator import household
from companion.lab.simulator.bare_film import BareFilm
from companion.lab.simulator.bare_stage import BareStage
from companion.lab.simulator.illustration import fantasy_side
from companion.lab.simulator.pieces import pick
from companion.lab.simulator.scene import Body, lift, turn
from companion.rules.box import STONE_COLOURS, Card

CAR = "car"
CAR_ROOM_MM = 80
CUP_ROOM_MM = 130
"""Enough for what the cup hides, too."""


def put_clutter(stage: BareStage) -> None:
    """The cup and the car have the colours of stones."""
    rng, palette = stage.rng, stage.stones.palette

    def put(name: str, bodies: list[Body], room_mm: float, degrees: float) -> None:
        spot = stage.keep_spot(room_mm, rng.uniform((-450, -200), (450, 450)), hanging_over=name == "lid")
        stage.things[name] = [body.moved(lift(spot, 0) @ turn("z", degrees)) for body in bodies]

    cover = fantasy_side(Card("lid", ()), replace(stage.style, size_mm=(105, 80), corner_mm=0, border_mm=0))
    put("lid", household.lid(rng, cover), household.LID_MM[0] + 20, rng.uniform(-10, 10))
    put("cup", household.cup(palette[pick(rng, STONE_COLOURS)]), CUP_ROOM_MM, 0)
    put(CAR, household.car(palette[pick(rng, STONE_COLOURS)]), CAR_ROOM_MM, rng.uniform(0, 360))


def play_with_car(film: BareFilm) -> None:
    """The child pushes it to and fro, flies it over the table, and parks it somewhere else."""
    stage = film.stage
    start = stage.things[CAR][0].pose[:2, 3]
    way = stage.keep_spot(CAR_ROOM_MM, stage.before(film.child, 300)) - start
    stage.release_spot(start)
    ahead = stage.things[CAR][0].pose[:2, 0] / np.linalg.norm(stage.things[CAR][0].pose[:2, 0])
    path = [lift(ahead * 20 * np.sin(phase), 0) for phase in np.linspace(0, 4 * np.pi, 16)]
    path += [lift(way * share, 110 * np.sin(np.pi * share) ** 0.5) for share in np.linspace(0.05, 0.98, 10)]
    film.carry(CAR, [*path, lift(way, 0)])
