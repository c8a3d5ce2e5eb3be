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
from companion.web.routes import box, care, game, lessons, phones, pictures, sound, words
from companion.web.routes import device as device_routes
from companion.words import Message


def create_app(device: Application) -> ASGIApp:
    app = FastAPI(openapi_url=None)  # Its documentation pages would load scripts from the internet.
    for topic in (phones, game, pictures, sound, box, lessons, care, device_routes):
        app.include_router(topic.router(device))
    app.include_router(words.router())
    for kind in (Refusal, UserError, RequestValidationError):
        app.add_exception_handler(kind, _refuse)
    mimetypes.add_type("text/javascript", ".js")  # Browsers run a module under no other type.
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    return Guard(app, device)


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        field = error.errors()[0]["loc"][-1]
        return Refusal("malformed", detail=Message("refusal-field", field=field)).response()
    if isinstance(error, UserError):
        return Refusal("lesson" if isinstance(error, LessonError) else "failed", problem=error.words).response()
    assert isinstance(error, Refusal)
    return error.response()
