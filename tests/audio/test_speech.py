import contextlib
import os
import sys

import numpy as np
import pytest

from companion.audio.chimes import chime_sound
from companion.audio.engines import Engine, espeak_engine
from companion.audio.ports import CHIMES, KoboldSays
from companion.audio.sound import SAMPLE_RATE, duration, from_wav, silence
from companion.audio.speakable import speakable
from companion.audio.speech import Voice, open_voice
from companion.audio.speech_cache import SpeechCache
from companion.audio.syllables import syllables
from companion.errors import UserError

PROMPTS = {
    "de": ["Mia, du bist dran.", "Nimm ein rotes Dach für das Igel-Haus.", "Ich sehe den Würfel nicht gut."],
    "en": ["Mia, it is your turn.", "Take a red roof for the hedgehog house.", "I cannot see the dice very well."],
}
BROKEN_ENGINES = {
    "hangs": [sys.executable, "-c", "import signal; signal.pause()"],
    "crashes": [sys.executable, "-c", "print('noise'); raise RuntimeError"],
    "is missing": ["/no/such/engine"],
}


@pytest.mark.parametrize(
    ("language", "text", "count"),
    [
        ("de", "", 0),
        ("de", "Nimm ein rotes Dach für das Igel-Haus.", 10),
        ("de", "Wir bauen zwei neue Häuser auf die Wiese!", 12),
        ("de", "Zoë, quer über 3 Steine", 8),
        ("en", "Take a purple stone.", 5),
        ("en", "You rolled the dice, and needed two houses.", 10),
        ("en", "The lion's stones are lying there.", 8),
    ],
)
def test_syllables(language, text, count):
    assert syllables(text, language) == count


@pytest.mark.parametrize("chime", CHIMES)
def test_chimes_are_short_and_gentle_and_do_not_click(chime):
    sound = chime_sound(chime).astype(int)
    assert 0.2 < len(sound) / SAMPLE_RATE < 1
    assert 5000 < np.abs(sound).max() < 16000
    assert abs(sound[0]) + abs(sound[-1]) < 50


@pytest.mark.parametrize("language", PROMPTS)
def test_speech_is_slow_enough_for_small_children_and_quiet_on_the_terminal(language, built_in, capfd):
    with contextlib.closing(open_voice(language)) as voice:
        sound = from_wav(voice.wav(PROMPTS[language]))
        with_chime = from_wav(voice.wav(PROMPTS[language], "roll"))
    assert syllables(" ".join(PROMPTS[language]), language) / duration(sound) == pytest.approx(3.3, abs=0.45)
    assert np.array_equal(with_chime, np.concatenate([chime_sound("roll"), sound]))
    assert capfd.readouterr() == ("", "")


def test_the_kobold_speaks_higher_at_the_same_pace(built_in):
    def pitch_hz(sound):
        pieces = sound[: len(sound) // 1024 * 1024].reshape(-1, 1024).astype(float)
        loud = pieces[pieces.std(axis=1) > pieces.std()]
        likeness = np.fft.irfft(np.abs(np.fft.rfft(loud, 2048)) ** 2)
        return SAMPLE_RATE / np.median(50 + likeness[:, 50:350].argmax(axis=1))

    with contextlib.closing(open_voice("de")) as voice:
        guide, kobold = voice.sentence("Mein Turm wird hoch."), voice.sentence(KoboldSays("Mein Turm wird hoch."))
        assert voice.name == built_in
    assert pitch_hz(kobold) / pitch_hz(guide) > 1.15
    assert duration(kobold) == pytest.approx(duration(guide), rel=0.15)


def test_a_name_gives_pico_no_orders(pico, tmp_path):
    with contextlib.closing(open_voice("de")) as voice:
        assert duration(voice.sentence(f"<genfile file='{tmp_path}/x.wav'>Mia</genfile><ignore>, du bist dran.")) > 2
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "name", ["<b>Zoë</b>", "-w x", "[[a]]", "$(touch x)", "../x", "a\nb", "\x010A", "a\0b", "\udcff", "<!--"], ids=ascii
)
def test_a_name_is_only_text(name, built_in, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with contextlib.closing(open_voice("de")) as voice:
        named, bare = voice.sentence(f"{name}, du bist dran."), voice.sentence("du bist dran.")
    assert np.count_nonzero(named) > 0.9 * np.count_nonzero(bare) > 0
    assert not list(tmp_path.iterdir())


def test_prepared_sentences_need_no_engine_later_but_another_voice_does_not_share_them(espeak, tmp_path):
    engine = espeak_engine("de")
    with contextlib.closing(Voice([engine], SpeechCache(tmp_path))) as voice:
        voice.prepare(PROMPTS["de"])
        voice.wait_until_prepared()
    same, other = (Engine("x", key, BROKEN_ENGINES["is missing"], 1) for key in (engine.key, "other"))
    assert duration(Voice([same], SpeechCache(tmp_path)).prompt(PROMPTS["de"])) > 4
    with pytest.raises(UserError, match="espeak-ng"):
        Voice([other], SpeechCache(tmp_path)).prompt(PROMPTS["de"])


@pytest.mark.parametrize("fault", BROKEN_ENGINES)
def test_espeak_steps_in_for_an_engine_that(fault, espeak, tmp_path, capfd):
    engines = [Engine("piper", "piper", BROKEN_ENGINES[fault], timeout=0.2), espeak_engine("en")]
    with contextlib.closing(Voice(engines, SpeechCache(tmp_path))) as voice:
        assert duration(voice.sentence("It is your turn.")) > 1
        assert voice.name == "espeak"
    assert capfd.readouterr() == ("", "")


def test_speech_needs_no_cache(espeak, tmp_path):
    (tmp_path / "file").touch()
    with contextlib.closing(Voice([espeak_engine("en")], SpeechCache(tmp_path / "file"))) as voice:
        assert duration(voice.sentence("It is your turn.")) > 1


def test_the_cache_drops_what_was_used_longest_ago(tmp_path):
    cache = SpeechCache(tmp_path, limit=160_000)
    for sentence in "abc":
        cache.put("voice", sentence, silence(1))
    for path in tmp_path.iterdir():
        os.utime(path, (1, 1))
    cache.get("voice", "a")
    cache.put("voice", "d", silence(1))
    assert sum(path.stat().st_size for path in tmp_path.iterdir()) <= 160_000
    assert cache.get("voice", "a") is not None and cache.get("voice", "d") is not None


@pytest.mark.parametrize("size", [0, 20, 1001, 2000])
def test_a_damaged_cache_file_is_a_miss(size, tmp_path):
    cache = SpeechCache(tmp_path)
    cache.put("voice", "a", silence(1))
    os.truncate(next(tmp_path.iterdir()), size)
    assert cache.get("voice", "a") is None


def test_the_cache_stays_within_its_limit_and_keeps_what_was_said_last(tmp_path):
    cache, sound = SpeechCache(tmp_path, limit=100_000), np.zeros(4000, np.int16)
    for number in range(60):
        cache.put("voice", f"sentence {number}", sound)
        assert sum(path.stat().st_size for path in tmp_path.iterdir()) <= 100_000
    assert cache.get("voice", "sentence 59") is not None and cache.get("voice", "sentence 0") is None


@pytest.mark.parametrize(
    ("typed", "german", "english"),
    [
        ("Соломія", "Solomija", "Solomiya"),
        ("Саша", "Sascha", "Sasha"),
        ("Nguyễn", "Nujen", "Nooyen"),
        ("محمد", "Mahamad", "Mahamad"),
        ("مُحَمَّد", "Muhamad", "Muhamad"),
        ("يوسف", "Jusaf", "Yusaf"),
        ("שרה", "Scharah", "Sharah"),
        ("आरव", "Araw", "Arav"),
        ("さくら", "Sakura", "Sakura"),
        ("Michał", "Michal", "Mikhal"),
        ("Miloš", "Milosch", "Milosh"),
        ("Zoe\u0308 und Jörg", "Zoë und Jörg", "Zoë und Jörg"),
        ("𝓜𝓲𝓪", "Mia", "Mia"),
        ("Mia 🦄, los!", "Mia, los!", "Mia, los!"),
        ("Mia 🦄s Haus", "Mias Haus", "Mias Haus"),
        ("Ida❤️Lena 👨‍👩‍👧👍🏽🇺🇦", "Ida Lena", "Ida Lena"),
        ("🦄, los!", "los!", "los!"),
        ("🦄", "", ""),
    ],
)
def test_a_name_is_given_to_the_engines_in_letters_that_they_read(typed, german, english):
    assert (speakable(typed, "de"), speakable(typed, "en")) == (german, english)


@pytest.mark.parametrize("language", PROMPTS)
def test_a_name_in_any_script_takes_as_long_as_a_name(language, built_in):
    with contextlib.closing(open_voice(language)) as voice:
        longest = duration(voice.sentence("Maximiliane"))
        for name in ("Соломія", "Nguyễn", "محمد", "Mia 🦄", "李明"):
            assert longest / 2 < duration(voice.sentence(name)) < longest, name
