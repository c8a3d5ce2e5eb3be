"""Reports of faults, deleting everything, and shutting down."""

import threading
from pathlib import Path

from fastapi import APIRouter, BackgroundTasks, Response
from fastapi.responses import FileResponse

from companion.app.application import Application
from companion.app.controller import GameController
from companion.app.last_minute import LastMinute, next_minute_path, saved_minutes
from companion.app.refusals import Refusal
from companion.storage.evidence import SUFFIX as EVIDENCE_SUFFIX
from companion.web.views import Json


def router(device: Application) -> APIRouter:
    routes, user_data, writing = APIRouter(prefix="/api"), device.user_data, threading.Lock()
    unsaved: list[LastMinute] = []  # A minute that did not fit on the disk. The next tap saves that one.

    def saved(number: int) -> Path:
        if (path := saved_minutes(user_data.recordings).get(number)) is None:
            raise Refusal("gone")
        return path

    @routes.post("/recordings")
    def save_last_minute() -> None:
        with writing:
            path = next_minute_path(user_data.recordings)
            if not unsaved:
                unsaved.append(device.call(GameController.hand_over_minute))
            try:
                unsaved[0].save(path)
            except Refusal:
                unsaved.clear()  # It holds no picture.
                raise
            unsaved.clear()

    @routes.get("/recordings")
    def recordings() -> list[Json]:
        found = saved_minutes(user_data.recordings)
        return [{"number": number, "bytes": path.stat().st_size} for number, path in found.items()]

    @routes.get("/recordings/{number}")
    def recording(number: int) -> FileResponse:
        path = saved(number)
        return FileResponse(path, media_type="application/octet-stream", filename=path.name)

    @routes.delete("/recordings/{number}")
    def delete_recording(number: int) -> None:
        saved(number).unlink(missing_ok=True)

    @routes.get("/evidence")
    def evidence() -> Response:
        headers = {"Content-Disposition": f'attachment; filename="game{EVIDENCE_SUFFIX}"'}
        return Response(device.call(GameController.evidence), media_type="application/octet-stream", headers=headers)

    @routes.post("/erase")
    def erase(afterwards: BackgroundTasks) -> None:
        with writing:
            unsaved.clear()
            device.erase()
        if device.restart and not user_data.demo:
            afterwards.add_task(device.restart)

    @routes.post("/shut-down")
    def shut_down() -> None:
        if device.power_off is None:
            raise Refusal("no_service")
        device.power_off()

    return routes
