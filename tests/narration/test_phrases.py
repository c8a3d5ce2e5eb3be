"""Holds every phrase, in every form that it can take, to the rules of speaking to a four-year-old."""

import re

import pytest

from companion.audio.ports import text_of
from companion.narration.phrasebook import Cue, Phrasebook
from companion.rules.box import BUILDING_COLOURS, SHAPES
from companion.words import LANGUAGES

HARSH = r"\b(falsch|fehler|verloren|dumm|schlecht|böse|wrong|mistake|lost|stupid|bad|evil)"
OFTEN = ("roll", "house_done", "blue", "symbol", "toppled")


def cues(name):
    """Each child, animal, number, colour and shape comes up at least once."""
    for index in range(12):
        stone = BUILDING_COLOURS[index % 4], SHAPES[index % 6]
        yield Cue(
            name,
            player=0 if name.endswith("-nameless") else index % 6 + 1,
            plots=(index + 1, 12 - index),
            count=index + 1,
            dice=tuple(BUILDING_COLOURS[(index + die * (index % 3)) % 4] for die in range(3)),
            colour=stone[0],
            shape=stone[1],
            other=stone,
            owner=index % 7,
            mark=stone if index % 2 else None,
        )


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_sentence_is_short_whole_and_kind(language):
    book = Phrasebook(language)
    prompts = {book.sentences(key, cue) for name, keys in book.prompts.items() for key in keys for cue in cues(name)}
    sentences = {str(sentence) for prompt in prompts for sentence in prompt}
    assert len(sentences) > 500
    assert [s for s in sentences if len(s.split()) > 8] == []
    assert [s for s in sentences if not re.fullmatch(r"[A-ZÄÖÜ][^{}\d_]*[.!?]", s)] == []
    assert [s for s in sentences if re.search(HARSH, s.lower())] == []
    assert max(map(len, prompts)) <= 3
    assert all(len(book.prompts[name]) > 1 for name in OFTEN)


@pytest.mark.parametrize(
    ("language", "cue", "text"),
    [
        ("de", Cue("hint", plots=(1,), colour="red", shape="triangle"), "Nimm ein rotes Dach."),
        ("de", Cue("hint_give", colour="yellow", shape="cube", owner=1), "Schenk Mia einen gelben Klotz."),
        ("de", Cue("goes_on", shape="cylinder", other=("red", "cube")), "Sie kommt auf den roten Klotz."),
        ("de", Cue("take_colours", dice=("orange", "purple")), "Nimm Orange und Lila."),
        (
            "de",
            Cue("slip", player=1, colour="red", shape="cylinder"),
            "Mia, leg die rote Säule zurück.",
        ),
        (
            "de",
            Cue("take_two_colours", dice=("yellow", "red", "red")),
            "Nimm zwei rote Steine. Und einen gelben Stein.",
        ),
        ("en", Cue("hint", plots=(3,), colour="orange", shape="arch"), "Take an orange bridge."),
        ("en", Cue("tower_take", count=1), "Put one blue stone on the tower."),
    ],
)
def test_grammar(language, cue, text):
    assert text_of(Phrasebook(language, ["Mia"]).say(cue)) == text


def test_wordings_take_turns():
    book = Phrasebook("en")
    assert len({book.say(Cue("house_done")) for _ in range(3)}) == 3


def test_a_name_stays_text():
    assert Phrasebook("en", ["{house}. <b>Zoë</b>"]).say(Cue("left", player=1)) == (
        "See you later, {house}. <b>Zoë</b>!",
    )
