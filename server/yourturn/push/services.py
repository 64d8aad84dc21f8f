"""The push services that may be sent to. An endpoint is a URL that any visitor can choose."""

import re
from collections.abc import Sequence

# Chrome and its relatives, Firefox, Safari and Edge.
BROWSERS_SERVICES = (
    "https://fcm.googleapis.com",
    "https://jmt17.google.com",
    "https://updates.push.services.mozilla.com",
    "https://web.push.apple.com",
    "https://*.push.apple.com",
    "https://*.notify.windows.com",
)
# So plain that no URL parser could find another host in it.
ENDPOINT = re.compile(r"(?P<origin>https?://[a-z0-9.-]+(:\d{1,5})?)/[!-\[\]-~]*", re.ASCII)
SUBDOMAINS = r"[a-z0-9-]{1,63}(\.[a-z0-9-]{1,63})*"


def origin_of(endpoint: str) -> str | None:
    match = ENDPOINT.fullmatch(endpoint)
    return match["origin"] if match else None


def service_of(endpoint: str, allowed: Sequence[str]) -> str | None:
    """The entry of `allowed` that the endpoint belongs to. In an entry, * stands for subdomains."""
    origin = origin_of(endpoint) or ""
    for service in allowed:
        if re.fullmatch(re.escape(service).replace(r"\*", SUBDOMAINS), origin):
            return service
    return None
