"""What the server knows of its tunnel: the address, and who is asking through it."""

import secrets
import time
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers

from yourturn_engine.replies import TunnelState
from yourturn_engine.rooms.lobby import Site

PROBE_HEADER = "x-yourturn-probe"
# Whom the limits count when the service does not say. The host's own browser is counted apart.
UNNAMED_VISITOR = "tunnel"


class Tunnel:
    def __init__(self) -> None:
        # A listener that only the tunnel uses. Its requests come from loopback like the host's own.
        self.listener: tuple[str, int] | None = None
        self.url: str | None = None  # while it answers
        self.lifetime: TunnelState = "temporary"
        self.visitor_header: str | None = None
        self.probe_secret = secrets.token_hex(16)
        self.probe_as_received: Headers | None = None
        self._last_visit = ("", 0.0)

    def site_for(self, local: Site) -> Site:
        """What invitations say. `local` is what they would say without a tunnel."""
        if self.url is None:
            return local._replace(tunnel="opening")
        return Site(self.url, "internet", self.lifetime)

    def take_probe(self, headers: Headers) -> bool:
        """Whether this request is our own, come back round."""
        given = headers.get(PROBE_HEADER, "")
        if not secrets.compare_digest(given.encode(), self.probe_secret.encode()):
            return False
        self.probe_as_received = headers
        return True

    def note_visit(self, headers: Headers) -> None:
        self._last_visit = headers.get("host", ""), time.monotonic()

    def visited_since(self, url: str, moment: float) -> bool:
        host, at = self._last_visit
        return host == urlsplit(url).netloc and at >= moment

    def visitor(self, headers: Headers) -> str:
        named = last_address(headers, self.visitor_header) if self.visitor_header else None
        return named or UNNAMED_VISITOR


def last_address(headers: Headers, name: str) -> str | None:
    """A proxy adds its word after whatever the visitor sent, so only the last one counts."""
    last = ",".join(headers.getlist(name)).rpartition(",")[2].strip()
    try:
        return str(ip_address(last))
    except ValueError:
        return None
