"""`yourturn copy-store`: every room, from one store into another."""

from typing import Annotated

import typer

from yourturn.cli.console import fail, say
from yourturn.cli.stores import copy_with_progress, read_location, rooms_in_words, run
from yourturn.stores import STORE_FORMS
from yourturn.stores.base import StoreError
from yourturn.stores.copying import Outcome
from yourturn.stores.location import Location, StoreInUse


def run_copy_store(
    origin: Annotated[str, typer.Argument(metavar="FROM", help=f"{STORE_FORMS}.")],
    destination: Annotated[str, typer.Argument(metavar="TO", help="The same forms.")],
) -> None:
    """Copy every room to another store, or restore a backup.

    Each room is checked, none is overwritten, and FROM is not changed. Stop FROM's server first:
    later moves are not in the copy. A copy that was cut short can be run again.
    """
    source, target = read_location(origin, "FROM"), read_location(destination, "TO")
    if source == target:
        fail("FROM and TO are the same store")
    outcome = run(_copy(source, target))
    say(f"Copied and checked {rooms_in_words(outcome.copied)} into {target}.")
    if outcome.already_there:
        say(f"There already, and the same: {rooms_in_words(outcome.already_there)}.")
    if outcome.kept_values:
        say(f"TO had rooms, so it keeps its own {' and '.join(sorted(outcome.kept_values))}.")
    if outcome.clashes:
        more = ", ..." if outcome.clashes > len(outcome.first_clashes) else ""
        fail(
            f"Did not copy {rooms_in_words(outcome.clashes)} that TO already has in another state: "
            f"{', '.join(outcome.first_clashes)}{more}. To replace one, delete it in TO first"
        )


async def _copy(source: Location, target: Location) -> Outcome:
    try:
        return await copy_with_progress(source, target)
    except StoreInUse:
        advice = "Stop that one, copy, and start it again"
        raise StoreError(f"{target} is in use by another server or program. {advice}") from None
