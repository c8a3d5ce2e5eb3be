"""Decides what is said when: reactions first, then a child's name, the task at hand, and in a lull the rest."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import inf

from companion.audio.ports import Chime, Sentence, text_of
from companion.guidance import LESSON, QUIET, Guidance
from companion.narration import amounts, script
from companion.narration.backlog import REACTION_KEEPS_S, Backlog, Waiting
from companion.narration.builders import Builders
from companion.narration.certainty import roller
from companion.narration.coach import Coach
from companion.narration.lesson import Lesson
from companion.narration.likely import likely_sentences
from companion.narration.naming import addressed
from companion.narration.nicknames import Nicknames
from companion.narration.phrasebook import Cue, Phrasebook, dwarf_names
from companion.narration.preparation import NAMING, Preparation, for_next_game
from companion.narration.sheets import has_pictures
from companion.narration.story import PRAISE, VERDICTS, Story
from companion.rules import events as happened
from companion.rules.events import Event, Winner
from companion.rules.state import MOST_PLAYERS, Outcome, State
from companion.rules.tasks import awaited

BREATH_S = 0.3
LULL_S = 1.0
"""A rule that can wait follows this much quiet."""
JUST_THROWN_S = 3.0
"""For this long after a throw, "you" is plainly the child who threw."""
STAYS_S = 90.0
"""A child who sits out of view is taken to be there for this long after the last sign. It covers both reminders."""
_OVERTAKING = {happened.RollMade, happened.GameOver, happened.Corrected, happened.PauseChanged, happened.BlueTurned}
_CLEAN_SLATE = {happened.GameOver, happened.Corrected, happened.PauseChanged}
_LASTING = (*PRAISE, "toppled")
"""These stay true, and so wait for their turn though the next child has rolled."""
_GREETINGS = ("hello", "welcome_back")
_GIVING_NAMES = (*NAMING, "thrower_is", "you_are")


@dataclass(frozen=True)
class Prompt:
    """`cues` are what its sentences say; a chime alone has neither. `named` is a child, and the name that it gives."""

    sentences: tuple[Sentence, ...]
    chime: Chime | None = None
    cues: tuple[Cue, ...] = ()
    named: tuple[int, str] | None = None

    @property
    def text(self) -> str:
        return text_of(self.sentences)


class Narrator:
    """`heard` holds the rules that these children know. It grows as they hear more.

    `earlier` are the winners of the games before this one, and `past` is what happened in this one before a restart.
    """

    def __init__(
        self,
        language: str,
        names: Sequence[str],
        state: State,
        guidance: Guidance = LESSON,
        heard: set[str] | None = None,
        earlier: Sequence[Winner | None] = (),
        past: Iterable[Outcome] = (),
    ) -> None:
        self.book = Phrasebook(language, game_number=len(earlier))
        self.guidance, self.heard = guidance, set() if heard is None else heard
        self.hold = False
        """Set while a question of the picture cards is open, or dice are falling: no task is told then."""
        self.uses_names = True
        """Cleared while it is open whether these are still the same children."""
        self.names_fit = True
        """Cleared while it is open which child has which of the names that were entered."""
        self.knows_who = self.sure_who = True
        """Cleared while whose turn it is rests on a guess, and while there is any doubt of it."""
        self.names = _padded(names)
        """As they were entered."""
        self.last_claim: Event | None = None
        """The event behind the last thing that the voice asserted about the table."""
        begun = bool(state.rolls or (has_pictures(state) and any(house.card for house in state.houses)))
        self._nicknames, self._builders = Nicknames(dwarf_names(language)), Builders()
        self._story = Story(earlier, self._builders)
        self._preparation, self._lesson = Preparation(state, names, begun), Lesson(self.heard)
        self._coach = Coach(state, "stone_a_die" not in self.heard and not state.rolls, resumed=begun)
        self._backlog, self._asides = Backlog(), deque[Cue]()
        self._greeting: Cue | None = Cue(_GREETINGS[begun])
        self._opened, self._interrupting = begun, False
        self._saying: Prompt | None = None
        self._times_said: Counter[object] = Counter()
        self._followed: State | None = None
        self._fell_in_turn: int | None = None
        self._next_game = Cue("play_again")
        self._quiet_since = self._rolled_at = -inf
        self._attended_until = inf
        if begun:
            self._recall(past, state)
        self.adapt(state)

    @property
    def idle(self) -> bool:
        return not self._backlog

    def nicknames(self, state: State) -> tuple[str, ...]:
        """The dwarf's name that each player has been given, if any."""
        names = self._nicknames.of_all(state, self.names)
        return tuple(name if name in self._nicknames.given else "" for name in names)

    def adapt(self, state: State) -> None:
        """Follows what has been found out about the table and the children."""
        if state is not self._followed:
            self._followed, self.book.sheets = state, has_pictures(state)
            self._lesson.follow(state)
            self._nicknames.follow((), state)
        given = _padded(self.nicknames(state))
        self.book.names = tuple(self._entered(player) or name for player, name in enumerate(given, start=1))

    def rename(self, names: Sequence[str], state: State) -> None:
        self.names = _padded(names)
        self.adapt(state)

    def watch(self, t: float, somebody: bool) -> None:
        """Whether anybody shows at the table. Until this is first called, somebody is taken to be there."""
        if somebody:
            self._attended_until = t + STAYS_S
        elif self._attended_until == inf:
            self._attended_until = -inf

    def has_listeners(self, t: float) -> bool:
        return t <= self._attended_until

    def hear(self, t: float, events: Sequence[Event], state: State) -> None:
        if not events:
            return
        kinds = {type(event) for event in events}
        self._follow(events, state)
        self._coach.hear(events, state)
        if kinds & {happened.RollMade, happened.GameOver} or (happened.CardGiven in kinds and has_pictures(state)):
            self._preparation.end()
            self._opened, self._greeting = True, None
        if kinds & {*_OVERTAKING, happened.SeatChanged}:
            self._somebody_acted(t)
        if kinds & _OVERTAKING:
            self._backlog.keep_only(() if kinds & _CLEAN_SLATE else _LASTING)
            # A turned stone can wait for the end of the rule that asks for it.
            self._interrupting |= bool(kinds & _OVERTAKING - {happened.BlueTurned}) or not self._is_teaching()
        if happened.HouseToppled in kinds:
            self._lesson.toppled(state)
        self._asides += script.asides(events)
        if happened.Corrected in kinds:
            self.last_claim = None
        if any(isinstance(event, happened.RollMade) and not event.amended for event in events):
            self._rolled_at = t
        self._quiet_since = max(self._quiet_since, t - BREATH_S)
        self.adapt(state)
        if state.winner:
            self._end(state, script.claim(events))
        else:
            cues = [told for cue in self._reactions(events, state) for told in self._story.moving_in(cue)]
            self._backlog.react(t, cues, script.claim(events), first=bool(kinds & _OVERTAKING))

    def say(self, t: float, *cues: Cue, at_once: bool = False) -> None:
        """What is said `at_once` answers somebody."""
        if at_once:
            self._backlog.keep_only()
            self._interrupting, self._greeting = True, None
            self._somebody_acted(t)
        if cues:
            self._backlog.add(Waiting(list(cues), t + REACTION_KEEPS_S, asked=at_once))

    def say_when_free(self, cue: Cue) -> None:
        """For what is said only once, and so must not be dropped."""
        self._asides.append(cue)

    def after_the_end(self, cue: Cue) -> None:
        """The town has been cleared away: there is no tour to give, but who has won is still said, and the rules."""
        self._backlog.keep_only({*VERDICTS, *amounts.RULES} - {"shuffle_blue"})
        self._backlog.add(Waiting([cue]))
        self._next_game = cue

    def repeat(self, t: float, state: State) -> None:
        """Says again what is to be done, not what was said last: that may be over."""
        playing = replace(state, paused=False)
        self._answer(t, script.in_full(awaited(playing), playing), state)

    def help(self, t: float, state: State) -> None:
        """More concrete with each call for the same task."""
        self._answer(t, self._coach.help(replace(state, paused=False)), state)

    def next_prompt(self, t: float, state: State, speaking: bool, last_motion: float) -> Prompt | None:
        if speaking and not self._interrupting:
            self._quiet_since = t
            return None
        self._note_heard(cut_short=speaking)
        self._interrupting = False
        self.adapt(state)
        for waiting in self._candidates(t, state, last_motion):
            if prompt := self._prompt(waiting, state):
                self._quiet_since, self._saying, self.last_claim = t, prompt, waiting.claim or self.last_claim
                return prompt
        return None

    def likely_sentences(self, state: State) -> Iterator[Sentence]:
        """With the names that are still to be given."""
        names = enumerate(self._nicknames.of_all(state, self.names), start=1)
        book = Phrasebook(self.book.language, [self._entered(player) or name for player, name in names])
        book.sheets = self.book.sheets
        first = [Cue("valley"), Cue("tale_wish"), *(cue for cues in self._preparation.steps for cue in cues)]
        return likely_sentences(book, first, state.setup.players)

    def _follow(self, events: Sequence[Event], state: State) -> None:
        for part in (self._nicknames, self._builders, self._story):
            part.follow(events, state)

    def _knows_turn(self, state: State) -> bool:
        """Whoever threw first is player 1, however many others there may be."""
        return self.knows_who or (state.rolls == 1 and state.setup.auto)

    def _knows_roll(self, state: State) -> bool:
        """A throw that fits no child may be a second one, and then gives no stones."""
        return self._knows_turn(state) or self._coach.task(state).action != "take_stones"

    def _recall(self, past: Iterable[Outcome], state: State) -> None:
        for then, events in past:
            self._follow(events, then)
            names = self._nicknames.of_all(then, self.names)
            throwers = (event.player for event in events if isinstance(event, happened.RollMade))
            self._nicknames.given.update(names[player - 1] for player in throwers if not self.names[player - 1])
        self._story.resume(state)

    def _entered(self, player: int) -> str:
        return self.names[player - 1] if self.uses_names and self.names_fit else ""

    def _somebody_acted(self, t: float) -> None:
        self._attended_until = max(self._attended_until, t + STAYS_S)

    def _is_teaching(self) -> bool:
        return self._saying is not None and any(
            amounts.rules_in(cue) or cue.name in _GIVING_NAMES for cue in self._saying.cues
        )

    def _note_heard(self, cut_short: bool) -> None:
        """Only what has been said to its end."""
        if self._saying and not cut_short:
            self.heard.update(rule for cue in self._saying.cues for rule in amounts.rules_in(cue))
        elif self._saying and self._saying.named:
            self._nicknames.told.discard(self._saying.named[1])
        self._saying = None

    def _reactions(self, events: Sequence[Event], state: State) -> list[Cue]:
        cues = script.reactions(events, state)
        if cues and cues[0].name == "house_fell":
            # One house after another comes down when the table is being tidied.
            cues, self._fell_in_turn = cues[self._fell_in_turn == state.rolls :], state.rolls
        return cues

    def _end(self, state: State, claim: Event | None) -> None:
        self._backlog.add(*(Waiting(cues, claim=claim) for cues in self._story.ending(state, self.book.names)))
        owed = [cue for cue in for_next_game(state) if cue.name not in self.heard] + self._lesson.left_over(state)
        if self.guidance == LESSON:
            self._backlog.add(*(Waiting([cue]) for cue in owed))

    def _answer(self, t: float, cues: list[Cue], state: State) -> None:
        if state.winner:
            cues = [self._next_game]
        self.say(t, *[Cue("after_pause")] * state.paused, *cues, at_once=True)

    def _candidates(self, t: float, state: State, last_motion: float) -> Iterator[Waiting]:
        if greeting := self._greeting:
            self._greeting = None
            yield Waiting([greeting])
        quiet, still = t - self._quiet_since, t - max(self._quiet_since, last_motion)
        free = not (self.hold or state.paused or state.winner)
        if not self.has_listeners(t):
            if free and state.rolls and not self._coach.has_news(state) and self.guidance != QUIET:
                yield from self._coach.ask_after(still)
            return
        naming = self._introduction(t, state) if free else []
        for waiting in self._backlog.due(t):
            is_roll = isinstance(waiting.claim, happened.RollMade)
            yield replace(waiting, cues=naming + waiting.cues) if is_roll else waiting
        if naming:
            yield Waiting(naming)
        if free and quiet >= BREATH_S:
            yield from self._guidance(state, quiet, still)

    def _introduction(self, t: float, state: State) -> list[Cue]:
        """A name that was entered may yet be used, so such a child gets a dwarf's only from the second round."""
        child = roller(state) if self._knows_turn(state) and not (state.refused or state.held_roll) else 0
        if not child or self._entered(child) or self.book.name(child) in self._nicknames.told:
            return []
        if self.names[child - 1] and (state.rolls <= state.setup.players or "players" in state.unknown):
            return []
        needed = self._coach.task(state).action == "mend" or self._nicknames.is_overdue(child, state)
        if not (self.sure_who or needed or state.rolls == 1):
            return []
        plain = t - self._rolled_at <= JUST_THROWN_S and self._times_said["thrower_is", 0]
        return [Cue("you_are" if plain else "thrower_is", child)]

    def _guidance(self, state: State, quiet: float, still: float) -> Iterator[Waiting]:
        if not self._opened:
            self._opened = True
            yield Waiting(self._story.opening())
        while self._asides:
            yield Waiting([self._asides.popleft()])
        if self._preparation.waits(state, still, quiet):
            return
        yield from map(Waiting, self._preparation.due(state, self.names))
        in_lesson, action = self.guidance == LESSON, self._coach.task(state).action
        if in_lesson and action != "mend":
            yield from (Waiting([cue]) for cue in self._lesson.urgent(state))
        if action in ("take_stones", "show_card", "roll") and not (state.held_roll or state.refused):
            yield from (Waiting([cue]) for cue in self._story.remarks(state))
        if news := self._coach.has_news(state):
            yield from self._coach.instruct(state, quiet, in_lesson)
        if in_lesson and quiet >= LULL_S and action not in ("mend", "answer"):
            yield from (Waiting([cue]) for cue in self._lesson.in_passing(state))
        if not news and self.guidance != QUIET:
            yield from self._coach.remind(state, max(still, quiet / 2))
            yield from self._coach.ask_after(still)

    def _prompt(self, waiting: Waiting, state: State) -> Prompt | None:
        cues = waiting.cues
        if not waiting.asked:
            cues = amounts.spoken(cues, self.guidance, self.heard, waiting.coached and self._knows_roll(state))
            cues = [cue for cue in cues if self._is_still_fresh(cue)]
        giving = (cue.player for cue in cues if cue.name in _GIVING_NAMES and not self._entered(cue.player))
        named = self._give_name(child, state) if (child := next(giving, 0)) else None
        told = tuple(addressed(cue, state, self.book.names, self._builders, self._knows_turn(state)) for cue in cues)
        told = tuple({(cue.name, cue.plots): cue for cue in told}.values())
        sentences = tuple(sentence for cue in told for sentence in self.book.say(cue))
        chime = amounts.chime_of(waiting.cues, self.guidance)
        return Prompt(sentences, chime, told, named) if sentences or chime else None

    def _give_name(self, player: int, state: State) -> tuple[int, str] | None:
        """None if it is only said again."""
        name = self._nicknames.of_all(state, self.names)[player - 1]
        is_new = name not in self._nicknames.given
        self._nicknames.given.add(name)
        self._nicknames.told.add(name)
        self.adapt(state)
        return (player, name) if is_new else None

    def _is_still_fresh(self, cue: Cue) -> bool:
        subject = cue.name, cue.player if cue.name == "now_helping" else 0
        self._times_said[subject] += 1
        return self._times_said[subject] <= amounts.MOST_OFTEN.get(cue.name, inf)


def _padded(names: Sequence[str]) -> tuple[str, ...]:
    return (*names, *[""] * MOST_PLAYERS)[:MOST_PLAYERS]
