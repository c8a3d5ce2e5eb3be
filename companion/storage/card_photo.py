"""A card's photo as it is stored: a small JPEG, which JSON carries as a data URL."""

import base64
import io
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from companion.camera.pictures import decode_picture, load_picture
from companion.errors import UserError
from companion.words import Message, Words

LONGEST_SIDE_PX = 480
"""About twice what the camera sees of a card on the table."""
SHORTEST_SIDE_PX = 32
"""Nothing can be recognised by less."""
LARGEST_BYTES = 48_000
URL_PREFIX = "data:image/jpeg;base64,"
LONGEST_URL = len(URL_PREFIX) + LARGEST_BYTES * 4 // 3
_QUALITIES = (90, 80, 65, 50, 30, 15, 5)
"""The first that fits is taken. Only noise needs the last ones."""
_THE_PHOTO = Message("error-the-photo")


def photo_of(picture: NDArray[np.uint8], name: Words | str = _THE_PHOTO) -> bytes:
    """The stored form of a BGR picture. `name` is what messages call it."""
    image = Image.fromarray(np.ascontiguousarray(picture[..., ::-1]))
    image.thumbnail((LONGEST_SIDE_PX, LONGEST_SIDE_PX), Image.Resampling.LANCZOS)
    if min(image.size) < SHORTEST_SIDE_PX:
        raise UserError(Message("error-photo-small", name=name))
    for quality in _QUALITIES:
        jpeg = io.BytesIO()
        image.save(jpeg, "JPEG", quality=quality)
        if jpeg.tell() <= LARGEST_BYTES:
            break
    return jpeg.getvalue()


def picture_of(photo: bytes) -> NDArray[np.uint8]:
    return decode_picture(photo, "the card's photo")


def load_photo(path: Path) -> bytes:
    if not path.is_file():
        raise UserError(Message("error-photo-missing", path=path))
    picture = load_picture(path)
    if path.stat().st_size > LARGEST_BYTES:
        return photo_of(picture, str(path))
    return _bounded(path.read_bytes(), picture, str(path))


def photo_to_url(photo: bytes) -> str:
    return URL_PREFIX + base64.b64encode(photo).decode()


def photo_from_url(url: str) -> bytes:
    try:
        content = base64.b64decode(url.partition(";base64,")[2], validate=True)
    except ValueError as error:
        raise UserError(Message("error-photo-damaged")) from error
    return _bounded(content, decode_picture(content, Message("error-the-picture")), Message("error-the-picture"))


def _bounded(content: bytes, picture: NDArray[np.uint8], name: Words | str) -> bytes:
    """A JPEG within the bounds stays as it is, so that saving again loses nothing. Metadata may hold a home's place."""
    sides = picture.shape[:2]
    if len(content) <= LARGEST_BYTES and min(sides) >= SHORTEST_SIDE_PX and max(sides) <= LONGEST_SIDE_PX:
        with Image.open(io.BytesIO(content)) as image:
            if (
                image.format == "JPEG"
                and image.mode == "RGB"
                and all(str(key).startswith("jfif") for key in image.info)
            ):
                return content
    return photo_of(picture, name)
