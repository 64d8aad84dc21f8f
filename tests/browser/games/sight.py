"""Measures what of a board can be seen and reached."""

# For each node, the side of the largest square of it that nothing covers or cuts off, in pixels.
CLEAR_SIDES = """(nodes) => nodes.map((node) => {
  const { left, top, right, bottom } = node.getBoundingClientRect();
  let [above, best] = [[], 0];
  for (let y = top + 1; y < bottom; y += 2) {
    const row = [];
    for (let x = left + 1; x < right; x += 2) {
      const at = row.length;
      const least = Math.min(above[at] ?? 0, above[at - 1] ?? 0, row[at - 1] ?? 0);
      row.push(node.contains(document.elementFromPoint(x, y)) ? least + 2 : 0);
    }
    [above, best] = [row, Math.max(best, ...row)];
  }
  return best;
})"""


async def resize(page, width, height):
    await page.set_viewport_size({"width": width, "height": height})
    await page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")


async def smallest_target(locator):
    return min(await locator.evaluate_all(CLEAR_SIDES))
