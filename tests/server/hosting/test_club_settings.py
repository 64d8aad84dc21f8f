"""`--room-password`, `--chat`, `--keep-days` and `--version`, as flags and under plain uvicorn."""

import time
from datetime import datetime
from importlib.metadata import version

import pytest

from tests.support.asgi_hosts import UvicornServer
from tests.support.commands import json_of, output_of, refusal_of
from tests.support.players import Client, play_move, start_game
from tests.support.server import Server
from tests.support.settings import settings_from
from yourturn.limits import PASSWORD_GUESSES
from yourturn.settings import BadSetting, variable_for

PASSWORD = "contraseña 9"
SETTINGS = {"room-password": PASSWORD, "chat": "Reactions", "keep-days": "7"}


@pytest.fixture(scope="module", params=["flags", "variables"])
async def club(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("club")
    if request.param == "flags":
        server = Server(folder, *(f"--{flag}={value}" for flag, value in SETTINGS.items()))
    else:
        variables = {variable_for(flag): value for flag, value in SETTINGS.items()}
        server = UvicornServer(folder, "yourturn.asgi:app", **variables)
    yield await server.start()
    await server.close()
    assert "Traceback" not in server.output
    assert PASSWORD not in server.output


async def try_password(club, password, address="203.0.113.1"):
    body = {"game": "snakes", "name": "Ana", "password": password}
    response = await club.http.post("/api/rooms", json=body, headers={"X-Forwarded-For": address})
    return response.status_code, response.json().get("reason")


async def test_only_making_a_room_takes_the_password(club):
    assert await try_password(club, None) == (403, "password_needed")
    assert await try_password(club, "contrasena 9") == (403, "wrong_password")
    assert await try_password(club, " contrasen\u0303a ９\n") == (201, None)
    await play_move(await start_game(club, password=PASSWORD))


async def test_guesses_are_limited_for_each_address(club):
    for _ in range(PASSWORD_GUESSES.burst):
        assert await try_password(club, "guess", "203.0.113.2") == (403, "wrong_password")
    assert await try_password(club, PASSWORD, "203.0.113.2") == (429, "password_rate")
    assert await try_password(club, PASSWORD, "203.0.113.3") == (201, None)


async def test_a_server_without_a_password_ignores_one(server):
    assert await try_password(server, "from an earlier visit") == (201, None)


async def test_no_owner_can_lift_the_cap_on_chat(club):
    made = await club.make_room(password=PASSWORD)
    owner = await Client(made["code"], made["token"]).connect(club)
    assert owner.room["chat_limit"] == "reactions"
    await owner.send("set_chat", mode="text")
    await owner.ask("pong", "ping")
    assert (await owner.ask("error", "chat", text="Hello"))["reason"] == "reactions_only"


async def test_a_room_is_kept_for_the_given_days_and_commands_reach_the_server(club):
    players = await start_game(club, password=PASSWORD)
    await players[0].ask("room", "resign")
    shown = await json_of("rooms", "show", players[0].code, "--store", club.database)
    expires_at = datetime.fromisoformat(shown["expires_at"]).timestamp()
    assert expires_at == pytest.approx(time.time() + 7 * 24 * 3600, abs=300)
    await output_of("rooms", "delete", players[0].code, "--yes", "--store", club.database)
    assert (await players[1].next("error"))["reason"] == "room_deleted"


@pytest.mark.parametrize(
    ("flag", "value"),
    [("chat", "loud"), ("keep-days", "0"), ("keep-days", "a week"), ("room-password", "x" * 201)],
)
async def test_a_bad_value_is_named(flag, value, tmp_path):
    store = f"sqlite:///{tmp_path}/rooms"
    assert f"--{flag}" in await refusal_of("--host=127.0.0.1", "--store", store, f"--{flag}", value)
    with pytest.raises(BadSetting, match=flag):
        settings_from({variable_for(flag): value})


async def test_the_version_is_printed():
    assert await output_of("--version") == f"yourturn {version('yourturn')}\n"
