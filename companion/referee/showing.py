"""Cards, blue stones and picture cards that are held up to the camera by laying them down. Each counts once."""

from collections import Counter
from itertools import count

from companion.layout import MEADOW
from companion.perception.cards import Drawing, identify
from companion.rules.box import Card
from companion.rules.facts import BlueShown, CardLearned, CardShown, Fact
from companion.rules.state import State
from companion.world.observation import Notice, Observation, SignShown

STRANGE_CARD_WAIT_S = 1.2
"""A card that is not recognised must lie this long before it is learned or asked about."""


class ShowingJudge:
    def __init__(self) -> None:
        self._undersides: Counter[str] = Counter()
        self._moment: object = None
        self._signs: tuple[str, ...] | None = None
        self._cards: dict[str, tuple[tuple[Drawing, ...], float]] = {}
        self._handled: dict[str, Counter[tuple[str, ...]]] = {}
        self._settled: set[str] = set()
        self._asked_about_card = False

    def update(self, seen: Observation, state: State) -> list[Fact | Notice | SignShown]:
        found: list[Fact | Notice | SignShown] = []
        if seen.meadow is not None:
            # On a bare table a stone may be put down any way up after a peek, so only a symbol tells anything.
            anywhere = seen.sites is not None
            now = Counter(top for top in seen.meadow.undersides if top == "symbol" or not anywhere)
            moment = state.rolls, seen.tower and seen.tower.touches
            if anywhere and moment == self._moment:
                now |= self._undersides  # until a stone has gone to the tower, it is the same one again
            self._moment = moment
            if now.total() > self._undersides.total() or now["symbol"] > self._undersides["symbol"]:
                for top in (now - self._undersides).elements():
                    found.append(Notice("stone_unclear") if top == "unsure" else BlueShown(top == "symbol"))
            before = seen.meadow.signs if self._signs is None else self._signs
            found += [SignShown(name) for name in seen.meadow.signs if name not in before]
            self._undersides, self._signs = now, seen.meadow.signs
        for sheet, drawings in seen.cards.items():
            if sheet not in self._cards or self._cards[sheet][0] is not drawings:
                self._cards[sheet] = drawings, seen.t
                self._settled.discard(sheet)
            if sheet not in self._settled and not (sheet == MEADOW and seen.meadow and seen.meadow.signs):
                found += self._cards_on(sheet, drawings, seen.t - self._cards[sheet][1], state)
        return found

    def _cards_on(self, sheet: str, drawings: tuple[Drawing, ...], waited: float, state: State) -> list[Fact | Notice]:
        box, plot = state.setup.box, None if sheet == MEADOW else int(sheet)
        fits = [identify(drawing, box.cards) for drawing in drawings]
        if not all(fits) and waited < STRANGE_CARD_WAIT_S:
            return []
        self._settled.add(sheet)
        handled, self._handled[sheet] = self._handled.get(sheet, Counter()), Counter(filter(None, fits))
        names = (name for number in count(1) if not box.card(name := f"learned-{number}"))
        found: list[Fact | Notice] = []
        for drawing, ids in zip(drawings, fits, strict=True):
            if handled[ids]:
                handled[ids] -= 1
            elif len({card.stones for card in state.pile if card.id in ids}) > 1:
                found.append(Notice("card_unclear"))
            elif ids:
                found.append(CardShown(ids, plot))
            elif drawing.stones and (drawing.other_ways or not drawing.whole) and not self._asked_about_card:
                self._asked_about_card = True
                found.append(Notice("card_unclear"))
            elif drawing.stones and drawing.whole and state.wants_cards:
                self._asked_about_card = False
                card = Card(next(names), drawing.stones, drawing.look)
                found += [CardLearned(card), CardShown((card.id,), plot)]
            elif state.due_cards and sheet == MEADOW:
                found.append(Notice("card_unknown"))
        return found
