"""How the camera sees the table: where the sheets are, what white is, and how large a cube looks."""

from dataclasses import dataclass

from companion.geometry.pose import Markers, TableGeometry, survey
from companion.geometry.rects import Picture
from companion.perception.colour import WhiteBalance

USUAL_CUBE_MM = 24.0
"""The cube's edge that is assumed until it is taught or measured."""
USUAL_CUBE_WIDTHS = 0.021
"""A cube's edge in picture widths, with the camera set up as the guide says."""
LEAST_SCALE = 0.82
"""Relative to the centre. Stones high in the picture top houses, and are nearer than the table behind them."""
MOST_SCALE = 1.4
"""Relative to the centre: bounds how far the picture's near edge is shrunk for the detector."""
MOST_CUBES_ACROSS = 130
"""Smaller cubes are not assumed, which bounds how far a picture is enlarged for the detector."""


@dataclass(frozen=True, eq=False)
class View:
    """The camera's calibration. `plain_cube_px` is a cube's edge when there is no sheet to measure by."""

    markers: Markers
    survey: TableGeometry | None
    whites: WhiteBalance
    cube_mm: float
    plain_cube_px: float
    cube_measured: bool = False

    @classmethod
    def of(cls, picture: Picture, markers: Markers, cube_mm: float | None) -> "View":
        # A black die may decode as a marker, and every sheet has at least two.
        found = survey(markers, (picture.shape[1], picture.shape[0])) if len(markers) > 1 else None
        sheets = found.sheets.values() if found else ()
        own = {marker: markers[marker] for sheet in sheets for marker in sheet.layout.markers if marker in markers}
        whites = WhiteBalance.beside(own, picture) if own else WhiteBalance.guessed(picture)
        return cls(own, found, whites, cube_mm or USUAL_CUBE_MM, USUAL_CUBE_WIDTHS * max(picture.shape))

    def cube_px(self, pixel: tuple[float, float]) -> float:
        if self.survey is None:
            return self.plain_cube_px
        camera = self.survey.camera
        at_centre = camera.px_per_mm((camera.size[0] / 2, camera.size[1] / 2))
        px_per_mm = min(max(camera.px_per_mm(pixel), LEAST_SCALE * at_centre), MOST_SCALE * at_centre)
        return max(self.cube_mm * px_per_mm, max(camera.size) / MOST_CUBES_ACROSS)
