"""Where the page's source is. The server has only what is built from it."""

import subprocess
from functools import cache
from pathlib import Path

CLIENT = Path(__file__).parents[2] / "client"


@cache
def exports_of(module):
    """A JavaScript expression for what a source module exports, which the built page may hide."""
    rolldown = CLIENT.parent / "node_modules" / ".bin" / "rolldown"
    command = [rolldown, CLIENT / module, "--format", "iife", "--name", "exported"]
    command += ["--transform.define", "import.meta.url:location.href"]
    code = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
    return f"(() => {{ {code}; return exported; }})()"
