"""What every request must pass: no open Wi-Fi, our host name, the page's origin, a paired phone, a size limit."""

import ipaddress
from urllib.parse import urlsplit

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from companion.app.addresses import own_names
from companion.app.application import Application
from companion.app.open_wifi import OpenWifi
from companion.app.refusals import Refusal
from companion.errors import UserError
from companion.storage import boxfile, updates
from companion.storage.pairing import Pairing
from companion.web.plain_page import plain_page
from companion.web.sign_in import SignIn

COOKIE = "zwergenstadt"
PROOF_HEADER = "x-zwergenstadt"
"""A browser lets no other site send a header of our own, since this server never grants that."""
BUILD_HEADER = b"x-zwergenstadt-build"
"""An open page loads itself anew when this changes."""
PHOTO_BYTES = 40_000_000
USUAL_BYTES = 20_000
_UPLOAD_BYTES = {
    "/api/box/file": boxfile.MAX_BYTES_WITH_PHOTOS,
    "/api/lessons/photo": PHOTO_BYTES,
    "/api/update": updates.LARGEST_BYTES,
}
_OPEN_TO_ALL = ("/api/hello", "/api/pair")
_POLICY = "default-src 'self'; media-src blob:; img-src 'self' blob:; base-uri 'none'; frame-ancestors 'none'"
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"referrer-policy", b"same-origin"),
    (b"x-content-type-options", b"nosniff"),
]


class Guard:
    """All that is private lies under /api/, and is closed unless named in _OPEN_TO_ALL."""

    def __init__(self, app: ASGIApp, device: Application) -> None:
        self._app, self._pairing, self._device = app, device.pairing, device
        self._names = own_names() | ({device.only_host.lower()} if device.only_host else set())
        self._open_wifi, self._sign_in = OpenWifi(), SignIn(device.network)
        self._headers = [*_HEADERS, (BUILD_HEADER, device.build.encode())]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        private = scope["path"].startswith("/api/")
        caching = b"no-store" if private else b"max-age=3600" if scope["path"].startswith("/figures/") else b"no-cache"

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                # Going back to an earlier version brings older files, which a browser must not judge by their date.
                undated = [header for header in message.get("headers", ()) if header[0] != b"last-modified"]
                message["headers"] = [*undated, *self._headers, (b"cache-control", caching)]
                if scope["method"] not in ("GET", "HEAD") and message["status"] < 400 and scope["path"] != "/api/hello":
                    self._device.changes.revise()
            await send(message)

        request = Request(scope, receive)
        own_host = self._is_ours(request.headers.get("host", ""))
        if early := await self._closed_here(request, private) or self._sign_in.answer(request, own_host):
            await early(scope, receive, send_guarded)
            return
        try:
            self._check(request, private)
            unread = [await _body(request, _UPLOAD_BYTES.get(scope["path"], USUAL_BYTES))]
        except (Refusal, UserError) as error:
            refusal = error if isinstance(error, Refusal) else Refusal("failed", problem=error.words)
            await refusal.response()(scope, receive, send_guarded)
            return
        except ClientDisconnect:
            return

        async def receive_again() -> Message:
            return {"type": "http.request", "body": unread.pop()} if unread else await receive()

        await self._app(scope, receive_again, send_guarded)

    async def _closed_here(self, request: Request, private: bool) -> Response | None:
        """The page is plain HTTP, so on an open Wi-Fi the picture and the cookie would be there for anyone."""
        address, refusal = request.scope["server"][0], Refusal("open_wifi")
        if (is_open := self._open_wifi.remembered(address)) is None:
            is_open = await run_in_threadpool(self._open_wifi.check, address)
        if not is_open:
            return None
        return refusal.response() if private else plain_page(request, refusal.words, status=refusal.status)

    def _check(self, request: Request, private: bool) -> None:
        host = request.headers.get("host", "")
        if not self._is_ours(host):
            raise Refusal("foreign_host")
        if request.method not in ("GET", "HEAD"):
            origin = request.headers.get("origin", f"http://{host}")
            if PROOF_HEADER not in request.headers or origin.partition("://")[2].lower() != host.lower():
                raise Refusal("cross_site")
        if private and request.scope["path"] not in _OPEN_TO_ALL and not is_paired(request, self._pairing):
            raise Refusal("unpaired")

    def _is_ours(self, host: str) -> bool:
        """Another site can point a name of its own at this device, but not a bare address."""
        try:
            name = (urlsplit(f"//{host}").hostname or "").removesuffix(".")
            return name in self._names or bool(ipaddress.ip_address(name))
        except ValueError:
            return False


def is_paired(request: Request, pairing: Pairing) -> bool:
    return pairing.phone_with(request.cookies.get(COOKIE, "")) is not None


async def _body(request: Request, limit: int) -> bytes:
    too_large = Refusal("too_large", limit=f"{limit // 10**6} MB" if limit >= 10**6 else f"{limit // 1000} kB")
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise too_large
    return bytes(body)
