"""Puts the parts together, and decides what happens when the power comes on."""

from collections.abc import Callable
from functools import partial

from companion.devices.cameras import is_live, open_camera, open_recording
from companion.devices.ports import Frame, Speaker
from companion.errors import UserError
from companion.game.demo import demo_video
from companion.storage.journal import Journal, read_journal
from companion.storage.pairing import Pairing
from companion.vision.networks import Networks
from companion.vision.things import Picture
from companion.web.announcer import Announcer
from companion.web.changes import Changes
from companion.web.classroom import Classroom
from companion.web.feeds import Feed, LiveFeed, RecordedFeed
from companion.web.game_thread import GameThread
from companion.web.household import Household
from companion.web.loudspeaker import Loudspeaker
from companion.web.playroom import Playroom, Snapshot
from companion.web.refusals import Refusal

DEMO = "demo"


class Device:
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
    ) -> None:
        self.port, self.only_host, self.power_off = port, only_host, power_off
        self.live = is_live(source)
        self.changes, self.pairing, self.networks = Changes(), Pairing(), networks or Networks()
        self.pairing.note_port(port)
        changed = self.changes.announce
        self.household = household = Household(source == DEMO, changed)
        self.classroom = Classroom(self.networks, household)
        self.speaker = Loudspeaker(household.settings, changed, speaker)
        self.announcer = Announcer(self.pairing, self.speaker, port, only_host)
        journal = Journal(household.folder / "journal.jsonl", partial(household.note, "journal"))
        self._journal = journal if self.live else None
        feed = feed or _feed(source, household.settings.mains_hz)
        self._room = Playroom(
            self.networks, feed, self.speaker, self.announcer, self._journal, household.remember, changed
        )
        self._thread = GameThread(self._room, self._wake_up)
        self.call = self._thread.call

    @property
    def snapshot(self) -> Snapshot:
        return self._room.snapshot

    @property
    def frame(self) -> Frame:
        return self._room.frame

    def picture(self) -> Picture:
        picture = self.frame.picture
        if picture is None or not picture.size:
            raise Refusal("no_picture")
        return picture

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self._thread.stop()
        self.household.close()

    def _wake_up(self, room: Playroom) -> None:
        """Goes on with an unfinished game. Failing that it begins one as last time, so children need no phone."""
        room.allow_sign_cards(self.household.settings.sign_cards)
        if self._journal is None:
            return
        try:
            saved = read_journal(self._journal.path)
        except UserError as error:
            self.household.note("journal", str(error))
            saved = None
        if saved and saved.unfinished:
            room.resume(saved)
        elif choice := self.household.last_choice:
            room.begin(self.household.party(choice))


def _feed(source: str, mains_hz: int) -> Feed:
    if is_live(source):
        return LiveFeed(source, mains_hz)
    return RecordedFeed(open_recording(demo_video()) if source == DEMO else open_camera(source))
