"""Web Push, against a stand-in service on loopback. No server here may send to any other."""

import asyncio
import secrets
import time
from datetime import UTC, datetime, timedelta
from email.utils import formatdate
from functools import partial
from types import SimpleNamespace

import pytest

from tests.support.players import play_move, seat_players, start_round
from tests.support.push import Device, PushService
from tests.support.running_time import RunningTime
from tests.support.server import Server
from tests.support.waiting import until
from yourturn import failures
from yourturn.push import sealing
from yourturn.push.notification import Notification
from yourturn.push.sender import Outcome, Sender
from yourturn.push.services import BROWSERS_SERVICES, service_of
from yourturn.push.texts import TEXTS
from yourturn_engine.messages import NewSubscription

HOUR = 3600


@pytest.fixture(scope="module")
async def service():
    started = await PushService().start()
    yield started
    started.close()


@pytest.fixture(scope="module")
async def pusher(service, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pusher")
    flags = ("--no-rate-limits", "--public-url", "https://play.example.org/", *service.flags)
    server = await Server(folder, *flags, command=RunningTime(folder).command).start()
    yield server
    await server.close()
    assert "Traceback" not in server.output, server.output
    assert "/push/" not in server.output


async def look(player, looking):
    await player.send("looking", looking=looking)
    # A command waits behind the telling of other nodes, which a ping would not.
    await player.ask("ok", "seen_notices", id=0, ref=secrets.token_hex(4))


async def ben_is_away(server, service, **more):
    """Ana is to move, and Ben's tab is hidden."""
    ana, ben = await start_round(await seat_players(server, **more))
    phone = await service.subscribe(server, ben.code, ben.token)
    await look(ben, False)
    return ana, ben, phone


async def outcomes(server, outcome):
    return await server.metric(f'yourturn_notifications_total{{outcome="{outcome}"}}')


async def is_at_rest(server):
    return await server.metric("yourturn_notifications_in_flight") == 0


async def test_a_turn_is_told_in_your_language_only_when_you_are_not_looking(pusher, service):
    players = ana, ben = await seat_players(pusher)
    phone = await service.subscribe(pusher, ben.code, ben.token, "es-MX")
    await start_round(players)
    await play_move(players)
    await play_move(players)
    await look(ben, False)
    await play_move(players)
    assert await phone.next() == {
        "kind": "turn",
        "code": ben.code,
        "title": "Es tu turno",
        "body": "Serpientes y escaleras · \u2068Ana\u2069",
        "lang": "es",
        "dir": "ltr",
    }
    await play_move(players)
    await ben.close()
    await ana.until(lambda: not ana.room["seats"][1]["online"])
    await ana.act()
    await phone.next()
    assert phone.kinds == ["turn", "turn"]
    assert phone.headers[0]["topic"] == phone.headers[1]["topic"]
    assert ben.code not in str(phone.headers)
    assert phone.claims[0]["sub"] == "https://play.example.org"


async def test_a_knock_and_a_start_are_told_and_no_card_is(pusher, service):
    players = ana, *_ = await seat_players(pusher, "uno", seats=3)
    phones = [await service.subscribe(pusher, one.code, one.token) for one in players]
    for player in players:
        await look(player, False)
    await ana.ask("ok", "set_door", door="knock", ref="door")
    await pusher.http.post(f"/api/rooms/{ana.code}/members", json={"name": "<b>Dev"})
    knock = await phones[0].next()
    assert (knock["kind"], knock["body"].splitlines()[0]) == ("knock", "\u2068<b>Dev\u2069")

    await start_round(players)
    told = [await phone.next() for phone in phones]
    turn = ana.state["view"]["turn"]
    assert [one["kind"] for one in told] == ["turn" if at == turn else "start" for at in range(3)]
    assert told[0]["body"] == "UNO · \u2068Ben\u2069, \u2068Cleo\u2069"


async def test_a_claim_is_told_only_to_those_who_can_approve_it(pusher, service):
    players = ana, _, cleo = await seat_players(pusher, "uno", seats=3)
    anas, bens, cleos = [await service.subscribe(pusher, one.code, one.token) for one in players]
    for player in players:
        await look(player, False)
    claim = {"member": cleo.room["me"]}
    assert (await pusher.http.post(f"/api/rooms/{ana.code}/claims", json=claim)).status_code == 202
    for phone in (anas, cleos):
        told = await phone.next()
        assert (told["kind"], told["body"].splitlines()[0]) == ("knock", "\u2068Cleo\u2069")
    await start_round(players)
    assert (await bens.next())["kind"] in ("start", "turn")


async def test_a_service_that_hangs_delays_no_move(pusher, service):
    ana, ben, phone = await ben_is_away(pusher, service)
    phone.answering.clear()
    await play_move([ana, ben])
    await until(lambda: phone.requests == 1)
    await play_move([ana, ben])
    await play_move([ana, ben])
    assert phone.messages == []
    phone.answering.set()


async def test_a_busy_service_is_tried_again_and_a_redirect_is_not_followed(pusher, service):
    ana, ben, phone = await ben_is_away(pusher, service)
    phone.answers = [503, 307]
    refused = await outcomes(pusher, "refused")
    await play_move([ana, ben])

    async def has_given_up():
        return await outcomes(pusher, "refused") > refused

    await until(has_given_up)
    assert (phone.requests, service.faults) == (2, [])


async def test_a_throttled_notification_waits_as_long_as_it_was_asked_to(
    service, start_server, tmp_path
):
    clock = RunningTime(tmp_path)
    server = await start_server(*service.flags, command=clock.command)
    ana, ben, phone = await ben_is_away(server, service, turn_seconds=24 * HOUR)
    phone.answers = [(429, {"Retry-After": str(HOUR)}, b"")]
    await play_move([ana, ben])
    await until(lambda: phone.requests == 1)
    await until(partial(is_at_rest, server))
    await clock.skip(minutes=59)

    # Another room's try, which falls due later, shows that this one was passed over.
    *others, other_phone = await ben_is_away(server, service, turn_seconds=24 * HOUR)
    other_phone.answers = [503]
    await play_move(others)
    await other_phone.next()
    assert phone.requests == 1
    await clock.skip(minutes=1)
    assert (await phone.next())["kind"] == "turn"


@pytest.mark.parametrize("ending", [404, 410, "unsubscribe"])
async def test_a_subscription_that_has_ended_is_not_used_again(pusher, service, ending):
    ana, ben, old_phone = await ben_is_away(pusher, service)
    phone = await service.subscribe(pusher, ben.code, ben.token)
    if ending == "unsubscribe":
        address = f"/api/rooms/{ben.code}/subscriptions/{old_phone.id}"
        response = await pusher.http.delete(
            address, headers={"Authorization": f"Bearer {ben.token}"}
        )
        assert response.status_code == 200
    else:
        old_phone.answers = [ending]
    await play_move([ana, ben])
    await phone.next()

    await until(partial(is_at_rest, pusher))
    await play_move([ana, ben])
    await play_move([ana, ben])
    await phone.next()
    await until(partial(is_at_rest, pusher))
    assert old_phone.requests == (ending != "unsubscribe")


@pytest.fixture
async def outbox(service, open_store, tmp_path, monkeypatch):
    """A sender in this process, and one device that it sends to."""
    monkeypatch.setattr(failures, "_quiet_until", {})
    sender = Sender(await open_store(f"sqlite:///{tmp_path}/rooms"), [service.origin])
    device = service.device(await sender.public_key())
    wanted = NewSubscription(**device.subscription)
    subscription = await sender.accept(wanted, "https://play.example.org")
    message = Notification(b"{}", {"ttl": "60"})
    yield SimpleNamespace(device=device, send=lambda: sender.send(subscription, message))
    await sender.close()


@pytest.mark.parametrize(
    ("status", "retry_after", "outcome", "seconds"),
    [
        (429, "120", Outcome.TRY_LATER, 120),
        (406, "7", Outcome.TRY_LATER, 7),
        (503, "{in_an_hour}", Outcome.TRY_LATER, HOUR),
        (503, "soon", Outcome.TRY_LATER, 0),
        (503, "9" * 30, Outcome.TRY_LATER, 24 * HOUR),
        (403, "120", Outcome.REFUSED, 0),
    ],
)
async def test_a_service_says_how_long_to_wait(outbox, status, retry_after, outcome, seconds):
    retry_after = retry_after.format(in_an_hour=formatdate(time.time() + HOUR, usegmt=True))
    outbox.device.answers = [(status, {"Retry-After": retry_after}, b"")]
    assert await outbox.send() == (outcome, pytest.approx(seconds, rel=0.02))


@pytest.mark.parametrize(
    ("headers", "body", "reason"),
    [
        ({}, '{"reason":"BadJwtToken"}', "BadJwtToken"),
        ({"X-WNS-Error-Description": "Token expired"}, "", "Token expired"),
        ({}, "No access to PATH\nERROR forged" + "." * 5000, "No access to"),
    ],
)
async def test_a_refusal_is_logged_with_its_reason_and_never_the_endpoint(
    outbox, caplog, headers, body, reason
):
    outbox.device.answers = [(403, headers, body.replace("PATH", outbox.device.path).encode())]
    await outbox.send()
    (line,) = [line for line in caplog.messages if "answered 403" in line]
    assert reason in line
    assert outbox.device.path not in line
    assert line.isprintable()
    assert len(line) < 300


async def test_a_signature_is_used_for_an_hour(outbox, monkeypatch):
    start = time.time() // HOUR * HOUR
    for elapsed in (0, HOUR - 1, HOUR):
        monkeypatch.setattr(sealing, "time", SimpleNamespace(time=(start + elapsed).__float__))
        await outbox.send()
    first, second, third = (headers["authorization"] for headers in outbox.device.headers)
    assert first == second != third


async def test_only_a_member_subscribes_with_real_keys_at_an_allowed_service(pusher, service):
    made = await pusher.make_room()
    good = Device(service.origin, None).subscription

    async def refusal(token=made["token"], **changes):
        response = await pusher.http.post(
            f"/api/rooms/{made['code']}/subscriptions",
            json={**good, **changes},
            headers={"Authorization": f"Bearer {token}"},
        )
        return response.status_code, response.json().get("reason")

    assert await refusal(token="stranger") == (409, "not_a_player")
    assert await refusal(endpoint=f"{pusher.url}/healthz") == (400, "unknown_push_service")
    assert await refusal(keys={**good["keys"], "p256dh": "B" * 87}) == (400, "invalid")
    assert await refusal(keys={**good["keys"], "auth": "ü"}) == (400, "invalid")
    assert await refusal() == (201, None)


@pytest.mark.parametrize(
    ("endpoint", "is_known"),
    [
        ("https://fcm.googleapis.com/fcm/send/abc:APA91b-_", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/gAAAA", True),
        ("https://web.push.apple.com/QGuQ", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=BQYAAA%2b", True),
        ("http://fcm.googleapis.com/x", False),
        ("https://fcm.googleapis.com:8443/x", False),
        ("https://fcm.googleapis.com.evil.test/x", False),
        ("https://fcm.googleapis.com@evil.test/x", False),
        ("https://evil.test\\.push.apple.com/x", False),
        ("https://evil.test/.push.apple.com/x", False),
        ("https://evilpush.apple.com/x", False),
        ("https://fcm.googleapis.com/x\r\nHost: evil.test", False),
        ("", False),
    ],
)
def test_which_addresses_belong_to_the_browsers_services(endpoint, is_known):
    assert (service_of(endpoint, BROWSERS_SERVICES) is not None) == is_known


def test_every_language_has_every_text():
    assert set(TEXTS) == {"en", "es", "pt", "hi", "ar"}
    assert all(texts.keys() >= TEXTS["en"].keys() for texts in TEXTS.values())


async def test_with_two_nodes_and_restarts_each_thing_is_told_once(
    service, start_server, start_redis, tmp_path
):
    store = (await start_redis()).url
    (tmp_path / "other").mkdir()
    time = RunningTime(tmp_path)
    commands = time.command, RunningTime(tmp_path / "other").command
    nodes = await asyncio.gather(
        *(start_server(*service.flags, store=store, command=command) for command in commands)
    )
    keys = await asyncio.gather(*(node.http.get("/api/push") for node in nodes))
    assert keys[0].json() == keys[1].json()
    players = ana, ben = await start_round(
        await seat_players(nodes[0], nodes=nodes, turn_seconds=HOUR)
    )
    bens = await service.subscribe(nodes[0], ben.code, ben.token)
    anas = await service.subscribe(nodes[1], ana.code, ana.token)
    await look(ben, False)
    await play_move(players)
    await bens.next()

    await ana.close()
    await ben.close()

    async def both_have_gone():
        room = (await nodes[0].http.get(f"/api/rooms/{ana.code}")).json()
        return not any(member["online"] for member in room["members"])

    await until(both_have_gone)
    await asyncio.gather(*(node.restart() for node in nodes))
    await time.skip(minutes=45)
    assert "Time left: 1" in (await bens.next())["body"]
    await time.skip(minutes=15)
    await anas.next()
    assert (bens.kinds, anas.kinds) == (["turn", "reminder"], ["turn"])


async def test_the_next_evening_is_told_once_for_each_date_through_two_nodes_and_restarts(
    service, start_server, start_redis, tmp_path
):
    store, command = (await start_redis()).url, RunningTime(tmp_path).command
    nodes = await asyncio.gather(
        *(start_server(*service.flags, store=store, command=command) for _ in range(2))
    )
    ana, ben = await seat_players(nodes[0], nodes=nodes)
    phone = await service.subscribe(nodes[1], ben.code, ben.token)
    await ben.close()

    async def plan(**details):
        await ana.ask("ok", "set_details", ref=secrets.token_hex(4), **details)

    def in_minutes(minutes):
        return (datetime.now(UTC) + timedelta(minutes=minutes)).isoformat()

    # It falls due in a moment, by when the room has nobody in it.
    first = in_minutes(60.02)
    await plan(title="Fridays", next_at=first)
    await ana.close()
    told = await phone.next()
    assert (told["kind"], told["body"]) == ("evening", "Time left: 60 min\n\u2068Fridays\u2069")

    await asyncio.gather(*(node.restart() for node in nodes))
    await ana.connect(nodes[1])
    await plan(title="Fridays", note="Bring cake", next_at=first)
    await plan(title="Fridays", next_at=in_minutes(24 * 60))
    await plan(title="Moved", next_at=in_minutes(30))
    assert (await phone.next())["body"] == "Time left: 30 min\n\u2068Moved\u2069"
    assert phone.kinds == ["evening", "evening"]
