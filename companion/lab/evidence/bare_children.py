"""The same children with the box alone, and with the habits that they have at home."""

from dataclasses import replace

import cv2
import numpy as np

from companion.app.game import Game
from companion.audio.silent_speaker import SilentSpeaker
from companion.lab.evidence.camera import RADIUS_CUBES, BareCamera, site
from companion.lab.evidence.children import BOX, HABITS, Children
from companion.rules.box import PLOT_COUNT, Box
from companion.rules.state import Setup
from companion.storage.party import Party

HAS_HABIT = 0.6
HALF_PAIR_DEG = 8
"""Two cards side by side lie four and a half cubes apart."""
PHOTO = cv2.imencode(".jpg", np.zeros((64, 64, 3), np.uint8))[1].tobytes()


def photographed(box: Box) -> Box:
    return replace(box, cards=tuple(replace(card, photo=PHOTO) for card in box.cards))


class BareChildren(Children):
    """The first two cards lie before their child, and later ones anywhere."""

    camera: BareCamera

    def __init__(self, seed: int, auto: bool = False, names: tuple[str, ...] = (), language: str = "en") -> None:
        super().__init__(seed)
        self.setup = replace(self.setup, box=photographed(BOX))
        party = Party(Setup.automatic(self.setup.box) if auto else self.setup, names[: self.setup.players], language)
        self.game = Game(party, SilentSpeaker(language), self.lines.append)
        self.camera = BareCamera(seed, self.setup.players, BOX)
        self._room = self.rng.sample(range(0, 360, 30), 12)
        self.habits = {habit for habit in HABITS if self.chance(HAS_HABIT)}
        if "clutter" in self.habits:  # the box's lid passes for a card
            self.camera.sites[PLOT_COUNT + 1] = site(self.rng.uniform(0, 360), 22, has_card=True)

    def lay(self, plot: int) -> None:
        dwarf, place = self.owners[plot], (float(self._room.pop()), 10)
        if plot <= 2 * len(self.dwarves):
            place = self.camera.seats[dwarf].bearing + HALF_PAIR_DEG * (-1) ** plot, RADIUS_CUBES
        self.camera.card_laid(self.t, plot, *place, self.cards[plot] if self.setup.side == "exact" else None, dwarf)
        self.look()

    def show(self, plot: int) -> None:
        pass

    def take_turn(self, player: int) -> None:
        """Whoever begins is player 1."""
        (super().take_turn if self.throws else self.dwarf_turn)(player)
