"""Teaching the box, from the camera or from a phone's photo."""

import contextlib
import time
from collections.abc import Callable, Iterator
from dataclasses import asdict, replace

from fastapi import APIRouter, Request, Response
from starlette.concurrency import run_in_threadpool

from companion.app.application import Application
from companion.app.controller import GameController
from companion.app.lessons import STEPS, DeckChoice, Question
from companion.app.refusals import Refusal
from companion.camera.cameras import open_recording
from companion.camera.pictures import decode_picture
from companion.camera.ports import Frame
from companion.camera.timing import FRAME_PERIOD
from companion.geometry.rects import Picture
from companion.setup.teaching import CardFinding, DeckFinding, LessonError, shown_cards, still_picture
from companion.storage.demo import demo_video
from companion.web.routes.common import Form, PieceForm, card_photo, jpeg
from companion.web.views import Json
from companion.words import Message, in_all_languages

STILL_WITHIN_S = 10.0


class Answer(Form):
    yes: bool
    stones: list[PieceForm] | None = None
    taken: dict[str, bool] = {}
    houses: dict[str, list[PieceForm]] = {}


def router(device: Application) -> APIRouter:
    routes, lesson_runner = APIRouter(prefix="/api/lessons"), device.lesson_runner

    def look(step: str, picture: Callable[[], Picture]) -> Json | None:
        if step not in STEPS:
            raise Refusal("malformed", detail=Message("refusal-no-lesson"))
        return _question_view(lesson_runner.look(step, picture))

    @routes.post("")
    def begin() -> None:
        lesson_runner.forget()
        device.call(GameController.set_aside)

    @routes.post("/rest")
    def go_on() -> Json | None:
        return _question_view(lesson_runner.go_on())

    @routes.post("/camera")
    def from_camera(step: str) -> Json | None:
        shows_cards = device.user_data.demo and step == "cards"
        return look(step, _demo_cards if shows_cards else lambda: _when_still(device))

    @routes.post("/photo")
    async def from_photo(step: str, request: Request) -> Json | None:
        content = await request.body()
        return await run_in_threadpool(look, step, lambda: decode_picture(content, Message("error-the-photo")))

    @routes.get("/{question_id}.jpg")
    def picture(question_id: str) -> Response:
        return Response(jpeg(lesson_runner.question(question_id).proposal.picture, 85), media_type="image/jpeg")

    @routes.get("/{question_id}/photo")
    def photo(question_id: str, card: str) -> Response:
        proposal = lesson_runner.question(question_id).proposal
        return card_photo(replace(proposal.box, cards=proposal.box.cards + proposal.spare), card)

    @routes.post("/{question_id}/answer")
    def answer(question_id: str, form: Answer) -> Json | None:
        stones = None if form.stones is None else tuple(stone.piece() for stone in form.stones)
        houses = {name: tuple(stone.piece() for stone in house) for name, house in form.houses.items()}
        return _question_view(lesson_runner.answer(question_id, form.yes, stones, DeckChoice(form.taken, houses)))

    return routes


def _question_view(question: Question | None) -> Json | None:
    if question is None:
        return None
    proposal = question.proposal
    return {
        "id": question.id,
        "changes": proposal.changes,
        "text": in_all_languages(proposal.text),
        "advice": [in_all_languages(advice) for advice in proposal.advice],
        "card": asdict(proposal.understood) if isinstance(proposal.understood, CardFinding) else None,
        "deck": asdict(proposal.understood) if isinstance(proposal.understood, DeckFinding) else None,
    }


def _when_still(device: Application) -> Picture:
    def frames() -> Iterator[Frame]:
        for _ in range(round(2 * STILL_WITHIN_S / FRAME_PERIOD)):
            yield device.frame
            time.sleep(FRAME_PERIOD)

    device.picture()  # With no camera there is nothing to wait for.
    if (picture := still_picture(frames(), patience_s=STILL_WITHIN_S)) is None:
        raise Refusal("no_picture")
    return picture


def _demo_cards() -> Picture:
    """Nobody can lay a card into the demo, so this is the first moment at which its children show one."""
    frames = open_recording(demo_video()).frames()
    while (picture := still_picture(frames)) is not None:
        with contextlib.suppress(LessonError):
            if all(card.drawing.whole for card in shown_cards(picture)):
                return picture
    raise Refusal("no_picture")
