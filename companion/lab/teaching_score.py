"""Measures the lessons of the cards on simulated pictures: `python -m companion.lab.teaching_score deck|house`."""

import time
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from companion.lab.simulator.illustration import with_photos
from companion.lab.simulator.spread import Device, Spread, built_beside, random_deck, spread_out
from companion.lab.simulator.styles import HELD_OUT, STYLES, Style, deck_style
from companion.perception.illustration import PhotoMatcher
from companion.perception.illustration.quads import area, flattened
from companion.perception.illustration.spread import CutCard
from companion.perception.networks import Networks
from companion.rules.box import Box, Piece
from companion.setup.teaching import LessonError, learn_deck, learn_house, spread_cards

CORNER_TOLERANCE = 0.1
"""In card sides: a card is cut out if no corner is further off, which allows for a white rim."""
SECOND_PICTURE = 10_000
"""Added to a seed, for the same deck on another cloth, in another order and light."""


def score_deck(style: Style, device: Device, seed: int) -> Counter[str]:
    """A card is recognised if its taught photo, and no other, matches it in a second picture from the camera."""
    deck = random_deck(seed)
    spread, again = spread_out(deck, style, device, seed), spread_out(deck, style, "camera", seed + SECOND_PICTURE)
    score, start = Counter(pictures=1, cards=len(deck)), time.process_time()
    try:
        cuts = spread_cards(spread.picture)
    except LessonError:
        return score + Counter(refused=1)
    proposal = learn_deck(cuts, Box())
    score["cpu_ms"] = round(1000 * (time.process_time() - start))
    matcher = PhotoMatcher(proposal.box.cards)
    for cut, found in zip(cuts, proposal.understood.cards, strict=True):
        if (index := _index_of(cut, spread)) is None:
            score["not a card"] += 1
            continue
        seen = matcher.match(flattened(again.picture, again.corners[index], (128, 128))).ids
        right = _same_house(found.stones, deck[index].stones)
        score["cut out"] += 1
        score["recognised" if seen == (found.id,) else "mistaken" if seen and found.id not in seen else "unknown"] += 1
        score[f"{'certain' if found.certain else 'doubtful'} {'right' if right else 'wrong'}"] += bool(found.stones)
        score["no proposal"] += not found.stones
    score["pictures with all cut out"] = score["cut out"] == len(deck) == len(cuts)
    score["pictures with all recognised"] = score["recognised"] == len(deck) == len(cuts)
    return score


def score_house(networks: Networks, style: Style, seed: int) -> Counter[str]:
    deck = random_deck(seed)
    card = deck[seed % len(deck)]
    photos = with_photos(Box(deck), style).cards
    box = Box(tuple(replace(other, stones=()) for other in photos))
    try:
        proposal = learn_house(networks, [built_beside(card, style, seed)], box)
    except LessonError:
        return Counter(houses=1, refused=1)
    found = proposal.understood
    verdict = "right" if _same_house(found.stones, card.stones) else "wrong, warned" if proposal.advice else "wrong"
    return Counter({"houses": 1, verdict: 1, "card not known": found.id != card.id})


def _index_of(cut: CutCard, spread: Spread) -> int | None:
    for index, corners in enumerate(spread.corners):
        off = min(np.abs(np.roll(cut.corners, turns, axis=0) - corners).max() for turns in range(4))
        if off < CORNER_TOLERANCE * np.sqrt(area(corners)):
            return index
    return None


def _same_house(one: Sequence[Piece], other: Sequence[Piece]) -> bool:
    def from_left(stones: Sequence[Piece]) -> set[Piece]:
        return {replace(piece, x=piece.x - min(stone.x for stone in stones)) for piece in stones}

    return from_left(one) == from_left(other)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("lesson", choices=("deck", "house"))
    parser.add_argument("--style", choices=[*STYLES, "varied"], default=HELD_OUT)
    parser.add_argument("--device", choices=("camera", "phone"), default="camera", help="for the deck")
    parser.add_argument("--seeds", type=int, nargs=2, default=(100, 120), metavar=("FIRST", "END"))
    options = parser.parse_args()
    networks, total = Networks(threads=1), Counter[str]()
    for seed in range(*options.seeds):
        style = deck_style(seed if options.style == "varied" else options.style)
        deck = options.lesson == "deck"
        score = +(score_deck(style, options.device, seed) if deck else score_house(networks, style, seed))
        print(seed, {name: int(count) for name, count in score.items()}, flush=True)
        total += score
    print("total", dict(total))


if __name__ == "__main__":
    main()
