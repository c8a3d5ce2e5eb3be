"""Teaches the companion a family's box. A lesson returns a proposal; nothing is saved until it is accepted."""

from companion.teaching.cards import CardFinding, ShownCard, forget_card, learn_card, shown_cards
from companion.teaching.faces import DiceFinding, FaceFinding, forget_looks, learn_dice, learn_face
from companion.teaching.house import learn_house
from companion.teaching.prompts import FACES, prompt_for
from companion.teaching.proposal import LessonError, Proposal, Text, accept, box_to_teach
from companion.teaching.stillness import still_picture
from companion.teaching.stones import StonesFinding, forget_stones, learn_stones
from companion.teaching.summary import BoxFinding, describe
from companion.vision.looks import looks_are_stale

__all__ = [
    "FACES",
    "BoxFinding",
    "CardFinding",
    "DiceFinding",
    "FaceFinding",
    "LessonError",
    "Proposal",
    "ShownCard",
    "StonesFinding",
    "Text",
    "accept",
    "box_to_teach",
    "describe",
    "forget_card",
    "forget_looks",
    "forget_stones",
    "learn_card",
    "learn_dice",
    "learn_face",
    "learn_house",
    "learn_stones",
    "looks_are_stale",
    "prompt_for",
    "shown_cards",
    "still_picture",
]
