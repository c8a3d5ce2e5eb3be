"""The difference between two JSON values, and putting it back."""

from typing import Any

KEYS = "#"
"""In a delta, all keys of the new object in their order. It is left out while they stay the same."""


def delta(old: Any, new: Any) -> Any:
    """Of an object, only the keys that changed. A list of things with a `serial` counts as an object keyed by that."""
    before, after = _keyed(old), _keyed(new)
    if before is None or after is None:
        return new
    changes = {
        key: delta(before.get(key), now) for key, now in after.items() if key not in before or before[key] != now
    }
    return changes if list(before) == list(after) else {KEYS: list(after), **changes}


def patched(old: Any, changes: Any) -> Any:
    """The value that `delta` was given as new. What did not change is the same object as in `old`.

    Raises KeyError or TypeError if the changes do not fit.
    """
    before = _keyed(old)
    if before is None or not isinstance(changes, dict):
        return changes
    after = {
        key: patched(before.get(key), changes[key]) if key in changes else before[key]
        for key in dict.fromkeys(changes.get(KEYS, before))  # Repeats would multiply the work at each depth.
    }
    return list(after.values()) if isinstance(old, list) else after


def _keyed(value: Any) -> dict[str, Any] | None:
    if isinstance(value, dict):
        return value
    if isinstance(value, list) and value and all(isinstance(item, dict) and "serial" in item for item in value):
        by_serial = {str(item["serial"]): item for item in value}
        return by_serial if len(by_serial) == len(value) else None
    return None
