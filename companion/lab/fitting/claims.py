"""What the stories claim after each throw and stone of a simulated game, beside what was so."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from companion.lab.evidence.bare_children import BareChildren
from companion.lab.evidence.camera import Built
from companion.referee.clues import StoneCame, Throw
from companion.referee.search import Search
from companion.world.observation import Observation


@dataclass(frozen=True)
class Claim:
    """The stories' likeliest answer has that `chance`, and the true one the chance `of_truth`."""

    about: Literal["roller", "builder", "slip", "tower"]
    chance: float
    true: bool
    of_truth: float


class Questioned(BareChildren):
    """Nobody has set their game up, and nothing is spoken."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed, auto=True)
        self.claims: list[Claim] = []
        self._asked: Search | None = None
        self._roller: list[int | None] = []
        self._stone: tuple[int | None, Built] | None = None
        self._rolls = 0

    def landed(self, player: int, tops: Sequence[str], counts: bool) -> None:
        self._roller, self._stone = [player if counts else None], None

    def placed(self, player: int | None, built: Built) -> None:
        self._stone = player, built

    def frame(self, seen: Observation) -> None:
        self.game.observe(seen)
        rolls, self._rolls = self._rolls, self.game.state.rolls
        if rolls != self._rolls and self._roller and (heights := self.game.referee.heights):
            best = heights.probs.index(max(heights.probs))
            self.claims.append(Claim("tower", heights.probs[best], best == self.tower, heights.probs[self.tower]))
        search, asked = self.game.referee.search, self._asked
        self._asked = search
        if search is asked:
            return
        if isinstance(search.clue, Throw) and self._roller:
            rollers = [each.story.number(each.story.roller) for each in search.readings]
            self._note("roller", search, rollers, self._roller.pop())
        elif isinstance(search.clue, StoneCame) and self._stone and self._stone[1].stone.colour == search.clue.colour:
            (player, built), self._stone = self._stone, None
            self._note("builder", search, [each.player for each in search.readings], player)
            slip = search.blame("slip")
            self.claims.append(Claim("slip", slip, built.slip, slip if built.slip else 1 - slip))

    def _note(
        self, about: Literal["roller", "builder"], search: Search, answers: list[int | None], truth: int | None
    ) -> None:
        chances = {
            answer: sum(each.weight for each, own in zip(search.readings, answers, strict=True) if own == answer)
            for answer in set(answers)
        }
        likeliest = max(chances, key=chances.__getitem__)
        self.claims.append(Claim(about, chances[likeliest], likeliest == truth, chances.get(truth, 0.0)))


def claims_in(seed: int) -> list[Claim]:
    children = Questioned(seed)
    children.play()
    return children.claims
