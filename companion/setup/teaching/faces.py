"""The lessons of the dice and the blue stones: how many dice there are, and what their tops look like."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import median_high

from companion.geometry.rects import Picture
from companion.perception.detection import Detection
from companion.perception.looks import likeness, look_of, looks_are_stale, stamp_of, taught_looks
from companion.perception.networks import Networks
from companion.perception.recogniser import Recogniser
from companion.rules.box import DIE_COLOURS, UNDERSIDES, Box, Look
from companion.setup.teaching.meadow import LessonPicture, lesson_pictures
from companion.setup.teaching.pictures import close_up, marked, side_by_side
from companion.setup.teaching.prompts import FACES, prompt_for
from companion.setup.teaching.proposal import LessonError, Proposal
from companion.setup.teaching.words import counted, labelled, top_text
from companion.words import Joined, Message, Words

MOST_DICE = 6
"""A higher count of colour dice is a miscount."""
MOST_LOOKS_A_TOP = 8
"""Only the latest are kept, which bounds the box's file."""
STALE = Message("teaching-stale")
_TWIN = 0.985
"""Looks that are this alike show the same top, whatever they were called."""


@dataclass(frozen=True)
class DiceFinding:
    colour_dice: int
    tops: tuple[str, ...]


@dataclass(frozen=True)
class FaceFinding:
    """`read_as` is each picture's reading with no teaching. `looks` counts this top's looks, old ones included."""

    top: str
    read_as: tuple[str, ...]
    looks: int


def learn_dice(networks: Networks, pictures: Sequence[Picture], box: Box) -> Proposal[DiceFinding]:
    """Counts the colour dice. Several pictures vote."""
    recogniser, counts = Recogniser(networks, box), []
    for table in lesson_pictures(pictures, box.cube_mm):
        # A white side may read as blank, but pips and the figure are the Kobold die's alone.
        dice = [die for die in table.detections(recogniser) if die.is_die and die.top in (*DIE_COLOURS, "0", "unsure")]
        counts.append((dice, table))
    count = median_high(len(dice) for dice, _ in counts)
    dice, table = next(entry for entry in counts if len(entry[0]) == count)
    seen = counted(count, "colour die")
    if not 1 <= count <= MOST_DICE:
        raise _refusal(seen, "dice")
    unclear, advice = [die for die in dice if die.top not in DIE_COLOURS], []
    if unclear:
        advice.append(Message("teaching-is-colour-die"))
    if count != Box().colour_dice or any(len(other) != count for other, _ in counts):
        whole = Box().colour_dice
        advice.append(Message("teaching-whole-box-dice", whole=whole))
    finding = DiceFinding(count, tuple(die.top for die in dice))
    text, picture = labelled(Message("teaching-counted"), seen), marked(table.picture, dice, unclear)
    return Proposal(box, replace(box, colour_dice=count), finding, text, picture, tuple(advice))


def learn_face(networks: Networks, pictures: Sequence[Picture], box: Box, top: str) -> Proposal[FaceFinding]:
    """Each picture shows one die with `top` up, or one blue stone for "symbol" and "plain"; best turned each time."""
    if top not in FACES:
        names = ", ".join(FACES)
        raise LessonError(Message("teaching-no-such-face", names=names))
    untaught = Recogniser(networks, replace(box, looks=(), learned=replace(box.learned, faces=(), dots=())))
    shown = [(table, _the_one(untaught, table, top)) for table in lesson_pictures(pictures, box.cube_mm)]
    new = [look_of(top, untaught.faces.face(t.picture, detection, t.view.whites).features) for t, detection in shown]
    stale = looks_are_stale(networks, box)
    old = () if stale else taught_looks(box)
    _refuse_twins(new, old)
    own = list(dict.fromkeys([*(look for look in old if look.top == top), *new]))[-MOST_LOOKS_A_TOP:]
    looks = (stamp_of(networks), *(look for look in old if look.top != top), *own)
    read_as = tuple(
        untaught.faces.read_underside(table.picture, detection, table.view.whites)
        if top in UNDERSIDES
        else detection.top
        for table, detection in shown
    )
    advice = [_mistaken(other) for other in dict.fromkeys(read_as) if other not in (top, "unsure")]
    lines = [labelled(Message("teaching-remembered-as"), top_text(top))]
    if stale:
        lines.append(STALE)
    picture = side_by_side([close_up(table.picture, detection) for table, detection in shown[-MOST_LOOKS_A_TOP:]])
    finding = FaceFinding(top, read_as, len(own))
    return Proposal(box, replace(box, looks=looks), finding, Joined(lines, "\n"), picture, tuple(advice))


def forget_looks(box: Box) -> Proposal[None]:
    text = Message("teaching-forget-faces")
    return Proposal(box, replace(box, looks=()), None, text, side_by_side([]))


def _the_one(recogniser: Recogniser, table: LessonPicture, top: str) -> Detection:
    detections = table.detections(recogniser)
    if top in UNDERSIDES:
        found, noun = (
            [detection for detection in detections if not detection.is_die and detection.colour == "blue"],
            "blue stone",
        )
    else:
        found, noun = [detection for detection in detections if detection.is_die], "die"
    if len(found) != 1:
        raise _refusal(counted(len(found), noun), top)
    return found[0]


def _refuse_twins(new: Sequence[Look], old: Sequence[Look]) -> None:
    """Raises if a new look matches another top's, as when a die was not turned over.

    Colours are exempt: their dots differ in hue alone.
    """
    for look in new:
        for other in old:
            comparable = other.top != look.top and not {look.top, other.top} <= set(DIE_COLOURS)
            if comparable and likeness(look, other) > _TWIN:
                name = top_text(other.top)
                raise LessonError(Message("teaching-twin", name=name))


def _mistaken(top: str) -> Words:
    name = top_text(top)
    return Message("teaching-mistaken", name=name)


def _refusal(seen: Words, step: str) -> LessonError:
    return LessonError(Joined([Message("teaching-i-see", seen=seen), prompt_for(step)]))
