"""Who may do what, now. Each check gives the reason why not, or None.

`commands` declares which of them each command needs. It is then refused by the very checks that
leave it out of `may`. There are two kinds of power:

- The host arranges the next round. That passes at once to whoever is here, so play can go on.
- The owner and co-hosts decide about people, and about a round or a match that others are in.
"""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple, TypeAlias

from yourturn_engine.errors import Refusal, refuse
from yourturn_engine.messages import MemberId
from yourturn_engine.model import Millis, Seat
from yourturn_engine.rooms import chat, door
from yourturn_engine.rooms.context import Context
from yourturn_engine.rooms.member import Claim, Member
from yourturn_engine.rooms.room import Room, RoomState
from yourturn_engine.tables import heats, placing, seating, starting, timers
from yourturn_engine.tables.table import MOST_TABLES, Table


class Scene:
    """One table at one moment. What is the same for every member is worked out once."""

    def __init__(self, state: RoomState, table: Table, context: Context) -> None:
        self.room = state.room
        self.table = table
        self.round = state.running_at(table)
        self.context = context
        people = [(seat, self.room.members.get(one.id)) for seat, one in table.sitters.items()]
        ranked = [(not self.is_here(one), one.arrival, seat) for seat, one in people if one]
        # Of the seated people who are here, the one who came first.
        self.host: Seat | None = min(ranked)[-1] if ranked else None
        self.host_is_away = not ranked or min(ranked)[0]

    def is_here(self, member: Member) -> bool:
        round_ = self.round
        has_stand_in = round_ is not None and round_.seat_of(member.id) in round_.stand_ins
        return member.key in self.context.present and not has_stand_in

    @cached_property
    def tables_by_member(self) -> dict[MemberId, Table]:
        return self.room.tables_by_member()

    @cached_property
    def entrants(self) -> list[MemberId]:
        """Those who are still in a running tournament."""
        tournament = heats.running(self.room)
        return tournament.still_in if tournament else []

    @cached_property
    def idle_times(self) -> dict[Seat, Millis]:
        if self.round:
            return timers.idle_times(self.round)
        return timers.lobby_idle_times(self.table, self.host)

    def is_idle(self, seat: Seat | None) -> bool:
        return seat in self.idle_times and self.idle_times[seat] <= self.context.now

    @cached_property
    def absent_and_unready(self) -> list[MemberId]:
        """Those whom `start` can be asked to leave out."""
        table, members = self.table, self.room.members
        unready = [who for who in table.people if who not in table.ready]
        return [
            who
            for who in unready
            if not self.is_here(members[who]) or self.is_idle(table.seat_of(who))
        ]

    @cached_property
    def obstacle_to_start(self) -> str | None:
        """None if it could start, with or without those who are absent."""
        table, absent = self.table, self.absent_and_unready
        if table.in_tournament:
            is_heat = heats.is_to_be_played(self.room, table)
            others = [who for who in table.people if who not in absent]
            others_wait = others and all(who in table.ready for who in others)
            return None if is_heat and others_wait else "not_ready"
        obstacle = starting.obstacle_to_start(starting.line_up(table))
        if obstacle and absent:
            return starting.obstacle_to_start(starting.line_up(table, absent)) and obstacle
        return obstacle


class Sender(NamedTuple):
    """A member, at the table that their command is about."""

    member: Member
    scene: Scene
    seat: Seat | None
    own_table: Table | None

    @classmethod
    def at(cls, scene: Scene, member: Member) -> "Sender":
        return cls(member, scene, scene.table.seat_of(member.id), scene.room.table_of(member.id))

    @property
    def room(self) -> Room:
        return self.scene.room

    @property
    def table(self) -> Table:
        return self.scene.table

    @property
    def context(self) -> Context:
        return self.scene.context


Check: TypeAlias = Callable[[Sender], str | Refusal | None]


# Who.


def anyone(sender: Sender) -> None:
    """Any member."""


def owner(sender: Sender) -> str | None:
    return None if sender.member.role == "owner" else "not_owner"


def staff(sender: Sender) -> str | None:
    """The owner and co-hosts."""
    return "not_cohost" if sender.member.role == "member" else None


def host(sender: Sender) -> str | None:
    """With no host at the table, those who have no seat anywhere arrange play."""
    scene, seat = sender.scene, sender.seat
    if sender.member.role != "member":
        return None
    if seat is not None:
        may = seat == scene.host or (scene.round is None and scene.is_idle(scene.host))
    else:
        own = sender.own_table
        may = scene.host_is_away and (own is None or own.id == scene.table.id)
    return None if may else "not_host"


def seated(sender: Sender) -> str | None:
    return "not_seated" if sender.seat is None else None


def in_round_or_staff(sender: Sender) -> str | None:
    return None if sender.seat is not None or sender.member.rank else "not_in_round"


def staff_if_slow(sender: Sender) -> str | None:
    return staff(sender) if sender.table.is_slow else None


def host_or_staff_mid_round(sender: Sender) -> str | None:
    is_bound = sender.table.playing or sender.table.in_tournament
    return staff(sender) if is_bound else host(sender)


def host_or_player_of_heat(sender: Sender) -> str | None:
    """To start a heat without someone is to put them out of it."""
    if sender.table.in_tournament:
        return staff_if_slow(sender) or in_round_or_staff(sender)
    return host(sender)


def staff_unless_only_bots_play(sender: Sender) -> str | None:
    """And unless someone has finished, whose place would go with the round."""
    round_ = sender.scene.round
    if round_ is None:
        return None
    bots = round_.setup.levels
    only_bots = all(seat in bots or seat in round_.leaving for seat in round_.state.playing)
    placed = [seat for seat in round_.rules.finish_order(round_.state) if seat not in bots]
    return None if only_bots and not placed and not round_.setup.in_tournament else staff(sender)


# When.


def mid_round(sender: Sender) -> str | None:
    return None if sender.scene.round else "no_round"


def between_rounds(sender: Sender) -> str | None:
    return "mid_round" if sender.scene.round else None


def not_in_a_round(sender: Sender) -> str | None:
    own = sender.own_table
    return "mid_round" if own and own.playing and sender.member.id not in own.queue else None


def still_playing(sender: Sender) -> str | None:
    round_ = sender.scene.round
    return None if round_ and sender.seat in round_.state.playing else "already_out"


def is_paused(sender: Sender) -> str | None:
    return None if sender.scene.round and sender.scene.round.pause else "not_paused"


def not_paused(sender: Sender) -> str | None:
    return "paused" if sender.scene.round and sender.scene.round.pause else None


def chat_is_on(sender: Sender) -> str | None:
    return "chat_off" if chat.mode_in(sender.room, sender.context.chat_limit) == "off" else None


def ordinary_table(sender: Sender) -> str | None:
    return "in_tournament" if sender.table.in_tournament else None


def has_round_to_come(sender: Sender) -> str | None:
    """A tournament's table has none once its heat is decided."""
    table = sender.own_table or sender.table
    if table.playing:
        return "mid_round"
    is_spent = table.in_tournament and not heats.is_to_be_played(sender.room, table)
    return "in_tournament" if is_spent else None


def no_tournament(sender: Sender) -> str | None:
    return "in_tournament" if heats.running(sender.room) else None


def has_tournament(sender: Sender) -> str | None:
    return None if sender.room.tournament else "no_tournament"


def has_entrants(sender: Sender) -> str | None:
    return None if len(heats.could_enter(sender.room, sender.context)) > 1 else "nobody_free"


def has_free_people(sender: Sender) -> str | None:
    return None if placing.free_people(sender.room, sender.context) else "nobody_free"


def has_vacancy(sender: Sender) -> str | None:
    return "seat_taken" if seating.vacancy(sender.table) is None else None


def could_seat_someone(sender: Sender) -> str | None:
    """Themselves, or others if they are the host."""
    if sender.table.holds(sender.member.id) or host(sender) is None:
        return None
    return to_seat(sender, sender.member)


def has_open_seating(sender: Sender) -> str | None:
    return None if sender.table.open_seating else "fixed_seating"


def could_start(sender: Sender) -> Refusal | None:
    obstacle = sender.scene.obstacle_to_start
    return refuse(obstacle, count=len(sender.table.seats)) if obstacle else None


def has_match(sender: Sender) -> str | None:
    match = sender.table.match
    return None if match and match.last_round and not match.is_over else "no_match"


def has_place_for_table(sender: Sender) -> str | None:
    return "table_count" if len(sender.room.tables) >= MOST_TABLES else None


def is_free_to_move(sender: Sender) -> str | None:
    return not_in_a_round(sender) or _unless_entrant(sender.scene, sender.member)


def has_knocks(sender: Sender) -> str | None:
    return None if sender.room.knocks else "no_such_knock"


def has_displays(sender: Sender) -> str | None:
    return None if sender.room.displays else "no_such_display"


def has_visitors_waiting(sender: Sender) -> str | None:
    return None if door.waiting_at(sender.room) else "nobody_waiting"


def has_claim_to_answer(sender: Sender) -> str | None:
    return None if any(is_asked(sender, claim) for claim in sender.room.claims) else "no_such_claim"


def game_has_offers(sender: Sender) -> str | None:
    rules = sender.table.choice.rules
    return None if rules.allows_draw or rules.allows_take_back else "offer_not_allowed"


def has_offer_to_answer(sender: Sender) -> str | None:
    offer = sender.scene.round and sender.scene.round.offer
    return None if offer and sender.seat in offer.awaits else "no_such_offer"


# To whom.


def to_stand_in(sender: Sender, seat: Seat) -> str | None:
    scene, round_ = sender.scene, sender.scene.round
    member = sender.room.members.get(sender.table.id_at(seat) or "")
    if round_ is None or member is None or round_.is_automated(seat):
        return "no_such_player"
    if seat not in round_.state.playing:
        return "no_such_player"
    if round_.is_slow and sender.member.rank <= member.rank:
        return "outranked"
    is_gone = seat != sender.seat and (not scene.is_here(member) or scene.is_idle(seat))
    return None if is_gone else "still_here"


def to_free(sender: Sender, seat: Seat) -> str | None:
    who = sender.table.id_at(seat)
    if who is None:
        return "no_such_player"
    is_owners = who in sender.room.members and sender.room.members[who].role == "owner"
    return "outranked" if is_owners and who != sender.member.id else None


def to_level(sender: Sender, seat: Seat) -> str | None:
    table = sender.table
    has_levels = table.id_at(seat) in table.bots and len(table.choice.rules.bot_levels) > 1
    return None if has_levels else "no_levels"


def to_seat(sender: Sender, member: Member) -> str | None:
    """At the table that the command is about."""
    scene = sender.scene
    room, own = scene.room, scene.tables_by_member.get(member.id)
    if own and own.id == scene.table.id:
        round_ = scene.round
        is_leaving = round_ is not None and round_.seat_of(member.id) in round_.leaving
        if member.id == sender.member.id:
            return None if is_leaving else "already_seated"
        return host(sender) or "already_seated"
    if member.id != sender.member.id:
        if obstacle := host(sender):
            return obstacle
        others = (table for table in room.tables.values() if table.id != scene.table.id)
        # Otherwise a guest could seat a match's leader elsewhere, and play it out without them.
        if not sender.member.rank and (own or any(member.id in t.point_holders for t in others)):
            return "at_another_table"
    return "mid_round" if room.is_playing(member.id) else _unless_entrant(scene, member)


def to_unseat(sender: Sender, member: Member) -> str | None:
    is_own = member.id == sender.member.id
    if not is_own and (obstacle := host(sender)):
        return obstacle
    is_entrant = _unless_entrant(sender.scene, member) is not None
    if is_own:
        return None if sender.own_table or is_entrant else "not_seated"
    if not (sender.table.holds(member.id) or is_entrant):
        return "no_such_player"
    if member.role == "owner":
        return "outranked"
    is_committed = is_entrant or sender.room.is_playing(member.id)
    if is_committed and sender.member.rank <= member.rank:
        return "still_here" if sender.scene.is_here(member) or sender.table.is_slow else "outranked"
    return None


def to_remove(sender: Sender, member: Member) -> str | None:
    return None if sender.member.rank > member.rank else "outranked"


def to_set_role(sender: Sender, member: Member) -> str | None:
    return "owner_needed" if member.id == sender.member.id else None


def is_asked(sender: Sender, claim: Claim) -> bool:
    member = sender.room.members.get(claim.member or "")
    return member is not None and sender.member.can_vouch_for(member)


def to_give_place(sender: Sender, member: Member) -> str | None:
    if not sender.member.can_vouch_for(member):
        return "outranked"
    # Otherwise a co-host could ask for a rival's place in a second tab, and approve it.
    is_in_use = member.id != sender.member.id and member.key in sender.context.present
    return "still_here" if is_in_use else None


def _unless_entrant(scene: Scene, member: Member) -> str | None:
    return "in_tournament" if member.id in scene.entrants else None
