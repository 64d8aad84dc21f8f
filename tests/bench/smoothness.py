"""What each frame of animation costs the page's main thread, on a phone four times slower.

python -m tests.bench.smoothness [GAME ...]

Each game is played at its fullest table, twice. Under Chromium's own throttling, the figures are
the thread's CPU time in each frame, and the time from frame to frame. That throttling spins by the
wall clock, so other load distorts both. The second run is not throttled and its CPU time is
multiplied by four, which other load hardly changes. Rasterising is on other threads, and shows
only in the intervals.
"""

import asyncio
import bisect
import contextlib
import itertools
import json
import random
import statistics
import sys
import tempfile
from pathlib import Path

from playwright.async_api import async_playwright

from tests.browser.conftest import launch_chromium
from tests.browser.pages import PHONE, open_seat
from tests.support.players import play_move, seat_players, start_round
from tests.support.server import Server
from yourturn_engine.games import GAMES

SLOWDOWN = 4
FRAME_MS = 1000 / 60
MOVES = 30
# Until then most of Ludo's tokens are in their yards.
MOVES_SKIPPED = {"ludo": 120}
CELEBRATION_SECONDS = 3
TRACED = ["devtools.timeline", "disabled-by-default-devtools.timeline"]

ASK_FOR_EVERY_FRAME = "(function next() { requestAnimationFrame(next); })()"
# Playwright's own waiting would add its polling to each frame.
SHOWN = """(seq) => new Promise((resolve) => {
  const { dataset } = document.body;
  const look = () => {
    if (!(Number(dataset.seq) >= seq) || "busy" in dataset) return;
    observer.disconnect();
    requestAnimationFrame(() => requestAnimationFrame(resolve));
  };
  const observer = new MutationObserver(look);
  observer.observe(document.body, { attributes: true });
  look();
})"""


def frames_in(events):
    """For each frame, the CPU time of every task since the last one, and the interval, in ms."""
    ticks = [event for event in events if event["name"] == "FireAnimationFrame"]
    thread = ticks[0]["pid"], ticks[0]["tid"]
    tasks = [
        event
        for event in events
        if event["name"] == "RunTask" and "dur" in event and (event["pid"], event["tid"]) == thread
    ]
    tasks.sort(key=lambda task: task["ts"])
    starts = [task["ts"] for task in tasks]
    drawing = sorted({bisect.bisect(starts, tick["ts"]) - 1 for tick in ticks} - {-1})
    return [
        (
            sum(task.get("tdur", 0) for task in tasks[last + 1 : this + 1]) / 1000,
            (starts[this] - starts[last]) / 1000,
        )
        for last, this in itertools.pairwise(drawing)
    ]


async def play(browser, server, game, rate):
    """Gives the frames of each part of a round."""
    page = await browser.new_page(**PHONE, device_scale_factor=2)
    players = await seat_players(server, game, GAMES[game].max_seats)
    ana, frames = players[0], {}
    await open_seat(page, server, ana.code, ana.token)
    # A key press lets the page make its sounds.
    await page.keyboard.press("Shift")
    await page.evaluate(ASK_FOR_EVERY_FRAME)
    devtools = await page.context.new_cdp_session(page)

    @contextlib.asynccontextmanager
    async def traced(part):
        await browser.start_tracing(page=page, categories=TRACED)
        await devtools.send("Emulation.setCPUThrottlingRate", {"rate": rate})
        yield
        await devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
        frames[part] = frames_in(json.loads(await browser.stop_tracing())["traceEvents"])

    async with traced("opening"):
        await start_round(players)
        await page.evaluate(SHOWN, ana.state["seq"])
    for _ in range(MOVES_SKIPPED.get(game, 0)):
        await play_move(players, random.choice)
    await page.evaluate(SHOWN, ana.state["seq"])
    async with traced("moves"):
        for _ in range(MOVES):
            if not ana.state["view"]["places"]:
                await play_move(players, random.choice)
                await page.evaluate(SHOWN, ana.state["seq"])
    if not ana.state["view"]["places"]:
        sides = ana.state["view"]["teams"] or [[seat] for seat in range(len(players))]
        last, *others = (players[side[0]] for side in sides[1:])
        for player in others:
            await player.ask("ok", "resign", ref="resign")
        await page.evaluate(SHOWN, players[-1].state["seq"])
        async with traced("win"):
            await last.ask("ok", "resign", ref="resign")
            await asyncio.sleep(CELEBRATION_SECONDS)
    await page.close()
    for player in players:
        await player.close()
    return frames


def summary(times, limit):
    ordered = sorted(times)
    high = ordered[len(ordered) * 95 // 100]
    over = f"{sum(time > limit for time in times)}/{len(times)}"
    return f"{statistics.median(times):7.1f}{high:7.1f}{ordered[-1]:7.0f}{over:>10}"


async def compare(browser, server, game):
    throttled = await play(browser, server, game, SLOWDOWN)
    for part, frames in (await play(browser, server, game, 1)).items():
        columns = [summary([cost * SLOWDOWN for cost, _ in frames], FRAME_MS)]
        if part in throttled:
            costs, intervals = zip(*throttled[part], strict=True)
            # An interval of more than a frame and a half means that a frame was missed.
            columns += [summary(costs, FRAME_MS), summary(intervals, 1.5 * FRAME_MS)]
        print(f"{game:9}{part:7}" + " |".join(columns), flush=True)


async def main(games, folder):
    titles = (f"CPU ms, times {SLOWDOWN}", "CPU ms, throttled", "interval ms, throttled")
    print(" " * 16 + " |".join(f"{title:>31}" for title in titles))
    print(
        " " * 16
        + " |".join(f" median    p95  worst{last:>10}" for last in ("over", "over", "late"))
    )
    async with contextlib.AsyncExitStack() as stack:
        server = await Server(folder, "--no-rate-limits").start()
        stack.push_async_callback(server.close)
        browser = await launch_chromium(await stack.enter_async_context(async_playwright()))
        stack.push_async_callback(browser.close)
        for game in games:
            await compare(browser, server, game)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(sys.argv[1:] or GAMES, Path(scratch)))
