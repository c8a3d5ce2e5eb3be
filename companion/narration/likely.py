"""The sentences that a speaker should have ready."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations_with_replacement, product
from typing import Any

from companion.audio.ports import Sentence
from companion.narration.hints import take
from companion.narration.phrasebook import Cue, Phrasebook
from companion.narration.residents import LIKED_BY, RESIDENTS
from companion.rules.box import BUILDING_COLOURS, PLOT_COUNT, SHAPES
from companion.words import Language


def likely_sentences(book: Phrasebook, first: Iterable[Cue], players: int) -> Iterator[Sentence]:
    """The most urgent first. Hints and corrections take too many forms, and come in no hurry."""
    children, plots = range(players + 1), range(1, PLOT_COUNT + 1 if book.sheets else 2)
    rolls = [dice for size in (3, 2, 1) for dice in combinations_with_replacement(BUILDING_COLOURS, size)]
    cues = [
        *first,
        *(Cue(name, child) for name in ("thrower_is", "you_are", "roll", "pass_on") for child in children),
        Cue("blue"),
        *(Cue("rolled_pips", count=pips) for pips in range(4)),
        *(Cue(name, plots=(plot,)) for name in ("card_given", "house_done", "house_safe") for plot in plots),
        *(Cue(name, 1) for name in book.prompts if "-" not in name),
        *(take(dice, child) for child in children[1:] for dice in rolls),
        *(Cue("house_done", child, owner=child, resident=animal) for child in children[1:] for animal in RESIDENTS),
    ]
    return iter(dict.fromkeys(s for cue in cues for key in book.wordings(cue) for s in book.sentences(key, cue)))


def every_sentence(language: Language, names: Sequence[str]) -> Iterator[Sentence]:
    """All that may be said to children of these names, each once. Sentences with few forms come first."""
    book, children = Phrasebook(language, names), range(1, len(names) + 1)
    kinds = list(product(BUILDING_COLOURS, SHAPES))
    details: dict[str, Sequence[Any]] = {
        "player": children or [0],
        "owner": children or [0],
        "plots": [(plot, plot % PLOT_COUNT + 1) for plot in range(1, PLOT_COUNT + 1)],
        "count": range(PLOT_COUNT + 1),
        "dice": [dice for size in (1, 2, 3) for dice in combinations_with_replacement(BUILDING_COLOURS, size)],
        "colour": BUILDING_COLOURS,
        "shape": SHAPES,
        "other": kinds,
        "mark": [None, *kinds],
        "resident": RESIDENTS,
        "trait": list(LIKED_BY),
    }
    forms = [
        _forms(book, wording, Cue(name), details | ({"player": [0], "owner": [0]} if "nameless" in name else {}))
        for name, wordings in book.prompts.items()
        for wording in wordings
    ]
    return iter(dict.fromkeys(sentence for sentences in sorted(forms, key=len) for sentence in sentences))


def _forms(book: Phrasebook, wording: str, cue: Cue, details: dict[str, Sequence[Any]]) -> list[Sentence]:
    """For each line, only the details that change it are varied."""

    def said(line: int, **values: Any) -> Sentence:
        return book.sentences(wording, replace(cue, **values))[line]

    cue, forms = replace(cue, **{field: each[0] for field, each in details.items()}), []
    for line in range(len(book.sentences(wording, cue))):
        probes = {field: {said(line, **{field: v}) for v in (*each[:3], each[-1])} for field, each in details.items()}
        used = [field for field, sentences in probes.items() if len(sentences) > 1]
        choices = product(*(details[field] for field in used))
        forms += [said(line, **dict(zip(used, values, strict=True))) for values in choices]
    return list(dict.fromkeys(forms))
