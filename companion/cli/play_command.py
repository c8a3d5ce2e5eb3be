"""zwergenstadt play"""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial

from companion.app.button import ButtonHandler
from companion.app.learning import Findings, as_taught, keep_findings
from companion.app.lines import Line
from companion.app.loop import GameLoop
from companion.audio.best_voice import fetch_at_first_start
from companion.button.finding import find_button
from companion.button.presses import Button
from companion.camera.cameras import is_live, open_camera, paced
from companion.camera.ports import Camera, Frame
from companion.cli.console import help_text
from companion.cli.options import add_game_arguments, live_speaker, names_a_game, party_from, printer
from companion.errors import UserError
from companion.paths import home
from companion.perception.networks import Networks
from companion.storage.boxfile import family_box, family_box_path
from companion.storage.chronicle import Chronicle
from companion.storage.heard import HeardRules
from companion.storage.journal import Journal, Saved, read_journal
from companion.storage.party import Party


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--camera", default="auto", metavar="pi|NUMBER|FILE", help=help_text("cli-camera"))
    parser.add_argument("--new", action="store_true", help=help_text("cli-new"))
    parser.add_argument("--lock-cards", action="store_true", help=help_text("cli-lock-cards"))
    parser.add_argument("--mains", type=int, choices=(50, 60), default=50, help=help_text("cli-mains"))
    add_game_arguments(parser)


def run(options: Namespace) -> int:
    button = find_button(dedicated=False) if is_live(options.camera) else Button()
    with closing(button), live_game(options, printer(options)) as (table, camera):
        table.run(camera, partial(_answer, button, ButtonHandler(), table))
    return 0


def _answer(button: Button, handler: ButtonHandler, table: GameLoop, frame: Frame) -> None:
    for press in button.presses():
        if game := table.game:
            handler.pressed(frame.t, press, game, partial(game.apply, frame.t))


def _learn(options: Namespace, findings: Findings) -> None:
    try:
        keep_findings(options.box or family_box_path(), findings)
    except UserError as error:
        options.console.complain(error.words)


def _renewed(options: Namespace, party: Party) -> Party:
    """The next game has what the last one has learned."""
    try:
        return party.with_box(family_box(options.box))
    except UserError as error:
        options.console.complain(error.words)
        return party


def going_on(party: Party, saved: Saved, named: bool) -> Party:
    """An unfinished game keeps the box that it began with, though the file has learned more since."""
    box, old = party.setup.box, saved.party.setup.box
    party = party if named else saved.party if saved.unfinished else saved.party.on_another_day()
    if as_taught(box) != as_taught(old):
        return party
    same_game = saved.unfinished and party.with_box(old).setup == saved.party.setup
    return party.with_box(old if same_game else box)


@contextmanager
def live_game(
    options: Namespace, report: Callable[[Line], None], real_time: bool = True
) -> Iterator[tuple[GameLoop, Camera]]:
    """Goes on with the saved game, unless the flags ask for another. A recording leaves the saved game alone."""
    party, live = party_from(options), is_live(options.camera)
    journal = Journal(home() / "journal.jsonl", options.console.complain) if live else None
    saved = read_journal(journal.path) if journal and not options.new else None
    party = going_on(party, saved, names_a_game(options)) if saved else party
    party = party.in_language(options.language)
    with (
        closing(open_camera(options.camera, mains_hz=options.mains)) as camera,
        closing(live_speaker(party.language, options)) as speaker,
    ):
        if live:
            fetch_at_first_start(party.language, options.console.complain)
        heard = HeardRules(home() / "heard.json" if live else None)
        chronicle = Chronicle(home() / "games.json" if live else None)
        table = GameLoop(
            Networks(),
            speaker,
            report,
            journal,
            not options.lock_cards,
            partial(_renewed, options),
            guidance=options.guidance,
            heard=heard,
            chronicle=chronicle,
            learn=partial(_learn, options) if live else lambda findings: None,
        )
        if saved and saved.party.setup == party.setup and saved.unfinished:
            table.resume(Saved(party, saved.facts, saved.length, saved.damaged))
            if options.names and table.game:
                table.game.confirm_names()
        else:
            table.begin(party)
        yield table, paced(camera) if real_time and not live else camera
        speaker.finish()
