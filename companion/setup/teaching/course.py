"""Leads a parent through the lessons, from photos or at the camera."""

from collections.abc import Callable, Iterator, Sequence

from companion.camera.ports import Frame
from companion.errors import UserError
from companion.geometry.rects import Picture
from companion.perception.networks import Networks
from companion.setup.teaching.cards import learn_card, shown_cards
from companion.setup.teaching.deck import learn_deck, propose_house, spread_cards
from companion.setup.teaching.faces import learn_dice, learn_face
from companion.setup.teaching.house import learn_house
from companion.setup.teaching.meadow import shows_sheets
from companion.setup.teaching.prompts import prompt_for
from companion.setup.teaching.proposal import LessonError
from companion.setup.teaching.stillness import still_picture
from companion.setup.teaching.stones import learn_stones
from companion.setup.teaching.terminal import Answer, Terminal
from companion.words import Message, Words

STEPS = {
    "stones": ("stones",),
    "dice": ("dice", "kobold", "0"),
    "symbol": ("symbol", "plain"),
    "cards": ("cards",),
    "house": ("house",),
}
ALL_STEPS = (*STEPS["stones"], *STEPS["dice"], *STEPS["symbol"], *STEPS["cards"])
_READY = Message("teaching-ready")
_HANDS_OFF = Message("teaching-hands-off")
_ONE_MORE = Message("teaching-one-more")
_BY_HOUSE = Message("teaching-by-house")
_MISREAD = Message("teaching-misread")
_WITHOUT_HOUSE = Message("teaching-without-house")


class LessonRunner:
    """`unreadable` counts the cards that need the lesson of the house."""

    def __init__(self, networks: Networks, terminal: Terminal) -> None:
        self._networks, self._terminal = networks, terminal
        self.unreadable = 0

    def teach(self, step: str, pictures: Sequence[Picture], more: bool = False) -> Answer:
        networks, terminal, box = self._networks, self._terminal, self._terminal.box
        if step == "stones":
            return terminal.offer(learn_stones(networks, pictures, box), step, more)
        if step == "dice":
            return terminal.offer(learn_dice(networks, pictures, box), step, more)
        if step == "house":
            return terminal.offer(learn_house(networks, pictures, box), step)
        if step != "cards":
            return terminal.offer(learn_face(networks, pictures, box, step), f"face-{step}", more)
        for picture in pictures:
            if shows_sheets(picture):
                self._teach_meadow_cards(picture)
            else:
                self._teach_deck(picture)
        return "yes"

    def _teach_deck(self, picture: Picture) -> None:
        terminal = self._terminal
        deck = learn_deck(spread_cards(picture), terminal.box)
        if terminal.offer(deck, "cards") != "yes":
            return
        for guess in deck.understood.doubtful:
            print()
            if terminal.offer(propose_house(guess, terminal.box), _file_name(guess.id)) == "no" or not guess.stones:
                self.unreadable += 1
                terminal.say(_WITHOUT_HOUSE)

    def _teach_meadow_cards(self, picture: Picture) -> None:
        terminal = self._terminal
        for shown in shown_cards(picture):
            proposal = learn_card(shown, terminal.box)
            if (name := proposal.understood.id) is None:
                self.unreadable += 1
                terminal.show(proposal, f"unreadable-{self.unreadable}")
                terminal.say(_BY_HOUSE)
            elif terminal.offer(proposal, _file_name(name)) == "no":
                terminal.say(_MISREAD)


def _file_name(card_id: str) -> str:
    """An id from an edited file may not do as a file's name."""
    return card_id if card_id.isalnum() else "card"


class CameraLessonRunner:
    """At a live camera the parent says when the table is ready. Otherwise each new still scene is the next one."""

    def __init__(
        self,
        course: LessonRunner,
        terminal: Terminal,
        frames: Iterator[Frame],
        live: bool,
        complain: Callable[[UserError], None],
    ) -> None:
        self._course, self._terminal, self._frames, self._complain = course, terminal, frames, complain
        self._attended = live
        self._last: Picture | None = None

    def lead(self, steps: Sequence[str]) -> None:
        for step in steps:
            self._step(step)
        if self._attended and self._course.unreadable:
            self._step("house", repeat=True)

    def _step(self, step: str, repeat: bool = False) -> None:
        gathered: list[Picture] = []
        taught = False
        while self._ready(_ONE_MORE if gathered else prompt_for(step)):
            picture = still_picture(self._frames, None if self._attended else self._last)
            if picture is None:
                if taught:
                    return
                raise LessonError(Message("teaching-recording-ends"))
            self._last = picture
            try:
                answer = self._course.teach(step, [*gathered, picture], more=True)
            except LessonError as error:
                self._complain(error)
                continue
            gathered = [*gathered, picture] if answer == "more" else []
            taught = taught or answer == "yes"
            if taught and not repeat and step != "cards":
                return

    def _ready(self, prompt: Words) -> bool:
        print()
        self._terminal.say(prompt)
        if self._attended:
            typed = self._terminal.ask(_READY)
            self._attended = typed is not None
            if typed and self._terminal.means(typed[0], "teaching-typed-skip"):
                return False
        self._terminal.say(_HANDS_OFF)
        return True
