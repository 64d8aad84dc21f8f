"""Displays: screens that show a room to everyone in front of them, such as a TV.

A display has a token, but is no member. It is sent what a watcher is sent, less the chat unless
the owner allows that. While the door is shut it is sent nothing until it has been let in.
"""

from collections.abc import Set

from yourturn_engine.errors import refuse
from yourturn_engine.replies import DisplayInfo
from yourturn_engine.rooms import door, membership
from yourturn_engine.rooms.context import Context
from yourturn_engine.rooms.member import Display, Key, Visitor
from yourturn_engine.rooms.room import Room

# Counted apart from those that wait, so that strangers' displays never push one of these out.
MOST_APPROVED = 8


def add(room: Room, visitor: Visitor, context: Context, invited: bool) -> Room:
    """`invited` means that it came by a short code, with which it may ask even at a closed door."""
    if room.settings.door == "closed" and not invited:
        raise refuse("room_locked")
    unapproved = [one for one in room.displays if not one.approved]
    room = door.with_place_for(room, unapproved, visitor, context, "display_count")
    display = Display(**dict(door.with_unused_check(room, visitor)))
    return room.but(displays=(*room.displays, display))


def answer(room: Room, check: str, approve: bool) -> Room:
    """Lets a display in, whatever the door is from then on, or sends it away."""
    display = next((one for one in room.displays if one.check == check), None)
    if display is None:
        raise refuse("no_such_display")
    if not approve:
        return membership.revoke(room, display.key, "display_dismissed")
    others = [one for one in room.displays if one is not display]
    approved = [one for one in others if one.approved]
    if len(approved) >= MOST_APPROVED:
        others.remove(approved[0])
    return room.but(displays=(*others, display.but(approved=True)))


def may_watch(room: Room, key: Key | None) -> bool:
    """Whether a socket with `key` is sent the people and the tables."""
    return door.may_see(room, key) or any(one.key == key and one.approved for one in room.displays)


def describe(room: Room, present: Set[Key]) -> list[DisplayInfo]:
    is_shut = room.settings.door != "open"
    return [
        DisplayInfo(id=one.check, online=one.key in present, waiting=is_shut and not one.approved)
        for one in room.displays
    ]
