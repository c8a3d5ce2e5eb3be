"""The lesson of the whole deck: one picture gives each card its photo, and its house where the drawing is clear."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from companion.geometry.rects import Picture
from companion.perception.cards import Drawing, identify
from companion.perception.illustration import PhotoMatcher
from companion.perception.illustration.spread import CutCard, cut_out_cards
from companion.rules.box import Box, Card, Piece
from companion.setup.advice.picture import brightest
from companion.setup.teaching.cards import (
    REPLACES_DEFAULT,
    CardFinding,
    has_default_deck,
    refuse_unstorable,
    taught_cards,
    unused_id,
)
from companion.setup.teaching.pictures import card_sheet, drawn_card, side_by_side
from companion.setup.teaching.proposal import LessonError, Proposal, Text, joined
from companion.setup.teaching.words import counted, labelled, shapes_text
from companion.storage.card_photo import photo_of, picture_of

WHOLE_DECK = 12
"""The rulebook's count. Another one is only pointed out."""
DARKEST_WHITE = 45
"""In levels. Below it, noise is as strong as a drawing's lines."""
LEAST_CARD_PX = 40
"""A card's shortest side in the picture. With less, the houses of two cards look the same."""

_TOO_DARK = Text(
    "Das Bild ist zu dunkel. Mache mehr Licht, und versuche es noch einmal.",
    "The picture is too dark. Turn on more light, and try again.",
)
_NO_CARD = Text(
    "Ich sehe keine Karte. Lege die Karten mit einem Finger Abstand auf eine einfarbige Fläche, "
    "und achte auf ein scharfes Bild.",
    "I see no card. Lay the cards a finger apart on a plain surface, and see that the picture is sharp.",
)
_TOO_SMALL = Text(
    "Ich sehe keine Karte, die groß genug im Bild ist. Gehe näher heran, oder fotografiere von oben.",
    "I see no card that is large enough in the picture. Move closer, or take a photo from above.",
)
_NO_HOUSES = Text(
    "Auf den meisten Karten erkenne ich kein Haus. Liegt die genaue Seite oben, und ist das Bild scharf?",
    "I make out no house on most of the cards. Is the exact side up, and is the picture sharp?",
)


@dataclass(frozen=True)
class DeckCard:
    """`stones` are only a guess, or empty, unless `certain`. `known` is true if the box had the card."""

    id: str
    stones: tuple[Piece, ...]
    certain: bool
    known: bool


@dataclass(frozen=True)
class DeckFinding:
    """`cards` are those in the picture, in reading order. `deck` counts the cards that the box would have."""

    cards: tuple[DeckCard, ...]
    deck: int

    @property
    def doubtful(self) -> tuple[DeckCard, ...]:
        return tuple(card for card in self.cards if not card.certain)


def spread_cards(picture: Picture) -> list[CutCard]:
    """Returns the cards that lie in the picture, in reading order; at least one."""
    if brightest(picture) < DARKEST_WHITE:
        raise LessonError(_TOO_DARK.de, _TOO_DARK.en)
    if not (cards := cut_out_cards(picture)):
        raise LessonError(_NO_CARD.de, _NO_CARD.en)
    corners = np.array([card.corners for card in cards])
    if np.median(np.linalg.norm(corners - np.roll(corners, 1, axis=1), axis=2).min(axis=1)) < LEAST_CARD_PX:
        raise LessonError(_TOO_SMALL.de, _TOO_SMALL.en)
    return cards


def learn_deck(spread: Sequence[CutCard], box: Box) -> Proposal[DeckFinding]:
    """A doubtful house is not stored: `propose_house` asks about it. A known card gets the new photo."""
    before = taught_cards(box)
    deck, matcher = {card.id: card for card in before}, PhotoMatcher(before)
    found: list[DeckCard] = []
    for cut in spread:
        unseen = [card for card in before if card.id not in {entry.id for entry in found}]
        known, upright = known_as(cut, unseen, matcher)
        card = known or Card(unused_id(list(deck.values())), ())
        stones = card.stones or (cut.proposal.stones if cut.proposal.certain else ())
        deck[card.id] = replace(card, stones=stones, photo=photo_of(upright.picture))
        found.append(DeckCard(card.id, stones or cut.proposal.stones, bool(stones), known is not None))
    taught = replace(box, cards=tuple(deck.values()))
    refuse_unstorable(taught)
    finding = DeckFinding(tuple(found), len(deck))
    shown = [Card(e.id if e.certain else f"{e.id} ?", e.stones, photo=deck[e.id].photo) for e in found]
    unread = 2 * sum(not cut.proposal.stones for cut in spread) > len(spread)
    advice = (*([_NO_HOUSES] if unread else []), *_advice(finding, taught))
    return Proposal(box, taught, finding, _summary(finding, box), card_sheet(shown), advice)


def propose_house(guess: DeckCard, box: Box) -> Proposal[CardFinding]:
    """Asks about one of a finding's `doubtful` cards. `box` is the one after the yes to the deck."""
    if (card := box.card(guess.id)) is None:
        raise LessonError(
            f"Die Karte {guess.id} wurde inzwischen gelöscht. Zeige die Karten noch einmal.",
            f"The card {guess.id} was deleted in the meantime. Show the cards again.",
        )
    photo, guessed = picture_of(card.photo), replace(card, stones=guess.stones)
    if not guess.stones:
        text = Text(
            f"Die Zeichnung auf {card.id} kann ich nicht lesen. Baue ihr Haus einmal vor, oder zeichne es nach.",
            f"I cannot read the drawing on {card.id}. Build its house once, or copy it in the editor.",
        )
        return Proposal(box, box, CardFinding("unreadable", card.id, (), len(box.cards)), text, side_by_side([photo]))
    taught = replace(box, cards=tuple(guessed if other is card else other for other in box.cards))
    label = Text(f"Bei {card.id} bin ich nicht sicher. Ich lese", f"I am not sure of {card.id}. I read")
    text = labelled(label, shapes_text(piece.shape for piece in guess.stones))
    finding = CardFinding("guessed", card.id, guess.stones, len(box.cards))
    return Proposal(box, taught, finding, text, side_by_side([photo, drawn_card(guessed)]))


def known_as(cut: CutCard, cards: Sequence[Card], matcher: PhotoMatcher) -> tuple[Card | None, CutCard]:
    """Returns the card with the same photo, else with the same house, and the cut-out the way up that it was taught."""
    match, by_id = matcher.match(cut.picture), {card.id: card for card in cards}
    if same := [by_id[name] for name in match.ids if name in by_id]:
        return same[0], cut.turned(match.turns)
    # A doubtful reading must not cost another card its photo.
    rivals = [card for card in cards if cut.proposal.certain or not card.photo]
    same_house = identify(Drawing(cut.proposal.stones, (0, 0)), rivals)
    return by_id[same_house[0]] if same_house else None, cut


def _summary(finding: DeckFinding, before: Box) -> Text:
    seen, doubtful = counted(len(finding.cards), "card"), len(finding.doubtful)
    lines = [Text(f"Ich sehe {seen.de}.", f"I see {seen.en}.")]
    if known := sum(card.known for card in finding.cards):
        lines.append(labelled(Text("Schon bekannt, mit neuem Foto", "Known, with a new photo"), counted(known, "card")))
    if doubtful:
        lines.append(labelled(Text("Danach gemeinsam zu prüfen", "To check with you next"), counted(doubtful, "card")))
    if has_default_deck(before):
        lines.append(REPLACES_DEFAULT)
    elif finding.deck != len(finding.cards):
        lines.append(labelled(Text("Zusammen", "In all"), counted(finding.deck, "card")))
    return joined(lines)


def _advice(finding: DeckFinding, box: Box) -> tuple[Text, ...]:
    advice = []
    if finding.deck < WHOLE_DECK:
        advice.append(
            Text(
                f"Eine ganze Schachtel hat {WHOLE_DECK} Karten. Fehlt eine, lege sie frei und ganz ins Bild, "
                "und zeige sie danach.",
                f"A whole box has {WHOLE_DECK} cards. If one is missing, lay it clear and wholly in view, "
                "and show it afterwards.",
            )
        )
    elif finding.deck > WHOLE_DECK and not all(card.known for card in finding.cards):
        advice.append(
            Text(
                f"Eine Schachtel hat {WHOLE_DECK} Karten. Prüfe, ob eine doppelt oder gar keine Karte ist.",
                f"A box has {WHOLE_DECK} cards. Check whether one is there twice, or is no card.",
            )
        )
    if names := ", ".join(_look_alikes(box.cards)):
        advice.append(
            Text(
                f"Diese Karten kann ich nicht unterscheiden: {names}. Mache ein schärferes Foto aus der Nähe.",
                f"I cannot tell these cards apart: {names}. Take a sharper photo from closer by.",
            )
        )
    return tuple(advice)


def _look_alikes(cards: Sequence[Card]) -> list[str]:
    """Two copies of one card may look alike, as a game treats them the same."""
    matcher, houses = PhotoMatcher(cards), {card.id: card.stones or card.id for card in cards}
    fits = {card.id: matcher.match(picture_of(card.photo)).ids for card in cards if card.photo}
    return [name for name, alike in fits.items() if len({houses[other] for other in alike}) > 1]
