"""The part of a frame that changed, as a recording stores it."""

import io
from collections.abc import Iterable
from dataclasses import dataclass

import cv2
from PIL.JpegImagePlugin import JpegImageFile

from companion.storage.video.cells import Picture, from_jpeg, to_jpeg
from companion.storage.video.decoder import PixelRect


@dataclass(frozen=True)
class Patch:
    rect: PixelRect
    jpeg: bytes

    @classmethod
    def of(cls, picture: Picture, rect: PixelRect) -> "Patch":
        x0, y0, x1, y1 = rect
        return cls(rect, to_jpeg(picture[y0:y1, x0:x1]))

    def checked(self) -> "Patch":
        """A JPEG's header may claim any size, and decoding would take the memory for it."""
        x0, y0, x1, y1 = self.rect
        header = JpegImageFile(io.BytesIO(self.jpeg))
        if header.width > x1 - x0 or header.height > y1 - y0:
            raise ValueError("larger than its rectangle")
        return self

    def paint(self, picture: Picture) -> None:
        x0, y0, x1, y1 = self.rect
        picture[y0:y1, x0:x1] = cv2.resize(from_jpeg(self.jpeg), (x1 - x0, y1 - y0))


def painted(picture: Picture, patches: Iterable[Patch]) -> Picture:
    """Returns a copy, or the same array if there are no patches."""
    result = picture
    for patch in patches:
        result = picture.copy() if result is picture else result
        patch.paint(result)
    return result
