"""Children build one stone at a time. Stones that are fetched and put down together are only laid ready."""

from collections.abc import Sequence
from math import dist, inf

from companion.world.tracks import Track
from companion.world.transit import CARRY_S, Transit

TOGETHER_S, TOGETHER_SIZES = 1.0, 4.0
"""Stones of one handful turn up within this time, and this near to each other."""
READY_S = 12.0
"""What still lies there after this long is built."""


def note_handful(stone: Track, tracks: Sequence[Track], transit: Transit, t: float) -> list[Track]:
    """For a stone that has just been brought. Returns the others that turn out to wait with it."""
    if not _is_fetched(stone):
        return []
    others = [
        other
        for other in tracks
        if other is not stone and _is_fetched(other) and abs(stone.since - other.since) < TOGETHER_S
        if dist(stone.detection.centre, other.detection.centre) < TOGETHER_SIZES * stone.detection.size
    ]
    in_hand = (m for m in transit.in_hand(t) if m.place is None and m.stone.colour != "blue" and t - m.at < CARRY_S)
    for each in (stone, *others) if others or any(in_hand) else ():
        each.waits_until = stone.since + (READY_S if others else TOGETHER_S)
    return others


def done_waiting(tracks: Sequence[Track], t: float) -> list[Track]:
    done = [track for track in tracks if -inf < track.waits_until <= t]
    for stone in done:
        stone.waits_until = -inf
    return done


def _is_fetched(stone: Track) -> bool:
    return stone.fetched and stone.in_play and stone.detection.colour != "blue"
