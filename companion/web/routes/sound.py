"""Where the sound goes, which voice speaks, and the other settings."""

from typing import Literal

from fastapi import APIRouter, Response
from pydantic import Field

from companion.app.application import Application
from companion.app.controller import GameController
from companion.app.refusals import Refusal
from companion.audio import voices
from companion.audio.engines import ESPEAK, pico_engine, piper_is_installed
from companion.audio.player import sound_outputs
from companion.audio.ports import text_of
from companion.audio.speech import engines_for
from companion.audio.speech_settings import speech_settings
from companion.errors import UserError
from companion.narration.phrasebook import Cue, Phrasebook
from companion.storage.party import LONGEST_NAME
from companion.storage.settings import PHONE
from companion.web.routes.common import Form, KnownLanguage
from companion.web.views import Json
from companion.words import ENGLISH, LANGUAGES, Language


class SettingsChange(Form):
    """What is left out stays as it is."""

    output: str | None = None
    volume: float = Field(1.0, ge=0, le=1)
    mains_hz: Literal[50, 60] = 50
    sign_cards: bool = True
    guidance: Literal["lesson", "normal", "quiet"] = "lesson"
    language: KnownLanguage | None = None


class Trial(Form):
    """With a `player`, that child is called as in a game."""

    language: KnownLanguage
    player: int | None = Field(None, ge=1, le=6)
    name: str = Field("", max_length=LONGEST_NAME)


class VoiceName(Form):
    """`language` is that of the note on its licence. Unless it is to `wait`, the state tells how a download goes."""

    name: str = Field(max_length=80)
    language: KnownLanguage = ENGLISH
    wait: bool = True


class VoiceChoice(Form):
    """`name` is an installed voice, "espeak", or None for the best built-in voice."""

    language: KnownLanguage
    name: str | None


def router(device: Application) -> APIRouter:
    routes, user_data = APIRouter(prefix="/api"), device.user_data

    @routes.patch("/settings")
    def change_settings(form: SettingsChange) -> None:
        if form.output not in (None, PHONE) and form.output not in dict(sound_outputs()):
            raise Refusal("no_output")

        def change(controller: GameController) -> None:
            before = user_data.settings
            user_data.change_settings(**form.model_dump(exclude_unset=True, exclude={"language"}))
            controller.speaker.configure(user_data.settings)
            controller.set_guidance(user_data.settings.guidance)
            if user_data.settings.sign_cards != before.sign_cards:
                controller.allow_sign_cards(user_data.settings.sign_cards)
            if user_data.settings.mains_hz != before.mains_hz:
                controller.feed.set_mains(user_data.settings.mains_hz)

        device.call(change)
        if form.language:
            device.set_language(form.language)
        if user_data.settings_unsaved:
            raise Refusal("unsaved", problem=user_data.problems.get("settings", ""))

    @routes.delete("/heard")
    def teach_again() -> None:
        device.call(GameController.forget_heard_rules)

    @routes.get("/sound")
    def sound() -> Json:
        return {
            "outputs": [{"id": name, "name": words} for name, words in sound_outputs()],
            "piper": piper_is_installed(),
            "voices": {language: _voices_view(language) for language in LANGUAGES},
        }

    @routes.post("/sound/trial")
    def trial(form: Trial) -> None:
        sentence = voices.greeting(form.language)
        if form.player:
            book = Phrasebook(form.language, [form.name.strip()] * form.player)
            sentence = text_of(book.say(Cue("roll", form.player)))
        device.call(lambda controller: controller.tell(form.language, sentence))
        device.changes.announce()

    @routes.get("/sound/clips/{clip_id}")
    async def clip(clip_id: str) -> Response:
        """A prompt that is over is out of date, and is no error."""
        playing = device.speaker.phone.clip
        if playing is None or playing.id != clip_id:
            return Response(status_code=204)
        return Response(playing.wav, media_type="audio/wav")

    @routes.post("/voices/licence")
    def licence(form: VoiceName) -> Json:
        return {"licence": voices.licence_of(form.name.strip(), language=form.language)}

    @routes.post("/voices")
    def fetch(form: VoiceName) -> None:
        download = device.voice_download.start(form.name.strip())
        if form.wait:
            download.join()
            if (progress := device.voice_download.progress) and progress.problem:
                raise UserError(progress.problem)

    @routes.put("/voices/chosen")
    def choose(form: VoiceChoice) -> None:
        model = next((model for model in voices.installed_voices() if model.stem == form.name), None)
        if form.name == ESPEAK:
            voices.choose_espeak(form.language)
        elif form.name is None or (model and voices.language_of(model) == form.language):
            voices.choose_voice(form.language, model)
        else:
            raise Refusal("gone")
        device.call(lambda controller: controller.speaker.change_voice())

    return routes


def _voices_view(language: Language) -> Json:
    installed = {}
    for model in voices.installed_voices():
        try:
            if voices.language_of(model) == language:
                card = model.with_suffix(".MODEL_CARD")
                installed[model.stem] = card.read_text("utf-8", "replace") if card.exists() else ""
        except (UserError, OSError):
            continue  # A voice that has lost its settings cannot speak.
    chosen = voices.chosen_voice(language)
    suggested = speech_settings(language).piper
    offers = [suggested] if suggested and suggested.voice not in installed else []
    return {
        "speaking": engines_for(language)[0].name,
        "pico": pico_engine(language) is not None,
        "chosen": chosen.stem if chosen else None,
        "installed": [{"name": name, "licence": licence} for name, licence in installed.items()],
        "suggested": [
            {
                "name": offer.voice,
                "language": language,
                "megabytes": offer.megabytes,
                "licence_note": voices.licence_note(offer.voice).text(language),
            }
            for offer in offers
        ],
    }
