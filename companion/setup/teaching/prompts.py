"""What the parent is asked to lay out for each lesson."""

from companion.rules.box import DIE_COLOURS, UNDERSIDES
from companion.setup.teaching.words import top_text
from companion.words import Message, Words

FACES = ("kobold", "0", "1", "2", "3", "4", "5", "6", *DIE_COLOURS, *UNDERSIDES)

_PROMPTS = {
    "stones": Message("teaching-lay-stones"),
    "dice": Message("teaching-lay-dice"),
    "symbol": Message("teaching-lay-symbol"),
    "plain": Message("teaching-lay-plain"),
    "cards": Message("teaching-lay-cards"),
    "house": Message("teaching-lay-house"),
}


def prompt_for(step: str) -> Words:
    """`step` is "stones", "dice", "cards", "house" or one of FACES."""
    if step in _PROMPTS:
        return _PROMPTS[step]
    return Message("teaching-lay-colour-die" if step in DIE_COLOURS else "teaching-lay-kobold-die", top=top_text(step))
