"""Counts the tower by what comes and goes. In a deep tower of one colour, stones hide stones."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from companion.geometry.rects import Rect, area, common, grown, spanning
from companion.layout import KOBOLD
from companion.perception.detection import Detection
from companion.world.cells import GREY_RED, other_colour, spread
from companion.world.change import LEAST_CELLS, ChangeDetector, Patch
from companion.world.observation import TowerView
from companion.world.tracks import Track, Update
from companion.world.transit import Transit

# Areas are shares of the box of one blue stone.
TOUCHED_AREA = 0.1
"""Less change than this is noise."""
GRAZED_AREA = 0.025
"""While a blue stone is missed, this little is a hint: one that is set into a corner hardly shows."""
GROWN_AREA = 0.16
"""A tower whose outline has gained this much has a new stone, wherever that came from."""
SHRUNK_AREA = 0.25
"""One whose outline has lost this much has lost stones."""
VISITED_SHARE = 0.25
"""A tower with this much of it under a hand may have been built on."""
NEXT_STONE_SIZES = 0.6
"""In box sizes: a new stone's change begins within this of the tower."""
TOWER_PERCENTILE, GROUND_PERCENTILE = 92, 25
"""Percentiles of the blueness around the tower. A cell is blue if it is nearer to the first."""
MOST_RED = GREY_RED + 12
"""Purple has more red against green than this."""


class Tower:
    def __init__(self, transit: Transit, changes: ChangeDetector) -> None:
        self.view, self._transit, self._changes = TowerView(0, 0), transit, changes
        self._zone: Rect | None = None
        self._visited = self._counted = self._seen_in_part = False
        self._on_sheet = True
        self._in_vain: Detection | None = None
        """The one blue stone that was in a hand when that hand left the tower looking as before."""

    def watch(self) -> None:
        """For every frame: notes a hand at the tower, and when all that it did there has been read."""
        if self._zone:
            part = self._changes.part(self._zone)
            self._visited |= self._changes.share(self._changes.covered, self._zone) > VISITED_SHARE
            if not self._changes.restless[part].any() and np.count_nonzero(self._changes.changed[part]) < LEAST_CELLS:
                if self._visited and not self._counted and len(blue := self._blue_in_hand()) == 1:
                    self._in_vain = blue[0]
                self._visited = self._counted = self._seen_in_part = False

    def begin(self, stones: Sequence[Track]) -> None:
        """With no Kobold sheet, stones are known to be the tower only after they have come."""
        self._on_sheet = False
        if len(stones) > self.view.count:
            brought = any(stone.arrived for stone in stones)
            self.view = replace(self.view, count=len(stones), touches=self.view.touches + brought)

    def update(self, update: Update, tracks: Sequence[Track], patch: Patch) -> None:
        """Before the change detector accepts the patch."""
        members = [track for track in tracks if track.place == KOBOLD]
        before = [track for track in (*members, *update.went) if track.place == KOBOLD and track not in update.came]
        came = [track for track in update.came if track.place == KOBOLD]
        if not before and not came:
            return
        size = float(np.median([track.detection.size for track in (*before, *came)]))
        zone = grown(spanning([track.detection.box for track in (*before, *came)]), NEXT_STONE_SIZES * size)
        self._zone = zone if members else None
        if not area(common(zone, patch.rect)):
            return
        if not any(track.arrived for track in (*before, *came)):
            self.view = replace(self.view, count=max(len(members), self.view.count * bool(members)))
        if before or any(track.arrived for track in came):
            self._count(before, members, zone, patch, size)

    def _count(self, before: Sequence[Track], members: Sequence[Track], zone: Rect, patch: Patch, size: float) -> None:
        t, risen = self._changes.t, len(members) - len(before)
        touched, gained, lost = (
            cells * (self._changes.cell_px / size) ** 2 for cells in self._changed_cells(zone, patch)
        )
        in_hand = len(self._blue_in_hand())
        handled = touched > TOUCHED_AREA and (self._visited or patch.reshaded)
        grazed = touched > GRAZED_AREA and self._visited and in_hand
        if not members and self.view.count == 1 and not self._on_sheet:
            self._transit.left(t, before[0].detection)  # it was only being shown, and the tower is begun elsewhere
            return
        if (lost - gained > SHRUNK_AREA and not in_hand) or not members:
            count = max(min(self.view.count - 1, len(members)), 0)
            for track in before[: self.view.count - count]:
                self._transit.left(t, track.detection)
            self.view = replace(self.view, count=count)
            return
        if self._seen_in_part and not in_hand:
            return
        if (
            not before
            or gained - lost > GROWN_AREA
            or (handled and in_hand)
            or (risen > 0 and (patch.peek or (handled and self._counted)))
        ):
            stones = max(min(in_hand, risen) if before else risen, 1)
            # The hand went back for another stone, so it had left the first where nothing of it shows.
            stones += in_hand > stones and self._in_vain in self._blue_in_hand()
            self.view = replace(self.view, count=self.view.count + stones, touches=self.view.touches + 1)
        elif (handled or grazed) and not self._counted:
            stones, self.view = 1, replace(self.view, nudges=self.view.nudges + 1)
        else:
            return
        for _ in range(stones):
            self._transit.arrived(t, "blue")
        # What the hand still hides of this stone must not be counted again.
        self._counted, self._seen_in_part = (
            True,
            risen <= 0 and bool(self._changes.restless[self._changes.part(zone)].any()),
        )

    def _blue_in_hand(self) -> list[Detection]:
        return [stone for stone in self._transit.in_hand(self._changes.t) if stone.colour == "blue"]

    def _changed_cells(self, zone: Rect, patch: Patch) -> tuple[int, int, int]:
        """How much of the tower has changed at all, has become blue, and is blue no more."""
        changes, part = self._changes, self._changes.part(zone)
        now, before = changes.features[part], changes.reference_features[part]
        bluest = np.percentile(np.maximum(now[..., 0], before[..., 0]), TOWER_PERCENTILE)
        least = (bluest + np.percentile(np.minimum(now[..., 0], before[..., 0]), GROUND_PERCENTILE)) / 2
        is_blue, was_blue = ((cells[..., 0] > least) & (cells[..., 1] < MOST_RED) for cells in (now, before))
        open_cells = spread(np.ascontiguousarray(patch.cells[part]), 2) & ~changes.restless[part]
        repainted = other_colour(now, before) & open_cells
        touched = changes.changed[part] & open_cells & (is_blue | was_blue)
        return (
            int(touched.sum()),
            int((repainted & is_blue & ~was_blue).sum()),
            int((repainted & was_blue & ~is_blue).sum()),
        )
