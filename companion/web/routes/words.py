"""The page's words, as a script that it imports. It needs them before it is paired."""

import json
from functools import cache

from fastapi import APIRouter, Response

from companion.words import DEFAULT_LANGUAGE, ENGLISH, LANGUAGES, catalogue

PARTS = ("page", "device")


def router() -> APIRouter:
    routes = APIRouter()

    @routes.get("/words.js")
    def words() -> Response:
        return Response(_script(), media_type="text/javascript")

    return routes


@cache
def _script() -> str:
    words = {
        language: {
            key.removeprefix(f"{part}-"): catalogue(language, part).template(key)
            for part in PARTS
            for key in catalogue(language, part).keys
        }
        for language in LANGUAGES
    }
    exports = {"WORDS": words, "FALLBACK": ENGLISH, "FIRST_GAME_LANGUAGE": DEFAULT_LANGUAGE}
    return "".join(f"export const {name} = {json.dumps(value)};\n" for name, value in exports.items())
