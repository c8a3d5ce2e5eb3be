"""Speaks at the table, on threads of its own."""

import contextlib
import threading
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from companion.audio.chimes import chime_sound
from companion.audio.player import OutputStuck, Player, system_player
from companion.audio.ports import Chime, Sentence
from companion.audio.silent_speaker import prompt_seconds
from companion.audio.sound import Sound, joined
from companion.audio.speech import Voice
from companion.errors import UserError
from companion.words import Message, Words

_SECONDS_BETWEEN_RETRIES = 15.0
"""A stuck sound output is left alone for this long, so that not every prompt waits for it."""
_SLOWEST_FACTOR = 2
"""A prompt's length is only estimated, so it may take this many times as long."""
_LONGEST_DELAY = 5.0
"""In seconds: the game waits this much longer still for a slow or hung engine."""
_LAST_WORDS_S = 30.0
"""Enough for the longest prompt; a hung one must not keep the program from ending."""

_Part = Literal["output", "voice"]


@dataclass(eq=False)
class _Prompt:
    t: float
    seconds: float
    sentences: Sequence[Sentence]
    chime: Chime | None
    ready: list[Sound] = field(default_factory=list)
    all_made: bool = False
    over: bool = False
    failed: bool = False


class LiveSpeaker:
    """`volume` is 0 to 1, and may be changed later.

    On another thread, `notify` hears of a problem once for as long as it lasts, and `mended` when none is left.
    """

    def __init__(
        self,
        voice: Voice,
        device: str | None,
        volume: float,
        notify: Callable[[Words], None],
        player: Player | None = None,
        mended: Callable[[], None] = lambda: None,
    ) -> None:
        if not 0 <= volume <= 1:
            raise UserError(Message("error-volume", volume=volume))
        self.volume = volume
        self._voice, self._notify, self._mended = voice, notify, mended
        self._player = player or system_player(device)
        self._changed = threading.Condition()
        self._prompt = _Prompt(0.0, 0.0, (), None, over=True)
        self._stuck_at: float | None = None
        self._problems: dict[_Part, Words] = {}
        self._closed = False
        threading.Thread(target=self._play_prompts, name="speaker", daemon=True).start()

    def say(self, t: float, sentences: Sequence[Sentence], chime: Chime | None = None) -> None:
        prompt = _Prompt(t, prompt_seconds(sentences, chime, self._voice.language), tuple(sentences), chime)
        with self._changed:
            if self._stuck_at is not None and 0 <= t - self._stuck_at < _SECONDS_BETWEEN_RETRIES:
                prompt.over = prompt.failed = True
            self._cut_short()
            self._prompt = prompt

    def busy(self, t: float) -> bool:
        with self._changed:
            prompt = self._prompt
            if prompt.failed or "output" in self._problems:
                return t < prompt.t + prompt.seconds
            return not prompt.over and t < prompt.t + _SLOWEST_FACTOR * prompt.seconds + _LONGEST_DELAY

    def prepare(self, sentences: Iterable[Sentence]) -> None:
        if "output" not in self._problems:
            self._voice.prepare(sentences)

    def finish(self, timeout: float = _LAST_WORDS_S) -> None:
        """Waits until the present prompt has been said, or has failed. For a game's last words, before `close`."""
        with self._changed:
            self._changed.wait_for(lambda: self._prompt.over, timeout)

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._cut_short()
        self._voice.close()

    def _cut_short(self) -> None:
        self._prompt.over = True
        self._player.stop()
        self._changed.notify_all()

    def _play_prompts(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._closed or not self._prompt.over)
                if self._closed:
                    return
                prompt = self._prompt
            try:
                self._play(prompt)
            except UserError as problem:
                self._stuck_at = prompt.t if isinstance(problem, OutputStuck) else None
                self._fail(prompt, "output", problem)
            with self._changed:
                prompt.over = True
                self._changed.notify_all()

    def _play(self, prompt: _Prompt) -> None:
        self._gather(prompt)
        while True:
            with self._changed:
                self._changed.wait_for(lambda: prompt.ready or prompt.all_made or prompt.over)
                if prompt.over or not prompt.ready:
                    return
                # All that is ready goes out in one piece, as opening a device takes time and may click.
                sound, prompt.ready = joined(prompt.ready), []
            if len(sound):
                self._player.play((sound * self.volume).astype(np.int16), outdated=lambda: prompt.over)
                if not prompt.over:
                    self._stuck_at = None
                    self._note_working("output")

    def _gather(self, prompt: _Prompt) -> None:
        """Makes the chime and the cached opening sentences ready at once, and starts work on the rest."""
        if prompt.chime:
            prompt.ready.append(chime_sound(prompt.chime))
        for place, sentence in enumerate(prompt.sentences):
            sound = self._voice.cached(sentence)
            if sound is None:
                rest = prompt.sentences[place:]
                threading.Thread(target=self._synthesise, args=(prompt, rest), name="speech", daemon=True).start()
                return
            prompt.ready.append(sound)
        prompt.all_made = True

    def _synthesise(self, prompt: _Prompt, sentences: Sequence[Sentence]) -> None:
        try:
            for sentence in sentences:
                if prompt.over:
                    break
                sound = self._voice.sentence(sentence)
                self._note_working("voice")
                with self._changed:
                    prompt.ready.append(sound)
                    self._changed.notify_all()
        except UserError as problem:
            self._fail(prompt, "voice", problem)
        finally:
            with self._changed:
                prompt.all_made = True
                self._changed.notify_all()

    def _fail(self, prompt: _Prompt, part: _Part, problem: UserError) -> None:
        with self._changed:
            prompt.failed = True
            known, self._problems[part] = self._problems.get(part), problem.words
        if known != problem.words:
            self._tell(problem.words)

    def _note_working(self, part: _Part) -> None:
        with self._changed:
            had_failed, other = self._problems.pop(part, None), next(iter(self._problems.values()), None)
        if had_failed:
            self._tell(other)

    def _tell(self, problem: Words | None) -> None:
        if self._closed:  # Its successor's state must not be overwritten.
            return
        with contextlib.suppress(OSError):  # A closed terminal must not end the speaker's thread.
            if problem:
                self._notify(problem)
            else:
                self._mended()
