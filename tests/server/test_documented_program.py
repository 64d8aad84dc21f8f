import asyncio
import re
import sys
from pathlib import Path

PROTOCOL = Path(__file__).parents[2] / "docs" / "protocol.md"


async def test_the_program_in_the_protocol_page_plays_a_whole_game(server):
    program = re.search("```python\n(.*?)```", PROTOCOL.read_text(encoding="utf-8"), re.DOTALL)[1]
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-c", program, f"127.0.0.1:{server.port}", stdout=asyncio.subprocess.PIPE
    )
    output, _ = await process.communicate()
    assert re.fullmatch(rb"The winner is seat [01]\s+", output)
