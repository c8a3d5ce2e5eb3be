"""Finds the command and turns errors into one clear line."""

import argparse
import importlib
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from companion.errors import UserError

COMMANDS = {
    "demo": "play a short recorded game, with no hardware",
    "play": "guide a game at the table",
    "serve": "run the parent's page, and play from it",
    "pair": "show the page's address and its pairing code",
    "record": "play, and save the game as a recording",
    "replay": "run a recording through the same code as a live game",
    "see": "say what is in pictures",
    "print": "write the optional sheets and spare cards as a PDF",
    "teach": "learn your box's stones, dice and cards",
    "voice": "choose the voice, and try it",
    "doctor": "check camera, table, light, sound, voice, model and storage",
    "bench": "measure speed and memory beside YOLO11n",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message}. See '{self.prog} --help'.")


def complain(problem: object) -> None:
    print(f"zwergenstadt: {problem}", file=sys.stderr)


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    parser = _Parser(prog="zwergenstadt", description="A companion for the game Die Zwerge-Stadt.")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    try:
        for name, summary in COMMANDS.items():
            command = commands.add_parser(name, help=summary, description=summary)
            # Only the chosen command is imported, so that the first prompt comes quickly.
            if name in arguments[:1]:
                module = importlib.import_module(f"companion.cli.{name}_command")
                module.add_arguments(command)
                command.set_defaults(run=module.run)
        options = parser.parse_args(arguments)
        return int(options.run(options))
    except UserError as error:
        complain(error)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
