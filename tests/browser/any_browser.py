"""Waiting on a page, whether it is in Chromium, Firefox or WebKit."""

import contextlib

from playwright.async_api import Error as PlaywrightError

from tests.browser import firefox, webkit
from tests.support.waiting import until


async def wait_for(page, function, argument=None):
    async def answer():
        # A page that is being replaced by the next cannot answer.
        with contextlib.suppress(PlaywrightError, firefox.BidiError, webkit.WebDriverError):
            return await page.evaluate(function, argument)

    return await until(answer)
