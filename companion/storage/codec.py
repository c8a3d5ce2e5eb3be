"""Stored values as JSON and back, checked against their type annotations."""

import json
from functools import cache
from typing import Any

from pydantic import ConfigDict, TypeAdapter

from companion.rules import facts
from companion.rules.facts import Fact

STORED_FACTS: dict[str, type] = {
    "SheetsSeen": facts.SheetsSeen,
    "SiteSeen": facts.SiteSeen,
    "SiteGone": facts.SiteGone,
    "ChildrenFound": facts.ChildrenFound,
    "CardShown": facts.CardShown,
    "CardDealt": facts.CardDealt,
    "SideFound": facts.SideFound,
    "HouseTrusted": facts.HouseTrusted,
    "Redealt": facts.Redealt,
    "CardLearned": facts.CardLearned,
    "Rolled": facts.Rolled,
    "BlueShown": facts.BlueShown,
    "TowerSeen": facts.TowerSeen,
    "TowerRecounted": facts.TowerRecounted,
    "HouseSeen": facts.HouseSeen,
    "SupplySeen": facts.SupplySeen,
    "StockCounted": facts.StockCounted,
    "Answered": facts.Answered,
    "TowerCorrected": facts.TowerCorrected,
    "HouseCorrected": facts.HouseCorrected,
    "TurnCorrected": facts.TurnCorrected,
    "Seated": facts.Seated,
    "Named": facts.Named,
    "ChildRemoved": facts.ChildRemoved,
    "GameCorrected": facts.GameCorrected,
    "SideCorrected": facts.SideCorrected,
    "OwnerCorrected": facts.OwnerCorrected,
    "EndDenied": facts.EndDenied,
    "Paused": facts.Paused,
    "Undone": facts.Undone,
}
"""The name that each fact has in journals and recordings. A class may be renamed; these names never change."""
_NAMES = {kind: name for name, kind in STORED_FACTS.items()}
_STRICT = ConfigDict(strict=True, ser_json_bytes="base64", val_json_bytes="base64")


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    """Wrapped in a list, since pydantic takes no settings for a dataclass that stands alone."""
    return TypeAdapter(list[kind], config=_STRICT)


def fact_to_json(fact: Fact) -> dict[str, Any]:
    kind: type = type(fact)
    return {"fact": _NAMES[kind], **_adapter(kind).dump_python([fact], mode="json")[0]}


def fact_from_json(data: dict[str, Any]) -> Fact:
    """Raises KeyError, TypeError or ValueError on anything that is not a fact."""
    fact: Fact = decoded(STORED_FACTS[data["fact"]], data)
    return fact


def decoded(kind: Any, data: Any) -> Any:
    """Raises ValueError if `data` is no `kind`."""
    return _adapter(kind).validate_json(json.dumps([data]))[0]
