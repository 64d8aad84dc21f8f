"""Who may do what, now. `commands` enforces it, and `audience` sends the same answers as `may`.

Each `to_` method gives the reason why not, or None if it may be done. There are two kinds of power:

- The host arranges play. That passes at once to whoever is here, so that play can always go on.
- The owner and co-hosts decide about people. That never passes by itself.
"""

from functools import cached_property
from typing import NamedTuple, get_args

from yourturn_engine import messages
from yourturn_engine.messages import MemberId
from yourturn_engine.model import Seat
from yourturn_engine.rooms import chat, claims, seating, timers
from yourturn_engine.rooms.context import Context
from yourturn_engine.rooms.member import Claim, Member
from yourturn_engine.rooms.room import Room

COMMANDS: tuple[str, ...] = tuple(
    get_args(command.model_fields["type"].annotation)[0] for command in get_args(messages.Command)
)
# For each kind of sender or moment, the commands that it rules out, and why.
NOT_HOST = dict.fromkeys(("add_bot", "free_seat", "configure", "set_timer", "start"), "not_host")
NOT_COHOST = dict.fromkeys(
    ("set_door", "answer_knock", "remove", "set_chat", "end_match", "answer_display"), "not_cohost"
)
NOT_OWNER = dict.fromkeys(("set_role", "delete_room", "set_display_chat"), "not_owner")
NOT_SEATED = dict.fromkeys(("act", "resign"), "not_seated")
MID_ROUND = dict.fromkeys(("free_seat", "configure", "start", "end_match"), "mid_round")


class Offers(NamedTuple):
    """The commands that would do something if one member sent them."""

    may: list[str]
    to_seats: dict[Seat, list[str]]
    to_members: dict[MemberId, list[str]]


class Rights:
    """One room at one moment. What is the same for every member is worked out once."""

    def __init__(self, room: Room, context: Context) -> None:
        self._room = room
        self._context = context
        self._playing = room.status == "playing"
        self._players = room.players
        self._seats = {player.id: seat for seat, player in self._players.items()}
        self._is_slow = timers.is_slow(room)
        self.host = room.host(context.present)
        self.chat_mode = chat.mode_in(room, context.chat_limit)

    def obstacles(self, actor: Member) -> dict[str, str]:
        """Why `actor` may not send each command, whatever its fields. A later reason prevails."""
        room, seated = self._room, actor.id in self._seats
        found = {} if seated else dict(NOT_SEATED)
        if not room.open_seating:
            found["start"] = "fixed_seating"
        if self.chat_mode == "off":
            found["chat"] = "chat_off"
        if actor.role == "member":
            found |= NOT_COHOST
            if room.door != "open":
                found["answer_claim"] = "not_cohost"
            if self._playing and not self._only_bots_play():
                found["end_round"] = "not_cohost"
        if actor.role != "owner":
            found |= NOT_OWNER
        found |= MID_ROUND if self._playing else {"end_round": "no_round"}
        if self._playing and seated:
            found["rename"] = "mid_round"
        return found if self._hosts(actor) else found | NOT_HOST

    def offers(self, actor: Member, members: list[Member]) -> Offers:
        obstacles = self.obstacles(actor)
        to_seats = self._offers_about_seats(actor, "free_seat" not in obstacles)
        others_too = actor.role != "member" or self._hosts(actor)
        to_members = {
            member.id: self._offers_about(actor, member)
            for member in (members if others_too else [actor])
        }
        about_someone = set().union(*to_seats.values(), *to_members.values())
        in_round = self._playing and self._seats.get(actor.id) in self._still_playing()
        has_use = {
            "ready": not self._playing and actor.entropy is None,
            "act": in_round,
            "resign": in_round,
            "leave": not self.to_leave(actor),
            "resume": actor.stand_in,
            "start": "start" not in obstacles and self._could_start(),
            "stand_in": "stand_in" in about_someone,
            "free_seat": "free_seat" in about_someone,
            "sit_out": "sit_out" in about_someone,
            **self._has_use_for_anyone,
        }
        may = [kind for kind in COMMANDS if kind not in obstacles and has_use.get(kind, True)]
        return Offers(may, to_seats, to_members)

    @cached_property
    def _has_use_for_anyone(self) -> dict[str, bool]:
        room = self._room
        return {
            "add_bot": seating.vacancy(room) is not None,
            "answer_claim": any(claim.member for claim in room.claims),
            "answer_display": bool(room.displays),
            "set_display_chat": bool(room.displays) or room.display_chat,
            "end_match": any(one.points for one in (*self._players.values(), *room.bench)),
        }

    def to_leave(self, actor: Member) -> str | None:
        in_play = self._playing and actor.id in self._seats
        return "mid_round" if in_play and not actor.leaving else None

    def to_seat(self, actor: Member, member: Member) -> str | None:
        return None if actor.id == member.id or self._hosts(actor) else "not_host"

    def to_unseat(self, actor: Member, member: Member) -> str | None:
        if actor.id == member.id:
            return None
        if not self._hosts(actor):
            return "not_host"
        if member.role == "owner":
            return "outranked"
        in_play = self._playing and member.id in self._seats
        counts_as_here = self._is_here(member) or self._is_slow
        if in_play and counts_as_here and actor.rank <= member.rank:
            return "still_here"
        return None

    def to_free(self, actor: Member, player: Member) -> str | None:
        return "outranked" if player.role == "owner" and actor.id != player.id else None

    def to_stand_in(self, seat: Seat) -> str | None:
        here = self._is_here(self._room.player_at(seat))
        return "still_here" if here and seat not in self.idle_seats else None

    def to_approve(self, actor: Member, claim: Claim) -> str | None:
        member = claims.claimed(self._room, claim)
        # Otherwise a player could ask for a rival's seat in a second tab, and approve it.
        if member.id != actor.id and member.key in self._context.present:
            return "still_here"
        return None if claims.can_vouch_for(actor, member) else "outranked"

    @cached_property
    def idle_seats(self) -> list[Seat]:
        times = timers.idle_times(self._room, self.host)
        return [seat for seat, at in times.items() if at <= self._context.now]

    @cached_property
    def absent_and_unready(self) -> list[Seat]:
        """Those whom `start` can be asked to leave out."""
        present = self._context.present
        players = self._room.players.items()
        return [seat for seat, one in players if not one.ready and one.key not in present]

    def _hosts(self, actor: Member) -> bool:
        """With nobody at the table, those on the bench arrange play."""
        if actor.role != "member" or self.host is None:
            return True
        host = self._players[self.host]
        if host.id == actor.id:
            return True
        return not self._is_here(host) and actor.id not in self._seats

    def _is_here(self, member: Member) -> bool:
        return member.key in self._context.present and not member.stand_in

    def _only_bots_play(self) -> bool:
        players = [self._players.get(seat) for seat in self._still_playing()]
        return all(player is None or player.key is None or player.leaving for player in players)

    def _still_playing(self) -> list[Seat]:
        table = self._room.table
        return table.state.playing if table else []

    def _offers_about_seats(self, actor: Member, may_free: bool) -> dict[Seat, list[str]]:
        offers: dict[Seat, list[str]] = {seat: [] for seat in self._players}
        for seat, player in self._players.items():
            # In a slow room, being away is normal.
            replaceable = not (player is actor or player.automated or self._is_slow)
            if replaceable and not self.to_stand_in(seat):
                offers[seat].append("stand_in")
            if may_free and not self.to_free(actor, player):
                offers[seat].append("free_seat")
        return offers

    def _offers_about(self, actor: Member, member: Member) -> list[str]:
        offers = []
        if member.queued or (member.id in self._seats and not member.leaving):
            if not self.to_unseat(actor, member):
                offers.append("sit_out")
        elif not self.to_seat(actor, member):
            offers.append("sit")
        if member is not actor and actor.rank > member.rank:
            offers.append("remove")
            if actor.role == "owner":
                offers.append("set_role")
        return offers

    def _could_start(self) -> bool:
        players = self._players
        staying = [one for seat, one in players.items() if seat not in self.absent_and_unready]
        willing = all(one.ready for one in staying) and any(one.entropy for one in staying)
        return willing and len(staying) in self._room.rules.seat_counts
