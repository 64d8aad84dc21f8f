"""The architecture page names only files and functions that exist, and maps every folder."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGE = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
PACKAGES = [ROOT / "shared" / "yourturn_engine", ROOT / "server" / "yourturn", ROOT / "client"]
# As in `hub/clients.py` (`broadcast`), where the name in brackets is optional.
MENTION = re.compile(r"`([\w/-]+\.(?:py|js))`(?: \(`([#\w]+)`\))?")


def untrue_mentions(page):
    files = [
        path
        for folder in (*PACKAGES, ROOT / "scripts", ROOT / "tests")
        for path in folder.rglob("*")
    ]

    def is_true(file, function):
        sources = [path.read_text("utf-8") for path in files if path.match(file)]
        definition = re.compile(rf"^ *(async )?(def |function )?{function}\(", re.MULTILINE)
        return any(not function or definition.search(source) for source in sources)

    return [mention for mention in MENTION.findall(page) if not is_true(*mention)]


def test_every_file_and_function_that_it_names_exists():
    assert ("hub/live_room.py", "change") in MENTION.findall(PAGE)
    assert untrue_mentions(PAGE) == []


def test_a_file_or_function_that_is_gone_would_be_noticed():
    page = "`hub/gone.py`, `hub/clients.py` (`gone`) and `hub/clients.py` (`broadcast`)"
    assert untrue_mentions(page) == [("hub/gone.py", ""), ("hub/clients.py", "gone")]


@pytest.mark.parametrize("package", PACKAGES, ids=lambda package: package.name)
def test_every_folder_of_code_is_on_a_map(package):
    maps = "".join(re.findall(r"```.*?```", PAGE, re.DOTALL))
    code = [*package.glob("*/*.py"), *package.glob("*/*.js*")]
    assert {path.parent.name for path in code if f" {path.parent.name}/" not in maps} == set()
