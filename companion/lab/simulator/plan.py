"""What a seed chooses for a game on a bare table."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from companion.lab.simulator.pieces import pick
from companion.lab.simulator.stage import LIGHTS, PLAIN_SURFACES, SURFACES

HABITS = ("throws", "handfuls", "crashes", "hurry", "peeks", "middle", "clutter", "other-box", "webcam")
TABLES = (*PLAIN_SURFACES, *SURFACES)
"""Seeds take them in turn, so that any six in a row have them all."""
HABIT_PROB = 0.4
PALE_CARDS_PROB = 0.35
GRAIN_PROB = SUN_PROB = 0.25
MOST_BARREL = 0.14
"""Half of the lenses are straight."""


@dataclass(frozen=True)
class Plan:
    """`name` is that of the game's files. `tower` is the number of blue stones, if not the box's own."""

    name: str
    seed: int
    players: int
    game: int
    side: str
    surface: str
    lighting: str
    lens: str
    pale_cards: bool
    grain: bool
    sun: bool
    barrel: float
    habits: tuple[str, ...]
    tower: int | None


def plan_game(
    seed: int, habits: Collection[str] | None = None, children: int | None = None, tower: int | None = None
) -> Plan:
    """What is given replaces the seed's choice, changes no other, and shows in the name. Two children play game 1."""
    if unknown := set(habits or ()) - set(HABITS):
        raise ValueError(f"There is no habit {min(unknown)!r}. Choose among: {', '.join(HABITS)}.")
    rng = np.random.default_rng([seed, 13])
    own_players, own_habits = int(rng.integers(2, 7)), [habit for habit in HABITS if rng.random() < HABIT_PROB]
    players, game = children or own_players, int(rng.integers(1, 3))
    chosen = tuple(habit for habit in HABITS if habit in (own_habits if habits is None else habits))
    name = f"bare-{seed}" + ("" if habits is None else f"-{'+'.join(chosen) or 'none'}")
    return Plan(
        name=name + (f"-children{children}" if children else "") + (f"-tower{tower}" if tower else ""),
        seed=seed,
        players=players,
        game=game if players > 2 else 1,
        side=pick(rng, ("exact", "free")),
        surface=TABLES[seed % len(TABLES)],
        lighting=pick(rng, list(LIGHTS)),
        lens=pick(rng, ("usual", "wide", "narrow"), (2, 1, 1)),
        pale_cards=rng.random() < PALE_CARDS_PROB,
        grain=rng.random() < GRAIN_PROB,
        sun=rng.random() < SUN_PROB,
        barrel=round(max(rng.uniform(-MOST_BARREL, MOST_BARREL), 0), 2),
        habits=chosen,
        tower=tower,
    )
