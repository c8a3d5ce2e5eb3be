"""Writes to the terminal, in the language of --language or else in the terminal's own."""

import sys

from companion.errors import UserError
from companion.words import Language, Message, Words, system_language, worded


class Console:
    def __init__(self, language: Language | None = None) -> None:
        self.language = language or system_language()

    def text(self, words: Words | str) -> str:
        return worded(words, self.language)

    def say(self, words: Words | str = "", end: str = "\n") -> None:
        print(self.text(words), end=end, flush=True)

    def complain(self, problem: Words | UserError) -> None:
        words = problem.words if isinstance(problem, UserError) else problem
        print(f"zwergenstadt: {self.text(words)}", file=sys.stderr, flush=True)


def help_text(key: str, /, **values: object) -> str:
    """Help is made before --language is read. argparse would take a percent sign for a placeholder."""
    return Message(key, **values).text(system_language()).replace("%", "%%")
