"""What happens to every request on its way to a route, and to every answer on its way back."""

from starlette.datastructures import MutableHeaders
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from yourturn.limits import address_of
from yourturn.web.responses import accepts_gzip
from yourturn.web.services import Services

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "manifest-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
HEADERS = {
    b"x-content-type-options": b"nosniff",
    # Files keep their names from release to release, so a browser must ask before reusing one.
    b"cache-control": b"no-cache",
}
# These mean nothing on a script or a style, and would be most of its headers.
DOCUMENT_HEADERS = {b"content-security-policy": POLICY.encode(), b"referrer-policy": b"no-referrer"}
DOCUMENTS = (b"text/html", b"image/svg+xml")


class Paced:
    """Has each request and handshake wait its turn."""

    def __init__(self, app: ASGIApp, services: Services) -> None:
        self._app = app
        self._pacer = services.pacer

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "lifespan":
            await self._pacer.wait(address_of(HTTPConnection(scope)))
        await self._app(scope, receive, send)


class SiteMiddleware:
    """Serves under a sub-path, answers HEAD like GET, compresses, and adds the shared headers."""

    def __init__(self, app: ASGIApp, prefix: str) -> None:
        self._app = app
        self._compressing = GZipMiddleware(app, minimum_size=300, compresslevel=6)
        self._prefix = prefix

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "lifespan":
            scope = self._under_prefix(scope)
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        headers_only = scope["method"] == "HEAD"
        if headers_only:
            scope["method"] = "GET"
        # Starlette would take any mention of gzip for a yes, even "gzip;q=0".
        asked = MutableHeaders(scope=scope)
        asked["accept-encoding"] = "gzip" if accepts_gzip(asked) else "identity"

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                given = dict(message["headers"])
                is_document = given.get(b"content-type", b"").startswith(DOCUMENTS)
                wanted = HEADERS | DOCUMENT_HEADERS if is_document else HEADERS
                extra = [header for header in wanted.items() if header[0] not in given]
                message["headers"] = [*message["headers"], *extra]
            elif headers_only:
                message["body"] = b""
            await send(message)

        await self._compressing(scope, receive, send_with_headers)

    def _under_prefix(self, scope: Scope) -> Scope:
        """A proxy may or may not strip the prefix. A mounted app already has its root."""
        scope = dict(scope)
        if self._prefix and not scope.get("root_path"):
            if not f"{scope['path']}/".startswith(f"{self._prefix}/"):
                scope["path"] = self._prefix + scope["path"]
            scope["root_path"] = self._prefix
        return scope
