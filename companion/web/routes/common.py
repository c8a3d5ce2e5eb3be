"""What the routes share."""

from typing import Annotated

import cv2
from fastapi import Response
from pydantic import AfterValidator, BaseModel, ConfigDict

from companion.app.refusals import Refusal
from companion.errors import checked_language
from companion.geometry.rects import Picture
from companion.rules.box import Box, Piece
from companion.words import Language

KnownLanguage = Annotated[Language, AfterValidator(checked_language)]
"""In a request. Any other is refused with the list of those that there are."""


class Form(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class PieceForm(Form):
    shape: str
    x: float
    y: float
    w: float
    h: float

    def piece(self) -> Piece:
        return Piece(**self.model_dump())


def download(content: bytes, media_type: str, name: str) -> Response:
    return Response(content, media_type=media_type, headers={"content-disposition": f'attachment; filename="{name}"'})


def card_photo(box: Box, card_id: str) -> Response:
    card = box.card(card_id)
    if card is None or not card.photo:
        raise Refusal("gone")
    return Response(card.photo, media_type="image/jpeg")


def jpeg(picture: Picture, quality: int) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()
