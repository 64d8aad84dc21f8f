"""Each limit names itself, counts the right address, and leaves a whole class alone."""

import asyncio
from itertools import count
from types import SimpleNamespace

import pytest

from tests.support.players import Client
from tests.support.server import Server, yourturn_with
from yourturn.identifiers import new_code
from yourturn.limits import CHAT, COUNTS, GUESSES, JOINS, LOBBIES, MESSAGES, REQUESTS, ROOMS, Limits
from yourturn_engine.errors import Refusal

# The real server, but no allowance ever refills, so counts are exact however slow the machine.
STOPPED_CLOCK = yourturn_with(
    "import types; limits.time = types.SimpleNamespace(monotonic=lambda: 1000.0)"
)
WAYS_IN = ("seats", "claims", "members")
_households = count(1)


class Household:
    """Everyone behind one address, as a proxy on loopback reports them."""

    def __init__(self, server, address=None):
        self.server = server
        self.headers = {"X-Forwarded-For": address or f"203.0.113.{next(_households)}"}

    async def get(self, path):
        return await self.server.http.get(path, headers=self.headers)

    async def post(self, path, **body):
        return await self.server.http.post(path, json=body, headers=self.headers)

    async def make_room(self):
        return (await self.post("/api/rooms", game="snakes", name="Ana")).json()

    async def open(self, code):
        return await Client(code).open(self.server, additional_headers=self.headers)

    async def hello(self, code, token=None):
        """A client that has had its first answer."""
        client = await self.open(code)
        await client.send("hello", token=token)
        await client.until(lambda: client.frames)
        return client

    async def use_up_guesses(self):
        for _ in range(GUESSES.burst):
            assert (await self.get(f"/api/rooms/{new_code()}")).status_code == 404


@pytest.fixture(scope="module")
async def limited(tmp_path_factory):
    server = await Server(tmp_path_factory.mktemp("limited"), command=STOPPED_CLOCK).start()
    yield server
    await server.close()
    assert "Traceback" not in server.output, server.output


@pytest.fixture
def home(limited):
    return Household(limited)


def assert_names(error, reason, limit):
    assert (error["code"], error["reason"]) == ("rate_limited", reason)
    assert str(limit) in error["message"]


async def test_twice_a_class_of_40_meets_no_limit(home):
    show = await home.make_room()
    clients = []
    for _ in range(80):
        for _ in range(2):
            assert (await home.get(f"/api/rooms/{new_code()}")).status_code == 404
        made = await home.make_room()
        for path in (f"/r/{made['code']}", f"/api/rooms/{made['code']}"):
            assert (await home.get(path)).status_code == 200
        assert (await home.post("/api/qr", text=made["url"])).status_code == 200
        guest = (await home.post(f"/api/rooms/{made['code']}/seats", name="Ben")).json()
        clients += [await home.hello(made["code"], seat["token"]) for seat in (made, guest)]
        clients.append(await home.hello(show["code"]))
    assert not [client.all("error") for client in clients if client.all("error")]
    await asyncio.gather(*(client.close() for client in clients))


async def test_too_many_messages_are_refused_and_a_flood_is_closed(home):
    made = await home.make_room()
    ana = await home.hello(made["code"], made["token"])
    for _ in range(MESSAGES.burst + 5):
        await ana.send("ping")
    assert_names(await ana.next("error"), "message_rate", MESSAGES.limit)
    assert len(ana.all("pong")) == pytest.approx(MESSAGES.burst, abs=2)
    assert ana.socket.close_code is None
    for _ in range(MESSAGES.burst // 2):
        await ana.send("ping")
    assert await ana.closed() == 1013


async def test_chat_is_limited_by_the_seat_whichever_socket_it_uses(home):
    made = await home.make_room()
    ana, twin = [await home.hello(made["code"], made["token"]) for _ in range(2)]
    for _ in range(CHAT.burst):
        await ana.ask("chat", "chat", text="hi")
    assert_names(await twin.ask("error", "chat", text="hi"), "chat_rate", CHAT.limit)


async def test_too_many_rooms_are_refused(home, limited):
    assert all(["token" in await home.make_room() for _ in range(ROOMS.burst)])
    assert_names(await home.make_room(), "room_rate", ROOMS.limit)
    refused = await home.post("/api/rooms", game="snakes", name="Ana")
    assert int(refused.headers["retry-after"]) == ROOMS.per_seconds / ROOMS.limit
    assert "token" in await Household(limited).make_room()


async def test_too_many_requests_are_refused(home):
    path = f"/api/rooms/{(await home.make_room())['code']}/rounds/1"
    for _ in range(REQUESTS.burst):
        if (answer := await home.get(path)).status_code != 404:
            break
    assert answer.status_code == 429
    assert_names(answer.json(), "request_rate", REQUESTS.limit)
    assert answer.headers["retry-after"] == "1"


async def test_past_the_guess_limit_a_right_code_looks_like_a_wrong_one(home):
    made = await home.make_room()
    await home.use_up_guesses()

    async def answers(code):
        room = f"/api/rooms/{code}"
        replies = [await home.get(path) for path in (room, f"{room}/rounds/1", f"/r/{code}")]
        replies += [await home.post(f"{room}/{what}", name="Ben", seat=0) for what in WAYS_IN]
        sockets = [await home.hello(code, token) for token in (None, "wrong")]
        return [
            *((reply.status_code, reply.text.replace(code, "CODE")) for reply in replies),
            *[(await client.closed(), client.frames) for client in sockets],
        ]

    assert await answers(made["code"]) == await answers(new_code())
    assert_names((await home.hello(new_code())).frames[0], "guess_rate", GUESSES.limit)
    assert (await home.hello(made["code"], made["token"])).room["you"] == 0


@pytest.mark.parametrize(
    ("reason", "seated"), [("watcher_count", False), ("seat_connections", True)]
)
async def test_a_room_takes_only_so_many_sockets(home, reason, seated):
    made = await home.make_room()
    token = made["token"] if seated else None
    clients = [await home.hello(made["code"], token) for _ in range(COUNTS[reason] + 1)]
    assert all(client.room for client in clients[:-1])
    assert_names(clients[-1].frames[0], reason, COUNTS[reason])
    assert await clients[-1].closed() == 1013
    assert (await home.hello(made["code"], None if seated else made["token"])).room
    await asyncio.gather(*(client.close() for client in clients))


async def test_an_address_gets_only_so_many_sockets(home, limited):
    limit, each = COUNTS["connection_count"], COUNTS["seat_connections"]
    rooms = [await home.make_room() for _ in range(limit // each)]
    clients = [await home.hello(made["code"], made["token"]) for made in rooms * each]
    code = rooms[0]["code"]
    assert_names(await (await home.open(code)).next("error"), "connection_count", limit)
    assert (await Household(limited).hello(code)).room
    await asyncio.gather(*(client.close() for client in clients))
    assert (await home.hello(code)).room


def test_a_node_takes_only_so_many_sockets():
    limits = Limits(enforced=True)
    for number in range(COUNTS["server_full"]):
        limits.admit_socket(str(number))
    with pytest.raises(Refusal, match="its limit of 20000"):
        limits.admit_socket("one more")
    limits.socket_closed("0")
    limits.admit_socket("one more")


def test_an_allowance_refills_at_its_rate(monkeypatch):
    limits = Limits(enforced=True)
    with monkeypatch.context() as patch:
        patch.setattr("time.monotonic", lambda: 1000)
        limits.spend(GUESSES, "home", GUESSES.burst)
        with pytest.raises(Refusal):
            limits.check(GUESSES, "home")
        patch.setattr("time.monotonic", lambda: 1000 + GUESSES.per_seconds / GUESSES.limit)
        limits.spend(GUESSES, "home")
        with pytest.raises(Refusal):
            limits.check(GUESSES, "home")


async def test_one_ipv6_network_and_a_forged_first_hop_count_as_one_address(limited):
    await Household(limited, "2001:db8::1").use_up_guesses()
    expected = {"2001:db8::2": 429, "198.51.100.1, 2001:db8::1": 429, "2001:db8:0:1::1": 404}
    for address, status in expected.items():
        assert (await Household(limited, address).get("/api/rooms/none")).status_code == status


@pytest.mark.parametrize(
    ("network", "tries", "neighbour"),
    [
        ("2001:db8:a:{:x}::1", 20, "2001:db8:a:100::1"),
        ("2001:db8:b:{:x}00::1", 40, "2001:db8:c::1"),
    ],
    ids=["/56", "/48"],
)
async def test_wrong_tv_codes_from_one_ipv6_network_shut_out_only_that_network(
    limited, home, network, tries, neighbour
):
    room = await home.make_room()
    right = (await home.post(f"/api/rooms/{room['code']}/short-codes")).json()["digits"]
    wrong = f"{(int(right) + 1) % 10**6:06}"

    async def type_in(address, digits):
        return (await Household(limited, address).post("/api/displays", digits=digits)).status_code

    answers = [await type_in(network.format(number), wrong) for number in range(220)]
    assert answers == [404] * tries + [429] * (220 - tries)
    assert await type_in(network.format(255), right) == 429
    assert await type_in(neighbour, right) == await type_in("198.51.100.7", right) == 201


def test_one_ipv6_network_cannot_take_all_of_a_nodes_sockets():
    limits, share = Limits(enforced=True), COUNTS["connection_count"]
    addresses = [f"2001:db8:0:{number:x}::/64" for number in range(1, 256)] * 4
    objections = [limits.admit_socket(address) for address in addresses]
    assert objections.count(None) == 2 * share
    assert limits.admit_socket("2001:db8:0:100::/64") is None
    for address in addresses:
        limits.socket_closed(address)
    assert limits.admit_socket(addresses[0]) is None


async def test_forwarded_headers_count_only_from_a_trusted_proxy(start_server, home):
    server = await start_server("--trusted-proxies", "127.0.0.2", command=STOPPED_CLOCK)
    forger = Household(server)
    for household, scheme in ((home, "https"), (forger, "http")):
        household.headers |= {"X-Forwarded-Proto": "https", "Host": "play.example"}
        assert (await household.make_room())["url"].startswith(f"{scheme}://play.example/")
    forger.headers["X-Forwarded-Host"] = "forged.example"
    assert (await forger.make_room())["url"].startswith("http://play.example/")
    await forger.use_up_guesses()
    assert (await Household(server).get("/api/rooms/none")).status_code == 429


async def test_a_class_of_40_joins_one_room_and_may_each_try_three_times(home):
    room = f"/api/rooms/{(await home.make_room())['code']}"
    for number in list(range(39)) * 3:
        joined = await home.post(f"{room}/members", name=f"Pupil {number}", token=f"{number:032}")
        assert joined.status_code == 201
    assert len((await home.get(room)).json()["members"]) == 40


async def test_knocks_and_claims_are_limited_for_each_address_and_room(home, limited):
    made = await home.make_room()
    ana = await home.hello(made["code"], made["token"])
    await ana.ask("ok", "set_door", door="knock", ref="1")
    room = f"/api/rooms/{made['code']}"
    for way in ("members", "claims") * (JOINS.burst // 2):
        assert (await home.post(f"{room}/{way}", name="Eve", seat=0)).status_code == 202
    assert_names((await home.post(f"{room}/members", name="Eve")).json(), "join_rate", JOINS.limit)
    assert (await Household(limited).post(f"{room}/members", name="Ben")).status_code == 202
    elsewhere = f"/api/rooms/{(await home.make_room())['code']}"
    assert (await home.post(f"{elsewhere}/members", name="Eve")).status_code == 201


async def test_past_its_addresss_limits_only_a_right_token_gets_an_answer(home):
    made = await home.make_room()
    await home.use_up_guesses()
    home.headers["Authorization"] = "Bearer made-up"
    right, wrong = [await home.get(f"/api/rooms/{code}") for code in (made["code"], new_code())]
    assert (right.status_code, right.text) == (wrong.status_code, wrong.text)
    assert right.status_code == 429
    home.headers["Authorization"] = f"Bearer {made['token']}"
    assert (await home.get(f"/api/rooms/{made['code']}")).json()["you"] == 0


def test_one_addresss_lobby_commands_are_spaced_by_the_size_of_their_rooms(monkeypatch):
    monkeypatch.setattr("yourturn.limits.time", SimpleNamespace(monotonic=lambda: 1000.0))
    limits = Limits(enforced=True)
    family = [limits.reserve(LOBBIES, "198.51.100.7", 6) for _ in range(12)]
    crowd = [limits.reserve(LOBBIES, "203.0.113.9", 40) for _ in range(6)]
    assert family == [0] * 12
    assert crowd == pytest.approx([0, 0, 0, 0.021, 0.061, 0.101])


def test_a_class_is_served_quickly_but_no_address_keeps_that_pace(monkeypatch):
    monkeypatch.setattr("yourturn.limits.time", SimpleNamespace(monotonic=lambda: 1000.0))
    limits = Limits(enforced=True)
    waits = [limits.reserve(LOBBIES, "203.0.113.9", 40) for _ in range(400)]
    assert waits[80] - waits[79] == pytest.approx(0.04)
    assert waits[399] - waits[398] == pytest.approx(0.16)
