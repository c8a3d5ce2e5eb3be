"""A filmed table that plays into the real game loop."""

from companion.app.loop import GameLoop
from companion.audio.silent_speaker import SilentSpeaker
from companion.lab.simulator.film import Film
from companion.lab.simulator.fixtures import SMALL_BOX, small_table
from companion.perception.networks import Networks
from companion.rules.facts import CardShown, SheetsSeen
from companion.rules.state import Setup
from companion.storage.party import Party

TOLD = (
    "card",
    "roll",
    "symbol",
    "tower",
    "house_complete",
    "house_toppled",
    "slip",
    "game_over",
    "house_fell",
    "notice",
)
NETWORKS = Networks(threads=1)


class Family(Film):
    """Mia has the hut on plot 1 and the gate on plot 2; Ben the chimney on 3 and the mushroom on 4."""

    def __init__(
        self,
        players=2,
        game=1,
        side="exact",
        sheets=True,
        blue=6,
        dealt=True,
        journal=None,
        box=SMALL_BOX,
        restless=False,
        camera=lambda frame: frame,
    ):
        self.lines = []
        self.table = GameLoop(NETWORKS, SilentSpeaker(), self.lines.append, journal, guidance="normal")
        game = self.table.begin(Party(Setup(players, game, side, box), ("Mia", "Ben", "Ida")[:players], "en"))
        if sheets and dealt:
            game.apply(0, SheetsSeen(("meadow", "kobold", "1", "2", "3", "4")))
            for card in box.cards:
                game.apply(0, CardShown((card.id,)))
        stage = small_table(11, sheets=sheets, blue=blue)
        super().__init__(stage, lambda frame: self.table.step(camera(frame)), players, restless)
        self.wait(2.5)
        self.first_news = self.news()

    def news(self):
        """The events since the last call, in short. What was said meanwhile goes to `heard`."""
        self.heard = " ".join(line["text"] for line in self.lines if line["event"] == "say")
        self.sounds = [line["sound"] for line in self.lines if "sound" in line]
        news = [
            " ".join(
                [
                    line["event"],
                    *(str(line[key]) for key in ("player", "plot", "height", "what", "winner") if key in line),
                    *sorted(line.get("dice", [])),
                ]
            )
            + " (amended)" * line.get("amended", False)
            for line in self.lines
            if line["event"] in TOLD
        ]
        self.lines.clear()
        return news

    def roll(self, *tops, then_wait=1.2, by=None):
        """By the child whose turn it is, unless `by` names another. That child's arm then does all until the next."""
        self.child = (by or self.state.next_player) - 1
        return super().roll(*tops, then_wait=then_wait)

    def rolls(self, *tops):
        keys = self.roll(*tops, then_wait=3.3)
        assert [news.split()[0] for news in self.news()] == ["roll"]
        return keys

    def shove(self, keys, motion):
        self.reach(self.stage.things[keys[0]][0].pose[:2, 3], lambda: [self.stage.move(key, motion) for key in keys], 3)

    @property
    def state(self):
        return self.table.game.state
