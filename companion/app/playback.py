"""Plays a stretch of a recording, or of stored evidence, through the game loop."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import TypeVar

from companion.app.loop import GameLoop
from companion.camera.ports import Camera, Frame
from companion.errors import UserError
from companion.storage.evidence import Evidence, Heading
from companion.storage.moments import Moment
from companion.words import Message

_Timed = TypeVar("_Timed", Frame, Moment)


def play_back(table: GameLoop, source: Camera | Evidence, heading: Heading, after_each: Callable[[], None]) -> None:
    """A later start is like a restart: the game catches up with the table, and blames nobody for what it missed."""
    table.t = max(heading.start, heading.began)
    game = table.begin(heading.party, heading.past)
    if heading.start:
        game.catch_up()
    corrections = deque((t, fact) for t, fact in heading.corrections if t >= heading.start)
    for item in _items(source, heading):
        if isinstance(item, Frame):
            table.step(item)
        else:
            table.feed(item)
        while table.game and corrections and corrections[0][0] <= item.t:
            table.game.apply(item.t, corrections.popleft()[1])
        after_each()
    table.finish_speaking()


def _items(source: Camera | Evidence, heading: Heading) -> Iterator[Frame | Moment]:
    if not isinstance(source, Evidence):
        return _within(source.frames(), heading)
    moments = _within(source.moments(), heading)
    return _as_first_seen(moments) if heading.start > source.heading.start else moments


def _within(items: Iterable[_Timed], heading: Heading) -> Iterator[_Timed]:
    played = False
    for item in items:
        if item.t > heading.end:
            break
        if item.t >= heading.start:
            played = True
            yield item
    if not played:
        raise UserError(Message("error-stretch-empty"))


def _as_first_seen(moments: Iterable[Moment]) -> Iterator[Moment]:
    """A camera that starts here would not have seen the dice come that lie there already."""
    lying: set[int] | None = None
    for moment in moments:
        if seen := moment.seen:
            serials = {die.serial for die in seen.dice}
            lying = serials if lying is None else lying & serials
            dice = [replace(d, arrived=False, tumbled=False, arms=()) if d.serial in lying else d for d in seen.dice]
            moment = replace(moment, seen=replace(seen, dice=tuple(dice)))
        yield moment
