"""The `room` message, as each person may see it."""

from functools import cached_property
from typing import Any, NamedTuple

from yourturn_engine.messages import Colour, MemberId, TableId
from yourturn_engine.model import Seat
from yourturn_engine.replies import (
    ClaimInfo,
    KnockInfo,
    MemberInfo,
    NoticeInfo,
    OfferInfo,
    PlaceClaim,
    Played,
    Reach,
    RoomMessage,
    SeatInfo,
    TableInfo,
    TunnelState,
)
from yourturn_engine.results.history import people_in
from yourturn_engine.rooms import chat, commands, displays, door, membership, registry, rights
from yourturn_engine.rooms.context import Context
from yourturn_engine.rooms.member import Key, Knock, Notice
from yourturn_engine.rooms.rights import Scene, Sender
from yourturn_engine.rooms.room import RoomState
from yourturn_engine.tables.round import Round
from yourturn_engine.tables.table import Table
from yourturn_engine.values import Level


class Site(NamedTuple):
    """The address under which a friend can reach this server. It ends in a slash."""

    url: str
    reach: Reach
    tunnel: TunnelState | None = None

    def invitation(self, code: str) -> str:
        return f"{self.url}r/{code}"


def has_hints(round_: Round | None, seat: Seat | None) -> bool:
    """Only against bots, where a hint takes nothing from anyone."""
    if round_ is None or seat is None or round_.is_over:
        return False
    return len(round_.setup.levels) == len(round_.setup.roster) - 1


class Lobby:
    """One room at one moment. What many are told alike is built once."""

    def __init__(self, state: RoomState, context: Context) -> None:
        self._state = state
        self._room = state.room
        self._context = context
        self._scenes: dict[TableId, Scene] = {}
        self._shared: dict[TableId, RoomMessage] = {}

    def message(self, key: Key | None, site: Site, watching: TableId | None = None) -> RoomMessage:
        room, me = self._room, self._room.member_with(key)
        address = {"url": site.invitation(room.code), "reach": site.reach, "tunnel": site.tunnel}
        if me is None and not displays.may_watch(room, key):
            return self._for_outsider(key, address)
        table = room.table_followed(me, watching)
        scene = self._scene(table)
        if table.id not in self._shared:
            fields = {**address, **self._about_room, **self._about_table(scene)}
            self._shared[table.id] = RoomMessage(**fields)
        shared = self._shared[table.id]
        sender = Sender.at(scene, me) if me else None
        own = self._as_member(sender, shared) if sender else {}
        if room.claims:
            claims = self._claims(key, sender)
            own |= {"place_claims": claims, "claims": _for_seats(claims)}
        return shared.but(**address, **own)

    def _scene(self, table: Table) -> Scene:
        if table.id not in self._scenes:
            self._scenes[table.id] = Scene(self._state, table, self._context)
        return self._scenes[table.id]

    @cached_property
    def _about_room(self) -> dict[str, Any]:
        room, context = self._room, self._context
        return {
            **vars(room.settings),
            "code": room.code,
            "chat_mode": chat.mode_in(room, context.chat_limit),
            "chat_limit": context.chat_limit,
            "watchers": context.presence.watchers if room.settings.door == "open" else (),
            "notices": [_notice_info(notice) for notice in room.notices],
            "tables": [self._table_info(table) for table in room.tables.values()],
            "tournament": room.tournament and room.tournament.info,
            "claims": [],
            "you": None,
        }

    def _about_table(self, scene: Scene) -> dict[str, Any]:
        room, table, running = self._room, scene.table, scene.round
        setup, rules, match = table.setup, table.choice.rules, table.match
        seats = self._seat_infos(scene, [one and (one.id, one.level) for one in table.seats])
        played = None
        if setup and list(setup.roster) != [one and one.id for one in table.seats]:
            roster = [(who, setup.levels.get(seat)) for seat, who in enumerate(setup.roster)]
            played = Played(seats=list(filter(None, self._seat_infos(scene, roster))), you=None)
        match_info = match.info if match else None
        named = people_in(match_info, self._about_room["tournament"])
        offer = running.offer if running else None
        just_counted = match and setup and match.last_round == setup.number
        return {
            "table": table.id,
            "game": table.choice.game,
            "options": table.choice.options,
            "saved_options": table.saved_options,
            "turn_seconds": table.turn_seconds,
            "terms": table.terms,
            "rules_version": setup.rules_version if setup else rules.rules_version,
            "status": table.status,
            "round": table.last_round,
            "commitment": table.commitment,
            "host": scene.host,
            "seats": seats,
            "played": played,
            "members": self._members_seen_from(table),
            "open_seating": table.open_seating,
            "seat_limit": table.seat_limit,
            "seat_counts": rules.seat_counts,
            "teams": table.teams,
            "waiting_for": []
            if running
            else [who for who in table.people if who not in table.ready],
            "paused": running.pause.by if running and running.pause else None,
            "offer": offer and OfferInfo(kind=offer.kind, member=table.seated[offer.seat]),
            "match": match_info,
            "gained": match.gained if match and just_counted else {},
            "friendly": setup is not None and setup.friendly,
            "people": {who: room.person(who) for who in named if who not in room.members},
        }

    def _as_member(self, sender: Sender, shared: RoomMessage) -> dict[str, Any]:
        room, me, setup = self._room, sender.member, sender.table.setup
        own_table = sender.own_table or sender.table
        at_home = sender if own_table is sender.table else Sender.at(self._scene(own_table), me)
        may, to_seats, to_members = registry.offers_to(sender, at_home)
        if me.id in own_table.ready:
            # A second one is harmless, but programs send it for as long as it is listed.
            may = [name for name in may if name != "ready"]
        own: dict[str, Any] = {
            "me": me.id,
            "you": sender.seat,
            "may": ["act", *may] if commands.may_act(at_home) else may,
            "seats": [
                info.but(may=to_seats[seat]) if info and seat in to_seats else info
                for seat, info in enumerate(shared.seats)
            ],
            "members": [
                info.but(may=to_members[info.id]) if info.id in to_members else info
                for info in shared.members
            ],
            "hints": has_hints(sender.scene.round, sender.seat),
            "displays": displays.describe(room, self._context.present),
        }
        if shared.played and setup and me.id in setup.roster:
            own["played"] = shared.played.but(you=setup.roster.index(me.id))
        if me.unseen:
            notices = {one.id: one for one in shared.notices}
            notices |= {one.id: _notice_info(one).but(unseen=True) for one in me.unseen}
            own["notices"] = [notices[number] for number in sorted(notices)]
        if me.rank:
            knocks = sorted(room.knocks, key=lambda knock: knock.key not in self._context.present)
            own["knocks"] = [self._knock_info(sender, knock) for knock in knocks]
            own["members"] = [self._with_crowd(info) for info in own["members"]]
        return own

    def _for_outsider(self, key: Key | None, address: dict[str, Any]) -> RoomMessage:
        """Built field by field, so that nothing new in a room can reach a stranger by default."""
        room, game = self._room, self._room.first_table.choice.rules
        knock = next((one for one in room.knocks if one.key == key), None)
        claims = [
            PlaceClaim(id=one.check, seat=one.seat, member="", name="", may_approve=False)
            for one in room.claims
            if one.key == key
        ]
        return RoomMessage(
            **address,
            code=room.code,
            game=game.id,
            options=game.read_options({}),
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
            door=room.settings.door,
            chat_mode="off",
            knock=knock.id if knock else None,
            knock_check=knock.check if knock else None,
            outside=True,
        )

    def _table_info(self, table: Table) -> TableInfo:
        running = self._state.running_at(table)
        return TableInfo(
            id=table.id,
            number=table.number,
            game=table.choice.game,
            status=table.status,
            round=table.last_round,
            members=[who for who in table.people if who in self._room.members],
            bots=len(table.bots),
            seat_limit=table.seat_limit,
            paused=running is not None and running.pause is not None,
            in_tournament=table.in_tournament,
        )

    def _seat_infos(self, scene: Scene, sitters: list[Any]) -> list[SeatInfo | None]:
        """Each of `sitters` is None, or an id and a bot's level."""
        worn: set[Colour | None] = set()
        infos: list[SeatInfo | None] = []
        for seat, sitter in enumerate(sitters):
            info = self._seat_info(scene, seat, *sitter) if sitter else None
            if info and info.colour:
                # Two who chose it at different tables may now be at one.
                info = info.but(colour=None) if info.colour in worn else info
                worn.add(info.colour)
            infos.append(info)
        return infos

    def _seat_info(self, scene: Scene, seat: Seat, who: MemberId, level: Level | None) -> SeatInfo:
        room, table, running = self._room, scene.table, scene.round
        member, match = room.members.get(who), table.match
        person = member or room.person(who)
        return SeatInfo(
            name=person.name,
            online=member.key in self._context.present if member else level is not None,
            ready=not running and (level is not None or who in table.ready),
            bot=level is not None,
            level=level,
            stand_in=running is not None and seat in running.stand_ins,
            wins=room.wins.get(who, 0),
            member=who,
            face=person.face,
            colour=member.colour if member else None,
            points=match.points_of(who) if match else 0,
            leaving=running is not None and seat in running.leaving,
            may=[],
        )

    def _members_seen_from(self, table: Table) -> list[MemberInfo]:
        infos = self._member_infos.copy()
        for who in infos.keys() & {*table.people, *table.queue, *table.ready}:
            if infos[who].table in (table.id, None):
                place = table.queue.index(who) + 1 if who in table.queue else None
                seat, ready = table.seat_of(who), who in table.ready
                infos[who] = infos[who].but(seat=seat, queue=place, ready=ready)
        return list(infos.values())

    @cached_property
    def _member_infos(self) -> dict[MemberId, MemberInfo]:
        """As seen from a table that they are not at."""
        room, tables, infos = self._room, self._room.tables_by_member(), {}
        for member in room.members.values():
            own = tables.get(member.id)
            infos[member.id] = MemberInfo(
                id=member.id,
                name=member.name,
                online=member.key in self._context.present,
                seat=None,
                role=member.role,
                wins=room.wins.get(member.id, 0),
                face=member.face,
                ready=own is not None and member.id in own.ready,
                queue=None,
                table=own.id if own else None,
                may=[],
            )
        return infos

    def _with_crowd(self, info: MemberInfo) -> MemberInfo:
        member = self._room.members[info.id]
        crowd = membership.crowd_of(self._room, member) if member.is_newcomer else []
        return info.but(crowd=len(crowd)) if crowd else info

    def _knock_info(self, sender: Sender, knock: Knock) -> KnockInfo:
        namesake = door.namesake_of(self._room, knock)
        could_be = namesake if namesake and not rights.to_give_place(sender, namesake) else None
        return KnockInfo(
            id=knock.id,
            name=knock.name,
            check=knock.check,
            member=could_be.id if could_be else None,
        )

    def _claims(self, key: Key | None, sender: Sender | None) -> list[PlaceClaim]:
        """Those whose asker is here: your own, and those that you may answer."""
        room, shown = self._room, []
        for claim in room.claims:
            member = room.members.get(claim.member or "")
            is_asked = sender is not None and rights.is_asked(sender, claim)
            if member and claim.key in self._context.present and (is_asked or claim.key == key):
                table = room.table_of(member.id)
                shown.append(
                    PlaceClaim(
                        id=claim.check,
                        seat=table.seat_of(member.id) if table else None,
                        member=member.id,
                        name=member.name,
                        may_approve=sender is not None and not rights.to_give_place(sender, member),
                        approvers=[one.id for one in door.approvers_of(room, member)],
                    )
                )
        return shown


def _notice_info(notice: Notice) -> NoticeInfo:
    return NoticeInfo(
        id=notice.id,
        kind=notice.kind,
        member=notice.member.id if notice.member else None,
        name=notice.member.name if notice.member else None,
        by=notice.by.name if notice.by else None,
        at=notice.at,
    )


def _for_seats(claims: list[PlaceClaim]) -> list[ClaimInfo]:
    return [ClaimInfo(id=claim.id, seat=claim.seat) for claim in claims if claim.seat is not None]
