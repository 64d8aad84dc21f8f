"""Rooms set up through the API, and the steps that the shell's tests share."""

import re

from playwright.async_api import expect

from tests.browser.pages import address, button, expect_body, open_seat, settled
from tests.support.players import NAMES, Client, start_game

COUNT_TONES = """window.tones = 0;
OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => { window.tones++; };"""
BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("blocked", "SecurityError"); },
})"""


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


async def pick_game(page, game):
    """In any language, and whether or not it is one of the three that lead."""
    await page.locator(".game-card").first.wait_for()
    card = page.locator(f"[name=game][value={game}]")
    if not await card.count():
        await page.locator(".game-foot button").click()
    await card.check()


async def join_by_link(page, url, name="Ben"):
    await page.goto(url)
    await page.get_by_label("Your name").fill(name)
    await button(page, "Join the game").click()
    await settled(page)


async def ask_for_seat(page, server, code, name):
    """Gives the four digits that the asker is shown."""
    await page.goto(address(server, f"r/{code}"))
    # While that member is online, only someone who gives their name is taken for them.
    await page.get_by_label("Your name").fill(name)
    await page.keyboard.press("Enter")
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


async def add_member(server, code, name):
    """A socket for someone who joins through an open door."""
    joined = await server.http.post(f"/api/rooms/{code}/members", json={"name": name})
    assert joined.status_code == 201, joined.text
    return await Client(code, joined.json()["token"]).connect(server)


async def knock(server, code, name):
    asked = await server.http.post(f"/api/rooms/{code}/members", json={"name": name})
    knocker = await Client(code, asked.json()["token"]).open(server)
    await knocker.ask("room", "hello", token=knocker.token)
    return knocker


async def gather(server, count=2, game="snakes", **more):
    """Sockets for the members of a room with open seating. The first owns it."""
    made = await server.make_room(game, open_seating=True, **more)
    owner = await Client(made["code"], made["token"]).connect(server)
    return [owner, *[await add_member(server, made["code"], name) for name in NAMES[1:count]]]


async def begin(*members):
    """The first of them starts the round once all are ready."""
    for member in members:
        await member.ready()
    host, number = members[0], members[0].room["round"] + 1
    await host.until(lambda: "start" in host.room["may"] and not host.room["waiting_for"])
    await host.send("start")
    for member in members:
        await member.until(lambda one=member: one.state and one.state["round"] == number)


async def page_of(new_page, server, member, **options):
    return await open_seat(await new_page(**options), server, member.code, member.token)


def entry_of(member, name):
    """What `member` has been told about the member called `name`, if there is one."""
    return next((one for one in member.room["members"] if one["name"] == name), None)


def named(scope, label):
    """A button by its label, in which names may be fenced off by invisible marks."""
    letters = "[\u2068\u2069]*".join(map(re.escape, label))
    return scope.get_by_role("button", name=re.compile(f"^\u2068?{letters}\u2069?$"))


async def say(page, text):
    await page.locator(".chat-opener").click()
    await page.get_by_label("Message").fill(text)
    await page.get_by_label("Message").press("Enter")
