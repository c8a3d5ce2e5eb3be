"""Waits until the table is still."""

from collections.abc import Iterator

from companion.camera.ports import Frame
from companion.geometry.rects import Picture
from companion.setup.teaching.proposal import LessonError
from companion.words import Message
from companion.world.cells import differs, features_of, grid_size, shrunk, tolerance_of

STILL_S = 1.0
PATIENCE_S = 60.0
OTHER_LIGHT_LEVELS = 20


def still_picture(
    frames: Iterator[Frame], unlike: Picture | None = None, patience_s: float = PATIENCE_S
) -> Picture | None:
    """The first picture that has been still for a second and differs from `unlike`. None if the frames end."""
    old = None if unlike is None else _small(unlike)
    start: float | None = None
    steady: tuple[float, Picture] | None = None
    for frame in frames:
        start = frame.t if start is None else start
        if frame.picture is None:
            steady = None
        else:
            small = _small(frame.picture)
            if steady is None or _differ(small, steady[1]):
                steady = frame.t, small
            elif frame.t - steady[0] >= STILL_S - 0.01 and (old is None or _differ(small, old)):
                return frame.picture
        if frame.t - start > patience_s:
            if frame.picture is None:
                raise LessonError(Message("teaching-no-camera"))
            raise LessonError(Message("teaching-never-still"))
    return None


def _small(picture: Picture) -> Picture:
    return shrunk(picture, grid_size(picture))


def _differ(one: Picture, other: Picture) -> bool:
    """Unlike in a game, another light counts: a lesson wants the lamp to have settled."""
    if one.shape != other.shape or abs(one.mean() - other.mean()) > OTHER_LIGHT_LEVELS:
        return True
    features = features_of(other)
    return bool(differs(features_of(one), features, tolerance_of(features)).any())
