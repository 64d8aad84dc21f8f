"""Asks a game's bot for a seat's move: in a worker, unless it is known to be quick."""

from yourturn.bot_worker import Job
from yourturn.failures import log_seldom
from yourturn.hub import archive
from yourturn.hub.node import Node
from yourturn.stores.base import StoreError
from yourturn_engine.game import Action, Game, Level
from yourturn_engine.model import Millis, Seat
from yourturn_engine.moves import view_of
from yourturn_engine.tables import play
from yourturn_engine.tables.deadlines import BotChoice
from yourturn_engine.tables.round import Round

PAUSE_AFTER_FAULT: Millis = 1500


async def choose(
    node: Node, code: str, round_: Round, seat: Seat, level: Level | None = None
) -> BotChoice:
    """A bot that fails costs only its own move: any legal one is played for it."""
    rules, state, setup = round_.rules, round_.state, round_.setup
    legal, must_act = play.legal_for(round_, rules, seat), seat in rules.to_act(state)
    level = level or setup.levels.get(seat, "normal")
    level = level if level in rules.bot_levels else "normal"
    job = Job(rules, state, seat, f"{setup.seed.secret}:{round_.seq}", legal, level)
    try:
        if not legal or level in vars(type(rules)).get("quick_levels", ()):
            action = job.run()
        elif must_act and len(legal) == 1:
            action = legal[0]
        else:
            action = await _ask_a_worker(node, code, round_, job)
        if action is None and not must_act:
            return BotChoice(None, 0)
        if action is None or action not in legal:
            raise ValueError("It chose an action that is not legal")
        return BotChoice(action, rules.bot_pause(view_of(rules, state, seat), action))
    except StoreError:
        raise
    except Exception:
        log_seldom("The bot of %s failed, so any legal move is played for it", rules.id, trace=True)
    turns = [action for action in legal if not action.is_race]
    if must_act and not turns:
        raise ValueError(f"In {rules.id}, a seat is to act but has no legal action")
    return BotChoice(turns[0] if must_act else None, PAUSE_AFTER_FAULT)


async def _ask_a_worker(node: Node, code: str, round_: Round, job: Job) -> Action | None:
    # Only `bot_turn` is handed what its seat has seen, so no other bot needs the log.
    if type(job.rules).bot_turn is not Game.bot_turn:
        pieces = archive.log_pieces(node.store, code, round_.setup.number)
        log = [entry async for piece in pieces for entry in piece]
        job = job._replace(log=log[: round_.seq - round_.setup.first_seq + 1])
    return await node.bot_pool.run(job)
