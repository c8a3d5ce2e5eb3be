"""The sentences that a speaker should have ready."""

from collections.abc import Iterable, Iterator
from itertools import combinations_with_replacement

from companion.audio.ports import Sentence
from companion.narration.phrasebook import Cue, Phrasebook
from companion.rules.box import BUILDING_COLOURS, PLOT_COUNT


def likely_sentences(book: Phrasebook, first: Iterable[Cue], players: int) -> Iterator[Sentence]:
    """The most urgent first. Hints and corrections take too many forms, and come in no hurry."""
    children, plots = range(players + 1), range(1, 2 if book.bare else PLOT_COUNT + 1)
    rolls = [dice for size in (3, 2, 1) for dice in combinations_with_replacement(BUILDING_COLOURS, size)]
    cues = [
        *first,
        *(Cue(name, child) for name in ("roll_begins", "roll") for child in children),
        Cue("blue"),
        *(Cue("rolled_pips", count=pips) for pips in range(4)),
        *(Cue(("take_colour", "take_two_colours", "take_colours")[len(set(d)) - 1], dice=d) for d in rolls),
        *(Cue(name, plots=(plot,)) for name in ("card_given", "house_done", "house_safe") for plot in plots),
        *(Cue(name, 1) for name in book.prompts if "-" not in name),
    ]
    return iter(dict.fromkeys(s for cue in cues for key in book.wordings(cue) for s in book.sentences(key, cue)))
