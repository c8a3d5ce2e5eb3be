"""Sentences to sound, from the cache or from the best engine that works."""

import contextlib
import threading
import time
from collections.abc import Iterable, Sequence
from pathlib import Path

from companion.audio.chimes import chime_sound
from companion.audio.engines import (
    Engine,
    SpeechFailed,
    SpeechInterrupted,
    espeak_engine,
    pico_engine,
    piper_engine,
    piper_is_installed,
)
from companion.audio.ports import Chime, KoboldSays, Sentence
from companion.audio.sound import SAMPLE_RATE, Sound, joined, resampled, silence, to_wav
from companion.audio.speakable import speakable
from companion.audio.speech_cache import SpeechCache
from companion.audio.voices import chosen_voice, wants_espeak
from companion.errors import UserError, checked_language
from companion.paths import home
from companion.words import DEFAULT_LANGUAGE, Language, Message

_PAUSE_AFTER_SENTENCE = 0.3
"""In seconds: time for a child to take a sentence in."""
_KOBOLD_RISE = 1.25
"""The Kobold's words are spoken this much slower and played this much faster: a small throat, at the same pace."""
# Seconds for which an engine that failed is left alone. They double with each failure in a row.
_FIRST_REST, _LONGEST_REST = 10.0, 600.0


class Voice:
    """May be used from several threads. `engines` are in order of preference."""

    def __init__(self, engines: Sequence[Engine], cache: SpeechCache, language: Language = DEFAULT_LANGUAGE) -> None:
        self.language = language
        self._engines, self._cache = engines, cache
        self._rest = dict.fromkeys(engines, 0.0)
        self._resting_until = dict.fromkeys(engines, 0.0)
        self._lock = threading.Lock()
        self._wanted: Iterable[Sentence] | None = None
        self._preparer: threading.Thread | None = None

    @property
    def name(self) -> str:
        """The name of the engine that speaks at present."""
        return (self._working_engines() or self._engines)[0].name

    def wav(self, sentences: Sequence[Sentence], chime: Chime | None = None) -> bytes:
        return to_wav(self.prompt(sentences, chime))

    def prompt(self, sentences: Sequence[Sentence], chime: Chime | None = None) -> Sound:
        return joined([chime_sound(chime) if chime else silence(0), *map(self.sentence, sentences)])

    def sentence(self, text: Sentence) -> Sound:
        """With the pause that follows it. Blocks, and raises UserError when no engine works."""
        cached = self.cached(text)
        if cached is not None:
            return cached
        for engine in self._working_engines():
            try:
                return _with_pause(self._make(engine, text, urgent=True))
            except SpeechInterrupted:
                return silence(0)
            except SpeechFailed:
                continue
        raise UserError(Message("error-no-speech"))

    def cached(self, text: Sentence) -> Sound | None:
        """What `sentence` gives, if no engine is needed for it."""
        sentence = speakable(str(text), self.language)
        if not sentence:
            return silence(0)
        working = self._working_engines()
        for engine in self._engines:
            sound = self._cache.get(_sound_key(engine, text), sentence)
            if sound is not None:
                return _with_pause(sound)
            if engine in working:
                break  # A lesser engine's sound is no reason to pass over a better one.
        return None

    def prepare(self, sentences: Iterable[Sentence]) -> None:
        """Fills the cache in the background. What is left of an earlier call's sentences is given up."""
        with self._lock:
            self._wanted = sentences
            if self._preparer is None:
                self._preparer = threading.Thread(target=self._prepare_wanted, name="speech preparer", daemon=True)
                self._preparer.start()

    def wait_until_prepared(self, timeout: float | None = None) -> None:
        if preparer := self._preparer:
            preparer.join(timeout)

    def close(self) -> None:
        """Ends the child processes. They start again if the voice is used again."""
        with self._lock:
            self._wanted = ()
        for engine in self._engines:
            engine.stop()

    def _prepare_wanted(self) -> None:
        while True:
            with self._lock:
                sentences, self._wanted = self._wanted, None
                if sentences is None:
                    self._preparer = None
                    return
            self._prepare_all(sentences)

    def _prepare_all(self, sentences: Iterable[Sentence]) -> None:
        room, done = self._cache.room_to_prepare, set[Sentence]()
        for text in sentences:
            working = self._working_engines()
            if self._wanted is not None or not working or room <= 0:
                return
            if text not in done and (sentence := speakable(str(text), self.language)):
                done.add(text)
                with contextlib.suppress(SpeechFailed):
                    stored = self._cache.size(_sound_key(working[0], text), sentence)
                    room -= stored or self._make(working[0], text, urgent=False).nbytes

    def _working_engines(self) -> list[Engine]:
        return [engine for engine in self._engines if time.monotonic() >= self._resting_until[engine]]

    def _make(self, engine: Engine, text: Sentence, urgent: bool) -> Sound:
        sentence, rise = speakable(str(text), self.language), _KOBOLD_RISE if isinstance(text, KoboldSays) else 1.0
        try:
            sound = resampled(engine.synthesise(sentence, urgent, slowness=rise), SAMPLE_RATE * rise)
        except SpeechInterrupted:
            raise
        except SpeechFailed:
            self._rest[engine] = min(max(2 * self._rest[engine], _FIRST_REST), _LONGEST_REST)
            self._resting_until[engine] = time.monotonic() + self._rest[engine]
            raise
        self._rest[engine] = 0.0
        self._cache.put(_sound_key(engine, text), sentence, sound)
        return sound


def open_voice(language: Language, piper_model: Path | None = None) -> Voice:
    """Starts nothing yet."""
    return Voice(engines_for(language, piper_model), SpeechCache(home() / "speech"), language)


def engines_for(language: Language, piper_model: Path | None = None) -> list[Engine]:
    """The best first: Piper with `piper_model` or the chosen voice, Pico unless espeak was chosen, and espeak."""
    checked_language(language)
    model = piper_model or (chosen_voice(language) if piper_is_installed() else None)
    pico = None if wants_espeak(language) else pico_engine(language)
    return [engine for engine in (piper_engine(model) if model else None, pico, espeak_engine(language)) if engine]


def _sound_key(engine: Engine, sentence: Sentence) -> str:
    return f"{engine.key} kobold {_KOBOLD_RISE}" if isinstance(sentence, KoboldSays) else engine.key


def _with_pause(sound: Sound) -> Sound:
    return joined([sound, silence(_PAUSE_AFTER_SENTENCE)])
