"""A tunnel's life: opening, dropping, coming back, and ending with the server."""

import asyncio
import signal
import subprocess
from itertools import pairwise

import httpx
import psutil
import pytest

from tests.support.players import Client, play_move, start_game
from tests.support.server import YOURTURN
from tests.support.tunnels.relay import relay
from tests.support.tunnels.stand_ins import is_running, public_url
from tests.support.waiting import until

IMPATIENT = "s.CHECK_SECONDS = 0.05; s.WARN_SECONDS = 0.2"


async def line_with(server, words):
    await until(lambda: words in server.output)
    (line,) = [line for line in server.output.splitlines() if words in line]
    return line


async def test_without_the_flag_nothing_is_opened_and_the_console_says_how(share, stand_ins):
    stand_ins.install("cloudflared", "tailscale")
    server = await share()
    assert "--share" in await line_with(server, "someone far away")
    made = await server.make_room()
    assert (await server.http.get(f"/api/rooms/{made['code']}")).json()["tunnel"] is None
    assert psutil.Process(server.process.pid).children() == []
    assert stand_ins.runs == []


async def test_the_address_is_given_out_only_once_it_answers(share, stand_ins):
    stand_ins.install("cloudflared", "ssh").switch("down")
    server = await share("--share", setting=IMPATIENT)
    url = await stand_ins.announced()
    assert "HTTP 530" in await line_with(server, "The tunnel did not open")
    made = await server.make_room()
    ana = await Client(made["code"], made["token"]).connect(server)
    assert (ana.room["url"], ana.room["tunnel"]) == (f"{server.url}/r/{ana.code}", "opening")
    assert "█" not in server.output

    stand_ins.switch("down", False)
    assert await public_url(server) == url
    await until(lambda: "█" in server.output)
    assert "does not last" in await line_with(server, "Cloudflare carries the traffic")
    await ana.until(lambda: ana.room["url"] == f"{url}r/{ana.code}")
    assert (ana.room["reach"], ana.room["tunnel"]) == ("internet", "temporary")
    assert (await server.make_room())["url"].startswith(url)
    assert f'content="{url}static/' in (await server.http.get(f"/r/{ana.code}")).text
    assert [run["program"] for run in stand_ins.runs] == ["cloudflared"]
    assert "healthz" not in server.output


async def test_a_tunnel_that_dies_is_tried_ever_less_often_while_local_play_goes_on(
    share, stand_ins
):
    stand_ins.install("cloudflared")
    server = await share("--share")
    first = await public_url(server)
    ana, _ = players = await start_game(server)
    stand_ins.switch("offline")
    stand_ins.kill()
    await ana.until(lambda: ana.room["tunnel"] == "opening")
    assert ana.room["url"].startswith(server.url)
    await play_move(players)
    await until(lambda: len(stand_ins.runs) >= 5)
    stand_ins.switch("offline", False)
    second = await public_url(server, 2)
    assert second != first
    await ana.until(lambda: ana.room["url"].startswith(second))
    for tries, (before, after) in enumerate(pairwise(stand_ins.runs)):
        assert after["at"] - before["at"] >= 0.05 * 2**tries
    assert "cloudflared ended" in await line_with(server, "The tunnel dropped")
    assert second in await line_with(server, "The address has changed")


async def test_an_owner_whose_old_tab_is_gone_gets_a_link_at_the_new_address(share, stand_ins):
    stand_ins.install("cloudflared")
    server = await share("--share")
    await public_url(server)
    code = (await server.make_room())["code"]
    stand_ins.kill()
    url = await public_url(server, 2)
    advice = (await line_with(server, "An owner who was")).partition(": yourturn ")[2]
    store = ("--store", f"sqlite:///{server.database}")
    command = [*YOURTURN, *advice.replace("CODE", code).split(), *store]
    shown = await asyncio.to_thread(subprocess.check_output, command, env=stand_ins.environment)
    address, _, token = shown.decode().split()[-1].partition("#")
    assert address == f"{url}my-seat/{code}"
    owner = await Client(code, token).connect(httpx.URL(url))
    assert (owner.room["you"], "delete_room" in owner.room["may"]) == (0, True)


async def test_a_program_that_lives_on_with_a_dead_address_is_replaced(share, stand_ins):
    stand_ins.install("cloudflared")
    server = await share("--share", setting=f"{IMPATIENT}; s.GIVE_UP_SECONDS = 0.5")
    first = await public_url(server)
    stand_ins.switch("down")
    await until(lambda: len(stand_ins.runs) > 1)
    assert not is_running(stand_ins.runs[0]["pid"])
    stand_ins.switch("down", False)
    assert await public_url(server, 2) != first


async def test_a_visitor_proves_an_address_that_this_computer_cannot_reach(share, stand_ins):
    stand_ins.install("cloudflared")
    broken_proxy = "import os; os.environ['http_proxy'] = os.environ['https_proxy']"
    server = await share("--share", setting=f"{IMPATIENT}; {broken_proxy}")
    url = await stand_ins.announced()
    assert url in await line_with(server, "does not answer from this computer")
    async with httpx.AsyncClient(trust_env=False) as friend:
        assert (await friend.get(url)).is_success
    assert await public_url(server) == url


async def test_a_tunnel_that_never_opens_gets_one_line_of_cause_and_advice(share, stand_ins):
    stand_ins.install("cloudflared").switch("offline")
    server = await share("--share")
    await until(lambda: len(stand_ins.runs) >= 3)
    line = await line_with(server, "The tunnel did not open")
    assert "no such host" in line
    assert "--share-via ssh" in line
    await server.make_room()


async def test_a_program_that_gives_no_address_is_reported_and_replaced(share, stand_ins):
    stand_ins.install("cloudflared").switch("stuck")
    server = await share("--share", setting="s.NO_ADDRESS_SECONDS = 0.2")
    assert "has given no address" in await line_with(server, "The tunnel did not open")
    await until(lambda: len(stand_ins.runs) > 1)
    assert not is_running(stand_ins.runs[0]["pid"])


async def test_cloudflared_gets_through_where_udp_is_blocked(share, stand_ins):
    stand_ins.install("cloudflared").switch("no-quic")
    assert await public_url(await share("--share")) == await stand_ins.announced()


@pytest.mark.parametrize(
    ("trouble", "setting", "cause"),
    [
        ("offline", "pass", "no such host"),
        ("no-http2", "s.GIVE_UP_SECONDS = 0", "HTTP 530"),
    ],
)
async def test_the_relay_comes_last_and_cloudflare_is_tried_first_again_after_a_drop(
    share, stand_ins, trouble, setting, cause
):
    stand_ins.install("cloudflared").switch(trouble)
    async with relay(stand_ins):
        server = await share("--share", setting=setting)
        await public_url(server)
        assert cause in await line_with(server, "Trying localhost.run with ssh")
        stand_ins.switch(trouble, False)
        stand_ins.kill()
        await line_with(server, "Cloudflare carries the traffic")
    assert [run["program"] for run in stand_ins.runs] == ["cloudflared", "ssh", "cloudflared"]
    made = await server.make_room()
    assert (await server.http.get(f"/api/rooms/{made['code']}")).json()["tunnel"] == "temporary"


async def test_tailscale_is_waited_for_and_comes_back_at_the_same_address(share, stand_ins):
    stand_ins.install("cloudflared")
    server = await share("--share-via", "tailscale")
    assert "Install it" in await line_with(server, "tailscale is not on PATH")
    stand_ins.switch("no-consent")
    stand_ins.install("tailscale")
    assert "login.tailscale.com/f/funnel" in await line_with(server, "wants your consent")
    stand_ins.switch("no-consent", False)
    url = await public_url(server)
    assert "The address lasts" in await line_with(server, "Tailscale carries the traffic")
    stand_ins.kill()
    assert url in await line_with(server, "at the same address")
    made = await server.make_room()
    assert (await server.http.get(f"/api/rooms/{made['code']}")).json()["tunnel"] == "lasting"
    assert {run["program"] for run in stand_ins.runs} == {"tailscale"}


async def test_ssh_is_the_fallback_and_follows_a_relay_that_changes_the_name(share, stand_ins):
    async with relay(stand_ins):
        server = await share("--share")
        first = await public_url(server)
        assert "does not last" in await line_with(server, "localhost.run carries the traffic")
        assert "short-lived" in await line_with(server, "localhost.run carries the traffic")
        made = await server.make_room()
        ana = await Client(made["code"], made["token"]).connect(httpx.URL(first))
        assert ana.room["tunnel"] == "short_lived"
        stand_ins.switch("rename")
        second = await public_url(server, 2)
        await ana.until(lambda: ana.room["url"] == f"{second}r/{ana.code}")
        assert len(stand_ins.runs) == 1

        stand_ins.kill()
        await ana.closed()
        third = await public_url(server, 3)
        await ana.connect(httpx.URL(third))
        assert ana.room["url"] == f"{third}r/{ana.code}"
    server.kill()
    refused = await share("--share")
    line = await line_with(refused, "The tunnel did not open")
    assert "Connection refused" in line
    assert "--share-via cloudflared" in line


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
async def test_the_tunnel_ends_with_the_server(share, stand_ins, how):
    stand_ins.install("cloudflared")
    server = await share("--share")
    await public_url(server)
    assert not stand_ins.all_ended()
    server.process.send_signal(how)
    status = await asyncio.to_thread(server.process.wait)
    assert status == (-how if how == signal.SIGKILL else 0)
    await until(stand_ins.all_ended)
    assert "The tunnel dropped" not in server.output


async def test_the_tunnel_ends_even_if_its_keeper_is_killed_too(share, stand_ins):
    stand_ins.install("cloudflared")
    server = await share("--share", setting="s.FIRST_RETRY_SECONDS = 60")
    await public_url(server)
    (keeper,) = psutil.Process(server.process.pid).children()
    keeper.kill()
    server.kill()
    await until(stand_ins.all_ended)
