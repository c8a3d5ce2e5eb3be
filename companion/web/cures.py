"""What a parent with only a phone can do about a problem. Errors are worded for somebody at a terminal."""

from companion.words import Message, Words

_OF_ERROR = {
    "error-write": "storage",
    "error-keep-copy": "storage",
    "error-journal-write": "storage",
    "error-voice-store": "storage",
    "error-journal-newer": "newer",
    "error-settings-newer": "newer",
    "error-journal-damaged": "journal_damaged",
    "error-no-picamera2": "software",
    "error-picamera2-numpy": "software",
    "error-camera-profiles": "software",
    "error-no-speech": "software",
    "error-no-piper": "software",
    "error-no-player": "player",
    "error-voice-download": "internet",
}
_TOPICS = ("camera", "sound", "journal", "settings", "box")
"""Each has a cure for all its other errors."""


def cure_for(topic: str, problem: Words) -> Words:
    """Returns the problem's own words where there are no better ones."""
    cure = _OF_ERROR.get(problem.key) if isinstance(problem, Message) else None
    return Message(f"page-cure_{cure or topic}") if cure or topic in _TOPICS else problem
