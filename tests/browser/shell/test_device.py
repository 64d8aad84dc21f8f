"""What a phone does to a page: it wipes storage, goes offline, sleeps, has Back, or is old."""

import shutil

from playwright.async_api import expect

from tests.browser.pages import (
    address,
    button,
    check_accessible,
    choose_from_menu,
    expect_body,
    open_seat,
)
from tests.browser.shell.scenes import gather, join_by_link, page_of, seated_in_game
from tests.release.release import ROOT, environment_of
from tests.support.players import start_game
from tests.support.waiting import until

RECORD_WAKE_LOCKS = """window.locks = [];
  const request = async () => {
    locks.push({ released: false, release() { this.released = true; } });
    return locks.at(-1);
  };
  Object.defineProperty(navigator, "wakeLock", { value: { request } });"""


async def cookies_hold(page, code):
    return any(code in cookie["name"] for cookie in await page.context.cookies())


async def wipe_storage(page, url):
    await page.evaluate("localStorage.clear()")
    await page.goto(url)


async def test_a_seat_outlives_storage_under_a_sub_path(new_page, start_server):
    server = await start_server("--public-url", "http://games.test/club/")
    (ana,) = await gather(server, 1)
    page, link = await new_page(), address(server, f"club/r/{ana.code}")
    await join_by_link(page, link)
    await until(lambda: cookies_hold(page, ana.code))
    await wipe_storage(page, link)
    await expect_body(page, connection="online", you=1)

    # A home-screen app starts at the home page, with the cookies alone.
    app = await new_page()
    await app.context.add_cookies(await page.context.cookies())
    await app.goto(address(server, "club/"))
    await expect(app.locator(".open-games a")).to_be_in_viewport(ratio=1)
    await app.locator(".open-games a").click()
    await expect_body(app, connection="online", you=1)


async def test_signing_out_reaches_the_cookies_even_from_a_dead_network(new_page, server):
    ana, ben = await gather(server)
    page = await page_of(new_page, server, ben)
    await until(lambda: cookies_hold(page, ana.code))
    await page.route("**/api/device/rooms", lambda route: route.abort())
    await choose_from_menu(page, "You and your seat")
    await button(page, "Sign out here").click()
    async with page.expect_event("requestfailed"):
        await button(page.get_by_role("dialog", name="Sign out here"), "Sign out here").click()
    await page.unroute("**/api/device/rooms")
    await page.reload()

    async def forgotten():
        return not await cookies_hold(page, ana.code)

    await until(forgotten)
    await wipe_storage(page, page.url)
    await expect(button(page, "Join the game")).to_be_visible()


async def test_it_installs_and_offline_says_so_until_it_can_return(new_page, server, start_proxy):
    ana, _ = await start_game(server)
    page, proxy = await new_page(locale="es"), await start_proxy(server.port)
    # Like https, localhost is a secure context.
    await page.goto(f"http://localhost:{proxy.port}/my-seat/{ana.code}#{ana.token}")
    await until(lambda: page.evaluate("navigator.serviceWorker.controller !== null"))
    devtools = await page.context.new_cdp_session(page)
    assert (await devtools.send("Page.getAppManifest"))["errors"] == []

    proxy.refusing = True
    proxy.cut()
    await page.reload()
    await expect(page.get_by_role("heading")).to_have_text("Sin conexión")
    await expect(page.locator("main")).to_have_css("text-align", "center")
    await check_accessible(page)
    proxy.refusing = False
    await expect_body(page, connection="online", you=0)


async def test_the_screen_stays_awake_for_as_long_as_a_round(new_page, server):
    page = await new_page()
    await page.add_init_script(RECORD_WAKE_LOCKS)
    _, ben = await seated_in_game(page, server)

    async def released_are(*wanted):
        return await page.evaluate("locks.map((lock) => lock.released)") == list(wanted)

    await until(lambda: released_are(False))
    # A browser takes the lock away while the page is hidden.
    await page.evaluate("locks[0].release(); document.dispatchEvent(new Event('visibilitychange'))")
    await until(lambda: released_are(True, False))
    await ben.send("resign")
    await until(lambda: released_are(True, True))


async def test_back_closes_a_dialog_and_only_then_leaves(new_page, server):
    page = await new_page()
    await page.goto(address(server))
    await seated_in_game(page, server)
    room, dialog = page.url, page.get_by_role("dialog")
    await choose_from_menu(page, "How to play")
    await expect(page.get_by_role("dialog", name="How to play")).to_be_visible()
    await page.go_back()
    await expect(dialog).to_have_count(0)
    assert page.url == room

    await button(page, "Menu").click()
    await dialog.press("Escape")
    await expect(dialog).to_have_count(0)
    await page.evaluate("history.back()")
    await expect(page).to_have_url(address(server))


async def test_an_old_browser_is_told_so(new_page, server):
    page = await new_page()
    await page.add_init_script("delete AbortSignal.timeout")
    await page.goto(address(server))
    await expect(page.get_by_role("alert")).to_contain_text("This browser is too old")
    await expect(page.get_by_text("Loading…")).to_be_hidden()


async def test_after_an_upgrade_a_page_reloads_rather_than_mix_versions(
    new_page, start_server, tmp_path
):
    tree = tmp_path / "tree"
    for folder in ("server", "shared"):
        shutil.copytree(ROOT / folder, tree / folder)
    server = await start_server(env=environment_of(tree))
    (ana,) = await gather(server, 1)
    page = await open_seat(await new_page(), server, ana.code, ana.token)
    with (tree / "server/yourturn/web/built/styles/page.css").open("a") as sheet:
        sheet.write("body { order: 7; }")
    script = await page.locator("script[src]").get_attribute("src")

    async def upgraded():
        return script.removeprefix("../") not in (await server.http.get("/")).text

    await until(upgraded)

    await button(page, "Menu").click()
    await expect(page.locator("body")).to_have_css("order", "7")
    await expect_body(page, connection="online", you=0)
    await choose_from_menu(page, "How to play")
