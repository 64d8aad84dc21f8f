"""The game package in the last release's guide passes its own tests, and plays in today's page."""

import re
import subprocess
import sys

import pytest
from playwright.async_api import expect

from tests.browser.fairness.scenes import expect_verdict, open_panel
from tests.browser.pages import address, button, open_seat
from tests.browser.test_packages import tap_until_the_end
from tests.support.examples import examples_in
from tests.support.packages import Site
from tests.support.parties import Party


@pytest.fixture
def site(last_release, tmp_path):
    """Its code and texts are the guide's, and the rest is what `new-game` wrote then."""
    site = Site(tmp_path)
    package = site.install("twenty", client=False)
    template = last_release / "server" / "yourturn" / "cli" / "game_template" / "package"
    for path in template.rglob("*.tmpl"):
        made = package / path.relative_to(template).with_suffix("")
        made.parent.mkdir(parents=True, exist_ok=True)
        text = path.read_text(encoding="utf-8")
        made.write_text(text.replace("@ID@", "twenty").replace("@TITLE@", "Twenty"), "utf-8")
    shown = {"rules.py": "python", "client/index.js": "js", "client/texts/en.json": "json"}
    for file, language in shown.items():
        source = examples_in("adding-a-game.md", language, last_release / "docs")[0]
        (package / file).write_text(source, encoding="utf-8")
    return site


def test_the_guides_own_tests_pass(last_release, site):
    _, contract, own_rule, *_ = examples_in("adding-a-game.md", "python", last_release / "docs")
    calls = [f"{name}()" for name in re.findall(r"def (test_\w+)", contract + own_rule)]
    assert len(calls) == 2
    program = "\n".join([contract, own_rule, *calls])
    subprocess.run([sys.executable, "-c", program], env=site.environment, check=True)


async def test_twenty_is_offered_played_against_its_bot_checked_and_replayed(
    site, start_server, new_page
):
    server = await start_server("--bot-pace", "0", env=site.environment)
    assert "twenty" in {game["id"] for game in (await server.http.get("/api/games")).json()}
    page = await new_page()
    await page.goto(address(server))
    await button(page, "More games").click()
    await page.get_by_role("radio", name="Twenty").check()
    await expect(page.get_by_text("One die is safe.").first).to_be_attached()
    await page.goto(address(server, "rules/twenty"))
    await expect(page.get_by_text(re.compile(r"first to .*20")).first).to_be_visible()

    party = await Party.gather(server, "twenty", "Ana", options={"goal": 8}, open_seating=False)
    ana = party["Ana"]
    await ana.do("add_bot")
    await open_seat(page, server, party.code, ana.token)
    await tap_until_the_end(page, "One die")
    await ana.until(lambda: ana.room["status"] == "finished")
    assert max(ana.state["view"]["scores"]) >= 8
    await expect(page.get_by_text(re.compile(r"rolled \d\.")).first).to_be_attached()

    await expect_verdict(await open_panel(page), "holds")
    await page.keyboard.press("Escape")
    await button(page, "Replay").click()
    await expect(page.get_by_role("dialog").locator(".game-twenty")).to_be_visible()
