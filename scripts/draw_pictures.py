"""Draws the home-screen icons and the link previews from icon.svg and each game's cover.svg.

Run it after changing either, or after adding a game, and commit the PNG files. Phones and chat
apps do not take SVG.
"""

import base64
import html
import os
import shutil
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from yourturn.web.pages import NAME
from yourturn_engine.games import GAMES

CLIENT = Path(__file__).parent.parent / "client"
ICON = CLIENT / "icons" / "icon.svg"
ICON_SIZES = (180, 192, 512)
PREVIEW_SIZE = (1200, 630)

# Flat colours keep the files small. Chat apps may crop to the middle square, so the subject of
# each picture stays within it.
STYLE = """
body { margin: 0; height: 100vh; display: grid; place-items: center; overflow: hidden;
       background: var(--felt); color: var(--on-felt); font-family: var(--font-display); }
.icon { width: 90vw; }
.box { box-sizing: border-box; width: 100vw; height: 100vh; display: grid; gap: 22px;
       place-content: center; justify-items: center; border: 20px solid var(--wood);
       box-shadow: inset 0 0 0 6px var(--wood-deep); }
.covers { display: flex; align-items: center; }
.covers img { width: 520px; border: 8px solid var(--surface); border-radius: 30px;
              background: var(--surface); box-shadow: 0 8px var(--felt-deep); }
.covers.all { gap: 20px; margin-bottom: 24px; }
.covers.all img { width: calc(960px / var(--count)); }
h1 { margin: 0; display: flex; align-items: center; font-size: 64px; line-height: 1; }
h1.name { font-size: 92px; }
h1 img { height: 1.4em; }
p { margin: 0; font: 32px/1 var(--font); }
"""


def image(file: Path, css_class: str = "") -> str:
    data = base64.b64encode(file.read_bytes()).decode()
    return f'<img class="{css_class}" src="data:image/svg+xml;base64,{data}">'


def cover(game_id: str) -> str:
    return image(CLIENT / "games" / game_id / "cover.svg")


def draw(page: Page, file: Path, size: tuple[int, int], body: str) -> None:
    tokens = (CLIENT / "styles" / "tokens.css").read_text(encoding="utf-8")
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.set_content(f"<!doctype html><style>{tokens}{STYLE}</style>{body}")
    page.screenshot(path=file)
    print(f"{file.relative_to(CLIENT.parent)}: {file.stat().st_size // 1024} KiB")


def draw_all(page: Page) -> None:
    for size in ICON_SIZES:
        draw(page, ICON.with_name(f"icon-{size}.png"), (size, size), image(ICON, "icon"))
    for game in GAMES.values():
        body = f"""<div class="box">
            <div class="covers">{cover(game.id)}</div>
            <h1>{html.escape(game.title)}</h1>
        </div>"""
        draw(page, CLIENT / "games" / game.id / "preview.png", PREVIEW_SIZE, body)
    body = f"""<div class="box">
        <div class="covers all" style="--count: {len(GAMES)}">{"".join(map(cover, GAMES))}</div>
        <h1 class="name">{image(ICON)}{NAME}</h1>
        <p>Board games with friends, by link</p>
    </div>"""
    draw(page, CLIENT / "preview.png", PREVIEW_SIZE, body)


def main() -> None:
    on_path = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    chromium = os.environ.get("CHROMIUM") or on_path
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium, args=["--host-resolver-rules=MAP * ~NOTFOUND"]
        )
        draw_all(browser.new_page(color_scheme="light"))
        browser.close()


if __name__ == "__main__":
    main()
