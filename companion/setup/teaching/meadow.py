"""What a lesson is shown: the things on the meadow, or with no sheets, on the whole table."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from companion.geometry.pose import TableGeometry, survey
from companion.geometry.rects import Picture
from companion.layout import MEADOW
from companion.perception.detection import Detection
from companion.perception.health import DARKEST_WHITE
from companion.perception.markers import MarkerFinder
from companion.perception.overview import LONGEST_SIDE_PX, look_over
from companion.perception.recogniser import SURE_SCORE, Recogniser
from companion.perception.view import View
from companion.setup.advice.picture import brightest, is_blurred, is_dark
from companion.setup.teaching.proposal import LessonError
from companion.words import Message

_RIM_MM = 10
"""An object this far outside the meadow's field still lies on the sheet."""
_CENTRE_HEIGHT_MM = 10
"""About the height of a die's or a stone's centre, at which its place is measured."""


@dataclass(frozen=True, eq=False)
class MeadowPicture:
    """Pixel positions are those of `picture`, which may be smaller than the one that came in."""

    picture: Picture
    view: View
    survey: TableGeometry

    def detections(self, recogniser: Recogniser) -> list[Detection]:
        found = recogniser.glance(self.picture, self.survey.bounds(MEADOW), self.view)
        sheet, camera = self.survey.sheets[MEADOW], self.survey.camera
        here = [
            detection
            for detection in found
            if sheet.beyond_field(*camera.locate(detection.centre, _CENTRE_HEIGHT_MM).tolist()) < _RIM_MM
        ]
        return recogniser.examined(
            self.picture, [detection for detection in here if detection.score >= SURE_SCORE], self.view
        )


@dataclass(frozen=True, eq=False)
class BarePicture:
    """It gives no millimetres, and its white is a guess, as in a game."""

    picture: Picture
    view: View

    def detections(self, recogniser: Recogniser) -> list[Detection]:
        found = look_over(recogniser, self.picture).detections
        if not found and (cause := why_unfit(self.picture)):
            raise LessonError(cause)
        return found


LessonPicture = MeadowPicture | BarePicture


def at_reading_size(picture: Picture) -> Picture:
    if (shrink := LONGEST_SIDE_PX / max(picture.shape)) >= 1:
        return picture
    size = max(round(picture.shape[1] * shrink), 1), max(round(picture.shape[0] * shrink), 1)
    return np.asarray(cv2.resize(picture, size, interpolation=cv2.INTER_AREA), np.uint8)


def shows_sheets(picture: Picture) -> bool:
    picture = at_reading_size(picture)
    return survey(MarkerFinder().find(picture, thorough=True), (picture.shape[1], picture.shape[0])) is not None


def find_meadow(picture: Picture, cube_mm: float | None = None) -> MeadowPicture:
    shown = _lesson_picture(picture, cube_mm)
    if isinstance(shown, BarePicture):
        raise LessonError(why_unfit(shown.picture) or Message("teaching-no-meadow"))
    return shown


def find_meadows(pictures: Sequence[Picture], cube_mm: float | None) -> list[MeadowPicture]:
    return [find_meadow(picture, cube_mm) for picture in _some(pictures)]


def lesson_pictures(pictures: Sequence[Picture], cube_mm: float | None) -> list[LessonPicture]:
    return [_lesson_picture(picture, cube_mm) for picture in _some(pictures)]


def _some(pictures: Sequence[Picture]) -> Sequence[Picture]:
    if not pictures:
        raise LessonError(Message("teaching-no-picture"))
    return pictures


def _lesson_picture(picture: Picture, cube_mm: float | None) -> LessonPicture:
    picture = at_reading_size(picture)
    if brightest(picture) < DARKEST_WHITE:
        raise LessonError(Message("teaching-too-dark"))
    view = View.of(picture, MarkerFinder().find(picture, thorough=True), cube_mm)
    if view.survey is None or MEADOW not in view.survey.sheets:
        return BarePicture(picture, view)
    return MeadowPicture(picture, view, view.survey)


def why_unfit(picture: Picture) -> Message | None:
    return Message("advice-dark") if is_dark(picture) else Message("teaching-blurred") if is_blurred(picture) else None
