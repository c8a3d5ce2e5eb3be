"""At the first start, offers by voice to look at the spread-out cards. The children may begin instead."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace

from companion.app.aiming import LOOK_EVERY_S
from companion.app.loudspeaker import Loudspeaker
from companion.camera.ports import Frame
from companion.perception.illustration.spread import CutCard, cut_out_cards
from companion.rules.box import Box
from companion.rules.houses import is_same_house
from companion.setup.teaching.deck import WHOLE_DECK, learn_deck
from companion.words import Message

PATIENCE_S = 40.0
"""For the next card to be laid, or for them all to be gathered up."""
FEWEST_CARDS = WHOLE_DECK - 2
"""A box may lack some. Fewer are still being laid out, or are the children's."""


class CardOffer:
    """`keep` is given the cards whose houses two looks agree on. The game learns the others in play. `gathered` is
    called once they have left the table again."""

    def __init__(
        self, speaker: Loudspeaker, keep: Callable[[Sequence[CutCard]], None], gathered: Callable[[], None]
    ) -> None:
        self._speaker, self._keep, self._gathered = speaker, keep, gathered
        self._worker = ThreadPoolExecutor(1, "cards")
        self._look: Future[list[CutCard]] | None = None
        self._last: list[CutCard] = []
        self._to_say: Message | None = Message("speech-cards-offer")
        self._next_look, self._until, self._most = 0.0, float("inf"), 0
        self._kept = self._asked_to_turn = False
        self.open = True
        """Meanwhile the game is silent, since it would take the cards for children's."""

    def step(self, frame: Frame, under_way: bool) -> None:
        t = frame.t
        if not self.open:
            return
        if under_way:
            self._close()
        elif self._to_say:
            if not self._speaker.busy(t):
                language, self._until = self._speaker.language, t + PATIENCE_S
                self._speaker.tell(t, language, [self._to_say.text(language)], in_the_room=True)
                self._to_say = None
        elif self._look:
            if self._look.done():
                look, self._look, self._next_look = self._look, None, t + LOOK_EVERY_S
                self._see(t, look.result())
        elif t > self._until:
            self._close()
        elif t >= self._next_look and frame.picture is not None:
            self._look = self._worker.submit(cut_out_cards, frame.picture)

    def _see(self, t: float, cards: list[CutCard]) -> None:
        before, self._last = self._last, cards
        if self._kept:
            if 2 * len(cards) < FEWEST_CARDS:
                self._close()
                self._gathered()
        elif len(cards) > self._most:
            self._most, self._until = len(cards), t + PATIENCE_S
        elif len(cards) == len(before) >= FEWEST_CARDS:
            self._read(cards, before)

    def _read(self, cards: Sequence[CutCard], before: Sequence[CutCard]) -> None:
        if 2 * sum(card.proposal.fantasy for card in cards) > len(cards):
            self._to_say = None if self._asked_to_turn else Message("speech-cards-turn")
            self._asked_to_turn = True
        elif sure := [card for card in cards if _is_sure(card, before)]:
            self._keep(sure)
            self._kept, self._to_say = True, Message("speech-cards-kept", count=len(sure), rest=len(cards) - len(sure))

    def _close(self) -> None:
        self.open = False
        self._worker.shutdown(wait=False)


def with_spread_cards(box: Box, cards: Sequence[CutCard]) -> Box:
    taught = learn_deck(cards, box).box
    return replace(taught, more_cards=len(taught.cards) < WHOLE_DECK)


def _is_sure(card: CutCard, before: Sequence[CutCard]) -> bool:
    then = min(before, key=lambda old: abs(old.corners.mean(axis=0) - card.corners.mean(axis=0)).sum()).proposal
    return card.proposal.certain and bool(then.stones) and is_same_house(then.stones, card.proposal.stones)
