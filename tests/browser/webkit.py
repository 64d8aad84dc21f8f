"""WebKitGTK, Safari's engine, driven over WebDriver on a virtual display.

A page has the few methods of Playwright's that the test in every browser needs.
"""

import contextlib
import json
import os
import shutil
import subprocess
from pathlib import Path

import httpx
import psutil

from tests.support.waiting import free_port, until

# Starting a browser on a busy machine takes far longer than any step of a test.
START_SECONDS = 120
KEYS = {"Tab": "\ue004"}
SETTINGS = {
    # There is no graphics card, session bus or screen reader, and no proxy is wanted.
    "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
    "WEBKIT_DISABLE_DMABUF_RENDERER": "1",
    "DBUS_SESSION_BUS_ADDRESS": "disabled:",
    "NO_AT_BRIDGE": "1",
    "GIO_USE_PROXY_RESOLVER": "dummy",
    "GSETTINGS_BACKEND": "memory",
    "LANG": "C.UTF-8",
}
GTK_SETTINGS = """[Settings]
# This is how a page comes to prefer reduced motion.
gtk-enable-animations=0
# On a quick machine two rolls would make a double click, which the die takes as one roll.
gtk-double-click-time=0
"""
# WebDriver has no log, so the page keeps what it throws until the next command fetches it.
KEEP_FAULTS = """
  if (!window.faults) {
    window.faults = [];
    addEventListener("error", (event) => faults.push(event.message));
    addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
    addEventListener("securitypolicyviolation", (event) => faults.push(event.violatedDirective));
  }"""


class WebDriverError(Exception):
    pass


@contextlib.contextmanager
def _running(command, log, **options):
    with log.open("wb") as output:
        process = psutil.Popen(command, stdout=output, stderr=subprocess.STDOUT, **options)
    try:
        yield
    finally:
        children = []
        with contextlib.suppress(psutil.NoSuchProcess):
            children = process.children(recursive=True)
        for child in children:
            with contextlib.suppress(psutil.NoSuchProcess):
                child.kill()
        # Not killed, so that Xvfb takes its socket away.
        process.terminate()
        process.wait()


def _mini_browser():
    places = ("lib/*/webkit*gtk-*/MiniBrowser", "lib*/webkit*gtk-*/MiniBrowser")
    found = [path for place in places for path in Path("/usr").glob(place)]
    assert found, "WebKitGTK's MiniBrowser is not installed"
    return str(found[0])


@contextlib.asynccontextmanager
async def _display(home):
    """Gives the name of a display that nobody else uses, so its one window keeps the focus."""
    with (home / "display").open("wb") as number:
        command = ["Xvfb", "-displayfd", str(number.fileno()), "-screen", "0", "800x900x24"]
        with _running(command, home / "xvfb.log", pass_fds=[number.fileno()]):
            await until(lambda: "\n" in (home / "display").read_text(), seconds=START_SECONDS)
            yield f":{(home / 'display').read_text().strip()}"


@contextlib.asynccontextmanager
async def open_page(home, page_load_strategy="normal"):
    """In a browser of its own, since a driver takes one session. `home` is an empty folder."""
    assert shutil.which("WebKitWebDriver"), "WebKitWebDriver is not on PATH"
    (home / ".config/gtk-3.0").mkdir(parents=True)
    (home / ".config/gtk-3.0/settings.ini").write_text(GTK_SETTINGS)
    port = free_port()
    command = ["WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"]
    http = httpx.AsyncClient(
        base_url=f"http://127.0.0.1:{port}", timeout=START_SECONDS, trust_env=False
    )

    async def listens():
        with contextlib.suppress(httpx.TransportError):
            return (await http.get("/status")).is_success

    async with _display(home) as display, http:
        environment = {"PATH": os.environ["PATH"], "HOME": str(home), "DISPLAY": display}
        with _running(command, home / "driver.log", env=environment | SETTINGS):
            await until(listens, seconds=START_SECONDS)
            page = Page(http)
            await page.start(page_load_strategy)
            yield page


class Page:
    def __init__(self, http):
        self.faults = []
        self.mouse = self.keyboard = self
        self._http = http
        self._session = "/session"

    async def _call(self, path, **body):
        response = await self._http.post(self._session + path, json=body)
        if response.is_error:
            raise WebDriverError(f"{path}: {response.text}")
        return response.json()["value"]

    async def start(self, page_load_strategy):
        browser = {"binary": _mini_browser(), "args": ["--automation", "--geometry=450x800"]}
        wanted = {"webkitgtk:browserOptions": browser, "pageLoadStrategy": page_load_strategy}
        session = await self._call("", capabilities={"alwaysMatch": wanted})
        self._session += f"/{session['sessionId']}"

    async def goto(self, url):
        # WebKit cannot be told where a name leads.
        await self._call("/url", url=url.replace("//play.test:", "//127.0.0.1:"))

    async def reload(self):
        await self._call("/refresh")

    async def evaluate(self, function, argument=None):
        value = f"({function})({json.dumps(argument)}) ?? null"
        script = f"{KEEP_FAULTS} return [{value}, faults.splice(0)];"
        answer, faults = await self._call("/execute/sync", script=script, args=[])
        self.faults += faults
        return answer

    async def click(self, x, y):
        move = {"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0}
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        await self._perform("pointer", [move, *press])

    async def press(self, key):
        strokes = [{"type": kind, "value": KEYS.get(key, key)} for kind in ("keyDown", "keyUp")]
        await self._perform("key", strokes)

    async def _perform(self, device, actions):
        await self._call("/actions", actions=[{"type": device, "id": device, "actions": actions}])
