"""Saved recordings, deleting everything, and shutting down."""

import threading
from pathlib import Path

from fastapi import APIRouter
from fastapi.responses import FileResponse

from companion.web.device import Device
from companion.web.last_minute import next_minute_path, saved_minutes
from companion.web.playroom import Playroom
from companion.web.refusals import Refusal
from companion.web.views import Json


def router(device: Device) -> APIRouter:
    routes, household, writing = APIRouter(prefix="/api"), device.household, threading.Lock()

    def saved(number: int) -> Path:
        if (path := saved_minutes(household.recordings).get(number)) is None:
            raise Refusal("gone")
        return path

    @routes.post("/recordings")
    def save_last_minute() -> None:
        with writing:
            path = next_minute_path(household.recordings)
            device.call(Playroom.hand_over_minute).save(path)

    @routes.get("/recordings")
    def recordings() -> list[Json]:
        found = saved_minutes(household.recordings)
        return [{"number": number, "bytes": path.stat().st_size} for number, path in found.items()]

    @routes.get("/recordings/{number}")
    def recording(number: int) -> FileResponse:
        path = saved(number)
        return FileResponse(path, media_type="application/octet-stream", filename=path.name)

    @routes.delete("/recordings/{number}")
    def delete_recording(number: int) -> None:
        saved(number).unlink(missing_ok=True)

    @routes.post("/erase")
    def erase() -> None:
        def everything(room: Playroom) -> None:
            room.forget()
            device.classroom.forget()
            household.erase()
            room.speaker.configure(household.settings)
            room.allow_sign_cards(household.settings.sign_cards)
            if not household.demo:
                device.pairing.remove(None)

        with writing:
            device.call(everything)
        device.changes.announce()

    @routes.post("/shut-down")
    def shut_down() -> None:
        if device.power_off is None:
            raise Refusal("no_service")
        device.power_off()

    return routes
