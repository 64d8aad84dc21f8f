"""What the two dice games' pages have in common."""

ROLL = '.die[aria-disabled="false"]'
LONGEST_TAB_ORDER = 80


async def press(page, control, keyboard):
    """Clicks `control`, or tabs to it and presses Enter."""
    if not keyboard:
        await control.click()
        return
    for _ in range(LONGEST_TAB_ORDER):
        if await control.evaluate("node => node === document.activeElement"):
            await page.keyboard.press("Enter")
            return
        await page.keyboard.press("Tab")
    raise AssertionError(f"The Tab key never reached {control}")


async def drawn_seq(page):
    return int(await page.locator("body").get_attribute("data-seq") or 0)


async def drawn_after(page, seq):
    await page.locator(f'body[data-seq]:not([data-seq="{seq}"])').wait_for(state="attached")


async def use(page, selector, keyboard):
    """Presses the first such control, if there is one, and waits for the answer to be drawn."""
    seq = await drawn_seq(page)
    control = page.locator(selector).first
    if not await control.count():
        return False
    await press(page, control, keyboard)
    await drawn_after(page, seq)
    return True


async def centre_of(locator):
    box = await locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
