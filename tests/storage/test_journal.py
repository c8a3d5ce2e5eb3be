import json
import os
import random
import resource
import signal
import time

import pytest

from companion.app.game import Game
from companion.audio.silent_speaker import SilentSpeaker
from companion.errors import UserError
from companion.lab.evidence.children import Children
from companion.rules.facts import TowerSeen, Undone
from companion.rules.history import History
from companion.rules.state import Setup
from companion.storage.journal import FORMAT, Journal, read_journal
from companion.storage.party import Party
from tests.rules.playing import ALL_SHEETS, huts, roll

PARTY = Party(Setup(2, box=huts(4)), ("<b>Zoë</b>", 'Jo "\\n"'), "en")
FACTS = (ALL_SHEETS, roll("red blue white"), TowerSeen(1), Undone())


@pytest.fixture
def journal(tmp_path):
    problems = []
    journal = Journal(tmp_path / "journal.jsonl", lambda words: problems.append(str(words)))
    journal.problems = problems
    journal.begin(PARTY)
    for fact in FACTS:
        journal.append(fact)
    return journal


def test_a_journal_reads_back_whole(journal):
    saved = read_journal(journal.path)
    assert (saved.party, saved.facts, saved.unfinished) == (PARTY, FACTS, True)


def test_the_first_format_keeps_opening(tmp_path):
    (path := tmp_path / "journal.jsonl").write_text(
        '{"format":1,"players":3,"game":2,"side":"free","kobold":null,"house_rules":true,"names":["Mia"],'
        '"language":"de","box":{"format":1,"cards":[]}}\n{"fact":"Rolled","dice":["2"],"amends":false}\n'
        '{"fact":"TowerSeen","height":2}\n{"fact":"HouseSeen","plot":1,"stones":[{"colour":"red","piece":'
        '{"shape":"cube","x":0,"y":0,"w":1,"h":1},"aside":false,"clear":true,"colour_clear":true}],"fresh":false}\n'
    )
    saved = read_journal(path)
    state = History.of(saved.party.setup, saved.facts).state
    assert (state.tower, state.next_player, state.built) == (2, 1, {("red", "cube"): 1})


def test_a_file_torn_at_any_byte_resumes_and_goes_on(journal):
    whole = journal.path.read_bytes()
    for length in range(whole.index(b"\n") + 1, len(whole), 3):
        journal.path.write_bytes(whole[:length] + b"\0" * (length % 2 * 40))
        saved = read_journal(journal.path)
        assert saved.facts == FACTS[: whole[:length].count(b"\n") - 1]
        journal.resume(saved)
        journal.append(TowerSeen(5))
        assert read_journal(journal.path).facts == (*saved.facts, TowerSeen(5))
    assert journal.problems == []


def test_damage_in_the_middle_is_told_and_the_file_kept(journal):
    damaged = journal.path.read_bytes().replace(b"Rolled", b"R?lled")
    journal.path.write_bytes(damaged)
    journal.resume(saved := read_journal(journal.path))
    assert saved.facts == FACTS[:1] and "damaged" in journal.problems[0]
    assert journal.path.with_suffix(".damaged").read_bytes() == damaged


@pytest.mark.parametrize(
    ("heading", "cause"),
    [(f'{{"format": {FORMAT + 1}}}', "newer"), ("hello", "not a game's journal"), ("[]", "not a game's")],
)
def test_a_foreign_file_is_refused(tmp_path, heading, cause):
    (tmp_path / "j").write_text(heading + "\n")
    with pytest.raises(UserError, match=cause):
        read_journal(tmp_path / "j")


def test_a_full_disk_is_told_once_and_loses_nothing_once_there_is_room(journal):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (journal.path.stat().st_size + 10, limits[1]))
    try:
        journal.append(TowerSeen(2))
        journal.append(TowerSeen(3))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert len(journal.problems) == 1 and "free some space" in journal.problems[0]
    assert read_journal(journal.path).facts == FACTS
    journal.append(TowerSeen(4))
    assert read_journal(journal.path).facts == (*FACTS, TowerSeen(2), TowerSeen(3), TowerSeen(4))


def test_a_new_game_keeps_the_one_before(journal):
    journal.begin(PARTY)
    assert read_journal(journal.path).facts == ()
    assert read_journal(journal.path.with_suffix(".previous")).facts == FACTS


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.slow
def test_200_kills_lose_nothing_that_was_told(tmp_path):
    """Each child process plays a real game into a real journal, and is killed wherever it happens to be."""
    rng, path = random.Random(0), tmp_path / "journal.jsonl"
    for seed in range(200):
        reading, writing = os.pipe()
        if (child := os.fork()) == 0:
            try:
                journal = Journal(path, print)
                children = Children(
                    seed, journal, lambda line, pipe=writing: os.write(pipe, json.dumps(line).encode() + b"\n")
                )
                journal.begin(children.game.party)
                children.play()
            finally:
                os._exit(0)
        os.close(writing)
        with os.fdopen(reading, "rb") as pipe:
            heard = [pipe.readline() for _ in range(rng.randint(1, 60))]
            time.sleep(rng.random() / 200)
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
            told = [json.loads(line) for line in heard + pipe.readlines() if line]
        saved, replayed = read_journal(path), []
        again = Game(saved.party, SilentSpeaker(), replayed.append)
        for fact in saved.facts:
            again.apply(0, fact)
        told = [line | {"t": 0} for line in told if line["event"] not in ("say", "named", "notice")]
        assert replayed[: len(told)] == told
        assert Game(saved.party, SilentSpeaker(), print, past=saved.facts).state == again.state
