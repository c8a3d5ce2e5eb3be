"""The lesson of the stones: their colours, their size, which there are and which are missing."""

import itertools
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import median

from companion.geometry.rects import Picture, area, common, grown, whole
from companion.perception.detection import Detection
from companion.perception.networks import Networks
from companion.perception.overview import TableReading, look_over
from companion.perception.recogniser import DOUBT_BELOW, Recogniser
from companion.rules.box import BUILDING_COLOURS, SHAPES, STONE_COLOURS, Box, Learned, Paint, Stock
from companion.setup.teaching.meadow import LessonPicture, lesson_pictures, why_unfit
from companion.setup.teaching.palette import palette_of
from companion.setup.teaching.pictures import inventory_chart, marked, stacked
from companion.setup.teaching.proposal import LessonError, Proposal
from companion.setup.teaching.words import counted, labelled, shapes_text, top_text
from companion.storage.boxfile import has_default_deck
from companion.words import Joined, Message, Words

WHOLE_BOX = Box()
FEWEST_STONES = 4
"""With fewer building stones in view, the box was not laid out."""
MOST_STONES = 100
"""With more stones in view, other toys are among them."""
_CROWDED_SHARE = 0.2
"""Stones that share more of the smaller box may hide each other."""
_CLEAR_SHAPE = 0.6
"""A stone whose shape has a lower probability is circled for the parent to check."""
_SIZE_SURPRISE = 1.25
"""Stones that differ from the assumed size by this factor were detected at the wrong scale."""
_EDGE_PX = 3
"""A box this near to the picture's edge may be cut off."""
_LEAST_AGREEING_COLOURS = 2
"""Missing shapes are named only if this many complete colours have the same shapes."""

_CROWDED = Message("teaching-crowded")
_CUT_OFF = Message("teaching-cut-off")
_UNCLEAR = Message("teaching-unclear-stones")
_FOREIGN = Message("teaching-foreign-stones")


@dataclass(frozen=True)
class MissingStones:
    """`colour` may be "unknown". `shapes` is empty unless the other colours show which ones they are."""

    colour: str
    count: int
    shapes: tuple[str, ...] = ()


@dataclass(frozen=True)
class StonesFinding:
    """The counts are what was seen. Only a sheet gives `cube_mm`.

    `default_deck_dropped`: these stones cannot build the deck that we ship.
    """

    palette: tuple[Paint, ...]
    cube_mm: float | None
    inventory: tuple[Stock, ...]
    stones: int
    blue_stones: int
    missing: tuple[MissingStones, ...]
    default_deck_dropped: bool


@dataclass(frozen=True, eq=False)
class _StoneCount:
    picture: Picture
    stones: list[Detection]
    troubles: dict[Words, list[Detection]]

    @property
    def troubled(self) -> list[Detection]:
        return [stone for stone in self.stones if any(stone in some for some in self.troubles.values())]

    def shapes(self, colour: str) -> Counter[str]:
        return Counter(stone.kind for stone in self.stones if stone.colour == colour)


def learn_stones(networks: Networks, pictures: Sequence[Picture], box: Box) -> Proposal[StonesFinding]:
    """Each picture shows all the stones. Several pictures vote."""
    overviews = [_overview(networks, table, box) for table in lesson_pictures(pictures, box.cube_mm)]
    palette = palette_of([detection.rgb for seen in overviews for detection in seen.detections if not detection.is_die])
    unseen = tuple(paint for paint in box.palette if all(paint.colour != new.colour for new in palette))
    recogniser = Recogniser(networks, replace(box, palette=palette + unseen))
    tallies = sorted((_tally(recogniser, seen) for seen in overviews), key=lambda t: (len(t.troubled), -len(t.stones)))
    voted = {colour: _vote([tally.shapes(colour) for tally in tallies]) for colour in STONE_COLOURS}
    inventory = tuple(Stock(c, shape, voted[c][shape]) for c in STONE_COLOURS for shape in SHAPES if voted[c][shape])
    stones, blue = sum(voted[colour].total() for colour in BUILDING_COLOURS), voted["blue"].total()
    if stones < FEWEST_STONES or stones + blue > MOST_STONES:
        seen = counted(stones, "building stone")
        raise LessonError(Message("teaching-not-all-stones", seen=seen))
    edges = [seen.view.cube_mm for seen in overviews if seen.sheets]
    cube_mm = round(median(edges), 1) if edges else None
    dropped = has_default_deck(box) and not _can_build(box, voted)
    finding = StonesFinding(palette, cube_mm, inventory, stones, blue, _missing(voted, stones), dropped)
    # No game can be played with no blue stone, so those were only left aside.
    kept_blue = () if blue else tuple(stock for stock in box.inventory if stock.colour == "blue")
    taught = replace(
        recogniser.box,
        cards=() if dropped else box.cards,
        cube_mm=cube_mm or box.cube_mm,
        inventory=inventory + kept_blue,
        stones=stones,
        blue_stones=blue or box.blue_stones,
    )
    shown = min(tallies, key=lambda tally: sum(_distance(tally.shapes(c), voted[c]) for c in STONE_COLOURS))
    chart = inventory_chart(taught, {gap.colour: gap.count for gap in finding.missing})
    picture = stacked([marked(shown.picture, shown.stones, shown.troubled), chart])
    advice = [text for text, troubled in shown.troubles.items() if troubled] + _count_advice(finding, tallies, box)
    return Proposal(box, taught, finding, _text(finding), picture, (*advice, *_odd_colours(voted)))


def forget_stones(box: Box) -> Proposal[None]:
    bare = replace(
        box, palette=(), cube_mm=None, inventory=(), stones=WHOLE_BOX.stones, blue_stones=WHOLE_BOX.blue_stones
    )
    bare = replace(bare, learned=Learned(faces=box.learned.faces, dots=box.learned.dots))
    text = Message("teaching-forget-stones")
    return Proposal(box, bare, None, text, inventory_chart(box, {}))


def inventory_text(inventory: Sequence[Stock]) -> Words:
    by_colour = {c: [s.shape for s in inventory if s.colour == c for _ in range(s.count)] for c in STONE_COLOURS}
    return Joined((labelled(top_text(c), shapes_text(shapes)) for c, shapes in by_colour.items() if shapes), "\n")


def _overview(networks: Networks, table: LessonPicture, box: Box) -> TableReading:
    """Reads the table, and again if the stones' size is a surprise, as the detector needs them at a set scale."""
    seen = look_over(Recogniser(networks, box), table.picture)
    if not seen.detections and (cause := why_unfit(table.picture)):
        raise LessonError(cause)
    if 1 / _SIZE_SURPRISE < seen.view.cube_mm / table.view.cube_mm < _SIZE_SURPRISE:
        return seen
    return look_over(Recogniser(networks, replace(box, cube_mm=seen.view.cube_mm)), table.picture)


def _tally(recogniser: Recogniser, seen: TableReading) -> _StoneCount:
    stones = [recogniser.named(detection) for detection in seen.detections if not detection.is_die]
    own, inner = [stone for stone in stones if stone.colour != "other"], grown(whole(seen.picture), -_EDGE_PX)
    crowded = [
        stone
        for one, other in itertools.combinations(own, 2)
        if area(common(one.box, other.box)) > _CROWDED_SHARE * min(area(one.box), area(other.box))
        for stone in (one, other)
    ]
    troubles: dict[Words, list[Detection]] = {
        _CROWDED: crowded,
        _CUT_OFF: [stone for stone in own if common(stone.box, inner) != stone.box],
        _UNCLEAR: [s for s in own if s.score < DOUBT_BELOW or s.probs.max() < _CLEAR_SHAPE or not s.colour_clear],
        _FOREIGN: [stone for stone in stones if stone.colour == "other"],
    }
    return _StoneCount(seen.picture, stones, troubles)


def _distance(one: Counter[str], other: Counter[str]) -> int:
    return (one - other).total() + (other - one).total()


def _vote(counts: Sequence[Counter[str]]) -> Counter[str]:
    """Returns the count nearest to all others, the first on a tie. A vote by shape could lose a misnamed stone."""
    return min(counts, key=lambda count: sum(_distance(count, other) for other in counts))


def _can_build(box: Box, voted: dict[str, Counter[str]]) -> bool:
    owned = sum((voted[colour] for colour in BUILDING_COLOURS), Counter[str]())
    return Counter(piece.shape for card in box.cards for piece in card.stones) <= owned


def _missing(voted: dict[str, Counter[str]], stones: int) -> tuple[MissingStones, ...]:
    """The rulebook gives only the total. Equal shares are assumed, and only where they explain that total."""
    share, missing = WHOLE_BOX.stones // len(BUILDING_COLOURS), []
    full = [voted[colour] for colour in BUILDING_COLOURS if voted[colour].total() == share]
    pattern = (
        full[0] if len(full) >= _LEAST_AGREEING_COLOURS and all(other == full[0] for other in full) else Counter[str]()
    )
    if all(voted[colour].total() <= share for colour in BUILDING_COLOURS):
        for colour in BUILDING_COLOURS:
            shapes = (pattern - voted[colour]).elements() if voted[colour] <= pattern else ()
            missing.append(MissingStones(colour, share - voted[colour].total(), tuple(sorted(shapes))))
    else:
        missing.append(MissingStones("unknown", WHOLE_BOX.stones - stones))
    missing.append(MissingStones("blue", WHOLE_BOX.blue_stones - voted["blue"].total()))
    return tuple(gap for gap in missing if gap.count > 0)


def _odd_colours(voted: dict[str, Counter[str]]) -> list[Words]:
    """Returns advice on each colour with shapes that the others, all alike, lack: they may be misread."""
    advice: list[Words] = []
    for colour in BUILDING_COLOURS:
        usual, *others = (voted[other] for other in BUILDING_COLOURS if other != colour)
        if usual and all(other == usual for other in others) and (surplus := voted[colour] - usual):
            name, shapes = top_text(colour), shapes_text(surplus.elements())
            advice.append(Message("teaching-odd-colour", name=name, shapes=shapes))
    return advice


def _count_advice(found: StonesFinding, tallies: Sequence[_StoneCount], box: Box) -> list[Words]:
    advice: list[Words] = []
    if not found.blue_stones:
        advice.append(Message("teaching-no-blue", blue_stones=box.blue_stones))
    if found.stones > WHOLE_BOX.stones or found.blue_stones > WHOLE_BOX.blue_stones:
        advice.append(Message("teaching-too-many"))
    elif found.missing:
        advice.append(Message("teaching-count-them"))
    if any(tally.shapes(colour) != tallies[0].shapes(colour) for tally in tallies for colour in STONE_COLOURS):
        advice.append(Message("teaching-pictures-disagree"))
    return advice


def _text(found: StonesFinding) -> Words:
    stones, blue = counted(found.stones, "building stone"), counted(found.blue_stones, "blue stone")
    total: list[Words] = [Message("teaching-counted-stones", stones=stones, blue=blue)]
    total += [Message("teaching-edge", edge=round(found.cube_mm))] if found.cube_mm else []
    lines = [Joined(total), inventory_text(found.inventory)]
    for gap in found.missing:
        colour = top_text(gap.colour)
        what = shapes_text(gap.shapes) if gap.shapes else counted(gap.count, "stone")
        lines.append(labelled(Message("teaching-missing-in", colour=colour), what))
    if not found.missing:
        lines.append(Message("teaching-nothing-missing"))
    if found.default_deck_dropped:
        lines.append(Message("teaching-deck-dropped"))
    return Joined(lines, "\n")
