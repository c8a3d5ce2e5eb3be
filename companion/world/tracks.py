"""A stone or die over time, and what one reading says of it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from companion.geometry.rects import Rect, area, common, grown
from companion.perception.detection import Detection
from companion.world.cells import Cells
from companion.world.change import ChangeDetector
from companion.world.observation import Arm

SIGHT_POWER = 5
"""One look at a whole stone far outweighs many at a corner of it."""
CLEARER_COLOUR_SHARE = 0.2
"""A look with this share of the votes may settle a colour that was in doubt."""
TOUCHING_SIZES = 0.15


@dataclass(eq=False)
class Track:
    """`arrived` is set if it was seen to come, and not just noticed; `in_play` if that was after the first roll.
    `place` is the sheet that it belongs to, and `beside` says that it stands off that sheet's field. A stone is
    `accounted` for if one like it had just left another place."""

    detection: Detection
    since: float
    arrived: bool
    in_play: bool
    place: str | None = None
    beside: bool = False
    accounted: bool = False
    lost_sight: bool = False
    tumbled: bool = False
    arms: tuple[Arm, ...] = ()
    missed_at: float | None = None
    """When a built stone was not found again though nothing hides it, and yet not seen to be gone."""
    misses: int = 0
    looks: int = 0
    weight: float = field(init=False)

    def __post_init__(self) -> None:
        self.weight = _worth(self.detection)

    @property
    def built(self) -> bool:
        return self.place is not None and self.place.isdigit()

    @property
    def is_stone(self) -> bool:
        """One of the game's, and not a die or a thing of another colour."""
        return not self.detection.is_die and self.detection.colour != "other"

    def confirm(self, seen: Detection, moved: bool) -> None:
        """Every look has a vote. The mask stays that of the best one."""
        old, share = self.detection, _worth(seen) / (_worth(seen) + self.weight)
        self.misses, self.lost_sight, self.missed_at = 0, False, None
        box = seen.box if moved else tuple((np.multiply(old.box, 1 - share) + np.multiply(seen.box, share)).tolist())
        better = seen if share > 0.5 and (seen.colour == old.colour or seen.colour_clear) else old
        if old.colour == "other" or (seen.colour_clear and not old.colour_clear and share > CLEARER_COLOUR_SHARE):
            better = seen
        odds = old.odds * (1 - share) + seen.odds * share
        self.detection = replace(better, box=box, odds=odds, score=max(old.score, seen.score))
        self.weight += _worth(seen)


def _worth(detection: Detection) -> float:
    return float(detection.score * detection.mask.mean()) ** SIGHT_POWER + 1e-9


@dataclass(frozen=True, eq=False)
class Reading:
    """The detections of one region, and what has changed there. `in_hand` are stones that have left their place."""

    region: Rect
    detections: Sequence[Detection]
    changes: ChangeDetector
    in_play: bool
    in_hand: Sequence[Detection]
    table_shows: Callable[[], Cells]
    still_shows: Callable[[Detection], bool]
    """Whether a stone's colour is still within its mask."""
    obstructed: bool = False
    """Something that was not taken for a person stirs at a house there, and may hide its stones."""
    peek: bool = False
    """The region passes for part of a person, so only what is missed elsewhere can be found in it."""


@dataclass
class Update:
    """`postponed` are the boxes of what a hand or motion kept from being read."""

    came: list[Track] = field(default_factory=list)
    went: list[Track] = field(default_factory=list)
    moved: list[Track] = field(default_factory=list)
    postponed: list[Rect] = field(default_factory=list)

    @property
    def tracks(self) -> list[Track]:
        return self.came + self.went + self.moved


def touching(one: Detection, other: Detection, margin_sizes: float = TOUCHING_SIZES) -> bool:
    return bool(area(common(grown(one.box, margin_sizes * one.size), other.box)))
