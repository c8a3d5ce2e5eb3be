import io
import struct
import zlib

import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageCms

from companion.camera.pictures import decode_picture, load_picture, load_with_scale, save_picture
from companion.errors import UserError

RED, GREY, WHITE = (0, 0, 255), (128, 128, 128), (255, 255, 255)


def encoded(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def plain(mode, colour):
    return Image.new(mode, (40, 20), colour)


def first_half(kind, **options):
    noise = Image.fromarray(np.random.default_rng(1).integers(0, 255, (90, 90, 3), dtype=np.uint8))
    content = encoded(noise, kind, **options)
    return content[: len(content) // 2]


def png_that_claims(width, height):
    content = encoded(plain("L", 0), "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + content[24:29]
    return content[:12] + header + struct.pack(">I", zlib.crc32(header)) + content[33:]


PHOTOS = {
    "Zoë am Tisch.JPG": (encoded(plain("RGB", "red"), "JPEG"), RED),
    "two views.jpg": (encoded(plain("RGB", "red"), "MPO", save_all=True, append_images=[plain("RGB", "blue")]), RED),
    "broken exif.jpg": (encoded(plain("RGB", "red"), "JPEG", exif=b"Exif\0\0II*\0\xff\xff\0\0"), RED),
    "cmyk.jpg": (encoded(plain("CMYK", (0, 255, 255, 0)), "JPEG"), RED),
    "opaque.png": (encoded(plain("RGBA", (255, 0, 0, 255)), "PNG"), RED),
    "transparent.png": (encoded(plain("RGBA", (0, 0, 0, 0)), "PNG"), WHITE),
    "palette.png": (encoded(plain("RGB", "red").quantize(), "PNG"), RED),
    "grey.png": (encoded(plain("L", 128), "PNG"), GREY),
    "16 bit.png": (encoded(plain("I;16", 128 * 257), "PNG"), GREY),
    "a.webp": (encoded(plain("RGB", "red"), "WEBP"), RED),
    "really a tiff.jpg": (encoded(plain("RGB", "red"), "TIFF"), RED),
}
BAD_FILES = {
    "empty": (b"", "is empty"),
    "text": (b"hello, world", "not a picture"),
    "cut JPEG": (first_half("JPEG"), "cut off"),
    "cut PNG": (first_half("PNG"), "cut off"),
    "cut WebP": (first_half("WEBP"), "cut off"),
    "cut TIFF": (first_half("TIFF", compression="tiff_lzw"), "cut off"),
    "only a header": (b"\xff\xd8\xff\xe0\0", "cut off"),
    "cut-off HEIC": (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "cut off"),
    "just too large": (png_that_claims(12_000, 10_001), "120 megapixels"),
    "vast": (png_that_claims(100_000, 100_000), "120 megapixels"),
}


@pytest.mark.parametrize("name", PHOTOS)
def test_photos_load_as_they_come(name, tmp_path):
    content, colour = PHOTOS[name]
    (tmp_path / name).write_bytes(content)
    picture = load_picture(tmp_path / name)
    assert (picture.shape, picture.dtype) == ((20, 40, 3), np.uint8)
    assert np.allclose(picture[10, 20], colour, atol=4)


@pytest.mark.parametrize(("orientation", "quarter_turns"), [(1, 0), (3, 2), (6, -1), (8, 1)])
def test_exif_rotation_is_applied(orientation, quarter_turns):
    stored = np.zeros((16, 32), np.uint8)
    stored[:8, :8] = 255
    exif = Image.Exif()
    exif[0x0112] = orientation
    picture = decode_picture(encoded(Image.fromarray(stored), "JPEG", exif=exif), "photo")
    assert np.array_equal(picture[..., 0] > 128, np.rot90(stored, quarter_turns) > 128)


def test_48_megapixels_are_within_the_limit():
    assert decode_picture(encoded(Image.new("L", (8064, 6048)), "JPEG"), "photo").shape == (6048, 8064, 3)


@pytest.mark.parametrize("case", BAD_FILES)
def test_a_bad_file_gets_one_line_and_no_noise(case, capfd, recwarn):
    content, message = BAD_FILES[case]
    with pytest.raises(UserError, match=f"^upload .*{message}.*$"):
        decode_picture(content, "upload")
    assert capfd.readouterr() == ("", "")
    assert not recwarn


@pytest.mark.parametrize(("name", "message"), [("gone.jpg", "does not exist"), (".", "folder"), ("x" * 300, "long")])
def test_a_path_that_is_no_file(name, message, tmp_path):
    with pytest.raises(UserError, match=message):
        load_picture(tmp_path / name)


@pytest.mark.parametrize("name", ["Zoë 1.PNG", "new folder/a.jpg"])
def test_a_saved_picture_loads_again(name, tmp_path):
    save_picture(tmp_path / name, np.full((8, 8, 3), RED, np.uint8))
    assert np.allclose(load_picture(tmp_path / name), RED, atol=4)


@pytest.mark.parametrize("name", ["a.txt", "a", "file/a.jpg"])
def test_a_picture_that_cannot_be_saved(name, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(UserError, match="cannot write"):
        save_picture(tmp_path / name, np.zeros((8, 8, 3), np.uint8))


def display_p3():
    """An sRGB profile with the primaries of Display P3, as iPhones embed it."""
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    primaries = {
        b"rXYZ": (0.5151, 0.2412, -0.0011),
        b"gXYZ": (0.292, 0.6922, 0.0419),
        b"bXYZ": (0.1571, 0.0666, 0.7841),
    }
    for tag, xyz in primaries.items():
        (at,) = struct.unpack_from(">I", profile, profile.index(tag) + 4)
        struct.pack_into(">3i", profile, at + 8, *(round(value * 65536) for value in xyz))
    return bytes(profile)


@pytest.mark.parametrize("kind", ["JPEG", "HEIF"])
def test_an_iphones_picture_comes_in_its_true_colours(kind):
    pillow_heif.register_heif_opener()
    content = io.BytesIO()
    Image.new("RGB", (64, 48), (234, 51, 35)).save(content, kind, quality=98, icc_profile=display_p3())
    assert np.allclose(decode_picture(content.getvalue(), "photo"), RED, atol=12)


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_a_huge_picture_is_decoded_smaller_and_says_by_how_much(kind, tmp_path):
    Image.new("L", (9001, 6001), 128).save(tmp_path / "huge", kind)
    picture, scale = load_with_scale(tmp_path / "huge")
    assert (picture.shape, round(scale, 2), tuple(picture[-1, -1])) == ((3001, 4501, 3), 2, GREY)
