"""The default store, when it is locked, full, damaged or old."""

import contextlib
import sqlite3

import psutil
import pytest

from tests.server.hosting.writes import make, move, played, whole_log
from tests.support.players import Client, play_move, start_game
from tests.support.waiting import until
from yourturn.stores.base import ROOM_LIFETIME_SECONDS, RoundWrite, StoreError


def database(path):
    return contextlib.closing(sqlite3.connect(path, isolation_level=None, timeout=30))


@contextlib.contextmanager
def locked(server):
    with database(server.database) as db:
        db.execute("BEGIN IMMEDIATE")
        yield


@contextlib.contextmanager
def full(server):
    """No file of the server's may be written past 4 KiB: enough for its log, but not for a page."""
    process = psutil.Process(server.process.pid)
    before = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (4096, before[1]))
    yield
    process.rlimit(psutil.RLIMIT_FSIZE, before)


@pytest.mark.parametrize("fault", [locked, full])
async def test_a_move_that_cannot_be_stored_is_refused_and_play_resumes(start_server, fault):
    server = await start_server()
    ana, ben = await start_game(server)
    with fault(server):
        await ana.send("act", seq=1, action={"type": "roll"})
        assert (await ben.ask("pong", "ping"))["type"] == "pong"
        assert (await server.http.get("/healthz")).status_code == 503
        assert (await ana.next("error"))["code"] == "unavailable"
        assert await ana.closed() == 1013
        assert "The store failed, so moves are refused. SQLite: " in server.output
    assert (await server.http.get("/healthz")).status_code == 200
    assert (await ana.connect(server)).state["seq"] == ben.state["seq"] == 1
    await play_move([ana, ben])
    await until(lambda: "The store works again" in server.output)

    kept = b"".join(file.read_bytes() for file in server.database.parent.iterdir())
    assert ana.code.encode() in kept
    assert ana.token.encode() not in kept


async def test_a_write_soon_leaves_the_write_ahead_log_for_the_database_file(server):
    made = await server.make_room()
    await until(lambda: made["code"].encode() in server.database.read_bytes())


async def test_only_the_connection_that_writes_ever_checkpoints(open_store, tmp_path, monkeypatch):
    statements, connect = [], sqlite3.connect

    def traced(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.set_trace_callback(lambda text: statements.append((id(connection), text)))
        return connection

    def connections_that_ran(words):
        return {connection for connection, text in statements if words in text}

    monkeypatch.setattr(sqlite3, "connect", traced)
    store = await open_store(f"sqlite:///{tmp_path}/rooms")
    await store.commit(make("CODE", played(1, b"move")))
    await until(lambda: connections_that_ran("wal_checkpoint("))
    assert connections_that_ran("wal_checkpoint(") == connections_that_ran("INSERT")
    assert len(connections_that_ran("INSERT")) == 1


@pytest.mark.parametrize("offset", [0, 4096])
async def test_a_damaged_store_gets_one_line_that_says_how_to_restore_it(
    open_store, tmp_path, offset
):
    path = tmp_path / "rooms"
    store = await open_store(f"sqlite:///{path}")
    await store.commit(make("CODE", played(1, b"move")))
    await store.close()
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(b"\xff" * 4096)
    with pytest.raises(StoreError, match=r"^The store at .* is damaged .* a backup in its place$"):
        await open_store(f"sqlite:///{path}")


async def test_a_corrupt_room_harms_no_other(server):
    sound = await start_game(server)
    made = await server.make_room()
    with database(server.database) as db:
        db.execute("UPDATE parts SET value = substr(value, 9) WHERE code = ?", [made["code"]])
    victim = await Client(made["code"]).open(server)
    assert (await victim.ask("error", "hello", token=made["token"]))["reason"] == "room_damaged"
    assert f"Room {made['code']} cannot be opened" in server.output
    await play_move(sound)
    assert (await server.http.get("/healthz")).status_code == 200


async def test_a_room_expires_with_its_logs_after_30_days_without_play(open_store, tmp_path):
    path = tmp_path / "rooms"
    store = await open_store(f"sqlite:///{path}")
    for code, margin in {"OLD": -3600, "RECENT": 3600}.items():
        await store.commit(make(code, played(1, b"move"), RoundWrite(2, 0, b"new", [b"opening"])))
        await store.commit(move(code, 1, number=2))
        with database(path) as db:
            ageing = "UPDATE rooms SET expires_at = expires_at - ? WHERE code = ?"
            db.execute(ageing, (ROOM_LIFETIME_SECONDS - margin, code))
    await store.close()
    store = await open_store(f"sqlite:///{path}")

    async def swept():
        return await store.load("OLD") is None

    await until(swept)
    assert (await whole_log(store, "OLD", 1), await whole_log(store, "RECENT", 1)) == (
        [],
        [b"move"],
    )
    with database(path) as db:
        assert db.execute("SELECT count(*) FROM log").fetchone() == (3,)
