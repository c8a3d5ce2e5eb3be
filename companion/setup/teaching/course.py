"""Leads a parent through the lessons, from photos or at the camera."""

from collections.abc import Callable, Iterator, Sequence

from companion.camera.ports import Frame
from companion.geometry.rects import Picture
from companion.perception.networks import Networks
from companion.setup.teaching.cards import learn_card, shown_cards
from companion.setup.teaching.faces import learn_dice, learn_face
from companion.setup.teaching.house import learn_house
from companion.setup.teaching.prompts import prompt_for
from companion.setup.teaching.proposal import LessonError, Text
from companion.setup.teaching.stillness import still_picture
from companion.setup.teaching.stones import learn_stones
from companion.setup.teaching.terminal import Answer, Terminal

STEPS = {
    "stones": ("stones",),
    "dice": ("dice", "kobold", "0"),
    "symbol": ("symbol", "plain"),
    "cards": ("cards",),
    "house": ("house",),
}
ALL_STEPS = (*STEPS["stones"], *STEPS["dice"], *STEPS["symbol"], *STEPS["cards"])
_READY = Text("[Enter = liegt bereit, w = weiter zum nächsten Schritt]", "[Enter = ready, s = skip to the next step]")
_HANDS_OFF = Text("Hände weg, ich schaue ...", "Hands off, I am looking ...")
_ONE_MORE = Text("Drehe oder verschiebe alles ein wenig.", "Turn or move everything a little.")
_BY_HOUSE = Text("Das geht mit: zwergenstadt teach house", "To do so: zwergenstadt teach house")
_MISREAD = Text(
    "Wenn ich die Karte falsch lese, baue ihr Haus vor: zwergenstadt teach house",
    "If I misread the card, build its house for me: zwergenstadt teach house",
)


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
        for shown in (shown for picture in pictures for shown in shown_cards(picture)):
            proposal = learn_card(shown, terminal.box)
            if (name := proposal.understood.id) is None:
                self.unreadable += 1
                terminal.show(proposal, f"unreadable-{self.unreadable}")
                terminal.say(_BY_HOUSE)
            # An id from an edited file may not do as a file's name.
            elif terminal.offer(proposal, name if name.isalnum() else "card") == "no":
                terminal.say(_MISREAD)
        return "yes"


class CameraLessonRunner:
    """At a live camera the parent says when the table is ready. Otherwise each new still scene is the next one."""

    def __init__(
        self,
        course: LessonRunner,
        terminal: Terminal,
        frames: Iterator[Frame],
        live: bool,
        complain: Callable[[str], None],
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
                raise LessonError(
                    "Die Aufnahme endet vor diesem Schritt. Filme jeden Schritt zwei Sekunden lang ohne Hände.",
                    "The recording ends before this step. Film each step for two seconds with no hands in view.",
                )
            self._last = picture
            try:
                answer = self._course.teach(step, [*gathered, picture], more=True)
            except LessonError as error:
                self._complain(self._terminal.wording(error))
                continue
            gathered = [*gathered, picture] if answer == "more" else []
            taught = taught or answer == "yes"
            if taught and not repeat and step != "cards":
                return

    def _ready(self, prompt: Text) -> bool:
        print()
        self._terminal.say(prompt)
        if self._attended:
            typed = self._terminal.ask(_READY)
            self._attended = typed is not None
            if typed and typed[0] in "swnq":
                return False
        self._terminal.say(_HANDS_OFF)
        return True
