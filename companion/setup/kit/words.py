"""Every printed word, in both languages."""

from typing import Literal

Language = Literal["de", "en"]

_WORDS = {
    "meadow": ("Wiese", "Meadow"),
    "kobold": ("Kobold", "Kobold"),
    "tower": ("Turm", "Tower"),
    "camera": ("Kamera", "Camera"),
    "hedgehog": ("Igel", "Hedgehog"),
    "rabbit": ("Hase", "Rabbit"),
    "fox": ("Fuchs", "Fox"),
    "owl": ("Eule", "Owl"),
    "mouse": ("Maus", "Mouse"),
    "bear": ("Bär", "Bear"),
    "cat": ("Katze", "Cat"),
    "frog": ("Frosch", "Frog"),
    "duck": ("Ente", "Duck"),
    "pig": ("Schwein", "Pig"),
    "snail": ("Schnecke", "Snail"),
    "fish": ("Fisch", "Fish"),
    "again": ("Sag es noch mal", "Say it again"),
    "help": ("Hilf mir", "Help me"),
    "undo": ("Das stimmte nicht", "That was wrong"),
    "pause": ("Pause", "Pause"),
    "yes": ("Ja", "Yes"),
    "no": ("Nein", "No"),
    "new_game": ("Neues Spiel", "New game"),
    "game_1": ("Spiel 1: alle zusammen", "Game 1: all together"),
    "game_2": ("Spiel 2: einer gegen alle", "Game 2: one against all"),
    "exact": ("Nach der Karte bauen", "Build by the card"),
    "free": ("Frei bauen", "Build freely"),
    **{f"children_{count}": (f"{count} Kinder", f"{count} children") for count in range(2, 7)},
    "subtitle": (
        "Zum Spielen genügt die Schachtel. Druckt nur, was ihr braucht.",
        "The box is all that a game needs. Print only what you need.",
    ),
    "if": ("Wenn", "If"),
    "pages": ("Seiten", "Pages"),
    "no_pages": ("keine", "none"),
    "need_nothing": ("das Gerät eurem Spiel folgt", "the device follows your game"),
    "need_sheets": (
        "es Häuser oder den Turm immer wieder verwechselt: Wiese, Kobold-Blatt und Bauplätze",
        "it keeps mixing up houses or the tower: the meadow, the Kobold sheet and the plots",
    ),
    "need_cards": ("eure Karten verloren sind: Hauskarten", "your cards are lost: house cards"),
    "need_signs": (
        "die Kinder ohne Telefon Pause machen oder zurücknehmen sollen: Bildkarten, zusätzlich zu den Blättern",
        "the children are to pause or undo with no phone: picture cards, as well as the sheets",
    ),
    "with_sheets": ("So geht es mit den Blättern", "Playing on the sheets"),
    "steps": (
        "Einseitig auf mattes weißes Papier drucken, A4 oder Letter. Schwarz-Weiß genügt. Alle Seiten mit derselben "
        "Einstellung drucken. Nicht glänzend laminieren: Das spiegelt.\n"
        "An den gestrichelten Linien schneiden. Der weiße Rand um die schwarzen Quadrate muss bleiben.\n"
        "Die Wiese in die Mitte legen. Auf ihr wird gewürfelt. Karten und blaue Steine zeigt man dort der Kamera.\n"
        "Das Kobold-Blatt daneben legen. Darauf wächst der blaue Turm.\n"
        "Jedes Kind bekommt zwei Tier-Bauplätze, der Reihe nach ab Nummer 1. Gebaut wird auf der Linie. Die Linie "
        "liegt quer zur Kamera; das Tier darf zu ihr hin oder von ihr weg zeigen.\n"
        "Die Kamera steht an einer Tischseite, 60 bis 85 cm hoch, und schaut schräg nach unten.\n"
        "Die Bildkarten (Ja, Nein, Pause ...) legt man auf die Wiese, um der Stimme etwas zu sagen.",
        "Print on one side of matt white paper, A4 or Letter. Black and white is enough. Print all pages with the "
        "same setting. Do not use a glossy laminate: it glares.\n"
        "Cut along the dashed lines. The white border around the black squares must stay.\n"
        "Lay the meadow in the middle. Dice are rolled on it. Cards and blue stones are shown to the camera there.\n"
        "Lay the Kobold sheet beside it. The blue tower grows there.\n"
        "Each child gets two animal plots, in order from number 1. Houses are built on the line. The line lies "
        "across the camera's view; the animal may be on the near or the far side.\n"
        "The camera stands at one side of the table, 60 to 85 cm high, and looks down at a slant.\n"
        "Lay a picture card (yes, no, pause ...) on the meadow to tell the voice something.",
    ),
    "default_deck": (
        "Die Hauskarten sind unser eigener Entwurf und passen vielleicht nicht zu den Steinen einer echten Schachtel. "
        "Dann frei bauen oder dem Gerät die eigene Schachtel zeigen (zwergenstadt teach).",
        "The house cards are our own design, and may not fit the stones of a real box. "
        "If so, build freely, or teach the device your own box (zwergenstadt teach).",
    ),
    "own_deck": ("Die Hauskarten stammen aus eurer Schachtel-Datei.", "The house cards come from your box file."),
    "no_deck": (
        "Eure Schachtel-Datei hat keine Hauskarten. Zum freien Bauen braucht man keine.",
        "Your box file has no house cards. Building freely needs none.",
    ),
}


def word(key: str, language: Language) -> str:
    german, english = _WORDS[key]
    return german if language == "de" else english
