"""The family's settings, box and saved recordings. The demo gets a scratch folder, so that it touches no real ones."""

import shutil
import tempfile
import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from companion.app.card_offer import with_spread_cards
from companion.app.learning import Findings, with_findings
from companion.errors import UserError, cause_of
from companion.paths import home
from companion.perception.illustration.spread import CutCard
from companion.rules.box import Box
from companion.storage.atomic import keep_aside
from companion.storage.boxfile import default_box, load_box, revise_box, save_box
from companion.storage.demo import demo_party
from companion.storage.party import Party
from companion.storage.settings import AUTOMATIC, Choice, Settings, load_settings, save_settings
from companion.words import DEFAULT_LANGUAGE, Language, Message, Words

OUR_FILES = (
    "journal.*",
    "box.json",
    "box.*.json",
    "settings.json",
    "heard.json",
    "games.json",
    "settings.*.json",
    "heard.*.json",
    "pairing.*.json",
    "recordings",
    "speech",
    "voices",
    ".*.partial",
)
"""Named one by one, as the data folder may be one that holds other things too."""


class UserData:
    """`problems` maps a topic to its cause and cure. It is replaced, never changed, so any thread may read it."""

    def __init__(self, demo: bool, changed: Callable[[], None]) -> None:
        self.demo, self._changed = demo, changed
        self._scratch = tempfile.TemporaryDirectory(prefix="zwergenstadt-demo-") if demo else None
        self.folder = Path(self._scratch.name) if self._scratch else home()
        self.box_path, self.recordings = self.folder / "box.json", self.folder / "recordings"
        self.problems: dict[str, Words] = {}
        self._lock = threading.RLock()
        self.settings_unsaved = False
        try:
            self.settings = load_settings()
        except UserError as error:
            self.settings = Settings()
            self.note("settings", error.words)
        self._demo_choice = Choice.of(demo_party(DEFAULT_LANGUAGE)) if demo else None

    @property
    def last_choice(self) -> Choice | None:
        return self._demo_choice or self.settings.last_choice

    @property
    def language(self) -> Language:
        """The game's."""
        return (self.last_choice or AUTOMATIC).language

    def note(self, topic: str, problem: Words | None) -> None:
        with self._lock:
            if self.problems.get(topic) != problem:
                others = {key: text for key, text in self.problems.items() if key != topic}
                self.problems = others | ({topic: problem} if problem else {})
                self._changed()

    def change_settings(self, **changes: Any) -> None:
        """They hold at once. If the disk is full, `catch_up` saves them later."""
        with self._lock:
            self.settings, self.settings_unsaved = replace(self.settings, **changes), True
            self.catch_up()
        self._changed()

    def catch_up(self) -> None:
        with self._lock:
            if self.settings_unsaved:
                try:
                    save_settings(self.settings)
                    self.settings_unsaved = False
                    self.note("settings", None)
                except UserError as error:
                    self.note("settings", error.words)

    def remember(self, party: Party) -> None:
        if self.demo:
            self._demo_choice = Choice.of(party)
        elif Choice.of(party) != (self.settings.last_choice or AUTOMATIC):
            self.change_settings(last_choice=Choice.of(party))

    def remember_language(self, language: Language) -> None:
        choice = replace(self.last_choice or AUTOMATIC, language=language)
        if self.demo:
            self._demo_choice = choice
        else:
            self.change_settings(last_choice=choice)

    def party(self, choice: Choice) -> Party:
        """The demo's recording shows one game only, whatever the children are called."""
        if self.demo:
            return replace(demo_party(choice.language), names=choice.names[:2])
        return choice.party(self.box())

    def renewed(self, party: Party) -> Party:
        """For a game that follows another by itself. The box file may have changed since the last one began."""
        anew = self.party(Choice.of(party))
        return anew if party.setup.auto else party.with_box(anew.setup.box)

    def box(self) -> Box:
        """Read anew each time, as `teach` may have changed it. A broken file must not stop the page that mends it."""
        try:
            box, problem = load_box(self.box_path) if self.box_path.exists() else None, None
        except UserError as error:
            box, problem = None, error.words
        self.note("box", problem)
        return box or default_box()

    def change_box(self, change: Callable[[Box], Box]) -> None:
        with self._lock:
            box = change(self.box())
            if "box" in self.problems:
                keep_aside(self.box_path)
            save_box(box, self.box_path)
            self.note("box", None)

    def learn(self, findings: Findings) -> None:
        self._revise(partial(with_findings, findings=findings))

    def keep_cards(self, cards: Sequence[CutCard]) -> None:
        self._revise(partial(with_spread_cards, cards=cards))

    def _revise(self, change: Callable[[Box], Box]) -> None:
        """No page shows this change, so a file that cannot be read is left for its owner to mend."""
        with self._lock:
            try:
                if revise_box(self.box_path, change):
                    self._changed()
            except UserError as error:
                self.note("box", error.words)

    def erase(self) -> None:
        """In the demo: what the demo made, and the speech cache, which holds the names."""
        with self._lock:
            doomed = {home() / "speech", *(path for name in OUR_FILES for path in self.folder.glob(name))}
            try:
                for path in doomed:
                    if path.is_dir() and not path.is_symlink():
                        shutil.rmtree(path)
                    else:
                        path.unlink(missing_ok=True)
            except OSError as error:
                raise UserError(Message("error-delete", filename=error.filename, cause=cause_of(error))) from error
            self.problems, self.settings_unsaved = {}, False
            if self.demo:
                self._demo_choice = Choice.of(demo_party(DEFAULT_LANGUAGE))
            else:
                self.settings = Settings()

    def close(self) -> None:
        if self._scratch:
            self._scratch.cleanup()
