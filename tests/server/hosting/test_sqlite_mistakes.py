"""The default store under a host's mistakes: files taken away, a second server, a wrong date."""

import shutil
import subprocess
import threading
import time

import psutil
import pytest
from yourturn.stores.sqlite_file import StoreFile

from tests.server.hosting.test_sqlite_faults import database
from tests.support.players import play_move, start_game
from tests.support.server import YOURTURN
from tests.support.waiting import free_port, until
from yourturn.stores.base import Filing, Stored, StoreError

DAY = 24 * 3600
FIRST = Stored(1, b"first")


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
    await store.save("A", FIRST, 0, ())
    with database(path) as db:
        db.execute("VACUUM INTO ?", [str(backup)])
    if mistake == "log deleted":
        (tmp_path / "rooms-wal").unlink()
    else:
        (shutil.move if mistake == "moved over" else shutil.copyfile)(backup, path)
    for call in (lambda: store.save("B", FIRST, 0, ()), lambda: store.load("B"), store.check):
        with pytest.raises(StoreError, match="deleted, moved or replaced"):
            await call()


async def test_a_backup_scripts_checkpoint_is_not_taken_for_a_replaced_file(open_store, tmp_path):
    store = await open_store(f"sqlite:///{tmp_path}/rooms")
    await store.save("A", Stored(1, b"large" * 9000), 0, ())
    with database(tmp_path / "rooms") as db:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    assert await store.save("A", Stored(2, b"second"), 0, ())


async def test_a_store_that_is_moved_back_works_again(open_store, tmp_path):
    folder = tmp_path / "data"
    store = await open_store(f"sqlite:///{folder}/rooms")
    folder.rename(tmp_path / "elsewhere")
    with pytest.raises(StoreError):
        await store.save("A", FIRST, 0, ())
    (tmp_path / "elsewhere").rename(folder)
    assert await store.save("A", FIRST, 0, ())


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


async def test_health_checks_write_next_to_nothing(open_store, tmp_path):
    store = await open_store(f"sqlite:///{tmp_path}/rooms")
    before = psutil.Process().io_counters().write_chars
    for _ in range(2000):
        await store.check()
    assert psutil.Process().io_counters().write_chars - before < 200_000


async def test_the_loop_runs_on_and_moves_wait_while_a_checkpoint_waits_for_the_disk(
    open_store, tmp_path, monkeypatch
):
    began, may_end, checkpoint = threading.Event(), threading.Event(), StoreFile.checkpoint

    def slow(file, mode):
        began.set()
        assert may_end.wait(30)
        return checkpoint(file, mode)

    monkeypatch.setattr(StoreFile, "checkpoint", slow)
    store = await open_store(f"sqlite:///{tmp_path}/rooms")
    await until(began.is_set)
    saving, polls = store.save("A", FIRST, 0, ()), iter([False, True])
    await until(lambda: next(polls))
    assert not saving.done()
    may_end.set()
    assert await saving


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
    await (await start_on_day(0)).save("A", FIRST, 0, ())
    for day in (40, 40, 0):
        assert await (await start_on_day(day)).load("A") == FIRST
    assert "The date is 40 days later than the store last saw" in caplog.text


async def test_a_date_that_holds_is_believed_and_each_room_has_its_own_lifetime(
    start_on_day, monkeypatch, caplog
):
    caplog.set_level("INFO")
    store = await start_on_day(0)
    await store.save("MONTH", FIRST, 0, ())
    await store.save("YEAR", FIRST, 0, (), Filing(keep_seconds=365 * DAY))
    monkeypatch.setattr("yourturn.stores.sqlite_clock.DOUBT_SECONDS", 1)
    monkeypatch.setattr("yourturn.stores.sqlite_upkeep.SWEEP_SECONDS", 0.05)
    store = await start_on_day(40)
    await until(lambda: "Expired rooms removed: 1" in caplog.text)
    assert (await store.load("MONTH"), await store.load("YEAR")) == (None, FIRST)


async def test_a_move_made_with_the_date_far_behind_does_not_age_its_room(start_on_day):
    await start_on_day(0)
    await (await start_on_day(-400)).save("A", FIRST, 0, ())
    assert await (await start_on_day(0)).load("A") == FIRST


async def test_a_move_that_is_still_in_the_journal_keeps_its_room(
    open_store, tmp_path, monkeypatch
):
    monkeypatch.setattr("yourturn.stores.sqlite_upkeep.SWEEP_SECONDS", 0.01)
    monkeypatch.setattr("yourturn.stores.sqlite_upkeep.TIDY_SECONDS", 3600)
    store = await open_store(f"sqlite:///{tmp_path}/rooms")
    for code in ("PLAYED", "IDLE"):
        await store.save(code, FIRST, 0, ())
    await store.save("PLAYED", Stored(2, b""), 1, [b"move"])
    with database(tmp_path / "rooms") as db:
        db.execute("UPDATE rooms SET played_at = 0")

    async def swept():
        return await store.load("IDLE") is None

    await until(swept)
    assert await store.load("PLAYED") == Stored(2, b"first")
