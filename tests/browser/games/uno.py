"""Plays UNO through its page."""

from tests.browser.games.dice import drawn_after, drawn_seq, press
from tests.browser.pages import open_seat, settled
from tests.support.uno import connect_to_scene

CARDS = ".kit-fan button"
PLAYABLE = f'{CARDS}[aria-disabled="false"]'
MAIN = '.kit-button[name="main"][aria-disabled="false"]'
CHOICES = "dialog[open] .kit-choices button"
# Picking a card either plays it or opens a picker.
ANSWERED = """([seq, choices]) =>
  document.body.dataset.seq !== String(seq) || document.querySelector(choices)"""


async def open_scene(page, server, scene, seat=0):
    """Puts the page in a seat. Gives a connected client for every seat, that one too."""
    players = await connect_to_scene(server, scene)
    await open_seat(page, server, players[seat].code, players[seat].token)
    return players


def may_win_now(state):
    last_card = len(state["view"]["hand"]) == 1
    return last_card and any(action["type"] == "play" for action in state["legal"])


def card(page, name):
    return page.locator(f'{CARDS}[value="{name}"]').first


def control(page, name):
    """The button for "uno", "catch", "challenge", or "main": draw, keep or pick a colour."""
    return page.locator(f'.kit-button[name="{name}"]')


async def hand_of(page):
    return await page.locator(CARDS).evaluate_all("cards => cards.map((card) => card.value)")


async def tap(held):
    """Taps a card on its corner, since other cards may cover the rest."""
    await held.click(position={"x": 22, "y": 22}, force=True)


async def tap_before_any_answer(page, *controls):
    handles = [await one.element_handle() for one in controls]
    await page.evaluate("(nodes) => nodes.forEach((node) => node.click())", handles)


async def take_turn(page, keyboard=False):
    """Makes one move if it is this page's turn, and says whether it did. It never calls UNO."""
    await settled(page)
    seq = await drawn_seq(page)
    if not await page.locator(".kit-fan[data-on-turn]").count():
        return False
    playable = page.locator(PLAYABLE).first
    if not await playable.count():
        await press(page, page.locator(MAIN), keyboard)
    elif keyboard:
        await _press_card(page, playable)
    else:
        await tap(playable)

    await page.wait_for_function(ANSWERED, arg=[seq, CHOICES])
    if await page.locator(CHOICES).count():
        await press(page, page.locator(CHOICES).first, keyboard)
    await drawn_after(page, seq)
    return True


async def _press_card(page, wanted):
    """The hand is one stop for the Tab key, and arrow keys move within it."""
    if await page.locator(f"{CARDS}:focus").count():
        for _ in range(await page.locator(CARDS).count()):
            if await wanted.evaluate("node => node === document.activeElement"):
                break
            await page.keyboard.press("ArrowRight")
    await press(page, wanted, keyboard=True)
