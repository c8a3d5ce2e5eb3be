"""The web application: the guard, the routes and the page's files."""

import mimetypes
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.types import ASGIApp

from companion.app.application import Application
from companion.app.refusals import Refusal
from companion.errors import UserError
from companion.setup.teaching import LessonError
from companion.web.guard import Guard
from companion.web.routes import box, care, game, lessons, phones, pictures, sound


def create_app(device: Application) -> ASGIApp:
    app = FastAPI(openapi_url=None)  # Its documentation pages would load scripts from the internet.
    for topic in (phones, game, pictures, sound, box, lessons, care):
        app.include_router(topic.router(device))
    for kind in (Refusal, UserError, RequestValidationError):
        app.add_exception_handler(kind, _refuse)
    mimetypes.add_type("text/javascript", ".js")  # Browsers run a module under no other type.
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    return Guard(app, device.pairing, device.only_host)


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        return Refusal("malformed", detail=_printable(f"{first['loc'][-1]}: {first['msg']}")).response()
    if isinstance(error, LessonError):
        return Refusal("lesson", de=error.text.de, en=error.text.en).response()
    return (error if isinstance(error, Refusal) else Refusal("failed", detail=_printable(str(error)))).response()


def _printable(text: str) -> str:
    return text.encode(errors="replace").decode()
