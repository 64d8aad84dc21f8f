"""The `room` message, as each person may see it."""

from typing import Any, NamedTuple, TypeAlias

from pydantic_core import to_json

from yourturn_engine.games import GAMES
from yourturn_engine.messages import ChatMode, MemberId
from yourturn_engine.model import Millis, Model, Seat
from yourturn_engine.replies import (
    ClaimInfo,
    KnockInfo,
    NoticeInfo,
    Person,
    PlaceClaim,
    Reach,
    RoomMessage,
    SeatInfo,
    TunnelState,
)
from yourturn_engine.rooms import displays, membership
from yourturn_engine.rooms.context import Context
from yourturn_engine.rooms.member import BOT_PREFIX, Key, Member
from yourturn_engine.rooms.rights import Rights
from yourturn_engine.rooms.room import Room

Fields: TypeAlias = dict[str, Any]


class Presence(Model):
    """Who is connected. It is not part of the room, and is never logged."""

    keys: frozenset[Key] = frozenset()
    watchers: tuple[str | None, ...] = ()
    hidden: frozenset[Key] = frozenset()  # those of `keys` whose every page is out of sight

    @property
    def looking(self) -> frozenset[Key]:
        return self.keys - self.hidden

    def joined_with(self, other: "Presence") -> "Presence":
        if not (other.keys or other.watchers):
            return self
        keys = self.keys | other.keys
        hidden = keys - self.looking - other.looking
        return Presence(keys=keys, watchers=self.watchers + other.watchers, hidden=hidden)


class Site(NamedTuple):
    """The address under which a friend can reach this server. It ends in a slash."""

    url: str
    reach: Reach
    tunnel: TunnelState | None = None

    def invitation(self, code: str) -> str:
        return f"{self.url}r/{code}"


def may_see(room: Room, key: Key | None) -> bool:
    """Whether `key` is shown the people, the chat, the table, the history and the records."""
    return room.door == "open" or room.member_with(key) is not None


def person(room: Room, member_id: MemberId) -> Person:
    """Anyone who is or was in the room. Someone who took their name with them has none."""
    if member_id.startswith(BOT_PREFIX):
        return Person(name=member_id.removeprefix(BOT_PREFIX), bot=True, face=0)
    known = room.find(member_id) or next((one for one in room.former if one.id == member_id), None)
    return Person(name=known.name if known else "", bot=False, face=known.face if known else 0)


class Lobby:
    """One room at one moment. What everyone is told alike is built once.

    It works in plain dicts with the fields of `RoomMessage`: a full room has 40 members to tell of
    40, and a model for each would hold the loop.
    """

    def __init__(
        self, room: Room, presence: Presence, now: Millis = 0, chat_limit: ChatMode = "text"
    ) -> None:
        self._room = room
        self._present = presence.keys
        self._rights = Rights(room, Context(now, presence.keys, str, str, chat_limit))
        self._members = room.members
        self._playing = room.status == "playing"
        self._played = self._who_played()
        self._displays = displays.describe(room, presence.keys)
        rules, players = room.rules, room.players
        self._seat_of = {player.id: seat for seat, player in players.items()}
        places = {member.id: place for place, member in enumerate(room.queue, start=1)}
        unready = [] if self._playing else [one.id for one in players.values() if not one.ready]
        self._common: Fields = {
            "type": "room",
            "code": room.code,
            "game": room.game,
            "options": room.options,
            "you": None,
            "host": self._rights.host,
            "status": room.status,
            "round": room.round,
            "commitment": room.commitment,
            "seats": [player and self._seat_info(player) for player in room.seats],
            "turn_seconds": room.turn_seconds,
            "watchers": presence.watchers if room.door == "open" else (),
            "me": None,
            "members": [self._member_info(one, places.get(one.id)) for one in self._members],
            "door": room.door,
            "chat_mode": self._rights.chat_mode,
            "chat_limit": chat_limit,
            "terms": room.terms,
            "rules_version": rules.version_in_force,
            "may": (),
            "open_seating": room.open_seating,
            "seat_limit": room.seat_limit,
            "seat_counts": list(rules.seat_counts),
            "teams": rules.teams_for(len(room.seats)),
            "waiting_for": unready,
            "knocks": (),
            "knock": None,
            "displays": (),
            "display_chat": room.display_chat,
            "outside": False,
            "notices": self._notices() if room.notices else (),
        }

    def message(self, key: Key | None, site: Site) -> RoomMessage:
        return RoomMessage.model_validate(self._fields(key, site))

    def frame(self, key: Key | None, site: Site) -> bytes:
        return to_json(self._fields(key, site))

    def _fields(self, key: Key | None, site: Site) -> Fields:
        room, member = self._room, self._room.member_with(key)
        if member is None and not displays.may_watch(room, key):
            return dict(self._for_outsider(key, site))
        claims = self._claims(key, member) if room.claims else []
        played = self._played and {"seats": self._played, "you": room.seat_at_table(key)}
        fields = {
            **self._common,
            "url": site.invitation(room.code),
            "reach": site.reach,
            "tunnel": site.tunnel,
            "claims": claims and _for_seats(claims),
            "place_claims": claims,
            "played": played,
        }
        if member is not None:
            fields |= self._as_member(member)
        return fields

    def _as_member(self, me: Member) -> Fields:
        may, to_seats, to_members = self._rights.offers(me, self._members)
        seats, members = enumerate(self._common["seats"]), self._common["members"]
        return {
            "me": me.id,
            "you": self._seat_of.get(me.id),
            "may": may,
            "seats": [info and {**info, "may": to_seats[seat]} for seat, info in seats],
            "members": [{**info, "may": to_members.get(info["id"], ())} for info in members],
            "knocks": self._knocks() if self._room.knocks and me.rank else (),
            "displays": self._displays,
        }

    def _for_outsider(self, key: Key | None, site: Site) -> RoomMessage:
        """Built field by field, so that nothing new in a room can reach a stranger by default."""
        room, knock = self._room, membership.knock_of(self._room, key)
        own = [claim for claim in room.claims if claim.key == key]
        claims = [
            PlaceClaim(id=one.id, seat=one.seat, member="", name="", may_approve=False)
            for one in own
        ]
        return RoomMessage(
            code=room.code,
            url=site.invitation(room.code),
            reach=site.reach,
            tunnel=site.tunnel,
            game=room.game,
            options=GAMES[room.game].read_options({}),
            you=None,
            host=None,
            status="waiting",
            round=0,
            commitment="",
            seats=[],
            turn_seconds=None,
            watchers=[],
            claims=_for_seats(claims),
            place_claims=claims,
            door=room.door,
            chat_mode="off",
            knock=knock.id if knock else None,
            outside=True,
        )

    def _seat_info(self, player: Member) -> Fields:
        return {
            "name": player.name,
            "online": player.key is None or player.key in self._present,
            "ready": not self._playing and player.ready,
            "bot": player.key is None,
            "stand_in": player.stand_in,
            "wins": player.wins,
            "member": player.id,
            "face": player.face,
            "colour": player.colour,
            "points": player.points,
            "leaving": player.leaving,
            "may": (),
        }

    def _member_info(self, member: Member, queue: int | None) -> Fields:
        return {
            "id": member.id,
            "name": member.name,
            "online": member.key in self._present,
            "seat": self._seat_of.get(member.id),
            "role": member.role,
            "wins": member.wins,
            "face": member.face,
            "ready": member.entropy is not None,
            "queue": queue,
            "may": (),
        }

    def _who_played(self) -> list[Fields] | None:
        room, table = self._room, self._room.table
        if table is None or self._playing or not table.players:
            return None
        if list(table.players) == [player and player.id for player in room.seats]:
            return None
        return [self._past_seat_info(member_id) for member_id in table.players]

    def _past_seat_info(self, member_id: MemberId) -> Fields:
        if member := self._room.find(member_id):
            return self._seat_info(member)
        gone = person(self._room, member_id)
        info = SeatInfo(
            **dict(gone), member=member_id, online=gone.bot, ready=False, stand_in=False, wins=0
        )
        return dict(info)

    def _claims(self, key: Key | None, me: Member | None) -> list[PlaceClaim]:
        """Those whose asker is here: your own, and those that you may answer."""
        answering = me if me and "answer_claim" not in self._rights.obstacles(me) else None
        shown = []
        for claim in self._room.claims:
            member = self._room.find(claim.member)
            if member and claim.key in self._present and (answering or claim.key == key):
                seat: Seat | None = self._room.seat_of_member(member.id)
                may = answering is not None and not self._rights.to_approve(answering, claim)
                shown.append(
                    PlaceClaim(
                        id=claim.id, seat=seat, member=member.id, name=member.name, may_approve=may
                    )
                )
        return shown

    def _knocks(self) -> list[KnockInfo]:
        knocks = sorted(self._room.knocks, key=lambda knock: knock.key not in self._present)
        return [KnockInfo(id=knock.id, name=knock.name) for knock in knocks]

    def _notices(self) -> list[NoticeInfo]:
        def name_of(member_id: MemberId | None) -> str | None:
            return member_id and person(self._room, member_id).name

        return [
            NoticeInfo(
                id=one.id,
                kind=one.kind,
                member=one.member,
                name=name_of(one.member),
                by=name_of(one.by),
                at=one.at,
            )
            for one in self._room.notices
        ]


def _for_seats(claims: list[PlaceClaim]) -> list[ClaimInfo]:
    return [ClaimInfo(id=claim.id, seat=claim.seat) for claim in claims if claim.seat is not None]
