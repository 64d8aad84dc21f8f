"""What is served under `static/games/ID/`: a game's own files, and stand-ins for those it lacks.

The page can so count on a renderer, a style, a cover and texts in its language, for every game.
"""

import html
import json
import logging
import posixpath
import re
import zlib
from functools import cache
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from yourturn.game_packages import BUILT, folder_of, info_of
from yourturn_engine.games import GAMES

logger = logging.getLogger(__name__)

BLOCK_COMMENT = re.compile(r"^\s*/\*.*?\*/", re.DOTALL | re.MULTILINE)
IMPORT = re.compile(
    r"""(?:^|;)\s*(?:import|(?:import|export)[\w$\s{},*]+from)\s*["']([^"'\n]+)["']""", re.MULTILINE
)
# The page fills in whatever a renderer does not export with the plain view.
NO_RENDERER = b"export {};\n"
NO_STYLE = b":root {}\n"
COVER_COLOURS = ("#85201a", "#145226", "#163d7d", "#4c2170", "#93470a")
COVER = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 160 120"><title>{title}</title>
<rect width="160" height="120" fill="{colour}"/>
<rect x="48" y="28" width="64" height="64" rx="12" fill="#fbf2dd" transform="rotate(-8 80 60)"/>
<text x="80" y="75" font-family="Georgia, serif" font-size="44" font-weight="700"
 text-anchor="middle" fill="{colour}" transform="rotate(-8 80 60)">{initial}</text></svg>
"""


def game_files(game_id: str) -> dict[str, bytes]:
    """By their path within the game's folder, as in `texts/es.json`."""
    own = files_in(folder_of(game_id))
    renderer, cover = own.get("index.js"), own.get("cover.svg")
    return {
        **own,
        **{name: _texts(game_id, name) for name in _text_files()},
        "index.js": renderer if renderer and _has_its_imports(game_id, own) else NO_RENDERER,
        "style.css": own.get("style.css") or NO_STYLE,
        "cover.svg": cover if cover and _is_a_picture(game_id, cover) else _plain_cover(game_id),
    }


def catalogue_files() -> dict[str, bytes]:
    """Every game's title and blurb, so that a list of games needs no game's own files."""
    files = {}
    for name in _text_files():
        texts = {game_id: json.loads(_texts(game_id, name)) for game_id in list(GAMES)}
        words = {
            key: own[key] for id_, own in texts.items() for key in (f"{id_}.title", f"{id_}.blurb")
        }
        files[f"catalogue/{name}"] = json.dumps(words, ensure_ascii=False).encode(errors="replace")
    return files


def files_in(folder: Path) -> dict[str, bytes]:
    """All but the hidden ones, by their path within the folder."""
    files = {}
    for path in folder.rglob("*"):
        name = path.relative_to(folder).as_posix()
        if "/." not in f"/{name}" and (body := _read(path)) is not None:
            files[name] = body
    return files


@cache
def title_in(game_id: str, language: str) -> str:
    return str(json.loads(_texts(game_id, f"texts/{language}.json"))[f"{game_id}.title"])


def _read(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except OSError:
        return None


@cache
def _complain(game_id: str, name: str, problem: str) -> None:
    """Once for each fault, however many visitors meet it."""
    logger.warning("The game %s goes without its %s: %s", game_id, name, problem)


@cache
def _text_files() -> frozenset[str]:
    """One for each language of the page."""
    return frozenset(f"texts/{path.name}" for path in BUILT.glob("screens/texts/*.json"))


@cache
def _keys_of_the_shell() -> frozenset[str]:
    return frozenset(json.loads((BUILT / "screens" / "texts" / "en.json").read_bytes()))


def _texts(game_id: str, name: str) -> bytes:
    """Each text in that language, or else in English, or else in the words of the rule book."""
    texts = {
        **_words_of_the_rule_book(game_id),
        **_own_texts(game_id, "texts/en.json"),
        **_own_texts(game_id, name),
    }
    texts = {key: text for key, text in texts.items() if key not in _keys_of_the_shell()}
    source = _read(folder_of(game_id) / name)
    if source and _parsed(game_id, name, source) == texts:
        return source
    return json.dumps(texts).encode()


def _words_of_the_rule_book(game_id: str) -> dict[str, str]:
    game = GAMES[game_id]
    words = {"title": game.title, "blurb": (game.__doc__ or "").strip().partition("\n")[0]}
    for option, schema in info_of(game).options.get("properties", {}).items():
        words[f"option.{option}"] = schema.get("title", option)
    return {f"{game_id}.{key}": text for key, text in words.items()}


def _own_texts(game_id: str, name: str) -> dict[str, Any]:
    source = _read(folder_of(game_id) / name)
    texts = _parsed(game_id, name, source) if source else {}
    return {key: text for key, text in texts.items() if _is_a_text(text)}


def _parsed(game_id: str, name: str, source: bytes) -> dict[str, Any]:
    try:
        texts = json.loads(source.decode("utf-8-sig"))
    except ValueError as error:
        _complain(game_id, name, str(error))
        return {}
    if not isinstance(texts, dict):
        _complain(game_id, name, "it is not a JSON object")
        return {}
    return texts


def _is_a_text(text: object) -> bool:
    """A sentence, or one for each plural form."""
    if isinstance(text, dict):
        return "other" in text and all(isinstance(form, str) for form in text.values())
    return isinstance(text, str) and text != ""


def _has_its_imports(game_id: str, own: dict[str, bytes]) -> bool:
    """A browser cannot tell a module that is missing from an outage, and would reload for ever."""
    folder = f"games/{game_id}/"
    modules = [f"{folder}index.js"]
    for module in modules:
        source = own.get(module.removeprefix(folder)) if module.startswith(folder) else None
        if source is None and not _path_of(module).is_file():
            _complain(game_id, "renderer", f"it imports {module}, which does not exist")
            return False
        code = BLOCK_COMMENT.sub("", (source or b"").decode(errors="replace"))
        for address in IMPORT.findall(code):
            if not address.startswith(("./", "../")):
                _complain(game_id, "renderer", f"it imports {address}, which is no relative path")
                return False
            target = posixpath.normpath(posixpath.join(posixpath.dirname(module), address))
            if target not in modules:
                modules.append(target)
    return True


def _path_of(module: str) -> Path:
    match module.split("/", 2):
        case ["games", game_id, name]:
            return folder_of(game_id) / name
    return BUILT / module


def _is_a_picture(game_id: str, source: bytes) -> bool:
    try:
        if ElementTree.fromstring(source).tag == "{http://www.w3.org/2000/svg}svg":
            return True
        problem = 'it is not an <svg xmlns="http://www.w3.org/2000/svg">'
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        problem = str(error)
    _complain(game_id, "cover.svg", problem)
    return False


def _plain_cover(game_id: str) -> bytes:
    title = GAMES[game_id].title
    colour = COVER_COLOURS[zlib.crc32(game_id.encode()) % len(COVER_COLOURS)]
    words = {"title": html.escape(title), "initial": html.escape(title[:1].upper())}
    return COVER.format(colour=colour, **words).encode()
