"""`yourturn.asgi:app` under plain uvicorn, and mounted in someone else's app."""

import asyncio
import json
import re
import signal

import pytest
import websockets

from tests.support.asgi_hosts import MOUNT, UvicornServer
from tests.support.players import play_to_end, start_game
from tests.support.settings import settings_from
from yourturn.settings import BadSetting, EmbeddedSettings


@pytest.fixture
async def start_uvicorn(tmp_path):
    started = []

    async def start(target, **variables):
        started.append(UvicornServer(tmp_path, target, **variables))
        return await started[-1].start()

    yield start
    for server in started:
        await server.close()
        assert "Traceback" not in server.output, server.output


async def assert_closes_its_store(server, code, stop=signal.SIGTERM):
    server.process.send_signal(stop)
    await asyncio.to_thread(server.process.wait)
    assert list(server.database.parent.glob("*-wal")) == []
    assert code.encode() in server.database.read_bytes()


async def test_plain_uvicorn_serves_a_whole_game_and_closes_the_store(start_uvicorn):
    server = await start_uvicorn("yourturn.asgi:app", YOURTURN_NO_RATE_LIMITS="1")
    players = await start_game(server)
    await play_to_end(players)
    code = players[0].code
    assert players[0].room["url"] == f"{server.url}/r/{code}"
    assert (await server.record(code))["winner"] == players[0].state["view"]["winner"]

    proxied = {"X-Forwarded-For": "203.0.113.9", "X-Forwarded-Host": "play.example"}
    room = (await server.http.get(f"/api/rooms/{code}", headers=proxied)).json()
    assert room["url"] == f"http://play.example/r/{code}"
    await assert_closes_its_store(server, code)


@pytest.mark.parametrize(
    ("outer", "stop"),
    [
        ("plain", signal.SIGTERM),
        ("with_our_lifespan", signal.SIGTERM),
        ("with_own_lifespan", signal.SIGINT),
    ],
)
async def test_a_mounted_app_opens_and_closes_its_store(start_uvicorn, outer, stop):
    server = await start_uvicorn(f"club:{outer}")
    assert server.database.exists() == (outer == "with_our_lifespan")
    rooms = await asyncio.gather(*(server.make_room() for _ in range(5)))
    assert [made["url"] for made in rooms] == [f"{server.url}/r/{made['code']}" for made in rooms]

    page = await server.http.get(rooms[0]["url"])
    script = page.url.join(re.search('type="module" src="(.*?)"', page.text)[1])
    assert script.path.startswith(f"{MOUNT}/static/")
    assert (await server.http.get(script)).is_success
    assert (await server.http.get("/openapi.json")).json()["servers"] == [{"url": MOUNT}]
    await assert_closes_its_store(server, rooms[0]["code"], stop)


async def test_a_mounted_app_says_that_its_store_is_down_and_tries_again(start_uvicorn, tmp_path):
    obstacle = tmp_path / "data"
    obstacle.write_text("A file, where the store's folder should be.")
    server = await start_uvicorn("club:plain", YOURTURN_STORE=f"sqlite:///{obstacle}/rooms.db")
    refused = await server.http.get("/healthz")
    assert (refused.status_code, refused.json()["reason"]) == (503, "store_down")
    assert refused.headers["retry-after"] == "5"
    async with websockets.connect(f"ws{server.url[4:]}/ws/AAAAAAAAA", proxy=None) as socket:
        assert json.loads(await socket.recv())["reason"] == "store_down"
        await socket.wait_closed()
    assert socket.close_code == 1013
    assert "Cannot write to the store" in server.output

    obstacle.unlink()
    await server.make_room()


def test_the_variables_set_up_the_app():
    settings = settings_from(
        {
            "YOURTURN_PUBLIC_URL": " https://example.org/games ",
            "YOURTURN_NO_RATE_LIMITS": "True",
            "YOURTURN_TRUSTED_PROXIES": "10.0.0.0/8",
            "YOURTURN_BOT_PACE": "0.5",
            "YOURTURN_STORE": "",
        }
    )
    assert (settings.public_url, settings.store) == ("https://example.org/games/", None)
    assert (settings.rate_limits, settings.bot_pace) == (False, 0.5)
    assert [str(network) for network in settings.trusted_proxies] == ["10.0.0.0/8"]
    with pytest.raises(BadSetting, match="YOURTURN_BOT_PACE cannot be 'fast'"):
        settings_from({"YOURTURN_BOT_PACE": "fast"})


def test_another_server_takes_no_port_and_opens_no_tunnel():
    variables = {"PORT": "http", "YOURTURN_SHARE_VIA": "ssh", "YOURTURN_HOST": "::1"}
    settings = settings_from(variables, EmbeddedSettings)
    assert (settings.embedded, settings.share, settings.host) == (True, False, None)
