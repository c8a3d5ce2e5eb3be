"""zwergenstadt see"""

import json
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from companion.app.trace import word_for
from companion.camera.pictures import load_with_scale, save_picture
from companion.cli.console import help_text
from companion.cli.options import add_models_argument, networks_from
from companion.errors import UserError
from companion.layout import KOBOLD, MEADOW
from companion.perception.annotate import annotated, note_at
from companion.perception.cards import identify
from companion.perception.health import UNFIT_TO_JUDGE, PictureFault, picture_faults
from companion.perception.overview import TableReading, look_over
from companion.perception.recogniser import Recogniser
from companion.rules.box import PLOT_COUNT, Box, Card
from companion.rules.houses import Stone, judge
from companion.setup.advice.lines import fault
from companion.storage.boxfile import family_box
from companion.words import Joined, Message, Words
from companion.world.still import BareTable, read_as_in_a_game, read_bare_table

Report = dict[str, Any]


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("images", nargs="+", metavar="IMAGE")
    parser.add_argument("--json", action="store_true", help=help_text("cli-see-json"))
    parser.add_argument("--box", type=Path, help=help_text("cli-box"))
    parser.add_argument("--cards", default="", metavar="1=c2,2=c7", help=help_text("cli-see-cards"))
    parser.add_argument("--annotate", type=Path, metavar="DIR", help=help_text("cli-see-annotate"))
    parser.add_argument("--as-in-a-game", action="store_true", help=help_text("cli-see-as-in-a-game"))
    add_models_argument(parser)


def run(options: Namespace) -> int:
    box = family_box(options.box)
    cards = parse_cards(options.cards, box)
    networks, failed = networks_from(options), False
    names: Counter[str] = Counter()
    for image in options.images:
        try:
            picture, scale = load_with_scale(Path(image))
            overview = (read_as_in_a_game if options.as_in_a_game else look_over)(Recogniser(networks, box), picture)
            enlarged = scale * max(picture.shape) / max(overview.picture.shape)
            bare: Report = {}
            if not overview.sheets and not options.as_in_a_game:
                table = read_bare_table(Recogniser(networks, box), overview)
                overview, bare = table.reading, _bare_report(table, box, cards, enlarged)
            seen = {"image": image} | report(overview, box, cards, enlarged) | bare
            seen = _within_reason(seen, picture_faults(overview.picture, overview.view) if seen["plots"] else [])
            options.console.say(json.dumps(seen) if options.json else _for_people(seen))
            if options.annotate:
                stem = Path(image).stem
                names[stem.casefold()] += 1
                number = f"-{names[stem.casefold()]}" if names[stem.casefold()] > 1 else ""
                drawn = annotated(overview.picture, overview.detections, overview.view.survey, _notes(seen))
                for plot, house in seen["plots"].items():
                    if "at" in house:
                        note_at(drawn, _notes(seen)[plot], (house["at"][0] / enlarged, house["at"][1] / enlarged))
                save_picture(options.annotate / f"{stem}.seen{number}.jpg", drawn)
        except UserError as error:
            options.console.complain(error)
            failed = True
    return 2 if failed else 0


def parse_cards(text: str, box: Box) -> dict[str, Card]:
    cards = {}
    for entry in filter(str.strip, text.split(",")):
        plot, _, card_id = (part.strip() for part in entry.partition("="))
        if plot not in map(str, range(1, PLOT_COUNT + 1)) or not card_id or plot in cards:
            raise UserError(Message("cli-see-bad-cards", entry=entry, plot_count=PLOT_COUNT))
        card = box.card(card_id) or next((c for c in box.cards if c.id.casefold() == card_id.casefold()), None)
        if card is None:
            known = ", ".join(card.id for card in box.cards) or Message("cli-see-none")
            raise UserError(Message("cli-see-no-card", card_id=card_id, known=known))
        cards[plot] = card
    return cards


def report(overview: TableReading, box: Box, cards: dict[str, Card], enlarged: float = 1.0) -> Report:
    stones, dice, plots = [], [], {}
    for detection in overview.detections:
        place = {"box": [round(edge * enlarged) for edge in detection.box], "score": round(min(detection.score, 1), 2)}
        if detection.is_die:
            dice.append(place | {"top": detection.top})
        else:
            stones.append(place | {"colour": detection.colour, "shape": detection.kind})
    for plot in filter(str.isdigit, overview.sheets):
        plots[plot] = _judged(cards.get(plot), overview.house(plot))
    shown = []
    for drawing in overview.cards:
        fitting = identify(drawing, box.cards)
        only = fitting[0] if len(fitting) == 1 else None
        shown.append({"id": only, "fits": list(fitting), "stones": [asdict(piece) for piece in drawing.stones]})
    return {"stones": stones, "dice": dice, "plots": plots, "tower": overview.tower, "cards": shown}


def _judged(card: Card | None, house: Sequence[Stone]) -> Report:
    judgement = judge(card, house)
    strays = [house[index] for index in (*judgement.unneeded, *judgement.misplaced)]
    return {
        "stones": len(house),
        "verdict": judgement.verdict,
        "missing": [asdict(piece) for piece in judgement.missing],
        "stray": [{"colour": stone.colour, "shape": stone.piece.shape} for stone in strays],
    }


def _bare_report(table: BareTable, box: Box, cards: dict[str, Card], enlarged: float) -> Report:
    """Plots are numbered from the left. A card that `cards` names goes before the one that lies there."""
    plots, lying = {}, []
    for number, building in enumerate(table.buildings, start=1):
        site = building.site
        only = box.card(site.fits[0]) if len(site.fits) == 1 else None
        own = only or (Card("", site.drawn) if site.drawn else None)
        at = [round(pixel * enlarged) for pixel in site.at]
        house = plots[str(number)] = _judged(cards.get(str(number), own), building.stones) | {"at": at}
        if house["verdict"] != "complete" and not building.in_plain_sight:
            house |= {"verdict": "unsure", "missing": [], "stray": []}
        if site.has_card:
            stones = [asdict(piece) for piece in (own.stones if own else ())]
            lying.append({"id": only and only.id, "fits": list(site.fits), "stones": stones, "plot": number})
    return {"plots": plots, "tower": table.tower, "cards": lying}


def _within_reason(seen: Report, found: Sequence[PictureFault]) -> Report:
    """Withholds what such a picture cannot show. Stones go unseen in it, so only a complete house is still certain."""
    if not set(found) & set(UNFIT_TO_JUDGE):
        return seen
    unsure = {"verdict": "unsure", "missing": [], "stray": []}
    plots = {plot: house if house["verdict"] == "complete" else house | unsure for plot, house in seen["plots"].items()}
    doubtful = ("red", "orange") if "clipped" in found else ()  # purple and yellow may look like these
    stones = [stone | {"colour": "other"} if stone["colour"] in doubtful else stone for stone in seen["stones"]]
    tower = None if "too_dark" in found else seen["tower"]
    return seen | {"stones": stones, "plots": plots, "tower": tower, "ailments": list(found)}


def _notes(seen: Report) -> dict[str, str]:
    notes = {plot: f"{plot}: {house['verdict']}" for plot, house in seen["plots"].items()}
    cards = " ".join(card["id"] or "?" for card in seen["cards"])
    return notes | {KOBOLD: f"tower: {seen['tower']}", MEADOW: f"cards: {cards}" if cards else "meadow"}


def _for_people(seen: Report) -> Words:
    def listed(parts: list[Words]) -> Words:
        return Joined(parts, ", ") if parts else Message("cli-see-none")

    colours = Counter(stone["colour"] for stone in seen["stones"])
    counts: list[Words] = [
        Message("cli-see-count", count=n, colour=word_for(name)) for name, n in colours.most_common()
    ]
    lines: list[Words] = [
        Message("cli-see-stones", stones=listed(counts)),
        Message("cli-see-dice", dice=listed([word_for(die["top"]) for die in seen["dice"]])),
    ]
    for plot, house in seen["plots"].items():
        details = [Message("cli-see-plot", plot=plot, verdict=word_for(house["verdict"]), count=house["stones"])]
        for stone in house["stray"]:
            details.append(Message("cli-see-stray", colour=word_for(stone["colour"]), shape=word_for(stone["shape"])))
        if house["missing"]:
            details.append(Message("cli-see-missing", shapes=listed([word_for(p["shape"]) for p in house["missing"]])))
        lines.append(Joined(details, "; "))
    lines += [
        fault("dark" if name == "too_dark" else name).words
        for name in seen.get("ailments", ())
        if name in UNFIT_TO_JUDGE
    ]
    if seen["tower"] is not None:
        lines.append(Message("cli-see-tower", height=seen["tower"]))
    if seen["cards"]:
        lines.append(Message("cli-see-shown", cards=listed([_one_of(card["fits"]) for card in seen["cards"]])))
    return Joined([seen["image"], *lines], "\n  ")


def _one_of(ids: list[str]) -> Words:
    if len(ids) > 1:
        return Joined([ids[0], Message("cli-see-or"), _one_of(ids[1:])])
    return Joined(ids) if ids else Message("cli-see-unknown")
