"""Four in a Row, on its rack."""

import pytest
from playwright.async_api import expect

from tests.browser.games.dice import centre_of
from tests.browser.pages import check_accessible, expect_body, open_seat, settled
from tests.browser.shell.scenes import toast
from tests.support.players import play_move, start_game


def column(page, number):
    return page.get_by_role("grid").get_by_role("button").nth(number - 1)


async def drop(players, columns):
    for number in columns:
        await play_move(players, lambda _, at=int(number) - 1: {"type": "drop", "column": at})


async def test_two_play_to_a_diagonal_by_touch_and_by_keyboard(server, new_page):
    players = await start_game(server, "four")
    ana, ben = [await open_seat(await new_page(), server, one.code, one.token) for one in players]
    await column(ben, 1).click(force=True)
    await expect(toast(ben)).to_have_text("It is not your turn.")
    await check_accessible(ana)
    await column(ben, 1).focus()

    # Ana stops Ben along the bottom, and her winning disc stops him in column 4.
    for seq, number in enumerate("12233454344", start=2):
        if seq % 2:
            await ben.keyboard.press(number)
        else:
            await column(ana, int(number)).tap()
        for page in (ana, ben):
            await expect_body(page, seq=seq)
            await settled(page)

    await expect(ben.locator(".four-disc[data-wins]")).to_have_count(4)
    for line in ("The winning line is a diagonal", "Most wins blocked: Ana (2)"):
        await expect(ben.get_by_text(line)).to_be_visible()
    await expect(column(ben, 3)).to_have_accessible_name(
        "Column 3, from the bottom: \u2068Ben\u2069, \u2068Ana\u2069, \u2068Ana\u2069."
    )


async def test_a_disc_falls_where_it_is_told_in_arabic_and_a_full_column_says_so(server, new_page):
    players = await start_game(server, "four")
    await drop(players, "11111")
    page = await new_page(locale="ar", reduced_motion="no-preference")
    await open_seat(page, server, players[0].code, players[0].token)
    await drop(players, "1")
    await expect_body(page, seq=7)
    await settled(page)

    x, top = await centre_of(page.locator('.four-disc[data-at="0,5"]'))
    assert top < (await centre_of(page.locator('.four-disc[data-at="0,4"]')))[1]
    assert (await centre_of(page.locator(".four-last"))) == pytest.approx((x, top), abs=1)
    assert x == pytest.approx((await centre_of(column(page, 1)))[0], abs=1)
    assert x < (await centre_of(column(page, 2)))[0]
    await column(page, 1).click(force=True)
    await expect(toast(page)).to_have_text("العمود 1 ممتلئ.")
