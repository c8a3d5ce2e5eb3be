"""Writes the sound track of a recording."""

import contextlib
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from companion.audio.ports import Chime, Sentence
from companion.audio.silent_speaker import prompt_seconds
from companion.audio.sound import SAMPLE_RATE, duration, silence, wav_writer
from companion.audio.speech import Voice
from companion.errors import UserError, cause_of
from companion.words import Message


class WavSpeaker:
    """`say` blocks while it synthesises. If speech or the disk failed, the replay goes on and `close` raises."""

    def __init__(self, path: Path, voice: Voice) -> None:
        self._path, self._voice = path, voice
        self._problem: UserError | None = None
        self._unwritten = silence(0)  # The last prompt waits, as the next one may cut it short.
        self._written = 0
        self._busy_until = self._latest = 0.0
        self._closed = False
        with self._noting_problems():
            self._file = path.open("wb")
        if self._problem:
            raise self._problem
        self._writer = wav_writer(self._file)

    def say(self, t: float, sentences: Sequence[Sentence], chime: Chime | None = None) -> None:
        self._busy_until = t + prompt_seconds(sentences, chime, self._voice.language)
        with self._noting_problems():
            self._write_until(t)
            self._unwritten = self._voice.prompt(sentences, chime)
            self._busy_until = t + duration(self._unwritten)

    def busy(self, t: float) -> bool:
        self._latest = max(self._latest, t)
        return t < self._busy_until

    def prepare(self, sentences: Iterable[Sentence]) -> None:
        """Nobody waits for this speaker, so only what is really said is synthesised."""

    def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        self._voice.close()
        with self._noting_problems(), self._file, self._writer:
            self._write_until(max(self._latest, self._busy_until))
        if self._problem:
            raise self._problem

    def _write_until(self, t: float) -> None:
        end = max(self._written, round(t * SAMPLE_RATE))
        sound, self._unwritten = self._unwritten, silence(0)
        while self._written < end:
            piece = (sound if len(sound) else silence(10))[: end - self._written]
            self._writer.writeframes(piece.tobytes())
            self._written += len(piece)
            sound = silence(0)

    @contextlib.contextmanager
    def _noting_problems(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            failure = UserError(Message("error-write", path=self._path, cause=cause_of(error)))
            self._problem = self._problem or failure
        except UserError as error:
            self._problem = self._problem or error
