"""The lesson of the cards: each is read from its drawing, and drawn back."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import cv2
import numpy as np

from companion.errors import UserError
from companion.geometry.rects import Picture
from companion.layout import MEADOW
from companion.perception.cards import Drawing, identify
from companion.perception.overview import CARD_MARGIN_MM, CARD_PX_PER_MM, cards_on
from companion.rules.box import Box, Card, Piece, unused_id
from companion.setup.teaching.meadow import MeadowPicture, find_meadow
from companion.setup.teaching.pictures import drawn_card, side_by_side
from companion.setup.teaching.proposal import LessonError, Proposal
from companion.setup.teaching.words import NONE, counted, labelled, shapes_text
from companion.storage.box_schema import MAX_CARDS, box_from_json
from companion.storage.boxfile import box_to_json, has_default_deck
from companion.words import Joined, Message, Words

_PHOTO_MM = 116
"""The side of a card's photo, which has room for a card that lies askew."""
_LEAST_STONES = 2
"""A drawing with fewer stones is no house."""
REPLACES_DEFAULT = Message("teaching-replaces-default")
_UNREADABLE = Message("teaching-unreadable")
_MAYBE_COVERED = Message("teaching-maybe-covered")


@dataclass(frozen=True, eq=False)
class ShownCard:
    """`photo` is the card as the camera saw it, from above."""

    drawing: Drawing
    photo: Picture


@dataclass(frozen=True)
class CardFinding:
    """An unreadable card has no stones, and an id only if its photo is stored. `deck` counts the cards after it."""

    status: Literal["new", "known", "corrected", "guessed", "unreadable", "forgotten"]
    id: str | None
    stones: tuple[Piece, ...]
    deck: int


def shown_cards(picture: Picture) -> list[ShownCard]:
    """Returns the cards on the meadow, from left to right; at least one."""
    if cards := cards_of(find_meadow(picture)):
        return cards
    raise LessonError(Message("teaching-no-card-on-meadow"))


def cards_of(meadow: MeadowPicture) -> list[ShownCard]:
    flat = meadow.survey.flatten(meadow.picture, MEADOW, CARD_PX_PER_MM, CARD_MARGIN_MM)
    side = round(_PHOTO_MM * CARD_PX_PER_MM)
    return [
        ShownCard(drawing, np.asarray(cv2.getRectSubPix(flat, (side, side), drawing.centre), np.uint8))
        for drawing in cards_on(meadow.picture, meadow.view, MEADOW)
    ]


def learn_card(shown: ShownCard, box: Box) -> Proposal[CardFinding]:
    """For the second of two cards, pass the box as it is after the answer to the first."""
    drawing, deck = shown.drawing, taught_cards(box)
    fitting = identify(drawing, deck)
    if known := next((card for card in deck if card.id in fitting[:1]), None):
        return card_proposal(box, known, [shown.photo], (_MAYBE_COVERED,) if len(fitting) > 1 else ())
    if len(drawing.stones) < _LEAST_STONES:
        finding = CardFinding("unreadable", None, (), len(box.cards))
        return Proposal(box, box, finding, _UNREADABLE, side_by_side([shown.photo]))
    card = Card(unused_id(deck), drawing.stones, drawing.look)
    return card_proposal(box, card, [shown.photo], () if drawing.whole else (_MAYBE_COVERED,))


def forget_card(box: Box, card_id: str) -> Proposal[CardFinding]:
    card = next((card for card in box.cards if card.id.casefold() == card_id.casefold()), None)
    if card is None:
        names, asked = ", ".join(card.id for card in box.cards) or NONE, repr(card_id)
        raise LessonError(Message("teaching-no-such-card", asked=asked, names=names))
    rest = tuple(other for other in box.cards if other is not card)
    text = Message("teaching-forget-card", id=card.id)
    finding = CardFinding("forgotten", card.id, card.stones, len(rest))
    return Proposal(box, replace(box, cards=rest), finding, text, drawn_card(card))


def taught_cards(box: Box) -> tuple[Card, ...]:
    """Returns the box's cards, or none if they are the default deck, which the first taught card replaces."""
    return () if has_default_deck(box) else box.cards


def card_proposal(box: Box, card: Card, photos: Sequence[Picture], advice: tuple[Words, ...]) -> Proposal[CardFinding]:
    """Adds the card, or puts it in the place of the one with its id."""
    deck = {other.id: other for other in taught_cards(box)}
    old = deck.get(card.id)
    taught = replace(box, cards=tuple((deck | {card.id: card}).values()))
    refuse_unstorable(taught)
    finding = CardFinding(
        "new" if old is None else "known" if old == card else "corrected", card.id, card.stones, len(taught.cards)
    )
    label = {
        "new": Message("teaching-new-card", id=card.id),
        "known": Message("teaching-known-card", id=card.id),
        "corrected": Message("teaching-new-house", id=card.id),
    }[finding.status]
    lines = [labelled(label, shapes_text(piece.shape for piece in card.stones))]
    if has_default_deck(box):
        lines.append(REPLACES_DEFAULT)
    elif old is None:
        lines.append(labelled(Message("teaching-in-all"), counted(finding.deck, "card")))
    return Proposal(box, taught, finding, Joined(lines), side_by_side([*photos, drawn_card(card)]), advice)


def refuse_unstorable(box: Box) -> None:
    if len(box.cards) > MAX_CARDS:
        raise LessonError(Message("teaching-too-many-cards", max_cards=MAX_CARDS))
    try:
        box_from_json(box_to_json(box), "the box")
    except UserError as error:
        raise LessonError(Message("teaching-no-house-made")) from error
