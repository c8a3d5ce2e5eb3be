"""argparse in the terminal's language, with its errors as ours."""

import argparse
import gettext
from typing import NoReturn

from companion.errors import UserError
from companion.words import ENGLISH, LOCALES, Message, system_language


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError(Message("cli-misused", problem=message, command=self.prog))


def translate_argparse() -> None:
    """argparse asks gettext for its own words, but ships no translations."""
    gettext.bindtextdomain("argparse", LOCALES)
    # With LANGUAGE=en:de, gettext would pass over English, which has no catalogue.
    gettext.textdomain("messages" if system_language() == ENGLISH else "argparse")
