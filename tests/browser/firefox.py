"""Stock Firefox, driven over WebDriver BiDi.

Playwright opens each context with a command that Firefox ESR does not have, so this speaks the
standard itself. A page has the few methods of Playwright's that the test in both browsers needs.
"""

import asyncio
import contextlib
import itertools
import json
import os
import re
import shutil
import subprocess

import psutil
import websockets

from tests.support.waiting import PATIENCE, until

PREFERENCES = {
    # No name is looked up, so Firefox's own services cannot leave the machine.
    "network.dns.disabled": True,
    "network.dns.localDomains": "play.test",
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "dom.security.https_first": False,
    "ui.prefersReducedMotion": 1,
    # Spare processes and a start page would only slow the start.
    "dom.ipc.processPrelaunch.enabled": False,
    "browser.newtabpage.enabled": False,
    "browser.startup.page": 0,
}
KEYS = {"Tab": "\ue004"}


class BidiError(Exception):
    pass


@contextlib.asynccontextmanager
async def launch(profile):
    program = os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
    assert program, "Firefox is not on PATH"
    lines = [f'user_pref("{name}", {json.dumps(value)});' for name, value in PREFERENCES.items()]
    (profile / "user.js").write_text("\n".join(lines), encoding="utf-8")
    log = profile / "output.log"
    command = [program, "--headless", "--no-remote", "--profile", profile]
    # With this set, Firefox would sooner stop than connect to another machine.
    environment = {**os.environ, "HOME": str(profile), "MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1"}
    with log.open("wb") as output:
        process = psutil.Popen(
            [*command, "--remote-debugging-port=0"],
            env=environment,
            stdout=output,
            stderr=subprocess.STDOUT,
        )

    def endpoint():
        said = log.read_text(encoding="utf-8", errors="replace")
        assert process.poll() is None, f"Firefox stopped:\n{said}"
        return re.search(r"listening on (ws://\S+)\s", said)

    try:
        url = (await until(endpoint, seconds=90))[1]
        async with websockets.connect(f"{url}/session", proxy=None, ping_interval=None) as socket:
            browser = Firefox(socket)
            await browser.call("session.new", capabilities={})
            await browser.call("session.subscribe", events=["log.entryAdded"])
            yield browser
    finally:
        for member in (*process.children(recursive=True), process):
            with contextlib.suppress(psutil.NoSuchProcess):
                member.kill()
        process.wait()


class Firefox:
    """One command at a time. `faults` gathers the errors that its pages throw or log."""

    def __init__(self, socket):
        self.faults = []
        self._socket = socket
        self._ids = itertools.count(1)

    async def call(self, method, **params):
        number = next(self._ids)
        await self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        async with asyncio.timeout(2 * PATIENCE):
            while (message := json.loads(await self._socket.recv())).get("id") != number:
                self._note(message.get("params", {}))
        if message["type"] == "error":
            raise BidiError(f"{method}: {message['message']}")
        return message["result"]

    def _note(self, entry):
        # Tests cut networks on purpose, and Firefox logs each socket that fails.
        if entry.get("level") == "error" and " ws://" not in entry["text"]:
            self.faults.append(entry["text"])

    async def new_page(self, viewport):
        """With storage of its own, and in a window of its own so that it is never hidden."""
        user = await self.call("browser.createUserContext")
        window = await self.call("browsingContext.create", type="window", **user)
        context = window["context"]
        await self.call("browsingContext.setViewport", context=context, viewport=viewport)
        return Page(self, context)


class Page:
    def __init__(self, browser, context):
        self._browser = browser
        self._context = context
        self.mouse = self.keyboard = self

    async def _call(self, method, **params):
        return await self._browser.call(method, context=self._context, **params)

    async def goto(self, url):
        await self._call("browsingContext.navigate", url=url, wait="complete")

    async def reload(self):
        await self._call("browsingContext.reload", wait="complete")

    async def evaluate(self, function, argument=None):
        result = await self._run(f"JSON.stringify(({function})({json.dumps(argument)}) ?? null)")
        return json.loads(result["value"])

    async def _run(self, expression):
        answer = await self._browser.call(
            "script.evaluate",
            expression=expression,
            target={"context": self._context},
            awaitPromise=True,
        )
        if answer["type"] == "exception":
            raise BidiError(answer["exceptionDetails"]["text"])
        return answer["result"]

    async def click(self, x, y):
        move = {"type": "pointerMove", "x": round(x), "y": round(y)}
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        await self._perform("pointer", [move, *press])

    async def press(self, key):
        strokes = [{"type": kind, "value": KEYS.get(key, key)} for kind in ("keyDown", "keyUp")]
        await self._perform("key", strokes)
        # Firefox scrolls to the caret in its next frame, which would move what is clicked next.
        await self._run("new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))")

    async def _perform(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        await self._call("input.performActions", actions=[source])
