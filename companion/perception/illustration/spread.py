"""Cuts each card out of one picture of a spread-out deck, turns it upright, and reads it."""

from collections import Counter
from dataclasses import dataclass, replace

import cv2
import numpy as np

from companion.geometry.rects import Picture
from companion.perception.illustration.deck import PlacedCard, whole_deck
from companion.perception.illustration.plane import equal_rectangles
from companion.perception.illustration.quads import Quad, area, find_quads, flattened
from companion.perception.illustration.reader import CardReader, Proposal

SEARCH_SIDE_PX = 1600
"""Cards are sought at this size, at which one under the camera is still about 80 by 55 pixels."""
CARD_SIDE_PX = 360
"""A cut-out card's long side."""
_MOST_QUADS = 150
"""The largest are kept, which bounds the time that a patterned cloth takes."""


@dataclass(frozen=True, eq=False)
class CutCard:
    """`picture` is upright. `corners` are pixels of the whole picture, clockwise from the card's upper left."""

    picture: Picture
    corners: Quad
    proposal: Proposal

    def turned(self, turns: int) -> "CutCard":
        """As `np.rot90` turns a picture."""
        picture = np.ascontiguousarray(np.rot90(self.picture, turns))
        return replace(self, picture=picture, corners=np.roll(self.corners, -turns, axis=0))


def cut_out_cards(picture: Picture) -> list[CutCard]:
    """Returns the cards in reading order. They lie apart on one table, which may be seen from any side."""
    scale = min(SEARCH_SIDE_PX / max(picture.shape), 1)
    size = max(round(picture.shape[1] * scale), 1), max(round(picture.shape[0] * scale), 1)
    lab = _lab(np.asarray(cv2.resize(picture, size, interpolation=cv2.INTER_AREA), np.uint8))
    if not (quads := sorted(find_quads(lab), key=area)[-_MOST_QUADS:]):
        return []
    plane, known = equal_rectangles(quads, lab.shape[:2])
    if not known:
        return []
    placed, aspect = whole_deck(lab, plane, known)
    placed = [replace(card, corners=(card.corners + 0.5) / scale - 0.5) for card in placed]
    return _in_reading_order(_upright(picture, placed, aspect))


def _lab(picture: Picture) -> Picture:
    """As if well exposed, so that thresholds hold in any light."""
    gain = 240 / max(float(np.percentile(picture[::4, ::4].max(axis=2), 99.5)), 40)
    return np.asarray(cv2.cvtColor(cv2.convertScaleAbs(picture, alpha=gain), cv2.COLOR_BGR2Lab), np.uint8)


def _upright(picture: Picture, placed: list[PlacedCard], aspect: float) -> list[CutCard]:
    """Cards with the same layout vote on which way is up, as a house without a roof may not tell."""
    size = round(CARD_SIDE_PX * min(aspect, 1)), round(CARD_SIDE_PX / max(aspect, 1))
    pictures = [flattened(picture, card.corners, size) for card in placed]
    reader = CardReader()
    proposals = [reader.read(card) for card in pictures]
    votes = Counter(proposal.turns for proposal, card in zip(proposals, placed, strict=True) if card.alike)
    cards = []
    for card, flat, proposal in zip(placed, pictures, proposals, strict=True):
        if card.alike and votes[proposal.turns] < (usual := votes.most_common(1)[0])[1]:
            proposal = replace(reader.read(flat, usual[0]), certain=False)
        cards.append(CutCard(flat, card.corners, replace(proposal, turns=0)).turned(proposal.turns))
    return cards


def _in_reading_order(cards: list[CutCard]) -> list[CutCard]:
    rows: list[list[CutCard]] = []
    for card in sorted(cards, key=lambda card: card.corners[:, 1].mean()):
        if not rows or card.corners[:, 1].mean() > rows[-1][0].corners[:, 1].max():
            rows.append([])
        rows[-1].append(card)
    return [card for row in rows for card in sorted(row, key=lambda card: card.corners[:, 0].mean())]
