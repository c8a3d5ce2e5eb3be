"""The home Wi-Fi, and updates from a file."""

import importlib.metadata
from collections.abc import Callable
from dataclasses import asdict

from babel import Locale
from fastapi import APIRouter, BackgroundTasks, Request
from pydantic import Field
from starlette.concurrency import run_in_threadpool

from companion.app.addresses import short_name, url
from companion.app.application import Application
from companion.app.refusals import Refusal
from companion.web.routes.common import Form, KnownLanguage
from companion.web.views import Json
from companion.words import DEFAULT_LANGUAGE

_NO_COUNTRIES = {"EU", "EZ", "QO", "UN", "XA", "XB", "ZZ"}


class Wifi(Form):
    name: str = Field(max_length=100)
    password: str = Field(max_length=100)
    country: str = Field(pattern="^[A-Z]{2}$")


def router(device: Application) -> APIRouter:
    routes = APIRouter(prefix="/api")
    version = importlib.metadata.version("zwergenstadt")

    def update(change: Callable[[], None], afterwards: BackgroundTasks) -> None:
        if device.restart is None:
            raise Refusal("no_updates")
        with device.changing_program():
            change()
        afterwards.add_task(device.restart)

    @routes.get("/network")
    def network(language: KnownLanguage = DEFAULT_LANGUAGE) -> Json | None:
        if (status := device.network.status) is None:
            return None
        names = {str(code): name for code, name in Locale(language).territories.items()}
        return {
            "hotspot": {"name": status.name, "password": status.password, "open": status.hotspot_open},
            "joined": status.joined,
            "joining": status.joining,
            "refused": status.refused,
            "saved": [asdict(wifi) for wifi in status.saved],
            "country": status.country,
            "countries": {code: names[code] for code in names if code.isalpha() and code not in _NO_COUNTRIES},
            "address": url(f"{short_name()}.local", device.port),
        }

    @routes.put("/network")
    def join(form: Wifi) -> None:
        device.network.join(form.name, form.password, form.country)

    @routes.delete("/network/{wifi_id}")
    def forget(wifi_id: str) -> None:
        device.network.forget(wifi_id)

    @routes.get("/update")
    def installed() -> Json:
        now = device.updates.installed
        return {
            "version": version,
            "possible": device.restart is not None,
            "can_roll_back": now.current is not None,
            "taken_back": now.taken_back,
        }

    @routes.put("/update")
    async def install(request: Request, afterwards: BackgroundTasks) -> None:
        wheel = await request.body()
        await run_in_threadpool(update, lambda: device.updates.install(wheel), afterwards)

    @routes.delete("/update")
    def roll_back(afterwards: BackgroundTasks) -> None:
        if device.updates.installed.current is None:
            raise Refusal("gone")
        update(device.updates.roll_back, afterwards)

    return routes
