"""Decides what is said when: reactions first, then the task at hand, then at most two reminders."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import inf

from companion.audio.ports import Chime
from companion.narration import script
from companion.narration.naming import names_that_hold, uses_animals
from companion.narration.phrasebook import Cue, Phrasebook
from companion.rules import events as happened
from companion.rules.events import Event
from companion.rules.state import State
from companion.rules.tasks import Task, awaited, next_roll

REMIND_S = 10.0
REMIND_BUILDING_S = 25.0
MOST_REMINDERS = 2
BREATH_S = 0.3
PRAISE_KEEPS_S = 1.5
REACTION_KEEPS_S = 7.0
STEP_WAIT_S = (2.5, 20.0)
"""After a step of the preparation: the table must be still for the first, but the voice waits at most the second."""
UNSEEN_BUILDING_S = 5.0
CHIMES: dict[str, Chime] = {
    **dict.fromkeys(("rolled", "rolled_anew", "rolled_partly", "rolled_blank", "rolled_one", "rolled_pips"), "roll"),
    **dict.fromkeys(("house_done", "house_safe", "dwarves_win"), "house"),
    **dict.fromkeys(("symbol", "rolled_figure", "kobold_wins"), "kobold"),
}
_OVERTAKING = (happened.RollMade, happened.GameOver, happened.Corrected, happened.PauseChanged, happened.BlueTurned)
_PASSING = ("built", "built_gift", "built_plain", "built_waiting", "card_laid", "no_symbol", "slip_mended")


@dataclass(frozen=True)
class Prompt:
    sentences: tuple[str, ...]
    chime: Chime | None = None

    @property
    def text(self) -> str:
        return " ".join(self.sentences)


class Narrator:
    def __init__(self, language: str, names: Sequence[str], state: State) -> None:
        self.book, self._names = Phrasebook(language, names), names
        self._adapted_to: State | None = None
        self.adapt(state)
        begun = state.rolls or (not state.bare and any(house.card for house in state.houses))
        self._steps = deque([] if begun else script.preparation(state, names))
        if state.rolls:
            self.book.skip_explanation("roll")
        self._queue: deque[tuple[list[Cue], float]] = deque([([Cue("welcome_back")], inf)] if begun else [])
        self._asides: deque[Cue] = deque()
        self._fell_in_turn: int | None = None
        self._interrupting = self._children_busy = False
        self._task_in, self._task = state, awaited(state)
        self._told: Task | None = None
        self._times_told: Counter[object] = Counter()
        self._unnamed: dict[int, Cue] = {}
        """Children who began before they had heard their animal hear it when they are first called."""
        self._reminders = 0
        self._quiet_since = -inf
        self.hold = False
        """Set while a question of the picture cards is open, so that nothing else is asked."""

    @property
    def idle(self) -> bool:
        return not self._queue

    def adapt(self, state: State) -> None:
        """Follows what has been found out about the table and the children."""
        if state is not self._adapted_to:
            names = names_that_hold(self._names, state)
            self.book.names = self.book.with_animals(names) if uses_animals(state) else names
            self.book.bare, self._adapted_to = state.bare, state

    def hear(self, t: float, events: Sequence[Event], state: State) -> None:
        if not events:
            return
        card_shown = not state.bare and any(isinstance(event, happened.CardGiven) for event in events)
        if card_shown or any(isinstance(event, happened.RollMade | happened.GameOver) for event in events):
            self._unnamed |= {cue.player: cue for cue, _ in self._steps if cue.name in script.NAMING}
            self._steps.clear()
            self._children_busy = False
        if any(isinstance(event, _OVERTAKING) for event in events):
            self._queue.clear()
            self._interrupting = True
        if any(isinstance(event, happened.Corrected | happened.PauseChanged | happened.RollMade) for event in events):
            self._told = None
        if state.rolls:
            self.book.skip_explanation("roll")
        self._quiet_since = max(self._quiet_since, t - BREATH_S)
        cues = script.reactions(events, state)
        if cues and cues[0].name == "card_given" and self._join_cards(cues[0]):
            del cues[0]
        if state.bare and cues and cues[0].name == "house_fell":
            # One house after another comes down when the table is being tidied.
            cues, self._fell_in_turn = cues[self._fell_in_turn == state.rolls :], state.rolls
        self.say(t, *cues)

    def say(self, t: float, *cues: Cue, at_once: bool = False) -> None:
        if at_once:
            self._queue.clear()
            self._interrupting = True
        if cues:
            self._queue.append((list(cues), t + (PRAISE_KEEPS_S if cues[0].name in _PASSING else REACTION_KEEPS_S)))

    def say_when_free(self, cue: Cue) -> None:
        """For what is said only once, and so must not be dropped."""
        self._asides.append(cue)

    def repeat(self, t: float, state: State) -> None:
        """Says again what is to be done, not what was said last: that may be over."""
        self.say(
            t, *self._instruction(awaited(state), state) or script.reminder(awaited(state), state, False), at_once=True
        )

    def help(self, t: float, state: State) -> None:
        self.say(t, *script.reminder(awaited(state), state, last=False), at_once=True)

    def next_prompt(self, t: float, state: State, speaking: bool, last_motion: float) -> Prompt | None:
        if speaking and not self._interrupting:
            self._quiet_since = t
            return None
        self._interrupting = False
        self.adapt(state)
        for cues in self._candidates(t, state, last_motion):
            told = [script.about_house(cue, state, self.book.names) for cue in cues]
            if sentences := tuple(sentence for cue in told for sentence in self.book.say(cue)):
                self._quiet_since = t
                return Prompt(sentences, CHIMES.get(cues[0].name))
        return None

    def likely_sentences(self, players: int) -> Iterator[str]:
        """For the speaker to prepare, the most urgent first. Hints are too many, and come in no hurry."""
        first = ["hello", *(cue.name for cue, _ in self._steps), "rolled", "roll", "take", "built"]
        prompts = self.book.prompts
        plain = [name.removesuffix("_first") for name in prompts if "_bare" not in name and "_nameless" not in name]
        for name in dict.fromkeys([*first, *plain]):
            if name not in ("hint", "slip_again", "rolled_anew", "rolled_partly"):
                for variant in dict.fromkeys(self.book.variant(Cue(name, player)) for player in range(players, -1, -1)):
                    for key in prompts.keys() & {variant, f"{variant}_first"}:
                        yield from self.book.every_sentence(key, players, every_house=False)

    def _candidates(self, t: float, state: State, last_motion: float) -> Iterator[list[Cue]]:
        while self._queue:
            cues, until = self._queue.popleft()
            if t <= until:
                yield cues
        quiet, still = t - self._quiet_since, t - max(self._quiet_since, last_motion)
        if self.hold or quiet < BREATH_S or state.paused:
            return
        while self._asides and not state.winner:
            yield [self._asides.popleft()]
        if self._children_busy and still < STEP_WAIT_S[0] and quiet < STEP_WAIT_S[1]:
            return
        self._children_busy = False
        while self._steps:
            cue, self._children_busy = self._steps.popleft()
            if needed := script.step_now(cue, state):
                yield [needed]
            elif cue.name in script.NAMING:
                self._unnamed[cue.player] = cue
            self._children_busy = False
        if self._task_in is not state:
            self._task_in, self._task = state, awaited(state)
        task = self._task
        if not self._told or (task is not self._told and _gist(task) != _gist(self._told)):
            self._told, self._reminders = task, 0
            if self._worth_saying(task):
                calls = task.action in ("roll", "show_card") and uses_animals(state)
                naming = self._unnamed.pop(task.player, None) if calls else None
                yield [*filter(None, [naming]), *self._instruction(task, state)]
        elif self._reminders < MOST_REMINDERS:
            yield from self._remind(task, state, max(still, quiet / 2))

    def _remind(self, task: Task, state: State, nothing_for: float) -> Iterator[list[Cue]]:
        if task.action == "take_stones" and not state.sees_houses_of(task.player):
            if nothing_for >= UNSEEN_BUILDING_S + len(task.dice) + REMIND_S * self._reminders:
                self._reminders += 1
                yield script.reminder(task if self._reminders == 1 else next_roll(state), state, self._reminders == 1)
        elif nothing_for >= (REMIND_BUILDING_S if task.action in ("take_stones", "move_stone") else REMIND_S):
            self._reminders += 1
            yield script.reminder(task, state, self._reminders == MOST_REMINDERS or not self._worth_saying(task))

    def _worth_saying(self, task: Task) -> bool:
        """A correction is said twice at most: for one stone, and in one turn."""
        if task.action not in ("mend", "move_stone"):
            return True
        about = [("turn", task.turn), (task.plots, task.slip or task.shape)]
        self._times_told.update(about if task.action == "move_stone" else about[:1])
        return all(self._times_told[subject] <= 2 for subject in about)

    def _instruction(self, task: Task, state: State) -> list[Cue]:
        return script.instruction(task, state, self.book.explained(f"take_{script.side_of(state)}"))

    def _join_cards(self, cue: Cue) -> bool:
        """Two cards shown together get one sentence."""
        waiting = self._queue[-1][0] if self._queue else []
        if not waiting or (waiting[0].name, waiting[0].player) != (cue.name, cue.player):
            return False
        waiting[0] = replace(cue, name="cards_given", plots=waiting[0].plots + cue.plots)
        waiting.append(Cue("take_cards_back"))
        return True


def _gist(task: Task) -> Task:
    """A task that has only got smaller is not announced again."""
    return replace(
        task, dice=(), count=0 if task.action == "build_tower" else task.count, plots=task.plots if task.slip else ()
    )
