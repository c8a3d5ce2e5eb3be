"""Keeps an eye on the picture's health during a game."""

from companion.geometry.rects import Picture
from companion.perception.health import PictureCorrector, PictureFault, picture_faults
from companion.world.observer import Observer

MIRROR_CHECKS_S = (0.0, 4.0, 16.0)
"""After a new observer has begun. Sheets may still be on their way to the table."""
CHECK_EVERY_S = 5.0


class PictureMonitor:
    """A fault counts once two checks running have found it: a sleeve can look like any of them for a moment."""

    def __init__(self) -> None:
        self.corrector = PictureCorrector()
        self.picture_faults: tuple[PictureFault, ...] = ()
        self._found: list[PictureFault] | None = None
        self._mirror_checks: list[float] | None = None
        self._next_check = 0.0

    def start_afresh(self) -> None:
        self._mirror_checks, self._found, self._next_check = None, None, 0.0

    def orientation_changed(self, picture: Picture, t: float, observer: Observer | None, in_play: bool) -> bool:
        """True if pictures come another way round from now on, so that all that was seen is void."""
        if self._mirror_checks is None:
            self._mirror_checks = [t + delay for delay in MIRROR_CHECKS_S]
        if self._mirror_checks and t >= self._mirror_checks[0]:
            del self._mirror_checks[0]
            if not (observer and in_play) and self.corrector.finds_mirrored(picture):
                return True
        if observer and observer.turns:
            self.corrector.turn_back(observer.turns)
            return True
        if observer and observer.sees_mirrored_cards and "mirrored" not in self.corrector.quirks:
            self.corrector.mirror()
            return True
        if observer is None or not (observer.complete or observer.scan.blind) or t < self._next_check:
            return False
        self._next_check, before = t + CHECK_EVERY_S, self._found
        if (before is None or not in_play) and self.corrector.finds_swapped(picture, observer.detections):
            return True
        self._found = picture_faults(picture, observer.view)
        self.picture_faults = tuple(fault for fault in self._found if fault in (before or ()))
        return False
