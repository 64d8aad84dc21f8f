"""The requests that a player waits for. `tests/bench/round_trips.py` times them."""

import re

import pytest
from playwright.async_api import expect

from tests.browser.pages import address, button, expect_body, settled
from tests.support.players import Client
from tests.support.proxy import Proxy
from tests.support.waiting import until
from yourturn_engine.games import GAMES

# Over HTTP/1.1 a browser fetches six at a time, and the HTML's connection is one ahead. So these
# end with the fourth round trip, and the room's own request with the fifth.
MOST_BEFORE_THE_NAME_FIELD = 7
MOST_FOR_A_RENDERER = 12
FILE = re.compile(r'"\.\./(static/[^"]*\.(?:js|css|json))"')
# A page that waited for the API would never settle.
HOLD_THE_API = """const send = fetch;
  window.fetch = (url, options) =>
    String(url).includes("/api/") ? new Promise(() => {}) : send(url, options);"""


class RequestLog(Proxy):
    """Notes what reaches the server. Pictures and the manifest hold nothing up."""

    def __init__(self, target_port):
        super().__init__(target_port)
        self.paths = []

    async def _intercept(self, link, direction, data):
        asked = re.match(rb"[A-Z]+ /(\S*) HTTP/1.1\r\n", data)
        if asked and not asked[1].endswith((b".svg", b".png", b".webmanifest")):
            self.paths.append(asked[1].decode())
        return data

    def take(self):
        """Without the entrance's polling, or the cookies and the QR code, which hold nothing up."""
        paths, self.paths = self.paths, []
        return [
            path for path in paths if not re.fullmatch(r"api/(rooms/\w+|device/rooms|qr)", path)
        ]


@pytest.fixture
async def log(server):
    started = await RequestLog(server.port).start()
    yield started
    await started.close()


@pytest.mark.parametrize("game", GAMES)
async def test_the_html_names_every_file_and_none_is_asked_for_again(new_page, server, log, game):
    made = await server.make_room(game, seats=max(2, GAMES[game].min_seats))
    host = await Client(made["code"], made["token"]).connect(server)
    for _ in range(2, GAMES[game].min_seats):
        await host.send("add_bot")
    await host.ready()
    code, page = made["code"], await new_page()
    html = await (await page.goto(address(log, f"r/{code}"))).text()
    await expect(button(page, "Join the game")).to_be_visible()
    urgent, renderer = map(FILE.findall, html.split('<template id="renderer">'))
    assert len(urgent) <= MOST_BEFORE_THE_NAME_FIELD
    assert len(renderer) <= MOST_FOR_A_RENDERER
    named = urgent + renderer
    await until(lambda: set(named) <= set(log.paths))
    assert sorted(log.take()) == sorted([f"r/{code}", *named])

    await page.get_by_label("Your name").fill("Ben")
    await button(page, "Join the game").click()
    await expect_body(page, status="playing")
    await settled(page)
    assert log.take() == [f"api/rooms/{code}/members", f"ws/{code}"]

    await page.add_init_script(HOLD_THE_API)
    await page.reload()
    await settled(page)
    assert log.take() == [f"r/{code}", f"ws/{code}"]
