"""Stand-ins for `cloudflared`, `tailscale` and `ssh`.

Each takes the arguments and prints the lines of the real one, but only ever touches loopback. Links
in their notices are under `.invalid`, so that mistaking one for the address reaches nobody. Files
in their folder steer them: see `StandIns`.
"""

import asyncio
import json
import os
import signal
import sys
import time
from pathlib import Path

from tests.support.tunnels import edge

FOLDER = Path(sys.argv[1])


def say(*lines, file=sys.stdout):
    print(*lines, sep="\n", file=file, flush=True)


def is_up():
    return not (FOLDER / "down").exists()


def setting(name):
    return json.loads((FOLDER / "settings.json").read_text())[name]


async def cloudflared(arguments):
    def log(*lines, level="INF"):
        say(*(f"2026-01-01T00:00:00Z {level} {line}" for line in lines), file=sys.stderr)

    # The real one waits 30 s for its requests to finish.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    assert arguments[0] == "tunnel"
    assert Path(arguments[arguments.index("--config") + 1]).read_text()
    host, _, port = arguments[arguments.index("--url") + 1].rpartition(":")
    assert host == "http://127.0.0.1"
    log("Thank you for trying Cloudflare Tunnel. See the terms (https://terms.invalid/) first.")
    log("Requesting new quick Tunnel on trycloudflare.com...")
    if (FOLDER / "stuck").exists():
        await asyncio.Event().wait()
    if (FOLDER / "offline").exists():
        sys.exit('failed to request quick Tunnel: Post "https://api.invalid/tunnel": no such host')
    # It prints its address before it has connected, and then tries for ever.
    protocol = arguments[arguments.index("--protocol") + 1] if "--protocol" in arguments else "quic"
    is_blocked = (FOLDER / f"no-{protocol}").exists()
    public = edge.Edge(int(port), edge.as_cloudflare, lambda: is_up() and not is_blocked)
    await public.start()
    title = (
        "Your quick Tunnel has been created! Visit it at (it may take some time to be reachable):"
    )
    border = f"+{'-' * (len(title) + 4)}+"
    log(border, f"|  {title}  |", f"|  {public.url:{len(title)}}  |", border)
    log(f"Initial protocol {protocol}")
    await announced(public)


async def tailscale(arguments):
    command, port = arguments
    assert command == "funnel"
    if (FOLDER / "no-consent").exists():
        link = "https://login.tailscale.com/f/funnel?node=stand-in"
        say("", "Funnel is not enabled on your tailnet.", "To enable, visit:", "", f"     {link}")
    while (FOLDER / "no-consent").exists():
        await asyncio.sleep(0.02)
    public = await edge.Edge(int(port), edge.as_tailscale, is_up).start(setting("lasting_port"))
    say("Available on the internet:", "", f"{public.url}/", f"|-- proxy http://127.0.0.1:{port}")
    say("", "Press Ctrl+C to exit.")
    await announced(public)


def ssh(arguments):
    """The real client, sent to the test's own server. It cannot be given any other."""
    relay = setting("relay")
    arguments[arguments.index("nokey@localhost.run")] = "nokey@127.0.0.1"
    os.execv(relay["ssh"], ["ssh", *relay["options"], *arguments])


async def announced(public):
    (FOLDER / "announced").write_text(f"{public.url}/")
    await asyncio.Event().wait()


def main(name, *arguments):
    with (FOLDER / "runs").open("a") as runs:
        say(json.dumps({"program": name, "pid": os.getpid(), "at": time.time()}), file=runs)
    programs = {"cloudflared": cloudflared, "tailscale": tailscale, "ssh": ssh}
    asyncio.run(programs[name](list(arguments)))


main(*sys.argv[2:])
