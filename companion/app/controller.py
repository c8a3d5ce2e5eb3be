"""The table, and all that the page does to it. Only the game thread may use it; others read `snapshot` and `frame`."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from companion.app.aiming import AimingGuide
from companion.app.announcer import Announcer
from companion.app.beliefs import Beliefs, beliefs_of, empty_plots
from companion.app.bubble import Bubble
from companion.app.button import ButtonHandler
from companion.app.card_offer import CardOffer
from companion.app.feeds import Feed
from companion.app.game import Game
from companion.app.game_evidence import GameEvidence
from companion.app.last_minute import LastMinute
from companion.app.learning import Findings
from companion.app.lines import Line
from companion.app.loop import GameLoop
from companion.app.loudspeaker import Loudspeaker
from companion.app.refusals import Refusal
from companion.app.town import Town, town_after
from companion.button.presses import Button
from companion.camera.ports import Frame
from companion.guidance import Guidance
from companion.perception.health import Quirk
from companion.perception.networks import Networks
from companion.rules.events import Event
from companion.rules.facts import Fact, HouseCorrected, Named, Paused, Rolled, Undone
from companion.rules.state import State
from companion.storage.chronicle import Chronicle
from companion.storage.heard import HeardRules
from companion.storage.journal import Journal, Saved
from companion.storage.party import Party
from companion.words import Language, Message, Words
from companion.world.observation import SignShown

SAID_KEPT = 30


@dataclass(frozen=True)
class GameSnapshot:
    number: int
    party: Party
    names: tuple[str, ...]
    state: State
    begun: bool
    tidied: bool
    aside: bool
    said: tuple[str, ...]
    town: Town | None
    names_in_doubt: bool = False
    undoable: Event | None = None
    moves: int = 0
    names_unmatched: bool = False
    undoable_fact: Fact | None = None
    bubble: str | None = None
    nicknames: tuple[str, ...] = ()


@dataclass(frozen=True)
class Snapshot:
    game: GameSnapshot | None = None
    camera_problem: Words | None = None
    quirks: tuple[Quirk, ...] = ()


class GameController:
    """`began` hears of each new game, also of one that the children ask for with the picture cards."""

    def __init__(
        self,
        networks: Networks,
        feed: Feed,
        speaker: Loudspeaker,
        announcer: Announcer,
        journal: Journal | None,
        began: Callable[[Party], None],
        changed: Callable[[], None],
        renewed: Callable[[Party], Party] = lambda party: party,
        heard: HeardRules | None = None,
        chronicle: Chronicle | None = None,
        button: Button | None = None,
        learn: Callable[[Findings], None] = lambda findings: None,
    ) -> None:
        self.snapshot, self.frame = Snapshot(), Frame(0.0, None)
        self.feed, self.speaker, self._announcer = feed, speaker, announcer
        self._table = GameLoop(
            networks, speaker, self._report, journal, renewed=renewed, heard=heard, chronicle=chronicle, learn=learn
        )
        self.button, self._button_handler = button or Button(), ButtonHandler()
        self.aiming: AimingGuide | None = None
        self.card_offer: CardOffer | None = None
        self._began, self._changed = began, changed
        self._minute: LastMinute | None = None
        self._evidence: GameEvidence | None = None
        self._town: Town | None = None
        self._said: tuple[str, ...] = ()
        self._bubble: Bubble | None = None
        self._number, self._aside = 0, False

    def step(self) -> None:
        table, game = self._table, None if self._aside else self._table.game
        raw = self.feed.next(playing=game is not None and not game.state.paused)
        self.frame = frame = (
            raw if raw.picture is None else Frame(raw.t, table.picture_monitor.corrector.turned(raw.picture))
        )
        table.t = frame.t
        under_way = game is not None and game.history.last_undoable is not None and not game.state.winner
        if self.aiming and not self._aside:
            self.aiming.step(frame, under_way)
        if self.card_offer:
            self.card_offer.step(frame, under_way or self._aside)
        aiming = self.aiming is not None and self.aiming.has_the_floor(frame.t)
        self._announcer.step(frame.t, only_if_asked=under_way or aiming)
        if game := None if self._aside else table.game:  # the offer may have begun another
            game.hushed = self.card_offer is not None and self.card_offer.open
        presses = self.button.presses()
        if game and self._minute:
            self._minute.add(raw)
            table.step(raw)
            if table.game is not game:
                self._follow(new=True)
            elif self._evidence and table.moment:
                self._evidence.add(table.moment)
                for press in presses:
                    self._button_handler.pressed(table.t, press, game, partial(self._apply, game))
            self._town = town_after(self._town, frame, table)

    def publish(self) -> None:
        game, seen = self._table.game, None
        if game:
            game.narrator.adapt(game.state)
            history, last = game.history, game.history.last_undoable
            seen = GameSnapshot(
                self._number,
                game.company,
                game.narrator.names,
                game.state,
                last is not None,
                game.tidied,
                self._aside,
                self._said,
                self._town,
                game.names_in_doubt,
                history.undoable_event,
                game.moves,
                game.names_unmatched and game.state.rolls > 0,
                None if last is None else history.facts[last],
                self._bubble.text(history) if self._bubble and self._said else None,
                game.narrator.nicknames(game.state),
            )
        if (
            snapshot := Snapshot(seen, self.feed.problem, tuple(self._table.picture_monitor.corrector.quirks))
        ) != self.snapshot:
            self.snapshot = snapshot
            self._changed()

    def begin(self, party: Party) -> None:
        self.speaker.language, self._said, self.card_offer = party.language, (), None
        self.feed.game_begins()
        self._table.begin(party)
        self._follow(new=True)

    def resume(self, saved: Saved) -> None:
        self.speaker.language = saved.party.language
        self._table.resume(saved)
        self._follow(new=False)

    def set_language(self, language: Language) -> None:
        """A game goes on in it, as after a short gap."""
        self.speaker.language, game = language, self._table.game
        if game is None or game.party.language == language:
            return
        game.party, self._said = game.party.in_language(language), ()
        if not self._aside:
            self._take_up(game).catch_up()

    def set_aside(self) -> None:
        """While a parent teaches the box, what lies on the table is no move of the game."""
        self._aside = self._table.game is not None

    def carry_on(self) -> None:
        """After teaching, or though the table looks tidied."""
        game = self._table.game
        if game and self._aside:
            self._take_up(game)
        elif self._game().tidied:
            self._game().take(self._table.t, SignShown("no"))

    def forget(self) -> None:
        self._table.game = self._table.observer = self._table.seen = self._minute = self._evidence = self._town = None
        self._said, self._aside, self.card_offer = (), False, None
        self.forget_heard_rules()
        self._table.chronicle.forget()
        self.speaker.forget()

    def look_afresh(self) -> None:
        self._table.observer = self._table.seen = None

    def correct(
        self, fact: Fact, rolls_shown: int | None = None, moves_shown: int | None = None, unseen: bool = False
    ) -> None:
        """The counts say what the page knew of: a correction must not land on a later roll, nor an undo on any move.

        With `unseen`, the parent has confirmed that a house stands where the camera sees no stone.
        """
        game = self._game()
        if moves_shown not in (None, game.moves):
            raise Refusal("moved_on")
        if rolls_shown not in (None, game.state.rolls):
            raise Refusal("outdated")
        if isinstance(fact, HouseCorrected) and fact.finished and not unseen and fact.plot in empty_plots(game.state):
            raise Refusal("failed", problem=Message("page-house_empty"))
        # A paused game ignores rolls, but a pause is just when a parent would correct one.
        around_pause = isinstance(fact, Rolled) and game.state.paused
        if around_pause:
            self._apply(game, Paused(False))
        took_effect = self._apply(game, fact)
        if around_pause:
            self._apply(game, Paused(True))
        if not took_effect and not isinstance(fact, Paused | Undone | Named):
            raise Refusal("no_effect")

    def beliefs(self) -> Beliefs:
        return beliefs_of(self._game().state, self._table.observer)

    def repeat(self) -> None:
        game = self._game()
        game.narrator.repeat(self._table.t, game.state)

    def help(self) -> None:
        game = self._game()
        game.narrator.help(self._table.t, game.state)

    def confirm_names(self) -> None:
        game = self._game()
        if game.names_unmatched:
            for player, name in enumerate(game.narrator.names[: game.state.setup.players], start=1):
                self._apply(game, Named(player, name))
        game.confirm_names()
        game.narrator.heard |= self._table.heard.by_all(game.company.names)

    def set_guidance(self, guidance: Guidance) -> None:
        self._table.set_guidance(guidance)

    def forget_heard_rules(self) -> None:
        self._table.forget_heard_rules()

    def tell(self, language: Language, sentence: str) -> None:
        self.speaker.tell(self._table.t, language, [sentence])

    def allow_sign_cards(self, allowed: bool) -> None:
        self._table.sign_cards = allowed
        if game := self._table.game:
            game.signs.undo_and_new_game = allowed
            game.signs.drop_question()

    def retake_town(self) -> None:
        self._town = None

    def hand_over_minute(self) -> LastMinute:
        if self._minute is None or self._table.game is None:
            raise Refusal("no_game")
        minute, self._minute = self._minute, LastMinute(self._table.game)
        return minute

    def evidence(self) -> bytes:
        if self._evidence is None:
            raise Refusal("no_game")
        return self._evidence.packed()

    def _game(self) -> Game:
        if self._table.game is None or self._aside:
            raise Refusal("no_game")
        return self._table.game

    def _apply(self, game: Game, fact: Fact) -> bool:
        before = game.history
        game.apply(self._table.t, fact)
        if self._minute and self._evidence and game.history is not before:
            self._minute.note_correction(self._table.t, fact)
            self._evidence.note_correction(self._table.t, fact)
        return game.history is not before

    def _take_up(self, game: Game) -> Game:
        taken_up = self._table.begin(replace(game.party, confirmed=not game.names_in_doubt), game.history.facts)
        self._follow(new=False)
        return taken_up

    def _follow(self, new: bool) -> None:
        game = self._table.game
        assert game
        self._minute, self._town, self._aside = LastMinute(game), None, False
        self._evidence = GameEvidence(game, self._table.t)
        if new:
            self._number += 1
            self._began(game.party)

    def _report(self, line: Line) -> None:
        if line["event"] == "say":
            if line["text"] and (game := self._table.game):
                self._said, self._bubble = (*self._said, line["text"])[-SAID_KEPT:], Bubble(line["text"], game.history)
        elif line["event"] == "new_game":
            self._said = ()
        elif self._minute:
            self._minute.note_event(line)
