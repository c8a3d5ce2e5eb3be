"""Teaches the companion a family's box. A lesson returns a proposal; nothing is saved until it is accepted."""

from companion.perception.looks import looks_are_stale
from companion.setup.teaching.cards import CardFinding, ShownCard, forget_card, learn_card, shown_cards
from companion.setup.teaching.deck import DeckCard, DeckFinding, learn_deck, propose_house, spread_cards
from companion.setup.teaching.faces import DiceFinding, FaceFinding, forget_looks, learn_dice, learn_face
from companion.setup.teaching.house import learn_house
from companion.setup.teaching.meadow import shows_sheets
from companion.setup.teaching.prompts import FACES, prompt_for
from companion.setup.teaching.proposal import LessonError, Proposal, accept, box_to_teach
from companion.setup.teaching.stillness import still_picture
from companion.setup.teaching.stones import StonesFinding, forget_stones, learn_stones
from companion.setup.teaching.summary import BoxFinding, describe

__all__ = [
    "FACES",
    "BoxFinding",
    "CardFinding",
    "DeckCard",
    "DeckFinding",
    "DiceFinding",
    "FaceFinding",
    "LessonError",
    "Proposal",
    "ShownCard",
    "StonesFinding",
    "accept",
    "box_to_teach",
    "describe",
    "forget_card",
    "forget_looks",
    "forget_stones",
    "learn_card",
    "learn_deck",
    "learn_dice",
    "learn_face",
    "learn_house",
    "learn_stones",
    "looks_are_stale",
    "prompt_for",
    "propose_house",
    "shown_cards",
    "shows_sheets",
    "spread_cards",
    "still_picture",
]
