"""A dead network, an emptied store, a refusal and a bad proxy each lose nothing, and are named."""

import json

from playwright.async_api import expect
from redis.asyncio import Redis

from tests.browser.pages import (
    address,
    button,
    choose_from_menu,
    expect_body,
    settled,
    token_of,
)
from tests.browser.shell.scenes import gather, notice, page_of, say, seated_in_game, stop_clock
from tests.support.proxy import Proxy
from tests.support.redis import RedisServer
from tests.support.waiting import until


async def test_chat_and_a_setting_sent_into_a_dead_network_arrive_once(
    new_page, server, start_proxy
):
    page, proxy = await new_page(), await start_proxy(server.port)
    _, ben = await seated_in_game(page, server, via=proxy)
    await choose_from_menu(page, "Turn timer")
    await page.get_by_role("combobox", name="Turn timer").select_option("120")
    proxy.lose()
    await button(page, "Save").click()
    await until(lambda: proxy.swallowed)
    await expect(page.get_by_role("dialog")).to_be_visible()
    proxy.cut()
    await expect(page.get_by_role("dialog")).to_have_count(0)
    await ben.until(lambda: ben.room["turn_seconds"] == 120)

    for direction in ("up", "down"):
        await settled(page)
        proxy.lose(direction)
        await say(page, direction)
        await expect(page.locator("[data-unsent]")).to_contain_text(direction)
        if direction == "down":
            await ben.until(lambda: len(ben.all("chat")) == 2)
        proxy.cut()
        await page.reload()
        await settled(page)
        await expect(page.locator("[data-unsent]")).to_have_count(0)
    await ben.ask("pong", "ping")
    assert [line["text"] for line in ben.all("chat")] == ["up", "down"]


async def test_everyone_gets_back_in_after_the_store_is_emptied_and_restored(
    new_page, start_server, tmp_path
):
    redis = RedisServer(tmp_path)
    await redis.start()
    try:
        server = await start_server("--no-rate-limits", store=redis.url)
        ana, ben = await gather(server)
        at_home, in_room = [await page_of(new_page, server, member) for member in (ana, ben)]
        await at_home.goto("about:blank")
        async with Redis.from_url(redis.url) as store:
            backup = {key: await store.dump(key) for key in await store.keys()}
            await store.flushall()
            # A node that starts on the empty store knows of no loss, and says "no such room".
            await server.restart()
            await expect(in_room.get_by_text("Your place is kept")).to_be_visible()
            await at_home.goto(address(server))
            await expect(at_home.locator(".open-games")).to_contain_text(["not found just now"])
            assert await token_of(at_home, ana.code) == ana.token
            for key, value in backup.items():
                if value is not None:
                    await store.restore(key, 0, value, replace=True)

        await at_home.locator(".open-games a").click()
        await expect_body(at_home, you=0, connection="online")
        await expect_body(in_room, you=1, connection="online")
        await server.close()
    finally:
        await redis.close()


async def test_a_refused_page_says_why_and_waits_longer_each_time(new_page, server):
    (ana,) = await gather(server, 1)
    page, tries, closed = await new_page(), [], []
    full = {"code": "rate_limited", "reason": "server_full", "details": {"limit": 7}}

    def refuse(socket):
        tries.append(socket)
        socket.on_close(lambda *_: closed.append(socket))
        socket.on_message(lambda _: socket.send(json.dumps({"type": "error", **full})))

    await page.clock.install()
    await stop_clock(page)
    await page.route_web_socket("**/ws/*", refuse)
    await page.add_init_script("Math.random = () => 0")
    await page.goto(address(server, f"my-seat/{ana.code}#{ana.token}"))
    for number, wait in enumerate((1000, 2000, 4000), start=1):
        await expect(notice(page)).to_contain_text("limit of 7 connections")
        await page.clock.run_for(wait - 1)
        await page.evaluate("dispatchEvent(new Event('online'))")
        assert len(tries) == number
        await page.clock.run_for(1)
        await until(lambda number=number: len(tries) == number + 1)
        await until(lambda: len(closed) == len(tries))


class NoUpgradeProxy(Proxy):
    """Drops the Upgrade header, as a proxy that was not set up for websockets does."""

    dropping = True

    async def _intercept(self, link, direction, data):
        if self.dropping and direction == "up":
            data = data.replace(b"Upgrade: websocket\r\n", b"")
        return data


async def test_the_page_says_when_a_proxy_lets_no_websockets_through(new_page, server):
    (ana,) = await gather(server, 1)
    page, proxy = await new_page(), await NoUpgradeProxy(server.port).start()
    try:
        await page.goto(address(proxy, f"my-seat/{ana.code}#{ana.token}"))
        await expect(notice(page)).to_contain_text("websockets are not getting through")
        proxy.dropping = False
        await settled(page)
        await expect(notice(page)).to_have_count(0)
    finally:
        await proxy.close()


async def test_a_page_leaves_the_server_alone_for_as_long_as_retry_after_asks(new_page, server):
    (ana,) = await gather(server, 1)
    page, asked = await new_page(), []
    busy = {"reason": "request_rate", "details": {"limit": 9}}

    async def refuse_once(route):
        asked.append(route)
        if len(asked) > 1:
            return await route.continue_()
        return await route.fulfill(status=429, headers={"Retry-After": "40"}, json=busy)

    await page.clock.install()
    await stop_clock(page)
    await page.route(f"**/api/rooms/{ana.code}", refuse_once)
    await page.goto(address(server, f"r/{ana.code}"))
    await expect(page.get_by_role("status")).to_contain_text("9 requests a minute")
    await page.clock.run_for(40_000)
    assert len(asked) == 1
    await page.clock.run_for(2000)
    await expect(button(page, "Join the game")).to_be_visible()


async def test_an_address_that_leads_nowhere_says_so(new_page, server):
    page = await new_page()
    await page.goto(address(server, "nope"))
    await expect(page.get_by_role("heading")).to_have_text("There is nothing at this address.")


async def test_a_board_that_throws_leaves_the_room_usable(new_page, server):
    page = await new_page()
    broken = """const fail = () => { throw new Error("broken"); };
      export const mount = () => ({ draw: fail, animate: fail, destroy: fail });
      export { fail as tell, fail as prompt, fail as standing, fail as describe, fail as rules };"""
    await page.route(
        "**/games/snakes/index.js",
        lambda route: route.fulfill(body=broken, content_type="text/javascript"),
    )
    await page.add_init_script("addEventListener('error', (event) => event.preventDefault())")
    await seated_in_game(page, server)
    await expect(page.locator(".toast")).to_contain_text("board has a fault")
    await choose_from_menu(page, "End this round")
    await button(page.get_by_role("dialog"), "End this round").click()
    await expect(button(page, "Change game")).to_be_visible()
