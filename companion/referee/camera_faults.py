"""Decides when to say that the camera stands badly, or that its picture is poor."""

from collections.abc import Iterator

from companion.perception.health import PICTURE_FAULTS
from companion.rules.state import State
from companion.world.observation import Notice, Observation

MISAIMED_S = 3.0
"""The camera's pose is only a guess at first."""


class CameraFaults:
    def __init__(self) -> None:
        self._well_aimed_at: float | None = None
        self._told: set[str] = set()

    def update(self, seen: Observation, state: State, tower_missing: bool) -> Iterator[Notice]:
        yield from self._misaim(seen)
        yield from self._picture_faults(seen, state, tower_missing)

    def _misaim(self, seen: Observation) -> Iterator[Notice]:
        if seen.misaim is None or self._well_aimed_at is None:
            self._well_aimed_at = seen.t
        elif seen.t - self._well_aimed_at >= MISAIMED_S:
            self._well_aimed_at = float("inf")
            yield Notice(seen.misaim)

    def _picture_faults(self, seen: Observation, state: State, tower_missing: bool) -> Iterator[Notice]:
        """Each is told once, and only when it matters. On a bare table dice may never fall into a reflection."""
        found = set(seen.picture_faults)
        if tower_missing:
            found.add("tower_outside")
        if seen.sites is not None:
            found.discard("reflection")
        if state.tower or not state.blue_rolled:
            found.discard("tower_outside")
        for fault in PICTURE_FAULTS:
            if fault in found and fault not in self._told and not state.paused:
                self._told.add(fault)
                yield Notice(fault)
