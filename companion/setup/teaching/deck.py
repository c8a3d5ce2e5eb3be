"""The lesson of the whole deck: one picture gives each card its photo, and its house where the drawing is clear."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from companion.geometry.rects import Picture
from companion.perception.cards import Drawing, identify
from companion.perception.illustration import CardReader, PhotoMatcher
from companion.perception.illustration.spread import CutCard, cut_out_cards
from companion.rules.box import Box, Card, Piece, unused_id
from companion.setup.advice.picture import brightest, is_blurred
from companion.setup.teaching.cards import (
    REPLACES_DEFAULT,
    CardFinding,
    refuse_unstorable,
    taught_cards,
)
from companion.setup.teaching.pictures import card_sheet, drawn_card, side_by_side
from companion.setup.teaching.proposal import LessonError, Proposal
from companion.setup.teaching.words import counted, labelled, shapes_text
from companion.storage.boxfile import has_default_deck
from companion.storage.card_photo import photo_of, picture_of
from companion.words import Joined, Message, Words

WHOLE_DECK = 12
"""The rulebook's count. Another one is only pointed out."""
DARKEST_WHITE = 45
"""In levels. Below it, noise is as strong as a drawing's lines."""
LEAST_CARD_PX = 40
"""A card's shortest side in the picture. With less, the houses of two cards look the same."""

MOST_UNEXPLAINED = 0.02
"""A known card of which more differs from its photo lies under glare or a finger."""
LEAST_DETAIL_SHARE = 0.8
"""A new photo with less of the old one's detail is darker or more blurred."""
_DETAIL_PX = 128

_TOO_DARK = Message("teaching-too-dark")
_NO_CARD = Message("teaching-no-card")
_TOO_SMALL = Message("teaching-too-small")
_NO_HOUSES = Message("teaching-no-houses")


@dataclass(frozen=True)
class DeckCard:
    """`stones` are only a guess, or empty, unless `certain`. `known` is true if the box had the card.

    One that is not `taken` would make the deck too large, and is stored only if the parent says so.
    """

    id: str
    stones: tuple[Piece, ...]
    certain: bool
    known: bool
    taken: bool = True


@dataclass(frozen=True)
class DeckFinding:
    """`cards` are those in the picture, in reading order. `deck` counts the cards that the box would have."""

    cards: tuple[DeckCard, ...]
    deck: int

    @property
    def doubtful(self) -> tuple[DeckCard, ...]:
        return tuple(card for card in self.cards if card.taken and not card.certain)


def spread_cards(picture: Picture) -> list[CutCard]:
    """Returns the cards that lie in the picture, in reading order; at least one."""
    if brightest(picture) < DARKEST_WHITE:
        raise LessonError(_TOO_DARK)
    if is_blurred(picture):
        raise LessonError(Message("teaching-blurred"))
    if not (cards := cut_out_cards(picture)):
        raise LessonError(_NO_CARD)
    corners = np.array([card.corners for card in cards])
    if np.median(np.linalg.norm(corners - np.roll(corners, 1, axis=1), axis=2).min(axis=1)) < LEAST_CARD_PX:
        raise LessonError(_TOO_SMALL)
    return cards


def learn_deck(spread: Sequence[CutCard], box: Box) -> Proposal[DeckFinding]:
    """A doubtful house is not stored: `propose_house` asks about it. A known card gets a photo that is as good.

    Where the unknown cards would not fit into one box, they are the known ones' other sides, or badly seen.
    """
    before = taught_cards(box)
    deck, matcher = {card.id: card for card in before}, PhotoMatcher(before)
    found: list[DeckCard] = []
    for cut in spread:
        unseen = [card for card in before if card.id not in {entry.id for entry in found}]
        known, upright = known_as(cut, unseen, matcher)
        card = known or Card(unused_id(list(deck.values())), ())
        stones = card.stones or (cut.proposal.stones if cut.proposal.certain else ())
        photo = photo_of(upright.picture) if _is_as_good(upright.picture, card, matcher) else card.photo
        deck[card.id] = replace(card, stones=stones, photo=photo)
        found.append(DeckCard(card.id, stones or cut.proposal.stones, bool(stones), known is not None))
    if any(card.photo for card in before) and len(deck) > max(WHOLE_DECK, len(before), len(spread)):
        found = [replace(entry, taken=entry.known) for entry in found]
    shown = [Card(e.id if e.certain else f"{e.id} ?", e.stones, photo=deck[e.id].photo) for e in found if e.taken]
    spare = tuple(deck.pop(entry.id) for entry in found if not entry.taken)
    taught = replace(box, cards=tuple(deck.values()), more_cards=box.more_cards and len(deck) < WHOLE_DECK)
    refuse_unstorable(taught)
    finding = DeckFinding(tuple(found), len(deck))
    unread = 2 * sum(not cut.proposal.stones for cut in spread) > len(spread)
    advice = (*([_NO_HOUSES] if unread else []), *_advice(finding, taught))
    return Proposal(box, taught, finding, _summary(finding, box), card_sheet(shown), advice, spare)


def chosen_deck(proposal: Proposal[object], taken: Mapping[str, bool]) -> Box:
    """The deck's proposal, with the cards that the parent has `taken` in or out. A known one then stays as it was."""
    before = {card.id: card for card in taught_cards(proposal.before)}
    cards = [card if taken.get(card.id, True) else before.get(card.id) for card in proposal.box.cards]
    cards += [card for card in proposal.spare if taken.get(card.id)]
    kept = tuple(card for card in cards if card)
    return replace(proposal.box, cards=kept) if kept else proposal.before


def houseless_cards(box: Box) -> list[DeckCard]:
    """What is still to be asked about, read anew from the photos."""
    photos = {card.id: picture_of(card.photo) for card in box.cards if card.photo and not card.stones}
    reader = CardReader()
    return [DeckCard(name, reader.read(photo, 0).stones, False, True) for name, photo in photos.items()]


def propose_house(guess: DeckCard, box: Box) -> Proposal[CardFinding]:
    """Asks about one of a finding's `doubtful` cards. `box` is the one after the yes to the deck."""
    if (card := box.card(guess.id)) is None:
        raise LessonError(Message("teaching-card-deleted", id=guess.id))
    photo, guessed = picture_of(card.photo), replace(card, stones=guess.stones)
    if not guess.stones:
        text = Message("teaching-unreadable-drawing", id=card.id)
        return Proposal(box, box, CardFinding("unreadable", card.id, (), len(box.cards)), text, side_by_side([photo]))
    taught = replace(box, cards=tuple(guessed if other is card else other for other in box.cards))
    label = Message("teaching-guessed", id=card.id)
    reading = labelled(label, shapes_text(piece.shape for piece in guess.stones))
    finding = CardFinding("guessed", card.id, guess.stones, len(box.cards))
    return Proposal(box, taught, finding, reading, side_by_side([photo, drawn_card(guessed)]))


def known_as(cut: CutCard, cards: Sequence[Card], matcher: PhotoMatcher) -> tuple[Card | None, CutCard]:
    """Returns the card with the same photo, else with the same house, and the cut-out the way up that it was taught."""
    match, by_id = matcher.match(cut.picture), {card.id: card for card in cards}
    if same := [by_id[name] for name in match.ids if name in by_id]:
        return same[0], cut.turned(match.turns)
    # A doubtful reading must not cost another card its photo.
    rivals = [card for card in cards if cut.proposal.certain or not card.photo]
    same_house = identify(Drawing(cut.proposal.stones, (0, 0)), rivals)
    return by_id[same_house[0]] if same_house else None, cut


def _is_as_good(picture: Picture, card: Card, matcher: PhotoMatcher) -> bool:
    if not card.photo:
        return True
    whole = matcher.match(picture).unexplained <= MOST_UNEXPLAINED
    return whole and _detail(picture) >= LEAST_DETAIL_SHARE * _detail(picture_of(card.photo))


def _detail(picture: Picture) -> float:
    small = cv2.resize(picture.astype(np.float32), (_DETAIL_PX, _DETAIL_PX), interpolation=cv2.INTER_AREA)
    return float(np.std(cv2.GaussianBlur(small, (0, 0), 1) - cv2.GaussianBlur(small, (0, 0), 2)))


def _summary(finding: DeckFinding, before: Box) -> Words:
    seen, doubtful = counted(len(finding.cards), "card"), len(finding.doubtful)
    lines: list[Words] = [Message("teaching-i-see", seen=seen)]
    if known := sum(card.known for card in finding.cards):
        lines.append(labelled(Message("teaching-known-already"), counted(known, "card")))
    if doubtful:
        lines.append(labelled(Message("teaching-to-check"), counted(doubtful, "card")))
    if has_default_deck(before):
        lines.append(REPLACES_DEFAULT)
    elif finding.deck != len(finding.cards):
        lines.append(labelled(Message("teaching-in-all"), counted(finding.deck, "card")))
    return Joined(lines)


def _advice(finding: DeckFinding, box: Box) -> tuple[Words, ...]:
    advice = []
    if strange := sum(not card.taken for card in finding.cards):
        advice.append(Message("teaching-cards-strange", cards=counted(strange, "card"), whole_deck=WHOLE_DECK))
    elif finding.deck < WHOLE_DECK:
        advice.append(Message("teaching-cards-missing", whole_deck=WHOLE_DECK))
    elif finding.deck > WHOLE_DECK and not all(card.known for card in finding.cards):
        advice.append(Message("teaching-cards-surplus", whole_deck=WHOLE_DECK))
    if names := ", ".join(_look_alikes(box.cards)):
        advice.append(Message("teaching-look-alikes", names=names))
    return tuple(advice)


def _look_alikes(cards: Sequence[Card]) -> list[str]:
    """Two copies of one card may look alike, as a game treats them the same."""
    matcher, houses = PhotoMatcher(cards), {card.id: card.stones or card.id for card in cards}
    fits = {card.id: matcher.match(picture_of(card.photo)).ids for card in cards if card.photo}
    return [name for name, alike in fits.items() if len({houses[other] for other in alike}) > 1]
