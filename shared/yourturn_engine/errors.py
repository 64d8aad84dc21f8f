"""Every way in which a request can be refused.

A `code` is the protocol's coarse class of error. A `reason` is finer, and is the key under
which the page translates it.
"""

from typing import Literal, TypeAlias

from pydantic import ValidationError

Code: TypeAlias = Literal[
    "bad_message",
    "bad_token",
    "illegal_action",
    "not_a_player",
    "not_found",
    "rate_limited",
    "room_full",
    "room_locked",
    "room_not_found",
    "round_in_progress",
    "round_not_found",
    "stale",
    "unavailable",
]

REASONS: dict[str, tuple[Code, str]] = {
    "unknown_push_service": ("bad_message", "This server does not send to that push service."),
    "invalid": ("bad_message", "That could not be read: {problem}"),
    "bad_name": ("bad_message", "A name needs 1 to 40 characters."),
    "bad_chat": ("bad_message", "A chat line needs 1 to 500 characters."),
    "bad_title": ("bad_message", "A title can have up to 80 characters."),
    "bad_note": ("bad_message", "A note can have up to 1,000 characters."),
    "bad_date": ("bad_message", "The year must be from 2000 to 2199."),
    "too_large": ("bad_message", "That is larger than the size limit of {limit} KiB."),
    "too_deep": ("bad_message", "That is nested deeper than the limit of {limit} levels."),
    "hello_first": ("bad_message", "Send hello first, and only once."),
    "unknown_game": ("bad_message", "There is no such game. The games are: {games}."),
    "seat_count": ("bad_message", "This game takes {min} to {max} players."),
    "seat_counts": ("bad_message", "With these options the number of players must be: {counts}."),
    "options_clash": ("bad_message", "The options {option} and {other} cannot go together."),
    "option_range": ("bad_message", "The option {option} must be from {min} to {max}."),
    "unknown_rules": (
        "unavailable",
        "That round needs version {version} of its rules, and this release has up to {latest}.",
    ),
    "bad_token": ("bad_token", "That token does not own a seat in this room."),
    "seat_lost": ("bad_token", "This seat is no longer yours."),
    "claim_declined": ("bad_token", "The players did not give you that seat."),
    "removed": ("bad_token", "You were removed from this room."),
    "left": ("bad_token", "You have left this room."),
    "seat_given_away": ("bad_token", "{by} gave your place to someone who said they were you."),
    "knock_declined": ("bad_token", "You were not let in."),
    "request_lapsed": ("bad_token", "Too many people were asking. Please ask again."),
    "room_locked": ("room_locked", "This room's door is shut. Only its members can do that."),
    "password_needed": ("room_locked", "Making a room on this server takes a password."),
    "wrong_password": ("room_locked", "That is not this server's password."),
    "member_count": ("room_full", "This room is at its limit of {limit} members."),
    "knock_count": ("rate_limited", "{limit} people are at the door already. Try again soon."),
    "display_count": ("rate_limited", "{limit} displays are on this room already."),
    "display_dismissed": ("bad_token", "This display was sent away from the room."),
    "no_such_display": ("illegal_action", "That display is no longer here."),
    "short_code_unknown": ("not_found", "That short code is wrong, or has run out."),
    "short_code_guesses": ("rate_limited", "The limit is {limit} wrong short codes a minute."),
    "short_code_rate": ("rate_limited", "The limit is {limit} new short codes an hour."),
    "room_deleted": ("room_not_found", "This room has been deleted."),
    "stale_terms": ("stale", "The game, its rules or the timer have changed. Look again."),
    "not_owner": ("illegal_action", "Only the room's owner can do that."),
    "not_cohost": ("illegal_action", "Only the room's owner or a co-host can do that."),
    "outranked": ("illegal_action", "Only someone of a higher role can do that to them."),
    "match_under_way": (
        "illegal_action",
        "A match to {points} is under way. Only the owner or a co-host can change that.",
    ),
    "no_match": ("illegal_action", "No match is under way."),
    "no_such_table": ("illegal_action", "That table has closed."),
    "table_count": ("illegal_action", "This room is at its limit of 20 tables."),
    "one_table": ("illegal_action", "Everyone who is free is at the first table already."),
    "nobody_free": ("illegal_action", "That needs more people who are here and not in a round."),
    "at_another_table": ("illegal_action", "That person is at another table."),
    "already_seated": ("illegal_action", "That person is seated or in the queue already."),
    "not_in_round": ("illegal_action", "Only someone who is in this round can do that."),
    "in_tournament": ("illegal_action", "That has to wait until the tournament is over."),
    "no_tournament": ("illegal_action", "No tournament is being played."),
    "paused": ("illegal_action", "The game is paused."),
    "not_paused": ("illegal_action", "The game is not paused."),
    "live_only": ("illegal_action", "This game cannot be played with turns of an hour or more."),
    "no_such_offer": ("illegal_action", "There is no offer for you to answer."),
    "offer_not_allowed": ("illegal_action", "That cannot be offered now."),
    "wrong_link": ("illegal_action", "That link is not the next of this seat's chain."),
    "no_hints": ("illegal_action", "Hints are for your turn, when you play only against bots."),
    "no_levels": ("illegal_action", "That seat has no bot with a choice of levels."),
    "no_date": ("not_found", "No time has been set for the next evening."),
    "nobody_waiting": ("illegal_action", "Nobody is waiting at the door."),
    "change_refused": ("illegal_action", "That would have damaged the room, so it was not done."),
    "owner_needed": ("illegal_action", "Hand the room to someone else first."),
    "no_such_member": ("illegal_action", "That person is not in this room."),
    "no_such_knock": ("illegal_action", "That person is no longer at the door."),
    "not_seated": ("not_a_player", "You have no seat in this round."),
    "not_ready": ("illegal_action", "Not everyone who is seated is ready."),
    "fixed_seating": ("illegal_action", "This room starts by itself once everyone is ready."),
    "cannot_start": ("illegal_action", "This game cannot start with {count} in the seats."),
    "chat_off": ("illegal_action", "Chat is switched off in this room."),
    "reactions_only": ("illegal_action", "Only reactions can be sent in this room."),
    "game_failed": ("illegal_action", "The game's own code failed, so that was not done."),
    "not_a_player": ("not_a_player", "You are watching. Only a player can do that."),
    "not_found": ("not_found", "There is nothing at this address."),
    "room_full": ("room_full", "Every seat in this room is taken. You can still watch."),
    "room_not_found": ("room_not_found", "There is no room with that code."),
    "round_in_progress": ("round_in_progress", "That round is still being played."),
    "round_not_found": ("round_not_found", "This room has played no such round."),
    "stale": ("stale", "The game had already moved on, so that was not played."),
    "stale_commitment": ("stale", "That commitment is not the one for the next round."),
    "no_round": ("illegal_action", "No round is being played."),
    "mid_round": ("illegal_action", "That has to wait until the round is over."),
    "not_your_turn": ("illegal_action", "It is not your turn."),
    "not_allowed": ("illegal_action", "The rules do not allow that now."),
    "no_races": ("illegal_action", "At a slow pace nobody is caught, and nobody jumps in."),
    "too_late": ("illegal_action", "That call came too late, or there was nothing to call."),
    "already_out": ("illegal_action", "You have already left this round."),
    "not_host": ("illegal_action", "Only the host can do that."),
    "no_such_player": ("illegal_action", "Nobody is playing in that seat."),
    "seat_taken": ("illegal_action", "That seat is not free."),
    "too_few_seats": ("illegal_action", "{taken} seats are taken. Free one first."),
    "still_here": ("illegal_action", "That player is still at the table."),
    "no_such_claim": ("illegal_action", "That request for a seat is no longer open."),
    "no_replay": ("illegal_action", "That round cannot be replayed under today's rules."),
    "message_rate": ("rate_limited", "Slow down: the limit is {limit} messages a second."),
    "chat_rate": ("rate_limited", "Slow down: the limit is {limit} chat lines a minute."),
    "request_rate": ("rate_limited", "Slow down: the limit is {limit} requests a minute."),
    "room_rate": ("rate_limited", "The limit is {limit} new rooms an hour from one address."),
    "password_rate": ("rate_limited", "The limit is {limit} wrong passwords an hour."),
    "join_rate": ("rate_limited", "The limit is {limit} tries an hour to join one room."),
    "work_rate": ("rate_limited", "Replays and QR codes may take {limit} seconds of each minute."),
    "round_too_long": ("illegal_action", "That round is longer than the limit of {limit} moves."),
    "guess_rate": ("rate_limited", "The limit is {limit} unknown room codes a minute."),
    "connection_count": ("rate_limited", "The limit is {limit} connections from one address."),
    "seat_connections": ("rate_limited", "The limit is {limit} connections to one seat."),
    "watcher_count": ("rate_limited", "The limit is {limit} watchers in one room."),
    "server_full": ("rate_limited", "This server is at its limit of {limit} connections."),
    "store_down": ("unavailable", "The server cannot reach or write its storage just now."),
    "room_damaged": ("unavailable", "This room's stored data cannot be read."),
    "game_missing": (
        "unavailable",
        "This room's game, {game}, is not installed on this server. The room is kept until it is.",
    ),
    "migration_failed": (
        "unavailable",
        "The game {game} cannot read what its version {version} stored. The room is kept as it is.",
    ),
    "room_too_new": ("unavailable", "This room was stored by a newer release of the server."),
}

Details: TypeAlias = dict[str, str | int]


class Refusal(Exception):
    """An answer for whoever asked. Any other exception is a fault of our own."""

    def __init__(self, code: Code, reason: str, message: str, details: Details) -> None:
        super().__init__(message)
        self.code = code
        self.reason = reason
        self.message = message
        self.details = details


def refuse(reason: str, **details: str | int) -> Refusal:
    code, template = REASONS[reason]
    return Refusal(code, reason, template.format(**details), details)


def require(obstacle: str | Refusal | None) -> None:
    """For a check that gives the reason why not, or None."""
    if obstacle is not None:
        raise refuse(obstacle) if isinstance(obstacle, str) else obstacle


def refuse_invalid(error: ValidationError, within: str = "") -> Refusal:
    """Name the first thing wrong with some input, without echoing a value that may be secret."""
    first = error.errors(include_input=False, include_url=False)[0]
    if "url" not in error.errors()[0]:
        # Only pydantic's built-in errors have a URL. Ours carry their own reason and sentence.
        return Refusal("bad_message", first["type"], first["msg"], dict(first.get("ctx", {})))
    place = ".".join(str(part) for part in (within, *first["loc"]) if part != "")
    problem = "no such field" if first["type"] == "extra_forbidden" else first["msg"]
    return refuse("invalid", problem=(f"{place}: {problem}" if place else problem)[:300])
