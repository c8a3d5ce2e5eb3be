"""Sentences are ready before they are needed, with whichever voice speaks."""

import shutil

import pytest

from companion.app.loop import GameLoop
from companion.app.loudspeaker import Loudspeaker
from companion.audio.engines import Engine, espeak_engine, pico_engine
from companion.audio.speech import Voice
from companion.audio.speech_cache import SpeechCache
from companion.audio.voices import choose_espeak
from companion.cli.main import main
from companion.narration.phrasebook import Cue, Phrasebook
from companion.paths import home
from companion.rules.facts import Named
from companion.rules.state import Setup
from companion.storage.moments import Moment
from companion.storage.party import Party
from companion.storage.settings import PHONE, Settings
from tests.web.serving import eventually

pytestmark = pytest.mark.skipif(not shutil.which("pico2wave"), reason="Pico is not installed")


def is_ready(engine, cue, names=()):
    """Asks the cache alone: this engine has the real one's sound, and cannot speak."""
    voice = Voice([Engine(engine.name, engine.key, ["/no/such/engine"], 1)], SpeechCache(home() / "speech"), "en")
    return all(voice.cached(sentence) is not None for sentence in Phrasebook("en", names).say(cue))


@pytest.fixture
def table():
    speaker = Loudspeaker(Settings(output=PHONE), lambda: None)
    speaker.language = "en"
    table = GameLoop(None, speaker, lambda line: None)
    table.begin(Party(Setup(2, side="free"), ("Mia", ""), "en"))
    yield table
    speaker.close()


def test_a_child_s_sentences_are_made_once_the_name_is_known(table):
    table.game.apply(1, Named(2, "Соломія"))
    table.feed(Moment(1, None, False, (0, 0)))
    eventually(lambda: is_ready(pico_engine("en"), Cue("roll", 2), ("Mia", "Соломія")))


def test_a_new_voice_makes_them_again_though_nobody_plays(table):
    table.speaker.tell(0, "de", ["Hallo."])
    choose_espeak("en")
    table.speaker.change_voice()
    eventually(lambda: is_ready(espeak_engine("en"), Cue("roll", 1), ("Mia",)))


@pytest.mark.slow
def test_voice_prepare_makes_those_of_all_six_dwarves():
    assert main(["voice", "prepare", "--language", "en"]) == 0
    assert all(is_ready(pico_engine("en"), Cue("roll", player)) for player in range(1, 7))


def test_voice_prepare_says_so_if_it_can_store_nothing(capsys):
    (home() / "speech").touch()
    assert main(["voice", "prepare"]) != 0
    assert "could not be stored" in capsys.readouterr().err
