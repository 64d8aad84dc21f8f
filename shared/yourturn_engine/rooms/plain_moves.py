"""A plain move changes the round's progress and its sender's receipts, and nothing else.

Nearly every move is one. Judging it here builds no `Room`, `Round` or `Move`, and gives what
`commands.handle` would. Anything else, a refusal included, is left to `commands.handle`.
"""

from dataclasses import dataclass

from yourturn_engine.game import Action
from yourturn_engine.messages import Act, MemberId
from yourturn_engine.model import Millis, Seat
from yourturn_engine.rooms import play, receipts, timers
from yourturn_engine.rooms.frames import StateFrames
from yourturn_engine.rooms.member import Key
from yourturn_engine.rooms.progress import Progress
from yourturn_engine.rooms.room import Room, Round


@dataclass(slots=True)
class PlainMove:
    seat: Seat
    action: Action
    progress: Progress
    receipts: dict[MemberId, str]  # everyone's
    receipt_for: MemberId | None  # whose have changed


class RoundInPlay:
    """What stays the same through a run of plain moves, worked out once."""

    __slots__ = ("_playing", "_room", "_seats", "_table", "frames", "number", "referee")

    def __init__(self, room: Room, table: Round) -> None:
        self._room = room
        self._table = table
        self._playing = table.state.playing
        # A move from someone with a stand-in also takes their seat back.
        self._seats = {one.key: seat for seat, one in room.players.items() if not one.automated}
        self.number = room.round
        self.referee = play.referee_of(room, table)
        self.frames = StateFrames(room, self.referee.rules, table.state)

    @classmethod
    def of(cls, room: Room) -> "RoundInPlay | None":
        """None where no move is plain: in a slow or a subscribed room, it sets a due time."""
        table = room.table
        if table is None or table.state.turn is None or room.subscribers or timers.is_slow(room):
            return None
        return cls(room, table)

    def judge(
        self, last: PlainMove | None, key: Key | None, request: Act, now: Millis
    ) -> PlainMove | None:
        """None, or a `Refusal`, if it is no plain move. `last` is the run's latest, if any."""
        seat, ref = self._seats.get(key), request.ref
        if seat is None:
            return None
        if last is None:
            before, kept = self._table.progress, self._room.receipts
        else:
            before, kept = last.progress, last.receipts
        mover = None
        if ref is not None:
            mover, receipt = self._room.player_at(seat).id, receipts.receipt_for(ref)
            if receipts.has(kept, mover, receipt):
                return None
            kept = receipts.added(kept, mover, receipt)
        action = self.referee.read(before, seat, request)
        after = self.referee.advance(before, seat, action, now)
        if after.state.turn is None or after.state.playing != self._playing:
            return None
        return PlainMove(seat, action, after, kept, mover)

    def room_after(self, last: PlainMove) -> Room:
        return self._room.but(table=self._table.at(last.progress), receipts=last.receipts)
