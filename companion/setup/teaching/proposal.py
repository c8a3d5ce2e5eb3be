"""What every lesson returns, and the one place where it is saved."""

from dataclasses import asdict, dataclass, is_dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from companion.errors import UserError
from companion.geometry.rects import Picture
from companion.rules.box import Box, Card
from companion.storage.boxfile import default_box, load_box, save_box
from companion.words import Language, Message, Words

Finding = TypeVar("Finding", covariant=True)


class LessonError(UserError):
    """The pictures teach nothing."""

    @property
    def text(self) -> Words:
        return self.words


@dataclass(frozen=True, eq=False)
class Proposal(Generic[Finding]):
    """`advice` is empty unless there is a reason to doubt. `picture` is BGR."""

    before: Box
    box: Box
    understood: Finding
    text: Words
    picture: Picture
    advice: tuple[Words, ...] = ()
    spare: tuple[Card, ...] = ()
    """Cards that were seen and left out."""

    @property
    def changes(self) -> bool:
        # Cards that differ only in their photos are equal.
        photos = [[card.photo for card in box.cards] for box in (self.box, self.before)]
        return self.box != self.before or photos[0] != photos[1]

    def to_json(self, language: Language) -> dict[str, Any]:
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
        raise LessonError(Message("teaching-changed-meanwhile"))
    if proposal.changes:
        save_box(proposal.box, path)
    return proposal.box
