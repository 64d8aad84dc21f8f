"""Pictures of real games, for the README and for looking at every screen.

python -m tests.browser.screenshots            renews docs/pictures
python -m tests.browser.screenshots FOLDER     every screen, in each size and look
python -m tests.browser.screenshots FOLDER dark hindi     in those looks only
"""

import asyncio
import base64
import contextlib
import itertools
import sys
import tempfile
from pathlib import Path

from playwright.async_api import async_playwright

from tests.browser.conftest import launch_chromium
from tests.browser.pages import address, expect_body, open_seat, texts_of
from tests.browser.shell.scenes import gather
from tests.support.players import play_move, play_to_end, seat_players, start_game, start_round
from tests.support.server import Server
from tests.support.storing import stored_state
from yourturn_engine.games import GAMES
from yourturn_engine.moves import bot_action

PICTURES = Path(__file__).parents[2] / "docs" / "pictures"
SIZES = {"upright": (360, 640), "sideways": (640, 360), "desktop": (1280, 800)}
LOOKS = {
    "light": ("light", "en"),
    "dark": ("dark", "en"),
    "hindi": ("light", "hi"),
    "arabic": ("light", "ar"),
}
LONG_NAMES = ["Alexandra Konstantinou", "Alexander Konstantinou", "عبد الرحمن بن محمد الهاشمي"]
MOVES_BEFORE_THE_PICTURE = {
    "snakes": 30,
    "uno": 9,
    "ludo": 110,
    "four": 12,
    "dominoes": 8,
    "yacht": 70,
    "spades": 18,
    "bingo": 14,
}
OPTIONS = {"bingo": {"pace": 2, "auto_mark": True}}
# What else a view needs, to show what the game is.
IS_TELLING = {"yacht": lambda view: view["dice"], "spades": lambda view: len(view["trick"]) > 1}
PHONES = """<body style="margin: 0; background: none">
<style>img {{ width: 280px; border: 6px solid #2e2317; border-radius: 22px; }}</style>
<div style="display: inline-grid; grid-template-columns: repeat(4, auto); gap: 18px">{}</div>"""


class Screen:
    """A page of one look, taken in every size. `prefix` starts the path of each picture."""

    def __init__(self, page, language, prefix):
        self.page, self._prefix, self._texts = page, prefix, texts_of(language)

    async def press(self, key):
        await self.page.get_by_role("button", name=self._texts[key], exact=True).last.click()

    async def take(self, name, once="main"):
        await self.page.locator(once).first.wait_for()
        await self.page.wait_for_function("() => [...document.images].every((one) => one.complete)")
        for size, (width, height) in SIZES.items():
            await self.page.set_viewport_size({"width": width, "height": height})
            path = f"{self._prefix}-{name}-{size}.png"
            await self.page.screenshot(path=path, animations="disabled")

    async def take_dialog(self, name, *keys, once="dialog[open]"):
        for key in keys:
            await self.press(key)
        await self.take(name, once)
        await self.page.keyboard.press("Escape")


async def rename(players, names):
    for player, name in zip(players[1:], names, strict=False):
        await player.ask("room", "rename", name=name)


async def game_under_way(server, game, page, seats=4, names=()):
    """The page holds the first seat, which is on turn. Gives every seat's socket."""
    count, options = min(GAMES[game].max_seats, seats), OPTIONS.get(game, {})
    players = await seat_players(server, game, count, options=options)
    await rename(players, names)
    await start_round(players)
    early_moves = MOVES_BEFORE_THE_PICTURE[game]

    def as_a_bot_would(_legal):
        round_ = stored_state(server, players[0].code).rounds[1]
        action = bot_action(round_.rules, round_.state, round_.state.turn)
        return action.model_dump(mode="json")

    for move in itertools.count():
        view = players[0].state["view"]
        if view["places"]:
            # Somebody won early, which leaves nothing to show.
            return await game_under_way(server, game, page, seats, names)
        if move == early_moves:
            await players[1].send("chat", text="Good luck, everyone!")
            await open_seat(page, server, players[0].code, players[0].token)
        is_telling = not view["turn"] and IS_TELLING.get(game, bool)(view)
        if is_telling and move >= early_moves + min(len(players), 10):
            break
        await play_move(players, as_a_bot_would)
    await expect_body(page, seq=players[0].state["seq"])
    return players


async def screens_before_play(screen, server):
    page = screen.page
    await page.goto(address(server))
    await screen.take("home", once=".game-card")
    await page.goto(address(server, "r/NOSUCHROOM"))
    await screen.take("missing", once=".banner .cover")
    for game, count in (("ludo", 2), ("uno", GAMES["uno"].max_seats)):
        members = await gather(server, count, game)
        await rename(members, LONG_NAMES if count > 2 else ())
        await page.goto(address(server, f"r/{members[0].code}"))
        await screen.take(f"door-{count}", once=".banner .cover")
        role, member = ("host", members[0]) if count == 2 else ("guest", members[-1])
        await open_seat(page, server, member.code, member.token)
        await screen.take(f"lobby-{role}", once=".qr svg")
    await screen.take_dialog("you", "seat.edit")


async def screens_of_play(screen, server, game, seats):
    players = await game_under_way(server, game, screen.page, seats, LONG_NAMES * (seats > 2))
    await screen.take(f"{game}-{seats}-table")
    for player in players[1:]:
        await player.ask("state", "resign")
    await screen.take(f"{game}-{seats}-result", once=".result h2")


async def screens_of_a_match(screen, server, name, **options):
    players = await start_game(server, "uno", 4, options=options)
    await play_to_end(players)
    await open_seat(screen.page, server, players[0].code, players[0].token)
    await screen.take(name, once=".scored-hands")


async def every_screen(screen, server):
    await screens_before_play(screen, server)
    for game, rules in GAMES.items():
        for seats in {max(2, rules.min_seats), rules.max_seats}:
            await screens_of_play(screen, server, game, seats)
    await screens_of_a_match(screen, server, "match-on", match_points=500, teams=True)
    await screens_of_a_match(screen, server, "match-won", match_points=1)
    await screen.take_dialog("picture", "result.picture")
    await screen.take_dialog("history", "history", once=".past-rounds li")
    await screen.take_dialog("fair", "result.check", once="dialog .fair-outcome")
    await screen.take_dialog("replay", "result.replay", once="dialog [data-board]")
    await screen.take_dialog("menu", "menu")
    await screen.take_dialog("players", "menu", "menu.players", once=".qr svg")
    await screen.take_dialog("rules", "menu", "rules", once=".prose")


async def new_page(browser, size, scheme="light", language="en", scale=1):
    return await browser.new_page(
        viewport={"width": size[0], "height": size[1]},
        color_scheme=scheme,
        locale=language,
        reduced_motion="reduce",
        device_scale_factor=scale,
    )


async def design_pass(browser, server, folder, looks):
    for look in looks:
        page = await new_page(browser, SIZES["upright"], *LOOKS[look])
        await every_screen(Screen(page, LOOKS[look][1], folder / look), server)
        await page.close()


async def readme_picture(browser, server):
    images = []
    for game in GAMES:
        page = await new_page(browser, (375, 667), scale=2)
        await game_under_way(server, game, page)
        await page.locator("#face-0").wait_for(state="attached")
        await page.locator(".toast").wait_for(state="hidden")
        picture = base64.b64encode(await page.screenshot(animations="disabled")).decode()
        images.append(f'<img src="data:image/png;base64,{picture}">')
        await page.close()
    page = await new_page(browser, (1600, 600), scale=1.25)
    await page.set_content(PHONES.format("".join(images)))
    await page.locator("div").screenshot(path=PICTURES / "games.png", omit_background=True)


async def main(folder=None, *looks):
    with tempfile.TemporaryDirectory() as store:
        server = Server(Path(store), "--public-url", "https://games.example.org")
        async with contextlib.AsyncExitStack() as stack:
            stack.push_async_callback(server.close)
            await server.start()
            browser = await launch_chromium(await stack.enter_async_context(async_playwright()))
            if folder:
                await design_pass(browser, server, Path(folder), looks or LOOKS)
            else:
                await readme_picture(browser, server)
            await browser.close()


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
