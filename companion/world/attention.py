"""Holds each scan against the belief, and chooses where the detector is to look. That costs more than all else."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from companion.geometry.rects import Rect, area, grown, meet, spanning
from companion.world.cells import Cells, Part, blobs, opened, spread
from companion.world.newcomers import NEEDS_BESIDE_CHILD, RESTS_BESIDE_CHILD_S
from companion.world.reading import MARGIN_CUBES
from companion.world.scan import LEAST_CELLS, NEVER, Scan
from companion.world.tracker import BARE_SHARE, Tracker
from companion.world.tracks import Track

# The detector's time goes by the area that it reads, here in square cubes.
CUBES_A_SECOND, MOST_CUBES, CUBES_A_SCAN = 130, 400, 180
"""What it may read on average, what it may save up, and what keeps dice from waiting long."""
ROUTINE_CUBES_A_SECOND = 15
"""Of that, for reading again what nothing disagrees about."""
REACH_CUBES = 0.45
"""A stone whose centre is this near a disagreement may be the cause of it."""
WIDEST_CUBES = 9
FAINT_DIE, PLAIN_DIE = 0.35, 0.8
"""A cell that the scout gives this probability of a die is worth a look now and then, or half of it where the
table has changed; with the second, at once."""
SOUGHT_S = 2.0
FIRST_PAUSE_S, LONGEST_PAUSE_S = 0.15, 8.0
"""A disagreement that a look does not settle is looked at again, each time after twice as long."""
RECOVERY = 0.98
"""Each scan shortens those pauses again."""
SETTLED_S = 0.7
"""A change in which the scout sees nothing is mostly a shadow. It is read once it has stayed for this long."""
BUILDING_AGE_S, LOOSE_AGE_S = 3.0, 30.0
"""In routine, a building or a doubtful thing is as due after the first time as a loose stone is after the second."""
SLEEVE_CELLS = 10
"""This near to a person, what the scout takes for stones may be a pattern."""
MOST_DIE_LOOKS = 8
"""A die that cannot be read gets so many looks running, as noise and shadows pass. A doubtful stone gets half."""
DICE, STONES, UNEXPLAINED, ROUTINE = range(4)


@dataclass(frozen=True)
class Target:
    urgency: int
    rect: Rect


class Attention:
    """`new_cubes` is how much has changed, and shows the scout stones that are not known."""

    def __init__(self, scan: Scan, tracker: Tracker, colour_dice: int) -> None:
        self._scan, self._tracker, self._colour_dice = scan, tracker, colour_dice
        self._due_at, self._pause = np.full(scan.changed.shape, NEVER), np.full(scan.changed.shape, FIRST_PAUSE_S)
        self._die_like, self._targets = scan.changed.copy(), list[Target]()
        self._credit, self._routine_credit, self._t = float(MOST_CUBES), 0.0, scan.t
        self.new_cubes = 0.0

    def compare(self, cube_px: float, stone_missed: bool) -> None:
        """After each scan. While a `stone_missed` somewhere, new shading on a building is not taken for a shadow."""
        scan, tracks = self._scan, self._tracker.tracks
        self._pause = np.maximum(self._pause * RECOVERY, FIRST_PAUSE_S)
        known, known_stones, buildings = (np.zeros_like(scan.changed) for _ in range(3))
        for track in tracks:
            known[part := scan.part(track.detection.box)] = True
            known_stones[part] |= not track.detection.is_die
            buildings[part] |= track.place is not None
        solid, calm, due = scan.shows.solid, ~scan.disturbed, self._due_at <= scan.t
        quiet = ~spread(scan.hidden | (scan.moved_at > scan.t - SETTLED_S), 3)
        new = scan.unknown | scan.changed & (scan.repainted | quiet & due | buildings & stone_missed | ~known)
        strange = solid & scan.changed & calm & ~known & ~spread(scan.hidden, SLEEVE_CELLS)
        self.new_cubes = np.count_nonzero(strange) * (scan.cell_px / cube_px) ** 2

        die_like = (scan.shows.die > FAINT_DIE) | (scan.shows.die > FAINT_DIE / 2) & scan.changed
        die_like &= ~scan.hidden & ~known_stones
        lasting, self._die_like = die_like & self._die_like, die_like & ~scan.near_people
        dice = opened(die_like & (scan.shows.die > PLAIN_DIE) & ~scan.near_people) & new
        dice |= lasting & due & ~known
        if self._throw_lacks_a_die():  # then no place that changed with it waits, whatever the scout sees there
            repainted = opened(scan.changed & scan.repainted & calm & ~scan.near_people, 3)
            dice |= (lasting & (scan.changed_at > scan.t - SOUGHT_S) | repainted) & ~known
        stones = opened((solid & ~die_like | known) & new & calm) | opened(solid & due & ~known & calm, 3)
        odd = opened(scan.changed & quiet & ~known & (scan.shows.card < 0.5), 3)
        scan.accept((scan.changed | scan.unknown) & quiet & ~spread(solid | known | dice, 1))
        self._targets = [
            *self._at(dice, DICE, LEAST_CELLS // 2, cube_px),
            *self._at(stones, STONES, LEAST_CELLS, cube_px),
            *self._at(odd, UNEXPLAINED, 2 * LEAST_CELLS, cube_px),
            *(_target(track) for track in tracks if self._is_unsupported(track, due)),
        ]

    def regions(self, cube_px: float) -> Iterator[Rect]:
        """The most urgent first. Each is to be read before the next is taken."""
        t = self._scan.t
        passed, self._t = min(max(t - self._t, 0), 1), t
        self._credit = min(self._credit + passed * CUBES_A_SECOND, MOST_CUBES)
        self._routine_credit = min(self._routine_credit + passed * ROUTINE_CUBES_A_SECOND, CUBES_A_SCAN)
        left, tracks = float(CUBES_A_SCAN), self._tracker.tracks
        open_question = [_target(track) for track in tracks if self._is_open(track)]
        waiting = sorted(
            self._merged([*self._targets, *open_question, *self._routine(t)], cube_px),
            key=lambda target: target.urgency,
        )
        self._targets = []
        for target in waiting:
            if left <= 0 or (target.urgency >= UNEXPLAINED and self._credit < MOST_CUBES / 2):
                self._targets += [target] * (target.urgency < UNEXPLAINED)
                continue
            cubes = _cost(target.rect, cube_px)
            left, self._credit = left - cubes, max(self._credit - cubes, 0)
            self._routine_credit -= cubes * (target.urgency == ROUTINE)
            yield target.rect
            self._note_read(target.rect, t)

    @property
    def busy(self) -> bool:
        return bool(self._targets) or any(not track.believed and self._is_open(track) for track in self._tracker.tracks)

    def _throw_lacks_a_die(self) -> bool:
        landed = sum(track.tumbled and self._scan.t - track.since < SOUGHT_S for track in self._tracker.tracks)
        return 0 < landed < self._colour_dice

    def _is_unsupported(self, track: Track, due: Cells) -> bool:
        """The scout sees the bare table in its place, or it is a die that has not been read."""
        seen, part = track.detection, self._scan.part(track.detection.box)
        scan = self._scan
        doubtful = track.unread or (scan.share(scan.bare, seen.box) > BARE_SHARE and scan.mean(scan.bare, seen) > 0.6)
        return doubtful and bool(due[part].all())

    def _is_open(self, track: Track) -> bool:
        """A second look is to confirm the first."""
        most_looks = MOST_DIE_LOOKS if track.unread else 0 if track.believed else MOST_DIE_LOOKS / 2
        undecided = track.fading or track.looks < most_looks
        if not track.believed and track.presence >= NEEDS_BESIDE_CHILD:  # and a last one, whether it has kept still
            undecided |= track.looked_at - track.since < RESTS_BESIDE_CHILD_S <= self._scan.t - track.since
        return undecided and self._scan.in_view(track.detection)

    def _routine(self, t: float) -> list[Target]:
        def overdue(track: Track) -> float:
            settled = not track.place and track.why in ("seen", "behind") and not track.detection.is_die
            return (t - track.looked_at) / (LOOSE_AGE_S if settled else BUILDING_AGE_S)

        if self._routine_credit <= 0:
            return []
        due = sorted((track for track in self._tracker.tracks if overdue(track) > 1), key=overdue, reverse=True)
        return next(
            ([Target(ROUTINE, track.detection.box)] for track in due if self._scan.in_view(track.detection)), []
        )

    def _at(self, cells: Cells, urgency: int, least: int, cube_px: float) -> Iterator[Target]:
        widest = round(WIDEST_CUBES * cube_px / self._scan.cell_px) + 1
        for part, own in blobs(spread(cells, 1)) if cells.any() else ():
            if np.count_nonzero(own & cells[part]) >= least:
                for tile in _tiles(part, widest):
                    if cells[tile].any():
                        yield Target(
                            urgency,
                            grown(
                                self._scan.rect(tile), (REACH_CUBES * cube_px - self._scan.cell_px) * (urgency != DICE)
                            ),
                        )

    def _merged(self, targets: Sequence[Target], cube_px: float) -> list[Target]:
        """A building is read whole, and neighbours are read together where that is cheaper."""
        placed, merged = [track for track in self._tracker.tracks if track.place], list[Target]()
        for target in targets:
            places = {track.place for track in placed if meet(grown(track.detection.box, -cube_px / 4), target.rect)}
            rect = spanning(
                [
                    target.rect,
                    *(track.detection.box for track in placed if track.place in places and target.urgency != DICE),
                ]
            )
            target = Target(target.urgency, rect)
            for other in list(merged):
                both = spanning([target.rect, other.rect])
                cheaper = _cost(both, cube_px) < _cost(target.rect, cube_px) + _cost(other.rect, cube_px)
                if cheaper and _cost(both, cube_px) < CUBES_A_SCAN:
                    merged.remove(other)
                    target = Target(min(target.urgency, other.urgency), both)
            merged.append(target)
        return merged

    def _note_read(self, rect: Rect, t: float) -> None:
        scan, part = self._scan, self._scan.part(rect)
        calm = ~scan.disturbed[part]
        self._due_at[part][calm] = t + self._pause[part][calm]
        self._pause[part][calm] = np.minimum(2 * self._pause[part][calm], LONGEST_PAUSE_S)
        scan.accept(calm, part)


def _target(track: Track) -> Target:
    return Target(DICE if track.detection.is_die else STONES, track.detection.box)


def _cost(rect: Rect, cube_px: float) -> float:
    return area(grown(rect, MARGIN_CUBES * cube_px)) / cube_px**2


def _tiles(part: Part, widest: int) -> Iterator[Part]:
    downs, acrosses = (
        np.linspace(side.start, side.stop, -((side.start - side.stop) // widest) + 1).astype(int).tolist()
        for side in part
    )
    for top, bottom in zip(downs, downs[1:], strict=False):
        for left, right in zip(acrosses, acrosses[1:], strict=False):
            yield slice(top, bottom), slice(left, right)
