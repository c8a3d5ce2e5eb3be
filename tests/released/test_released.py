"""What the releases stored must keep opening, and mean what it meant. Never write these files again.

stored/ is a family's folder and a recording. games/ holds journals with undos, corrections and missed cards, and
beside each the outcome that the released rules gave. Those that name no release are 444f9bd's.
"""

import gzip
import json
import shutil
from pathlib import Path
from typing import get_args

import pytest

from companion.rules.facts import Fact, Rolled
from companion.storage.boxfile import load_box
from companion.storage.codec import STORED_FACTS
from companion.storage.journal import FORMAT, Journal, read_journal
from companion.storage.pairing import Pairing
from companion.storage.recording import Recording
from companion.storage.settings import load_settings
from tests.released.outcome import outcome

HERE = Path(__file__).parent
GAMES = sorted(path.name.split(".")[0] for path in (HERE / "games").glob("*.jsonl.gz"))
TOLD = ("CardGiven", "RollMade", "BlueTurned", "TowerGrew", "Slipped", "HouseCompleted", "HouseToppled", "GameOver")
RELEASED_FACTS = """SheetsSeen CardShown CardLearned Rolled BlueShown TowerSeen HouseSeen SupplySeen Answered
TowerCorrected HouseCorrected TurnCorrected Seated Paused Undone"""


@pytest.fixture
def stored_home(tmp_path, monkeypatch):
    home = shutil.copytree(HERE / "stored" / "home", tmp_path / "released")
    monkeypatch.setenv("ZWERGENSTADT_HOME", str(home))
    return home


def as_played(outcome):
    """All that a family can tell of a game. A plot with neither card nor stone is only set aside."""
    state, turn = outcome["state"], outcome["state"]["turn"]
    houses = [house for house in state["houses"] if house["card"] or house["stones"]]
    told = [event[-2:] for event in outcome["events"] if event[-2] in TOLD and not event[-1].get("amended")]
    return {
        "setup": [state["setup"][key] for key in ("players", "game", "side")],
        "turn": [turn[key] for key in ("number", "player", "dice", "unused", "blue")],
        "owed": [(debt["plots"], debt["certain"]) for debt in state["debts"]],
        "houses": [[house[key] for key in ("plot", "owner", "finished", "slips")] for house in houses],
        "cards": [house["card"] and house["card"]["id"] for house in houses],
        "stones": [[(stone["colour"], stone["piece"]) for stone in house["stones"]] for house in houses],
        "told": told,
    } | {key: state[key] for key in ("next_player", "tower", "blue_rolled", "due_cards", "absent", "paused", "winner")}


def assert_means_the_same(journal, name):
    then = json.loads(gzip.decompress((HERE / "games" / f"{name}.outcome.json.gz").read_bytes()))
    assert as_played(outcome(read_journal(journal))) == as_played(then)


@pytest.mark.parametrize("name", GAMES)
def test_a_whole_journal_means_what_it_meant(tmp_path, name):
    (tmp_path / "journal").write_bytes(gzip.decompress((HERE / "games" / f"{name}.jsonl.gz").read_bytes()))
    assert_means_the_same(tmp_path / "journal", name)


def test_the_half_played_journal_means_what_it_meant(stored_home):
    assert_means_the_same(stored_home / "journal.jsonl", "half-played")


def test_it_is_resumed_and_takes_the_new_format_with_its_first_new_fact(stored_home):
    path, fact = stored_home / "journal.jsonl", Rolled(("red", "red", "red"), thrower=2)
    before, saved, journal = path.read_bytes(), read_journal(path), Journal(path, pytest.fail)
    journal.resume(saved)
    assert saved.unfinished and path.read_bytes() == before
    journal.append(fact)
    assert (read_journal(path).party, read_journal(path).facts) == (saved.party, (*saved.facts, fact))
    assert json.loads(path.read_bytes().splitlines()[0])["format"] == FORMAT


def test_every_fact_has_one_stored_name_and_the_released_names_stay():
    assert set(STORED_FACTS.values()) == set(get_args(Fact)) and len(STORED_FACTS) == len(get_args(Fact))
    assert set(RELEASED_FACTS.split()) <= set(STORED_FACTS)


def test_the_box(stored_home):
    box = load_box(stored_home / "box.json")
    assert (box.stones, box.blue_stones, box.colour_dice) == (12, 11, 3)
    assert {card.id: [piece.shape for piece in card.stones] for card in box.cards} == {
        "hut": ["brick", "triangle"],
        "chimney": ["brick", "cylinder"],
        "gate": ["cube", "cylinder", "triangle"],
        "mushroom": ["cube", "half_round"],
    }


def test_the_settings(stored_home):
    settings = load_settings()
    assert (settings.output, settings.volume, settings.mains_hz, settings.sign_cards) == ("phone", 0.35, 60, False)
    assert (settings.last_choice.names, settings.last_choice.language) == (("Jürgen", "Zoë"), "en")


def test_the_pairing(stored_home):
    pairing = Pairing()
    assert pairing.is_code("936782")
    assert [phone.name for phone in pairing.record.phones] == ["Omas Händy"]


def test_the_recording():
    recording = Recording(HERE / "stored" / "opening.zwergen")
    times = [frame.t for frame in recording.frames() if frame.picture.any()]
    recording.close()
    assert recording.party.setup.players == 2 and len(times) > 10 and times == sorted(times)
    assert [line["card"] for line in recording.events if line["event"] == "card"] == [
        "hut",
        "gate",
        "chimney",
        "mushroom",
    ]
