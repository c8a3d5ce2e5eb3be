"""Illustrated cards: cuts them out of a picture, reads their houses, and knows them again by their photos."""

from companion.perception.illustration.matching import Match, PhotoMatcher
from companion.perception.illustration.reader import CardReader, Proposal

__all__ = ["CardReader", "Match", "PhotoMatcher", "Proposal"]
