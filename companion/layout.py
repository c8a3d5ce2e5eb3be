"""The geometry of the printed sheets and the marker of each sign card, from calibration/sheets.json."""

import json
from dataclasses import dataclass

from companion.paths import shipped

MEADOW = "meadow"
KOBOLD = "kobold"


@dataclass(frozen=True)
class SheetLayout:
    """Millimetres from the sheet's centre, x to the right and y away. A plot's name is its number."""

    name: str
    size: tuple[float, float]
    marker_size: float
    markers: dict[int, tuple[float, float]]
    field: tuple[float, float, float, float]
    building_line_y: float | None


_FILE = json.loads(shipped("calibration/sheets.json").read_text(encoding="utf-8"))
DICTIONARY: str = _FILE["dictionary"]
SIGNS: dict[str, int] = _FILE["signs"]
SIGN_MARKER_MM = 32.0
SHEETS = {
    name: SheetLayout(
        name,
        tuple(sheet["size"]),
        sheet["marker_size"],
        {int(marker): tuple(centre) for marker, centre in sheet["markers"].items()},
        tuple(sheet.get("field", [side * length / 2 for side in (-1, 1) for length in sheet["size"]])),
        sheet.get("building_line_y"),
    )
    for name, sheet in _FILE["sheets"].items()
}
LOT = SheetLayout("lot", (124, 124), 0, {}, (-62, -62, 62, 62), 0)
"""The ground around a building that stands on no sheet."""
ANIMALS = ("hedgehog", "rabbit", "fox", "owl", "mouse", "bear", "cat", "frog", "duck", "pig", "snail", "fish")
"""Plot n shows ANIMALS[n - 1]."""
