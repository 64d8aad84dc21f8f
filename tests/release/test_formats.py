"""What any release stored opens whole, and what a newer one stored is left alone."""

import contextlib
import shutil
import sqlite3
from collections import defaultdict

import pytest

from tests.release.saved import FIXTURES, RESTORE, assert_seen_again, execute, read_lines
from tests.release.scenes import LINKS, at_table, play, play_stage, resign, tables_in
from tests.server.hosting.conftest import open_store
from tests.support.parties import Party
from yourturn.stores.base import StoreError
from yourturn_engine.records.record import Record
from yourturn_engine.records.replay import verify
from yourturn_engine.storage import FORMAT

__all__ = ["open_store"]


@pytest.fixture(params=RESTORE)
def restore(request, tmp_path, start_redis, start_server):
    """Gives a server on the rooms of a format, and the visits that were made to them."""

    async def restore(number):
        folder = FIXTURES / f"format-{number}"
        store = await RESTORE[request.param](folder, tmp_path, start_redis)
        server = await start_server("--no-rate-limits", store=store)
        return server, read_lines(folder / f"{request.param}-seen.jsonl")

    return restore


async def checked_record(party, number):
    record = await party.get(f"rounds/{number}")
    verify(Record.model_validate(record))
    return record


async def finish_each_round(party):
    for table in tables_in(party, "playing"):
        player = at_table(party, table)[0]
        number, seq = player.room["round"], player.state["seq"]
        if player.room["paused"]:
            await player.do("unpause")
            await party.settle()
        await play(party, 1, table)
        assert player.state["seq"] > seq
        await resign(party, table)
        await checked_record(party, number)


@pytest.mark.parametrize("number", range(1, FORMAT + 1))
async def test_the_rooms_of_each_format_open_whole_and_play_on(number, restore):
    server, visits = await restore(number)
    in_play = defaultdict(dict)
    for visit in visits:
        await assert_seen_again(server, visit)
        for record in visit["saw"]["records"]:
            verify(Record.model_validate(record))
        if visit["token"] and visit["saw"]["room"]["status"] == "playing":
            in_play[visit["code"]][visit["token"]] = visit["token"]
    assert len(in_play) >= 3
    for code, tokens in in_play.items():
        await finish_each_round(await Party.rejoin(server, code, tokens))


@pytest.fixture
async def rejoin(restore):
    """Gathers the people of one of format 3's scenes."""
    server, visits = await restore(3)

    async def rejoin(scene):
        own = [visit for visit in visits if visit["scene"] == scene and visit["token"]]
        tokens = {visit["name"]: visit["token"] for visit in own}
        return await Party.rejoin(server, own[0]["code"], tokens)

    return rejoin


async def test_a_pause_holds_and_a_hash_chain_goes_on(rejoin):
    party = await rejoin("tables")
    [table] = tables_in(party, "playing")
    mover = next(
        one for one in at_table(party, table) if one.room["you"] == one.state["view"]["turn"]
    )
    number, move = mover.room["round"], {"seq": mover.state["seq"], "action": {"type": "draw"}}
    assert await mover.refused("act", **move) == "paused"
    await mover.do("unpause")
    move["action"] = mover.state["legal"][0]
    assert await mover.refused("act", **move, link="0" * 32) == "wrong_link"
    await party.settle()
    await play(party, LINKS, table)
    assert all(move["link"] for move in (await checked_record(party, number))["moves"])


async def test_a_match_adds_to_its_points(rejoin):
    party = await rejoin("match")
    before = party.standings()
    assert sum(before.values()) > 0
    await play(party, LINKS)
    winner, after = party.name_of((await party.last_result())["winners"][0]), party.standings()
    assert after.pop(winner) > before.pop(winner)
    assert after == before


async def test_a_tournament_seats_its_next_stage(rejoin):
    party = await rejoin("tournament")
    met = [{*table["members"]} for table in party.room["tables"]]
    await play_stage(party)
    points = sorted(row["points"] for row in party.room["tournament"]["standings"])
    assert points[0] == points[1] < points[2] == points[3]
    assert [{*table["members"]} in met for table in party.room["tables"]] == [False, False]


async def test_an_offer_can_be_answered(rejoin):
    party = await rejoin("offer")
    assert party["Ben"].must_act
    await party["Ben"].do("answer_offer", approve=True)
    await party.settle()
    assert party["Ana"].must_act


@pytest.mark.parametrize(
    ("mark", "words"),
    [(f"user_version = {FORMAT + 1}", "newer release"), ("application_id = 7", "another program")],
)
async def test_a_file_that_is_not_this_releases_is_refused_untouched(
    tmp_path, open_store, mark, words
):
    path = tmp_path / "rooms.db"
    shutil.copy(FIXTURES / f"format-{FORMAT}" / "sqlite.db", path)
    execute(path, f"PRAGMA {mark}")
    before = path.read_bytes()
    with pytest.raises(StoreError, match=words):
        await open_store(f"sqlite:///{path}")
    assert path.read_bytes() == before


async def test_one_room_from_a_newer_node_is_refused_and_kept(server):
    made = await server.make_room()
    newer = b'{"format":%d,"room":{"game":"snakes"}}' % (FORMAT + 1)
    head = "WHERE code = ? AND name = 'head'"
    execute(server.database, f"UPDATE parts SET value = ? {head}", [newer, made["code"]])
    answer = await server.http.post(f"/api/rooms/{made['code']}/seats", json={"name": "Ben"})
    assert (answer.status_code, answer.json()["reason"]) == (503, "room_too_new")
    with contextlib.closing(sqlite3.connect(server.database)) as database:
        kept = database.execute(f"SELECT value FROM parts {head}", [made["code"]])
        assert kept.fetchone() == (newer,)
