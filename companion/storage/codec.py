"""Facts as JSON and back, led by their type annotations."""

from dataclasses import asdict, is_dataclass
from functools import cache
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

from companion.rules.facts import Fact

_FACTS = {kind.__name__: kind for kind in get_args(Fact)}
_hints = cache(get_type_hints)


def fact_to_json(fact: Fact) -> dict[str, Any]:
    return {"fact": type(fact).__name__, **asdict(fact)}


def fact_from_json(data: dict[str, Any]) -> Fact:
    """Raises KeyError, TypeError or ValueError on anything that is not a fact."""
    fact: Fact = decoded(_FACTS[data["fact"]], data)
    return fact


def decoded(kind: Any, data: Any) -> Any:
    if isinstance(kind, UnionType):
        return None if data is None else decoded(get_args(kind)[0], data)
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
