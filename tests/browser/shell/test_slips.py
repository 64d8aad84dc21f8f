"""A slip of the finger, a borrowed phone or an empty seat costs nobody their game."""

from playwright.async_api import expect

from tests.browser.games import snakes
from tests.browser.games.dice import centre_of
from tests.browser.pages import (
    address,
    button,
    check_accessible,
    choose_from_menu,
    expect_body,
    open_seat,
    settled,
)
from tests.browser.shell.scenes import (
    ask_for_seat,
    named,
    names_in,
    notice,
    seated_in_game,
    seated_in_lobby,
    toast,
)

# As Safari sends it, where the second tap is not numbered.
DOUBLE_TAP = """async ([x, y]) => {
  const tap = () => {
    const how = { bubbles: true, cancelable: true, clientX: x, clientY: y, pointerType: "touch" };
    const target = document.elementFromPoint(x, y);
    target.dispatchEvent(new PointerEvent("pointerdown", how));
    const click = new PointerEvent("click", { ...how, detail: 1 });
    target.dispatchEvent(Object.defineProperty(click, "timeStamp", { value: 1e6 }));
  };
  tap();
  while (!document.querySelector("dialog[open]")) await new Promise(requestAnimationFrame);
  tap();
}"""


async def test_the_second_half_of_a_double_tap_does_not_press_what_has_just_appeared(
    new_page, server
):
    page = await new_page()
    made = await seated_in_lobby(page, server, seats=3)
    await page.get_by_role("button", name="Add a bot").first.hover()
    for count in (1, 2):
        await page.mouse.down(click_count=count)
        await page.mouse.up(click_count=count)
        await expect(page.get_by_role("button", name="Remove")).to_be_visible()

    await button(page, "Menu").scroll_into_view_if_needed()
    await page.evaluate(DOUBLE_TAP, await centre_of(button(page, "Menu")))
    assert await page.get_by_role("dialog").is_visible()
    assert await names_in(server, made["code"]) == ["Ana", "Bolt", None]


async def test_removing_a_person_asks_first_and_the_rest_can_play_on(new_page, server):
    page = await new_page()
    ana, ben, cleo = await seated_in_game(page, server, seats=3)
    await cleo.ask("state", "resign")
    await (await ana.connect(server)).ask("state", "resign")
    await expect(page.locator(".result h2")).to_contain_text("Ben")

    await choose_from_menu(page, "Players and invitation")
    question = page.get_by_role("dialog", name="Remove")
    for answer in ("Cancel", "Remove"):
        await expect(page.locator(".roster")).not_to_contain_text("Remove")
        await named(page, "More about Ben").click()
        await named(page, "Remove Ben").click()
        await check_accessible(page)
        assert await names_in(server, ana.code) == ["Ana", "Ben", "Cleo"]
        await button(question, answer).click()
    assert await ben.closed() == 1008
    await page.keyboard.press("Escape")
    await expect(notice(page)).to_contain_text("every seat taken")
    await expect(page.locator(".result h2")).to_contain_text("Ben")

    await button(notice(page), "Play with 2").click()
    await cleo.until(lambda: len(cleo.room["seats"]) == 2)
    await cleo.ready()
    await expect_body(page, status="playing")


async def test_a_borrowed_phone_gives_the_seat_back(new_page, server):
    page = await new_page()
    ana, ben = await seated_in_game(page, server, "uno")
    await ben.close()
    await ana.connect(server)
    await open_seat(page, server, ben.code, ben.token)
    await expect(page.locator(".covered-hand")).to_contain_text("Pass this device")

    await choose_from_menu(page, "Players and invitation")
    await page.locator('.roster [data-seat="1"] button').click()
    await button(page, "Stop playing here").click()
    await button(page.get_by_role("dialog", name="Stop playing here"), "Stop playing here").click()
    await ana.until(lambda: not ana.room["seats"][1]["online"])
    await page.reload()
    await settled(page)
    await expect_body(page, you=0)
    assert (await ben.connect(server)).room["you"] == 1


async def test_a_shared_device_can_take_back_a_seat_that_it_let_go(new_page, server):
    page = await new_page()
    _, ben = await seated_in_game(page, server)
    await ben.close()
    await expect(page.locator(".chip[data-away]")).to_be_visible()
    await choose_from_menu(page, "That is my seat")
    await page.get_by_role("dialog").get_by_role("button", name="Ben").click()
    await button(page, "Give the seat").click()
    await expect(page.locator(".chip[data-away]")).to_have_count(0)
    await settled(page)
    assert await snakes.take_turn(page)
    await expect_body(page, you=1)


async def test_asking_for_a_seat_twice_is_one_request_and_says_when_nobody_can_answer(
    new_page, server
):
    page, asker = await new_page(), await new_page()
    ana, ben = await seated_in_game(page, server)
    await ben.close()
    await ask_for_seat(asker, server, ana.code, "Ben")
    await page.goto("about:blank")
    await expect(notice(asker)).to_contain_text("No player is here")
    await check_accessible(asker)

    await choose_from_menu(asker, "That is my seat")
    async with asker.expect_websocket():
        await asker.get_by_role("dialog").get_by_role("button", name="Ben").click()
    await ana.connect(server)
    await ana.until(lambda: len(ana.room["claims"]) == len(ana.room["watchers"]) == 1)
    await ana.send("answer_claim", id=ana.room["claims"][0]["id"], approve=True)
    await expect_body(asker, you=1)
    await settled(asker)
    await expect(toast(asker)).to_have_count(0)


async def test_the_way_back_to_a_game_just_left_needs_no_scrolling(new_page, server):
    page = await new_page()
    await seated_in_game(page, server)
    await page.goto(address(server))
    await expect(page.locator(".open-games a")).to_be_in_viewport(ratio=0.99)
    await check_accessible(page)
