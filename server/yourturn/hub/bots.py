"""Asks a game's bot for a seat's move."""

from yourturn.failures import log_seldom
from yourturn.hub.node import Node
from yourturn_engine.model import Millis, Seat
from yourturn_engine.moves import bot_action, view_of
from yourturn_engine.tables import play
from yourturn_engine.tables.deadlines import BotChoice
from yourturn_engine.tables.round import Round

PAUSE_AFTER_FAULT: Millis = 1500


async def choose(node: Node, code: str, round_: Round, seat: Seat) -> BotChoice:
    """A bot that fails costs only its own move: any legal one is played for it."""
    rules, state = round_.rules, round_.state
    legal, must_act = play.legal_for(round_, rules, seat), seat in rules.to_act(state)
    seed, level = (
        f"{round_.setup.seed.secret}:{round_.seq}",
        round_.setup.levels.get(seat, "normal"),
    )
    try:
        action = bot_action(rules, state, seat, seed, legal, level)
        if action is None and not must_act:
            return BotChoice(None, 0)
        if action is None or action not in legal:
            raise ValueError(f"The bot of {rules.id} chose an action that is not legal")
        return BotChoice(action, rules.bot_pause(view_of(rules, state, seat), action))
    except Exception as fault:
        log_seldom("A game's bot failed, so any legal move is played for it: %r", fault, trace=True)
    turns = [action for action in legal if not action.is_race]
    if must_act and not turns:
        raise ValueError(f"In {rules.id}, a seat is to act but has no legal action")
    return BotChoice(turns[0] if must_act else None, PAUSE_AFTER_FAULT)
