"""Rooms set up through the API, and the steps that the shell's tests share."""

from playwright.async_api import expect

from tests.browser.pages import address, button, expect_body, open_seat, settled
from tests.support.players import start_game


async def seated_in_game(page, server, game="snakes", via=None, **more):
    """The page plays Ana, who is on turn. Gives Ana's closed socket, and the others' open ones."""
    ana, *others = await start_game(server, game, **more)
    await open_seat(page, via or server, ana.code, ana.token)
    await ana.close()
    return ana, *others


async def seated_in_lobby(page, server, via=None, **more):
    made = await server.make_room(**more)
    await open_seat(page, via or server, made["code"], made["token"])
    return made


async def room_of(server, code):
    return (await server.http.get(f"/api/rooms/{code}")).json()


async def names_in(server, code):
    return [seat and seat["name"] for seat in (await room_of(server, code))["seats"]]


def code_of(page):
    return page.url.rsplit("/", 1)[-1]


async def open_home(page, server, name="Ana"):
    await page.goto(address(server))
    await page.get_by_label("Your name").fill(name)


async def join_by_link(page, url, name="Ben"):
    await page.goto(url)
    await page.get_by_label("Your name").fill(name)
    await button(page, "Join the game").click()
    await settled(page)


async def ask_for_seat(page, server, code, name):
    """Gives the four digits that the asker is shown."""
    await page.goto(address(server, f"r/{code}"))
    await button(page, "That is my seat").click()
    await page.get_by_role("dialog").get_by_role("button", name=name).click()
    await expect(notice(page)).to_contain_text("your number")
    return "".join(filter(str.isdigit, await notice(page).inner_text()))


async def caught_up(page, player):
    """Waits until the page shows the state that `player` has."""
    await expect_body(page, seq=player.state["seq"])
    await settled(page)


async def stop_clock(page):
    """The page's timers now run only when told to. Its clock must have been installed."""
    now = await page.evaluate("Date.now()")
    await page.clock.pause_at(now / 1000 + 1)


def notice(page):
    return page.locator(".notice")


def toast(page):
    return page.locator(".toast")


def headline(page):
    return page.locator(".headline")
