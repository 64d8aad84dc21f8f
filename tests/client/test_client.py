"""The page's state runs under Node, with no browser, and its folders import one way."""

import re
import subprocess
from pathlib import Path

import pytest

from tests.support.client import CLIENT

SUITES = sorted(Path(__file__).parent.glob("*.test.js"))
# What a room's screens must be handed, and never fetch for themselves.
WIRING = {"net/session.js", "net/connection.js", "net/actions.js", "state/store.js"}


@pytest.mark.parametrize("suite", SUITES, ids=lambda suite: suite.name)
def test_under_node(suite):
    command = ["node", "--test", "--test-reporter=tap", suite]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    declared = len(re.findall(r"^test\(", suite.read_text(encoding="utf-8"), re.MULTILINE))
    assert f"# pass {declared}\n" in done.stdout


def imports_in(folder):
    """Pairs of an importer and what it imports, both relative to the client folder."""
    for script in (CLIENT / folder).rglob("*.js*"):
        source = script.read_text(encoding="utf-8")
        for path in re.findall(r'^(?:import .*|\}) from "(\..+)";$', source, re.MULTILINE):
            imported = (script.parent / path).resolve().relative_to(CLIENT.resolve())
            yield script.relative_to(CLIENT).as_posix(), imported.as_posix()


def test_state_knows_neither_the_network_nor_the_screen():
    outward = {imported for _, imported in imports_in("state") if not imported.startswith("state/")}
    assert outward == {"kit/storage.js"}


def test_only_the_room_and_the_display_wire_the_store_to_the_network():
    wiring = {importer for importer, imported in imports_in("screens") if imported in WIRING}
    assert wiring == {"screens/room/room.jsx", "screens/display/display.jsx"}
