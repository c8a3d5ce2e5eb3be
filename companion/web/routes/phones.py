"""Pairing a phone, and removing one."""

import contextlib
import io
import math
import threading
import unicodedata

import segno
from fastapi import APIRouter, Request, Response
from pydantic import Field

from companion.app.addresses import pairing_link
from companion.app.application import Application
from companion.app.refusals import Refusal
from companion.web.guard import COOKIE, is_paired
from companion.web.guesses import Guesses
from companion.web.routes.common import Form, KnownLanguage
from companion.web.views import Json
from companion.words import DEFAULT_LANGUAGE

COOKIE_KEEPS_S = 400 * 24 * 3600
"""The most that browsers allow. Each visit starts it anew."""


class Hello(Form):
    """With `speak` the code is said aloud in any case. Only those in the room hear it."""

    language: KnownLanguage = DEFAULT_LANGUAGE
    speak: bool = False


class Guess(Form):
    """The game takes the `language` of a family's first phone."""

    code: str = Field(max_length=40)
    name: str = Field("", max_length=40)
    language: KnownLanguage | None = None


def router(device: Application) -> APIRouter:
    routes, pairing = APIRouter(prefix="/api"), device.pairing
    guesses, one_at_a_time = Guesses(), threading.Lock()

    @routes.post("/hello")
    def hello(form: Hello, request: Request, response: Response) -> Json:
        address = request.scope["server"][0]
        spoken = form.speak or not pairing.record.is_known_at(address)
        if paired := is_paired(request, pairing):
            _set_cookie(response, request.cookies[COOKIE])
            pairing.note_address(address)
        elif spoken:
            device.announcer.somebody_asks(form.language)
        return {"paired": paired, "spoken": spoken and not paired}

    @routes.post("/pair")
    def pair(form: Guess, request: Request, response: Response) -> None:
        client = request.client.host if request.client else ""
        digits = "".join(str(unicodedata.digit(letter)) for letter in form.code if letter.isdigit())
        with one_at_a_time:
            if wait := guesses.wait_s(client):
                raise Refusal("too_many_guesses", minutes=math.ceil(wait / 60))
            if not pairing.is_code(digits):
                guesses.count_wrong(client)
                raise Refusal("wrong_code")
        if form.language and not pairing.record.phones:
            with contextlib.suppress(Refusal):  # A game that does not answer must lock nobody out.
                device.set_language(form.language)
        _set_cookie(response, pairing.add("".join(filter(str.isprintable, form.name)).strip()))
        pairing.note_address(request.scope["server"][0])

    @routes.get("/phones")
    def phones(request: Request) -> Json:
        record, own = pairing.record, pairing.phone_with(request.cookies[COOKIE])
        listed = [{"id": phone.id, "name": phone.name, "this": phone == own} for phone in record.phones]
        return {"code": record.code, "phones": listed}

    @routes.get("/phones/invitation.svg")
    def invitation(request: Request) -> Response:
        drawing = io.BytesIO()
        link = pairing_link(str(request.base_url), pairing.record.code)
        segno.make(link, micro=False).save(drawing, kind="svg", light="white", omitsize=True)
        return Response(drawing.getvalue(), media_type="image/svg+xml")

    @routes.delete("/phones/{phone_id}")
    def remove(phone_id: str) -> None:
        if not any(phone.id == phone_id for phone in pairing.record.phones):
            raise Refusal("gone")
        pairing.remove(phone_id)

    return routes


def _set_cookie(response: Response, secret: str) -> None:
    response.set_cookie(COOKIE, secret, max_age=COOKIE_KEEPS_S, httponly=True, samesite="strict")
