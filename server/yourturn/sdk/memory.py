"""What a player knows, from the messages heard so far. It does no I/O."""

import time
from collections import deque
from random import Random
from typing import Any

from yourturn.sdk import reading
from yourturn.sdk.bots import Turn
from yourturn.sdk.chain import Chain
from yourturn.sdk.connection import Message
from yourturn.sdk.errors import ClientError
from yourturn.sdk.results import RoundNotes
from yourturn_engine.game import AnyGame, Event
from yourturn_engine.replies import ChatMessage, RoomMessage

CHAT_KEPT = 50


class Memory:
    room: RoomMessage  # set by the first greeting

    def __init__(self) -> None:
        self.state: Message | None = None
        self.state_since = 0.0
        self.updates = 0  # how many `room` messages and new states have come
        self.chat: deque[ChatMessage] = deque(maxlen=CHAT_KEPT)
        # For each round that the player is in or ready for, until its result is given.
        self.notes: dict[int, RoundNotes] = {}
        self._rules: AnyGame | None = None
        self._rules_chosen: tuple[str, int] | None = None
        self._events: list[dict[str, Any]] = []
        self._seen: list[Event] = []
        self._asked = False
        self._greeting = False
        self._table: int | None = None
        self._random = Random()

    def connected(self) -> None:
        self._greeting = True
        self.chat.clear()

    def heard(self, message: Message) -> None:
        match message["type"]:
            case "room":
                self._hear_room(message)
            case "state":
                self._hear_state(message)
            case "chat" if not self.chat or message["id"] > self.chat[-1].id:
                self.chat.append(ChatMessage.model_validate(message, extra="ignore"))
            case "chat_removed":
                kept = [line for line in self.chat if line.id not in message["ids"]]
                self.chat = deque(kept, maxlen=CHAT_KEPT)

    @property
    def has_turn(self) -> bool:
        """Whether there are legal actions about which the bot has not been asked."""
        room, state = self.room, self.state
        if self._asked or state is None or room.you is None or "act" not in room.may:
            return False
        seat = room.seats[room.you]
        # A move would take the seat back from the bot that is finishing the round.
        has_sat_out = seat is not None and seat.leaving
        return state["round"] == room.round and bool(state["legal"]) and not has_sat_out

    def take_turn(self) -> Turn[Any, Any]:
        state, seat, rules = self.state, self.room.you, self._rules
        assert state is not None
        assert seat is not None
        events = [reading.read_event(event, rules) for event in self._events]
        self._events, self._asked = [], True
        self._seen += events
        view = state["view"]
        return Turn(
            seat=seat,
            view=reading.read_view(view, rules),
            legal=[reading.read_action(action, rules) for action in state["legal"]],
            must_act=seat in view["to_act"],
            events=events,
            rules=rules,
            random=self._random,
            seen=tuple(self._seen),
        )

    def ask_again(self) -> None:
        self._asked = False

    def note_entropy(self) -> RoundNotes:
        """For the next round. Each commitment gets entropy that the server has not yet seen."""
        number, commitment = self.room.round + 1, self.room.commitment
        notes = self.notes.get(number)
        chain = notes.chain if notes and notes.commitment == commitment else None
        self.notes[number] = RoundNotes(number, commitment, self._rules, chain or Chain())
        return self.notes[number]

    def oldest_finished(self) -> RoundNotes | None:
        running = {table.round for table in self.room.tables if table.status == "playing"}
        if self.room.status == "playing":
            running.add(self.room.round)
        begun = (
            one.number for one in self.notes.values() if one.room or one.number <= self.room.round
        )
        finished = [number for number in begun if number not in running]
        return self.notes[min(finished)] if finished else None

    def _hear_room(self, message: Message) -> None:
        self.updates += 1
        if "terms" not in message:
            raise ClientError("That server is of an older release than this client needs.")
        # Checking a game's options can take longer than all else in a round.
        if (chosen := (message["terms"], message["rules_version"])) != self._rules_chosen:
            self._rules_chosen, self._rules = chosen, reading.read_rules(message)
        self.room = room = reading.read_room(message, self._rules)
        self._follow_table(room)
        if self._greeting and (undone := self.notes.get(room.round + 1)):
            # A store that was restored from a backup may begin this round anew.
            undone.room, undone.states, undone.link_taken = None, {}, None
        notes = self.notes.get(room.round)
        if room.status != "playing" or (notes and notes.room):
            return
        if room.you is None:
            self.notes.pop(room.round, None)
        else:
            unprepared = RoundNotes(room.round, room.commitment, self._rules)
            notes = self.notes.setdefault(room.round, unprepared)
            notes.room, notes.rules = room, self._rules

    def _follow_table(self, room: RoomMessage) -> None:
        """Tables share the room's round numbers, so the next one's is a guess until it starts."""
        has_moved, self._table = room.table != self._table, room.table
        for notes in [one for one in self.notes.values() if one.room is None]:
            if notes.commitment == room.commitment and room.status == "playing":
                del self.notes[notes.number]
                notes.number = room.round
                self.notes[room.round] = notes
            elif has_moved:
                del self.notes[notes.number]

    def _hear_state(self, state: Message) -> None:
        last, greeting, self._greeting = self.state, self._greeting, False
        if last is None or last["round"] != state["round"]:
            self._events, self._seen = [], []
        is_new = last is None or (last["round"], last["seq"]) != (state["round"], state["seq"])
        if is_new:
            self.updates += 1
            self._events += state["events"]
            self.state_since = time.monotonic()
        if is_new or greeting or (last and last["legal"] != state["legal"]):
            self._asked = False
        self.state = state

        notes = self.notes.get(state["round"])
        if notes is None or notes.room is None:
            return
        if greeting and any(seq > state["seq"] for seq in notes.states):
            # A store that was restored from a backup has forgotten the moves after this one.
            notes.link_taken = None
            notes.states = {seq: seen for seq, seen in notes.states.items() if seq <= state["seq"]}
        if self.room.status == "playing" and self.room.you == notes.room.you:
            notes.states.setdefault(state["seq"], state)
