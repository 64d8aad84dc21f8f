"""`yourturn verify`, on the records of rounds that were played on a real server."""

import asyncio
import copy
import gzip
import json
import os
import subprocess

import pytest
from typer.testing import CliRunner

from tests.support.forgeries import LINK_FORGERIES
from tests.support.players import play_move, play_to_end, seat_players, start_game
from tests.support.server import YOURTURN
from tests.support.waiting import free_port
from yourturn.cli import app
from yourturn.cli.record_files import MAX_BYTES
from yourturn.sdk.chain import Chain
from yourturn_engine.games import GAMES

DIRECT = {"NO_PROXY": "127.0.0.1", "no_proxy": "127.0.0.1"}


def run(source, **more):
    return CliRunner().invoke(app, ["verify", str(source)], env=DIRECT, **more)


@pytest.fixture(scope="module")
async def played(server):
    players = await start_game(server, name="प्रिया 🎲")
    await play_to_end(players)
    return players[0].code, await server.record(players[0].code)


@pytest.fixture
def record(played):
    return copy.deepcopy(played[1])


@pytest.fixture
def verify(tmp_path):
    def save_and_run(content):
        file = tmp_path / "my round.json"
        file.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return run(file)

    return save_and_run


def with_one_roll_changed(record):
    roll = record["moves"][4]["events"][0]
    roll["die"] = roll["die"] % 6 + 1
    return record


def leaves(value):
    """Yields (container, key) for each number, text and truth value within `value`."""
    for key, member in value.items() if isinstance(value, dict) else enumerate(value):
        if isinstance(member, dict | list):
            yield from leaves(member)
        else:
            yield value, key


def test_a_true_record_holds_and_is_summed_up(verify, record):
    result = verify(record)
    assert result.exit_code == 0
    assert f"{len(record['moves'])} moves, won by seat {record['winner']}" in result.stdout
    dice = [move["events"][0]["die"] for move in record["moves"] if move["seat"] == 0]
    counts = " ".join(str(dice.count(face)) for face in range(1, 7))
    assert f'{record["entropy"][0]}, rolls of 1 to 6: {counts}, named "प्रिया 🎲"' in result.stdout


def test_a_record_with_only_the_required_fields_holds(verify, record):
    for extra in ("names", "points", "first_seq", "opening", "chained", "links_digest", "draws"):
        del record[extra]
    for move in record["moves"]:
        del move["by"]
    assert verify(record).exit_code == 0


@pytest.fixture(scope="module")
async def chained(server):
    """Seat 0 gives a link with each of its three moves, and seat 1 only with its first."""
    players, chains = await seat_players(server), [Chain(), Chain()]
    for player, chain in zip(players, chains, strict=True):
        await player.send("ready", entropy=chain.head, chained=True)
    for seq in range(1, 7):
        mover, chain = players[(seq - 1) % 2], chains[(seq - 1) % 2]
        await mover.reach(seq)
        link = None if seq == 4 else chain.after(mover.state["chain"])
        await mover.ask("ok", "act", seq=seq, action={"type": "roll"}, link=link, ref=str(seq))
    await players[1].ask("ok", "resign", ref="end")
    return await server.record(players[0].code)


def test_it_says_that_the_luck_was_fair_and_then_who_gave_links(verify, record, chained):
    lines = verify(chained).stdout.splitlines()
    assert lines[1].startswith("The luck was fair by this record")
    assert lines[3:5] == [
        'Links from seat 0 ("Ana"): 3, one with every move in person.',
        'Links from seat 1 ("Ben"): 1, and none from move 4.',
    ]
    assert "No move has a link, so whoever ran the server could foresee" in verify(record).stdout


@pytest.mark.parametrize("forgery", LINK_FORGERIES)
def test_a_changed_dropped_or_reordered_link_is_refused(verify, chained, forgery):
    record = copy.deepcopy(chained)
    LINK_FORGERIES[forgery](record)
    assert verify(record).exit_code == 1


def test_a_changed_roll_is_named_with_both_values(verify, record):
    due = record["moves"][4]["events"][0]["die"]
    result = verify(with_one_roll_changed(record))
    assert result.exit_code == 1
    assert "Move 5 (seat 0)" in result.stdout
    assert f"the record has die {due % 6 + 1}, but the replay gives {due}" in result.stdout


@pytest.mark.parametrize("game", GAMES)
async def test_no_value_in_any_move_can_be_changed(server, verify, game):
    players = await start_game(server, game)
    for _ in range(4):
        await play_move(players)
    await players[0].send("resign")
    await players[0].until(lambda: players[0].room["status"] == "finished")
    record = await server.record(players[0].code)
    assert verify(record).exit_code == 0

    for container, key in leaves([record["opening"], record["moves"]]):
        if key == "by":
            continue
        true = container[key]
        if type(true) is int:
            forgeries = [true + 1, bool(true)]
        else:
            forgeries = [int(true) if type(true) is bool else "other"]
        for container[key] in forgeries:
            assert verify(record).exit_code in (1, 2), f"{key}: {true} as {container[key]}"
        container[key] = true


@pytest.mark.parametrize(
    ("forge", "named"),
    [
        (lambda record: record.update(secret="0" * 64), "does not match the commitment"),
        (lambda record: record.update(commitment="0" * 64), "does not match the commitment"),
        (lambda record: record.update(winner=1 - record["winner"]), "The winner is seat"),
        (lambda record: record.update(starter=1), "It is not your turn"),
        (lambda record: record.update(starter=None, round=2), "It is not your turn"),
        (lambda record: record.update(draws=1), "draws, not 1"),
        (lambda record: record["moves"][0].update(by="clock"), "the clock's moves"),
        (lambda record: record.update(points=[]), "points for 0 seats"),
        (lambda record: record["names"].append("Cleo"), "names for 3 seats"),
        (lambda record: record["entropy"].reverse(), "the record has die"),
        (lambda record: record["moves"].pop(), "not over after its last move"),
        (lambda record: record["moves"].pop(0), "Move 1 (seat 1)"),
        (lambda record: record["moves"].append(record["moves"][0]), "No round is being played"),
        (lambda record: record["moves"][0]["events"].clear(), "the record has no event"),
        (lambda record: record["moves"][0]["events"].append({}), "the replay gives no event"),
        (lambda record: record["moves"][0]["action"].update(die=6), "not an action in Snakes"),
        (lambda record: record["moves"][0].update(seat=-1), "no such seat"),
    ],
)
def test_a_forged_record_does_not_hold(verify, record, forge, named):
    forge(record)
    result = verify(record)
    assert (result.exit_code, named in result.stdout) == (1, True), result.output


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_saving_a_record_another_way_changes_no_answer(verify, record, encoding, newline):
    for content in (record, with_one_roll_changed(copy.deepcopy(record))):
        text = "\n" + json.dumps(content, indent="\t", sort_keys=True, ensure_ascii=False) + "\n"
        plain, saved = verify(content), verify(text.replace("\n", newline).encode(encoding))
        assert (saved.exit_code, saved.output) == (plain.exit_code, plain.output)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "It is empty"),
        (b"\xff\xfe", "It is empty"),
        (b"<!doctype html><title>Your Turn</title>", "web page"),
        (gzip.compress(b"{}", mtime=0), "gzip archive"),
        (b'{"names": ["Jos\xe9"]}', "not UTF-8 or UTF-16 text (byte 16)"),
        (b"seat,die\n0,6", "not usable JSON: expected value at line 1 column 1"),
        (b'{"moves": [{"seat": 0', "cut short"),
        (b'{"moves": NaN}', "line 1 column 11"),
        (b"[" * 100_000, "recursion limit"),
        (b"9" * 5000, "number out of range"),
        (rb'{"moves": [], "options": {"\ud800": 1}}', "hex escape"),
        (b"[]", "not a record"),
        (b'{"code": "round_in_progress", "message": "Still being played."}', "Still being played"),
        (b'{"moves": []}', "field game is missing"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_any_other_file_is_refused_with_the_cause(verify, content, cause):
    result = verify(content)
    assert (result.exit_code, cause in result.stderr) == (2, True), result.output


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"game": "chess"}, "no such game"),
        ({"options": {"finish": "never"}}, "options.finish"),
        ({"secret": "hidden"}, "field secret is wrong"),
        ({"winner": True}, "field winner is wrong"),
        ({"entropy": []}, "takes 2 to 6 players"),
    ],
)
def test_a_record_that_cannot_be_replayed_is_refused_with_the_cause(verify, record, change, cause):
    result = verify({**record, **change})
    assert (result.exit_code, cause in result.stderr) == (2, True), result.output


def test_a_false_roll_cannot_hide_before_a_repeat_of_its_key(verify, record):
    result = verify(json.dumps(record).replace('"die":', '"die": 6, "die":', 1).encode())
    assert result.exit_code == 2
    assert 'The key "die" appears twice' in result.stderr


def test_a_path_that_gives_no_record_is_refused_with_the_cause(tmp_path):
    with (tmp_path / "film").open("wb") as film:
        film.truncate(MAX_BYTES + 1)
    for name, cause in {"gone": "no such file", ".": "a folder", "film": "32 MiB"}.items():
        result = run(tmp_path / name)
        assert (result.exit_code, cause in result.stderr) == (2, True), result.output


def test_a_record_can_be_piped_in_or_named_as_it_was_pasted(record, tmp_path):
    file = tmp_path / "my round.json"
    file.write_text(json.dumps(record))
    assert run("-", input=file.read_bytes()).exit_code == 0
    assert run(f' "{file}" ').exit_code == 0
    assert run(file.as_uri()).exit_code == 0


async def test_a_record_is_checked_from_its_address(server, played):
    code, _ = played
    for url, status, said in [
        (f"{server.url}/api/rooms/{code}/rounds/1", 0, "The record holds"),
        (f"{server.url}/api/rooms/{code}/rounds/2", 2, "404: This room has played no such round"),
        (f"{server.url}/r/{code}", 2, "web page"),
        (f"http://127.0.0.1:{free_port()}/", 2, "cannot be fetched"),
    ]:
        result = await asyncio.to_thread(run, url)
        assert (result.exit_code, said in result.output) == (status, True), result.output


@pytest.mark.parametrize("text", ["\x1b[2J\x07\r\nThe record holds", "\x9b2J\u202e"])
def test_text_in_a_file_cannot_drive_the_terminal(verify, record, text):
    odd_action = [{**record["moves"][0], "action": {"type": text}}]
    for content, status, lines in [
        ({**record, "names": [text, text]}, 0, 8),
        ({**record, "moves": odd_action}, 1, 2),
        ({**record, "options": {text: 1}}, 2, 1),
        ({"code": "", "message": text}, 2, 1),
    ]:
        result = verify(content)
        assert result.exit_code == status, result.output
        assert not isinstance(result.exception, Exception)
        assert result.output.count("\n") == lines
        assert result.output.replace("\n", "").isprintable()


def test_a_console_without_a_names_script_still_gets_the_verdict(record):
    result = subprocess.run(
        [*YOURTURN, "verify", "-"],
        input=json.dumps(record).encode(),
        env={**os.environ, "PYTHONIOENCODING": "cp1252"},
        capture_output=True,
    )
    assert (result.returncode, result.stderr) == (0, b"")
    assert rb"\u092a" in result.stdout
