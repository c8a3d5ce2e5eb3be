"""Facts as JSON and back, led by their type annotations."""

import base64
from dataclasses import asdict, is_dataclass
from functools import cache
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

from companion.rules import facts
from companion.rules.facts import Fact

STORED_FACTS: dict[str, type] = {
    "SheetsSeen": facts.SheetsSeen,
    "SiteSeen": facts.SiteSeen,
    "SiteGone": facts.SiteGone,
    "ChildrenFound": facts.ChildrenFound,
    "CardShown": facts.CardShown,
    "Redealt": facts.Redealt,
    "CardLearned": facts.CardLearned,
    "Rolled": facts.Rolled,
    "BlueShown": facts.BlueShown,
    "TowerSeen": facts.TowerSeen,
    "HouseSeen": facts.HouseSeen,
    "SupplySeen": facts.SupplySeen,
    "Answered": facts.Answered,
    "TowerCorrected": facts.TowerCorrected,
    "HouseCorrected": facts.HouseCorrected,
    "TurnCorrected": facts.TurnCorrected,
    "Seated": facts.Seated,
    "Paused": facts.Paused,
    "Undone": facts.Undone,
}
"""The name that each fact has in journals and recordings. A class may be renamed; these names never change."""
_NAMES = {kind: name for name, kind in STORED_FACTS.items()}
_hints = cache(get_type_hints)


def fact_to_json(fact: Fact) -> dict[str, Any]:
    return {"fact": _NAMES[type(fact)], **asdict(fact, dict_factory=_with_bytes_as_text)}


def _with_bytes_as_text(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    """Empty bytes are left out, as they are the default."""
    kept = ((name, value) for name, value in fields if value != b"")
    return {name: base64.b64encode(value).decode() if isinstance(value, bytes) else value for name, value in kept}


def fact_from_json(data: dict[str, Any]) -> Fact:
    """Raises KeyError, TypeError or ValueError on anything that is not a fact."""
    fact: Fact = decoded(STORED_FACTS[data["fact"]], data)
    return fact


def decoded(kind: Any, data: Any) -> Any:
    if isinstance(kind, UnionType):
        return None if data is None else decoded(get_args(kind)[0], data)
    if kind is bytes:
        return base64.b64decode(_checked(str, data), validate=True)
    if get_origin(kind) is tuple:
        return tuple(decoded(get_args(kind)[0], item) for item in _checked(list, data))
    if isinstance(kind, type) and is_dataclass(kind):
        given = _checked(dict, data)
        return kind(**{name: decoded(hint, given[name]) for name, hint in _hints(kind).items() if name in given})
    return float(data) if kind is float and type(data) is int else _checked(kind, data)


def _checked(kind: type, data: Any) -> Any:
    if type(data) is not kind:
        raise TypeError(f"{data!r} is no {kind.__name__}")
    return data
