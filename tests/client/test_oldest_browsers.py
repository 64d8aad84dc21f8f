"""No test runs the oldest browsers of docs/page.md, so the source is searched for what they lack.

What only adds polish where it is known, such as `text-wrap`, is not listed.
"""

import re

import pytest

from tests.support.client import CLIENT

COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
SUPPORTS_BLOCK = re.compile(r"^@supports .*?^\}", re.DOTALL | re.MULTILINE)

# Each pattern has a sample that it must find.
TOO_NEW_CSS = {
    r"\b(color-mix|light-dark|oklch|oklab)\(|\(from ": "color: color-mix(in srgb, red, blue)",
    r"\b(round|mod|rem|sin|cos|pow|sqrt|abs|sign|linear)\(": "top: round(1.5px, 1px)",
    r"\d(r?lh|cap)\b": "height: 4lh",
    r"&|^[^@\s}][^{}]*\{[^{}]*\{": ".outer {\n  top: 0;\n  .inner {",
    r"@(scope|starting-style|property)\b": "@starting-style {",
    r"@media[^{]*[<>]": "@media (width < 30rem) {",
    r":(dir\(|popover-open|user-(in)?valid|nth-[a-z-]+\([^)]* of )": "p:dir(rtl) {",
    r"\bsubgrid\b|^ +(mask|backdrop-filter)[a-z-]*:": "  mask: none",
    r"^(?!.*-webkit-user-select).*\n +user-select:": "p {\n  user-select: all",
}
TOO_NEW_JAVASCRIPT = {
    r"\.(toSorted|toReversed|toSpliced|with|isWellFormed)\(": "seats.toSorted()",
    r"\.(union|intersection|difference|isSubsetOf)\(": "seen.union(others)",
    r"\.(groupBy|withResolvers|fromAsync|canParse)\(": "Object.groupBy(seats, team)",
    r"\b(AbortSignal\.any|URL\.parse|Promise\.try|RegExp\.escape)\(": "AbortSignal.any([])",
    r"\.(keys|values|entries)\(\)\.(map|filter|find|some|every|toArray)\(": "all.keys().map(f)",
    r"\(\?<[=!]": "/(?<=a)b/",
    r"\bstatic \{|\bwith \{ type": "static {",
    r"\.(checkVisibility|showPopover|startViewTransition)\(": "node.checkVisibility()",
    r"\b(requestIdleCallback|OffscreenCanvas|adoptedStyleSheets)\b": "requestIdleCallback(f)",
    r"\bIntl\.(Segmenter|DurationFormat)\b": "new Intl.Segmenter()",
}


@pytest.mark.parametrize(
    ("files", "too_new"), [("*.css", TOO_NEW_CSS), ("*.js*", TOO_NEW_JAVASCRIPT)], ids=["css", "js"]
)
def test_the_page_uses_nothing_that_they_lack(files, too_new):
    for pattern, sample in too_new.items():
        assert re.search(pattern, sample, re.MULTILINE), pattern
    paths = list(CLIENT.rglob(files))
    assert paths
    found = []
    for path in paths:
        unguarded = SUPPORTS_BLOCK.sub("", COMMENT.sub("", path.read_text(encoding="utf-8")))
        for pattern in too_new:
            matches = re.finditer(pattern, unguarded, re.MULTILINE)
            found += [f"{path.relative_to(CLIENT)}: {match[0]}" for match in matches]
    assert found == []
