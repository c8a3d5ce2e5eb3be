"""The tracks and cards as evidence: with their scores, and with no pixel."""

from companion.geometry.rects import around, rounded
from companion.world.lying_card import LEAST_SIGHT, LyingCard
from companion.world.observation import Thing
from companion.world.scan import Scan
from companion.world.tracks import Track


def thing_of(track: Track, scan: Scan) -> Thing:
    box = track.detection.box
    return Thing(
        track.serial,
        "die" if track.detection.is_die else "stone",
        rounded(box),
        round(track.presence, 1),
        track.readings,
        track.place,
        _came(track.came_after, track.since),
        scan.share(scan.hidden, box) > 1 / 2,
        track.arms,
        track.why,
    )


def card_thing(card: LyingCard, place: str | None) -> Thing:
    total = card.votes.total()
    return Thing(
        card.serial,
        "card",
        rounded(around(card.corners)),
        round(card.presence, 1),
        tuple((" or ".join(ids), round(votes / total, 1)) for ids, votes in card.votes.most_common(2)),
        place,
        _came(card.came_after, card.since),
        card.sight <= LEAST_SIGHT,
        card.laid_by,
        "seen" if card.believed else "tentative",
    )


def _came(after: float | None, by: float) -> tuple[float, float] | None:
    return None if after is None else (round(after, 1), round(by, 1))
