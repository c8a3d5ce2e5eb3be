"""What every lesson returns, and the one place where it is saved."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, is_dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from companion.errors import UserError
from companion.geometry.rects import Picture
from companion.rules.box import Box
from companion.storage.boxfile import default_box, load_box, save_box
from companion.words import Words

Finding = TypeVar("Finding", covariant=True)


@dataclass(frozen=True)
class Text(Words):
    de: str
    en: str

    def text(self, language: str) -> str:
        return self[language]

    def __getitem__(self, language: str) -> str:
        return self.de if language == "de" else self.en


def joined(texts: Iterable[Text], between: str = " ") -> Text:
    parts = list(texts)
    return Text(between.join(part.de for part in parts), between.join(part.en for part in parts))


class LessonError(UserError):
    """The pictures teach nothing. `text` has the cause and the cure in both languages."""

    def __init__(self, de: str, en: str) -> None:
        super().__init__(Text(de, en))
        self.text = Text(de, en)


@dataclass(frozen=True, eq=False)
class Proposal(Generic[Finding]):
    """`advice` is empty unless there is a reason to doubt. `picture` is BGR."""

    before: Box
    box: Box
    understood: Finding
    text: Text
    picture: Picture
    advice: tuple[Text, ...] = ()

    @property
    def changes(self) -> bool:
        # Cards that differ only in their photos are equal.
        photos = [[card.photo for card in box.cards] for box in (self.box, self.before)]
        return self.box != self.before or photos[0] != photos[1]

    def to_json(self, language: str) -> dict[str, Any]:
        finding = self.understood
        return {
            "changes": self.changes,
            "understood": asdict(finding) if is_dataclass(finding) and not isinstance(finding, type) else None,
            "text": self.text[language],
            "advice": [advice[language] for advice in self.advice],
        }


def box_to_teach(path: Path) -> Box:
    """The default box if there is no file yet. One that cannot be read is an error, so that it is not overwritten."""
    try:
        path.lstat()
    except FileNotFoundError:
        return default_box()
    except OSError:
        pass  # Loading names the cause.
    return load_box(path)


def accept(proposal: Proposal[object], path: Path) -> Box:
    """Saves the proposal, unless that would undo what was taught or edited since it was made."""
    if box_to_teach(path) not in (proposal.before, proposal.box):
        raise LessonError(
            "Die Schachtel wurde inzwischen geändert. Wiederhole diesen Schritt.",
            "The box was changed in the meantime. Repeat this step.",
        )
    if proposal.changes:
        save_box(proposal.box, path)
    return proposal.box
