"""Finds the command and turns errors into one clear line."""

import importlib
import io
import os
import sys
from argparse import Namespace
from collections.abc import Sequence

from companion.cli.console import Console, help_text
from companion.cli.parser import Parser, translate_argparse
from companion.errors import UserError

COMMANDS = ("demo", "play", "serve", "pair", "record", "replay", "see", "print", "teach", "voice", "doctor", "bench")


def parse(arguments: Sequence[str]) -> Namespace:
    translate_argparse()
    parser = Parser(prog="zwergenstadt", description=help_text("cli-about"))
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name in COMMANDS:
        summary = help_text(f"cli-command-{name}")
        command = commands.add_parser(name, help=summary, description=summary)
        # Only the chosen command is imported, so that the first prompt comes quickly.
        if name in arguments[:1]:
            module = importlib.import_module(f"companion.cli.{name}_command")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    options = parser.parse_args(arguments)
    options.console = Console(getattr(options, "language", None))
    return options


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # A name need not fit the terminal's encoding.
    console = Console()
    try:
        options = parse(sys.argv[1:] if arguments is None else arguments)
        console = options.console
        return int(options.run(options))
    except UserError as error:
        console.complain(error)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
