"""The report as HTML. It is built as a tree, so all text is escaped, and it loads nothing but its own pictures."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal
from xml.etree.ElementTree import Element, SubElement, tostring

from companion.app.lines import Line
from companion.app.trace import clock, described, word_for
from companion.lab.report import tables
from companion.lab.report.belief import Belief, things_about
from companion.lab.report.wording import score_rows, why_missed, why_untrue, without_timing
from companion.lab.scoring import Score
from companion.words import Language, Message, Words, worded

_STYLE = Path(__file__).with_name("page.css")


@dataclass(frozen=True)
class Entry:
    kind: Literal["event", "late", "untrue", "miss", "say"]
    line: Line
    belief: Belief | None


class ReportPage:
    def __init__(self, language: Language, score: Score | None) -> None:
        self._language, self._score = language, score

    def html(self, title: str, entries: Sequence[Entry]) -> str:
        """`entries` are in the order of time."""
        page = Element("html", lang=self._language)
        head, body = SubElement(page, "head"), SubElement(page, "body")
        SubElement(head, "meta", charset="utf-8")
        SubElement(head, "meta", name="viewport", content="width=device-width, initial-scale=1")
        self._add(head, "title", title)
        self._add(head, "style", _STYLE.read_text(encoding="utf-8"))
        self._add(body, "h1", title)
        if self._score:
            self._table(body, (), score_rows(self._score), "score")
        self._timeline(body, entries)
        legend = SubElement(body, "details")
        self._add(legend, "summary", Message("report-legend-title"))
        self._add(legend, "p", Message("report-legend"))
        if self._score:
            self._add(body, "input", type="checkbox", id="only-faults")
            self._add(body, "label", Message("report-only-faults"), **{"for": "only-faults"})
        main = SubElement(body, "main")
        for number, entry in enumerate(entries):
            self._entry(main, number, entry)
        return "<!doctype html>\n" + tostring(page, encoding="unicode", method="html")

    def _timeline(self, parent: Element, entries: Sequence[Entry]) -> None:
        """One lane for each kind of event."""
        if not entries:
            return
        first, last = entries[0].line["t"], entries[-1].line["t"]
        timeline, lanes = SubElement(parent, "nav"), dict[str, Element]()
        for number, entry in enumerate(entries):
            event, t = entry.line["event"], entry.line["t"]
            if event not in lanes:
                self._add(timeline, "span", word_for(event))
                lanes[event] = self._add(timeline, "div", css="lane")
            hint = f"{clock(t).strip()} {worded(self._headline(entry), self._language)}"
            left = f"left:{(t - first) / max(last - first, 1):.2%}"
            self._add(lanes[event], "a", css=entry.kind, href=f"#e{number}", title=hint, style=left)
        self._add(timeline, "span")
        axis = self._add(timeline, "div", css="axis")
        for fifth in range(6):
            self._add(axis, "span", clock(first + max(last - first, 1) * fifth / 5))

    def _headline(self, entry: Entry) -> Words | str:
        if entry.kind == "say" and entry.line["text"]:
            return str(entry.line["text"])
        return described(without_timing(entry.line))

    def _entry(self, parent: Element, number: int, entry: Entry) -> None:
        section = self._add(parent, "section", css=entry.kind, id=f"e{number}")
        heading = SubElement(section, "p" if entry.kind == "say" else "h2")
        self._add(heading, "time", clock(entry.line["t"]))
        self._add(heading, "span", self._headline(entry))
        if entry.kind in ("late", "untrue", "miss"):
            self._add(heading, "mark", Message("report-kind", kind=entry.kind))
        if self._score and entry.kind in ("miss", "untrue"):
            self._add(section, "p", (why_missed if entry.kind == "miss" else why_untrue)(entry.line, self._score))
        if entry.belief:
            self._belief(self._add(section, "div", css="belief"), entry.line, entry.belief)

    def _belief(self, parent: Element, event: Line, belief: Belief) -> None:
        alt = worded(Message("report-frame", time=clock(belief.t).strip()), self._language)
        self._add(self._add(parent, "a", href=belief.image), "img", src=belief.image, alt=alt, loading="lazy")
        side, seen = SubElement(parent, "div"), belief.seen
        facts = SubElement(side, "ul")
        for fact in tables.circumstances(belief):
            self._add(facts, "li", fact)
        if seen:
            self._table(side, *tables.things(things_about(event, seen)))
            self._table(side, *tables.dice(seen))
        self._table(side, *tables.houses(belief.state))
        if seen and (seen.things or seen.houses):
            more = SubElement(side, "details")
            self._add(more, "summary", Message("report-everything", count=len(seen.things)))
            self._table(more, *tables.sites(seen))
            self._table(more, *tables.things(seen.things))

    def _table(self, parent: Element, columns: Iterable[str], rows: Sequence[tables.Row], css: str = "") -> None:
        if not rows:
            return
        table = self._add(parent, "table", css=css)
        heading = SubElement(table, "tr")
        for column in columns:
            self._add(heading, "th", Message("report-column", column=column))
        for row in rows:
            cells = SubElement(table, "tr")
            for cell in row:
                self._add(cells, "td", cell)

    def _add(self, parent: Element, tag: str, text: Words | str = "", css: str = "", **attributes: str) -> Element:
        element = SubElement(parent, tag, attributes | ({"class": css} if css else {}))
        element.text = worded(text, self._language)
        return element
