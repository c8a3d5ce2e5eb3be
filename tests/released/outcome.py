"""What a journal means, as plain data. It runs under the released code too, which made the expected outcomes."""

import json
from dataclasses import asdict

from companion.rules.history import History


def outcome(saved):
    """The events in their order, and the final state."""
    history, told = History.of(saved.party.setup), []
    for fact in saved.facts:
        history, events = history.after(fact)
        told += [[type(event).__name__, asdict(event)] for event in events]
    return json.loads(json.dumps({"events": told, "state": asdict(history.state)}, default=bytes.hex))
