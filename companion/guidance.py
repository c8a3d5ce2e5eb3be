"""How much the voice says."""

from typing import TypeAlias

Guidance: TypeAlias = str
"""One of AMOUNTS."""

LESSON, NORMAL, QUIET = AMOUNTS = ("lesson", "normal", "quiet")
