import pytest

from companion.app.game import Game
from companion.audio.silent_speaker import SilentSpeaker
from companion.rules.box import Stock
from companion.rules.facts import Answered, Paused, SheetsSeen, SupplySeen
from companion.rules.state import Setup
from companion.storage.party import Party
from tests.rules.playing import ALL_SHEETS, dealt, hut, huts, roll

STILL_PLAYING = "Are you still playing? Then just roll on."


class Listener:
    def __init__(self, facts=None, heard=None, **setup):
        self.lines, self.t = [], 0.0
        party = Party(Setup(**{"players": 2, "box": huts(12)} | setup), ("Mia", "Ben", "Ida"), "en")
        self.game = Game(party, SilentSpeaker(), self.lines.append, heard=heard)
        for fact in dealt(**setup).facts if facts is None else facts:
            self.game.apply(0, fact)

    def hears(self, seconds, *facts):
        self.lines.clear()
        for fact in facts:
            self.game.apply(self.t, fact)
        for _ in range(seconds * 10):
            self.game.speak(self.t)
            self.t += 0.1
        return [line["text"] for line in self.lines if line["event"] == "say" and line["text"]]


@pytest.mark.parametrize(
    ("setup", "words"),
    [
        (
            {},
            [
                "Spread",
                "blue ones apart",
                "face down",
                "Mix",
                "rests today",
                "two cards",
                "Pile up",
                "Mia, show me your two",
            ],
        ),
        (
            {"players": 3, "game": 2, "side": "free"},
            ["Spread", "Ida, you play the Kobold", "Ben, take the fox sheet", "Mia, you go first"],
        ),
    ],
)
def test_the_voice_leads_the_preparation(setup, words):
    heard = " ".join(Listener([ALL_SHEETS], **setup).hears(120))
    places = [heard.index(word) for word in words]
    assert places == sorted(places)


def test_a_roll_cuts_in_and_drops_what_was_waiting():
    listener = Listener([ALL_SHEETS], side="free")
    listener.hears(1)
    listener.hears(1, roll("red red yellow"))
    assert next(line for line in listener.lines if line["event"] == "say")["sound"] == "roll"
    assert not any("Spread" in text or "go first" in text for text in listener.hears(20))


def test_two_reminders_one_question_and_then_quiet():
    listener = Listener()
    *_, begins, first, second, question = listener.hears(900)
    assert "Mia, you go first" in begins and "Mia" in first and len(second) > len(first)
    assert question == STILL_PLAYING


def test_a_stuck_child_hears_of_a_stone_that_is_there():
    listener = Listener()
    listener.hears(12, SupplySeen((Stock("red", "triangle", 1), Stock("purple", "brick", 1))), roll("red red red"))
    assert listener.hears(15) == []
    hint = "Mia, take a red roof. It is for the hedgehog house."
    fuller = f"{hint} It can wait beside the house. Are you done? Then Ben may roll."
    assert listener.hears(300) == [hint, fuller, STILL_PLAYING]


def test_a_slip_is_said_twice_at_most():
    listener = Listener()
    listener.hears(10, roll("red red red"))
    heard = listener.hears(300, hut(1, "yellow"))
    assert sum("yellow brick" in text for text in heard) == 2
    assert "Ben may roll" in heard[-2]
    assert not any("yellow brick" in text for text in listener.hears(100, roll("red red red")))


def test_with_no_sheets_the_turn_moves_on_unseen():
    listener = Listener([SheetsSeen(())])
    heard = listener.hears(25, roll("red yellow purple"))
    assert heard[-1] == "Mia, take red, yellow and purple. Are you done? Then Ben may roll."


def test_no_luck_is_claimed_for_houses_that_cannot_be_seen():
    heard = " ".join(Listener([], players=3, game=2).hears(12, roll("kobold")))
    assert "You may knock one over" in heard and "lucky" not in heard


def test_a_child_who_ran_ahead_of_the_names_is_given_one_at_the_first_throw():
    lines = []
    game = Game(Party(Setup(2, side="free"), (), "en"), SilentSpeaker(), lines.append)
    for fact in (ALL_SHEETS, roll("red red red")):
        game.apply(0, fact)
    game.speak(0)
    assert lines[-2] == {"t": 0, "event": "named", "player": 1, "name": "Pebble"}
    assert lines[-1]["text"] == "Whoever just rolled is called Pebble."


def test_with_no_sheets_the_children_are_asked_whether_they_have_won():
    listener = Listener([], box=huts(12, stones=3))
    assert "Have you used every one?" in listener.hears(25, roll("red yellow purple"))[-1]
    assert "won together" in listener.hears(1, Answered(True))[0]


def test_a_rule_that_the_group_has_heard_is_not_told_again():
    heard = set()
    first, second = (" ".join(Listener(heard=heard).hears(15, roll("red red yellow"))) for _ in range(2))
    assert "gives one stone" in first and "gives one stone" not in second


@pytest.mark.parametrize(("others", "explained"), [(20, True), (2, False)], ids=["all in sight", "some out of sight"])
def test_a_lapsed_die_is_explained_after_what_the_others_give(others, explained):
    supply = SupplySeen((Stock("orange", "brick", others), Stock("purple", "brick", others)))
    heard = " ".join(Listener().hears(12, supply, roll("red orange purple")))
    assert ("take orange and purple. Red has run out." in heard) == ("Red" in heard) == explained


def test_help_works_in_a_pause():
    listener = Listener()
    listener.hears(12, SupplySeen((Stock("red", "brick", 3),)), roll("red red red"))
    listener.hears(10, Paused(True))
    listener.game.narrator.help(listener.t, listener.game.state)
    assert "Mia, take a red brick. It is for the hedgehog house." in listener.hears(3)[0]
