"""zwergenstadt record"""

import contextlib
from argparse import ArgumentParser, Namespace
from pathlib import Path

from companion.app.lines import Line
from companion.cli import play_command
from companion.cli.console import help_text
from companion.cli.options import printer
from companion.errors import UserError
from companion.storage.atomic import write_atomically
from companion.storage.recording import LARGEST_BYTES, SUFFIX, Recorder
from companion.words import Message

LONGEST_S = 3600


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("out", type=Path, metavar=f"OUT{SUFFIX}", help=help_text("cli-record-out"))
    play_command.add_arguments(parser)


def run(options: Namespace) -> int:
    out: Path = options.out if options.out.suffix.lower() == SUFFIX else Path(f"{options.out}{SUFFIX}")
    if out.exists():
        raise UserError(Message("cli-record-exists", out=out))
    write_atomically(out, b"")  # better to fail now than after the game
    out.unlink()
    show, events, recorder = printer(options), [], Recorder(folder=out.parent)

    def report(line: Line) -> None:
        show(line)
        if line["event"] != "say":
            events.append(line)

    options.new = True
    with play_command.live_game(options, report, real_time=False) as (table, camera):
        game = table.game
        assert game
        try:
            with contextlib.suppress(KeyboardInterrupt):
                for frame in camera.frames():
                    # The game sees the frame as it is stored, so that a replay must come to the same events.
                    table.step(recorder.as_stored(frame))
                    if frame.t > LONGEST_S or (game.state.winner and game.said_everything(frame.t)):
                        break
                    if recorder.full:
                        options.console.complain(Message("error-recording-full", gigabytes=LARGEST_BYTES // 10**9))
                        break
        finally:
            recorder.save(out, game.party, events=events)
    options.console.complain(Message("cli-record-saved", out=out, megabytes=f"{out.stat().st_size / 1000000.0:.1f}"))
    return 0
