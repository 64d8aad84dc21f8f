"""A round's end. Its result reaches the room in the same write as its last move, and so once."""

from dataclasses import replace

from yourturn_engine.messages import MemberId
from yourturn_engine.records.record import Ending, Move
from yourturn_engine.replies import NoticeKind, Result
from yourturn_engine.results.match import Match
from yourturn_engine.rooms import membership, notices
from yourturn_engine.rooms.context import Context
from yourturn_engine.rooms.member import Member
from yourturn_engine.rooms.room import Change
from yourturn_engine.tables import placing, seating
from yourturn_engine.tables.round import Round
from yourturn_engine.tables.table import Table


def with_move(change: Change, round_: Round, move: Move, context: Context) -> Change:
    change = change.with_round(round_, move)
    return _finish(change, round_, context) if round_.is_over else change


def abandon(change: Change, round_: Round, context: Context, by: Member | None = None) -> Change:
    """End the round for nobody's gain. Without `by`, the game's own code has failed."""
    setup, table = round_.setup, change.room.tables[round_.setup.table]
    kind: NoticeKind = "round_ended" if by else "round_failed"
    change = change.with_room(notices.add(change.room, kind, context, by, concerns=setup.roster))
    if not table.playing:
        return change.with_table(table.cleared())
    ending = _ending_of(round_).but(winner=None, ended_early=True)
    change = replace(change, log=(*change.log, (setup.number, ending)))
    result = ended_early(setup.number, setup.choice.game, list(setup.roster), context.date())
    return _reseat(change.with_history(result), table.cleared(), round_, context)


def ended_early(number: int, game: str, roster: list[MemberId], date: str) -> Result:
    return Result(
        round=number, game=game, ended_at=date, places=[roster], winners=[], ended_early=True
    )


def end_match(change: Change, table: Table, match: Match, by: Member, context: Context) -> Change:
    """Whoever leads has won it."""
    change = change.with_table(table.with_match(None))
    change = change.with_history(match.ended().info)
    room = notices.add(change.room, "match_ended", context, by, concerns=match.point_holders)
    return change.with_room(room)


def _finish(change: Change, round_: Round, context: Context) -> Change:
    room, setup, rules, state = change.room, round_.setup, round_.rules, round_.state
    table, roster, places = room.tables[setup.table], setup.roster, rules.places(state)
    match = None
    if rules.in_match and not (setup.friendly or setup.in_tournament):
        before = table.match or Match(target=rules.match_target)
        match = before.after_round(setup.number, roster, setup.points, rules, state)
    if match and (match.target or match.point_holders):
        table = table.with_match(match)
        change = change.with_history(match.info) if match.is_over else change
    result = Result(
        round=setup.number,
        game=rules.id,
        ended_at=context.date(),
        places=[[roster[seat] for seat in place] for place in places],
        winners=[roster[seat] for seat in rules.winners(state)],
        points=match.gained if match and table.match else {},
        friendly=setup.friendly,
    )
    wins = {**room.wins, **{who: room.wins.get(who, 0) + 1 for who in result.winners}}
    tournament = room.tournament and room.tournament.with_result(table.id, result)
    room = room.but(wins=wins, has_history=True, tournament=tournament)
    ending = _ending_of(round_).but(places=places)
    change = change.with_room(room).with_round(round_, ending).with_history(result)
    return _reseat(change, table.but(playing=False), round_, context)


def _ending_of(round_: Round) -> Ending:
    last = round_.position
    return Ending(
        winner=last.state.winner, links_digest=last.links_digest, draws=last.dice_position
    )


def _reseat(change: Change, table: Table, round_: Round, context: Context) -> Change:
    room, table = change.room, table.but(last_seq=round_.seq)
    leaving = [round_.setup.roster[seat] for seat in round_.leaving]
    if table.in_tournament:
        for who in leaving:
            table = seating.get_up(table, who)
    elif leaving or table.queue:
        available = placing.available(room, table, context)
        table = seating.after_round(table, leaving, available, membership.room_names(room))
    return change.with_table(table)
