"""The steps that the tests of tables, tournaments and the evening share."""

import re
import secrets

from playwright.async_api import expect

from tests.browser.pages import address, button, open_seat, settled

TV = {"viewport": {"width": 1920, "height": 1080}, "has_touch": False}
DESKTOP = {"viewport": {"width": 1280, "height": 800}, "has_touch": False}
IS_CUT_OFF = "(box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth"


def saying(sentence):
    """A pattern for a text in which names may be fenced off by invisible marks."""
    return re.compile("[\u2068\u2069]*".join(map(re.escape, sentence)))


async def expect_text(locator, sentence):
    await expect(locator).to_contain_text(saying(sentence))


async def page_for(new_page, party, name, **options):
    return await open_seat(await new_page(**options), party.server, party.code, party[name].token)


async def tv_for(new_page, party):
    tv = await new_page(**TV)
    await tv.goto(address(party.server, f"tv/{party.code}"))
    await settled(tv)
    return tv


async def at_table(page, number, name):
    """Presses a button on that table's card, in the list of tables."""
    await button(page, "Tables and tournaments").click()
    await button(page.locator(f"[data-table='{number}']"), name).click()


def table_of(party, name):
    """As `name`'s own connection has been told."""
    room = party[name].room
    return next(table for table in room["tables"] if table["id"] == room["table"])


def seated_with(party, name):
    return [party.name_of(member) for member in table_of(party, name)["members"]]


async def begin(party, name):
    """Starts the round at `name`'s table. Its first to have come gives the word."""
    await party.settle()
    names = sorted(seated_with(party, name), key=party.names.index)
    for one in names:
        await party[one].do("ready", entropy=secrets.token_hex(16))
    if not table_of(party, name)["in_tournament"]:
        await party[names[0]].do("start")
    await party.settle()


async def let_win(party, winner):
    """The others at their table resign."""
    await party[winner].until(lambda: party[winner].room["status"] == "playing")
    for name in seated_with(party, winner):
        if name != winner:
            await party[name].do("resign")
    await party.settle()


async def reach_stage(party, number):
    for person in party.online:
        await person.until(lambda one=person: one.room["tournament"]["stage"] == number)
