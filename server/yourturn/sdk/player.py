"""A member of one room, who plays there with a bot."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Self

from pydantic_core import to_json

from yourturn.sdk.bots import Bot, action_chosen, builtin_bot
from yourturn.sdk.connection import Connection, Message
from yourturn.sdk.errors import BotError, ClientError, Refused
from yourturn.sdk.memory import Memory
from yourturn.sdk.results import Result, RoundNotes, result_of
from yourturn.sdk.site import Site
from yourturn_engine.records.record import Record
from yourturn_engine.replies import ChatMessage, RoomMessage

# How long a player who is the host waits for someone who is offline, before starting without them.
ABSENCE_SECONDS = 30.0
IDLE_SECONDS = 1.0
FAREWELL_PATIENCE_SECONDS = 2.0
# The codes with which a command is refused when someone else's came first.
OVERTAKEN = ("stale", "illegal_action", "not_a_player")
# These commands end the token or the room, and the server may say so in place of `ok`.
LAST_WORDS = {"leave": "bad_token", "delete_room": "room_not_found"}


class Player:
    """Made by `join` or `make_room`. It hears the server only while one of its methods runs.

    Use it from one thread at a time, and in a `with` block or else `close` it.
    """

    def __init__(self, site: Site, code: str, token: str, *, stay: bool) -> None:
        self._site = site
        self._code = code
        self._token = token
        self._stay = stay
        self._sat_out = False
        self._updates_acted_on = 0
        self._absence_since: float | None = None
        self._memory = Memory()
        self._connection = Connection(site, code, token, self._memory)
        self._connection.listen(0)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def room(self) -> RoomMessage:
        """As last heard."""
        return self._memory.room

    @property
    def chat(self) -> list[ChatMessage]:
        """The latest lines, oldest first."""
        return list(self._memory.chat)

    @property
    def link(self) -> str:
        """The invitation, to send to friends."""
        return self.room.url

    @property
    def private_link(self) -> str:
        """Whoever opens it, or gives it to `join`, is this member."""
        return f"{self._site.url}my-seat/{self._code}#{self._token}"

    def play_round(
        self,
        bot: Bot = builtin_bot,
        *,
        pause: float = 0,
        min_players: int = 0,
        check: bool = True,
        timeout: float | None = None,
    ) -> Result:
        """Wait for a seat, get ready, and play until the round is over.

        `pause` is the seconds before each move, so that people can follow. As the host under open
        seating, it starts the round once `min_players` or more are seated and all are ready. With
        `check`, a round that does not hold raises `UnfairRound`. After a `TimeoutError` or an error
        of the bot's, calling again carries on with the same round.
        """
        with self._within(timeout):
            if self._sat_out:
                self.sit()
            self._memory.ask_again()
            self._connection.listen(0)
            while True:
                notes = self._memory.oldest_finished()
                if notes is None:
                    idle_seconds = self._act(bot, pause, min_players)
                    self._listen(idle_seconds, "The round was not over in time.")
                elif result := self._conclude(notes, check):
                    return result

    def wait_until(
        self, condition: Callable[[RoomMessage], object], timeout: float | None = None
    ) -> RoomMessage:
        """Listen, without playing, until the room meets `condition`."""
        with self._within(timeout):
            self._connection.listen(0)
            while not condition(self.room):
                self._listen(IDLE_SECONDS, "The room did not come to that in time.")
        return self.room

    def send(self, command: str, /, **fields: object) -> None:
        """Any command of the protocol. Returns once it has taken effect, or raises `Refused`."""
        try:
            self._connection.command({**fields, "type": command})
        except Refused as refusal:
            if LAST_WORDS.get(command) != refusal.code:
                raise

    def say(self, text: str) -> None:
        self.send("chat", text=text)

    def sit(self) -> None:
        """Take a seat, or else join the queue."""
        self.send("sit")
        self._sat_out = False

    def sit_out(self) -> None:
        """Until `sit` or `play_round`. Mid-round, the server's bot finishes."""
        self.send("sit_out")
        self._sat_out = True

    def leave(self) -> None:
        """Stop being a member. Mid-round, the server's bot finishes."""
        self.sit_out()
        self.send("leave")
        self._stay = True
        self.close()

    def close(self) -> None:
        """Disconnect. A guest who was not told to `stay` leaves first, which frees their seat."""
        stay, self._stay = self._stay, True
        try:
            if not stay:
                self._site.patience = min(self._site.patience, FAREWELL_PATIENCE_SECONDS)
                with suppress(ClientError):
                    self.leave()
        finally:
            self._connection.close()
            self._site.close()

    @contextmanager
    def _within(self, timeout: float | None) -> Iterator[None]:
        outer = self._site.deadline
        if timeout is not None:
            self._site.deadline = min(outer, time.monotonic() + timeout)
        try:
            yield
        finally:
            self._site.deadline = outer

    def _listen(self, seconds: float, complaint: str) -> None:
        left = self._site.deadline - time.monotonic()
        if left <= 0:
            raise TimeoutError(complaint)
        self._connection.listen(min(seconds, left))

    def _act(self, bot: Bot, pause: float, min_players: int) -> float:
        """Send what the room needs of this player, if anything. Gives the seconds to listen."""
        self._updates_acted_on = self._memory.updates
        if self.room.offer and "answer_offer" in self.room.may:
            # As the server's bots do.
            self._attempt("answer_offer", approve=self.room.offer.kind == "take_back")
            return 0
        if not self._memory.has_turn:
            has_sent = self._get_ready() or self._start(min_players)
            return 0 if has_sent else IDLE_SECONDS
        too_early = self._memory.state_since + pause - time.monotonic()
        if too_early <= 0:
            self._move(bot)
        return max(0, too_early)

    def _move(self, bot: Bot) -> None:
        state, turn = self._memory.state, self._memory.take_turn()
        assert state is not None
        # Copied first, since a bot may sort or empty its own list.
        legal = list(turn.legal)
        choice = bot(turn)
        if self._sat_out:
            return
        try:
            action = action_chosen(choice, legal, turn.must_act)
        except BotError as error:
            raise BotError(f"The bot {error}.") from None
        if action in legal:
            self._play(state, state["legal"][legal.index(action)])
        elif action is not None:
            self._attempt("resign")

    def _play(self, state: Message, action: object) -> None:
        notes = self._memory.notes.get(state["round"])
        link = notes.chain.after(state.get("chain")) if notes and notes.chain else None
        if self._attempt("act", seq=state["seq"], action=action, link=link) and notes and link:
            notes.link_taken = link

    def _get_ready(self) -> bool:
        room = self.room
        queued = any(member.queue for member in room.members if member.id == room.me)
        if "ready" not in room.may or (room.you is None and not queued):
            return False
        notes = self._memory.note_entropy()
        fields = {"entropy": notes.entropy, "commitment": notes.commitment, "terms": room.terms}
        if not self._attempt("ready", chained=True, **fields):
            notes.chain, notes.commitment = None, self.room.commitment
            if notes.room is None:
                self._memory.notes.pop(notes.number, None)
        return True

    def _start(self, min_players: int) -> bool:
        room = self.room
        ready = [seat for seat in room.seats if seat and seat.ready]
        is_host = room.you is not None and room.host == room.you
        if "start" not in room.may or not is_host or len(ready) < min_players:
            self._absence_since = None
            return False
        if room.waiting_for:
            self._absence_since = self._absence_since or time.monotonic()
            has_company = sum(not seat.bot for seat in ready) > 1
            if not has_company or time.monotonic() < self._absence_since + ABSENCE_SECONDS:
                return False
        self._absence_since = None
        self._attempt("start", without_absent=bool(room.waiting_for))
        return True

    def _attempt(self, command: str, **fields: object) -> bool:
        """Send a command that the room may have overtaken. Gives whether it took effect."""
        try:
            self.send(command, **fields)
        except Refused as refusal:
            if refusal.code not in OVERTAKEN:
                raise
            self._connection.catch_up()
            # With nothing new to go by, the same command would only be refused again.
            if self._memory.updates == self._updates_acted_on:
                raise
            self._memory.ask_again()
            return False
        return True

    def _conclude(self, notes: RoundNotes, check: bool) -> Result | None:
        path = f"api/rooms/{self._code}/rounds/{notes.number}"
        backoff = self._site.backoff()
        while self._memory.oldest_finished() is notes:
            try:
                answer = self._site.request("GET", path, token=self._token)
            except Refused as refusal:
                # Another node may lag behind, or the store may have gone back to a backup.
                if refusal.code not in ("round_in_progress", "round_not_found"):
                    raise
                backoff.wait(refusal, self._site.patience)
                self._connection.catch_up()
            else:
                del self._memory.notes[notes.number]
                return result_of(Record.model_validate_json(to_json(answer)), notes, check)
        return None
