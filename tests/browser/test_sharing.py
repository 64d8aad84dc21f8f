"""Playing through a tunnel whose address changes, which leaves every browser's storage behind."""

import os
import re
import shlex
import shutil
import sys

import pytest
from playwright.async_api import expect

from tests.browser.pages import button, check_accessible, expect_body, settled
from tests.browser.shell.scenes import code_of, join_by_link, named, notice
from tests.support.players import Client
from tests.support.tunnels.relay import relay
from tests.support.tunnels.stand_ins import ROOT, StandIns, public_url
from tests.support.waiting import until

# The packages that the tests run on stand for those that pip would fetch.
VENV_PYTHON = f'#!/bin/sh\n[ "$2" = pip ] || exec {shlex.quote(sys.executable)} "$@"\n'


@pytest.fixture
def stand_ins(tmp_path):
    return StandIns(tmp_path / "tunnels")


@pytest.fixture
def fresh_clone(tmp_path, stand_ins):
    """Gives how to start the README's first command in a copy of the checkout."""
    clone = tmp_path / "clone"
    for folder in ("client", "scripts", "server", "shared"):
        shutil.copytree(ROOT / folder, clone / folder)
    for name in ("pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, clone)
    python = clone / ".venv" / "bin" / "python"
    python.parent.mkdir(parents=True)
    python.write_text(VENV_PYTHON)
    python.chmod(0o755)
    for tool in ("cat", "cksum", "dirname"):
        (stand_ins.bin / tool).symlink_to(shutil.which(tool))
    first_screen = (ROOT / "README.md").read_text(encoding="utf-8").partition("\n## ")[0]
    command = re.search(r"^scripts/serve[^#\n]*", first_screen, re.MULTILINE)[0]
    packages = os.pathsep.join([str(clone / "server"), str(clone / "shared")])
    environment = {**stand_ins.environment, "PYTHONPATH": packages}
    return {"command": command.split(), "cwd": clone, "env": environment}


def invitation(scope):
    return scope.get_by_label("Invitation link")


async def wait_until_it_knows_its_address(page):
    await page.wait_for_function("() => JSON.stringify(localStorage).includes('sharedAt')")


async def take_turn(pages, seat, seq):
    await button(pages[seat], "Roll").click()
    for page in pages:
        await expect_body(page, seq=seq)
        await settled(page)


async def test_the_readme_gets_a_friend_into_a_game_that_survives_a_new_address(
    new_page, start_server, stand_ins, fresh_clone
):
    stand_ins.install("cloudflared")
    server = await start_server(**fresh_clone)
    old = await public_url(server)
    ana, ben = pages = await new_page(), await new_page()
    await ana.goto(re.search(r"is ready at (\S+)", server.output)[1])
    await ana.get_by_label("Your name").fill("Ana")
    await button(ana, "Invite friends").click()
    await expect(invitation(ana)).to_have_value(re.compile(f"^{old}r/"))
    await join_by_link(ben, await invitation(ana).input_value())
    await button(ana, "Start").click()
    await take_turn(pages, seat=0, seq=2)
    await wait_until_it_knows_its_address(ana)

    stand_ins.kill()
    new = await public_url(server, 2)
    await expect(notice(ana).first).to_contain_text("The link has changed")
    await check_accessible(ana)
    await button(ana, "Show the link").click()
    await expect(invitation(ana.get_by_role("dialog"))).to_have_value(f"{new}r/{code_of(ana)}")
    await check_accessible(ana)
    await ana.keyboard.press("Escape")
    await expect(button(ana, "Show the link")).to_be_hidden()

    await ben.goto(f"{new}r/{code_of(ana)}")
    assert await ben.evaluate("localStorage.length") == 0
    await button(ben, "That is my seat").click()
    await named(ben, "I am Ben").click()
    await button(ana, "Give the seat").click()
    await expect_body(ben, you=1, seq=2)
    await take_turn(pages, seat=1, seq=3)
    await take_turn(pages, seat=0, seq=4)
    room = (await server.http.get(f"/api/rooms/{code_of(ana)}")).json()
    assert [member["name"] for member in room["members"]] == ["Ana", "Ben"]


async def test_an_owner_on_the_old_address_follows_it_and_lets_the_others_back_in(
    new_page, start_server, stand_ins
):
    async with relay(stand_ins):
        server = await start_server("--share-via", "ssh", env=stand_ins.environment)
        first = await public_url(server)
        made = await server.make_room()
        code = made["code"]
        await server.join(code, "Ben")
        owner = await Client(code, made["token"]).connect(server)
        await owner.ask("room", "set_door", door="knock")
        await owner.close()
        ana, ben = await new_page(), await new_page()
        await ana.clock.install()
        await ana.goto(f"{first}my-seat/{code}#{made['token']}")
        await settled(ana)
        await wait_until_it_knows_its_address(ana)

        # The relay changes the name while the socket lives, so the page hears of it.
        stand_ins.switch("rename")
        second = await public_url(server, 2)
        await button(ana, "Continue there").click()
        await ana.wait_for_url(f"{second}r/{code}")
        await expect_body(ana, you=0, connection="online")
        await wait_until_it_knows_its_address(ana)

        # The tunnel dies, and the page can only be told by a person.
        stand_ins.kill()
        third = await public_url(server, 3)
        await expect_body(ana, connection="reconnecting")
        await ana.clock.fast_forward(5000)
        await button(ana, "I have a new link").click()
        box = ana.get_by_role("textbox", name="The new link")
        for pasted, problem in (("soon!", "not a link"), (second, "you are on now")):
            await box.fill(pasted)
            await box.press("Enter")
            await expect(ana.get_by_role("dialog").get_by_role("alert")).to_contain_text(problem)
        await check_accessible(ana)
        await box.fill(f" Try this one: {third}r/{code}. ")
        await box.press("Enter")
        await ana.wait_for_url(f"{third}r/{code}")
        await expect_body(ana, you=0, connection="online")

        await join_by_link(ben, f"{third}r/{code}", "ben")
        await named(ana, "It is Ben, on a new device").click()
        await expect_body(ben, you=1)
        server.kill()
        await until(stand_ins.all_ended)


async def test_without_a_tunnel_the_lobby_says_how_to_play_with_someone_far_away(new_page, server):
    page = await new_page()
    made = await server.make_room()
    await page.goto(f"{server.url}/my-seat/{made['code']}#{made['token']}")
    await expect(page.get_by_text("To play with someone far away")).to_contain_text("--share")


async def test_the_invitation_and_the_tv_say_when_the_address_is_short_lived(
    new_page, start_server, stand_ins
):
    async with relay(stand_ins):
        server = await start_server("--share-via", "ssh", env=stand_ins.environment)
        url, made = await public_url(server), await server.make_room()
        phone, tv = await new_page(), await new_page(viewport={"width": 1280, "height": 720})
        await phone.goto(f"{url}my-seat/{made['code']}#{made['token']}")
        await tv.goto(f"{url}tv/{made['code']}")
        await expect(phone.locator(".invitation")).to_contain_text("stop working within minutes")
        await expect(tv.get_by_text("may change within minutes")).to_be_in_viewport(ratio=1)
