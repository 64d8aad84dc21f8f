"""What happens unexpectedly neither takes a tap, nor shows a hand, nor goes unnoticed."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.games import uno
from tests.browser.pages import (
    address,
    button,
    check_accessible,
    choose_from_menu,
    choose_in_dialog,
    open_seat,
    settled,
)
from tests.browser.shell.scenes import COUNT_TONES, begin, gather, knock, named, notice, page_of
from tests.support.players import play_move, start_game

# In the very frame in which the prompt appears, so that no slowness of the test can matter.
WHAT_TAKES_TAPS = """async (words) => {
  const layer = document.querySelector("dialog[open]") ?? document.body;
  const buttons = () => [...layer.querySelectorAll("button")];
  while (!layer.innerText.includes(words)) await new Promise(requestAnimationFrame);
  const takesTaps = (control) => {
    const { x, y, width, height } = control.getBoundingClientRect();
    return control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  };
  return buttons().filter(takesTaps).map((one) => one.ariaLabel ?? one.innerText);
}"""


async def test_a_knock_is_heard_and_takes_no_tap_that_was_meant_for_something_else(
    new_page, server
):
    ana, ben = await gather(server)
    await ana.ask("ok", "set_door", door="knock", ref="door")
    await begin(ana, ben)
    await ana.act()
    page = await new_page()
    await page.add_init_script(COUNT_TONES)
    await open_seat(page, server, ana.code, ana.token)
    await ben.close()
    await page.get_by_role("heading", level=1).click()
    await expect(button(page, "Let a bot stand in")).to_be_visible()
    assert await page.evaluate("tones") == 0

    await page.evaluate(f"window.tapped = ({WHAT_TAKES_TAPS})('Let in'); null")
    await knock(server, ana.code, "Cleo")

    assert await page.evaluate("tapped") == ["Pause", "Manage the room", "Chat", "Menu"]
    await expect(page).to_have_title(re.compile("^● Someone is asking to come in"))
    assert await page.evaluate("tones") > 0
    await button(page, "Let in").click()
    await expect(page).not_to_have_title(re.compile("asking"))


async def test_a_turn_that_moves_a_dialog_or_the_home_page_sends_no_tap_astray(new_page, server):
    ana, ben = await start_game(server, turn_seconds=3600)
    in_menu, at_home = await page_of(new_page, server, ben), await new_page()
    await button(in_menu, "Menu").click()
    await button(in_menu, "How to play").click(trial=True)
    held = {ben.code: {"tokens": [ben.token], "game": "snakes"}}
    await at_home.add_init_script(f"localStorage['yourturn.rooms'] = JSON.stringify({held})")
    await at_home.goto(address(server))
    await expect(at_home.locator(".open-games")).to_contain_text("’s turn")
    for page, words in ((in_menu, "Your turn"), (at_home, "Waiting for you")):
        await page.evaluate(f"window.tapped = ({WHAT_TAKES_TAPS})('{words}'); null")

    await play_move([ana, ben])
    await at_home.evaluate("dispatchEvent(new Event('online'))")

    assert await in_menu.evaluate("tapped") == []
    assert await at_home.evaluate("tapped") == []


async def test_a_knock_with_a_long_name_stays_on_a_narrow_screen(new_page, server):
    ana, ben = await gather(server)
    await ben.ask("ok", "rename", name="W" * 40, ref="name")
    await ben.close()
    await ana.ask("ok", "set_door", door="knock", ref="door")
    page = await page_of(new_page, server, ana, viewport={"width": 320, "height": 568})
    await knock(server, ana.code, "W" * 40)

    await expect(notice(page).locator(".primary")).to_have_text("Someone new")
    for control in await notice(page).get_by_role("button").all():
        await expect(control).to_be_in_viewport(ratio=0.99)
    await check_accessible(page)


@pytest.mark.parametrize("noticed", [True, False], ids=["link closed", "link silent"])
async def test_what_cannot_be_undone_is_never_kept_for_later(
    new_page, server, start_proxy, noticed
):
    ana, ben = await gather(server)
    proxy, page = await start_proxy(server.port), await new_page()
    await open_seat(page, proxy, ana.code, ana.token)
    await button(page, "Manage the room").click()
    await choose_in_dialog(page, "Delete the room")
    question = page.get_by_role("dialog", name="Delete the room")
    await page.context.set_offline(noticed)
    proxy.cut() if noticed else proxy.lose()
    if noticed:
        await expect(question).to_contain_text("No connection")

    await button(question, "Delete the room").click()
    if noticed:
        await expect(question.get_by_role("alert")).to_contain_text("never kept for later")
    await button(question, "Cancel").click()
    await page.context.set_offline(False)
    proxy.cut()

    await button(page, "Add a bot").click()
    await ben.until(lambda: len(ben.room["seats"]) == 3)


async def test_on_a_shared_device_a_hand_is_covered_until_its_holder_asks(new_page, server):
    ana, ben = await start_game(server, "uno")
    page = await page_of(new_page, server, ana)
    await open_seat(page, server, ben.code, ben.token)
    for _ in range(2):
        turn = ana.state["view"]["turn"]
        show = named(page, f"Show {['Ana', 'Ben'][turn]}’s hand")
        await expect(show).to_be_visible()
        await expect(page.locator(uno.CARDS)).to_have_count(0)
        assert "You drew" not in await page.content()
        await check_accessible(page)
        await show.click()
        await expect(page.locator(uno.CARDS)).to_have_count(ana.state["view"]["counts"][turn])
        while ana.state["view"]["turn"] == turn:
            mover = (ana, ben)[turn]
            await mover.act(mover.state["legal"][-1])
            for player in (ana, ben):
                await player.reach(mover.state["seq"])
        await settled(page)


async def test_signing_out_in_one_tab_leaves_no_hand_showing_in_another(new_page, server):
    ana, _ = await start_game(server, "uno")
    page = await page_of(new_page, server, ana)
    other = await page.context.new_page()
    await other.goto(page.url)
    await expect(other.locator(uno.CARDS).first).to_be_visible()

    await choose_from_menu(page, "You and your seat")
    await button(page, "Sign out here").click()
    await button(page.get_by_role("dialog", name="Sign out here"), "Sign out here").click()

    for tab in (page, other):
        await expect(tab.get_by_label("Your name")).to_have_value("")
        await expect(tab.locator(uno.CARDS)).to_have_count(0)
