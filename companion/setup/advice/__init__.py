"""Tells a parent how to set the table up: from the stones on it, or from the sheets if there are any."""

from companion.geometry.rects import Picture
from companion.perception.health import picture_faults
from companion.perception.networks import Networks
from companion.perception.overview import look_with_care
from companion.perception.recogniser import Recogniser
from companion.rules.box import Box
from companion.setup.advice.bare import bare_advice
from companion.setup.advice.lines import Advice, Topic, fault, put_right
from companion.setup.advice.sheets import causes_first, sheet_advice
from companion.setup.advice.stones import with_pose

__all__ = ["Advice", "Topic", "advise", "put_right"]


def advise(picture: Picture, networks: Networks | None = None) -> list[Advice]:
    """Returns each topic's faults, or one line that all is well. The first fault is the one to mend first.

    With too few stones, most topics are left out. It loads the `networks` if none are given.
    """
    loaded = networks or Networks()
    reading, quirks = look_with_care(lambda: Recogniser(loaded, Box()), picture)
    picture, view = reading.picture, reading.view
    lines = (
        sheet_advice(picture, view, view.survey)
        if view.survey and view.survey.sheets
        else bare_advice(with_pose(reading))
    )
    found = [fault(name) for name in picture_faults(picture, view) if name in ("clipped", "few_pixels", "reflection")]
    return [*causes_first(_with_causes(lines, found)), *map(put_right, quirks)]


def _with_causes(lines: list[Advice], causes: list[Advice]) -> list[Advice]:
    """Too few pixels take the place of what they would be mistaken for. Other causes add to what is known."""
    for cause in causes:
        if cause.topic == "size" and any(line.ok for line in lines if line.topic != "light"):
            lines = [cause, *(line for line in lines if line.topic != "size")]
        elif all(line.ok for line in lines if line.topic == cause.topic) and cause.topic != "size":
            lines = [*(line for line in lines if line.topic != cause.topic), cause]
    return lines
