"""Films children at a stage, ten frames a second: arms reach in, dice tumble, stones move."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

import cv2
import numpy as np
from numpy.typing import ArrayLike

from companion.camera.ports import Frame
from companion.geometry.rects import around as rect_around
from companion.lab.simulator.children import Child, Fidget, Gesture, Hand, Posture
from companion.lab.simulator.layers import Shadow, overlaid
from companion.lab.simulator.renderer import SAMPLES, Renderer
from companion.lab.simulator.scene import Body, Scene, shift, turn
from companion.lab.simulator.stage import Stage
from companion.lab.simulator.textures import Picture
from companion.layout import KOBOLD, MEADOW
from companion.rules.box import Card, Piece

ROUGH = 4
"""People are rendered this much smaller. It costs little, and looks like motion blur."""
GRASP_MM, THROW_MM = 45, 100
"""Heights of a hand."""
SHAKE_PX = (2, -2, 1, -1, 1)
SHAKE_PROB = 0.02
EXPOSURE_DRIFT = 0.08
LONGEST_HIDDEN_FRAMES = 150


@cache
def shared_renderer() -> Renderer:
    return Renderer(shadow_px=768)


class Film:
    """With `restless`, the children sit round the table and fidget, the table shakes and the exposure drifts.
    Without it, only an arm that acts is seen."""

    samples = SAMPLES
    """For a pixel of the people."""

    def __init__(self, stage: Stage, sink: Callable[[Frame], None], children: int = 3, restless: bool = False) -> None:
        self.stage, self._sink, self._frames, self.restless = stage, sink, 0, restless
        self.rng = rng = stage.rng.spawn(1)[0]
        self.children = [Child.random(rng, seat, stage.stones.palette) for seat in stage.seats(children)]
        self._fidgets, self._shadow = [Fidget(rng, child) for child in self.children], Shadow.random(rng)
        self._shaking: list[int] = []
        self.child = 0
        """Whose arm comes next."""
        self.away: set[int] = set()
        self.resting_arm: list[Body] = []
        self.tower_plan = (3, 1)
        """Its width and depth in stones."""
        self._draw_table()

    @property
    def t(self) -> float:
        return self._frames / 10

    def wait(self, seconds: float, frames_a_second: int = 10) -> None:
        self._redraw_table()
        picture = self._composed()
        for index in range(round(seconds * frames_a_second)):
            self._show(self._composed() if self.restless and index else picture)
            self._frames += 10 // frames_a_second - 1

    def wait_for_sight(self, keys: Sequence[str], around: ArrayLike | None = None) -> None:
        """Until nobody covers these things, or that place on the table."""
        points = [self.stage.things[key][0].corners() for key in keys] + (
            [] if around is None else [np.append(around, 15)]
        )
        x0, y0, x1, y1 = (
            np.divide(rect_around(self.stage.viewpoint.project(np.vstack(points))), ROUGH).round().astype(int)
        )
        for _ in range(LONGEST_HIDDEN_FRAMES):
            self._moving(None)
            if not self._cover[max(y0 - 1, 0) : y1 + 2, max(x0 - 1, 0) : x1 + 2].any():
                return

    def black_out(self, seconds: float) -> None:
        for _ in range(round(seconds * 10)):
            self._show(None)

    def arm_at(self, point: ArrayLike, height: float = 60) -> list[Body]:
        return self._lone_arm(self._hand(point, 1, height))

    def reach(self, point: ArrayLike, change: Callable[[], object], then_wait: float = 1.2) -> None:
        """The change happens beneath the hand."""
        for reach in (0.3, 0.65, 0.9, 1) if self.restless else (0.6, 1):
            self._moving(self._hand(point, reach))
        change()
        self._redraw_table()
        for reach in (1, 0.8, 0.45) if self.restless else (0.97, 0.55):
            self._moving(self._hand(point, reach, gesture="fist"))
        self.wait(then_wait)

    def rummage(self, then_wait: float = 0.5, rng: np.random.Generator | None = None) -> None:
        """Moves a few stones of the supply about."""
        loose = self.stage.on("supply")
        if keys := [str(key) for key in (rng or self.rng).choice(loose, min(len(loose), 2), replace=False)]:
            self.put_back(*keys, then_wait=then_wait)

    def straighten(self, sheet: str, degrees: float, aside_mm: float = 0, then_wait: float = 1.5) -> None:
        """Turns a building to stand that much askew."""
        self.reach(self.stage.site_of(sheet), lambda: self.stage.set_site(sheet, degrees, aside_mm), then_wait)

    def pick_up_dice(self, keys: Sequence[str] | None = None) -> None:
        if keys := self.stage.on("dice") if keys is None else keys:
            self.reach(self.stage.spot(MEADOW), lambda: self.stage.take(*keys), 0.4)

    def throw(
        self, *tops: str, then_wait: float = 1.2, landed: Callable[[list[str]], object] | None = None
    ) -> list[str]:
        """`landed` may move the dice from where they would lie."""
        stage = self.stage
        for reach in (0.5, 0.65, 0.75) if self.restless else (0.75,):
            self._moving(self._hand(stage.spot(MEADOW), reach, THROW_MM, "fist"))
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
            self._moving(self._hand(stage.spot(MEADOW), 0.75, THROW_MM) if self.restless else None, flying)
        stage.things |= dice
        self.wait(then_wait)
        return keys

    def roll(self, *tops: str, then_wait: float = 1.2) -> list[str]:
        self.pick_up_dice()
        return self.throw(*tops, then_wait=then_wait)

    def show(self, *cards: Card | str, seconds: float = 1.2, sheet: str = MEADOW) -> None:
        self.reach(self.stage.spot(sheet), lambda: self.stage.lay_cards(cards, sheet), seconds)
        self.reach(self.stage.spot(sheet), lambda: self.stage.lay_cards(()), 0.6)

    def build(
        self, plot: int, colour: str, piece: Piece, then_wait: float = 1.2, back: float = 0, width: float = 2
    ) -> str:
        """Takes the stone from the supply, if it is there."""
        self._fetch(colour, piece.shape)
        keys: list[str] = []
        sheet = str(plot)
        self.reach(
            self.stage.site_of(sheet),
            lambda: keys.append(self.stage.stack(sheet, colour, piece, width, back)),
            then_wait,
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
        self._fetch("blue", self.stage.stones.blue_shape)
        self.reach(self.stage.spot(MEADOW, -70), lambda: self.stage.lay_blue(symbol), then_wait)

    def add_to_tower(self, then_wait: float = 1.2) -> None:
        """The stone that was shown, or else one from the pile."""
        stage = self.stage
        if shown := stage.on(MEADOW):
            self._grasp(shown[0])
        else:
            self._fetch("blue", self.stage.stones.blue_shape)
        width, depth = self.tower_plan
        level, place = divmod(len(stage.on(KOBOLD)), width * depth)
        w, h = stage.stones.sizes[shape := stage.stones.blue_shape]
        piece, back = Piece(shape, place % width * w, level * h, w, h), -1.1 * (place // width)
        self.reach(stage.site_of(KOBOLD), lambda: stage.stack(KOBOLD, "blue", piece, width * w, back), then_wait)

    def _fetch(self, colour: str, shape: str) -> None:
        if key := self.stage.find("supply", colour, shape):
            self._grasp(key)

    def _grasp(self, key: str) -> None:
        at = self.stage.things[key][0].pose[:2, 3]
        if self.restless:
            self.reach(at, lambda: self.stage.take(key), 0.2)
        else:
            self._moving(self._hand(at, 1))
            self.stage.take(key)
            self._redraw_table()

    def _hand(self, point: ArrayLike, reach: float, height: float = GRASP_MM, gesture: Gesture = "flat") -> Hand:
        rest = self.children[self.child].rest(1)[:2]
        return Hand(np.append(rest + (np.asarray(point) - rest) * reach, height + 50 * (1 - reach)), gesture)

    def _lone_arm(self, hand: Hand) -> list[Body]:
        child = self.children[self.child]
        return child.bodies(Posture((None, hand), -200 * child.facing), trunk=False)

    def _small_scene(self) -> Scene:
        scene = self.stage.scene()
        view = scene.viewpoint
        small = replace(view, size=(view.size[0] // ROUGH, view.size[1] // ROUGH), focal_px=view.focal_px / ROUGH)
        return replace(scene, viewpoint=small)

    def _roughly(self) -> Picture:
        return np.ascontiguousarray(shared_renderer().sketch(self._small_scene(), self.samples)[..., :3])

    def _draw_table(self) -> None:
        self._rough, self._sharp = self._roughly(), shared_renderer().render(self.stage.scene()).picture
        self._cover = np.zeros(self._rough.shape[:2], np.uint8)

    def _redraw_table(self) -> None:
        """Only where a rough picture of it has changed."""
        rough = self._roughly()
        differs = cv2.dilate(
            (cv2.absdiff(rough, self._rough).max(axis=2) > 1).view(np.uint8), np.ones((5, 5), np.uint8)
        )
        x, y, width, height = (edge * ROUGH for edge in cv2.boundingRect(differs))
        if width:
            part = slice(y, y + height), slice(x, x + width)
            self._rough, self._sharp = rough, self._sharp.copy()
            self._sharp[part] = shared_renderer().render(self.stage.scene(), (x, y, width, height)).picture[part]

    def _composed(self, hand: Hand | None = None, flying: Sequence[Body] = ()) -> Picture:
        bodies = [*self.resting_arm, *flying]
        if self.restless:
            for index, (child, fidget) in enumerate(zip(self.children, self._fidgets, strict=True)):
                bodies += [] if index in self.away else child.bodies(fidget.step(hand if index == self.child else None))
        elif hand:
            bodies += self._lone_arm(hand)
        if not bodies:
            return self._sharp
        layer = shared_renderer().layer(replace(self._small_scene(), bodies=bodies), self.samples)
        if not self.samples:
            layer = np.asarray(cv2.GaussianBlur(layer, (3, 3), 0.6), np.uint8)
        picture, self._cover = overlaid(self._sharp, layer, self._shadow), layer[..., 3]
        if self.restless:
            self._shaking = self._shaking or (list(SHAKE_PX) if self.rng.random() < SHAKE_PROB else [0])
            picture = np.roll(picture, shake, axis=0) if (shake := self._shaking.pop(0)) else picture
            picture = np.asarray(
                cv2.convertScaleAbs(picture, alpha=0.94 + EXPOSURE_DRIFT * np.sin(self.t / 3)), np.uint8
            )
        return picture

    def _moving(self, hand: Hand | None, flying: Sequence[Body] = ()) -> None:
        self._show(self._composed(hand, flying))

    def _show(self, picture: Picture | None) -> None:
        self._sink(Frame(self.t, picture))
        self._frames += 1
