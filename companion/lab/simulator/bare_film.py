"""Films children at a bare table."""

from collections.abc import Callable

from companion.camera.ports import Frame
from companion.lab.simulator.bare_stage import BareStage
from companion.lab.simulator.film import Film
from companion.rules.box import Card


class BareFilm(Film):
    """`build`, `roll`, `put_back` and the rest are a Film's. `add_to_tower` with no `show_blue` before is a peek."""

    stage: BareStage
    samples = 0

    def __init__(self, stage: BareStage, sink: Callable[[Frame], None], restless: bool = False) -> None:
        super().__init__(stage, sink, stage.children, restless)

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

    def show_blue(self, symbol: bool, then_wait: float = 1.2) -> None:
        self._fetch("blue", "cube")
        spot = self.stage.spot_for_blue(self.child)
        self.reach(spot, lambda: self.stage.turn_over_blue(symbol, spot), then_wait)
