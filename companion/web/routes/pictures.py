"""The live picture, the set-up advice, the town, the kit and its figures. All are made off the game thread."""

import cv2
import numpy as np
from fastapi import APIRouter, Response

from companion.app.application import Application
from companion.app.controller import GameController
from companion.app.refusals import Refusal
from companion.geometry.rects import Picture
from companion.setup.advice import advise, put_right
from companion.setup.kit import kit_pdf
from companion.web.figures import FIGURES, figure_svg
from companion.web.routes.common import KnownLanguage, download, jpeg
from companion.web.shared_work import SharedWork
from companion.web.views import Json
from companion.words import DEFAULT_LANGUAGE, in_all_languages

LIVE_WIDTH_PX = 1152


def router(device: Application) -> APIRouter:
    routes = APIRouter()
    live = SharedWork(_small_jpeg, keeps_s=0.4)
    advice = SharedWork(lambda picture: advise(picture, device.networks), keeps_s=1.5)

    @routes.get("/api/live.jpg")
    def live_picture() -> Response:
        return Response(live.of(device.picture()), media_type="image/jpeg")

    @routes.get("/api/advice")
    def set_up_advice() -> list[Json]:
        lines = [*advice.of(device.picture()), *map(put_right, device.snapshot.quirks)]
        return [{"ok": line.ok, **in_all_languages(line.words)} for line in lines]

    @routes.get("/api/town.jpg")
    def town() -> Response:
        game = device.snapshot.game
        if game is None or game.town is None:
            raise Refusal("gone")
        return Response(jpeg(game.town.picture, 92), media_type="image/jpeg")

    @routes.post("/api/town")
    def retake_town() -> None:
        device.call(GameController.retake_town)

    @routes.get("/api/kit.pdf")
    def kit(language: KnownLanguage = DEFAULT_LANGUAGE) -> Response:
        return download(kit_pdf(device.user_data.box(), language), "application/pdf", f"zwergenstadt-{language}.pdf")

    @routes.get("/figures/{name}.svg")
    def figure(name: str) -> Response:
        if name not in FIGURES:
            raise Refusal("gone")
        return Response(figure_svg(name), media_type="image/svg+xml")

    return routes


def _small_jpeg(picture: Picture) -> bytes:
    height, width = picture.shape[:2]
    if width <= LIVE_WIDTH_PX:
        return jpeg(picture, 75)
    size = LIVE_WIDTH_PX, max(height * LIVE_WIDTH_PX // width, 1)
    return jpeg(np.asarray(cv2.resize(picture, size, interpolation=cv2.INTER_AREA), np.uint8), 75)
