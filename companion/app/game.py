"""One game, from observations to speech. It sees no pixel, so tests can play it with made-up observations."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import zip_longest

from companion.app import names
from companion.app.audience import shows_somebody
from companion.app.lines import Line, line, line_of
from companion.app.pause import PauseWatch
from companion.app.resuming import TidyCheck, looks_tidied, still_stands
from companion.app.signs import SignHandler
from companion.app.tidying import TidyWatch
from companion.audio.ports import Speaker
from companion.guidance import LESSON, Guidance
from companion.narration.narrator import Narrator, Prompt
from companion.narration.phrasebook import Cue
from companion.narration.story import after_tidying
from companion.perception.health import PICTURE_FAULTS
from companion.referee.answers import is_asking
from companion.referee.referee import Finding, Referee
from companion.rules.events import BlueTurned, CardGiven, RollMade, Slipped, StoneBuilt, Winner
from companion.rules.facts import Answered, ChildrenFound, EndDenied, Fact, Rolled, Undone
from companion.rules.history import History
from companion.rules.state import Outcome, Setup, State
from companion.storage.journal import Journal
from companion.storage.party import Party
from companion.world.observation import Notice, Observation, SignShown

FIRST_READING_S = 4.0
"""After a gap, the task waits at most this long for the table to be read: it may be over."""
_ADVICE = ("card_unknown", "cards_alike", "card_unseen", "house_unclear", "too_steep", "too_flat", "too_far")
"""The game goes on whether or not these are heeded, so each is said once."""
_MOVES = (RollMade, CardGiven, BlueTurned, StoneBuilt, Slipped)
"""Once the children have made one of these, they are playing on, whatever the table looks like."""


class Game:
    """With `past` facts, the game is resumed. `successor` is set once the children have asked for a new one."""

    def __init__(
        self,
        party: Party,
        speaker: Speaker,
        report: Callable[[Line], None],
        journal: Journal | None = None,
        past: Iterable[Fact] = (),
        sign_cards: bool = True,
        guidance: Guidance = LESSON,
        heard: set[str] | None = None,
        earlier: Sequence[Winner | None] = (),
    ) -> None:
        self.party, self._speaker, self._report, self._journal = party, speaker, report, journal
        self.history, happened = _replayed(party.setup, past)
        self._names = names.by_seat(party.spoken_names, self.state)
        self.moves = 0
        """How often the camera has seen something that an undo would take back."""
        self.narrator = Narrator(party.language, self._names, self.state, guidance, heard, earlier, happened)
        self.prompt: Prompt | None = None
        """The last one that was spoken."""
        self.signs = SignHandler(sign_cards)
        self.successor: Party | None = None
        self.tidied = self.hushed = False
        self._referee = Referee()
        self._tidy_check = TidyCheck(self.state) if self.state.rolls and not self.state.bare else None
        self._tidy_watch, self._pause, self._advised = TidyWatch(), PauseWatch(), set[str]()
        self._seen: Observation | None = None
        self._untold: set[str] = set()
        """Faults of the picture, and a tidied table, that were found while nobody was there to be told."""
        self._saved: State | None = None
        """The game as it was stored, while it is open whether the same children have come back to it."""
        self.carried_over: list[Finding] = []
        """What the children did on a tidied table. It belongs to the successor."""
        self._catching_up_since: float | None = None
        self.catch_ups = 0

    @property
    def state(self) -> State:
        return self.history.state

    @property
    def referee(self) -> Referee:
        return self._referee

    @property
    def company(self) -> Party:
        """The party with the children who are playing now."""
        return replace(self.party, names=names.for_next_game(self.party.names, self.state))

    @property
    def names_in_doubt(self) -> bool:
        return not (self.party.confirmed and self.narrator.uses_names) and any(self.company.names)

    @property
    def names_unmatched(self) -> bool:
        return names.are_unmatched(self.party.spoken_names, self.state)

    def catch_up(self) -> None:
        """The children may have played on unseen."""
        self._referee.catch_up([fact for fact in self.history.facts if isinstance(fact, Rolled)])
        self._catching_up_since = None
        self.catch_ups += 1

    def doubt_names(self) -> None:
        """The power was off, for a minute or for a week. Only a town that still stands says which."""
        if any(self._names):
            self._saved, self.narrator.uses_names = self.state, False

    def set_names_aside(self) -> None:
        self.party = replace(self.party, confirmed=not any(self.company.names))
        self.narrator.uses_names = self.narrator.uses_names and self.party.confirmed

    def confirm_names(self) -> None:
        self.party, self._saved, self.narrator.uses_names = replace(self.party, confirmed=True), None, True
        self._follow_names()

    def apply(self, t: float, fact: Fact) -> None:
        """A fact is on disk before anyone hears of it."""
        history, events = self.history.after(fact)
        if history.state == self.state and not events:
            if isinstance(fact, Undone):
                self.narrator.say(t, Cue("nothing_to_undo"), at_once=True)
            return
        if self._journal:
            self._journal.append(fact)
        before, self.history = self.history, history
        if isinstance(fact, Undone) and before.state.winner and not _was_answered(before):
            self.apply(t, EndDenied(before.state.built.total() + self.state.tower))
        if before.state.winner and not self.state.winner:
            self._deny_tidying()
        if self.state.seats != before.state.seats:
            self._follow_names()
            self.narrator.adapt(self.state)
        for event in events:
            self._report(line_of(t, event, self.state))
            if isinstance(event, RollMade):
                self.signs.drop_question()
            if isinstance(event, _MOVES):
                self._tidy_check = None
            if isinstance(event, StoneBuilt) and self._saved:
                self._saved = None  # from now on, what stands may have been built by other children
                self.set_names_aside()
        self.narrator.hear(t, events, self.state)

    def observe(self, seen: Observation) -> None:
        self.narrator.watch(seen.t, shows_somebody(seen, self._seen))
        self._seen = seen
        if self._saved and still_stands(self._saved, seen):
            self.confirm_names()
        if self._tidy_check:
            seen = self._check_table(self._tidy_check, seen)
        elif seen.sites is not None if self.state.bare else self.state.winner:
            seen = self._watch_table(seen)
        if self._referee.in_gap and seen.complete and (self.tidied or looks_tidied(self.state, seen)):
            self._referee.skip_gap()  # what lies there is no move of this game
        for finding in self._referee.update(seen, self._state_to_judge_by):
            self.take(seen.t, finding)
        if self._untold and self.narrator.has_listeners(seen.t):
            self._tell_newcomers(seen)

    def take(self, t: float, finding: Finding) -> None:
        if isinstance(finding, SignShown):
            self._sign(t, finding.name)
        elif isinstance(finding, Notice):
            self._notice(t, finding)
        elif not self.tidied:
            before = self.history.last_undoable
            for fact in self._pause.facts(t, finding, self.state):
                self.apply(t, fact)
            self.moves += self.history.last_undoable != before
        elif self.state.bare:
            if isinstance(finding, Rolled) and len(finding.dice) > 1:
                self.successor = self.company
                self.carried_over.append(Rolled(finding.dice))  # the children may sit otherwise now
        elif self.successor or self._new_history().after(finding)[1]:
            self.successor = self.company
            self.carried_over.append(finding)

    def speak(self, t: float) -> None:
        self.narrator.knows_who, self.narrator.sure_who = self._referee.knows_turn(self.state)
        self.narrator.names_fit = not self.names_unmatched
        self._catching_up_since = t if self._catching_up_since is None else self._catching_up_since
        reading = self._referee.in_gap and t - self._catching_up_since < FIRST_READING_S
        self.narrator.hold = self.signs.asking(t) or self.tidied or self.hushed or reading
        self.narrator.hold |= self._referee.dice_falling(t)
        last_motion = self._seen.last_motion if self._seen else 0.0
        if prompt := self.narrator.next_prompt(t, self.state, self._speaker.busy(t), last_motion):
            self.prompt = prompt
            if prompt.named:
                self._report(line(t, "named", player=prompt.named[0], name=prompt.named[1]))
            self._speaker.say(t, prompt.sentences, prompt.chime)
            self._report(line(t, "say", text=prompt.text, **({"sound": prompt.chime} if prompt.chime else {})))

    def said_everything(self, t: float) -> bool:
        return self.narrator.idle and not self._speaker.busy(t)

    def _follow_names(self) -> None:
        before, self._names = self._names, names.by_seat(self.party.spoken_names, self.state)
        if any(old != new for old, new in zip_longest(before, self._names, fillvalue="")):
            self.narrator.rename(self._names, self.state)

    def _state_to_judge_by(self) -> State:
        return self._new_history().state if self.tidied else self.state

    def _new_history(self) -> History:
        return History.of(self.party.setup if self.party.setup.auto else self.state.setup)

    @property
    def _on_sheets(self) -> bool:
        return bool(self.state.sheets) and not self.state.bare

    def _notice(self, t: float, notice: Notice) -> None:
        state = self.state
        if state.winner or state.paused or (notice.what == "card_unknown" and "side" in state.unknown):
            return
        if notice.what in self._advised:
            return
        advice = notice.what in _ADVICE and not self._on_sheets
        self._advised |= {notice.what} if advice else set()
        self._report(line(t, "notice", what=notice.what))
        cue = Cue(notice.what, plots=(notice.plot or 1,))
        if notice.what in PICTURE_FAULTS and not self.narrator.has_listeners(t):
            self._untold.add(notice.what)
        elif notice.what in PICTURE_FAULTS or advice:
            self.narrator.say_when_free(cue)
        else:
            self.narrator.say(t, cue)

    def _watch_table(self, seen: Observation) -> Observation:
        """Returns what the referee may see of it. Houses that stand again say that the game goes on."""
        was_tidied, self.tidied = self.tidied, self._tidy_watch.tidied(seen, self.state)
        if self.tidied and is_asking(self.state):
            self.apply(seen.t, Answered(True))  # the tower has been taken down, and all else with it
        if self.tidied and not was_tidied:
            self._tell_of_tidying(seen.t)
        if self.tidied and self._tidy_watch.has_new_cards(seen):
            self.successor = self.company
        return self._tidy_watch.shown_to_referee(seen)

    def _check_table(self, check: TidyCheck, seen: Observation) -> Observation:
        """Returns what the referee may see of the table."""
        tidied = check.verdict(seen)
        if tidied is None:
            return check.without_losses(seen)
        self._tidy_check, self.tidied = None, tidied
        if tidied:
            self._tell_of_tidying(seen.t)
        return seen

    def _deny_tidying(self) -> None:
        if self.tidied:
            self.tidied = False
            self._tidy_watch.deny(self.state)

    def _tell_of_tidying(self, t: float) -> None:
        if self._saved:
            self._saved = None
            self.set_names_aside()
        if self.state.winner:
            self.narrator.after_the_end(after_tidying(self.state))
        else:
            self._report(line(t, "table_tidied"))
            self._untold.add("table_tidied")

    def _tell_newcomers(self, seen: Observation) -> None:
        """What has passed meanwhile is kept, since the referee reports each fault only once."""
        if "table_tidied" in self._untold and self.tidied:
            self.narrator.say(seen.t, Cue("table_tidied"), at_once=True)
        for fault in self._untold.intersection(seen.picture_faults):
            self.narrator.say_when_free(Cue(fault))
        self._untold -= {"table_tidied", *seen.picture_faults}

    def _sign(self, t: float, name: str) -> None:
        self._report(line(t, "sign", name=name))
        if self.tidied and name in ("yes", "no") and not self.signs.asking(t):
            self.successor = self.company if name == "yes" else None
            self._deny_tidying()
            return
        wishes = self.signs.shown(t, name, self.state)
        if cues := [wish for wish in wishes if isinstance(wish, Cue)]:
            self.narrator.say(t, *cues, at_once=True)
        for wish in wishes:
            if isinstance(wish, Setup):
                staying = self.company.names[: None if wish.auto else wish.players]
                self.successor = replace(self.party, setup=wish, names=staying)
            elif isinstance(wish, str):
                (self.narrator.repeat if wish == "again" else self.narrator.help)(t, self.state)
            elif not isinstance(wish, Cue):
                self.apply(t, wish)


def _replayed(setup: Setup, facts: Iterable[Fact]) -> tuple[History, list[Outcome]]:
    """With what happened on the way, from which the voice knows what it has said."""
    history, happened = History.of(setup), []
    for fact in facts:
        history, events = history.after(fact)
        if events or isinstance(fact, ChildrenFound):
            happened.append((history.state, events))
    return history, happened


def _was_answered(ended: History) -> bool:
    """An answer that is taken back leaves its question open. An end that the camera saw, it would see again at once."""
    return isinstance(ended.facts[ended.last_undoable or 0], Answered)
