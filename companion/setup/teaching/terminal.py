"""Talks with the parent in a terminal: shows proposals, asks, and saves those that are accepted."""

import sys
from pathlib import Path
from typing import Literal

from companion.camera.pictures import save_picture
from companion.errors import UserError
from companion.setup.teaching.cards import CardFinding
from companion.setup.teaching.proposal import Proposal, accept, box_to_teach
from companion.setup.teaching.sketch import sketch
from companion.words import Joined, Language, Message, Words

Answer = Literal["yes", "no", "more"]
_TYPED: dict[Answer, str] = {"yes": "terms-typed-yes", "no": "teaching-typed-no", "more": "teaching-typed-more"}
_QUESTION = Message("teaching-question")
_QUESTION_OR_MORE = Message("teaching-question-or-more")


class Terminal:
    def __init__(self, path: Path, pictures: Path, language: Language, yes: bool) -> None:
        self.path, self.box = path, box_to_teach(path)
        self._pictures, self.language, self._yes = pictures, language, yes

    def say(self, text: Words, end: str = "\n") -> None:
        encoding = sys.stdout.encoding or "utf-8"
        print(text[self.language].encode(encoding, "replace").decode(encoding), end=end, flush=True)

    def means(self, typed: str, key: str) -> bool:
        return typed in Message(key)[self.language].split()

    def ask(self, question: Words) -> str | None:
        """None if nobody is at the keyboard."""
        self.say(question, " ")
        line = sys.stdin.readline() if sys.stdin else ""
        if not line or not sys.stdin.isatty():
            print()
        return line.strip().casefold() if line else None

    def show(self, proposal: Proposal[object], name: str) -> None:
        self.say(proposal.text)
        if isinstance(found := proposal.understood, CardFinding) and found.stones:
            print(f"\n{sketch(found.stones)}\n")
        for advice in proposal.advice:
            self.say(Joined(["!", advice]))
        if found is not None:
            save_picture(path := self._pictures / f"{name}.jpg", proposal.picture)
            self.say(Message("teaching-picture", path=path))

    def offer(self, proposal: Proposal[object], name: str, more: bool = False) -> Answer:
        """A proposal that changes nothing is only shown. With `more`, the parent may ask to add a picture."""
        self.show(proposal, name)
        if not proposal.changes:
            return "yes"
        answer = "yes" if self._yes else self._answer(more)
        if answer == "yes":
            self.box = accept(proposal, self.path)
            self.say(Message("teaching-saved", path=self.path))
        elif answer == "no":
            self.say(Message("teaching-not-saved"))
        return answer

    def _answer(self, more: bool) -> Answer:
        while (typed := self.ask(_QUESTION_OR_MORE if more else _QUESTION)) is not None:
            for answer, key in _TYPED.items():
                if self.means(typed, key) and (more or answer != "more"):
                    return answer
        # Not a LessonError: with nobody at the keyboard, another picture would not help.
        raise UserError(Message("teaching-no-answer"))
