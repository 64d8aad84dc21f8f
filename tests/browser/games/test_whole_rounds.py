"""Full tables play to the end, through a reload and a kill -9, and every record verifies."""

import asyncio
import json

import pytest
from playwright.async_api import expect

from tests.browser.fairness.scenes import expect_verdict, open_panel
from tests.browser.games.rounds import TAKE_TURN
from tests.browser.pages import button, expect_body, open_seat, seq_of, settled
from tests.conftest import close_cleanly
from tests.games import YOURTURN_WITH_TEST_GAMES
from tests.games.noughts import DRAWN_GAME
from tests.support.players import play_move, play_to_end, seat_players
from tests.support.server import YOURTURN, Server
from tests.support.waiting import until

NOUGHTS_RENDERER = """
export function mount(stage, shell) {
  const board = stage.appendChild(document.createElement("div"));
  board.dataset.board = "";
  const squares = Array.from({ length: 9 }, (_, square) => {
    const button = board.appendChild(document.createElement("button"));
    button.onclick = () => shell.act({ type: "mark", square });
    return button;
  });
  const draw = ({ view }) => squares.forEach((button, square) => {
    button.textContent = "XO"[view.squares[square]] ?? "·";
  });
  return { draw, async animate() {}, destroy() {} };
}
export const tell = () => null, prompt = () => "Mark", standing = () => "";
export const describe = () => [], rules = () => [];
"""
NOUGHTS_FILES = {
    "index.js": (NOUGHTS_RENDERER, "text/javascript"),
    "style.css": ("", "text/css"),
    "cover.svg": ('<svg xmlns="http://www.w3.org/2000/svg"/>', "image/svg+xml"),
    "en.json": ('{"noughts.title": "Noughts", "noughts.blurb": "In a row"}', "application/json"),
}


@pytest.fixture(scope="module")
async def own_server(tmp_path_factory):
    """These tests kill it, and start it again."""
    folder = tmp_path_factory.mktemp("whole")
    server = await Server(folder, "--no-rate-limits", command=YOURTURN_WITH_TEST_GAMES).start()
    yield server
    await close_cleanly(server)


class Table:
    """A socket in every seat, and a page in the first and the last."""

    def __init__(self, server, players, pages):
        self.server, self.players, self.pages = server, players, pages

    @classmethod
    async def lay(cls, server, new_page, game, seats, **options):
        players = await seat_players(server, game, seats, options=options)
        pages = {seat: await new_page() for seat in (0, seats - 1)}
        table = cls(server, players, pages)
        await table.open_pages()
        await table.start(after=0)
        return table

    @property
    def view(self):
        return self.players[0].state["view"]

    async def open_pages(self):
        for seat, page in self.pages.items():
            await open_seat(page, self.server, self.players[seat].code, self.players[seat].token)

    async def start(self, after):
        """The pages give their own entropy, so that they can vouch for the round."""
        for seat, player in enumerate(self.players):
            if seat not in self.pages:
                await player.ready()
        await self.reach(after + 1)

    async def reach(self, seq):
        for player in self.players:
            await player.reach(seq)

    async def play_until_each_page_has_moved(self):
        idle = set(self.pages)
        while idle and (seat := self.view["turn"]) is not None:
            if seat in self.pages:
                await self._move_on_page(self.pages[seat])
                idle.discard(seat)
            else:
                await self.reach(self.players[0].state["seq"])
                await play_move(self.players)

    async def _move_on_page(self, page):
        seq, take_turn = self.players[0].state["seq"], TAKE_TURN[self.players[0].room["game"]]
        await page.wait_for_function("(seq) => document.body.dataset.seq >= seq", arg=seq)
        await settled(page)

        async def moved():
            return await seq_of(page) > seq or await take_turn(page)

        await until(moved)
        await self.reach(seq + 1)

    async def play_through_a_reload_and_a_kill(self):
        await self.play_until_each_page_has_moved()
        await self.pages[0].reload()
        await settled(self.pages[0])
        seq = self.players[0].state["seq"]
        await self.server.restart()
        for player in self.players:
            await player.connect(self.server)
            assert player.state["seq"] >= seq
        await self.play_until_each_page_has_moved()

    async def finish(self):
        """The pages are away meanwhile, since drawing is what costs."""
        for page in self.pages.values():
            await page.goto("about:blank")
        for player in self.players:
            await player.ask("pong", "ping")
        await play_to_end(self.players)
        await self.open_pages()

    async def verify(self):
        """Gives the record, once the command and a page have both found that it holds."""
        room = self.players[0].room
        record = await self.server.record(room["code"], room["round"])
        pipe = asyncio.subprocess.PIPE
        command = await asyncio.create_subprocess_exec(
            *YOURTURN, "verify", "-", stdin=pipe, stdout=pipe
        )
        verdict, _ = await command.communicate(json.dumps(record).encode())
        assert command.returncode == 0
        assert record["names"][record["winner"]] in verdict.decode().splitlines()[0]
        await expect_verdict(await open_panel(self.pages[0]), "holds")
        await self.pages[0].keyboard.press("Escape")
        return record


async def test_six_finish_ludo_in_three_teams(own_server, new_page):
    table = await Table.lay(own_server, new_page, "ludo", 6, teams=True, quick=True)
    await table.play_through_a_reload_and_a_kill()
    await table.finish()

    places = (await table.verify())["places"]
    assert sorted(places[0]) in table.view["teams"] == [[0, 3], [1, 4], [2, 5]]
    ranks = [1 + next(i for i, at in enumerate(places) if seat in at) for seat in range(6)]
    for page in table.pages.values():
        await expect(page.locator("[data-board] .medal")).to_have_text(list(map(str, ranks)))


async def test_five_finish_snakes_and_ladders_with_everyone_placed(own_server, new_page):
    table = await Table.lay(own_server, new_page, "snakes", 5, play_on=True)
    await table.play_through_a_reload_and_a_kill()
    await table.finish()

    places = (await table.verify())["places"]
    assert sorted(places) == [[seat] for seat in range(5)]
    for page in table.pages.values():
        await expect(page.locator("[data-board] .medal")).to_have_text(["1", "2", "3", "4", "5"])


async def test_four_finish_an_uno_match_in_pairs(own_server, new_page):
    table = await Table.lay(own_server, new_page, "uno", 4, teams=True, match_points=50)
    await table.play_through_a_reload_and_a_kill()
    while True:
        await table.finish()
        await table.verify()
        if table.view["match_winner"] is not None:
            break
        for page in table.pages.values():
            await button(page, "Play again").click()
        await table.start(after=table.players[0].state["seq"])

    points = table.view["points"]
    assert points[:2] == points[2:]
    assert max(points) >= 50
    for seat, page in table.pages.items():
        has_won = points[seat] == max(points)
        verdict = "Your team wins the match!" if has_won else "win the match!"
        await expect(page.get_by_role("heading", name=verdict)).to_be_visible()


async def serve_noughts(route):
    body, kind = NOUGHTS_FILES[route.request.url.split("?")[0].rsplit("/", 1)[-1]]
    await route.fulfill(body=body, content_type=kind)


async def test_a_drawn_game_shows_its_result_and_starts_a_rematch(own_server, new_page):
    async def new_page_with_noughts():
        page = await new_page()
        await page.route("**/games/noughts/**", serve_noughts)
        return page

    table = await Table.lay(own_server, new_page_with_noughts, "noughts", 2)
    for move, square in enumerate(DRAWN_GAME):
        page = table.pages[move % 2]
        await expect_body(page, seq=move + 1)
        await page.locator("[data-board] button").nth(square).press("Enter")

    await expect(await open_panel(table.pages[0])).to_contain_text("Nobody won.")
    await table.pages[0].keyboard.press("Escape")
    for page in table.pages.values():
        await expect(page.get_by_role("heading", name="draw")).to_be_visible()
        await button(page, "Play again").click()
    for page in table.pages.values():
        await expect_body(page, status="playing")
        await expect(page.locator("[data-board] button")).to_have_text(["·"] * 9)
