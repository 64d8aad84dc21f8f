"""Fetching cloudflared, from a stand-in for Cloudflare's update service."""

import os
import platform
from unittest.mock import Mock

import pytest

from tests.support.tunnels.relay import relay
from tests.support.tunnels.stand_ins import public_url
from yourturn.share import download
from yourturn.share.download import NotFetched

PROGRAM = b"#!/bin/sh\necho one\n"


@pytest.fixture
def fetch(updater, tmp_path, monkeypatch):
    monkeypatch.setattr(download, "UPDATE_URL", updater.url)
    monkeypatch.setattr(download, "user_cache_path", lambda *_, **__: tmp_path)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    return lambda: download.cached_cloudflared(Mock())


async def test_with_nothing_installed_it_is_fetched_once_and_one_line_says_so(
    share, stand_ins, updater
):
    updater.publish(stand_ins.script_for("cloudflared").encode())
    first = await share("--share")
    await public_url(first)
    (line,) = [line for line in first.output.splitlines() if "Fetching cloudflared" in line]
    assert str(stand_ins.folder) in line
    first.kill()
    updater.requests.clear()

    second = await share("--share")
    await public_url(second)
    assert "Fetching" not in second.output
    assert updater.requests == []


async def test_a_wrong_download_is_never_run_and_the_relay_takes_over(share, stand_ins, updater):
    updater.publish(stand_ins.script_for("cloudflared").encode(), checksum="0" * 64)
    async with relay(stand_ins):
        server = await share("--share")
        await public_url(server)
    assert "wrong SHA-256" in server.output
    assert [run["program"] for run in stand_ins.runs] == ["ssh"]


@pytest.mark.parametrize(
    ("system", "machine", "query", "name"),
    [
        ("Linux", "x86_64", "os=linux&arch=amd64", "cloudflared-linux-amd64"),
        ("Linux", "armv7l", "os=linux&arch=arm", "cloudflared-linux-arm"),
        ("Darwin", "arm64", "os=darwin&arch=arm64", "cloudflared-darwin-arm64.tgz"),
        ("Windows", "AMD64", "os=windows&arch=amd64", "cloudflared-windows-amd64.exe"),
    ],
)
async def test_each_system_gets_its_own(fetch, updater, monkeypatch, system, machine, query, name):
    monkeypatch.setattr(platform, "system", lambda: system)
    monkeypatch.setattr(platform, "machine", lambda: machine)
    updater.publish(PROGRAM, name)
    program = await fetch()
    assert updater.requests[0] == f"/?{query}"
    assert program.read_bytes() == PROGRAM
    assert os.access(program, os.X_OK)


@pytest.mark.parametrize(
    ("changes", "pages", "cause"),
    [
        ({"error": "unsupported os"}, {}, "unsupported os"),
        ({"checksum": ""}, {}, "has none for"),
        ({"checksum": "../../elsewhere"}, {}, "wrong SHA-256"),
        ({"compressed": True}, {}, "not a gzip file"),
        ({}, {"/": b"<h1>Sign in to the hotel's Wi-Fi</h1>"}, "updater's answer"),
        ({}, {"/assets/cloudflared-linux-amd64": PROGRAM[:9]}, "wrong SHA-256"),
        ({}, {"/assets/cloudflared-linux-amd64": None}, "HTTP 503"),
    ],
)
async def test_a_failure_is_named_and_leaves_no_file(
    fetch, updater, tmp_path, changes, pages, cause
):
    updater.publish(PROGRAM, **changes)
    updater.pages |= pages
    with pytest.raises(NotFetched, match=cause):
        await fetch()
    assert list(tmp_path.glob("cloudflared/*")) == []


async def test_a_copy_is_replaced_when_it_is_damaged_or_old(fetch, updater):
    updater.publish(PROGRAM)
    (await fetch()).write_bytes(b"damaged")
    old = await fetch()
    assert old.read_bytes() == PROGRAM

    os.utime(old, (0, 0))
    updater.pages.clear()
    assert await fetch() == old
    updater.publish(b"newer")
    assert [file.read_bytes() for file in (await fetch()).parent.iterdir()] == [b"newer"]
