"""Who plays what, in which language: the first thing in a journal and in a recording."""

import unicodedata
from dataclasses import dataclass, replace
from typing import Any

from companion.errors import UserError, checked_language
from companion.rules.box import Box
from companion.rules.state import Setup
from companion.storage.box_schema import box_from_json
from companion.storage.boxfile import box_to_json
from companion.storage.codec import decoded
from companion.words import DEFAULT_LANGUAGE, Language, Message

LONGEST_NAME = 30


@dataclass(frozen=True)
class Party:
    """Names go clockwise from the youngest child. A name may be empty.

    Names that are left over from another day are not `confirmed`, and the voice does not use them.
    """

    setup: Setup
    names: tuple[str, ...] = ()
    language: Language = DEFAULT_LANGUAGE
    confirmed: bool = True

    def __post_init__(self) -> None:
        checked_language(self.language)
        for name in self.names:
            if len(name) > LONGEST_NAME or any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
                raise UserError(Message("error-name", name=repr(name[:40]), longest_name=LONGEST_NAME))

    @property
    def spoken_names(self) -> tuple[str, ...]:
        return self.names if self.confirmed else ()

    def on_another_day(self) -> "Party":
        return replace(self, confirmed=not any(self.names))

    def with_box(self, box: Box) -> "Party":
        return replace(self, setup=replace(self.setup, box=box))

    def in_language(self, language: Language | None) -> "Party":
        return replace(self, language=language or self.language)


def party_to_json(party: Party) -> dict[str, Any]:
    setup = party.setup
    return {
        "players": setup.players,
        "game": setup.game,
        "side": setup.side,
        "kobold": setup.kobold,
        "house_rules": setup.house_rules,
        **({"auto": True} if setup.auto else {}),
        "names": list(party.names),
        **({} if party.confirmed else {"confirmed": False}),
        "language": party.language,
        "box": box_to_json(setup.box),
    }


def party_from_json(data: dict[str, Any], source: str) -> Party:
    """Raises KeyError, TypeError or ValueError if it is none."""
    box = box_from_json(data["box"], source)
    setup = Setup(decoded(int, data["players"]), data["game"], data["side"], box, data["kobold"], data["house_rules"])
    if decoded(bool, data.get("auto", False)):
        setup = Setup.automatic(box, setup.house_rules)
    names, confirmed = decoded(tuple[str, ...], data["names"]), decoded(bool, data.get("confirmed", True))
    return Party(setup, names, data["language"], confirmed)
