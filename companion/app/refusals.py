"""Why a request is turned down, and what to do about it, in both languages."""

from starlette.responses import JSONResponse

_REASONS = {
    "foreign_host": (
        421,
        "Unter diesem Namen antwortet die Seite nicht. Bitte die IP-Adresse oder den .local-Namen verwenden.",
        "The page does not answer under this name. Use the device's IP address or its .local name.",
    ),
    "cross_site": (
        403,
        "Diese Anfrage kam nicht von der Zwergenstadt-Seite. Bitte die Seite direkt öffnen.",
        "This request did not come from the Zwergenstadt page. Open the page itself.",
    ),
    "unpaired": (
        401,
        "Dieses Telefon ist nicht gekoppelt. Bitte den Code eingeben.",
        "This phone is not paired. Enter the pairing code.",
    ),
    "wrong_code": (
        403,
        "Der Code stimmt nicht. Bitte die sechs Ziffern prüfen.",
        "That is not the code. Check its six digits.",
    ),
    "too_many_guesses": (
        429,
        "Zu viele Versuche. Bitte in {minutes} Min. noch einmal.",
        "Too many tries. Try again in {minutes} min.",
    ),
    "too_large": (
        413,
        "Das ist größer als {limit}. Bitte etwas Kleineres wählen.",
        "That is larger than {limit}. Choose something smaller.",
    ),
    "malformed": (
        422,
        "Die Anfrage ist fehlerhaft ({detail}). Bitte die Seite neu laden.",
        "The request is malformed ({detail}). Reload the page.",
    ),
    "gone": (404, "Das gibt es nicht mehr. Bitte die Seite neu laden.", "That is not there any more. Reload the page."),
    "busy": (
        503,
        "Das Gerät ist gerade beschäftigt. Bitte gleich noch einmal.",
        "The device is busy just now. Try again in a moment.",
    ),
    "no_game": (409, "Es läuft kein Spiel. Bitte eines beginnen.", "No game is running. Start one."),
    "no_picture": (
        409,
        "Die Kamera liefert kein Bild. Bitte ihr Kabel prüfen.",
        "The camera gives no picture. Check its cable.",
    ),
    "outdated": (
        409,
        "Inzwischen wurde neu gewürfelt. Bitte die Würfel noch einmal ansehen.",
        "There has been a new roll meanwhile. Look at the dice again.",
    ),
    "no_effect": (
        409,
        "Das ändert nichts oder passt gerade nicht ins Spiel. Bitte den Spielstand ansehen.",
        "That changes nothing, or does not fit the game just now. Check how the game stands.",
    ),
    "no_output": (
        400,
        "Diesen Tonausgang gibt es nicht. Bitte den Lautsprecher anstecken und die Seite neu laden.",
        "There is no such sound output. Plug the speaker in, and reload the page.",
    ),
    "shelf_full": (
        409,
        "Es sind schon {count} Aufnahmen gespeichert. Bitte unter „Mehr“ eine löschen.",
        "There are {count} saved recordings already. Delete one under “More”.",
    ),
    "no_service": (
        409,
        "Ausschalten geht nur, wenn Zwergenstadt als Dienst läuft. Bitte das Programm mit Strg+C beenden.",
        "Only the installed service can shut the computer down. End the program with Ctrl+C.",
    ),
    "box_changed": (
        409,
        "Die Schachtel wurde inzwischen geändert. Bitte diesen Schritt wiederholen.",
        "The box was changed in the meantime. Repeat this step.",
    ),
    "no_house": (
        400,
        "So steht kein Haus. Die Steine dürfen sich nicht überdecken, und mindestens einer muss da sein.",
        "That makes no house. Stones must not overlap, and there must be at least one.",
    ),
    "no_deck": (
        409,
        "Aus diesen Steinen entsteht keine Karte. Bitte zuerst alle Steine zeigen.",
        "No card can be made from these stones. Show all your stones first.",
    ),
    "lesson": (400, "{de}", "{en}"),
    "failed": (400, "Das ging nicht. Die Meldung dazu: {detail}", "{detail}"),
}


class Refusal(Exception):
    def __init__(self, reason: str, **details: object) -> None:
        self.reason = reason
        self.status, *wordings = _REASONS[reason]
        self.german, self.english = (wording.format(**details) for wording in wordings)
        super().__init__(self.english)

    def response(self) -> JSONResponse:
        english = self.english[:1].upper() + self.english[1:]
        return JSONResponse({"reason": self.reason, "de": self.german, "en": english}, self.status)
