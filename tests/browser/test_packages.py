"""Games from other packages, in a browser: whole ones, and ones with parts missing or broken."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.browser.fairness.scenes import (
    expect_verdict,
    open_panel,
    page_in_first_seat,
    play_and_resign,
)
from tests.browser.pages import (
    address,
    button,
    check_accessible,
    choose_from_menu,
    expect_body,
    open_seat,
    seq_of,
    settled,
    texts_of,
)
from tests.support.packages import Site, scaffold
from tests.support.players import play_to_end, start_game
from tests.support.server import Server

ROOT = Path(__file__).parents[2]
OFFLINE = ("--no-deps", "--no-build-isolation", "--no-index")
RENDERERS = {
    "none": None,
    "typo": "export function mount( {",
    "throws": "null.board;",
    "lost": 'export { mount } from "./gone.js";',
    "misnamed": 'import { gone } from "../../kit/dom.js"; gone();',
    "unbuilt": "export function mount() {}",
    "undrawn": "export const mount = () => ({ draw: (scene) => scene.view.gone.length });",
}

ODD_OPTIONS = """
from . import rules

class OddOptions(rules.GameOptions):
    motto: str = "Onward"
    luck: float = 0.5
    bonuses: dict[str, int] = {"first": 2}
    steps: tuple[int, ...] = (1, 2)
    limit: int | None = None

class GridView(rules.GameView):
    grid: tuple[tuple[str | None, ...], ...] = (("<b>", None), (None, "o"))

class GAME(rules.Rules):
    options_model, view_model = OddOptions, GridView

    def view(self, state, seat):
        return GridView(**vars(super().view(state, seat)))
"""

SMALLEST_BOARD = """
export const hasChance = false;
export const mount = (stage) => ({ draw: () => stage.replaceChildren("My board") });
"""


def pip(*words):
    done = subprocess.run([sys.executable, "-m", "pip", *words], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


async def tap_until_the_end(page, name):
    ready = button(page, name).and_(page.locator(':not([aria-disabled="true"])'))
    finished = page.locator("body[data-status=finished]")
    while True:
        await ready.or_(finished).first.wait_for()
        if await finished.count():
            return
        seq = await seq_of(page)
        await ready.click()
        await expect(page.locator("body")).not_to_have_attribute("data-seq", str(seq))
        await settled(page)


async def test_a_scaffolded_wheel_is_played_in_spanish_beside_the_servers_wheel(
    tmp_path, start_server, new_page
):
    project, wheels, target = (
        scaffold(tmp_path, "dice-race"),
        tmp_path / "wheels",
        tmp_path / "site",
    )
    pip("wheel", *OFFLINE, "--wheel-dir", wheels, project, ROOT)
    pip("install", *OFFLINE, "--no-compile", "--target", target, *wheels.iterdir())
    shutil.rmtree(project)
    outside = {"cwd": tmp_path, "env": {"PYTHONPATH": str(target), "PATH": os.defpath}}
    yourturn = target / "bin" / "yourturn"
    # The installed command has the template too.
    subprocess.run([yourturn, "new-game", "another"], check=True, capture_output=True, **outside)
    assert (tmp_path / "another" / "yourturn_another" / "client" / "texts" / "en.json").exists()
    server = await start_server("--bot-pace", "0", command=[yourturn], **outside)
    assert "left out" not in server.output

    page = await new_page(locale="es")
    await page.goto(address(server))
    await button(page, "Más juegos").click()
    await page.get_by_role("radio", name="Dice race").check()
    await expect(page.get_by_text("One die is safe.")).to_be_visible()
    await page.get_by_label("Tu nombre").fill("Ana")
    await button(page, "Jugar contra bots").click()
    await expect_body(page, status="playing")
    await settled(page)
    await check_accessible(page)
    await tap_until_the_end(page, "One die")

    await settled(page)
    await button(page, "Repetición").click()
    await expect(page.get_by_role("dialog").locator(".game-dice-race")).to_be_visible()
    await page.keyboard.press("Escape")
    await button(page, "Juego limpio").click()
    await expect_verdict(page.get_by_role("dialog", name="Juego limpio"), "holds")


@pytest.fixture(scope="module")
async def patchy(tmp_path_factory):
    """A server whose packages each lack a renderer in a way of their own."""
    folder = tmp_path_factory.mktemp("patchy")
    site = Site(folder)
    site.install("bare", {"__init__.py": ODD_OPTIONS}, client=False)
    site.install("small", {"client/index.js": SMALLEST_BOARD, "client/texts/en.json": None})
    for name, source in RENDERERS.items():
        site.install(name, {"client/index.js": source, "client/style.css": "} @import {"})
    server = await Server(folder, "--no-rate-limits", env=site.environment).start()
    yield server
    await server.close()
    assert "Traceback" not in server.output


async def test_a_game_without_a_single_file_is_offered_played_and_replayed(patchy, new_page):
    page = await new_page()
    await page.goto(address(patchy, "rules/bare"))
    await expect(page.get_by_text("each move that the rules allow is a button")).to_be_visible()
    await page_in_first_seat(page, patchy, "bare", options={"goal": 1})
    await expect(page.locator("[data-board]")).to_contain_text("Scores")
    await expect(page.get_by_role("cell")).to_have_text(["<b>", "–", "–", "o"])
    await expect(page.locator(".headline")).to_contain_text("Your turn")
    await settled(page)
    await check_accessible(page)
    await tap_until_the_end(page, "Throw: dice 1")
    await button(page, "Replay").click()
    await expect(page.get_by_role("dialog").locator("[data-board]")).to_contain_text("Scores")


async def test_a_board_of_the_games_own_is_not_explained_as_the_plain_one(patchy, new_page):
    page = await new_page()
    await page.goto(address(patchy, "rules/small"))
    await expect(page.get_by_role("heading", name="Small").last).to_be_visible()
    await expect(page.get_by_text("is a button")).to_have_count(0)
    await page_in_first_seat(page, patchy, "small")
    await expect(page.get_by_text("My board")).to_be_visible()
    await expect(page.get_by_role("list", name="Players")).not_to_contain_text("#1")
    await page_in_first_seat(page, patchy, "bare")
    await expect(page.get_by_role("list", name="Players")).to_contain_text("#1")


@pytest.mark.parametrize(
    ("game", "verdict", "outcomes", "words"),
    [
        ("small", "holds", {}, "There is no luck in this game"),
        ("bare", "open", {"chance": "open"}, "The luck was not checked"),
    ],
)
async def test_a_round_without_rolls_is_fully_checked_only_if_its_game_has_no_chance(
    patchy, new_page, game, verdict, outcomes, words
):
    page = await new_page()
    await play_and_resign(await page_in_first_seat(page, patchy, game), moves=0)
    panel = await open_panel(page)
    await expect_verdict(panel, verdict, **outcomes)
    await expect(panel.get_by_role("status")).to_contain_text(words)


async def test_options_of_any_kind_can_be_set_from_the_form(patchy, new_page):
    page = await new_page()
    await page.goto(address(patchy, "?game=bare"))
    await page.get_by_label("Your name").fill("Ana")
    await page.get_by_text("House rules and timer").click()
    await page.get_by_label("Motto").fill(" 12 ")
    await page.get_by_label("Steps").fill("[3, 4")
    await button(page, "Invite friends").click()
    await expect(page.get_by_text("not accepted: options.steps")).to_be_visible()
    await page.get_by_label("Steps").fill("[3, 4]")
    await button(page, "Invite friends").click()
    await expect(page.get_by_text("Motto: 12").first).to_be_visible()
    room = (await patchy.http.get(f"/api/rooms/{page.url.rpartition('/')[2]}")).json()
    unchanged = {"goal": 20, "luck": 0.5, "bonuses": {"first": 2}, "limit": None}
    assert room["options"] == {**unchanged, "motto": "12", "steps": [3, 4]}


async def test_a_renderer_that_is_missing_or_broken_gives_way_to_the_plain_view(patchy, new_page):
    page = await new_page(locale="ar")
    await page.add_init_script("addEventListener('error', (event) => event.preventDefault())")
    loads = []
    page.on("load", loads.append)
    await page.goto(address(patchy))
    await button(page, texts_of("ar")["setup.moreGames"]).click()
    await expect(page.locator(".game-card")).to_contain_text(["Bare", "Typo"])
    for game in RENDERERS:
        ana, _ = await start_game(patchy, game, options={"goal": 1})
        await open_seat(page, patchy, ana.code, ana.token)
        await tap_until_the_end(page, "Throw: dice 1")
    assert len(loads) == 1 + len(RENDERERS)


async def test_a_room_says_that_its_game_is_gone_and_goes_on_with_another(
    tmp_path, start_server, new_page
):
    site = Site(tmp_path)
    site.install("twenty")
    server = await start_server("--no-rate-limits", env=site.environment)
    ana, _ = players = await start_game(server, "twenty")
    await play_to_end(players)
    page, stranger = await new_page(), await new_page()
    await open_seat(page, server, ana.code, ana.token)

    site.uninstall("twenty")
    await server.restart()
    await stranger.goto(address(server, f"r/{ana.code}"))
    for visitor in (page, stranger):
        await expect(visitor.get_by_text("game, twenty, is not installed")).to_be_visible()
    await expect(button(stranger, "Go on with another game")).to_have_count(0)
    await button(page, "Go on with another game").click()
    await button(page, "Ludo").click()
    await expect_body(page, status="waiting", connection="online")

    await choose_from_menu(page, "Leaderboard")
    past = page.get_by_role("dialog").locator("[data-round='1']")
    await expect(past).to_contain_text("twenty")
    await expect(button(past, "Replay")).to_be_hidden()
