"""What a first visit downloads to play one game. `pytest -s` prints the figures."""

import gzip
import re
from collections import Counter, defaultdict
from urllib.parse import urlsplit

import pytest

from tests.browser.pages import address, expect_body, settled
from tests.browser.shell.scenes import code_of, pick_game
from tests.support.client import CLIENT
from tests.support.proxy import Proxy
from yourturn_engine.games import GAMES

BUDGET = 150 * 1024
# A browser with a window asks for this by itself.
FETCH_MANIFEST = "fetch(document.querySelector('[rel=manifest]').href).then((file) => file.text())"


class Meter(Proxy):
    """Keeps what the server sends, so that a file which is sent twice counts twice."""

    def __init__(self, target_port):
        super().__init__(target_port)
        self._received = defaultdict(bytearray)

    async def _intercept(self, link, direction, data):
        if direction == "down":
            self._received[link] += data
        return data

    def sizes(self):
        """The bytes in HTTP bodies, and those with headers and socket frames too."""
        everything = b"".join(self._received.values())
        assert b"transfer-encoding: chunked" not in everything
        lengths = re.findall(rb"\r\ncontent-length: (\d+)\r\n", everything)
        return sum(map(int, lengths)), len(everything)


@pytest.fixture
async def meters(server):
    both = [await Meter(server.port).start() for _ in range(2)]
    yield both
    for meter in both:
        await meter.close()


def heaviest_language():
    sizes = Counter()
    for file in CLIENT.rglob("texts/*.json"):
        sizes[file.stem] += len(gzip.compress(file.read_bytes()))
    return sizes.most_common(1)[0][0]


def addresses_asked_by(page):
    addresses = []
    for event in ("request", "websocket"):
        page.on(event, lambda asked: addresses.append(urlsplit(asked.url)))
    return addresses


async def give_name(page, name):
    await page.locator("[autocomplete=nickname]").fill(name)
    await page.keyboard.press("Enter")
    await settled(page)


@pytest.mark.parametrize("game", GAMES)
async def test_a_first_visit_downloads_at_most_150_kib_and_all_from_this_host(
    new_page, server, meters, game
):
    language = heaviest_language()
    host, guest = pages = [await new_page(locale=language) for _ in meters]
    asked = [addresses_asked_by(page) for page in pages]

    await host.goto(address(meters[0]))
    await pick_game(host, game)
    await give_name(host, "Ana")
    await host.locator(".qr svg").wait_for()
    await guest.goto(address(meters[1], f"r/{code_of(host)}"))
    await give_name(guest, "Ben")
    for _ in range(2, GAMES[game].min_seats):
        await host.locator(".roster li[data-free] button").click()
    await host.locator(".lobby-game button").click()

    for way, page, meter, urls in zip(("home", "invitation"), pages, meters, asked, strict=True):
        await expect_body(page, status="playing", seq=1)
        assert await page.locator("html").get_attribute("lang") == language
        await page.evaluate(FETCH_MANIFEST)
        bodies, in_all = meter.sizes()
        print(f"{game}, {language}, {way}: {bodies / 1024:.1f} KiB, {in_all / 1024:.1f} in all")
        assert 0 < bodies < in_all <= BUDGET
        assert {url.netloc for url in urls} == {f"play.test:{meter.port}"}
        scripts = (re.search(r"/games/([^/]+)/.*\.(js|css)$", url.path) for url in urls)
        assert {script[1] for script in scripts if script} == {game}
