import re

import pytest

from tests.support.players import Client, play_to_end, start_game
from yourturn.game_packages import BUILT
from yourturn.web.addresses import best_address


def refusal(response):
    assert response.json()["message"]
    return response.status_code, response.json()["code"]


async def test_the_games_are_listed_with_a_schema_of_their_options(server):
    games = {game["id"]: game for game in (await server.http.get("/api/games")).json()}
    seats = {name: (game["min_seats"], game["max_seats"]) for name, game in games.items()}
    assert seats.items() >= {"snakes": (2, 6), "uno": (2, 10), "ludo": (2, 6)}.items()
    assert games["snakes"]["options"]["properties"]["finish"]["default"] == "exact"


async def test_a_new_room_has_two_seats_and_the_default_options(server):
    made = await server.make_room(" Snakes ", name="  अनन्या  ")
    assert re.fullmatch("[^01258BILOSUVZ]{9}", made["code"])
    assert (made["seat"], made["url"]) == (0, f"{server.url}/r/{made['code']}")
    room = (await server.http.get(f"/api/rooms/{made['code']}")).json()
    assert room["options"] == {"finish": "exact", "board": "house", "jumps": None} | dict.fromkeys(
        ["play_on", "shared_squares", "six_again", "six_to_start"], False
    )
    assert (room["type"], room["you"], room["status"], room["round"]) == (
        "room",
        None,
        "waiting",
        0,
    )
    assert [seat and seat["name"] for seat in room["seats"]] == ["अनन्या", None]


async def test_a_code_is_taken_in_any_case_and_with_spaces_or_dashes(server):
    code = (await server.make_room())["code"]
    typed = f" {code[:3].lower()} {code[3:6]}-{code[6:].lower()}."
    assert (await server.http.get(f"/api/rooms/{typed}")).json()["code"] == code


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"game": "chess"}, "snakes"),
        ({"name": "   "}, "1 to 40"),
        ({"name": "\u200b"}, "1 to 40"),
        ({"name": "x" * 41}, "1 to 40"),
        ({"name": 7}, "name"),
        ({"seats": 7}, "2 to 6"),
        ({"seats": 10**30}, "2 to 6"),
        ({"seats": "2"}, "seats"),
        ({"options": {"speed": 2}}, "options.speed"),
        ({"options": {"jumps": {"5": 500}}}, "from 5 to 500"),
        ({"game": "ludo", "options": {"quick": "yes"}}, "options.quick"),
        ({"turn_seconds": 0}, "turn_seconds"),
    ],
)
async def test_a_bad_request_for_a_room_names_its_fault(server, change, words):
    response = await server.http.post("/api/rooms", json={"game": "snakes", "name": "A", **change})
    assert refusal(response) == (400, "bad_message")
    assert words in response.json()["message"]


@pytest.mark.parametrize(
    "body", [b"", b"{", b"[]", b"\xff\xfe", b'{"game":"snakes","name":"\\ud800"}', b"[" * 5000]
)
async def test_an_unreadable_body_is_a_bad_message(server, body):
    assert refusal(await server.http.post("/api/rooms", content=body)) == (400, "bad_message")


async def test_a_body_past_64_kib_is_refused_even_when_sent_in_pieces(server):
    async def pieces():
        for _ in range(65):
            yield b" " * 1024

    assert refusal(await server.http.post("/api/rooms", content=pieces())) == (413, "bad_message")
    fitting = b'{"game":"snakes","name":"A"}'.ljust(64 * 1024)
    assert (await server.http.post("/api/rooms", content=fitting)).status_code == 201


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("/api/rooms/AAAAAAAAA", (404, "room_not_found")),
        ("/api/rooms/%00'", (404, "room_not_found")),
        ("/api/rooms/AAAAAAAAA/rounds/one", (400, "bad_message")),
        ("/api/rooms", (405, "bad_message")),
        ("/nothing", (404, "not_found")),
        ("/static/..%2Fpyproject.toml", (404, "not_found")),
    ],
)
async def test_every_error_has_a_code_and_a_sentence(server, path, expected):
    assert refusal(await server.http.get(path)) == expected


async def test_a_full_room_gives_no_seat(server):
    code = (await server.make_room())["code"]
    assert (await server.join(code))["seat"] == 1
    late = await server.http.post(f"/api/rooms/{code}/seats", json={"name": "Cleo"})
    assert refusal(late) == (409, "room_full")


async def test_a_join_tried_again_gives_the_same_seat(server):
    code = (await server.make_room(seats=3))["code"]
    request = {"name": "Ben", "token": "chosen-by-the-client-" + "x" * 16}
    for _ in range(2):
        response = await server.http.post(f"/api/rooms/{code}/seats", json=request)
        assert response.json() == {"seat": 1, "token": request["token"]}
    ben = await Client(code, request["token"]).connect(server)
    assert (ben.room["you"], ben.room["seats"][2]) == (1, None)


async def test_a_record_is_shown_only_once_its_round_is_over(server):
    players = await start_game(server)
    rounds = f"/api/rooms/{players[0].code}/rounds"
    for path in ("1", "1/replay"):
        assert refusal(await server.http.get(f"{rounds}/{path}")) == (409, "round_in_progress")
    for number in (0, 2):
        assert refusal(await server.http.get(f"{rounds}/{number}")) == (404, "round_not_found")

    await play_to_end(players)
    record, states = await server.record(players[0].code), players[0].all("state")
    assert [move["events"] for move in record["moves"]] == [state["events"] for state in states[1:]]
    assert record["secret"] not in str(players[0].frames)
    steps = (await server.http.get(f"{rounds}/1/replay")).json()
    assert [step["view"] for step in steps] == [state["view"] for state in states]


async def test_a_preview_of_the_invitation_names_the_game_and_takes_no_seat(server):
    made = await server.make_room(name="<b>Ana</b>")
    page = await server.http.get(made["url"])
    assert 'og:title" content="Snakes &amp; Ladders' in page.text
    assert made["token"] not in page.text
    assert "Ana" not in page.text
    picture = await server.http.get(re.search('og:image" content="(.*?)"', page.text)[1])
    assert picture.headers["content-type"] == "image/png"
    assert (await server.join(made["code"]))["seat"] == 1


@pytest.mark.parametrize("path", ["/", "/rules/snakes", "/r/AAAAAAAAA", "/static/icons/icon.svg"])
async def test_pages_forbid_inline_and_foreign_code(server, path):
    policy = (await server.http.get(path)).headers["content-security-policy"]
    assert "default-src 'none'; script-src 'self';" in policy
    assert "unsafe" not in policy


@pytest.mark.parametrize("encoding", ["gzip", "identity"])
async def test_a_script_is_served_only_once(server, encoding):
    asking = {"accept-encoding": encoding}
    first = await server.http.get("/static/kit/assets.js", headers=asking)
    assert first.headers.get("content-encoding", "identity") == encoding
    assert first.content == (BUILT / "kit/assets.js").read_bytes()

    asking["if-none-match"] = first.headers["etag"]
    assert (await server.http.get("/static/kit/assets.js", headers=asking)).status_code == 304
    assert (await server.http.get("/static/kit/dom.js", headers=asking)).status_code == 200


@pytest.mark.parametrize(
    ("host", "reach"),
    [
        ("192.168.1.20:8000", "network"),
        ("laptop.local:8000", "network"),
        ("games.example.org", "internet"),
    ],
)
async def test_an_invitation_uses_the_address_that_the_host_came_by(server, host, reach):
    code = (await server.make_room())["code"]
    room = (await server.http.get(f"/api/rooms/{code}", headers={"host": host})).json()
    assert (room["url"], room["reach"]) == (f"http://{host}/r/{code}", reach)


@pytest.mark.parametrize("host", ["localhost:8000", "[::1]:8000", 'x"><script>'])
async def test_an_invitation_never_repeats_localhost_or_a_broken_host(server, host):
    code = (await server.make_room())["code"]
    room = (await server.http.get(f"/api/rooms/{code}", headers={"host": host})).json()
    assert (room["url"], room["reach"]) == (f"{server.url}/r/{code}", "device")


def test_the_network_address_is_the_one_on_a_real_adapter():
    loopback, docker = ("lo", "127.0.0.1"), ("docker0", "172.17.0.1")
    others = [("vboxnet0", "192.168.56.1"), ("eth0", "169.254.3.4"), ("wlan0", "10.0.0.7")]
    assert best_address([loopback, docker, *others]) == "10.0.0.7"
    assert best_address([loopback]) == "127.0.0.1"
