"""A belief as rows of words. Each table is the names of its columns, and its rows."""

from collections.abc import Iterable, Sequence

from companion.app.trace import clock, word_for
from companion.lab.report.belief import Belief
from companion.rules.state import State
from companion.words import Joined, Message, Words
from companion.world.observation import Arm, Observation, Thing

Row = Sequence[Words | str]
Table = tuple[Sequence[str], list[Row]]
MOST_READINGS = 3


def circumstances(belief: Belief) -> list[Words]:
    state, seen = belief.state, belief.seen
    facts: list[Words] = [Message("report-next", player=state.next_player)]
    if turn := state.turn:
        facts.append(Message("report-turn", player=turn.player, dice=_words(turn.dice), unused=_words(turn.unused)))
    if state.paused:
        facts.append(Message("report-paused"))
    if seen is None:
        return [*facts, Message("report-no-picture")]
    facts.append(Message("report-tower", height=state.tower, seen=seen.tower.count if seen.tower else "?"))
    if not seen.complete:
        facts.append(Message("report-incomplete"))
    if seen.lifted_by:
        facts.append(Message("report-lifted", time=clock(seen.lifted_at).strip(), arms=_arms(seen.lifted_by)))
    if faults := [*seen.picture_faults, *filter(None, [seen.misaim])]:
        facts.append(Message("report-faults", faults=_words(faults)))
    return facts


def things(chosen: Iterable[Thing]) -> Table:
    def row(thing: Thing) -> Row:
        readings = [
            Joined([name if thing.kind == "card" else _words(name.split(), " "), f"{score:.2f}"])
            for name, score in thing.readings[:MOST_READINGS]
        ]
        came = " – ".join(clock(t).strip() for t in thing.came or ())
        why = Message("report-thing-why", why=thing.why, hidden=thing.hidden)
        place = word_for(thing.place) if thing.place else ""
        return (
            f"#{thing.serial}",
            Joined(readings, ", "),
            f"{thing.probability:.2f}",
            why,
            place,
            came,
            _arms(thing.arms),
        )

    return ("serial", "readings", "probability", "why", "place", "came", "arms"), [row(thing) for thing in chosen]


def dice(seen: Observation) -> Table:
    return ("die", "top", "arrived", "tumbled", "arms"), [
        (f"#{die.serial}", word_for(die.top), _yes(die.arrived), _yes(die.tumbled), _arms(die.arms))
        for die in seen.dice
    ]


def houses(state: State) -> Table:
    return ("plot", "owner", "card", "stones", "verdict"), [
        (
            str(house.plot),
            str(house.owner or "?"),
            house.card.id if house.card else "",
            Joined([_words(stone.kind, " ") for stone in house.stones], ", "),
            word_for("complete" if house.finished else house.judgement.verdict if house.card else "unfinished"),
        )
        for house in state.houses
        if house.owner or house.stones or house.where
    ]


def sites(seen: Observation) -> Table:
    def row(number: int) -> Row:
        site, house = (seen.sites or {}).get(number), seen.houses.get(number)
        card = (", ".join(site.fits) or "?") if site and site.has_card else ""
        stones = Joined([_words(stone.kind, " ") for stone in house.stones], ", ") if house else "?"
        arms = house.arms if house and house.arms else site.laid_by if site else ()
        return f"S{number}", card, stones, _yes(number in seen.covered), _arms(arms)

    return ("site", "card", "stones", "covered", "arms"), [row(n) for n in sorted({*(seen.sites or ()), *seen.houses})]


def _words(names: Iterable[str], between: str = ", ") -> Words:
    return Joined([word_for(name) for name in names] or ["–"], between)


def _arms(arms: Iterable[Arm]) -> str:
    return ", ".join(f"{arm.bearing:.0f}°" for arm in arms)


def _yes(value: bool) -> str:
    return "✓" if value else ""
