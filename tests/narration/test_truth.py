"""First games on a bare table, with no names and the camera's measured misses, held against what really happened."""

from collections import Counter
from functools import cache

import pytest

from companion.guidance import LESSON, NORMAL, QUIET
from companion.words import LANGUAGES
from tests.narration.truth import first_game

QUICK, ALL = range(12), range(60)
MOST_WORDS_A_TURN = {LESSON: 22, NORMAL: 12, QUIET: 4}
KNOWN = {
    **dict.fromkeys((3, 46), "the child before is told to pass on dice that another has thrown"),
    **dict.fromkeys((18, 38, 42, 58), "a lawful or an imagined stone is called a slip"),
    **dict.fromkeys((28, 32), "a roll is taken for a second throw"),
    **dict.fromkeys((43, 55), "a house is taken for another child's"),
    34: "the last blue stone is overlooked, so the end comes early",
    45: "a second throw is taken for a roll",
}


@cache
def played(seed, guidance=LESSON):
    """Every other game is in English."""
    children = first_game(seed, LANGUAGES[seed % len(LANGUAGES)], guidance).play()
    return children.summary()


def case(seed):
    known = [pytest.mark.xfail(strict=True, reason=KNOWN[seed])] if seed in KNOWN else []
    return pytest.param(seed, marks=known + [pytest.mark.slow] * (seed not in QUICK))


@pytest.mark.parametrize("seed", [case(seed) for seed in ALL])
def test_every_sentence_is_true_and_every_child_is_spoken_to_by_name(seed):
    game = played(seed)
    assert game.counts["claims"] > 5
    assert (game.untrue, game.counts["named late"], game.counts["nameless corrections"]) == ([], 0, 0)


@pytest.mark.parametrize(("guidance", "most"), MOST_WORDS_A_TURN.items())
@pytest.mark.parametrize("seeds", [QUICK[::2], QUICK[1::2]], ids=LANGUAGES)
def test_the_voice_keeps_to_its_words_a_turn(guidance, most, seeds):
    total = sum((played(seed, guidance).counts for seed in seeds), Counter())
    assert 0 < total["words"] <= most * total["turns"]
