"""A Speaker whose language, voice and output can change while the game goes on. A phone is one of the outputs."""

import secrets
import threading
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from companion.audio.live_speaker import LiveSpeaker
from companion.audio.player import Player, sound_outputs
from companion.audio.ports import Chime, Sentence, Speaker
from companion.audio.sound import Sound, duration, to_wav
from companion.audio.speech import open_voice
from companion.storage.settings import PHONE, Settings
from companion.words import DEFAULT_LANGUAGE, Language, Words

NETWORK_DELAY_S = 0.25
ANNOUNCEMENT_VOLUME = 0.5
"""At the least. The volume can be turned up only on the page, and the announcements are the way to it."""


@dataclass(frozen=True)
class Clip:
    id: str
    wav: bytes


class PhonePlayer(Player):
    """Offers each sound to the pages for as long as it lasts. It never waits for a phone."""

    def __init__(self, changed: Callable[[], None]) -> None:
        super().__init__(())
        self.clip: Clip | None = None
        self._changed, self._stopped = changed, threading.Condition()

    def play(self, sound: Sound, outdated: Callable[[], bool] = lambda: False) -> None:
        self.clip = clip = Clip(secrets.token_hex(6), to_wav(sound))
        self._changed()
        with self._stopped:
            self._stopped.wait_for(outdated, duration(sound) + NETWORK_DELAY_S)
        if self.clip is clip:
            self.clip = None
            self._changed()

    def stop(self) -> None:
        with self._stopped:
            self._stopped.notify_all()


class Loudspeaker:
    """For the game thread only, but for `phone.clip` and `problem`. `stand_in` replaces every output but the phone."""

    def __init__(self, settings: Settings, changed: Callable[[], None], stand_in: Speaker | None = None) -> None:
        self.language = DEFAULT_LANGUAGE
        self.problem: Words | None = None
        self.phone = PhonePlayer(changed)
        self._settings, self._changed, self._stand_in = settings, changed, stand_in
        self._speaker: Speaker | None = None
        self._opened_for: tuple[Language, str | None] | None = None
        self._least_volume = 0.0
        self._stock: tuple[Language, Iterable[Sentence]] | None = None

    def say(self, t: float, sentences: Sequence[Sentence], chime: Chime | None = None) -> None:
        speaker = self._opened(self.language, self._settings.output)
        self._set_volume(least=0.0)
        speaker.say(t, sentences, chime)

    def tell(self, t: float, language: Language, sentences: Sequence[Sentence], in_the_room: bool = False) -> None:
        """Something for the parent. `in_the_room` is for one who has no page: no setting keeps it from being heard."""
        output = self._settings.output
        if in_the_room and output and (output == PHONE or output not in dict(sound_outputs())):
            output = None
        if self.problem:
            self.close()  # A stuck speaker rests for a while, but the parent may just have mended it.
        speaker = self._opened(language, output)
        self._set_volume(least=ANNOUNCEMENT_VOLUME if in_the_room else 0.0)
        speaker.say(t, sentences)

    def busy(self, t: float) -> bool:
        return self._speaker is not None and self._speaker.busy(t)

    def prepare(self, sentences: Iterable[Sentence]) -> None:
        """Also for each voice that is opened later. It cuts short no announcement in another language."""
        self._stock = self.language, sentences
        if self._speaker is None:
            self._opened(self.language, self._settings.output)
        else:
            self._hand_over_stock()

    def change_voice(self) -> None:
        """To the one that is chosen now, which begins at once to make its sentences."""
        self.close()
        if self._stock:
            self._opened(self.language, self._settings.output)

    def forget(self) -> None:
        """The sentences to be prepared hold the children's names."""
        self._stock = None
        self.close()

    def configure(self, settings: Settings) -> None:
        if settings.output != self._settings.output:
            self.close()
        self._settings = settings
        self._set_volume(self._least_volume)

    def close(self) -> None:
        """It opens again when it is next used, with the voice that is chosen then."""
        if self._speaker:
            self._speaker.close()
        self._speaker = self._opened_for = None
        self._note(None)

    def _set_volume(self, least: float) -> None:
        self._least_volume = least
        if isinstance(self._speaker, LiveSpeaker):
            self._speaker.volume = max(self._settings.volume, least)

    def _opened(self, language: Language, output: str | None) -> Speaker:
        if self._speaker is None or self._opened_for != (language, output):
            self.close()
            self._speaker, self._opened_for = self._open(language, output), (language, output)
            self._hand_over_stock()
        return self._speaker

    def _hand_over_stock(self) -> None:
        if self._speaker and self._opened_for and self._stock and self._stock[0] == self._opened_for[0]:
            self._speaker.prepare(self._stock[1])

    def _open(self, language: Language, output: str | None) -> Speaker:
        if self._stand_in and output != PHONE:
            return self._stand_in
        device, player = (None, self.phone) if output == PHONE else (output, None)
        mended = partial(self._note, None)
        return LiveSpeaker(open_voice(language), device, self._settings.volume, self._note, player, mended)

    def _note(self, problem: Words | None) -> None:
        if problem != self.problem:
            self.problem = problem
            self._changed()
