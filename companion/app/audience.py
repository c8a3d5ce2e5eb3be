"""Whether anybody is at the table."""

from companion.referee.seats import OCCUPIED_COVER
from companion.world.observation import Observation


def shows_somebody(seen: Observation, before: Observation | None) -> bool:
    """A body or an arm at the picture's rim, or a thing that has moved. Where people are not looked for, it is so.

    Things come and go by themselves while the table is first read, and as the light fails.
    """
    settled = before is not None and before.complete and seen.complete and "too_dark" not in seen.picture_faults
    moved = settled and before is not None and seen.last_motion > before.last_motion
    return moved or not seen.presence or max(seen.presence) > OCCUPIED_COVER
