"""Pictures of what was seen, one for each event. They are written only where somebody has asked for them."""

from collections.abc import Callable
from pathlib import Path

from companion.app.lines import Line
from companion.app.loop import GameLoop
from companion.camera.pictures import save_picture
from companion.geometry.rects import Picture
from companion.layout import KOBOLD
from companion.perception.annotate import annotated

SHOWN = ("card", "roll", "symbol", "tower", "slip", "house_complete", "house_toppled", "game_over")


def annotated_table(picture: Picture, table: GameLoop, caption: str = "") -> Picture:
    if table.observer is None or table.game is None:
        return picture
    state = table.game.state
    notes = {KOBOLD: f"tower: {state.tower}"}
    for house in state.houses:
        progress = house.judgement.verdict if house.card else f"{len(house.stones)} stones"
        notes[str(house.plot)] = f"{house.plot}: {'complete' if house.finished else progress}"
    return annotated(picture, table.observer.detections, table.observer.view.survey, notes, caption)


class Snapshots:
    def __init__(self, folder: Path | None, report: Callable[[Line], None]) -> None:
        self._folder, self._report = folder, report
        self._events: list[Line] = []

    def report(self, line: Line) -> None:
        self._report(line)
        if self._folder and line["event"] in SHOWN:
            self._events.append(line)

    def take(self, table: GameLoop) -> None:
        if self._folder and self._events and table.picture is not None:
            caption = ", ".join(line["event"].replace("_", " ") for line in self._events)
            name = f"{table.t:06.1f}-{self._events[-1]['event']}.jpg"
            save_picture(self._folder / name, annotated_table(table.picture, table, caption))
            self._events = []
