"""How many network round trips in a row a player waits for, over HTTP/1.1.

python -m tests.bench.round_trips [GAME ...] [--milliseconds N]

Each step is timed in Chromium through a relay that delays every packet, and charges a round trip
for each new connection. The delay is long, so that the computer's own time is only the fraction.
"""

import argparse
import asyncio
import contextlib
import tempfile
import time
from pathlib import Path

from playwright.async_api import async_playwright

from tests.browser.conftest import launch_chromium
from tests.browser.pages import PHONE, address, button
from tests.support.players import Client
from tests.support.proxy import Proxy
from tests.support.server import Server
from yourturn_engine.games import GAMES

STEPS = ("link to name field", "Join to the room", "link again to board")
TYPING_ROUND_TRIPS = 3


class DelayingRelay(Proxy):
    def __init__(self, target_port, round_trip):
        super().__init__(target_port)
        self._round_trip = round_trip

    async def _serve(self, client_reader, client_writer):
        # TCP's handshake.
        await asyncio.sleep(self._round_trip)
        await super()._serve(client_reader, client_writer)

    async def _carry(self, link, direction, reader, writer):
        in_flight = asyncio.Queue()

        async def deliver():
            while True:
                due, data = await in_flight.get()
                await asyncio.sleep(due - time.monotonic())
                if not data:
                    return writer.close()
                writer.write(data)

        delivering = asyncio.create_task(deliver())
        with contextlib.suppress(OSError):
            while data := await reader.read(65536):
                in_flight.put_nowait((time.monotonic() + self._round_trip / 2, data))
        in_flight.put_nowait((0, b""))
        await delivering


async def seconds_until(page, selector, action):
    started = time.monotonic()
    await action
    # Playwright's own waits look less and less often.
    await page.wait_for_function(
        "(selector) => document.querySelector(selector)?.checkVisibility()", arg=selector
    )
    return time.monotonic() - started


async def time_steps(browser, server, game, round_trip):
    made = await server.make_room(game, seats=max(2, GAMES[game].min_seats))
    host = await Client(made["code"], made["token"]).connect(server)
    for _ in range(2, GAMES[game].min_seats):
        await host.send("add_bot")
    await host.ready()
    relay = await DelayingRelay(server.port, round_trip).start()
    context = await browser.new_context(**PHONE, bypass_csp=True)
    page, link = await context.new_page(), address(relay, f"r/{made['code']}")

    opening = page.goto(link, wait_until="commit")
    first = await seconds_until(page, "[autocomplete=nickname]", opening)
    await page.get_by_label("Your name").fill("Ben")
    await asyncio.sleep(TYPING_ROUND_TRIPS * round_trip)
    # At worst, every idle connection has been closed by now.
    relay.cut()
    tap = button(page, "Join the game").dispatch_event("click")
    joined = await seconds_until(page, "[data-connection=online]", tap)
    await page.wait_for_selector("[data-board]")
    await page.goto("about:blank")
    relay.cut()
    opening = page.goto(link, wait_until="commit")
    again = await seconds_until(page, "[data-connection=online] [data-board]", opening)

    await context.close()
    await host.close()
    await relay.close()
    await asyncio.sleep(2 * round_trip)
    return first, joined, again


async def main(games, round_trip):
    with tempfile.TemporaryDirectory() as folder:
        server = await Server(Path(folder)).start()
        try:
            await server.http.get("/")
            async with async_playwright() as playwright:
                browser = await launch_chromium(playwright)
                print(f"{'':8}", *STEPS, sep="  ")
                for game in games:
                    seconds = await time_steps(browser, server, game, round_trip)
                    cells = [
                        f"{taken / round_trip:{len(step)}.1f}"
                        for step, taken in zip(STEPS, seconds, strict=True)
                    ]
                    print(f"{game:8}", *cells, sep="  ", flush=True)
                await browser.close()
        finally:
            await server.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", nargs="*", default=list(GAMES), metavar="GAME")
    parser.add_argument("--milliseconds", type=int, default=2000, help="for one round trip")
    arguments = parser.parse_args()
    asyncio.run(main(arguments.games, arguments.milliseconds / 1000))
