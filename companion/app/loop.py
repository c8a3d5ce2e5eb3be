"""The one loop: frames in, speech out. Only the devices differ between play, replay, demo and serve."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from companion.app.game import Game
from companion.app.learning import Findings, Learner
from companion.app.lines import Line, line
from companion.app.picture_monitor import PictureMonitor
from companion.app.resuming import memory_of
from companion.app.speech_stock import SpeechStock
from companion.audio.ports import Speaker
from companion.camera.ports import Camera, Frame
from companion.geometry.rects import Picture
from companion.guidance import LESSON, Guidance
from companion.layout import MEADOW
from companion.perception.networks import Networks
from companion.perception.recogniser import Recogniser
from companion.rules.facts import Fact, Rolled
from companion.storage.chronicle import Chronicle
from companion.storage.heard import HeardRules
from companion.storage.journal import Journal, Saved
from companion.storage.moments import Moment
from companion.storage.party import Party
from companion.world.observation import Notice, Observation
from companion.world.observer import Observer

LOST_AFTER_S = 2.0
LONG_GAP_S = 4.0
"""After so long with no picture, the table is read afresh, as after a restart."""
LAST_WORDS_S = 120.0
NIGHT_S = 6 * 3600.0
"""After this long with no move, other children may have come to the table."""


class GameLoop:
    """Not for two threads at once. `game.state` and `seen` are immutable, and may be read from any.

    `renewed` gives the party for a game that follows another by itself. `store` is given each moment, and returns it
    as the game is to see it. A loop that is only fed moments needs no `networks`. `learn` is given what the game
    has found out about the box.
    """

    def __init__(
        self,
        networks: Networks | None,
        speaker: Speaker,
        report: Callable[[Line], None],
        journal: Journal | None = None,
        sign_cards: bool = True,
        renewed: Callable[[Party], Party] = lambda party: party,
        guidance: Guidance = LESSON,
        heard: HeardRules | None = None,
        store: Callable[[Moment], Moment] | None = None,
        chronicle: Chronicle | None = None,
        learn: Callable[[Findings], None] = lambda findings: None,
    ) -> None:
        self._learn, self._learner = learn, Learner(learn)
        self.guidance, self.heard, self.chronicle = guidance, heard or HeardRules(), chronicle or Chronicle()
        self.networks, self.speaker, self.sign_cards = networks, speaker, sign_cards
        self._report, self._journal, self._renewed, self._store = report, journal, renewed, store
        self._prepared_for: object = None
        self.game: Game | None = None
        self.observer: Observer | None = None
        self.seen: Observation | None = None
        self.moment: Moment | None = None
        self.picture: Picture | None = None
        """The last frame as the observer saw it, mirrored or turned if need be."""
        self.t = 0.0
        self.picture_monitor = PictureMonitor()
        self._raw_shape: tuple[int, ...] = ()
        self._seen_at, self._lost = 0.0, False
        self._last_move: tuple[object, float] = None, 0.0

    def begin(self, party: Party, past: Iterable[Fact] = (), after_power_cut: bool = False) -> Game:
        """Starts a game and says its first words, without waiting for a frame."""
        past = tuple(past)
        if self._journal and not past:
            self._journal.begin(party)
        heard = self.heard.by_all(party.spoken_names)
        earlier = self.chronicle.before(resumed=any(isinstance(fact, Rolled) for fact in past))
        self.game = Game(
            party, self.speaker, self._report, self._journal, past, self.sign_cards, self.guidance, heard, earlier
        )
        if after_power_cut:
            self.game.doubt_names()
            self.game.catch_up()
        self._last_move, self._learner = (None, self.t), Learner(self._learn)
        self.observer = self.seen = None
        self.game.speak(self.t)
        self._prepared_for = None
        self._prepare_speech(self.game)
        return self.game

    def resume(self, saved: Saved) -> Game:
        if self._journal:
            self._journal.resume(saved)
        return self.begin(saved.party, saved.facts, after_power_cut=True)

    def set_guidance(self, guidance: Guidance) -> None:
        self.guidance = guidance
        if self.game:
            self.game.narrator.guidance = guidance

    def forget_heard_rules(self) -> None:
        self.heard.forget_all()
        if self.game:
            self.game.narrator.heard.clear()

    def step(self, frame: Frame) -> None:
        self.t, game = frame.t, self.game
        if game is None:
            return
        catch_ups = game.catch_ups
        self._watch_clock(game, frame.picture is not None)
        seen = None if frame.picture is None else self._look(game, frame.picture)
        height, width = (0, 0) if self.picture is None else self.picture.shape[:2]
        self._play(game, Moment(frame.t, seen, game.catch_ups > catch_ups, (width, height)))

    def feed(self, moment: Moment) -> None:
        """In place of `step`, for a frame that was looked at before."""
        self.t, game = moment.t, self.game
        if game is None:
            return
        self._watch_clock(game, moment.seen is not None)
        if moment.catch_up:
            game.catch_up()
        self._play(game, moment)

    def _watch_clock(self, game: Game, has_picture: bool) -> None:
        self._watch_for_night(game)
        if not has_picture:
            if not self._lost and self.t - self._seen_at > LOST_AFTER_S:
                self._lost = True
                game.take(self.t, Notice("camera_lost"))
            return
        if self._lost:
            game.take(self.t, Notice("camera_back"))
        if self._lost and self.observer and self.t - self._seen_at > LONG_GAP_S:
            self.observer = None
            game.catch_up()
        self._seen_at, self._lost = self.t, False

    def _look(self, game: Game, raw: Picture) -> Observation:
        assert self.networks
        state, picture = game.state, self._corrected(raw, game.state.rolls > 0)
        if self.observer is None:
            recogniser = Recogniser(self.networks, state.setup.box)
            self.observer = Observer(recogniser, picture, self.t, memory_of(game.history))
        free_plots = {str(house.plot) for house in state.houses if house.card is None and state.wants_cards}
        self.observer.wants_cards = {MEADOW, *free_plots} if state.exact or "side" in state.unknown else set()
        self.observer.expect(state.exact, state.setup.game == 1)
        seen = self.observer.observe(picture, self.t, state.rolls > 0)
        self.picture = picture
        self._learner.watch_table(state, seen, self.observer, picture)
        return (
            replace(seen, picture_faults=self.picture_monitor.picture_faults)
            if self.picture_monitor.picture_faults
            else seen
        )

    def _play(self, game: Game, moment: Moment) -> None:
        self.moment = moment = self._store(moment) if self._store else moment
        self.t = moment.t
        if moment.seen:
            self.seen = moment.seen
            game.observe(moment.seen)
        if game.state.rolls:
            self.chronicle.note(game.state.winner)
        self._learner.watch_game(game)
        if game.successor:
            self._report(line(self.t, "new_game"))
            party = replace(self._renewed(game.successor), confirmed=not game.names_in_doubt)
            successor = self.begin(party)
            for finding in game.carried_over:
                successor.take(self.t, finding)
        else:
            game.speak(self.t)
            self._prepare_speech(game)
            self.heard.add(() if game.names_in_doubt else game.company.names, game.narrator.heard)

    def _corrected(self, raw: Picture, in_play: bool) -> Picture:
        """Drops the observer if what it has seen does not fit the picture any more."""
        picture_monitor = self.picture_monitor
        if self.observer is None or self._raw_shape != raw.shape:
            self.observer, self._raw_shape = None, raw.shape
            picture_monitor.start_afresh()
        picture = picture_monitor.corrector.corrected(raw)
        if picture_monitor.orientation_changed(picture, self.t, self.observer, in_play):
            self.observer = None
            if self.game and in_play:
                self.game.catch_up()
            return picture_monitor.corrector.turned(raw)
        return picture

    def _watch_for_night(self, game: Game) -> None:
        move, at = self._last_move
        if (now := (game.history.last_undoable, game.names_in_doubt)) != move:
            self._last_move = now, self.t
        elif self.t - at >= NIGHT_S:
            self._last_move = now, self.t
            game.set_names_aside()
            game.narrator.heard.clear()
            self.heard.forget_nameless()

    def _prepare_speech(self, game: Game) -> None:
        """Again whenever the table turns out to call for other words, and once more when the game is over."""
        narrator, state = game.narrator, game.state
        narrator.adapt(state)
        manner = (
            narrator.book.sheets,
            narrator.names,
            narrator.uses_names and narrator.names_fit,
            state.seats,
            state.winner,
        )
        if manner != self._prepared_for:
            self._prepared_for = manner
            known = tuple(filter(None, narrator.book.names)) if state.winner else ()
            self.speaker.prepare(SpeechStock(game.party.language, tuple(narrator.likely_sentences(state)), known))

    def run(self, camera: Camera, each_frame: Callable[[Frame], None] | None = None) -> None:
        """Until the camera has no more frames."""
        for frame in camera.frames():
            self.step(frame)
            if each_frame:
                each_frame(frame)
        self.finish_speaking()

    def finish_speaking(self) -> None:
        """A recording that ends with the game still gets its last words."""
        end = self.t + LAST_WORDS_S
        while self.game and not self.game.narrator.idle and self.t < end:
            self.t += 0.1
            self.game.speak(self.t)
