"""The lesson that needs no parent: what a game finds out about the box is kept for the next."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from companion.app.face_lessons import FaceWatch, with_lesson
from companion.app.game import Game
from companion.geometry.rects import Picture
from companion.perception.colour import FEWEST_OF_A_PAINT, as_levels
from companion.perception.detection import Detection
from companion.rules.box import PLOT_COUNT, STONE_COLOURS, Box, Card, Learned, Paint, unused_id
from companion.rules.houses import is_same_house
from companion.rules.sites import DRAWN
from companion.rules.state import State
from companion.storage.boxfile import has_default_deck, revise_box
from companion.world.observation import Observation
from companion.world.observer import Observer

MOST_CARDS = 2 * PLOT_COUNT
"""Two decks, as a kindergarten may have."""
STOCKTAKING_ROLLS = 2
"""By then the supply has been in sight, and most of it still lies there."""
GAMES_AVERAGED = 5
"""A paint is the mean of about so many evenings, and so of their lamps."""


@dataclass(frozen=True)
class Findings:
    """All that one game has found out so far. `learned` includes what earlier ones had."""

    cards: tuple[Card, ...] = ()
    learned: Learned = Learned()


class Learner:
    """Follows one game."""

    def __init__(self, box: Box) -> None:
        self.findings = Findings(learned=box.learned)
        self._took_stock, self._faces = False, FaceWatch()

    def watch_game(self, game: Game) -> None:
        learned = self.findings.learned
        if game.state.winner and (counts := game.referee.counts(game.state)):  # by now no stone has stayed hidden
            learned = replace(learned, counts=counts)
        self.findings = Findings(built_cards(game.state), learned)

    def watch_table(self, state: State, seen: Observation, observer: Observer, picture: Picture) -> None:
        learned, recogniser = self.findings.learned, observer.recogniser
        if not self._took_stock and state.rolls == STOCKTAKING_ROLLS and seen.supply:
            self._took_stock, games = True, learned.games + 1
            palette = _blended(learned.palette, observer.detections, 1 / min(games, GAMES_AVERAGED))
            learned = replace(learned, games=games, palette=palette, sizes=recogniser.measured_sizes)
        if lesson := self._faces.watch(state, seen, observer, picture):
            learned = recogniser.faces.learned = with_lesson(recogniser.faces.stamped(learned), *lesson)
        self.findings = replace(self.findings, learned=learned)


def built_cards(state: State) -> tuple[Card, ...]:
    """Those whose house stands, if the box lacks any of them."""
    cards = tuple(h.card for h in state.houses if h.card and h.finished and h.judgement.verdict == "complete")
    return cards if any(card.id == DRAWN for card in cards) else ()


def with_findings(box: Box, findings: Findings) -> Box:
    """A deck that a parent has taught stays as it is. The default one gives way."""
    box = replace(box, learned=findings.learned)
    if not findings.cards or not deck_learns(box):
        return box
    deck = list(box.cards if box.more_cards else ())
    for card in findings.cards:
        if len(deck) < MOST_CARDS and not any(is_same_house(known.stones, card.stones) for known in deck):
            deck.append(Card(unused_id(deck), card.stones))
    return replace(box, cards=tuple(deck), more_cards=True)


def keep_findings(path: Path, findings: Findings) -> None:
    revise_box(path, lambda box: with_findings(box, findings))


def as_taught(box: Box) -> Box:
    """Without all that games may have changed."""
    return replace(box, learned=Learned(), cards=() if deck_learns(box) else box.cards, more_cards=False)


def deck_learns(box: Box) -> bool:
    return not box.cards or box.more_cards or has_default_deck(box)


def _blended(old: Sequence[Paint], stones: Sequence[Detection], share: float) -> tuple[Paint, ...]:
    paints = {paint.colour: paint.rgb for paint in old}
    for colour in STONE_COLOURS:
        own = [stone.rgb for stone in stones if not stone.is_die and stone.colour == colour and stone.colour_clear]
        if len(own) >= FEWEST_OF_A_PAINT:
            now = np.median(own, axis=0)
            paints[colour] = as_levels(share * now + (1 - share) * np.asarray(paints.get(colour, now)))
    return tuple(Paint(colour, rgb) for colour, rgb in paints.items())
