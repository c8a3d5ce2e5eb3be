"""The sentences that a speaker should have ready."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations_with_replacement, product
from typing import Any

from companion.audio.ports import Sentence
from companion.narration.phrasebook import Cue, Phrasebook
from companion.rules.box import BUILDING_COLOURS, PLOT_COUNT, SHAPES
from companion.words import Language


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


def every_sentence(language: Language, names: Sequence[str]) -> Iterator[Sentence]:
    """All that may be said to children of these names, each once. Sentences with few forms come first."""
    book, children = Phrasebook(language, names), range(1, len(names) + 1)
    kinds = list(product(BUILDING_COLOURS, SHAPES))
    details: dict[str, Sequence[Any]] = {
        "player": children or [0],
        "owner": [*children, 0],
        "plots": [(plot, plot % PLOT_COUNT + 1) for plot in range(1, PLOT_COUNT + 1)],
        "count": range(PLOT_COUNT + 1),
        "dice": [dice for size in (1, 2, 3) for dice in combinations_with_replacement(BUILDING_COLOURS, size)],
        "colour": BUILDING_COLOURS,
        "shape": SHAPES,
        "other": kinds,
        "mark": [None, *kinds],
    }
    forms = [
        _forms(book, wording, Cue(name), details) for name, wordings in book.prompts.items() for wording in wordings
    ]
    return iter(dict.fromkeys(sentence for sentences in sorted(forms, key=len) for sentence in sentences))


def _forms(book: Phrasebook, wording: str, cue: Cue, details: dict[str, Sequence[Any]]) -> list[Sentence]:
    """Only the details that change the words are varied."""

    def said(**values: Any) -> tuple[Sentence, ...]:
        return book.sentences(wording, replace(cue, **{field: each[0] for field, each in details.items()} | values))

    used = [field for field, each in details.items() if len({said(**{field: v}) for v in (*each[:3], each[-1])}) > 1]
    choices = product(*(details[field] for field in used))
    return list(dict.fromkeys(s for values in choices for s in said(**dict(zip(used, values, strict=True)))))
