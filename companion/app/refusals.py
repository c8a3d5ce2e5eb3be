"""Why a request is turned down. The words are in refusal.ftl."""

from starlette.responses import JSONResponse

from companion.words import Message, in_all_languages

STATUS = {
    "foreign_host": 421,
    "cross_site": 403,
    "unpaired": 401,
    "wrong_code": 403,
    "too_many_guesses": 429,
    "too_large": 413,
    "malformed": 422,
    "gone": 404,
    "busy": 503,
    "no_game": 409,
    "no_picture": 409,
    "outdated": 409,
    "no_effect": 409,
    "no_output": 400,
    "shelf_full": 409,
    "no_service": 409,
    "box_changed": 409,
    "no_house": 400,
    "no_deck": 409,
    "moved_on": 409,
    "same_name": 400,
    "floating": 400,
    "no_blue": 400,
    "no_stones": 400,
    "no_keeper": 409,
    "wifi_name": 400,
    "wifi_password": 400,
    "wifi_no_password": 400,
    "open_wifi": 403,
    "no_updates": 409,
    "unsaved": 507,
    "lesson": 400,
    "failed": 400,
}


class Refusal(Exception):
    def __init__(self, reason: str, **details: object) -> None:
        self.reason, self.status = reason, STATUS[reason]
        self.words = Message(f"refusal-{reason}", **details)
        super().__init__(self.words)

    def response(self) -> JSONResponse:
        # A file's name or a request may hold what UTF-8 cannot encode.
        texts = {
            language: text.encode(errors="replace").decode() for language, text in in_all_languages(self.words).items()
        }
        return JSONResponse({"reason": self.reason, **texts}, self.status)
