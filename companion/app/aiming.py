"""At the first start, helps by voice to aim the camera. The children may begin at any time, which ends it."""

from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

from companion.app.loudspeaker import Loudspeaker
from companion.camera.ports import Frame
from companion.perception.networks import Networks
from companion.setup.advice import Advice, advise
from companion.words import Message, Words

LOOK_EVERY_S = 4.0
FIRST_VERDICT_S = 60.0
REPEAT_AFTER_S = 40.0
MOST_TIMES = 3
"""For one piece of advice. A parent who leaves it so has a reason."""
GIVE_UP_S = 900.0
"""Nobody aims for longer, and each look costs as much as many frames of a game."""


class AimingGuide:
    """`aimed` is called once, when the picture is good or the game has begun."""

    def __init__(self, networks: Networks, speaker: Loudspeaker, aimed: Callable[[], None]) -> None:
        self._networks, self._speaker, self._aimed = networks, speaker, aimed
        self._worker = ThreadPoolExecutor(1, "aiming")
        self._look: Future[list[Advice]] | None = None
        self._next_look, self._greeted, self._over = 0.0, False, False
        self._began: float | None = None
        self._found: Words | None = None
        self._said: Counter[Words] = Counter()
        self._last_said: tuple[Words | None, float] = None, 0.0

    def has_the_floor(self, t: float) -> bool:
        """Its first verdict comes before the long words on how to reach the page."""
        return (
            not self._over and len(self._said) < 2 and t - (t if self._began is None else self._began) < FIRST_VERDICT_S
        )

    def step(self, frame: Frame, under_way: bool) -> None:
        t = frame.t
        self._began = t if self._began is None else self._began
        if self._over or t - self._began > GIVE_UP_S:
            return
        if under_way:
            self._end()
        elif frame.picture is None or self._speaker.busy(t):
            return
        elif not self._greeted:
            self._greeted = True
            self._say(t, Message("speech-aim-welcome"))
        elif self._look is None and t >= self._next_look:
            self._look = self._worker.submit(advise, frame.picture, self._networks)
        elif self._look and self._look.done():
            look, self._look, self._next_look = self._look, None, t + LOOK_EVERY_S
            self._tell(t, next((line.words for line in look.result() if not line.ok), Message("speech-aimed")))

    def _tell(self, t: float, words: Words) -> None:
        """Only what two looks running agree on: the camera may be in the parent's hand."""
        agreed, self._found = words == self._found, words
        last, at = self._last_said
        if agreed and self._said[words] < MOST_TIMES and (words != last or t - at >= REPEAT_AFTER_S):
            self._say(t, words)
            if words == Message("speech-aimed"):
                self._end()

    def _say(self, t: float, words: Words) -> None:
        self._said[words] += 1
        self._last_said = words, t
        self._speaker.tell(t, self._speaker.language, [words.text(self._speaker.language)], in_the_room=True)

    def _end(self) -> None:
        self._over = True
        self._worker.shutdown(wait=False)
        self._aimed()
