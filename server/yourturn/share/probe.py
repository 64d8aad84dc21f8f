"""Asks whether a public address leads to this very process, by sending a request round."""

import asyncio

import httpx
from starlette.datastructures import Headers

from yourturn.share.providers import Provider
from yourturn.share.tunnel import PROBE_HEADER, Tunnel, last_address

PROBE_SECONDS = 10
# Reserved for documentation, so it is nobody's real address.
FORGED_ADDRESS = "192.0.2.1"
# The last three come from proxy and certificate settings in the environment.
REQUEST_ERRORS = (httpx.HTTPError, httpx.InvalidURL, ImportError, OSError, ValueError)


class NoAnswer(Exception):
    """The message says what came instead."""


async def probe(url: str, tunnel: Tunnel, provider: Provider) -> str | None:
    """Gives the header that can be believed about who a visitor is, if there is one."""
    forged = dict.fromkeys(provider.unproven_headers, FORGED_ADDRESS)
    headers = {PROBE_HEADER: tunnel.probe_secret, **forged}
    try:
        # Loading the root certificates would hold up play.
        client = await asyncio.to_thread(httpx.AsyncClient, headers=headers, timeout=None)
        async with asyncio.timeout(PROBE_SECONDS), client:
            # Twice, since a relay may rewrite only the first request of a connection.
            arrivals = [await _send_round(client, url, tunnel) for _ in range(2 if forged else 1)]
    except TimeoutError:
        raise NoAnswer(f"nothing came in {PROBE_SECONDS} s") from None
    except REQUEST_ERRORS as error:
        raise NoAnswer(str(error) or type(error).__name__) from None
    for name in provider.unproven_headers:
        if all(last_address(one, name) not in (None, FORGED_ADDRESS) for one in arrivals):
            return name
    return provider.visitor_header


async def _send_round(client: httpx.AsyncClient, url: str, tunnel: Tunnel) -> Headers:
    tunnel.probe_as_received = None
    response = await client.get(f"{url}healthz")
    if not response.is_success:
        raise NoAnswer(f"HTTP {response.status_code}")
    if tunnel.probe_as_received is None:
        raise NoAnswer("something else answers there")
    return tunnel.probe_as_received
