"""Talks with the parent in a terminal: shows proposals, asks, and saves those that are accepted."""

import sys
from pathlib import Path
from typing import Literal

from companion.camera.pictures import save_picture
from companion.errors import UserError
from companion.setup.teaching.cards import CardFinding
from companion.setup.teaching.proposal import LessonError, Proposal, Text, accept, box_to_teach
from companion.setup.teaching.sketch import sketch

Answer = Literal["yes", "no", "more"]
_ANSWERS: dict[str, Answer] = {
    **dict.fromkeys(("y", "yes", "j", "ja"), "yes"),
    **dict.fromkeys(("n", "no", "nein"), "no"),
    **dict.fromkeys(("m", "more", "mehr"), "more"),
}
_QUESTION = Text("Stimmt das? [j/n]", "Is that right? [y/n]")
_QUESTION_OR_MORE = Text("Stimmt das? [j/n, m = noch ein Bild dazu]", "Is that right? [y/n, m = add one more picture]")


class Terminal:
    def __init__(self, path: Path, pictures: Path, language: str, yes: bool) -> None:
        self.path, self.box = path, box_to_teach(path)
        self._pictures, self.language, self._yes = pictures, language, yes

    def say(self, text: Text, end: str = "\n") -> None:
        encoding = sys.stdout.encoding or "utf-8"
        print(text[self.language].encode(encoding, "replace").decode(encoding), end=end, flush=True)

    def wording(self, error: UserError) -> str:
        return error.text[self.language] if isinstance(error, LessonError) else str(error)

    def ask(self, question: Text) -> str | None:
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
            self.say(Text(f"! {advice.de}", f"! {advice.en}"))
        if found is not None:
            save_picture(path := self._pictures / f"{name}.jpg", proposal.picture)
            self.say(Text(f"Bild dazu: {path}", f"Picture: {path}"))

    def offer(self, proposal: Proposal[object], name: str, more: bool = False) -> Answer:
        """A proposal that changes nothing is only shown. With `more`, the parent may ask to add a picture."""
        self.show(proposal, name)
        if not proposal.changes:
            return "yes"
        answer = "yes" if self._yes else self._answer(more)
        if answer == "yes":
            self.box = accept(proposal, self.path)
            self.say(Text(f"Gespeichert in {self.path}.", f"Saved in {self.path}."))
        elif answer == "no":
            self.say(Text("Nicht gespeichert.", "Not saved."))
        return answer

    def _answer(self, more: bool) -> Answer:
        while (typed := self.ask(_QUESTION_OR_MORE if more else _QUESTION)) is not None:
            if (answer := _ANSWERS.get(typed)) and (more or answer != "more"):
                return answer
        # Not a LessonError: with nobody at the keyboard, another picture would not help.
        raise UserError(
            Text(
                "Es kam keine Antwort, also ist das nicht gespeichert. Antworte, oder gib --yes an.",
                "No answer came, so this is not saved. Answer the question, or pass --yes.",
            )[self.language]
        )
