"""Restless children who play a whole game with the box alone."""

from typing import Any

from companion.lab.simulator.bare_film import BareFilm
from companion.lab.simulator.bare_stage import BareStage
from companion.lab.simulator.pieces import pick
from companion.lab.simulator.players import FamilyGame, House
from companion.rules.box import DIE_COLOURS, Box

TOY_ODDS = 0.6
PILE_FACE_UP_ODDS = 0.3
"""That the pile shows the side that is played."""


class BareGame(FamilyGame):
    """A building is known by a `box` around its foot, and a card event names only the card."""

    after_roll_s, after_stone_s = 2.0, 0.6
    film: BareFilm
    stage: BareStage

    def __init__(self, film: BareFilm, box: Box, game: int) -> None:
        super().__init__(film, box, game, film.stage.side)
        self.rng = self.rng.spawn(1)[0]
        self.stage.put_pile(self._pile, self.stage.side if self.rng.random() < PILE_FACE_UP_ODDS else None)

    def _prepare(self) -> None:
        if self.rng.random() < TOY_ODDS:
            self.stage.put_toy()
        self.stage.throw([pick(self.rng, DIE_COLOURS) for _ in range(self._box.colour_dice)])

    def _note(self, line: dict[str, Any]) -> None:
        if plot := line.pop("plot", None):
            line["box"] = self.stage.foot_box(plot)
        super()._note(line)

    def _take_cards(self, player: int, count: int) -> None:
        """On the free side too, a child whose buildings are all finished takes a new card."""
        film, began = self.film, self.film.t
        film.child, cards = player - 1, [self._pile.pop() for _ in range(min(max(count, 1), len(self._pile)))]
        for card in cards:
            self._houses[film.lay_card(card, then_wait=0.2)] = House(player, card if self.exact else None)
        for card in cards if self.exact else ():
            film.wait_for_sight([f"card {card.id}"])
            self._note({"event": "card", "card": card.id, "from": began, "t": film.t})
        film.wait(1.0 if cards else 0)

    def _look_under_blue(self, symbol: bool) -> None:
        """A child may only peek, even at the symbol."""
        if not (symbol and self._chance("peek")):
            super()._look_under_blue(symbol)
