"""Finds the camera from the stones on a bare table."""

from dataclasses import replace

from companion.geometry.plumb import camera_from_edges
from companion.geometry.pose import CameraPose
from companion.geometry.rects import Picture
from companion.perception.detection import Detection
from companion.perception.edges import edges_of, posed
from companion.perception.overview import TableReading
from companion.perception.scale import cube_px_of
from companion.perception.view import View


def stones_of(reading: TableReading) -> list[Detection]:
    return [found for found in reading.detections if not found.is_die]


def with_pose(reading: TableReading) -> TableReading:
    """Returns it unchanged if the stones' edges do not tell the camera's tilt."""
    camera = camera_from_edges(edges_of(reading.picture, stones_of(reading)), _size(reading.picture))
    return replace(reading, view=view_by_stones(reading, camera)) if camera else reading


def view_by_stones(reading: TableReading, camera: CameraPose | None = None) -> View:
    """Returns the view from as far away as the stones' size shows. With no `camera`, the tilt is the usual one."""
    stones = stones_of(reading)
    view = replace(reading.view, plain_cube_px=cube_px_of(stones) or reading.view.plain_cube_px)
    return posed(view, camera, _size(reading.picture), stones)


def _size(picture: Picture) -> tuple[int, int]:
    return picture.shape[1], picture.shape[0]
