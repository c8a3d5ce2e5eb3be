"""Holds every phrase, in every form that it can take, to the rules of speaking to a four-year-old."""

import re
from string import Formatter

import pytest

from companion.narration.phrasebook import LANGUAGES, Cue, Phrasebook

HARSH = r"\b(falsch|fehler|verloren|dumm|schlecht|böse|wrong|mistake|lost|stupid|bad|evil)"
OFTEN = ("roll", "take", "built", "house_done", "tower_grew", "symbol", "no_symbol", "show_blue")


def slots(wordings):
    return {slot for wording in wordings for _, slot, _, _ in Formatter().parse(wording) if slot}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_sentence_is_short_whole_and_kind(language):
    book = Phrasebook(language)
    sentences = {sentence for name in book.prompts for sentence in book.every_sentence(name, 6)}
    assert len(sentences) > 1000
    assert [s for s in sentences if len(s.split()) > 8] == []
    assert [s for s in sentences if not re.fullmatch(r"[A-ZÄÖÜ][^{}\d_]*[.!?]", s)] == []
    assert [s for s in sentences if re.search(HARSH, s.lower())] == []
    assert max(len(re.findall(r"[.!?]", w)) for wordings in book.prompts.values() for w in wordings) <= 3
    assert all(len(book.prompts[name]) > 1 for name in OFTEN)


def test_both_languages_have_the_same_prompts():
    german, english = Phrasebook("de").prompts, Phrasebook("en").prompts
    assert {name: slots(w) for name, w in german.items()} == {name: slots(w) for name, w in english.items()}


@pytest.mark.parametrize(
    ("language", "cue", "text"),
    [
        ("de", Cue("hint", plots=(1,), colour="red", shape="triangle"), "Nimm ein rotes Dach für das Igel-Haus."),
        ("de", Cue("hint", plots=(4,), colour="yellow", shape="cube"), "Nimm einen gelben Klotz für das Eulen-Haus."),
        (
            "de",
            Cue("slip_again", plots=(2,), colour="red", shape="cylinder"),
            "Nimm die rote Säule vom Hasen-Haus herunter.",
        ),
        ("de", Cue("rolled", dice=("white", "red", "red")), "Zweimal Rot und Weiß!"),
        ("en", Cue("hint", plots=(3,), colour="orange", shape="arch"), "Take an orange bridge for the fox house."),
        ("en", Cue("rolled", dice=("blue", "yellow", "red")), "Red, yellow and blue!"),
    ],
)
def test_grammar(language, cue, text):
    assert " ".join(Phrasebook(language).say(cue)) == text


def test_a_rule_is_explained_once_and_then_said_briefly():
    book = Phrasebook("en")
    first, second, third = (book.say(Cue("house_done")) for _ in range(3))
    assert len(first) == 2 and len(second) == 1 and second != third


def test_a_name_stays_text():
    assert Phrasebook("en", ["{house}. <b>Zoë</b>"]).say(Cue("left")) == ("See you later, {house}. <b>Zoë</b>!",)
