"""Nobody with the link can destroy a room, see a hand, play for someone else or crowd others out.

Ana owns each room. Wrong TV codes are in `hosting/test_limits.py`.
"""

import json
import secrets

import pytest

from tests.conftest import close_cleanly
from tests.support.parties import Party, Person
from tests.support.push import PushService
from tests.support.server import Server
from tests.support.waiting import until

DAY = 86_400
STRANGER, FRIEND = "203.0.113.9", "198.51.100.7"


@pytest.fixture(scope="module")
async def push():
    service = await PushService().start()
    yield service
    service.close()


@pytest.fixture(scope="module")
async def server(tmp_path_factory, push):
    flags = ("--no-rate-limits", "--bot-pace", "0", *push.flags)
    shared = await Server(tmp_path_factory.mktemp("trust"), *flags).start()
    yield shared
    await close_cleanly(shared)


def saw_a_hand(person):
    return any(state["view"]["hand"] for state in person.all("state"))


async def test_no_seat_is_lent_so_nobody_comes_to_hold_two(start_server):
    server = await start_server()
    party = await Party.gather(server, "snakes", "Ana", "Ben", "Cleo", turn_seconds=DAY)
    await party.start()
    await party.drop("Cleo")
    claim = await party.claim("Stranger", "Cleo")
    await party["Ben"].refused("answer_claim", id=claim, approve=True)
    await party["Ana"].refused("sit", member=party.ids["Cleo"])
    await party["Ana"].do("stand_in", seat=2)
    for name in ("Ana", "Ben"):
        await party[name].do("resign")
    await party.come_back("Cleo")
    assert party.seated() == ["Ana", "Ben", "Cleo"]

    await server.restart()
    await party.come_back("Ana", "Ben", "Cleo")
    assert party.wins() == {"Ana": 0, "Ben": 0, "Cleo": 1}


async def test_a_newcomer_cannot_take_the_owners_hand_with_a_second_tab(server):
    party = await Party.gather(server, "uno", "Ana", "Ben")
    await party.start()
    before = party["Ana"].state
    await party.drop("Ana")
    await party.join("Mallory")
    claim = await party.claim("Second tab", "Ana")
    for approver in ("Mallory", "Ben", "Second tab"):
        assert "answer_claim" not in party[approver].room["may"]
        await party[approver].refused("answer_claim", id=claim, approve=True)
    await party["Second tab"].refused("resign")
    await party.leave("Mallory", erase=True)

    assert not saw_a_hand(party["Second tab"])
    await party.come_back("Ana")
    assert (party["Ana"].state["seq"], party["Ana"].state["view"]) == (
        before["seq"],
        before["view"],
    )


async def test_only_those_who_can_approve_a_claim_are_asked_and_the_asker_sees_who(server, push):
    party = await Party.gather(server, "uno", "Ana", "Ben", "Cleo", "Dev")
    await party["Ana"].do("set_role", member=party.ids["Dev"], role="cohost")
    phones = {
        name: await push.subscribe(server, party.code, party[name].token) for name in ("Ana", "Dev")
    }
    await party.start()
    hand = party["Cleo"].state["view"]["hand"]
    await party.drop("Ana", "Cleo", "Dev")
    claim = await party.claim("New phone", "Cleo")

    assert party["Ben"].room["place_claims"] == party["Ben"].room["claims"] == []
    [shown] = party["New phone"].room["place_claims"]
    assert {party.name_of(one) for one in shown["approvers"]} == {"Ana", "Cleo", "Dev"}
    for phone in phones.values():
        await until(lambda phone=phone: "knock" in phone.kinds)

    await party.come_back("Dev")
    await party["Dev"].do("answer_claim", id=claim, approve=True)
    await party.settle()
    assert party["New phone"].room["me"] == party.ids["Cleo"]
    assert party["New phone"].state["view"]["hand"] == hand
    assert list(party.wins()) == ["Ana", "Ben", "Cleo", "Dev"]


async def test_a_knock_under_an_absent_players_name_shows_both_sides_one_number(server):
    party = await Party.gather(server, "uno", "Ana", "Ben")
    await party["Ana"].do("set_door", door="knock")
    await party.start()
    await party.drop("Ben")
    answer = await party.request("POST", "members", json={"name": "ben"})
    knocker = await party.connect("Knocker", answer.json()["token"])

    [knock] = party["Ana"].room["knocks"]
    assert knock["check"] == knocker.room["knock_check"]
    assert knock["check"].isdigit()
    assert knock["member"] == party.ids["Ben"]
    await party["Ana"].do("answer_knock", id=knock["id"], approve=True)
    await party.settle()
    assert knocker.room["me"] not in (None, party.ids["Ben"])
    assert not saw_a_hand(knocker)


async def test_what_was_done_to_your_seat_is_kept_until_you_have_seen_it(server):
    party = await Party.gather(server, "snakes", "Ana", "Ben", "Cleo")
    await party.start()
    await party.drop("Cleo")
    await party["Ben"].do("stand_in", seat=2)
    await party["Ben"].do("sit_out")
    await party.leave("Ben")
    for number in range(9):
        await party["Ana"].do("set_door", door="open")
        joined = await party.request("POST", "members", json={"name": f"Passer {number}"})
        await party["Ana"].do("remove", member=joined.json()["id"])

    def unseen():
        return [notice for notice in party["Cleo"].room["notices"] if notice["unseen"]]

    for _ in range(2):
        await party.come_back("Cleo")
        [notice] = unseen()
        assert (notice["kind"], notice["name"], notice["by"]) == ("stand_in", "Cleo", "Ben")
        await party.drop("Cleo")
    await party.come_back("Cleo")
    await party["Cleo"].do("seen_notices", id=notice["id"])
    assert unseen() == []


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("stand_in", {"seat": 0}),
        ("stand_in", {"seat": 1}),
        ("set_timer", {"turn_seconds": None}),
        ("set_timer", {"turn_seconds": 2}),
        ("pause", {}),
    ],
    ids=str,
)
async def test_no_guest_can_have_a_slow_round_played_out(server, kind, fields):
    party = await Party.gather(server, "snakes", "Ana", "Ben", "Cleo", turn_seconds=DAY)
    await party.start()
    await party.drop("Ana", "Ben")
    await party.join("Mallory")
    for guest in (party["Cleo"], party["Mallory"]):
        assert await guest.refused(kind, **fields) != "invalid"
        assert kind not in guest.room["may"]
    assert (party.room["turn_seconds"], party["Cleo"].state["seq"]) == (DAY, 1)


@pytest.mark.parametrize("by", ["bot", "timer"])
async def test_a_move_that_was_made_for_you_is_told_as_such(server, by):
    party = await Party.gather(server, "snakes", "Ana", "Ben", turn_seconds=DAY)
    await party.start()
    await party.drop("Ben")
    ana = party["Ana"]
    await party.play(until=lambda: not ana.must_act)
    seq = ana.state["seq"]
    await (ana.do("stand_in", seat=1) if by == "bot" else ana.do("set_timer", turn_seconds=2))
    await ana.reach(seq + 1)
    [live] = [state for state in ana.all("state") if state["seq"] == seq + 1][:1]
    assert (live["by"], live["mover"]) == (by, 1)

    recap = await party.request("GET", f"recap?since={seq}", by=party["Ben"])
    assert recap.json()["steps"][1]["by"] == by
    await party.come_back("Ben")
    [notice] = [notice for notice in party["Ben"].room["notices"] if notice["unseen"]]
    assert (notice["kind"], notice["by"]) == ("stand_in" if by == "bot" else "timer_set", "Ana")


async def test_a_guest_cannot_put_a_round_on_the_absent_owners_record(server):
    party = await Party.gather(server, "snakes", "Ana", "Ben")
    await party.drop("Ana")
    ben = party["Ben"]
    await ben.refused("stand_in", seat=0)
    await party.ready("Ben")
    await ben.refused("start")

    await ben.do("add_bot")
    await party.start(without_absent=True)
    await ben.do("resign")
    assert party.places(await party.last_result()) == [[None], ["Ben"]]


@pytest.mark.parametrize("door", ["knock", "closed"])
async def test_a_shut_room_does_not_open_when_its_last_member_leaves(server, door):
    party = await Party.gather(server, "snakes", "Ana", "Mallory")
    await party["Ana"].do("chat", text="our secret")
    await party["Ana"].do("remove", member=party.ids["Mallory"])
    await party.clients.pop("Mallory").closed()
    await party["Ana"].do("set_door", door=door)
    token = party["Ana"].token
    await party.leave("Ana")

    for route in ("members", "seats"):
        assert (await party.request("POST", route, json={"name": "Mallory"})).status_code != 201
    assert (await party.request("GET", "history")).status_code == 403
    watcher = await party.connect("Watcher", None)
    assert watcher.room["outside"]
    assert "our secret" not in json.dumps(watcher.frames)

    await party.join("Ana", token=token)
    assert [member["role"] for member in party["Ana"].room["members"]] == ["owner"]


async def test_one_visitor_cannot_fill_the_room_and_is_removed_in_one_go(server):
    party = await Party.gather(server, "snakes", "Ana")
    for number in range(39):
        await party.request("POST", "members", address=STRANGER, json={"name": f"Sock {number}"})
    await party.join("Ben", FRIEND)

    sock = next(one for one in party.room["members"] if one["name"].startswith("Sock"))
    await party["Ana"].do("remove", member=sock["id"], crowd=True)
    assert list(party.wins()) == ["Ana", "Ben"]


async def test_one_visitors_claims_push_out_nobody_elses(server):
    party = await Party.gather(server, "snakes", "Ana", "Ben")
    await party["Ana"].do("set_door", door="closed")
    await party.drop("Ben")
    claim = await party.claim("New phone", "Ben", FRIEND)
    for _ in range(16):
        await party.request("POST", "claims", address=STRANGER, json={"seat": 1})

    await party["Ana"].do("answer_claim", id=claim, approve=True)
    await party.settle()
    assert party["New phone"].room["me"] == party.ids["Ben"]


async def test_one_visitors_knocks_keep_nobody_out_and_are_cleared_in_one_go(server):
    party = await Party.gather(server, "snakes", "Ana")
    ana = party["Ana"]
    await ana.do("set_door", door="knock")
    for number in range(8):
        await party.join(f"Sock {number}", STRANGER)
    socks = [party.clients.pop(f"Sock {number}") for number in range(8)]
    knock = await party.join("Ben", FRIEND)
    await ana.do("answer_knock", id=knock, approve=True)

    await ana.do("clear_door")
    assert (ana.room["knocks"], list(party.wins())) == ([], ["Ana", "Ben"])
    assert [await sock.closed() for sock in socks] == [1008] * 8


async def test_a_knocker_who_stops_waiting_is_gone_from_the_door(server):
    party = await Party.gather(server, "snakes", "Ana")
    await party["Ana"].do("set_door", door="knock")
    knock = await party.join("Ben")
    await party.leave("Ben")
    assert party.room["knocks"] == []
    await party["Ana"].refused("answer_knock", id=knock, approve=True)
    assert party.seated() == ["Ana"]


async def test_a_tv_that_is_switched_off_is_listed_and_can_be_sent_away(server):
    party = await Party.gather(server, "snakes", "Ana")
    ana = party["Ana"]
    made = (await party.request("POST", "displays")).json()
    await (await Person(party.code, made["token"]).connect(server)).close()
    await party.settle()
    await ana.until(lambda: not any(display["online"] for display in ana.room["displays"]))
    assert [display["id"] for display in ana.room["displays"]] == [made["id"]]

    await ana.do("answer_display", id=made["id"], approve=False)
    back = await Person(party.code).open(server)
    assert (await back.ask("error", "hello", token=made["token"]))["reason"] == "display_dismissed"


async def test_an_erased_name_is_gone_though_the_server_is_killed_at_once(start_server):
    server, name = await start_server(), f"Zeb{secrets.token_hex(4)}"
    party = await Party.gather(server, "snakes", "Ana", name)
    await party[name].do("chat", text=f"I am {name}")
    for _ in range(30):
        await party.start()
        await party[name].do("resign")
    await party[name].do("leave", erase=True)
    await server.restart()

    def files_that_hold_it():
        files = server.database.parent.glob(f"{server.database.name}*")
        return [file for file in files if name.encode() in file.read_bytes()]

    await until(lambda: not files_that_hold_it())
    for path in ("rounds/30", "rounds/1", "history", "leaderboard", ""):
        answer = await party.request("GET", path)
        assert answer.is_success
        assert name not in answer.text
