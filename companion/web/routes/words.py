"""The page's words, as a script that it imports. It needs them before it is paired."""

import json
from functools import cache

from fastapi import APIRouter, Response

from companion.words import ENGLISH, LANGUAGES, catalogue


def router() -> APIRouter:
    routes = APIRouter()

    @routes.get("/words.js")
    def words() -> Response:
        return Response(_script(), media_type="text/javascript")

    return routes


@cache
def _script() -> str:
    words = {
        language: {key.removeprefix("page-"): page.template(key) for key in page.keys}
        for language in LANGUAGES
        if (page := catalogue(language, "page"))
    }
    return f"export const WORDS = {json.dumps(words)};\nexport const FALLBACK = {json.dumps(ENGLISH)};\n"
