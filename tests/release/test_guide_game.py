"""The game in the release's guide, added to today's tree as that guide says, plays in a browser."""

import re
import shutil

from playwright.async_api import expect

from tests.browser.fairness.scenes import expect_verdict, open_panel
from tests.browser.pages import address, button, expect_body, open_seat, seq_of, settled
from tests.release.release import ROOT, code_block, environment_of
from tests.release.rooms import seat_host
from yourturn_engine.games import GAMES

COVER = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 3"><title>Twenty</title></svg>'


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def tree_with_twenty(guide, tree):
    for folder in ("client", "server", "shared"):
        shutil.copytree(ROOT / folder, tree / folder, ignore=shutil.ignore_patterns("twenty"))
    games = tree / "shared" / "yourturn_engine" / "games"
    write(games / "twenty" / "__init__.py", code_block(guide, "python"))
    listing = (games / "__init__.py").read_text(encoding="utf-8")
    write(games / "__init__.py", listing.replace("LISTED = [", 'LISTED = ["twenty",'))

    renderer = tree / "server/yourturn/web/built/games/twenty"
    write(renderer / "index.js", code_block(guide, "js"))
    write(renderer / "style.css", code_block(guide, "css"))
    write(renderer / "cover.svg", COVER)
    for language in ("en", "es", "pt", "hi", "ar"):
        write(renderer / "texts" / f"{language}.json", code_block(guide, "json"))
    return tree


async def throw_until_the_end(page):
    throw = button(page, "One die").and_(page.locator('[aria-disabled="false"]'))
    finished = page.locator("body[data-status=finished]")
    while True:
        await throw.or_(finished).first.wait_for()
        if await finished.count():
            return
        seq = await seq_of(page)
        await throw.click()
        await expect(page.locator("body")).not_to_have_attribute("data-seq", str(seq))
        await settled(page)


async def test_twenty_is_offered_played_against_its_bot_checked_and_replayed(
    release, tmp_path, start_server, new_page
):
    tree = tree_with_twenty(release / "docs" / "adding-a-game.md", tmp_path / "tree")
    server = await start_server("--bot-pace", "0", env=environment_of(tree))
    offered = (await server.http.get("/api/games")).json()
    assert {game["id"] for game in offered} == {*GAMES, "twenty"}
    page = await new_page()
    await page.goto(address(server))
    await expect(page.get_by_text("One die is safe. Two are quicker.").first).to_be_attached()
    await page.goto(address(server, "rules/twenty"))
    await expect(page.get_by_text("be first to 20.")).to_be_visible()

    host = await seat_host(server, "twenty", options={"goal": 8})
    await host.send("add_bot")
    await open_seat(page, server, host.code, host.token)
    await throw_until_the_end(page)
    await expect_body(page, status="finished")
    await host.until(lambda: host.room["status"] == "finished")
    assert max(host.state["view"]["scores"]) >= 8
    await expect(page.get_by_text(re.compile(r"rolled \d\.")).first).to_be_attached()

    await expect_verdict(await open_panel(page), "holds")
    await page.keyboard.press("Escape")
    await button(page, "Replay").click()
    await expect(page.get_by_role("dialog").locator(".twenty")).to_be_visible()
