"""Prints a game's score, with each miss and each untrue event."""

import json
from argparse import Namespace

from companion.app.lines import line
from companion.app.trace import trace_line
from companion.lab.report.wording import score_rows, why_missed, without_timing
from companion.lab.scoring import Score
from companion.words import Joined, Message


def print_score(result: Score, t: float, options: Namespace) -> None:
    """`t` is when the replay ended."""
    say = options.console.say
    untrue = sorted(result.untrue, key=lambda claim: claim["t"])
    if options.json:
        for miss in result.misses:
            true = {key: value for key, value in miss.items() if key != "late"}
            say(json.dumps(line(t, "miss", truth=true, late=miss.get("late"))))
        for claim in untrue:
            say(json.dumps(line(t, "untrue", claim=claim)))
        say(json.dumps(line(t, "score", **result.figures())))
        return
    if result.misses:
        say(Joined(["\n", Message("report-misses")], ""))
    for miss in result.misses:
        say(Joined([trace_line(without_timing(miss)), why_missed(miss, result)], "  "))
    if untrue:
        say(Joined(["\n", Message("report-untrue-events")], ""))
    for claim in untrue:
        say(trace_line(claim))
    say()
    for name, figure in score_rows(result):
        say(f"{options.console.text(name):<34}{figure}")
