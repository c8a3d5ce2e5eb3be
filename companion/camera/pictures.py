"""Picture files to upright BGR arrays, and back."""

import contextlib
import io
import warnings
from datetime import UTC, datetime
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageCms, ImageOps, UnidentifiedImageError

from companion.camera.quiet import muffled_stderr
from companion.errors import UserError, cause_of
from companion.storage.atomic import write_atomically
from companion.words import Message, Words

MAX_MEGAPIXELS = 120
"""A larger picture is refused before it is decoded, as it could exhaust the memory."""
_DECODED_MEGAPIXELS = 50
"""A larger picture is halved until it fits, a JPEG while it is decoded."""
_STRIP_ROWS = 256
"""Colours are converted in strips, so that a large picture is not in memory several times."""
_JPEG_QUALITY = 92
"""High enough that a saved picture can be read again like the original."""
PICTURE_SUFFIXES = frozenset(
    {".avif", ".bmp", ".gif", ".heic", ".heif", ".jfif", ".jpeg", ".jpg", ".mpo", ".png", ".tif", ".tiff", ".webp"}
)
_WRITABLE_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".bmp")
# Pillow knows many more, some of which start other programs. Its JPEG reader also opens MPO.
_FORMATS = ("JPEG", "PNG", "BMP", "GIF", "WEBP", "TIFF", "AVIF", "HEIF")
_HEIF_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"mif1", b"msf1")
_SIGNATURES = (b"\xff\xd8", b"\x89PNG", b"GIF8", b"II*\0", b"MM\0*")


def load_picture(path: Path) -> NDArray[np.uint8]:
    return load_with_scale(path)[0]


def load_with_scale(path: Path) -> tuple[NDArray[np.uint8], float]:
    """Also tells how many of the file's pixels make one of the picture's, along a side."""
    try:
        with path.open("rb") as file:
            return _decode(file if file.seekable() else io.BytesIO(file.read()), str(path))
    except IsADirectoryError as error:
        raise UserError(Message("error-picture-is-folder", path=path)) from error
    except FileNotFoundError as error:
        raise UserError(Message("error-picture-missing", path=path)) from error
    except OSError as error:
        raise UserError(Message("error-read", path=path, cause=cause_of(error))) from error


def decode_picture(content: bytes, name: Words | str) -> NDArray[np.uint8]:
    """`name` is what messages call the picture."""
    return _decode(io.BytesIO(content), name)[0]


def taken_at(path: Path) -> float | None:
    """When a photo was taken, by its EXIF data: in seconds on the camera's clock. None if it does not say."""
    # Pillow's readers raise many kinds of error on damaged data, which `load_picture` will name.
    with contextlib.suppress(Exception), warnings.catch_warnings(action="ignore"), path.open("rb") as file:
        image = _open(file)
        if image.format == "PNG" and "exif" not in image.info:
            return None  # Pillow would decode the whole picture to look further.
        tags = image.getexif().get_ifd(ExifTags.IFD.Exif)
        second = datetime.strptime(tags[ExifTags.Base.DateTimeOriginal].strip("\0 "), "%Y:%m:%d %H:%M:%S")
        digits = str(tags.get(ExifTags.Base.SubsecTimeOriginal, "")).strip("\0 ")
        return second.replace(tzinfo=UTC).timestamp() + (float(f"0.{digits}") if digits.isdecimal() else 0.0)
    return None


def save_picture(path: Path, picture: NDArray[np.uint8]) -> None:
    suffix = path.suffix.lower()
    if suffix not in _WRITABLE_SUFFIXES:
        raise UserError(Message("error-picture-suffix", path=path))
    options = [cv2.IMWRITE_JPEG_QUALITY, _JPEG_QUALITY] if suffix in (".jpg", ".jpeg") else []
    encoded, content = cv2.imencode(suffix, picture, options)
    if not encoded:
        raise UserError(Message("error-picture-format", path=path))
    write_atomically(path, content.tobytes())


def _decode(file: BinaryIO, name: Words | str) -> tuple[NDArray[np.uint8], float]:
    head = file.read(16)
    if not head:
        raise UserError(Message("error-picture-empty", name=name))
    file.seek(0)
    try:
        # Pillow warns of odd EXIF data and of sizes that are within our limit.
        with warnings.catch_warnings(action="ignore"), _open(file) as image:
            if image.width * image.height > MAX_MEGAPIXELS * 1_000_000:
                raise Image.DecompressionBombError
            longest = max(image.size)
            if (factor := _reduction(image)) > 1:
                image.draft(None, (image.width // factor, image.height // factor))
            with muffled_stderr() if image.format == "TIFF" else contextlib.nullcontext():
                image.load()
            # Broken EXIF data costs the rotation, not the picture.
            with contextlib.suppress(Exception):
                ImageOps.exif_transpose(image, in_place=True)
            picture = _to_bgr(image, _reduction(image))
            return picture, longest / max(picture.shape[:2])
    except Image.DecompressionBombError as error:
        raise UserError(Message("error-picture-large", name=name, max_megapixels=MAX_MEGAPIXELS)) from error
    except MemoryError as error:
        raise UserError(Message("error-picture-memory", name=name)) from error
    except Exception as error:  # Pillow's readers raise many kinds of error on damaged data.
        raise UserError(Message(_diagnosis(head, error), name=name)) from error


def _open(file: BinaryIO) -> Image.Image:
    with contextlib.suppress(UnidentifiedImageError):
        return Image.open(file, formats=("JPEG", "PNG"))
    # The common formats need not wait for the other readers.
    from pillow_heif import register_heif_opener

    register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
    Image.init()
    return Image.open(file, formats=[kind for kind in _FORMATS if kind in Image.OPEN])


def _diagnosis(head: bytes, error: Exception) -> str:
    """Returns the error's key."""
    known = head.startswith(_SIGNATURES) or head[8:12] in (b"WEBP", *_HEIF_BRANDS)
    if isinstance(error, UnidentifiedImageError) and not known:
        return "error-picture-foreign"
    return "error-picture-damaged"


def _reduction(image: Image.Image) -> int:
    return next(n for n in (1, 2, 4) if image.width * image.height <= _DECODED_MEGAPIXELS * 1_000_000 * n * n)


def _to_bgr(image: Image.Image, reduction: int) -> NDArray[np.uint8]:
    to_srgb = None
    if (profile := image.info.get("icc_profile")) and image.mode in ("RGB", "RGBA", "CMYK"):
        with contextlib.suppress(ImageCms.PyCMSError):  # A broken profile costs only the colours' accuracy.
            mode = "CMYK" if image.mode == "CMYK" else "RGB"
            to_srgb = ImageCms.buildTransform(io.BytesIO(profile), ImageCms.createProfile("sRGB"), mode, "RGB")
    picture = np.empty((-(-image.height // reduction), -(-image.width // reduction), 3), np.uint8)
    for top in range(0, image.height, _STRIP_ROWS):
        strip = _opaque(image.crop((0, top, image.width, min(top + _STRIP_ROWS, image.height))))
        rgb = np.asarray((to_srgb.apply(strip) if to_srgb else strip.convert("RGB")).reduce(reduction))
        picture[top // reduction :][: len(rgb)] = cv2.cvtColor(rgb, cv2.COLOR_RGB2BGR)
    return picture


def _opaque(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        # Pillow's own conversion clips 16-bit grey instead of scaling it.
        return Image.fromarray((np.asarray(image).clip(0, 65535) >> 8).astype(np.uint8))
    if image.mode in ("RGBA", "LA", "PA") or "transparency" in image.info:
        see_through = image.convert("RGBA")
        image = Image.new("RGB", image.size, "white")
        image.paste(see_through, mask=see_through)
    return image
