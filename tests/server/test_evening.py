"""The next evening as a calendar file and a reminder, a tournament's call, and hints."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from icalendar import Calendar

from tests.support.parties import Party
from tests.support.push import PushService

WHEN = "2099-07-03T19:30:00+05:30"
FIELDS = "BEGIN BEGIN DESCRIPTION DTEND DTSTAMP DTSTART END END PRODID SUMMARY UID URL VERSION"


@pytest.fixture
async def service():
    started = await PushService().start()
    yield started
    started.close()


async def test_the_calendar_has_one_event_at_that_moment_with_the_rooms_link(server):
    party = await Party.gather(server, "snakes", "Ana")
    unset = await party.request("GET", "next.ics")
    assert (unset.status_code, unset.json()["reason"]) == (404, "no_date")
    await party["Ana"].do("set_details", next_at=WHEN)
    answer = await party.request("GET", "next.ics")
    assert answer.headers["content-type"] == "text/calendar; charset=utf-8"
    assert "\r\nDTSTART:20990703T140000Z\r\nDTEND:20990703T160000Z\r\n" in answer.text
    [event] = Calendar.from_ical(answer.text).events
    assert (event["summary"], event["url"]) == ("Your Turn", party.room["url"])

    # So that a calendar which is given it again does not show it twice.
    await party["Ana"].do("set_details", title="Cousins")
    [again] = Calendar.from_ical((await party.request("GET", "next.ics")).text).events
    assert (again["summary"], again["uid"]) == ("Cousins", event["uid"])


@pytest.mark.parametrize(
    "text",
    [
        "Tea; cake, and: more",
        "x\r\nEND:VEVENT\r\nBEGIN:VEVENT\r\nSUMMARY:Forged",
        "x\rATTENDEE:mailto:a@example.org\u2028URL:https://example.org",
        r"C:\new\Notes \, \; \\",
        "سهرة 🎲 " * 10,
    ],
)
async def test_players_text_stays_text_in_the_calendar(server, text):
    party = await Party.gather(server, "snakes", "Ana")
    await party["Ana"].do("set_details", title=text, note=text, next_at=WHEN)
    raw = (await party.request("GET", "next.ics")).content
    assert max(len(line.decode().encode()) for line in raw.split(b"\r\n")) <= 75
    lines = raw.decode().replace("\r\n ", "").splitlines()
    fields = [line.split(":", 1) for line in lines]
    assert " ".join(sorted(name for name, _ in fields)) == FIELDS
    assert unescaped(dict(fields)["SUMMARY"]) == party.room["title"]
    assert unescaped(dict(fields)["DESCRIPTION"]) == f"{party.room['note']}\n\n{party.room['url']}"


def unescaped(value):
    """As a calendar reads it, by RFC 5545, section 3.3.11."""
    assert re.fullmatch(r"(\\[\\;,nN]|[^\\;,])*", value)
    return re.sub(r"\\(.)", lambda found: "\n" if found[1] in "nN" else found[1], value)


@pytest.mark.parametrize("door", ["knock", "closed"])
async def test_behind_a_shut_door_only_members_get_the_calendar(server, door):
    party = await Party.gather(server, "snakes", "Ana", "Ben")
    await party["Ana"].do("set_details", note="The key is under the mat", next_at=WHEN)
    await party["Ana"].do("set_door", door="knock")
    await party.join("Stranger")
    await party["Ana"].do("set_door", door=door)
    for outsider in (None, party["Stranger"]):
        answer = await party.request("GET", "next.ics", by=outsider)
        assert answer.status_code in (401, 403)
        assert "mat" not in answer.text
    assert "under the mat" in (await party.request("GET", "next.ics", by=party["Ben"])).text


async def test_the_reminder_comes_an_hour_before_in_a_room_that_nobody_has_open(
    start_server, service
):
    server = await start_server("--no-rate-limits", *service.flags)
    party = await Party.gather(server, "snakes", "Ana", "Ben")
    phone = await service.subscribe(server, party.code, party["Ben"].token, "es")
    await party.drop("Ben")
    soon = datetime.now(UTC) + timedelta(hours=1, seconds=2)
    await party["Ana"].do("set_details", title="Cousins", next_at=soon.isoformat())
    await party["Ana"].close()
    await server.restart()
    told = await phone.next()
    assert datetime.now(UTC) >= soon - timedelta(hours=1)
    assert (told["kind"], told["title"]) == ("evening", "La noche de juegos empieza pronto")
    assert "\u2068Cousins\u2069" in told["body"]

    # A new title is no new evening, but a new time is.
    ana = await party.connect("Ana", party["Ana"].token)
    await ana.do("set_details", title="Uncles")
    await ana.do("set_details", title="Aunts", next_at=(soon - timedelta(minutes=30)).isoformat())
    assert "Aunts" in (await phone.next())["body"]
    assert phone.kinds == ["evening", "evening"]


async def test_an_entrant_is_called_as_soon_as_their_time_to_get_ready_runs(start_server, service):
    server = await start_server("--no-rate-limits", *service.flags)
    party = await Party.gather(server, "snakes", "Ana", "Ben", "Cleo")
    phone = await service.subscribe(server, party.code, party["Ben"].token)
    await party["Ana"].do("start_tournament", format="knockout", game="snakes")
    await party.drop("Ben")
    await party.ready("Ana")
    assert (await phone.next())["kind"] == "ready"


async def test_a_hint_is_a_legal_move_and_changes_nothing(server):
    party = await Party.gather(server, "four", "Ana")
    ana = party["Ana"]
    await ana.do("add_bot")
    assert (await party.request("GET", "hint", by=ana)).json()["reason"] == "no_hints"
    await party.start()
    hint = await party.get("hint")
    await party.settle()
    assert (ana.room["hints"], hint["seq"], ana.state["seq"]) == (True, 1, 1)
    assert hint["action"] in ana.state["legal"]


async def test_nobody_gets_a_hint_against_a_person_or_for_anothers_seat(server):
    party = await Party.gather(server, "uno", "Ana")
    await party["Ana"].do("add_bot")
    await party.start()
    await party.join("Ben")
    for asker, reason in ((None, "not_a_player"), (party["Ben"], "no_hints")):
        assert (await party.request("GET", "hint", by=asker)).json()["reason"] == reason

    friends = await Party.gather(server, "four", "Ana", "Ben")
    await friends.start()
    await friends.drop("Ben")
    await friends["Ana"].do("stand_in", seat=1)
    refused = await friends.request("GET", "hint", by=friends["Ana"])
    assert (refused.json()["reason"], friends.room["hints"]) == ("no_hints", False)
