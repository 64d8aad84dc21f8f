"""A finished round: its result, and the check of its record against what the player saw."""

from dataclasses import dataclass, field
from typing import Any

from yourturn.sdk.chain import Chain
from yourturn.sdk.errors import UnfairRound
from yourturn_engine.errors import Refusal
from yourturn_engine.fair import BOT_ENTROPY, commitment_to
from yourturn_engine.game import AnyGame
from yourturn_engine.model import Seat
from yourturn_engine.records.record import Record
from yourturn_engine.records.replay import Mismatch, replay_steps
from yourturn_engine.replies import RoomMessage


@dataclass(frozen=True)
class Result:
    round: int
    seat: Seat
    places: list[list[Seat]]  # best first; empty if the round was ended early
    winners: list[Seat]  # partners too; empty in a draw
    checked: bool  # the dice were checked in full, with this player's own entropy in them
    record: Record = field(repr=False)

    @property
    def won(self) -> bool:
        return self.seat in self.winners

    @property
    def place(self) -> int | None:
        """From 1. None if the round was ended early, and counts for nobody."""
        places = enumerate(self.places, start=1)
        return next((number for number, seats in places if self.seat in seats), None)


@dataclass
class RoundNotes:
    """What a player saw of one round at the time."""

    number: int
    commitment: str
    rules: AnyGame | None  # None if the game is not installed here
    chain: Chain | None = None  # None if this client gave no entropy
    room: RoomMessage | None = None  # as first seen during the round
    states: dict[int, dict[str, Any]] = field(default_factory=dict)  # by seq
    link_taken: str | None = None  # with the latest move that the server confirmed

    @property
    def entropy(self) -> str | None:
        return self.chain.head if self.chain else None


def result_of(record: Record, notes: RoundNotes, check: bool) -> Result | None:
    """None if the player, who was ready but saw nothing of the round, had no seat in it."""
    if notes.room is not None and notes.room.you is not None:
        seat = notes.room.you
    elif notes.entropy is not None and notes.entropy in record.entropy:
        seat = record.entropy.index(notes.entropy)
    else:
        return None
    try:
        checked = check and _check(record, notes, seat)
    except (Mismatch, Refusal) as difference:
        raise UnfairRound(f"Round {notes.number} does not hold. {difference}") from None
    places = record.places or []
    winners = next((seats for seats in places if record.winner in seats), [])
    return Result(notes.number, seat, places, winners, checked, record)


def _check(record: Record, notes: RoundNotes, seat: Seat) -> bool:
    """Raises `Mismatch`. Gives whether everything could be checked."""
    if commitment_to(record.secret) != notes.commitment:
        raise Mismatch("The secret does not match the commitment that was shown beforehand.")
    if record.round != notes.number:
        raise Mismatch(f"The record is that of round {record.round}.")
    if notes.room is not None:
        _check_seats(record, notes, notes.room)
    if notes.entropy is not None and record.entropy[seat] != notes.entropy:
        raise Mismatch(
            "The entropy that this player gave was replaced, unless another of their devices "
            "was ready first."
        )
    _check_links(record, notes, seat)
    if notes.rules is None:
        return False
    _check_states(record, notes, notes.rules, seat)
    return notes.entropy is not None


def _check_seats(record: Record, notes: RoundNotes, room: RoomMessage) -> None:
    if len(record.entropy) != len(room.seats):
        raise Mismatch(f"There is entropy for {len(record.entropy)} of {len(room.seats)} seats.")
    # Later in the round, a bot may sit where a person began.
    if record.first_seq in notes.states:
        for info, entropy in zip(room.seats, record.entropy, strict=True):
            if info and info.bot and entropy != BOT_ENTROPY:
                raise Mismatch("The server gave entropy in a bot's name.")


def _check_links(record: Record, notes: RoundNotes, seat: Seat) -> None:
    """The replay shows that they form a chain. This shows that none was left off its end."""
    # A server from before chains says nothing of them.
    is_ignored = notes.chain and record.chained and record.chained[seat : seat + 1] != [True]
    if is_ignored or notes.link_taken not in (None, *(move.link for move in record.moves)):
        raise Mismatch("A link that this player gave was left out.")


def _check_states(record: Record, notes: RoundNotes, shown: AnyGame, seat: Seat) -> None:
    if record.game != shown.id or shown.read_options(record.options) != shown.options:
        raise Mismatch("The record has another game or other options than the room had.")
    unmatched, chain = dict(notes.states), record.entropy[seat].lower()
    for number, step in enumerate(replay_steps(record, seat)):
        move = record.moves[number - 1] if number else None
        if move and move.seat == seat and move.link:
            chain = move.link
        if (seen := unmatched.pop(record.first_seq + number, None)) is None:
            continue
        replayed = step.model_dump(mode="json")
        # A server of another release may put more or less in a view.
        shared = seen["view"].keys() & replayed["view"].keys()
        same_view = all(seen["view"][name] == replayed["view"][name] for name in shared)
        # Told of a later link than the record has, a client would give away those in between.
        same_chain = seen.get("chain") in (None, chain)
        same_mover = move is None or seen.get("by", move.by) == move.by
        if not (same_view and same_chain and same_mover) or seen["events"] != replayed["events"]:
            moment = f"Move {number}" if number else "The opening"
            raise Mismatch(f"{moment} was shown otherwise than it is recorded.")
    if unmatched:
        raise Mismatch("Moves were shown that are not in the record.")
