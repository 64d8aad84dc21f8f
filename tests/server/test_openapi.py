"""`/openapi.json` is true: schemathesis sends what it allows and forbids, and reads the answers."""

import asyncio
import contextlib
import sqlite3

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.specs.openapi.checks import negative_data_rejection

from tests.support.players import Client, play_to_end, start_game, start_round
from tests.support.push import Device
from tests.support.server import NO_PUSH_SERVICE

QUICK = settings(
    max_examples=12,
    deadline=None,
    database=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)


@pytest.fixture(scope="module")
def api(server):
    return schemathesis.openapi.from_url(f"{server.url}/openapi.json")


@pytest.fixture(scope="module")
async def finished_room(server):
    players = await start_game(server, "uno")
    await play_to_end(players)
    await players[0].ask("ok", "set_details", next_at="2099-01-02T19:00Z", ref="evening")
    return players[0].code


def operations_of(api):
    return [result.ok() for result in api.get_all_operations()]


def send(case):
    response = case.call()
    checks = [
        schemathesis.checks.not_a_server_error,
        schemathesis.checks.status_code_conformance,
        schemathesis.checks.content_type_conformance,
        schemathesis.checks.response_headers_conformance,
        schemathesis.checks.response_schema_conformance,
        negative_data_rejection,
    ]
    case.validate_response(response, checks=checks)
    return response.status_code


async def test_generated_requests_get_only_the_declared_answers(api, finished_room):
    def try_out(operation):
        @seed(1)
        @QUICK
        @given(st.one_of(operation.as_strategy(generation_mode=mode) for mode in GenerationMode))
        def check(case):
            send(case)

        check()

    for operation in operations_of(api):
        await asyncio.to_thread(try_out, operation)


async def room_of_a_missing_game(server):
    made = await server.make_room("ludo")
    query = "UPDATE parts SET value = replace(value, '\"ludo\"', '\"gone\"') WHERE code = ?"
    with contextlib.closing(sqlite3.connect(server.database)) as database, database:
        database.execute(query, [made["code"]])
    return made["code"], made["token"]


async def test_each_route_succeeds_in_its_declared_shape(api, server, finished_room):
    """Generated requests never guess a room's code, so here they are given one."""
    made = await server.make_room(seats=4)
    lobby, token = made["code"], made["token"]
    short_code = (await server.http.post(f"/api/rooms/{lobby}/short-codes")).json()
    bodies = {
        "/api/rooms": {"game": "ludo", "name": "Ana"},
        "/api/rooms/{code}/seats": {"name": "Ben"},
        "/api/rooms/{code}/members": {"name": "Cleo"},
        "/api/rooms/{code}/claims": {"seat": 0},
        "/api/rooms/{code}/subscriptions": Device(NO_PUSH_SERVICE, None).subscription,
        "/api/my-rooms": {"rooms": [{"code": lobby, "token": token}]},
        "/api/rooms/{code}/short-codes": {},
        "/api/rooms/{code}/displays": {},
        "/api/displays": {"digits": short_code["digits"]},
        "/api/rooms/{code}/game": {"game": "uno"},
        "/api/qr": {"text": "hello"},
    }
    operations = operations_of(api)
    assert {"/api/games", "/api/rooms/{code}/rounds/{number}/replay"} < {
        operation.path for operation in operations
    }
    for operation in operations:
        posting = operation.method == "post"
        needs_member = operation.method != "get" or operation.path.endswith("/subscriptions")
        code = lobby if needs_member else finished_room
        bearer = token
        if operation.path.endswith("/game"):
            code, bearer = await room_of_a_missing_game(server)
        if operation.path.endswith("/hint"):
            alone = await server.make_room("ludo")
            player = await Client(alone["code"], alone["token"]).connect(server)
            await player.send("add_bot")
            await start_round([player])
            code, bearer = player.code, player.token
        parameters = {"code": code, "number": 1, "subscription": "none"}
        given = {
            name: value for name, value in parameters.items() if f"{{{name}}}" in operation.path
        }
        body = {"body": bodies[operation.path], "media_type": "application/json"} if posting else {}
        case = operation.Case(
            path_parameters=given, headers={"Authorization": f"Bearer {bearer}"}, **body
        )
        assert await asyncio.to_thread(send, case) in (200, 201, 202), operation.label
