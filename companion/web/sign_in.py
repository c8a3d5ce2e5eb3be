"""Leads a phone that joins the hotspot out of its sign-in window, and on to its real browser.

That window forgets cookies and cannot choose files, and a phone stays in it until its probe for the internet succeeds.
"""

import time

from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response

from companion.app.addresses import url
from companion.app.network import PROBE_ADDRESS, Network
from companion.web.plain_page import plain_page
from companion.words import Message

LANDING, LEAVING = "/welcome", "/welcome/done"
SIGNED_IN_S = 12 * 3600
"""On another day the window opens again, as a parent will not remember the address."""
_APPLE = "<HTML><HEAD><TITLE>Success</TITLE></HEAD><BODY>Success</BODY></HTML>"
_FIREFOX = '<meta http-equiv="refresh" content="0;url=https://support.mozilla.org/kb/captive-portal"/>'
_TEXTS = {"/connecttest.txt": "Microsoft Connect Test", "/ncsi.txt": "Microsoft NCSI", "/success.txt": "success\n"}


class SignIn:
    """Being signed in opens nothing: it only changes what a phone's probes are told."""

    def __init__(self, network: Network) -> None:
        self._network = network
        self._until: dict[str, float] = {}

    def answer(self, request: Request, own_host: bool) -> Response | None:
        """None for a request that is for the page itself, or that did not come through the hotspot."""
        hotspot, (address, port), path = self._network.hotspot, request.scope["server"], request.scope["path"]
        if hotspot is None or address not in (hotspot.address, PROBE_ADDRESS):
            return None
        client, page = request.client.host if request.client else "", url(hotspot.address, port)
        if not own_host:
            if path.startswith("/api/"):
                return None
            if time.monotonic() < self._until.get(client, 0):
                return _success(request) or RedirectResponse(page, 302)
            return RedirectResponse(page + LANDING[1:], 302)
        if path == LEAVING or path.startswith("/api/"):  # Whoever uses the page has found a browser.
            self._until[client] = time.monotonic() + SIGNED_IN_S
        steps = Message("portal-browser", address=page), Message("portal-stay")
        if path == LANDING:  # Android may close the window at the first success, so all is said before it.
            return plain_page(request, Message("portal-welcome"), *steps, link=(Message("portal-next"), LEAVING))
        if path == LEAVING:
            # An iPhone now opens a link in Safari. Android's window, a WebView, would open it in itself.
            if "; wv)" in request.headers.get("user-agent", ""):
                return plain_page(request, Message("portal-leave-android"), *steps)
            return plain_page(request, Message("portal-leave"), *steps, link=(Message("portal-open"), page))
        return None


def _success(request: Request) -> Response | None:
    """What the probe's maker would answer. None if the request is no probe."""
    path, agent = request.scope["path"], request.headers.get("user-agent", "")
    if path in ("/generate_204", "/gen_204", "/generate204") or path.startswith("/generate_204_"):
        return Response(status_code=204)
    if path in ("/hotspot-detect.html", "/library/test/success.html") or agent.startswith("CaptiveNetworkSupport"):
        return HTMLResponse(_APPLE)
    if path == "/canonical.html":
        return HTMLResponse(_FIREFOX)
    return PlainTextResponse(_TEXTS[path]) if path in _TEXTS else None
