"""A running round: its moves, and who controls each seat. Nothing here knows of the room."""

from collections.abc import Sequence

from yourturn_engine.errors import refuse
from yourturn_engine.game import AnyGame
from yourturn_engine.messages import Act
from yourturn_engine.model import Seat
from yourturn_engine.moves import legal_actions
from yourturn_engine.position import advance
from yourturn_engine.records.record import Move
from yourturn_engine.replies import Mover
from yourturn_engine.rooms.context import Context
from yourturn_engine.tables import timers
from yourturn_engine.tables.round import Round
from yourturn_engine.values import Action, State


def act(round_: Round, seat: Seat, request: Act, context: Context) -> tuple[Round, Move]:
    """A person's move, unless it answers a state that has passed."""
    rules = round_.rules
    action = rules.read_action(request.action)
    if round_.pause:
        raise refuse("paused")
    oldest = round_.setup.first_seq if action.is_race else round_.wait_of(seat).seq
    if not oldest <= request.seq <= round_.seq:
        raise refuse("stale")
    if round_.is_slow:
        legal = legal_actions(rules, round_.state, seat)
        if action in legal and not without_race_actions(rules, round_.state, seat, [action]):
            raise refuse("no_races")
    if seat in round_.stand_ins:
        round_ = with_player_back(round_, seat, context)
    return move(round_, seat, action, context, "player", request.link)


def move(
    round_: Round,
    seat: Seat | None,
    action: Action,
    context: Context,
    by: Mover = "player",
    link: str | None = None,
) -> tuple[Round, Move]:
    """The round after it, and its log entry."""
    rules, setup, seq = round_.rules, round_.setup, round_.seq + 1
    position, events = advance(
        rules, setup.seed, round_.position, seat, action, seq - setup.first_seq, by, link
    )
    fresh_seq, clock_start, waits = round_.fresh_seq, round_.clock_start, round_.waits
    if not action.is_race:
        fresh_seq, clock_start, waits = seq, timers.time_shown(round_, context), ()
        awaited = rules.to_act(round_.state)
        if len(awaited) > 1 or seat is None:
            # One seat's move, or the clock's, does not renew another's turn.
            still = [one for one in rules.to_act(position.state) if one in awaited and one != seat]
            waits = tuple(map(round_.wait_of, still))
    after = round_.but(
        position=position,
        events=events,
        by=by,
        mover=seat,
        seq=seq,
        fresh_seq=fresh_seq,
        clock_start=clock_start,
        ticked_at=clock_start if seat is None else round_.ticked_at,
        waits=waits,
        offer=None,
    )
    return after, Move(seat=seat, action=action, events=events, by=by, link=link)


def legal_for(round_: Round, rules: AnyGame, seat: Seat | None) -> Sequence[Action]:
    legal = legal_actions(rules, round_.state, seat)
    return without_race_actions(rules, round_.state, seat, legal) if round_.is_slow else legal


def without_race_actions(
    rules: AnyGame, state: State, seat: Seat | None, actions: Sequence[Action]
) -> list[Action]:
    """At a slow pace, being online must be no advantage: no catch, and no jumping in."""
    to_act = seat in rules.to_act(state)
    return [one for one in actions if one.is_declaration or (to_act and not one.is_race)]


def with_stand_in(round_: Round, seat: Seat, leaving: bool = False) -> Round:
    return round_.but(
        stand_ins=tuple(sorted({*round_.stand_ins, seat})),
        leaving=tuple(sorted({*round_.leaving, seat})) if leaving else round_.leaving,
        # Or it might wait for an answer that cannot come.
        offer=None if leaving else round_.offer,
    )


def with_player_back(round_: Round, seat: Seat, context: Context) -> Round:
    if seat not in round_.stand_ins:
        return round_
    back = round_.but(
        stand_ins=tuple(other for other in round_.stand_ins if other != seat),
        leaving=tuple(other for other in round_.leaving if other != seat),
    )
    return timers.after_return(back, seat, context)
