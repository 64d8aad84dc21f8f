"""The main path, in Chromium, Firefox and WebKit, by clicks and keys on what can be seen."""

import pytest

from tests.browser import firefox, webkit
from tests.browser.any_browser import wait_for
from tests.browser.pages import PHONE, address

# Gives the middle of the control with these words, once nothing covers or disables it.
FIND = """(words) => {
  const control = [...document.querySelectorAll("button, label, summary")].find(
    (node) => node.checkVisibility() && node.innerText.trim().startsWith(words));
  if (!control || control.getAttribute("aria-disabled") === "true") return null;
  control.scrollIntoView({ block: "nearest" });
  const box = control.getBoundingClientRect();
  const middle = [box.x + box.width / 2, box.y + box.height / 2];
  return control.contains(document.elementFromPoint(...middle)) ? middle : null;
}"""
VISIBLE_TEXT = r"() => document.body.innerText.replace(/[\u2068\u2069]/g, '')"
FOCUS = "(selector) => document.querySelector(selector).focus()"
MATCHES = "(selector) => document.querySelector(selector) !== null"
INVITATION = "() => document.querySelector('[aria-label=\"Invitation link\"]')?.value"


@pytest.fixture(params=["chromium", "firefox", "webkit"])
async def two_phones(request, new_page, tmp_path_factory):
    if request.param == "chromium":
        yield await new_page(), await new_page()
        return
    if request.param == "webkit":
        ana, ben = (webkit.open_page(tmp_path_factory.mktemp("webkit")) for _ in range(2))
        async with ana as first, ben as second:
            yield first, second
        assert first.faults + second.faults == []
        return
    async with firefox.launch(tmp_path_factory.mktemp("firefox")) as browser:
        yield [await browser.new_page(PHONE["viewport"]) for _ in range(2)]
    assert browser.faults == []


async def click(page, words):
    await page.mouse.click(*await wait_for(page, FIND, words))


async def press(page, *keys):
    for key in keys:
        await page.keyboard.press(key)


async def expect_words(page, words):
    await wait_for(page, f"(words) => ({VISIBLE_TEXT})().includes(words)", words)


async def expect_state(page, seat, seq):
    body = f'body[data-connection=online][data-you="{seat}"][data-seq="{seq}"]:not([data-busy])'
    await wait_for(page, MATCHES, body)


async def choose_a_short_board(page):
    """Every first roll climbs to 85, and a roll past 100 wins: a round of at least six rolls."""
    await click(page, "House rules and timer")
    await page.evaluate(FOCUS, '[aria-describedby~="snakes.option.finish"]')
    await press(page, "W")
    for square in range(1, 7):
        await click(page, "Start from nothing" if square == 1 else "Add a row")
        await press(page, str(square), "Tab", "8", "5")


async def test_two_friends_play_to_a_win_through_a_reload_and_a_killed_server(
    two_phones, start_server
):
    server = await start_server()
    ana, ben = two_phones
    await ana.goto(address(server))
    await click(ana, "Your name")
    await press(ana, *"Ana")
    await choose_a_short_board(ana)
    await click(ana, "Invite friends")
    invitation = await wait_for(ana, INVITATION)
    await ben.goto(invitation)
    await click(ben, "Your name")
    await press(ben, *"Ben")
    await click(ben, "Join the game")
    # These clicks go by position, so the lobby must first have stopped changing.
    await expect_words(ana, "Start when everyone has come.")
    await click(ana, "Start")

    async def expect_both(seq):
        for seat, page in enumerate(two_phones):
            await expect_state(page, seat, seq)

    await expect_both(seq=1)
    rolls = 0
    while "Play again" not in (words := await ana.evaluate(VISIBLE_TEXT)):
        assert "Back to the rules" not in words
        await click(two_phones[rolls % 2], "Roll")
        rolls += 1
        await expect_both(seq=rolls + 1)
        if rolls == 2:
            await ben.reload()
        if rolls == 4:
            server.kill()
            for page in two_phones:
                await expect_words(page, "Reconnecting…")
            await server.start()
        await expect_both(seq=rolls + 1)

    record = await server.record(invitation.rsplit("/", 1)[-1])
    assert record["options"]["finish"] == "reach"
    assert len(record["moves"]) == rolls > 4
    await expect_words(two_phones[record["winner"]], "You win!")
    await expect_words(ana, "Back to the rules")
    await click(ana, "Play again")
    await expect_words(ben, "Ready for another: Ana.")
    await click(ben, "Play again")
    await expect_words(ben, "Your turn")
    await click(ben, "Roll")
    await expect_both(seq=rolls + 3)
