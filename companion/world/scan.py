"""The whole frame in cells, a few times a second: what the scout sees there, and what has moved or changed."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache

import cv2
import numpy as np

from companion.geometry.rects import Floats, Picture, Rect
from companion.perception.detection import Detection
from companion.perception.scouting import Scouting, log_light
from companion.world.cells import (
    NOISE_LEVELS,
    Cells,
    Part,
    Shares,
    blobs,
    differs,
    features_of,
    grid_size,
    halved,
    opened,
    other_colour,
    shrunk,
    spread,
    tolerance_of,
)

Scout = Callable[[Picture, Picture], Scouting]
SCAN_EVERY_S = 0.19
"""Every second frame. A child may leave a house in sight for only half a second."""
IDLE_SCOUT_S = 1.0
"""While nothing moves, the scout's last answer stands for this long."""
LEAST_CELLS = 6
"""Less is noise: the visible corner of a stone is about twice this."""
LEAST_PERSON_CELLS = 50
"""A fist is several times this."""
FAINT_PERSON, PATTERN_CELLS = 0.3, 7
"""The checks of a sleeve pass for stones here and there. Gaps of that width between its faint parts are closed."""
NOISE_MEANS = 4.5
"""In a grainy picture, a difference must be this many times the usual one between two frames."""
DARKEST_LEVEL, LIT_SHARE = 24, 0.05
"""With less of the picture above that level, the light is out or the lens is covered."""
USUAL_GAINS = (0.7, 1.4)
"""Beyond these, levelling would clip or coarsen the picture, so the new light becomes the reference."""
STRONG_EDGE_LEVELS, UPHEAVAL_SHARE = 22, 0.35
"""If this share of such edges has changed, it is the camera or the cloth, and not the game."""
KNOCK_CELLS, FIT_CELLS, LEAST_CORNERS = 0.4, 0.6, 12
"""The camera has moved if so many corners agree, to within the second, on a shift of more than the first."""
TUMBLE_KEEPS_S = 1.2
"""Dice are read within this time of their last tumble."""
DISTURBED_SHARE = 0.35
"""With more of it under a hand or in motion, a thing is neither found nor missed."""
LATELY_S = 3.0
"""A change that was read within this time may be the one that brought a stone."""
NEVER = -1e6


class Scan:
    """`changed` cells differ from how they looked when last read, and `unknown` ones never were read. `hidden` ones
    are at a person. `small` is the frame in the light of the reference; `gain` is what brings it there."""

    def __init__(self, picture: Picture, t: float, scout: Scout) -> None:
        self._scout, self._size = scout, grid_size(picture)
        self._px = picture.shape[1] / self._size[0], picture.shape[0] / self._size[1]
        self.cell_px = max(self._px)
        self.t = self._scouted_at = NEVER
        self.count = 0
        self.gain: Floats = np.ones(3)
        self._light = log_light(large := self._shrunk(picture))
        self.small = halved(large)
        self.features = features_of(self.small)
        self.tolerance = tolerance_of(self.features)
        self.shows = scout(self._light, self._light)
        self.changed = np.zeros(self.small.shape[:2], bool)
        self.hidden, self.near_people, self.moving, self.bare, self._free = (self.changed.copy() for _ in range(5))
        self.unknown, self.disturbed, self._attested = ~self.changed, self.changed.copy(), self.changed.copy()
        self.reference, self._reference_features = self.small.copy(), self.features.copy()
        self._was_solid, self._dice = self.shows.solid.copy(), self.shows.solid
        self._noise: Floats = np.array(NOISE_LEVELS, float)
        self.moved_at, self.hidden_at, self.bare_at, self.changed_at, self._tumbled_at, self._tumbling_since = (
            np.full(self.changed.shape, NEVER) for _ in range(6)
        )
        self.solid_at = self.changed_at.copy()
        self.repainted_at, self.repainted = self.changed_at.copy(), self.changed.copy()
        """`changed_at` is when a change was last read. `repainted` cells show another colour or thing than before."""
        self.blind = False
        """The picture is too dark to say anything of the table."""
        self.upheaval = False
        """Most of the picture has changed. Nothing is to be read until it has been realigned or forgotten."""
        self.stirred, self.steady = False, True
        """The picture as a whole has stopped moving, whatever the children do."""
        self._rebased: Floats = np.ones(3)

    def update(self, picture: Picture, t: float) -> bool:
        """Returns whether it was time for a new scan."""
        if 0 <= t - self.t < SCAN_EVERY_S:
            return False
        self.t, self.count, large = t, self.count + 1, self._shrunk(picture)
        self.blind = bool(np.count_nonzero(large[::16, ::16] > DARKEST_LEVEL) < LIT_SHARE * large[::16, ::16].size)
        if self.blind:
            return True
        large = self._levelled(large)
        before, light_before = self.features, self._light
        self.small, self._light = halved(large), log_light(large)
        self.features = features_of(self.small)
        usual = np.minimum(cv2.absdiff(self.features[::4, ::4], before[::4, ::4]), 2 * self._noise)[
            ~self.hidden[::4, ::4]
        ]
        if len(usual):
            self._noise += (np.maximum(NOISE_MEANS * np.median(usual, axis=0), NOISE_LEVELS) - self._noise) / 3
        self.tolerance = tolerance = tolerance_of(self.features, self._noise)
        moving, was_hidden = differs(self.features, before, tolerance), self.hidden
        was_stirred, self.stirred = self.stirred, bool(np.count_nonzero(moving) >= LEAST_CELLS)
        self.changed = differs(self.features, self._reference_features, tolerance) & ~self.unknown
        self._attested &= ~self.changed | was_hidden | moving
        if self.stirred or was_stirred or t - self._scouted_at >= IDLE_SCOUT_S:
            self.shows, self._scouted_at = self._scout(self._light, light_before).with_stones(self._attested), t
            self.hidden = _people(self.shows.person)
            self.near_people = spread(self.hidden, 2)
            self.bare = (self.shows.table + self.shows.card > 0.8) & ~self.hidden
        self.moving = moving & (self.hidden | ~spread(was_hidden, 1))  # what is only uncovered has not moved
        self.disturbed = self.hidden | self.moving
        other_thing = other_colour(self.features, self._reference_features) | (self.shows.solid != self._was_solid)
        self.repainted = self.changed & other_thing
        self.moved_at[self.moving & ~self.hidden], self.hidden_at[self.hidden], self.bare_at[self.bare] = t, t, t
        self.solid_at[self.shows.solid & ~self.near_people] = t
        self._note_tumbling()
        edges = (_strong(self.features) | _strong(self._reference_features)) & ~(self.hidden | self.unknown)
        self.upheaval = bool(
            np.count_nonzero(self.changed & edges) > UPHEAVAL_SHARE * np.count_nonzero(edges) + 20 * LEAST_CELLS
        )
        self.steady = bool(np.count_nonzero(self.moving & edges) <= UPHEAVAL_SHARE * np.count_nonzero(edges))
        return True

    @property
    def light(self) -> Floats:
        """Blue, green and red, in shares of the first frame's."""
        return self._rebased / self.gain

    def accept(self, cells: Cells, part: Part = (slice(None), slice(None))) -> None:
        """These cells of the part have been read as they are now."""
        if not cells.any():
            return
        self.changed_at[part][cells & self.changed[part]] = self.t
        self.repainted_at[part][cells & self.changed[part] & self.repainted[part]] = self.t
        for kept, now in (
            (self.reference, self.small),
            (self._reference_features, self.features),
        ):
            kept[part] = cv2.copyTo(now[part], cells.view(np.uint8), kept[part].copy())
        np.copyto(self._was_solid[part], self.shows.solid[part], where=cells)
        self.changed[part] &= ~cells
        self.unknown[part] &= ~cells

    def attest(self, stones: Sequence[Detection]) -> None:
        """These show, whatever the scout says, until their place changes."""
        for part, sight in map(self.sight, stones):
            self._attested[part] |= sight > sight.max() / 4
        self._scouted_at = NEVER

    def forget(self) -> None:
        """Nothing that was seen before says what has come since."""
        self.unknown[:], self.changed[:], self.bare_at[:], self.upheaval = True, False, NEVER, False
        self.reference, self._reference_features = self.small.copy(), self.features.copy()

    def realign(self) -> Floats | None:
        """After an upheaval. If the camera has only moved, carries the reference over and returns the motion."""
        self._attested[:] = False
        before, after = (cv2.cvtColor(small, cv2.COLOR_BGR2GRAY) for small in (self.reference, self.small))
        corners = cv2.goodFeaturesToTrack(before, 200, 0.02, 5, mask=(~self.hidden & ~self.unknown).view(np.uint8))
        if corners is None or len(corners) < LEAST_CORNERS:
            return None
        followed, found, _ = cv2.calcOpticalFlowPyrLK(before, after, corners, corners.copy(), maxLevel=4)
        ends = [points[found > 0].reshape(-1, 2) for points in (corners, followed)]
        warp, fits = (
            cv2.findHomography(ends[0], ends[1], cv2.RANSAC, FIT_CELLS)
            if found.sum() >= LEAST_CORNERS
            else (None, None)
        )
        if warp is None or fits is None or fits.sum() < max(LEAST_CORNERS, len(corners) / 2):
            return None
        if np.median(np.linalg.norm(ends[1] - ends[0], axis=1)) < KNOCK_CELLS:
            warp = np.eye(3)
        self.unknown = (
            cv2.warpPerspective((~self.unknown).view(np.uint8), warp, self._size, flags=cv2.INTER_NEAREST) == 0
        )
        self.bare_at = cv2.warpPerspective(
            self.bare_at, warp, self._size, flags=cv2.INTER_NEAREST, borderValue=(NEVER,)
        )
        moved = cv2.warpPerspective(self.reference, warp, self._size, borderMode=cv2.BORDER_REPLICATE)
        self.reference = np.where(self.hidden[..., None], moved, self.small).astype(np.uint8)
        self._reference_features, self.changed[:], self.upheaval = features_of(self.reference), False, False
        self._was_solid = self.shows.solid.copy()
        to_px = np.array([(self._px[0], 0, self._px[0] / 2), (0, self._px[1], self._px[1] / 2), (0, 0, 1)])
        return np.asarray(to_px @ warp @ np.linalg.inv(to_px))

    def tumble_began(self, rect: Rect) -> float | None:
        """When something began to move there with no hand on it, if it has just done so."""
        part = self.part(rect)
        times = self._tumbling_since[part][self._tumbled_at[part] > self.t - TUMBLE_KEEPS_S]
        return float(times.min()) if len(times) else None

    def part(self, rect: Rect) -> Part:
        """At least one cell."""
        return _part(rect, self._px, self._size)

    def holds(self, rect: Rect) -> bool:
        """Whether it lies within the frame."""
        return min(rect) >= 0 and rect[2] <= self._px[0] * self._size[0] and rect[3] <= self._px[1] * self._size[1]

    def rect(self, part: Part) -> Rect:
        (across, down), (rows, columns) = self._px, part
        return columns.start * across, rows.start * down, columns.stop * across, rows.stop * down

    def share(self, cells: Cells, rect: Rect) -> float:
        """How much of the rectangle the set cells take up."""
        part = cells[self.part(rect)]
        return float(np.count_nonzero(part) / part.size)

    def sight(self, thing: Detection) -> tuple[Part, Shares]:
        """The cells of its box, and how much of each shows it."""
        part = self.part(thing.box)
        return part, np.asarray(cv2.resize(thing.mask, self.changed[part].shape[::-1]) ** 2 + 1e-4, np.float32)

    def mean(self, values: Cells | Shares, thing: Detection) -> float:
        """Over the cells that show it."""
        part, sight = self.sight(thing)
        return float((values[part] * sight).sum() / sight.sum())

    def in_view(self, thing: Detection) -> bool:
        """A die that has just landed seems to move. Its second look tells whether it does."""
        return self.mean(self.hidden if thing.is_die else self.disturbed, thing) <= DISTURBED_SHARE

    def lately(self, thing: Detection, since: float = np.inf) -> tuple[float, float]:
        """How much of it has changed, and how much has been repainted, in the last seconds or since that time."""
        (part, sight), since = self.sight(thing), min(since, self.t - LATELY_S)
        changed = self.changed[part] | (self.changed_at[part] > since)
        repainted = (self.changed[part] & self.repainted[part]) | (self.repainted_at[part] > since)
        return float((changed * sight).sum() / sight.sum()), float((repainted * sight).sum() / sight.sum())

    def handled(self, thing: Detection, since: float) -> float:
        """How much of it a person has hidden since that time."""
        part, sight = self.sight(thing)
        return float(((self.hidden_at[part] >= since) * sight).sum() / sight.sum())

    def last_there(self, thing: Detection) -> float:
        """When a thing that has gone was last in its place. NEVER if too little of the table shows there to tell."""
        part, sight = self.sight(thing)
        times = self.solid_at[part][(sight > sight.max() / 2) & self.bare[part]]
        return float(np.median(times)) if len(times) >= LEAST_CELLS else NEVER

    def _shrunk(self, picture: Picture) -> Picture:
        return shrunk(picture, (2 * self._size[0], 2 * self._size[1]))

    def _note_tumbling(self) -> None:
        """One scan is not enough: a die that a hand uncovers differs once, too."""
        dice, before = self.shows.die > 0.3, self._dice  # a pale die differs too little from a pale table
        self._dice, moving = dice, self.moving | opened(dice != before)
        free = spread(moving & ~spread(self.hidden_at > self.t - 1.5 * SCAN_EVERY_S, 2), 2)
        tumbling, self._free = free & self._free, free
        self._tumbling_since[tumbling & (self._tumbled_at < self.t - TUMBLE_KEEPS_S)] = self.t - SCAN_EVERY_S
        self._tumbled_at[tumbling] = self.t

    def _levelled(self, large: Picture) -> Picture:
        """Undoes a swing of exposure or white balance."""
        ratios = ((self.reference[2::8, 2::8] + 2.0) / (large[4::16, 4::16] + 2.0))[~self.hidden[2::8, 2::8]]
        if len(ratios):
            self.gain = np.sort(ratios.T)[:, len(ratios) // 2]  # np.median takes several times as long
        if self.gain.min() < USUAL_GAINS[0] or self.gain.max() > USUAL_GAINS[1]:
            self.reference = np.asarray(cv2.transform(self.reference, np.diag(1 / self.gain)), np.uint8)
            self._reference_features = features_of(self.reference)
            self._rebased, self.gain = self._rebased / self.gain, np.ones(3)
        return np.asarray(cv2.transform(large, np.diag(self.gain)), np.uint8)


@lru_cache(maxsize=1024)
def _part(rect: Rect, cell_px: tuple[float, float], size: tuple[int, int]) -> Part:
    (across, down), (columns, rows) = cell_px, size
    x, y = min(max(int(rect[0] / across), 0), columns - 1), min(max(int(rect[1] / down), 0), rows - 1)
    return slice(y, max(math.ceil(rect[3] / down), y + 1)), slice(x, max(math.ceil(rect[2] / across), x + 1))


def _people(person: Shares) -> Cells:
    square = np.ones((PATTERN_CELLS, PATTERN_CELLS), np.uint8)
    faint, people = cv2.morphologyEx((person > FAINT_PERSON).view(np.uint8), cv2.MORPH_CLOSE, square) > 0, person > 0.5
    for part, own in list(blobs(faint)):
        if np.count_nonzero(own & people[part]) < LEAST_PERSON_CELLS:
            people[part] &= ~own
            faint[part] &= ~own
    return np.asarray(spread(people, 1) | faint)


def _strong(features: Picture) -> Cells:
    return np.asarray(
        cv2.inRange(features, (0, 0, 128 - STRONG_EDGE_LEVELS), (255, 255, 128 + STRONG_EDGE_LEVELS)) == 0
    )
