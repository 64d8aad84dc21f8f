"""`yourturn verify`: the verdict on a record, in lines that are safe to print."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Annotated, NamedTuple

import typer

from yourturn.cli.console import fail, printable
from yourturn.cli.record_files import Unreadable, load
from yourturn.game_packages import load_games
from yourturn_engine.errors import Refusal
from yourturn_engine.fair import BOT_ENTROPY
from yourturn_engine.game import Places, State
from yourturn_engine.model import Seat
from yourturn_engine.records.record import Record, links_of
from yourturn_engine.records.replay import Mismatch, final_state, rules_of

HOLDS, DIFFERS, UNREADABLE = 0, 1, 2

FACES = range(1, 7)
LONGEST_NAME = 40
LONGEST_LINE = 3000


class Verdict(NamedTuple):
    status: int
    lines: list[str]


def run_verify(
    source: Annotated[
        str, typer.Argument(metavar="FILE_OR_URL", help="A round's record. - is standard input.")
    ],
) -> None:
    """Replay a round's record against its revealed secret.

    Exits with 0 if the record holds, 1 if it does not, and 2 if it cannot be read.
    """
    load_games()
    status, lines = check(source)
    if status == UNREADABLE:
        fail(" ".join(lines), status)
    typer.echo("\n".join(lines))
    raise typer.Exit(status)


def check(source: str) -> Verdict:
    try:
        record = load(source)
        state = final_state(record)
    except Mismatch as mismatch:
        status, lines = DIFFERS, ["The record does not hold.", str(mismatch)]
    except Unreadable as cause:
        status, lines = UNREADABLE, [f"Cannot read {source}.", str(cause)]
    except Refusal as refusal:
        status, lines = UNREADABLE, [f"Cannot replay {source}.", refusal.message]
    else:
        status, lines = HOLDS, _summary(record, state)
    return Verdict(status, [printable(line[:LONGEST_LINE]) for line in lines])


def _summary(record: Record, state: State) -> list[str]:
    game = rules_of(record)
    lines = [
        f"The record holds: {game.title}, round {record.round}, {len(record.moves)} moves, "
        f"{_result(record, game.winners(state))}.",
        *_luck(record),
    ]
    if not record.ended_early and state.seats > 2:
        lines += _places(record, game.places(state))
    lines.append(f"Commitment {record.commitment}")
    events = [event for move in record.moves for event in move.events]
    rolled = (event for event in events if event["type"] == "rolled")
    rolls = Counter((event.get("seat"), event.get("die")) for event in rolled)
    for seat, entropy in enumerate(record.entropy):
        line = f"Seat {seat}: entropy {entropy}"
        if rolls:
            line += ", rolls of 1 to 6: " + " ".join(str(rolls[seat, face]) for face in FACES)
        if record.names:
            line += f', named "{record.names[seat][:LONGEST_NAME]}"'
        lines.append(line)
    return [
        *lines,
        "This shows that the record agrees with itself; the names are not checked.",
        "Compare the commitment and your entropy with those in your own Fair play panel.",
    ]


def _luck(record: Record) -> Iterator[str]:
    """Whether it was fair, and then how much of it whoever ran the server could foresee."""
    if record.draws == 0:
        yield "No luck was drawn in this round."
        return
    yield "The luck was fair by this record: all of it follows from the secret and the players."
    linked = (number for number, move in enumerate(record.moves, start=1) if move.link)
    if (first := next(linked, None)) is None:
        yield "No move has a link, so whoever ran the server could foresee all of it."
        return
    yield (
        "Every link fits its chain. Whoever ran the server could foresee what was dealt or drawn "
        f"before move {first}, and whatever followed no new link from another player."
    )
    for seat, entropy in enumerate(record.entropy):
        given, stopped_at, automatic = links_of(record, seat)
        if entropy == BOT_ENTROPY and stopped_at is None:
            continue
        line = f"Links from {_player(record, seat)}: {given or 'none'}"
        if given and stopped_at:
            line += f", and none from move {stopped_at}"
        elif given:
            line += ", one with every move in person"
        if automatic:
            line += f". Moves by a bot or the timer: {automatic}"
        yield f"{line}."


def _result(record: Record, winners: Sequence[Seat]) -> str:
    if record.ended_early:
        return "ended early, with no result"
    if not winners:
        return "with no winner"
    return "won by " + " and ".join(_player(record, seat) for seat in winners)


def _places(record: Record, places: Places) -> Iterator[str]:
    for number, seats in enumerate(places, start=1):
        yield f"Place {number}: " + ", ".join(_player(record, seat) for seat in seats)


def _player(record: Record, seat: Seat) -> str:
    name = record.names[seat][:LONGEST_NAME] if record.names else ""
    return f'seat {seat} ("{name}")' if name else f"seat {seat}"
