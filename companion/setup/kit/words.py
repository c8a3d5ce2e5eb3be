"""The printed words, from kit.ftl."""

from companion.words import Language, Message


def word(name: str, language: Language) -> str:
    return Message(f"kit-{name}").text(language)
