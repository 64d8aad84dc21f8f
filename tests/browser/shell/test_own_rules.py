"""A board of one's own is never dropped unasked."""

from playwright.async_api import expect

from tests.browser.pages import button, check_accessible
from tests.browser.shell.scenes import gather, page_of, pick_game

OWN = {"2": 30, "40": 5}


async def open_rules(new_page, server):
    (ana,) = await gather(server, 1, options={"jumps": OWN})
    page = await page_of(new_page, server, ana)
    await button(page, "Change game").click()
    await page.get_by_text("House rules and timer").click()
    return ana, page


async def test_a_preset_or_another_board_asks_before_it_replaces_the_rows(new_page, server):
    _, page = await open_rules(new_page, server)
    rows = page.get_by_label("From", exact=True)
    question = page.get_by_role("dialog", name="Replace")
    board = page.locator('[data-option="board"] select')

    await board.select_option(label="Classic")
    await check_accessible(page)
    await button(question, "Cancel").click()
    await expect(board).to_have_value("house")
    await page.locator(".preset").last.click()
    await button(question, "Cancel").click()
    await expect(page.locator(".presets :checked")).to_have_count(0)
    await expect(rows).to_have_count(2)

    await page.locator(".preset").last.click()
    await button(question, "Replace it").click()
    await expect(rows).to_have_count(0)


async def test_a_board_with_no_rows_is_played_with_none(new_page, server):
    ana, page = await open_rules(new_page, server)
    for _ in OWN:
        await button(page, "Remove this row").first.click()
    await button(page, "Save").click()
    await ana.until(lambda: ana.room["options"]["jumps"] == {})


async def test_a_table_remembers_a_board_while_another_game_is_played(new_page, server):
    (ana,) = await gather(server, 1, options={"jumps": OWN})
    page = await page_of(new_page, server, ana)
    for game in ("ludo", "snakes"):
        await button(page, "Change game").click()
        await pick_game(page, game)
        await button(page, "Save").click()
        await ana.until(lambda game=game: ana.room["game"] == game)
        await page.reload()
    assert ana.room["options"]["jumps"] == OWN
