"""Says what is to be done: once, then in at most two reminders, and more concretely whenever help is asked for."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.narration import hints, script
from companion.narration.backlog import Waiting
from companion.narration.pace import Pace
from companion.narration.phrasebook import Cue
from companion.rules import events as happened
from companion.rules.events import Event
from companion.rules.state import State
from companion.rules.tasks import Task, awaited, next_roll

REMIND_S = 10.0
REMIND_BUILDING_S = 25.0
REMIND_STUCK_BUILDING_S = 15.0
MOST_REMINDERS = 2
STILL_PLAYING_S = 180.0
QUICK_CHILD_S = 3.0
"""A quick child gets this long to take the dice before being called."""
UNSEEN_BUILDING_S = 5.0
MOST_CORRECTIONS = 2
"""For one stone, and in one turn."""


class Coach:
    """`beginners` have each child's first roll spelt out. When `resumed`, the first task is said in full."""

    def __init__(self, state: State, beginners: bool, resumed: bool) -> None:
        self._pace, self._beginners, self._resumed = Pace(), beginners, resumed
        self._task_in, self._task = state, awaited(state)
        self._told: Task | None = None
        self._helped_with: tuple[Task, int] | None = None
        self._times: Counter[object] = Counter()
        self._reminders = 0

    def task(self, state: State) -> Task:
        if self._task_in is not state:
            self._task_in, self._task = state, awaited(state)
        return self._task

    def hear(self, events: Sequence[Event], state: State) -> None:
        for event in events:
            if isinstance(event, happened.Corrected | happened.PauseChanged | happened.RollMade):
                self._told = None
            if isinstance(event, happened.RollMade) and not event.amended:
                self._pace.rolled(event.player)
            elif isinstance(event, happened.Slipped):
                self._pace.needed_help(state.house(event.plot).owner or 0, "mend")

    def has_news(self, state: State) -> bool:
        task = self.task(state)
        return not self._told or (task is not self._told and _gist(task) != _gist(self._told))

    def instruct(self, state: State, quiet_s: float, in_lesson: bool) -> Iterator[Waiting]:
        task = self.task(state)
        yield from self._nothing_to_take(task, state)
        if task.action == "roll" and quiet_s < QUICK_CHILD_S and self._pace.is_quick(task.player):
            return
        # The correction has said what to take.
        after_slip = self._told is not None and (self._told.action, task.action) == ("mend", "take_stones")
        self._told, self._reminders = task, 0
        if self._resumed:
            self._resumed = False
            yield Waiting(script.in_full(task, state), asked=True)
        elif lapses := self._new_lapses(task, state, in_lesson):
            yield Waiting([*hints.what_is_left(state), *lapses], coached=True)
        elif not after_slip and self._worth_saying(task):
            unsure = (self._beginners and self._pace.is_new(task.player)) or self._pace.is_stuck(task.player, "mend")
            learning = in_lesson and unsure and task.action == "take_stones"
            coached = learning or self._pace.is_stuck(task.player, task.action)
            yield Waiting(script.instruction(task, state), coached=coached, claim=task.slip)

    def remind(self, state: State, nothing_for_s: float) -> Iterator[Waiting]:
        task = self.task(state)
        if self._reminders >= MOST_REMINDERS:
            return
        if task.action == "take_stones" and not state.sees_houses_of(task.player):
            if nothing_for_s >= UNSEEN_BUILDING_S + len(task.dice) + REMIND_S * self._reminders:
                self._reminders += 1
                first = self._reminders == 1
                yield Waiting(script.reminder(task if first else next_roll(state), state, first)[-3:], asked=True)
        elif nothing_for_s >= self._patience_s(task):
            self._reminders += 1
            if task.action != "roll":
                self._pace.needed_help(task.player, task.action)
            last = self._reminders == MOST_REMINDERS or not self._worth_saying(task)
            yield Waiting(script.reminder(task, state, last), asked=True, claim=task.slip)

    def ask_after(self, still_s: float) -> Iterator[Waiting]:
        if self._reminders <= MOST_REMINDERS and still_s >= STILL_PLAYING_S:
            self._reminders = MOST_REMINDERS + 1
            yield Waiting([Cue("still_playing")])

    def help(self, state: State) -> list[Cue]:
        task = awaited(state)
        self._pace.needed_help(task.player, task.action)
        times = self._helped_with[1] + 1 if self._helped_with and self._helped_with[0] == task else 0
        self._helped_with = task, times
        return script.help_with(task, state, times) or script.instruction(task, state)

    def _nothing_to_take(self, task: Task, state: State) -> Iterator[Waiting]:
        if (
            task.action in ("roll", "show_card")
            and not (state.held_roll or state.refused)
            and self._is_first_look(state)
        ):
            yield Waiting(hints.nothing_fits(state))

    def _new_lapses(self, task: Task, state: State, in_lesson: bool) -> list[Cue]:
        """That a colour has run out is said once a game, and that it fits no card only in a lesson."""
        if task.action != "take_stones" or not self._is_first_look(state):
            return []
        lapses = hints.lapses(state)
        gone = [cue for cue in lapses if cue.name == "colour_gone" and not self._times["gone", cue.colour]]
        self._times.update(("gone", cue.colour) for cue in gone[:1])
        return (gone + [cue for cue in lapses if cue.name == "colour_unfit" and in_lesson])[:1]

    def _is_first_look(self, state: State) -> bool:
        """Later in the turn, a stone that is missing from the supply may be in the child's hand."""
        self._times["look", state.rolls] += 1
        return self._times["look", state.rolls] == 1

    def _patience_s(self, task: Task) -> float:
        if task.action not in ("take_stones", "move_stone"):
            return REMIND_S
        return REMIND_STUCK_BUILDING_S if self._pace.is_stuck(task.player, task.action) else REMIND_BUILDING_S

    def _worth_saying(self, task: Task) -> bool:
        if task.action not in ("mend", "move_stone"):
            return True
        about = [("turn", task.turn), (task.plots, task.slip or task.shape)]
        self._times.update(about if task.action == "move_stone" else about[:1])
        return all(self._times[subject] <= MOST_CORRECTIONS for subject in about)


def _gist(task: Task) -> Task:
    """A task that has only got smaller is not announced again."""
    return replace(
        task, dice=(), count=0 if task.action == "build_tower" else task.count, plots=task.plots if task.slip else ()
    )
