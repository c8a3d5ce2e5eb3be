"""The picture of the finished town. It stays in memory, and goes with the next game."""

from dataclasses import dataclass

import numpy as np

from companion.app.loop import GameLoop
from companion.camera.ports import Frame
from companion.geometry.rects import Picture
from companion.layout import KOBOLD

STILL_S = 1.0
MARGIN_CUBES = 1.5
HEADROOM_CUBES = 5


@dataclass(frozen=True, eq=False)
class Town:
    """Until it is `still`, a hand may be in it, and it is taken once more."""

    picture: Picture
    taken_at: float
    still: bool


def town_after(town: Town | None, frame: Frame, table: GameLoop) -> Town | None:
    if table.game is None or not table.game.state.winner:
        return None
    if frame.picture is None or table.seen is None or (town and town.still):
        return town
    still = frame.t - table.seen.last_motion >= STILL_S
    return Town(_cut_out(frame.picture, table), frame.t, still) if still or town is None else town


def _cut_out(picture: Picture, table: GameLoop) -> Picture:
    """The built plots and the tower, without the children around them."""
    view = table.observer.view if table.observer else None
    if table.game is None or view is None or view.survey is None:
        return picture
    built = {KOBOLD, *(str(house.plot) for house in table.game.state.houses if house.stones)}
    outlines = [view.survey.outline(name) for name in view.survey.sheets if name in built]
    if not outlines:
        return picture
    corners = np.vstack(outlines)
    cube = view.cube_px((picture.shape[1] / 2, picture.shape[0] / 2))
    left, top = np.maximum(corners.min(axis=0) - cube * np.array([MARGIN_CUBES, HEADROOM_CUBES]), 0).astype(int)
    right, bottom = np.maximum(corners.max(axis=0) + cube * MARGIN_CUBES, 0).astype(int)
    part = picture[top:bottom, left:right]
    return part if part.size else picture
