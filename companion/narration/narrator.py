"""Decides what is said when: reactions first, then the task at hand, then at most two reminders."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import inf

from companion.audio.ports import Chime, Sentence, text_of
from companion.guidance import LESSON, QUIET, Guidance
from companion.narration import amounts, hints, script, story
from companion.narration.likely import likely_sentences
from companion.narration.naming import about_house, uses_animals
from companion.narration.pace import Pace
from companion.narration.phrasebook import Cue, Phrasebook
from companion.rules import events as happened
from companion.rules.events import Event
from companion.rules.state import MOST_PLAYERS, State
from companion.rules.tasks import Task, awaited, next_roll

REMIND_S = 10.0
REMIND_BUILDING_S = 25.0
REMIND_STUCK_BUILDING_S = 15.0
MOST_REMINDERS = 2
STILL_PLAYING_S = 180.0
BREATH_S = 0.3
QUICK_CHILD_S = 5.0
"""A quick child gets this long to take the dice before being called."""
CHIME_KEEPS_S = 1.0
REACTION_KEEPS_S = 7.0
PRAISE_KEEPS_S = 20.0
"""A finished house is still news after the longest rule."""
STEP_WAIT_S = (2.5, 20.0)
"""After a step of the preparation: the table must be still for the first, but the voice waits at most the second."""
UNSEEN_BUILDING_S = 5.0
_OVERTAKING = (happened.RollMade, happened.GameOver, happened.Corrected, happened.PauseChanged, happened.BlueTurned)
_PRAISE = ("house_done", "house_safe")
_LASTING = (*_PRAISE, "toppled")
"""These stay true, and so wait for their turn though the next child has rolled."""


@dataclass(frozen=True)
class Prompt:
    """`cues` are what its sentences say. A chime alone has neither."""

    sentences: tuple[Sentence, ...]
    chime: Chime | None = None
    cues: tuple[Cue, ...] = ()

    @property
    def text(self) -> str:
        return text_of(self.sentences)


@dataclass
class _Waiting:
    """What is `asked` for, or is a reminder, is said in full at any amount."""

    cues: list[Cue]
    until: float = inf
    asked: bool = False
    claim: Event | None = None


class Narrator:
    """`heard` holds the rules that these children know. It grows as they hear more."""

    def __init__(
        self,
        language: str,
        names: Sequence[str],
        state: State,
        guidance: Guidance = LESSON,
        heard: set[str] | None = None,
    ) -> None:
        self.book, self.guidance, self.heard = Phrasebook(language, names), guidance, set() if heard is None else heard
        self.hold = False
        """Set while a question of the picture cards is open, or dice are falling: no task is told then."""
        self.uses_names = True
        """Cleared while it is open whether these are still the same children."""
        self.knows_who = True
        """Cleared while whose turn it is, or who has which name, rests on a guess. No child is named then."""
        self.names = self._given_names = tuple(names)
        """What each child is called. The voice may leave it out."""
        self.last_claim: Event | None = None
        """The event behind the last thing that the voice asserted about the table."""
        self._adapted_to: tuple[State, Guidance, bool] | None = None
        self.adapt(state)
        begun = state.rolls or (not state.bare and any(house.card for house in state.houses))
        self._steps = deque([] if begun else story.preparation(state, names))
        self._queue = deque([_Waiting([Cue("welcome_back")])] if begun else [])
        self._back = bool(begun)
        """After "I am back", the task is said in full at any amount."""
        self._asides: deque[Cue] = deque()
        self._pace, self._beginners = Pace(), "stone_a_die" not in self.heard and not state.rolls
        self._fell_in_turn: int | None = None
        self._interrupting = self._children_busy = False
        self._task_in, self._task = state, awaited(state)
        self._told: Task | None = None
        self._times_told: Counter[object] = Counter()
        self._teaching: set[str] = set()
        self._unnamed: dict[int, Cue] = {}
        """Children who began before they had heard their animal hear it when they are first called."""
        self._next_game = Cue("play_again")
        self._reminders = 0
        self._quiet_since = -inf

    @property
    def idle(self) -> bool:
        return not self._queue

    def adapt(self, state: State) -> None:
        """Follows what has been found out about the table and the children."""
        was, named = self._adapted_to, self.uses_names and self.knows_who
        if was and was[0] is state and was[1:] == (self.guidance, named):
            return
        given = (*self._given_names, *[""] * MOST_PLAYERS)[:MOST_PLAYERS]
        self.names = self.book.with_animals(given) if uses_animals(state) else given
        # A quiet voice never tells the children their animals.
        self.book.names = ("",) * MOST_PLAYERS if not named else given if self.guidance == QUIET else self.names
        self.book.bare, self._adapted_to = state.bare, (state, self.guidance, named)

    def rename(self, names: Sequence[str], state: State) -> None:
        """Nobody needs an animal for a name any more."""
        self._given_names, self._adapted_to = tuple(names), None
        self._unnamed.clear()
        self._steps = deque(step for step in self._steps if step[0][0].name not in story.NAMING)
        self.adapt(state)

    def hear(self, t: float, events: Sequence[Event], state: State) -> None:
        if not events:
            return
        kinds = {type(event) for event in events}
        if kinds & {happened.RollMade, happened.GameOver} or (happened.CardGiven in kinds and not state.bare):
            self._end_preparation()
        if kinds.intersection(_OVERTAKING):
            lasting = _LASTING if not kinds & {happened.GameOver, happened.Corrected, happened.PauseChanged} else ()
            self._queue = deque(waiting for waiting in self._queue if waiting.cues[0].name in lasting)
            self._interrupting = True
        if kinds & {happened.Corrected, happened.PauseChanged, happened.RollMade}:
            self._told = None
        if happened.Corrected in kinds:
            self.last_claim = None
        self._note_pace(events, state)
        self._quiet_since = max(self._quiet_since, t - BREATH_S)
        if state.winner:
            self.adapt(state)
            self._queue.extend(_Waiting(cues, claim=events[-1]) for cues in story.ending(state, self.book.names))
        else:
            self._react(
                t,
                script.reactions(events, state),
                script.claim(events),
                state,
                first=bool(kinds.intersection(_OVERTAKING)),
            )

    def say(self, t: float, *cues: Cue, at_once: bool = False) -> None:
        if at_once:
            self._queue.clear()
            self._interrupting = True
        if cues:
            self._queue.append(_Waiting(list(cues), t + REACTION_KEEPS_S, asked=at_once))

    def say_when_free(self, cue: Cue) -> None:
        """For what is said only once, and so must not be dropped."""
        self._asides.append(cue)

    def after_the_end(self, cue: Cue) -> None:
        """The town has been cleared away: there is no tour to give, but who has won is still said."""
        self._queue = deque(waiting for waiting in self._queue if waiting.cues[0].name in story.VERDICTS)
        self._queue.append(_Waiting([cue]))
        self._next_game = cue

    def repeat(self, t: float, state: State) -> None:
        """Says again what is to be done, not what was said last: that may be over."""
        self._answer(t, _in_full(replace(state, paused=False)), state)

    def help(self, t: float, state: State) -> None:
        playing = replace(state, paused=False)
        task = awaited(playing)
        self._pace.needed_help(task.player, task.action)
        self._answer(t, script.help_with(task, playing) or script.instruction(task, playing), state)

    def next_prompt(self, t: float, state: State, speaking: bool, last_motion: float) -> Prompt | None:
        if speaking and not self._interrupting:
            self._quiet_since = t
            return None
        self._note_rules_heard(cut_short=speaking)
        self._interrupting = False
        self.adapt(state)
        for waiting in self._candidates(t, state, last_motion):
            if prompt := self._prompt(waiting, state):
                self._quiet_since, self.last_claim = t, waiting.claim or self.last_claim
                return prompt
        return None

    def likely_sentences(self, players: int) -> Iterator[Sentence]:
        return likely_sentences(self.book, [cue for cues, _ in self._steps for cue in cues], players)

    def _prompt(self, waiting: _Waiting, state: State) -> Prompt | None:
        cues = waiting.cues
        if not waiting.asked:
            cues = amounts.spoken(cues, self.guidance, self.heard, self._is_coached())
            cues = [cue for cue in cues if self._is_still_fresh(cue)]
        told = tuple(about_house(cue, state, self.book.names) for cue in cues)
        sentences = tuple(sentence for cue in told for sentence in self.book.say(cue))
        chime = amounts.chime_of(waiting.cues, self.guidance)
        self._teaching = {cue.name for cue in cues} & amounts.RULES
        return Prompt(sentences, chime, told) if sentences or chime else None

    def _is_coached(self) -> bool:
        if (task := self._told) is None:
            return False
        beginner = self.guidance == LESSON and self._beginners and self._pace.is_new(task.player)
        return (beginner and task.action == "take_stones") or self._pace.is_stuck(task.player, task.action)

    def _is_still_fresh(self, cue: Cue) -> bool:
        subject = cue.name, cue.player if cue.name == "now_helping" else 0
        self._times_told[subject] += 1
        return self._times_told[subject] <= amounts.MOST_OFTEN.get(cue.name, inf)

    def _note_rules_heard(self, cut_short: bool) -> None:
        """A rule that was cut short is told once more."""
        for rule in self._teaching:
            self._times_told[rule] += 1
            if not cut_short or self._times_told[rule] > 1:
                self.heard.add(rule)
        self._teaching = set()

    def _note_pace(self, events: Sequence[Event], state: State) -> None:
        for event in events:
            if isinstance(event, happened.RollMade) and not event.amended:
                self._pace.rolled(event.player)
            elif isinstance(event, happened.Slipped):
                self._pace.needed_help(state.house(event.plot).owner or 0, "take_stones")

    def _end_preparation(self) -> None:
        """Children who have run ahead know the steps that they left out."""
        skipped = [cue for cues, _ in self._steps for cue in cues]
        self._unnamed |= {cue.player: cue for cue in skipped if cue.name in story.NAMING}
        self.heard.update(cue.name for cue in skipped if cue.name in amounts.RULES)
        self._steps.clear()
        self._children_busy = False

    def _react(self, t: float, cues: list[Cue], claim: Event | None, state: State, first: bool) -> None:
        if cues and cues[0].name == "card_given" and self._join_cards(cues[0]):
            del cues[0]
        if state.bare and cues and cues[0].name == "house_fell":
            # One house after another comes down when the table is being tidied.
            cues, self._fell_in_turn = cues[self._fell_in_turn == state.rolls :], state.rolls
        if cues:
            passing = not first and (cues[0].name in amounts.CHIME_ONLY or cues[0].name == "no_symbol")
            keeps_s = CHIME_KEEPS_S if passing else PRAISE_KEEPS_S if cues[0].name in _PRAISE else REACTION_KEEPS_S
            self._queue.insert(0 if first else len(self._queue), _Waiting(cues, t + keeps_s, claim=claim))

    def _join_cards(self, cue: Cue) -> bool:
        """Two cards shown together get one sentence."""
        waiting = self._queue[-1].cues if self._queue else []
        if not waiting or (waiting[0].name, waiting[0].player) != (cue.name, cue.player):
            return False
        waiting[0] = replace(cue, name="cards_given", plots=waiting[0].plots + cue.plots)
        waiting.append(Cue("take_cards_back"))
        return True

    def _answer(self, t: float, cues: list[Cue], state: State) -> None:
        if state.winner:
            cues = [self._next_game]
        self.say(t, *[Cue("after_pause")] * state.paused, *cues, at_once=True)

    def _candidates(self, t: float, state: State, last_motion: float) -> Iterator[_Waiting]:
        while self._queue:
            if t <= (waiting := self._queue.popleft()).until:
                yield waiting
        quiet, still = t - self._quiet_since, t - max(self._quiet_since, last_motion)
        if self.hold or quiet < BREATH_S or state.paused or state.winner:
            return
        while self._asides:
            yield _Waiting([self._asides.popleft()])
        if self._children_busy and still < STEP_WAIT_S[0] and quiet < STEP_WAIT_S[1]:
            return
        yield from self._preparation(state)
        if self._task_in is not state:
            self._task_in, self._task = state, awaited(state)
            self._times_told["remarks"] = 0
        if not self._times_told["remarks"]:
            yield from self._remarks(self._task, state)
            self._times_told["remarks"] = 1
        task = self._task
        if not self._told or (task is not self._told and _gist(task) != _gist(self._told)):
            if task.action != "roll" or quiet >= QUICK_CHILD_S or not self._pace.is_quick(task.player):
                yield from self._instruct(task, state)
        elif self.guidance != QUIET:
            yield from self._remind(task, state, max(still, quiet / 2), still)

    def _preparation(self, state: State) -> Iterator[_Waiting]:
        while self._steps:
            cues, self._children_busy = self._steps.popleft()
            if story.is_needed(cues[0], state):
                yield _Waiting(cues)
            elif cues[0].name in story.NAMING:
                self._unnamed[cues[0].player] = cues[0]
        self._children_busy = False

    def _remarks(self, task: Task, state: State) -> Iterator[_Waiting]:
        """Lapsed dice and milestones follow from the state, and wait until the Kobold and any slip are dealt with."""
        if task.action not in ("take_stones", "show_card", "roll") or state.held_roll or state.refused:
            return
        remarks: list[tuple[object, Cue]] = list(story.milestones(state))
        if state.turn and not self._times_told["lapse", state.rolls]:
            # Later in the turn, a stone that is missing from the supply may be in the child's hand.
            self._times_told["lapse", state.rolls] = 1
            remarks[:0] = [(_lapse_subject(cue, state), cue) for cue in hints.lapses(state)]
        for subject, cue in remarks:
            if not self._times_told[subject]:
                self._times_told[subject] = 1
                yield _Waiting([cue])

    def _instruct(self, task: Task, state: State) -> Iterator[_Waiting]:
        # The correction has said what to take.
        after_slip = self._told is not None and (self._told.action, task.action) == ("mend", "take_stones")
        self._told, self._reminders = task, 0
        if self._back:
            self._back = False
            yield _Waiting(_in_full(state), asked=True)
        elif not after_slip and self._worth_saying(task):
            cues = script.instruction(task, state)
            called = cues[0].player if cues and task.action in ("roll", "show_card") and uses_animals(state) else 0
            yield _Waiting([*filter(None, [self._unnamed.pop(called, None)]), *cues], claim=task.slip)

    def _remind(self, task: Task, state: State, nothing_for: float, still: float) -> Iterator[_Waiting]:
        if self._reminders >= MOST_REMINDERS:
            if self._reminders == MOST_REMINDERS and still >= STILL_PLAYING_S:
                self._reminders += 1
                yield _Waiting([Cue("still_playing")])
        elif task.action == "take_stones" and not state.sees_houses_of(task.player):
            if nothing_for >= UNSEEN_BUILDING_S + len(task.dice) + REMIND_S * self._reminders:
                self._reminders += 1
                first = self._reminders == 1
                yield _Waiting(script.reminder(task if first else next_roll(state), state, first)[-3:], asked=True)
        elif nothing_for >= self._patience_s(task):
            self._reminders += 1
            if task.action != "roll":
                self._pace.needed_help(task.player, task.action)
            last = self._reminders == MOST_REMINDERS or not self._worth_saying(task)
            yield _Waiting(script.reminder(task, state, last), asked=True)

    def _patience_s(self, task: Task) -> float:
        if task.action not in ("take_stones", "move_stone"):
            return REMIND_S
        return REMIND_STUCK_BUILDING_S if self._pace.is_stuck(task.player, task.action) else REMIND_BUILDING_S

    def _worth_saying(self, task: Task) -> bool:
        """A correction is said twice at most: for one stone, and in one turn."""
        if task.action not in ("mend", "move_stone"):
            return True
        about = [("turn", task.turn), (task.plots, task.slip or task.shape)]
        self._times_told.update(about if task.action == "move_stone" else about[:1])
        return all(self._times_told[subject] <= 2 for subject in about)


def _in_full(state: State) -> list[Cue]:
    task = awaited(state)
    cues = amounts.spoken(script.instruction(task, state), LESSON, amounts.RULES, coached=True)
    return cues or script.help_with(task, state)


def _lapse_subject(cue: Cue, state: State) -> object:
    """That a colour has run out is said once a game."""
    return (cue.name, cue.colour) if cue.name == "colour_gone" else (cue.name, state.rolls)


def _gist(task: Task) -> Task:
    """A task that has only got smaller is not announced again."""
    return replace(
        task, dice=(), count=0 if task.action == "build_tower" else task.count, plots=task.plots if task.slip else ()
    )
