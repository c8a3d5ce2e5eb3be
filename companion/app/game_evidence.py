"""The running game's evidence, in memory only: a report of a fault with no child in it."""

from dataclasses import replace

from companion.app.game import Game
from companion.rules.facts import Fact
from companion.storage.evidence import EvidenceWriter, Heading
from companion.storage.moments import Moment

LONGEST_S = 3 * 3600.0
"""A device that is left on begins anew after this time, which bounds the memory at a few megabytes."""


class GameEvidence:
    def __init__(self, game: Game, t: float) -> None:
        self._game = game
        self._begin(t, catch_up=game.catch_ups > 0)

    def _begin(self, t: float, catch_up: bool) -> None:
        self._writer = EvidenceWriter(Heading(self._game.party, self._game.history.facts, began=t))
        self._catch_up = catch_up

    def add(self, moment: Moment) -> None:
        """After the game has seen it."""
        self._writer.add(replace(moment, catch_up=True) if self._catch_up else moment)
        self._catch_up = False
        if moment.t - self._writer.heading.began > LONGEST_S:
            self._begin(moment.t, catch_up=True)

    def note_correction(self, t: float, fact: Fact) -> None:
        heading = self._writer.heading
        self._writer.heading = replace(heading, corrections=(*heading.corrections, (t, fact)))

    def packed(self) -> bytes:
        return self._writer.packed()
