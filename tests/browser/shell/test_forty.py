"""A full room: every screen shows all forty, and keeps what matters in sight."""

from playwright.async_api import expect

from tests.browser.pages import SIDEWAYS_SCROLL, address, button, check_accessible
from tests.browser.shell.scenes import add_member, begin, gather, page_of
from tests.browser.shell.test_tight_screens import OVERLAPS, each_size
from tests.browser.shell.test_tv import OFF_SCREEN, TV

NAMES = ["Alexandra Konstantinou", "عبد الرحمن الهاشمي", "王小明", "लक्ष्मी"]
FACES = "faces => new Set(faces.map((face) => face.dataset.face)).size"


async def test_the_lobby_the_table_and_the_podium_on_a_phone_and_a_tv(new_page, server):
    members = await gather(server, 1, "bingo", options={"pace": 30})
    code = members[0].code
    for name in (*NAMES, *(f"Guest {number}" for number in range(35))):
        members.append(await add_member(server, code, name))
    phone, tv = await page_of(new_page, server, members[0]), await new_page(**TV)
    await tv.goto(address(server, f"tv/{code}"))

    for faces in (phone.locator(".roster .avatar"), tv.locator(".tv-seats .avatar")):
        await expect(faces).to_have_count(40)
        assert await faces.evaluate_all(FACES) == 40
        assert not await faces.evaluate_all(OVERLAPS)
    await expect(tv.locator(".tv-seats .tv-name").last).to_be_in_viewport(ratio=0.99)
    await expect(button(phone, "Start")).to_be_in_viewport(ratio=1)
    await check_accessible(phone)

    await begin(*members)
    async for _ in each_size(phone):
        await expect(phone.locator("[data-board]")).to_be_in_viewport(ratio=0.99)
        await expect(phone.locator(".headline")).to_be_in_viewport(ratio=0.99)
        assert await phone.evaluate(SIDEWAYS_SCROLL) == 0
    await expect(tv.locator("[data-board]")).to_be_visible()
    assert await tv.evaluate(OFF_SCREEN) == []

    for member in members[:-1]:
        await member.ask("ok", "resign", ref="resign")
    for page in (phone, tv):
        await expect(page.locator(".podium bdi")).to_have_count(40)
        assert not await page.locator(".podium bdi").evaluate_all(OVERLAPS)
    await expect(phone.get_by_text("Your place: 40.")).to_be_in_viewport()
    await expect(tv.locator(".podium bdi").last).to_be_in_viewport(ratio=0.99)
    assert await tv.evaluate(OFF_SCREEN) == []
    async for _ in each_size(phone):
        await expect(button(phone, "Play again")).to_be_in_viewport(ratio=0.99)
        await expect(phone.locator(".result h2")).to_be_in_viewport(ratio=0.99)
