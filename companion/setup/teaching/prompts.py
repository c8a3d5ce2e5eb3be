"""What the parent is asked to lay out for each lesson."""

from companion.rules.box import DIE_COLOURS
from companion.setup.teaching.proposal import Text
from companion.setup.teaching.words import top_text

UNDERSIDES = ("symbol", "plain")
FACES = ("kobold", "0", "1", "2", "3", "4", "5", "6", *DIE_COLOURS, *UNDERSIDES)

_PROMPTS = {
    "stones": Text(
        "Stelle alle Steine neben die Wiese, auch die blauen: mit der breiten Seite zur Kamera, "
        "und zwei Finger breit auseinander.",
        "Stand all stones beside the meadow, the blue ones too: broad side to the camera, two fingers apart.",
    ),
    "dice": Text(
        "Lege alle Farbwürfel auf die Wiese, mit einer bunten Seite nach oben. Der Koboldwürfel bleibt weg.",
        "Lay all colour dice on the meadow, a coloured side up. Leave the Kobold die away.",
    ),
    "symbol": Text(
        "Lege nur einen blauen Stein auf die Wiese, mit dem Symbol nach oben.",
        "Lay just one blue stone on the meadow, with the symbol up.",
    ),
    "plain": Text(
        "Lege nur einen blauen Stein ohne Symbol auf die Wiese.",
        "Lay just one blue stone with no symbol on the meadow.",
    ),
    "cards": Text(
        "Lege alle Karten aus, mit der genauen Seite nach oben und einem Finger Abstand. "
        "Liegt die gedruckte Wiese im Bild, lege je eine oder zwei darauf.",
        "Spread out all cards, exact side up and a finger apart. "
        "If the printed meadow is in view, lay one or two at a time on it.",
    ),
    "house": Text(
        "Lege nur diese Karte hin, und baue ihr Haus gleich daneben, mit der Vorderseite zur Kamera. "
        "Mit gedruckten Blättern: die Karte auf die Wiese, das Haus auf einen Bauplatz.",
        "Lay down just this card, and build its house right beside it, facing the camera. "
        "With printed sheets: the card on the meadow, the house on a plot.",
    ),
}


def prompt_for(step: str) -> Text:
    """`step` is "stones", "dice", "cards", "house" or one of FACES."""
    if step in _PROMPTS:
        return _PROMPTS[step]
    die, top = Text("einen Farbwürfel", "one colour die"), top_text(step)
    if step not in DIE_COLOURS:
        die = Text("den Koboldwürfel", "the Kobold die")
    return Text(
        f"Lege nur {die.de} auf die Wiese. Diese Seite nach oben: {top.de}.",
        f"Lay just {die.en} on the meadow. This side up: {top.en}.",
    )
