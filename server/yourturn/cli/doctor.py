"""`yourturn doctor`: tries a running server from its public address, as a phone would."""

import asyncio
import json
import re
import ssl
from collections.abc import AsyncIterator
from ipaddress import ip_address
from typing import Annotated, Literal, NamedTuple

import httpx
import typer
import websockets
from pydantic import ValidationError

from yourturn.cli.console import fail, say
from yourturn.sdk.errors import BadLink
from yourturn.sdk.links import is_loopback, read_link, read_site
from yourturn.settings import BadSetting, Settings
from yourturn.share.probe import FORGED_ADDRESS
from yourturn.web.addresses import own_site, reach_of
from yourturn.web.proxies import VISITOR_HEADERS
from yourturn.web.routes.monitoring import Checkup

PATIENCE_SECONDS = 15
SCRIPT = re.compile(r'<script type="module" src="([^"]+)"')
# Asking for a room that does not exist gets an answer, and changes nothing.
NO_ROOM = "AAAAAAAAA"


class Finding(NamedTuple):
    verdict: Literal["ok", "note", "FAIL"]
    subject: str
    fact: str
    remedy: str = ""


def run_doctor(
    address: Annotated[
        str | None,
        typer.Argument(help="The server's address, or a room's link. Default: this computer's."),
    ] = None,
) -> None:
    """Check a running server as a phone would, and say how to mend what fails."""
    try:
        site = _site_in(address) if address else own_site(Settings()).url
    except (BadLink, BadSetting) as error:
        fail(error)
    say(f"Checking {site}")
    if not asyncio.run(_report(site)):
        raise typer.Exit(1)


def _site_in(pasted: str) -> str:
    try:
        return read_link(pasted).site
    except BadLink:
        return read_site(pasted)


async def _report(site: str) -> bool:
    """Gives whether nothing failed."""
    verdicts = set()
    async for finding in _examine(httpx.URL(site)):
        verdicts.add(finding.verdict)
        say(f"{finding.verdict:5} {finding.subject}: {finding.fact}")
        if finding.remedy:
            say(f"      {finding.remedy}")
    return "FAIL" not in verdicts


async def _examine(site: httpx.URL) -> AsyncIterator[Finding]:
    tls = httpx.create_ssl_context()
    # A phone does not go through this computer's proxy.
    options = {"timeout": PATIENCE_SECONDS, "follow_redirects": True, "trust_env": False}
    async with httpx.AsyncClient(verify=tls, **options) as http:  # type: ignore[arg-type]
        try:
            async with http.stream("GET", site) as home:
                own_address = home.extensions["network_stream"].get_extra_info("client_addr")[0]
                await home.aread()
            site = home.url
            yield await _check_page(http, home)
            if not SCRIPT.search(home.text):
                return
            yield _check_https(site)
            yield await _check_websocket(site, tls)
            plain = await _ask_checkup(http, site, {})
            yield _check_invitations(site, plain)
            yield await _check_visitor(http, site, plain, own_address)
            yield _check_store(await http.get(site.join("healthz")), plain)
            yield _check_notifications(plain)
        except httpx.HTTPStatusError as error:
            yield Finding(
                "FAIL",
                "API",
                f"{error.request.url} answers {error.response.status_code}",
                "Have the proxy pass on every path, and run the same version as this command.",
            )
        except ValidationError:
            fact = "something other than Your Turn answers at /api/"
            yield Finding("FAIL", "API", fact, "Have the proxy pass on every path.")
        except httpx.HTTPError as error:
            yield _no_answer(error)


def _no_answer(error: httpx.HTTPError) -> Finding:
    cause = str(error) or type(error).__name__
    if "SSL" in cause:
        remedy = "Give this name a public certificate that is in date. Caddy gets one by itself."
        return Finding("FAIL", "https", cause, remedy)
    remedy = "Check that the server runs, that the name leads to it, and that its port is open."
    return Finding("FAIL", "page", f"no answer ({cause})", remedy)


async def _check_page(http: httpx.AsyncClient, home: httpx.Response) -> Finding:
    script = SCRIPT.search(home.text)
    if not (home.is_success and script):
        fact = f"what answers ({home.status_code}) is not Your Turn"
        remedy = "Check the address and its sub-path, and point the proxy at the server's port."
        return Finding("FAIL", "page", fact, remedy)
    answer = await http.get(home.url.join(script[1]))
    if "javascript" not in answer.headers.get("content-type", ""):
        fact = f"its script, {answer.url}, does not load ({answer.status_code})"
        remedy = f"Have the proxy pass on every path, and start the server with {_flag(home.url)}."
        return Finding("FAIL", "page", fact, remedy)
    return Finding("ok", "page", "it loads, with its script")


def _check_https(site: httpx.URL) -> Finding:
    if site.scheme == "https":
        return Finding("ok", "https", "the certificate is good")
    return Finding(
        "FAIL" if reach_of(site.host) == "internet" else "note",
        "https",
        "this is plain http, so others on the way can read it, and phones get no notifications",
        "Put Caddy in front (docs/hosting.md), or use --share.",
    )


async def _check_websocket(site: httpx.URL, tls: ssl.SSLContext) -> Finding:
    url = str(site.join(f"ws/{NO_ROOM}")).replace("http", "ws", 1)
    try:
        async with (
            asyncio.timeout(PATIENCE_SECONDS),
            websockets.connect(
                url, ssl=tls if site.scheme == "https" else None, proxy=None
            ) as socket,
        ):
            await socket.send(json.dumps({"type": "hello"}))
            await socket.recv()
    except (OSError, websockets.WebSocketException) as error:
        remedy = (
            "Have the proxy carry websockets: HTTP/1.1, with the Upgrade and Connection headers."
        )
        return Finding("FAIL", "websocket", str(error) or "no answer came", remedy)
    return Finding("ok", "websocket", "it opens and answers")


async def _ask_checkup(
    http: httpx.AsyncClient, site: httpx.URL, headers: dict[str, str]
) -> Checkup:
    answer = await http.get(site.join("api/checkup"), headers=headers)
    return Checkup.model_validate_json(answer.raise_for_status().content)


def _check_invitations(site: httpx.URL, checkup: Checkup) -> Finding:
    invited, fact = httpx.URL(checkup.url), f"they begin with {checkup.url}"
    if reach_of(invited.host) == "device" and reach_of(site.host) == "device":
        remedy = "Start the server with --share, or with an address for phones in --public-url."
        return Finding("note", "invitations", f"{fact}, on this computer only", remedy)
    # Asked on its own computer, a server rightly gives an address that works further away.
    if invited != site and reach_of(site.host) != "device":
        return Finding("FAIL", "invitations", fact, f"Start the server with {_flag(site)}.")
    return Finding("ok", "invitations", fact)


async def _check_visitor(
    http: httpx.AsyncClient, site: httpx.URL, checkup: Checkup, own_address: str
) -> Finding:
    subject, seen = "visitor's address", checkup.visitor
    # Behind a router, this computer cannot know its own public address.
    if set(checkup.named_visitors) - {seen} or not (seen == own_address or _is_public(seen)):
        return Finding(
            "FAIL",
            subject,
            f"you are taken for {seen}, so all players share one allowance",
            f"Have the proxy set X-Forwarded-For, and add {seen} to --trusted-proxies.",
        )
    # The server's own computer is trusted as a proxy, and may name whom it likes.
    if not is_loopback(seen):
        # Cloudflare refuses a request that brings its own header.
        forged = {name: FORGED_ADDRESS for name in VISITOR_HEADERS if name != "cf-connecting-ip"}
        if (await _ask_checkup(http, site, forged)).visitor == FORGED_ADDRESS:
            fact = "a visitor can claim any address, and so escape the limits"
            remedy = "Name only your proxy in --trusted-proxies, and have it set X-Forwarded-For."
            return Finding("FAIL", subject, fact, remedy)
    return Finding("ok", subject, f"you count as {seen}")


def _check_store(health: httpx.Response, checkup: Checkup) -> Finding:
    if not health.is_success:
        remedy = "The server's log names the cause, such as a full disk or a Redis that is down."
        return Finding("FAIL", "store", f"it takes no moves ({health.status_code})", remedy)
    if not checkup.store_lasts:
        fact = "it is on a disk that the platform throws away at each restart"
        return Finding(
            "FAIL", "store", fact, "Attach a volume or a Redis, and unset YOURTURN_STORE."
        )
    if risky := checkup.risky_settings:
        found = ", ".join(f"{name} was {value or 'hidden'}" for name, value in risky.items())
        return Finding(
            "FAIL" if any(risky.values()) else "note",
            "store",
            f"Redis could lose moves: when the server started, its {found}",
            "Give it the settings that the server's log asks for, or take a plan that persists.",
        )
    return Finding("ok", "store", "it takes moves")


def _check_notifications(checkup: Checkup) -> Finding:
    if not checkup.push_services:
        return Finding("note", "notifications", "--push-services names no one host to try")
    if silent := [origin for origin, answers in checkup.push_services.items() if not answers]:
        remedy = "Let it make outgoing https connections. They do not go through a proxy."
        return Finding(
            "FAIL", "notifications", f"the server cannot reach {', '.join(silent)}", remedy
        )
    return Finding("ok", "notifications", "the server can reach the push services")


def _flag(site: httpx.URL) -> str:
    return f"--public-url {site}"


def _is_public(address: str) -> bool:
    try:
        return ip_address(address).is_global
    except ValueError:
        return False
