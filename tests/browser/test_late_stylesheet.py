"""Unlike other browsers, WebKit runs the page's script without waiting for its stylesheet."""

import asyncio

import pytest

from tests.browser import webkit
from tests.browser.any_browser import wait_for
from tests.browser.pages import address
from tests.support.proxy import Proxy

SCRIPT_HAS_COME = """() => document.readyState !== "loading" &&
  performance.getEntriesByType("resource").some(({ name }) => name.endsWith("/main.js"))"""
HOME_IS_STYLED = """() => document.querySelector("main input") !== null &&
  getComputedStyle(document.body).getPropertyValue("--font") !== ''"""
# The page counts a failure here before it reloads, and the count outlives the reload.
FAILURES = "() => history.state?.failures ?? 0"


class LateStylesheet(Proxy):
    def __init__(self, target_port):
        super().__init__(target_port)
        self.let_through = asyncio.Event()

    async def _intercept(self, link, direction, data):
        if b"/styles/page.css HTTP/1.1" in data:
            await self.let_through.wait()
        return data


@pytest.fixture
async def network(server):
    started = await LateStylesheet(server.port).start()
    yield started
    started.let_through.set()
    await started.close()


async def test_a_late_stylesheet_is_not_taken_for_a_lost_one(network, tmp_path):
    async with webkit.open_page(tmp_path, page_load_strategy="none") as page:
        await page.goto(address(network))
        await wait_for(page, SCRIPT_HAS_COME)
        network.let_through.set()
        await wait_for(page, HOME_IS_STYLED)

        assert await page.evaluate(FAILURES) == 0
    assert page.faults == []
