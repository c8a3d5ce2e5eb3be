"""What --json prints, as words for people."""

from companion.app.lines import Line
from companion.words import Joined, Message, Words


def trace_line(line: Line) -> Words:
    if line["event"] == "say" and line["text"]:
        return Joined([clock(line["t"]), line["text"]], "  ")
    return Joined([clock(line["t"]), "      [", described(line), "]"], "")


def clock(t: float) -> str:
    minutes, seconds = divmod(round(t, 1), 60)
    return f"{minutes:2.0f}:{seconds:04.1f}"


def described(line: Line) -> Words:
    """The event and its details, without the time."""
    details = [
        _detail(key, value)
        for key, value in line.items()
        if key not in ("t", "event", "text") and value is not False and value is not None
    ]
    return Joined([word_for(line["event"]), ": " if details else "", Joined(details, ", ")], "")


def word_for(name: object) -> Words:
    """For an event, a key or a value of the JSON. One that the catalogue does not know stays as it is."""
    return Message("cli-word", name=str(name), spaced=str(name).replace("_", " "))


def _detail(key: str, value: object) -> Words:
    values = [] if value is True else value if isinstance(value, list) else [value]
    # A card's id is the family's own word.
    return Joined([word_for(key), *(str(one) if key == "card" else word_for(one) for one in values)])
