"""What members say, and how much of it the room allows."""

import re
import unicodedata

from yourturn_engine.errors import refuse
from yourturn_engine.messages import ChatMode, MemberId
from yourturn_engine.replies import ChatMessage
from yourturn_engine.rooms.context import Context
from yourturn_engine.rooms.member import Member
from yourturn_engine.rooms.room import Room

CHAT_KEPT = 50
STRICTEST_FIRST: tuple[ChatMode, ...] = ("off", "reactions", "text")
JOINER = "\u200d"
# A family of four is the longest emoji.
MOST_JOINED = 4
FLAG_OR_KEYCAP = re.compile(
    "[\U0001f1e6-\U0001f1ff]{2}"  # a country's flag
    "|\U0001f3f4[\U000e0061-\U000e007a]{5}\U000e007f"  # England's, Scotland's or Wales's
    "|[0-9#*]\ufe0f?\u20e3"
)


def mode_in(room: Room, limit: ChatMode) -> ChatMode:
    return min(room.settings.chat_mode, limit, key=STRICTEST_FIRST.index)


def say(room: Room, member: Member, text: str, context: Context) -> Room:
    if mode_in(room, context.chat_limit) == "reactions" and not is_reaction(text):
        raise refuse("reactions_only")
    line = ChatMessage(
        id=room.last_chat_id + 1,
        seat=None,
        name=member.name,
        text=text,
        member=member.id,
        at=context.date(),
    )
    chat = dict([*room.chat.items(), (line.id, line)][-CHAT_KEPT:])
    return room.but(chat=chat, last_chat_id=line.id)


def delete(room: Room, member: Member, line_id: int | None) -> Room:
    """One line, or all. Only the owner and co-hosts may delete what others said."""
    going = [line for line in room.chat.values() if line_id in (None, line.id)]
    if not member.rank and (line_id is None or any(line.member != member.id for line in going)):
        raise refuse("not_cohost")
    return without_lines(room, going)


def without_lines_of(room: Room, who: MemberId) -> Room:
    return without_lines(room, [line for line in room.chat.values() if line.member == who])


def without_lines(room: Room, going: list[ChatMessage]) -> Room:
    return room.but(chat={number: line for number, line in room.chat.items() if line not in going})


def is_reaction(text: str) -> bool:
    """Whether it is one emoji, which may be several joined, each with its skin tone or style."""
    if FLAG_OR_KEYCAP.fullmatch(text):
        return True
    pictures = text.split(JOINER)
    return len(pictures) <= MOST_JOINED and all(map(_is_picture, pictures))


def _is_picture(text: str) -> bool:
    base, modifier = text[:1], text[1:]
    # An emoji newer than this Python is unassigned ("Cn") to it.
    if not base or unicodedata.category(base) not in ("So", "Cn"):
        return False
    return modifier in ("", "\ufe0f") or (len(modifier) == 1 and "🏻" <= modifier <= "🏿")
