"""Imports run one way: cli, web, sockets, hub, stores, and then the engine.

A module outside those folders, such as `limits`, may be used by any layer that is no lower than
what it imports itself. That the engine imports none of this is in `test_purity.py`.
"""

from collections import defaultdict
from pathlib import Path

import pytest

from tests.support.imports import imports_of, write_tree

ROOT = Path(__file__).parents[1]
LAYERS = ["cli", "web", "sockets", "hub", "stores"]


def imports_by_part(server):
    """{a folder or module of the package: {another that it imports: one file that does so}}."""
    package = server / "yourturn"
    graph = defaultdict(dict)
    for path in sorted(package.rglob("*.py")):
        name = path.relative_to(package)
        for imported in imports_of(path, server):
            if imported.startswith("yourturn."):
                graph[name.parts[0].removesuffix(".py")][imported.split(".")[1]] = name.as_posix()
    return graph


def upward_imports(server):
    graph = imports_by_part(server)
    for height, layer in enumerate(LAYERS):
        reached = [layer]
        for part in reached:
            for target, file in graph[part].items():
                if target in LAYERS[:height]:
                    yield f"{layer} reaches {target} in {file}"
                elif target not in LAYERS and target not in reached:
                    reached.append(target)


def test_no_layer_imports_one_above_it():
    graph = imports_by_part(ROOT / "server")
    assert all(graph[layer] for layer in LAYERS)
    assert list(upward_imports(ROOT / "server")) == []


@pytest.mark.parametrize(
    ("source", "file"),
    [
        ("import yourturn.web.app", "hub/hub.py"),
        ("from yourturn import web", "hub/hub.py"),
        ("from ..web import app", "hub/hub.py"),
        ("if TYPE_CHECKING:\n    from yourturn.web.app import App", "hub/hub.py"),
        ("from yourturn import limits", "limits.py"),
    ],
)
def test_an_upward_import_is_noticed(tmp_path, source, file):
    files = {"yourturn/hub/hub.py": source, "yourturn/limits.py": "from yourturn.web import app"}
    assert list(upward_imports(write_tree(tmp_path, files))) == [f"hub reaches web in {file}"]
