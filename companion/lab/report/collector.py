"""Keeps a drawn frame for each event of a replay, and for each true event in case it is missed."""

import contextlib
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from pathlib import Path

from companion.app.lines import Line
from companion.app.loop import GameLoop
from companion.camera.pictures import save_picture
from companion.lab.report.belief import Belief
from companion.lab.report.drawing import drawn_belief
from companion.lab.report.page import Entry, ReportPage
from companion.lab.scoring import Score
from companion.storage.atomic import write_atomically
from companion.words import Language

_IMAGE = "belief-{:05d}.jpg"
_IMAGES = "belief-" + "[0-9]" * 5 + ".jpg"


class ReportCollector:
    """`lines` is the list that the replay is adding to. Frames go to disk at once, so they take no memory."""

    def __init__(self, folder: Path, lines: Sequence[Line], true_events: Iterable[Line] = ()) -> None:
        self._folder, self._lines, self._lines_seen = folder, lines, 0
        self._due = [true for true in true_events if not true.get("optional")]
        self._beliefs: list[Belief] = []

    def watch(self, table: GameLoop) -> None:
        """To be called after each frame."""
        news, self._lines_seen = self._lines[self._lines_seen :], len(self._lines)
        due = [true for true in self._due if true["t"] <= table.t]
        if table.game is None or table.moment is None or not (due or any(line["event"] != "say" for line in news)):
            return
        self._due = [true for true in self._due if true["t"] > table.t]
        seen, state = table.moment.seen, table.game.state
        picture = table.picture if seen else None
        hidden = table.observer.hidden if seen and table.observer else None
        places = [true["box"] for true in due if true.get("box")]
        belief = Belief(table.t, seen, state, _IMAGE.format(len(self._beliefs)))
        save_picture(self._folder / belief.image, drawn_belief(picture, table.moment.size, seen, state, hidden, places))
        self._beliefs.append(belief)

    def finish(self, title: str, score: Score | None, language: Language) -> Path:
        """Writes the page and returns its path. Frames that it does not show, an earlier report's too, are deleted."""
        untrue = {id(line) for line in score.untrue} if score else set()
        late = {id(miss["late"]) for miss in score.misses if "late" in miss} if score else set()
        entries = [
            Entry("say", line, None)
            if line["event"] == "say"
            else Entry(
                "untrue" if id(line) in untrue else "late" if id(line) in late else "event", line, self._at(line)
            )
            for line in self._lines
        ]
        entries += [Entry("miss", miss, self._at(miss)) for miss in (score.misses if score else ())]
        entries.sort(key=lambda entry: entry.line["t"])
        page = self._folder / "index.html"
        write_atomically(page, ReportPage(language, score).html(title, entries).encode(errors="replace"))
        shown = {entry.belief.image for entry in entries if entry.belief}
        for image in self._folder.glob(_IMAGES):
            if image.name not in shown:
                with contextlib.suppress(OSError):
                    image.unlink()
        return page

    def _at(self, line: Line) -> Belief | None:
        """A line's time is rounded to hundredths."""
        index = bisect_left(self._beliefs, line["t"] - 0.006, key=lambda belief: belief.t)
        return self._beliefs[index] if index < len(self._beliefs) else None
