"""`yourturn rooms`, beside real servers on both stores."""

import asyncio
import contextlib
import shutil
import sqlite3
import stat
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from tests.release.saved import FIXTURES, read_lines, restore_redis, restore_sqlite
from tests.server.hosting.test_sqlite_commits import files_holding
from tests.server.hosting.writes import change, make
from tests.support import forking
from tests.support.commands import json_of, output_of, refusal_of
from tests.support.parties import Party
from tests.support.players import Client, play_move, start_game
from tests.support.server import YOURTURN
from tests.support.waiting import PATIENCE, free_port, until
from yourturn.cli.console import as_json, printable
from yourturn.cli.rooms.access import code_in
from yourturn.stores import store_at
from yourturn.stores.sqlite import mailbox as sqlite_mailbox
from yourturn.stores.sqlite.reading import reading

CODE = "ACDEFGHJK"


@pytest.fixture(params=["sqlite", "redis"])
def hosted(request, server, nodes, redis):
    if request.param == "sqlite":
        return SimpleNamespace(server=server, store=("--store", f"sqlite:///{server.database}"))
    return SimpleNamespace(server=nodes[0], store=("--store", redis.url))


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir() if file.is_file()}


async def test_a_room_that_nobody_has_opened_was_last_active_when_it_was_made(server):
    made = await server.make_room()
    shown = await json_of("rooms", "show", made["code"], "--store", server.database)
    assert abs(datetime.fromisoformat(shown["active_at"]) - datetime.now(UTC)) < timedelta(
        minutes=5
    )


async def test_a_room_in_play_is_listed_and_shown_without_its_secrets(hosted):
    players = await start_game(hosted.server, "uno", name="अनीता")
    code = players[0].code
    line = await players[1].ask("chat", "chat", text="مرحبا 👩‍👩‍👧")
    await play_move(players)

    (listed,) = [
        one for one in await json_of("rooms", "list", *hosted.store) if one["code"] == code
    ]
    shown = await json_of("rooms", "show", code, *hosted.store)
    assert (listed["game"], listed["status"], listed["round"]) == ("uno", "playing", 1)
    assert [(one["name"], one["role"], one["seat"]) for one in shown["members"]] == [
        ("अनीता", "owner", 0),
        ("Ben", "member", 1),
    ]
    (said,) = shown["chat"]
    assert (said["name"], said["text"]) == ("Ben", "مرحبا 👩‍👩‍👧")
    assert datetime.fromisoformat(said["at"]) == datetime.fromisoformat(line["at"])
    for field, days in (("active_at", 0), ("expires_at", 30)):
        ahead = datetime.fromisoformat(shown[field]) - datetime.now(UTC)
        assert abs(ahead - timedelta(days=days)) < timedelta(minutes=5)
    assert not {"key", "secret", "hands", "owner_link"} & set(str(shown).split("'"))

    rows = (await output_of("rooms", "list", *hosted.store)).splitlines()
    assert [row for row in rows if row.startswith(code) and row.endswith("अनीता, Ben")]
    when = f"{datetime.fromisoformat(line['at']).astimezone():%Y-%m-%d %H:%M}"
    assert f"{when}  Ben: مرحبا 👩‍👩‍👧" in await output_of(*hosted.store, "rooms", "show", code)


async def test_a_room_is_shown_with_its_title_and_each_of_its_tables(server):
    party = await Party.gather(server, "snakes", "Ana", "Ben")
    await party["Ana"].do("set_details", title="Friday night", note="Bring snacks")
    for kind, fields in [("open_table", {"game": "uno"}), ("add_bot", {})]:
        await party["Ben"].do(kind, **fields)
    await party.ready("Ben")
    await party["Ben"].do("start")
    words = ("rooms", "show", party.code, "--store", server.database)
    shown, second = await json_of(*words), party["Ben"].room["table"]
    assert (shown["game"], shown["status"]) == ("uno", "playing")
    assert [(one["table"], one["seat"]) for one in shown["members"]] == [(1, 0), (second, 0)]
    lines = {"Title: Friday night", "Note: Bring snacks", "Table 1: snakes, waiting"}
    assert lines < set((await output_of(*words)).splitlines())


async def test_a_new_link_gives_the_owner_their_seat_and_ends_the_old_one(hosted):
    ana, ben = await start_game(hosted.server)
    shown = await json_of("rooms", "show", ana.code, "--owner-link", *hosted.store)
    address, token = shown["owner_link"].split("#")
    assert address.endswith(f"/my-seat/{ana.code}")
    if "sqlite" in hosted.store[1]:
        assert address.startswith(hosted.server.url)
    assert (await ana.next("error"))["code"] == "bad_token"
    again = await Client(ana.code, token).connect(hosted.server)
    assert (again.room["me"], again.room["you"]) == (ana.room["me"], 0)
    assert "delete_room" in again.room["may"]
    await play_move([again, ben])


async def test_players_are_told_of_a_delete_and_other_rooms_play_on(hosted):
    players, others = await start_game(hosted.server), await start_game(hosted.server)
    code = players[0].code
    assert "--yes" in await refusal_of("rooms", "delete", code, *hosted.store, input="")
    await play_move(players)
    await output_of("rooms", "delete", code, *hosted.store, input=" Y\n")
    for player in players:
        assert (await player.next("error"))["reason"] == "room_deleted"
    assert (await hosted.server.http.get(f"/api/rooms/{code}")).status_code == 404
    assert f"no room {code}" in await refusal_of("rooms", "delete", code, "--yes", *hosted.store)
    await play_move(others)


async def test_a_delete_leaves_nothing_in_the_files_even_once_a_reader_held_it_up(start_server):
    server = await start_server("--no-rate-limits")
    store = ("--store", server.database)
    assert stat.S_IMODE(server.database.with_name("rooms.sqlite3-requests").stat().st_mode) == 0o600
    first, second = [await start_game(server, name=name) for name in ("Zuleika", "Quirino")]
    for players, text in ((first, "meet at the old mill"), (second, "my number is")):
        for _ in range(20):
            await players[0].ask("chat", "chat", text=text + "!" * 400)
        await play_move(players)
        await players[0].ask("room", "resign")
    assert files_holding(server.database, "Zuleika")

    await output_of("rooms", "delete", first[0].code, "--yes", *store)
    assert not files_holding(server.database, "Zuleika")
    assert not files_holding(server.database, "old mill")

    with reading(server.database):
        line = await refusal_of("rooms", "delete", second[0].code, "--yes", *store)
        assert "another program is reading" in line
    await until(lambda: not files_holding(server.database, "Quirino"))
    await play_move(await start_game(server))
    assert "ERROR" not in server.output


async def test_with_no_server_the_command_makes_the_change_itself(tmp_path, start_server):
    server = await start_server()
    kept, doomed = await start_game(server), await start_game(server, name="Zuleika")
    await play_move(kept)
    server.kill()
    store = ("--store", server.database)
    await output_of("rooms", "delete", doomed[0].code, "--yes", *store)
    assert not files_holding(server.database, "Zuleika")
    shown = await output_of(
        *("rooms", "show", kept[0].code, "--owner-link", *store),
        env={"YOURTURN_PUBLIC_URL": "https://example.org/games"},
    )
    address, token = shown.splitlines()[-1].split("#")
    assert address == f"https://example.org/games/my-seat/{kept[0].code}"
    await server.start()
    assert (await Client(kept[0].code, token).connect(server)).state["view"] == kept[0].state[
        "view"
    ]


async def test_a_server_that_does_not_answer_is_left_no_request(tmp_path, open_store, monkeypatch):
    path = tmp_path / "rooms.sqlite3"
    await (await open_store(f"sqlite:///{path}")).commit(make(CODE))
    monkeypatch.setattr(sqlite_mailbox, "TAKE_PATIENCE_SECONDS", 0.1)
    with contextlib.closing(sqlite3.connect(f"{path}-requests")) as mailbox:
        mailbox.execute(sqlite_mailbox.TABLE)
        line = await refusal_of("rooms", "delete", CODE, "--yes", "--store", path)
        assert "Nothing was changed" in line
        assert not mailbox.execute("SELECT * FROM requests").fetchall()


async def test_a_command_says_at_once_if_the_server_dies_before_it_answers(start_server):
    server = await start_server()
    code = (await server.make_room())["code"]

    def is_taken():
        with contextlib.closing(sqlite3.connect(f"{server.database}-requests")) as mailbox:
            return mailbox.execute("SELECT 1 FROM requests WHERE taken").fetchone()

    # The reader keeps the server waiting, so that it dies halfway.
    with reading(server.database):
        words = ("rooms", "delete", code, "--yes", "--store", server.database)
        deleting = asyncio.create_task(refusal_of(*words))
        await until(is_taken)
        server.kill()
        assert "The server stopped answering" in await asyncio.wait_for(deleting, PATIENCE)


async def test_a_damaged_room_is_listed_and_can_be_deleted(tmp_path):
    url = f"sqlite:///{tmp_path}/rooms"
    store = store_at(url)
    await store.open()
    await store.commit(change(CODE, 0, {"head": b"Zuleika"}))
    await store.close()
    (room,) = await json_of("rooms", "list", "--store", url)
    assert room["status"] == "unreadable"
    assert "cannot be read" in await output_of("rooms", "show", CODE, "--store", url)
    await output_of("rooms", "delete", CODE, "--yes", "--store", url)
    assert await json_of("rooms", "list", "--store", url) == []
    assert not files_holding(tmp_path / "rooms", "Zuleika")


@pytest.mark.parametrize("format_name", ["format-1", "format-2"])
async def test_reading_changes_no_store_of_any_format(format_name, tmp_path, start_redis):
    folder = FIXTURES / format_name
    sqlite = await restore_sqlite(folder, tmp_path, start_redis)
    redis = await start_redis()

    async def the_same_redis():
        return redis

    await restore_redis(folder, tmp_path, the_same_redis)
    before = contents(tmp_path), redis.stored_bytes()
    for url, seen in ((sqlite, "sqlite-seen.jsonl"), (redis.url, "redis-seen.jsonl")):
        rooms = await json_of("rooms", "list", "--store", url)
        assert {room["code"] for room in rooms} == {
            one["code"] for one in read_lines(folder / seen)
        }
        for room in rooms:
            assert "  owner  " in await output_of("rooms", "show", room["code"], "--store", url)
    assert (contents(tmp_path), redis.stored_bytes()) == before


@pytest.mark.parametrize(
    "command",
    [("rooms", "list"), ("rooms", "show", CODE), ("rooms", "delete", CODE), ("backup", "new.db")],
)
async def test_a_bad_store_gets_one_line_and_nothing_is_made(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.db").write_text("Not a database. " * 20)
    (tmp_path / "empty.db").touch()
    shutil.copy(FIXTURES / "format-2" / "sqlite.db", "newer.db")
    with contextlib.closing(sqlite3.connect("newer.db")) as newer:
        newer.execute("PRAGMA user_version = 99")
    before = contents(tmp_path)
    causes = {
        "sqlite:///missing/rooms.db": "There is no store at",
        "notes.db": "not a database",
        "empty.db": "is empty",
        "newer.db": "newer release",
        f"redis://:hunter2@127.0.0.1:{free_port()}": "Redis at 127.0.0.1",
        "postgres://:hunter2@127.0.0.1/x.db": "--store takes",
        "": "--store is empty",
    }
    for store, cause in causes.items():
        line = await refusal_of(*command, "--store", store)
        assert cause in line
        assert "hunter2" not in line
    assert (contents(tmp_path), len(list(tmp_path.iterdir()))) == (before, len(before))


@pytest.mark.parametrize(
    ("words", "cause"), [(["rooms", "show"], "CODE"), (["rooms", "list", "--jsno"], "--jsno")]
)
def test_a_bad_argument_gets_one_line(words, cause):
    returncode, (line,) = forking.run([*YOURTURN, *words])
    assert (returncode, cause in line) == (2, True)


@pytest.mark.parametrize(
    "typed",
    [
        [" acdefghjk\n"],
        ["ACD", "EFG", "HJK"],
        ["acd-efg-hjk."],
        ["ＡＣＤＥＦＧＨＪＫ"],
        ["https://example.org/r/r/acdefghjk/?fbclid=x"],
        ["Join", "us:", "<http://192.168.1.4:8000/r/ACDEFGHJK>!"],
        ["example.org/games/my-seat/ACDEFGHJK#s3cr3t-token"],
    ],
)
def test_a_code_is_taken_as_people_paste_it(typed):
    assert code_in(typed) == CODE


def test_players_text_cannot_drive_the_terminal_and_any_script_is_left_alone():
    assert printable("a\x1b[2J\x9b\r\n\u202e\u2028") == r"a\x1b[2J\x9b\r\n\u202e\u2028"
    assert as_json(["\x1b\x9b\x7f\u202e"]) == r'["\u001b\u009b\u007f\u202e"]'
    ordinary = "می\u200cخواهم क्\u200dष 山田\u3000太郎 👩\u200d👧 \U0001fae8"
    assert printable(ordinary) == ordinary
