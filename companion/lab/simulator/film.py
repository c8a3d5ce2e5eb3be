"""Films children at a stage, ten frames a second: arms reach in, dice tumble, stones move."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

import cv2
import numpy as np
from numpy.typing import ArrayLike

from companion.camera.ports import Frame
from companion.lab.simulator import room
from companion.lab.simulator.renderer import Renderer
from companion.lab.simulator.scene import Body, Scene, lift, shift, turn
from companion.lab.simulator.stage import Stage
from companion.lab.simulator.textures import Picture
from companion.layout import KOBOLD, MEADOW
from companion.rules.box import Card, Piece

ROUGH = 4
"""What moves is rendered this much smaller. It costs little, and looks like motion blur."""
SHOULDERS = ((-620.0, -150.0), (640.0, 40.0), (-100.0, 700.0))
TOWER_COLUMNS = 3


@cache
def shared_renderer() -> Renderer:
    return Renderer(shadow_px=768)


class Film:
    def __init__(self, stage: Stage, sink: Callable[[Frame], None]) -> None:
        self.stage, self._sink, self._frames = stage, sink, 0
        self._arms = [room.arm(stage.rng) for _ in SHOULDERS]
        self.child = 0
        """Whose arm comes next."""
        self.resting_arm: list[Body] = []
        self._rough, self._sharp = self._roughly(()), shared_renderer().render(stage.scene()).picture

    @property
    def t(self) -> float:
        return self._frames / 10

    def wait(self, seconds: float, frames_a_second: int = 10) -> None:
        rough = self._roughly(self.resting_arm)
        x, y, width, height = (edge * ROUGH for edge in cv2.boundingRect(self._differs(rough)))
        if width:
            part = slice(y, y + height), slice(x, x + width)
            self._rough, self._sharp = rough, self._sharp.copy()
            scene = self.stage.scene(self.resting_arm)
            self._sharp[part] = shared_renderer().render(scene, (x, y, width, height)).picture[part]
        for _ in range(round(seconds * frames_a_second)):
            self._show(self._sharp)
            self._frames += 10 // frames_a_second - 1

    def black_out(self, seconds: float) -> None:
        for _ in range(round(seconds * 10)):
            self._show(None)

    def arm_at(self, point: ArrayLike, reach: float = 1.0, height: float = 60) -> list[Body]:
        seat = self.child % len(SHOULDERS)
        towards = np.subtract(point, SHOULDERS[seat])
        pose = lift(SHOULDERS[seat] + towards * reach, height) @ turn("z", np.degrees(np.arctan2(*towards[::-1])))
        return [body.moved(pose) for body in self._arms[seat]]

    def reach(self, point: ArrayLike, change: Callable[[], object], then_wait: float = 1.2) -> None:
        """The change happens beneath the hand."""
        for reach in (0.6, 1.0):
            self._moving(self.arm_at(point, reach))
        change()
        for reach in (0.97, 0.55):
            self._moving(self.arm_at(point, reach))
        self.wait(then_wait)

    def pick_up_dice(self, keys: Sequence[str] | None = None) -> None:
        if keys := self.stage.on("dice") if keys is None else keys:
            self.reach(self.stage.spot(MEADOW), lambda: self.stage.take(*keys), 0.4)

    def throw(
        self, *tops: str, then_wait: float = 1.2, landed: Callable[[list[str]], object] | None = None
    ) -> list[str]:
        """`landed` may move the dice from where they would lie."""
        stage = self.stage
        self._moving(self.arm_at(stage.spot(MEADOW, 0, 80), 0.9, 110))
        keys = stage.throw(tops)
        if landed:
            landed(keys)
        dice = {key: stage.things.pop(key) for key in keys}
        for left in (3, 2, 1):
            flying = []
            for (die,) in dice.values():
                centre = shift(*die.pose[:3, 3])
                flying.append(
                    die.moved(shift(-9 * left, 6 * left, 4) @ centre @ turn("x", 50 * left) @ np.linalg.inv(centre))
                )
            self._moving(flying)
        stage.things |= dice
        self.wait(then_wait)
        return keys

    def roll(self, *tops: str, then_wait: float = 1.2) -> list[str]:
        self.pick_up_dice()
        return self.throw(*tops, then_wait=then_wait)

    def show(self, *cards: Card | str, seconds: float = 1.2, sheet: str = MEADOW) -> None:
        self.reach(self.stage.spot(sheet), lambda: self.stage.lay_cards(cards, sheet), seconds)
        self.reach(self.stage.spot(sheet), lambda: self.stage.lay_cards(()), 0.6)

    def build(self, plot: int, colour: str, piece: Piece, then_wait: float = 1.2, back: float = 0) -> str:
        """Takes the stone from the supply, if it is there."""
        self._fetch(colour, piece.shape)
        keys: list[str] = []
        sheet = str(plot)
        self.reach(
            self.stage.spot(sheet), lambda: keys.append(self.stage.stack(sheet, colour, piece, back=back)), then_wait
        )
        return keys[0]

    def put_back(self, *keys: str, then_wait: float = 1.5) -> None:
        stage = self.stage
        labels = [stage.things[key][0].label for key in keys]

        def change() -> None:
            stage.take(*keys)
            for label in filter(None, labels):
                stage.drop(label.colour, label.kind)

        self.reach(stage.things[keys[0]][0].pose[:2, 3], change, then_wait)

    def show_blue(self, symbol: bool, then_wait: float = 1.2) -> None:
        self._fetch("blue", "cube")
        self.reach(self.stage.spot(MEADOW, -70), lambda: self.stage.lay_blue(symbol), then_wait)

    def add_to_tower(self, then_wait: float = 1.2) -> None:
        """The stone that was shown, or else one from the pile."""
        stage = self.stage
        if shown := stage.on(MEADOW):
            stage.take(shown[0])
        else:
            self._fetch("blue", "cube")
        level, column = divmod(len(stage.on(KOBOLD)), TOWER_COLUMNS)
        piece = Piece("cube", column, level, 1, 1)
        self.reach(stage.spot(KOBOLD), lambda: stage.stack(KOBOLD, "blue", piece, TOWER_COLUMNS), then_wait)

    def _fetch(self, colour: str, shape: str) -> None:
        if key := self.stage.find("supply", colour, shape):
            self._moving(self.arm_at(self.stage.things[key][0].pose[:2, 3], height=45))
            self.stage.take(key)

    def _roughly(self, extra: Sequence[Body]) -> Picture:
        scene: Scene = self.stage.scene(extra)
        view = scene.viewpoint
        small = replace(view, size=(view.size[0] // ROUGH, view.size[1] // ROUGH), focal_px=view.focal_px / ROUGH)
        return shared_renderer().render(replace(scene, viewpoint=small), (0, 0, *small.size)).picture

    def _differs(self, rough: Picture) -> Picture:
        differs = (cv2.absdiff(rough, self._rough).max(axis=2) > 1).astype(np.uint8)
        return np.asarray(cv2.dilate(differs, np.ones((5, 5), np.uint8)), np.uint8)

    def _moving(self, extra: Sequence[Body]) -> None:
        rough, size = self._roughly([*self.resting_arm, *extra]), self.stage.viewpoint.size
        picture = self._sharp.copy()
        cv2.copyTo(cv2.resize(rough, size), cv2.resize(self._differs(rough), size), picture)
        self._show(picture)

    def _show(self, picture: Picture | None) -> None:
        self._sink(Frame(self.t, picture))
        self._frames += 1
