"""Requests that come through the `--share` tunnel: who sent them."""

from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from yourturn.share.tunnel import Tunnel

THROUGH_TUNNEL = "yourturn.through_tunnel"


class ThroughTunnel:
    """Puts the visitor in the tunnel's place, and drops all that they could have forged."""

    def __init__(self, app: ASGIApp, tunnel: Tunnel) -> None:
        self._app = app
        self._tunnel = tunnel

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if tuple(scope.get("server") or ()) != self._tunnel.listener:
            await self._app(scope, receive, send)
            return
        headers = Headers(scope=scope)
        if scope["type"] == "http" and self._tunnel.take_probe(headers):
            await Response(status_code=204)(scope, receive, send)
            return
        self._tunnel.note_visit(headers)
        visit = {
            THROUGH_TUNNEL: True,
            "client": (self._tunnel.visitor(headers), 0),
            "headers": [one for one in headers.raw if not one[0].startswith(b"x-forwarded-")],
        }
        await self._app({**scope, **visit}, receive, send)
