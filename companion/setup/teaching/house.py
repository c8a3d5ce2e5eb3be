"""The lesson for a card whose drawing cannot be read: its house is built once."""

from collections.abc import Sequence
from dataclasses import replace

from companion.geometry.rects import Picture
from companion.perception.cards import identify
from companion.perception.illustration import PhotoMatcher
from companion.perception.networks import Networks
from companion.perception.overview import TableReading, look_over
from companion.perception.placing import on_sheet
from companion.perception.recogniser import Recogniser
from companion.rules.box import Box, Card, Piece, unused_id
from companion.rules.houses import Stone, judge
from companion.setup.teaching.built_house import PLOT, house_beside
from companion.setup.teaching.cards import CardFinding, ShownCard, card_proposal, cards_of, taught_cards
from companion.setup.teaching.deck import known_as, spread_cards
from companion.setup.teaching.meadow import at_reading_size, find_meadows, shows_sheets
from companion.setup.teaching.pictures import marked
from companion.setup.teaching.proposal import LessonError, Proposal
from companion.setup.teaching.words import counted
from companion.storage.card_photo import photo_of, picture_of
from companion.words import Message

_UNCLEAR = Message("teaching-unclear-house")

_SHIFTS_PER_CUBE = 40
"""The grid is tried at offsets this fine, well below the error of a stone's place."""
_CONTACT_CUBES = 0.3
"""A stone rests on one whose top is this near; less than the grid's half cube."""


def learn_house(networks: Networks, pictures: Sequence[Picture], box: Box) -> Proposal[CardFinding]:
    """On a bare table, one picture of the house beside its card.

    With sheets, one card on the meadow and one house on a plot: in one picture, or in a picture each.
    """
    if len(pictures) == 1 and not shows_sheets(pictures[0]):
        return _learn_on_bare_table(networks, at_reading_size(pictures[0]), box)
    meadows = find_meadows(pictures, box.cube_mm)
    shown = _the_card([cards_of(meadow) for meadow in meadows])
    seen, plot = _the_house([look_over(Recogniser(networks, box), meadow.picture) for meadow in meadows])
    card = _card_for(shown, _pieces(seen.house(plot)), taught_cards(box))
    return _proposal(box, card, shown.photo, seen, plot)


def _learn_on_bare_table(networks: Networks, picture: Picture, box: Box) -> Proposal[CardFinding]:
    deck, cards = taught_cards(box), spread_cards(picture)
    matcher = PhotoMatcher(deck)
    known = {cut: known_as(cut, deck, matcher) for cut in cards}
    # A taught photo has the card's true proportions, which one card at a slant does not show.
    photos = [picture_of(card.photo) for card, _ in known.values() if card and card.photo]
    height, width = (photos or [cards[0].picture])[0].shape[:2]
    seen, cut = house_beside(
        Recogniser(networks, box), picture, [upright for _, upright in known.values()], width / height
    )
    card = next(card for card, upright in known.values() if upright is cut) or Card(unused_id(deck), ())
    card = replace(card, stones=_pieces(seen.house(PLOT)), photo=card.photo or photo_of(cut.picture))
    return _proposal(box, card, cut.picture, seen, PLOT)


def _pieces(stones: Sequence[Stone]) -> tuple[Piece, ...]:
    pieces = snapped([stone.piece for stone in stones]) if stones else ()
    if not pieces or any(stone.aside for stone in stones) or not _stands(pieces):
        raise LessonError(Message("teaching-not-stacked"))
    return pieces


def _proposal(box: Box, card: Card, photo: Picture, seen: TableReading, plot: str) -> Proposal[CardFinding]:
    house = marked(seen.picture, [stone.detection for stone in on_sheet(seen.placed, plot)], ())
    return card_proposal(box, card, [photo, house], () if all(s.clear for s in seen.house(plot)) else (_UNCLEAR,))


def snapped(pieces: Sequence[Piece]) -> tuple[Piece, ...]:
    """Returns the pieces on a grid of half cubes that begins at the left edge, lowest first."""

    def on_grid(x: float) -> float:
        return round(2 * x) / 2

    shift = min(
        (step / _SHIFTS_PER_CUBE for step in range(_SHIFTS_PER_CUBE // 2)),
        key=lambda by: sum((p.x + by - on_grid(p.x + by)) ** 2 for p in pieces),
    )
    result: list[Piece] = []
    for piece in sorted(pieces, key=lambda piece: piece.x + piece.w / 2):
        y = on_grid(piece.y)
        beside = [other.x + other.w for other in result if other.y < y + piece.h and y < other.y + other.h]
        result.append(replace(piece, x=max([on_grid(piece.x + shift), *beside]), y=y))
    left = min(piece.x for piece in result)
    return tuple(sorted((replace(piece, x=piece.x - left) for piece in result), key=lambda piece: (piece.y, piece.x)))


def _stands(pieces: Sequence[Piece]) -> bool:
    def carries(lower: Piece, upper: Piece) -> bool:
        return (
            abs(lower.y + lower.h - upper.y) < _CONTACT_CUBES
            and lower.x < upper.x + upper.w
            and upper.x < lower.x + lower.w
        )

    return all(piece.y == 0 or any(carries(other, piece) for other in pieces) for piece in pieces)


def _the_card(by_picture: Sequence[Sequence[ShownCard]]) -> ShownCard:
    cards = next((cards for cards in by_picture if cards), ())
    if len(cards) != 1:
        seen = counted(len(cards), "card")
        raise LessonError(Message("teaching-one-card-only", seen=seen))
    return cards[0]


def _the_house(overviews: Sequence[TableReading]) -> tuple[TableReading, str]:
    for seen in reversed(overviews):
        built = [plot for plot in seen.sheets if plot.isdigit() and len(seen.house(plot)) > 1]
        if len(built) > 1:
            raise LessonError(Message("teaching-several-houses"))
        if built:
            return seen, built[0]
    raise LessonError(Message("teaching-no-house-on-plot"))


def _card_for(shown: ShownCard, pieces: tuple[Piece, ...], deck: Sequence[Card]) -> Card:
    """Returns the card for this house. If it looks like a known card, it takes that card's id."""
    drawing = shown.drawing
    same_look = identify(replace(drawing, stones=()), deck)
    card = Card(same_look[0] if len(same_look) == 1 else unused_id(deck), pieces, drawing.look)
    built, fitting = [Stone("red", piece) for piece in pieces], identify(drawing, deck)
    for known in deck:
        if known.id in fitting and judge(known, built).verdict == "complete":
            return known
    # The proof that a game would know this card again.
    taken_for = identify(drawing, [*(other for other in deck if other.id != card.id), card])
    if rivals := ", ".join(name for name in taken_for if name != card.id):
        raise LessonError(Message("teaching-card-like-another", rivals=rivals))
    if not taken_for:
        raise LessonError(Message("teaching-no-card-edges"))
    return card
