"""argparse with its own words from the catalogue, and its errors as ours."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

from companion.errors import UserError
from companion.words import ENGLISH, Message, catalogue, system_language


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError(Message("cli-misused", problem=message, command=self.prog))


@contextmanager
def translated_argparse() -> Iterator[None]:
    """argparse passes its words through its `_`, but ships no translations. The English ones are what it asks for."""
    english, own = catalogue(ENGLISH, "argparse"), catalogue(system_language(), "argparse")
    wordings = {english.text(key): own.text(key) for key in english.keys}
    original = vars(argparse)["_"]
    vars(argparse)["_"] = lambda text: wordings.get(text, text)
    try:
        yield
    finally:
        vars(argparse)["_"] = original
