"""The default store under a host's mistakes: files taken away, a second server, a wrong date."""

import shutil
import subprocess
import time

import pytest

from tests.server.hosting.test_sqlite_faults import database
from tests.server.hosting.writes import FIRST, change, make, move
from tests.support.players import play_move, start_game
from tests.support.server import YOURTURN
from tests.support.waiting import free_port, until
from yourturn.stores.base import StoreError

DAY = 24 * 3600


async def test_with_its_files_deleted_a_server_refuses_moves_and_says_why(start_server):
    server = await start_server()
    ana, _ = await start_game(server)
    for file in server.database.parent.glob(f"{server.database.name}*"):
        file.unlink()
    error = await ana.ask("error", "act", seq=1, action={"type": "roll"})
    assert error["code"] == "unavailable"
    assert (await server.http.get("/healthz")).status_code == 503
    assert f"{server.database} was deleted, moved or replaced" in server.output


@pytest.mark.parametrize("mistake", ["log deleted", "moved over", "copied over"])
async def test_a_file_that_is_not_the_one_opened_is_not_used(open_store, tmp_path, mistake):
    path, backup = tmp_path / "rooms", tmp_path / "backup"
    store = await open_store(f"sqlite:///{path}")
    await store.commit(make("A"))
    with database(path) as db:
        db.execute("VACUUM INTO ?", [str(backup)])
    if mistake == "log deleted":
        (tmp_path / "rooms-wal").unlink()
    else:
        (shutil.move if mistake == "moved over" else shutil.copyfile)(backup, path)
    for call in (lambda: store.commit(make("B")), lambda: store.load("B"), store.check):
        with pytest.raises(StoreError, match="deleted, moved or replaced"):
            await call()


async def test_a_backup_scripts_checkpoint_is_not_taken_for_a_replaced_file(open_store, tmp_path):
    store = await open_store(f"sqlite:///{tmp_path}/rooms")
    await store.commit(change("A", 0, {"head": b"large" * 9000}))
    with database(tmp_path / "rooms") as db:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    assert await store.commit(change("A", 1, {"head": b"second"}))


async def test_a_store_that_is_moved_back_works_again(open_store, tmp_path):
    folder = tmp_path / "data"
    store = await open_store(f"sqlite:///{folder}/rooms")
    folder.rename(tmp_path / "elsewhere")
    with pytest.raises(StoreError):
        await store.commit(make("A"))
    (tmp_path / "elsewhere").rename(folder)
    assert await store.commit(make("A"))


async def test_a_second_server_on_the_same_file_refuses_to_start(server, tmp_path):
    players = await start_game(server)
    (tmp_path / "link").symlink_to(server.database)
    flags = ["--host", "127.0.0.1", "--port", str(free_port())]
    command = [*YOURTURN, *flags, "--store", f"sqlite:///{tmp_path}/link"]
    second = subprocess.run(command, capture_output=True, text=True, timeout=30)
    assert second.returncode != 0
    assert "is in use by another server" in second.stderr
    assert "Traceback" not in second.stderr
    await play_move(players)


@pytest.fixture
def start_on_day(open_store, tmp_path, monkeypatch):
    """Restarts the store with the date moved by so many days, and lets its first sweep end."""
    real_time, opened = time.time, []

    async def start(day):
        if opened:
            await opened.pop().close()
        monkeypatch.setattr(time, "time", lambda: real_time() + day * DAY)
        opened.append(await open_store(f"sqlite:///{tmp_path}/rooms"))
        # Each takes a transaction of its own, and so does each of the sweep's few steps.
        for _ in range(20):
            await opened[0].check()
        return opened[0]

    return start


async def test_one_start_with_the_date_far_ahead_deletes_nothing(start_on_day, caplog):
    caplog.set_level("INFO")
    await (await start_on_day(0)).commit(make("A"))
    for day in (40, 40, 0):
        assert await (await start_on_day(day)).load("A") == FIRST
    assert "The date is 40 days later than the store last saw" in caplog.text


async def test_a_date_that_holds_is_believed_and_each_room_has_its_own_lifetime(
    start_on_day, monkeypatch, caplog
):
    caplog.set_level("INFO")
    store = await start_on_day(0)
    await store.commit(make("MONTH"))
    await store.commit(make("YEAR", keep_seconds=365 * DAY))
    monkeypatch.setattr("yourturn.stores.sqlite.clock.DOUBT_SECONDS", 1)
    monkeypatch.setattr("yourturn.stores.sqlite.upkeep.SWEEP_SECONDS", 0.05)
    store = await start_on_day(40)
    await until(lambda: "Expired rooms removed: 1" in caplog.text)
    assert (await store.load("MONTH"), await store.load("YEAR")) == (None, FIRST)


async def test_a_move_made_with_the_date_far_behind_does_not_age_its_room(start_on_day):
    await start_on_day(0)
    await (await start_on_day(-400)).commit(make("A"))
    assert await (await start_on_day(0)).load("A") == FIRST


async def test_a_move_keeps_its_room(open_store, tmp_path, monkeypatch):
    monkeypatch.setattr("yourturn.stores.sqlite.upkeep.SWEEP_SECONDS", 0.01)
    store = await open_store(f"sqlite:///{tmp_path}/rooms")
    for code in ("PLAYED", "IDLE"):
        await store.commit(make(code))
    with database(tmp_path / "rooms") as db:
        db.execute("UPDATE rooms SET expires_at = ?", [int(time.time()) + 1])
    await store.commit(move("PLAYED", 0))

    async def swept():
        return await store.load("IDLE") is None

    await until(swept)
    assert await store.load("PLAYED") == FIRST._replace(rounds={1: (1, b"1")})
