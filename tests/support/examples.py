"""The examples in the docs, for tests to run as they stand."""

import re
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"


def examples_in(page, language, docs=DOCS):
    text = (docs / page).read_text(encoding="utf-8")
    return re.findall(f"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)
