"""Reads a NAME.truth.json, which may have been written by hand."""

from pathlib import Path
from typing import Annotated, Literal, Self, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, model_validator

from companion.errors import UserError, cause_of
from companion.lab.scoring import COMPARED_KEYS, Truth
from companion.words import Message

LARGEST_BYTES = 20_000_000
"""Enough for a fixture that holds a box with photos."""
_Model = TypeVar("_Model", bound=BaseModel)


def _scored(kind: str) -> str:
    if kind not in COMPARED_KEYS:
        raise ValueError(kind)
    return kind


class _Event(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)

    event: Annotated[str, AfterValidator(_scored)]
    began: float = Field(alias="from", ge=0)
    t: float = Field(ge=0)
    optional: bool = False
    player: int | None = None
    plot: int | None = None
    card: str | None = None
    dice: list[str] = []
    height: int | None = None
    winner: Literal["dwarves", "kobold"] | None = None
    box: tuple[float, float, float, float] | None = None

    @model_validator(mode="after")
    def _whole(self) -> Self:
        if self.began > self.t or (self.event == "roll" and not self.dice):
            raise ValueError(self.event)
        return self


class _Truth(BaseModel):
    players: int
    game: Literal[1, 2]
    side: Literal["exact", "free"]
    table: str | None = None
    second_throws: int = Field(0, ge=0)
    events: list[_Event]


def read_truth(path: Path) -> Truth:
    return read_checked(path, _Truth).model_dump(by_alias=True, exclude_unset=True)


def read_checked(path: Path, model: type[_Model]) -> _Model:
    """Reads a JSON file. The error names the first place that does not fit the model."""
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_BYTES + 1)
    except OSError as error:
        raise UserError(Message("error-read", path=path, cause=cause_of(error))) from error
    if len(content) > LARGEST_BYTES:
        raise UserError(Message("error-truth-large", path=path, megabytes=LARGEST_BYTES // 10**6))
    try:
        return model.model_validate_json(content.removeprefix(b"\xef\xbb\xbf"))
    except ValidationError as error:
        if place := ".".join(map(str, error.errors()[0]["loc"])):
            raise UserError(Message("error-truth-value", path=path, place=place)) from error
        raise UserError(Message("error-truth-json", path=path)) from error
