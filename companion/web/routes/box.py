"""What the box holds: looking at it, editing it, exporting and importing it."""

import zlib
from dataclasses import asdict, replace

from fastapi import APIRouter, Request, Response
from starlette.concurrency import run_in_threadpool

from companion.app.application import Application
from companion.app.lessons import STEPS, with_card
from companion.app.refusals import Refusal
from companion.paths import shipped
from companion.perception.looks import taught_looks
from companion.rules.box import BUILDING_COLOURS, Box, Stock
from companion.setup.kit.deck import make_deck
from companion.setup.teaching import looks_are_stale, prompt_for
from companion.setup.teaching.cards import taught_cards
from companion.storage.boxfile import DEFAULT_BOX, default_box, export_box, import_box
from companion.web.routes.common import Form, PieceForm, card_photo, download
from companion.web.views import Json
from companion.words import Message, in_all_languages


class CardForm(Form):
    """With no id, it is a new card."""

    id: str | None = None
    stones: list[PieceForm]


class Counts(Form):
    """With an inventory, the numbers of stones follow from it."""

    stones: int
    blue_stones: int
    colour_dice: int
    inventory: list[Stock] = []


def router(device: Application) -> APIRouter:
    routes, user_data = APIRouter(prefix="/api/box"), device.user_data

    @routes.get("")
    def summary() -> Json:
        box = user_data.box()
        stale = looks_are_stale(device.networks, box)
        return {
            "cards": [
                {"id": card.id, "stones": list(map(asdict, card.stones)), "photo": bool(card.photo)}
                for card in box.cards
            ],
            "photos_stamp": zlib.crc32(b"".join(card.id.encode() + card.photo for card in box.cards)),
            "unbuildable": [card.id for card in box.cards if not box.can_build(card)],
            "own_cards": bool(taught_cards(box)),
            "counts": {key: getattr(box, key) for key in ("stones", "blue_stones", "colour_dice")},
            "inventory": list(map(asdict, box.inventory)),
            "faces": [] if stale else sorted({look.top for look in taught_looks(box)}),
            "prompts": {step: in_all_languages(prompt_for(step)) for step in STEPS},
        }

    @routes.delete("")
    def forget_all() -> None:
        user_data.change_box(lambda _: default_box())

    @routes.put("/counts")
    def set_counts(form: Counts) -> None:
        inventory = tuple(stock for stock in form.inventory if stock.count)
        stones = sum([stock.count for stock in form.inventory if stock.colour in BUILDING_COLOURS] or [form.stones])
        blue = sum([stock.count for stock in form.inventory if stock.colour == "blue"] or [form.blue_stones])
        if not (stones and blue):
            raise Refusal("no_blue" if stones else "no_stones")
        user_data.change_box(
            lambda box: replace(box, stones=stones, blue_stones=blue, colour_dice=form.colour_dice, inventory=inventory)
        )

    @routes.delete("/faces")
    def forget_face(top: str) -> None:
        user_data.change_box(lambda box: replace(box, looks=tuple(look for look in box.looks if look.top != top)))

    @routes.get("/photo")
    def photo(card: str) -> Response:
        return card_photo(user_data.box(), card)

    @routes.put("/card")
    def put_card(form: CardForm) -> None:
        user_data.change_box(lambda box: with_card(box, form.id, tuple(stone.piece() for stone in form.stones)))

    @routes.delete("/card")
    def remove_card(id: str) -> None:
        user_data.change_box(lambda box: replace(box, cards=tuple(card for card in box.cards if card.id != id)))

    @routes.post("/deck")
    def design_deck() -> None:
        def with_own_deck(box: Box) -> Box:
            if not box.inventory or not (cards := make_deck(box.inventory)):
                raise Refusal("no_deck")
            return replace(box, cards=cards)

        user_data.change_box(with_own_deck)

    @routes.get("/file")
    def export() -> Response:
        user_data.box()  # This finds out whether the file is sound.
        own = user_data.box_path.exists() and "box" not in user_data.problems
        return download(export_box(user_data.box_path if own else shipped(DEFAULT_BOX)), "application/json", "box.json")

    @routes.put("/file")
    async def take_file(request: Request) -> None:
        content = await request.body()

        def imported(_: Box) -> Box:
            import_box(content, Message("error-the-file"), user_data.box_path)
            return user_data.box()

        await run_in_threadpool(user_data.change_box, imported)

    return routes
