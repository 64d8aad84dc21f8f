"""How SQLite keeps moves and finished rounds, and how little of it happens at once."""

import asyncio
import contextlib
import random
import shutil
import sqlite3
import time

import pytest
from yourturn.stores.sqlite_reading import reading

from tests.server.hosting.test_sqlite_faults import database
from tests.support.waiting import until
from yourturn.stores.base import ROOM_LIFETIME_SECONDS, Filing, Stored, StoreError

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


def move(store, code, version, number=1):
    return store.save(code, Stored(version, b"", {"table": b"%d" % version}), number, [b"move"])


async def test_the_moves_of_one_turn_are_a_row_each_in_one_transaction(
    reopen, on_connect, monkeypatch
):
    monkeypatch.setattr("yourturn.stores.sqlite_upkeep.TIDY_SECONDS", 3600)
    statements = []
    on_connect(lambda connection: connection.set_trace_callback(statements.append))
    store = await reopen()
    for code in "ABC":
        await store.save(code, Stored(1, b"head", {"chat": b"hello"}), 0, ())
        await move(store, code, 2)
    statements.clear()
    assert all(await asyncio.gather(*(move(store, code, 3) for code in "ABC")))
    first = next(index for index, text in enumerate(statements) if "INTO journal" in text)
    ran = [text.split(" (")[0].strip() for text in statements[first - 1 : first + 4]]
    assert ran == ["BEGIN IMMEDIATE", *["INSERT INTO journal"] * 3, "COMMIT"]


async def test_a_reader_sees_the_latest_moves_and_a_restart_folds_them(reopen, path):
    store = await reopen()
    await store.save("A", Stored(1, b"head"), 1, [b"opening"])
    for version in (2, 3):
        await move(store, "A", version)
    room, log = Stored(3, b"head", {"table": b"3"}), [b"opening", b"move", b"move"]
    with reading(path) as rooms:
        assert list(rooms.codes()) == ["A"]
        assert rooms.load("A") == room
        assert [entry for entries in rooms.rounds.read("A", 1) for entry in entries] == log
    store = await reopen()
    await until(lambda: count(path, "journal") == 0)
    assert (await store.load("A"), await store.log("A", 1)) == (room, log)
    assert await move(store, "A", 4)


async def test_any_mix_of_writes_failures_and_restarts_keeps_what_was_confirmed(
    reopen, on_connect, monkeypatch
):
    for name, value in {"TIDY_SECONDS": 0, "FOLD_ROWS": 7, "SLICE_SECONDS": 0}.items():
        monkeypatch.setattr(f"yourturn.stores.sqlite_upkeep.{name}", value)
    chance, failing = random.Random(1), False

    def authorize(action, word, *_):
        refused = failing and action == sqlite3.SQLITE_TRANSACTION and word == "COMMIT"
        return sqlite3.SQLITE_DENY if refused else sqlite3.SQLITE_OK

    on_connect(lambda connection: connection.set_authorizer(authorize))
    store, logs, failures = await reopen(), {}, []
    rooms, rounds = dict.fromkeys("ABCD", Stored(1, b"head", {})), dict.fromkeys("ABCD", 1)

    async def write(code):
        old, text = rooms[code], b"%d" % chance.randrange(10**6)
        parts = {chance.choice("xyz"): chance.choice([text, text, b""])}
        change = Stored(old.version + 1, text if chance.random() < 0.1 else b"", parts)
        filing = Filing(summary=text if chance.random() < 0.1 else None)
        try:
            assert await store.save(code, change, rounds[code], [text], filing)
        except StoreError as error:
            failures.append(error)
            return
        kept = {name: value for name, value in (old.parts | parts).items() if value}
        rooms[code] = Stored(change.version, change.snapshot or old.snapshot, kept)
        logs.setdefault((code, rounds[code]), []).append(text)
        rounds[code] += filing.summary is not None

    for code, room in rooms.items():
        await store.save(code, room, 0, ())
    for _ in range(400):
        failing = chance.random() < 0.15
        await asyncio.gather(*map(write, chance.sample("ABCD", 3)))
        failing = False
        if chance.random() < 0.02:
            store = await reopen()
        assert {code: await store.load(code) for code in rooms} == rooms
    assert len(failures) > 50
    assert {place: await store.log(*place) for place in logs} == logs


async def test_a_finished_round_becomes_one_small_value(reopen, path):
    store = await reopen()
    entry = b'{"seat":0,"action":{"type":"roll"}}'
    await store.save("A", Stored(1, b"head"), 1, [entry] * 500)
    await store.save("A", Stored(2, b""), 1, [b"ending"], Filing(summary=b"won"))
    store = await reopen()
    await until(lambda: count(path, "log") == 0)
    with database(path) as db:
        ((size,),) = db.execute("SELECT length(packed) FROM packed_logs")
    assert size < len(entry) * 50
    assert await store.log("A", 1) == [entry] * 500 + [b"ending"]


async def test_nothing_of_a_deleted_room_is_left_in_the_files(reopen, path, tmp_path):
    store = await reopen()
    await store.save("KEPT", Stored(1, b"stays"), 0, ())
    await store.save("A", Stored(1, b"Zelda" * 3000, {"chat": b"Zelda" * 9000}), 1, [b"Zelda"])
    await store.save("A", Stored(2, b"shorter", {"chat": b""}), 1, (), Filing(summary=b"Zelda"))
    await store.save("A", Stored(3, b"", {"table": b"Zelda"}), 2, [b"Zelda"])
    await store.delete("A")
    kept = b"".join(file.read_bytes() for file in tmp_path.iterdir())
    assert b"stays" in kept
    assert b"Zelda" not in kept


class Meter:
    """Counts the most instructions that SQLite runs in any one turn of the loop."""

    def __init__(self):
        self.most = self._steps = 0

    def attach(self, connection):
        connection.set_progress_handler(self._count, 100)

    def _count(self):
        self._steps += 100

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
            f"{numbers(100_000)} INSERT INTO rooms (code, version, played_at, snapshot) "
            "SELECT i, 1, ? - (i % 25 = 0) * ?, 'head' FROM n",
            (int(time.time()), 2 * ROOM_LIFETIME_SECONDS),
        )
    meter = Meter()
    on_connect(meter.attach)
    await reopen()
    async with meter.running():
        await until(lambda: "Expired rooms removed: 4000" in caplog.text)
    assert 0 < meter.most < MOST_STEPS_IN_A_TURN
    assert count(path, "rooms") == 96_000


async def test_a_log_of_60_000_moves_is_read_packed_and_deleted_in_slices(reopen, path, on_connect):
    store = await reopen()
    await store.save("A", Stored(1, b"head"), 0, ())
    with database(path) as db:
        rows = "SELECT i, nullif(i - 1, 0), CAST(i AS BLOB) FROM n"
        db.execute(f"{numbers(60_000)} INSERT INTO log {rows}")
        db.execute("INSERT INTO rounds VALUES ('A', 1, 60000)")
    entries, meter = [b"%d" % (number + 1) for number in range(60_000)], Meter()
    on_connect(meter.attach)
    store = await reopen()
    async with meter.running():
        assert await store.log("A", 1) == entries
        await store.rewrite_round("A", 1, b"summary", None)
        await until(lambda: count(path, "(SELECT 1 FROM log LIMIT 1)") == 0)
        assert await store.log("A", 1) == entries
    assert 0 < meter.most < MOST_STEPS_IN_A_TURN


async def test_a_year_of_history_adds_nothing_to_a_move_or_a_load(reopen, on_connect):
    steps = []
    on_connect(lambda connection: connection.set_progress_handler(lambda: steps.append(1), 1))
    store, costs = await reopen(), []
    for code, rounds in {"YOUNG": 1, "OLD": 1000}.items():
        ends = [(Stored(n, b"head"), n, (), Filing(summary=b"won")) for n in range(1, rounds + 1)]
        await asyncio.gather(*(store.save(code, *end) for end in ends))
        tries = []
        # The least of several, since upkeep may run in between.
        for version in range(rounds + 1, rounds + 200):
            steps.clear()
            assert await store.save(code, Stored(version, b"head"), rounds + 1, [b"move"])
            await store.load(code)
            tries.append(len(steps))
            await asyncio.sleep(0)
        costs.append(min(tries))
    assert costs[1] <= costs[0] * 1.1


async def test_damage_in_a_large_file_is_reported_after_the_start(
    reopen, path, tmp_path, open_store, monkeypatch, caplog
):
    monkeypatch.setattr("yourturn.stores.sqlite_file.CHECKED_AT_START_BYTES", 0)
    store = await reopen()
    await store.save("A", Stored(1, b"head", {"chat": b"damage me" * 2000}), 0, ())
    await store.close()
    copy = shutil.copy(path, tmp_path / "copy")
    content = copy.read_bytes()
    page = content.rindex(b"damage me") // 4096 * 4096 - 4096
    copy.write_bytes(content[:page] + b"\xff" * 4096 + content[page + 4096 :])
    await open_store(f"sqlite:///{copy}")
    await until(lambda: "is damaged" in caplog.text)
    assert "put a backup in its place" in caplog.text
