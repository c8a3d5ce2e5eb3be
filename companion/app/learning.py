"""The lesson that needs no parent: what a game finds out about the box is kept for the next."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from companion.app.face_lessons import FaceLesson, FaceWatch, with_lesson
from companion.app.game import Game
from companion.geometry.rects import Picture
from companion.perception.colour import FEWEST_OF_A_PAINT, as_levels
from companion.perception.detection import Detection
from companion.perception.looks import stamp_of
from companion.rules.box import PLOT_COUNT, STONE_COLOURS, Box, Card, Counts, Learned, Paint, Size, unused_id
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
    """What a game has just found out. `paints` and `sizes` come together, once in a game."""

    cards: tuple[Card, ...] = ()
    paints: tuple[Paint, ...] = ()
    sizes: tuple[Size, ...] = ()
    counts: Counts | None = None
    lesson: FaceLesson | None = None


class Learner:
    """Follows one game, and gives `learn` each piece of news once."""

    def __init__(self, learn: Callable[[Findings], None]) -> None:
        self._learn, self._faces = learn, FaceWatch()
        self._took_stock, self._told = False, Findings()
        self._watched: State | None = None

    def watch_game(self, game: Game) -> None:
        if game.state is self._watched:
            return
        self._watched = game.state
        counts = game.referee.counts(game.state) if game.state.winner else None  # by now none has stayed hidden
        if (found := Findings(built_cards(game.state), counts=counts)) != self._told:
            self._told = found
            self._learn(found)

    def watch_table(self, state: State, seen: Observation, observer: Observer, picture: Picture) -> None:
        recogniser = observer.recogniser
        if not self._took_stock and state.rolls == STOCKTAKING_ROLLS and seen.supply:
            self._took_stock = True
            self._learn(Findings(paints=_paints_of(observer.detections), sizes=recogniser.measured_sizes))
        if played := self._faces.watch(state, seen, observer, picture):
            lesson = FaceLesson(*played, stamp_of(recogniser.networks))
            recogniser.faces.learned = with_lesson(recogniser.faces.learned, lesson)
            self._learn(Findings(lesson=lesson))


def built_cards(state: State) -> tuple[Card, ...]:
    """Those whose house stands, if the box lacks any of them."""
    cards = tuple(h.card for h in state.houses if h.card and h.finished and h.judgement.verdict == "complete")
    return cards if any(card.id == DRAWN for card in cards) else ()


def with_findings(box: Box, findings: Findings) -> Box:
    """A deck that a parent has taught stays as it is. The default one gives way."""
    learned = replace(box.learned, counts=findings.counts or box.learned.counts)
    if findings.paints:
        palette = _blended(learned.palette, findings.paints, 1 / min(learned.games + 1, GAMES_AVERAGED))
        learned = replace(learned, games=learned.games + 1, palette=palette, sizes=findings.sizes)
    box = replace(box, learned=with_lesson(learned, findings.lesson) if findings.lesson else learned)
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


def _paints_of(things: Sequence[Detection]) -> tuple[Paint, ...]:
    stones = [thing for thing in things if not thing.is_die and thing.colour_clear]
    own = {colour: [stone.rgb for stone in stones if stone.colour == colour] for colour in STONE_COLOURS}
    return tuple(Paint(c, as_levels(np.median(rgb, axis=0))) for c, rgb in own.items() if len(rgb) >= FEWEST_OF_A_PAINT)


def _blended(old: Sequence[Paint], new: Sequence[Paint], share: float) -> tuple[Paint, ...]:
    paints = {paint.colour: paint.rgb for paint in old}
    for paint in new:
        then = paints.get(paint.colour, paint.rgb)
        paints[paint.colour] = as_levels(np.average([paint.rgb, then], axis=0, weights=(share, 1 - share)))
    return tuple(Paint(colour, rgb) for colour, rgb in paints.items())
