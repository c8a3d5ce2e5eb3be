"""Reads the drawing of a card that has no taught photo, from many looks."""

from companion.geometry.rects import Picture
from companion.perception.illustration import CardReader
from companion.rules.box import Box
from companion.rules.houses import is_same_house
from companion.world.cells import Cells
from companion.world.lying_card import LyingCard

MARGIN, MOST_HIDDEN = 0.15, 0.02
"""A house is drawn clear of this share of each side. With more of the rest hidden, it may seem to lack a stone."""
CERTAIN_VOTES, DOUBTFUL_VOTES, OTHER_VOTES = 1.0, 0.4, 0.2
"""What one look gives the house that it reads, and each other one that it could be."""
VOTE_MEMORY = 0.9
KNOWN_VOTES, POSSIBLE_VOTES = 1.5, 0.35
RIVAL_SHARE = 0.3
"""A house with this share of the best one's votes is still to be reckoned with."""


def read_drawing(card: LyingCard, cut_out: Picture, hidden: Cells, reader: CardReader, box: Box) -> None:
    down, across = (round(MARGIN * side) for side in hidden.shape)
    if hidden[down:-down, across:-across].mean() > MOST_HIDDEN:
        return
    proposal = reader.read(cut_out)
    if not (proposal.stones or proposal.fantasy):
        return
    votes = card.readings = {house: VOTE_MEMORY * own for house, own in card.readings.items()}
    best_votes = CERTAIN_VOTES if proposal.certain or proposal.fantasy else DOUBTFUL_VOTES
    for house, own in ((proposal.stones, best_votes), *((other, OTHER_VOTES) for other in proposal.others)):
        same = next((old for old in votes if is_same_house(old, house)), house)
        votes[same] = votes.get(same, 0) + own
    best = max(votes, key=votes.__getitem__)
    likely = tuple(house for house, own in votes.items() if own >= RIVAL_SHARE * votes[best])
    if votes[best] >= KNOWN_VOTES and len(likely) == 1:
        card.fits = tuple(own.id for own in box.cards if best and is_same_house(own.stones, best))
        card.drawn, card.maybe_drawn, card.fantasy = () if card.fits else best, (), not best
    elif not card.is_read:
        card.maybe_drawn, card.fantasy = likely if best and votes[best] >= POSSIBLE_VOTES else (), False
