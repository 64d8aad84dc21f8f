"""What every browser test needs to do with a page."""

import json
from functools import cache
from pathlib import Path

from playwright.async_api import expect

from tests.support.client import CLIENT

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"

# Preloading copies the style sheets into inline ones, which the page's policy forbids.
VIOLATIONS = """async () => {
  const { violations } = await axe.run(document, { resultTypes: ["violations"], preload: false });
  return violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html.slice(0, 160)} ${node.failureSummary}`));
}"""

# A checkbox or a radio button is as large as its label. Layout may be half a pixel out.
SMALL_TARGETS = """() => {
  const controls = "a[href], button, input, select, textarea, summary, [role=button]";
  const layer = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
  return [...layer.querySelectorAll(controls)].flatMap((control) => {
    if (!control.checkVisibility({ visibilityProperty: true })) return [];
    const labelled = control.matches("[type=checkbox], [type=radio]");
    const target = (labelled && control.labels[0]) || control;
    const { width, height } = target.getBoundingClientRect();
    if (Math.min(width, height) >= 43.5) return [];
    return [`${width} x ${height}: ${control.outerHTML.slice(0, 160)}`];
  });
}"""

SIDEWAYS_SCROLL = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


def texts_of(language):
    texts = {}
    for file in CLIENT.rglob(f"texts/{language}.json"):
        texts.update(json.loads(file.read_text(encoding="utf-8")))
    return texts


def address(server, path=""):
    """On plain http away from localhost, as on a home network. `server` has a `port`."""
    return f"http://play.test:{server.port}/{path}"


async def open_seat(page, server, code, token):
    """Puts the page in the seat that `token` owns, and waits until it is current."""
    await page.goto(address(server, f"my-seat/{code}#{token}"))
    await settled(page)
    return page


async def settled(page):
    """Waits until the page is online, its move is answered, and its last state is drawn."""
    await page.wait_for_selector("body[data-connection=online]:not([data-busy])", state="attached")


async def seq_of(page):
    return int(await page.locator("body").get_attribute("data-seq"))


async def token_of(page, code):
    """The token of the first seat that this browser holds in the room."""
    saved = """(code) => {
      const rooms = history.state?.rooms ?? JSON.parse(localStorage.getItem("yourturn.rooms"));
      return rooms?.[code]?.tokens[0];
    }"""
    return await page.evaluate(saved, code)


async def expect_body(page, **data):
    """Waits for each `data-` attribute of `<body>`, as in `status="playing"`."""
    for name, value in data.items():
        await expect(page.locator("body")).to_have_attribute(f"data-{name}", str(value))


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


async def choose_from_menu(page, name):
    await button(page, "Menu").click()
    await choose_in_dialog(page, name)


async def choose_in_dialog(page, name):
    """Presses a button of the open dialog, after unfolding the part that it is in, if any."""
    dialog = page.get_by_role("dialog")
    await dialog.wait_for()
    folded = dialog.locator("details", has=page.get_by_text(name, exact=True))
    if await folded.count():
        await folded.locator("summary").click()
    await button(dialog, name).click()


@cache
def _axe_source():
    return AXE.read_text(encoding="utf-8")


async def check_accessible(page):
    """axe finds nothing, every touch target is 44 px or more, and nothing sticks out sideways."""
    if not await page.evaluate("'axe' in window"):
        # Evaluated, not added as a script, so that the Content-Security-Policy stays on.
        await page.evaluate(f"{_axe_source()}; null")
    violations = await page.evaluate(VIOLATIONS)
    assert not violations, "\n".join(violations)
    small = await page.evaluate(SMALL_TARGETS)
    assert not small, "\n".join(small)
    assert await page.evaluate(SIDEWAYS_SCROLL) == 0
