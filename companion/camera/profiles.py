"""What is known about camera models, from calibration/cameras.json."""

import json
from dataclasses import dataclass
from typing import Any

from companion.errors import UserError
from companion.paths import shipped
from companion.words import Message


@dataclass(frozen=True)
class Profile:
    name: str
    full_view_mode: tuple[int, int]
    view_degrees: tuple[float, float]


def pi_profile(model: str) -> Profile | None:
    """`model` is libcamera's name. A variant such as "imx708_wide_noir" gets the profile with the longest match."""
    known = _profiles()["pi"]
    matches = [sensor for sensor in known if model.startswith(sensor)]
    if not matches:
        return None
    entry = known[max(matches, key=len)]
    return Profile(entry["name"], tuple(entry["full_view_mode"]), tuple(entry["view_degrees"]))


def wanted_webcam_mode() -> tuple[int, int]:
    width, height = _profiles()["webcam"]["wanted_mode"]
    return width, height


def _profiles() -> Any:
    path = shipped("calibration/cameras.json")
    content = json.loads(path.read_bytes())
    if content.get("format") != 1:
        raise UserError(Message("error-camera-profiles", path=path))
    return content
