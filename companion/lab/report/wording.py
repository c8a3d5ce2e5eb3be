"""A score in words, for the terminal and for the page."""

from companion.app.lines import Line
from companion.app.trace import clock, described, word_for
from companion.lab.scoring import ANSWER_S, LATE_S, Score
from companion.words import Joined, Message, Words


def score_rows(score: Score) -> list[tuple[Words, str]]:
    """Each figure's name and value."""

    def share(count: int, total: int) -> str:
        return f"{count:4} / {total:<4}{count / total:7.1%}" if total else f"{count:4} / 0"

    figures = score.figures()
    return [
        (Message("report-reported"), share(*figures["reported"])),
        *((Joined(["  ", word_for(kind)], ""), share(*pair)) for kind, pair in figures["by_kind"].items()),
        (Message("report-late"), f"{figures['late']:4}"),
        (Message("report-invented"), share(*figures["invented"])),
        (Message("report-unjust"), f"{figures['unjust']:4}"),
        (Message("report-winner"), share(*figures["winners_right"])),
        (Message("report-answered", seconds=round(ANSWER_S)), share(*figures["rolls_answered"])),
    ]


def without_timing(true: Line) -> Line:
    """A true event in the form of a reported line."""
    return {key: value for key, value in true.items() if key not in ("from", "late", "optional", "box")}


def why_missed(miss: Line, score: Score) -> Words:
    if late := miss.get("late"):
        return Message("report-why-late", time=clock(late["t"]).strip(), claim=described(late))
    for claim in score.invented:
        if claim["event"] == miss["event"] and _near(claim, miss):
            return Message("report-why-other", time=clock(claim["t"]).strip(), claim=described(claim))
    return Message("report-why-silent")


def why_untrue(claim: Line, score: Score) -> Words:
    for miss in score.misses:
        if claim["event"] == miss["event"] and _near(claim, miss):
            return Message("report-why-truly", time=clock(miss["t"]).strip(), true=described(without_timing(miss)))
    return Message("report-why-unjust" if claim in score.unjust else "report-why-invented")


def _near(claim: Line, true: Line) -> bool:
    return bool(true["from"] <= claim["t"] <= true["t"] + LATE_S)
