"""How SQLite commits and erases, and how little of that holds the loop."""

import asyncio
import contextlib
import random
import shutil
import sqlite3
import subprocess
import threading
import time

import pytest

from tests.server.hosting.test_sqlite_faults import database
from tests.server.hosting.writes import FIRST, change, make, move, played, whole_log
from tests.support.waiting import PATIENCE, until
from yourturn.stores import location_of
from yourturn.stores.base import ROOM_LIFETIME_SECONDS, RoundWrite, StoredRoom, StoreError
from yourturn.stores.sqlite.file import StoreFile
from yourturn.stores.sqlite.reading import reading

# SQLite's own instructions: a few milliseconds' worth, and a tenth of what the large jobs take.
MOST_STEPS_IN_A_TURN = 100_000


@pytest.fixture
def path(tmp_path):
    return tmp_path / "rooms"


@pytest.fixture
def reopen(path, open_store):
    opened = []

    async def close_and_open():
        if opened:
            await opened.pop().close()
        opened.append(await open_store(f"sqlite:///{path}"))
        return opened[0]

    return close_and_open


@pytest.fixture
def on_connect(monkeypatch):
    """Lets a test prepare each connection that is opened from now on."""
    connect = sqlite3.connect

    def install(prepare):
        def prepared(*arguments, **options):
            connection = connect(*arguments, **options)
            prepare(connection)
            return connection

        monkeypatch.setattr(sqlite3, "connect", prepared)

    return install


def count(path, table):
    with database(path) as db:
        return db.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


def files_holding(path, text):
    """By another program: closing a file in this one would drop its SQLite locks."""
    files = path.parent.glob(f"{path.name}*")
    search = subprocess.run(["grep", "-lF", text, *files], capture_output=True, text=True)
    return search.stdout.split()


async def test_the_moves_of_one_turn_share_a_synced_transaction_and_leave_their_rooms_alone(
    reopen, on_connect
):
    statements = []
    on_connect(lambda connection: connection.set_trace_callback(statements.append))
    store = await reopen()
    assert {"PRAGMA synchronous = FULL;"} == {s.strip() for s in statements if "synchronous" in s}
    for code in "ABC":
        await store.commit(make(code, RoundWrite(1, 0, b"1")))
    statements.clear()
    assert all(await asyncio.gather(*(store.commit(move(code, 1)) for code in "ABC")))
    ran = [" ".join(text.split()[:3]) for text in statements if text.split()[0] != "SELECT"]
    assert ran == ["BEGIN IMMEDIATE", *["UPDATE rounds SET", "INSERT INTO log"] * 3, "COMMIT"]


async def test_while_a_commit_waits_for_the_disk_the_loop_runs_on_and_nobody_sees_it(
    reopen, on_connect
):
    armed, began, may_end = threading.Event(), threading.Event(), threading.Event()

    def hold_commit(statement):
        if armed.is_set() and statement == "COMMIT":
            began.set()
            may_end.wait(30)

    on_connect(lambda connection: connection.set_trace_callback(hold_commit))
    store = await reopen()
    await store.check()
    armed.set()
    committing = asyncio.create_task(store.commit(make("A")))
    await until(began.is_set)
    loading, polls = asyncio.create_task(store.load("A")), iter([False, True])
    await until(lambda: next(polls))
    assert (committing.done(), loading.done()) == (False, False)
    may_end.set()
    assert (await committing, await loading) == (True, FIRST)


async def test_the_loop_runs_on_and_moves_wait_while_a_checkpoint_waits_for_the_disk(
    reopen, monkeypatch
):
    began, may_end, checkpoint = threading.Event(), threading.Event(), StoreFile.checkpoint

    def slow(file, mode):
        began.set()
        assert may_end.wait(30)
        return checkpoint(file, mode)

    monkeypatch.setattr(StoreFile, "checkpoint", slow)
    store = await reopen()
    await until(began.is_set)
    saving, polls = asyncio.create_task(store.commit(make("A"))), iter([False, True])
    await until(lambda: next(polls))
    assert not saving.done()
    may_end.set()
    assert await saving


async def test_an_idle_store_writes_nothing_however_often_it_is_checked(reopen, path, monkeypatch):
    for name in ("CHECKPOINT", "WIPE", "SWEEP"):
        monkeypatch.setattr(f"yourturn.stores.sqlite.upkeep.{name}_SECONDS", 0.001)
    store = await reopen()
    await store.commit(make("A"))

    def stamps():
        return [file.stat().st_mtime_ns for file in (path, path.with_name("rooms-wal"))]

    async def is_quiet_for(seconds):
        before, end = stamps(), time.monotonic() + seconds
        while time.monotonic() < end:
            await store.check()
        return stamps() == before

    await until(lambda: is_quiet_for(0.2))
    # Long enough for the store's clock to read another second.
    assert await is_quiet_for(1.1)


async def test_a_reader_sees_the_latest_moves(reopen, path):
    store = await reopen()
    await store.commit(make("A", RoundWrite(1, 0, b"1", [b"opening"])))
    for seen in (1, 2):
        await store.commit(move("A", seen))
    async with location_of(str(path)).source() as source:
        assert [codes async for codes in source.codes()] == [["A"]]
        (room,) = await source.read(["A"], with_past=True)
    assert room.stored == FIRST._replace(rounds={1: (3, b"3")})
    assert room.logs == {1: [b"opening", b"move", b"move"]}


async def test_any_mix_of_writes_failures_and_restarts_keeps_what_was_confirmed(
    reopen, on_connect, monkeypatch
):
    monkeypatch.setattr("yourturn.stores.sqlite.connection.GATHER_SECONDS", 0)
    chance, failing = random.Random(1), False

    def authorize(action, word, *_):
        refused = failing and action == sqlite3.SQLITE_TRANSACTION and word == "COMMIT"
        return sqlite3.SQLITE_DENY if refused else sqlite3.SQLITE_OK

    on_connect(lambda connection: connection.set_authorizer(authorize))
    store, logs, failures, rooms = await reopen(), {}, [], dict.fromkeys("ABCD", FIRST)

    async def write(code):
        old, text, number = rooms[code], b"%d" % chance.randrange(10**6), chance.randrange(3)
        parts = chance.choice([{}, {chance.choice("xyz"): chance.choice([text, text, None])}])
        seen, state = old.rounds.get(number, (0,))[0], text if chance.random() < 0.9 else None
        step, erases = RoundWrite(number, seen, state, [text]), chance.random() < 0.02
        try:
            assert await store.commit(change(code, old.version, parts, step, erases=erases))
        except StoreError as error:
            failures.append(error)
            return
        kept = {name: value for name, value in (old.parts | parts).items() if value}
        rounds = {n: one for n, one in (old.rounds | {number: (seen + 1, state)}).items() if one[1]}
        rooms[code] = StoredRoom(old.version + bool(parts), kept, rounds)
        logs.setdefault((code, number), []).append(text)

    for code in rooms:
        await store.commit(make(code))
    for _ in range(400):
        failing = chance.random() < 0.15
        await asyncio.gather(*map(write, chance.sample("ABCD", 3)))
        failing = False
        if chance.random() < 0.02:
            store = await reopen()
        assert {code: await store.load(code) for code in rooms} == rooms
    assert len(failures) > 50
    assert {place: await whole_log(store, *place) for place in logs} == logs


async def test_nothing_of_a_deleted_room_is_left_in_the_files(reopen, path):
    store = await reopen()
    await store.commit(change("KEPT", 0, {"head": b"stays"}))
    parts = {"head": b"Zelda" * 3000, "chat": b"Zelda" * 9000}
    await store.commit(change("A", 0, parts, played(1, b"Zelda")))
    await store.commit(change("A", 1, {"chat": None}, history={("round", 1): b"Zelda"}))
    await store.commit(change("A", 2, {}, RoundWrite(2, 0, b"Zelda", [b"Zelda"])))
    await store.delete("A")
    assert files_holding(path, "stays")
    assert not files_holding(path, "Zelda")


async def fill_with_rows_that_move(store):
    """Rows that grow and shrink change pages, and leave copies that `secure_delete` misses."""
    chance = random.Random(1)
    codes = [f"{chance.randrange(10**9):09}" for _ in range(200)]

    def changes(code):
        lines = [None, *(f"said in {code}.".encode() * count for count in (2, 9, 25))]
        return {"head": b"{}", f"chat:{chance.randrange(30)}": chance.choice(lines)}

    for version in range(99):
        await asyncio.gather(
            *(store.commit(change(code, version, changes(code))) for code in codes)
        )
    return codes


def erasure_of(code):
    return change(code, 99, dict.fromkeys(f"chat:{number}" for number in range(30)), erases=True)


def traces_of(codes, path):
    return files_holding(path, "\n".join(f"said in {code}" for code in codes))


@pytest.mark.parametrize("way", ["delete", "commit"])
async def test_an_erasure_leaves_no_copy_of_a_row_while_play_goes_on(
    reopen, path, monkeypatch, way
):
    monkeypatch.setattr("yourturn.stores.sqlite.wiping.SLICE_BYTES", 32 * 1024)
    store = await reopen()
    codes = await fill_with_rows_that_move(store)
    erased, kept = codes[::2], {code: await store.load(code) for code in codes[1::2]}
    await store.commit(make("PLAYED"))
    erasing = asyncio.gather(
        *(
            store.delete(code) if way == "delete" else store.commit(erasure_of(code))
            for code in erased
        )
    )
    moves = 0
    while not erasing.done():
        assert await store.commit(move("PLAYED", moves))
        moves += 1
    assert all(await erasing)
    assert moves > 10
    assert not traces_of(erased, path)
    # Nothing comes back from SQLite's cache when the same pages are written again.
    louder = {
        code: {name: part.upper() for name, part in kept[code].parts.items()} for code in kept
    }
    await asyncio.gather(*(store.commit(change(code, 99, louder[code])) for code in kept))
    assert not traces_of(erased, path)
    store = await reopen()
    assert {code: (await store.load(code)).parts for code in kept} == louder
    with database(path) as db:
        assert db.execute("PRAGMA integrity_check").fetchone() == ("ok",)


async def test_an_erasure_that_was_cut_short_is_finished_by_the_next_start(
    reopen, path, monkeypatch
):
    monkeypatch.setattr("yourturn.stores.sqlite.store.READER_PATIENCE_SECONDS", 0)
    store = await reopen()
    erased = (await fill_with_rows_that_move(store))[::2]
    with reading(path):
        assert all(await asyncio.gather(*map(store.delete, erased)))
        await store.close()
    assert traces_of(erased, path)
    await reopen()
    await until(lambda: not traces_of(erased, path))


class Meter:
    """Counts the most instructions that SQLite runs on the loop in any one of its turns."""

    def __init__(self):
        self.most = self._steps = 0

    def attach(self, connection):
        connection.set_progress_handler(self._count, 100)

    def _count(self):
        self._steps += 100 * (threading.current_thread() is threading.main_thread())

    @contextlib.asynccontextmanager
    async def running(self):
        async def each_turn():
            while True:
                self.most, self._steps = max(self.most, self._steps), 0
                await asyncio.sleep(0)

        self._steps = 0
        turns = asyncio.create_task(each_turn())
        yield
        await asyncio.sleep(0)
        turns.cancel()


def numbers(last):
    return f"WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {last})"


async def test_a_sweep_over_100_000_rooms_goes_in_slices_and_is_logged(
    reopen, path, on_connect, caplog
):
    caplog.set_level("INFO")
    await (await reopen()).close()
    with database(path) as db:
        db.execute(
            f"{numbers(100_000)} INSERT INTO rooms (code, version, expires_at) "
            "SELECT i, 1, ? - (i % 25 = 0) * ? FROM n",
            (int(time.time()) + ROOM_LIFETIME_SECONDS, 2 * ROOM_LIFETIME_SECONDS),
        )
    meter = Meter()
    on_connect(meter.attach)
    store, moves = await reopen(), 0
    async with meter.running(), asyncio.timeout(PATIENCE):
        while "Expired rooms removed: 4000" not in caplog.text:
            assert await store.commit(move("1", moves))
            moves += 1
    assert meter.most < MOST_STEPS_IN_A_TURN
    assert moves > 1
    assert count(path, "rooms") == 96_000


async def test_a_log_of_60_000_moves_is_read_and_deleted_without_holding_the_loop(
    reopen, path, on_connect
):
    entries, meter = [b"%d" % number for number in range(60_000)], Meter()
    await (await reopen()).commit(make("A", played(1, *entries)))
    on_connect(meter.attach)
    store = await reopen()
    async with meter.running():
        assert await whole_log(store, "A") == entries
        assert await store.delete("A")
    assert 0 < meter.most < MOST_STEPS_IN_A_TURN
    assert count(path, "log") == 0


async def test_a_year_of_history_adds_nothing_to_a_move_or_a_load(reopen, on_connect):
    steps = []
    on_connect(lambda connection: connection.set_progress_handler(lambda: steps.append(1), 1))
    store, costs = await reopen(), []
    for code, rounds in {"YOUNG": range(1), "OLD": range(1000)}.items():
        logs = [played(number, b"ending") for number in rounds]
        await store.commit(make(code, *logs, history={("round", n): b"won" for n in rounds}))
        tries = []
        # The least of several, since upkeep may run in between.
        for seen in range(20):
            steps.clear()
            assert await store.commit(move(code, seen, number=1000))
            await store.load(code)
            tries.append(len(steps))
        costs.append(min(tries))
    assert costs[1] <= costs[0] * 1.1


async def test_damage_in_a_large_file_is_reported_after_the_start(
    reopen, path, tmp_path, open_store, monkeypatch, caplog
):
    monkeypatch.setattr("yourturn.stores.sqlite.file.CHECKED_AT_START_BYTES", 0)
    store = await reopen()
    await store.commit(change("A", 0, {"head": b"damage me" * 2000}))
    await store.close()
    copy = shutil.copy(path, tmp_path / "copy")
    content = copy.read_bytes()
    page = content.rindex(b"damage me") // 4096 * 4096 - 4096
    copy.write_bytes(content[:page] + b"\xff" * 4096 + content[page + 4096 :])
    await open_store(f"sqlite:///{copy}")
    await until(lambda: "is damaged" in caplog.text)
    assert "put a backup in its place" in caplog.text
