"""Several tables in one room, on phones and a TV."""

from playwright.async_api import expect

from tests.browser.night.scenes import (
    IS_CUT_OFF,
    at_table,
    begin,
    expect_text,
    let_win,
    page_for,
    seated_with,
    table_of,
    tv_for,
)
from tests.browser.pages import (
    button,
    check_accessible,
    choose_from_menu,
    choose_in_dialog,
    expect_body,
    open_seat,
    settled,
)
from tests.browser.shell.scenes import notice, pick_game
from tests.support.parties import Party
from tests.support.players import NAMES


async def two_tables(server, game="snakes"):
    """Ana and Ben are at the first, with Snakes & Ladders, and Cleo and Dev at the second."""
    party = await Party.gather(server, "snakes", *NAMES[:4])
    await party["Cleo"].do("open_table", game=game)
    await party["Dev"].do("sit", table=party["Cleo"].room["table"])
    await party.settle()
    return party


async def move(party, *names):
    for name in names:
        await party[name].until(lambda name=name: party[name].must_act)
        await party[name].act()


async def test_two_friends_neither_see_nor_download_any_of_it(server, new_page):
    party = await Party.gather(server, "snakes", "Ana", "Ben")
    ana, asked = await new_page(), []
    ana.on("request", lambda request: asked.append(request.url))
    await open_seat(ana, server, party.code, party["Ana"].token)
    await party.start()
    await let_win(party, "Ana")
    await expect(button(ana, "Play again")).to_be_visible()
    await button(ana, "Menu").click()
    await expect(button(ana, "How to play")).to_be_visible()
    await expect(ana.get_by_text("Tables")).to_have_count(0)
    assert [url for url in asked if "/night/" in url] == []
    await ana.keyboard.press("Escape")
    await party.join("Cleo")
    await choose_from_menu(ana, "Tables and tournaments")
    await expect(button(ana, "Open another table")).to_be_visible()
    assert [url for url in asked if "/night/" in url]


async def test_a_crowd_is_split_in_one_tap_and_brought_back_together(server, new_page):
    party = await Party.gather(server, "ludo", *NAMES[:8])
    ana, hana = [await page_for(new_page, party, name) for name in ("Ana", "Hana")]
    await expect_text(notice(ana), "8 of you are here, and this table seats 6.")
    await expect(button(hana, "Split into tables")).to_have_count(0)
    await check_accessible(ana)
    await button(ana, "Split into tables").click()
    await party["Hana"].until(lambda: len(party["Hana"].room["tables"]) == 2)
    number = table_of(party, "Hana")["number"]
    await expect(hana.locator(".bar-title")).to_have_text(f"Table {number} · Ludo")
    await expect(hana.locator(".roster li[data-member]")).to_have_count(4)
    await expect(hana.locator(".bench, .notice")).to_have_count(0)
    await check_accessible(hana)

    await button(ana, "Tables and tournaments").click()
    await expect(ana.locator(".table-card")).to_have_count(2)
    await check_accessible(ana)
    await choose_in_dialog(ana, "Bring everyone to one table")
    await expect(hana.locator(".bar-title")).to_have_text("Ludo")
    await expect(hana.locator(".bench li")).to_have_count(2)


async def test_the_owner_splits_onto_small_tables_of_another_game(server, new_page):
    party = await Party.gather(server, "snakes", *NAMES[:4])
    ana = await page_for(new_page, party, "Ana")
    await choose_from_menu(ana, "Tables and tournaments")
    await choose_in_dialog(ana, "Split into tables")
    await pick_game(ana, "uno")
    await ana.get_by_label("Most at one table").select_option("2")
    await check_accessible(ana)
    await choose_in_dialog(ana, "Split into tables")
    await expect(ana.locator(".bar-title")).to_contain_text("· UNO")
    await party.settle()
    assert [(one["game"], len(one["members"])) for one in party.room["tables"]] == [("uno", 2)] * 2


async def test_someone_in_the_queue_opens_a_table_for_another_game(server, new_page):
    party = await Party.gather(server, "snakes", "Ana", "Ben")
    await party.start()
    await party.join("Cleo")
    await party.join("Dev")
    cleo, dev = [await page_for(new_page, party, name) for name in ("Cleo", "Dev")]
    await button(cleo, "Open another table").click()
    await pick_game(cleo, "uno")
    await choose_in_dialog(cleo, "Open another table")
    await expect(cleo.locator(".bar-title")).to_have_text("Table 2 · UNO")
    await expect_text(dev.locator("main"), "Table 2 has a free seat for UNO.")
    await button(dev, "Sit there").click()
    await button(dev, "I’m ready").click()
    await button(cleo, "Start").click()
    await expect_body(dev, status="playing", you=1, seq=1)
    await party.settle()
    assert [party[name].state["round"] for name in ("Ana", "Dev")] == [1, 2]


async def test_the_page_follows_a_change_of_table_whose_seq_is_lower(server, new_page):
    party = await two_tables(server)
    await begin(party, "Ana")
    await begin(party, "Cleo")
    while party["Ana"].state["seq"] < 4:
        await move(party, NAMES[party["Ana"].state["view"]["turn"]])
        await party.settle()
    ana = await page_for(new_page, party, "Ana")
    await expect_body(ana, seq=4, you=0)

    await at_table(ana, 2, "Look in")
    await expect_body(ana, seq=1)
    await settled(ana)
    await expect_text(notice(ana), "You are looking in. Yours is table 1.")
    await expect_text(ana.locator(".headline"), "Cleo’s turn")
    await expect(button(ana, "Sit here")).to_have_count(0)
    await check_accessible(ana)
    await move(party, "Cleo")
    await expect_body(ana, seq=2)
    await button(ana, "Back to your table").click()
    await expect_body(ana, seq=4, you=0)
    await settled(ana)


async def test_to_be_ready_at_one_table_is_not_to_be_ready_at_the_next(server, new_page):
    party = await two_tables(server)
    dev = await page_for(new_page, party, "Dev")
    await button(dev, "I’m ready").click()
    await party["Cleo"].until(lambda: party["Cleo"].room["seats"][1]["ready"])
    await at_table(dev, 1, "Look in")
    await button(dev, "Sit here").click()
    await expect_body(dev, you=2)
    await expect(button(dev, "I’m ready")).to_be_enabled()
    await party.settle()
    assert seated_with(party, "Ana") == ["Ana", "Ben", "Dev"]
    assert party.ids["Dev"] in party["Ana"].room["waiting_for"]


async def test_a_tv_shows_every_table_or_follows_one_through_a_restart(start_server, new_page):
    server = await start_server("--no-rate-limits")
    party = await two_tables(server, "uno")
    await begin(party, "Cleo")
    tv = await tv_for(new_page, party)
    await expect_text(tv.locator("[data-table='2']"), "Table 2 · UNOplaying")
    await expect_text(tv.locator("[data-table='1']"), "Ana and Ben")
    await check_accessible(tv)
    await tv.keyboard.press("2")
    await expect(tv.locator(".tv-title")).to_have_text("UNO")
    await check_accessible(tv)

    server.kill()
    await expect_body(tv, connection="reconnecting")
    await server.start()
    await settled(tv)
    await expect(tv.locator(".tv-title")).to_have_text("UNO")
    await tv.keyboard.press("ArrowLeft")
    await expect(tv.locator(".tv-game h1")).to_have_text("Snakes & Ladders")
    await tv.locator(".tv-all").click()
    await expect(tv.locator(".table-card")).to_have_count(2)


async def test_twenty_tables_fit_on_a_tv(server, new_page):
    party = await Party.gather(server, "snakes", *(f"Player {number}" for number in range(40)))
    await party.online[0].do("split", size=2)
    tv = await tv_for(new_page, party)
    await expect(tv.locator(".table-card")).to_have_count(20)
    await check_accessible(tv)
    assert not await tv.locator(".tv-felt").evaluate(IS_CUT_OFF)

    await party.online[0].do("start_tournament", format="knockout", game="snakes", size=2)
    await expect(tv.locator(".heat")).to_have_count(20)
    await check_accessible(tv)
    assert not await tv.locator(".tv-felt").evaluate(IS_CUT_OFF)
    await party.online[0].do("end_tournament")
    await party.online[0].do("start_tournament", format="league", game="snakes", size=2)
    await expect(tv.locator(".league li")).to_have_count(40)
    await check_accessible(tv)
    assert not await tv.locator(".tv-felt").evaluate(IS_CUT_OFF)
