"""What a parent chose on the page, and the last game's choice."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from companion.errors import UserError
from companion.guidance import AMOUNTS, LESSON, Guidance
from companion.paths import home
from companion.rules.box import Box
from companion.rules.state import FEWEST_PLAYERS, Setup
from companion.storage.atomic import write_atomically
from companion.storage.codec import decoded
from companion.storage.party import Party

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
    language: str = "de"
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

    def __post_init__(self) -> None:
        if self.guidance not in AMOUNTS:
            raise ValueError(self.guidance)
        if not 0 <= self.volume <= 1:
            raise UserError(f"a volume of {self.volume} is not possible. Choose one from 0 to 1.")
        if self.mains_hz not in (50, 60):
            raise UserError(f"mains power of {self.mains_hz} Hz is unknown. Choose 50 or 60.")


def settings_path() -> Path:
    return home() / "settings.json"


def load_settings() -> Settings:
    path = settings_path()
    try:
        data = json.loads(path.read_bytes())
        if data["format"] > FORMAT:
            raise UserError(f"{path} is from a newer Zwergenstadt. Upgrade, or choose the settings again.")
        settings: Settings = decoded(Settings, data)
    except FileNotFoundError:
        return Settings()
    except OSError as error:
        raise UserError(f"cannot read {path}: {error.strerror}. Check who owns it.") from error
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise UserError(f"{path} is damaged. Choose the settings again on the page.") from error
    return settings


def save_settings(settings: Settings) -> None:
    content = json.dumps({"format": FORMAT, **asdict(settings)}, indent=1, ensure_ascii=False)
    write_atomically(settings_path(), content.encode(), 0o600)  # It holds the children's names.
