"""`--allow-origin`, as a browser on another site meets it."""

import os
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.support.examples import examples_in
from tests.support.settings import settings_from
from yourturn.limits import GUESSES
from yourturn.settings import BadSetting, Settings

FETCH = """async ([url, options]) => {
  const response = await fetch(url, options).catch(() => null);
  return response ? [response.status, response.headers.get("Retry-After")] : "blocked";
}"""


class BlankPage(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(b"<!doctype html><title>Club</title>")


@pytest.fixture
async def visit(chromium):
    """Opens a blank page under a name, and gives it with its origin."""
    context = await chromium.new_context()
    with ThreadingHTTPServer(("127.0.0.1", 0), BlankPage) as site:
        threading.Thread(target=site.serve_forever, args=(0.01,)).start()

        async def open_page(name):
            page, origin = await context.new_page(), f"http://{name}:{site.server_port}"
            await page.goto(origin)
            return page, origin

        yield open_page
        await context.close()
        site.shutdown()


async def test_only_a_named_site_may_use_the_api(start_server, visit):
    (club, origin), (stranger, _) = await visit("club.test"), await visit("stranger.test")
    [command], [example] = examples_in("bots.md", "sh"), examples_in("bots.md", "js")
    flags = command.replace("https://club.example", origin).split()[1:]
    server = await start_server(*flags, "--allow-origin", "https://another.test")
    example = example.replace("https://games.example.org", server.url)
    said = await club.evaluate(f"async () => {{ {example.replace('console.log', 'return ')} }}")
    assert said.startswith(f"Ana invites you to {server.url}/r/")

    games = f"{server.url}/api/games"
    assert await club.evaluate(FETCH, [games, {}]) == [200, None]
    assert await stranger.evaluate(FETCH, [games, {}]) == "blocked"
    assert await club.evaluate(FETCH, [games, {"credentials": "include"}]) == "blocked"
    assert await club.evaluate(FETCH, [f"{server.url}/metrics", {}]) == "blocked"

    unknown = "/api/rooms/AAAAAAAAA"
    assert await club.evaluate(FETCH, [server.url + unknown, {}]) == [404, None]
    for _ in range(GUESSES.burst):
        await server.http.get(unknown)
    # One more guess is allowed each second, so a slow machine may need a few.
    while (answer := await club.evaluate(FETCH, [server.url + unknown, {}])) == [404, None]:
        pass
    assert answer == [429, "1"]


async def test_no_other_site_may_by_default(server, visit):
    page, _ = await visit("club.test")
    assert await page.evaluate(FETCH, [f"{server.url}/api/games", {}]) == "blocked"


async def test_the_variable_can_open_the_api_to_any_site_under_a_sub_path(start_server, visit):
    variables = {**os.environ, "YOURTURN_ALLOW_ORIGIN": "https://another.test, *"}
    server = await start_server("--public-url", "http://games.test/club", env=variables)
    page, _ = await visit("stranger.test")
    games, bearer = f"{server.url}/club/api/games", {"headers": {"Authorization": "Bearer x"}}
    assert await page.evaluate(FETCH, [games, bearer]) == [200, None]
    assert await page.evaluate(FETCH, [games, {"credentials": "include"}]) == "blocked"


def test_origins_are_written_as_a_browser_sends_them():
    typed = " HTTPS://Club.Example:443/games/?x=1, http://[::1]:5173/ https://bücher.example"
    origins = ("https://club.example", "http://[::1]:5173", "https://xn--bcher-kva.example")
    assert settings_from({"YOURTURN_ALLOW_ORIGIN": typed}).allow_origin == origins


@pytest.mark.parametrize("typed", ["club.example", "localhost:5173", "null", "https://*.example"])
def test_what_is_no_origin_is_refused(typed):
    with pytest.raises(BadSetting, match="--allow-origin takes"):
        Settings(allow_origin=[typed])
