"""Tells a parent how to set the table up: from the stones on it, or from the sheets if there are any."""

from dataclasses import replace

import cv2
import numpy as np

from companion.geometry.plumb import camera_from_edges
from companion.geometry.rects import Picture
from companion.perception.edges import edges_of, posed
from companion.perception.markers import LONGEST_SIDE_PX, MarkerFinder
from companion.perception.networks import Networks
from companion.perception.overview import TableReading, look_over
from companion.perception.recogniser import Recogniser
from companion.perception.view import View
from companion.rules.box import Box
from companion.setup.advice.bare import bare_advice
from companion.setup.advice.lines import Advice, Topic
from companion.setup.advice.sheets import sheet_advice

__all__ = ["Advice", "Topic", "advise"]


def advise(picture: Picture, networks: Networks | None = None) -> list[Advice]:
    """Returns each topic's faults, or one line that all is well. With too few stones, most topics are left out.

    Only a table with no sheets needs `networks`, and loads them if none are given.
    """
    if (shrink := LONGEST_SIDE_PX / max(picture.shape)) < 1:
        size = max(round(picture.shape[1] * shrink), 1), max(round(picture.shape[0] * shrink), 1)
        picture = np.asarray(cv2.resize(picture, size, interpolation=cv2.INTER_AREA), np.uint8)
    view = View.of(picture, MarkerFinder().find(picture, thorough=True), None)
    if view.survey and view.survey.sheets:
        return sheet_advice(picture, view, view.survey)
    return bare_advice(_with_pose(look_over(Recogniser(networks or Networks(), Box()), picture)))


def _with_pose(reading: TableReading) -> TableReading:
    stones = [found for found in reading.detections if not found.is_die]
    size = reading.picture.shape[1], reading.picture.shape[0]
    camera = camera_from_edges(edges_of(reading.picture, stones), size)
    return replace(reading, view=posed(reading.view, camera, size, stones)) if camera else reading
