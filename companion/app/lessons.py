"""One lesson at a time: its proposals wait here for the parent's yes or no."""

import secrets
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial

from companion.app.refusals import Refusal
from companion.app.user_data import UserData
from companion.errors import UserError
from companion.geometry.rects import Picture
from companion.perception.networks import Networks
from companion.rules.box import Box, Card, Piece, unused_id
from companion.rules.houses import rests_on
from companion.setup import teaching
from companion.setup.teaching import CardFinding, DeckFinding, Proposal
from companion.setup.teaching.cards import taught_cards
from companion.setup.teaching.deck import chosen_deck, houseless_cards
from companion.storage.box_schema import box_from_json
from companion.storage.boxfile import box_to_json

STEPS = ("stones", "dice", "cards", "house", *teaching.FACES)
ON_THE_TABLE = 0.25
"""In cube edges: a stone that was read from a drawing may stand this high."""
Lesson = Callable[[Box], Proposal[object]]


@dataclass(frozen=True)
class Question:
    id: str
    proposal: Proposal[object]


@dataclass(frozen=True)
class DeckChoice:
    """What the parent has changed in the overview of a deck, by the cards' ids."""

    taken: Mapping[str, bool]
    houses: Mapping[str, tuple[Piece, ...]]


class PageLessons:
    def __init__(self, networks: Networks, user_data: UserData) -> None:
        self._networks, self._user_data = networks, user_data
        self._lock = threading.Lock()
        self._question: Question | None = None
        self._waiting: list[Lesson] = []

    def look(self, step: str, picture: Callable[[], Picture]) -> Question | None:
        """`picture` is called under the lock, so that only one large photo is ever decoded at a time."""
        with self._lock:
            # A house is built for the card in question, and the other cards wait for it.
            waiting = self._waiting if step == "house" else []
            self._question, self._waiting = None, waiting
            lesson, *others = self._lessons(step, picture())
            self._question = Question(secrets.token_hex(6), lesson(self._user_data.box()))
            self._waiting = [*others, *waiting]
            return self._question

    def go_on(self) -> Question | None:
        """Asks about the cards that have no house yet."""
        with self._lock:
            guesses = houseless_cards(self._user_data.box())
            self._waiting = [partial(teaching.propose_house, guess) for guess in guesses]
            return self._ask_next()

    def question(self, question_id: str) -> Question:
        question = self._question
        if question is None or question.id != question_id:
            raise Refusal("gone")
        return question

    def answer(
        self, question_id: str, yes: bool, stones: tuple[Piece, ...] | None, deck: DeckChoice
    ) -> Question | None:
        """`stones` put a card's house right. Returns the question about the next card, if there is one."""
        with self._lock:
            proposal = self.question(question_id).proposal

            def accepted(box: Box) -> Box:
                if box != proposal.before:
                    raise Refusal("box_changed")
                if stones is not None and isinstance(proposal.understood, CardFinding):
                    return with_card(proposal.box, proposal.understood.id, stones)
                return _as_chosen(proposal, deck) if isinstance(proposal.understood, DeckFinding) else proposal.box

            if yes:
                self._user_data.change_box(accepted)
                if isinstance(found := proposal.understood, DeckFinding):
                    chosen = (card for card in found.cards if deck.taken.get(card.id, card.taken))
                    guesses = (card for card in chosen if not card.certain and card.id not in deck.houses)
                    self._waiting = [partial(teaching.propose_house, guess) for guess in guesses]
            return self._ask_next()

    def forget(self) -> None:
        self._question, self._waiting = None, []

    def _ask_next(self) -> Question | None:
        self._question = None
        if self._waiting:
            self._question = Question(secrets.token_hex(6), self._waiting.pop(0)(self._user_data.box()))
        return self._question

    def _lessons(self, step: str, picture: Picture) -> list[Lesson]:
        if step == "cards" and not teaching.shows_sheets(picture):
            return [partial(teaching.learn_deck, teaching.spread_cards(picture))]
        if step == "cards":
            return [partial(teaching.learn_card, shown) for shown in teaching.shown_cards(picture)]
        if step in teaching.FACES:
            return [partial(teaching.learn_face, self._networks, [picture], top=step)]
        learn = {"stones": teaching.learn_stones, "dice": teaching.learn_dice, "house": teaching.learn_house}[step]
        return [partial(learn, self._networks, [picture])]


def _as_chosen(proposal: Proposal[object], choice: DeckChoice) -> Box:
    box = chosen_deck(proposal, choice.taken)
    for name, stones in choice.houses.items():
        box = with_card(box, name, stones) if choice.taken.get(name, True) else box
    return box


def with_card(box: Box, card_id: str | None, stones: tuple[Piece, ...]) -> Box:
    """A new card, or a known one with another house. That one keeps its photo and look, by which it is known again."""
    deck = {card.id: card for card in taught_cards(box)}
    if card_id is not None and card_id not in deck:
        raise Refusal("gone")
    card = replace(deck[card_id], stones=stones) if card_id else Card(unused_id(list(deck.values())), stones)
    try:
        box_from_json(box_to_json(Box((replace(card, photo=b""),))), "the card")
    except UserError as error:
        raise Refusal("no_house") from error
    if any(stone.y > ON_THE_TABLE and not any(rests_on(stone, lower) for lower in stones) for stone in stones):
        raise Refusal("floating")
    return replace(box, cards=tuple((deck | {card.id: card}).values()))
