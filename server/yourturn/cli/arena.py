"""`yourturn arena`: plays bots against each other, and prints how often each wins."""

import inspect
import json
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import redirect_stdout
from functools import reduce
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from yourturn.cli.console import fail
from yourturn.game_packages import load_games
from yourturn.sdk.arena import Arena, Entrant, Fault, Outcome, Rate, Standings, described, tally
from yourturn.sdk.bots import BUILTIN_BOTS, Bot, builtin_bot, random_bot
from yourturn_engine.errors import Refusal
from yourturn_engine.stepping import rule_book

NAMED_BOTS: dict[str, Bot] = {
    "easy": BUILTIN_BOTS["easy"],
    "builtin": builtin_bot,
    "hard": BUILTIN_BOTS["hard"],
    "random": random_bot,
}
SWITCHES = {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}
BAD_INPUT = 2
# Seconds between two reports of progress.
IN_A_TERMINAL, IN_A_LOG = 0.1, 2.0


def run_arena(
    game: Annotated[str, typer.Argument(help="A game's id.")],
    bots: Annotated[
        list[str],
        typer.Argument(help="Two or more of: easy, builtin, hard, random, module:function."),
    ],
    rounds: Annotated[int, typer.Option(help="How many rounds to play.")] = 1000,
    seed: Annotated[int, typer.Option(help="The first round's. Each next is one higher.")] = 0,
    seats: Annotated[
        int | None, typer.Option(help="A multiple of the bots. Default: the fewest that fit.")
    ] = None,
    option: Annotated[
        list[str] | None, typer.Option(help="A house rule, as NAME or NAME=VALUE. Repeatable.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Play bots against each other, and report how often each wins."""
    if rounds < 1:
        fail("--rounds must be 1 or more.", BAD_INPUT)
    # What a bot prints must not mix with the result.
    with redirect_stdout(sys.stderr):
        load_games()
        try:
            rules = rule_book(game, dict(map(_read_option, option or ())))
            arena = Arena(rules, [_find_bot(name.strip()) for name in bots], seats)
        except (Refusal, ValueError) as error:
            fail(error, BAD_INPUT)
        try:
            standings = tally(_with_progress(arena.play(rounds, seed), rounds), len(bots))
        except Fault as fault:
            fail(f"{fault.message}. To see it again, use --seed {fault.seed} --rounds 1")
    typer.echo((_json if as_json else _table)(arena, standings, seed))


def _read_option(typed: str) -> tuple[str, object]:
    name, has_value, text = (part.strip() for part in typed.partition("="))
    name = name.lower().replace("-", "_")
    if not has_value or text.lower() in SWITCHES:
        return name, SWITCHES.get(text.lower(), True)
    try:
        return name, json.loads(text)
    except ValueError:
        return name, text


def _find_bot(name: str) -> Entrant:
    if name.lower() in NAMED_BOTS:
        return Entrant(name.lower(), NAMED_BOTS[name.lower()])
    source, _, function = name.rpartition(":")
    if not source or not function:
        raise ValueError(f"A bot is easy, builtin, hard, random or module:function, not {name!r}.")
    # A shell completes the name of a file, so that is taken too.
    path = Path(source)
    folder, module = (path.parent, path.stem) if path.suffix == ".py" else (Path(), source)
    # Unlike `python -m`, an installed command does not look in the current folder.
    sys.path.insert(0, str(folder.resolve()))
    try:
        found: object = import_module(module)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{module}.".startswith(f"{error.name}."):
            raise ValueError(f"There is no module {module} in {folder.resolve()}.") from None
        raise ValueError(f"Importing {module} raised {described(error)}.") from None
    bot = reduce(lambda owner, part: getattr(owner, part, None), function.split("."), found)
    if not callable(bot):
        raise ValueError(f"{getattr(found, '__file__', module)} has no function {function}.")
    if not _takes_a_turn(bot):
        raise ValueError(f"{name} must be a plain function of one argument: def bot(turn).")
    return Entrant(name, bot)


def _takes_a_turn(function: Bot) -> bool:
    try:
        inspect.signature(function).bind("turn")
    except TypeError:
        return False
    except ValueError:
        # A compiled function may have no signature to look at.
        return True
    return not inspect.iscoroutinefunction(function)


def _with_progress(outcomes: Iterable[Outcome], rounds: int) -> Iterator[Outcome]:
    in_terminal = sys.stderr.isatty()
    interval = IN_A_TERMINAL if in_terminal else IN_A_LOG
    due, line = time.monotonic() + (0 if in_terminal else interval), ""
    try:
        for played, outcome in enumerate(outcomes, start=1):
            yield outcome
            if time.monotonic() >= due:
                due, line = time.monotonic() + interval, f"{played:,} of {rounds:,} rounds"
                typer.echo(f"\r{line}" if in_terminal else line, err=True, nl=not in_terminal)
    finally:
        if in_terminal:
            typer.echo(f"\r{' ' * len(line)}\r", err=True, nl=False)


def _table(arena: Arena, standings: Standings, seed: int) -> str:
    rows = list(zip(_labels(arena.entrants), standings.wins, strict=True))
    if standings.draws.times:
        rows.append(("(draws)", standings.draws))
    width, rounds = max(len(label) for label, _ in rows), standings.draws.rounds
    played = f"{rounds:,} rounds from" if rounds > 1 else "1 round with"
    lines = [
        f"{arena.rules.title}, {arena.seats} seats, {played} seed {seed}",
        f"{'bot':<{width}}  {'wins':>7}  {'rate':>6}  95% interval",
    ]
    for label, rate in rows:
        low, high = rate.interval
        lines.append(
            f"{label:<{width}}  {rate.times:>7,}  {rate.share:>6.1%}  {low:.1%} to {high:.1%}"
        )
    return "\n".join(lines)


def _labels(entrants: Sequence[Entrant]) -> list[str]:
    """A bot that was named more than once is told apart by its place in the command."""
    names = [entrant.name for entrant in entrants]
    numbered = enumerate(names, start=1)
    return [f"{name} #{number}" if names.count(name) > 1 else name for number, name in numbered]


def _json(arena: Arena, standings: Standings, seed: int) -> str:
    def figures(rate: Rate) -> dict[str, object]:
        return {"count": rate.times, "rate": rate.share, "interval": rate.interval}

    wins = zip(arena.entrants, standings.wins, strict=True)
    report = {
        "game": arena.rules.id,
        "options": arena.rules.options.model_dump(mode="json"),
        "seats": arena.seats,
        "rounds": standings.draws.rounds,
        "seed": seed,
        "wins": [{"bot": entrant.name, **figures(rate)} for entrant, rate in wins],
        "draws": figures(standings.draws),
    }
    return json.dumps(report, indent=2)
