"""The one error that reaches people."""

import errno

from companion.words import LANGUAGES, Joined, Language, Message, Words


class UserError(Exception):
    """`words` are one line that names the cause and the cure, and are shown without a traceback."""

    def __init__(self, words: Words | str) -> None:
        super().__init__(words)
        self.words = Joined([words]) if isinstance(words, str) else words


def cause_of(error: OSError) -> Message:
    """Python has the system's reasons in English only. A rare one stays so."""
    return Message("error-system", code=errno.errorcode.get(error.errno or 0, ""), text=error.strerror or str(error))


def checked_language(language: str) -> Language:
    if language not in LANGUAGES:
        raise UserError(Message("error-language", language=repr(language), known=", ".join(LANGUAGES)))
    return language
