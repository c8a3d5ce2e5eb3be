"""Sets the scores of several games side by side: each game, their sum, and sums by what the games had in common."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from companion.lab.scoring import Score, Truth

Row = tuple[str, Score]


@dataclass(frozen=True)
class ScoredGame:
    """`failure` says why the replay broke off. What it had not reported by then counts as missed."""

    name: str
    truth: Truth
    score: Score
    failure: str = ""


def _stated(key: str) -> Callable[[Truth], Iterable[str]]:
    return lambda truth: [str(truth[key])] if key in truth else []


GROUPINGS: dict[str, Callable[[Truth], Iterable[str]]] = {
    "table": _stated("surface"),
    "light": _stated("lighting"),
    "children": _stated("players"),
    "habit": lambda truth: truth.get("habits", []) or ["none"] * ("habits" in truth),
    "lens": _stated("lens"),
    "room": lambda truth: [key.replace("_", " ") for key in ("pale_cards", "grain", "sun") if truth.get(key)],
}
"""The groups to which a game belongs."""


def _share(count: int, total: int) -> str:
    return f"{count}/{total} {count / total:4.0%}" if total else "-"


def _reported(kind: str) -> Callable[[Score], str]:
    return lambda score: _share(score.reported[kind], score.expected[kind])


COLUMNS: dict[str, Callable[[Score], str]] = {
    "games": lambda score: str(score.games),
    "reported": lambda score: _share(score.reported.total(), score.expected.total()),
    "invented": lambda score: _share(len(score.invented), score.claims),
    "rolls": _reported("roll"),
    "cards": _reported("card"),
    "houses": _reported("house_complete"),
    "winner": lambda score: f"{score.winners_right}/{score.expected['game_over']}",
    "unjust": lambda score: str(len(score.unjust)),
}


def sections(games: Sequence[ScoredGame]) -> dict[str, list[Row]]:
    """A grouping that no game's truth states is left out."""
    each = [(game.name + " (broke off)" * bool(game.failure), game.score) for game in games]
    found = {"game": [*each, ("sum", sum((game.score for game in games), Score()))]}
    for title, groups_of in GROUPINGS.items():
        sums: dict[str, Score] = defaultdict(Score)
        for game in games:
            for group in groups_of(game.truth):
                sums[group] += game.score
        if sums:
            found[title] = [(group, sums[group]) for group in sorted(sums)]
    return found


def score_table(games: Sequence[ScoredGame]) -> str:
    blocks = [
        [[title.upper(), *COLUMNS], *([name, *(cell(score) for cell in COLUMNS.values())] for name, score in rows)]
        for title, rows in sections(games).items()
    ]
    first, *widths = (max(map(len, column)) for column in zip(*(row for rows in blocks for row in rows), strict=True))

    def line(name: str, *cells: str) -> str:
        return "  ".join([name.ljust(first), *map(str.rjust, cells, widths)])

    return "\n\n".join("\n".join(line(*row) for row in rows) for rows in blocks)
