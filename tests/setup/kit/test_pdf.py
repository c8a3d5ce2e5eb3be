import shutil
import subprocess

import cv2
import numpy as np
import pytest

from companion import layout
from companion.perception.cards import identify, read_cards
from companion.rules.box import Box
from companion.setup.kit import kit_pdf, raster, write_kit
from companion.setup.kit.pdf import PAGE_MM, needed_pages
from companion.setup.kit.signs import PRINTED_SIGNS
from companion.storage.boxfile import default_box

PX = 2.5
PRINTER_MARGIN_MM = 6.4
DETECTOR = cv2.aruco.ArucoDetector(cv2.aruco.getPredefinedDictionary(getattr(cv2.aruco, layout.DICTIONARY)))
CORNERS = np.array([(-0.5, 0.5), (0.5, 0.5), (0.5, -0.5), (-0.5, -0.5)])
SIGN_MARKERS = [layout.SIGNS[name] for name in PRINTED_SIGNS]


def markers(picture):
    corners, ids, _ = DETECTOR.detectMarkers(picture)
    return [] if ids is None else list(zip(ids.ravel().tolist(), (c.reshape(4, 2) for c in corners), strict=True))


def printed_corners(sheet):
    return np.concatenate([centre + CORNERS * sheet.marker_size for centre in sheet.markers.values()]) * (1, -1)


@pytest.fixture(scope="module", params=[((297, 210), "de"), ((279.4, 215.9), "en")], ids=["A4", "Letter"])
def pages(request, tmp_path_factory):
    """The kit in grey, fitted to the paper, with the margin that a printer cannot reach cut off."""
    if not shutil.which("pdftoppm"):
        pytest.skip("needs pdftoppm, from poppler-utils")
    paper, language = request.param
    folder = tmp_path_factory.mktemp("kit")
    write_kit(folder / "kit.pdf", default_box(), language)
    fit = min(paper[0] / PAGE_MM[0], paper[1] / PAGE_MM[1])
    subprocess.run(["pdftoppm", "-gray", "-r", str(25.4 * PX * fit), folder / "kit.pdf", folder / "page"], check=True)
    whole = [cv2.imread(str(path)) for path in sorted(folder.glob("page*"))]
    margin = round(PRINTER_MARGIN_MM * PX)
    reached = [page[margin:-margin, margin:-margin] for page in whole]
    assert [(page < 250).sum() for page in reached] == [(page < 250).sum() for page in whole]
    return reached


def test_every_marker_is_printed_once_at_its_place_and_size(pages):
    found = [marker for page in pages for marker in markers(page)]
    wanted = [marker for sheet in layout.SHEETS.values() for marker in sheet.markers] + SIGN_MARKERS
    assert sorted(number for number, _ in found) == sorted(wanted)
    corners = dict(found)
    for sheet in layout.SHEETS.values():
        offsets = np.concatenate([corners[marker] for marker in sheet.markers]) / PX - printed_corners(sheet)
        assert np.abs(offsets - offsets.mean(0)).max() < 0.7, sheet.name
    for marker in SIGN_MARKERS:
        assert cv2.arcLength(corners[marker], True) / 4 / PX > 30


def test_every_printed_card_is_read_as_itself(pages):
    deck, read = default_box().cards, []
    width, height = (round(side * PX) for side in raster.CARD_MM)
    for page in pages[6:8]:
        for place in range(6):
            x, y = (page.shape[1] - 3 * width) // 2 + place % 3 * width, page.shape[0] // 2 + (place // 3 - 1) * height
            cut = np.pad(page[y : y + height, x : x + width], ((40, 40), (40, 40), (0, 0)), constant_values=255)
            read += [identify(drawing, deck) for drawing in read_cards((cut * 0.92).astype(np.uint8), PX)]
    assert read == [(card.id,) for card in deck]


def test_the_first_page_names_the_pages_that_hold_each_part(pages):
    needs = needed_pages(default_box())
    held = {need: {number for n in numbers for number, _ in markers(pages[n - 1])} for need, numbers in needs.items()}
    assert held["sheets"] == {marker for sheet in layout.SHEETS.values() for marker in sheet.markers}
    assert held["signs"] == set(SIGN_MARKERS)
    assert (needs["cards"], needs["fantasy"], len(pages)) == (range(7, 9), range(10, 12), 11)


def test_a_box_without_cards_has_no_pages_for_them():
    assert needed_pages(Box()) == {"nothing": range(0), "sheets": range(2, 7), "signs": range(7, 8)}


def test_the_same_box_gives_the_same_file():
    assert kit_pdf(default_box(), "de") == kit_pdf(default_box(), "de")


@pytest.mark.parametrize("name", layout.SHEETS)
def test_a_sheet_picture_has_its_markers_in_quiet_zones_and_a_bare_field(name):
    sheet, picture = layout.SHEETS[name], raster.sheet_picture(name, PX)
    corners = dict(markers(picture))
    assert sorted(corners) == sorted(sheet.markers)
    seen = np.concatenate([corners[marker] for marker in sheet.markers]) / PX - np.array(sheet.size) / 2
    assert np.abs(seen - printed_corners(sheet)).max() < 0.8

    rows, columns = np.nonzero(picture.min(2) < 200)
    x, y = (columns + 0.5) / PX - sheet.size[0] / 2, sheet.size[1] / 2 - (rows + 0.5) / PX
    for centre in sheet.markers.values():
        outside = np.maximum(abs(x - centre[0]), abs(y - centre[1])) - sheet.marker_size / 2
        assert not np.any((outside > 0.5) & (outside < 3.5))
    left, near, right, far = (-85, -75, 85, 90) if name == layout.MEADOW else sheet.field
    in_field = y[(left < x) & (x < right) & (near < y) & (y < far)]
    assert set(np.round(in_field)) == {sheet.building_line_y} - {None}


@pytest.mark.parametrize("name", PRINTED_SIGNS)
def test_a_sign_picture_has_its_one_marker(name):
    assert [number for number, _ in markers(raster.sign_picture(name, PX))] == [layout.SIGNS[name]]
