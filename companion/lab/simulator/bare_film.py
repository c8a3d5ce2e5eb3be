"""Films children at a bare table."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from companion.camera.ports import Frame
from companion.lab.simulator.bare_stage import TABLE_RADII_MM, BareStage, Pose
from companion.lab.simulator.children import TABLE_CENTRE, Hand, Point
from companion.lab.simulator.film import THROW_MM, Film
from companion.lab.simulator.grain import Grain
from companion.lab.simulator.lens import bent
from companion.lab.simulator.pieces import dropped
from companion.lab.simulator.scene import Body, lift, shift, turn
from companion.lab.simulator.sun import SunPatch, sunny_spells
from companion.lab.simulator.textures import Picture
from companion.layout import MEADOW
from companion.rules.box import Card

LAID_OUT = "laid out"
"""The place of stones that a child has taken, but not yet built."""
THROW_FROM_SEAT_MM = 310
TUMBLE_FRAMES = (5, 11)
MILD_GRAIN = 4.0


def _tumbling(die: Body, at: Point, left: int, to: Point | None = None, frames: int = 1) -> Body:
    """The die `left` frames before it comes to rest, on a way of so many `frames` from `at`."""
    centre, share = die.pose[:3, 3], (left / frames) ** 2
    end = centre[:2] if to is None else to
    bounce = centre[2] + 4 + 45 * share * abs(np.cos(1.3 * left))
    spin = turn("z", 35 * left) @ turn("x", 65 * left)
    return die.moved(lift(end + (at - end) * share, bounce) @ spin @ shift(*-centre))


class BareFilm(Film):
    """`build`, `roll`, `put_back` and the rest are a Film's. `add_to_tower` with no `show_blue` before is a peek."""

    stage: BareStage
    samples = 0

    def __init__(self, stage: BareStage, sink: Callable[[Frame], None], restless: bool = False) -> None:
        super().__init__(stage, sink, stage.children, restless)
        self._grain: Grain | None = None
        self._sun: SunPatch | None = None
        self._blue_in_hand = False

    def add_grain(self, levels: float = MILD_GRAIN) -> None:
        """To every frame from now on."""
        self._grain = Grain(np.random.default_rng(1), self.stage.viewpoint.size, levels)

    def let_sun_in(self, at: ArrayLike | None = None, seconds: float | None = None) -> None:
        """From now on, around that point of the table. Unless told for how long, it comes and goes."""
        rng = np.random.default_rng([self.stage.seed, 12])
        middle = TABLE_CENTRE + rng.uniform(-1, 1, 2) * (250, 130) if at is None else at
        spells = sunny_spells(rng, self.t) if seconds is None else [(self.t, self.t + seconds)]
        self._sun = SunPatch(rng, self.stage.viewpoint, middle, spells)

    def lay_card(self, card: Card, degrees: float | None = None, then_wait: float = 1.2) -> int:
        """The child takes it from the pile, if it is there, and lays it at their place. Returns its plot."""
        stage, plots = self.stage, []
        if card in stage.pile:
            self.reach(stage.pile_spot, lambda: stage.draw(card), 0)
        place = stage.next_place(self.child)
        self.reach(place.card[:2, 3], lambda: plots.append(stage.lay_at(card, place, degrees)), then_wait)
        return plots[0]

    def throw(
        self, *tops: str, then_wait: float = 1.2, landed: Callable[[list[str]], object] | None = None
    ) -> list[str]:
        self.stage.choose_dice_area()
        return super().throw(*tops, then_wait=then_wait, landed=landed)

    def roll_at_place(self, *tops: str, then_wait: float = 1.2, one_falls: bool = False) -> list[str]:
        """The dice tumble in front of the child. With `one_falls`, the last rolls off the table and is thrown again."""
        stage = self.stage
        self.pick_up_dice()
        stage.poses[MEADOW] = lift(stage.spot_near(stage.before(self.child, THROW_FROM_SEAT_MM), 70, 40), 0)
        if one_falls:
            keys = self._tumble(tops[:-1], stray=stage.dice.die(stage.rng, tops[-1]))
            self.wait(stage.rng.uniform(2, 4))
            keys += self._tumble(tops[-1:])
        else:
            keys = self._tumble(tops)
        self.wait(then_wait)
        return keys

    def show_blue(self, symbol: bool, then_wait: float = 1.2) -> None:
        self._fetch("blue", self.stage.stones.blue_shape)
        spot = self.stage.spot_for_blue(self.child)
        self.reach(spot, lambda: self.stage.turn_over_blue(symbol, spot), then_wait)

    def peek_at_blue(self, seconds: float = 1.2) -> None:
        """The child holds a blue stone up, its underside away from the camera. `add_to_tower` then builds it."""
        self._fetch("blue", self.stage.stones.blue_shape)
        self._blue_in_hand, at = True, self.stage.before(self.child, 230)
        held = lift(self.stage.before(self.child, 270), 150) @ turn("x", -25)
        for _ in range(round(seconds * 10)):
            self._moving(
                Hand(np.append(at, 140), "fist"),
                [self.stage.stones.stone(self.stage.stones.blue_shape, "blue").moved(held)],
            )

    def take_stone(self, colour: str, shape: str) -> None:
        """From the supply into the hand."""
        super()._fetch(colour, shape)

    def lay_out(self, stones: Sequence[tuple[str, str]], near: ArrayLike, then_wait: float = 0.8) -> None:
        """Lays down stones of these colours and shapes. `build` takes them before any from the supply."""
        stage = self.stage
        middle = stage.spot_near(near, 60)

        def lay() -> None:
            for colour, shape in stones:
                spot = stage.spot_near(middle, 2.2 * stage.stones.cube_mm)
                stage.add(dropped(stage.rng, stage.stones.stone(shape, colour)).moved(lift(spot, 0)), LAID_OUT)

        self.reach(middle, lay, then_wait)

    def knock_over(self, plot: int | str, then_wait: float = 1.5) -> dict[str, list[Body]]:
        """A house, or the tower (KOBOLD). Returns its stones as they stood, for `set_up`."""
        stage = self.stage
        standing = {key: stage.things[key] for key in stage.on(str(plot))}
        self.reach(stage.site_of(str(plot)), lambda: stage.scatter(list(standing)), then_wait)
        return standing

    def set_up(self, standing: dict[str, list[Body]], then_wait: float = 1.2) -> None:
        """Builds fallen stones again, one by one."""
        for key, bodies in standing.items():
            self._grasp(key)
            self.reach(bodies[0].pose[:2, 3], partial(self.stage.things.update, {key: bodies}), 0.1)
        self.wait(then_wait)

    def carry(self, key: str, path: Sequence[Pose], then_wait: float = 0.5) -> None:
        """Moves a thing in the hand. `path` has its motion from where it stood, for each frame."""
        bodies = self.stage.things[key]
        for reach in (0.3, 0.65, 0.9):
            self._moving(self._hand(bodies[0].pose[:2, 3], reach))
        self.stage.take(key)
        self._redraw_table()
        for motion in path:
            bodies_now = [body.moved(motion) for body in bodies]
            self._moving(Hand(bodies_now[0].pose[:3, 3] + (0, 0, 35), "fist"), bodies_now)
        self.stage.things[key] = bodies_now
        self.wait(then_wait)

    def _tumble(self, tops: Sequence[str], stray: Body | None = None) -> list[str]:
        """The dice come to rest one after another. The `stray` one goes over the table's edge."""
        stage, goal = self.stage, self.stage.spot(MEADOW)
        for reach in (0.2, 0.35, 0.25, 0.4):
            self._moving(hand := self._hand(goal, reach, THROW_MM, "fist"))
        keys = stage.throw(tops)
        rolling = {key: (stage.things.pop(key)[0], int(stage.rng.integers(*TUMBLE_FRAMES))) for key in keys}
        edge = TABLE_CENTRE + TABLE_RADII_MM * (np.sign(goal[0]) * 0.9, -0.5)
        for frame in range(TUMBLE_FRAMES[1]):
            flying = [
                _tumbling(die, hand.at[:2], frames - frame, frames=frames)
                for die, frames in rolling.values()
                if frame < frames
            ]
            if stray:
                flying.append(_tumbling(stray, hand.at[:2], TUMBLE_FRAMES[1] - frame, edge, TUMBLE_FRAMES[1]))
            if landed := {key: [die] for key, (die, frames) in rolling.items() if frame == frames}:
                stage.things |= landed
                self._redraw_table()
            if not flying:
                break
            self._moving(Hand(hand.at) if frame < 3 else None, flying)
        return keys

    def _fetch(self, colour: str, shape: str) -> None:
        if colour == "blue" and self._blue_in_hand:
            self._blue_in_hand = False
        elif key := self.stage.find(LAID_OUT, colour, shape):
            self._grasp(key)
        else:
            super()._fetch(colour, shape)

    def _show(self, picture: Picture | None) -> None:
        if picture is not None and self._sun:
            picture = self._sun.lit(picture, self.t)
        if picture is not None and self.stage.barrel:
            picture = bent(picture, self.stage.barrel)
        if picture is not None and self._grain:
            picture = self._grain.added_to(picture)
        super()._show(picture)


class Rehearsal(BareFilm):
    """Does to the stage all that a BareFilm does, but draws nothing: its frames have no picture, and nobody ever
    has to wait for sight."""

    def wait_for_sight(self, keys: Sequence[str], around: ArrayLike | None = None) -> None:
        self._moving(None)

    def _draw_table(self) -> None:
        pass

    def _redraw_table(self) -> None:
        pass

    def _composed(self, hand: Hand | None = None, flying: Sequence[Body] = ()) -> Picture:
        return np.zeros((0, 0, 3), np.uint8)

    def _show(self, picture: Picture | None) -> None:
        super()._show(None)
