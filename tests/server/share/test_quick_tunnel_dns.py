import asyncio
import time
from unittest.mock import Mock

from tests.support.waiting import until
from yourturn.share import supervisor
from yourturn.share.providers import CLOUDFLARED
from yourturn.share.tunnel import Tunnel

# It prints a name of the real form, so the test replaces the probe and nothing is looked up.
PROGRAM = '#!/bin/sh\necho "|  https://made-up.trycloudflare.com  |"\nread -r never\n'
DNS_SECONDS = 0.5


async def test_a_quick_tunnels_name_is_not_looked_up_before_it_can_exist(stand_ins, monkeypatch):
    async def probe(*_):
        probed_at.append(time.monotonic())

    probed_at = []
    (stand_ins.bin / "cloudflared").write_text(PROGRAM)
    (stand_ins.bin / "cloudflared").chmod(0o755)
    monkeypatch.setenv("PATH", str(stand_ins.bin))
    monkeypatch.setattr(supervisor, "probe", probe)
    monkeypatch.setattr(supervisor, "QUICK_TUNNEL_DNS_SECONDS", DNS_SECONDS)
    tunnel = Tunnel()
    tunnel.listener = ("127.0.0.1", 0)
    started_at = time.monotonic()
    task = asyncio.create_task(
        supervisor.Supervisor(tunnel, [CLOUDFLARED], Mock(), Mock()).keep_open()
    )
    try:
        assert await until(lambda: tunnel.url) == "https://made-up.trycloudflare.com/"
    finally:
        task.cancel()
        await asyncio.wait([task])
    assert probed_at[0] - started_at >= DNS_SECONDS
