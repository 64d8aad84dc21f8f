"""No string is missing in any language. A new game or a new folder of texts is found by itself."""

import ast
import inspect
import json
import re
from pathlib import Path
from typing import get_args

import pytest

from tests.support.client import CLIENT
from yourturn_engine import errors
from yourturn_engine.games import GAMES
from yourturn_engine.messages import FACES
from yourturn_engine.replies import NoticeKind

# The categories that `Intl.PluralRules` gives to whole numbers below a million.
PLURAL_FORMS = {
    "en": {"one", "other"},
    "es": {"one", "other"},
    "pt": {"one", "other"},
    "hi": {"one", "other"},
    "ar": {"zero", "one", "two", "few", "many", "other"},
}
# These may say the number in a word, as in "one card".
FORMS_OF_ONE_NUMBER = {"zero", "one", "two"}
FOLDERS = sorted(
    {path.parent.relative_to(CLIENT).as_posix() for path in CLIENT.rglob("texts")}
    | {f"games/{game}" for game in GAMES}
)
SCRIPTS = sorted(CLIENT.rglob("*.js")) + sorted(CLIENT.rglob("*.jsx"))


def texts_in(folder, language="en"):
    def once_each(pairs):
        assert len(dict(pairs)) == len(pairs), f"{folder} has a key twice in {language}"
        return dict(pairs)

    source = (CLIENT / folder / "texts" / f"{language}.json").read_text(encoding="utf-8")
    return json.loads(source, object_pairs_hook=once_each)


def forms_of(text):
    return {"other": text} if isinstance(text, str) else text


def placeholders(sentence):
    return set(re.findall(r"\{(\w+)\}", sentence))


def test_the_page_offers_exactly_the_languages_that_are_checked():
    source = (CLIENT / "kit" / "i18n.js").read_text(encoding="utf-8")
    offered = re.search(r"LANGUAGES = \{(.*?)\}", source, re.DOTALL)[1]
    assert set(re.findall(r"(\w+):", offered)) == set(PLURAL_FORMS)


@pytest.mark.parametrize("folder", FOLDERS)
@pytest.mark.parametrize("language", PLURAL_FORMS)
def test_each_language_has_every_key_placeholder_and_plural_form(folder, language):
    english, texts = texts_in(folder), texts_in(folder, language)
    assert set(texts) == set(english)
    for key, text in texts.items():
        if isinstance(text, dict) or isinstance(english[key], dict):
            assert set(forms_of(text)) >= PLURAL_FORMS[language], key
        wanted = placeholders(forms_of(english[key])["other"])
        for form, sentence in forms_of(text).items():
            spelled_out = {"count"} & wanted if form in FORMS_OF_ONE_NUMBER else set()
            assert sentence.strip(), key
            assert placeholders(sentence) | spelled_out == wanted, f"{key}, {form}"


def test_no_two_folders_share_a_key():
    keys = [key for folder in FOLDERS for key in texts_in(folder)]
    assert sorted(keys) == sorted(set(keys))


def keys_asked_for(source):
    """Each string in the first argument of `t`, but for those that are part of a condition."""
    for argument in re.findall(r"\bt\(((?:`[^`]*`|\([^()]*\)|[^,()`])*)", source):
        for before, _, key, after in re.findall(r"([=!]== )?([\"`])(.*?)\2( in )?", argument):
            if not before and not after:
                yield key


def pattern_of(key):
    """A part that is only known at run time, as in `reach.${room.reach}`, matches anything."""
    return ".+".join(map(re.escape, re.split(r"\$\{.*?\}", key)))


def test_keys_are_found_however_the_code_asks_for_them():
    source = 't("a", { n: t(`b.${c(d)}`) }); t(\n  e(f) === "g" ? "h" : "i",\n); split("j")'
    assert list(keys_asked_for(source)) == ["a", "b.${c(d)}", "h", "i"]


def texts_loaded_in(folder):
    entry = folder / "index.jsx"
    source = entry.read_text(encoding="utf-8") if entry.exists() else ""
    return re.findall(r'loadTexts\("(.+?)"\)', source)


def test_every_key_that_the_code_uses_has_a_text():
    missing = []
    for script in SCRIPTS:
        # A script can count on the shell's texts, its own folder's, and those that its index loads.
        own = [folder for folder in FOLDERS if script.is_relative_to(CLIENT / folder)]
        folders = {"screens", *own, *texts_loaded_in(script.parent)}
        known = {key for folder in folders for key in texts_in(folder)}
        for key in keys_asked_for(script.read_text(encoding="utf-8")):
            names_a_game = key.startswith("${")
            for game in GAMES if names_a_game else [None]:
                keys = texts_in(f"games/{game}") if game else known
                if not any(re.fullmatch(pattern_of(key), one) for one in keys):
                    missing.append((script.relative_to(CLIENT).as_posix(), key, game))
    assert missing == []


def test_every_refusal_of_the_engine_and_of_the_page_has_a_text():
    texts = texts_in("screens")
    for reason, (_, sentence) in errors.REASONS.items():
        assert placeholders(texts[f"error.{reason}"]) <= placeholders(sentence), reason
    for script in SCRIPTS:
        source = script.read_text(encoding="utf-8")
        for reason in re.findall(r'\breason: "(\w+)"', source):
            assert f"error.{reason}" in texts, script


def test_every_notice_has_a_text():
    told = {key.split(".")[1] for key in texts_in("screens") if key.startswith("notice.")}
    assert set(get_args(NoticeKind)) <= told


@pytest.mark.parametrize("language", PLURAL_FORMS)
def test_every_face_has_a_name_of_its_own(language):
    assert len(set(texts_in("screens/faces", language)["faces.names"].split(","))) == FACES


def reasons_given_by(game):
    """The reasons that a game's own code makes up, by the two ways there are to do so."""
    place_of_reason = {"PydanticCustomError": 0, "Refusal": 1}
    for file in Path(inspect.getfile(game)).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            place = place_of_reason.get(ast.unparse(node.func)) if type(node) is ast.Call else None
            if place is not None:
                yield ast.literal_eval(node.args[place])


def test_the_reasons_of_a_game_are_found():
    assert "jump_trap" in reasons_given_by(GAMES["snakes"])


@pytest.mark.parametrize("game", GAMES)
def test_every_refusal_of_a_game_has_a_text(game):
    own_reasons = set(reasons_given_by(GAMES[game])) - set(errors.REASONS)
    assert {f"{game}.error.{reason}" for reason in own_reasons} <= set(texts_in(f"games/{game}"))


def choices_in(schema, root):
    if "$ref" in schema:
        return choices_in(root["$defs"][schema["$ref"].split("/")[-1]], root)
    nested = [choice for kind in schema.get("anyOf", []) for choice in choices_in(kind, root)]
    return schema.get("enum", []) + nested


@pytest.mark.parametrize("game", GAMES)
def test_every_option_of_a_game_has_a_label_a_help_and_a_name_for_each_choice(game):
    schema = GAMES[game].options_model.model_json_schema()
    wanted = {f"{game}.title", f"{game}.blurb"}
    for name, option in schema["properties"].items():
        key = f"{game}.option.{name}"
        words = [choice for choice in choices_in(option, schema) if isinstance(choice, str)]
        wanted |= {key, f"{key}.help", *(f"{key}.{word}" for word in words)}
    assert wanted - set(texts_in(f"games/{game}")) == set()
