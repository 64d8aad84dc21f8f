"""Who a request through the tunnel is taken for, and what it cannot reach."""

import contextlib

import httpx
import pytest

from tests.support.players import Client
from tests.support.tunnels.relay import relay
from tests.support.tunnels.stand_ins import public_url

TWO_ROOMS_EACH = (
    "from yourturn.web.routes import rooms; rooms.ROOMS = limits.ROOMS._replace(burst=2, limit=2)"
)
ONE_SOCKET_EACH = "limits.COUNTS['connection_count'] = 1"
NAMING_HEADERS = ("x-forwarded-for", "x_forwarded_for", "cf-connecting-ip", "x-real-ip")


def visitor(url, address):
    transport = httpx.AsyncHTTPTransport(local_address=address, verify=False)
    return httpx.AsyncClient(base_url=url, transport=transport, trust_env=False, timeout=30)


async def rooms_made(url, address):
    """Of four tries on one connection, each under another forged name."""
    statuses = []
    async with visitor(url, address) as http:
        for number in range(4):
            forged = dict.fromkeys(NAMING_HEADERS, f"203.0.113.{number}")
            wanted = {"game": "snakes", "name": "Ana"}
            statuses.append((await http.post("api/rooms", json=wanted, headers=forged)).status_code)
    assert set(statuses) <= {201, 429}
    return statuses.count(201)


@pytest.mark.parametrize(
    ("program", "relay_options", "told_apart"),
    [
        ("cloudflared", None, True),
        ("tailscale", None, True),
        ("ssh", {"rewrite": "as_documented_relay"}, True),
        ("ssh", {"rewrite": "as_plain_relay"}, False),
        ("ssh", {"rewrite": "as_tailscale", "first_request_only": True}, False),
    ],
)
async def test_visitors_count_apart_where_the_service_names_them_and_forgeries_buy_nothing(
    share, stand_ins, program, relay_options, told_apart
):
    stand_ins.install(program)
    async with relay(stand_ins, **relay_options) if relay_options else contextlib.nullcontext():
        server = await share("--share-via", program, setting=TWO_ROOMS_EACH)
        url = await public_url(server)
        assert await rooms_made(url, "127.0.0.2") == 2
        assert await rooms_made(url, "127.0.0.3") == (2 if told_apart else 0)
        # The host's own allowance is untouched.
        await server.make_room()


async def test_sockets_count_apart_and_the_operators_routes_do_not_exist(share, stand_ins):
    stand_ins.install("cloudflared")
    server = await share("--share", setting=ONE_SOCKET_EACH)
    url = await public_url(server)
    code = (await server.make_room())["code"]

    async def watch_from(address):
        forged = dict.fromkeys(NAMING_HEADERS, f"203.0.113.{len(watchers)}")
        options = {"local_addr": (address, 0), "additional_headers": forged}
        watchers.append(await Client(code).open(httpx.URL(url), **options))
        await watchers[-1].send("hello")
        return (await watchers[-1].until(lambda: watchers[-1].frames))[0]

    watchers = []
    assert (await watch_from("127.0.0.2"))["type"] == "room"
    assert (await watch_from("127.0.0.3"))["type"] == "room"
    assert (await watch_from("127.0.0.2"))["reason"] == "connection_count"

    as_the_host = {"host": f"localhost:{server.port}", "x-forwarded-host": "forged.invalid"}
    async with visitor(url, "127.0.0.1") as http:
        for path in ("metrics", "%6detrics", "metrics?x=1"):
            assert (await http.get(path, headers=as_the_host)).status_code == 404
        assert (await http.head("metrics")).status_code == 404
        room = (await http.get(f"api/rooms/{code}", headers=as_the_host)).json()
    assert room["url"] == f"{url}r/{code}"
    assert (await server.http.get("/metrics")).is_success
