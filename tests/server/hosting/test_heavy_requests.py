"""Work that grows with a request is sliced, bounded and charged. tests/bench has its timings."""

import asyncio
import json

import psutil
import pytest

from tests.support.long_rounds import long_round
from tests.support.players import seat_players
from tests.support.server import yourturn_with
from yourturn.limits import WORK, Limits
from yourturn.web.pacing import WEIGHT_PER_LOOP_TURN, JobQueue, Pacer
from yourturn_engine.errors import Refusal
from yourturn_engine.records.record import Record
from yourturn_engine.records.replay import replay

MOVES = 720


@pytest.fixture(scope="module")
async def long_record(server):
    return f"/api/rooms/{await long_round(server, MOVES)}/rounds/1"


async def pongs_during(server, requests):
    """How often another room is answered between the first of these answers and the last."""
    ana, _ = await seat_players(server)
    pending = [asyncio.create_task(request) for request in requests]
    await asyncio.wait(pending, return_when=asyncio.FIRST_COMPLETED)
    while not all(task.done() for task in pending):
        await ana.ask("pong", "ping")
    assert {task.result().status_code for task in pending} == {200}
    return len(ana.all("pong"))


async def test_other_rooms_are_answered_in_the_middle_of_a_replay(server, long_record):
    replays = [server.http.get(f"{long_record}/replay") for _ in range(8)]
    assert await pongs_during(server, replays) > 2 * len(replays)


async def test_other_rooms_are_answered_between_large_qr_codes(server):
    codes = [server.http.post("/api/qr", json={"text": "🎲" * 400}) for _ in range(10)]
    assert await pongs_during(server, codes) > len(codes)


async def test_a_crowd_that_asks_for_files_starts_no_threads(server):
    """Each thread reserves memory, and forty of them pass a cap of 512 MiB."""
    process = psutil.Process(server.process.pid)
    before = process.num_threads()
    paths = ["/static/main.js", "/static/preview.png", "/static/" + "a/" * 20_000] * 20
    answers = await asyncio.gather(*map(server.http.get, paths))
    assert [answer.status_code for answer in answers] == [200, 200, 404] * 20
    # The store's own may have started meanwhile.
    assert process.num_threads() <= before + 1


@pytest.mark.parametrize("encoding", ["gzip", "identity"])
async def test_the_pieces_add_up_to_the_whole_record_and_replay(server, long_record, encoding):
    asking = {"accept-encoding": encoding}
    record = Record.model_validate((await server.http.get(long_record, headers=asking)).json())
    assert len(record.moves) == MOVES
    steps = await server.http.get(f"{long_record}/replay?seat=1", headers=asking)
    assert steps.headers.get("content-encoding", "identity") == encoding
    assert steps.json() == [json.loads(step.model_dump_json()) for step in replay(record, 1)]


async def test_a_round_too_long_to_replay_is_refused_with_the_limit(start_server):
    short = yourturn_with("import yourturn.web.routes.rounds as rounds; rounds.LONGEST_REPLAY = 10")
    server = await start_server(command=short)
    longest, too_long = [await long_round(server, moves) for moves in (10, 11)]
    assert len((await server.http.get(f"/api/rooms/{longest}/rounds/1/replay")).json()) == 11
    refusal = (await server.http.get(f"/api/rooms/{too_long}/rounds/1/replay")).json()
    assert (refusal["reason"], refusal["details"]) == ("round_too_long", {"limit": 10})
    assert len((await server.record(too_long))["moves"]) == 11


async def test_a_job_is_charged_by_the_time_that_it_took(monkeypatch):
    limits, queue, now = Limits(enforced=True), JobQueue(at_once=1), 0

    def work(seconds):
        nonlocal now
        now += seconds

    async def no_rest(seconds):
        pass

    monkeypatch.setattr("time.perf_counter", lambda: now)
    monkeypatch.setattr("asyncio.sleep", no_rest)
    for _ in range(1000):
        async with queue.job("light", limits) as job:
            await job.call(lambda: work(0.001))
    async with queue.job("heavy", limits) as job:
        await job.collect(map(work, [WORK.burst / 2] * 3))
    with pytest.raises(Refusal, match=f"{WORK.limit} seconds"):
        async with queue.job("heavy", limits):
            pass
    limits.check(WORK, "light")


async def test_a_crowd_of_requests_goes_a_few_at_a_time_and_others_do_not_wait_for_it():
    pacer, passed = Pacer(), []

    async def request(address):
        await pacer.wait(address)
        passed.append(address)

    requests = [asyncio.create_task(request(who)) for who in ["crowd"] * 500 + ["other"]]
    await asyncio.sleep(0)
    requests.pop(100).cancel()
    counts = [len(passed)]
    while len(passed) < len(requests):
        before = len(passed)
        await asyncio.sleep(0)
        counts.append(len(passed) - before)
    assert max(counts) == WEIGHT_PER_LOOP_TURN
    assert passed.index("other") < 2 * WEIGHT_PER_LOOP_TURN
