"""Bounds on what is read from a packed file, where a few kilobytes can unpack to gigabytes."""

import json
from typing import Any

from companion.storage.codec import decoded

MOST_HEADING_VALUES = 1_000_000
"""The largest box and a long game's facts have fewer. In memory a value takes up to 100 bytes."""
MOST_FRAMES = 1_000_000
"""More than a day of play."""
LATEST_S = 10**9
"""No clock runs for thirty years, and sums of later times lose their tenths of a second."""


def check_values(text: str, most: int) -> None:
    """Raises ValueError if this JSON may hold more values, without building any of them."""
    if sum(map(text.count, ",[{")) > most:
        raise ValueError("too many values")


def bounded_json(text: str, most: int) -> Any:
    check_values(text, most)
    return json.loads(text)


def checked_time(value: object) -> float:
    t: float = decoded(float, value)
    if not 0 <= t <= LATEST_S:
        raise ValueError(t)
    return t
