"""A building has fallen when several of its stones leave their places, and several turn up around it, all at once."""

from math import dist

from companion.world.tracks import Track
from companion.world.transit import OWED_S

AT_ONCE_S, AROUND_SIZES, FEWEST = 1.5, 4.0, 2


class Falls:
    def __init__(self) -> None:
        self._went: list[tuple[float, Track]] = []
        self._came: list[tuple[float, Track]] = []
        self._fell_at: dict[str, float] = {}

    def note(self, went: list[Track], came: list[Track], t: float) -> None:
        """After each look."""
        self._went = [each for each in self._went if t - each[0] < AT_ONCE_S] + [(t, s) for s in went if s.built]
        self._came = [each for each in self._came if t - each[0] < AT_ONCE_S] + [(t, s) for s in came if not s.fetched]
        for place in {stone.place for _, stone in self._went if stone.place}:
            gone = [stone.detection for _, stone in self._went if stone.place == place]
            reach = AROUND_SIZES * gone[0].size
            around = sum(dist(stone.detection.centre, gone[0].centre) < reach for _, stone in self._came)
            if min(len(gone), around) >= FEWEST:
                self._fell_at[place] = t

    def last(self, place: str) -> float:
        return self._fell_at.get(place, 0.0)

    def is_recent(self, place: str | None, t: float) -> bool:
        return place in self._fell_at and t - self._fell_at[place] < OWED_S
