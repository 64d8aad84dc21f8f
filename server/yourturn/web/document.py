"""Fills in the page's HTML: its words, and the files that the browser should fetch at once."""

import html
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from string import Template

from pydantic_core import to_json

from yourturn.web.edition import Edition, Needs
from yourturn.web.routes.games import catalogue

# The way into the one script that holds all that a room's link needs, but for the game.
SHELL = "screens/routes.js"
RIGHT_TO_LEFT = ("ar",)
MOST_LANGUAGES_READ = 20
AS_SCRIPT = 'rel="modulepreload"'
AS_TEXTS = 'rel="preload" as="fetch" crossorigin'
AS_STYLE = 'rel="preload" as="style"'


@dataclass(frozen=True)
class Screen:
    """What an address will show, beyond the shell."""

    module: str | None = None
    # The games whose texts it needs, and the one whose renderer it does.
    titles: Sequence[str] = ()
    game: str | None = None
    # The key of what it tells a browser that is too old.
    too_old: str = "device.tooOld"


def render(edition: Edition, screen: Screen, accept_language: str, **values: str) -> str:
    """`values` are for the template's other placeholders. `root` is the way to the site's root."""
    language = _language_for(edition, accept_language)
    texts = json.loads(edition.files[f"device/texts/{language}.json"].plain)
    files = f"{values['root']}static/{edition.version}/"
    values |= {
        "files": files,
        "language": language,
        "direction": "rtl" if language in RIGHT_TO_LEFT else "ltr",
        "loading": texts["device.loading"],
        "no_script": texts["device.noScript"],
        "too_old": texts[screen.too_old],
    }
    entries = [SHELL, screen.module] if screen.module else [SHELL]
    urgent = _preloads(edition, entries, [f"games/{game}" for game in screen.titles], language)
    renderer = {}
    if screen.game:
        renderer = _preloads(edition, [f"games/{screen.game}/index.js"], [], language)
        renderer[f"games/{screen.game}/style.css"] = AS_STYLE

    def links(preloads: dict[str, str]) -> str:
        return "\n".join(
            f'<link {attributes} href="{html.escape(files + path)}">'
            for path, attributes in preloads.items()
            if path in edition.files
        )

    return Template(edition.files["index.html"].plain.decode()).substitute(
        {name: html.escape(value) for name, value in values.items()},
        preloads=links(urgent),
        renderer=links({path: renderer[path] for path in renderer if path not in urgent}),
        games=_data_block("games", catalogue()),
    )


def _data_block(name: str, value: object) -> str:
    # No text inside a script element may look like its end.
    data = to_json(value).decode().replace("<", "\\u003c")
    return f'<script type="application/json" id="{name}">{data}</script>'


def _language_for(edition: Edition, accept_language: str) -> str:
    """A guess, since the reader may have chosen another. Browsers list theirs best first."""
    for entry in accept_language.lower().split(",")[:MOST_LANGUAGES_READ]:
        language = entry.partition(";")[0].partition("-")[0].strip()
        if f"device/texts/{language}.json" in edition.files:
            return language
    return "en"


def _preloads(
    edition: Edition, entries: Iterable[str], text_folders: Iterable[str], language: str
) -> dict[str, str]:
    """The attributes of a link for each file that these modules will ask for."""
    needs = [
        edition.needs.get(entry, Needs(scripts=[entry], styles=[], texts=[])) for entry in entries
    ]
    folders = [*(folder for need in needs for folder in need["texts"]), *text_folders]
    return {
        **{script: AS_SCRIPT for need in needs for script in need["scripts"]},
        **{f"{folder}/texts/{language}.json": AS_TEXTS for folder in folders},
        **{style: AS_STYLE for need in needs for style in need["styles"]},
    }
