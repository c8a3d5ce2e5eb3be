"""Where in the picture the things are that the game believes in."""

from dataclasses import dataclass

import numpy as np

from companion.layout import KOBOLD
from companion.rules.state import State
from companion.world.observer import Observer

Place = tuple[float, float]
"""A point, as shares of the picture's width and height."""


@dataclass(frozen=True)
class Beliefs:
    """`dice` are keyed by their place in roll number `rolls`, and `houses` by their plot."""

    rolls: int
    dice: dict[int, Place]
    houses: dict[int, Place]
    tower: Place | None
    aspect: float = 16 / 9
    """The picture's width by its height."""


def empty_plots(state: State) -> set[int]:
    """Those that are in view, and on which the camera sees no stone."""
    return {house.plot for house in state.houses if not house.stones and state.in_view(house)}


def beliefs_of(state: State, observer: Observer | None) -> Beliefs:
    if observer is None:
        return Beliefs(state.rolls, {}, {}, None)
    height, width = observer.size[:2]

    def place(point: tuple[float, float]) -> Place:
        return round(float(point[0]) / width, 3), round(float(point[1]) / height, 3)

    tops = dict(enumerate(state.held_roll or (state.turn.dice if state.turn else ())))
    lying = [found for found in observer.detections if found.is_die]
    dice = {}
    for index, top in tops.items():
        if die := next((die for die in lying if die.top == top), None):
            lying.remove(die)
            dice[index] = place(die.centre)
    if len(lying) == len(tops) - len(dice):  # The others are those that a parent has corrected.
        dice |= {index: place(die.centre) for index, die in zip(tops.keys() - dice, lying, strict=True)}

    survey = observer.view.survey
    sheets = {name: place(np.reshape(survey.bounds(name), (2, 2)).mean(0)) for name in survey.sheets} if survey else {}
    houses = {
        house.plot: place(house.where.at) if house.where else sheets.get(str(house.plot)) for house in state.houses
    }
    tower = [stone.centre for stone in observer.stones_at(KOBOLD)]
    at = place(np.mean(tower, axis=0)) if tower else sheets.get(KOBOLD)
    return Beliefs(state.rolls, dice, {plot: at for plot, at in houses.items() if at}, at, width / height)
