"""Six people keep one link through an evening, and the next day the leaderboard is right."""

from datetime import UTC, datetime, timedelta

from playwright.async_api import expect

from tests.browser.fairness.scenes import expect_verdict
from tests.browser.games import snakes
from tests.browser.games.rounds import sockets_behind
from tests.browser.pages import button, check_accessible, choose_from_menu, expect_body, settled
from tests.browser.shell.scenes import (
    code_of,
    join_by_link,
    named,
    notice,
    open_home,
    say,
)

ROWS = """(rows) => Object.fromEntries(rows.map((row) => [
  row.querySelector("bdi").textContent,
  [...row.cells].slice(1).map((cell) => Number(cell.textContent)),
]))"""


async def standings_on(page):
    """Wins and rounds played, by name."""
    await expect(page.locator(".standings:not([aria-busy]) > *").first).to_be_visible()
    return await page.locator(".leaderboard tbody tr").evaluate_all(ROWS)


async def test_six_people_keep_one_link_through_an_evening(new_page, start_server):
    server = await start_server("--no-rate-limits", "--bot-pace", "0.01")
    pages = {name: await new_page() for name in ("Ana", "Ben", "Cleo", "Dev", "Eva", "Femi")}
    ana, stranger = pages["Ana"], await new_page()

    async def socket_of(name):
        (socket,) = await sockets_behind([pages[name]], server, code)
        return socket

    async def let_win(winner):
        """The others resign."""
        room = (await socket_of(winner)).room
        for member in room["members"]:
            if member["seat"] is not None and member["name"] != winner:
                loser = await socket_of(member["name"])
                await loser.ask("ok", "resign", ref=f"round {room['round']}")
                await loser.close()
        await expect_body(ana, status="finished")

    # Five have the link at the start, and so has a stranger.
    await open_home(ana, server)
    await button(ana, "Invite friends").click()
    link = await ana.get_by_label("Invitation link").input_value()
    code = code_of(ana)
    for name in ("Ben", "Cleo", "Dev", "Eva"):
        await join_by_link(pages[name], link, name)
    await join_by_link(stranger, link, "Troll")
    await button(ana, "Start").click()
    await expect(ana.locator(".chip")).to_have_count(6)
    await settled(ana)
    assert await snakes.take_turn(ana)

    # The stranger is rude, goes in three taps, and stays out.
    await say(stranger, "you are all fools")
    await expect(pages["Ben"].locator(".chat-line")).to_contain_text("fools")
    await button(ana, "Manage the room").click()
    await ana.get_by_text("Remove someone at once").click()
    await named(ana, "Remove Troll").click()
    await expect(stranger.get_by_role("alert").first).to_have_text(
        "You were removed from this room."
    )
    await expect(pages["Ben"].locator(".chat-line")).to_have_count(0)
    await button(stranger, "Join the game").click()
    await button(notice(ana), "Refuse").click()
    await expect(stranger.get_by_role("alert").first).to_have_text("You were not let in.")
    await stranger.close()

    # A latecomer is let in mid-round, and says hello.
    await join_by_link(pages["Femi"], link, "Femi")
    await button(notice(ana), "Let in").click()
    await expect(notice(pages["Femi"])).to_contain_text("number 1 in the queue")
    await say(pages["Femi"], "sorry I am late")
    await expect(ana.locator(".chat-line")).to_have_text(["Femi sorry I am late"])
    await pages["Femi"].keyboard.press("Escape")

    # Once the people have resigned, the stranger's seat has won, and it is still theirs.
    for name in ("Ana", "Ben", "Cleo", "Dev", "Eva"):
        loser = await socket_of(name)
        await loser.ask("ok", "resign", ref="first round")
        await loser.close()
    await expect(ana.locator(".result .places li")).to_have_count(6)
    await check_accessible(ana)

    # Ludo at a table of four: the latecomer plays, and two sit out.
    for name in ("Dev", "Eva"):
        await choose_from_menu(pages[name], "You and your seat")
        await button(pages[name], "Sit out").click()
        await pages[name].keyboard.press("Escape")
    await expect(button(ana, "2 watching")).to_be_visible()
    await button(ana, "Change game").click()
    await ana.get_by_role("radio", name="Ludo").check()
    await ana.get_by_role("dialog").get_by_label("Players").select_option("4")
    await button(ana, "Save").click()
    await expect(ana.locator(".bench bdi")).to_have_text(["Dev", "Eva"])
    for name in ("Ben", "Cleo", "Femi"):
        await button(pages[name], "I’m ready").click()
    await button(ana, "Start").click()
    await expect(pages["Eva"].locator(".chip-name")).to_have_text(["Ana", "Ben", "Cleo", "Femi"])

    await server.restart()
    for page in pages.values():
        await expect_body(page, status="playing")
        await settled(page)
    await let_win("Cleo")

    # The winner leaves early, which blocks no rematch.
    await choose_from_menu(pages["Cleo"], "You and your seat")
    await button(pages["Cleo"], "Leave the room").click()
    await button(pages["Cleo"].get_by_role("dialog"), "Leave the room").click()
    await expect(button(pages["Cleo"], "Join the game")).to_be_visible()
    for name in ("Ana", "Ben", "Femi"):
        await button(pages[name], "Play again").click()
    await expect_body(ana, status="playing")
    await let_win("Femi")

    ben = pages["Ben"]
    await button(ben, "Leaderboard").click()
    evening = await standings_on(ben)
    assert evening == {
        "Femi": [1, 2],
        "Cleo": [1, 2],
        "Troll": [1, 1],
        "Ana": [0, 3],
        "Ben": [0, 3],
        "Dev": [0, 1],
        "Eva": [0, 1],
    }
    await check_accessible(ben)

    # The next day, behind the door that the removal shut.
    await ben.clock.set_fixed_time(datetime.now(UTC) + timedelta(days=1))
    await ben.reload()
    await choose_from_menu(ben, "Leaderboard")
    assert await standings_on(ben) == {}
    await ben.get_by_role("radio", name="All time").check()
    assert await standings_on(ben) == evening
    await ben.get_by_role("combobox", name="Game").select_option("ludo")
    assert await standings_on(ben) == {"Femi": [1, 2], "Cleo": [1, 1], "Ana": [0, 2], "Ben": [0, 2]}
    first = ben.locator('.past-rounds [data-round="1"]')
    await button(first, "Replay").click()
    await expect(ben.locator(".replay .chip-name").first).to_have_text("Ana")
    await ben.keyboard.press("Escape")
    await button(first, "Fair play").click()
    await expect_verdict(ben.get_by_role("dialog").last, "holds")
