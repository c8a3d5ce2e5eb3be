"""The lines of set-up advice, in both languages."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from companion.layout import KOBOLD, MEADOW

Topic = Literal["stones", "meadow", "kobold", "plots", "framing", "angle", "size", "light", "glare", "focus"]

_ALL_IS_WELL: dict[Topic, tuple[str, str]] = {
    "stones": (
        "Die Steine sind zu sehen. Gedruckte Blätter braucht ihr nicht.",
        "The stones are in view. No printed sheets are needed.",
    ),
    "meadow": ("Die Wiese ist zu sehen.", "The meadow is in view."),
    "kobold": ("Das Kobold-Blatt ist zu sehen.", "The Kobold sheet is in view."),
    "framing": ("Nichts ist am Bildrand abgeschnitten.", "Nothing is cut off at the picture's edge."),
    "angle": ("Die Kamera schaut im richtigen Winkel.", "The camera looks down at the right angle."),
    "size": ("Die Steine sind groß genug im Bild.", "The stones look large enough."),
    "light": ("Das Licht reicht.", "There is enough light."),
    "glare": ("Nichts spiegelt.", "There is no glare."),
    "focus": ("Das Bild ist scharf.", "The picture is sharp."),
}
_HALF_LAID_DE = "Blätter helfen nur alle zusammen. Nehmt sie weg, denn es geht auch ohne. "
_HALF_LAID_EN = "Sheets help only as a set. Take them away, since a game needs none. "
# "{sheets}" names the sheets in question, and "{is}" agrees with their number.
_FAULTS: dict[str, tuple[Topic, str, str]] = {
    "no stones": (
        "stones",
        "Es sind zu wenige Steine zu sehen. Breitet alle in der Bildmitte aus. Liegen sie schon dort, prüft Schärfe "
        "und Licht, und dass die Kamera schräg aus 60 bis 85 cm Höhe schaut.",
        "Too few stones are in view. Spread them all out in the middle of the picture. If they are there, check "
        "focus and light, and that the camera looks at a slant from 60 to 85 cm up.",
    ),
    "no pose": (
        "angle",
        "Der Blickwinkel ist an den Steinen noch nicht zu erkennen. Legt sie einzeln, mit etwas Abstand, und lasst die "
        "Kamera aus 60 bis 85 cm Höhe schräg nach unten schauen.",
        "The camera's angle cannot be told from the stones yet. Lay them singly, a little apart, and let the camera "
        "look down at a slant from 60 to 85 cm up.",
    ),
    "stones at the side": (
        "framing",
        "Am seitlichen Bildrand sind Steine abgeschnitten. Dreht die Kamera zur Tischmitte, oder stellt sie höher.",
        "Stones are cut off at the side. Turn the camera to the table's middle, or raise it.",
    ),
    "stones at the bottom": (
        "framing",
        "Am unteren Bildrand sind Steine abgeschnitten. Schiebt sie von der Kamera weg, oder neigt diese nach unten.",
        "Stones are cut off at the bottom. Move them away from the camera, or tilt it down.",
    ),
    "stones at the top": (
        "framing",
        "Am oberen Bildrand sind Steine abgeschnitten. Holt sie näher zur Kamera, oder neigt diese nach oben.",
        "Stones are cut off at the top. Move them towards the camera, or tilt it up.",
    ),
    "too_far": (
        "size",
        "Die Kamera ist so weit weg, dass die Steine zu klein sind. Stellt sie tiefer und näher.",
        "The camera is so far away that the stones are too small. Lower it and bring it nearer.",
    ),
    "washed out": (
        "glare",
        "Der Tisch ist überstrahlt. Rückt die Lampe zur Seite und haltet die Sonne ab.",
        "The table is washed out by glare. Move the lamp aside, and keep the sun off.",
    ),
    "no meadow": (
        "meadow",
        _HALF_LAID_DE + "Oder legt die Wiese in die Bildmitte und lasst ihre schwarzen Quadrate frei.",
        _HALF_LAID_EN + "Or lay the meadow in the middle of the picture, with its black squares uncovered.",
    ),
    "no kobold": (
        "kobold",
        _HALF_LAID_DE + "Oder legt das Kobold-Blatt neben die Wiese und lasst seine schwarzen Quadrate frei.",
        _HALF_LAID_EN + "Or lay the Kobold sheet beside the meadow, with its black squares uncovered.",
    ),
    "no plots": (
        "plots",
        _HALF_LAID_DE + "Oder legt für jedes Kind zwei Bauplätze hin, der Reihe nach ab Nummer 1.",
        _HALF_LAID_EN + "Or lay out two plots for each child, in order from number 1.",
    ),
    "edge-on": (
        "plots",
        "{sheets} {is} nur von der Seite zu sehen. Dreht die Linie quer zur Kamera.",
        "{sheets} {is} seen edge-on. Turn the building line to lie across the camera's view.",
    ),
    "cut at the side": (
        "framing",
        "{sheets} {is} seitlich abgeschnitten. Rückt die Blätter zur Mitte, oder stellt die Kamera höher.",
        "{sheets} {is} cut off at the side. Move the sheets towards the middle, or raise the camera.",
    ),
    "cut at the bottom": (
        "framing",
        "{sheets} {is} unten abgeschnitten. Schiebt die Blätter von der Kamera weg, oder neigt sie nach unten.",
        "{sheets} {is} cut off at the bottom. Move the sheets away from the camera, or tilt it down.",
    ),
    "cut at the top": (
        "framing",
        "{sheets} {is} oben abgeschnitten. Holt die Blätter näher zur Kamera, oder neigt sie nach oben.",
        "{sheets} {is} cut off at the top. Move the sheets towards the camera, or tilt it up.",
    ),
    "no room": (
        "framing",
        "{sheets} {is} zu nah am Rand: Ein hoher Bau passt nicht ins Bild. "
        "Rückt die Blätter zur Mitte, oder neigt die Kamera nach oben.",
        "{sheets} {is} too near the edge: a tall building would not fit in the picture. "
        "Move the sheets towards the middle, or tilt the camera up.",
    ),
    "too_steep": (
        "angle",
        "Die Kamera schaut zu steil von oben. Stellt sie tiefer und an die Tischseite, mit schrägem Blick.",
        "The camera looks down too steeply. Lower it and move it to the table's side, so that it looks at a slant.",
    ),
    "too_flat": (
        "angle",
        "Die Kamera schaut zu flach. Stellt sie höher, 60 bis 85 cm, und neigt sie nach unten.",
        "The camera's view is too flat. Raise it to between 60 and 85 cm, and tilt it down.",
    ),
    "crooked": (
        "angle",
        "Das Bild ist schief oder steht kopf. Dreht die Kamera, bis die nahe Tischkante unten im Bild liegt.",
        "The picture is crooked or upside down. Turn the camera until the table's near edge is at the bottom.",
    ),
    "small": (
        "size",
        "{sheets} {is} so weit weg, dass die Steine zu klein sind. Stellt die Kamera tiefer und näher.",
        "{sheets} {is} so far away that the stones are too small. Lower the camera and bring it nearer.",
    ),
    "dark": (
        "light",
        "Es ist zu dunkel. Macht mehr Licht, am besten von oben.",
        "It is too dark. Switch on more light, best from above.",
    ),
    "shade": (
        "light",
        "{sheets} {is} im Schatten. Macht dort mehr Licht.",
        "{sheets} {is} in deep shade. Put more light there.",
    ),
    "glare": (
        "glare",
        "{sheets} {is} überstrahlt. Rückt die Lampe zur Seite, haltet die Sonne ab und nehmt mattes Papier.",
        "{sheets} {is} washed out by glare. Move the lamp aside, keep the sun off, and use matt paper.",
    ),
    "blurred": (
        "focus",
        "Das Bild ist unscharf. Zieht die Schutzfolie ab, putzt die Linse und stellt von Hand scharf, wo das geht.",
        "The picture is out of focus. Peel off the lens's film, wipe the lens, and focus by hand if it allows that.",
    ),
}
_SHEET_WORDS = {
    "de": {MEADOW: "die Wiese", KOBOLD: "das Kobold-Blatt", "one": "Bauplatz", "many": "die Bauplätze", "and": "und"},
    "en": {MEADOW: "the meadow", KOBOLD: "the Kobold sheet", "one": "plot", "many": "plots", "and": "and"},
}
_TO_BE = {"de": ("ist", "sind"), "en": ("is", "are")}
_IN_VIEW = {"de": "{sheets} {is} zu sehen.", "en": "{sheets} {is} in view."}


@dataclass(frozen=True)
class Advice:
    """One line of advice, about the named `sheets`."""

    ok: bool
    topic: Topic
    de: str
    en: str
    sheets: tuple[str, ...] = ()

    def text(self, language: str) -> str:
        return self.de if language == "de" else self.en


def in_view(plots: tuple[str, ...]) -> Advice:
    de, en = (_worded(text, plots, language) for language, text in _IN_VIEW.items())
    return Advice(True, "plots", de, en, plots)


def by_topic(faults: Sequence[Advice], *topics: Topic) -> list[Advice]:
    """Returns each topic's faults, or one line that all is well."""
    return [line for topic in topics for line in [found for found in faults if found.topic == topic] or [well(topic)]]


def well(topic: Topic, *sheets: str) -> Advice:
    return Advice(True, topic, *_ALL_IS_WELL[topic], sheets)


def fault(name: str, sheets: Sequence[str] = ()) -> Advice:
    topic, de, en = _FAULTS[name]
    return Advice(False, topic, _worded(de, sheets, "de"), _worded(en, sheets, "en"), tuple(sheets))


def _worded(text: str, sheets: Sequence[str], language: str) -> str:
    words = _SHEET_WORDS[language]
    names, plots = [words[name] for name in sheets if not name.isdigit()], [name for name in sheets if name.isdigit()]
    if plots:
        names += [f"{words['many' if len(plots) > 1 else 'one']} {plots[0]}", *plots[1:]]
    listed = f"{', '.join(names[:-1])} {words['and']} {names[-1]}" if len(names) > 1 else "".join(names)
    sentence = text.format_map({"sheets": listed, "is": _TO_BE[language][len(sheets) > 1]})
    return sentence[0].upper() + sentence[1:]
