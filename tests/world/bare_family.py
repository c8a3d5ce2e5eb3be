"""A filmed table with the box alone, which plays into the real game loop."""

from contextlib import contextmanager
from dataclasses import replace

import cv2
import numpy as np

from companion.app.loop import GameLoop
from companion.audio.silent_speaker import SilentSpeaker
from companion.camera.ports import Frame
from companion.lab.simulator.bare_film import BareFilm
from companion.lab.simulator.bare_stage import BareStage
from companion.lab.simulator.fixtures import CHIMNEY, GATE, HUT, MUSHROOM, SMALL_BOX, SMALL_SUPPLY
from companion.lab.simulator.illustration import fantasy_side, with_photos
from companion.lab.simulator.room import printed
from companion.lab.simulator.scene import lift
from companion.rules.state import Setup
from companion.storage.party import Party
from tests.world.family import NETWORKS, Family


class BareFamily(BareFilm):
    """Mia and Ben. `lamp` scales blue, green and red, and `camera` may spoil each picture. `make` may change
    the stage's pieces before they are laid out."""

    news, state = Family.news, Family.state

    def __init__(
        self,
        seed=1,
        surface="walnut",
        taught=True,
        lamp=(1, 1, 1),
        purple=None,
        camera=None,
        side="exact",
        card_mm=None,
        pile=True,
        learn=lambda findings: None,
        lid=False,
        learned=None,
        make=None,
        **room,
    ):
        stage = BareStage(seed, surface=surface, **room)
        if make:
            make(stage)
        if card_mm:
            stage.style = replace(stage.style, size_mm=card_mm)
        if purple:
            stage.stones = replace(stage.stones, palette=stage.stones.palette | {"purple": purple})
            stage.dice = replace(stage.dice, palette=stage.dice.palette | {"purple": purple})
        for colour, shapes in (SMALL_SUPPLY | {"blue": (stage.stones.blue_shape,) * 3}).items():
            for shape in 2 * shapes:
                stage.drop(colour, shape)
        if pile:
            stage.put_pile(SMALL_BOX.cards[::-1])
        if lid:
            pose = lift(stage.spot_near((-250, -100), 160), 0)
            cover = fantasy_side(HUT, stage.style)
            stage.things["lid"] = [printed(cover, 112, 150, 0.9, 0.93).moved(pose)]
        self.box = with_photos(SMALL_BOX, stage.style) if taught else replace(SMALL_BOX, cards=())
        self.box = replace(self.box, learned=learned) if learned else self.box
        self.lines, self.lamp, self.camera = [], lamp, camera
        self.table = GameLoop(NETWORKS, SilentSpeaker(), self.lines.append, guidance="normal", learn=learn)
        self.table.begin(Party(Setup(2, side=side, box=self.box), ("Mia", "Ben"), "en"))
        super().__init__(stage, self._step)
        self.wait(4)

    def _step(self, frame):
        self.picture = cv2.transform(frame.picture, np.diag(self.lamp))
        self.table.step(Frame(frame.t, self.camera(self.picture) if self.camera else self.picture))

    def deal(self):
        for self.child, card in ((0, HUT), (0, GATE), (1, CHIMNEY), (1, MUSHROOM)):
            self.lay_card(card, 15)
        self.child = 0
        self.wait(2)

    def rolls(self, *tops):
        self.roll(*tops, then_wait=3.3)
        assert self.news()[-1].split()[2:] == sorted(tops)

    @contextmanager
    def switched_off(self):
        """The children play on, and the device then starts again from its journal."""
        game, self.table.step = self.table.game, lambda frame: None
        yield
        self.table = GameLoop(NETWORKS, SilentSpeaker(), self.lines.append, guidance="normal")
        self.table.t = self.t
        self.table.begin(game.party, game.history.facts, after_power_cut=True)
        self.wait(5)
