"""Puts the parts together, and decides what happens when the power comes on."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from companion.app.aiming import AimingGuide
from companion.app.announcer import Announcer
from companion.app.card_offer import CardOffer
from companion.app.changes import Changes
from companion.app.controller import GameController, Snapshot
from companion.app.feeds import Feed, LiveFeed, RecordedFeed
from companion.app.game_thread import GameThread
from companion.app.learning import deck_learns
from companion.app.lessons import PageLessons
from companion.app.loudspeaker import Loudspeaker
from companion.app.network import Network
from companion.app.refusals import Refusal
from companion.app.user_data import UserData
from companion.app.voice_download import VoiceDownload
from companion.audio.ports import Speaker
from companion.button.presses import Button
from companion.camera.cameras import is_live, open_camera, open_recording
from companion.camera.ports import Frame
from companion.errors import UserError
from companion.geometry.rects import Picture
from companion.perception.networks import Networks
from companion.storage.chronicle import Chronicle
from companion.storage.demo import demo_video
from companion.storage.heard import HeardRules
from companion.storage.journal import Journal, read_journal
from companion.storage.pairing import Pairing
from companion.storage.settings import AUTOMATIC
from companion.storage.updates import Updates
from companion.words import Language

DEMO = "demo"
PROVEN_AFTER_S = 90.0
"""An update that runs for longer than the watchdog waits is taken to work."""


class Application:
    """Only a live camera's games are journalled. `feed`, `speaker` and `networks` replace the usual ones."""

    def __init__(
        self,
        source: str,
        port: int,
        only_host: str | None = None,
        power_off: Callable[[], None] | None = None,
        feed: Feed | None = None,
        speaker: Speaker | None = None,
        networks: Networks | None = None,
        restart: Callable[[], None] | None = None,
        button: Button | None = None,
    ) -> None:
        self.port, self.only_host, self.power_off = port, only_host, power_off
        self.restart, self.updates, self.network = restart, Updates(), Network()
        self.build, self._changing = self.updates.build, threading.Lock()
        self._started_at, self._network_status = time.monotonic(), self.network.status
        self.live = is_live(source)
        self.changes, self.pairing, self.networks = Changes(), Pairing(), networks or Networks()
        self.pairing.note_port(port)
        changed = self.changes.announce
        self.user_data = user_data = UserData(source == DEMO, changed)
        self.lesson_runner = PageLessons(self.networks, user_data)
        self.speaker = Loudspeaker(user_data.settings, changed, speaker)
        self.announcer = Announcer(self.pairing, self.speaker, port, only_host, self.network)
        note = partial(user_data.note, "journal")
        journal = Journal(user_data.folder / "journal.jsonl", note, mended=partial(note, None))
        self._journal = journal if self.live else None
        feed = feed or _feed(source, user_data.settings.mains_hz)
        self._controller = GameController(
            self.networks,
            feed,
            self.speaker,
            self.announcer,
            self._journal,
            user_data.remember,
            changed,
            user_data.renewed,
            HeardRules(user_data.folder / "heard.json") if self.live else None,
            Chronicle(user_data.folder / "games.json") if self.live else None,
            button,
            user_data.learn if self.live else lambda findings: None,
        )
        self._thread = GameThread(self._controller, self._wake_up, self._chores)
        self.call = self._thread.call
        self.voice_download = VoiceDownload(changed, self._use_new_voice)

    @property
    def snapshot(self) -> Snapshot:
        return self._controller.snapshot

    @property
    def frame(self) -> Frame:
        return self._controller.frame

    def picture(self) -> Picture:
        picture = self.frame.picture
        if picture is None or not picture.size:
            raise Refusal("no_picture")
        return picture

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self._thread.stop()
        self.user_data.close()

    def set_language(self, language: Language) -> None:
        """For the running game, and those after it."""

        def change(controller: GameController) -> None:
            if language != self.user_data.language:
                self.user_data.remember_language(language)
            controller.set_language(language)

        self.call(change)

    @contextmanager
    def changing_program(self) -> Iterator[None]:
        """One update, going back or erasing at a time."""
        if not self._changing.acquire(blocking=False):
            raise Refusal("busy")
        try:
            yield
        finally:
            self._changing.release()

    def erase(self) -> None:
        """Leaves the device as at its first start. The service must then `restart`, as its update is gone too."""
        with self.changing_program():
            self.call(self._start_afresh)
            if not self.user_data.demo:
                self.network.reset()
                self.updates.remove_all()
        self.changes.announce()

    def _start_afresh(self, controller: GameController) -> None:
        user_data, mains_hz = self.user_data, self.user_data.settings.mains_hz
        controller.forget()
        self.lesson_runner.forget()
        user_data.erase()
        if not user_data.demo:
            self.pairing.remove(None)
        controller.speaker.configure(user_data.settings)
        if user_data.settings.mains_hz != mains_hz:
            controller.feed.set_mains(user_data.settings.mains_hz)
        self._wake_up(controller)

    def _use_new_voice(self) -> None:
        self.call(lambda controller: controller.speaker.change_voice())
        self.changes.revise()

    def _chores(self) -> None:
        self.user_data.catch_up()
        if self._journal:
            self._journal.catch_up()
        if self.restart and time.monotonic() - self._started_at > PROVEN_AFTER_S:
            self.updates.note_proven()
        if (status := self.network.status) != self._network_status:
            self._network_status = status
            self.changes.revise()

    def _aimed(self, controller: GameController) -> None:
        user_data = self.user_data
        user_data.change_settings(aimed=True)

        def begin_with_them() -> None:
            controller.begin(user_data.party(user_data.last_choice or AUTOMATIC))

        if deck_learns(user_data.box()):
            controller.card_offer = CardOffer(self.speaker, user_data.keep_cards, begin_with_them)

    def _wake_up(self, controller: GameController) -> None:
        """Goes on with an unfinished game. Failing that it begins a new one, so children need no phone."""
        controller.allow_sign_cards(self.user_data.settings.sign_cards)
        controller.set_guidance(self.user_data.settings.guidance)
        if self._journal is None:
            return
        if not self.user_data.settings.aimed:
            controller.aiming = AimingGuide(self.networks, self.speaker, partial(self._aimed, controller))
        try:
            saved = read_journal(self._journal.path)
        except UserError as error:
            self.user_data.note("journal", error.words)
            saved = None
        if saved and saved.unfinished:
            chosen = self.user_data.last_choice  # Its language may have been changed since the journal was begun.
            controller.resume(replace(saved, party=saved.party.in_language(chosen.language if chosen else None)))
        else:
            controller.begin(self.user_data.party(self.user_data.last_choice or AUTOMATIC).on_another_day())


def _feed(source: str, mains_hz: int) -> Feed:
    if is_live(source):
        return LiveFeed(source, mains_hz)
    return RecordedFeed(open_recording(demo_video()) if source == DEMO else open_camera(source))
