"""What a parent chose on the page, and the last game's choice."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from companion.errors import UserError, cause_of
from companion.guidance import AMOUNTS, LESSON, Guidance
from companion.paths import home
from companion.rules.box import Box
from companion.rules.state import FEWEST_PLAYERS, Setup
from companion.storage.atomic import keep_aside, write_atomically
from companion.storage.codec import decoded
from companion.storage.party import Party
from companion.words import DEFAULT_LANGUAGE, Language, Message

FORMAT = 1
PHONE = "phone"


@dataclass(frozen=True)
class Choice:
    """A party without its box, which may be taught anew between two games. A name may be empty.

    With `auto` the table decides. The game, the side and the Kobold then only fill the page's form.
    """

    names: tuple[str, ...] = ("", "")
    game: int = 1
    side: str = "free"
    kobold: int | None = None
    house_rules: bool = True
    language: Language = DEFAULT_LANGUAGE
    auto: bool = False

    def __post_init__(self) -> None:
        self.party(Box())

    @classmethod
    def of(cls, party: Party) -> "Choice":
        setup = party.setup
        players = max(len(party.names), FEWEST_PLAYERS) if setup.auto else setup.players
        names = (party.names + ("",) * players)[:players]
        if setup.auto:
            return cls(names, house_rules=setup.house_rules, language=party.language, auto=True)
        return cls(names, setup.game, setup.side, setup.kobold, setup.house_rules, party.language)

    def party(self, box: Box) -> Party:
        setup = Setup(len(self.names), self.game, self.side, box, self.kobold, self.house_rules)
        return Party(Setup.automatic(box, self.house_rules) if self.auto else setup, self.names, self.language)


AUTOMATIC = Choice(auto=True)
"""What is played until a parent chooses."""


@dataclass(frozen=True)
class Settings:
    """`output` is an ALSA device, PHONE, or None to have one picked."""

    output: str | None = None
    volume: float = 0.8
    mains_hz: int = 50
    sign_cards: bool = True
    last_choice: Choice | None = None
    guidance: Guidance = LESSON
    aimed: bool = False
    """The camera has stood right once, so the voice no longer offers to help with that at each start."""

    def __post_init__(self) -> None:
        if self.guidance not in AMOUNTS:
            raise ValueError(self.guidance)
        if not 0 <= self.volume <= 1:
            raise UserError(Message("error-volume", volume=self.volume))
        if self.mains_hz not in (50, 60):
            raise UserError(Message("error-mains", mains_hz=self.mains_hz))


def settings_path() -> Path:
    return home() / "settings.json"


def load_settings() -> Settings:
    path = settings_path()
    try:
        data = json.loads(path.read_bytes())
        if data["format"] > FORMAT:
            raise UserError(Message("error-settings-newer", path=path))
        settings: Settings = decoded(Settings, data)
    except FileNotFoundError:
        return Settings()
    except OSError as error:
        raise UserError(Message("error-settings-unreadable", path=path, cause=cause_of(error))) from error
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise UserError(Message("error-settings-damaged", path=path)) from error
    return settings


def save_settings(settings: Settings) -> None:
    try:
        load_settings()
    except UserError:
        keep_aside(settings_path())
    content = json.dumps({"format": FORMAT, **asdict(settings)}, indent=1, ensure_ascii=False)
    write_atomically(settings_path(), content.encode(), 0o600)  # It holds the children's names.
