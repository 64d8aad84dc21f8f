"""The life of a round: getting ready, starting, moving, and the result."""

from collections.abc import Callable

from yourturn_engine.errors import refuse
from yourturn_engine.fair import BOT_ENTROPY, Dice, commitment_to
from yourturn_engine.game import Action, AnyGame
from yourturn_engine.games import GAMES
from yourturn_engine.messages import Act, MemberId, Ready
from yourturn_engine.model import Millis, Seat
from yourturn_engine.records.record import Ending, Move, Mover, Opening, starter_of
from yourturn_engine.rooms import seating, slow, timers
from yourturn_engine.rooms.context import Context
from yourturn_engine.rooms.member import Member
from yourturn_engine.rooms.referee import Referee
from yourturn_engine.rooms.room import Change, Room, Round


def ready(room: Room, seat: Seat, request: Ready) -> Room:
    return give_entropy(room, room.player_at(seat), request)


def give_entropy(room: Room, member: Member, request: Ready) -> Room:
    if request.commitment is not None and request.commitment.lower() != room.commitment:
        raise refuse("stale_commitment")
    if room.status == "playing":
        raise refuse("mid_round")
    if request.terms is not None and request.terms != room.terms:
        raise refuse("stale_terms")
    if member.entropy is not None:
        return room
    return room.with_member(member.but(entropy=request.entropy, terms=request.terms))


def lapse_readiness(room: Room) -> Room:
    """Ask again whoever was ready for other terms than the room's."""
    terms = room.terms

    def asked_again(member: Member) -> Member:
        if member.terms in (None, terms):
            return member
        return member.but(entropy=None, terms=None, awaited_since=None)

    return room.with_each(asked_again)


def all_ready(room: Room) -> bool:
    # Bots are always ready, so without a person's word they would play on for ever.
    someone_asked = any(player and player.entropy for player in room.seats)
    return someone_asked and all(player and player.ready for player in room.seats)


def start_if_ready(room: Room, now: Millis, spare_secret: Callable[[], str]) -> Change:
    if room.status == "playing" or not all_ready(room):
        return Change(room)

    rules = GAMES[room.game](room.options)
    players = list(room.players.values())
    number, seq, secret = room.round + 1, room.seq + 1, room.next_secret
    entropy = tuple(player.entropy or BOT_ENTROPY for player in players)
    points = [member.points if rules.in_match else 0 for member in players]
    dice = Dice(secret, entropy)
    state, events = rules.setup(points, starter_of(number, len(players)), dice)
    table = Round(
        secret=secret,
        entropy=entropy,
        first_seq=seq,
        players=tuple(member.id for member in players),
        rules_version=rules.rules_version,
        dice_position=dice.position,
        state=state,
        events=events,
        seq=seq,
        fresh_seq=seq,
        clock_start=now,
    )
    opening = Opening(
        game=room.game,
        round=number,
        options=room.options,
        commitment=commitment_to(secret),
        secret=secret,
        entropy=entropy,
        names=[member.name for member in players],
        members=list(table.players),
        points=points,
        first_seq=seq,
        opening=events,
        rules_version=rules.rules_version,
    )

    def begun(member: Member) -> Member:
        # Entropy was given for this secret, so even those who sit out must give it again.
        first_round = member.first_round or (number if member.id in table.players else None)
        return member.but(entropy=None, terms=None, awaited_since=None, first_round=first_round)

    started = room.with_each(begun).but(round=number, table=table, next_secret=spare_secret())
    return Change(started, (opening,))


def act(room: Room, seat: Seat, request: Act, now: Millis) -> Change:
    table = room.table
    if table is None:
        # An action that is malformed is refused for that first.
        GAMES[room.game].read_action(request.action)
        raise refuse("no_round")
    action = referee_of(room, table).read(table.progress, seat, request)
    if room.turn_seconds and timers.is_slow(room):
        slow.check_unhurried(room.rules, table.state, seat, action)
    return move(room, seat, action, now)


def move(room: Room, seat: Seat, action: Action, now: Millis, by: Mover = "player") -> Change:
    table = room.table
    if table is None:
        raise refuse("no_round")
    referee = referee_of(room, table)
    rules, table = referee.rules, table.at(referee.advance(table.progress, seat, action, now, by))
    room, state = room.but(table=table), table.state
    logged = Move(seat=seat, action=action, events=table.events, by=by)
    if state.turn is not None:
        return Change(room, (logged,))
    ending = Ending(winner=state.winner, places=rules.places(state))
    return Change(_scored(room, rules, table), (logged, ending))


def referee_of(room: Room, table: Round) -> Referee:
    return Referee(room.rules, Dice(table.secret, table.entropy), table.first_seq)


def abandon(room: Room, context: Context, by: MemberId | None = None) -> Change:
    """End the round for nobody's gain. Without `by`, the game's own code has failed."""
    notice = room.with_notice("round_ended" if by else "round_failed", context.date(), by=by)
    log = (Ending(winner=None, ended_early=True),) if room.status == "playing" else ()
    return settled(Change(notice.cleared(), log), context)


def settled(change: Change, context: Context) -> Change:
    """If this change ends a round, seat the people of the next."""
    if not change.log or type(change.log[-1]) is not Ending:
        return change
    room = seating.after_round(change.room, context.present)
    return Change(timers.note_waiting(room, context.now), change.log)


def end_match(room: Room) -> Room:
    targets = {game: target for game, target in room.match_targets.items() if game != room.game}
    return room.with_each(lambda member: member.but(points=0)).but(match_targets=targets)


def result_ids(room: Room, table: Round) -> tuple[MemberId, ...]:
    """For each seat, whose result it is."""
    return table.players or tuple(player.id for player in room.players.values())


def _scored(room: Room, rules: AnyGame, table: Round) -> Room:
    points, winners = rules.points_after(table.state), rules.winners(table.state)
    if rules.ends_match(table.state):
        # For those who sat this round out, too.
        room, points = end_match(room), [0] * len(points)
    seats = {member_id: seat for seat, member_id in enumerate(result_ids(room, table))}

    def scored(member: Member) -> Member:
        seat = seats.get(member.id)
        if seat is None:
            return member
        carried = points[seat] if rules.in_match else member.points
        return member.but(wins=member.wins + (seat in winners), points=carried)

    room = room.with_each(scored)
    return room if room.has_history else room.but(has_history=True)
