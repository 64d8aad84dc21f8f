"""Calling and catching: the table tells the truth, and no tap is lost."""

import pytest
from playwright.async_api import expect

from tests.browser.games.dice import centre_of
from tests.browser.games.scenes import actions_sent
from tests.browser.games.uno import (
    CHOICES,
    card,
    control,
    open_scene,
    tap,
    tap_before_any_answer,
)
from tests.browser.pages import button, check_accessible, expect_body, settled
from tests.browser.shell.scenes import stop_clock, toast
from tests.engine.uno.scenes import Scene


def flag(page, seat):
    return page.locator(f'.kit-seat[data-seat="{seat}"] .kit-flag')


async def open_with_clock_stopped(page, server, scene, seat=0):
    await page.clock.install()
    players = await open_scene(page, server, scene, seat)
    await stop_clock(page)
    return players


async def test_catch_is_open_at_once_when_the_player_who_forgot_is_on_turn_again(server, new_page):
    page = await new_page()
    ana, _ = await open_with_clock_stopped(page, server, Scene("red-skip red-1", "blue-3"), seat=1)
    await ana.act({"type": "play", "card": "red-skip"})
    await control(page, "catch").click()
    await ana.reach(3)
    assert ana.state["view"]["counts"] == [3, 1]


async def test_a_slow_room_shows_no_catch_and_holds_no_last_card_back(server, new_page):
    page = await new_page()
    ana, _ = await open_with_clock_stopped(page, server, Scene("red-skip red-1", "blue-3"))
    await expect(control(page, "catch")).to_be_visible()
    await ana.ask("ok", "set_timer", turn_seconds=3600, ref="slow")
    await expect(control(page, "catch")).to_be_hidden()
    await ana.act({"type": "play", "card": "red-skip"})
    await expect_body(page, seq=2)
    await card(page, "red-1").click()
    await ana.reach(3)
    assert ana.state["view"]["winner"] == 0


async def test_an_uncalled_last_card_waits_for_the_others_chance_or_for_the_call(server, new_page):
    for calls in (False, True):
        page = await new_page()
        sent = actions_sent(page)
        await open_with_clock_stopped(page, server, Scene("red-skip red-1", "blue-3"))
        await tap(card(page, "red-skip"))
        await expect_body(page, seq=2)
        await page.clock.run_for(600)
        await tap(card(page, "red-1"))
        await expect(toast(page)).to_contain_text("the others get a moment to catch you")
        await page.clock.run_for(800)
        assert len(sent) == 1

        await (control(page, "uno").click() if calls else page.clock.run_for(100))
        await expect_body(page, status="finished")


async def test_only_a_call_that_holds_is_shown_as_one(server, new_page):
    page = await new_page()
    scene = Scene("red-1 blue-1", "green-1 green-2 green-3", pile="red-9", free_draw=True)
    await open_scene(page, server, scene)
    await control(page, "uno").click()
    await expect(flag(page, 0)).to_have_text("UNO!")
    await control(page, "main").click()
    await expect_body(page, seq=3)
    await expect(flag(page, 0)).to_have_text("")

    ana, _ = await open_scene(page, server, Scene("red-7 blue-1", "red-3 red-4", seven_zero=True))
    await ana.act({"type": "play", "card": "red-7", "target": 1})
    await expect(flag(page, 1)).to_have_text("Last card")


async def test_a_second_press_of_uno_is_no_failure(server, new_page):
    page = await new_page()
    sent = actions_sent(page)
    await open_scene(page, server, Scene("red-1 blue-1", "red-3 red-4"))
    await tap_before_any_answer(page, control(page, "uno"), control(page, "uno"))
    await expect(flag(page, 0)).to_have_text("UNO!")
    await settled(page)
    await tap_before_any_answer(page, control(page, "uno"), card(page, "red-1"))
    await expect_body(page, seq=3)
    await tap_before_any_answer(page, control(page, "uno"))
    assert await page.get_by_text("second-last card").count() == 0
    assert [action["type"] for action in sent] == ["uno", "play"]


async def test_a_card_or_a_draw_tapped_just_after_catch_counts(server, new_page):
    page = await new_page()
    for hand, left in (("red-3 red-4 red-6", 2), ("blue-3 blue-4 blue-6", 4)):
        ana, _ = await open_scene(page, server, Scene("red-1 blue-1", hand), seat=1)
        await ana.act({"type": "play", "card": "red-1"})
        await expect(control(page, "catch")).to_be_enabled()
        then = card(page, "red-3") if left == 2 else control(page, "main")
        await tap_before_any_answer(page, control(page, "catch"), then)
        await ana.reach(4)
        assert ana.state["view"]["counts"] == [3, left]


async def test_uno_can_be_called_in_the_colour_picker_and_behind_it(server, new_page):
    page = await new_page(viewport={"width": 1280, "height": 900})
    for behind in (False, True):
        _, ben = await open_scene(page, server, Scene("wild blue-1", "red-3 red-4"))
        await tap(card(page, "wild"))
        if behind:
            await page.mouse.click(*await centre_of(control(page, "uno")))
        else:
            await check_accessible(page)
            await button(page.get_by_role("dialog"), "UNO!").click()
        await page.locator(f'{CHOICES}[value="blue"]').click()
        await ben.reach(3)
        assert (ben.state["view"]["announced"], ben.state["view"]["exposed"]) == ([0], [])


async def test_a_call_before_a_jump_in_shows_and_covers_it(server, new_page):
    page = await new_page()
    scene = Scene("red-1 red-2 red-3", "red-4 red-6", "red-5 blue-1", jump_in=True)
    ana, *_ = await open_scene(page, server, scene, seat=2)
    await tap_before_any_answer(page, control(page, "uno"), card(page, "red-5"))
    await ana.reach(3)
    assert (ana.state["view"]["counts"], ana.state["view"]["exposed"]) == ([3, 2, 1], [])
    await expect(flag(page, 2)).to_have_text("UNO!")


async def test_catch_names_a_rival_and_never_takes_a_partner(server, new_page):
    page = await new_page()
    sent = actions_sent(page)
    scene = Scene("red-1 blue-1", "red-2 blue-2", "green-1 green-2 green-3", "blue-3", teams=True)
    ana, ben, *_ = await open_with_clock_stopped(page, server, scene, seat=2)
    await ana.act({"type": "play", "card": "red-1"})
    await expect_body(page, seq=2)
    await page.clock.run_for(2000)
    await control(page, "catch").click(force=True)
    await expect(toast(page)).to_contain_text("is your partner")

    await ben.reach(2)
    await ben.act({"type": "play", "card": "red-2"})
    await expect_body(page, seq=3)
    await control(page, "catch").click(force=True)
    await expect(toast(page)).to_contain_text("still has a moment to call")
    await page.clock.run_for(1000)
    await button(page, "Catch Ben").click()
    await expect_body(page, seq=4)
    assert sent == [{"type": "catch", "seat": 1}]


@pytest.mark.parametrize(
    "answer", [{"type": "play", "card": "red-3"}, {"type": "catch", "seat": 0}]
)
async def test_a_call_that_comes_too_late_is_told_so(server, new_page, answer):
    page = await new_page()
    _, ben = await open_scene(page, server, Scene("red-1 blue-1", "red-3 red-4 red-6"))
    await tap(card(page, "red-1"))
    await expect_body(page, seq=2)
    await ben.reach(2)
    await ben.act(answer)
    await expect_body(page, seq=3)
    await control(page, "uno").click(force=True)
    await expect(toast(page)).to_have_text("It is too late to call UNO.")


async def test_drawing_a_second_card_that_fits_brings_a_reminder_to_call(server, new_page):
    page = await new_page()
    await open_scene(page, server, Scene("blue-1", "green-1 green-2", pile="red-9"))
    await control(page, "main").click()
    await expect(page.locator(".headline")).to_contain_text("Call UNO first. Play it, or keep it")
    await control(page, "uno").click()
    await expect(page.locator(".headline")).not_to_contain_text("Call UNO")
