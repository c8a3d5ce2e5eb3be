"""The frame of a game: the opening, the Kobold's tale as his tower grows, the town's residents, and the finale."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.narration.builders import Builders
from companion.narration.certainty import stones_left, tower_height
from companion.narration.phrasebook import Cue
from companion.narration.residents import Resident, pictured_resident, resident_for
from companion.narration.sheets import has_pictures
from companion.rules.events import Event, HouseCompleted, Winner
from companion.rules.state import State

VERDICTS = ("dwarves_win", "kobold_wins", "kobold_child_wins")
PRAISE = ("house_done", "house_safe")
TOWER_NEARLY_STONES = 3
TOWN_NEARLY_STONES = 5
MOST_NAMELESS_HOUSES = 3
"""The tour shows this many of the houses whose builder cannot be named."""


class Story:
    """`earlier` are the winners of the games before this one; None for one that was not played out."""

    def __init__(self, earlier: Sequence[Winner | None], builders: Builders) -> None:
        self._earlier, self._builders = earlier, builders
        self._residents: dict[int, Resident] = {}
        self._told: set[object] = set()

    def follow(self, events: Sequence[Event], state: State) -> None:
        for house in (state.house(event.plot) for event in events if isinstance(event, HouseCompleted)):
            housed = {resident.animal for plot, resident in self._residents.items() if plot != house.plot}
            chosen = resident_for(house, housed, len(self._earlier))
            self._residents[house.plot] = pictured_resident(house) if has_pictures(state) else chosen

    def resume(self, state: State) -> None:
        """What the tower has passed is not told again."""
        self._told |= {"tale_wish", *(subject for subject, _ in self._milestones(state))}

    def opening(self) -> list[Cue]:
        self._told.add("tale_wish")
        last = list(self._earlier[-2:])
        if not last or last[-1] is None:
            return [Cue("valley"), Cue("tale_wish")]
        return [Cue("valley"), Cue("tale_wish"), Cue(f"last_{last[-1]}" + "_twice" * (last == [last[-1]] * 2))]

    def remarks(self, state: State) -> Iterator[Cue]:
        """Each once a game."""
        for subject, cue in self._milestones(state):
            if subject not in self._told:
                self._told.add(subject)
                yield cue

    def moving_in(self, cue: Cue) -> list[Cue]:
        """The praise of a house, with its resident."""
        resident = self._residents.get(cue.plots[0])
        if cue.name not in PRAISE or resident is None:
            return [cue]
        cue = replace(cue, resident=resident.animal)
        return [cue, replace(cue, name="resident_likes", trait=resident.likes)] if resident.likes else [cue]

    def ending(self, state: State, names: Sequence[str]) -> list[list[Cue]]:
        """Its prompts in order."""
        if state.winner == "kobold":
            verdict = [Cue("kobold_child_wins", state.kobold) if state.kobold else Cue("kobold_wins")]
        else:
            verdict = [Cue("dwarves_win"), *[Cue("thanks_kobold", state.kobold or 0)] * bool(state.kobold)]
        tale = [[Cue(f"tale_{state.winner}_won")]] if "tale_wish" in self._told else []
        stops = list(self._tour(state, names))
        opening = [[Cue("tour")]] if any(cues[0].name == "tour_house" for cues in stops) else []
        return [verdict, *tale, *opening, *stops, [Cue("play_again")]]

    def _milestones(self, state: State) -> Iterator[tuple[object, Cue]]:
        """The tale needs only the tower's least height, so it goes on though the count is in doubt."""
        if state.winner or state.doubt or state.turn is None or state.turn.blue:
            return
        total, height, least = state.setup.box.blue_stones, tower_height(state), min(state.tower, state.blue_rolled)
        marks = {"tale_low": total // 4, "tale_half": total // 2, "tale_high": total - TOWER_NEARLY_STONES}
        reached = [name for name, mark in marks.items() if least >= max(mark, 2)][-1:]
        if least:
            yield "tale_wish", Cue("tale_wish")
        if height and 0 < total - height <= TOWER_NEARLY_STONES:
            yield ("tower_nearly", total - height == 1), Cue("tower_nearly", count=total - height)
        elif height and reached:
            yield ("tower_count", *reached), Cue("tower_count", count=height)
        yield from ((name, Cue(name)) for name in reached)
        if (left := stones_left(state)) is not None and 0 < left <= TOWN_NEARLY_STONES:
            yield "town_nearly", Cue("town_nearly")

    def _tour(self, state: State, names: Sequence[str]) -> Iterator[list[Cue]]:
        """The residents, by their builders. A dwarf who has none is thanked, so that nobody is left out."""
        homes = [house for plot in self._residents if (house := state.house(plot)).finished and house.stones]
        stops: dict[int, list[int]] = {dwarf: [] for dwarf in state.dwarves if names[dwarf - 1]}
        others: list[int] = []
        for house in homes:
            stops.get(self._builders.of(house, state), others).append(house.plot)
        for dwarf, plots in sorted([*stops.items(), (0, others[:MOST_NAMELESS_HOUSES])], key=lambda stop: not stop[1]):
            parts = ["tour_house", *["tour_also"] * (len(plots) - 2), "tour_last"]
            cues = [
                Cue(name, dwarf, (plot,), resident=self._residents[plot].animal)
                for name, plot in zip(parts, plots, strict=False)
            ]
            if cues or dwarf:
                yield cues or [Cue("tour_builder", dwarf)]


def after_tidying(state: State) -> Cue:
    """How the next game begins. On sheets, only the exact side of a card is ever shown."""
    by_cards = state.sees_plots and (state.exact or not has_pictures(state))
    return Cue("again_by_cards" if by_cards else "again_by_rolling")
