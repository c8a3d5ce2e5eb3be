"""Scores the shipped way of seeing on whole rendered tables that no training has used."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from companion.geometry.rects import overlap
from companion.lab.simulator.stills import Still
from companion.layout import MEADOW
from companion.perception.cards import identify
from companion.perception.detection import Detection
from companion.perception.networks import Networks
from companion.perception.overview import look_over
from companion.perception.placing import on_sheet
from companion.perception.recogniser import Recogniser
from companion.rules.houses import judge

LEAST_VISIBLE = 0.6
Figures = dict[str, list[int]]
"""A count and a total for each name."""


def paired(truths: list[dict[str, Any]], seen: list[Detection]) -> dict[int, Detection]:
    """One to one, the best overlap first."""
    partners: dict[int, Detection] = {}
    fits = [
        (overlap(truth["box"], detection.box), i, j)
        for i, truth in enumerate(truths)
        for j, detection in enumerate(seen)
    ]
    for fit, i, j in sorted(fits, reverse=True):
        if fit >= 0.5 and i not in partners and seen[j] not in partners.values():
            partners[i] = seen[j]
    return partners


def checks(networks: Networks, still: Still) -> Iterable[tuple[str, int]]:
    truth, recogniser = still.truth, Recogniser(networks, still.box)
    seen = look_over(recogniser, still.picture)
    stones = paired(truth["stones"], [detection for detection in seen.detections if not detection.is_die])
    dice = paired(truth["dice"], [detection for detection in seen.detections if detection.is_die])
    yield "invented a picture", len(seen.detections) - len(stones) - len(dice)
    for index, stone in enumerate(truth["stones"]):
        if stone["visible"] >= LEAST_VISIBLE:
            got = stones.get(index)
            yield "stones right", bool(got and (got.colour, got.kind) == (stone["colour"], stone["shape"]))
    for index, die in enumerate(truth["dice"]):
        top = dice[index].top if index in dice else "unsure"
        right = top == die["top"] or {top, die["top"]} == {"white", "0"}
        yield "dice right", right
        yield "dice misread", not right and top != "unsure"
    for plot, wanted in truth["verdicts"].items():
        verdict = judge(still.box.card(truth["cards_by_plot"][plot]), seen.house(plot)).verdict
        yield "verdicts right", verdict == wanted
        yield f"verdicts right: {truth['cases'][plot]}", verdict == wanted
        yield (
            ("falsely wrong", verdict == "wrong")
            if wanted == "complete"
            else ("falsely complete", verdict == "complete")
        )
    yield f"{'deep ' * truth['deep_tower']}towers right", seen.tower == truth["tower"]
    for index, card in enumerate(truth["cards"]):
        yield "cards right", index < len(seen.cards) and identify(seen.cards[index], still.box.cards) == (card,)
    if truth["symbol"] is not None:
        read = [
            recogniser.faces.read_underside(seen.picture, s.detection, seen.view.whites)
            for s in on_sheet(seen.placed, MEADOW)
        ]
        yield "undersides right", read == ["symbol" if truth["symbol"] else "plain"]
        yield "undersides misread", ("plain" if truth["symbol"] else "symbol") in read


def evaluate(networks: Networks, stills: Iterable[Still]) -> Figures:
    figures: Figures = defaultdict(lambda: [0, 0])
    for still in stills:
        for name, count in checks(networks, still):
            split = name in ("stones right", "dice right", "verdicts right")
            for key in (name, *(f"{name}: {still.truth[by]}" for by in ("light", "surface") if split)):
                figures[key][0] += count
                figures[key][1] += 1
    return dict(sorted(figures.items()))
