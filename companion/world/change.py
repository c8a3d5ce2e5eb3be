"""Finds where the table has changed and come to rest, on a small copy of every frame."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from companion.geometry.rects import Floats, Picture, Rect, pixels_of
from companion.world.cells import (
    COLUMNS,
    DARK_LEVELS,
    Cells,
    Part,
    Shares,
    blobs,
    differs,
    features_of,
    grid_size,
    halved,
    other_colour,
    shrunk,
    spread,
    tolerance_of,
)

PeopleFinder = Callable[[Picture, Picture], Shares]
STILL_S = 0.18
"""Two frames without motion."""
BESIDE_MOTION_STILL_S = 0.75
"""A change that borders on a hand or on motion may be only part of something, and waits longer."""
PEEK_STILL_S = 0.75
"""Even a resting hand seldom keeps as still as a stone for this long."""
LEAST_CELLS = 7
"""Less is noise: the visible corner of a stone is about twice this."""
BARE_CELLS = 3
"""Even a white die on paper differs from the bare table in more cells."""
PERSON_ODDS = 0.4
"""Below a half, since a hand taken for the table does more harm than the reverse."""
PERSON_MARGIN_CELLS = 4
"""The segmenter misses fingertips, and a hand's edge disturbs the cells around it."""
MOTION_MARGIN_CELLS = 3
"""What moves is larger than the cells that differ from one frame to the next."""
READ_MARGIN_CELLS = 3
"""A reading covers this much more than its patch."""
LIFELESS_S = 1.5
"""A small patch that passes for a person, belongs to no body and never stirs, is a thing on the table."""
LARGEST_LIFELESS_CELLS = 2500
FIDGET_S = 0.35
"""An outline is good for this long while all motion stays within it."""
UPHEAVAL_SHARE = 0.35
"""If this share of the edges has changed, it is the camera or the light, and not the game."""
STRONG_EDGE_LEVELS = 22
"""Edges that count for that: markers, stones, a cloth's checks."""
USUAL_GAINS = (0.7, 1.4)
"""Beyond these the light is another, and becomes the new reference."""
DARKEST_LEVEL, LIT_SHARE = 24, 0.05
"""With less of the picture above that level, the light is out or the lens is covered."""
IDLE_S, PROBE_LEVELS = 1.0, 16
"""A probe within these levels of the last stands for the frame, for at most that long."""
TUMBLE_KEEPS_S = 1.2
"""Dice are read within this time of their last tumble."""
MOST_TUMBLING_SHARE = 0.03
"""If more of the picture moves with no hand on it, the table shakes."""
OTHER_FACE = 0.15
"""The top and the sides of a stone differ in brightness by more than this share."""
NEVER = -1e6


@dataclass(frozen=True, eq=False)
class Patch:
    """Changed or unknown cells that are worth reading now. A `peek` is into what passes for a person,
    and a `sweep` is for what may have changed too little to be noticed. `reshaded` cells differ only in brightness."""

    rect: Rect
    cells: Cells
    peek: bool = False
    sweep: bool = False
    reshaded: bool = False


@lru_cache(maxsize=256)
def _part(rect: Rect, grid: tuple[float, float, int, int]) -> Part:
    """Cached, as every frame asks for the same zones and stones."""
    across, down, columns, rows = grid
    in_cells = rect[0] / across, rect[1] / down, rect[2] / across, rect[3] / down
    return pixels_of(in_cells, np.empty((rows, columns, 0)))


class ChangeDetector:
    """`changed` is since a place was last read, and `unknown` cells never were. `covered` ones are at or near a
    person; `restless` ones are that, or have just moved. `small` is the frame in the light of `reference`."""

    def __init__(self, picture: Picture, t: float, find_people: PeopleFinder) -> None:
        self._find_people = find_people
        self.cell_px = max(picture.shape) / COLUMNS
        self._size = grid_size(picture)
        self._px = np.tile(np.divide(picture.shape[1::-1], self._size), 2)
        self._grid = *self._px[:2].tolist(), *self._size
        self.t = t
        self.gain: Floats = np.ones(3)
        self.small = shrunk(picture, self._size)
        self.features = features_of(self.small)
        self._take_reference(self.small.copy())
        self.changed = np.zeros(self.small.shape[:2], bool)
        self.unknown = ~self.changed
        self.covered, self.restless = self.changed.copy(), self.changed.copy()
        self._bare, self.bare_known = self.features.copy(), self.changed.copy()
        self._moved_at, self._tumbled_at = (np.full(self.changed.shape, NEVER, np.float32) for _ in range(2))
        self._stirred_at, self._tumbling_since = self._moved_at.copy(), self._moved_at.copy()
        self._tumbling = self.changed.copy()
        self._people_at = NEVER
        self._after_upheaval = self.stirred = self._fidgeted = self._pending = False
        self._probe, self._compared_at = self._probed(picture), NEVER
        self.blind = False
        """The picture is too dark to say anything of the table."""
        self.upheaval = False
        """The camera was knocked or the light is another. Nothing is to be read until `realign` has been called."""
        self.people = np.zeros((self._size[1] // 4, self._size[0] // 4), bool)
        """On cells four times as wide."""

    def update(self, picture: Picture, t: float) -> None:
        self.t, before = t, self.features
        if self._is_idle(picture):
            self.stirred, self.restless = False, self._moved_at > t - STILL_S
            return
        small = shrunk(picture, self._size)
        self.blind = bool(np.count_nonzero(small[::8, ::8] > DARKEST_LEVEL) < LIT_SHARE * small[::8, ::8].size)
        if self.blind:
            self.stirred = False
            return
        self.small = self._levelled(small)
        self.features = features_of(self.small)
        moved = differs(self.features, before, self._tolerance)
        self.changed = differs(self.features, self.reference_features, self._tolerance)
        self.stirred = bool(np.count_nonzero(moved) >= LEAST_CELLS)
        if self._people_are_stale(moved):
            self._look_for_people(moved)
        self._moved_at[spread(moved, MOTION_MARGIN_CELLS) | self.covered] = t
        self._stirred_at[moved] = t
        self.restless = self._moved_at > t - STILL_S
        # One frame is not enough: a die that a hand uncovers differs once, too.
        free = spread(moved & ~self.covered, 2)
        if 0 < np.count_nonzero(tumbling := free & self._tumbling) < MOST_TUMBLING_SHARE * free.size:
            self._tumbling_since[tumbling & (self._tumbled_at < t - TUMBLE_KEEPS_S)] = t
            self._tumbled_at[tumbling] = t
        self._tumbling, self._pending = free, True
        self._judge_upheaval()

    @property
    def compared(self) -> bool:
        """The last frame was compared in full, or a part of it has been read."""
        return self._compared_at == self.t or self._pending

    @property
    def steady(self) -> bool:
        """The picture as a whole has stopped moving, whatever the children do."""
        open_edges = self._edges & ~self.covered
        return bool(np.count_nonzero(self.restless & open_edges) <= np.count_nonzero(open_edges) / 2)

    def realign(self, picture: Picture, motion: Floats | None) -> None:
        """Carries what is known of the table over to the present light and, with `motion`, to the moved picture."""
        reference = np.asarray(cv2.transform(self.reference, np.diag(1 / self.gain)), np.uint8)
        tint = np.median(features_of(reference).astype(np.int16) - self.reference_features, axis=(0, 1)) * (1, 1, 0)
        self._bare = (self._bare + tint).clip(0, 255).astype(np.uint8)
        if motion is not None:
            to_px = np.diag([*self._px[:2], 1])
            warp = np.linalg.inv(to_px) @ motion @ to_px
            reference, self._bare = (self._warped(part, warp, cv2.INTER_LINEAR) for part in (reference, self._bare))
            self.bare_known = self._warped(self.bare_known.view(np.uint8), warp, cv2.INTER_NEAREST) > 0
            self.unknown = self._warped((~self.unknown).view(np.uint8), warp, cv2.INTER_NEAREST) == 0
        self.small, self.gain = shrunk(picture, self._size), np.ones(3)
        self._take_reference(np.where(self.unknown[..., None], self.small, reference))
        self.features = features_of(self.small)
        self.changed = differs(self.features, self.reference_features, self._tolerance)
        self._people_at, self._after_upheaval = NEVER, True
        self.upheaval = False

    def patches(self, largest_px: float) -> list[Patch]:
        """What has changed and come to rest, in parts no wider than `largest_px`."""
        if not self._pending:
            return []
        waiting, found = (self.changed | self.unknown) & ~self.restless, list[Patch]()
        self._pending = bool(self.restless.any())
        for part, own in blobs(spread(waiting, 2)):
            cells = own & waiting[part]
            if np.count_nonzero(cells) >= LEAST_CELLS:
                self._pending = True
                if (own & self.restless[part] & self.changed[part]).any():
                    cells &= self.unknown[part] | (self._moved_at[part] < self.t - BESIDE_MOTION_STILL_S)
                found += self._tiles(cells, part[1].start, part[0].start, round(largest_px / self.cell_px))
        return found

    def accept(self, patch: Patch, occupied: Sequence[Rect], postponed: Sequence[Rect]) -> None:
        """The patch has been read. Stones or dice stand in `occupied`; `postponed` places are to be read again."""
        done = spread(patch.cells, READ_MARGIN_CELLS) & ~self.restless | patch.cells
        for rect in postponed:
            done[self.part(rect)] = False
            self._moved_at[self.part(rect)] = self.t + BESIDE_MOTION_STILL_S / 2
            self.restless[self.part(rect)] = True
        mask = done.view(np.uint8)
        cv2.copyTo(self.small, mask, self.reference)
        cv2.copyTo(self.features, mask, self.reference_features)
        cv2.copyTo(tolerance_of(self.features), mask, self._tolerance)
        self._note_reference()
        first_seen = done & ~self.bare_known
        self.changed, self.unknown = self.changed & ~done, self.unknown & ~done
        for rect in occupied:
            first_seen[self.part(rect)] = False
        cv2.copyTo(self.features, first_seen.view(np.uint8), self._bare)
        self.bare_known |= first_seen

    def peek(self, rect: Rect, least_px2: float, most_px2: float = np.inf) -> Patch | None:
        """New colour in the rectangle that passes for a person, but has not stirred for a while. Blobs of more than
        `most_px2` are left out."""
        part, cells = self.part(rect), np.zeros_like(self.changed)
        if not self.covered[part].any():
            return None
        still = ~spread(np.ascontiguousarray(self._stirred_at[part] > self.t - PEEK_STILL_S), 1)
        cells[part] = still & self.covered[part] & other_colour(self.features[part], self.reference_features[part])
        for place, own in blobs(cells[part].copy()) if most_px2 < np.inf else ():
            cells[part][place] &= ~own | (np.count_nonzero(own) * self.cell_px**2 < most_px2)
        enough = np.count_nonzero(cells) * self.cell_px**2 > least_px2
        return Patch(self.bounds(cells), cells, peek=True) if enough else None

    def reshaded(self, rect: Rect, within: Sequence[Rect], before: Picture, least_px2: float) -> Patch | None:
        """A stone set before its own colour changes only brightness, in whole faces. Such cells count as changed.
        They must differ from the small frame `before` too, as a shadow may have lain on the reference."""
        part, cells = self.part(rect), np.zeros_like(self.changed)
        for box in within:
            cells[self.part(box)] = True
        own = cells[part] & ~self.restless[part] & ~other_colour(self.features[part], self.reference_features[part])
        if not own.any():
            return None
        now, *earlier = (small[part].sum(axis=2) + 3.0 * DARK_LEVELS for small in (self.small, self.reference, before))
        ratios = [np.log(now / then) for then in earlier]
        other = np.all([own & (abs(ratio - np.median(ratio[own])) > OTHER_FACE) for ratio in ratios], axis=0)
        cells[:] = False
        cells[part] = cv2.morphologyEx(other.view(np.uint8), cv2.MORPH_OPEN, np.ones((2, 2), np.uint8)) > 0
        if np.count_nonzero(cells) * self.cell_px**2 < least_px2:
            return None
        self.changed |= cells
        return Patch(self.bounds(cells), cells, reshaded=True)

    def stirring(self, within_s: float = PEEK_STILL_S) -> Cells:
        """Unlike `restless`, this leaves out a person who keeps still."""
        return self._stirred_at > self.t - within_s

    def accept_peek(self, patch: Patch, found: Sequence[Rect]) -> None:
        """What was found there is part of the table. The rest is left alone for a while."""
        self._stirred_at[patch.cells] = self.t + PEEK_STILL_S
        for part in map(self.part, found):
            self.reference[part], self.reference_features[part] = self.small[part], self.features[part]
            self._tolerance[part] = tolerance_of(self.features[part])
        self._note_reference()

    def forget_bare_table(self, rect: Rect) -> None:
        """A sheet was moved there, so the table looks another way."""
        self.bare_known[self.part(rect)] = False

    def relearn_bare_table(self, rect: Rect, occupied: Sequence[Rect]) -> None:
        """A card has come or gone there. What is in sight is the ground now; the rest will be when it is seen."""
        part, known = self.part(rect), ~(self.restless | self.unknown)
        for box in occupied:
            known[self.part(box)] = False
        self._bare[part], self.bare_known[part] = self.features[part], known[part]

    def adopt(self, cells: Cells) -> None:
        """These cells show a card. The people network takes what differs from the reference for a child."""
        for kept, now in ((self.reference, self.small), (self.reference_features, self.features)):
            kept[cells] = now[cells]
        self._tolerance[cells] = tolerance_of(self.features)[cells]
        self._bare[cells], self.bare_known[cells], self.unknown[cells] = self.features[cells], True, False
        self._note_reference()
        self._people_at = NEVER

    def adopt_box(self, box: Rect) -> None:
        """What passed for a stone there is part of the ground."""
        cells = np.zeros_like(self.changed)
        cells[self.part(box)] = ~self.restless[self.part(box)]
        self.adopt(cells)

    def differs_from_bare_table(self, part: Part = (slice(None), slice(None))) -> Cells:
        return differs(self.features[part], self._bare[part], tolerance_of(self._bare[part])) & self.bare_known[part]

    def under_people(self) -> Cells:
        """Unlike `covered`, this has no margin."""
        fine = cv2.resize(self.people.view(np.uint8), self._size, interpolation=cv2.INTER_NEAREST)
        return np.asarray(fine).view(np.bool_)

    def shows_bare_table(self) -> Cells:
        """Where the table looks as it did with nothing on it, or that is not known."""
        return ~(other_colour(self.features, self._bare) & self.bare_known)

    def is_bare(self, rect: Rect) -> bool:
        """The table is known to look there just as it did with nothing on it, so the detector can be spared."""
        part = self.part(rect)
        if not self.bare_known[part].all() or self.restless[part].any():
            return False
        bare = self._bare[part]
        return bool(np.count_nonzero(differs(self.features[part], bare, tolerance_of(bare))) < BARE_CELLS)

    def tumbled(self, rect: Rect) -> bool:
        """Something has just moved there with no hand on it."""
        return bool(self._tumbled_at[self.part(rect)].max() > self.t - TUMBLE_KEEPS_S)

    def tumble_began(self, rect: Rect) -> float:
        """When what has just tumbled there began to; now, if nothing has."""
        part = self.part(rect)
        return float(self._tumbling_since[part][self._tumbled_at[part] > self.t - TUMBLE_KEEPS_S].min(initial=self.t))

    def tumbling_area(self, rect: Rect) -> Rect:
        """The part of the rectangle in which something has just tumbled."""
        cells, part = np.zeros_like(self.changed), self.part(rect)
        cells[part] = self._tumbled_at[part] > self.t - TUMBLE_KEEPS_S
        return self.bounds(cells) if cells.any() else rect

    def last_tumbled(self, rect: Rect) -> float:
        return float(self._tumbled_at[self.part(rect)].max())

    def tumbling_spots(self, rect: Rect, since: float) -> list[Rect]:
        """The places in the rectangle, and away from people, where something has tumbled since then."""
        cells, part = np.zeros_like(self.changed), self.part(rect)
        cells[part] = (self._tumbled_at[part] >= since) & ~self.covered[part]
        spots = [(columns.start, rows.start, columns.stop, rows.stop) for (rows, columns), _ in blobs(spread(cells, 1))]
        return [(x0, y0, x1, y1) for x0, y0, x1, y1 in (self._px * spot for spot in spots)]

    def last_moved(self, rect: Rect) -> float:
        return float(self._moved_at[self.part(rect)].max())

    def part(self, rect: Rect) -> Part:
        return _part(rect, self._grid)

    def share(self, cells: Cells, rect: Rect) -> float:
        """How much of the rectangle the set cells take up."""
        part = cells[self.part(rect)]
        return float(np.count_nonzero(part) / part.size)

    def sample(self, cells: Cells, rect: Rect, steps: int = 8) -> Shares:
        """The share of set cells, on a grid over the rectangle."""
        part = cells[self.part(rect)].astype(np.float32)
        return np.asarray(cv2.resize(part, (steps, steps), interpolation=cv2.INTER_AREA), np.float32)

    def bounds(self, cells: Cells) -> Rect:
        x, y, width, height = cv2.boundingRect(cells.view(np.uint8))
        x0, y0, x1, y1 = (self._px * (x, y, x + width, y + height)).tolist()
        return x0, y0, x1, y1

    def _tiles(self, cells: Cells, x: int, y: int, largest: int) -> Iterator[Patch]:
        if np.count_nonzero(cells) < LEAST_CELLS:
            return
        downs, acrosses = (np.linspace(0, side, -(-side // largest) + 1).astype(int) for side in cells.shape)
        for top, bottom in zip(downs, downs[1:], strict=False):
            for left, right in zip(acrosses, acrosses[1:], strict=False):
                if np.count_nonzero(tile := cells[top:bottom, left:right]) >= LEAST_CELLS:
                    own = np.zeros_like(self.changed)
                    own[y + top : y + bottom, x + left : x + right] = tile
                    yield Patch(self.bounds(own), own)

    def _take_reference(self, small: Picture) -> None:
        self.reference, self.reference_features = small, features_of(small)
        self._tolerance = tolerance_of(self.reference_features)
        self._note_reference()

    def _note_reference(self) -> None:
        self._edges = (
            cv2.inRange(self.reference_features, (0, 0, 128 - STRONG_EDGE_LEVELS), (255, 255, 128 + STRONG_EDGE_LEVELS))
            == 0
        )
        self._half_reference = halved(self.reference)

    def _probed(self, picture: Picture) -> Picture:
        return np.asarray(cv2.resize(picture, (self._size[0] // 3, self._size[1] // 3)), np.uint8)

    def _is_idle(self, picture: Picture) -> bool:
        """With nobody in view, a sparse probe that is as it was spares the whole comparison, for a while."""
        if self.people.any():
            return False
        probe = self._probed(picture)
        if (
            self.t - self._compared_at < IDLE_S
            and not self.stirred
            and cv2.norm(probe, self._probe, cv2.NORM_INF) < PROBE_LEVELS
        ):
            return True
        self._probe, self._compared_at = probe, self.t
        return False

    def _judge_upheaval(self) -> None:
        open_edges = self._edges & ~(self.covered | self.unknown)
        most = np.count_nonzero(self.changed & open_edges) > UPHEAVAL_SHARE * np.count_nonzero(open_edges) + LEAST_CELLS
        self._after_upheaval &= bool(most)
        relit = self.gain.min() < USUAL_GAINS[0] or self.gain.max() > USUAL_GAINS[1]
        self.upheaval = bool(relit or (most and not self._after_upheaval))

    def _people_are_stale(self, moved: Cells) -> bool:
        """Children who only fidget where they are need not be found anew in every frame."""
        age = self.t - self._people_at
        self._fidgeted |= self.stirred
        if self._fidgeted:
            return bool(age > FIDGET_S or not self.stirred or np.count_nonzero(moved & ~self.covered) >= LEAST_CELLS)
        return age > LIFELESS_S and bool(self.people.any() or self._people_at == NEVER)

    def _look_for_people(self, moved: Cells) -> None:
        self._people_at, self._fidgeted = self.t, False
        people = self._find_people(halved(self.small), self._half_reference) > PERSON_ODDS
        for (rows, columns), own in blobs(people):
            inland = rows.start and columns.start and rows.stop < len(people) and columns.stop < people.shape[1]
            if inland and 16 * np.count_nonzero(own) < LARGEST_LIFELESS_CELLS:
                part = slice(4 * rows.start, 4 * rows.stop), slice(4 * columns.start, 4 * columns.stop)
                people[rows, columns] &= ~own | (np.count_nonzero(moved[part]) >= LEAST_CELLS)
        self.people = people
        self.covered = spread(self.under_people(), PERSON_MARGIN_CELLS)

    def _levelled(self, small: Picture) -> Picture:
        """Undoes a swing of exposure or white balance."""
        grid = slice(4, None, 16), slice(4, None, 16)
        ratios = ((self.reference[grid] + 2.0) / (small[grid] + 2.0))[~self.covered[grid]]
        if len(ratios):
            self.gain = np.sort(ratios.T)[:, len(ratios) // 2]  # np.median takes several times as long
        return np.asarray(cv2.transform(small, np.diag(self.gain)), np.uint8)

    def _warped(self, cells: Picture, warp: Floats, flags: int) -> Picture:
        return np.asarray(cv2.warpPerspective(cells, warp, self._size, flags=flags), np.uint8)
