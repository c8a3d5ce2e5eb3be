"""The lines of set-up advice. Their words are in advice.ftl."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from companion.words import Capitalised, Language, Listed, Message, Words

Topic = Literal["stones", "meadow", "kobold", "plots", "framing", "angle", "size", "light", "glare", "focus", "quirk"]

FAULTS: dict[Topic, tuple[str, ...]] = {
    "stones": ("no stones",),
    "angle": ("no pose", "too_steep", "too_flat", "crooked", "edge-on"),
    "framing": (
        "stones at the side",
        "stones at the bottom",
        "stones at the top",
        "off centre",
        "cut at the side",
        "cut at the bottom",
        "cut at the top",
        "no room",
    ),
    "size": ("too_far", "too_close", "portrait", "small", "few_pixels"),
    "glare": ("washed out", "glare", "reflection"),
    "meadow": ("no meadow",),
    "kobold": ("no kobold",),
    "plots": ("no plots", "plots missing"),
    "light": ("dark", "shade", "clipped"),
    "focus": ("blurred",),
}


@dataclass(frozen=True)
class Advice:
    """One line of advice, about the named `sheets`."""

    ok: bool
    topic: Topic
    words: Words
    sheets: tuple[str, ...] = ()

    def text(self, language: Language) -> str:
        return self.words.text(language)


def by_topic(faults: Sequence[Advice], *topics: Topic) -> list[Advice]:
    """Returns each topic's faults, or one line that all is well."""
    return [line for topic in topics for line in [found for found in faults if found.topic == topic] or [well(topic)]]


def well(topic: Topic, *sheets: str) -> Advice:
    return Advice(True, topic, _about(f"advice-well-{topic}", sheets), sheets)


def put_right(quirk: str) -> Advice:
    return Advice(True, "quirk", Message(f"advice-quirk-{quirk}"))


def fault(name: str, sheets: Sequence[str] = ()) -> Advice:
    topic = next(topic for topic, names in FAULTS.items() if name in names)
    return Advice(False, topic, _about(f"advice-{name}".replace(" ", "-").replace("_", "-"), sheets), tuple(sheets))


def _about(key: str, sheets: Sequence[str]) -> Words:
    names: list[Words | str] = [Message(f"advice-sheet-{name}") for name in sheets if not name.isdigit()]
    if plots := [name for name in sheets if name.isdigit()]:
        names += [Message("advice-plots" if len(plots) > 1 else "advice-plot", first=plots[0]), *plots[1:]]
    return Capitalised(Message(key, sheets=Listed(names), count=len(sheets)))
