"""What one frame gave the game, as JSON and back. It follows the dataclasses, so a new field needs no change here."""

from dataclasses import dataclass, fields, is_dataclass, replace
from functools import cache, lru_cache
from typing import Any, get_type_hints

import numpy as np
from pydantic import TypeAdapter

from companion.storage.delta import delta, patched
from companion.world.observation import Observation, Thing

DECIMALS = 3
"""A millisecond, a thousandth of a cube, or a tenth of a percent."""
FEWER_DECIMALS = {"presence": 2, "readings": 2}
"""By the name of a field. These change in most frames, and would be most of the file."""


@dataclass(frozen=True)
class Moment:
    """`seen` is None while the camera is lost. With `catch_up`, the table is read afresh from here on."""

    t: float
    seen: Observation | None
    catch_up: bool = False
    size: tuple[int, int] = (0, 0)
    """The width and height of the picture, in which the things' boxes are measured."""


class MomentCodec:
    """Each moment is given as its changes to the one before, so one codec serves one stream, in one direction."""

    def __init__(self) -> None:
        self._json: dict[str, Any] = {}
        self._fields: dict[str, tuple[Any, Any]] = {}
        """Of the last observation: each field's JSON, and its value."""
        self._encoded: dict[str, tuple[Any, Any]] = {}
        """The same the other way round, for the last one that was encoded."""

    def encode(self, moment: Moment) -> dict[str, Any]:
        """Returns the changes."""
        now = _plain(replace(moment, seen=None)) | {"seen": moment.seen and self._plain_observation(moment.seen)}
        changes, self._json = delta(self._json, now), now
        return dict(changes)

    def decode(self, changes: dict[str, Any]) -> Moment:
        """Raises KeyError, TypeError or ValueError on anything else. An unknown field is ignored."""
        self._json = patched(self._json, changes)
        return self.moment()

    def moment(self) -> Moment:
        """The last one, as it is stored."""
        data = self._json
        seen = None if data["seen"] is None else self._observation(data["seen"])
        moment: Moment = _adapter(Moment).validate_python(data | {"seen": seen})
        return moment

    def _plain_observation(self, seen: Observation) -> dict[str, Any]:
        """Most frames bring nothing new, and their fields are not encoded again."""
        for name in _types(Observation):
            value = getattr(seen, name)
            if name not in self._encoded or self._encoded[name][0] is not value:
                self._encoded[name] = value, _plain(value, FEWER_DECIMALS.get(name, DECIMALS))
        return {name: data for name, (_, data) in self._encoded.items()}

    def _observation(self, data: dict[str, Any]) -> Observation:
        """Most fields stay as they were, and are not decoded again."""
        known = self._fields
        self._fields = {
            name: known[name]
            if name in known and known[name][0] is data[name]
            else (data[name], _adapter(kind).validate_python(data[name]))
            for name, kind in _types(Observation).items()
            if name in data
        }
        return Observation(**{name: value for name, (_, value) in self._fields.items()})


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


@cache
def _types(kind: type) -> dict[str, Any]:
    return get_type_hints(kind)


def _plain(value: Any, decimals: int = DECIMALS) -> Any:
    """Unlike pydantic's own encoding, this rounds, and takes numpy's numbers for Python's."""
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, float):
        return round(value, decimals)
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, complex):
        return f"{value.real:.{decimals}f}{value.imag:+.{decimals}f}j"
    if isinstance(value, dict):
        return {str(key): _plain(item, decimals) for key, item in value.items()}
    if is_dataclass(value):
        return _plain_thing(value, decimals) if isinstance(value, Thing) else _plain_fields(value, decimals)
    return [_plain(item, decimals) for item in value]


def _plain_fields(value: Any, decimals: int) -> dict[str, Any]:
    return {f.name: _plain(getattr(value, f.name), FEWER_DECIMALS.get(f.name, decimals)) for f in fields(value)}


_plain_thing = lru_cache(maxsize=256)(_plain_fields)
"""Most things lie as they did."""
