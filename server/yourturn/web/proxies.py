"""Requests that come through a proxy or a platform's edge: who sent them, and by which address."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from yourturn.platforms import Platform
from yourturn.share.tunnel import last_address
from yourturn.web.services import Services

# Where proxies name the visitor, who comes first if there are several entries.
VISITOR_HEADERS = (
    "x-forwarded-for",
    "x-real-ip",
    "cf-connecting-ip",
    "true-client-ip",
    "fly-client-ip",
)
PROXY_HEADERS = (*VISITOR_HEADERS, "forwarded", "via", "x-forwarded-host", "x-forwarded-proto")


class ForwardedHeaders:
    """Believes a trusted proxy about the visitor's address, scheme and host."""

    def __init__(self, app: ASGIApp, services: Services) -> None:
        trusted = [str(network) for network in services.settings.trusted_proxies]
        self._app: ASGIApp = ProxyHeadersMiddleware(app, trusted)  # type: ignore[arg-type, assignment]
        self._limits = services.limits

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "lifespan":
            scope = dict(scope)
            host = Headers(scope=scope).get("x-forwarded-host", "").partition(",")[0].strip()
            if host and self._came_through_proxy(scope):
                MutableHeaders(scope=scope)["host"] = host
        await self._app(scope, receive, send)

    def _came_through_proxy(self, scope: Scope) -> bool:
        host, port = scope.get("client") or ("", None)
        # Port 0 means that the ASGI server trusted the proxy, and put the visitor in its place.
        return port == 0 or self._limits.is_proxy(host)


class PlatformEdge:
    """Believes the one header that the platform writes. Every platform serves https."""

    def __init__(self, app: ASGIApp, platform: Platform) -> None:
        self._app = app
        self._header = platform.visitor_header

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "lifespan":
            scope = {**scope, "scheme": "https" if scope["type"] == "http" else "wss"}
            if visitor := last_address(Headers(scope=scope), self._header):
                scope["client"] = (visitor, 0)
        await self._app(scope, receive, send)
