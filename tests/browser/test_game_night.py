"""One link for the evening: three players, three languages, three games, and dice that check."""

import asyncio
import json
import subprocess

from playwright.async_api import expect

from tests.browser.fairness.scenes import expect_verdict
from tests.browser.games.dice import press
from tests.browser.games.rounds import Round, sockets_behind
from tests.browser.pages import address, expect_body, settled, texts_of
from tests.browser.shell.scenes import code_of
from tests.support.server import YOURTURN

FORBID_POINTING = """for (const kind of ["pointerdown", "touchstart"]) {
  addEventListener(kind, () => console.error(`The keyboard player caused a ${kind}`), true);
}"""


class Person:
    """Finds every control by its name in their own language."""

    def __init__(self, page, name, language, keyboard=False):
        self.page, self.name, self.keyboard = page, name, keyboard
        self.texts = texts_of(language)

    async def press(self, key):
        control = self.page.get_by_role("button", name=self.texts[key], exact=True)
        await control.wait_for()
        await press(self.page, control, self.keyboard)

    async def join(self, link):
        await self.page.goto(link)
        field = self.page.get_by_label(self.texts["name"])
        await field.wait_for()
        # In the empty field, Enter only asks for a name.
        await press(self.page, field, self.keyboard)
        await self.page.keyboard.type(self.name)
        await self.press("join")
        await settled(self.page)

    async def choose(self, game):
        await self.page.get_by_role("radio", name=self.texts[f"{game}.title"]).check()
        await self.page.get_by_text(self.texts["setup.more"]).click()

    def option(self, key):
        return self.page.locator(f'[aria-describedby~="{key}"]')


async def verify(file):
    command = [*YOURTURN, "verify", file]
    done = await asyncio.to_thread(subprocess.run, command, capture_output=True, encoding="utf-8")
    return done.returncode, done.stdout + done.stderr


async def test_three_players_play_all_three_games_from_one_link_and_check_the_dice(
    new_page, server, tmp_path
):
    host = Person(await new_page(locale="es-MX"), "Lucía", "es")
    guest = Person(await new_page(locale="hi-IN"), "मीरा", "hi")
    typist = Person(await new_page(locale="ar-EG", has_touch=False), "سلمى", "ar", keyboard=True)
    await typist.page.add_init_script(FORBID_POINTING)
    people = [host, guest, typist]
    pages = [person.page for person in people]

    await host.page.goto(address(server))
    await host.page.get_by_label(host.texts["name"]).fill(host.name)
    await host.choose("snakes")
    await host.option("snakes.option.finish").select_option(index=2)
    await host.press("home.invite")
    await settled(host.page)
    link = await host.page.get_by_label(host.texts["invite.link"]).input_value()
    for person in (guest, typist):
        await person.join(link)
    await host.press("start")
    await expect_body(host.page, status="playing")
    players = await sockets_behind(pages, server, code_of(host.page))
    wins = [0, 0, 0]

    async def play(game):
        for person in people:
            await expect_body(person.page, status="playing")
            title = person.page.get_by_role("heading", level=1)
            await expect(title).to_have_text(person.texts[f"{game}.title"])
        await players[0].until(lambda: players[0].state["view"]["turn"] is not None)
        this_round = Round(pages, players, by_keyboard=typist.page)
        await this_round.open()
        await this_round.skip_middle()
        winner = await this_round.finish()
        wins[winner] += 1
        tally = [f"{person.name} {count}" for person, count in zip(people, wins, strict=True)]
        for person in people:
            won = person.texts["told.won"].format(name=people[winner].name)
            told = person.texts["result.youWon"] if person is people[winner] else won
            await expect(person.page.locator(".result h2")).to_have_text(told)
            await expect(person.page.locator(".tally li")).to_have_text(tally)
            assert person.page.url == link
        await expect(typist.page.locator(".result h2")).to_be_focused()

    await play("snakes")
    for game in ("uno", "ludo"):
        await host.press("result.change")
        await host.choose(game)
        if game == "ludo":
            await host.option("ludo.option.quick").check()
        await host.press("save")
        for person in (guest, typist):
            await person.press("lobby.ready")
        await host.press("start")
        await play(game)

    for person in people:
        await person.press("result.check")
        await expect_verdict(person.page.get_by_role("dialog"), "holds")
    details = typist.page.locator("summary", has_text=typist.texts["fair.checked"])
    await press(typist.page, details, typist.keyboard)
    async with typist.page.expect_download() as download:
        await typist.press("fair.download")
    honest, doctored = tmp_path / "honest.json", tmp_path / "doctored.json"
    await (await download.value).save_as(honest)
    record = json.loads(honest.read_bytes())
    assert (record["game"], record["round"]) == ("ludo", 3)
    assert record["names"] == [person.name for person in people]
    number, move = [one for one in enumerate(record["moves"], 1) if is_roll(one[1])][10]
    move["events"][0]["die"] = move["events"][0]["die"] % 6 + 1
    doctored.write_text(json.dumps(record), encoding="utf-8")

    status, said = await verify(honest)
    assert (status, "The record holds" in said) == (0, True), said
    status, said = await verify(doctored)
    assert (status, f"Move {number} (seat {move['seat']})" in said) == (1, True), said


def is_roll(move):
    return move["action"]["type"] == "roll"
